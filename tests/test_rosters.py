"""Rosters as people keep them, and the party as one."""

import csv
import io
import zipfile
from pathlib import Path
from unicodedata import normalize

import openpyxl
import pytest
from hypothesis import given, settings, strategies as st
from other_tools import actor, bonuses, imported

import rollwright
from rollwright import Campaign, FileContents, FileError, Grant, Revise, Spend

CLEAN = [
    ["Name", "Class", "Level", "Race", "Str", "Dex", "Con", "Int", "Wis", "Cha", "Skills", "Gold"],
    ["Søren Ñ", "Rogue", 5, "Elf", 8, 18, 10, 12, 10, 14, "Stealth, Thieves’ Tools", 12.5],
    ["Zoë", "Cleric 2|Monk 1", 3, "Human", 10, 12, 10, 10, 16, 10, "Insight", 0],
]


def read(content, rules="srd-5e", **switches):
    content = content.encode() if isinstance(content, str) else content
    return rollwright.import_sheets(FileContents("r.csv", content), rules=rules, **switches)


def one(text, rules="srd-5e"):
    return imported(text.encode(), rules, "r.csv")


def problems(text, rules="srd-5e"):
    with pytest.raises(FileError) as refusal:
        read(text, rules)
    return [*refusal.value.problems]


def as_text(rows, separator=",", encoding="utf-8"):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(*tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in tabs:
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def essence(imports):
    return [(each.text, each.copper) for each in imports.characters]


UNTIDY = [
    ["Our party", *[""] * 11],
    [],
    *CLEAN[:2],
    [""] * 12,
    CLEAN[0],
    CLEAN[2],
    ["Total", "", 8],
]


@pytest.mark.parametrize(
    "content",
    [
        as_text(CLEAN, "\t", "utf-16"),
        as_text(UNTIDY, ";", "cp1252").replace(b"12.5", b"12,5"),
        as_text(CLEAN, encoding="utf-8-sig").replace(b"\r\n", b"\r"),
        b"sep=;\n" + as_text(CLEAN, ";"),
        as_text([[f" {cell} " for cell in reversed(row)] for row in CLEAN]),
        as_text([[*map(str.upper, CLEAN[0])], *CLEAN[1:]]).replace(b"STR,", b"Strength score,"),
        as_text(CLEAN).replace("ë".encode(), "e\u0308".encode()),
        as_workbook(CLEAN),
        as_workbook([["Notes"], ["Nothing here"]], [["", *row] for row in UNTIDY]),
    ],
    ids=range(9),
)
def test_however_it_was_saved_it_reads_as_a_clean_one(content):
    clean = read(as_text(CLEAN))
    assert bonuses(clean.characters[0], "stealth", "thieves-tools") == [7, 3]
    assert essence(read(content)) == essence(clean)


@given(st.text(st.characters(categories=["L", "N", "So"]), min_size=1, max_size=30))
def test_a_name_in_any_script_is_read_from_utf_8(name):
    found = read(f"Name,Level\nA {name},3").characters[0]
    assert found.sheet.name == " ".join(normalize("NFC", f"A {name}").split())


@pytest.mark.parametrize(
    ("cell", "level", "classes"),
    [
        ("Rogue 9", "", {"Rogue": 9}),
        ("rogue", "9th", {"Rogue": 9}),
        ("Level 9 Rogue", "9.0", {"Rogue": 9}),
        ("Rogue (Thief) 9", "None", {"Rogue": 9}),
        ("Fighter 16|Cleric 4", "20", {"Fighter": 16, "Cleric": 4}),
        ("Fighter(3) / blood hunter 2", "", {"Fighter": 3, "Blood Hunter": 2}),
        ("Fighter/Rogue", "3/2", {"Fighter": 3, "Rogue": 2}),
        ("Fighter 3+Rogue 2", "", {"Fighter": 3, "Rogue": 2}),
        ("Fighter 3 Rogue 2", "5", {"Fighter": 3, "Rogue": 2}),
        ("Rogue (Level 9)", "", {"Rogue": 9}),
    ],
)
def test_classes_and_levels(cell, level, classes):
    assert one(f"name,class,level\nIo,{cell},{level}").sheet.classes == classes


@pytest.mark.parametrize(
    "cells",
    [
        "StealthX2|Sleight of Hand|Stealth,",
        " stealth (expertise) / Longswords / Light armour / sleight,None",
        '"Simple weapons, Sleight of Hand and Shields",Stealth',
    ],
)
def test_lists_of_skills(cells):
    io = one(f"name,skills,expertise\nIo,{cells}", "skill-points")
    trained = {name: each.summary for name, each in io.sheet.trained.items()}
    assert trained == {"Stealth": "1 point, Expertise", "Sleight of Hand": "1 point"}


def test_a_column_for_each_skill_and_columns_of_modifiers():
    io = one(
        "name,Str (mod),Dex,Dex mod,Athletics,Stealth,Arcana,Lute\n"
        "Io,+3,14 (+2),2,x,expertise,no,yes"
    )
    assert bonuses(io, "athletics", "stealth", "arcana", "lute") == [5, 6, 0, 2]
    assert "Lute" in io.sheet.tools


def test_other_rulesets_take_tiers_by_column():
    io = one(
        'name,level,Dex,Adept,Incompetent,Lore\nIo,5,3,"Stealth, Dexterity",Riding,competent',
        "d20-plus",
    )
    tiers = {name: each.summary for name, each in io.sheet.trained.items()}
    assert tiers == {
        "Stealth": "adept",
        "Dexterity": "adept",
        "Riding": "incompetent",
        "Lore": "competent",
    }
    with pytest.raises(FileError, match="give this game's tiers in a roster"):
        imported(actor(), "d20-plus")


def test_columns_tabs_and_rows_that_are_passed_over_are_named():
    rows = [["Name", "Level", "Player", "HP"], ["Io", 2, "Sam", 9], ["Saved on Monday"]]
    said = " ".join(read(as_workbook(rows, rows)).characters[0].left_out)
    assert [each for each in ('"Player" and "HP"', "row 3", '"Sheet1"') if each not in said] == []


BAD = """Name,Class,Level,Str,Skills,Gold
Ann,Bard 2,3,0,Pursuasion,lots
Bo,Monk,2,12,Stealth,
,Monk/Bard,4,+2,,
Cy,Monk,2,31,Stealth,Arcana,1
"""


def test_every_problem_comes_at_once_by_row_and_column():
    found = problems(BAD)
    assert [each.partition(":")[0].partition(" has")[0] for each in found] == [
        *(f"Row 2, {each}" for each in ("Level", "Str", "Skills", "Gold")),
        *(f"Row 4, {each}" for each in ("Name", "Class", "Str")),
        "Row 5",
    ]
    assert "Did you mean Persuasion?" in found[2]
    assert len(problems("Name,Str\n" + "Io,0\n" * 300)) == 300


def test_it_is_all_or_none_unless_the_refused_are_skipped(cli):
    Path("bad.csv").write_text(BAD)
    assert "has 9 problems" in cli.refusal("sheet import yara.json bad.csv gone.csv --to out")
    assert not Path("out").exists()
    done = cli.json("sheet import yara.json bad.csv --to out --skip-refused")
    assert [each["file"] for each in done["characters"]] == [
        str(Path("out", f"{e}.toml")) for e in ("yara", "bo")
    ]
    assert [each["row"] for each in done["refused"]] == [2, 4, 5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Level\n", "no characters"),
        ("Name,Race,Species\nIo,Elf,Orc", '"Race" and "Species" mean the same'),
        ('Name,Level\n"Io,1\nBo,2\n', "Row 2 cannot be read"),
        ("Name,Stealth\nIo,+5", "Write untrained, proficient or expertise"),
        ("Name,Level\n" + "Io,1\n" * 10_001, "limit of 10,000 rows"),
        ("Name,Level,More keys\nIo,1,grants = 3", "Row 2, More keys"),
        ("Name,Class\nIo,Rogue 9 Thief", "is unclear"),
        ("Name,Skills\nIo,Sleight of Hand (light fingers)", "There is no skill called"),
    ],
    ids=range(8),
)
def test_what_is_ambiguous_or_past_a_limit_is_refused(text, cause):
    assert cause in problems(text)[0]


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(41 * 2**20))
    assert "over 40 MB" in problems(content.getvalue())[0]


