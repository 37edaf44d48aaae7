"""A GM who types one command, and never another."""

import os
import re
import sys
from pathlib import Path

import pexpect
import pytest
from playing import MONK, build, fault, fill, follow, newest, press, saved
from playwright.sync_api import expect
from running import Table

from rollwright import Campaign


def files():
    return sorted(path.name for path in Path().glob("*campaign*"))


@pytest.fixture
def unstarted():
    with Table() as table:
        yield table


def test_from_nothing_to_a_first_roll(unstarted, visit):
    gm = visit(unstarted.link("gm")["link"])
    assert files() == []
    expect(gm.get_by_role("radio")).to_have_count(9)
    fill(gm, Its_name="The Sunken Bell")
    gm.get_by_label("Players spread points").check()
    press(gm, "Start the campaign")
    expect(gm.locator("h1")).to_have_text("The Sunken Bell")
    press(gm, "Invite a new player", "#empty")
    player = visit(gm.locator("dialog input").input_value(), phone=True)
    press(gm, "Close")
    build(player, "Al", MONK)
    press(gm, "Ask the players")
    press(player, "Answer")
    expect(newest(gm)).to_contain_text("Al: Acrobatics")
    link = unstarted.link("gm")
    unstarted.stop()
    unstarted.start()
    assert (unstarted.link("gm")["token"], files()) == (link["token"], ["campaign.rollwright"])


def test_only_the_printed_link_starts_one_and_only_once(unstarted):
    gm = unstarted.client("gm")
    for stranger in (unstarted.client(), unstarted.client(token="x" * 32)):
        stranger.refused(401, "campaign", rules="srd-5e")
    assert "not been started" in gm.refused(503, "rolls", expression="d6")
    for rules in ("house-rules.toml", "../house-rules.toml", ""):
        assert "no built-in ruleset called" in gm.refused(422, "campaign", rules=rules)
    gm.refused(400, "campaign", rules="srd-5e", path="elsewhere")
    assert files() == []
    assert gm.do("campaign", rules="srd-5e", name="../x") == {
        "name": "../x",
        "rules": "srd-5e",
        "day": 0,
    }
    assert "already" in gm.refused(422, "campaign", rules="d20-plus")
    assert (gm.read("campaign")["rules"], files()) == ("srd-5e", ["campaign.rollwright"])


def test_the_first_page_notices_a_campaign_that_a_command_started(unstarted, visit, cli):
    gm = visit(unstarted.link("gm")["link"])
    cli.text("campaign new --rules d20-plus --name Tuesdays")
    expect(gm.locator("h1")).to_have_text("Tuesdays")


@pytest.mark.parametrize("copy", ["backup", "export"])
def test_the_first_page_restores(copy, unstarted, visit):
    with Campaign.new("old", "skill-points", name="The Fens") as old:
        old.party.add("wren.toml")
        getattr(old, copy)("saved")
    gm = visit(unstarted.link("gm")["link"])
    gm.get_by_label("A backup").set_input_files("saved")
    press(gm, "Restore it")
    expect(gm.get_by_role("alert")).to_have_text("The campaign is restored.")
    expect(gm.locator("h1")).to_have_text("The Fens")


@pytest.mark.parametrize("button", ["Download a backup", "Download an export"])
def test_a_copy_is_downloaded_and_gone_back_to(button, campaign, desk, phone):
    follow(desk, "Campaign")
    copy = saved(desk, button)
    assert re.fullmatch(r"campaign-[\d-]+\.(rollwright|json)", copy.name)
    assert all(link.token.encode() not in copy.read_bytes() for link in campaign.links.all())
    campaign.purse("Wren", add=777)
    expect(phone.locator("#heading")).to_contain_text("777 gp")
    desk.on("dialog", lambda question: question.accept())
    desk.get_by_label("A backup").set_input_files(copy)
    press(desk, "Restore it")
    expect(desk.get_by_role("alert")).to_contain_text("kept as campaign.before-restore-1")
    expect(phone.locator("#heading")).to_contain_text("· 0 gp")
    with Campaign.open("campaign.before-restore-1.rollwright") as kept:
        assert kept.purse("Wren").gp == 777


def test_a_wrong_or_huge_upload_changes_nothing(campaign, desk, gm):
    campaign.backup("whole")
    Path("cut.rollwright").write_bytes(Path("whole").read_bytes()[:9000])
    Path("empty.json").touch()
    Path("other.json").write_text('{"name": "Wren"}')
    with Path("huge.json").open("w") as huge:
        huge.truncate(257 * 2**20)
    before = campaign.path.read_bytes()
    follow(desk, "Campaign")
    desk.on("dialog", lambda question: question.accept())
    for name in ("wren.toml", "cut.rollwright", "empty.json", "other.json", "huge.json"):
        desk.get_by_label("A backup").set_input_files(name)
        press(desk, "Restore it")
        expect(desk.get_by_role("alert")).to_contain_text(re.compile(f"^{name}"))
        assert fault(desk)[0] == "A backup or an export"
    with Path("huge.json").open("rb") as huge:
        assert gm.post("/api/campaign/restore", content=huge).status_code == 413
    assert (campaign.path.read_bytes(), files()) == (before, ["campaign.rollwright"])


def test_enter_opens_a_browser_with_an_address_that_works_once(visit):
    Path("browser").write_text('#!/bin/sh\necho "Opened $1 ."\n')
    Path("browser").chmod(0o700)
    Path("tuesday.rollwright").touch()
    desktop = {name: value for name, value in os.environ.items() if name != "SSH_CONNECTION"}
    desktop |= {"DISPLAY": ":0", "BROWSER": str(Path("browser").absolute())}
    command = ["-m", "rollwright", "serve", "--port", "0"]
    with pexpect.spawn(sys.executable, command, env=desktop, encoding="utf-8") as terminal:
        terminal.expect("To serve tuesday.rollwright")
        terminal.expect(r"#seat=([\w-]+)")
        token = terminal.match[1]
        terminal.expect("Press Enter")
        terminal.sendline()
        terminal.expect(r"Opened (\S+) \.")
        address = terminal.match[1]
        assert token not in address
        expect(visit(address).locator("h1")).to_have_text("Welcome, game master")
        expect(visit(address).locator("h1")).to_have_text("No seat at this table")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0


def test_the_printed_link_can_be_revoked_before_it_is_used(unstarted, cli):
    cli.text("campaign new --rules srd-5e")
    (renewed,) = cli.json("revoke --gm")["renewed"]
    assert unstarted.client("gm").get("/api/me").status_code == 401
    assert unstarted.client(token=renewed["token"]).read("me")["role"] == "gm"
