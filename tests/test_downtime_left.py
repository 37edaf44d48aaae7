"""The working day, and the downtime that a worker keeps."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from rollwright import Campaign, NotAllowedError, describe, forecast, price, to_json

STORED = Path(__file__).parent / "stored"


def begin(campaign, name, total=400, who="Brann", **terms):
    campaign.projects.new(name, who=who, check="athletics", total=total, **terms)


def left(campaign, who="Brann"):
    return campaign.party.member(who).days_left


def checks(campaign):
    return [each.checks for each in campaign.projects.all()]


@pytest.mark.parametrize(
    ("time", "every", "span", "made", "days"),
    [
        ("4h", None, "1d", 2, 1),
        ("4h", None, "4h", 1, 0.5),
        ("4h", None, "20h", 2, 1),
        ("12h", None, "2d", 2, 2),
        ("1d 2h", None, "2d 4h", 2, 2.5),
        ("1h", "12h", "1d", 2, 0.625),
    ],
)
def test_a_crafter_works_eight_hours_a_day(campaign, time, every, span, made, days):
    begin(campaign, "carving", time=time, every=every)
    project = campaign.downtime(span, faces=[5] * made).summary.stops[0].project
    assert (project.checks, project.days) == (made, days)


@pytest.mark.parametrize("hours", [7, 10, 24])
def test_a_working_day_of_any_length_is_used_to_the_minute(start, hours):
    campaign = start("brann.toml", house=f"settings.working_hours = {hours}")
    begin(campaign, "carving", time="1h")
    project = campaign.downtime("1d", faces=[5] * hours).summary.stops[0].project
    assert (project.days, project.banked) == (1, 0)


def test_deadlines_forecasts_and_prices_count_working_days(campaign):
    begin(campaign, "carving", time="4h", deadline="1d")
    assert campaign.downtime("3d", faces=[5, 5]).summary.stops[0].reason == "deadline"
    assert left(campaign) == 0
    half_days = forecast(total=100, time="4h", deadline="3d 4h")
    assert half_days.days.mean == pytest.approx(3.372494578)
    assert half_days.within_deadline == half_days.done_by(7)
    assert price(duration="1w", time="4h").total == price(duration="2w").total


def test_a_project_follows_a_working_day_that_is_adopted_or_undone(campaign):
    begin(campaign, "carving", time="4h")
    Path("long.toml").write_text('extends = "skill-points"\nsettings.working_hours = 16')
    campaign.adopt("long.toml")
    assert campaign.projects.work("carving", faces=[5]).project.days == 0.25
    campaign.undo()
    campaign.undo()
    assert campaign.projects.work("carving", faces=[5]).project.days == 0.5


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda projects: projects.set("shield", total=21),
        lambda projects: projects.work("shield", faces=[2]),
        lambda projects: projects.work("shield", faces=[19]),
        lambda projects: projects.set("shield", who="Wren"),
        lambda projects: projects.abandon("shield"),
    ],
)
def test_the_time_left_is_the_workers_whatever_becomes_of_the_project(campaign, meanwhile):
    begin(campaign, "shield", 20)
    begin(campaign, "wall")
    campaign.downtime("4d", faces=[1, 5])
    meanwhile(campaign.projects)
    assert (left(campaign), left(campaign, "Wren")) == (3, 0)
    still_his = campaign.projects.all()[0].is_owed_work_by("Brann")
    assert [*campaign.projects.interrupted()] == ["shield"] * still_his
    resumed = campaign.downtime(resume=True, faces=[17, 10, 10])
    assert (len(resumed.worked), to_json(resumed)["days"], left(campaign)) == (3, 3, 0)
    with pytest.raises(NotAllowedError, match="No downtime is left"):
        campaign.downtime(resume=True)
    campaign.undo()
    assert left(campaign) == 3


def test_time_given_to_one_project_is_first_the_time_kept(campaign):
    begin(campaign, "shield")
    campaign.downtime("4d", faces=[1, 5])
    assert [stop.left for stop in campaign.projects.interrupted().values()] == [3 * 1440]
    campaign.downtime("2d", project="shield", faces=[9, 9])
    assert left(campaign) == 1
    campaign.downtime("2d", project="shield", faces=[9, 9])
    assert (left(campaign), campaign.projects.interrupted()) == (0, {})


def test_new_downtime_leaves_the_kept_time_and_adds_to_it(campaign):
    begin(campaign, "shield")
    campaign.downtime("4d", faces=[1, 5])
    campaign.downtime("1d", faces=[9])
    assert "Brann has 4 days of downtime left." in describe(campaign.downtime("2d", faces=[20, 5]))
    assert "4 days of downtime left" in describe(campaign.projects.show("shield"))


def test_a_block_keeps_the_time_but_idleness_does_not(campaign):
    begin(campaign, "shield", 30, cost=5)
    begin(campaign, "map", 5, who="Wren")
    campaign.downtime("4d", faces=[10])
    assert (left(campaign), left(campaign, "Wren")) == (4, 0)
    campaign.purse("Brann", add=10)
    campaign.downtime(resume=True, faces=[10, 10])
    assert (checks(campaign), left(campaign)) == ([2, 1], 2)
    with pytest.raises(NotAllowedError, match="No project is active for Brann"):
        campaign.downtime(resume=True)


def test_the_gm_resumes_or_discards_one_workers_time(campaign, cli):
    begin(campaign, "shield")
    begin(campaign, "map", who="Wren")
    assert cli.json("downtime 3d --faces 1,5,1,5")["days_left"] == {"Brann": 2, "Wren": 2}
    cli.text("downtime --resume --who Wren --faces 9,9")
    assert "drops the 2 days of downtime that Brann" in cli.text("downtime --discard")
    assert (checks(campaign), left(campaign)) == ([1, 3], 0)
    assert "No downtime is left" in cli.refusal("downtime --discard")
    assert "Give exactly one of" in cli.refusal("downtime 3d --resume", status=2)


def test_the_time_left_leaves_with_its_worker(campaign):
    begin(campaign, "shield")
    campaign.downtime("4d", faces=[1, 5])
    campaign.projects.abandon("shield")
    campaign.party.remove("Brann")
    campaign.party.add("brann.toml")
    assert left(campaign) == 0


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 999)), min_size=1, max_size=8))
def test_no_time_is_made_or_lost(tmp_path_factory, turns):
    with Campaign.new(tmp_path_factory.mktemp("time") / "c", "skill-points") as campaign:
        campaign.party.add("brann.toml")
        begin(campaign, "shield", 40, time="3h")
        begin(campaign, "wall", 10_000, time="5h")
        given_days = 0
        for half_days, seed in turns:
            if half_days % 2 and left(campaign):
                campaign.downtime(resume=True, seed=seed)
            elif half_days:
                campaign.downtime(f"{half_days // 2}d {half_days % 2 * 4}h", seed=seed)
                given_days += half_days / 2
        spent = sum(each.elapsed + each.banked for each in campaign.projects.all()) / 1440
        assert spent + left(campaign) == given_days


@pytest.mark.parametrize("form", ["sql", "json"])
def test_a_format_2_campaign_keeps_its_time_its_effects_and_its_requests(form):
    stored = STORED / f"format-2-setback.{form}"
    if form == "sql":
        with closing(sqlite3.connect("old")) as database:
            database.executescript(stored.read_text(encoding="utf-8"))
    with Campaign.open("old") if form == "sql" else Campaign.from_export(stored, "old") as campaign:
        assert (campaign.projects.all()[-1].days, left(campaign)) == (8 / 24, 92 / 24)
        assert campaign.projects.work("boat", faces=[10]).project.days == 20 / 24
        for skill, ability in (("sailing", None), ("smiths", "str")):
            assert "Knack" in campaign.check_odds("Brann", skill, ability=ability).effects
        for _ in range(4):
            campaign.requests.new("sailing")
        assert len(campaign.requests.all()) == 6
        shown = campaign.log().entries
        assert [entry.id for entry in shown] == [*range(1, len(shown) + 1)]
        for _ in range(6):
            campaign.undo()
        assert (campaign.projects.all()[-1].checks, left(campaign)) == (1, 0)
