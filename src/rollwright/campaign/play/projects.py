"""Starts, changes and shows the campaign's projects."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from rollwright.campaign.log.facts import Noted, ProjectChanged, Stop, Worked
from rollwright.campaign.play.party import Member, member_of
from rollwright.campaign.play.work import break_off, plan_turn, save, turn_to, work
from rollwright.campaign.state import State, owned
from rollwright.campaign.store import Store
from rollwright.dice.sources import Seed, source_for
from rollwright.errors import LimitError, NotAllowedError, RollwrightError, counted
from rollwright.rules.checks.attempt import Attempt, Options
from rollwright.rules.projects.forecast import Forecast, forecast_of
from rollwright.rules.projects.project import (
    Project,
    Step,
    blocks,
    in_queue,
    refuse_unless_active,
    turn_at,
)
from rollwright.rules.projects.stages import Planner, stages_of
from rollwright.rules.projects.terms import TermOptions, Terms, headcount, revised, things
from rollwright.values.names import LONGEST_NOTE, Names, key, one_line
from rollwright.values.spans import NO_TIME

MOST_PROJECTS = 1_000


class ProjectView(Struct, frozen=True):
    """A project with its ledger, and what is left of it."""

    project: Project
    steps: tuple[Step, ...]
    blocks: tuple[str, ...] = ()
    """What forbids the next check."""
    forecast: Forecast | None = None
    """Its budget is the purse, which must first pay for the projects ahead of it."""
    no_forecast: str = ""
    """Why an unfinished project has no forecast."""
    time_left: Fraction = NO_TIME
    """The downtime that its worker has kept."""

    @property
    def restarts(self) -> list[Step]:
        """The checks whose progress was then given up. Nothing else changes it between checks."""
        starts = [*(step.before for step in self.steps[1:]), self.project.progress]
        return [
            step for step, start in zip(self.steps, starts, strict=False) if start != step.after
        ]


class Projects:
    def __init__(self, store: Store) -> None:
        self._store = store

    def new(
        self,
        name: str,
        *,
        who: str,
        template: str | None = None,
        have: str | Sequence[str] = (),
        helpers: int = 0,
        **options: Unpack[TermOptions],
    ) -> Project:
        """Start a project from a template, a check and a total, or a template with changes."""
        name = one_line(name, "A project's name")
        with self._store.changing() as state:
            if taken := state.projects.get(key(name)):
                raise NotAllowedError(f"A project called {taken.name} exists. Choose another name.")
            if len(state.projects) == MOST_PROJECTS:
                raise LimitError(f"A campaign holds {MOST_PROJECTS:,} projects. Start a new one.")
            if not template and (not options.get("check") or options.get("total") is None):
                raise NotAllowedError("Give a --template, or a --check and a --total.")
            base = state.rules.templates.find(template).terms if template else Terms(1)
            options["needs"] = [*base.needs, *things(options.get("needs") or ())]
            project = Project(
                name,
                state.character(who).name,
                _revised(base, options),
                helpers=headcount(helpers),
            )
            project = _resolved(state, state.with_workday(project))
            project = _stocked(state, project, things(have), ())
            return save(state, "new", project).project

    def set(
        self,
        name: str,
        *,
        have: str | Sequence[str] = (),
        lack: str | Sequence[str] = (),
        helpers: int | None = None,
        who: str | None = None,
        **options: Unpack[TermOptions],
    ) -> ProjectChanged:
        """Say what a project has, hand it to another worker, or change its terms."""
        with self._store.changing() as state:
            before = _unfinished(state, name)
            project = replace(
                before,
                who=state.character(who).name if who else before.who,
                terms=_revised(before.terms, options),
                helpers=before.helpers if helpers is None else headcount(helpers),
            )
            project = _stocked(state, _resolved(state, project), things(have), things(lack))
            if project.progress >= project.total and project.status != "abandoned":
                project = replace(project, status="complete")
            if project == before:
                return ProjectChanged("set", project, before)
            return save(state, "set", project, before)

    def work(
        self,
        name: str,
        *,
        who: str | None = None,
        note: str | None = None,
        seed: Seed | None = None,
        faces: Iterable[int] | None = None,
        **options: Unpack[Options],
    ) -> Worked:
        """Make one check. Another worker can take the turn; the project's owner still pays."""
        source = source_for(seed, faces)
        note = one_line(note, "A note", LONGEST_NOTE) if note else ""
        with self._store.changing() as state:
            project = state.project(name)
            refuse_unless_active(project)
            attempt = Attempt(who or "", **options)
            turn = plan_turn(state, project, attempt)
            worked = work(state, turn, source, force=attempt.force, note=note)
            theirs = (each for each in state.projects.all() if each.who == worked.step.check.who)
            turn_to(state, project.name, (each.name for each in theirs if each.breakable))
            source.finish()
            return worked

    def note(self, name: str, note: str, *, check: int | None = None) -> Noted:
        """Add a note to those that a check has: by default the latest setback or breakthrough."""
        with self._store.changing() as state:
            project = state.project(name)
            steps = state.steps.under(key(project.name))
            fitting = [
                step for step in steps if step.number == check or (check is None and step.event)
            ]
            if not fitting:
                lacking = "no setback or breakthrough" if check is None else f"no check {check}"
                raise NotAllowedError(
                    f"{project.name} has had {counted(len(steps), 'check')}, and {lacking}. "
                    "Name one of its checks with --check."
                )
            step, note = fitting[-1], one_line(note, "A note", LONGEST_NOTE)
            notes = f"{step.note} / {note}" if step.note else note
            state.steps.put(owned(project.name, step.number), replace(step, note=notes))
            return state.record(Noted(project.name, step.number, note))

    def pause(self, name: str) -> ProjectChanged:
        """Set a project aside. For one that allows no breaks, this is a break."""
        with self._store.changing() as state:
            project = state.project(name)
            refuse_unless_active(project)
            if project.breakable:
                return break_off(state, project)
            return save(state, "pause", replace(project, status="paused"))

    def resume(self, name: str) -> ProjectChanged:
        """Continue a paused, broken or abandoned project from where it stood."""
        with self._store.changing() as state:
            project = _unfinished(state, name)
            if project.status == "active":
                raise NotAllowedError(f'{project.name} is already active. Use "project work".')
            return save(state, "continue", _resolved(state, replace(project, status="active")))

    def restart(self, name: str) -> ProjectChanged:
        """Set progress back to 0. The gold and the time stay spent."""
        with self._store.changing() as state:
            project = replace(_unfinished(state, name), status="active", progress=0, banked=NO_TIME)
            return save(state, "restart", _resolved(state, project))

    def abandon(self, name: str) -> ProjectChanged:
        with self._store.changing() as state:
            project = _unfinished(state, name)
            if project.status == "abandoned":
                raise NotAllowedError(f"{project.name} is already abandoned, and stays so.")
            return save(state, "abandon", replace(project, status="abandoned"))

    def show(self, name: str) -> ProjectView:
        with self._store.reading() as state:
            project = state.project(name)
            view = ProjectView(project, (*state.steps.under(key(project.name)),))
            if not project.is_owed_work_by(project.who):
                return view
            owner = member_of(state, state.character(project.who))
            own = [each for each in state.projects.all() if each.who == project.who]
        queue = in_queue(each for each in own if each.status == "active" or each == project)
        view = replace(view, time_left=owner.time_left)
        try:
            turn = turn_at(project, Attempt(owner.sheet, effects=owner.effects))
            view = replace(view, blocks=(*blocks(turn, owner.copper),))
            queue.sort(key=lambda each: _is_passed_by(each, owner))
            return replace(view, forecast=_rest_of(queue[: queue.index(project) + 1], owner))
        except RollwrightError as error:
            return replace(view, no_forecast=str(error))

    def interrupted(self) -> dict[str, Stop]:
        """By name, the active ones whose setback or breakthrough left time that is unspent."""
        with self._store.reading() as state:
            owed = {
                (each.name, each.who) for each in state.projects.all() if each.status == "active"
            }
            stops = (stop for stop in state.time_left.all() if stop.waits)
            return {s.project.name: s for s in stops if (s.project.name, s.project.who) in owed}

    def all(self) -> list[Project]:
        """In the order that they were started."""
        with self._store.reading() as state:
            return state.projects.all()


