"""Importing exports and rosters, through each interface."""

import csv
import json
import random
import shutil
import sys
from base64 import b64encode
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
from processes import ROLLWRIGHT, in_turns, post, run, running
from results import duration, row, start_table, timed, verdict

import rollwright

ROOT = Path(__file__).resolve().parent.parent
RUNS = 21
MOST_TIMES_JSON, MOST_CHECKS, MOST_MEGABYTES = 3, 100, 300
RULES = rollwright.load_ruleset("skill-points")


def export(megabytes):
    """The example, filled out with spells: a page of text each, and many small keys."""
    actor = json.loads((ROOT / "examples/yara.json").read_text())
    activity = {f"key{n}": {"value": n, "units": "ft", "override": False} for n in range(25)}
    system = {"description": {"value": "<p>Some words.</p>" * 110}, "activities": activity}
    spell = {"name": "Spell", "type": "spell", "system": system, "effects": []}
    size = len(json.dumps({"items": [spell]}, indent=2))
    actor["items"] += [spell] * int(megabytes * 1e6 / size)
    (path := Path(f"export-{megabytes}.json")).write_text(json.dumps(actor, indent=2))
    return path


def roster(count, suffix):
    pick = random.Random(count)
    classes = [*(each.name for each in RULES.classes), "Artificer"]
    rows = [["Name", "Class", "Race", "Background", "Skills", "Str", "Dex", "Con", "Int", "Wis"]]
    for number in range(count):
        levels = (f"{each} {pick.randint(1, 10)}" for each in pick.sample(classes, 1 + number % 2))
        origins = pick.choice(["Human", "High Elf", "Halfling"]), pick.choice(["Guard", "Sage"])
        skills = "|".join(each.name for each in pick.sample([*RULES.skills], pick.randint(4, 8)))
        scores = (pick.randint(6, 20) for _ in range(5))
        rows.append([f"Hero {number}", "|".join(levels), *origins, skills, *scores])
    path = Path(f"roster-{count}.{suffix}")
    if suffix == "csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        book = openpyxl.Workbook()
        for each in rows:
            book.active.append(each)
        book.save(path)
    return path


def exports():
    start_table("Imports", "A whole process", "Time", "Memory", "Times `json.load`")
    ratios = {}
    for megabytes in (0.3, 3, 20):
        file = export(megabytes)
        bare = [sys.executable, "-c", f"import json; json.load(open('{file}'))"]
        ours = [ROLLWRIGHT, "sheet", "import", file, "--to", "out", "--replace"]
        fresh = ["sh", "-c", 'rm -f out/yara.toml; exec "$@"', "-"]
        (theirs, _), (seconds, memory) = in_turns([[*fresh, *bare], [*fresh, *ours]], RUNS)
        ratios[megabytes] = seconds / theirs
        name = f"`sheet import`, an export of {megabytes} MB"
        row(name, duration(seconds), f"{memory:.0f} MB", f"{ratios[megabytes]:.1f}")
    return ratios[3]


def rosters():
    start_table(None, "A whole process", "Time", "Memory", "Times one `check`")
    check = [ROLLWRIGHT, "check", ROOT / "examples/wren.toml", "stealth", "--dc", "15"]
    judged = []
    for count, suffix, *options in (
        (5, "csv"),
        (1_000, "csv"),
        (10_000, "csv"),
        (10_000, "xlsx"),
        (10_000, "csv", "--json"),
    ):
        shutil.rmtree("out")
        command = ["sheet", "import", roster(count, suffix), "--rules", RULES.name, "--to", "out"]
        seconds, memory = run([ROLLWRIGHT, *command, *options])
        ((one_check, _),) = in_turns([check], RUNS)
        name = f"`{' '.join(['sheet import', *options])}`, {count:,} rows of {suffix}"
        row(name, duration(seconds), f"{memory:.0f} MB", f"{seconds / one_check:.0f}")
        judged += [(seconds / one_check, memory)] * (count == 10_000 and not options)
    return max(ratio for ratio, _ in judged), max(memory for _, memory in judged)


def into_a_campaign():
    start_table(None, "Into a campaign, as an update", "Library", "Command", "API", "Page's review")
    files = {f"An export of {size} MB": export(size) for size in (0.3, 3, 20)}
    files |= {f"A roster of {count}": roster(count, "csv") for count in (5, 199)}
    with (
        rollwright.Campaign.new("campaign.rollwright", RULES) as campaign,
        running(ROLLWRIGHT, "serve", "--port", "0", "--json") as table,
    ):
        for name, file in files.items():
            upload = {"name": file.name, "content": b64encode(file.read_bytes()).decode()}
            body = json.dumps({"files": [upload], "replace": True}).encode()
            library = timed(campaign.party.add, file, replace=True)
            ((command, _),) = in_turns([[ROLLWRIGHT, "party", "add", file, "--replace"]], 5)
            paths = ("/api/party/import", "/views/reviews/import")
            served = (timed(post, table, path, body) for path in paths)
            row(name, *map(duration, (library, command, *served)))
        written = [timed(campaign.party.roster, form) for form in ("csv", "xlsx")]
    print(
        "\nWriting those 200 as a roster takes {} as CSV, and {} as xlsx.".format(
            *map(duration, written)
        )
    )


def report():
    with TemporaryDirectory(dir=ROOT / "build") as folder, chdir(folder):
        times_json, (checks, memory) = exports(), rosters()
        into_a_campaign()
    return verdict(
        f"An export of 3 MB takes {times_json:.1f} times as long as `json.load` (goal "
        f"{MOST_TIMES_JSON}). 10,000 rows take at most {checks:.0f} checks' time (goal "
        f"{MOST_CHECKS}), in {memory:.0f} MB (goal {MOST_MEGABYTES})",
        times_json <= MOST_TIMES_JSON and checks <= MOST_CHECKS and memory < MOST_MEGABYTES,
    )
