"""Shows a project with its ledger, and forecasts what is left of it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from rollwright.campaign.play.party import Member
from rollwright.errors import RollwrightError
from rollwright.results import Displayed
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.projects.forecast import Forecast, forecast_of
from rollwright.rules.projects.project import Project, Step, blocks, in_queue, turn_at
from rollwright.rules.projects.stages import Planner, stages_of
from rollwright.values.spans import NO_TIME


class ProjectView(Displayed, frozen=True):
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


def with_outlook(view: ProjectView, owner: Member, projects: Sequence[Project]) -> ProjectView:
    """Add what blocks an unfinished project, and its forecast behind the owner's others."""
    project, view = view.project, replace(view, time_left=owner.time_left)
    own = (each for each in projects if each.who == project.who)
    queue = in_queue(each for each in own if each.status == "active" or each == project)
    try:
        turn = turn_at(project, Attempt(owner.sheet, effects=owner.effects))
        view = replace(view, blocks=(*blocks(turn, owner.copper),))
        queue.sort(key=lambda each: _is_passed_by(each, owner))
        return replace(view, forecast=_rest_of(queue[: queue.index(project) + 1], owner))
    except RollwrightError as error:
        return replace(view, no_forecast=error.cause)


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
