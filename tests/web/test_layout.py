"""Every page, with long names, on a phone and on a desktop, in light and in dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from crowded import LONG, MISFITS, PAGES, UNFOLD, crowded_campaign
from playing import fill, follow, press, unfold
from playwright.sync_api import expect
from running import Table


def flaws(page, with_axe=True):
    expect(page.locator("h1")).to_be_attached()
    expect(page.locator(".preview:empty")).to_have_count(0)
    expect(page.locator('[data-held="dimmed"]')).to_have_count(0)
    page.evaluate(UNFOLD)
    page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    violations = Axe().run(page).response["violations"] if with_axe else []
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    return [*((each["id"], each["nodes"][0]["html"]) for each in serious), *page.evaluate(MISFITS)]


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (390, None), (1366, "dark")])
def test_no_page_has_a_serious_flaw(width, scheme, visit):
    crowded_campaign()
    found, size = {}, {"width": width, "height": 740}
    with Table() as table:
        for who, paths in PAGES.items():
            link = table.link(who)["link"]
            page = visit(link, viewport=size, color_scheme=scheme, reduced_motion="reduce")
            for path in paths:
                page.goto(table.url + path)
                found[who, path] = flaws(page, bool(scheme))
                expect(page.locator(".error")).to_have_count(0)
        page.goto(table.url)
        press(page, "Options for Stealth")
        expect(page.locator("dialog .chart")).to_be_visible()
        found["the options"] = flaws(page)
        page.goto(table.link("gm")["link"])
        log = "Log" if width < 960 else "Table"
        for tab, button in (
            *((log, "Undo"), (log, "Redo"), ("Links", f"Show the code: {LONG}")),
            ("Rules", "Review the settings"),
        ):
            follow(page, tab)
            if tab == "Rules":
                unfold(page, "Change a setting").get_by_label("as they are now").check()
                fill(page, Hours_in="6")
            press(page, button)
            expect(page.locator("dialog")).to_be_visible()
            found[button] = flaws(page)
            press(page, "Close")
    assert {place: each for place, each in found.items() if each} == {}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_nor_has_the_first_page_or_an_empty_table(scheme, visit):
    with Table() as table:
        page = visit(table.link("gm")["link"], phone=True, color_scheme=scheme)
        assert flaws(page) == []
        table.client("gm").do("campaign", rules="d20-plus")
        expect(page.locator("#empty")).to_be_visible()
        assert flaws(page) == []


def test_a_phone_has_two_columns_of_tiles_and_keeps_each_rows_name(campaign, phone):
    first, second = (phone.locator(".tile").nth(at).bounding_box() for at in (0, 1))
    assert first["y"] == second["y"]
    expect(phone.locator(".tile", has_text="Expertise").locator(".name")).to_have_text(
        ["Investigation", "Stealth"]
    )
    follow(phone, "Log")  # where the page is hidden, and so cannot be measured
    follow(phone, "Sheet")
    assert phone.evaluate(MISFITS) == []
    row = phone.locator("tr", has_text="Stealth")
    expect(row).to_match_aria_snapshot("- row /Stealth Points 2 Adds \\+6 Ability Dexterity/")


def test_a_first_load_is_small(table, visit):
    page, sizes = visit(table.link("gm")["link"]), []
    page.on("requestfinished", lambda request: sizes.append(request.sizes()["responseBodySize"]))
    page.goto(f"{table.url}/character?who=Wren")
    expect(page.locator("#revise")).to_be_visible()
    assert 50_000 < sum(sizes) < 150_000
