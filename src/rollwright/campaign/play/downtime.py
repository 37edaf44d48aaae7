"""Downtime: each worker spends it down their queue of projects, and keeps what a stop leaves."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rollwright.campaign.log.facts import DowntimeTaken, Reason, Stop, Worked
from rollwright.campaign.play.effects import end_effects
from rollwright.campaign.play.work import break_off, plan_turn, turn_to, work
from rollwright.campaign.state import State
from rollwright.dice.sources import Source
from rollwright.errors import NotAllowedError, listed
from rollwright.remedies import Remedy
from rollwright.results import Logged
from rollwright.rules.projects.project import Project, blocks, in_queue, refuse_unless_active
from rollwright.values.names import Texts, key
from rollwright.values.spans import NO_TIME, worked_time

NONE_LEFT = "No downtime is left over. It is kept only after a setback, a breakthrough or a block."


class Downtime(Logged, frozen=True):
    """What a downtime brought."""

    summary: DowntimeTaken
    worked: tuple[Worked, ...]
    """Every check, in the order made."""


class _Allowance(Struct):
    """One worker's time, as a downtime goes by."""

    given: Fraction
    drawn: Fraction
    """The part of it that they had kept from before."""
    used: Fraction = NO_TIME
    hindrance: Stop | None = None
    """What kept them from using the rest."""

    @property
    def usable(self) -> Fraction:
        return NO_TIME if self.hindrance and self.hindrance.waits else self.given - self.used

    @property
    def unspent(self) -> Fraction:
        """New time is lost if there was simply nothing left to do."""
        return max((self.given if self.hindrance else self.drawn) - self.used, NO_TIME)


def take_downtime(
    state: State, span: int | None, only: str | None, who: Texts, source: Source
) -> Downtime:
    """Give each worker the span, or with no span the time that they have kept."""
    if span == 0:
        raise NotAllowedError("No time would pass. Give a span such as 3d or 2 weeks.")
    projects = state.projects.all()
    allowances, queue = _shared_out(state, projects, span, only, who)
    end_effects(state, kept_by(state, who), "rest", "downtime")
    under_way = defaultdict(list)  # by worker, what a turn to something else would break off
    for project in filter(lambda each: each.breakable, projects):
        under_way[project.who].append(project.name)
    stops = []
    for name, worker in ((each.name, each.who) for each in queue):
        allowance = allowances[worker]
        stop = _work_through(state, state.project(name), allowance.usable, source)
        if stop.used or stop.checks:
            turn_to(state, name, under_way[worker])
            under_way[worker] = [name]
        allowance.used += stop.used
        if stop.waits or (stop.reason == "blocked" and not allowance.hindrance):
            allowance.hindrance = stop
        stops.append(stop)
    source.finish()
    kept = [(worker, _keep(state, worker, each)) for worker, each in allowances.items()]
    worked = tuple(fact for fact, _ in state.recorded if isinstance(fact, Worked))
    some = tuple((worker, left) for worker, left in kept if left)
    summary = DowntimeTaken(span or 0, tuple(stops), some, state.rules.workday)
    downtime = Downtime(summary, worked)
    state.record(summary, downtime)
    return downtime


def kept_by(state: State, who: Texts) -> dict[str, Fraction]:
    return {each.name: state.time_kept_by(each.name) for each in state.members(who)}


def _shared_out(
    state: State,
    projects: list[Project],
    span: int | None,
    only: str | None,
    who: Texts,
) -> tuple[dict[str, _Allowance], list[Project]]:
    """Each worker's time, and the projects that it can go to, in order."""
    kept = kept_by(state, who)
    if span is None and not (kept := {name: time for name, time in kept.items() if time}):
        raise NotAllowedError(f"{NONE_LEFT} To pass new time, give a span such as 3d.")
    if only is not None:
        projects = [state.project(only)]
        refuse_unless_active(projects[0])
    queue = in_queue(each for each in projects if each.status == "active" and each.who in kept)
    if not queue:
        whose = "" if len(kept) == len(state.characters) else f" for {listed(kept, 'or')}"
        if only:
            raise NotAllowedError(
                f"{projects[0].name} is {projects[0].who}'s, and the time is{whose}. Name another."
            )
        remedy = Remedy("Use {projects.new()} or {projects.resume()}.", gm=True)
        raise NotAllowedError(f"No project is active{whose}.", remedy)
    allowances = {}
    for worker in dict.fromkeys(each.who for each in queue):
        given = kept[worker] if span is None else worked_time(span, state.rules.workday)
        # Time given to one project by name is first of all the time that its worker has kept.
        drawn = min(given, kept[worker]) if span is None or only else NO_TIME
        allowances[worker] = _Allowance(given, drawn)
    return allowances, queue


def _keep(state: State, worker: str, allowance: _Allowance) -> Fraction:
    earlier = state.time_left.get(key(worker))
    left = (earlier.left if earlier else NO_TIME) - allowance.drawn + allowance.unspent
    if left and (stop := allowance.hindrance or earlier):
        state.time_left.put(key(worker), replace(stop, left=left))
    elif earlier:
        state.time_left.delete(key(worker))
    return left


def _work_through(state: State, project: Project, span: Fraction, source: Source) -> Stop:
    left, made_before = span, project.checks
    reason: Reason | None = "busy" if span == 0 or project.status != "active" else None
    causes: list[str] = []
    while reason is None:
        turn = plan_turn(state, project)
        needed = max(project.next_takes - project.banked, NO_TIME)
        if left == 0:
            reason = "time"
        elif causes := blocks(turn, state.purse(project.who)):
            reason = "blocked"
        elif project.overdue:
            reason = "deadline"
        elif needed > left:
            project, left = replace(project, banked=project.banked + left), NO_TIME
            state.projects.put(key(project.name), project)
        else:
            worked = work(state, turn, source)
            project, left = worked.project, left - needed
            reason = "complete" if project.complete else worked.step.event
    if project.breakable and reason in ("blocked", "deadline", "busy"):
        project = break_off(state, project).project
    return Stop(project, project.checks - made_before, span - left, left, reason, tuple(causes))
