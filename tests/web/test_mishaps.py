"""What happens beside the plain path: a second phone, a second tap, a lost reply, an undo."""

import pytest
from playing import MONK, begin, fill, follow, kinds, logged, middle, newest, press, unfold
from playwright.sync_api import expect

from rollwright import Attempt, Campaign, LevelUp

SLOW_DOUBLE_TAP = 180


@pytest.mark.parametrize("small", [True, False])
def test_a_code_fills_the_screen_and_is_the_one_asked_for(campaign, table, visit, small):
    campaign.check("Wren", "insight", dc=17, secret=True)
    page = visit(table.link("gm")["link"], phone=small)
    page.on("dialog", lambda question: question.accept())
    follow(page, "Links")
    expect(page.get_by_text("DC 17").locator("visible=true")).to_have_count(0)
    shown = page.locator("dialog input")
    press(page, "Show the code: Game master")
    expect(shown).to_have_value(table.link("gm")["link"])
    press(page, "Close")
    press(page, "Invite a new player")
    expect(page.locator("dialog h2")).to_contain_text("An invitation")
    assert shown.input_value().endswith(campaign.links.all()[-1].token)
    assert page.locator("dialog").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    expect(page.get_by_role("img", name="QR code")).to_have_count(1)


def test_of_two_phones_with_one_invitation_the_second_is_told_and_keeps_its_answers(
    campaign, invitation, visit
):
    link = invitation()
    first, second = visit(link, phone=True), visit(link, phone=True)
    begin(second, "Bo", MONK)
    begin(first, "Al", MONK)
    press(first, "Join the party")
    expect(first.locator(".seat")).to_have_text("Al")
    press(second, "Join the party")
    expect(second.locator("main")).to_contain_text("Your answers for Bo are kept")
    second.goto(invitation())
    follow(second, "Carry on with Bo")
    press(second, "Join the party")
    expect(second.locator(".seat")).to_have_text("Bo")
    first.goto("about:blank")
    first.goto(link)
    expect(first.locator(".seat")).to_have_text("Al")
    assert [each.sheet.name for each in campaign.party.members()][2:] == ["Al", "Bo"]


def test_a_newcomer_whose_answer_is_lost_still_gets_their_seat(invitation, visit):
    page = visit(invitation(), phone=True)
    begin(page, "Al", MONK)
    page.route("**/api/party/join", lambda route: route.fetch() and route.abort(), times=1)
    press(page, "Join the party")
    expect(page.locator(".seat")).to_have_text("Al")


def test_enter_publishes_nothing_and_choices_outlast_a_visit_elsewhere(campaign, desk):
    desk.get_by_label("Hide the DC").check()
    for place, field in (("#check", {"DC": "17"}), ("#dice", {"Any_roll": "d6"})):
        fill(desk.locator(place), **field)
        desk.keyboard.press("Enter")
        expect(desk.locator(place)).to_contain_text("Press one of these")
    follow(desk, "Party")
    follow(desk, "Table")
    expect(desk.get_by_label("Hide the DC")).to_be_checked()
    desk.reload()
    press(desk, "Ask the players")
    expect(newest(desk)).to_contain_text("DC 17 [hidden DC]")
    assert kinds(campaign) == ["request"]


def test_a_ruling_settles_only_the_tie_in_its_row(campaign, desk):
    campaign.contest(Attempt("party", "medicine"), 2, faces=[12, 12, 10])
    expect(desk.get_by_role("button", name="NPC (+2) wins")).to_have_count(2)
    desk.get_by_role("button", name="NPC (+2) wins").last.click()
    expect(desk.get_by_role("button", name="NPC (+2) wins")).to_have_count(1)
    assert [*campaign.stalemates().ties.values()] == [("Brann", "+2")]


