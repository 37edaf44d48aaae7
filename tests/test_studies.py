"""A designer's questions, and the files that answer them."""

import csv
from pathlib import Path

import pytest

from rollwright import NotAllowedError, check_odds, compare, contest_odds, to_json, typical

UNDER_A_DC = """
check = { die = "2d6", better = "lower" }
outcomes = { good = { success = true, when = "@total <= @dc + @rating" }, bad = {} }
points = { cap = 1, at_creation = 1 }
"""


@pytest.fixture(autouse=True)
def files():
    Path("early.toml").write_text('extends = "d20-plus"\ntables.aptitude.levels = [1, 3, 7, 11]')
    Path("lucky.toml").write_text(
        'extends = "srd-5e"\n[outcomes]\nsuccess = { success = true, when = "@margin >= 0", '
        'always = "@natural = 20" }\nfailure = {}\nfumble.always = "@natural = 1"'
    )
    Path("under.toml").write_text(UNDER_A_DC)


def odds_of(row, rules, **options):
    anyone = typical(rules, row["tier"], level=row["level"], modifier=row["modifier"])
    return check_odds(anyone.who, anyone.skill, **{"dc": row["dc"]} | options)


@pytest.mark.parametrize("rules", ["d20-plus", "four-degrees", "success-pool", "percentile"])
def test_each_row_is_that_of_a_check_with_the_same_options(rules):
    options = {"advantage": True, "plus": 1}
    for row in to_json(compare(rules, level=[1, 6], modifier=[0, 2], **options))["rows"]:
        odds = to_json(odds_of(row, rules, **options))
        assert all(row[key] == odds[key] for key in ("chance_exact", "degrees", "expression"))


@pytest.mark.parametrize(
    "rules", ["proficiency-dice", "four-degrees", "success-pool", "under.toml"]
)
@pytest.mark.parametrize("percent", [5, 65, 100])
def test_the_dc_for_a_chance_is_the_hardest_that_leaves_it(rules, percent):
    harder = -1 if rules == "under.toml" else 1
    for row in to_json(compare(rules, chance=percent))["rows"]:
        assert odds_of(row, rules).chance * 100 >= percent
        assert odds_of(row, rules, dc=row["dc"] + harder).chance * 100 < percent


def test_a_chance_that_every_dc_leaves_or_that_none_does(cli):
    assert " any " in cli.text("compare lucky.toml --chance 5%")
    assert " none " in cli.text("compare lucky.toml --chance 96")
    assert {row["dc"] for row in cli.json("compare lucky.toml --chance 96")["rows"]} == {None}


def test_one_dc_makes_a_grid_of_levels_by_tiers(cli):
    lines = cli.text("compare proficiency-dice d20-plus --level 1-20 --dc 20").splitlines()
    assert len(lines) < 60
    assert "5 0.25% 5.00% 20.00% 37.50%" in [" ".join(line.split()) for line in lines]


def test_tiers_are_chosen_by_name_in_every_game_or_in_one():
    rows = compare("srd-5e", "proficiency-dice", dc=9, tier=["profic", "srd-5e:expertise"]).rows
    assert [row.series.name for row in rows] == [
        *("srd-5e:proficient", "srd-5e:expertise", "proficiency-dice:proficient")
    ]


def test_contests_between_tiers(cli):
    asked = "contest d20-plus:adept vs d20-plus:average --level 5 --modifier 3 --odds"
    chances = cli.json(asked)["chances"]
    assert (chances["second"], chances["stalemate"]) == pytest.approx((0.2145833333, 0.03375))
    (row,) = cli.json("compare d20-plus --against average --tier adept")["rows"]
    assert (row["chance"], row["stalemate"]) == (chances["first"], chances["stalemate"])
    apart = cli.json("contest srd-5e:expertise --level 17 vs early.toml:adept --level 1 --odds")
    sides = typical("srd-5e", "expertise", level=17), typical("early.toml", "adept", level=1)
    assert apart["chances"]["first"] == float(contest_odds(*sides).chances.first)
    assert "are for a side such as" in cli.refusal("contest +1 vs +2 --level 3", 2)


def test_a_house_rule_is_set_against_its_base(cli):
    rows = cli.json("compare early.toml --dc 20 --level 2,3 --tier adept")["rows"]
    assert [row.get("difference") for row in rows] == [None, 0.05]
    assert (rows[1]["base"], rows[1]["base_chance"]) == ("d20-plus", 0.325)
    assert compare("lucky.toml", dc=40).rows[0].difference == 0.05
    cli.text("compare early.toml --dc 20 --level 1-9 --plot early.svg")
    assert "The change from d20-plus" in Path("early.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "arguments",
    [
        *("percentile", "percentile srd-5e --level 1-3", "highest-d6 --level 1-9"),
        *("success-pool --modifier 0-2 --dc 2", "early.toml --chance 50 --level 1-5"),
        *("early.toml --against adept", "lucky.toml --chance 96 --modifier 1,2"),
        "under.toml --dc 4",
    ],
)
def test_every_question_can_be_written_in_every_form(cli, arguments):
    files = "--csv a.csv --markdown a.md --html a.html --plot a.svg"
    rows = cli.json(f"compare {arguments} {files}")["rows"]
    table = [*csv.DictReader(Path("a.csv").read_text(encoding="utf-8-sig").splitlines())]
    assert [float(each["chance"]) for each in table] == [each["chance"] for each in rows]
    for name in ("a.md", "a.html"):
        assert rows[-1]["tier"] in Path(name).read_text(encoding="utf-8")


def test_markdown_has_tables_in_which_names_are_text(cli):
    Path("odd.toml").write_text('extends = "srd-5e"\nname = "a|b <i>*x*"')
    text = cli.text("compare odd.toml --dc 15 --markdown -")
    assert "| **a\\|b \\<i\\>\\*x\\*** |  |  |  |\n| untrained | 1 | 13.5 | 45.00%  (9) |" in text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"chance": 0.65}, "Write 65, or else 0.65%"),
        ({"chance": "101"}, "up to 100"),
        ({"chance": 50, "dc": 3}, "one question at a time"),
        ({"against": "percentile:amateur"}, "judge rolls differently"),
    ],
)
def test_a_question_that_has_no_answer_is_refused(options, words):
    with pytest.raises(NotAllowedError, match=words):
        compare("srd-5e", **options)


def test_a_rule_on_ties_is_a_change_only_in_a_contest():
    Path("ties.toml").write_text('extends = "d20-plus"\nsettings.ties = "first"')
    assert compare("ties.toml", against="average", tier="average").rows[0].difference == 0.05
    assert compare("ties.toml").rows[0].difference is None


def test_a_chance_that_rises_and_falls_with_the_dc():
    Path("exact.toml").write_text(
        'extends = "srd-5e"\n[outcomes]\nhit = { success = true, when = "@margin = 0" }\nmiss = {}'
    )
    assert compare("exact.toml", chance=4).rows[0].dc == 23
    assert compare("exact.toml").rows[0].matching_dc is None


@pytest.mark.parametrize(("modifiers", "words"), [("0-200", "100 dice"), ("0-90", "work limit")])
def test_a_study_of_huge_pools_is_refused(cli, modifiers, words):
    assert words in cli.refusal(f"compare success-pool --chance 65 --modifier {modifiers}")
