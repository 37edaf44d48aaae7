"""Who may call what, and what players may see."""

import json
import sqlite3
from base64 import b64encode
from contextlib import closing
from itertools import takewhile
from pathlib import Path

import jsonschema
import pytest

from rollwright import Campaign, LevelUp
from rollwright.web.app import create_app
from rollwright.web.pages.index import ADDRESSES, HEAVY_VIEWS, PREVIEWS, VIEWS
from rollwright.web.pages.query import Site
from rollwright.web.table import LiveTable

GM = {"gm"}
WREN = GM | {"Wren"}
JOINED = WREN | {"Brann"}
ANY_LINK = JOINED | {"invitation"}

OWN = {"who": "Wren"}
STEALTH = OWN | {"skill": "stealth"}
CONTEST = {"first": STEALTH, "opponents": [{"who": 2}]}
TIES = {"changes": {"settings": {"ties": "first"}}}
MAP = {"name": "map"}
NEWCOMER = {
    "name": "Io",
    "answers": ["monk", *[None] * 8, "guard", "history", "insight", None, None],
}
ROSTER = {"name": "io.csv", "content": b64encode(b"name,level\nIo,3").decode()}

ROUTES = {
    "GET /api/me": (ANY_LINK, {}),
    "GET /api/campaign": (ANY_LINK, {}),
    "POST /api/campaign/rename": (GM, {"name": "The Fens"}),
    "GET /api/campaign/backup": (GM, {}),
    "GET /api/campaign/export": (GM, {}),
    "GET /api/rules": (ANY_LINK, {}),
    "GET /api/rules/file": (JOINED, {}),
    "POST /api/rules/preview": (GM, TIES),
    "POST /api/rules/change": (GM, TIES),
    "GET /api/suggestions": (WREN, OWN | {"topic": "skill"}),
    "POST /api/builder": (ANY_LINK, NEWCOMER),
    "POST /api/party/join": (GM | {"invitation"}, NEWCOMER),
    "POST /api/rolls": (WREN, OWN | {"expression": "d6"}),
    "POST /api/checks": (WREN, STEALTH),
    "POST /api/checks/odds": (WREN, STEALTH),
    "POST /api/checks/amend": (WREN, OWN | {"use": "guidance"}),
    "GET /api/checks/second-chances": (WREN, OWN),
    "GET /api/npcs": (GM, {}),
    "POST /api/npcs": (GM, {"name": "Cook", "skills": {"insight": 2}}),
    "POST /api/npcs/add": (GM, {"sheet": 'name = "Io"\nrules = "skill-points"'}),
    "POST /api/npcs/remove": (GM, {"name": "Guard"}),
    "POST /api/sheet/level-down": (GM, OWN),
    "POST /api/rest": (GM, {}),
    "POST /api/log/note": (GM, {"note": "Night falls."}),
    "POST /api/contests": (GM, CONTEST),
    "POST /api/contests/odds": (GM, CONTEST),
    "POST /api/contests/settle": (GM, {"winner": "first"}),
    "GET /api/requests": (JOINED, {}),
    "POST /api/requests": (GM, {"skill": "stealth"}),
    "POST /api/requests/answer": (WREN, OWN | {"number": 1}),
    "POST /api/requests/close": (GM, {"number": 1}),
    "GET /api/party": (GM, {}),
    "GET /api/party/grid": (GM, {}),
    "POST /api/party/add": (GM, {"sheet": 'name = "Io"\nrules = "skill-points"'}),
    "POST /api/party/import": (GM | {"invitation"}, {"files": [ROSTER]}),
    "GET /api/party/roster": (GM, {}),
    "POST /api/party/remove": (GM, {"who": "Brann"}),
    "GET /api/sheet": (WREN, OWN),
    "GET /api/sheet/file": (WREN, OWN),
    "POST /api/sheet/replace": (GM, {"who": "Brann", "sheet": 'rules = "skill-points"'}),
    "POST /api/sheet/level-up": (WREN, OWN),
    "POST /api/sheet/spend": (WREN, STEALTH),
    "POST /api/sheet/grant": (GM, OWN | {"source": "x", "points": ["arcana"]}),
    "POST /api/sheet/set": (WREN, OWN | {"expertise": ["arcana"]}),
    "GET /api/purse": (WREN, OWN),
    "POST /api/purse": (WREN, OWN | {"spend": 1}),
    "GET /api/purse/ledger": (WREN, OWN),
    "GET /api/effects": (WREN, OWN),
    "POST /api/effects": (WREN, OWN | {"name": "bless", "plus": 1}),
    "POST /api/effects/remove": (GM, OWN | {"name": "curse"}),
    "GET /api/projects": (JOINED, {}),
    "GET /api/projects/show": (JOINED, MAP),
    "POST /api/projects": (GM, OWN | {"name": "wall", "template": "4th"}),
    "POST /api/projects/set": (GM, MAP),
    "POST /api/projects/save": (GM, MAP),
    "POST /api/projects/queue": (WREN, OWN | {"first": "map"}),
    "POST /api/projects/work": (WREN, MAP),
    "POST /api/projects/note": (GM, MAP | {"note": "x"}),
    "POST /api/projects/status": (GM, MAP | {"action": "pause"}),
    "POST /api/downtime": (GM, {"span": "1d"}),
    "POST /api/downtime/odds": (JOINED, {"span": "1d"}),
    "GET /api/calendar": (JOINED, {}),
    "POST /api/plan": (WREN, OWN | {"check": "arcana", "total": 50}),
    "POST /api/downtime/discard": (GM, {}),
    "GET /api/undo": (GM, {}),
    "GET /api/log": (JOINED, {}),
    "GET /api/log/export": (JOINED, {}),
    "GET /api/events": (JOINED, {}),
    "POST /api/undo": (GM, {}),
    "GET /api/redo": (GM, {}),
    "POST /api/redo": (GM, {}),
    "POST /api/odds": (JOINED, {"expression": "d6"}),
    "GET /api/compare/export": (JOINED, {"rules": "srd-5e", "format": "csv"}),
    "POST /api/compare": (JOINED, {"rules": "srd-5e"}),
    "POST /api/forecast": (WREN, STEALTH | {"total": 50}),
    "POST /api/price": (WREN, STEALTH | {"total": 50, "budget": 5}),
    "GET /api/links": (GM, {}),
    "POST /api/links/invite": (GM, {}),
    "POST /api/links/revoke": (GM, {"token": "x"}),
    "POST /api/settings": (GM, {"typed_dice": True}),
    "GET /api/settings": (JOINED, {}),
    "GET /views/start": (GM, {}),
    "GET /views/campaign": (GM, {}),
    "GET /views/rules": (ANY_LINK, {}),
    "POST /views/reviews/rules": (GM, TIES),
    "POST /views/reviews/import": (GM | {"invitation"}, {"files": [ROSTER]}),
    "POST /views/reviews/downtime": (JOINED, {"span": "1d"}),
    "GET /views/calendar": (JOINED, {}),
    "GET /views/plan": (JOINED, {}),
    "GET /views/ledger": (WREN, OWN),
    "GET /views/search": (JOINED, {"search": "success"}),
    "GET /views/redo": (GM, {}),
    "GET /views/price": (JOINED, {}),
    "GET /views/frame": (ANY_LINK, {}),
    "GET /views/home": (ANY_LINK, {}),
    "GET /views/build": (GM | {"invitation"}, {}),
    "GET /views/entries": (JOINED, {}),
    "GET /views/events": (JOINED, {"after": 0}),
    "GET /views/options": (WREN, STEALTH),
    "GET /views/corrections": (GM, OWN),
    "GET /views/npcs": (GM, {}),
    "GET /views/amend": (GM, {"entry": 1}),
    "GET /views/party": (GM, {}),
    "GET /views/character": (WREN, OWN),
    "GET /views/projects": (JOINED, {}),
    "GET /views/project": (JOINED, MAP),
    "GET /views/links": (GM, {}),
    "GET /views/link": (GM, {"handle": "x"}),
    "GET /views/undo": (GM, {}),
    "GET /views/distribution": (JOINED, {"roll": "d6"}),
    "GET /views/odds": (JOINED, {}),
    "GET /views/compare": (JOINED, {}),
    "GET /views/forecast": (JOINED, {}),
    "POST /views/previews/check": (WREN, STEALTH),
    "POST /views/previews/contest": (GM, CONTEST),
}
OPEN_TO_ALL = {*ADDRESSES, "/static/{name:str}", "/api/openapi.json", "/pass"}
# For the GM these would replace the campaign or open the server, so other tests use them.
REFUSED_TO_OTHERS = ["POST /api/campaign", "POST /api/campaign/restore", "POST /api/network"]


