"""The campaign as one transaction sees it."""

import sqlite3
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from rollwright.campaign.log.facts import AnyFact, Fact, Stop
from rollwright.campaign.storage.records import decode, encode
from rollwright.campaign.storage.tables import Records, StoredRow
from rollwright.errors import NotAllowedError, UnknownNameError, quoted
from rollwright.rules.checks.request import Request
from rollwright.rules.effects import Effect
from rollwright.rules.projects.project import Project, Step
from rollwright.rules.rulesets.building import build_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.loading import parse_sheet
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.money import MOST_COPPER
from rollwright.values.names import PARTY, Names, key
from rollwright.values.numbers import as_first_read
from rollwright.values.spans import NO_TIME


class StoredRules(Struct, frozen=True):
    document: dict[str, Any]
    house_rules: tuple[str, ...]


class Character(Struct, frozen=True):
    name: str
    sheet: str
    """The sheet file's text, comments and all."""


RECORDS: dict[str, Any] = {
    "rules": StoredRules,
    "characters": Character,
    "purses": Annotated[int, Meta(ge=0, le=MOST_COPPER)],
    "effects": Effect,
    "projects": Project,
    "steps": Step,
    "requests": Request,
    "settings": bool,
    "time_left": Stop,
}


class State:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self.replaced: dict[Any, StoredRow] = {}
        self.recorded: list[tuple[Fact, bool]] = []
        self.stored_rules: Records[StoredRules] = self._table("rules")
        self.characters: Records[Character] = self._table("characters")
        self.purses: Records[int] = self._table("purses")
        self.effects: Records[Effect] = self._table("effects")
        self.projects: Records[Project] = self._table("projects", self.with_workday)
        self.steps: Records[Step] = self._table("steps")
        self.requests: Records[Request] = self._table("requests")
        self.settings: Records[bool] = self._table("settings")
        self.time_left: Records[Stop] = self._table("time_left")
        """By worker, the stop that last left them time. Its `left` is all that they have."""

    def record(self, fact: AnyFact, *, secret: bool = False) -> AnyFact:
        """Add to what this change will log."""
        self.recorded.append((fact, secret))
        return fact

    def discard(self) -> None:
        """Take back all that this change has done so far."""
        self.database.rollback()
        self.recorded.clear()

    @property
    def rules(self) -> Ruleset:
        return _ruleset(self._rules_text)

    def keep_rules(self, rules: Ruleset) -> None:
        self.stored_rules.put("", StoredRules(rules.document, rules.house_rules))
        self.__dict__.pop("_rules_text", None)

    def character(self, name: str) -> Character:
        """By name, or the start of one."""
        if key(name) == PARTY:
            raise NotAllowedError("This is for one character at a time. Give a name.")
        return self.characters.get(key(name)) or Names("character", self.party()).find(name)

    def party(self) -> list[Character]:
        """In the order that they joined."""
        if characters := self.characters.all():
            return characters
        raise UnknownNameError('The campaign has no characters. Add some with "party add".')

    def members(self, who: str | Sequence[str]) -> list[Character]:
        """One character, several, or the whole party. Nobody comes twice."""
        if isinstance(who, str):
            return self.party() if key(who) == PARTY else [self.character(who)]
        if not who:
            raise NotAllowedError('Nobody is named. Give a character, or "party".')
        return [*dict.fromkeys(each for name in who for each in self.members(name))]

    def sheet(self, character: Character) -> Sheet:
        return _sheet(character, self._rules_text)

    def purse(self, name: str) -> int:
        return self.purses.get(key(name)) or 0

    def effects_on(self, name: str) -> list[Effect]:
        return self.effects.under(key(name))

    def time_kept_by(self, name: str) -> Fraction:
        stop = self.time_left.get(key(name))
        return stop.left if stop else NO_TIME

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
        raise UnknownNameError(f'There is no project {quoted(name)}. Start it with "project new".')

    @cached_property
    def _rules_text(self) -> str:
        return self.stored_rules.text("")

    def _table(self, name: str, adjusted: Callable[[Any], Any] | None = None) -> Records[Any]:
        return Records(self.database, name, RECORDS[name], self.replaced, adjusted)


def checked(rows: list[StoredRow]) -> list[StoredRow]:
    """The rows in their usual spelling, if each holds a record of its table."""
    return [
        row
        if row.place is None
        else replace(row, body=Raw(encode(decode(row.body, RECORDS[row.table]))))
        for row in rows
    ]


def owned(owner: str, name: str | int) -> str:
    """The key of a character's effect, or of a project's step."""
    return f"{key(owner)} {key(str(name))}"


# Keyed by the stored text, so a change by another process is never missed.
@lru_cache(maxsize=8)
def _ruleset(text: str) -> Ruleset:
    stored: StoredRules = decode(text, StoredRules)
    document = {
        name: _with_plain_amounts(value) if key(name) == "projects" else value
        for name, value in stored.document.items()
    }
    return build_ruleset(document, "The campaign's rules", stored.house_rules)


def _with_plain_amounts(value: Any, name: str = "") -> Any:
    """Rules kept in format 1 or 2 can have a template's amount in a form that is now refused."""
    if isinstance(value, dict):
        return {name: _with_plain_amounts(each, name) for name, each in value.items()}
    is_amount = key(name) in ("cost", "time", "every") and isinstance(value, str)
    return as_first_read(value) if is_amount else value


@lru_cache(maxsize=256)
def _sheet(character: Character, rules_text: str) -> Sheet:
    rules = _ruleset(rules_text)
    return parse_sheet(character.sheet, character.name, lambda _: rules, character.name)
