"""What the GM sets for an extended check."""

from fractions import Fraction
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import Arguments, ForPlayers
from rollwright.errors import LimitError, NotAllowedError
from rollwright.values.money import Money, copper, money_text
from rollwright.values.names import Texts, listed_names, many, one_line
from rollwright.values.spans import DAY, Span, minutes, span_text, worked_time

MOST_TOTAL = 10_000
MOST_CREW = 1_000_000
MOST_NEEDS = 100


class Terms(Struct, frozen=True, omit_defaults=True):
    """What the GM has set for a project. Money is in copper and time in minutes."""

    total: int
    check: str = ""
    """The skill, tool or ability, or a choice with commas between."""
    ability: str | None = None
    cost: int = 0
    time: int = DAY
    every: int = 0
    needs: tuple[str, ...] = ()
    crew: int = 0
    consecutive: bool = False
    deadline: int | None = None
    workday: int = DAY
    """How long a crafter can work in a day. It comes from the ruleset."""

    @property
    def choices(self) -> list[str]:
        return self.check.split(",")

    @property
    def first(self) -> Fraction:
        """The time that the first check takes."""
        return worked_time(self.time, self.workday)

    @property
    def pace(self) -> Fraction:
        """The time that each later one adds. The interval goes by the clock."""
        return max(self.first, Fraction(self.every))

    @property
    def time_allowed(self) -> Fraction | None:
        return None if self.deadline is None else worked_time(self.deadline, self.workday)


class Effort(Arguments, frozen=True, kw_only=True):
    """The terms that a forecast depends on, as people give them."""

    check: Annotated[Texts | None, ForPlayers("What is rolled.", "SKILL")] = None
    ability: Annotated[str | None, ForPlayers("The ability to use.", "A")] = None
    total: Annotated[int | None, ForPlayers("The progress to reach.", "T")] = None
    cost: Annotated[Money | None, ForPlayers("The cost of one check.", "MONEY")] = None
    time: Annotated[Span | None, ForPlayers("How long one check takes.", "SPAN")] = None
    every: Annotated[Span | None, ForPlayers("How often a check may be made.", "SPAN")] = None
    deadline: Annotated[
        Span | None, ForPlayers("The working time allowed; 0 for none.", "SPAN")
    ] = None


class TermChanges(Effort, frozen=True, kw_only=True):
    """Terms as people give them. None leaves one as it is."""

    needs: Annotated[
        Texts | None, ForPlayers("A tool, material or place that it needs.", "THING")
    ] = None
    crew: Annotated[int | None, ForPlayers("The helpers that it needs.", "N")] = None
    consecutive: Annotated[bool | None, ForPlayers("Forbid or allow breaks.")] = None


def revised(terms: Terms, changes: TermChanges) -> Terms:
    values = ((name, getattr(changes, name)) for name in TermChanges.__struct_fields__)
    given = {name: value for name, value in values if value is not None}
    for name, read in (("cost", copper), ("time", minutes), ("every", minutes), ("needs", things)):
        if name in given:
            given[name] = read(given[name])
    given["check"] = ",".join(many(changes.check)) or terms.check
    if "deadline" in given:
        given["deadline"] = minutes(given["deadline"]) or None
    terms = replace(terms, **given)
    if not 1 <= terms.total <= MOST_TOTAL:
        raise LimitError(
            f"A total is a whole number from 1 to {MOST_TOTAL:,}. Give one in that range."
        ).about("total")
    if terms.time == 0:
        raise NotAllowedError("A check takes some time. Give it at least 1min.").about("time")
    headcount(terms.crew, "crew")
    return terms


def written(terms: Terms) -> dict[str, object]:
    """As a template in a ruleset file has them."""
    spans = {name: getattr(terms, name) for name in ("time", "every", "deadline")}
    keys: dict[str, object] = {
        **{name: getattr(terms, name) for name in ("check", "total", "ability", "crew")},
        **{name: span and span_text(span) for name, span in spans.items()},
        "cost": terms.cost and money_text(terms.cost),
        "needs": [*terms.needs],
        "consecutive": terms.consecutive,
    }
    return {name: value for name, value in keys.items() if value}


def things(names: Texts) -> tuple[str, ...]:
    listed = [*filter(None, listed_names(names))]
    if len(listed) > MOST_NEEDS:
        raise LimitError(f"A project can list at most {MOST_NEEDS} things. Group some together.")
    return tuple(one_line(name, "A thing's name") for name in listed)


def headcount(people: int, field: str = "helpers") -> int:
    if not 0 <= people <= MOST_CREW:
        raise LimitError(
            f"A crew is a whole number from 0 to {MOST_CREW:,}. Give one in that range."
        ).about(field)
    return people
