"""The forecast, a downtime's odds, the calendar and the plan, each against the tracker."""

from collections import Counter
from functools import partial

import pytest
from every_roll import every_roll

from rollwright import FacesError, LevelUp, Spend, forecast

ATHLETICS = {"check": "athletics", "cost": 10}
exactly = partial(pytest.approx, abs=1e-9)


@pytest.fixture
def party(start):
    campaign = start("brann.toml", "wren.toml")
    campaign.purse("party", add=100)
    return campaign


def every_downtime(campaign, span, read):
    """Through every sequence of faces, going on after each setback and breakthrough."""

    def roll(faces):
        commands = 0
        try:
            while True:
                downtime, faces = spend(campaign, None if commands else span, faces)
                commands += 1
                if not any(stop.waits for stop in downtime.summary.stops):
                    return read()
        finally:
            for _ in range(commands):
                campaign.undo()

    return every_roll(roll)


def spend(campaign, span, faces):
    """Pass the downtime with as many of the faces as it needs, and give back the rest."""
    used = len(faces)
    while True:
        try:
            return campaign.downtime(span, resume=not span, faces=faces[:used]), faces[used:]
        except FacesError as error:
            if "Too many" not in str(error):
                raise
            used -= 1


def one_short_purse(campaign):
    campaign.purse("fund", add=25)
    campaign.projects.new("a", who="Brann", total=12, pay="fund", **ATHLETICS)
    campaign.projects.new("b", who="Wren", total=9, pay="fund", **ATHLETICS)
    return "2d"


def shared_behind_another(campaign):
    campaign.effects.add("Wren", "boon", plus=3, uses=1)
    campaign.purse("Brann", spend=100)
    campaign.projects.new("a", who="Wren", total=8, **ATHLETICS)
    campaign.projects.new("b", who="Brann,Wren", total=11, **ATHLETICS)
    return "2d"


@pytest.mark.parametrize("arrange", [one_short_purse, shared_behind_another])
def test_a_downtimes_odds_are_the_trackers(party, arrange):
    span = arrange(party)
    odds = {each.project.name: each.chance for each in party.downtime_odds(span).projects}
    finished = Counter()
    ways = every_downtime(
        party, span, lambda: tuple(e.name for e in party.projects.all() if e.complete)
    )
    for names, chance in ways.items():
        finished.update(dict.fromkeys(names, chance))
    assert sum(ways.values()) == 1
    assert odds == exactly(dict(finished))


def test_a_shared_forecast_is_the_trackers(cli, party):
    party.effects.add("Wren", "boon", plus=3, uses=1)
    party.projects.new("a", who="Wren,Brann", total=16, deadline="1d", **ATHLETICS)
    forecast = cli.json("project show a")["forecast"]
    (odds,) = party.downtime_odds("3d").projects

    def ending():
        (project,) = party.projects.all()
        return project.complete and (project.checks, project.days, project.spent_gp)

    ways = {end: float(p) for end, p in every_downtime(party, "3d", ending).items() if end}
    in_time = (each for each in forecast["outcomes"] if each["days"] <= 1)
    assert {(e["checks"], e["days"], e["cost_gp"]): e["chance"] for e in in_time} == exactly(ways)
    assert [odds.chance, forecast["within_deadline"]] == exactly([sum(ways.values())] * 2)


def test_the_calendars_days_are_where_the_odds_pass_a_half_and_nine_in_ten(party):
    party.purse("party", add=10_000)
    party.projects.new("a", who="Wren", total=40, time="2d", **ATHLETICS)
    party.projects.new("b", who="Brann,Wren", total=200, **ATHLETICS)
    party.projects.new("c", who="Brann", total=50, **ATHLETICS)
    party.downtime("1d", faces=[10])
    for place, each in enumerate(party.calendar().projects):
        for day, wanted in ((each.likely_day, 0.5), (each.nearly_certain_day, 0.9)):
            spans = (f"{day - 2:.0f}d", f"{day - 1:.0f}d")
            sooner, then = (party.downtime_odds(span).projects[place].chance for span in spans)
            assert sooner < wanted <= then


@pytest.mark.parametrize("gp", [0, 30, 9_000])
def test_the_calendars_chance_on_todays_gold_is_that_of_a_very_long_downtime(party, gp):
    party.purse("fund", add=gp)
    party.projects.new("a", who="Wren", total=20, pay="fund", **ATHLETICS)
    party.projects.new("b", who="Brann,Wren", total=20, pay="fund", **ATHLETICS)
    chances = [each.chance for each in party.downtime_odds("1y").projects]
    assert [each.on_todays_gold for each in party.calendar().projects] == exactly(chances)


def test_odds_that_cannot_be_followed_say_so(start, sheet):
    sheet('name = "Ash"')
    campaign = start("brann.toml", "wren.toml", "hero.toml")
    names = [each.sheet.name for each in campaign.party.members()]
    campaign.purse("fund", add=900_000)
    for number, who in enumerate(names * 2):
        terms = {"check": "athletics", "total": 3_000, "cost": f"{101 + 17 * number}cp"}
        campaign.projects.new(f"p{number}", who=who, pay="fund", **terms)
    first, *_, last = campaign.downtime_odds("2y").projects
    assert (first.chance, last.chance) == (pytest.approx(1), None)
    assert last.why_not


def test_a_plans_savings_are_what_the_change_then_brings(party):
    job = {"total": 100, **ATHLETICS}
    party.party.edit("Brann", LevelUp())
    brann, wren = party.plan(**job).workers
    saved = {each.kind: each for each in brann.savings}
    sheet = party.party.member("Brann").sheet
    helped = forecast(sheet, "athletics", advantage=True, total=100, cost=10)
    party.projects.new("both", who="Brann,Wren", **job)
    together = party.projects.show("both").forecast
    party.party.edit("Brann", Spend("athletics"))
    trained = party.plan(who="Brann", **job).workers[0].forecast
    assert (brann.who, wren.who) == ("Brann", "Wren")
    for kind, then in {"advantage": helped, "worker": together, "point": trained}.items():
        assert saved[kind].days == pytest.approx(brann.forecast.days.mean - then.days.mean)
        assert saved[kind].gp == pytest.approx(brann.forecast.cost_gp.mean - then.cost_gp.mean)
