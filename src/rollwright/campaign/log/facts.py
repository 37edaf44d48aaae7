"""What the log can record.

To add a kind, put it in `Deed`. mypy then fails until `for_players` and `subjects_of` have a case
for it, and until it has its wording.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Literal, TypeAlias, TypeVar, assert_never, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from rollwright.campaign.permissions import Permission
from rollwright.campaign.storage.records import Codec
from rollwright.results import Logged
from rollwright.rules.checks.check import Check
from rollwright.rules.checks.contest import Contest
from rollwright.rules.checks.group import GroupCheck
from rollwright.rules.checks.request import Request
from rollwright.rules.checks.terms import Term
from rollwright.rules.editing.differences import Difference
from rollwright.rules.effects import Effect
from rollwright.rules.projects.project import Project, Step
from rollwright.values.money import in_gold
from rollwright.values.spans import DAY, NO_TIME, worked_time

ProjectAction: TypeAlias = Literal["new", "set", "pause", "continue", "restart", "abandon", "break"]
Reason: TypeAlias = Literal[
    "time", "complete", "setback", "breakthrough", "blocked", "deadline", "busy", "waiting"
]


class _Fact(Logged, frozen=True, tag_field="kind", omit_defaults=True):
    """Money is in copper and time in minutes."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class CheckMade(_Fact, frozen=True, tag="check"):
    """One check."""

    check: Check
    hidden_dc: bool = False
    request: int | None = None
    """The number of the request that it answers."""
    blind: bool = False
    """Whether only the GM sees the dice and the result."""
    note: str = ""


class Rolled(_Fact, frozen=True, tag="roll"):
    """Dice that are no check."""

    who: str | None
    """None for the GM."""
    roll: Term
    """Its source is the roll's comment."""
    by_hand: bool = False
    note: str = ""


class Requested(_Fact, frozen=True, tag="request"):
    """The GM asked for a check."""

    request: Request


class RequestClosed(_Fact, frozen=True, tag="verdict"):
    """A request ended, with its verdict."""

    request: Request


class PermissionsSet(_Fact, frozen=True, tag="setting"):
    """The GM changed what players may do alone. It has each of the `Permissions` as it now is."""

    typed_dice: bool
    level_up: bool = True
    add_effects: bool = True
    work_on_projects: bool = True
    changed: tuple[Permission, ...] = ("typed_dice",)
    """The names of those that the GM set."""


class GroupCheckMade(_Fact, frozen=True, tag="group-check"):
    """A group check."""

    group: GroupCheck
    hidden_dc: bool = False
    note: str = ""


class ContestHeld(_Fact, frozen=True, tag="contest"):
    """A contest."""

    contest: Contest
    note: str = ""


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
    """A character joined the party, or got a new sheet."""

    who: str
    level: int
    replaced: bool = False


class SheetChanged(_Fact, frozen=True, tag="sheet"):
    """A character's sheet changed."""

    who: str
    differences: tuple[Difference, ...]
    source: str = ""
    """Who or what granted it."""


class RulesAdopted(_Fact, frozen=True, tag="rules"):
    """The campaign took up changed rules."""

    rules: str
    changed: tuple[str, ...]
    """The keys that differ from the rules before."""
    corrected: tuple[str, ...] = ()
    """Those whose sheets were replaced in the same step."""
    dropped: tuple[str, ...] = ()
    """Those of `changed` that were house rules, and that the new rules do not repeat."""


class Left(_Fact, frozen=True, tag="leave"):
    """A character left the party."""

    who: str
    copper: int = 0
    """What was in their purse."""


class Paid(_Fact, frozen=True, tag="purse"):
    """A purse changed."""

    who: str
    added: int
    spent: int
    balance: int
    note: str = ""

    @property
    def gp(self) -> float:
        return in_gold(self.balance)


class Gave(_Fact, frozen=True, tag="gift"):
    """Gold went from one purse to another."""

    who: str
    to: str
    copper: int
    note: str = ""


class EffectChanged(_Fact, frozen=True, tag="effect"):
    """An effect was added or removed."""

    who: str
    effect: Effect
    removed: bool = False


class ProjectChanged(_Fact, frozen=True, tag="project"):
    """A project was started or changed."""

    action: ProjectAction
    project: Project
    before: Project | None = None


class Worked(_Fact, frozen=True, tag="work"):
    """One check of a project."""

    project: Project
    step: Step


