"""Outcomes that a ruleset names, and check dice that depend on who rolls them."""

from fractions import Fraction
from pathlib import Path

import pytest
from every_roll import every_roll, exact_chances
from hypothesis import assume, given, settings, strategies as st

import rollwright
from rollwright import (
    Attempt,
    FileError,
    LimitError,
    NotAllowedError,
    check,
    check_odds,
    contest,
    contest_odds,
    describe,
    load_ruleset,
    to_json,
)

BUILT_IN = Path(rollwright.__file__).parent / "rules/rulesets/builtin"
STARTERS = ("four-degrees", "percentile", "moves-2d6", "highest-d6", "success-pool")


def game(text):
    Path("game.toml").write_text(f"{text}\n[points]\ncap = 9\nat_creation = 9", encoding="utf-8")
    return load_ruleset("game.toml")


def house(base, text):
    Path("house.toml").write_text(f'extends = "{base}"\n{text}', encoding="utf-8")
    return load_ruleset("house.toml")


def possible(chances):
    return {name: chance for name, chance in chances.items() if chance}


@pytest.mark.parametrize(
    ("rules", "rating", "dc", "faces", "degree"),
    [
        ("four-degrees", 13, 34, [20], "success"),
        ("four-degrees", 0, 30, [20], "failure"),
        ("four-degrees", 30, 21, [1], "success"),
        ("four-degrees", 0, 15, [5], "critical-failure"),
        ("four-degrees", 0, 15, [6], "failure"),
        ("percentile", 60, None, [12], "extreme"),
        ("percentile", 64, None, [13], "hard"),
        ("percentile", 0, None, [1], "critical"),
        ("percentile", 49, None, [96], "fumble"),
        ("percentile", 50, None, [96], "failure"),
        ("percentile", 600, None, [100], "fumble"),
        ("moves-2d6", 2, None, [3, 4], "weak-hit"),
        ("moves-2d6", -1, None, [3, 4], "miss"),
        ("highest-d6", 3, None, [6, 1, 6], "critical"),
        ("highest-d6", 0, None, [6, 6], "success"),
        ("highest-d6", -2, None, [6, 3], "failure"),
        ("success-pool", 4, 1, [1, 1, 2, 5], "success"),
        ("success-pool", 3, 1, [1, 1, 5], "glitched-success"),
        ("success-pool", -1, 1, [], "failure"),
        ("srd-5e", 2, 12, [10], "success"),
    ],
)
def test_the_built_in_verdicts(rules, rating, dc, faces, degree):
    made = to_json(check(rating, rules=rules, dc=dc, faces=faces))
    assert made["degree"] == degree
    assert made["success"] is (degree not in ("miss", "fumble") and "failure" not in degree)


@pytest.mark.parametrize(
    ("rules", "rating", "dc", "edge", "wanted"),
    [
        ("four-degrees", 9, 18, {}, {"critical-success": 0.1, "critical-failure": 0.05}),
        ("percentile", 60, None, {"advantage": True}, {"extreme": 0.205, "fumble": 0.001}),
        ("moves-2d6", 1, None, {"advantage": True}, {"strong-hit": 113 / 216}),
        ("highest-d6", 3, None, {}, {"critical": 2 / 27, "partial": 49 / 108}),
        ("highest-d6", 1, None, {"disadvantage": True}, {"critical": 0, "success": 1 / 36}),
        ("success-pool", 3, 2, {"advantage": True}, {"glitched-success": 5 / 972}),
        ("srd-5e", 0, 6, {}, {"success": 0.75, "failure": 0.25}),
    ],
)
def test_the_built_in_odds(rules, rating, dc, edge, wanted):
    degrees = to_json(check_odds(rating, rules=rules, dc=dc, **edge))["degrees"]
    assert {name: degrees[name] for name in wanted} == pytest.approx(wanted)


