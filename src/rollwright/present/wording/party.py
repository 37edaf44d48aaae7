"""The party, its purses and its effects, and what its players may do."""

from fractions import Fraction

from rollwright.actions.settings import Heading
from rollwright.campaign.permissions import PERMISSIONS, Permission, Permissions
from rollwright.campaign.play.effects import HeldEffects
from rollwright.campaign.play.npcs import NpcList
from rollwright.campaign.play.party import Grid, Member, MemberList
from rollwright.present.report import BLANK, Cell, Report, Styled, Table, faint, strong
from rollwright.present.views import report_of
from rollwright.present.wording.effects import effect_text
from rollwright.present.wording.sheets import adds_text, sheet_report, sheet_summary
from rollwright.remedies import Remedy
from rollwright.rules.checks.ratings import rating_of
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.money import money_text
from rollwright.values.spans import days_text

_ABREAST = 5


@report_of.add
def member_report(member: Member) -> Report:
    return sheet_report(member.sheet, member.effects)


@report_of.add
def members_report(members: MemberList) -> Report:
    if not members:
        return [("Nobody has joined yet. ", Remedy("Add sheets with {party.add()}."))]
    rows: list[list[Cell]] = [
        [
            strong(member.sheet.name),
            sheet_summary(member.sheet),
            money_text(member.copper),
            ", ".join(effect.name for effect in member.effects),
        ]
        for member in members
    ]
    kept = ((kept_text(each.sheet.name, each.time_left),) for each in members if each.time_left)
    return [Table("llrl", ["Name", "", "Purse", "Effects"], rows), *kept]


def kept_text(who: str, time_left: Fraction) -> str:
    return f"{who} has {days_text(time_left)} of downtime left."


@report_of.add
def grid_report(grid: Grid) -> Report:
    best = {skill: grid.standouts(skill) for skill in grid.rows}

    def cell(skill: str, name: str) -> Cell:
        rating = grid.rows[skill].get(name)
        if rating is None:
            return "-"
        passive = "" if rating.passive is None else f" ({rating.passive})"
        text = adds_text(rating) + passive
        return Styled(f"{text} *", "good") if name in best[skill] else text

    report: Report = []
    for first in range(0, len(grid.names), _ABREAST):
        names = grid.names[first : first + _ABREAST]
        rows = [
            [next(iter(row.values())).skill.name, *(cell(skill, name) for name in names)]
            for skill, row in grid.rows.items()
        ]
        report += [Table("l" * (len(names) + 1), ["", *names], rows), BLANK]
    return [*report, (faint("What each check adds, and the passive score. * marks the best."),)]


@report_of.add
def held_effects_report(held: HeldEffects) -> Report:
    rows: list[list[Cell]] = [
        [who, strong(effect.name), effect_text(effect)]
        for who, effects in held.items()
        for effect in effects
    ]
    return [Table("lll", (), rows) if rows else ("There are no effects.",)]


@report_of.add
def heading_report(heading: Heading) -> Report:
    called = ("is called ", strong(heading.name)) if heading.name else ("has no name",)
    return [("The campaign ", *called, f", and plays {heading.rules}.")]


@report_of.add
def permissions_report(permissions: Permissions) -> Report:
    return [(permission_text(each, getattr(permissions, each)),) for each in PERMISSIONS]


def permission_text(permission: Permission, allowed: bool) -> str:
    return f"Players {'may' if allowed else 'may not'} {PERMISSIONS[permission]}."


@report_of.add
def npcs_report(npcs: NpcList) -> Report:
    if not npcs:
        return [("There are no NPCs. ", Remedy("Add one with {npcs.new()}."))]
    return [Table("ll", (), [[strong(each.name), npc_text(each)] for each in npcs])]


def npc_text(npc: Sheet) -> str:
    if not npc.is_stat_block:
        return sheet_summary(npc)
    abilities = [f"{name} {value:+}" for name, value in npc.modifiers.items() if value]
    bonuses = [f"{name} {rating_of(npc, npc.skills.exact(name)).adds}" for name in npc.trained]
    return ", ".join([*abilities, *bonuses]) or "+0 at everything"
