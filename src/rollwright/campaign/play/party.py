"""Who is in the campaign."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from fractions import Fraction
from functools import partial
from os import PathLike
from pathlib import Path

from msgspec import Struct

from rollwright.campaign.links import forget_link
from rollwright.campaign.log.facts import Joined, Left, SheetChanged
from rollwright.campaign.play.dependants import refuse_if_relied_on
from rollwright.campaign.play.requests import stop_waiting_for
from rollwright.campaign.state import Character, State, owned
from rollwright.campaign.store import Store
from rollwright.errors import LimitError, NotAllowedError, listed
from rollwright.files.toml import read_text, tidied
from rollwright.files.writing import file_name, new_file
from rollwright.rules.checks.ratings import Rating, ratings
from rollwright.rules.editing.changes import Change, Grant
from rollwright.rules.editing.differences import SheetChange
from rollwright.rules.effects import Effect, lasting
from rollwright.rules.rulesets.loading import is_built_in, load_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.loading import parse_sheet, parse_sheet_file
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.money import in_gold
from rollwright.values.names import PARTY, VERSUS, key, one_line
from rollwright.values.numbers import whole_number
from rollwright.values.spans import in_days

MOST_CHARACTERS = 200


class Member(Struct, frozen=True):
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


class Grid(Struct, frozen=True):
    """Who is best at what."""

    names: tuple[str, ...]
    rows: dict[str, dict[str, Rating]]
    """By skill, then by character. A tool lists those who own it or are trained in it."""

    def best(self, skill: str) -> list[str]:
        """Those with the highest mean check."""
        row = self.rows[skill]
        highest = max(rating.mean for rating in row.values())
        return [name for name, rating in row.items() if rating.mean == highest]

    def standouts(self, skill: str) -> set[str]:
        """The best, unless everyone shares it, which tells the GM nothing."""
        best = {*self.best(skill)}
        return best if len(best) < len(self.names) else set()


class Party:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, *sheets: str | PathLike[str], replace: bool = False) -> list[Joined]:
        """Copy sheet files in: all of them, or none. With `replace`, a name can be in use."""
        with self._store.changing() as state:
            joined = [join_from_file(state, Path(path), replace) for path in sheets]
            projects = state.projects.all()
            for each in joined:
                refuse_if_relied_on(state, state.character(each.who), projects)
            return joined

    def add_text(self, sheet: str) -> Joined:
        """Add a sheet that is in no file. It must give a name, and name the campaign's rules."""
        sheet = tidied(sheet)
        with self._store.changing() as state:
            parsed = parse_sheet(
                sheet, "The sheet", partial(_accepted_rules, state.rules, None), ""
            )
            return _join(state, sheet, parsed, replace=False)

    def check_name(self, name: str) -> None:
        """Refuse a name that a new character could not take."""
        with self._store.reading() as state:
            _namesake(state, name, replace=False)

    def edit(self, who: str, *changes: Change) -> list[SheetChange]:
        """Change one character's sheet, or everyone's: all of them, or none."""
        from rollwright.rules.editing.editor import Editor  # loads tomlkit, which is slow

        source = ", ".join(
            one_line(each.source, "A grant's source") for each in changes if isinstance(each, Grant)
        )
        results = []
        with self._store.changing() as state:
            projects = state.projects.all()
            for character in state.members(who):
                before = Editor(character.sheet, state.sheet(character))
                after = before.apply(*changes)
                effects = tuple(state.effects_on(character.name))
                results.append(SheetChange(before.sheet, after.sheet, effects))
                if after.text != before.text:
                    changed = Character(character.name, after.text)
                    state.characters.put(key(character.name), changed)
                    refuse_if_relied_on(state, changed, projects)
                    state.record(SheetChanged(character.name, results[-1].differences, source))
        return results

    def members(self) -> list[Member]:
        """In the order that they joined."""
        with self._store.reading() as state:
            return [member_of(state, each) for each in state.characters.all()]

    def member(self, who: str) -> Member:
        with self._store.reading() as state:
            return member_of(state, state.character(who))

    def grid(self) -> Grid:
        with self._store.reading() as state:
            members = [member_of(state, each) for each in state.party()]
        rows: dict[str, dict[str, Rating]] = {}
        for member in members:
            for name, rating in ratings(member.sheet, member.effects).items():
                rows.setdefault(name, {})[member.sheet.name] = rating
        return Grid(tuple(member.sheet.name for member in members), rows)

    def remove(self, who: str) -> Left:
        """Remove a character, with their purse and effects. Undo brings all of it back."""
        with self._store.changing() as state:
            name = state.character(who).name
            if busy := [each.name for each in state.projects.all() if each.is_owed_work_by(name)]:
                raise NotAllowedError(
                    f'{name} has not finished {listed(busy)}. Hand that over with "project set '
                    '--who", or use "project abandon".'
                )
            for effect in state.effects_on(name):
                state.effects.delete(owned(name, effect.name))
            state.purses.delete(key(name))
            state.time_left.delete(key(name))
            state.characters.delete(key(name))
            left = state.record(Left(name))
            stop_waiting_for(state, name)
            return left

    def export(self, who: str = PARTY, folder: str | PathLike[str] = ".") -> list[Path]:
        """Write sheet files, with the campaign's rules beside them if those are house rules."""
        with self._store.reading() as state:
            texts = _files(state.members(who), state.rules)
        with suppress(OSError):  # if it cannot be made, writing into it says why
            Path(folder).mkdir(parents=True, exist_ok=True)
        with ExitStack() as files:
            for name, text in texts.items():
                files.enter_context(new_file(Path(folder, name))).write_text(text, "utf-8")
        return [Path(folder, name) for name in texts]