def _unfinished(state: State, name: str) -> Project:
    project = state.project(name)
    if project.complete:
        refuse_unless_active(project)
    return project


def _revised(terms: Terms, options: TermOptions) -> Terms:
    """A new check does not inherit the old one's ability."""
    return revised(replace(terms, ability=None) if options.get("check") else terms, **options)


def _resolved(state: State, project: Project) -> Project:
    """With its check's names in full, once it is sure that its worker can plan it."""
    terms = project.terms
    plan_turn(state, project)
    sheet = state.sheet(state.character(project.who))
    check = ",".join(sheet.find(name).name for name in terms.choices)
    ability = terms.ability and sheet.rules.abilities.find(terms.ability).name
    return replace(project, terms=replace(terms, check=check, ability=ability))


class _Thing(Struct):
    name: str


def _stocked(state: State, project: Project, gained: Sequence[str], lost: Sequence[str]) -> Project:
    """Only what the project has a use for can be gained or lost, so a typo never passes."""
    checks = project.terms.choices
    tools = [name for name in checks if state.rules.tools.get(name)]
    useful = [*project.have, *project.terms.needs, *tools]
    if (gained or lost) and not useful:
        raise NotAllowedError(f"{project.name} needs nothing. Say what it needs with --needs.")
    find = Names("requirement", map(_Thing, useful)).find
    have = {key(name): name for name in (*project.have, *(find(each).name for each in gained))}
    for each in lost:
        have.pop(key(find(each).name), None)
    return replace(project, have=tuple(have.values()))


def _is_passed_by(project: Project, owner: Member) -> bool:
    """Whether downtime would go on to the next, even with gold enough."""
    return project.overdue or bool(turn_at(project, Attempt(owner.sheet)).lacks)


def _rest_of(queue: Sequence[Project], owner: Member) -> Forecast:
    """The forecast of the last project in the queue."""
    project, terms, purse = queue[-1], queue[-1].terms, owner.copper
    banked, allowed = min(project.banked, project.next_takes), terms.time_allowed

    def planner(each: Project) -> Planner:
        return cache(lambda held: turn_at(each, Attempt(owner.sheet, effects=held)).plan)

    stages = stages_of(planner(project), owner.effects)
    wears_out = len(owner.lasting_effects) < len(owner.effects)
    ahead = [each for each in queue[:-1] if wears_out or (each.terms.cost and terms.cost)]
    unfinished: Sequence[float]
    if ahead:
        from rollwright.rules.projects.queue import Job, last_of  # loads NumPy, which is slow

        jobs = [Job(each, planner(each)) for each in (*ahead, project)]
        unfinished, covered = last_of(jobs, owner.effects, purse)
    else:
        unfinished, covered = forecast_of(stages, terms, project.progress).unfinished, None
    return Forecast(
        stages=stages,
        terms=terms,
        progress=project.progress,
        first=project.next_takes - banked,
        budget=purse if terms.cost else None,
        deadline=None if allowed is None else allowed - project.elapsed - banked,
        unfinished=unfinished,
        ahead=tuple(each.name for each in ahead),
        covers_queue=covered,
    )