def test_a_second_tens_die_shares_the_units_and_reads_as_on_the_table():
    def total(faces, edge):
        return check(50, rules="percentile", faces=faces, **{edge: True}).total

    assert [total(faces, "advantage") for faces in ([74, 2], [100, 3], [34, 10])] == [24, 30, 4]
    assert total([70, 10], "disadvantage") == 100
    for dice in ("2d100sukl1", "2d100sukh1"):
        rolled = every_roll(lambda faces, dice=dice: rollwright.roll(dice, faces=faces).total)
        assert rolled == exact_chances(rollwright.odds(dice))
    with pytest.raises(NotAllowedError, match="one is kept"):
        rollwright.roll("2d100su")


DICE = st.sampled_from(
    [
        *(
            "1d6",
            "2d4",
            "3d3kh2",
            "4d3kl2",
            "4d3dh1dl1",
            "2d4ro1",
            "3d3min2kh1",
            "2dF",
            "3d4kh2cs>=3",
        ),
        *("(@rating)d3cs>=3", "(@points + @modifier + 1)d3kh1", "1d(@rating + 2)", "2d3 - 1d2"),
        *("max(1d4, 2d2)", "1d3 * 1d2", "2d3kh0 + 1d2", "3d4kh2cs>=3"),
    ]
)
SUMS = st.sampled_from(
    [
        *("@total", "@margin", "@natural", "@rating", "@dc", "@dice", "@ones", "@high"),
        *("2 * @ones", "@rating / 2", "@total - @natural", "min(@total, 3)", "0", "1", "2", "4"),
    ]
)
CLAUSES = st.builds(
    "{} {} {}".format, SUMS, st.sampled_from(["<", "<=", "==", "!=", ">=", ">"]), SUMS
)
CONDITIONS = st.one_of(
    CLAUSES, st.builds("{} {} {}".format, CLAUSES, st.sampled_from(["and", "or"]), CLAUSES)
)


def by_hand(made, tests, shift, under):
    """The outcome's place, worked out by Python itself."""
    faces = [die.face for die in made.terms[0].dice if not die.rerolled]
    rating = made.rating or 0
    values = {
        "total": made.total,
        "natural": made.natural,
        "rating": rating,
        "dc": made.dc,
        "dice": len(faces),
        "ones": faces.count(1),
        "high": sum(face in (3, 4) for face in faces),
        "margin": rating - made.total if under else made.total - (made.dc or 0),
    }

    def holds(text):
        return eval(text.replace("@", "").replace("/", "//"), values.copy())

    order = sorted(range(2), key=lambda place: tests[place][0] != "always")
    place = next((place for place in order if holds(tests[place][1])), 2)
    return min(max(place - shift[1] * holds(shift[0]), 0), 2)


@settings(max_examples=150)
@given(
    die=DICE,
    tests=st.tuples(*[st.tuples(st.sampled_from(["when", "always"]), CONDITIONS)] * 2),
    shift=st.tuples(CONDITIONS, st.integers(-2, 2)),
    under=st.booleans(),
    rating=st.integers(0, 3),
    dc=st.integers(0, 6),
    options=st.sampled_from([{}, {"plus": 1}, {"plus": "1d2"}, {"advantage": True}]),
)
def test_every_roll_has_the_outcome_that_its_rules_say_as_often_as_the_odds_say(
    die, tests, shift, under, rating, dc, options
):
    better = "lower" if under else "higher"
    try:
        rules = game(
            f"""
            check = {{ die = "{die}", better = "{better}", plus = "total", advantage = 1 }}
            counts = {{ ones = [1], high = [3, 4] }}
            shifts.luck = {{ when = "{shift[0]}", by = {shift[1]} }}
            outcomes.best = {{ success = true, {tests[0][0]} = "{tests[0][1]}" }}
            outcomes.fair = {{ success = true, {tests[1][0]} = "{tests[1][1]}" }}
            outcomes.poor = {{}}
            """
        )
    except FileError as error:
        assert all("can never happen" in each for each in error.problems)  # noqa: PT017
        assume(False)
    asked = {"rules": rules, "dc": dc if rules.scale.takes_dc else None, **options}

    def degree(faces):
        made = check(rating, faces=faces, **asked)
        assert made.degree == ("best", "fair", "poor")[by_hand(made, tests, shift, under)]
        return made.degree

    odds = check_odds(rating, **asked)
    assert every_roll(degree) == possible(odds.degrees)
    assert sum(odds.degrees.values()) == 1
    assert odds.chance == 1 - odds.degrees["poor"]


