"""Two tables that differ only in the GM's secrets have the same channel."""

from contextlib import ExitStack
from functools import partial

import pytest
from fake_discord import FakeDiscord
from hosted import GM, WREN, Hosted
from hypothesis import example, given, settings, strategies as st
from test_secrecy import CHOICE, FACE, IN_SECRET, IN_THE_OPEN, same_verdicts

from rollwright import Campaign

FROM_DISCORD = [
    lambda discord, dc: discord.ask(
        GM, "check", skill=CHOICE, who="Wren", dc=dc, hide_dc=True, faces=FACE
    ),
    lambda discord, dc: discord.ask(GM, "request", skill=CHOICE, dc=dc, blind=True),
    lambda discord, dc: discord.ask(GM, "check", skill=CHOICE, who="party", dc=dc, secret=True),
    lambda discord, dc: discord.ask(GM, "roll", dice=f"d{dc}", secret=True),
    lambda discord, dc: discord.ask(GM, "log"),
    lambda discord, dc: discord.ask(WREN, "log"),
]
DEEDS = [*((False, each) for each in IN_THE_OPEN), *((True, each) for each in FROM_DISCORD)]
turns = st.tuples(
    st.lists(st.sampled_from(IN_SECRET), max_size=2), st.sampled_from(DEEDS), same_verdicts
)


@pytest.fixture
def worlds(start, discord):
    campaign = start("brann.toml", "wren.toml", house="settings.automatic_success = true")
    campaign.effects.add("Wren", "notes", advantage=True, skills="arcana")
    campaign.effects.add("Wren", "guidance")
    campaign.backup("start")
    with ExitStack() as opened:
        found = []
        for file, fake in (("plain", discord), ("secretive", opened.enter_context(FakeDiscord()))):
            Campaign.restore("start", file)
            opened.enter_context(Hosted(fake, "--campaign", file)).connected().seat(
                gm=GM, Wren=WREN
            )
            found.append((opened.enter_context(Campaign.open(file)), fake))
        yield found


def done(deed, *arguments):
    deed(*arguments)
    return ""


def seen_of(evening, world, campaign, discord):
    """All that Wren can read. How lines are shared among messages depends only on timing."""
    Campaign.restore("start", campaign.path)
    discord.posted.clear()
    for place, (secrets, (is_typed, deed), dcs) in enumerate(evening):
        for secret in secrets if world else ():
            secret(campaign)
        if is_typed:
            deed(discord, dcs[world])
        else:  # as one change, so that the bot cannot catch it half done
            campaign.once(str(place), partial(done, deed, campaign, dcs[world]))
        campaign.tell(f"Turn {place} ends.")
        discord.shown(f"Turn {place} ends.")
    last = campaign.requests.new("athletics").request.number  # its card is the last to change
    card = discord.shown("Athletics")
    campaign.requests.answer(last, "Brann", faces=[FACE])
    discord.until(lambda: "Waiting for Wren" in card.text)
    seen = discord.seen_by(WREN)
    lines = [line for each in seen for line in each.text.splitlines()]
    return lines, [each.typed for each in seen if each.typed]


@settings(max_examples=4)
@given(st.lists(turns, max_size=5))
@example([(IN_SECRET, deed, (31, 40)) for deed in DEEDS])
def test_the_channel_is_the_same_whatever_the_secrets(worlds, evening):
    plain, secretive = (seen_of(evening, at, *each) for at, each in enumerate(worlds))
    assert plain == secretive
