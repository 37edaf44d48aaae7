"""Who should do a job, and what would help them most."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rollwright.errors import RollwrightError
from rollwright.results import Displayed
from rollwright.rules.checks.choices import tool_lack
from rollwright.rules.projects.forecast import Forecast
from rollwright.rules.projects.jobs import Held, forecast_job, job_of
from rollwright.rules.projects.project import Project, Worker
from rollwright.rules.projects.terms import Terms
from rollwright.rules.sheets.sheet import Sheet, Training

_ANOTHER = "Someone as good"
_BEST = 3
_NOTHING = 1e-9


class Saving(Struct, frozen=True):
    """What one change would save on average. A figure below 0 is a loss."""

    kind: str
    """`point`, `tier`, `expertise`, `advantage` or `worker`."""
    what: str
    """The change, in words."""
    checks: float
    gp: float
    days: float


class Candidate(Struct, frozen=True):
    """One character as the job's only worker."""

    who: str
    forecast: Forecast
    lacks: str = ""
    """Why they could not start today. The forecast supposes that this is put right."""
    savings: tuple[Saving, ...] = ()
    """For the best choices, with the most days first."""


class Advice(Displayed, frozen=True):
    """Who should do a job."""

    terms: Terms
    workers: tuple[Candidate, ...]
    """The cheapest first."""
    unfit: Mapping[str, str]
    """Why each of the others has no forecast."""


class _Trials(Struct, frozen=True):
    terms: Terms
    budget: int | None
    effects: Mapping[str, Held]

    def forecast(self, *sheets: Sheet, advantage: bool = False) -> Forecast:
        """All that the job needs is taken to be at hand."""
        names, terms = [each.name for each in sheets], self.terms
        have = (*terms.needs, *(sheets[0].find(each).name for each in terms.choices))
        team = tuple(map(Worker, names))
        project = Project("", names[0], terms, have=have, helpers=terms.crew, team=team)
        job = job_of(project, dict(zip(names, sheets, strict=True)), advantage=advantage)
        return replace(forecast_job(job, self.effects), budget=self.budget)


def advice_on(
    terms: Terms, sheets: Sequence[Sheet], effects: Mapping[str, Held], budget: int | None
) -> Advice:
    trials = _Trials(terms, budget, {**effects, _ANOTHER: ()})
    found = []
    unfit: dict[str, str] = {}
    for sheet in sheets:
        try:
            found.append((sheet, trials.forecast(sheet)))
        except RollwrightError as error:
            if len(unfit) == len(sheets) - 1:
                raise
            unfit[sheet.name] = error.cause
    found.sort(key=lambda each: round(each[1].checks.mean, 9))
    workers = []
    for place, (sheet, forecast) in enumerate(found):
        others = (each for each, _ in found if each is not sheet)
        partner = next(others, None) or replace(sheet, name=_ANOTHER)
        savings = _savings(trials, sheet, forecast, partner) if place < _BEST else []
        skill = forecast.stages[0].plan.skill
        lacks = (tool_lack(sheet, skill) if skill else None) or ""
        workers.append(Candidate(sheet.name, forecast, lacks, tuple(savings)))
    check = ",".join(found[0][0].find(each).name for each in terms.choices)
    return Advice(replace(terms, check=check), tuple(workers), unfit)


def _savings(trials: _Trials, sheet: Sheet, now: Forecast, partner: Sheet) -> list[Saving]:
    changes = [
        *((kind, what, trials.forecast(each)) for kind, what, each in _better_sheets(sheet, now)),
        ("advantage", "Advantage", trials.forecast(sheet, advantage=True)),
        ("worker", f"{partner.name} working too", trials.forecast(sheet, partner)),
    ]
    savings = (
        Saving(
            kind,
            what,
            now.checks.mean - then.checks.mean,
            now.cost_gp.mean - then.cost_gp.mean,
            now.days.mean - then.days.mean,
        )
        for kind, what, then in changes
    )
    return sorted((each for each in savings if abs(each.days) > _NOTHING), key=lambda e: -e.days)


def _better_sheets(sheet: Sheet, now: Forecast) -> Iterator[tuple[str, str, Sheet]]:
    if (skill := now.stages[0].plan.skill) is None:
        return
    training, name = sheet.training(skill), skill.name

    def having(better: Training) -> Sheet:
        return replace(sheet, trained={**sheet.trained, name: better})

    if training.tier and skill.kind != "save" and not sheet.is_stat_block:
        for tier in [each for each in sheet.rules.tiers if each.rank > training.tier.rank][:2]:
            yield "tier", f"{name} at the {tier.name} tier", having(Training(tier))
    elif sheet.budget and sheet.rules.trainable.get(name):
        when = ", once the cap rises" * (training.points >= sheet.budget.cap)
        point = replace(training, free_points=training.free_points + 1)
        yield "point", f"One more point in {name}{when}", having(point)
        if not training.expertise and sheet.rules.points and sheet.rules.points.expertise_adds:
            yield "expertise", f"Expertise in {name}", having(replace(training, expertise=("",)))