def test_the_list_above_has_every_route(campaign):
    routes = create_app(LiveTable(campaign._store, Site("", False))).routes
    found = {
        f"{method} {route.path}"
        for route in routes
        for method in route.methods - {"OPTIONS"}
        if route.path not in OPEN_TO_ALL
    }
    named = {f"GET /views/{name}" for name in VIEWS | HEAVY_VIEWS}
    named |= {f"POST /views/previews/{name}" for name in PREVIEWS}
    assert {each for each in found if "{" not in each} | named == {*ROUTES, *REFUSED_TO_OTHERS}


@pytest.mark.parametrize("route", REFUSED_TO_OTHERS)
def test_only_the_gm_touches_the_file_or_the_server(route, campaign, table):
    campaign.backup("copy")
    campaign.roll("d6")
    tokens = [table.link("Wren")["token"], campaign.links.invite().token, "x" * 32]
    send = {"url": route.split()[1], "content": Path("copy").read_bytes()}
    assert [table.client(token=each).post(**send).status_code for each in tokens] == [403, 403, 401]
    assert campaign.latest == 3


def fits(answer, described, route, status):
    method, path = route.lower().split()
    content = described["paths"][path][method]["responses"][str(status)]["content"]
    schema = content["application/json"]["schema"] | {"components": described["components"]}
    jsonschema.Draft202012Validator(schema).validate(answer)


