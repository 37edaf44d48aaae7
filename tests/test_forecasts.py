from collections import Counter
from pathlib import Path

import icepool
import pytest
from every_roll import every_roll
from hypothesis import given, settings, strategies as st

from rollwright import (
    EndlessError,
    LimitError,
    NotAllowedError,
    Revise,
    describe,
    forecast,
    price,
    to_json,
)


def close(value):
    return pytest.approx(value, rel=1e-9, abs=1e-9)


def test_plate_armour_costs_a_third_more_than_planned():
    result = forecast(total=100, modifier=6, cost="200gp", budget="1.000gp", deadline="1week")
    assert (result.checks.mean, result.checks.median, result.checks.p90) == (
        close(6.744989157),
        7,
        9,
    )
    assert (result.cost_gp.mean, result.cost_gp.p90) == (close(1348.997831), 1800)
    assert (result.within_budget, result.within_deadline) == (
        close(0.1636905638),
        close(0.7554325214),
    )


@pytest.mark.parametrize(
    ("options", "checks", "days"),
    [
        ({"total": 150, "time": "1 week"}, 9.841140337, 68.88798236),
        ({"total": 50, "time": "4h", "every": "weekly"}, 3.654583553, 19.082084873),
        ({"total": 100, "progress": 84}, 1.542117561, 1.542117561),
        ({"total": 50, "modifier": -5}, 9.13236483, 9.13236483),
        ({"total": 50, "progress": 50}, 0, 0),
    ],
)
def test_known_means(options, checks, days):
    result = forecast(**options)
    assert (result.checks.mean, result.days.mean) == (close(checks), close(days))


def test_from_a_sheet(pat):
    assert forecast(pat, "balance", total=100).checks.mean == close(6.570004552)


def test_a_median_that_falls_exactly_on_half():
    assert forecast(total=17, modifier=6).checks.median == 1


def test_limits_are_met_exactly_or_not_at_all():
    options = {"total": 10, "modifier": 9, "cost": 5, "time": "4h", "every": "1d"}
    just = forecast(**options, budget=5, deadline="4h")
    short = forecast(**options, budget="499cp", deadline="239min")
    assert (just.within_budget, just.within_deadline) == (close(0.95), close(0.95))
    assert (short.within_budget, short.within_deadline) == (0, 0)
    assert forecast(total=10, budget=0).within_budget == 1
    assert forecast(total=10).within_budget is None


@settings(max_examples=25)
@given(
    st.integers(1, 45),
    st.integers(-12, 12),
    st.sampled_from(["", "advantage", "disadvantage"]),
    st.booleans(),
    st.booleans(),
)
def test_forecasts_equal_icepools(sheet, total, modifier, edge, bonus, falls):
    d20 = icepool.d20
    natural = {"": d20, "advantage": d20.highest(2), "disadvantage": d20.lowest(2)}[edge]
    added = (icepool.d4 if bonus else icepool.Die([0])) + modifier

    def gain(natural, added):
        work = max(natural + added, 0)
        return -d20 if natural == 1 else work + d20 if natural == 20 else work

    gains = icepool.map(gain, natural, added)
    if falls and gains.mean() < 2:
        return
    result = forecast(
        sheet(house=f"settings.negative_progress = {str(falls).lower()}"),
        "arcana",
        total=total,
        plus=modifier,
        bonus=["d4"] * bonus,
        **({edge: True} if edge else {}),
    )
    progress = icepool.Die([0])
    for checks in range(1, 7):
        progress = progress.map(
            lambda at: at if at >= total else (at + gains).clip(None if falls else 0, total)
        )
        assert result.done_by(checks) == close(float(progress.probability(total)))


@pytest.mark.parametrize(
    ("house", "options", "total", "checks"),
    [
        ("", {"plus": -8}, 6, 60),
        ("", {"plus": -15, "disadvantage": True}, 1, 60),
        ("", {"plus": -12, "malus": "d2"}, 3, 60),
        ('settings.extra_roll = "check"', {"plus": -10}, 4, 60),
        ("settings.extra_criticals = true", {"plus": -17}, 2, 60),
        ("settings.negative_progress = true", {}, 4, 2),
        ("features.Knack.reroll = 2", {"plus": -14, "disadvantage": True}, 2, 60),
        ("features.Knack = { reroll = 1, floor = 9 }", {"plus": -8}, 3, 60),
    ],
)
def test_the_tracker_driven_through_every_face_gives_the_forecast(
    start, house, options, total, checks
):
    campaign = start("wren.toml", house=house)
    if "Knack" in house:
        campaign.party.edit("Wren", Revise(features="knack"))
    projects = campaign.projects
    projects.new("dig", who="Wren", check="athletics", total=total)
    paths, moves = {0: ()}, {}

    def moves_from(progress):
        def one_check(faces):
            after = projects.work("dig", faces=faces, **options).project.progress
            campaign.undo()
            paths.setdefault(after, (*paths[progress], faces))
            return after

        if progress not in moves:
            for faces in paths[progress]:
                projects.work("dig", faces=faces, **options)
            moves[progress] = every_roll(one_check)
            for _ in paths[progress]:
                campaign.undo()
        return moves[progress]

    result = forecast(campaign.party.member("Wren").sheet, "athletics", total=total, **options)
    unfinished = {0: 1}
    for made in range(1, checks + 1):
        later = Counter()
        for progress, chance in unfinished.items():
            for after, share in moves_from(progress).items():
                later[after] += chance * share
        unfinished = {progress: chance for progress, chance in later.items() if progress < total}
        assert result.done_by(made) == close(float(1 - sum(unfinished.values())))


