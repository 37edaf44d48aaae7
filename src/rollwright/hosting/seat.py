"""The seat that a request's token gives. A route or a page is given nothing else."""

from functools import cached_property

from rollwright.actions.action import Action
from rollwright.actions.actor import Actor
from rollwright.actions.seat import Seat
from rollwright.arguments import Result
from rollwright.campaign.links import Link
from rollwright.campaign.permissions import PERMISSIONS, Permissions
from rollwright.campaign.store import Store


class TableSeat(Seat):
    def __init__(self, store: Store, link: Link, *, has_campaign: bool = True) -> None:
        super().__init__(store, Actor(link))
        self.link = link
        self.has_campaign = has_campaign
        self.is_gm = link.role == "gm"

    @cached_property
    def allowed(self) -> Permissions:
        """What this seat may do alone. A seat lasts for one request, so it is read only once."""
        return Permissions(**dict.fromkeys(PERMISSIONS, True)) if self.is_gm else self.permissions()

    def must_be_gm(self, deed: str) -> None:
        self._actor.must_be_gm(deed)

    def perform(self, action: Action[Result]) -> Result:
        return self._perform(action)
