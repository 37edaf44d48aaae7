"""A project with its workers' checks, ready to be forecast."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from heapq import merge
from itertools import count, repeat

from msgspec import Struct

from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.effects import Effect
from rollwright.rules.projects.forecast import Forecast
from rollwright.rules.projects.project import Project, turn_at
from rollwright.rules.projects.stages import Planner, stages_of
from rollwright.rules.sheets.sheet import Sheet

Held = tuple[Effect, ...]


class Job(Struct, frozen=True):
    project: Project
    planners: Mapping[str, Planner]
    """By worker."""
    unable: frozenset[str]
    """The workers who lack something that it needs."""
    able: Sequence[str]
    """Those whom a forecast counts: the rest, or with none, those who lack the fewest things."""


def job_of(project: Project, sheets: Mapping[str, Sheet], *, advantage: bool = False) -> Job:
    def planner(sheet: Sheet) -> Planner:
        return cache(
            lambda held: turn_at(project, Attempt(sheet, effects=held, advantage=advantage)).plan
        )

    planners = {name: planner(sheets[name]) for name in project.names}
    lacks = {name: len(turn_at(project, Attempt(sheets[name])).lacks) for name in project.names}
    fewest = min(lacks.values())
    able = [name for name in lacks if lacks[name] == fewest]
    return Job(project, planners, frozenset(filter(lacks.get, lacks)), able)


def forecast_job(
    job: Job, effects: Mapping[str, Held], unfinished: Sequence[float] | None = None
) -> Forecast:
    """With all its able workers at it from now on. Give `unfinished` if it is known."""
    from rollwright.rules.projects.chain import Chain  # loads NumPy, which is slow

    project, terms = job.project, job.project.terms
    rota = [stages_of(job.planners[name], effects[name]) for name in job.able]
    firsts = [project.still_needed(each) for each in project.workers if each.name in job.able]
    if unfinished is None:
        turns = (zip(count(first, terms.pace), repeat(place)) for place, first in enumerate(firsts))
        order = (place for _, place in merge(*turns)) if len(rota) > 1 else None
        unfinished = Chain(terms.total, project.progress).unfinished(rota, order)
    allowed: Fraction | None = terms.time_allowed
    used = project.elapsed + min(project.banked, project.next_takes)
    return Forecast(
        rota=rota,
        terms=terms,
        progress=project.progress,
        firsts=sorted(firsts),
        deadline=None if allowed is None else allowed - used,
        unfinished=unfinished,
    )
