"""The API's answers, its retries and its limits."""

import json
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import product
from pathlib import Path

import psutil
import pytest
from running import Table


def test_answers_are_what_the_commands_print(cli, campaign, gm):
    campaign.projects.new("map", who="Wren", check="history", total=50)
    for command, route, query in [
        ("sheet show Wren", "sheet", {"who": "Wren"}),
        ("party list", "party", {}),
        ("party grid", "party/grid", {}),
        ("purse party", "purse", {"who": "party"}),
        ("project show map", "projects/show", {"name": "map"}),
        ("rules show skill-points", "rules", {}),
        ("log --secrets", "log", {}),
    ]:
        assert gm.read(route, **query) == cli.json(command)
    stealth = {"who": "Wren", "skill": "stealth"}
    for command, route, body in [
        ("check Wren stealth --dc 15 --seed 4", "checks", stealth | {"dc": 15, "seed": 4}),
        ("check Wren stealth --dc 0 --odds", "checks/odds", stealth | {"dc": 0}),
        ("check party stealth --faces 3,4", "checks", stealth | {"who": "party", "faces": "3 4"}),
        ("check +2 --seed 1", "checks", {"who": "+2", "seed": 1}),
        ("roll 2d6 --who Wren --seed 1", "rolls", {"who": "Wren", "expression": "2d6", "seed": 1}),
        (
            "contest Wren stealth vs +2 --seed 1",
            "contests",
            {"first": stealth, "opponents": [{"who": "+2"}], "seed": 1},
        ),
        ("odds 4d6kh3 --dc 15", "odds", {"expression": "4d6kh3", "dc": "difficult"}),
        ("compare srd-5e --level 1-3", "compare", {"rules": "srd-5e", "level": "1-3"}),
        ("forecast Wren stealth --total 50", "forecast", stealth | {"total": 50}),
        ("price --total 100 --budget 1000", "price", {"total": 100, "budget": 1000}),
    ]:
        assert gm.do(route, **body) == cli.json(command)


def test_a_refusal_has_one_cause_and_a_remedy_for_whoever_reads_it(cli, gm, player):
    lute = {"who": "Wren", "skill": "lute", "ability": "cha"}
    on_a_page = gm.post("/api/checks", json=lute, headers={"Rollwright-Page": "yes"})
    remedy = "Wren has no Lute. Put that right on the sheet. Or overrule it with"
    assert cli.refusal("check Wren lute --ability cha") == f"Error: {remedy} --force.\n"
    assert gm.refused(422, "checks", **lute) == f'{remedy} "force": true.'
    assert on_a_page.json()["error"] == f'{remedy} "Overrule what is missing" in the options.'
    assert player.refused(422, "checks", **lute) == "Wren has no Lute. Ask the GM."
    assert gm.refused(422, "requests", **lute) == "Wren has no Lute. Put that right on the sheet."
    assert gm.refused(422, "rolls", expression="6#d6").startswith(
        "# starts a comment, so this rolls no dice. Give only the dice.\n"
    )


def test_what_only_the_campaigns_own_program_can_give_is_no_key(gm, player):
    for key in ("at_hand", "effects", "rules"):
        assert key in gm.refused(400, "checks", who="Wren", skill="lute", **{key: []})
    assert "advantage" in player.refused(400, "checks", skill="stealth", advantage="false")
    assert player.do("effects", name="Luck", bonus=None, plus=1)["changes"][0]["who"] == "Wren"
    assert player.read("suggestions", topic="skill", typed="ste") == {"names": ["Stealth"]}


def test_every_answer_is_described_in_full(table):
    described = table.client().get("/api/openapi.json").json()
    schemas = described["components"]["schemas"]
    answers = [
        schemas[option["$ref"].rpartition("/")[2]]
        for path in described["paths"].values()
        for operation in path.values()
        if (content := operation["responses"]["200"]["content"].get("application/json"))
        for option in content["schema"].get("anyOf", [content["schema"]])
    ]
    assert len(answers) >= 62
    assert [each["title"] for each in answers if not each["required"]] == []


def test_malformed_requests_are_refused_with_their_cause(campaign, gm):
    before = campaign.latest
    assert "secert" in gm.refused(400, "checks", who="Wren", skill="stealth", secert=True)
    assert "expression" in gm.refused(400, "rolls")
    assert "64 KB" in gm.refused(413, "rolls", expression="1" * 70_000)
    for content in (b"", b"{", b"[]", b"null", b"\xff", b"[" * 30_000, b'{"expression":"\\ud800"}'):
        response = gm.post("/api/rolls", content=content)
        assert (response.status_code, [*response.json()]) == (400, ["error"]), content[:9]
    for path, status in (("/api/log?last=0", 400), ("/api/no/such", 404), ("/api/nothing", 404)):
        assert (gm.get(path).status_code, [*gm.get(path).json()]) == (status, ["error"])
    assert campaign.latest == before


