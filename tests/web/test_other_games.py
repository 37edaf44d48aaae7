"""The starter games at the web table, and a study as a page that is published."""

from pathlib import Path

import pytest
from playing import fill, follow, newest, press, saved, unfold
from playwright.sync_api import expect

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def campaign(start, request):
    rules = getattr(request, "param", "success-pool")
    Path("wren.toml").write_text(f'rules = "{rules}"')
    return start("wren.toml", rules=rules)


@pytest.mark.parametrize("campaign", ["percentile"], indirect=True)
def test_a_game_with_no_dc_asks_for_none_and_shows_each_outcome(desk, phone):
    form = desk.locator("#check")
    expect(form.locator("[name=dc]")).to_have_count(0)
    fill(form, Skill="Repair")
    expect(form.locator(".legend")).to_contain_text("Hard 6%")
    expect(form.locator(".stack rect")).to_have_count(6)
    press(desk, "Ask the players")
    phone.locator(".request [data-dialog]").click()
    fill(phone.locator("dialog"), Dice_rolled="27", Add_to_the_rating="40")
    press(phone, "Roll", "dialog")
    expect(newest(desk).locator(".verdict")).to_contain_text("Hard")
    newest(desk).locator("summary").click()
    expect(newest(desk)).to_contain_text("Rating 60: 20 Base")
    expect(newest(desk).locator(".legend .strong")).to_have_text("Hard 18%")


def test_the_odds_page_answers_a_designer_and_saves_a_page(desk, visit):
    follow(desk, "Odds")
    follow(desk, "Compare")
    expect(desk.locator("[data-answer]")).to_contain_text("The outcomes of success-pool at DC 2")
    fill(desk.locator("main"), Or_the_DC="50", Only_these="points-2")
    press(desk, "Work it out")
    expect(desk.locator(".report")).to_contain_text("leaves a chance of 50%")
    page = visit(saved(desk, "Save as a page to publish").resolve().as_uri())
    expect(page.locator("#now")).to_contain_text("Glitched success 0.51%")


def test_a_published_page_follows_its_controls_offline_and_keeps_text_as_text(cli, visit):
    Path("odd.toml").write_text(
        f'extends = "d20-plus"\nname = "{MARKUP}"\ncredit = "{MARKUP}"\n'
        f'tables.aptitude.levels = [1, 3, 7, 11]\ntiers."{MARKUP}".adds = "9"'
    )
    cli.text("compare odd.toml --level 2 --dc 20 --html study.html")
    page = visit(Path("study.html").resolve().as_uri(), phone=True, offline=True)
    adept = page.locator("#now tr", has_text="adept")
    expect(adept).to_contain_text("32.5%")
    page.get_by_role("slider", name="Level").press("ArrowRight")
    expect(adept).to_contain_text("37.5%+5.00")
    page.get_by_role("slider", name="DC").press("ArrowLeft")
    expect(page.locator("h2:visible")).to_have_text(
        ["Level 3, DC 19", "Every DC, at level 3", "Every level, at DC 19", "The figures"]
    )
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_skill_is_removed_on_the_rules_page(campaign, desk):
    follow(desk, "Rules")
    fill(unfold(desk, "Remove a skill"), Skill_to_remove="Haggling")
    press(desk, "Review the removal")
    press(desk, "Adopt the change")
    expect(desk.locator("#heading")).to_contain_text("over success-pool")
    assert campaign.rules.skills.get("haggling") is None
