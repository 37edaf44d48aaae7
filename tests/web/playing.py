"""What a person does on a page."""

import re
from pathlib import Path

from playwright.sync_api import expect

ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
MONK = [
    *(("Class", "Monk"), ("Level", None), *((f"{each} score", "10") for each in ABILITIES)),
    *(("Culture", None), ("Background", "Guard")),
    *(("Monk skill (2 left)", "History"), ("Monk skill (1 left)", "Insight")),
    *(("A tool that they own", None), ("Free point (3 left)", None), ("Species", None)),
]


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")


def fill(place, **values):
    for label, value in values.items():
        field = place.get_by_label(re.compile(f"^\\s*{label.replace('_', ' ')}")).first
        is_menu = field.evaluate("field => field.tagName") == "SELECT"
        field.select_option(value) if is_menu else field.fill(value)


def newest(page):
    return page.locator(".entry").first


def logged(page):
    return page.locator(".entry").evaluate_all("all => all.map(each => Number(each.dataset.id))")


def answer(page, answers):
    for question, given in answers:
        expect(page.locator("#question")).to_have_text(question)
        if given is None:
            page.get_by_role("link", name="Skip (").click()
        elif page.locator("input[autofocus]").count():
            page.keyboard.type(f"{given}\n")
        else:
            page.locator(f'.choices [value="{given}"]').click()
        expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")


def build(page, name, answers):
    fill(page, The_character=name)
    press(page, "Begin")
    answer(page, answers)
    press(page, "Join the party")
    expect(page.get_by_role("heading", name="Skills")).to_be_visible()


def middle(control):
    """Where a finger would go, once the control takes taps."""
    control.click(trial=True)
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def kinds(campaign):
    return [entry.kind for entry in campaign.entries(secrets=True)][2:]


def begin(page, name, answers=()):
    fill(page, The_character=name)
    press(page, "Begin")
    answer(page, answers)


def unfold(page, title):
    """Opens a folded form, and gives it."""
    summary = page.locator("main summary").get_by_text(title, exact=True)
    summary.click()
    return summary.locator("..")


def fault(page):
    """The label of the field that is marked as wrong, and the message that follows its row."""
    field = page.locator("[aria-invalid]")
    expect(field).to_be_in_viewport()
    message = page.locator(f"#{field.get_attribute('aria-errormessage')}")
    expect(message).to_be_in_viewport()
    gap = message.bounding_box()["y"] - field.bounding_box()["y"]
    assert 0 < gap < 120
    return field.locator("..").locator("span").first.inner_text(), message.inner_text()


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    download.value.save_as(download.value.suggested_filename)
    return Path(download.value.suggested_filename)