def test_names_stay_in_the_folder_and_overwrite_nothing(cli):
    names = ["../../x", "/etc/x", "CON", "Wren", "wren", "🐉", "龍", "-rf"]
    Path("r.csv").write_bytes(as_text([["Name", "Level"], *([each, 1] for each in names)]))
    before = Path("wren.toml").read_text()
    assert "There is already wren.toml" in cli.refusal("sheet import r.csv")
    assert (Path("wren.toml").read_text(), Path("x.toml").exists()) == (before, False)
    written = [Path(each["file"]) for each in cli.json("sheet import r.csv --to out")["characters"]]
    assert sorted(written) == sorted(Path("out").iterdir())
    assert [rollwright.load_sheet(each).name for each in written] == names


def test_a_failure_part_way_leaves_no_sheet():
    def interrupt(share):
        if len([*Path().glob("out/*")]) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rollwright.import_sheets("party.csv", folder="out", progress=interrupt)
    assert [*Path("out").iterdir()] == []


def figures(campaign):
    """All but the names of the sources."""
    found = []
    for member in campaign.party.members():
        data = rollwright.to_json(member)
        for rating in data["skills"].values():
            rating.pop("sources", None), rating.pop("source", None)
        found.append((data | {"features": sorted(data["features"])}, member.copper))
    return found


def comes_back(campaign, form):
    Path("again.rollwright").unlink(missing_ok=True)
    with Campaign.new("again.rollwright", campaign.rules) as again:
        again.party.add(campaign.party.roster(form))
        assert figures(again) == figures(campaign)
    before = figures(campaign)
    campaign.party.add(campaign.party.roster(form), replace=True)
    assert figures(campaign) == before


