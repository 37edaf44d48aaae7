"""Downtime: each worker spends it down their queue of projects, and keeps what a stop leaves."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rollwright.campaign.log.facts import DowntimeTaken, Reason, Stop, Worked
from rollwright.campaign.play.effects import end_effects
from rollwright.campaign.play.work import blocks_by_worker, break_off, plan_turn, turn_to, work
from rollwright.campaign.state import State
from rollwright.dice.sources import Source
from rollwright.errors import NotAllowedError, listed
from rollwright.remedies import Remedy
from rollwright.results import Logged
from rollwright.rules.projects.project import Project, blocks_text, in_queue, refuse_unless_active
from rollwright.rules.projects.shift import Obstacle, Shift, Time, quick
from rollwright.values.names import Texts, key
from rollwright.values.spans import NO_TIME, worked_time

NONE_LEFT = "No downtime is left over. It is kept only after a setback, a breakthrough or a block."
_FIRST_REASONS: tuple[Obstacle, ...] = ("time", "deadline", "blocked")
"""If its workers stopped for different reasons, the project's is the first of these."""


class Downtime(Logged, frozen=True):
    """What a downtime brought."""

    summary: DowntimeTaken
    worked: tuple[Worked, ...]
    """Every check, in the order made."""


class Stretch(Struct, frozen=True):
    """Whose time a downtime is, and the projects that it can go to, in order."""

    queue: list[Project]
    given: dict[str, Fraction]
    """By worker."""
    drawn: dict[str, Fraction]
    """The part of that which each had kept from before."""
    passes: Fraction
    """How far it moves the calendar."""

    @property
    def end(self) -> Time:
        return quick(max(self.given.values(), default=NO_TIME))

    def clocks(self) -> dict[str, Time]:
        """Everyone's time ends together, so whoever has less of it starts later."""
        end = self.end
        return {name: end - quick(time) for name, time in self.given.items()}


def stretch_of(state: State, span: int | None, only: str | None, who: Texts) -> Stretch:
    """Each worker gets the span, or with no span the time that they have kept."""
    if span == 0:
        raise NotAllowedError("No time would pass. Give a span such as 3d or 2 weeks.")
    kept = kept_by(state, who)
    if span is None and not (kept := {name: time for name, time in kept.items() if time}):
        raise NotAllowedError(f"{NONE_LEFT} To pass new time, give a span such as 3d.")
    projects = state.projects.all() if only is None else [state.project(only)]
    if only is not None:
        refuse_unless_active(projects[0])
    active = [each for each in projects if each.status == "active"]
    if span is None:
        kept = _with_partners(state, kept, active)
    queue = in_queue(each for each in active if not kept.keys().isdisjoint(each.names))
    if not queue and (only or span is None):
        _refuse_idle(state, projects[0] if only else None, [*kept])
    workers = dict.fromkeys(name for each in queue for name in each.names if name in kept)
    if span is None:
        given = {name: kept[name] for name in workers}
        return Stretch(queue, given, given, NO_TIME)
    time = worked_time(span, state.rules.workday)
    # Time given to one project by name is first of all the time that they all have kept.
    past = min(time, *map(kept.__getitem__, workers)) if only else NO_TIME
    return Stretch(queue, dict.fromkeys(workers, time), dict.fromkeys(workers, past), time - past)


def _with_partners(
    state: State, kept: dict[str, Fraction], projects: list[Project]
) -> dict[str, Fraction]:
    """Partners go on together, or their project would count the same days once for each."""
    teams = (each.names for each in projects if not kept.keys().isdisjoint(each.names))
    more = {e: time for team in teams for e in team if (time := state.time_kept_by(e))}
    return kept if more.keys() <= kept.keys() else _with_partners(state, kept | more, projects)


def _refuse_idle(state: State, named: Project | None, workers: list[str]) -> None:
    whose = "" if len(workers) == len(state.characters) else f" for {listed(workers, 'or')}"
    if named:
        raise NotAllowedError(
            f"{named.name} is {listed(named.names)}'s, and the time is{whose}. Name another."
        )
    remedy = Remedy("Use {projects.new()} or {projects.resume()}.", gm=True)
    raise NotAllowedError(f"No project is active{whose}.", remedy)


def kept_by(state: State, who: Texts) -> dict[str, Fraction]:
    return {each.name: state.time_kept_by(each.name) for each in state.named(who)}


def take_downtime(
    state: State, span: int | None, only: str | None, who: Texts, source: Source
) -> Downtime:
    stretch = stretch_of(state, span, only, who)
    resting = [*kept_by(state, who) | stretch.given]
    end_effects(state, resting, "rest", "downtime")
    passing = _Passing(state, stretch, source)
    stops = tuple(passing.work_on(state.project(each.name)) for each in stretch.queue)
    source.finish()
    stops += tuple(map(passing.left_idle, _broken_by(state, stretch)))
    kept = tuple((name, left) for name in stretch.given if (left := passing.keep(name)))
    state.pass_time(stretch.passes)
    forget_lost_days(state)
    worked = tuple(fact for fact, _ in state.recorded if isinstance(fact, Worked))
    some = tuple(resting) if len(resting) < len(state.characters) else ()
    summary = DowntimeTaken(span or 0, stops, kept, state.rules.workday, state.day, some)
    downtime = Downtime(summary, worked)
    state.record(summary, downtime)
    return downtime


