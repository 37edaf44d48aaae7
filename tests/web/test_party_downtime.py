"""A party plans a shared project on the pages, pays for it together, and sees it through."""

from playing import fill, follow, press, unfold
from playwright.sync_api import expect


def test_from_the_plan_to_the_calendar(campaign, desk, phone):
    campaign.purse("party", add=100)
    follow(desk, "Projects")
    follow(desk, "who should do it")
    fill(desk.locator("main"), Check="Athletics", Total="100")
    desk.keyboard.press("Enter")
    expect(desk.locator("main")).to_contain_text("What would help Brann")

    follow(phone, "Sheet")
    unfold(phone, "Give some away")
    phone.locator("[name=give]").fill("60gp")
    phone.locator("[name=to]").select_option("Common fund")
    phone.keyboard.press("Enter")
    expect(phone.locator("#purse")).to_contain_text("40 gp")

    follow(desk, "Projects")
    new = desk.locator("#new")
    fill(new, Name="Dam", Worker="Brann", Check="Athletics", Total="100")
    new.locator("[name=cost]").fill("10gp")
    unfold(desk, "More workers, and who pays")
    new.get_by_role("group", name="Also working on it").get_by_label("Wren").check()
    new.locator("[name=pay]").select_option("Common fund")
    press(desk, "Start it")

    follow(phone, "Projects")
    fill(phone.locator("#downtime"), How_long="3d")
    press(phone, "See what it would bring")
    expect(phone.locator("dialog")).to_contain_text("Finished in 3 days")
    phone.keyboard.press("Escape")
    follow(phone, "the calendar")
    expect(phone.locator("#finishes")).to_contain_text("Brann and Wren")

    fill(desk.locator("#downtime"), How_long="1d", Dice_rolled="10,10")
    press(desk, "Pass the time")
    for page in (desk, phone):
        expect(page.locator("#heading")).to_contain_text("It is day 1.")
    assert [campaign.purse(who).gp for who in ("Brann", "Wren", "fund")] == [100, 40, 40]
    campaign.undo()
    expect(phone.locator("#heading")).to_contain_text("It is day 0")
