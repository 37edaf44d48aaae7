"""The fields that many actions share. A check from a file takes its options from here too."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta

from rollwright.arguments import About, ForPlayers, OwnCharacter
from rollwright.dice.sources import Seed

Who = Annotated[str | None, OwnCharacter("The character. A player's own by default.", "WHO")]
Dc = Annotated[int | str | None, ForPlayers("The DC: a number, or a name such as difficult.", "DC")]
HideDc = Annotated[bool, About("Hide a DC from the players.")]
Secret = Annotated[bool, About("Roll in secret, for the GM's eyes only.")]
Needed = Annotated[int | None, About("Set how many of a group must succeed, if not half.", "N")]
Note = Annotated[str | None, ForPlayers("Say what the roll is for, in the log.", "TEXT")]
SeedField = Annotated[Seed | None, About("Seed the dice, to make the roll repeatable.", "N")]
Faces = Annotated[
    Iterable[int] | str | None,
    ForPlayers("Dice rolled by hand, in order.", "N,N", repeatable=False),
]
SheetText = Annotated[str | Mapping[str, object], About("Its text, or a mapping of its keys.")]
Token = Annotated[
    Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{32,100}$")] | None,
    ForPlayers("Random letters and digits that take the invitation's place."),
]
ProjectName = Annotated[str, ForPlayers("The project's name.", "PROJECT")]
