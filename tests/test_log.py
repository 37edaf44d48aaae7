import csv
import io
import re
from pathlib import Path

import pytest

from rollwright import Attempt, NotAllowedError, write_markdown

PLAYERS_VIEWS = ["log", "log --json", "log --who Wren", "log --csv -", "log --markdown -"]


def kinds(cli, options=""):
    return [entry["kind"] for entry in cli.json(f"log {options}")["entries"]]


def test_an_entry_holds_who_when_the_formula_and_every_face(campaign, cli):
    campaign.check("Wren", "stealth", advantage=True, dc=15, faces=[4, 17])
    entry = cli.json("log")["entries"][-1]
    assert (entry["kind"], entry["who"], entry["total"], entry["by_hand"]) == (
        "check",
        "Wren",
        23,
        True,
    )
    assert entry["expression"] == "2d20kh1 + 2 + 2 + 2"
    assert [die["face"] for die in entry["terms"][0]["dice"]] == [4, 17]
    assert entry["at"].endswith("+00:00")


def test_filters_and_pages(campaign, cli):
    campaign.projects.new("map", who="Wren", check="history", total=99)
    campaign.projects.work("map", who="Brann", faces=[9])
    campaign.check("Brann", "stealth")
    campaign.group_check("stealth")
    assert kinds(cli, "--who bra") == ["join", "work", "check", "group-check"]
    assert kinds(cli, "--project map") == ["project", "work"]
    assert kinds(cli, "--project map --who Brann --kind Work") == ["work"]
    assert kinds(cli, "--last 2 --before 5") == ["project", "work"]
    assert "--before 5" in cli.text("log --last 2")
    assert "Did you mean check" in cli.refusal("log --kind chek")
    campaign.party.remove("Brann")
    assert kinds(cli, "--who Brann")[-1] == "leave"


def test_the_whole_log_comes_in_order_however_long(campaign, cli):
    for _ in range(260):
        campaign.purse("party", add=1)
    assert [entry["id"] for entry in cli.json("log --all")["entries"]] == [*range(1, 523)]
    assert len(cli.text("log --all").splitlines()) >= 523
    assert len(kinds(cli)) == 50


@pytest.mark.parametrize("view", [*PLAYERS_VIEWS, "log --all --markdown -"])
def test_a_secret_roll_leaves_no_trace_for_players(campaign, cli, view):
    before = cli.text(view)
    campaign.check("Wren", "insight", secret=True)
    campaign.group_check("insight", dc=9, secret=True)
    campaign.contest(Attempt("Wren", "insight"), 0, secret=True, faces=[3, 3])
    campaign.settle("first")
    campaign.undo()
    assert cli.text(view) == before
    assert kinds(cli, "--secrets")[2:] == ["check", "group-check", "contest", "ruling", "undo"]


@pytest.mark.parametrize("view", PLAYERS_VIEWS)
@pytest.mark.parametrize("who", ["Wren", "party"])
def test_players_cannot_tell_one_hidden_dc_from_another(cli, view, who):
    shown = []
    for dc in (9, 16):
        file = f"--campaign {dc}.rollwright"
        cli.text(f"campaign new --rules skill-points {file}")
        cli.text(f"party add wren.toml {file}")
        cli.text(f"check {who} stealth --dc {dc} --hide-dc --faces 12 {file}")
        shown.append(re.sub(r"\d\d:\d\d(:\d\d)?|\d{4}-\d\d-\d\d", "", cli.text(f"{view} {file}")))
        assert f"DC {dc}" in cli.text(f"log --secrets {file}")
    assert shown[0] == shown[1]
    assert "success" in shown[0]


def test_a_recap_drops_secrets_even_from_the_gms_entries_and_what_was_undone(campaign):
    campaign.check("Wren", "insight", secret=True)
    campaign.check("Wren", "arcana")
    campaign.undo()
    recap = io.StringIO()
    write_markdown(campaign.entries(secrets=True), recap)
    assert recap.getvalue().count("\n- ") == 2


def test_names_and_notes_stay_text_in_files(campaign, cli):
    campaign.projects.new("=cmd|x", who="Wren", check="history", total=99)
    campaign.projects.work("=cmd|x", faces=[9], note="<img src=x> [a](http://b) *é*\n# \x1b")
    campaign.purse("Wren", add=9, spend=2.5)
    cli.text("log --csv log.csv")
    rows = list(csv.DictReader(Path("log.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (rows[3]["project"], rows[3]["text"][:3], rows[4]["gp"]) == ("'=cmd|x", "'=c", "6.5")
    assert r"\<img src=x\> \[a\](http\://b) \*é\* \# \\x1b" in cli.text("log --markdown -")
    assert "already exists" in cli.refusal("log --csv log.csv")


def test_undo_skips_what_is_already_undone(campaign):
    for amount in (1, 10):
        campaign.purse("Wren", add=amount)
    campaign.undo()
    campaign.purse("Wren", add=100)
    assert [campaign.undo()[0].fact.added for _ in range(2)] == [10_000, 100]
    assert [entry.undone for entry in campaign.log(kind="purse").entries] == [True] * 3
    assert len(campaign.undo()) == 2
    with pytest.raises(NotAllowedError, match="nothing left"):
        campaign.undo()


def test_a_search_goes_by_what_the_reader_is_shown(campaign, cli):
    campaign.check("Wren", "stealth", dc=27, hide_dc=True, faces=[3])
    campaign.purse("Brann", add=1, note="Éowyn’s silver key")
    for search, found in (
        ("27", []),
        ("20", []),
        ("d20 9", [3]),
        ("-1", []),
        ("FAILURE wren", [3]),
        ("key éowyn's", [4]),
        ("gold key", []),
    ):
        assert [entry.id for entry in campaign.log(search=search).entries] == found
    assert [entry.id for entry in campaign.entries(search="27", secrets=True)] == [3]
    assert cli.text("log --search silver --markdown -").count("\n- ") == 1


@pytest.mark.parametrize("last", [1, 2, 50])
def test_paging_through_a_search_finds_each_entry_once(last, campaign, monkeypatch):
    monkeypatch.setattr("rollwright.actions.log.MOST_SEARCHED", 4)
    wanted = [campaign.roll(f"d6 # {'hay' if at % 7 > 2 else 'pin'}") for at in range(20)]
    found, page = [], None
    while page is None or page.more:
        page = campaign.log(search="pin", last=last, before=page and page.before)
        found[:0] = [entry.id for entry in page.entries]
    assert found == [each.entry_id for each in wanted if each.roll.source == "pin"]
