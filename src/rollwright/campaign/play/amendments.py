"""Logs an amended check, with whatever depended on it."""

from collections.abc import Sequence

from msgspec.structs import replace

from rollwright.campaign.log.facts import (
    Amended,
    CheckMade,
    ContestHeld,
    GroupCheckMade,
    RequestClosed,
    WithChecks,
    Worked,
)
from rollwright.campaign.play.effects import use_effects
from rollwright.campaign.play.logged_rolls import (
    LoggedRoll,
    answer_to,
    request_of,
)
from rollwright.campaign.play.work import plan_turn
from rollwright.campaign.state import State, owned
from rollwright.dice.sources import Source
from rollwright.rules.checks.attempt import Circumstances
from rollwright.rules.checks.check import Check
from rollwright.rules.checks.contest import with_checks
from rollwright.rules.checks.group import group_chance, in_order
from rollwright.rules.checks.rejudging import rejudged
from rollwright.rules.checks.request import Answer, Request
from rollwright.rules.projects.project import outcome_of
from rollwright.values.names import key


def follow(
    state: State, roll: LoggedRoll, changed: dict[int, Check], how: Sequence[str], source: Source
) -> Amended:
    """Log the checks that were `changed`, by their places, with all that follows from them."""
    checks = [*roll.checks]
    for place, check in changed.items():
        fresh = [each for each in check.effects if each not in checks[place].effects]
        checks[place] = replace(
            use_effects(state, replace(check, effects=(*fresh,))), effects=check.effects
        )
    now: WithChecks
    place = next(iter(changed))
    match fact := roll.fact:
        case CheckMade():
            now = replace(fact, check=checks[0])
        case GroupCheckMade(group):
            chance = group_chance(checks, group.pass_mark)
            listed = in_order(checks, state.rules)
            place = listed.index(checks[place])
            now = replace(fact, group=replace(group, checks=listed, chance=chance))
        case ContestHeld(contest):
            now = replace(fact, contest=with_checks(contest, checks, state.rules))
        case Worked():
            now = _reworked(state, fact, checks[0], source)
    amended = state.record(Amended(roll.entry.id, now, place, (*how,)), secret=roll.entry.secret)
    if request := request_of(state, roll.entry):
        _answer_again(state, request, checks[0])
    return amended


def _reworked(state: State, worked: Worked, check: Check, source: Source) -> Worked:
    """Its cost and its time stay as they were."""
    project, step = worked.project, worked.step
    plan = plan_turn(state, project, check.who, Circumstances(ability=step.ability)).plan
    event, extra, progress = outcome_of(check, plan, step.before, source, step)
    unfinished = "active" if project.complete else project.status
    done = progress >= project.total and project.status != "abandoned"
    project = replace(project, progress=progress, status="complete" if done else unfinished)
    step = replace(step, check=check, event=event, extra=extra, after=progress)
    state.projects.put(key(project.name), project)
    state.steps.put(owned(project.name, step.number), step)
    return Worked(project, step)


def _answer_again(state: State, request: Request, check: Check) -> None:
    """Everyone who was asked shares the DC. A request that has closed gets a new verdict."""

    def judged(answer: Answer) -> Answer:
        if answer.who == check.who:
            return Answer.of(check)
        if check.dc == request.dc:
            return answer
        return Answer.of(rejudged(answer_to(state, request, answer.who), state.rules, check.dc))

    request = replace(request, dc=check.dc, answers=(*map(judged, request.answers),))
    if state.requests.get(str(request.number)):
        state.requests.put(str(request.number), request)
    else:
        state.record(RequestClosed(request))
