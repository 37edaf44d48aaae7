"""All that one running table holds."""

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.seats import Seat
from rollwright.web.feed import Feed
from rollwright.web.worker import Worker


class Table:
    """Threads use `campaign`, and may wait for a lock. The event loop reads only `watcher`."""

    def __init__(self, campaign: Campaign, watcher: Campaign, url: str) -> None:
        self.url = url
        self.feed = Feed(watcher)
        self.worker = Worker(campaign.path.absolute())
        self._campaign = campaign
        self._watcher = watcher

    def seat(self, token: str) -> Seat | None:
        link = self._watcher.links.find(token)
        return Seat(self._campaign, link) if link else None
