"""All that a GM once needed a terminal for."""

from pathlib import Path

import pytest
from playing import fault, fill, follow, kinds, newest, press, saved, unfold
from playwright.sync_api import expect

from rollwright import Grant, load_ruleset, parse_sheet, to_json


def test_a_setting_is_reviewed_before_it_is_adopted(campaign, desk):
    follow(desk, "Rules")
    form = unfold(desk, "Change a setting")
    press(desk, "Review the settings")
    expect(desk.get_by_role("alert")).to_contain_text("Nothing here is changed")
    fill(form, Hours_in="30")
    press(desk, "Review the settings")
    assert fault(desk) == ("Hours in a working day", "This is out of range. Use 24 or less.")
    fill(form, Hours_in="8")
    form.get_by_label("The second side wins").check()
    form.get_by_label("succeeds without a roll").check()
    press(desk, "Review the settings")
    expect(desk.locator("dialog tr", has_text="Settings: Ties")).to_contain_text(
        "is a stalemate.The second"
    )
    press(desk, "Leave the rules")
    assert kinds(campaign) == []
    press(desk, "Review the settings")
    press(desk, "Adopt the change")
    expect(desk.locator("#heading")).to_contain_text("House rules, over skill-points")
    assert {*campaign.rules.house_rules} == {"settings.ties", "settings.automatic_success"}
    expect(form.get_by_label("The second side wins")).to_be_checked()


def test_a_skill_and_a_background_are_added_and_reach_the_players(campaign, desk, phone):
    follow(desk, "Rules")
    form = unfold(desk, "Add a skill")
    fill(form, Name="Sailing")
    form.get_by_label("Dexterity").check()
    press(desk, "Review the skill")
    expect(desk.locator("dialog table", has_text="Wren")).to_contain_text("Sailingnone+2")
    press(desk, "Adopt the change")
    expect(phone.get_by_role("button", name="Sailing +2")).to_be_visible()
    expect(form.get_by_label("Name")).to_have_value("")
    fill(unfold(desk, "Add a background"), Name="Sailor", A_point_in="Sailing", And_in="Athletics")
    press(desk, "Review the background")
    press(desk, "Adopt the change")
    expect(newest(desk)).to_contain_text("the background Sailor")
    again = load_ruleset(saved(desk, "Download them"))
    assert to_json(again) == to_json(campaign.rules)


def test_house_rules_are_uploaded_and_a_bad_file_changes_nothing(campaign, desk):
    Path("layered.toml").write_text('extends = "house-rules.toml"')
    Path("huge.toml").write_text("#" * 2**21)
    Path("latin.toml").write_bytes('name = "é"'.encode("latin-1"))
    follow(desk, "Rules")
    upload = unfold(desk, "Upload house rules").get_by_label("A ruleset file")
    for name, said in (
        ("layered.toml", "cannot extend another file"),
        ("huge.toml", "over the limit of 1 MB"),
        ("latin.toml", "not UTF-8"),
        ("wren.toml", "looks like a character's sheet"),
        ("two-dice.toml", "would become illegal"),
    ):
        upload.set_input_files(name)
        press(desk, "Review the file")
        expect(desk.get_by_role("alert")).to_contain_text(said)
        expect(upload).to_have_attribute("aria-invalid", "true")
    assert kinds(campaign) == []
    upload.set_input_files("house-rules.toml")
    press(desk, "Review the file")
    press(desk, "Adopt the change")
    expect(desk.locator("#system")).to_contain_text("the skill Sailing")


def test_every_term_of_a_project_is_changed_and_cleared(campaign, table, desk):
    campaign.projects.new(
        "map", who="Wren", check="history", ability="wis", total=50, deadline="1w"
    )
    desk.goto(f"{table.url}/project?name=map")
    form = unfold(desk, "Change its terms")
    fill(form, Check="Arcana", Or_else="Nature", Total="1,000", Needs="ink, vellum", Crew="2")
    fill(form, At_most="1 week", Deadline="None", One_check_costs="a lot")
    form.get_by_label("No breaks").check()
    press(desk, "Change it")
    assert fault(desk)[0] == "One check costs"
    fill(form, One_check_costs="5gp")
    press(desk, "Change it")
    expect(desk.locator("#standing")).to_contain_text(
        "Arcana or Nature (Wisdom) to a total of 1000. One check: 1 day and 5 gp, at most once "
        "every 7 days. Needs ink, vellum and a crew of 2. No breaks allowed."
    )
    expect(desk.locator("#heading")).to_contain_text("blocked")
    fill(
        form,
        Or_else="No choice",
        Ability="The usual",
        Needs="",
        Crew="",
        At_most="",
        One_check_costs="",
    )
    form.get_by_label("No breaks").uncheck()
    press(desk, "Change it")
    expect(desk.locator("#standing > p").first).to_have_text(
        "Arcana to a total of 1000. One check: 1 day."
    )
    expect(desk.locator("#heading")).to_contain_text("active")