@pytest.mark.parametrize("form", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize(
    ("rules", "files"),
    [
        ("skill-points", ["wren.toml", "brann.toml", "captain.toml", "yara.json", "party.csv"]),
        ("srd-5e", ["yara.json", "party.csv"]),
        ("d20-plus", ["pat.toml"]),
        ("proficiency-dice", ["odo.toml"]),
    ],
)
def test_the_party_goes_out_as_a_roster_that_imports_back(start, rules, files, form):
    campaign = start(*files, rules=rules)
    if rules == "skill-points":
        campaign.party.edit(
            "Sefa", Spend("arcana"), Revise(scores={"int": 18}, drop_features="lucky")
        )
        campaign.party.edit("Yara", Grant("Tutor", points="stealth", expertise="lute", plus=1))
    comes_back(campaign, form)


SKILLS = [each.name for each in rollwright.load_ruleset("srd-5e").trainable][:20]
ROWS = st.fixed_dictionaries(
    {
        "Class": st.sampled_from(["Rogue 11", "Bard 3|Wizard 2", "Ranger 1", "Warden 4", ""]),
        "Race": st.sampled_from(["Lightfoot Halfling", "Elf", ""]),
        "Background": st.sampled_from(["Acolyte", "Guard", "Hermit", ""]),
        "Int": st.integers(1, 30),
        "Skills": st.lists(st.sampled_from(SKILLS), max_size=9),
        "Expertise": st.lists(st.sampled_from(SKILLS), max_size=5),
    }
)


@settings(max_examples=40)
@given(ROWS, st.sampled_from(["srd-5e", "skill-points"]))
def test_any_row_keeps_each_proficiency_once_and_comes_back(row, rules):
    cells = ["|".join(each) if isinstance(each, list) else each for each in row.values()]
    Path("any.rollwright").unlink(missing_ok=True)
    with Campaign.new("any.rollwright", rules) as campaign:
        campaign.party.add(FileContents("r.csv", as_text([["Name", *row], ["Io", *cells]])))
        trained = campaign.party.member("Io").sheet.trained
        words = (
            ("proficient", "expertise") if rules == "srd-5e" else ("1 point", "1 point, Expertise")
        )
        assert {k: v.summary for k, v in trained.items() if "Save" not in k} == {
            **dict.fromkeys(row["Skills"], words[0]),
            **dict.fromkeys(row["Expertise"], words[1]),
        }
        comes_back(campaign, "csv")


@pytest.mark.parametrize("name", ["=cmd|' /c calc'!A0", "+1 Sword", "@Io", "-Io"])
def test_no_name_runs_in_a_spreadsheet(start, name):
    campaign = start(rules="srd-5e")
    campaign.party.add_text({"name": name, "rules": "srd-5e"})
    assert campaign.party.roster().content.splitlines()[1].startswith(b"'")
    cell = openpyxl.load_workbook(io.BytesIO(campaign.party.roster("xlsx").content)).active["A2"]
    assert cell.data_type == "s"
    comes_back(campaign, "xlsx")


@pytest.mark.parametrize("rules", [each.name for each in rollwright.list_rulesets()])
def test_every_column_of_an_empty_roster_is_read(cli, rules):
    cli.text(f"sheet template --rules {rules}")
    (headings,) = csv.reader(io.StringIO(Path("roster.csv").read_text("utf-8-sig")))
    row = [{"Name": "Io", "Level": 2}.get(each, "") for each in headings]
    assert "not read" not in str(read(as_text([headings, row]), rules).characters[0].left_out)
    assert "already exists" in cli.refusal("sheet template")
    assert ".csv, .tsv or .xlsx" in cli.refusal("sheet template roster.pdf")


def test_headings_and_names_that_look_like_others():
    io = one("Name,Character,Class,Dex,Dex (save),Arcana,Nature,Stealth\nSam,Total,Monk,14,4,0,0,1")
    assert (io.sheet.name, bonuses(io, "stealth", "arcana")) == ("Total", [4, 0])


@pytest.mark.parametrize("name", ["Monk (Revised)", "Sword and Board", "Agent 47"])
def test_any_class_comes_back(start, name):
    campaign = start(rules="srd-5e")
    own = {"classes": {name: 3}, "own": {"classes": {name: {}}}}
    campaign.party.add_text({"name": "Io", "rules": "srd-5e", **own})
    comes_back(campaign, "csv")


def test_a_roster_in_points_can_be_read_under_tiers(campaign):
    campaign.party.edit("Wren", Grant("Tutor", points="arcana"))
    wren = read(campaign.party.roster().content).characters[1]
    assert bonuses(wren, "stealth", "acrobatics", "arcana") == [6, 4, 2]
    assert "Free points: srd-5e has none." in wren.left_out


def test_a_workbook_of_many_vast_tabs_is_refused():
    book = openpyxl.Workbook()
    for _ in range(4):
        book.create_sheet()["A1048576"] = "x"
    book.save(content := io.BytesIO())
    assert "too many rows and cells" in problems(content.getvalue())[0]


@pytest.mark.parametrize("text", ["Name,Class\nIo,Rogue 0", "Name,Level\nIo,0"])
def test_a_level_of_nought_is_refused(text):
    assert "Levels go from 1 to 20, and this is 0" in problems(text)[0]
