"""What a file says of one character, in the same words whichever tool it came from."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rollwright.dice.parser import storable
from rollwright.errors import LimitError, quoted
from rollwright.rules.effects import Effect
from rollwright.rules.importing import fifth_edition as fifth
from rollwright.rules.sheets.shape import SheetFile
from rollwright.values.money import MOST_COPPER
from rollwright.values.names import LONGEST_NAME, key

CLASS, BACKGROUND = "<class>", "<background>"
"""Sources of a proficiency. Any other is a name, such as a feat's."""
BY_HAND = "Set by hand"
MOST_EFFECTS = 200
_MOST_CLASSES = 50

_TERM = r"(?:[0-9]{0,2}d[1-9][0-9]{0,2}|[0-9]{1,3})"
_PLAIN = re.compile(rf"[-+]?{_TERM}(?:[-+]{_TERM}){{0,5}}")
_LONGEST_FORMULA = 60
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")


class Proficiency(Struct, frozen=True):
    multiple: float
    """Of the proficiency bonus: a half, 1, or 2 for Expertise."""
    source: str = ""


class Description(Struct, kw_only=True):
    """A reader fills it in. It names skills, tools and saves as the file does, known or not."""

    name: str
    challenge: float | None = None
    """Only an NPC has one."""
    is_whole: bool = False
    """Whether a save or a feature that it does not mention is one that the character lacks."""
    gives_training: bool = True
    """False for a roster with no column for skills."""
    level: int | None = None
    classes: dict[str, int] = {}
    """The starting class comes first. A level of 0 is one that is not given."""
    species: str = ""
    background: str = ""
    scores: dict[str, int] = {}
    proficiencies: dict[str, Proficiency] = {}
    abilities: dict[str, str] = {}
    """The ability that each skill or tool uses, where it is not the usual one."""
    totals: dict[str, int] = {}
    """Whole bonuses that were typed over the calculated ones."""
    tools: list[str] = []
    """Those that are owned."""
    features: list[str] = []
    effects: list[Effect] = []
    copper: int = 0
    stated: SheetFile = SheetFile()
    """What a roster says in a sheet's own terms, which needs no converting."""
    left_out: list[str] = []

    def add_levels(self, name: str | None, levels: int) -> None:
        name = plain_name(name) or "Class"
        if levels < 0 or len(self.classes) == _MOST_CLASSES:
            raise LimitError("Its classes have impossible levels, or are far too many.")
        if levels:
            self.classes[name] = self.classes.get(name, 0) + levels

    def train(self, name: str, multiple: float, source: str = "") -> None:
        """The highest multiple counts, and the first source."""
        held = self.proficiencies.get(name, Proficiency(0))
        if multiple > 0:
            self.proficiencies[name] = Proficiency(
                max(held.multiple, multiple), held.source or source
            )

    def give(self, source: str, rolls: Effect, **deed: object) -> None:
        if len(self.effects) == MOST_EFFECTS:
            raise LimitError(f"It has over {MOST_EFFECTS} bonuses to checks. Is it the right file?")
        self.effects.append(replace(rolls, name=plain_name(source) or BY_HAND, **deed))

    def give_bonus(self, source: str, rolls: Effect, text: str, *, passive: bool = False) -> None:
        """Only numbers and plain dice are taken, so that nothing in a file is ever evaluated."""
        bonus = re.sub(r" ?([-+]) ?", r"\1", " ".join(text.lower().split()))
        if not bonus.strip("+-0"):
            return
        if len(bonus) > _LONGEST_FORMULA or not _PLAIN.fullmatch(bonus):
            self.leave_out(source, rolls, f"it is the formula {quoted(text)}")
        elif not passive:
            self.give(source, rolls, plus=bonus.removeprefix("+"))
        elif bonus.lstrip("+-").isdigit():
            self.give(source, rolls, passive=int(bonus))
        else:
            self.leave_out(source, rolls, "a passive score takes only a number")

    def give_named(self, feature: str) -> None:
        """For the features that tools know only by name."""
        if key(feature) == key(fifth.RELIABLE_TALENT):
            self.features.append(fifth.RELIABLE_TALENT)
        elif key(feature) == "silvertongue":
            self.give(feature, fifth.rolls_of("Deception", "Persuasion"), floor=10)

    def leave_out(self, source: str, rolls: Effect, why: str) -> None:
        what = ", ".join(rolls.skills) or ("saves" if rolls == fifth.SAVES else "checks")
        self.left_out.append(f"{plain_name(source) or BY_HAND}, on {what}: {why}.")

    def take_coins(self, coins: Mapping[str, float | None]) -> None:
        copper = sum(worth * (coins.get(coin) or 0) for coin, worth in fifth.COINS.items())
        if 0 <= copper <= MOST_COPPER:
            self.copper = round(copper)
        else:
            self.left_out.append("The coins: they are below 0, or more than a purse holds.")


def plain_name(text: str | None) -> str:
    """Text too long for a name is a description, which must not reach a sheet."""
    name = " ".join(_CONTROLS.sub(" ", storable(text or "")).split())
    return name if len(name) <= LONGEST_NAME and key(name) else ""
