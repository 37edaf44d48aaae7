import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rollwright import Campaign, CampaignError, FileError, describe, to_json
from rollwright.campaign.storage import schema

FILE = Path("campaign.rollwright")
STORED = Path(__file__).parent / "stored"


def sql(script, file=FILE):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)


def everything():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def overwrite(start, content):
    whole = FILE.read_bytes()
    FILE.write_bytes(whole[:start] + content + whole[start + len(content) :])


@pytest.mark.parametrize("command", ["log", "party add wren.toml", "check Wren stealth", "undo"])
def test_a_mistyped_path_creates_nothing(cli, command):
    before = everything()
    assert "no campaign at typo" in cli.refusal(f"{command} --campaign typo")
    assert everything() == before


@pytest.mark.parametrize(
    "command",
    [
        "campaign new --rules d20-plus",
        "campaign backup wren.toml",
        "campaign backup campaign.rollwright",
        "campaign export wren.toml",
        "campaign import all.json",
        "log --markdown campaign.rollwright",
    ],
)
def test_nothing_is_ever_overwritten(campaign, cli, command):
    campaign.export("all.json")
    campaign.close()
    before = everything()
    assert "already exists" in cli.refusal(command)
    assert everything() == before


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda: FILE.write_bytes(b""), "not a Rollwright campaign"),
        (lambda: FILE.write_text("name = 'Wren'\n" * 99), "not a Rollwright campaign"),
        (lambda: sql("PRAGMA application_id = 7"), "not a Rollwright campaign"),
        (lambda: sql("PRAGMA user_version = 99"), "newer Rollwright"),
        (lambda: FILE.write_bytes(FILE.read_bytes()[:9000]), "damaged"),
        (lambda: overwrite(FILE.stat().st_size - 4096, b"\xff" * 4096), "damaged"),
        (lambda: sql("UPDATE characters SET body = '{'"), "damaged"),
        (lambda: sql("DROP TABLE purses"), "damaged"),
    ],
)
@pytest.mark.parametrize("command", ["purse Wren --add 1", "campaign export out.json"])
def test_a_bad_file_is_explained_and_left_untouched(campaign, cli, spoil, words, command):
    campaign.close()
    spoil()
    before = everything()
    assert words in cli.refusal(command)
    assert everything() == before


def test_a_clean_exit_leaves_one_file(cli):
    before = {*Path().iterdir()}
    cli.text("campaign new --rules skill-points --campaign 'odd ?#%41.db'")
    cli.text("party add wren.toml --campaign 'odd ?#%41.db'")
    assert {*Path().iterdir()} - before == {Path("odd ?#%41.db")}


def test_an_old_write_ahead_log_is_never_mixed_into_a_new_campaign():
    Path("new-wal").write_bytes(b"x")
    with pytest.raises(CampaignError, match="earlier campaign"):
        Campaign.new("new", "d20-plus")
    assert not Path("new").exists()


def test_the_log_cannot_be_rewritten(campaign):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql("DELETE FROM log")


def test_a_closed_campaign_says_so(campaign):
    campaign.close()
    with pytest.raises(CampaignError, match="closed"):
        campaign.log()


def test_an_older_file_is_migrated_whole_or_not_at_all(campaign, monkeypatch):
    campaign.close()
    step = ["UPDATE characters SET body = replace(body, 'Rogue = 1', 'Rogue = 2')"]
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, [*step, "not SQL"]])
    before = everything()
    with pytest.raises(CampaignError):
        Campaign.open(FILE)
    assert everything() == before
    schema.MIGRATIONS[-1] = step
    with Campaign.open(FILE) as migrated:
        assert migrated.party.member("Wren").sheet.level == 2


