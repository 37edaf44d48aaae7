"""Planning a party's downtime and passing it, through each interface."""

import json
import shlex
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from processes import ROLLWRIGHT, fetch, in_turns, post, running
from results import duration, row, start_table, timed, verdict

import rollwright

ROOT = Path(__file__).resolve().parent.parent
SIZES = (8, 50, 200)
MOST_FORECASTS, SLACK = 1.3, 1.5
JOB = {"check": "athletics", "total": 150, "cost": "20gp"}
JOB_OPTIONS = " ".join(f"--{name} {value}" for name, value in JOB.items())


def build(characters):
    """Each has a project of their own, and then a long one that two of them share."""
    roster = ["name,class,level,str,skills"]
    roster += [f"Hero{n},Fighter,{1 + n % 20},{8 + n % 11},Athletics" for n in range(characters)]
    Path("party.csv").write_text("\n".join(roster))
    with rollwright.Campaign.new("start", "skill-points") as campaign:
        names = [each.who for each in campaign.party.add("party.csv")]
        campaign.purse("party", add=50_000)
        for name in names:
            campaign.projects.new(f"{name}'s", who=name, **JOB)
        for first in range(0, characters, 2):
            team = names[first : first + 2]
            campaign.projects.new(f"ship{first}", who=team, time="4d", **JOB | {"total": 3_000})
    shutil.copy("start", "campaign.rollwright")


def a_year():
    """Resumed after every setback and breakthrough, until it is all spent."""
    with rollwright.Campaign.open(shutil.copy("start", "year")) as campaign:
        downtime, turns = campaign.downtime("1y", seed=0), 0
        while any(stop.waits for stop in downtime.summary.stops):
            downtime = campaign.downtime(resume=True, seed=(turns := turns + 1))


def looking_ahead(campaign, table):
    def api(path, body):
        return lambda: post(table, f"/{path}", json.dumps(body).encode())

    def page(path):
        return lambda: fetch(table, f"/{path}")

    month = {"span": "30d"}
    return {
        f"plan {JOB_OPTIONS}": (
            lambda: campaign.plan(**JOB),
            api("api/plan", JOB),
            page("views/plan?" + "&".join(f"{name}={value}" for name, value in JOB.items())),
        ),
        "downtime 30d --odds": (
            lambda: campaign.downtime_odds(**month),
            api("api/downtime/odds", month),
            api("views/reviews/downtime", month),
        ),
        "calendar": (campaign.calendar, page("api/calendar"), page("views/calendar")),
        "project show ship0": (
            lambda: campaign.projects.show("ship0"),
            page("api/projects/show?name=ship0"),
            page("views/project?name=ship0"),
        ),
        "purse Hero1 --ledger": (
            lambda: campaign.ledger("Hero1"),
            page("api/purse/ledger?who=Hero1"),
            page("views/ledger?who=Hero1"),
        ),
    }


def through_each_interface(characters):
    with (
        rollwright.Campaign.open("campaign.rollwright") as campaign,
        running(ROLLWRIGHT, "serve", "--port", "0", "--json") as table,
    ):
        for command, ways in looking_ahead(campaign, table).items():
            ((process, _),) = in_turns([[ROLLWRIGHT, *shlex.split(command)]], 3)
            times = (process, *(timed(way, runs=3) for way in ways))
            row(
                f"`{command.removesuffix(JOB_OPTIONS).strip()}`",
                str(characters),
                *map(duration, times),
            )


def plan_over_forecast():
    commands = (f"plan {JOB_OPTIONS}", "forecast Hero1 athletics --total 150 --cost 20gp")
    (plan, _), (forecast, _) = in_turns([[ROLLWRIGHT, *shlex.split(e)] for e in commands], 21)
    return plan / forecast


def report():
    start_table("Downtime for a party", "Work", "Characters", "Command", "Library", "API", "Page")
    years = []
    for characters in SIZES:
        with TemporaryDirectory(dir=ROOT / "build") as folder, chdir(folder):
            build(characters)
            if characters == SIZES[0]:
                forecasts = plan_over_forecast()
            if characters != SIZES[1]:
                through_each_interface(characters)
            years.append(timed(a_year, runs=1))
    start_table(None, "Characters", "A year of downtime", "For each character")
    each = [seconds / size for seconds, size in zip(years, SIZES, strict=True)]
    for size, *times in zip(SIZES, years, each, strict=True):
        row(str(size), *map(duration, times))
    growth = each[-1] / min(each)
    return verdict(
        f"`plan` for 8 takes {forecasts:.2f} times one `forecast` process (goal {MOST_FORECASTS}). "
        f"Among 200, a character's year takes {growth:.2f} times the least (goal {SLACK})",
        forecasts <= MOST_FORECASTS and growth <= SLACK,
    )
