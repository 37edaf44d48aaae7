"""The campaign's name, and what its players may do alone."""

from typing import Annotated

from rollwright.actions.action import ANY_LINK, GM, PLAYERS, Action, Query
from rollwright.actions.actor import Actor
from rollwright.arguments import About, copied
from rollwright.campaign.log.facts import PermissionsSet
from rollwright.campaign.permissions import PERMISSIONS, Permission, Permissions
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError
from rollwright.results import Displayed
from rollwright.values.spans import in_days


class Heading(Displayed, frozen=True):
    """What a campaign is called, and what it plays."""

    name: str
    """It can be empty."""
    rules: str
    day: float
    """The working days of downtime that have passed."""


class ShowHeading(Query[Heading], frozen=True):
    """See the campaign's name, that of its rules, and the day."""

    open_to = ANY_LINK

    def run(self, state: State, actor: Actor) -> Heading:
        return Heading(state.name, state.rules.name, in_days(state.day))


class Rename(Action[Heading], frozen=True):
    """Give the campaign a name, which its pages show. Its file keeps the name that it has."""

    open_to = GM
    name: Annotated[str, About("The new name.")]

    def run(self, state: State, actor: Actor) -> Heading:
        state.rename(self.name)
        return ShowHeading().run(state, actor)


class ShowPermissions(Query[Permissions], frozen=True):
    """See what players may do alone."""

    open_to = PLAYERS

    def run(self, state: State, actor: Actor) -> Permissions:
        return state.permissions


def _letting(permission: Permission) -> About:
    return About(f"Let players {PERMISSIONS[permission]}, or not.")


class SetPermissions(Action[PermissionsSet], frozen=True):
    """Say what players may do alone. Whatever is left out stays as it is."""

    open_to = GM
    typed_dice: Annotated[bool | None, _letting("typed_dice")] = None
    level_up: Annotated[bool | None, _letting("level_up")] = None
    add_effects: Annotated[bool | None, _letting("add_effects")] = None
    work_on_projects: Annotated[bool | None, _letting("work_on_projects")] = None

    def run(self, state: State, actor: Actor) -> PermissionsSet:
        given = {
            each: getattr(self, each) for each in PERMISSIONS if getattr(self, each) is not None
        }
        if not given:
            raise NotAllowedError("This changes nothing. Allow or forbid at least one thing.")
        for permission, allowed in given.items():
            state.permit(permission, allowed)
        return state.record(copied(PermissionsSet, state.permissions, changed=(*given,)))