def test_a_request_that_is_sent_many_times_at_once_rolls_and_charges_once(campaign, table, player):
    campaign.purse("Wren", add=100)
    campaign.projects.new("map", who="Wren", check="history", total=5000, cost=10)

    def work(key="tap", name="map"):
        return player.post(
            "/api/projects/work", json={"name": name}, headers={"Idempotency-Key": key}
        )

    with ThreadPoolExecutor(8) as threads:
        answers = {response.text for response in threads.map(work, ["tap"] * 16)}
    table.stop()
    table.start(table.port)
    assert answers == {work().text}
    assert (campaign.purse("Wren").gp, campaign.projects.show("map").project.checks) == (90, 1)
    assert "different request" in work(name="ma").json()["error"]
    assert work("another").json()["checks"] == 2


def test_a_key_is_one_links_own_and_a_refusal_does_not_use_it(campaign, gm, player):
    sent = {"json": {"who": "Wren", "spend": 1}, "headers": {"Idempotency-Key": "1"}}
    assert player.post("/api/purse", **sent).status_code == 422
    campaign.purse("Wren", add=5)
    assert [each.post("/api/purse", **sent).json()["gp"] for each in (player, gm)] == [4, 3]


def test_undo_can_insist_on_what_it_has_seen(campaign, gm):
    seen = campaign.latest
    campaign.check("Wren", "stealth")
    assert "Something new" in gm.refused(422, "undo", seen=seen)
    assert gm.do("undo", seen=seen + 1)["undone"][0]["kind"] == "check"


def test_dice_and_odds_are_limited(gm, player):
    for body in ({"plus": "501d6"}, {"plus": ["300d6"] * 2}, {"plus": "(@level)d99rr<99"}):
        assert "at most 500 dice" in player.refused(422, "checks", skill="stealth", **body)
    assert "at most 20" in player.refused(422, "checks", skill="stealth", plus=["1"] * 21)
    assert "500 dice" in player.refused(422, "rolls", expression="10000d6")
    for route in ("checks", "checks/odds"):
        assert "work limit" in player.refused(422, route, skill="stealth", dc=9, plus="d999999")
    assert "work limit" in player.refused(422, "effects", name="heavy", plus="d999999")
    assert "work limit" in player.refused(422, "effects", name="heavy", plus="d99999")
    player.do("effects", name="one", plus="300d1")
    assert "500 dice" in player.refused(422, "effects", name="two", plus="300d1")
    assert "50,000 totals" in player.refused(422, "odds", expression="d999999")
    assert "10,000 rows" in gm.refused(422, "compare", rules="srd-5e", level="1-20", dc="1-999")
    assert player.do("odds", expression="1000d20")["max"] == 20_000


def test_the_table_plays_on_while_odds_are_being_worked_out(table, gm, player):
    def odds():
        return player.post("/api/odds", json={"expression": "d6"}).status_code

    odds()
    (worker,) = psutil.Process(table.process.pid).children()
    worker.suspend()  # as if the odds took for ever
    with ThreadPoolExecutor(9) as threads:
        try:
            jobs = as_completed([threads.submit(odds) for _ in range(9)])
            assert next(jobs).result() == 429
            assert player.do("checks", skill="stealth", faces=[1])["total"] == 7
            assert "Call for a check" in gm.get("/views/home").text
        finally:
            worker.resume()
        assert [job.result() for job in jobs] == [200] * 8


def test_one_link_cannot_flood_the_table(table, player):
    statuses = [player.get("/api/me").status_code for _ in range(610)]
    assert (statuses.count(200), statuses[-1]) == (600, 429)
    assert "Wait a minute" in player.refused(429, "checks", skill="stealth")
    assert table.client("Brann").read("me")["who"] == "Brann"