def test_who_may_call_each_route(campaign, table):
    campaign.party.edit("Wren", *[LevelUp()] * 5)
    campaign.purse("Wren", add=5)
    campaign.effects.add("Wren", "curse", plus=-1)
    campaign.projects.new("map", who="Wren", check="history", total=5000)
    campaign.downtime("2d", faces=[1, 1])
    campaign.contest(0, 0, faces=[1, 1])
    campaign.npcs.new("Guard")
    campaign.effects.add("Wren", "guidance")
    open_now = {"number": campaign.requests.new("stealth").request.number}
    open_now["entry"] = campaign.check("Wren", "stealth", dc=30).entry_id
    clients = {who: table.client(who) for who in JOINED}
    clients |= {"nobody": table.client(), "a guess": table.client(token="x" * 32)}
    found, expected = {}, {}
    described = clients["nobody"].get("/api/openapi.json").json()
    for route, (allowed, given) in ROUTES.items():
        method, path = route.split()
        invitation, spare = campaign.links.invite().token, campaign.links.invite()
        real = open_now | {"token": spare.token, "handle": spare.handle}
        given = {name: real.get(name, given[name]) for name in given}
        for who, client in (clients | {"invitation": table.client(token=invitation)}).items():
            campaign.roll("d6")  # something to undo, and something to redo
            campaign.roll("d6")
            campaign.undo()
            before = campaign.latest
            with client.stream(
                method, path, **{"json" if method == "POST" else "params": given}
            ) as got:
                found[route, who] = got.status_code
                is_json = got.headers["content-type"] == "application/json"
                if is_json and path.startswith("/api") and "content-disposition" not in got.headers:
                    fits(json.loads(got.read()), described, route, got.status_code)
            expected[route, who] = 200 if who in allowed else 403 if who in ANY_LINK else 401
            if campaign.latest != before:
                assert got.status_code == 200
                campaign.undo()
        campaign.links.revoke(invitations=True)
    assert found == expected


