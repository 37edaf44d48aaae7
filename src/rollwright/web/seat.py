"""The seat that a request's token gives. A route or a page is given nothing else."""

from rollwright.actions.action import Action
from rollwright.actions.actor import Actor
from rollwright.actions.seat import Seat
from rollwright.arguments import Result
from rollwright.campaign.links import Link
from rollwright.campaign.store import Store


class TableSeat(Seat):
    def __init__(self, store: Store, link: Link) -> None:
        super().__init__(store, Actor(link))
        self.link = link
        self.is_gm = link.role == "gm"

    def perform(self, action: Action[Result]) -> Result:
        return self._perform(action)