def test_the_largest_total_follows_the_long_run_average():
    # At +6 a check gains 16.15 on average, so a further 1,615 takes a further hundred checks.
    further = forecast(total=10_000).checks.mean - forecast(total=8_385).checks.mean
    assert further == close(100)


@pytest.mark.parametrize(
    "options",
    [{"total": 10_000, "modifier": -30}, {"total": 60, "modifier": -30, "disadvantage": True}],
)
def test_an_endless_project_says_so(options):
    with pytest.raises(EndlessError, match="practically never"):
        forecast(**options)


def test_with_no_floor_a_worker_who_gains_nothing_is_endless(sheet):
    with pytest.raises(EndlessError):
        forecast(sheet(house="settings.negative_progress = true"), "arcana", total=5, plus=-30)


@pytest.mark.parametrize(
    "options",
    [
        {"total": 0},
        {"total": 10_001},
        {"total": 5, "progress": -1},
        {"total": 5, "plus": "d999999"},
    ],
)
def test_what_is_past_the_limits(options):
    with pytest.raises(LimitError):
        forecast(**options)


def test_a_game_with_no_d20_has_no_setbacks_unless_it_says():
    Path("two.toml").write_text('extends = "d20-plus"\ncheck.die = "2d6"')
    assert forecast(0, total=3, rules="two.toml").checks.mean == close(1 + 1 / 36)


def test_the_chart_and_the_json_cover_the_distribution(cli):
    outcomes = cli.json("forecast --total 300 --cost 1 gp 5sp --time 2 days")["outcomes"]
    assert sum(each["chance"] for each in outcomes) == close(1)
    assert (outcomes[-1]["cost_gp"], outcomes[-1]["days"]) == (
        outcomes[-1]["checks"] * 1.5,
        outcomes[-1]["checks"] * 2,
    )
    assert len(cli.text("forecast --total 5000 --modifier -8").splitlines()) < 32
    assert "100.00%" in cli.text("forecast --total 5 --progress 9")


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        pytest.param({"total": 100, "item_price": "2,000gp"}, (5, 200, 200), id="published armour"),
        pytest.param({"total": 150, "budget": "2.500gp"}, (8, 312.5, 350), id="published spell"),
        ({"total": 20, "budget": 99}, (1, 99, 99)),
        ({"total": 20, "budget": 100}, (1, 100, 100)),
        ({"total": 101, "budget": 606}, (6, 101, 150)),
        ({"total": 60, "budget": 100}, (3, close(100 / 3), 33.34)),
    ],
)
def test_the_rule_of_thumb(options, rule):
    assert tuple(to_json(price(**options))["rule_of_thumb"].values()) == rule


@pytest.mark.parametrize(("total", "checks"), [(280, 10), (281, 11)])
def test_the_best_crafter_adds_17_and_is_counted_as_28_a_check(total, checks):
    best = to_json(price(total=total, budget=1000))["best_crafter"]
    assert (best["planned_checks"], best["forecast"]["expression"]) == (checks, "1d20 + 17")


def test_the_fair_cost_spends_the_budget_on_average():
    result = price(total=100, item_price=2000)
    assert result.fair_cost_gp == close(148.2582072)
    assert result.best_planned == 4
    assert "16.37%" in describe(result)
    assert price(total=100, budget=1000, modifier=17).fair_cost_gp > 230


@pytest.mark.parametrize(
    ("options", "checks"),
    [
        ({"duration": "3w"}, 21),
        ({"duration": "15d", "time": "4h", "every": "1w"}, 3),
        ({"duration": "1d"}, 1),
    ],
)
def test_the_total_for_a_duration_is_the_nearest(options, checks):
    total = price(**options).total
    misses = [abs(forecast(total=max(total + by, 1)).checks.mean - checks) for by in (-1, 0, 1)]
    assert misses[1] == min(misses)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("price --total 100", "--budget"),
        ("price --budget 100", "--duration"),
        ("price --total 9 --budget 1 --item-price 2", "only one"),
        ("price --duration 1h", "One check takes 1 day"),
        ("price --duration 5y", "over 10,000"),
        ("forecast wren.toml stealth --modifier 3 --total 9", "twice"),
        ("forecast --total 9 --time 0", "at least 1min"),
    ],
)
def test_refusals(cli, command, words):
    assert words in cli.refusal(command)


def test_a_percentage_is_not_taken_for_a_chance():
    with pytest.raises(NotAllowedError, match="from 0 to 1"):
        forecast(total=100).checks_for(90)


def test_a_template_gives_what_is_left_out(brann, cli):
    by_hand = forecast(brann, "smiths-tools", ability="str", total=100, cost=200, budget=900)
    assert to_json(forecast(brann, template="plate", budget=900)) == to_json(by_hand)
    cheaper = cli.json("forecast --template plate-armor --cost 1 --total 1,000 --deadline none")
    assert cheaper == cli.json("forecast --cost 1 --total 1000")
    assert "Give --total, or --template" in cli.refusal("forecast")
