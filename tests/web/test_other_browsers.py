"""An evening in WebKit, which every iPhone uses, and in Firefox. Each device is its own browser."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from crowded import MISFITS, PAGES, UNFOLD, crowded_campaign
from playing import MONK
from running import PATIENCE, Table, background, program
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.ui import Select, WebDriverWait

from rollwright import Campaign

# Selenium warns of a call that it makes itself, for WebKit.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

LISTEN = "window.troubles = []; for (const kind of ['error', 'unhandledrejection']) "
LISTEN += "addEventListener(kind, (event) => troubles.push(String(event.message ?? event.reason)))"


def webkit(started):
    reading, writing = os.pipe()
    xvfb = [program("Xvfb"), "-displayfd", str(writing), "-screen", "0", "1400x900x24"]
    started.enter_context(background(*xvfb, pass_fds=[writing], stderr=subprocess.DEVNULL))
    os.close(writing)
    with os.fdopen(reading) as told:
        settings = {"DISPLAY": f":{told.readline().strip()}", "HOME": str(Path.cwd())}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | settings)
    return webdriver.WebKitGTK(service=service, options=webdriver.WebKitGTKOptions())


def firefox(_):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = program("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


class Device:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, PATIENCE, 0.1, [WebDriverException]).until

    def find(self, path):
        return self.until(lambda page: page.find_element("xpath", path), path)

    def sees(self, text, within="body"):
        def is_shown(page):
            shown = page.find_element("css selector", within).get_property("innerText")
            return text in " ".join(shown.split())

        self.until(is_shown, f"{text} in {within}")

    def tap(self, path):
        def tapped(page):
            control = page.find_element("xpath", path)
            page.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
            is_held = page.find_elements("css selector", "[data-held], [aria-busy]")
            return not is_held and control.click() is None

        self.until(tapped, path)

    def press(self, name):
        named = f'normalize-space() = "{name}" or @aria-label = "{name}" or span = "{name}"'
        self.tap(f"(//*[self::button or self::a or self::summary][{named}])[last()]")

    def fill(self, label, value, within="main"):
        field = self.find(f'//{within}//label[starts-with(span, "{label}")]/*[@name]')
        if field.tag_name == "select":
            self.until(lambda _: Select(field).select_by_visible_text(value) is None)
        else:
            field.clear()
            field.send_keys(value)

    def confirm(self):
        self.until(lambda page: page.switch_to.alert).accept()

    def script(self, text):
        return self.driver.execute_script(text)


@pytest.fixture(params=[webkit, firefox])
def device(request):
    with ExitStack() as started:

        def opening(link, width):
            driver = started.enter_context(request.param(started))
            driver.set_window_size(width, 800)
            driver.get(link)
            return Device(driver)

        yield opening


def build(player):
    player.fill("The character", "Al")
    player.press("Begin")
    for question, given in MONK:
        player.sees(question, "#question")
        if given is None:
            player.tap('//a[starts-with(., "Skip (")]')
        elif given.isdigit():
            player.fill("From", given)
            player.press("Next")
        else:
            player.press(given)
    player.press("Join the party")
    player.sees("Al", ".seat")


def test_an_evening(device):
    with Table() as table:
        gm = device(table.link("gm")["link"], 1366)
        gm.tap('//input[@value="skill-points"]')
        gm.press("Start the campaign")
        gm.press("Invite a new player")
        player = device(gm.find("//dialog//input").get_property("value"), 390)
        gm.press("Close")
        build(player)
        for each in (gm, player):
            each.script(LISTEN)

        gm.fill("Skill", "History")
        gm.sees("35%", "#check .chances")
        gm.press("Ask the players")
        player.press("Options for the answer")
        player.fill("Dice rolled", "3, 17", "dialog")
        player.press("With advantage")
        player.sees("Success", "#latest")
        gm.sees("Al: History", "#log")

        gm.press("Projects")
        for label, value in (("Name of", "Map"), ("Check", "History"), ("Total", "1,000")):
            gm.fill(label, value)
        gm.fill("One check costs", "plenty")
        gm.press("Start it")
        gm.sees("is not an amount", "#new")
        gm.fill("One check costs", "0")
        gm.press("Start it")
        player.press("Projects")
        player.press("Work on it")
        player.sees("1 check", ".standing")
        for button, confirm, checks in (("Undo", "Take", "0 checks"), ("Redo", "Bring", "1 check")):
            gm.press(button)
            gm.press(f"{confirm} it back")
            player.sees(checks, ".standing")

        gm.press("Rules")
        gm.press("Upload house rules")
        gm.find('//input[@type="file"]').send_keys(str(Path("house-rules.toml").absolute()))
        gm.press("Review the file")
        gm.press("Adopt the change")

        table.stop()
        player.sees("Reconnecting", "#connection")
        with Campaign.open("campaign.rollwright") as campaign:
            campaign.purse("Al", add=7)
            campaign.backup("good")
        table.start(table.port)
        player.sees("Al gains 7 gp", "#latest")
        for tab, text in (("Map", "So far"), ("Sheet", "Sailing"), ("Odds", "Spread")):
            player.press(tab)
            player.until(lambda page, text=text: text in page.page_source)
        assert gm.script("return troubles") + player.script("return troubles") == []

        gm.press("Campaign")
        gm.find('//input[@type="file"]').send_keys(str(Path("good").absolute()))
        gm.press("Restore it")
        gm.confirm()
        gm.sees("The campaign is restored")


def test_every_page_fits_the_narrowest_window(device):
    crowded_campaign()
    found = {}
    with Table() as table:
        for who, paths in PAGES.items():
            page = device(table.link(who)["link"], 360)
            page.find("//h1")
            for path in paths:
                page.driver.get(table.url + path)
                page.find("//h1")
                page.script(UNFOLD)
                page.driver.execute_async_script("setTimeout(arguments[0], 50)")
                found[who, path] = page.script(f"return ({MISFITS})()")
    assert {place: each for place, each in found.items() if each} == {}