@pytest.mark.parametrize("die", ["2d2!", "2d2!cs>=2", "2d2!!kh1", "max(1d2!!, 1d3)"])
def test_exploding_dice_are_counted_as_they_first_fell(die):
    rules = game(
        f'check.die = "{die}"\ncounts.ones = [1]\n[outcomes]\nfar.success = true\n'
        'far.when = "@total >= 4 + @ones"\nnear = {}\nbotch.always = "@ones = @dice"'
    )
    rolled = every_roll(lambda faces: check(0, rules=rules, faces=faces).degree)
    assert rolled == possible(check_odds(0, rules=rules).degrees)


@pytest.mark.parametrize(
    ("rules", "first", "second"),
    [("moves-2d6", 1, 0), ("highest-d6", 2, 0), ("success-pool", 2, 1), ("house.toml", 60, 7)],
)
def test_a_contests_odds_are_those_of_every_roll(rules, first, second):
    house("percentile", 'check.die = "1d10 * 11 - 10"')
    sides = Attempt(first, rules=load_ruleset(rules)), second
    chances = contest_odds(*sides).chances
    wanted = {"first": chances.first, "second": chances.second, "stalemate": chances.stalemate}
    assert every_roll(lambda faces: contest(*sides, faces=faces).outcome) == wanted


def test_the_better_outcome_wins_a_contest_and_then_the_better_total():
    sides = Attempt(90, rules="percentile"), 40
    assert contest(*sides, faces=[44, 30]).outcome == "first"
    assert "44 (hard) to 30 (success)" in describe(contest(*sides, faces=[44, 30]))
    assert contest(*sides, faces=[46, 30]).outcome == "second"
    assert contest(Attempt(2, rules="highest-d6"), 2, faces=[6, 6, 6, 1]).outcome == "first"
    with pytest.raises(NotAllowedError, match="judge rolls differently"):
        contest(sides[0], Attempt(3, rules="srd-5e"))


def test_a_die_can_name_points_and_the_modifier_and_a_bonus_or_an_npc_is_the_rating(sheet, start):
    hero = sheet("scores.logic = 3\npoints.circuits = 2", "success-pool")
    assert check_odds(hero, "circuits").expression == "5d6cs>=5"
    assert check_odds(hero, "circuits", plus=1, disadvantage=True).expression == "4d6cs>=5"
    assert rollwright.ratings(hero)["circuits"].adds == "5"
    campaign = start("hero.toml", rules="success-pool")
    campaign.npcs.new("Drone", skills={"piloting": 8}, modifiers={"reflex": 2})
    assert campaign.check_odds("Drone", "piloting", advantage=True).expression == "10d6cs>=5"
    assert campaign.check_odds("Drone", "shadowing").expression == "2d6cs>=5"


def test_rolling_under_needs_one_key():
    rules = game('check = { die = "3d6", better = "lower" }')
    assert check_odds(10, rules=rules).chance == Fraction(1, 2)
    assert check_odds(10, rules=rules, advantage=True).chance == Fraction(3, 4)
    assert check(8, rules=rules, plus=2, faces=[3, 3, 3]).margin == 1


def test_a_passive_score_is_no_natural_roll():
    passive = check(10, rules="four-degrees", dc=20, passive=True)
    assert (passive.total, passive.degree, passive.chance) == (20, "success", 1)


def test_a_dc_that_needs_no_roll_gives_the_lowest_success():
    rules = house("four-degrees", "settings.automatic_success = true")
    assert check(20, rules=rules, dc=5, faces=[]).degree == "success"