@pytest.mark.parametrize("arrived", [True, False])
def test_paying_again_after_a_lost_reply_charges_once(campaign, phone, arrived):
    campaign.purse("Wren", add=50)
    follow(phone, "Sheet")
    phone.get_by_text("Spend some").click()
    fill(phone.locator("#purse"), Spend="10gp")

    def lose(route):
        if arrived:
            route.fetch()
        route.abort()

    phone.route("**/api/purse", lose, times=4)
    press(phone, "Pay")
    expect(phone.get_by_role("alert")).to_contain_text("it will not be done twice")
    campaign.roll("d6")
    expect(phone.locator("#latest")).to_contain_text("The GM")
    press(phone, "Pay")
    expect(phone.get_by_label("Spend")).to_have_value("")
    expect(phone.get_by_text("had already gone through")).to_have_count(int(arrived))
    assert campaign.purse("Wren").gp == 40


def test_a_double_tap_in_the_builder_gives_one_answer(invitation, visit):
    page = visit(invitation(), phone=True)
    begin(page, "Al", MONK[:2])
    expect(page.locator("#question")).to_have_text("Strength score")
    spot = middle(page.get_by_role("link", name="Skip ("))
    page.mouse.click(*spot)
    page.wait_for_timeout(SLOW_DOUBLE_TAP)
    page.mouse.click(*spot)
    expect(page.locator("#question")).to_have_text("Dexterity score")
    page.get_by_label("From 1 to 30").press("Enter")
    page.keyboard.type("+2\n")
    expect(page.locator("#question")).to_have_text("Constitution score")
    expect(page.locator(".abilities dd").nth(1)).to_have_text("+2")


def test_a_tap_as_the_page_shifts_rolls_nothing_else(campaign, phone):
    number = campaign.requests.new("stealth").request.number
    expect(phone.locator(".request")).to_be_visible()
    spot = middle(phone.get_by_role("button", name="Arcana +2"))
    campaign.requests.close(number)
    phone.wait_for_function("() => !document.querySelector('.request')")
    phone.mouse.click(*spot)
    phone.get_by_role("button", name="History +4").click()
    expect(phone.locator("#latest")).to_contain_text("History")
    assert kinds(campaign) == ["request", "verdict", "check"]


def test_a_second_tap_as_a_project_completes_pays_for_no_other(campaign, phone):
    campaign.purse("Wren", add=2000)
    for name, total in (("first", 1), ("other", 900)):
        campaign.projects.new(name, who="Wren", check="history", total=total, cost=500)
    follow(phone, "Projects")
    spot = middle(phone.get_by_role("button", name="Work on it").first)
    campaign.projects.work("first", faces=[10])
    phone.wait_for_function("() => document.querySelectorAll('main .split').length === 1")
    phone.mouse.click(*spot)
    follow(phone, "other")
    assert campaign.purse("Wren").gp == 1500


def test_a_level_that_is_confirmed_is_that_level_or_none(campaign, phone):
    def level_the_party(question):
        campaign.party.edit("party", LevelUp())
        question.accept()

    follow(phone, "Sheet")
    phone.on("dialog", level_the_party)
    press(phone, "Level up")
    expect(phone.get_by_role("alert")).to_contain_text("Wren is level 2 now")
    expect(phone.locator("#level h2")).to_have_text("Level 3")
    expect(phone.get_by_role("alert")).to_be_in_viewport()
    assert campaign.party.member("Wren").sheet.level == 2


def test_undo_says_what_it_will_take_back_and_takes_only_that(campaign, desk):
    press(desk, "Undo")
    expect(desk.locator("dialog")).to_contain_text("This deletes Wren from the campaign")
    press(desk, "Keep it")
    press(desk, "Undo")
    expect(desk.locator("dialog")).to_be_visible()
    campaign.roll("d6")
    press(desk, "Take it back")
    expect(desk.get_by_role("alert")).to_contain_text("Something new has just happened")
    assert kinds(campaign) == ["roll"]
    expect(desk.locator("dialog")).to_contain_text("The GM rolls 1d6")
    press(desk, "Take it back")
    expect(newest(desk)).to_contain_text("Undone: The GM rolls 1d6")


