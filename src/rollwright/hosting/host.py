"""An open campaign, and the seats at it."""

from secrets import compare_digest

from rollwright.actions.campaign import Campaign
from rollwright.campaign.links import Link, LinkList, find_link, make_gms_link, new_token
from rollwright.campaign.store import Store
from rollwright.hosting.seat import TableSeat
from rollwright.hosting.worker import SecondProcess


class Host:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.worker = SecondProcess(store.path.absolute())
        # With no campaign yet, the GM's link is kept here until there is one to hold it.
        self._first_link = None if store.path.exists() else Link(new_token(), "gm", None)

    @property
    def has_campaign(self) -> bool:
        return self._waiting_link() is None

    def links(self) -> LinkList:
        first = self._waiting_link()
        return LinkList([first]) if first else Campaign(self.store).links.all()

    def seat(self, token: str) -> TableSeat | None:
        """It may wait for the campaign, so the event loop must not call it."""
        if first := self._waiting_link():
            is_gm = compare_digest(token.encode(errors="replace"), first.token.encode())
            return TableSeat(self.store, first, has_campaign=False) if is_gm else None
        with self.store.reading() as state:
            link = find_link(state, token)
        return TableSeat(self.store, link) if link else None

    def notice_change(self) -> None:
        """The campaign has just been changed from within this program."""

    def _waiting_link(self) -> Link | None:
        if (first := self._first_link) and self.store.path.exists():
            with self.store.changing() as state:
                make_gms_link(state, first.token)
            self._first_link = None
        return self._first_link
