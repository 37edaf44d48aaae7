"""The party: its sheets, purses and effects."""

from msgspec import Struct
from msgspec.structs import asdict

from rollwright.actions.purses import Purses
from rollwright.campaign.play.effects import HeldEffects
from rollwright.campaign.play.npcs import NpcList
from rollwright.campaign.play.party import Grid, Member, MemberList
from rollwright.present.json.rulesets import EffectJson
from rollwright.present.json.shapes import Amount, shaped
from rollwright.present.json.sheets import RatingJson, SheetJson, rating_json, sheet_json
from rollwright.present.views import json_of
from rollwright.rules.editing.differences import Difference, SheetChange, SheetChanges
from rollwright.values.money import in_gold


class MemberJson(Struct):
    name: str
    level: int
    gp: Amount
    days_left: Amount
    effects: list[str]


class PartyJson(Struct):
    party: list[MemberJson]


class GridRowJson(Struct):
    best: list[str]
    ratings: dict[str, RatingJson]


class GridJson(Struct):
    party: list[str]
    skills: dict[str, GridRowJson]


class PursesJson(Struct):
    gp: Amount
    purses: dict[str, Amount]
    fund_gp: Amount


class HeldEffectJson(EffectJson, frozen=True, kw_only=True):
    who: str


class EffectsJson(Struct):
    effects: list[HeldEffectJson]


class SheetChangeJson(SheetJson, kw_only=True):
    changes: list[Difference]


class SheetChangesJson(Struct):
    sheets: list[SheetChangeJson]


@json_of.add
def member_json(member: Member) -> SheetJson:
    return sheet_json(member.sheet, member.effects)


@json_of.add
def party_json(members: MemberList) -> PartyJson:
    rows = ((each, each.sheet, [effect.name for effect in each.effects]) for each in members)
    return PartyJson([MemberJson(s.name, s.level, m.gp, m.days_left, held) for m, s, held in rows])


@json_of.add
def grid_json(grid: Grid) -> GridJson:
    skills = {
        skill: GridRowJson(
            grid.best(skill), {name: rating_json(each) for name, each in row.items()}
        )
        for skill, row in grid.rows.items()
    }
    return GridJson([*grid.names], skills)


@json_of.add
def purses_json(purses: Purses) -> PursesJson:
    each = {name: in_gold(held) for name, held in purses.copper.items()}
    return PursesJson(purses.gp, each, in_gold(purses.fund))


@json_of.add
def effects_json(held: HeldEffects) -> EffectsJson:
    return EffectsJson(
        [shaped(HeldEffectJson, each, who=who) for who in held for each in held[who]]
    )


@json_of.add
def change_json(change: SheetChange) -> SheetChangeJson:
    sheet = sheet_json(change.after, change.effects)
    return SheetChangeJson(**asdict(sheet), changes=[*change.differences])


@json_of.add
def changes_json(changes: SheetChanges) -> SheetChangesJson:
    return SheetChangesJson([*map(change_json, changes)])


class NpcsJson(Struct):
    npcs: list[SheetJson]


@json_of.add
def npcs_json(npcs: NpcList) -> NpcsJson:
    return NpcsJson([*map(sheet_json, npcs)])