def test_what_a_player_cannot_do_even_as_their_own_character(campaign, player):
    campaign.purse("Wren", add=10)
    campaign.projects.new("map", who="Wren", check="history", total=50)
    campaign.projects.new("wall", who="Brann", check="history", total=50)
    number = campaign.requests.new("stealth").request.number
    before = campaign.latest
    rolls = {
        "checks": {"skill": "stealth"},
        "projects/work": {"name": "map"},
        "requests/answer": {"number": number},
    }
    for route, body in rolls.items():
        assert "seed the dice" in player.refused(403, route, **body, seed=0)
        assert "overrule" in player.refused(403, route, **body, force=True)
    for route, body in [
        ("rolls", {"expression": "d20", "seed": 0}),
        ("rolls", {"expression": "d20", "secret": True}),
        ("checks", {"skill": "stealth", "secret": True}),
        ("checks", {"skill": "stealth", "dc": 5, "hide_dc": True}),
        ("checks", {"skill": "stealth", "who": "party"}),
        ("checks", {"skill": "stealth", "who": ["Wren", "Br"]}),
        ("checks", {"skill": "stealth", "who": []}),
        ("checks", {"who": "+20"}),
        ("purse", {"add": 1}),
        ("purse", {"add": 0.01, "spend": 0.01}),
        ("purse", {"who": "party", "spend": 1}),
        ("sheet/spend", {"skill": "stealth", "points": -1}),
        ("sheet/set", {"scores": {"dex": 30}}),
        ("sheet/set", {"tools": ["lute"]}),
        ("sheet/set", {"drop_expertise": ["stealth"], "expertise": ["arcana"]}),
        ("projects/work", {"name": "wall"}),
        ("projects/work", {"name": "map", "note": "I find a hoard"}),
        ("projects/work", {"name": "map", "who": "Brann"}),
    ]:
        assert player.post(f"/api/{route}", json=body).status_code == (
            422 if body.get("who") == [] else 403
        ), (route, body)
    assert campaign.latest == before


def test_a_player_cannot_replace_an_effect(campaign, player):
    campaign.effects.add("Wren", "curse", malus="d8")
    assert "already has CURSE" in player.refused(422, "effects", name="CURSE", plus=1, uses=1)
    assert campaign.effects.on("Wren")["Wren"][0].malus == "d8"


def test_typed_dice_are_marked_and_can_be_turned_off(gm, player):
    assert player.do("checks", skill="stealth", faces="11")["by_hand"] is True
    gm.do("settings", typed_dice=False)
    assert "do not enter dice" in player.refused(403, "checks", skill="stealth", faces=[20])
    assert "do not enter dice" in player.refused(403, "rolls", expression="d20", faces=[20])
    assert "by hand" not in player.get("/views/options?skill=stealth").text
    assert gm.do("checks", who="Wren", skill="stealth", faces=[11])["total"] == 17


def test_no_secret_reaches_a_player(gm, player):
    """The DC, the secret totals and the margins are all numbers that hold 777."""
    hidden = {"skill": "stealth", "dc": 97_777, "hide_dc": True}
    with player.events() as api, player.events("/views/events?after=0") as page:
        gm.do("checks", who="Wren", skill="stealth", plus=7771, secret=True)
        gm.do("rolls", expression="7772", secret=True)
        side = {"who": "Wren", "skill": "arcana", "plus": 7773}
        gm.do("contests", first=side, opponents=[{"who": 7775}], faces=[1, 1], secret=True)
        gm.do("contests/settle", winner="first")
        gm.do("undo")
        gm.do("checks", who="Wren", **hidden, faces=[1])
        gm.do("checks", who="party", **hidden, faces=[1, 1])
        number = gm.do("requests", **hidden)["number"]
        seen = [
            player.get(path).text
            for path in ("/api/requests", "/views/home", f"/views/options?request={number}")
        ]
        seen.append(player.refused(422, "requests/answer", number=number, faces=[21]))
        gm.do("requests/answer", number=number, who="Brann", faces=[1])
        answer = player.do("requests/answer", number=number, faces=[1])
        last = gm.do("rolls", expression="1 # the end")
        streams = [[*takewhile(lambda each: "the end" not in str(each), s)] for s in (api, page)]
    assert last["total"] == 1
    assert [each["kind"] for each in streams[0]] == [
        *("check", "group-check", "request", "check", "check", "verdict")
    ]
    assert [each["success"] for each in answer["changes"]] == [False, False]
    assert not {"dc", "chance", "margin", "dc_name"} & {*answer["changes"][0], *streams[0][0]}
    paths = ("/api/log", "/api/log/export", "/api/log/export?format=csv", "/views/entries")
    seen += [str(answer), *map(str, streams), *(player.get(path).text for path in paths)]
    assert [text for text in seen if "777" in text] == []
    assert all("777" in gm.get(path).text for path in ("/api/log", "/views/entries"))


