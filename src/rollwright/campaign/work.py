"""Puts time into projects: one check, or a whole downtime."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rollwright.campaign.effects import use_effects
from rollwright.campaign.facts import Action, DowntimeTaken, ProjectChanged, Reason, Stop, Worked
from rollwright.campaign.rolls import attempt_by
from rollwright.campaign.state import State, owned
from rollwright.dice.sources import Source
from rollwright.errors import NotAllowedError, UnknownNameError
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.names import key
from rollwright.rules.projects.project import (
    Project,
    Turn,
    blocks,
    refuse_unless_active,
    take_turn,
    turn_at,
)


class Downtime(Struct, frozen=True):
    summary: DowntimeTaken
    worked: tuple[Worked, ...]
    """Every check, in the order made."""


def plan_turn(state: State, project: Project, attempt: Attempt | None = None) -> Turn:
    """The next check, by the project's own worker unless the attempt names another."""
    attempt = attempt or Attempt("")
    worker = (
        state.character(str(attempt.who)) if attempt.who else state.characters.get(key(project.who))
    )
    if worker is None:
        raise UnknownNameError(
            f'{project.who} has left the party. Hand {project.name} over with "project set --who".'
        )
    return turn_at(project, attempt_by(state, worker, attempt))


def work(
    state: State, turn: Turn, source: Source, *, force: bool = False, note: str = ""
) -> Worked:
    """Make one check, and charge for it. The caller breaks off the worker's other projects."""
    purse = state.purse(turn.project.who)
    project, step = take_turn(turn, purse, source, force=force)
    step = replace(step, check=use_effects(state, step.check), note=note)
    state.purses.put(key(project.who), purse - step.cost)
    state.projects.put(key(project.name), project)
    state.steps.put(owned(project.name, step.number), step)
    return state.record(Worked(project, step))


def save(
    state: State, action: Action, project: Project, before: Project | None = None
) -> ProjectChanged:
    state.projects.put(key(project.name), project)
    return state.record(ProjectChanged(action, project, before))


def break_off(state: State, project: Project) -> ProjectChanged:
    return save(state, "break", replace(project, status="broken"))


def turn_to(state: State, worker: str, name: str, projects: Iterable[Project]) -> None:
    """Time given to one project is a break in the worker's others, as those stand now."""
    for other in (state.project(each.name) for each in projects if each.who == worker):
        if other.breakable and other.name != name:
            break_off(state, other)


def take_downtime(state: State, span: int, only: str | None, source: Source) -> Downtime:
    """Give each worker the span, to spend on their active projects one after another."""
    if span == 0:
        raise NotAllowedError("No time would pass. Give a span such as 3d or 2 weeks.")
    projects = [project for project in state.projects.all() if project.status == "active"]
    unbroken = [project for project in projects if project.terms.consecutive]
    if only is not None:
        projects = [state.project(only)]
        refuse_unless_active(projects[0])
    if not projects:
        raise NotAllowedError('No project is active. Use "project new" or "project continue".')
    time_left = dict.fromkeys((project.who for project in projects), span)
    stops = []
    # Work that must not be broken off comes first.
    for name in (each.name for each in sorted(projects, key=lambda each: not each.breakable)):
        project = state.project(name)
        stop = _work_through(state, project, time_left[project.who], source)
        if stop.used or stop.checks:
            turn_to(state, project.who, name, unbroken)
        time_left[project.who] = 0 if stop.waits else stop.left
        stops.append(stop)
    source.finish()
    worked = tuple(fact for fact, _ in state.recorded if isinstance(fact, Worked))
    return Downtime(state.record(DowntimeTaken(span, tuple(stops))), worked)


def _work_through(state: State, project: Project, span: int, source: Source) -> Stop:
    left, made_before = span, project.checks
    reason: Reason | None = "busy" if span == 0 or project.status != "active" else None
    causes: list[str] = []
    while reason is None:
        turn = plan_turn(state, project)
        needed = max(project.next_takes - project.banked, 0)
        if left == 0:
            reason = "time"
        elif causes := blocks(turn, state.purse(project.who)):
            reason = "blocked"
        elif project.overdue:
            reason = "deadline"
        elif needed > left:
            project, left = replace(project, banked=project.banked + left), 0
            state.projects.put(key(project.name), project)
        else:
            worked = work(state, turn, source)
            project, left = worked.project, left - needed
            reason = "complete" if project.complete else worked.step.event
    if project.breakable and reason in ("blocked", "deadline", "busy"):
        project = break_off(state, project).project
    return Stop(project, project.checks - made_before, span - left, left, reason, tuple(causes))
