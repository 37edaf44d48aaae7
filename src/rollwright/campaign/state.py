"""The campaign as one transaction sees it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from rollwright.campaign.log.facts import AnyFact, Fact, Stop
from rollwright.campaign.log.reading import latest
from rollwright.campaign.permissions import PERMISSIONS, Permission, Permissions
from rollwright.campaign.storage.records import Codec, decode, encode
from rollwright.campaign.storage.tables import Records, StoredRow
from rollwright.errors import NotAllowedError, UnknownNameError, quoted
from rollwright.remedies import Remedy
from rollwright.results import Logged, numbered
from rollwright.rules.checks.request import Request
from rollwright.rules.effects import Effect
from rollwright.rules.projects.project import Project, Step
from rollwright.rules.rulesets.building import build_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.loading import read_sheet
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.money import FUND, MOST_COPPER
from rollwright.values.names import PARTY, Names, Texts, key, listed_names, many, one_line, slug
from rollwright.values.numbers import as_first_read
from rollwright.values.spans import NO_TIME


class StoredRules(Struct, frozen=True):
    document: dict[str, Any]
    house_rules: tuple[str, ...]


class Character(Struct, frozen=True):
    name: str
    sheet: str
    """The sheet file's text, comments and all."""


def _with_plain_amounts(value: Any, path: tuple[str, ...] = ()) -> Any:
    """In version 1, a template's amount could have a form that is now refused."""
    if isinstance(value, dict):
        return {name: _with_plain_amounts(each, (*path, key(name))) for name, each in value.items()}
    is_amount = path[1:2] == ("projects",) and path[-1] in ("cost", "time", "every")
    return as_first_read(value) if is_amount and isinstance(value, str) else value


RECORDS: dict[str, Codec[Any]] = {
    "rules": Codec(StoredRules, _with_plain_amounts),
    "characters": Codec(Character),
    "purses": Codec(Annotated[int, Meta(ge=0, le=MOST_COPPER)]),
    "effects": Codec(Effect),
    "projects": Codec(Project),
    "steps": Codec(Step),
    "requests": Codec(Request),
    "settings": Codec(bool | str),
    "time_left": Codec(Stop),
    "npcs": Codec(Character),
}
_NAME, _DAY = "name", "day"
_FUND_NAMES = ("fund", "thefund", "commonfund", "thecommonfund")


