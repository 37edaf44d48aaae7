"""A page says what came of a tap, what was wrong with it, and when it is busy."""

import pytest
from playing import MONK, answer, begin, fault, fill, follow, kinds, press, unfold
from playwright.sync_api import expect
from running import Table

from rollwright import Attempt, Builder, Revise


@pytest.mark.parametrize(
    ("tab", "card", "typed", "button", "label"),
    [
        ("Table", "#dice", {"Any_roll": "2d6 +* 3"}, "Roll dice", "Any roll"),
        (
            "Table",
            "#dice",
            {"Any_roll": "d6", "Dice_rolled": "9"},
            "Roll dice",
            "Dice rolled by hand",
        ),
        ("Table", "#check", {"DC": "tricky"}, "Roll for them", "DC"),
        (
            "Projects",
            "#new",
            {"Name": "MAP", "Check": "Arcana", "Total": "9"},
            "Start it",
            "Name of the project",
        ),
        (
            "Projects",
            "#new",
            {"Name": "x", "Check": "Arcana", "Total": "99,999"},
            "Start it",
            "Total",
        ),
        ("Projects", "#downtime", {"How_long": "a while"}, "Pass the time", "How long"),
        ("Projects", "#new", {"Name": "x", "Total": "lots"}, "Start it", "Total"),
        ("Odds", "main", {"Roll_2": "4d6k"}, "Work it out", "Roll 2"),
    ],
)
def test_a_refusal_is_beside_its_field_which_keeps_its_text(
    tab, card, typed, button, label, campaign, table, visit
):
    campaign.projects.new("map", who="Wren", check="history", total=50)
    page = visit(table.link("gm")["link"], phone=True)
    follow(page, tab)
    fill(page.locator(card), **typed)
    press(page, button)
    assert fault(page)[0] == label
    assert page.locator("[aria-invalid]").input_value() in typed.values()
    expect(page.locator(".error")).to_have_count(1)


def test_a_refusal_opens_its_fold_and_outlasts_a_redrawing(campaign, desk):
    side = desk.get_by_role("group", name="Second side")
    side.get_by_text("Options").click()
    fill(side, Add="2 +")
    side.get_by_text("Options").click()
    press(desk, "Hold the contest")
    expect(side.get_by_label("Add")).to_be_focused()
    campaign.party.remove("Brann")
    expect(desk.get_by_label("Brann")).to_have_count(0)
    assert fault(desk)[0] == "Add"


def test_an_empty_purse_form_says_so(campaign, desk):
    follow(desk, "Party")
    fill(unfold(desk, "Gold, each"), What_for="luck")
    press(desk, "Change the purse")
    assert (fault(desk), kinds(campaign)) == (("Gain", 'Fill in "Gain" or "Spend".'), [])


def test_the_last_to_answer_sees_their_roll_and_the_whole_verdict(campaign, phone):
    number = campaign.requests.new("animal handling, sleight of hand", dc=2).request.number
    campaign.requests.answer(number, "Brann", faces=[9])
    press(phone, "Answer")
    strip = phone.locator("#latest")
    expect(strip).to_contain_text("2 of 2 succeeded, and it takes 1.")
    assert strip.evaluate("strip => strip.scrollHeight <= strip.clientHeight + 8")
    campaign.roll("d6")
    expect(strip).to_contain_text("The GM")
    expect(strip).to_contain_text("Wren: Sleight of Hand")


def test_a_stalemate_comes_into_view_with_every_tie(campaign, table, visit):
    for name in ("Al", "Bo", "Cy"):
        campaign.party.add(Builder.start(name, "skill-points").save())
    page = visit(table.link("gm")["link"], phone=True)
    fill(page.get_by_role("group", name="First side"), Who="Everyone", Rolls="Medicine")
    second = page.get_by_role("group", name="Second side")
    second.get_by_text("Options").click()
    fill(second, Dice_rolled="1 1 1 12 12 10")
    press(page, "Hold the contest")
    expect(page.get_by_role("button", name="Cy wins")).to_be_in_viewport()
    expect(page.locator(".tie").last).to_contain_text("Cy: Medicine, 1d20 (12) = 12")
    campaign.contest(Attempt("Al", "medicine"), 0, faces=[1, 2])
    expect(page.locator(".tie")).to_have_count(0)


def test_word_that_the_table_is_unreachable_goes_when_it_is_back(table, phone):
    table.stop()
    press(phone, "Options for Arcana")
    expect(phone.get_by_role("alert")).to_contain_text("cannot be reached")
    table.start(table.port)
    expect(phone.get_by_role("alert")).to_have_count(0)
    table.stop()
    press(phone, "d20")
    expect(phone.get_by_role("alert")).to_contain_text("cannot be reached")
    table.start(table.port)
    expect(phone.get_by_role("alert")).to_contain_text("The table is back")


