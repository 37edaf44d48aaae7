"""Moves a campaign to changed rules. The log stays as it was."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from os import PathLike
from pathlib import Path

from rollwright.campaign.log.facts import RulesAdopted
from rollwright.campaign.play.dependants import sheet_problems
from rollwright.campaign.play.party import correct_from_file
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError, listed
from rollwright.remedies import Remedy
from rollwright.results import Displayed
from rollwright.rules.editing.differences import SheetChange, SheetChanges
from rollwright.rules.rulesets.inheritance import keyed_values
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.values.names import key


class RulesPreview(Displayed, frozen=True):
    """What changed rules would do. Nothing has been changed."""

    adoption: RulesAdopted
    before: Ruleset
    after: Ruleset
    sheets: SheetChanges
    """Only the characters for whom some figure would change."""
    seen: str
    """Stands for the rules as they were."""


def fingerprint(state: State) -> str:
    return sha256(state.stored_rules.text("").encode()).hexdigest()[:16]


def preview(state: State, rules: Ruleset) -> RulesPreview:
    before, party = state.rules, state.characters.all()
    old = [*map(state.sheet, party)]
    with state.trial():
        adoption = adopt(state, rules, ())
        changes = map(SheetChange, old, map(state.sheet, party))
        sheets = SheetChanges(each for each in changes if each.differences)
    return RulesPreview(adoption, before, rules, sheets, fingerprint(state))


def adopt(state: State, rules: Ruleset, sheets: Iterable[str | PathLike[str]]) -> RulesAdopted:
    """Refuses, with every reason, unless all the sheets, effects and projects still work."""
    before = state.rules
    changed = tuple(_changed(before, rules))
    ended = {*map(key, before.house_rules)} - {*map(key, rules.house_rules)}
    state.keep_rules(rules)
    corrected = [correct_from_file(state, Path(path)) for path in sheets]
    if strangers := [each.who for each in corrected if not each.replaced]:
        raise NotAllowedError(f"The party has no {listed(strangers)}. Give sheets of its members.")
    projects = state.projects.all()
    found = (
        problem
        for each in (*state.characters.all(), *state.npcs.all())
        for problem in sheet_problems(state, each, projects)
    )
    if problems := "".join(f"\n  - {problem}" for problem in found):
        game, new_game = (each.extends or each.name for each in (before, rules))
        other = f" These rules extend {new_game}, and the campaign plays {game}."
        raise NotAllowedError(
            f"These would become illegal under {rules.name}, so nothing was changed:{problems}\n"
            f"Put them right first.{other if rules.extends and game != new_game else ''}",
            Remedy("Corrected sheets can come along with {sheets}."),
        )
    dropped = tuple(each for each in changed if key(each) in ended)
    return state.record(
        RulesAdopted(rules.name, changed, (*(each.who for each in corrected),), dropped)
    )


def _changed(before: Ruleset, after: Ruleset) -> Iterator[str]:
    old, new = (
        {
            key(path): (path, value)
            for path, value in keyed_values(rules.document).items()
            if path not in ("name", "title", "summary", "extends")
        }
        for rules in (before, after)
    )
    for found, (path, _) in (old | new).items():
        if old.get(found, ("", None))[1] != new.get(found, ("", None))[1]:
            yield path
