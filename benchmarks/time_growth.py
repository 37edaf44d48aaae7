"""The commands, library calls and pages of a campaign, at three sizes."""

import shlex
import shutil
from contextlib import chdir
from io import StringIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from processes import ROLLWRIGHT, fetch, run, running
from results import duration, row, start_table, timed, verdict

import rollwright
from rollwright import Attempt, Grant, LevelDown, LevelUp, Revise, Spend

SIZES = (5, 50, 200)
"""Characters. Each has a project, downtime left, and a hundred checks in the log."""
SLACK = 1.5
ROOT = Path(__file__).resolve().parent.parent
REQUEST = "{request}"

WORK = {
    "check Hero1 stealth --dc 15": lambda c: c.check("Hero1", "stealth", dc=15),
    "check party stealth --dc 15": lambda c: c.group_check("stealth", dc=15),
    "contest party stealth vs +2": lambda c: c.contest(Attempt("party", "stealth"), 2),
    "check Guard perception --times 20": lambda c: c.group_check(
        "perception", who="Guard", times=20
    ),
    "contest party stealth vs Guard --times 10": lambda c: c.contest(
        Attempt("party", "stealth"), Attempt("Guard", times=10)
    ),
    "amend --who Hero1 --bonus d6": lambda c: c.amend(who="Hero1", bonus="d6"),
    "npc new Cook --skill insight=2": lambda c: c.npcs.new("Cook", skills={"insight": 2}),
    "log note Night falls.": lambda c: c.tell("Night falls."),
    "rest": lambda c: c.rest(),
    "sheet level-down Hero1": lambda c: c.party.edit("Hero1", LevelDown()),
    "settle first": lambda c: c.settle("first"),
    "roll 2d6 --who Hero1": lambda c: c.roll("2d6", who="Hero1"),
    "request new stealth": lambda c: c.requests.new("stealth"),
    "request list": lambda c: c.requests.all(),
    f"request answer {REQUEST}": lambda c: c.requests.answer(c.requests.all()[0].number),
    f"request close {REQUEST}": lambda c: c.requests.close(c.requests.all()[0].number),
    "sheet show Hero1": lambda c: rollwright.ratings(c.party.member("Hero1").sheet),
    "sheet level-up party": lambda c: c.party.edit("party", LevelUp()),
    "sheet spend Hero1 arcana": lambda c: c.party.edit("Hero1", Spend("arcana")),
    "sheet grant Hero1 --source A --point lute": lambda c: c.party.edit(
        "Hero1", Grant("A", "lute")
    ),
    "sheet set Hero1 --tool lute": lambda c: c.party.edit("Hero1", Revise(tools="lute")),
    "rules adopt house.toml": lambda c: c.adopt("house.toml"),
    "party add Hero1.toml --replace": lambda c: c.party.add("Hero1.toml", replace=True),
    "party list": lambda c: c.party.members(),
    "party grid": lambda c: c.party.grid(),
    "party export --to out/sheets": lambda c: c.party.export(folder="out/sheets"),
    "party remove Hero0": lambda c: c.party.remove("Hero0"),
    "purse party --add 5": lambda c: c.purse("party", add=5),
    "effect add party fog --malus d4": lambda c: c.effects.add("party", "fog", malus="d4"),
    "effect list": lambda c: c.effects.on(),
    "effect remove party bless": lambda c: c.effects.remove("party", "bless"),
    "project new x --who Hero1 --template plate": lambda c: c.projects.new(
        "x", who="Hero1", template="plate"
    ),
    "project set p1 --helpers 2": lambda c: c.projects.set("p1", helpers=2),
    "project work p1": lambda c: c.projects.work("p1"),
    "project pause p1": lambda c: c.projects.pause("p1"),
    "project show p1": lambda c: c.projects.show("p1"),
    "project list": lambda c: c.projects.all(),
    "downtime 3w --seed 1": lambda c: c.downtime("3w", seed=1),
    "downtime --resume --seed 1": lambda c: c.downtime(resume=True, seed=1),
    "downtime --discard": lambda c: c.discard_downtime(),
    "undo": lambda c: c.undo(),
    "redo": lambda c: c.redo(),
    "permissions --no-level-up": lambda c: c.allow(level_up=False),
    "request new stealth --blind": lambda c: c.requests.new("stealth", blind=True),
    "rules set settings.working_hours=6 --dry-run": lambda c: c.preview_rules(
        "settings.working_hours=6"
    ),
    "forecast Hero1 --template plate": lambda c: c.forecast(who="Hero1", template="plate"),
    "log --search dragon": lambda c: c.log(search="dragon"),
    "log": lambda c: c.log(),
    "log --all": lambda c: sum(1 for _ in c.entries(secrets=True)),
    "log --markdown -": lambda c: rollwright.write_markdown(c.entries(), StringIO()),
    "log --csv -": lambda c: rollwright.write_csv(c.entries(), StringIO()),
    "campaign backup out/copy": lambda c: c.backup("out/copy"),
    "campaign restore start": lambda c: c.restore("start", c.path),
    "campaign export": lambda c: c.export(StringIO()),
    "campaign import all.json --campaign out/new": lambda c: c.from_export(
        "all.json", "out/new"
    ).close(),
    "revoke party": lambda c: c.links.revoke(*(link.token for link in c.links.all())),
}
PAGES = (
    "entries",
    "home",
    "party",
    "character?who=Hero1",
    "projects",
    "project?name=p1",
    "links",
    "rules",
    "npcs",
    "search?search=dragon",
    "forecast?who=Hero1&template=plate",
    "price?total=100&budget=1000",
)