def test_an_invitation_builds_one_character_and_becomes_their_link(table, gm):
    guest = table.client(token=gm.do("links/invite")["token"])
    answers = ["bard"]
    assert "still open" in guest.refused(422, "party/join", name="Zoë", answers=answers)
    while question := guest.do("builder", name="Zoë", answers=answers)["question"]:
        answers.append(None if question["skip"] else question["options"][0]["name"])
    sent = {"json": {"name": "Zoë", "answers": answers}, "headers": {"Idempotency-Key": "1"}}
    first, again = (guest.post("/api/party/join", **sent).json() for _ in range(2))
    assert first == again
    assert guest.read("me")["who"] == first["who"] == "Zoë"
    assert guest.read("sheet")["classes"] == {"bard": 1}
    guest.refused(403, "party/join", name="Another", answers=answers)
    assert gm.read("links")["invitations"] == []


@pytest.mark.parametrize("by", ["the api", "the command line"])
def test_a_revoked_link_ends_at_once_with_its_streams(by, cli, table, gm, player):
    with player.events() as events:
        if by == "the api":
            answer = gm.do("links/revoke", token=table.link("Wren")["token"])
        else:
            answer = cli.json("revoke Wren")
        gm.do("rolls", expression="d6")
        assert [*events] == []
    player.refused(401, "checks", skill="stealth")
    assert table.client(token=answer["renewed"][0]["token"]).read("me")["who"] == "Wren"
    assert table.client("Brann").read("me")["who"] == "Brann"


def test_a_link_follows_its_character_and_not_the_name(campaign, player):
    campaign.party.remove("Wren")
    assert player.get("/api/me").status_code == 401
    campaign.undo()
    assert player.read("me")["who"] == "Wren"
    campaign.party.remove("Wren")
    campaign.party.add("wren.toml")
    assert player.get("/api/me").status_code == 401
    newcomer = campaign.links.all()[-1]
    campaign.undo()
    campaign.undo()
    assert (newcomer.who, campaign.links.find(newcomer.token)) == ("Wren", None)


def test_tokens_are_in_no_export_backup_or_log(campaign, table, gm):
    invitation = gm.post("/api/links/invite", headers={"Idempotency-Key": "1"}).json()
    tokens = [invitation["token"], *(table.link(who)["token"] for who in JOINED)]
    gm.do("links/revoke", token=table.link("Brann")["token"])
    tokens += [link.token for link in campaign.links.all()]
    campaign.export("all.json")
    campaign.backup("copy")
    written = b"".join(Path(name).read_bytes() for name in ("all.json", "copy"))
    written += gm.get("/api/log").content + repr(campaign.links.all()).encode()
    assert min(map(len, tokens)) >= 32
    assert [token for token in tokens if token.encode() in written] == []
    with closing(sqlite3.connect("copy")) as copy, Campaign.open("copy") as opened:
        assert copy.execute("SELECT count(*) FROM links").fetchone() == (0,)
        assert len(opened.party.members()) == 2


def test_no_request_can_name_a_file(gm):
    Path("house.toml").write_text('extends = "skill-points"\nname = "skill-points"')
    assert "no ruleset" in gm.refused(422, "compare", rules="house.toml")
    assert "is for house.toml" in gm.refused(422, "party/add", sheet='name="A"\nrules="house.toml"')
    assert "no character" in gm.refused(422, "checks", who="odo.toml", skill="stealth")
    for name in ("..%2fapp.py", "%00", "x" * 5000, "main.js/x"):
        assert gm.get(f"/static/{name}").status_code == 404


def test_other_sites_get_nothing(table):
    stranger = table.client()
    asked = {"Origin": "https://other.example", "Access-Control-Request-Method": "POST"}
    responses = [
        stranger.options("/api/checks", headers=asked),
        stranger.get("/"),
        table.client("gm").get("/api/log", headers=asked),
    ]
    for response in responses:
        assert not {"access-control-allow-origin", "set-cookie"} & {*response.headers}
        assert "frame-ancestors 'none'" in response.headers["content-security-policy"]
        assert response.headers["referrer-policy"] == "no-referrer"
    assert "Wren" not in responses[1].text
