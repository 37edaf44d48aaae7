"""A project under way, and what one check does to it."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rollwright.dice.sources import Source
from rollwright.errors import NotAllowedError, counted, listed
from rollwright.remedies import Remedy
from rollwright.results import Logged
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.check import Check, odds_of_plan, roll_check
from rollwright.rules.checks.choices import OVERRULE, tool_lack
from rollwright.rules.checks.plan import Plan
from rollwright.rules.checks.rejudging import shown_in
from rollwright.rules.checks.terms import Term, roll_term
from rollwright.rules.projects.forecast import work_plan
from rollwright.rules.projects.step import Event, extra_roll, floor_of, gain, judge_work
from rollwright.rules.projects.terms import Terms
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.money import in_gold, money_text, purse_name
from rollwright.values.names import key
from rollwright.values.spans import NO_TIME, in_days

Status: TypeAlias = Literal["active", "paused", "broken", "complete", "abandoned"]
"""A project is broken when it allows no breaks and has had one."""
_BACK_TO_WORK = {
    "complete": Remedy("Start a new project.", gm=True),
    "broken": Remedy("Choose between {projects.restart()} and {projects.resume()}.", gm=True),
}


class Worker(Struct, frozen=True, omit_defaults=True):
    """One of those who work on a project."""

    name: str
    check: str = ""
    """What they roll, if not the project's check."""
    ability: str | None = None
    """Likewise their ability."""
    checks: int = 0
    banked: Fraction = NO_TIME
    """The time that they have put toward their next check."""
    behind: Fraction = NO_TIME
    """The project's time for which they were passed over. Making it up takes it no longer."""


class Project(Logged, frozen=True, omit_defaults=True):
    """A project. Money is in copper and time in minutes, unless a name says otherwise."""

    name: str
    who: str
    """The first of its workers."""
    terms: Terms
    status: Status = "active"
    have: tuple[str, ...] = ()
    helpers: int = 0
    progress: int = 0
    checks: int = 0
    spent: int = 0
    elapsed: Fraction = NO_TIME
    """The time that the checks so far have taken."""
    banked: Fraction = NO_TIME
    """Downtime already put toward the next check."""
    team: tuple[Worker, ...] = ()
    """Empty for one worker with nothing of their own. `workers` is never empty."""
    payer: str = ""
    """A character or the common fund. If it is empty, each worker pays for their own checks."""
    rank: int = 0
    """Lower ones come earlier in a queue. Equal ones go by age."""

    @property
    def workers(self) -> tuple[Worker, ...]:
        """In the order that they roll."""
        return self.team or (Worker(self.who, checks=self.checks, banked=self.banked),)

    @property
    def names(self) -> tuple[str, ...]:
        """Of its workers."""
        return tuple(each.name for each in self.team) or (self.who,)

    @property
    def is_shared(self) -> bool:
        return len(self.team) > 1

    @property
    def is_unfinished(self) -> bool:
        """Neither complete nor abandoned."""
        return self.status not in ("complete", "abandoned")

    @property
    def total(self) -> int:
        return self.terms.total

    @property
    def complete(self) -> bool:
        return self.status == "complete"

    @property
    def spent_gp(self) -> float:
        return in_gold(self.spent)

    @property
    def days(self) -> float:
        return in_days(self.elapsed)

    @property
    def next_takes(self) -> Fraction:
        """The project's time from its last check to its next."""
        if not self.team:
            return self.takes(self.workers[0])
        return self.banked + min(map(self.still_needed, self.team))

    @property
    def overdue(self) -> bool:
        """Whether it finished after its deadline, or can no longer finish by it."""
        finish = self.elapsed + (0 if self.complete else self.next_takes)
        allowed = self.terms.time_allowed
        return allowed is not None and finish > allowed

    @property
    def breakable(self) -> bool:
        """Whether a break now would count against it."""
        return self.status == "active" and self.terms.consecutive and self.checks + self.banked > 0

    @property
    def is_broken_by_other_work(self) -> bool:
        """A shared one has a break only when nobody at all works on it."""
        return self.breakable and not self.is_shared

    def is_owed_work_by(self, who: str) -> bool:
        """Whether it is unfinished, and `who` names one of its workers."""
        return who in self.names and self.is_unfinished

    def takes(self, worker: Worker) -> Fraction:
        """How long this `worker`'s next check takes."""
        return self.terms.pace if worker.checks else self.terms.first

    def still_needed(self, worker: Worker) -> Fraction:
        """The time that this `worker` has yet to put into it."""
        return max(self.takes(worker) - worker.banked, NO_TIME)

    def payer_for(self, who: str) -> str:
        """Whose purse pays for a check by the worker `who`."""
        return self.payer or who

    def payers(self, workers: Iterable[str]) -> list[str]:
        """The purses that checks by these `workers` draw on. There are none if checks are free."""
        return [*dict.fromkeys(map(self.payer_for, workers))] if self.terms.cost else []

    def terms_for(self, who: str) -> Terms:
        """With any check and ability that the worker `who` has of their own."""
        own = next((each for each in self.team if each.name == who), None)
        if own and own.check:
            return replace(self.terms, check=own.check, ability=own.ability)
        return replace(self.terms, ability=own.ability) if own and own.ability else self.terms

    def has(self, thing: str) -> bool:
        """Whether it has been given this `thing`."""
        return key(thing) in map(key, self.have)


class ProjectList(list[Project]):
    """Projects, in the order that they were started."""


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One check of a project: a line of its ledger."""

    number: int
    check: Check
    event: Event = None
    extra: Term | None = None
    before: int
    after: int
    total: int
    cost: int
    elapsed: Fraction
    """The project's time once this check was done."""
    note: str = ""
    ability: str | None = None
    """One that was chosen for this check alone."""
    payer: str = ""
    """Whose purse paid. It is empty in older ledgers, where that was the project's one worker."""


