"""Shows a project with its ledger, and forecasts what is left of it."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from rollwright.campaign.play.workshop import Workshop, bearing_on, shared_by
from rollwright.errors import RollwrightError, listed, some_of
from rollwright.results import Displayed
from rollwright.rules.projects.forecast import Forecast
from rollwright.rules.projects.jobs import Job, forecast_job
from rollwright.rules.projects.project import Project, Step, in_queue
from rollwright.values.spans import NO_TIME

_MOST_NAMED = 5


class ProjectView(Displayed, frozen=True):
    """A project with its ledger, and what is left of it."""

    project: Project
    steps: tuple[Step, ...]
    blocks: tuple[str, ...] = ()
    """What forbids the next check, or some of its workers'."""
    forecast: Forecast | None = None
    """Its budget is the gold of those who pay, which must first pay for the projects ahead."""
    no_forecast: str = ""
    """Why an unfinished project has no forecast."""
    kept: tuple[tuple[str, Fraction], ...] = ()
    """Each of its workers who has kept some downtime, and how much."""

    @property
    def time_left(self) -> Fraction:
        """The most that one of them has kept."""
        return max((time for _, time in self.kept), default=NO_TIME)

    @property
    def jumps(self) -> dict[int, int]:
        """Where the GM put the progress after a check, by its number. Before the first is 0."""
        ends = [0, *(step.after for step in self.steps)]
        starts = [*(step.before for step in self.steps), self.project.progress]
        return {n: start for n, start in enumerate(starts) if start != ends[n]}

    @property
    def restarts(self) -> list[Step]:
        """The checks whose progress was then given up."""
        jumps = self.jumps
        return [step for step in self.steps if jumps.get(step.number) == 0]


def related_to(project: Project, projects: Sequence[Project]) -> list[Project]:
    """All that its forecast must know of, with itself, in the order that they get time."""
    queue = in_queue(each for each in projects if each.status == "active" or each == project)
    earlier, shared = bearing_on(project, queue), shared_by(project)
    later = (each for each in queue[queue.index(project) + 1 :] if shared & shared_by(each))
    return [*earlier, *later]


def with_forecast(view: ProjectView, shop: Workshop) -> ProjectView:
    project = view.project
    is_alone = all(
        (each.names, each.payer) == ((project.who,), project.payer) for each in shop.projects
    )
    try:
        return replace(view, forecast=(_in_own_queue if is_alone else _among_others)(project, shop))
    except RollwrightError as error:
        return replace(view, no_forecast=error.cause)


def _in_own_queue(project: Project, shop: Workshop) -> Forecast:
    """For one worker, whose projects all draw on one purse that nobody else does."""
    owner, purse = shop.members[project.who], shop.purses[project.payer_for(project.who)]
    # Downtime passes by one that is overdue or lacks something, even with gold enough.
    jobs = sorted(map(shop.job, shop.projects), key=lambda e: e.project.overdue or bool(e.unable))
    place = [each.project for each in jobs].index(project)
    wears_out, cost = len(owner.lasting_effects) < len(owner.effects), project.terms.cost
    ahead = [each for each in jobs[:place] if wears_out or (each.project.terms.cost and cost)]
    unfinished = covered = None
    if ahead:
        from rollwright.rules.projects.queue import last_of  # loads NumPy, which is slow

        unfinished, covered = last_of([*ahead, jobs[place]], owner.effects, purse)
    return replace(
        forecast_job(jobs[place], shop.effects, unfinished),
        budget=purse if cost else None,
        ahead=tuple(each.project.name for each in ahead),
        covers_queue=covered,
    )


def _among_others(project: Project, shop: Workshop) -> Forecast:
    ahead = [*map(shop.job, shop.projects[: shop.projects.index(project)])]
    job = shop.job(project)
    paid_for = [e for e in job.able if shop.purses[project.payer_for(e)] >= project.terms.cost]
    job = replace(job, able=paid_for or job.able)
    forecast, remarks = forecast_job(job, shop.effects), []
    if passed_over := [name for name in project.names if name not in job.able]:
        remarks.append(f"It leaves out {listed(passed_over)}, who cannot work on it yet.")
    if first := [e.project.name for e in ahead if ({*e.project.names} - e.unable) & {*job.able}]:
        remarks.append(
            f"Its checks and days are for all its workers as they are today, but "
            f"{some_of(first, _MOST_NAMED)} will get time first. The calendar allows for that."
        )
    if project.terms.cost:
        chance, why_not = _gold_lasts(ahead, job, shop)
        payers = project.payers(job.able)
        gold = sum(shop.purses[name] for name in payers)
        if len(payers) > 1:
            remarks.append(
                "Its days suppose that no purse runs out. If one does, the others go on."
            )
        forecast = replace(forecast, budget=None if why_not else gold, covers_queue=chance)
        if why_not:
            remarks.append(f"The chance that the gold is enough cannot be worked out. {why_not}")
        elif ahead:
            names = some_of([each.project.name for each in ahead], _MOST_NAMED)
            remarks.append(f"The chance that the gold is enough allows for {names}.")
    return replace(forecast, remarks=tuple(remarks))


def _gold_lasts(ahead: Sequence[Job], job: Job, shop: Workshop) -> tuple[float | None, str]:
    """Its own deadline has a figure of its own, and so is left out of this."""
    from rollwright.rules.projects.prospects import prospects  # loads NumPy, which is slow

    project = replace(job.project, terms=replace(job.project.terms, deadline=None))
    unhurried = replace(job, project=project, unable=frozenset(project.names) - {*job.able})
    free = dict.fromkeys(shop.members, 0)
    *_, own = prospects([*ahead, unhurried], shop.effects, free, purses=shop.purses)
    return own.chance, own.unknown
