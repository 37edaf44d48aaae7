"""Live updates: every entry, once and in order."""

import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from running import Table

from rollwright import Campaign
from rollwright.campaign.log.facts import KINDS


def numbers(events, count):
    return [event["id"] for event in islice(events, count)]


def test_an_event_is_the_logs_entry_whoever_made_it(cli, gm, player):
    with player.events() as events:
        gm.do("checks", who="Brann", skill="athletics", dc=12)
        cli.text("purse Wren --add 5")
        assert [*islice(events, 2)] == player.read("log", last=2)["entries"]


def test_many_writers_reach_many_streams(campaign, table, gm, player):
    def roll(turn):
        if turn % 3:
            (gm, player)[turn % 2].do("checks", who="Wren", skill="stealth")
        else:
            campaign.check("Brann", "arcana")

    with ExitStack() as opened, ThreadPoolExecutor(6) as threads:
        streams = [opened.enter_context(each.events()) for each in (gm, player) * 10]
        assert len([*threads.map(roll, range(90))]) == 90
        assert [numbers(each, 90) for each in streams] == [[*range(3, 93)]] * 20


def test_a_stream_catches_up_after_a_crash(campaign, table, gm, player):
    with player.events() as events:
        gm.do("rolls", expression="d6")
        (last,) = numbers(events, 1)
    table.stop(signal.SIGKILL)
    for turn in range(240):
        campaign.roll("d6", secret=60 <= turn < 180)
    table.start(table.port)
    with player.events("/api/events?after=0", **{"Last-Event-ID": str(last)}) as events:
        gm.do("rolls", expression="d6")
        assert numbers(events, 121) == [*range(4, 125)]


def test_a_place_past_the_end_waits_for_the_next_entry(gm):
    with gm.events("/api/events?after=999") as events:
        gm.do("rolls", expression="d6")
        assert numbers(events, 1) == [3]


def test_a_links_streams_are_limited(table, player):
    with ExitStack() as opened:
        for _ in range(100):
            opened.enter_context(player.events())
        assert "100 streams" in table.client("Wren").get("/api/events").json()["error"]


def test_every_kind_of_entry_reaches_a_page():
    stored = Path(__file__).parent.parent / "stored/format-4.json"
    with Campaign.from_export(stored, "campaign.rollwright") as campaign:
        campaign.purse("Brann", give=5, to="fund")
        campaign.projects.queue("Brann", first="boat")
        latest = campaign.latest
    with Table() as table, table.client("gm").events("/views/events?after=0") as events:
        cards = [event["html"] for event in islice(events, latest)]
    assert {re.search('data-kind="(.+?)"', card)[1] for card in cards} == set(KINDS)