def test_a_page_comes_back_when_its_character_does(campaign, phone):
    campaign.party.remove("Wren")
    expect(phone.locator("h1")).to_have_text("No seat at this table")
    campaign.undo()
    expect(phone.locator("h1")).to_have_text("Wren")


def test_open_pages_follow_a_restored_campaign(campaign, phone):
    campaign.backup("good")
    campaign.purse("Wren", add=777)
    expect(phone.locator("#heading")).to_contain_text("777 gp")
    Campaign.restore("good", campaign.path)
    expect(phone.locator(".entry")).to_have_count(2)
    campaign.purse("Wren", add=5)
    expect(phone.locator("#heading")).to_contain_text("· 5 gp")
    assert logged(phone) == [3, 2, 1]


def test_only_an_ability_that_the_gm_left_open_is_offered(campaign, phone):
    campaign.projects.new("fixed", who="Wren", check="history", ability="wis", total=900)
    campaign.projects.new("open", who="Wren", check="history", total=900)
    follow(phone, "Projects")
    for name, menus in (("fixed", 0), ("open", 1)):
        press(phone, f"Options for {name}")
        expect(phone.locator("dialog h2")).to_contain_text(name)
        expect(phone.locator("dialog").get_by_label("Ability")).to_have_count(menus)
        press(phone, "Close")


def test_a_die_button_takes_the_face_that_was_typed(phone):
    fill(phone.locator("#dice"), Dice_rolled="17")
    press(phone, "d20")
    expect(phone.locator("#latest")).to_contain_text("1d20 (17) [by hand]")
    expect(phone.get_by_label("Dice rolled by hand")).to_have_value("")


def test_a_score_on_a_sheet_takes_no_plus(campaign, table, desk):
    desk.goto(f"{table.url}/corrections?who=Wren")
    form = unfold(desk, "Abilities")
    fill(form, Its_new_score="+2")
    expect(form.locator("input:invalid")).to_have_count(1)
    fill(form, Its_new_score="", Or_its_modifier="+2")
    press(desk, "Change the ability")
    expect(newest(desk)).to_contain_text("Strength")
    assert campaign.party.member("Wren").sheet.modifiers["Strength"] == 2


def test_folded_options_stay_in_view_and_go_with_their_character(desk):
    side = desk.get_by_role("group", name="First side")
    side.get_by_text("Options").click()
    side.get_by_label("Advantage", exact=True).check()
    side.get_by_text("Options").click()
    expect(side.locator("summary")).to_have_attribute("data-chosen", "Advantage")
    fill(side, Who="Wren")
    press(desk, "Hold the contest")
    expect(newest(desk)).to_contain_text("Wren")
    assert "2d20" not in newest(desk).inner_text()


def test_a_restart_is_confirmed_and_shown_in_the_ledger(campaign, table, desk):
    campaign.projects.new("map", who="Wren", check="history", total=900)
    campaign.projects.work("map", faces=[10])
    desk.goto(f"{table.url}/project?name=map")
    with desk.expect_event("dialog") as asked:
        desk.once("dialog", lambda question: question.dismiss())
        press(desk, "Restart")
    assert ("from 14 to 0" in asked.value.message, kinds(campaign)[-1]) == (True, "work")
    desk.once("dialog", lambda question: question.accept())
    press(desk, "Restart")
    expect(desk.locator("#ledger")).to_contain_text("Restarted")


def test_no_hint_can_be_taken_for_a_value(campaign, table, desk):
    campaign.projects.new("map", who="Wren", check="history", total=900)
    for path in ("/", "/party", "/character?who=Wren", "/projects", "/project?name=map", "/odds"):
        desk.goto(table.url + path)
        expect(desk.locator("main h1")).to_be_attached()
        hints = desk.locator("input").evaluate_all("all => all.map(each => each.placeholder)")
        assert [hint for hint in hints if any(map(str.isdigit, hint)) and "e.g." not in hint] == []


