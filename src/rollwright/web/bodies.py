"""What the bodies of requests share. Their keys are the library's keyword arguments."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import asdict

from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.contest import MOST_OPPONENTS
from rollwright.rules.rulesets.shape import Winner
from rollwright.values.numbers import typed_faces, whole_number

_MOST_EXTRAS = 20

Extras: TypeAlias = str | Annotated[list[str], Meta(max_length=_MOST_EXTRAS)]
Faces: TypeAlias = list[int] | str | None
Names: TypeAlias = str | Annotated[list[str], Meta(max_length=200)]
Who: TypeAlias = Annotated[str | None, Meta(description="A player's own character by default.")]


class Body(Struct, kw_only=True, forbid_unknown_fields=True):
    """A misspelt key is refused, or `"secert": true` would roll in the open."""

    def options(self, *but: str) -> dict[str, Any]:
        """All the keys but these, as keyword arguments."""
        options = {name: value for name, value in asdict(self).items() if name not in but}
        if isinstance(options.get("faces"), str):
            options["faces"] = typed_faces(options["faces"])
        return options


class Dice(Body, kw_only=True):
    faces: Faces = None
    seed: int | None = None


class Situation(Body, kw_only=True):
    """What a check and a request for one share."""

    ability: str | None = None
    advantage: bool = False
    disadvantage: bool = False
    bonus: Extras = []
    malus: Extras = []
    plus: int | Extras = []


class Circumstances(Situation, kw_only=True):
    force: bool = False


class Rolling(Circumstances, kw_only=True):
    faces: Faces = None
    seed: int | None = None


class Trying(Circumstances, kw_only=True):
    """A check whose odds are wanted."""

    who: Names | None = None
    skill: Names | None = None
    dc: int | str | None = None
    hide_dc: bool = False
    secret: bool = False


class Side(Circumstances, kw_only=True):
    who: int | str
    skill: Names | None = None

    def attempt(self) -> Attempt:
        bonus = whole_number(str(self.who))
        return Attempt(self.who if bonus is None else bonus, **self.options("who"))


class Meeting(Body, kw_only=True):
    """A contest whose odds are wanted."""

    first: Side
    opponents: Annotated[list[Side], Meta(max_length=MOST_OPPONENTS)]
    ties: Winner | None = None
    secret: bool = False

    def attempts(self) -> list[Attempt]:
        return [side.attempt() for side in (self.first, *self.opponents)]
