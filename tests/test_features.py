"""Features, saves, and what a sheet can define for itself."""

from fractions import Fraction
from pathlib import Path

import icepool
import pytest
from every_roll import every_roll, exact_chances

from rollwright import (
    Attempt,
    Builder,
    FileError,
    Grant,
    LevelDown,
    LevelUp,
    NotAllowedError,
    Revise,
    RollwrightError,
    UnknownNameError,
    check,
    check_odds,
    compare,
    contest_odds,
    describe,
    edit_sheet,
    load_sheet,
    odds,
    parse_sheet,
    ratings,
    roll,
)

EDGES = [{}, {"advantage": True}, {"disadvantage": True}]


def hero(rules="srd-5e", **keys):
    return parse_sheet({"name": "Io", "rules": rules, **keys})


def natural_roll(edge, reroll, floor):
    """The rule as it is worded, for a player who rerolls the worse die."""

    def kept(*faces):
        low, *others = sorted(faces)
        keep = min if "disadvantage" in edge else max
        dice = icepool.d20 if low <= reroll else icepool.Die([low])
        return dice.map(lambda face: max(floor, keep([face, *others])))

    return icepool.map(kept, *[icepool.d20] * (2 if edge else 1))


@pytest.mark.parametrize("floor", [0, 2, 10])
@pytest.mark.parametrize("reroll", [0, 1, 3])
@pytest.mark.parametrize("edge", EDGES)
def test_every_face_gives_the_odds_and_both_follow_the_rule(edge, reroll, floor):
    sheet = hero(grants=[{"source": "Knack", "reroll": reroll, "floor": floor, "plus": "1"}])
    rolled = every_roll(lambda faces: check(sheet, "arcana", faces=faces, **edge).total)
    rule = natural_roll(edge, reroll, floor) + 1
    assert rolled == exact_chances(check_odds(sheet, "arcana", **edge).distribution)
    assert rolled == {total: Fraction(n, rule.denominator()) for total, n in rule.items() if n}


@pytest.mark.parametrize("text", ["2d6rs<=2", "2d4rs4kl1", "2d6rs1min3kh1"])
def test_the_notation_for_one_reroll_rolls_as_its_odds_say(text):
    assert every_roll(lambda faces: roll(text, faces=faces).total) == exact_chances(odds(text))


def test_a_halfling_rogues_features_come_by_themselves_and_are_named():
    vex = hero(species="halfling", classes={"rogue": 11}, tiers={"stealth": "proficient"})
    sneak = check(vex, "stealth", faces=[1, 3])
    assert (sneak.total, sneak.natural) == (14, 10)
    assert "Lucky, Reliable Talent" in describe(sneak)
    assert [check(vex, each, faces=[3]).total for each in ("arcana", "dex-save", "dex")] == [
        3,
        7,
        3,
    ]
    assert ratings(vex)["stealth"].passive == 14
    assert contest_odds(Attempt(vex, "stealth"), -7).chances.first == 1


def test_of_two_half_bonuses_the_larger_counts_and_saves_get_neither():
    both = hero(classes={"bard": 2, "fighter": 7}, features=["Remarkable Athlete"], level=9)
    younger = hero(classes={"bard": 2, "fighter": 3}, features=["Remarkable Athlete"])
    rolls = ("athletics", "arcana", "initiative", "strength-save")
    assert [ratings(both)[each].bonus for each in rolls] == [2, 2, 2, 0]
    assert [ratings(younger)[each].bonus for each in rolls] == [2, 1, 2, 0]


def test_with_points_a_feature_is_offered_and_a_point_never_lowers_a_check():
    keys = {"classes": {"bard": 9}, "points": {"arcana": 1, "history": 3}}
    plain = hero("skill-points", **keys)
    jack = hero("skill-points", **keys, features=["Jack of All Trades"])
    assert (list(plain.offers), ratings(plain)["nature"].bonus) == (["Jack of All Trades"], 0)
    assert [ratings(jack)[each].bonus for each in ("nature", "arcana", "history")] == [2, 2, 3]


def test_a_comparison_counts_a_feature():
    rows = compare("srd-5e", level=11, dc=17, features="reliable").rows
    assert [row.chance for row in rows] == [0.35, 1, 1]


def test_a_lineage_grants_a_tier_and_a_bonus_die(sheet):
    house = """
        features."Night Eyes" = { tiers = { Stealth = "adept" }, bonus = "d4", skills = "Stealth" }
        species.Owlkin.features = ["Night Eyes"]
    """
    owl = sheet('species = "owlkin"', rules="d20-plus", house=house)
    assert (check_odds(owl, "stealth").tier, check_odds(owl, "stealth").distribution.max) == (
        "adept",
        28,
    )
    assert check_odds(owl, "balance").distribution.max == 20


@pytest.mark.parametrize(
    "keys", [{"plus": "1d6/@strength"}, {"plus": "@luck"}, {"bonus": "2d6"}, {"floor": 21}]
)
def test_a_feature_that_could_not_be_rolled_is_refused_when_it_is_added(keys):
    Path("io.toml").write_text(text := 'rules = "srd-5e"\n')
    with pytest.raises(RollwrightError):
        edit_sheet("io.toml", Grant("Knack", **keys))
    assert Path("io.toml").read_text() == text


