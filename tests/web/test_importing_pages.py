"""Bringing characters in on the pages: seen first, and then added."""

import json
from base64 import b64encode
from pathlib import Path

import openpyxl
from crowded import MISFITS
from playing import fault, follow, newest, press, saved, unfold
from playwright.sync_api import expect

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const options = { dataTransfer, bubbles: true, cancelable: true };
    return !document.querySelector("h1").dispatchEvent(new DragEvent("drop", options));
}"""


def names(campaign):
    return [each.sheet.name for each in campaign.party.members()][2:]


def test_the_gm_sees_the_result_adds_it_and_later_updates_it(campaign, desk, phone):
    Path("notes.pdf").write_bytes(b"%PDF-1.7")
    Path("markup.csv").write_text("name,level\n<img src=x onerror=alert(1)>,2")
    follow(desk, "Party")
    files = ["yara.json", "party.csv", "notes.pdf", "markup.csv"]
    desk.get_by_label("Drop files here").set_input_files(files)
    press(desk, "See the result")
    dialog = desk.locator("dialog")
    expect(dialog.get_by_role("heading")).to_have_text("Add 4 characters?")
    expect(dialog).to_contain_text("notes.pdf: It is a PDF.")
    dialog.get_by_text("Yara").click()
    expect(dialog.get_by_text("@abilities.wis.mod")).to_be_visible()
    assert names(campaign) == []
    press(desk, "Add them")
    expect(desk.locator("#members li")).to_have_count(6)
    expect(newest(phone)).to_contain_text("<img src=x")
    assert campaign.purse("Yara").gp == 25.8

    # A file of a real export's size, dropped anywhere on the page
    yara = json.loads(Path("yara.json").read_text())
    yara["items"][0]["system"] |= {"levels": 6, "description": "a" * 6 * 2**20}
    assert desk.evaluate(DROP, ["yara.json", json.dumps(yara)])
    expect(dialog.get_by_role("heading")).to_have_text("Update 1 character?")
    expect(dialog).to_contain_text("Ranger 6")
    press(desk, "Update")
    expect(desk.locator("#members")).to_contain_text("level 6, Ranger")
    assert campaign.purse("Yara").gp == 25.8


def test_a_refusal_is_shown_by_the_field_and_cancelling_adds_nobody(campaign, desk):
    Path("bad.csv").write_text("name,str,skills\nIo,0,Pursuasion")
    follow(desk, "Party")
    field = desk.get_by_label("Drop files here")
    field.set_input_files("bad.csv")
    press(desk, "See the result")
    expect(desk.get_by_role("alert")).to_contain_text("Row 2, skills")
    assert "Row 2, str" in fault(desk)[1]
    field.set_input_files("yara.json")
    press(desk, "See the result")
    press(desk, "Cancel")
    assert names(campaign) == []


def test_an_invited_player_uploads_in_place_of_building(campaign, invitation, visit):
    page = visit(invitation(), phone=True)
    expect(page.locator("#upload")).to_contain_text("Export Data")
    page.get_by_label("Your character's file").set_input_files("yara.json")
    press(page, "See the result")
    expect(page.locator("dialog")).to_contain_text("+4 Stealth")
    assert (page.evaluate(MISFITS), names(campaign)) == ([], [])
    press(page, "Join the party")
    expect(page.get_by_role("heading", name="Skills")).to_be_visible()
    page.reload()
    expect(page.locator("h1")).to_have_text("Yara")


def test_npcs_from_files_and_rosters_to_download(campaign, desk):
    follow(desk, "Party")
    unfold(desk, "Download them as a roster")
    rows = openpyxl.load_workbook(saved(desk, "The party for Excel")).active["A"]
    assert [each.value for each in rows] == ["Name", "Brann", "Wren"]
    unfold(desk, "Start from an empty roster")
    assert saved(desk, "A template as CSV").read_text("utf-8-sig").count("\n") == 1
    follow(desk, "NPCs")
    desk.get_by_label("Drop files here").set_input_files("party.csv")
    press(desk, "See the result")
    press(desk, "Add them")
    expect(desk.locator("#npcs li")).to_have_count(2)
    assert names(campaign) == []


def test_a_retried_upload_adds_once(campaign, gm):
    content = b64encode(Path("yara.json").read_bytes()).decode()
    body, key = {"files": [{"name": "y", "content": content}]}, {"Idempotency-Key": "k"}
    first, again = (gm.post("/api/party/import", json=body, headers=key) for _ in range(2))
    assert (again.json(), again.headers["Idempotent-Replayed"]) == (first.json(), "true")
    assert '"replace": true at /api/party/import' in gm.refused(422, "party/import", **body)
    assert (names(campaign), first.json()["characters"][0]["gp"]) == (["Yara"], 25.8)
