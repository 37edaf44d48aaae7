"""The parts of a chart, free of any drawing. Chart files and web pages both draw these."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from rollwright.present.wording.checks import degree_words
from rollwright.rules.judging.target import DegreeChance
from rollwright.values.escaping import harmless

MOST_POINTS = 150

_FAINTEST = 0.35


class Trace(Struct, frozen=True):
    shape: Literal["bars", "line", "steps"]
    xs: Sequence[float]
    ys: Sequence[float]
    label: str = ""
    width: float = 1
    """The gap from one bar to the next."""
    passes: Sequence[bool] = ()
    """For each bar, whether its totals succeed. Empty if nothing is being judged."""
    look: int | None = None
    """Lines with the same number share a colour. By default each has its own."""
    is_faint: bool = False


class Marker(Struct, frozen=True):
    at: float
    label: str


class Panel(Struct, frozen=True):
    title: str
    across: str
    traces: Sequence[Trace]
    mark: Marker | None = None
    up: str = "Chance"
    top: float | None = None
    """What the upright axis must reach."""


class Stacks(Struct, frozen=True):
    """Checks with the same outcomes, each as one bar that is shared out among them."""

    title: str
    bars: Sequence[tuple[str, Sequence[DegreeChance]]]


class Chart(Struct, frozen=True):
    title: str
    panels: Sequence[Panel]
    footnote: str = ""
    stacks: Sequence[Stacks] = ()


class Band(DegreeChance, frozen=True):
    """One outcome's part of a stacked bar."""

    before: Fraction
    strength: float
    """Of its colour, which is deepest for the best outcome and for the worst."""

    @property
    def words(self) -> str:
        return degree_words(self.name).capitalize()

    @property
    def kind(self) -> str:
        return "win" if self.success else "lose"

    @property
    def start(self) -> str:
        return f"{float(self.before) * 100:.4g}%"

    @property
    def width(self) -> str:
        return f"{round(float(self.chance) * 100, 2):g}%"


def bands_of(degrees: Sequence[DegreeChance]) -> Iterator[Band]:
    before = Fraction(0)
    for place, each in enumerate(degrees):
        alike = sum(other.success == each.success for other in degrees)
        from_end = place if each.success else len(degrees) - 1 - place
        strength = 1 - (1 - _FAINTEST) * from_end / max(alike - 1, 1.5)
        yield Band(each.name, each.success, each.chance, before, round(strength, 2))
        before += each.chance


def short(text: str, longest: int = 40) -> str:
    return harmless(text if len(text) <= longest else f"{text[: longest - 3]}...")
