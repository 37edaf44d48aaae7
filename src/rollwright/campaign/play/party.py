"""Who is in the campaign."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from msgspec import Struct

from rollwright.campaign.links import forget_link
from rollwright.campaign.log.facts import Joined
from rollwright.campaign.state import Character, State
from rollwright.errors import LimitError, NotAllowedError
from rollwright.files.toml import read_text, toml_text
from rollwright.files.writing import file_names
from rollwright.remedies import Remedy
from rollwright.results import Displayed
from rollwright.rules.checks.ratings import Rating, ratings, try_features
from rollwright.rules.effects import Effect, lasting
from rollwright.rules.rulesets.loading import is_built_in, ruleset_text
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.loading import (
    NO_FILE,
    read_sheet_file,
    read_sheet_text,
)
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.money import FUND, in_gold
from rollwright.values.names import PARTY, VERSUS, key, one_line
from rollwright.values.numbers import whole_number
from rollwright.values.spans import in_days

MOST_CHARACTERS = 200


class Member(Displayed, frozen=True):
    """A character in the party, with their purse and effects."""

    sheet: Sheet
    copper: int
    effects: tuple[Effect, ...]
    time_left: Fraction
    """Downtime that a setback, a breakthrough or a block kept them from using, in minutes."""

    @property
    def days_left(self) -> float:
        return in_days(self.time_left)

    @property
    def gp(self) -> float:
        return in_gold(self.copper)

    @property
    def lasting_effects(self) -> list[Effect]:
        """Those with no number of uses."""
        return lasting(self.effects)


class TextFile(Struct, frozen=True):
    """What a file would be called, and what it would hold."""

    name: str
    text: str


class MemberList(list[Member]):
    """The party, in the order that they joined."""


class Grid(Displayed, frozen=True):
    """Who is best at what."""

    names: tuple[str, ...]
    rows: dict[str, dict[str, Rating]]
    """By skill, then by character. A tool lists those who own it or are trained in it."""

    def best(self, skill: str) -> list[str]:
        """Those with the highest mean check at a `skill`."""
        row = self.rows[skill]
        highest = max(rating.mean for rating in row.values())
        return [name for name, rating in row.items() if rating.mean == highest]

    def standouts(self, skill: str) -> set[str]:
        """The best at a `skill`, unless everyone shares it, which tells the GM nothing."""
        best = {*self.best(skill)}
        return best if len(best) < len(self.names) else set()


def member_of(state: State, character: Character) -> Member:
    name = character.name
    effects = tuple(state.effects_on(name))
    return Member(state.sheet(character), state.purse(name), effects, state.time_kept_by(name))


def grid_of(members: Sequence[Member]) -> Grid:
    rows: dict[str, dict[str, Rating]] = {}
    for member in members:
        for name, rating in ratings(member.sheet, member.effects).items():
            rows.setdefault(name, {})[member.sheet.name] = rating
    return Grid(tuple(member.sheet.name for member in members), rows)


def join_from_text(state: State, sheet: str | Mapping[str, object]) -> Joined:
    text = toml_text(sheet, NO_FILE)
    return join(state, text, read_sheet_text(text, state.rules), replace=False)


def replace_sheet(state: State, character: Character, sheet: str | Mapping[str, object]) -> Joined:
    text = toml_text(sheet, NO_FILE)
    new = read_sheet_text(text, state.rules, character.name)
    if key(new.name) != key(character.name):
        raise NotAllowedError(f"This is {new.name}'s sheet. Choose one for {character.name}.")
    return join(state, text, new, replace=True)


def correct_from_file(state: State, path: Path) -> Joined:
    """Whatever rules it names, since an exported sheet still names the old ones."""
    text = read_text(path)
    return join(state, text, read_sheet_file(text, path, lambda _: state.rules), replace=True)


def join(state: State, text: str, sheet: Sheet, replace: bool) -> Joined:
    name = one_line(sheet.name, "A character's name")
    known = namesake(state, name, replace)
    try_features(sheet)
    if not known:
        forget_link(state, name)
    state.characters.put(key(name), Character(name, text))
    return state.record(Joined(name, sheet.level, replaced=known is not None))


def refuse_reserved(name: str) -> None:
    if key(name) in (PARTY, *VERSUS, key(FUND)) or whole_number(name) is not None:
        raise NotAllowedError(
            f'"{name}" has a meaning of its own here. Give the character another name.'
        )


def namesake(state: State, name: str, replace: bool) -> Character | None:
    """Whom a newcomer of this name would replace, if they may join at all."""
    refuse_reserved(name)
    known = state.characters.get(key(name))
    if known and not replace:
        raise NotAllowedError(
            f"{known.name} is already in the party. Choose another name.",
            Remedy("To update only the sheet, use {party.add(replace=True)}.", gm=True),
        )
    if known and known.name != name:
        raise NotAllowedError(f'The party has "{known.name}". Spell the name so on the sheet.')
    if not known and len(state.characters) == MOST_CHARACTERS:
        raise LimitError(f"A campaign holds at most {MOST_CHARACTERS} characters. Remove some.")
    return known


def sheet_files(characters: Iterable[Character], rules: Ruleset) -> dict[str, str]:
    import tomlkit  # slow to import, and needed only here

    texts, characters = dict[str, str](), [*characters]
    reference, *names = file_names([rules.name, *(each.name for each in characters)])
    if is_built_in(rules):
        reference = rules.name
    else:
        texts[reference] = ruleset_text(rules)
    for name, character in zip(names, characters, strict=True):
        sheet = tomlkit.parse(character.sheet)
        spellings = {key(name): name for name in sheet}
        sheet[spellings["rules"]] = reference
        sheet[spellings.get("name", "name")] = character.name
        texts[name] = tomlkit.dumps(sheet)
    return texts
