"""A check that the GM has asked for, and the answers so far."""

from msgspec import Struct
from msgspec.structs import replace

from rollwright.rules.checks.attempt import Situation
from rollwright.rules.checks.check import Check, degree_name
from rollwright.rules.checks.group import Tally


class Answer(Struct, frozen=True, omit_defaults=True):
    """How one character did on a request."""

    who: str
    total: int | None
    success: bool | None
    """With no total either, the roll was blind."""
    named_degree: str | None = None
    """Its outcome, if the rules name theirs."""

    @property
    def degree(self) -> str | None:
        """The name of its outcome. None if `success` is."""
        return degree_name(self.named_degree, self.success)

    @classmethod
    def of(cls, check: Check) -> "Answer":
        """What a request keeps of a `check`."""
        return cls(check.who, check.total, check.success, check.named_degree)


class Request(Situation, frozen=True, kw_only=True, omit_defaults=True):
    """The GM's request for a check."""

    number: int
    """No later request can have it, and it is the same for the GM and the players."""
    skills: tuple[str, ...]
    """More than one is a choice."""
    who: tuple[str, ...]
    dc: int | None = None
    hidden_dc: bool = False
    tools: tuple[str, ...] = ()
    """Those of `skills` that need an ability. If there are any, it is for them alone."""
    bonus: tuple[str, ...] = ()
    malus: tuple[str, ...] = ()
    plus: tuple[str, ...] = ()
    note: str = ""
    answers: tuple[Answer, ...] = ()
    needed: int | None = None
    """How many must succeed, if not half of those who answer."""
    blind: bool = False
    """Whether only the GM sees the results. Its DC is then hidden too."""

    @property
    def waiting(self) -> list[str]:
        answered = {answer.who for answer in self.answers}
        return [name for name in self.who if name not in answered]

    @property
    def tally(self) -> Tally | None:
        """The group's verdict, among those who answered. None with no DC or no answers."""
        return Tally.of([answer.success for answer in self.answers], self.needed)

    def for_players(self) -> "Request":
        """The same, without a hidden DC or the results of blind rolls."""
        unseen = (Answer(each.who, None, None) for each in self.answers)
        answers = (*unseen,) if self.blind else self.answers
        return replace(self, dc=None if self.hidden_dc else self.dc, answers=answers)


class RequestList(list[Request]):
    """The open requests, oldest first."""