class Turn(Struct, frozen=True):
    """A check that someone is ready to make on a project."""

    project: Project
    plan: Plan
    lacks: tuple[str, ...]
    """The requirements that are not met. The GM can overrule these."""
    ability: str | None
    """One that was chosen for this check alone."""
    payer: str


def in_queue(projects: Iterable[Project]) -> list[Project]:
    """In the order that they get time: work that must not be broken off, then by rank."""
    return sorted(projects, key=lambda each: (not each.breakable, each.rank))


def turn_at(project: Project, attempt: Attempt) -> Turn:
    """Plan the next check. A tool counts if the worker or the project has it.

    An ability that the GM has set is fixed, as on a request.
    """
    sheet = attempt.who
    assert isinstance(sheet, Sheet)
    terms = project.terms_for(sheet.name)
    choices = [sheet.find(name) for name in terms.choices]
    lacking = {each: tool_lack(sheet, each) for each in choices if not project.has(each.name)}
    usable = [each for each in choices if not lacking.get(each)]
    names = [each.name for each in usable or choices]
    plan = work_plan(replace(attempt, skill=names, ability=terms.ability or attempt.ability), names)
    lacks = [] if usable else [lack for lack in lacking.values() if lack]
    owned = {key(tool) for tool, missing in sheet.tools.items() if not missing}
    if absent := [each for each in terms.needs if not project.has(each) and key(each) not in owned]:
        lacks.append(f"It needs {listed(absent)}.")
    if project.helpers < terms.crew:
        lacks.append(
            f"It needs a crew of {terms.crew}, and has {counted(project.helpers, 'helper')}."
        )
    chosen = plan.ability if attempt.ability and not terms.ability else None
    return Turn(project, plan, tuple(lacks), chosen, project.payer_for(sheet.name))


def blocks(turn: Turn, purse: int) -> list[str]:
    """Everything that forbids the next check of an active project."""
    short = _shortfall(turn, purse)
    return [*turn.lacks, *([short] if short else [])]


def blocks_text(project: Project, blocked: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    """On a shared project, it says whom each block concerns, unless that is everyone."""
    causes = [*dict.fromkeys(each for found in blocked.values() for each in found)]
    whom = {each: [name for name in blocked if each in blocked[name]] for each in causes}
    return tuple(
        each
        if len(names) == len(project.names)
        else f"{listed(names)} {'is' if len(names) == 1 else 'are'} passed over. {each}"
        for each, names in whom.items()
    )


def take_turn(turn: Turn, source: Source) -> tuple[Project, Step]:
    """Make the check, whose time has been put in. The caller charges the step's cost."""
    project, plan = turn.project, turn.plan
    if turn.lacks:
        plan = replace(plan, forced=True).noting(f"{' '.join(turn.lacks)} The GM overruled that.")
    check = roll_check(odds_of_plan(plan), source)
    event, extra, progress = outcome_of(check, plan, project.progress, source)
    after = replace(
        project,
        status="complete" if progress >= project.total else "active",
        progress=progress,
        checks=project.checks + 1,
        spent=project.spent + project.terms.cost,
    )
    return after, Step(
        number=after.checks,
        check=check,
        event=event,
        extra=extra,
        before=project.progress,
        after=progress,
        total=project.total,
        cost=project.terms.cost,
        elapsed=after.elapsed,
        ability=turn.ability,
        payer=turn.payer,
    )


def outcome_of(
    check: Check, plan: Plan, before: int, source: Source, earlier: Step | None = None
) -> tuple[Event, Term | None, int]:
    """A check's event, its extra roll, and the progress after it.

    The extra roll of an `earlier` form of the check stands, if its event does.
    """
    rules, extra = plan.rules, None
    fallen = {"total": [check.total], **shown_in(check, rules.scale.counts)}
    ((event, made),) = judge_work(rules, check.rating, fallen)
    if dice := extra_roll(plan, event):
        standing = earlier.extra if earlier and earlier.event == event else None
        extra = standing or roll_term("Extra roll", dice, source)
    progress, floor = before + gain(event, made, extra.value if extra else 0), floor_of(rules)
    return event, extra, progress if floor is None else max(progress, floor)


def refuse_unless_active(project: Project) -> None:
    if project.status != "active":
        why = " It allows no breaks and had one." if project.status == "broken" else ""
        usual = Remedy("Take it up again with {projects.resume()}.", gm=True)
        remedy = _BACK_TO_WORK.get(project.status, usual)
        raise NotAllowedError(f"{project.name} is {project.status}.{why}", remedy)


def refuse_if_blocked(turn: Turn, purse: int, force: bool) -> None:
    causes: list[str] = []
    remedies = []
    if turn.lacks and not force:
        causes += turn.lacks
        short_handed = turn.project.helpers < turn.project.terms.crew
        if len(turn.lacks) > short_handed:
            remedies.append(Remedy("Supply what it lacks with {projects.set(have)}.", gm=True))
        if short_handed:
            remedies.append(Remedy("Add helpers with {projects.set(helpers)}.", gm=True))
        remedies.append(OVERRULE)
    if short := _shortfall(turn, purse):
        causes.append(short)
        remedies.append(Remedy("Add gold with {purse(add)}.", gm=True))
    if causes:
        raise NotAllowedError(f"{turn.project.name} cannot go on. {' '.join(causes)}", *remedies)


def _shortfall(turn: Turn, purse: int) -> str | None:
    cost = turn.project.terms.cost
    if purse >= cost:
        return None
    return (
        f"A check costs {money_text(cost)}, and {purse_name(turn.payer)} has {money_text(purse)}."
    )
