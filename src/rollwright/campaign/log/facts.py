"""What the log records, and what players may see of it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from fractions import Fraction
from typing import Literal, TypeAlias, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from rollwright.rules.checks.check import Check, Term
from rollwright.rules.checks.contest import Contest
from rollwright.rules.checks.group import GroupCheck
from rollwright.rules.checks.request import Request
from rollwright.rules.editing.differences import Difference
from rollwright.rules.effects import Effect
from rollwright.rules.projects.project import Project, Step
from rollwright.values.money import in_gold
from rollwright.values.spans import DAY, NO_TIME, worked_time

Action: TypeAlias = Literal["new", "set", "pause", "continue", "restart", "abandon", "break"]
Reason: TypeAlias = Literal[
    "time", "complete", "setback", "breakthrough", "blocked", "deadline", "busy"
]


class _Fact(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    """Money is in copper and time in minutes."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class CheckMade(_Fact, frozen=True, tag="check"):
    check: Check
    hidden_dc: bool = False
    request: int | None = None
    """The number of the request that it answers."""


class Rolled(_Fact, frozen=True, tag="roll"):
    """Dice that are no check."""

    who: str | None
    """None for the GM."""
    roll: Term
    """Its source is the roll's comment."""
    by_hand: bool = False


class Requested(_Fact, frozen=True, tag="request"):
    request: Request


class RequestClosed(_Fact, frozen=True, tag="verdict"):
    request: Request


class TypedDiceSet(_Fact, frozen=True, tag="setting"):
    typed_dice: bool
    """Whether players at the web table may enter dice rolled by hand."""


class GroupCheckMade(_Fact, frozen=True, tag="group-check"):
    group: GroupCheck
    hidden_dc: bool = False


class ContestHeld(_Fact, frozen=True, tag="contest"):
    contest: Contest


class Verdict(Struct, frozen=True):
    pair: int
    """An index into the contest's pairs."""
    winner: str
    loser: str


class Settled(_Fact, frozen=True, tag="ruling"):
    """The GM picked the winners of stalemates."""

    entry: int
    verdicts: tuple[Verdict, ...]


class Joined(_Fact, frozen=True, tag="join"):
    who: str
    level: int
    replaced: bool = False


class SheetChanged(_Fact, frozen=True, tag="sheet"):
    who: str
    differences: tuple[Difference, ...]
    source: str = ""
    """Who or what granted it."""


class RulesAdopted(_Fact, frozen=True, tag="rules"):
    rules: str
    changed: tuple[str, ...]
    """The keys that differ from the rules before."""
    corrected: tuple[str, ...] = ()
    """Those whose sheets were replaced in the same step."""
    dropped: tuple[str, ...] = ()
    """Those of `changed` that were house rules, and that the new rules do not repeat."""


class Left(_Fact, frozen=True, tag="leave"):
    who: str


class Paid(_Fact, frozen=True, tag="purse"):
    who: str
    added: int
    spent: int
    balance: int
    note: str = ""

    @property
    def gp(self) -> float:
        return in_gold(self.balance)


class EffectChanged(_Fact, frozen=True, tag="effect"):
    who: str
    effect: Effect
    removed: bool = False


class ProjectChanged(_Fact, frozen=True, tag="project"):
    action: Action
    project: Project
    before: Project | None = None


class Worked(_Fact, frozen=True, tag="work"):
    project: Project
    step: Step


class Noted(_Fact, frozen=True, tag="note"):
    project: str
    number: int
    note: str


class Stop(Struct, frozen=True):
    """How far a downtime took one project, and why no further."""

    project: Project
    checks: int
    used: Fraction
    left: Fraction
    """The time that its worker still had."""
    reason: Reason
    blocks: tuple[str, ...] = ()

    @property
    def waits(self) -> bool:
        """After a critical the worker waits for the GM, and does not turn to something else."""
        return self.left > 0 and self.reason in ("setback", "breakthrough")


class DowntimeTaken(_Fact, frozen=True, tag="downtime"):
    span: int
    """As it was given. 0 if the time was what the workers had kept."""
    stops: tuple[Stop, ...]
    kept: tuple[tuple[str, Fraction], ...] = ()
    """Each worker who now has downtime left, and how much."""
    workday: int = DAY

    @property
    def passed(self) -> Fraction:
        """The span as working time, or else the most that one worker spent."""
        spent: defaultdict[str, Fraction] = defaultdict(Fraction)
        for stop in self.stops:
            spent[stop.project.who] += stop.used
        return worked_time(self.span, self.workday) or max(spent.values(), default=NO_TIME)


class TimeDiscarded(_Fact, frozen=True, tag="discard"):
    who: str
    time: Fraction


class Undone(_Fact, frozen=True, tag="undo"):
    first: int
    last: int
    """The entries from `first` to `last` no longer count."""


Fact: TypeAlias = (
    CheckMade
    | Rolled
    | Requested
    | RequestClosed
    | TypedDiceSet
    | GroupCheckMade
    | ContestHeld
    | Settled
    | Joined
    | SheetChanged
    | RulesAdopted
    | Left
    | Paid
    | EffectChanged
    | ProjectChanged
    | Worked
    | Noted
    | DowntimeTaken
    | TimeDiscarded
    | Undone
)
AnyFact = TypeVar("AnyFact", bound=Fact)

KINDS: tuple[str, ...] = tuple(fact.__struct_config__.tag for fact in get_args(Fact))


class Entry(Struct, frozen=True):
    """One line of the log."""

    id: int
    at: datetime
    fact: Fact
    secret: bool
    undone: bool

    @property
    def kind(self) -> str:
        return self.fact.kind

    def for_players(self) -> "Entry | None":
        """Nothing of a secret roll, and no hidden DC."""
        return None if self.secret else replace(self, fact=for_players(self.fact))


def for_players(fact: Fact) -> Fact:
    """The fact, with nothing from which a hidden DC could be worked out."""
    match fact:
        case CheckMade(check, True):
            return replace(fact, check=_without_dc(check))
        case GroupCheckMade(group, True):
            return replace(fact, group=GroupCheck(tuple(map(_without_dc, group.checks)), None))
        case Requested(request) | RequestClosed(request):
            return replace(fact, request=request.for_players())
    return fact


def _without_dc(check: Check) -> Check:
    return replace(check, dc=None, dc_name=None, chance=None, automatic=False)


def checks_in(fact: Fact) -> tuple[Check, ...]:
    match fact:
        case CheckMade(check) | Worked(step=Step(check=check)):
            return (check,)
        case GroupCheckMade(rolled) | ContestHeld(rolled):
            return rolled.checks
    return ()


def people_in(fact: Fact) -> list[str]:
    names = [check.who for check in checks_in(fact) if check.skill_name]
    match fact:
        case Joined(who) | SheetChanged(who) | Left(who) | Paid(who) | EffectChanged(who):
            names.append(who)
        case Rolled(str(who)) | TimeDiscarded(who):
            names.append(who)
        case Requested(request) | RequestClosed(request):
            names += request.who
        case Settled(_, verdicts):
            names += [name for each in verdicts for name in (each.winner, each.loser)]
    return [*dict.fromkeys([*names, *(project.who for project in _projects(fact))])]


def projects_in(fact: Fact) -> list[str]:
    return [fact.project] if isinstance(fact, Noted) else [each.name for each in _projects(fact)]


def _projects(fact: Fact) -> Iterator[Project]:
    if isinstance(fact, ProjectChanged | Worked):
        yield fact.project
    elif isinstance(fact, DowntimeTaken):
        yield from (stop.project for stop in fact.stops)
