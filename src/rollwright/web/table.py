"""All that one running table holds."""

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.seats import Seat
from rollwright.web.feed import Feed
from rollwright.web.worker import Worker


class LiveTable:
    def __init__(self, campaign: Campaign, url: str) -> None:
        self.url = url
        self.feed = Feed(campaign)
        self.worker = Worker(campaign.path.absolute())
        self._campaign = campaign

    def seat(self, token: str) -> Seat | None:
        """It may wait for the campaign, so the event loop must not call it."""
        link = self._campaign.links.find(token)
        return Seat(self._campaign, link) if link else None
