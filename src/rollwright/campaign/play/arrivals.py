"""Brings in the characters that were found in files, as members of the party or as NPCs."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from rollwright.campaign.log.facts import Facts, Joined, NpcChanged, Paid, SheetChanged
from rollwright.campaign.play.dependants import refuse_if_relied_on
from rollwright.campaign.play.npcs import MOST_NPCS, add_npc
from rollwright.campaign.play.party import MOST_CHARACTERS, join
from rollwright.campaign.state import Character, State
from rollwright.errors import FileError, LimitError, RollwrightError
from rollwright.rules.importing.findings import Finding, Found, FoundSheet, Refused
from rollwright.rules.importing.imported import Imported, Imports, all_or_none, refusal_of
from rollwright.rules.sheets.loading import accepted_rules, read_sheet_file
from rollwright.values.money import MOST_COPPER
from rollwright.values.names import key

_COINS_NOTE = "brought along"


class Arrivals(Facts[Joined | NpcChanged]):
    """The log's entry for each character that was added from a file."""

    imports: Imports
    """Each one's sheet, what was left out, and what was refused."""
    is_trial: bool = False
    """Whether it was only a dry run."""


def admit(
    state: State, findings: Sequence[Finding], *, npcs: bool, updating: bool, skip_refused: bool
) -> Arrivals:
    _refuse_too_many(findings, npcs)
    refused = [each for each in findings if isinstance(each, Refused)]
    arrivals, characters = Arrivals(), list[Imported]()
    places: dict[str, Imported] = {}
    for found in (each for each in findings if not isinstance(each, Refused)):
        try:
            character = _read(state, found, npcs=npcs, updating=updating)
            _refuse_twice(character, places.setdefault(key(character.sheet.name), character))
            arrivals.append(_enter(state, character, updating))
            characters.append(character)
        except RollwrightError as error:
            if not (skip_refused or refused or isinstance(error, FileError)):
                raise  # with its remedy
            refused.append(refusal_of(found.source, getattr(found, "row", None), error))
    if not (skip_refused and characters):
        all_or_none(refused)
    projects = state.projects.all()
    for each in arrivals:
        if isinstance(each, Joined):
            refuse_if_relied_on(state, state.character(each.who), projects)
    arrivals.imports = Imports(tuple(characters), tuple(refused))
    return arrivals


def _refuse_too_many(findings: Sequence[Finding], npcs: bool) -> None:
    most, what = (MOST_NPCS, "NPCs") if npcs else (MOST_CHARACTERS, "characters")
    if len(findings) > most:
        raise LimitError(
            f"That is {len(findings):,} {what}, and a campaign holds at most {most:,}. Add fewer."
        )


def _refuse_twice(character: Imported, first: Imported) -> None:
    """A second character of one name would silently take the place of the first."""
    if first is not character and (first.is_converted or character.is_converted):
        place = f"row {first.row} of {first.source}" if first.row else first.source
        raise FileError(character.source, [f"The same name is in {place}. Change one of them."])


def _read(state: State, found: Found | FoundSheet, *, npcs: bool, updating: bool) -> Imported:
    def namesake(name: str, is_npc: bool) -> Character | None:
        return (state.npcs if is_npc else state.characters).get(key(name)) if updating else None

    if isinstance(found, FoundSheet):
        accepted = partial(accepted_rules, state.rules, found.folder)
        sheet = read_sheet_file(found.text, Path(found.source), accepted)
        known = namesake(sheet.name, npcs)
        before = state.sheet(known) if known else None
        return Imported(
            sheet=sheet, text=found.text, source=found.source, is_npc=npcs, before=before
        )
    from rollwright.rules.importing.making import converted  # slow to import
    from rollwright.rules.importing.updating import Update

    is_npc = npcs or found.description.challenge is not None
    known = namesake(found.description.name, is_npc)
    earlier = Update(known.sheet, state.sheet(known)) if known else None
    return replace(converted(found, state.rules, state.rules.name, earlier), is_npc=is_npc)


def _enter(state: State, character: Imported, updating: bool) -> Joined | NpcChanged:
    if character.is_npc:
        return add_npc(state, character.text, character.sheet, updating)
    joined = join(state, character.text, character.sheet, updating)
    if character.is_converted and character.change and character.change.differences:
        state.record(SheetChanged(joined.who, character.change.differences))
    if not joined.replaced and (copper := min(character.copper, MOST_COPPER)):
        state.purses.put(key(joined.who), copper)
        state.record(Paid(joined.who, copper, 0, copper, _COINS_NOTE))
    return joined
