"""An evening with a halfling rogue, a bard and a crafter, played on the pages."""

from playing import fill, follow, newest, press
from playwright.sync_api import expect
from running import Table

PARTY = {
    "Vex": {
        "species": "halfling",
        "classes": {"rogue": 11},
        "tiers": {"stealth": "expertise", "thieves-tools": "proficient"},
        "tools": ["thieves-tools"],
        "tool_abilities": {"thieves-tools": "dex"},
    },
    "Sel": {"classes": {"bard": 5}},
    "Orla": {"level": 3, "tools": ["smiths-tools"], "tool_abilities": {"smiths-tools": "str"}},
}


def rolled_by_hand(page, skill, **options):
    press(page, f"Options for {skill}")
    fill(page.locator("dialog"), **options)
    press(page, "Roll", within="dialog")


def test_an_evening_with_features_second_chances_and_guards(start, visit):
    campaign = start(rules="srd-5e")
    for name, keys in PARTY.items():
        campaign.party.add_text({"name": name, "rules": "srd-5e", **keys})
    with Table() as table:
        gm = visit(table.link("gm")["link"])
        vex, sel, orla = (visit(table.link(name)["link"], phone=True) for name in PARTY)

        # The GM sets the scene, and posts guards whom nobody knows of yet.
        fill(gm.locator("#story"), What_happened="The gate is shut.")
        press(gm, "Tell the table")
        expect(newest(sel)).to_contain_text("The gate is shut.")
        follow(gm, "Party")
        follow(gm, "NPCs")
        fill(gm.locator("#new"), Its_name="Guard", Skill_1="Perception", Bonus_1="2")
        press(gm, "Add the NPC")
        expect(gm.locator("#npcs")).to_contain_text("Perception +2")
        follow(gm, "Table")
        fill(gm.locator("#npc-check"), Skill="Perception", DC="12", How_many="3")
        press(gm, "Roll for it in secret")
        expect(newest(gm)).to_contain_text("of 3 succeeded")

        # The rogue's features count by themselves, and the tool needs no ability named.
        rolled_by_hand(vex, "Thieves' Tools", Dice_rolled="1, 3")
        expect(newest(gm)).to_contain_text("3->10")
        assert "Guard" not in vex.content()

        # The crafter fails, sees what the bard's die could do, and uses it.
        follow(orla, "Sheet")
        press(orla, "Add Bardic Inspiration d8")
        follow(orla, "Roll")
        rolled_by_hand(orla, "Smith's Tools", DC="12", Dice_rolled="11")
        expect(orla.locator(".offers")).to_contain_text("100%")
        press(orla, "Use Bardic Inspiration d8")
        expect(newest(sel)).to_contain_text("success", ignore_case=True)
        expect(orla.locator(".offers")).to_have_count(0)

        # The bard is a jack of all trades, and the GM adds what was forgotten.
        rolled_by_hand(sel, "Initiative", Dice_rolled="10")
        newest(gm).get_by_text("Sel: Initiative").click()
        newest(gm).get_by_role("button", name="Amend").click()
        fill(gm.locator("dialog"), Add="2")
        press(gm, "Amend it")
        expect(sel.locator("#latest")).to_contain_text("13")

        # Work on a project can be mended where it is done.
        campaign.projects.new("gate", who="Orla", check="smiths-tools", total=500)
        campaign.effects.add("Orla", "guidance")
        follow(orla, "Projects")
        rolled_by_hand(orla, "gate", Dice_rolled="7")
        expect(orla.locator(".offers")).to_contain_text("in Smith's Tools")
        press(orla, "Use Guidance")
        expect(newest(gm)).to_contain_text("Amended with Guidance")
    kinds = [entry.kind for entry in campaign.entries()][3:10]
    assert kinds == ["story", "check", "effect", "check", "amendment", "check", "amendment"]