class State:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self.replaced: dict[Any, StoredRow] = {}
        self.recorded: list[tuple[Fact, bool]] = []
        self.stored_rules: Records[StoredRules] = self._table("rules")
        self.characters: Records[Character] = self._table("characters")
        self.npcs: Records[Character] = self._table("npcs")
        self.purses: Records[int] = self._table("purses")
        self.effects: Records[Effect] = self._table("effects")
        self.projects: Records[Project] = self._table("projects", self.with_workday)
        self.steps: Records[Step] = self._table("steps")
        self.requests: Records[Request] = self._table("requests")
        self.settings: Records[bool | str] = self._table("settings")
        self.time_left: Records[Stop] = self._table("time_left")
        """By worker, the stop that last left them time. Its `left` is all that they have."""
        self.is_gm = True
        """Whether the GM is acting, who counts secret entries and knows the NPCs."""

    def record(self, fact: AnyFact, *results: Logged, secret: bool = False) -> AnyFact:
        """Add to what this change will log. The fact and its `results` learn the entry's number."""
        self.recorded.append((fact, secret))
        number = latest(self.database, secrets=self.is_gm) + len(self.recorded)
        for each in (fact, *results):
            numbered(each, number)
        return fact

    @contextmanager
    def trial(self, wanted: bool = True) -> Iterator[None]:
        """If that is `wanted`, all that the block does is taken back, and nothing is logged."""
        self.database.execute("SAVEPOINT trial")
        yield
        if wanted:
            self.database.execute("ROLLBACK TO trial")
            for fact, _ in self.recorded:
                numbered(fact, None)
            self.recorded.clear()
            self.replaced.clear()
        self.database.execute("RELEASE trial")

    @property
    def name(self) -> str:
        """What the GM calls the campaign. It can be empty."""
        return str(self.settings.get(_NAME) or "")

    def rename(self, name: str) -> None:
        self.settings.put(_NAME, name.strip() and one_line(name, "A campaign's name"))

    @property
    def day(self) -> Fraction:
        """The calendar: all the downtime that has passed, in minutes."""
        day: Fraction = decode(encode(self.settings.get(_DAY) or "0"), Fraction)
        return day

    def pass_time(self, time: Fraction) -> None:
        self.settings.put(_DAY, str(self.day + time))

    @property
    def permissions(self) -> Permissions:
        return Permissions(
            **{each: self.settings.get(slug(each)) is not False for each in PERMISSIONS}
        )

    def permit(self, permission: Permission, allowed: bool) -> None:
        self.settings.put(slug(permission), allowed)

    @property
    def rules(self) -> Ruleset:
        return _ruleset(self._rules_text)

    def keep_rules(self, rules: Ruleset) -> None:
        self.stored_rules.put("", StoredRules(rules.document, rules.house_rules))
        self.__dict__.pop("_rules_text", None)

    def character(self, name: str | None) -> Character:
        """By name, or the start of one."""
        if name is None:
            raise NotAllowedError("Whom is this for?", Remedy("Name a character with {who}."))
        if key(name) == PARTY:
            raise NotAllowedError("This is for one character at a time. Give a name.")
        return self.characters.get(key(name)) or Names("character", self.party()).find(name)

    def party(self) -> list[Character]:
        """In the order that they joined."""
        if characters := self.characters.all():
            return characters
        raise UnknownNameError(
            "The campaign has no characters.", Remedy("Add some with {party.add()}.", gm=True)
        )

    def members(self, who: Texts | None) -> list[Character]:
        """One character, several, or the whole party. Nobody comes twice."""
        if who is None or isinstance(who, str):
            return self.party() if key(who or "") == PARTY else [self.character(who)]
        if not who:
            raise NotAllowedError('Nobody is named. Give a character, or "party".')
        return [*dict.fromkeys(each for name in who for each in self.members(name))]

    def named(self, who: Texts) -> list[Character]:
        """As `members`, but commas can part the names."""
        parts = (
            [text] if self.characters.get(key(text)) else filter(None, listed_names(text))
            for text in many(who)
        )
        return self.members([name for names in parts for name in names])

    def called(self, name: str) -> Character | None:
        """The character, or else the NPC, who has this whole name."""
        return self.characters.get(key(name)) or self.npcs.get(key(name))

    def roller(self, name: str) -> Character:
        """A character or an NPC, for the GM. A whole name comes before the start of one."""
        if found := self.called(name):
            return found
        try:
            return self.character(name)
        except UnknownNameError:
            if not len(self.npcs):
                raise
        return Names("character or NPC", [*self.characters.all(), *self.npcs.all()]).find(name)

    def rollers(self, who: Texts) -> list[Character]:
        """As `members`, but for the GM: NPCs count too, and commas can part the names."""
        found: list[Character] = []
        for text in many(who):
            for name in [text] if self.called(text) else filter(None, listed_names(text)):
                found += self.party() if key(name) == PARTY else [self.roller(name)]
        if not found:
            raise NotAllowedError('Nobody is named. Give a character, or "party".')
        return [*dict.fromkeys(found)]

    def sheet(self, character: Character) -> Sheet:
        return _sheet(character, self._rules_text)

    def is_fund(self, name: object) -> bool:
        """A character who is called Fund keeps that name."""
        is_so_called = isinstance(name, str) and key(name) in _FUND_NAMES
        return is_so_called and self.characters.get(key(str(name))) is None

    def holders(self, who: str | None) -> list[str]:
        """The names of some purses: a character's, the whole party's, or the common fund."""
        return [FUND] if self.is_fund(who) else [each.name for each in self.members(who)]

    def holder(self, who: str | None) -> str:
        return FUND if self.is_fund(who) else self.character(who).name

    def purse(self, name: str) -> int:
        return self.purses.get(key(name)) or 0

    def effects_on(self, name: str) -> list[Effect]:
        return self.effects.under(key(name))

    def time_kept_by(self, name: str) -> Fraction:
        kept = self.time_left.get(key(name))
        return kept.left if kept else NO_TIME

    def with_workday(self, project: Project) -> Project:
        """What is still to do goes by today's rules, whenever the project was stored."""
        if project.complete or project.terms.workday == self.rules.workday:
            return project
        return replace(project, terms=replace(project.terms, workday=self.rules.workday))

    def project(self, name: str) -> Project:
        """By name, or the start of one."""
        if project := self.projects.get(key(name)):
            return project
        if projects := self.projects.all():
            return Names("project", projects).find(name)
        raise UnknownNameError(
            f"There is no project {quoted(name)}.",
            Remedy("Start it with {projects.new()}.", gm=True),
        )

    @cached_property
    def _rules_text(self) -> str:
        return self.stored_rules.text("")

    def _table(self, name: str, adjusted: Callable[[Any], Any] | None = None) -> Records[Any]:
        return Records(self.database, name, RECORDS[name], self.replaced, adjusted)


def as_written_today(rows: list[StoredRow]) -> list[StoredRow]:
    """The rows as they are written today, if each holds a record of its table."""

    def rewritten(row: StoredRow) -> StoredRow:
        codec = RECORDS[row.table]
        return replace(row, body=Raw(codec.write(codec.read(row.body))))

    return [row if row.place is None else rewritten(row) for row in rows]


def owned(owner: str, name: str | int) -> str:
    """The key of a character's effect, or of a project's step."""
    return f"{key(owner)} {key(str(name))}"


# Keyed by the stored text, so a change by another process is never missed.
@lru_cache(maxsize=8)
def _ruleset(text: str) -> Ruleset:
    stored: StoredRules = RECORDS["rules"].read(text)
    return build_ruleset(stored.document, "The campaign's rules", stored.house_rules)


@lru_cache(maxsize=256)
def _sheet(character: Character, rules_text: str) -> Sheet:
    rules = _ruleset(rules_text)
    return read_sheet(character.sheet, character.name, lambda _: rules, character.name)