def test_what_a_game_cannot_do_is_refused_or_said(cli):
    assert "Leave out --dc" in cli.refusal("check +5 --rules moves-2d6 --dc 7")
    assert "plain number" in cli.refusal("check +5 --rules percentile --bonus d4")
    with pytest.raises(LimitError, match="at most 100 dice"):
        check(9_000, rules="success-pool", dc=2)
    assert sum(check_odds(100, rules="success-pool", dc=30).degrees.values()) == 1
    counting = house("success-pool", "check.advantage = false")
    with pytest.raises(NotAllowedError, match="do not say what advantage does"):
        check(3, rules=counting, advantage=True)
    assert "no check die" in check(3, rules=game('check.die = "0"'), advantage=True).notes[0]


@pytest.mark.parametrize(
    ("outcomes", "words"),
    [
        ('a = { success = true, when = "@total > 9" }\nb.when = "@total < 9"', "@total = 9"),
        ('a = { success = true, when = "@margin > 0" }\nb.when = "@margin < 0"', "@margin = 0"),
        ('a = { success = true, when = "@natural = 21" }\nb = {}', "outcomes.a: It can never"),
        ("a.success = true\nb = {}", "outcomes.b: It can never"),
        ('a = { success = true, when = "@natural = 20" }', "List every outcome"),
        ('b = {}\na = { success = true, when = "@margin >= 0" }', "comes after a failure"),
        ('a = { success = true, when = "margin >= 0" }\nb = {}', "write @margin"),
        ('a = { success = true, when = "@margn >= 0" }\nb = {}', "@margn has no value"),
        ('a = { success = true, when = "@total >=" }\nb = {}', "incomplete"),
        ('a = { success = true, when = "@total > 1d4" }\nb = {}', "Remove the dice"),
        ('a = { success = true, when = "(@total > 1 or @dc > 1)" }\nb = {}', "Brackets"),
    ],
)
def test_validate_finds_what_is_wrong_with_outcomes(cli, outcomes, words):
    Path("ours.toml").write_text(f'extends = "srd-5e"\n[outcomes]\n{outcomes}')
    assert words in cli.refusal("rules validate ours.toml")


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_is_valid_as_a_copy_and_can_be_extended(cli, name):
    Path("copy.toml").write_text((BUILT_IN / f"{name}.toml").read_text(encoding="utf-8"))
    assert cli.json("rules validate copy.toml")["notes"] == []
    cli.text(f"rules new ours.toml --extends {name}")
    head, examples = Path("ours.toml").read_text().split("\n\n", 1)
    Path("ours.toml").write_text(f"{head}\n{examples.replace('# ', '')}")
    assert load_ruleset("ours.toml").skills.get("sailing")


def test_an_outcome_can_be_added_between_others_and_one_removed():
    rules = house(
        "moves-2d6",
        'outcomes.legend = { success = true, when = "@total >= 12", above = "strong-hit" }\n'
        'outcomes.weak-hit = false\nwork.progress = "@strong_hit + @legend"',
    )
    assert [*check_odds(0, rules=rules).degrees] == ["legend", "strong-hit", "miss"]


@pytest.mark.parametrize("slip", ["Steath", "Stealht", "Stealthy", "Stealtj"])
def test_a_name_one_letter_from_an_inherited_one_is_pointed_out(cli, slip):
    house("srd-5e", f'skills.{slip}.abilities = ["wis"]\nskills.Sailing.abilities = ["wis"]')
    (note,) = cli.json("rules validate house.toml")["notes"]
    assert f"skills.{slip} is a new entry, one letter from Stealth" in note


def test_a_removed_skill_leaves_all_that_listed_it(start):
    rules = house("skill-points", 'skills.Arcana = false\ntools."Smith\'s Tools" = false')
    shown = to_json(rules)
    assert "arcana" not in [*shown["skills"], *shown["classes"]["wizard"]["skills"]]
    assert shown["backgrounds"]["apprentice"]["skills"] == ["investigation"]
    assert not {"4th-level-spell", "plate-armor"} & {*shown["projects"]}
    with rollwright.Campaign.new("again.rollwright", rules) as campaign:
        Path("saved.toml").write_text(campaign.rules_file().text, encoding="utf-8")
    assert load_ruleset("saved.toml").document == rules.document
    with pytest.raises(FileError, match="Did you mean Arcana"):
        house("skill-points", "skills.Arcna = false")


