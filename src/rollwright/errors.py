"""Every refusal. Each has a cause, and says what to do about it."""

from collections.abc import Iterable, Sequence
from typing import Self

from rollwright.remedies import PROGRAMMER, Audience, Remedy

_EXCERPT_REACH = 30
_LONGEST_QUOTE = 60


class RollwrightError(Exception):
    """Rollwright refused to do something, and nothing was changed.

    `cause` says why. Advice that names a field or an action is kept apart, in `remedies`.
    """

    position: int | None = None
    """Where the trouble starts in a dice expression, counted from 0."""

    field: str | None = None
    """In a campaign, the keyword that was at fault, if that is known."""

    expression = ""
    """The dice expression that `position` points into."""
    audience = PROGRAMMER
    """For whom `str` words the remedies."""

    def __init__(self, cause: str, *remedies: Remedy) -> None:
        super().__init__(cause)
        self.cause = cause
        self.remedies = remedies

    def pointing_at(self, expression: str, position: int) -> Self:
        """Make the message show a `position` in a dice `expression`."""
        self.expression = expression
        self.position = position
        return self

    def about(self, field: str) -> Self:
        """Say which `field` was at fault."""
        self.field = field
        return self

    def after(self, opening: str) -> Self:
        """Put an `opening` in front, to say whom or what it concerns."""
        self.cause = f"{opening} {self.cause}"
        return self

    def __str__(self) -> str:
        return self.worded(self.audience)

    def sentences(self, audience: Audience) -> str:
        """The cause, and the remedies in the words of this `audience`."""
        return " ".join([self.cause, *audience.advice(self.remedies)])

    def worded(self, audience: Audience) -> str:
        """The whole message for this `audience`, with a caret under any bad dice."""
        message = self.sentences(audience)
        if self.position is None:
            return message
        start = max(self.position - _EXCERPT_REACH, 0)
        excerpt = self.expression[start : self.position + _EXCERPT_REACH]
        one_line = "".join(letter if letter.isprintable() else " " for letter in excerpt)
        caret = " " * (self.position - start) + f"^ character {self.position + 1}"
        return f"{message}\n  {one_line}\n  {caret}"


class NotationError(RollwrightError):
    """The text is not well-formed dice notation."""


class FacesError(RollwrightError):
    """Dice rolled by hand do not fit the roll."""

    field = "faces"


class LimitError(RollwrightError):
    """The input is past a documented limit."""


class EndlessError(LimitError):
    """A project would practically never finish."""


class CampaignError(RollwrightError):
    """A campaign file cannot be opened, read or written."""


class NotAllowedError(RollwrightError):
    """The request is well-formed, but the rules forbid it."""


class ArgumentError(NotAllowedError, TypeError):
    """An argument has the wrong type or name, or is missing."""


class ForbiddenError(RollwrightError):
    """This seat may not do that."""


class UnknownNameError(RollwrightError):
    """A name matches nothing."""


class AmbiguousNameError(RollwrightError):
    """A shortened name matches more than one thing. `candidates` lists them."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = list(candidates)


class FileError(RollwrightError):
    """A sheet or ruleset cannot be used. `problems` lists every reason."""

    def __init__(self, file: str, problems: Sequence[str]) -> None:
        lines = "".join(f"\n  - {problem}" for problem in problems)
        several = f"{file} has {len(problems)} problems:{lines}"
        super().__init__(f"{file}: {problems[0]}" if len(problems) == 1 else several)
        self.args = (file, problems)  # so that it can be pickled
        self.file = file
        self.problems = tuple(problems)


def quoted(text: str) -> str:
    """A user's text as a message repeats it: in quotes, short, and on one line."""
    shown = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
    return '"' + " ".join(shown.split()) + '"'


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words as a message lists them: `a, b and c`."""
    *others, final = list(words) or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: `1 point`, `2 points`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def some_of(words: Sequence[str], most: int) -> str:
    """The first few, and how many more there are."""
    more = len(words) - most
    return listed([*words[:most], f"{more:,} more"] if more > 1 else words)


def problems_of(error: RollwrightError) -> tuple[str, ...]:
    return error.problems if isinstance(error, FileError) else (error.cause,)


def missing_extra(need: str, extra: str, error: ImportError) -> NotAllowedError:
    return NotAllowedError(
        f"{need} ({error}). Install Rollwright again as you did before, with [{extra}] added: "
        f'".[{extra}]" in a clone, or "rollwright[{extra}] @ git+URL" from its repository.'
    )