def member_of(state: State, character: Character) -> Member:
    name = character.name
    effects = tuple(state.effects_on(name))
    return Member(state.sheet(character), state.purse(name), effects, state.time_kept_by(name))


def join_from_file(state: State, path: Path, replace: bool, *, any_rules: bool = False) -> Joined:
    text = read_text(path)
    accepted = partial(_accepted_rules, state.rules, path.parent)
    sheet = parse_sheet_file(text, path, (lambda _: state.rules) if any_rules else accepted)
    return _join(state, text, sheet, replace)


def _join(state: State, text: str, sheet: Sheet, replace: bool) -> Joined:
    name = one_line(sheet.name, "A character's name")
    known = _namesake(state, name, replace)
    if not known:
        forget_link(state, name)
    state.characters.put(key(name), Character(name, text))
    return state.record(Joined(name, sheet.level, replaced=known is not None))


def _namesake(state: State, name: str, replace: bool) -> Character | None:
    """Whom a newcomer of this name would replace, if they may join at all."""
    if key(name) in (PARTY, *VERSUS) or whole_number(name) is not None:
        raise NotAllowedError(
            f'"{name}" has a meaning in commands. Give the character another name.'
        )
    known = state.characters.get(key(name))
    if known and not replace:
        raise NotAllowedError(
            f"{known.name} is already in the party. Choose another name, or use --replace to "
            "update the sheet and keep the purse, effects and projects."
        )
    if known and known.name != name:
        raise NotAllowedError(f'The party has "{known.name}". Spell the name so on the sheet.')
    if not known and len(state.characters) == MOST_CHARACTERS:
        raise LimitError(f"A campaign holds at most {MOST_CHARACTERS} characters. Remove some.")
    return known


def _accepted_rules(ours: Ruleset, folder: Path | None, reference: str) -> Ruleset:
    """The campaign's rules, if a sheet names them or the built-in ruleset under them."""
    if key(reference) not in (key(ours.name), key(f"{ours.name}.toml"), key(ours.extends)):
        # A sheet that came with no folder must not make us read a file.
        theirs = load_ruleset(reference, folder=folder).name if folder else reference
        if theirs != ours.name:
            raise NotAllowedError(
                f"This sheet is for {theirs}, and the campaign plays {ours.name}. "
                "Use a sheet made for the campaign's rules."
            )
    return ours


def _files(characters: Iterable[Character], rules: Ruleset) -> dict[str, str]:
    import tomlkit  # slow to import, and needed only here

    texts: dict[str, str] = {}
    reference = rules.name
    if not is_built_in(rules):
        reference = file_name(rules.name, texts)
        texts[reference] = tomlkit.dumps({k: v for k, v in rules.document.items() if v != ""})
    for character in characters:
        sheet = tomlkit.parse(character.sheet)
        spellings = {key(name): name for name in sheet}
        sheet[spellings["rules"]] = reference
        sheet[spellings.get("name", "name")] = character.name
        texts[file_name(character.name, texts)] = tomlkit.dumps(sheet)
    return texts
