"""Forecasts that count effects which run out, and the projects that come first."""

from collections import Counter

import pytest
from hypothesis import given, settings, strategies as st

from rollwright import Campaign, Effect, describe, forecast, price


def gains(bonus):
    found = Counter()
    for natural in range(1, 21):
        for extra in range(1, 21):
            work = max(natural + bonus, 0)
            found[-extra if natural == 1 else work + extra * (natural == 20)] += 1 / 400
    return found


def slow_forecast(jobs, bonus, plus, uses, purse):
    """Follows a whole queue check by check: the last job's mean, and the purse being enough."""
    steps = {left: gains(bonus + plus * left) for left in (False, True)}
    going, mean, enough = {(0, 0, uses, 0): 1.0}, 0, 0
    while sum(going.values()) > 1e-11:
        after = Counter()
        for (job, progress, left, spent), chance in going.items():
            total, cost = jobs[job]
            mean += chance * (job == len(jobs) - 1)
            now = (max(left - 1, 0), min(spent + cost, purse + 1))
            for gain, its_chance in steps[left > 0].items():
                if progress + gain < total:
                    after[job, max(progress + gain, 0), *now] += chance * its_chance
                elif job + 1 < len(jobs):
                    after[job + 1, 0, *now] += chance * its_chance
                else:
                    enough += chance * its_chance * (now[1] <= purse)
        going = after
    return mean, enough


@settings(max_examples=20)
@given(
    st.lists(st.tuples(st.integers(1, 40), st.integers(1, 3)), min_size=1, max_size=3),
    st.integers(-8, 8).filter(bool),
    st.integers(1, 6),
    st.integers(0, 14),
)
def test_a_queue_equals_one_followed_check_by_check(tmp_path_factory, jobs, plus, uses, purse):
    with Campaign.new(tmp_path_factory.mktemp("queue") / "c", "skill-points") as campaign:
        campaign.party.add("brann.toml")
        campaign.purse("Brann", add=purse)
        campaign.effects.add("Brann", "mood", plus=plus, uses=uses)
        for name, (total, cost) in zip("abc", jobs, strict=False):
            campaign.projects.new(name, who="Brann", check="athletics", total=total, cost=cost)
        last = campaign.projects.show(name).forecast
    expected = slow_forecast(jobs, 5, plus, uses, purse)
    assert (last.checks.mean, last.within_budget) == pytest.approx(expected, abs=1e-8)


def test_every_forecast_counts_an_effect_for_as_long_as_it_lasts(campaign, cli, brann):
    campaign.effects.add("Brann", "fever", plus=-5, uses=3)
    campaign.projects.new("armor", who="Brann", template="plate-armor")
    fever = {"ability": "str", "total": 100, "effects": [Effect(plus="-5", uses=3)]}
    means = [
        cli.json("forecast Brann smiths --ability str --total 100")["checks"]["mean"],
        campaign.projects.show("armor").forecast.checks.mean,
        forecast(brann, "smiths", **fever).checks.mean,
        price(brann, "smiths", **fever, budget=100).forecast.checks.mean,
    ]
    assert means == pytest.approx([7.620541163] * 4)
    assert "Fever counts for 3 more checks" in cli.text("project show armor")


def test_the_choice_of_skill_changes_when_an_effect_runs_out(wren):
    knack = Effect("Knack", plus="9", skills=("Athletics",), uses=2)
    stages = forecast(wren, "athletics,stealth", total=90, effects=[knack]).stages
    assert [(each.plan.skill.name, each.checks) for each in stages] == [
        ("Athletics", 2), ("Stealth", None)
    ]  # fmt: skip


def test_one_purse_pays_for_the_active_projects_ahead(campaign):
    projects = campaign.projects
    campaign.purse("Brann", add=2400)
    for name, who in (("hers", "Wren"), ("first", "Brann"), ("second", "Brann")):
        projects.new(name, who=who, template="plate-armor", have="forge")
    alone = forecast(total=100, cost=200, budget=2400).within_budget
    assert projects.show("first").forecast.within_budget == alone
    assert projects.show("second").forecast.within_budget == pytest.approx(0.3279413366)
    assert "It comes after first" in describe(projects.show("second"))
    projects.pause("first")
    assert projects.show("second").forecast.within_budget == alone


def test_no_figure_is_given_behind_a_project_that_never_ends(campaign):
    campaign.effects.add("Wren", "curse", plus=-30, disadvantage=True, skills="arcana")
    for name in ("arcana", "history"):
        campaign.projects.new(name, who="Wren", check=name, total=90, cost=1)
    view = campaign.projects.show("history")
    assert (view.forecast, "waits behind arcana" in view.no_forecast) == (None, True)


def test_a_project_that_downtime_would_pass_by_comes_last(campaign):
    projects = campaign.projects
    for name in ("blocked", "free", "blocked too"):
        projects.new(name, who="Brann", template="plate-armor", have=["forge"] * (name == "free"))
    ahead = [projects.show(each.name).forecast.ahead for each in projects.all()]
    assert ahead == [("free",), (), ("free", "blocked")]
