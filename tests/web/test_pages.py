"""Each page in a browser: usable by everyone, safe, and right when the network is not."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
import test_design
from playing import build, fill, follow, logged, newest, press, unfold
from playwright.sync_api import expect
from running import Table

from rollwright import Builder
from rollwright.web import controls

MARKUP = "<img src=x onerror=alert(1)>\"'{{7*7}}&amp;"


def test_a_check_by_keyboard_is_announced(table, visit):
    page = visit(table.link("Wren")["link"])
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.locator(":focus").get_attribute("aria-label") == "Options for Arcana":
            break
    page.keyboard.press("Enter")
    expect(page.locator(":focus")).to_have_text("Roll")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("12\n")
    expect(page.get_by_role("log")).to_have_text("Wren: Arcana, 1d20 (12) + 2 = 14 [by hand]")
    expect(page.locator(":focus")).to_have_accessible_name("Options for Arcana")


def test_names_and_notes_stay_text(start, visit):
    Path("odd.toml").write_text(Path("wren.toml").read_text().replace('"Wren"', f"'''{MARKUP}'''"))
    campaign = start("odd.toml")
    campaign.rename(MARKUP)
    campaign.change_rules({"skills": {MARKUP: {"abilities": ["Wisdom"], "tasks": {MARKUP: 5}}}})
    campaign.effects.add(MARKUP, MARKUP, plus=1)
    campaign.projects.new(MARKUP, who=MARKUP, check="history", total=500)
    campaign.projects.work(MARKUP, note=MARKUP)
    campaign.requests.new("stealth", note=MARKUP)
    campaign.roll(f"d6 # {MARKUP}")
    with Table() as table:
        for who, tabs in (("gm", ["Party", "Links", "Campaign"]), (MARKUP, ["Sheet"])):
            page = visit(table.link(who)["link"])
            for tab in (*tabs, "Rules", "Search or save", "Projects", MARKUP):
                follow(page, tab)
                expect(page.locator("main")).to_contain_text(MARKUP)
                expect(page.locator("#table img")).to_have_count(0)
        press(page, "Work on it")
        expect(newest(page)).to_contain_text(f"{MARKUP} goes from")


def test_a_double_tap_and_a_lost_answer_each_roll_once(campaign, table, visit):
    page = visit(table.link("Wren")["link"], phone=True)
    page.get_by_role("button", name="Stealth +6").dblclick(delay=100)
    expect(page.locator("#latest")).to_contain_text("Stealth")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/api/checks", lose_the_answer, times=2)
    with page.expect_response("**/api/checks"):
        page.get_by_role("button", name="Arcana +2").click()
    rolled = [entry.fact.check.skill for entry in campaign.entries(kind="check")]
    assert rolled == ["stealth", "arcana"]


def test_a_phone_that_slept_catches_up(campaign, table, visit):
    page = visit(table.link("Wren")["link"], phone=True)
    look_away = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(look_away, True)
    for _ in range(60):
        campaign.roll("d6")
    campaign.purse("Wren", add=7)
    assert logged(page) == [2, 1]
    page.evaluate(look_away, False)
    expect(page.locator("#heading")).to_contain_text("7 gp")
    expect(page.locator(".entry")).to_have_count(63)
    assert logged(page) == [*range(63, 0, -1)]
    page.reload()
    follow(page, "Log")
    for count in (50, 63):
        press(page, "Earlier entries")
        expect(page.locator(".entry")).to_have_count(count)
    assert logged(page) == [*range(63, 0, -1)]


def test_an_update_keeps_what_is_being_typed(campaign, table, visit):
    page = visit(table.link("gm")["link"])
    campaign.party.remove("Brann")
    expect(page.locator("#check .chances li")).to_have_count(1)
    fill(page.locator("#check"), Skill="Stealth", A_note="A twig")
    campaign.undo()
    expect(page.locator("#check .chances li").first).to_contain_text("Brann: Stealth")
    page.keyboard.type(" snaps")
    expect(page.get_by_label("A note")).to_have_value("A twig snaps")


def test_the_working_opens_with_its_chart_and_its_address_can_be_shared(campaign, table, visit):
    campaign.check("Wren", "stealth", dc=15, faces=[11])
    page = visit(table.link("Brann")["link"])
    newest(page).locator("summary").click()
    expect(newest(page)).to_contain_text("Success by 2. The chance of success was 60% (3/5).")
    expect(newest(page).locator(".chart rect.good")).to_have_count(12)
    expect(newest(page).locator(".chart rect.short")).to_have_count(8)
    follow(page, "Open these odds")
    other = visit(table.link("Wren")["link"]).context.new_page()
    other.goto(page.url)
    expect(other.locator("main table")).to_contain_text("60% (3/5)")
    stranger = visit(page.url)
    expect(stranger.locator("main")).to_contain_text("Ask the GM for yours")


def test_revoking_a_link_empties_its_page(table, visit):
    gm, wren = (visit(table.link(who)["link"]) for who in ("gm", "Wren"))
    gm.on("dialog", lambda question: question.accept())
    follow(gm, "Links")
    for name in ("Wren", "Game master"):
        with gm.expect_response("**/views/links"):
            press(gm, f"Revoke: {name}")
    expect(wren.locator("h1")).to_have_text("No seat at this table")
    assert "Wren" not in wren.content()
    expect(gm.locator("h1")).to_have_text("Links")
    assert table.client("gm").get("/api/me").status_code == 401


def test_the_printed_sheet_has_no_controls(table, visit):
    page = visit(table.link("Wren")["link"])
    follow(page, "Sheet")
    page.emulate_media(media="print")
    expect(page.locator("button:visible, input:visible, nav:visible")).to_have_count(0)
    expect(page.get_by_role("row", name=re.compile(r"^Stealth 2 \+6 Dexterity 16"))).to_be_visible()


def test_a_game_of_tiers_from_the_gms_pages(start, visit):
    campaign = start(rules="d20-plus")
    with Table() as table:
        page = visit(table.link("gm")["link"])
        follow(page, "add them yourself")
        page.get_by_label("Drop files here").set_input_files("pat.toml")
        press(page, "See the result")
        press(page, "Add them")
        page.get_by_role("link", name="Pat").click()
        fill(page.locator("#grant"), The_feature="Elf", In="Stealth", Tier="adept")
        press(page, "Grant it")
        expect(page.locator("#sheet")).to_contain_text("Elf")
        follow(page, "Change the sheet")
        fill(unfold(page, "Abilities"), Ability="Dexterity", Its_new_score="5")
        press(page, "Change the ability")
        expect(newest(page)).to_contain_text("Dexterity")
        follow(page, "Pat")
        press(page, "Add Confidence")
        expect(page.locator("#effects")).to_contain_text("for 1 use")
        press(page, "Level up")
        expect(page.locator("#heading")).to_contain_text("level 6")
        assert campaign.check_odds("Pat", "stealth").expression == "1d20 + 5 + 1d6 + 1d4"

        guest = visit(table.url + "/#seat=" + campaign.links.invite().token, phone=True)
        attributes = [each.name for each in campaign.rules.abilities]
        build(guest, "Io", [
            ("Level", "5"), *((f"{each} score", "2") for each in attributes),
            ("The name of a weapon", "sling"), ("Sling's ability", "Dexterity"),
            ("The name of a weapon", None), ("The name of a spell", None),
            ("Choose a tier for", "Sling"), ("Sling's tier", "adept"), ("Choose a tier for", None),
        ])  # fmt: skip
        guest.get_by_role("button", name="Sling +2 + 1d6").click()
        expect(newest(page)).to_contain_text("Io: Sling (adept)")


def test_what_the_preview_counts_is_what_the_players_roll(campaign, table, visit):
    gm, wren = (visit(table.link(who)["link"]) for who in ("gm", "Wren"))
    follow(wren, "Projects")
    check = gm.locator("#check")
    check.get_by_text("Extra dice").click()
    fill(check, Skill="Stealth", Add="5", Dice_rolled="1, 1")
    expect(check.locator(".figure").nth(1)).to_have_text("85%")
    press(gm, "Ask the players")
    expect(gm.get_by_role("alert")).to_contain_text("Clear it")
    fill(check, Dice_rolled="")
    press(gm, "Ask the players")
    follow(wren, "Roll Asked")
    press(wren, "Options for the answer")
    fill(wren.locator("dialog"), Add="1")
    expect(wren.locator("dialog .figure")).to_have_text("90%")
    press(wren, "Roll", "dialog")
    expect(wren.locator("#asked")).to_be_hidden()
    assert campaign.log().entries[-1].fact.check.chance == Fraction(9, 10)


def test_a_form_changes_only_what_was_touched(campaign, table, visit):
    campaign.projects.new("map", who="Wren", check="history", total=50)
    page = visit(table.link("gm")["link"])
    page.goto(f"{table.url}/project?name=map")
    page.get_by_text("Change its terms").click()
    campaign.projects.set("map", who="Brann", helpers=3)
    expect(page.locator("#heading")).to_contain_text("Brann")
    fill(page.locator("#manage"), Total="70")
    press(page, "Change it")
    expect(page.locator(".standing")).to_contain_text("0 of 70")
    (project,) = campaign.projects.all()
    assert (project.who, project.helpers) == ("Brann", 3)


def test_a_bare_bonus_can_take_either_side(table, visit):
    page = visit(table.link("gm")["link"])
    fill(page.get_by_role("group", name="First side"), Who="+5")
    expect(page.locator("#contest .preview")).to_contain_text("NPC (+5) 61.75%")


def test_a_page_recovers_from_requests_that_fail(campaign, table, visit):
    page = visit(table.link("Wren")["link"])
    page.route("**/views/frame", lambda route: route.abort(), times=1)
    page.reload()
    expect(page.locator("h1")).to_have_text("Waiting for the table")
    expect(page.locator("h1")).to_have_text("Wren")
    page.route("**/views/home", lambda route: route.abort(), times=1)
    campaign.requests.new("stealth")
    expect(page.locator(".request")).to_be_visible()


def test_a_roll_whose_answer_never_came_is_owned_up_to_before_a_new_one(table, visit):
    page = visit(table.link("Wren")["link"])
    page.route("**/api/checks", lambda route: route.fetch() and route.abort(), times=4)
    page.get_by_role("button", name="Arcana +2").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Arcana +2").click()
    expect(page.get_by_role("alert")).to_contain_text("already gone through")
    page.get_by_role("button", name="Arcana +2").click()
    expect(page.locator(".entry", has_text="Arcana")).to_have_count(2)


def test_a_long_evenings_log_is_trimmed_with_no_gap(campaign, table, visit):
    page = visit(table.link("Wren")["link"])
    for _ in range(320):
        campaign.roll("d6")
    expect(newest(page)).to_have_attribute("data-id", "322")
    expect(page.locator(".earlier")).to_have_count(1)
    numbers = logged(page)
    assert numbers == [*range(322, numbers[-1] - 1, -1)]
    assert len(numbers) < 300


@pytest.mark.parametrize("rules", ["d20-plus", "proficiency-dice", "srd-5e", "two-dice.toml"])
def test_every_page_is_drawn_under_any_rules(rules, start):
    campaign = start(Builder.start("Ash", rules).save(), rules=rules)
    skill = next(iter(campaign.rules.skills)).name
    number = campaign.requests.new(skill, dc=8).request.number
    campaign.group_check(skill, dc=8)
    views = ["entries", "home", "character?who=Ash", "projects", "odds", "compare", "forecast"]
    views += ["rules", "price", "search"]
    views += [f"options?who=Ash&skill={skill}", f"options?who=Ash&request={number}"]
    with Table() as table:
        for who, own in (
            ("gm", ["party", "links", "campaign", "undo", "build?name=Io"]),
            ("Ash", []),
        ):
            get = table.client(who).get
            assert [view for view in views + own if get(f"/views/{view}").is_error] == []


def test_a_tool_is_not_rolled_until_its_ability_is_chosen(campaign, table, visit):
    page = visit(table.link("Wren")["link"], phone=True)
    page.get_by_role("button", name="Thieves' Tools +0").click()
    expect(page.locator("dialog select:invalid")).to_have_accessible_name("Ability")
    fill(page.locator("dialog"), Ability="Dexterity")
    press(page, "With advantage")
    expect(page.locator("#latest")).to_contain_text("Thieves' Tools")
    assert campaign.log().entries[-1].fact.check.expression == "2d20kh1 + 0 + 2"


def test_every_control_that_a_remedy_names_is_on_a_page():
    templates = Path(controls.__file__).with_name("templates").iterdir()
    pages = "".join(each.read_text(encoding="utf-8") for each in templates).lower()
    labels = {controls._page_name(control) for control in test_design.controls()} - {None}
    unnamed = {
        each.action or each.field for each in test_design.controls() if not controls._api_name(each)
    }
    assert unnamed == {
        *("Campaign.from_export", "Campaign.new", "Campaign.restore", "discard_downtime"),
        *("downtime", "path", "roll_many", "rules"),
    }
    assert len(labels) > 20
    assert [label for label in labels if label.split('"')[1].lower() not in pages] == []
