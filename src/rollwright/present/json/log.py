"""The log. Each kind of entry has its details, beside the keys that all of them have."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, get_args

from msgspec import UNSET, Struct, defstruct
from msgspec.structs import asdict, fields

from rollwright.arguments import alternatives
from rollwright.campaign.log import facts
from rollwright.campaign.log.facts import Fact, Facts
from rollwright.campaign.log.reading import Entry, Page
from rollwright.campaign.log.undoing import (
    RedoableEntries,
    RedoneEntries,
    UndoableEntries,
    UndoneEntries,
)
from rollwright.campaign.play.adoption import RulesPreview
from rollwright.campaign.play.second_chances import SecondChances
from rollwright.present.json import checks, projects
from rollwright.present.json.dice import RollJson
from rollwright.present.json.shapes import Amount, shaped
from rollwright.present.views import json_of
from rollwright.present.wording.log import fact_text
from rollwright.rules.editing.differences import Difference
from rollwright.values.money import in_gold
from rollwright.values.spans import in_days


class _CheckMade(checks.CheckJson, kw_only=True):
    hidden_dc: bool
    request: int | None
    blind: bool
    note: str


class _GroupCheckMade(checks.GroupJson):
    hidden_dc: bool
    note: str


class _ContestHeld(checks.ContestJson):
    note: str


class _Amended(checks.CheckJson, kw_only=True):
    """The check as it now stands, and whichever of the last three depended on it."""

    entry: int
    how: list[str]
    group: checks.GroupJson | None
    contest: checks.ContestJson | None
    project: projects.ProjectJson | None


class _Rolled(RollJson):
    who: str | None
    by_hand: bool
    note: str


class _ProjectChanged(projects.ProjectJson):
    action: facts.ProjectAction


class _Paid(Struct):
    who: str
    added_gp: Amount
    spent_gp: Amount
    gp: Amount
    note: str


class _Gave(Struct):
    who: str
    to: str
    gp: Amount
    note: str


class _Left(Struct):
    who: str
    gp: Amount


class _TimeDiscarded(Struct):
    who: str
    days: Amount


class _Reversal(Struct):
    first: int
    last: int


def _check_made(fact: facts.CheckMade) -> _CheckMade:
    check = asdict(checks.check_json(fact.check))
    return _CheckMade(
        **check, hidden_dc=fact.hidden_dc, request=fact.request, blind=fact.blind, note=fact.note
    )


def _group_check_made(fact: facts.GroupCheckMade) -> _GroupCheckMade:
    return _GroupCheckMade(
        **asdict(checks.group_json(fact.group)), hidden_dc=fact.hidden_dc, note=fact.note
    )


def _rolled(fact: facts.Rolled) -> _Rolled:
    roll = fact.roll
    return shaped(
        _Rolled,
        roll,
        total=roll.value,
        comment=roll.source,
        who=fact.who,
        by_hand=fact.by_hand,
        note=fact.note,
    )


def _request(fact: facts.Requested | facts.RequestClosed) -> checks.RequestJson:
    return checks.request_json(fact.request)


def _contest(fact: facts.ContestHeld) -> _ContestHeld:
    return _ContestHeld(**asdict(checks.contest_json(fact.contest)), note=fact.note)


def _amended(fact: facts.Amended) -> _Amended:
    now = fact.now
    return _Amended(
        **asdict(checks.check_json(fact.check)),
        entry=fact.entry,
        how=[*fact.how],
        group=checks.group_json(now.group) if isinstance(now, facts.GroupCheckMade) else None,
        contest=checks.contest_json(now.contest) if isinstance(now, facts.ContestHeld) else None,
        project=projects.project_json(now.project) if isinstance(now, facts.Worked) else None,
    )


def _project_changed(fact: facts.ProjectChanged) -> _ProjectChanged:
    return shaped(_ProjectChanged, projects.project_json(fact.project), action=fact.action)


def _paid(fact: facts.Paid) -> _Paid:
    return shaped(_Paid, fact, added_gp=in_gold(fact.added), spent_gp=in_gold(fact.spent))


def _gave(fact: facts.Gave) -> _Gave:
    return shaped(_Gave, fact, gp=in_gold(fact.copper))


def _left(fact: facts.Left) -> _Left:
    return _Left(fact.who, in_gold(fact.copper))


def _time_discarded(fact: facts.TimeDiscarded) -> _TimeDiscarded:
    return _TimeDiscarded(fact.who, in_days(fact.time))


def _reversal(fact: facts.Undone | facts.Redone) -> _Reversal:
    return shaped(_Reversal, fact)


_FUNCTIONS: tuple[Callable[[Any], Struct], ...] = (
    *(_check_made, _group_check_made, _rolled, _request, _contest, _project_changed, _paid),
    *(
        _gave,
        _left,
        _time_discarded,
        _reversal,
        _amended,
        projects.worked_json,
        projects.summary_json,
    ),
)
_DETAILS = {
    kind: function
    for function in _FUNCTIONS
    for kind in alternatives(next(iter(function.__annotations__.values())))
}
"""The details of any other kind are its own fields."""


def _shape(kind: type[Struct], suffix: str, **shared: type) -> type[Struct]:
    details = _DETAILS[kind].__annotations__["return"] if kind in _DETAILS else kind
    keys = [
        (f.name, f.type, UNSET) if f.default is UNSET else (f.name, f.type) for f in fields(details)
    ]
    tag, described = kind.__struct_config__.tag, {"__doc__": kind.__doc__}
    return defstruct(
        kind.__name__ + suffix,
        [*shared.items(), *keys],
        kw_only=True,
        tag_field="kind",
        tag=tag,
        namespace=described,
    )


FACT_SHAPES = {kind: _shape(kind, "Json", text=str) for kind in get_args(Fact)}
_ENTRY_SHAPES = {
    kind: _shape(kind, "Entry", id=int, at=str, secret=bool, undone=bool, text=str)
    for kind in get_args(Fact)
}
if TYPE_CHECKING:
    FactJson = Struct
    EntryJson = Struct
else:
    FactJson, EntryJson = (reduce(or_, each.values()) for each in (FACT_SHAPES, _ENTRY_SHAPES))


class FactsJson(Struct):
    changes: list[FactJson]


class PageJson(Struct):
    entries: list[EntryJson]
    more: bool
    before: int | None


class UndoJson(Struct):
    undone: list[EntryJson]


class RulesPreviewJson(Struct):
    rules: str
    changed: list[str]
    dropped: list[str]
    sheets: dict[str, list[Difference]]
    seen: str


class OfferJson(Struct):
    effect: str
    chance: float | None


class SecondChancesJson(Struct):
    entry: int | None
    offers: list[OfferJson]


class RedoJson(Struct):
    redone: list[EntryJson]


class UndoableJson(Struct):
    entries: list[EntryJson]


@json_of.add
def fact_json(fact: Fact) -> FactJson:
    return FACT_SHAPES[type(fact)](**_keys(fact))


@json_of.add
def facts_json(changes: Facts[Fact]) -> FactsJson:
    return FactsJson([*map(fact_json, changes)])


@json_of.add
def entry_json(entry: Entry) -> EntryJson:
    marks = {
        "id": entry.id,
        "at": entry.at.isoformat(),
        "secret": entry.secret,
        "undone": entry.undone,
    }
    return _ENTRY_SHAPES[type(entry.fact)](**marks, **_keys(entry.fact))


@json_of.add
def page_json(page: Page) -> PageJson:
    return PageJson([*map(entry_json, page.entries)], page.more, page.before)


@json_of.add
def undone_json(entries: UndoneEntries) -> UndoJson:
    return UndoJson([*map(entry_json, entries)])


@json_of.add
def rules_preview_json(preview: RulesPreview) -> RulesPreviewJson:
    sheets = {each.after.name: each.differences for each in preview.sheets}
    return shaped(RulesPreviewJson, preview.adoption, sheets=sheets, seen=preview.seen)


@json_of.add
def second_chances_json(chances: SecondChances) -> SecondChancesJson:
    shares = (
        (e.effect.name, None if e.chance is None else float(e.chance)) for e in chances.offers
    )
    return SecondChancesJson(chances.entry, [OfferJson(*each) for each in shares])


@json_of.add
def redone_json(entries: RedoneEntries) -> RedoJson:
    return RedoJson([*map(entry_json, entries)])


@json_of.add
def undoable_json(entries: UndoableEntries | RedoableEntries) -> UndoableJson:
    return UndoableJson([*map(entry_json, entries)])


def _keys(fact: Fact) -> dict[str, Any]:
    details = _DETAILS[type(fact)](fact) if type(fact) in _DETAILS else fact
    return {"text": fact_text(fact), **asdict(details)}
