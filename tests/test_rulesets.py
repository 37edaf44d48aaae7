from pathlib import Path

import pytest

from rollwright import FileError, check_odds, describe, list_rulesets, load_ruleset, to_json


def house(text, name="house.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return load_ruleset(name)


def test_the_built_in_rulesets():
    assert [rules.name for rules in list_rulesets()] == [
        "d20-plus",
        "proficiency-dice",
        "skill-points",
    ]


def test_the_starter_content():
    rules = to_json(load_ruleset("Skill Points"))
    assert [len(rules[kind]) for kind in ("skills", "tools", "classes")] == [18, 36, 12]
    assert rules["classes"]["ranger"]["picks"] == 3
    assert rules["backgrounds"]["acolyte"]["skills"] == ["insight", "religion"]


def test_rulings_are_kept_apart_from_the_designers_rules():
    text = describe(load_ruleset("d20-plus"), width=200)
    published, rulings = text.split("The designers' rules")[1].split("Rulings:")
    assert "Advantage" in rulings
    assert "Advantage" not in published
    assert "Dexterity or Wisdom (ruling)" in text
    assert "Intelligence or Wisdom\n" in text
    assert "Guard (ours)" in describe(load_ruleset("skill-points"))


def test_house_rules_are_marked_as_the_tables_own():
    house('extends = "d20-plus"\nsettings.ties = "first"', "base.toml")
    rules = house('Extends = "base.toml"\n[Skills]\nlore.abilities = ["will"]')
    assert (rules.extends, rules.house_rules) == ("d20-plus", ("settings.ties", "Skills.lore"))
    assert (rules.settings.ties, rules.skills.exact("lore").abilities) == ("first", ("Willpower",))
    assert "House rules over d20-plus" in describe(rules)


@pytest.mark.parametrize(
    ("rules", "table", "tier", "expression"),
    [
        ("d20-plus", "aptitude", "adept", "1d20 + 0 + 1d8"),
        ("proficiency-dice", "proficiency", "proficient", "1d20 + 3d10kh1"),
    ],
)
def test_the_levels_of_a_table_are_a_setting(sheet, rules, table, tier, expression):
    hero = sheet(
        f'level = 3\ntiers.lore = "{tier}"', rules, f"tables.{table}.levels = [1, 2, 3, 4]"
    )
    assert check_odds(hero, "lore").expression == expression


def test_advantage_rolls_any_check_die_twice(sheet):
    hero = sheet(rules="d20-plus", house='check.die = "2d10"')
    assert check_odds(hero, "lore", advantage=True).expression == "max(2d10, 2d10)"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("settings.tie = 1", "settings.tie: There is no key"),
        ('settings.ties = "coin"', "stalemate, first or second"),
        ('settings = {ties = "first", Ties = "second"}', "repeats"),
        ('tiers.adept.adds = "@modifer"', "tiers.adept.adds: @modifer has no value"),
        ('tiers.adept.adds = "__import__(1)"', "character 1"),
        ("tables.aptitude.values = [0, 6, 8, 10]", "0 sides"),
        ("tables.aptitude.levels = [1, 5]", "differ in length"),
        ("tables.aptitude.levels = [1, 9, 5, 13]", "rise"),
        ("tables.level = {levels = [1], values = [1]}", "already has a meaning"),
        ('skills.Sailing.abilities = ["luck"]', "no ability"),
        ("skills.Wisdom = {}", "Rename one"),
        ('default_tier = "fine"', "no tier"),
        ('scores.modifier = "d6"', "Remove the dice"),
        ('ties = "first"', "under [settings]"),
        ('skills.Sailing = "Wisdom"', "{ abilities = ... }"),
        ("scores.lowest = 11", "Swap"),
    ],
)
def test_each_mistake_is_one_problem_with_its_key(text, problem):
    with pytest.raises(FileError) as refusal:
        house(f'extends = "d20-plus"\n{text}')
    (found,) = refusal.value.problems
    assert problem in found


def test_a_problem_is_laid_at_its_own_file():
    Path("base.toml").write_text('extends = "d20-plus"\nwings = 2')
    with pytest.raises(FileError, match=r"^base\.toml: wings"):
        house('extends = "base.toml"')


def test_a_loop_of_extends_is_refused():
    Path("other.toml").write_text('extends = "house.toml"')
    with pytest.raises(FileError, match="leads back"):
        house('extends = "other.toml"')


def test_a_file_with_no_way_to_rate_skills_is_refused():
    with pytest.raises(FileError, match="extends"):
        house("")