@pytest.mark.parametrize("slow", ["**/views/rules", "**/views/options?*", "**/api/rolls"])
def test_whatever_is_slow_shows_that_it_is_working(slow, phone):
    held = []
    phone.route(slow, lambda route: held.append(route), times=1)
    expect(phone.locator("#working")).to_be_hidden()
    if "rules" in slow:
        phone.get_by_role("link", name="Rules").click()
    else:
        press(phone, "d20" if "rolls" in slow else "Options for Arcana")
    expect(phone.locator("#working")).to_be_visible()
    held[0].continue_()
    expect(phone.locator("#working")).to_be_hidden()


def test_back_closes_a_dialog(phone):
    follow(phone, "Sheet")
    follow(phone, "Roll")
    press(phone, "Options for Arcana")
    expect(phone.locator("dialog")).to_be_visible()
    phone.go_back()
    expect(phone.locator("#purse")).to_be_visible()
    expect(phone.locator("dialog")).to_be_hidden()


def test_a_dropped_die_is_struck_out_in_the_ledger(campaign, table, phone):
    campaign.projects.new("map", who="Wren", check="history", total=500)
    campaign.projects.work("map", advantage=True, faces=[3, 12], note="~7~")
    phone.goto(f"{table.url}/project?name=map")
    expect(phone.locator("#ledger s")).to_have_text(["3"])
    expect(phone.locator("#ledger")).to_contain_text('(3, 12) + 2 + 2 = 16 [by hand]. "~7~"')


def test_a_weapon_that_one_member_lacks_leaves_the_others_chances(start, visit):
    campaign = start("pat.toml", Builder.start("Ash", "d20-plus").save(), rules="d20-plus")
    campaign.party.edit("Pat", Revise(attacks={"Sling": "dex"}))
    with Table() as table:
        page = visit(table.link("gm")["link"])
        fill(page.locator("#check"), Skill="Sling")
        expect(page.locator("#check .chances li")).to_contain_text(["%", "Ash: There is no"])


def test_the_builder_shows_its_place_and_a_changed_answer_keeps_the_later_ones(invitation, visit):
    page = visit(invitation(), phone=True)
    begin(page, "Wren")
    assert fault(page)[0] == "The character's name"
    begin(page, "Al", MONK[:11])
    expect(page.locator(".stages")).to_contain_text("Part 4 of 7: Class skills")
    follow(page, "Back")
    expect(page.locator(".choices [aria-current]")).to_contain_text("History")
    unfold(page, "Change an answer").locator("li", has_text="Dexterity").get_by_role("link").click()
    expect(page.get_by_label("From 1 to 30")).to_have_value("10")
    fill(page, From_1="99")
    press(page, "Next")
    assert fault(page)[1] == "Give a whole number from 1 to 30."
    expect(page.get_by_label("From 1 to 30")).to_have_value("99")
    fill(page, From_1="16")
    press(page, "Next")
    expect(page.locator("#question")).to_have_text("Monk skill (1 left)")
    unfold(page, "Change an answer").get_by_role("link", name="Al", exact=True).click()
    fill(page, The_character="Alba")
    press(page, "Carry on")
    answer(page, MONK[11:])
    unfold(page, "Change an answer").get_by_role("link", name="no more").click()
    answer(page, [("A tool that they own", "Lute"), ("A tool that they own", None)])
    expect(page.locator("#question")).to_have_text("Ready to play")
    unfold(page, "Change an answer").get_by_role("link", name="Monk", exact=True).click()
    answer(page, [("Class", "Ranger")])
    expect(page.locator(".request")).to_contain_text("no longer fit: History.")
    answer(page, [("Ranger skill (2 left)", "Nature"), ("Ranger skill (1 left)", "Survival")])
    press(page, "Join the party")
    expect(page.get_by_role("button", name="Stealth +3")).to_be_visible()
    page.go_back()
    expect(page.locator("h1")).to_have_text("Alba")
    expect(page.locator("#dice")).to_be_visible()


def test_a_tier_is_put_into_words(start, visit):
    campaign = start(rules="proficiency-dice")
    with Table() as table:
        page = visit(f"{table.url}/#seat={campaign.links.invite().token}", phone=True)
        begin(page, "Io", [("Level", "9"), ("Choose a tier for", "Stealth")])
        expect(page.locator('[value="proficient"]')).to_contain_text(
            "+ best of 3d10; the check averages 18.5"
        )
        answer(page, [("Stealth's tier", "proficient"), ("Choose a tier for", None)])
        press(page, "Join the party")
        expect(page.get_by_role("button", name="Stealth + best of 3d10 proficient")).to_be_visible()
