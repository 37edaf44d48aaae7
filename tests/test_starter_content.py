"""What the built-in rulesets hold, and whose it is said to be."""

from pathlib import Path

import pytest

from rollwright import check, describe, load_ruleset, to_json

SKILLS = {
    "strength": "athletics",
    "dexterity": "acrobatics sleight-of-hand stealth",
    "intelligence": "arcana history investigation nature religion",
    "wisdom": "animal-handling insight medicine perception survival",
    "charisma": "deception intimidation performance persuasion",
}
CLASSES = {
    "barbarian": (2, "animal-handling athletics intimidation nature perception survival"),
    "bard": (3, ""),
    "cleric": (2, "history insight medicine persuasion religion"),
    "druid": (2, "animal-handling arcana insight medicine nature perception religion survival"),
    "fighter": (2, "acrobatics animal-handling athletics history insight intimidation perception "
                   "survival"),
    "monk": (2, "acrobatics athletics history insight religion stealth"),
    "paladin": (2, "athletics insight intimidation medicine persuasion religion"),
    "ranger": (3, "animal-handling athletics insight investigation nature perception stealth "
                  "survival"),
    "rogue": (4, "acrobatics athletics deception insight intimidation investigation perception "
                 "performance persuasion sleight-of-hand stealth"),
    "sorcerer": (2, "arcana deception insight intimidation persuasion religion"),
    "warlock": (2, "arcana deception history intimidation investigation nature religion"),
    "wizard": (2, "arcana history insight investigation medicine religion"),
}  # fmt: skip
TOOLS = {
    "-supplies": "alchemists brewers calligraphers painters",
    "-tools": "carpenters cartographers cobblers glassblowers jewelers leatherworkers masons "
    "navigators potters smiths thieves tinkers weavers woodcarvers",
    "-utensils": "cooks",
    "-kit": "disguise forgery herbalism poisoners",
    "-set": "dice playing-card",
    "": "bagpipes drum dulcimer flute horn lute lyre pan-flute shawm viol",
}
NOTICE = (
    'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by '
    "Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)


def content(rules="skill-points"):
    return to_json(load_ruleset(rules))


@pytest.mark.parametrize(
    ("rules", "sixth"),
    [
        ("proficiency-dice", "willpower"),
        ("d20-plus", "willpower"),
        ("skill-points", "charisma"),
        ("srd-5e", "charisma"),
    ],
)
def test_the_six_abilities(rules, sixth):
    shared = ["strength", "dexterity", "constitution", "intelligence", "wisdom"]
    assert content(rules)["abilities"] == [*shared, sixth]


@pytest.mark.parametrize("rules", ["skill-points", "srd-5e"])
def test_each_skills_usual_ability(rules):
    assert {name: skill["abilities"] for name, skill in content(rules)["skills"].items()} == {
        name: [ability] for ability, names in SKILLS.items() for name in names.split()
    }


def test_the_classes():
    classes = content()["classes"]
    assert {
        name: (each["picks"], " ".join(each["skills"])) for name, each in classes.items()
    } == CLASSES
    assert {name: each["expertise"] for name, each in classes.items() if each["expertise"]} == {
        "bard": [3, 3, 10, 10],
        "rogue": [1, 1, 6, 6],
    }


def test_the_tools():
    tools = {name + ending for ending, names in TOOLS.items() for name in names.split()}
    assert set(content("srd-5e")["tools"]) == tools
    assert set(content()["tools"]) == tools | {"construction-tools"}


@pytest.mark.parametrize(
    ("kind", "name", "skills", "mark"),
    [
        ("backgrounds", "scholar", ["history", "investigation"], None),
        ("backgrounds", "acolyte", ["insight", "religion"], None),
        ("backgrounds", "guard", ["athletics", "perception"], "ours"),
        ("cultures", "highland", ["athletics", "survival"], "ours"),
    ],
)
def test_backgrounds_and_cultures(kind, name, skills, mark):
    origin = content()[kind][name]
    assert (origin["skills"], origin["mark"]) == (skills, mark)


def test_the_skills_of_visions_and_which_links_are_rulings():
    skills = content("d20-plus")["skills"]
    assert content("proficiency-dice")["skills"] == skills
    assert {
        name: (*skill["abilities"], skill["mark"])
        for name, skill in skills.items()
        if skill["mark"] != "ours"
    } == {
        "lore": ("intelligence", "wisdom", None),
        "balance": ("strength", "dexterity", None),
        "stealth": ("dexterity", "wisdom", "ruling"),
        "finesse": ("dexterity", "intelligence", "ruling"),
        "intuition": ("wisdom", "willpower", "ruling"),
        "influence": ("willpower", "intelligence", "ruling"),
        "coercion": ("willpower", "strength", "ruling"),
    }


def test_the_ladder_of_difficulties():
    rules = load_ruleset("skill-points")
    starts = [dc for dc in range(1, 40) if rules.dc_name(dc) != rules.dc_name(dc - 1)]
    assert starts == [7, 10, 13, 15, 20, 25, 26]
    assert [row["takes"] for row in content()["difficulties"].values()] == [
        "almost nothing",
        "a little effort",
        "basic skill",
        "concentration",
        "real skill, or help",
        "an expert, often with help and magic",
        "a master, and luck even then",
        "the very best",
    ]


def test_what_the_templates_need():
    templates = content()["projects"]
    published = (templates[name] for name in ("plate-armor", "4th-level-spell"))
    assert [(each["needs"], each["crew"]) for each in published] == [(["forge"], 0), ([], 0)]
    assert "Strength is our ruling" in describe(load_ruleset("skill-points"), width=200)


def test_a_tool_in_the_srds_own_check(sheet):
    hero = sheet('level = 9\ntools = ["lute"]\nscores.cha = 14\ntiers.lute = "expertise"', "srd-5e")
    assert check(hero, "lute", ability="cha", faces=[10]).total == 10 + 2 + 2 * 4


@pytest.mark.parametrize(
    ("rules", "phrases"),
    [
        ("srd-5e", ["most likely", "only a number", "Advantage uses", "level 1 to 20",
                    "serve every ruleset", "very easy is 5", "passive score", "facing many",
                    "at least half", "short purse", "d20 that was kept", "a month 30", "no breaks",
                    "different rulesets"]),
        ("proficiency-dice", ["Only skill checks", "taken from d20-plus"]),
        ("d20-plus", ["-5 to 10", "the higher counts", "uses Confidence up", "lists its own"]),
        ("skill-points", ["have a culture", "becomes a free point", "total level", "saved",
                          "limit of one Bonus Die"]),
    ],
)  # fmt: skip
def test_each_ruling_is_listed_as_ours_and_not_as_the_designers(rules, phrases):
    shown = content(rules)
    ours, theirs = " ".join(shown["rulings"]), " ".join(shown["published"])
    assert [phrase for phrase in phrases if phrase not in ours or phrase in theirs] == []


@pytest.mark.parametrize(
    ("rules", "keys"),
    [
        ("proficiency-dice", ["tables.proficiency"]),
        ("d20-plus", ["tables.aptitude", "extra_dice", "tiers.*.picks"]),
        ("skill-points", ["ties", "automatic_success", "free_points_from", "extra_roll",
                          "extra_criticals", "negative_progress"]),
    ],
)  # fmt: skip
def test_each_setting_is_listed_as_one(cli, rules, keys):
    settings = cli.text(f"rules show {rules}").split("Settings: rulings")[1]
    assert [key for key in keys if f"\n{key} " not in settings] == []


@pytest.mark.parametrize(
    ("rules", "source"),
    [
        ("proficiency-dice", "visionsrpg.com"),
        ("d20-plus", "visionsrpg.com"),
        ("skill-points", "Shin"),
        ("srd-5e", "Wizards of the Coast"),
    ],
)
def test_the_designers_are_credited_with_no_claim_of_endorsement(rules, source):
    credit = content(rules)["credit"]
    assert source in credit
    assert "not endorse" in credit


def test_the_licences_notice_is_word_for_word():
    notice = (Path(__file__).parent.parent / "NOTICE.md").read_text(encoding="utf-8")
    assert NOTICE in " ".join(notice.split())
    assert "We changed that material" in notice