@pytest.mark.parametrize("form", ["sql", "json"])
@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_every_format_still_opens_whole(version, form):
    if form == "sql":
        sql((STORED / f"format-{version}.sql").read_text(encoding="utf-8"))
        campaign = Campaign.open(FILE)
    else:
        campaign = Campaign.from_export(STORED / f"format-{version}.json", FILE)
    with campaign:
        page = campaign.log(secrets=True)
        assert {entry.kind for entry in page.entries} == {
            "check", "group-check", "contest", "ruling", "join", "leave", "purse", "effect",
            "project", "work", "note", "downtime", "undo", "sheet", "rules",
            *(("roll", "setting", "request", "verdict") if version > 1 else ()),
            *(("discard",) if version > 2 else ()),
            *(("redo", "npc", "story", "amendment") if version > 3 else ()),
        }  # fmt: skip
        assert os.name == "nt" or version > 1 or FILE.stat().st_mode & 0o077 == 0
        assert campaign.typed_dice is (version == 1)
        assert campaign.permissions().level_up is (version < 4)
        assert campaign.heading().name == "The Fens" * (version > 3)
        assert [each.dc for each in campaign.requests.all()] == [14] * (version > 1)
        assert [link.who for link in campaign.links.all()] == [None, "Brann"]
        assert "The plate cracks" in describe(page)
        assert to_json(campaign.projects.show("armor"))["progress"] == 16
        assert campaign.purse("Brann").gp == 600
        assert campaign.party.member("Brann").days_left == (3.5 if version > 2 else 0)
        assert campaign.check("Brann", "sailing", faces=[10, 3]).total == 14
        while campaign.party.members():
            campaign.undo()


def test_an_export_that_was_reformatted_and_saved_in_notepad_imports(campaign, cli):
    campaign.check("Wren", "stealth", dc=15, secret=True)
    text = cli.text("campaign export")
    Path("all.json").write_text(json.dumps(json.loads(text), indent=2), "utf-8-sig", newline="\r\n")
    cli.text("campaign import all.json --campaign copy")
    assert cli.text("campaign export --campaign copy") == text


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"rollwright-campaign"', '"other"', "not an exported campaign"),
        ('"version":5', '"version":9', "newer"),
        ("\n]}", "", "truncated"),
        ('"firsts":1', '"firsts":-9000000000', "do not match"),
        ('"table":"purses"', '"table":"log"', "no table"),
        ('"body":500', '"body":-5', ">= 0"),
        ("Rogue = 1", "Rouge = 1", "Did you mean Rogue"),
        ('"key":"wren"', '"key":"x"', "another name"),
        ('"chance":"3/5"', '"chance":"3/00"', "fraction"),
        ('"table":"rules"', '"table":"steps"', "cannot be imported"),
    ],
)
def test_a_bad_export_creates_nothing(campaign, cli, old, new, words):
    campaign.purse("Wren", add=5)
    campaign.check("Wren", "stealth", dc=15)
    campaign.contest(0, 0)
    Path("all.json").write_text(cli.text("campaign export").replace(old, new), encoding="utf-8")
    before = {*Path().iterdir()}
    with pytest.raises(FileError, match=words):
        Campaign.from_export("all.json", "copy")
    assert {*Path().iterdir()} == before


def test_export_and_import_tell_their_progress(campaign):
    campaign.check("Wren", "stealth")
    exported, imported = [], []
    campaign.export("all.json", progress=exported.append)
    Campaign.from_export("all.json", "copy", progress=imported.append).close()
    assert (exported, imported) == ([0.5, 1], [0, 0.5])


def test_stored_rules_still_open_with_an_amount_that_is_now_refused():
    template = {"check": "Sailing", "total": 9, "cost": "2.125pp 1gp.5sp", "time": "1.125d"}
    export = json.loads((STORED / "format-2.json").read_bytes())
    export["rows"][0]["body"]["document"]["projects"] = {"raft": template}
    Path("old.json").write_text(json.dumps(export))
    with Campaign.from_export("old.json", FILE) as campaign:
        terms = campaign.rules.templates.find("raft").terms
    assert (terms.cost, terms.time) == (2_125_105, 1125 * 1440)


def test_a_record_from_a_newer_version_is_never_misread(campaign):
    campaign.effects.add("Wren", "Luck", plus=1)
    sql("""UPDATE effects SET body = json_set(body, '$.v', 2)""")
    with pytest.raises(CampaignError, match="version 2"):
        campaign.effects.on("Wren")
