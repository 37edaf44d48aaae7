"""Games with outcomes of their own, in a campaign."""

from collections import Counter
from pathlib import Path

import pytest
from every_roll import every_roll

import rollwright
from rollwright import EndlessError, describe, to_json

GAMES = ("four-degrees", "percentile", "moves-2d6", "highest-d6", "success-pool")
EXAMPLES = ("two-dice.toml", "ladder.toml", "three-dice-under.toml", "wild-die.toml")


@pytest.fixture
def playing(start):
    def new(rules, text=""):
        for name in ("ash", "birch"):
            Path(f"{name}.toml").write_text(f'rules = "{rules}"\n{text}')
        return start("ash.toml", "birch.toml", rules=rules)

    return new


@pytest.mark.parametrize("rules", [*GAMES, *EXAMPLES])
def test_a_game_plays_from_the_builder_to_a_finished_project(start, rules):
    builder = rollwright.Builder.start("Ash", rules)
    while question := builder.question:
        builder = builder.answer(
            question.options[0].name if question.options else question.numbers[-1]
        )
    campaign = start(builder.save(), rules=rules)
    skill = next(iter(builder.sheet.trained))
    dc = builder.sheet.rules.study.dcs[0] if builder.sheet.rules.scale.takes_dc else None
    made = campaign.check("Ash", skill, dc=dc, advantage=True, seed=1)
    assert made.degree in made.degrees
    campaign.projects.new("map", who="Ash", check=skill, total=6)
    for seed in range(60):
        if not campaign.projects.show("map").project.complete:
            campaign.projects.work("map", seed=seed)
    assert "is complete" in describe(campaign.projects.show("map"))
    assert made.degree.replace("-", " ") in describe(campaign.log())


@pytest.mark.parametrize(
    ("rules", "text", "skill"),
    [
        ("success-pool", "points.circuits = 2", "circuits"),
        ("highest-d6", "points.rig = 2", "rig"),
        ("moves-2d6", "", "make do"),
        ("percentile", "", "repair"),
    ],
)
def test_a_forecast_agrees_with_every_roll_of_the_tracker(playing, rules, text, skill):
    campaign = playing(rules, text)
    campaign.projects.new("map", who="Ash", check=skill, total=3)

    def after(faces):
        progress = campaign.projects.work("map", faces=faces).step.after
        campaign.undo()
        return min(progress, 3)

    chances, moves = Counter({0: 1}), {}
    for progress in (1, 2, 0):
        campaign.projects.set("map", progress=progress)
        moves[progress] = every_roll(after)
    forecast = campaign.projects.show("map").forecast
    for checks in (1, 2, 3):
        before, chances = chances, Counter()
        for progress, share in before.items():
            for end, chance in moves.get(progress, {3: 1}).items():
                chances[end] += share * chance
        assert forecast.done_by(checks) == pytest.approx(float(chances[3]), abs=1e-11)


def test_a_setback_with_no_extra_roll_is_still_told_and_no_dice_never_finish(start):
    Path("ash.toml").write_text('rules = "success-pool"\npoints.circuits = 3')
    campaign = start("ash.toml", rules="success-pool", house='work.extra = ""')
    campaign.projects.new("map", who="Ash", check="circuits", total=9)
    assert campaign.projects.work("map", faces=[5, 6, 2]).step.after == 2
    worked = campaign.projects.work("map", faces=[1, 1, 6])
    assert (worked.step.event, worked.step.after) == ("setback", 2)
    assert "Setback! The check adds nothing." in describe(worked)
    with pytest.raises(EndlessError):
        rollwright.forecast(0, rules="success-pool", total=5)


def test_a_group_and_a_request_need_no_dc_where_the_game_has_none(playing):
    campaign = playing("moves-2d6")
    group = to_json(campaign.group_check("size up", needed=2, faces=[6, 4, 1, 2]))
    assert [each["degree"] for each in group["checks"]] == ["strong-hit", "miss"]
    assert (group["success"], group["chance_exact"], "dc" in group) == (False, "49/144", False)
    number = campaign.requests.new("size up").request.number
    closed = campaign.requests.answer(number, faces=[3, 4, 1, 1])[-1]
    assert "Ash: 7, weak hit" in describe(closed)


def test_players_see_the_outcome_at_a_hidden_dc_and_nothing_of_a_blind_roll(playing):
    campaign = playing("four-degrees")

    def seen():
        return to_json(campaign.seat("Ash").log(last=1))["entries"][0]

    campaign.check("Ash", "parley", dc=23, hide_dc=True, faces=[20])
    assert seen()["degree"] == "success"
    assert not {"degrees", "shifts", "margin", "dc", "chance"} & {*seen()}
    number = campaign.requests.new("parley", dc=5, blind=True).request.number
    campaign.requests.answer(number, "Ash", faces=[19])
    assert "critical" not in str([seen(), to_json(campaign.seat("Birch").requests.all())])


def test_a_corrected_dc_judges_every_answer_by_its_own_dice(playing):
    campaign = playing("four-degrees")
    number = campaign.requests.new("parley", dc=10).request.number
    campaign.requests.answer(number, faces=[20, 19])
    campaign.amend(who="Birch", dc=21)
    answers = campaign.log(last=1).entries[0].fact.request.answers
    assert [each.degree for each in answers] == ["success", "failure"]


def test_an_amendment_keeps_the_dice_that_fell(playing):
    campaign = playing("success-pool", "points.circuits = 3")
    campaign.effects.add("Ash", "focus", advantage=True, optional=True, uses=1)
    campaign.check("Ash", "circuits", dc=2, faces=[1, 1, 5])
    (offer,) = campaign.second_chances("Ash").offers
    assert offer.chance == pytest.approx(5 / 9)
    now = campaign.amend(use="focus", faces=[6, 3]).check
    assert (now.rating, now.total, now.degree) == (5, 2, "success")
    assert now.degrees == campaign.check_odds("Ash", "circuits", dc=2, plus=2).degrees
    assert campaign.amend(plus=-2, faces=[]).check.degree == "glitched-failure"


def test_an_amendment_changes_a_rating_that_is_rolled_under_and_a_contest_follows(playing):
    campaign = playing("percentile")
    sides = rollwright.Attempt("Ash", "repair"), "Birch"
    assert campaign.contest(*sides, faces=[25, 22]).outcome == "second"
    amended = campaign.amend(who="Ash", plus=10, faces=[])
    assert (amended.check.total, amended.now.contest.outcome) == (25, "first")
    better = rollwright.Attempt("Ash", "repair", plus=10)
    assert amended.now.contest.chances == campaign.contest_odds(better, "Birch").chances


def test_a_die_that_an_amendment_took_away_comes_back_as_it_fell(playing):
    campaign = playing("highest-d6")
    campaign.check(3, faces=[1, 1, 6])
    assert campaign.amend(plus=-1, faces=[]).check.total == 1
    assert campaign.amend(plus=2, faces=[6]).check.degree == "critical"


@pytest.mark.parametrize(
    ("rules", "dc", "faces"), [("moves-2d6", None, [3, 4]), ("four-degrees", 9, [20])]
)
def test_a_roll_that_other_rules_judged_cannot_be_amended(campaign, rules, dc, faces):
    campaign.check(1, rules=rules, dc=dc, faces=faces)
    with pytest.raises(rollwright.NotAllowedError, match="Roll afresh"):
        campaign.amend(plus=5)
