import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from rollwright import FileError, check_odds, describe, list_rulesets, load_ruleset, to_json


def house(text, name="house.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return load_ruleset(name)


def test_the_built_in_rulesets():
    assert [rules.name for rules in list_rulesets()] == [
        "d20-plus",
        "proficiency-dice",
        "skill-points",
        "srd-5e",
        *("four-degrees", "percentile", "moves-2d6", "highest-d6", "success-pool"),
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


def test_every_skill_has_sample_tasks_and_our_content_is_marked(cli):
    for rules in list_rulesets()[:4]:
        assert all(len(skill.tasks) >= 3 for skill in rules.skills)
    points, visions = cli.json("rules show skill-points"), cli.json("rules show d20-plus")
    ours = [
        sum(each["mark"] == "ours" for each in group.values())
        for group in (points["cultures"], points["backgrounds"], visions["skills"])
    ]
    assert ours == [7, 7, 10]
    assert [task["dc"] for task in cli.json("rules tasks srd-5e ste")["tasks"]["stealth"]] == [
        7,
        15,
        20,
    ]


@pytest.mark.parametrize(
    ("level", "tier", "bonus"),
    [(1, "untrained", 3), (4, "proficient", 5), (5, "expertise", 9), (17, "expertise", 15)],
)
def test_the_srds_own_check(sheet, level, tier, bonus):
    hero = sheet(f'level = {level}\nscores.dex = 16\ntiers.stealth = "{tier}"', "srd-5e")
    assert check_odds(hero, "stealth").distribution.min == 1 + bonus


@pytest.mark.parametrize(
    "base", ["skill-points", "d20-plus", "proficiency-dice", "srd-5e", "two-dice.toml"]
)
def test_a_new_file_changes_nothing_and_its_examples_all_work(cli, base):
    Path("sub").mkdir()
    cli.text(f"rules new sub/ours.toml --extends {base}")
    assert load_ruleset("sub/ours.toml").skills == load_ruleset(base).skills
    heading, examples = Path("sub/ours.toml").read_text().split("\n\n", 1)
    Path("sub/ours.toml").write_text(f"{heading}\n{examples.replace('# ', '')}")
    assert "sailing" in cli.json("rules validate sub/ours.toml")["skills"]
    assert "already exists" in cli.refusal("rules new sub/ours.toml")


def test_validation_lists_every_problem_with_its_file_and_key(cli):
    Path("bad.toml").write_text(
        'extends = "skill-points"\neffects.Hex.malus = "2d6"\ncultures.Moon.skills = ["flying"]\n'
        'projects.kite = {check = "lute", total = 9, time = "soon"}'
    )
    said = cli.refusal("rules validate bad.toml")
    assert "bad.toml has 3 problems" in said
    assert all(key in said for key in ("effects.Hex:", "cultures.Moon.skills:", "projects.kite:"))


def test_a_game_with_no_d20_says_what_it_lacks(cli):
    said = cli.text("rules validate two-dice.toml")
    assert "no setbacks" in said
    assert "no passive scores" in said
    assert cli.json("check +1 --rules two-dice.toml --dc hard --odds")["passive"] is None
    assert house('extends = "two-dice.toml"\ncheck.passive = 7').gaps[1:] == []


@pytest.mark.parametrize("kind", ["sheet", "rules"])
def test_the_published_schemas_are_current_and_fit_the_real_files(cli, kind):
    root = Path(__file__).parent.parent
    schema = json.loads((root / f"schemas/{kind}.schema.json").read_text())
    assert cli.json(f"{kind} schema") == schema
    files = [*Path().glob("*.toml"), *(root / "src").rglob("*.toml")]
    documents = [tomllib.loads(file.read_text(encoding="utf-8")) for file in files]
    fitting = [each for each in documents if ("rules" in each) == (kind == "sheet")]
    validator = Draft202012Validator(schema)
    assert [error.message for each in fitting for error in validator.iter_errors(each)] == []
    assert not validator.is_valid(fitting[0] | {"wings": 2})