def test_a_view_refuses_an_odd_query_without_a_5xx(gm):
    queries = {
        "entries": {"before": "9"},
        "options": {"who": "Wren", "skill": "stealth", "request": "", "project": ""},
        "character": {"who": "Wren"},
        "build": {"name": "Io", "answer": "monk", "at": "1", "given": "2"},
        "distribution": {"roll": "d6", "dc": "3"},
        "odds": {"roll": "d6", "dc": "3"},
        "compare": {"rules": "srd-5e", "level": "1", "dc": "9", "modifier": "1", "match": ""},
        "forecast": {
            "total": "9",
            "modifier": "1",
            "cost": "1",
            "time": "1d",
            "deadline": "1w",
            "who": "",
        },
        "price": {"total": "9", "duration": "", "budget": "1", "skill": "", "advantage": "on"},
        "search": {
            "search": "wren",
            "who": "Wren",
            "project": "",
            "kind": "join",
            "before": "9",
            "last": "1",
        },
    }
    for view, query in queries.items():
        assert gm.get(f"/views/{view}", params=query).status_code == 200
        for name, odd in product(query, ["", "0", "-1", "9" * 20, "\0", "party", "1,x", "999"]):
            status = gm.get(f"/views/{view}", params=query | {name: odd}).status_code
            assert status in (200, 422), (view, name, odd)
    assert "not open" in gm.get("/views/options?who=Wren&request=9").text


def test_a_ruling_is_for_the_contest_that_the_gm_saw(campaign, gm):
    campaign.contest(0, 0, faces=[1, 1])
    campaign.contest(0, 0, faces=[2, 2])
    assert "no longer the latest" in gm.refused(422, "contests/settle", winner="first", entry=3)
    assert gm.do("contests/settle", winner="first", entry=4)["entry"] == 4


def test_a_sheet_can_be_sent_as_notepad_saves_it(gm):
    text = Path("wren.toml").read_text().replace("Wren", "Robin").replace("\n", "\r\n")
    assert gm.do("party/add", sheet=f"\ufeff{text}")["who"] == "Robin"


@pytest.mark.parametrize("who", ["gm", "Hedda"])
def test_every_answer_to_any_request_fits_the_description(who):
    # Generated names seldom match, so the sample campaign's own are offered too.
    Path("schemathesis.toml").write_text(
        "[dictionaries.who]\nvalues = ['Hedda', 'Quill', 'party', '+2']\n"
        "[dictionaries.skill]\nvalues = ['stealth', 'arcana,history', 'smiths-tools']\n"
        "[dictionaries.name]\nvalues = ['map', 'the', 'guidance']\n"
        "[parameters]\n"
        + "".join(
            f'"body.{name}" = {{ dictionary = "{name}", probability = 0.8 }}\n'
            for name in ("who", "skill", "name")
        )
    )
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    # Or most of a player's requests would only be told to wait.
    unlimited = (
        "import rollwright.web.app as app, rollwright.__main__ as start\n"
        "app.MOST_A_MINUTE = 10**6; start.main()"
    )
    with Table("demo", program=("-c", unlimited)) as table:
        token = table.link(who)["token"]
        done = subprocess.run(
            [
                *(Path(sys.executable).with_name("schemathesis"), "run"),
                *(f"{table.url}/api/openapi.json", "--header", f"Authorization: Bearer {token}"),
                *("--checks", checks, "--exclude-path", "/api/events"),
                *("--exclude-path", "/api/links/revoke"),  # it would revoke its own link
                *("--exclude-path", "/api/network"),  # it would listen beyond loopback
                *("--phases", "coverage,fuzzing", "--max-examples", "30", "--seed", "1"),
                *("--report-har-path", "requests.har"),
            ],
            capture_output=True,
            text=True,
        )
        described = json.loads(table.client().get("/api/openapi.json").text)
    assert done.returncode == 0, done.stdout + done.stderr
    exchanges = json.loads(Path("requests.har").read_text())["log"]["entries"]
    statuses = Counter(each["response"]["status"] for each in exchanges)
    operations = sum(map(len, described["paths"].values()))
    assert f"Tested: {operations - 3}" in done.stdout
    assert statuses[200] > 200, statuses
    assert statuses[401] + statuses[429] <= operations  # it tries each route once with no token


def test_the_csv_is_the_commands_own_with_its_mark_for_excel(cli, gm):
    cli.text("log --secrets --csv log.csv")
    assert gm.get("/api/log/export?format=csv").content == Path("log.csv").read_bytes()
    assert gm.get("/api/log/export").content.startswith(b"# Campaign log")


def test_a_players_effect_cannot_break_the_partys_check(gm, player):
    refusal = player.refused(422, "effects", name="trick", plus="1d(@points)")
    assert "Wren's Animal Handling, under Trick, cannot be rolled" in refusal
    assert len(gm.do("checks", who="party", skill="arcana")["checks"]) == 2