def test_a_sheet_defines_its_own_but_a_misspelling_is_still_refused():
    own = {
        "classes": {"Artificer": {"picks": 2, "saves": ["con", "int"], "tools": "tinkers-tools"}},
        "backgrounds": {"Feylost": {"skills": ["deception", "survival"]}},
    }
    keys = {"own": own, "classes": {"artificer": 1}, "class_skills": ["arcana", "stealth"]}
    io = hero("skill-points", background="feylost", tool_abilities={"tinkers-tools": "int"}, **keys)
    assert [ratings(io)[each].bonus for each in ("survival", "stealth", "intelligence-save")] == [
        1,
        1,
        2,
    ]
    assert check(io, "tinker", faces=[9]).ability == "Intelligence"
    with pytest.raises(FileError, match="Did you mean Feylost"):
        hero("skill-points", background="feylots", **keys)


def test_the_builder_asks_about_a_class_and_a_background_of_ones_own():
    builder = Builder.start("Io", "skill-points")
    for answer in (
        *("One of your own", "Artificer", 2, *[None] * 8),
        *("One of your own", "Feylost", "deception", "tinker", "arcana", "nature", None, None),
        *("con", "int", "halfling", "lucky"),
    ):
        builder = builder.answer(answer)
    io = load_sheet(builder.save())
    assert (builder.question, io.background, [*io.tools]) == (None, "Feylost", ["Tinker's Tools"])
    assert check(io, "constitution-save", faces=[1, 7]).total == 9


def test_a_level_down_undoes_a_level_up_or_says_what_is_in_the_way():
    before = load_sheet("wren.toml")
    edit_sheet("wren.toml", LevelUp("bard"))
    assert ratings(edit_sheet("wren.toml", LevelDown()).after) == ratings(before)
    with pytest.raises(NotAllowedError, match="level 1"):
        edit_sheet("wren.toml", LevelDown())
    with pytest.raises(NotAllowedError, match="cap at level 4"):
        edit_sheet("brann.toml", LevelDown())
    with pytest.raises(UnknownNameError, match="Lucky"):
        edit_sheet("brann.toml", Revise(features="lukcy"))


def test_a_command_says_when_it_leaves_the_campaign_alone(campaign, cli):
    assert "not logged" in cli.run("check wren.toml stealth").output
    assert "own copy" in cli.run("sheet level-up wren.toml").output
    assert "not logged" not in cli.run("check Wren stealth").output
    assert campaign.party.member("Wren").sheet.level == 1


@pytest.mark.parametrize("rules", ["srd-5e", "skill-points"])
def test_house_rules_can_drop_an_ability_that_a_class_saves_with(sheet, rules):
    house = 'abilities = ["Strength", "Dexterity", "Intelligence", "Wisdom", "Charisma"]'
    fighter = sheet("classes = { fighter = 1 }", rules=rules, house=house)
    assert check(fighter, "str-save", faces=[10]).total == 12


def test_a_groups_own_names_come_before_the_built_in_ones(start):
    house = 'effects."Bardic Song".plus = "1"\nskills."Life Saver".abilities = ["Wisdom"]'
    campaign = start("wren.toml", house=house)
    campaign.effects.add("Wren", "bardic")
    assert campaign.check("Wren", "lifesave", faces=[5]).total == 6


def test_with_tiers_a_background_of_ones_own_gives_the_first_tier():
    builder = Builder.start("Io", "srd-5e")
    io = builder.apply(Revise(own_background={"Smith": "history,smiths-tools"})).sheet
    assert (ratings(io)["history"].bonus, [*io.tools]) == (2, ["Smith's Tools"])


def test_a_tool_that_came_with_a_background_can_be_lost_and_regained_again_and_again():
    builder = Builder.start("Io", "srd-5e").apply(Revise(own_background={"Smith": "smiths-tools"}))
    lose, gain = Revise(lose_tools="smith"), Revise(tools="smith")
    lost = builder.apply(lose, gain, lose)
    assert (lost.sheet.tools, lost.editor.text.count("Smith's Tools")) == ({}, 1)
    assert [*lost.apply(gain).sheet.tools] == ["Smith's Tools"]


def test_a_feature_that_came_with_a_class_can_be_taken_back_and_given_again(cli):
    cli.text("sheet new --rules srd-5e --name Io --class bard=5")
    assert cli.json("sheet set io.toml --drop-feature jack")["features"] == []
    assert "has no Jack of All Trades" in cli.refusal("sheet set io.toml --drop-feature jack")
    assert cli.json("sheet set io.toml --feature jack")["skills"]["arcana"]["bonus"] == 1


def test_a_skill_can_have_another_usual_ability(cli):
    changed = cli.json("sheet set brann.toml --skill-ability intimidation=str")
    assert changed["skills"]["intimidation"]["bonus"] == 4
    restored = cli.json("sheet set brann.toml --skill-ability intimidation=")
    assert restored["skills"]["intimidation"]["bonus"] == 0
