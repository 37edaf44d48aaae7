"""The pages where dice are rolled, and the chances shown while a roll is being set up."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from msgspec.structs import replace

from rollwright.actions.amendments import FindUsableEffects
from rollwright.actions.checks import FindAnyOdds
from rollwright.actions.contests import FindContestOdds
from rollwright.campaign.play.party import Member
from rollwright.errors import NotAllowedError, RollwrightError, UnknownNameError, listed
from rollwright.hosting.seat import TableSeat
from rollwright.present.charts.contents import odds_chart
from rollwright.present.wording.contests import chance_lines
from rollwright.rules.checks.check import CheckOdds
from rollwright.rules.checks.group import GroupOdds
from rollwright.rules.checks.plan import joining, usual_ability
from rollwright.rules.checks.ratings import Rating, rating_of, ratings
from rollwright.rules.editing.builder import open_choices
from rollwright.rules.effects import Effect
from rollwright.rules.modifiers import Modifiers
from rollwright.rules.odds_table import OddsTable
from rollwright.rules.rulesets.ruleset import Skill
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import Names, many
from rollwright.web.controls import worded
from rollwright.web.pages.building import welcome
from rollwright.web.pages.query import PageQuery
from rollwright.web.pages.rendering import render

_SET_BY_A_REQUEST = ("dc", *Modifiers.__struct_fields__)


def home(seat: TableSeat, query: PageQuery) -> str:
    if seat.link.role == "invitation":
        return welcome(seat, None, [])
    if not seat.is_gm:
        member = seat.party.member()
        return render(
            "player",
            seat=seat,
            member=member,
            rated=_tiles(member.sheet),
            choices=open_choices(member.sheet),
            asked=seat.requests.all(),
            second=seat.second_chances(),
        )
    members, npcs = seat.party.members(), seat.suggest("npc")
    return render(
        "gm",
        seat=seat,
        members=members,
        npcs=npcs,
        skills=rollable(members) or [*seat.rules.trainable, *seat.rules.rolls],
        asked=seat.requests.all(),
        stalemates=seat.stalemates(),
        heading=seat.heading(),
        site=query.site,
    )


def _tiles(sheet: Sheet) -> list[Rating]:
    """What the sheet shows, and the abilities that it leaves out but that can be rolled."""
    rated = ratings(sheet)
    return [
        rated.get(skill.slug) or rating_of(sheet, skill)
        for skill in sheet.skills
        if skill.slug in rated or skill.kind == "ability"
    ]


def rollable(members: Iterable[Member]) -> list[Skill]:
    """All that any of them can roll."""
    return [*{skill.name: skill for each in members for skill in each.sheet.skills}.values()]


def options(seat: TableSeat, query: PageQuery) -> str:
    """The options of one roll: a check, the answer to a request, or work on a project."""
    member = seat.party.member(query.text("who"))
    sheet = member.sheet
    number, project = query.number("request"), query.text("project")
    request = None if number is None else seat.requests.get(number)
    action: dict[str, Any] = {"who": sheet.name}
    trial = {**action}
    if request:
        route, skills, ability = "requests/answer", request.skills, request.ability
        action["number"] = request.number
        trial |= {each: getattr(request, each) for each in _SET_BY_A_REQUEST}
    elif project:
        terms = Names("project", seat.projects.all()).find(project).terms_for(sheet.name)
        route, skills, ability = "projects/work", (), terms.ability
        action["name"] = project
    else:
        route, skills, ability = "checks", (sheet.find(query.text("skill") or "").name,), None
        action["skill"] = skills
    return render(
        "options",
        seat=seat,
        sheet=sheet,
        title=project or listed(skills, "or"),
        route=route,
        action=action,
        trial=skills and trial | {"skill": skills, "ability": ability},
        fixed_ability=ability,
        optional=_optional(member, skills or terms.choices, ability),
        helpers=[each for each in seat.suggest("helper") if each != sheet.name],
        blind=bool(request and request.blind),
        workers=seat.party.members() if project and seat.is_gm else [],
        first=sheet.find(skills[0]) if skills else None,
    )


def _optional(member: Member, skills: Iterable[str], ability: str | None) -> list[Effect]:
    """The effects that could be used on such a roll."""
    sheet = member.sheet
    held = [each for each in (*sheet.features, *member.effects) if each.optional]
    fitting = (
        joining(held, sheet, each, ability or usual_ability(sheet, each))
        for each in map(sheet.find, skills)
    )
    return [*dict.fromkeys(chain.from_iterable(fitting))]


def amend(seat: TableSeat, query: PageQuery) -> str:
    asked = FindUsableEffects(query.number("entry") or 0, query.number("nth"))
    return render("amend", seat=seat, asked=asked, usable=seat.perform(asked), query=query)


def check_preview(seat: TableSeat, asked: FindAnyOdds) -> str:
    try:
        odds = seat.perform(asked)
    except (NotAllowedError, UnknownNameError):
        names = many(asked.who)
        if len(names) < 2:
            raise
        # One who lacks a tool or a weapon should not hide the chances of the others.
        rows = [_row(seat, asked, name) for name in names]
        if all(isinstance(each, str) for each in rows):
            raise
        return render("chances", rows=rows, group=None)
    if isinstance(odds, GroupOdds):
        return render("chances", rows=odds.checks[: 1 if odds.is_crowd else None], group=odds)
    table = OddsTable([odds.distribution], odds.target)
    panel = None if odds.named_degrees else odds_chart(table).panels[0]
    return render("chances", rows=[odds], group=None, panel=panel)


def _row(seat: TableSeat, asked: FindAnyOdds, name: str) -> CheckOdds | GroupOdds | str:
    try:
        return seat.perform(replace(asked, who=name))
    except RollwrightError as error:
        return worded(error, seat)


def contest_preview(seat: TableSeat, asked: FindContestOdds) -> str:
    odds = seat.perform(asked)
    return render("contest_chances", lines=chance_lines(odds))