def test_a_sheet_is_corrected_downloaded_and_replaced(campaign, table, desk):
    campaign.party.edit("Wren", Grant("A tutor", "arcana"))
    campaign.purse("Wren", add=7)
    desk.goto(f"{table.url}/corrections?who=Wren")
    fill(unfold(desk, "Abilities"), Or_its_modifier="16")
    press(desk, "Change the ability")
    label, said = fault(desk)
    assert (label, said.endswith("give it as a score.")) == ("Or its modifier", True)
    form = unfold(desk, "Background and picks")
    fill(form, Background="Acolyte", Take_back_a_class="Acrobatics", Make_a_class="Insight")
    press(desk, "Correct them")
    expect(desk.locator("#heading")).to_contain_text("Acolyte")
    unfold(desk, "Take back a grant")
    press(desk, "Take the grant back")
    expect(desk.get_by_text("Take back a grant")).to_have_count(0)
    follow(desk, "Wren")
    sheet = parse_sheet(saved(desk, "Download it").read_text())
    follow(desk, "Change the sheet")
    assert ("Insight" in sheet.budget.picks, sheet.background, sheet.grants) == (
        True,
        "Acolyte",
        (),
    )
    upload = unfold(desk, "Replace the sheet").get_by_label("The new sheet")
    upload.set_input_files("brann.toml")
    press(desk, "Replace it")
    assert fault(desk) == ("The new sheet file", "This is Brann's sheet. Choose one for Wren.")
    Path("older.toml").write_text('rules = "skill-points"\nlevel = 4')
    upload.set_input_files("older.toml")
    press(desk, "Replace it")
    expect(desk.locator("#heading")).to_contain_text("level 4")
    assert campaign.purse("Wren").gp == 7


def test_a_forecast_and_a_price_for_a_character_come_into_view(cli, table, visit):
    page = visit(table.link("Brann")["link"], phone=True)
    follow(page, "Odds")
    follow(page, "Forecast")
    fill(page, Template="plate-armor", Character="Brann", Total="1,000", Budget="lots")
    page.get_by_label("Advantage", exact=True).check()
    press(page, "Work it out")
    assert fault(page)[0] == "Budget"
    fill(page, Budget="9000gp")
    press(page, "Work it out")
    expected = cli.json("forecast Brann --template plate-armor --total 1,000 --advantage")
    checks = page.locator("tr", has_text="Checks")
    expect(checks).to_contain_text(f"{expected['checks']['mean']:.1f}")
    expect(checks).to_be_in_viewport()
    follow(page, "Price")
    fill(page, Total="100", The_item="2000gp")
    press(page, "Work it out")
    expect(page.get_by_text("A fair cost is 148.26 gp")).to_be_in_viewport()


def test_a_comparison_keeps_its_reference_and_says_why_it_has_no_chart(table, desk):
    desk.goto(f"{table.url}/compare?rules=srd-5e&rules=d20-plus")
    for match, shown in (
        (None, "srd-5e:expertise"),
        *[("d20-plus:average", "d20-plus:average")] * 2,
    ):
        fill(desk, **({"Match": match} if match else {}))
        with desk.expect_response("**/views/compare?*"):
            press(desk, "Work it out")
        expect(desk.locator("[data-answer]")).to_contain_text(f"as it is for {shown}.")
    fill(desk, Levels="1-9")
    press(desk, "Work it out")
    expect(desk.locator("[data-answer]")).to_contain_text("A chart holds 12 panels")


