import pytest
from fake_discord import TOKEN, FakeDiscord
from hosted import BRANN, GM, WREN, Hosted


@pytest.fixture
def discord(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    with FakeDiscord() as fake:
        yield fake


@pytest.fixture
def hosted(campaign, discord):
    """The GM, Wren and Brann are seated, and the table has its channel."""
    with Hosted(discord) as running:
        running.connected().seat(gm=GM, Wren=WREN, Brann=BRANN)
        yield running