class Queued(_Fact, frozen=True, tag="queue"):
    """The order of a character's projects changed."""

    who: str
    projects: tuple[str, ...]
    others: tuple[str, ...] = ()
    """Those who share some of them, and whose order had to change too."""


class Noted(_Fact, frozen=True, tag="note"):
    """A note was added to a project's check."""

    project: str
    number: int
    note: str


class Stop(Struct, frozen=True):
    """How far a downtime took one project, and why no further."""

    project: Project
    checks: int
    used: Fraction
    left: Fraction
    """The most time that one of its workers still had."""
    reason: Reason
    blocks: tuple[str, ...] = ()
    """What blocked it, or why some of its workers were passed over."""

    @property
    def waits(self) -> bool:
        """After a critical the worker waits for the GM, and does not turn to something else."""
        return self.left > 0 and self.reason in ("setback", "breakthrough")


class DowntimeTaken(_Fact, frozen=True, tag="downtime"):
    """A downtime passed."""

    span: int
    """As it was given. 0 if the time was what the workers had kept."""
    stops: tuple[Stop, ...]
    kept: tuple[tuple[str, Fraction], ...] = ()
    """Each worker who now has downtime left, and how much."""
    workday: int = DAY
    day: Fraction | None = None
    """The calendar afterwards. Older entries have none."""
    who: tuple[str, ...] = ()
    """Whose time it was, if not everyone's."""

    @property
    def passed(self) -> Fraction:
        """The span as working time, or else the most that one worker spent."""
        spent: defaultdict[str, Fraction] = defaultdict(Fraction)
        for stop in self.stops:
            spent[stop.project.who] += stop.used
        return worked_time(self.span, self.workday) or max(spent.values(), default=NO_TIME)


class TimeDiscarded(_Fact, frozen=True, tag="discard"):
    """The GM dropped a character's unused downtime."""

    who: str
    time: Fraction


class Told(_Fact, frozen=True, tag="story"):
    """The GM wrote down some of the story."""

    note: str


class NpcChanged(_Fact, frozen=True, tag="npc"):
    """An NPC was added, replaced or removed. It is always secret."""

    who: str
    action: Literal["add", "replace", "remove"]


WithChecks: TypeAlias = CheckMade | GroupCheckMade | ContestHeld | Worked


class Amended(_Fact, frozen=True, tag="amendment"):
    """A check was changed after it was rolled. Its own entry stays as it was."""

    entry: int
    now: WithChecks
    """That entry's fact as it now stands."""
    place: int
    """Which of its checks was changed, from 0."""
    how: tuple[str, ...]
    """The name of each effect that was used, or else `reroll`, `dc`, `bonus`, `malus` or `plus`."""

    @property
    def check(self) -> Check:
        return subjects_of(self.now).checks[self.place]


Deed: TypeAlias = (
    CheckMade
    | Rolled
    | Requested
    | RequestClosed
    | PermissionsSet
    | GroupCheckMade
    | ContestHeld
    | Settled
    | Joined
    | SheetChanged
    | RulesAdopted
    | Left
    | Paid
    | Gave
    | EffectChanged
    | ProjectChanged
    | Worked
    | Noted
    | Queued
    | DowntimeTaken
    | TimeDiscarded
    | Told
    | NpcChanged
    | Amended
)
"""What can be undone."""


_EntryNumber = Annotated[int, Meta(ge=0, le=2**62)]


class Reversal(_Fact, frozen=True):
    """An undo or a redo of the entries from `first` to `last`."""

    first: _EntryNumber
    last: _EntryNumber
    what: Deed | None = None
    """The chief one of those entries. It is looked up as the log is read, and never stored."""


class Undone(Reversal, frozen=True, tag="undo"):
    """A change was taken back. Its entries no longer count."""


class Redone(Reversal, frozen=True, tag="redo"):
    """A change that had been taken back counts again."""


Fact: TypeAlias = Deed | Undone | Redone
AnyFact = TypeVar("AnyFact", bound=Fact)

KINDS: tuple[str, ...] = tuple(fact.__struct_config__.tag for fact in get_args(Fact))


_SEEN_OF_A_BLIND_ROLL = (
    *("who", "rules", "expression", "skill_name", "ability", "tier", "edge", "set_aside"),
    *("effects", "features", "helper", "is_passive", "notes", "forced"),
    *("rating", "rating_terms", "rolls_under", "by_margin"),
)
_SEEN_AT_A_HIDDEN_DC = (*_SEEN_OF_A_BLIND_ROLL, "terms", "success", "named_degree", "by_hand")
FACTS: Codec[Fact] = Codec(Fact)