def _broken_by(state: State, stretch: Stretch) -> list[Project]:
    """Those that allow no breaks, and were left out while days passed or their workers worked."""
    served = {each.name for each in stretch.queue}
    left_out = (each for each in state.projects.all() if each.breakable and each.name not in served)
    return [each for each in left_out if stretch.passes or stretch.given.keys() >= {*each.names}]


def forget_lost_days(state: State) -> None:
    """A worker who was passed over can make up only the time that they still keep."""
    for project in state.projects.all():
        if any(each.behind for each in project.team):
            kept = (
                replace(e, behind=min(e.behind, state.time_kept_by(e.name))) for e in project.team
            )
            state.projects.put(key(project.name), replace(project, team=tuple(kept)))


class _Passing:
    """A downtime as it goes by, one project after another."""

    def __init__(self, state: State, stretch: Stretch, source: Source) -> None:
        self._state, self._stretch, self._source = state, stretch, source
        self._starts, self._free, self._end = stretch.clocks(), stretch.clocks(), stretch.end
        self._hindrances: dict[str, Stop] = {}
        """What kept each worker from using the rest of their time."""
        self._held: dict[str, Stop] = {}
        """The purses that a stopped project has yet to draw on."""
        self._under_way = defaultdict(list)  # what a turn to something else would break off
        for project in state.projects.all():
            if project.is_broken_by_other_work:
                self._under_way[project.who].append(project.name)

    def work_on(self, project: Project) -> Stop:
        workers = [name for name in project.names if self._free.get(name, self._end) < self._end]
        waiting = [self._hindrances.get(name) for name in workers]
        causes = [each for each in waiting if each and each.waits]
        # If all its workers have given time to another project first, that is a break.
        starts = (self._free[e] == self._starts[e] for e in project.names if e in self._free)
        is_left = project.breakable and not any(starts)
        if project.status != "active" or is_left or len(causes) == len(workers):
            self._hold(project, workers, causes)
            return self.left_idle(project)
        # It must wait too, or going on later would give another result than going straight on.
        causes += filter(None, map(self._held.get, project.payers(workers)))
        if causes:
            self._hold(project, workers, causes)
            return Stop(project, 0, NO_TIME, self._most_left(workers), "waiting")
        return self._or_broken_off(self._work_through(project, workers))

    def left_idle(self, project: Project) -> Stop:
        return self._or_broken_off(Stop(project, 0, NO_TIME, NO_TIME, "busy"))

    def _work_through(self, project: Project, workers: list[str]) -> Stop:
        state, before, started = self._state, project, {name: self._free[name] for name in workers}
        unable = [name for name in workers if plan_turn(state, project, name).lacks]
        purses = {name: state.purse(name) for name in project.payers(workers)}
        shift, event = Shift(project, self._free, self._end, purses, unable), None
        # After a setback or a breakthrough, the others still make that period's checks.
        while not project.complete and (name := shift.next_worker(at_once=bool(event))):
            worked = work(state, plan_turn(state, shift.applied_to(project), name), self._source)
            project, event = worked.project, event or worked.step.event
        if (project := shift.applied_to(project)) != before:
            state.projects.put(key(project.name), project)
            for name in (each for each in workers if self._free[each] > started[each]):
                turn_to(state, project.name, self._under_way[name])
                self._under_way[name] = [project.name]
        blocked = [name for name, why in shift.obstacles.items() if why == "blocked"]
        causes = blocks_by_worker(state, project) if blocked else {}
        reasons: list[Reason | None] = ["complete" if project.complete else event]
        reasons += [each for each in _FIRST_REASONS if each in shift.obstacles.values()]
        stop = Stop(
            project,
            project.checks - before.checks,
            Fraction(max(self._free[name] - started[name] for name in workers)),
            self._most_left([each for each in workers if each not in blocked] or workers),
            next(filter(None, reasons), "time"),
            blocks_text(project, {name: causes[name] for name in blocked}),
        )
        for name in blocked:
            self._hindrances.setdefault(name, replace(stop, reason="blocked"))
        self._hold(project, [each for each in workers if each not in blocked], [stop] * stop.waits)
        return stop

    def _or_broken_off(self, stop: Stop) -> Stop:
        if stop.project.breakable and stop.reason in ("blocked", "deadline", "busy"):
            return replace(stop, project=break_off(self._state, stop.project).project)
        return stop

    def _hold(self, project: Project, workers: list[str], causes: list[Stop]) -> None:
        """These workers wait for the GM, and so does whatever else their purses pay for."""
        if causes:
            waiting = [name for name in workers if self._free[name] < self._end]
            self._hindrances |= dict.fromkeys(waiting, causes[0])
            self._held |= dict.fromkeys(project.payers(waiting), causes[0])

    def _most_left(self, workers: list[str]) -> Fraction:
        return Fraction(max(self._end - self._free[name] for name in workers))

    def keep(self, worker: str) -> Fraction:
        """Save the time that a worker now has. New time is lost if there was nothing left to do."""
        state, stretch, hindrance = self._state, self._stretch, self._hindrances.get(worker)
        used = stretch.given[worker] - self._most_left([worker])
        unspent = max((stretch.given if hindrance else stretch.drawn)[worker] - used, NO_TIME)
        earlier = state.time_left.get(key(worker))
        left = (earlier.left if earlier else NO_TIME) - stretch.drawn[worker] + unspent
        if left and (stop := hindrance or earlier):
            state.time_left.put(key(worker), replace(stop, left=left))
        elif earlier:
            state.time_left.delete(key(worker))
        return left
