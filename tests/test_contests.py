from fractions import Fraction

import pytest
from every_roll import every_roll

from rollwright import Attempt, LimitError, NotAllowedError, contest, contest_odds, describe


@pytest.mark.parametrize(("face", "outcome"), [(13, "first"), (14, "stalemate"), (15, "second")])
def test_the_higher_total_wins(wren, face, outcome):
    result = contest(Attempt(wren, "stealth"), 2, faces=[10, face])
    assert (result.totals, result.outcome) == ([16, face + 2], outcome)
    assert (result.chances.first, result.chances.stalemate) == (Fraction(33, 50), Fraction(1, 25))


def test_a_natural_20_can_lose_to_a_natural_1():
    assert contest(0, 20, faces=[20, 1]).outcome == "second"


def test_each_side_makes_the_check_of_its_own_ruleset(odo, pat):
    result = contest(Attempt(odo, "stealth"), Attempt(pat, "balance"), faces=[9, 4, 6, 11, 2])
    assert result.totals == [9 + 2 * 6, 11 + 3 + 2]


def test_each_side_has_its_own_circumstances(wren, brann):
    result = contest(
        Attempt(wren, "stealth", disadvantage=True, malus="d4"),
        Attempt(brann, "perception", ability="strength", bonus="d6"),
        faces=[18, 3, 1, 12, 6],
    )
    assert result.totals == [8, 22]


def test_an_opponent_with_no_skill_uses_the_first_sides(wren, brann):
    assert contest(Attempt(wren, "athletics"), brann, faces=[10, 10]).totals == [10, 15]


def test_one_roll_meets_each_opponent(wren):
    result = contest(Attempt(wren, "stealth"), 0, 0, 0, faces=[4, 9, 10, 11])
    assert result.outcomes == ["first", "stalemate", "second"]
    assert result.outcome == "second"
    assert "NPC (+0) (side 4) wins" in describe(result)


@pytest.mark.parametrize("ties", ["stalemate", "first", "second"])
def test_the_chances_are_those_of_the_rolls(sheet, ties):
    hero = sheet(house='check.die = "d4"')
    sides = Attempt(hero, "arcana", advantage=True), 1, Attempt(-1, bonus="d3")
    chances = contest_odds(*sides, ties=ties).chances
    rolled = every_roll(lambda faces: contest(*sides, ties=ties, faces=faces).outcome)
    assert [chances.first, chances.stalemate, chances.second] == [
        rolled[outcome] for outcome in ("first", "stalemate", "second")
    ]


def test_mixed_rulesets_use_the_first_sides_tie_policy(sheet, pat):
    hero, other = (
        Attempt(sheet(house='settings.ties = "second"'), "arcana"),
        Attempt(pat, "stealth"),
    )
    assert contest(hero, other, faces=[5, 5]).outcome == "second"
    assert contest(other, hero, faces=[5, 5]).outcome == "stalemate"
    assert "on the tie rule" in describe(contest(other, hero, ties="first", faces=[5, 5]))


def test_a_bare_bonus_plays_by_the_sheets_rules(pat):
    odds = contest_odds(Attempt(2, bonus=["d4", "d6"]), Attempt(pat, "lore"))
    assert odds.checks[0].expression == "1d20 + 2 + 1d6"


def test_both_sides_take_their_best_choice(wren, brann):
    choice = "athletics,acrobatics"
    result = contest(Attempt(wren, choice), Attempt(brann, choice))
    assert [each.skill for each in result.checks] == ["acrobatics", "athletics"]


def test_a_choice_is_for_the_best_chance_and_not_the_best_mean(sheet):
    hero = sheet('scores.int = 3\ntiers = {lore = "competent", stealth = "adept"}', "d20-plus")
    choice = Attempt(hero, "lore,stealth")
    # Only the Aptitude Die's 4 can beat an opponent whose lowest total is 23.
    assert contest_odds(choice, 22).checks[0].skill == "stealth"
    assert contest_odds(22, choice).checks[1].skill == "stealth"
    assert contest_odds(choice, 0).checks[0].skill == "lore"


def test_many_can_face_one():
    result = contest([0, 5], 2, faces=[10, 10, 11])
    assert (result.outcomes, result.outcome) == (["second", "first"], "first")
    assert result.chances.second == contest_odds(2, 0, 5).chances.first


def test_a_whole_contest_shares_one_work_limit():
    with pytest.raises(LimitError, match="work limit"):
        contest_odds(Attempt(0, plus="600d20"), *range(200))


def test_an_opponent_is_never_an_automatic_success(sheet):
    hero = sheet(house="settings.automatic_success = true")
    assert contest(Attempt(hero, "arcana"), -20, faces=[1, 20]).totals == [1, 0]


def test_what_is_no_contest_is_refused():
    with pytest.raises(NotAllowedError, match="opponent"):
        contest(2)
    with pytest.raises(NotAllowedError, match="stalemate"):
        contest(2, 2, ties="coin")
    with pytest.raises(LimitError, match="200"):
        contest(2, *[0] * 201)