class Facts(list[AnyFact]):
    """What one change wrote to the log."""


def for_players(fact: Fact, renumber: Callable[[int], int] = int) -> Fact:
    """What players see of a fact that is no secret. `renumber` gives their number for an entry."""
    match fact:
        case CheckMade(check, blind=True):
            return replace(fact, check=_only(_SEEN_OF_A_BLIND_ROLL, check))
        case CheckMade(check, hidden):
            return replace(fact, check=_only(_SEEN_AT_A_HIDDEN_DC, check)) if hidden else fact
        case GroupCheckMade(group, hidden):
            checks = tuple(_only(_SEEN_AT_A_HIDDEN_DC, each) for each in group.checks)
            return (
                replace(fact, group=replace(group, checks=checks, chance=None)) if hidden else fact
            )
        case Requested(request) | RequestClosed(request):
            return replace(fact, request=request.for_players())
        case Settled(entry):
            return replace(fact, entry=renumber(entry))
        case Amended(entry, now):
            return replace(fact, entry=renumber(entry), now=for_players(now, renumber))
        case NpcChanged():
            return NpcChanged("", fact.action)
        case Undone(first, last, what) | Redone(first, last, what):
            seen = what and for_players(what, renumber)
            return replace(fact, first=renumber(first), last=renumber(last), what=seen)
        case Rolled() | ContestHeld() | Told() | PermissionsSet() | RulesAdopted():
            return fact
        case Joined() | SheetChanged() | Left() | Paid() | Gave() | EffectChanged() | Queued():
            return fact
        case ProjectChanged() | Worked() | Noted() | DowntimeTaken() | TimeDiscarded():
            return fact
    assert_never(fact)


def _only(fields: Sequence[str], check: Check) -> Check:
    return Check(**{name: getattr(check, name) for name in fields})


class Subjects(Struct, frozen=True):
    """What a fact is about. The log's filters, its CSV and the live pages all go by this."""

    named: Sequence[str] = ()
    projects: Sequence[str] = ()
    checks: Sequence[Check] = ()
    entry: int | None = None
    request: int | None = None
    purses: Mapping[str, int] = {}
    """What each gained."""

    @property
    def copper(self) -> int | None:
        """What the party as a whole gained."""
        return sum(self.purses.values()) if self.purses else None

    @property
    def people(self) -> list[str]:
        rollers = (check.who for check in self.checks if check.skill_name)
        return [*dict.fromkeys([*rollers, *self.named])]


def subjects_of(fact: Fact) -> Subjects:  # noqa: C901 - one case for each kind
    match fact:
        case CheckMade(check, _, request):
            return Subjects(checks=[check], request=request)
        case GroupCheckMade(rolled) | ContestHeld(rolled):
            return Subjects(checks=rolled.checks)
        case Rolled(roller):
            return Subjects([roller] if roller else [])
        case Requested(asked) | RequestClosed(asked):
            return Subjects(asked.who, request=asked.number)
        case Settled(entry, verdicts):
            return Subjects([name for v in verdicts for name in (v.winner, v.loser)], entry=entry)
        case Joined(who) | SheetChanged(who) | EffectChanged(who) | TimeDiscarded(who):
            return Subjects([who])
        case Left(who, copper):
            return Subjects([who], purses={who: -copper} if copper else {})
        case Paid(who, added, spent):
            return Subjects([who], purses={who: added - spent})
        case Gave(who, to, copper):
            return Subjects([who, to], purses={who: -copper, to: copper})
        case Queued(who, projects, others):
            return Subjects([who, *others], projects)
        case ProjectChanged(_, project):
            return Subjects(project.names, [project.name])
        case Worked(project, step):
            payer = step.payer or project.who
            return Subjects([payer], [project.name], [step.check], purses={payer: -step.cost})
        case Amended(entry, now):
            return replace(subjects_of(now), checks=[fact.check], entry=entry, purses={})
        case NpcChanged(who):
            return Subjects([who])
        case Noted(name):
            return Subjects(projects=[name])
        case DowntimeTaken(_, stops):
            workers = [name for each in stops for name in each.project.names]
            return Subjects(workers, [each.project.name for each in stops])
        case PermissionsSet() | RulesAdopted() | Told() | Undone() | Redone():
            return Subjects()
    assert_never(fact)