def test_the_log_is_searched_and_what_is_found_is_saved(campaign, desk):
    campaign.purse("Wren", add=5, note="the silver key")
    campaign.purse("Brann", add=5, note="a key of iron")
    for _ in range(30):
        campaign.roll("d6")
    follow(desk, "Search or save")
    follow(desk, "Search earlier entries")
    expect(desk.locator("main .entry")).to_have_count(9)
    fill(desk, With_these="KEY silver")
    press(desk, "Search")
    expect(desk.locator("main .entry")).to_have_count(1)
    assert saved(desk, "Save as a recap").read_text().count("\n- ") == 1
    fill(desk, With_these="", Character="Zed")
    press(desk, "Search")
    assert fault(desk)[0] == "Character"


@pytest.mark.parametrize(
    ("deed", "tab", "control"),
    [
        ("level up", "Sheet", "Level up"),
        ("add effects", "Sheet", "A new effect"),
        ("work on projects", "Projects", "Work on it"),
        ("enter dice", "Roll", "Dice rolled by hand"),
    ],
)
def test_what_the_gm_forbids_leaves_the_players_page(deed, tab, control, campaign, desk, phone):
    campaign.projects.new("map", who="Wren", check="history", total=50)
    follow(phone, tab)
    follow(desk, "Campaign")
    for verb, count in (("Forbid", 0), ("Allow", 1)):
        desk.get_by_role("button", name=f"{verb}: {deed}").click()
        expect(phone.locator("main").get_by_text(control, exact=True)).to_have_count(count)


def test_a_blind_request(campaign, desk, phone):
    desk.get_by_label("Blind").check()
    press(desk, "Roll for them")
    assert fault(desk)[0].startswith("Blind")
    press(desk, "Ask the players")
    press(phone, "Answer")
    expect(phone.locator("#latest")).to_contain_text("rolled for the GM's eyes")
    (answer,) = campaign.requests.all()[0].answers
    expect(desk.locator(".request")).to_contain_text(f"Wren: {answer.total}, ")
    press(desk, "Roll for the rest")
    expect(phone.locator("#latest")).to_contain_text("The answers are in")
    expect(newest(desk)).to_contain_text("The group")
    expect(phone.locator("#log .total")).to_have_text(["?", "?"])
    assert not any(word in phone.content() for word in ("uccess", "ailure", "DC 15"))


def test_an_undo_and_its_redo_are_seen_on_an_open_page(campaign, desk, phone):
    campaign.purse("Wren", add=7)
    for button, confirm, gold, undone in (("Undo", "Take", 0, 1), ("Redo", "Bring", 7, 0)):
        press(desk, button)
        expect(desk.locator("dialog")).to_contain_text("Wren gains 7 gp")
        press(desk, f"{confirm} it back")
        expect(phone.locator("#latest")).to_contain_text(f"{button}ne: Wren gains 7 gp")
        expect(phone.locator("#heading")).to_contain_text(f"· {gold} gp")
        expect(phone.locator(".entry.undone")).to_have_count(undone)
    press(desk, "Redo")
    expect(desk.get_by_role("alert")).to_contain_text("nothing to redo")


def test_a_downtime_for_two_projects_is_interrupted_and_resumed(campaign, table, visit):
    campaign.projects.new("gate", who="Brann", check="medicine", total=1)
    campaign.projects.new("wall", who="Brann", check="medicine", total=5000)
    page = visit(table.link("gm")["link"], phone=True)
    follow(page, "Projects")
    fill(page.locator("#downtime"), How_long="9d", Dice_rolled="1, 6")
    press(page, "Pass the time")
    expect(page.get_by_role("button", name="Use the 8 days left")).to_be_in_viewport()
    expect(page.locator("#time-Brann")).to_contain_text("gate stopped at a setback")
    page.reload()
    fill(page.locator("#project-gate"), What_happened="The hinge snaps.")
    press(page, "Tell the table")
    expect(page.get_by_label("What happened")).to_have_count(0)
    while left := campaign.party.member("Brann").days_left:  # another critical can stop it again
        button = page.get_by_role("button", name=f"Use the {left} day")
        button.dblclick(delay=100)
        expect(button).to_have_count(0)
    gate, wall = campaign.projects.all()
    assert (gate.complete, gate.days + wall.days) == (True, 9)
    assert campaign.projects.show("gate").steps[0].note == "The hinge snaps."