def build(characters):
    """Makes the campaign `start` in this folder, and gives the number of its open request."""
    names = [f"Hero{number}" for number in range(characters)]
    sheet = (ROOT / "examples/brann.toml").read_text(encoding="utf-8")
    for name in names:
        Path(f"{name}.toml").write_text(sheet.replace("Brann", name), encoding="utf-8")
    Path("house.toml").write_text('extends = "skill-points"\nsettings.ties = "first"')
    with rollwright.Campaign.new("start", "skill-points") as campaign:
        campaign.party.add(*(f"{name}.toml" for name in names))
        campaign.party.edit("Hero1", LevelUp())
        campaign.purse("party", add=10_000)
        campaign.effects.add("party", "bless", bonus="d4", skills="arcana")
        for number, name in enumerate(names[1:], start=1):
            campaign.projects.new(f"p{number}", who=name, template="plate", have="forge", total=500)
        campaign.downtime("3w", faces=[1, 1] * (characters - 1))
        campaign.effects.add("party", "guidance")
        campaign.npcs.new("Guard", skills={"perception": 2})
        for name in names * 100:
            campaign.check(name, "stealth", dc=15)
        campaign.contest(0, 0, faces=[1, 1])
        number = campaign.requests.new("stealth", dc=15).request.number
        campaign.roll("d6")
        campaign.undo()
        campaign.export("all.json")
        return number


def afresh():
    for kept in Path().glob("*.before-restore-*"):
        kept.unlink()
    shutil.rmtree("out", ignore_errors=True)
    Path("out").mkdir()
    return shutil.copy("start", "campaign.rollwright")


def time_command(command):
    afresh()
    return run([ROLLWRIGHT, *shlex.split(command)])[0]


def time_call(call):
    with rollwright.Campaign.open(afresh()) as campaign:
        return timed(call, campaign, runs=1)


def measure(characters):
    request, found = build(characters), {}
    for command, call in WORK.items():
        found[command] = median(time_command(command.format(request=request)) for _ in range(3))
        found[call] = median(time_call(call) for _ in range(3))
    afresh()
    with running(ROLLWRIGHT, "serve", "--port", "0", "--json") as table:
        for page in PAGES:
            found[page] = timed(fetch, table, f"/views/{page}")
    return found


def report():
    results = []
    for characters in SIZES:
        with TemporaryDirectory(dir=ROOT / "build") as folder, chdir(folder):
            results.append(measure(characters))
    start_table(
        "Campaigns of three sizes", "Command", *map(str, SIZES), *(f"Library, {n}" for n in SIZES)
    )
    for command, call in WORK.items():
        times = (duration(each[what]) for what in (command, call) for each in results)
        row(f"`{command.format(request='N')}`", *times)
    start_table(None, "Page", *map(str, SIZES))
    for page in PAGES:
        row(f"`{page}`", *(duration(each[page]) for each in results))
    # A time of a few milliseconds is mostly noise.
    *_, middle, largest = results
    growth = max(largest[what] / max(middle[what], 0.005) for what in largest)
    allowed = SIZES[-1] / SIZES[-2]
    return verdict(
        f"{allowed:.0f} times the campaign takes at most {growth:.1f} times as long "
        f"(goal {allowed * SLACK:.0f})",
        growth <= allowed * SLACK,
    )