def test_a_game_can_do_without_expertise_and_give_points_by_level(sheet):
    rules = 'points.expertise_adds = false\npoints.per_level = "@level / 2"'
    rogue = sheet("classes.rogue = 5", house=rules)
    assert (rogue.budget.expertise_left, rogue.budget.unspent) == (0, 3 + 1 + 1 + 2 + 2)
    with pytest.raises(FileError, match="has no Expertise"):
        sheet('classes.rogue = 5\nexpertise = ["stealth"]', house=rules)
    assert [tier.name for tier in house("srd-5e", "tiers.expertise = false").tiers][
        -1
    ] == "proficient"


def test_a_table_called_rating_keeps_its_meaning(sheet):
    rules = 'tables.rating = { levels = [1], values = [2] }\ncheck.die = "(@rating)d6"'
    assert check_odds(sheet("scores.dex = 14", "srd-5e", rules), "stealth").mean == 9


@pytest.mark.parametrize("die", ["(@level)d6kh1", "(@might + 1)d6kh1"])
def test_an_outcome_that_only_a_better_character_reaches_is_valid(die):
    rules = house("highest-d6", f'abilities = ["Might"]\ncheck.die = "{die}"')
    assert check_odds(1, rules=rules).degrees["critical"] == 0


def test_modifiers_that_would_not_do_what_they_say():
    high = rollwright.Effect("High", floor=10)
    for rules in ("success-pool", "highest-d6"):
        with pytest.raises(NotAllowedError, match="cannot have a floor"):
            check(3, rules=rules, effects=[high])
    with pytest.raises(NotAllowedError, match="no Bonus or Malus"):
        check(50, rules=house("percentile", 'check.plus = "total"'), bonus="d10")
    flat = house("srd-5e", "check.advantage = 2")
    assert check_odds(3, rules=flat, advantage=True, passive=True).mean == 15


def test_endless_conditions_are_refused():
    long = " and ".join(["@natural + @total > @dc"] * 30)
    outcomes = "".join(
        f'outcomes.o{at} = {{ success = true, when = "{long}" }}\n' for at in range(9)
    )
    with pytest.raises(FileError, match="Shorten them"):
        house("srd-5e", f"{outcomes}outcomes.rest = {{}}")


def test_a_contest_can_go_by_the_margin_under_each_rating():
    rules = game('check = { die = "1d8", better = "lower", contest = "margin" }')
    sides = Attempt(6, rules=rules), 3
    assert contest(*sides, faces=[4, 2]).outcome == "first"
    assert every_roll(lambda faces: contest(*sides, faces=faces).outcome)["first"] == Fraction(
        49, 64
    )
    assert contest_odds(*sides).chances.first == Fraction(49, 64)


def test_the_example_games():
    assert check_odds(2, rules="ladder.toml", dc=2).degrees["tie"] == Fraction(19, 81)
    under = check_odds(16, rules="three-dice-under.toml").degrees
    assert (under["critical-success"], under["critical-failure"]) == (
        Fraction(20, 216),
        Fraction(1, 216),
    )
    wild = check_odds(8, rules="wild-die.toml")
    assert (wild.chance, wild.degrees["critical-failure"]) == (Fraction(13, 16), Fraction(1, 48))
    assert load_ruleset("wild-die.toml").work.best_rating == 12


@pytest.mark.parametrize(
    ("base", "text", "words"),
    [
        ("wild-die.toml", 'tiers.d4.adds = "0"', "tiers.d4.adds: A die cannot have 0 sides"),
        ("wild-die.toml", 'tiers.d4.adds = "1d4"', "must be a number"),
        (
            "moves-2d6",
            'shifts.luck = { when = "@natural = 20", by = 1 }',
            "shifts.luck: It can never",
        ),
        ("moves-2d6", 'outcomes.weak-hit.when = "@total => 7"', "Write >="),
        ("moves-2d6", 'outcomes.mis.when = "@total > 12"', "one letter from miss"),
    ],
)
def test_a_game_that_could_not_be_played_is_refused(base, text, words):
    with pytest.raises(FileError, match=words):
        house(base, text)