def test_the_time_left_goes_down_the_queue_or_is_dropped(campaign, desk):
    for name, who in (("first", "Brann"), ("second", "Brann"), ("hers", "Wren")):
        campaign.projects.new(name, who=who, check="history", total=5000)
    campaign.downtime("2d", faces=[1, 5, 1, 5])
    campaign.projects.abandon("first")
    follow(desk, "Projects")
    press(desk, "Use the 1 day left", "#time-Brann")
    press(desk, "Drop Wren's downtime")
    expect(desk.get_by_role("button", name="Use the")).to_have_count(0)
    assert [each.days for each in campaign.projects.all()] == [1, 1, 1]


def test_a_slow_code_never_replaces_the_one_asked_for_since(desk):
    follow(desk, "Links")
    desk.on("dialog", lambda question: question.accept())
    slow = []
    desk.route("**/views/link?*", lambda route: slow.append(route), times=1)
    press(desk, "Show the code: Game master")
    press(desk, "Invite a new player")
    expect(desk.locator("dialog h2")).to_contain_text("An invitation")
    with desk.expect_response("**/views/link?*"):
        slow[0].continue_()
    desk.get_by_role("button", name="Copy").click(trial=True)  # by then the answer has been read
    expect(desk.locator("dialog h2")).to_contain_text("An invitation")


def test_a_second_tab_with_the_same_invitation_is_told_too(invitation, visit):
    link = invitation()
    first = visit(link)
    second = first.context.new_page()
    second.goto(link)
    begin(first, "Al", MONK)
    begin(second, "Bo", MONK[:1])
    press(first, "Join the party")
    expect(first.locator(".seat")).to_have_text("Al")
    second.get_by_role("link", name="Skip (").click()
    expect(second.locator("main")).to_contain_text("Your answers for Bo are kept")


def test_a_roll_after_others_is_a_new_one_though_its_twin_was_never_answered(phone):
    phone.route("**/api/checks", lambda route: route.fetch() and route.abort(), times=4)
    phone.get_by_role("button", name="Arcana +2").click()
    expect(phone.get_by_role("alert")).to_contain_text("cannot be reached")
    for skill in ("History", "Arcana"):
        phone.get_by_role("button", name=f"{skill} +").click()
        expect(phone.locator("#latest")).to_contain_text(skill)


def test_a_leisurely_double_click_pays_once(campaign, phone):
    campaign.projects.new("map", who="Wren", check="history", total=900)
    follow(phone, "Projects")
    spot = middle(phone.get_by_role("button", name="Work on it"))
    phone.mouse.click(*spot)
    phone.wait_for_timeout(360)
    phone.mouse.click(*spot)
    follow(phone, "map")
    assert kinds(campaign) == ["project", "work"]


def test_a_key_that_is_pressed_twice_rolls_once(campaign, phone):
    tile = phone.get_by_role("button", name="Arcana +2")
    with phone.expect_response("**/api/checks"):
        tile.press("Enter")
    phone.keyboard.press("Enter")
    follow(phone, "Sheet")
    assert kinds(campaign) == ["check"]


def test_downtime_for_one_character_and_what_their_player_sees_of_it(campaign, desk, phone):
    campaign.projects.new("wall", who="Brann", check="history", total=5000)
    campaign.projects.new("map", who="Wren", check="history", total=5000, needs="ink")
    follow(desk, "Projects")
    follow(phone, "Projects")
    fill(desk.locator("#downtime"), How_long="3d")
    desk.locator("#downtime").get_by_label("Brann").uncheck()
    press(desk, "Pass the time")
    expect(phone.locator("#time-Wren")).to_contain_text("Wren has 3 days of downtime left.")
    expect(phone.locator("#time-Wren button")).to_have_count(0)
    press(desk, "Drop Wren's downtime")
    expect(phone.locator("#latest")).to_contain_text("drops the 3 days of downtime that Wren")
    expect(phone.locator("#time-Wren")).to_have_count(0)
    assert [each.checks for each in campaign.projects.all()] == [0, 0]
