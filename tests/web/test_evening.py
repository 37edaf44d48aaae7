"""A GM and two players, each in a browser of their own."""

from playing import build, fill, follow, logged, newest, press
from playwright.sync_api import expect
from running import Table

SMITH = [
    ("Class", "Fighter"),
    ("Level", None),
    ("Strength score", "16"),
    *((f"{each} score", None) for each in ("Dexterity", "Constitution")),
    ("Intelligence score", "6"),
    *((f"{each} score", None) for each in ("Wisdom", "Charisma")),
    ("Culture", None),
    ("Background", "Guard"),
    ("Fighter skill (2 left)", "Athletics"),
    ("Fighter skill (1 left)", "Insight"),
    ("A tool that they own", "Smith's Tools"),
    ("A tool that they own", None),
    ("Free point (1 left)", "Smith's Tools"),
    ("Species", "Dwarf"),
]


def test_a_whole_evening(start, cli, visit):
    campaign = start("wren.toml")
    with Table() as table:
        gm, wren = visit(table.link("gm")["link"]), visit(table.link("Wren")["link"], phone=True)
        assert "#" not in gm.url + wren.url

        # A newcomer builds a character.
        follow(gm, "Links")
        press(gm, "Invite a new player")
        expect(gm.get_by_role("img", name="QR code")).to_be_visible()
        ada = visit(gm.locator("dialog input").input_value(), phone=True)
        press(gm, "Close")
        build(ada, "Ada", SMITH)
        expect(newest(wren)).to_contain_text("Ada joins the party")

        # The GM sees the chances while choosing a DC, and asks.
        follow(gm, "Table")
        check = gm.locator("#check")
        fill(check, Skill="Athletics", DC="16")
        expect(check.locator(".figure")).to_have_text(["25%", "50%", "62.5%"])
        check.get_by_label("Hide the DC").check()
        press(gm, "Ask the players")
        press(wren, "Options for the answer")
        fill(wren.locator("dialog"), Dice_rolled="3, 17")
        press(wren, "With advantage")
        expect(wren.locator("#latest")).to_contain_text("17")
        expect(gm.locator(".request")).to_contain_text("Wren: 17, success")
        press(ada, "Answer")
        for page in (gm, wren, ada):
            expect(newest(page)).to_contain_text("The group passes")
            expect(page.locator(".request")).to_have_count(0)
        assert "DC 16" in gm.content()
        assert "DC 16" not in wren.content() + ada.content()

        # A contest ends in a stalemate, and the GM rules.
        contest = gm.locator("#contest")
        fill(contest.get_by_role("group", name="First side"), Who="Wren", Rolls="Stealth")
        second = contest.get_by_role("group", name="Second side")
        second.get_by_text("Options").click()
        fill(second, Who="Ada", Rolls="Perception", Dice_rolled="10, 15")
        expect(contest.locator(".preview")).to_contain_text("Wren 70%, stalemate 3.75%")
        press(gm, "Hold the contest")
        press(gm, "Ada wins")
        expect(newest(wren)).to_contain_text("Ada wins against Wren")

        # A secret roll, then a single tap that everyone sees.
        press(gm, "Roll in secret")
        expect(newest(gm)).to_contain_text("Secret")
        seen = logged(wren)
        wren.get_by_role("button", name="Stealth +6").click()
        for page in (wren, ada):
            expect(newest(page)).to_contain_text("Wren: Stealth")
            assert logged(page) == [seen[0] + 1, *seen]

        # A project, paid for and worked to the end, with one check undone.
        follow(gm, "Party")
        gm.get_by_role("link", name="Ada").click()
        gm.get_by_text("Gain or spend").click()
        fill(gm.locator("#purse"), Gain="700gp")
        press(gm, "Change the purse")
        follow(gm, "Projects")
        fill(gm.locator("#new"), Name="Plate", Worker="Ada", Template="plate-armor", Total="45")
        press(gm, "Start it")
        follow(ada, "Projects")
        press(ada, "Work on it for 200 gp")
        expect(ada.get_by_role("alert")).to_contain_text("It needs forge")
        follow(gm, "Plate")
        press(gm, "Provide: forge")
        expect(gm.locator("#standing")).to_contain_text("It has forge")
        for face, progress in ((19, 23), (2, 29), (None, 23), (18, 45)):
            if face:
                press(ada, "Options for Plate")
                fill(ada.locator("dialog"), Dice_rolled=str(face))
                press(ada, "Roll", "dialog")
            else:
                press(gm, "Undo")
                press(gm, "Take it back")
                expect(ada.locator(".entry.undone")).to_contain_text("from 23 to 29")
            for page in (gm, ada):
                expect(page.locator(".standing")).to_contain_text(f"{progress} of 45")
        expect(newest(wren)).to_contain_text("Complete!")
        assert campaign.purse("Ada").gp == 300

        # The server restarts, and the GM plays on from the terminal meanwhile.
        table.stop()
        expect(wren.locator("#connection")).to_have_text("Reconnecting…")
        cli.text("sheet level-up Wren")
        cli.text("roll 3d6 --who Ada")
        table.start(table.port)
        follow(wren, "You have points or picks to use.")
        fill(wren.locator("#choice-spend"), Skill="Arcana")
        press(wren, "Spend a point")
        for page, secrets in ((gm, True), (wren, False), (ada, False)):
            expect(newest(page)).to_contain_text("Arcana")
            assert logged(page)[::-1] == [each.id for each in campaign.entries(secrets=secrets)]
