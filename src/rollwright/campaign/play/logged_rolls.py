"""Finds a check in the log, as it now stands."""

from collections.abc import Sequence
from itertools import islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from rollwright.campaign.log import reading
from rollwright.campaign.log.facts import (
    Amended,
    CheckMade,
    Joined,
    RequestClosed,
    WithChecks,
    Worked,
    subjects_of,
)
from rollwright.campaign.log.reading import Entry
from rollwright.campaign.play.rolls import as_amended
from rollwright.campaign.state import State, owned
from rollwright.errors import NotAllowedError, counted, listed
from rollwright.remedies import Remedy
from rollwright.rules.checks.amending import Amendment
from rollwright.rules.checks.check import Check
from rollwright.rules.checks.plan import usual_ability, variables_of
from rollwright.rules.checks.rejudging import rejudged
from rollwright.rules.checks.request import Request
from rollwright.rules.rulesets.ruleset import Skill
from rollwright.rules.sheets.sheet import Sheet

_LOOKED_THROUGH = 1_000


class LoggedRoll(Struct, frozen=True):
    """An entry that has checks, as it now stands."""

    entry: Entry
    fact: WithChecks

    @property
    def checks(self) -> Sequence[Check]:
        return subjects_of(self.fact).checks


def latest_roll(state: State, who: str | None) -> LoggedRoll | None:
    """A player's is the latest that they know of, since they joined and since any downtime."""
    about = [] if who is None else [("who", who)]
    seen = reading.standing(state.database, *about)
    if not state.is_gm:
        downtime = next(reading.standing(state.database, ("kind", "downtime")), None)
        since = downtime.id if downtime else 0
        recent = takewhile(lambda each: each.id > since and not _is_arrival(each), seen)
        seen = (each for each in recent if not each.secret)
    for entry in islice(seen, _LOOKED_THROUGH):
        rollers = [check.who for check in subjects_of(entry.fact).checks]
        if isinstance(entry.fact, WithChecks) and (who is None or who in rollers):
            return _as_it_stands(state, entry)
    return None


def _is_arrival(entry: Entry) -> bool:
    return isinstance(entry.fact, Joined) and not entry.fact.replaced


def roll_at(state: State, number: int) -> LoggedRoll:
    """The number of an amendment stands for what it amended."""
    found = reading.page(state.database, (), size=1, secrets=True, newest=False, after=number - 1)
    entry = found[0] if found and found[0].id == number else None
    if entry and isinstance(entry.fact, Amended):
        return roll_at(state, entry.fact.entry)
    if entry is None or entry.undone or not isinstance(entry.fact, WithChecks):
        raise NotAllowedError("That entry is no check, or has been undone. Look at the log.").about(
            "entry"
        )
    return _as_it_stands(state, entry)


def _as_it_stands(state: State, entry: Entry) -> LoggedRoll:
    fact = as_amended(state, entry)
    assert isinstance(fact, WithChecks)
    if isinstance(fact, Worked):
        project = state.project(fact.project.name)
        step = state.steps.get(owned(project.name, fact.step.number))
        if step and step.check == fact.step.check:  # it may have gained a note
            fact = replace(fact, project=project, step=step)
        else:  # it was abandoned, and a new project has taken its name
            fact = replace(fact, project=replace(project, checks=0))
    elif isinstance(fact, CheckMade):
        request = request_of(state, entry)
        if request and request.dc != fact.check.dc:  # it was corrected on another's answer
            fact = replace(fact, check=rejudged(fact.check, state.rules, request.dc))
    return LoggedRoll(entry, fact)


def place_in(roll: LoggedRoll, who: str | None, nth: int | None) -> int:
    places = [at for at, check in enumerate(roll.checks) if who in (None, check.who)]
    if not places:
        raise NotAllowedError(f"{who} made no check in that entry.").about("who")
    if nth is None and len(places) == 1:
        return places[0]
    if nth is not None and 1 <= nth <= len(places):
        return places[nth - 1]
    if nth is not None:
        raise NotAllowedError(f"Give a number from 1 to {len(places)}.").about("nth")
    names = [*dict.fromkeys(roll.checks[at].who for at in places)]
    remedy = Remedy("Say whose with {who}." if len(names) > 1 else "Say which with {nth}.")
    raise NotAllowedError(
        f"That entry has {counted(len(places), 'check')}, by {listed(names[:9])}.", remedy
    )


def amendment_of(state: State, roll: LoggedRoll, place: int) -> Amendment:
    if isinstance(roll.fact, Worked):
        _refuse_unless_latest(roll.fact)
    check = roll.checks[place]
    rolled = roller_of(state, check)
    binder = variables_of(*rolled) if rolled else state.rules.bare_binder
    return Amendment(check, state.rules, binder)


def roller_of(state: State, check: Check) -> tuple[Sheet, Skill, str | None] | None:
    """None for a bare bonus, or for someone who has since left or lost that skill."""
    character = state.called(check.who)
    if character is None or check.skill_name is None:
        return None
    sheet = state.sheet(character)
    skill = sheet.skills.get(check.skill_name)
    return (sheet, skill, check.ability or usual_ability(sheet, skill)) if skill else None


def _refuse_unless_latest(worked: Worked) -> None:
    project, step = worked.project, worked.step
    if (project.checks, project.progress) != (step.number, step.after):
        raise NotAllowedError(
            f"{project.name} has moved on since that check, so it can no longer be amended."
        )


def request_of(state: State, answered: Entry) -> Request | None:
    """The request that a check answered, as it now stands, whether or not it has closed."""
    if not isinstance(answered.fact, CheckMade) or (number := answered.fact.request) is None:
        return None
    verdicts = reading.standing(state.database, ("kind", "verdict"))
    later = (each.fact for each in takewhile(lambda each: each.id > answered.id, verdicts))
    closed = (each.request for each in later if isinstance(each, RequestClosed))
    return state.requests.get(str(number)) or next((e for e in closed if e.number == number), None)


def answer_to(state: State, request: Request, who: str) -> Check:
    """The check with which someone answered, as it now stands."""
    for entry in reading.standing(state.database, ("who", who), ("kind", "check")):
        if isinstance(entry.fact, CheckMade) and entry.fact.request == request.number:
            return subjects_of(as_amended(state, entry)).checks[0]
    raise NotAllowedError(f"The log has lost {who}'s answer, so the DC cannot be corrected.")
