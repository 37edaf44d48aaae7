import json
from fractions import Fraction

import pytest

import rollwright


def test_roll_json(cli):
    result = cli.json("roll 4D6kh3 --faces 4,4,6,3")
    assert (result["expression"], result["total"]) == ("4d6kh3", 14)
    assert [(die["sides"], die["face"], die["kept"]) for die in result["dice"]][2:] == [
        (6, 6, True),
        (6, 3, False),
    ]


@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        ("-2+1d6 --faces 5", 3),
        ("-2d20kh1 --faces 5,6", -6),
        ("-d4 --faces 2", -2),
        ("-max(1,2)", -2),
        ("1d20 - 3 --faces 10", 7),
        ("1d20 -3 --faces 10", 7),
        ("3dF --faces '-1, −1 0'", -2),
        ("2d6 --faces 1 --faces 2", 3),
        ("3dF --faces 1, 0 -1", 0),
    ],
)
def test_roll_takes_what_people_type(cli, arguments, total):
    assert cli.json(f"roll {arguments}")["total"] == total


def test_roll_times(cli):
    assert cli.json("roll d6 --times 3 --faces 1,2,3")["totals"] == [1, 2, 3]
    assert cli.text("roll d6 --times 9 --seed 0") == cli.text("roll d6 --times 9 --seed 0")


def test_odds_json(cli):
    result = cli.json("odds 2d20kh1 --dc difficult")
    assert (result["min"], result["max"], result["mean"]) == (1, 20, 13.825)
    assert (result["mean_exact"], result["chance_exact"]) == ("553/40", "51/100")
    assert result["outcomes"][-1] == {"total": 20, "chance": 0.0975, "at_least": 0.0975}
    assert cli.json("odds d6 --dc 0")["chance_exact"] == "1"


def test_odds_side_by_side(cli):
    each = cli.json("odds 1d20 + 3 -2 2d10 +d4 '(-2)'")["odds"]
    assert [odds["expression"] for odds in each] == ["1d20 + 3 - 2", "2d10 + 1d4", "-2"]


@pytest.mark.parametrize(
    "arguments", ["100d6", "100d6 --dc 333", "d6! --dc 100", "9d6*7+1 --dc 200", "d100", "5"]
)
def test_a_histograms_rows_cover_every_total_once(cli, arguments):
    exact = rollwright.odds(arguments.split()[0])
    rows = cli.text(f"odds {arguments}").replace("(DC)", "").splitlines()[4:]
    spans = [
        (int(words[0]), int(words[2] if words[1] == "to" else words[0]))
        for words in map(str.split, rows)
    ]
    assert len(spans) <= 45
    assert sum(exact.at_least(low) - exact.at_least(high + 1) for low, high in spans) == 1


def test_only_certainty_reads_as_100_percent(cli):
    assert ">99.99%" in cli.text("odds 20d6 --dc 21").splitlines()[1]
    assert "<0.01%" in cli.text("odds 20d6 --dc 120").splitlines()[1]


def test_check_json_is_the_librarys(cli, pat):
    result = cli.json("check pat.toml balance --bonus d6 --plus -1 --dc 18 --faces 11,2,6")
    made = rollwright.check(pat, "balance", bonus="d6", plus="-1", dc=18, faces=[11, 2, 6])
    assert result == json.loads(json.dumps(rollwright.to_json(made)))
    assert (result["skill"], result["total"], result["natural"]) == ("balance", 21, 11)
    assert (result["dc"], result["success"]) == (18, True)
    assert Fraction(result["chance_exact"]) == made.chance
    assert sum(term["value"] for term in result["terms"]) == 21


def test_asking_for_odds_rolls_nothing(cli):
    result = cli.json("check wren.toml sleight of hand --odds")
    assert (result["skill"], result["mean"]) == ("sleight-of-hand", 14.5)
    assert not {"total", "dc", "chance"} & result.keys()


def test_a_dcs_name_needs_no_quotes(cli):
    assert cli.json("check wren.toml stealth --dc very difficult")["dc"] == 20


def test_a_failed_check_is_no_error(cli):
    assert "Failure by 3" in cli.text("check -1 --dc 3 --faces 1")


def test_contest_options_belong_to_the_side_that_they_follow(cli):
    result = cli.json(
        "contest wren.toml stealth --advantage --faces 3,9 "
        "vs brann.toml perception --ability str --faces 11 vs -1 --bonus d4 --faces 5,2"
    )
    assert (result["totals"], result["outcome"]) == ([15, 15, 6], "stalemate")
    assert [each["outcome"] for each in result["pairings"]] == ["stalemate", "first"]


def test_contest_odds(cli):
    chances = cli.json("contest pat.toml balance vs -1 --odds")["chances"]
    assert chances["first"] == 377 / 480
    assert cli.json("contest +0 --ties first vs +0 --odds")["chances_exact"]["first"] == "21/40"


def test_the_gm_can_give_a_tie_to_one_side(cli):
    assert cli.json("contest +0 vs +0 --ties second --faces 3,3")["outcome"] == "second"


def test_validation_tries_the_rules_formulas(cli, sheet):
    house = 'tiers.adept.adds = "(@modifier)d4"'
    sheet('scores = {int = -1, wis = -1}\ntiers.lore = "adept"', "d20-plus", house)
    assert "fails for Hero's Lore" in cli.refusal("sheet validate hero.toml")


def test_sheet_and_rules_json(cli):
    assert cli.json("sheet validate brann.toml")["valid"] is True
    assert cli.json("sheet show brann.toml")["skills"]["smiths-tools"]["points"] == 3
    assert len(cli.json("rules list")["rules"]) == len(rollwright.list_rulesets())
    assert cli.json("rules show house-rules.toml")["settings"]["ties"] == "second"


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("roll 4d6k3 --json", 1, "kh3"),
        ("roll d6 --faces six", 1, "as in 11,7"),
        ("roll d6 --faces ''", 1, "Too few"),
        ("odds d6 --dc hard", 1, "Choose from very easy"),
        ("odds" + " d6" * 13, 1, "At most 12"),
        ("check wren.toml", 1, "Name a skill"),
        ("check wern.toml stealth", 1, "wern.toml"),
        ("check wren.toml stealth --rules d20-plus", 1, "its own rules"),
        ("rules show skill-pints", 1, "Did you mean skill-points"),
        ("contest wren.toml stealth vs pat.toml perception", 1, "Pat: There is no"),
        ("check wren.toml stealth 15", 2, "--dc 15"),
        ("roll", 2, "Missing argument"),
        ("roll d6 --tims 2", 2, "--times"),
        ("check +2 --odds --faces 3", 2, "rolls nothing"),
        ("contest wren.toml stealth", 2, '"vs"'),
        ("contest wren.toml stealth vs", 2, "Missing argument"),
    ],
)
def test_refusals_and_wrong_usage(cli, command, status, words):
    assert words in cli.refusal(command, status)


@pytest.mark.parametrize("sides", [1, 500, 501, 1_234])
def test_long_json_is_the_same_as_the_librarys(cli, sides):
    printed = cli.text(f"odds d{sides} --json")
    assert printed == json.dumps(rollwright.to_json(rollwright.odds(f"d{sides}"))) + "\n"
