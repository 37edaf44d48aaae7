"""Two tables that differ only in the GM's secrets look the same to a player, byte for byte."""

import re
from contextlib import ExitStack
from itertools import takewhile

import pytest
from hypothesis import example, given, settings, strategies as st
from running import Table
from test_access import ROUTES

from rollwright import Attempt, Campaign, load_sheet

CHOICE = "arcana,stealth"  # which has the better chance depends on the DC
FACE = 18
STREAMS = ("/api/events?after=0", "/views/events?after=0")
TIMES = re.compile(r"\d{4}-\d\d-\d\d(T[\d:+]+)?")


def secret_contest(campaign):
    campaign.contest(Attempt("Wren", "stealth"), load_sheet("pat.toml"), secret=True)


def secret_stalemate(campaign):
    campaign.contest(0, 0, faces=[3, 3], secret=True)
    campaign.settle("second")


def secret_undone(campaign):
    campaign.check("Wren", "stealth", secret=True)
    campaign.undo()
    campaign.redo()
    campaign.undo()


def secret_npc(campaign):
    campaign.npcs.new("Guard", skills={"perception": 2}, replace=True)
    campaign.contest(Attempt("party", "stealth"), Attempt("Guard", times=2), secret=True)
    campaign.amend(who="Wren", plus=3)
    campaign.tell("The guard is the abbot.", secret=True)


def second_chance(campaign, dc):
    campaign.effects.add("Wren", "knack", plus=1, optional=True, uses=2)
    campaign.check("Wren", CHOICE, dc=dc, hide_dc=True, faces=[FACE])
    campaign.amend(who="Wren", reroll=True, faces=[FACE])


def stalemate(campaign, _):
    campaign.contest(0, 0, faces=[3, 3])
    campaign.settle("first")


def roll_undone(campaign, _):
    campaign.roll("d20", faces=[FACE])
    campaign.undo()


def answered_request(campaign, dc):
    number = campaign.requests.new(CHOICE, dc=dc, hide_dc=True).request.number
    campaign.requests.answer(number, faces=[FACE] * 2)


def blind_request(campaign, dc):
    """The dice differ as the DCs do, and so can the verdicts."""
    number = campaign.requests.new(CHOICE, dc=dc, blind=True).request.number
    campaign.requests.answer(number, seed=dc)
    campaign.undo()
    campaign.redo()


IN_SECRET = [
    lambda campaign: campaign.roll("d20", who="Wren", secret=True),
    lambda campaign: campaign.check("Wren", CHOICE, dc=12, secret=True),
    lambda campaign: campaign.group_check("insight", dc=5, secret=True),
    secret_contest,
    secret_stalemate,
    secret_undone,
    secret_npc,
]
IN_THE_OPEN = [
    lambda campaign, dc: campaign.check("Wren", CHOICE, dc=dc, hide_dc=True, faces=[FACE]),
    lambda campaign, dc: campaign.group_check(CHOICE, dc=dc, hide_dc=True, faces=[FACE] * 2),
    lambda campaign, dc: campaign.requests.new(CHOICE, dc=dc, hide_dc=True),
    lambda campaign, _: campaign.effects.add("Wren", "luck", plus=1, uses=2),
    answered_request,
    blind_request,
    stalemate,
    roll_undone,
    second_chance,
]

# With that face, everyone meets each of the first DCs, and nobody meets any of the second.
same_verdicts = st.sampled_from([(3, 7, 8, 12, 14), (31, 40, 97_777)]).flatmap(
    lambda dcs: st.tuples(st.sampled_from(dcs), st.sampled_from(dcs))
)
turns = st.tuples(
    st.lists(st.sampled_from(IN_SECRET), max_size=2), st.sampled_from(IN_THE_OPEN), same_verdicts
)


@pytest.fixture
def worlds(start):
    campaign = start("brann.toml", "wren.toml", house="settings.automatic_success = true")
    campaign.purse("Wren", add=5)
    campaign.effects.add("Wren", "notes", advantage=True, skills="arcana")
    campaign.effects.add("Wren", "guidance", plus=1, uses=3)
    campaign.projects.new("map", who="Wren", check="history", total=500)
    campaign.backup("start")
    with ExitStack() as opened:
        found = []
        for file in ("plain", "secretive"):
            Campaign.restore("start", file)
            table = opened.enter_context(Table("serve", "--campaign", file))
            found.append((opened.enter_context(Campaign.open(file)), table))
        yield found


def asked(campaign):
    """Every route as the list has it, and then what a prying player would try."""
    number = max(request.number for request in campaign.requests.all())
    for faces in ([], [FACE] * 2, [21]):
        yield "POST /api/requests/answer", {"number": number, "faces": faces}
    for plus in ("d20!kh1", "@none", "400d100"):
        yield "POST /api/requests/answer", {"number": number, "plus": plus, "faces": []}
    yield "GET /views/options", {"request": number}
    yield "POST /api/checks/odds", {"skill": "stealth", "helper": "Guard"}
    yield "GET /api/suggestions", {"topic": "who", "typed": "G"}
    for entry in range(5, 30, 3):
        yield "POST /api/checks/amend", {"entry": entry, "use": "knack"}
    for route, (_, body) in ROUTES.items():
        rolls = route.endswith(("/checks", "/work", "/answer", "/rolls"))
        dice = {"faces": [3 if route.endswith("/rolls") else FACE]} if rolls else {}
        if not route.endswith("/events"):
            yield route, body | dice | ({"number": number} if "number" in body else {})
    for query in (
        {"who": "Pat"},
        {"who": "Guard"},
        {"who": "Wren", "last": 2},
        {"kind": "undo"},
        {"before": 9},
    ):
        yield "GET /api/log", query
    for words in ("DC 7", "DC 12", "failure", "difficult"):
        yield "GET /api/log", {"search": words}
    yield "GET /api/log/export", {"format": "csv"}
    yield "GET /views/entries", {"before": 9}


def received(campaign, table):
    """With a new link each time, so that the limit on requests is never reached."""
    (link,) = campaign.links.revoke(who="Wren")
    player, seen = table.client(token=link.token), []
    for route, body in asked(campaign):
        method, path = route.split()
        got = player.request(method, path, **{"json" if method == "POST" else "params": body})
        seen.append((route, got.status_code, TIMES.sub("", got.text)))
    campaign.roll("1 # the end")
    for address in STREAMS:
        with player.stream("GET", address) as stream:
            lines = takewhile(lambda line: "the end" not in line, stream.iter_lines())
            seen += [TIMES.sub("", line) for line in lines if line.startswith(("id", "data"))]
    return seen


@settings(max_examples=6)
@given(st.lists(turns, max_size=6), same_verdicts)
@example([(IN_SECRET, deed, (7, 12)) for deed in IN_THE_OPEN], (7, 12))
def test_a_player_receives_the_same_whatever_the_secrets(worlds, evening, last_dcs):
    views = []
    for world, (campaign, table) in enumerate(worlds):
        Campaign.restore("start", campaign.path)
        for secrets, deed, dcs in [*evening, (IN_SECRET, IN_THE_OPEN[2], last_dcs)]:
            for secret in secrets if world else ():
                secret(campaign)
            deed(campaign, dcs[world])
        for secret in IN_SECRET if world else ():
            secret(campaign)
        views.append(received(campaign, table))
    assert views[0] == views[1]
    assert ("POST /api/requests/answer", 200) in [each[:2] for each in views[0]]
