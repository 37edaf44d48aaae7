"""What a live table must notice about its campaign."""

from msgspec import Struct

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.log import journal
from rollwright.campaign.seats import Seat


class Standing(Struct, frozen=True):
    edition: object
    latest: int
    latest_for_players: int
    tokens: set[str]

    def latest_for(self, seat: Seat) -> int:
        """The newest entry's number, as this seat counts."""
        return self.latest if seat.is_gm else self.latest_for_players


def standing_of(campaign: Campaign) -> Standing:
    """Read at one moment, so no entry made after a revocation can reach the revoked link."""
    with campaign.store.reading() as state:
        for_players = journal.latest(state.database, secrets=False)
        return Standing(
            campaign.store.edition, campaign.latest, for_players, campaign.links.tokens()
        )
