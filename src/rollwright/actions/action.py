"""What every action declares."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeAlias

from msgspec import Struct

from rollwright.actions.actor import Actor
from rollwright.arguments import Arguments, Result
from rollwright.campaign.links import Role
from rollwright.campaign.state import State
from rollwright.rules.modifiers import Modifiers, dice_in
from rollwright.values.names import LONGEST_NOTE, one_line

Later: TypeAlias = Callable[[], Result]
Roles: TypeAlias = tuple[Role, ...]
GM: Roles = ("gm",)
PLAYERS: Roles = (*GM, "player")
ANY_LINK: Roles = (*PLAYERS, "invitation")


class Load(Struct, frozen=True):
    """What an action may cost when it comes through a link, since others wait meanwhile."""

    dice: Sequence[str] = ()
    """All that was typed for one roll."""
    work_share: float = 1 / 20
    """Of the usual allowance for working out odds."""


class Action(Arguments, Generic[Result], frozen=True):
    """Something that can be done. Start its docstring with an order, as for `About`."""

    open_to: ClassVar[Roles] = ()
    """The links that may use it. The program that opened the file always may."""

    @property
    def is_slow(self) -> bool:
        """Whether it can take a second or more."""
        return False

    @property
    def changes_campaign(self) -> bool:
        return True

    def load(self, state: State, actor: Actor) -> Load | None:
        return Load(dice_in(self)) if isinstance(self, Modifiers) else None

    @abstractmethod
    def run(self, state: State, actor: Actor) -> Result | Later[Result]:
        """It runs in a transaction. Slow work is returned as a function, to run after that."""


class Query(Action[Result], frozen=True):
    """An action that changes nothing."""

    @property
    def changes_campaign(self) -> bool:
        return False


def note_text(note: str | None) -> str:
    return one_line(note, "A note", LONGEST_NOTE) if note else ""
