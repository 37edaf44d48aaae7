"""Bringing files in, bringing them in again, and files that are no characters."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st
from other_tools import (
    actor,
    beyond,
    beyond_class,
    carried,
    effect,
    imported,
    item,
    modifier,
    typed,
)

import rollwright
from rollwright import (
    FileContents,
    FileError,
    ForbiddenError,
    Grant,
    NotAllowedError,
    Revise,
    Spend,
)

OGRE = actor(name="Ogre", kind="npc", classes={}, details={"cr": 2}, skills={"ath": {"value": 1}})


def saved(data, name="io.json"):
    Path(name).write_text(json.dumps(data))
    return name


def upload(name):
    return FileContents(name, Path(name).read_bytes())


def io_at(level, *skills, intelligence=14, items=()):
    return actor(
        *items,
        classes={"Rogue": level},
        scores={"int": intelligence},
        skills={each: {"value": 1} for each in skills},
        currency={"gp": 10 * level},
    )


def test_a_mixed_party_joins_with_its_coins_and_one_undo_takes_all_back(start, cli):
    campaign = start()
    done = cli.json(f"party add wren.toml yara.json party.csv {saved(OGRE)}")
    assert [each["name"] for each in done["characters"]] == ["Wren", "Yara", "Marl", "Sefa", "Ogre"]
    assert [each["kind"] for each in done["changes"]] == [*["join"] * 4, "npc"]
    assert campaign.purse("party").copper == {"Wren": 0, "Yara": 2580, "Marl": 4000, "Sefa": 1250}
    assert campaign.check("Ogre", "athletics", faces=[10], secret=True).total == 15
    assert "Ogre" not in cli.text("log")
    campaign.undo(), campaign.undo()
    assert (campaign.party.members(), campaign.npcs.all()) == ([], [])


def test_any_of_the_files_can_be_npcs(start, cli):
    campaign = start(rules="srd-5e")
    cli.text("npc add party.csv yara.json")
    assert [each.name for each in campaign.npcs.all()] == ["Marl", "Sefa", "Yara"]
    assert "--replace" in cli.refusal("npc add yara.json")
    assert "No figure" in cli.text("npc add yara.json --replace")


def test_a_dry_run_changes_nothing_not_even_a_link_that_was_set_aside(start, cli):
    campaign = start("yara.json")
    link = campaign.links.all()[1]
    campaign.party.remove("Yara")
    assert "+4 Stealth" in cli.text("party add yara.json --dry-run")
    campaign.undo()
    assert campaign.links.all()[1] == link
    assert "Nothing was written" in cli.text("sheet import yara.json --dry-run")
    assert not Path("yara.toml").exists()


def test_one_name_twice_or_too_many_is_refused(start):
    campaign = start()
    twice = FileContents("r.csv", b"name,level\nIo,1\nBo,1\nio,2")
    with pytest.raises(FileError, match=r"Row 4: The same name is in row 2 of r\.csv"):
        campaign.party.add(twice, replace=True)
    with pytest.raises(rollwright.LimitError, match="at most 200"):
        campaign.party.add(FileContents("r.csv", b"name,level\n" + b"Io,1\n" * 201))
    assert [each.who for each in campaign.party.add(twice, skip_refused=True)] == ["Io", "Bo"]


def test_importing_again_keeps_all_that_happened_here(start, cli):
    boots = item("Boots", "equipment", effect(("system.skills.ste.bonuses.check", 2, "1")))
    campaign = start(saved(io_at(4, "ste", "acr", items=[boots])))
    link = campaign.links.all()[1]
    campaign.party.edit(
        "Io",
        Spend("stealth"),
        Spend("arcana", 2),
        Revise(culture="coastal", tools="lute", expertise="stealth"),
        Grant("Tutor", points="history"),
    )
    campaign.purse("Io", spend=5)
    campaign.effects.add("Io", "bless", plus=1)
    campaign.projects.new("song", who="Io", check="lute", ability="cha", total=50)
    saved(io_at(5, "ste", "prc", intelligence=18))
    assert "--replace" in cli.refusal("party add io.json")
    said = cli.text("party add io.json --replace")
    assert ("Rogue 4" in said, "Rogue 5" in said, "purse stays" in said) == (True, True, True)
    io = campaign.party.member("Io")
    assert {k: v.summary for k, v in io.sheet.trained.items() if "Save" not in k} == {
        **dict.fromkeys(["Athletics", "Nature", "History", "Perception"], "1 point"),
        "Stealth": "2 points, Expertise",
        "Arcana": "2 points",
    }
    assert (io.gp, io.effects[0].name, io.sheet.features) == (35, "Bless", ())
    assert (io.sheet.budget.unspent, campaign.links.all()[1]) == (2 + 3 + 4 - 3, link)
    assert campaign.projects.work("song", faces=[9]).step.after == 10


def test_a_free_point_comes_back_if_its_skill_has_filled(start):
    campaign = start(saved(io_at(2)))
    campaign.party.edit("Io", Spend("stealth", 2))
    (io,) = campaign.party.add(saved(io_at(3, "ste")), replace=True).imports.characters
    assert (io.sheet.trained["Stealth"].free_points, io.sheet.budget.unspent) == (1, 6)
    assert "1 free point in Stealth" in io.left_out[-1]


def test_a_sheet_file_is_updated_likewise_but_only_its_own_characters(cli):
    cli.text(f"sheet import {saved(io_at(1, 'ste'))} --rules skill-points")
    cli.text("sheet spend io.toml arcana")
    saved(io_at(2, "ste"))
    assert "for skill-points, not srd-5e" in cli.refusal("sheet import io.json --replace")
    (io,) = cli.json("sheet import io.json --rules skill-points --replace")["characters"]
    assert (io["spent"], io["changes"][0]) == (1, {"what": "Level", "before": "1", "after": "2"})
    saved(actor(name="Io!"))
    assert "Io's sheet" in cli.refusal("sheet import io.json --rules skill-points --replace")


def test_sheets_under_house_rules_open_from_their_folder(start, cli):
    cli.text("sheet import yara.json --rules house-rules.toml --to a/b")
    assert rollwright.load_sheet("a/b/yara.toml").rules.house_rules
    start(house='[skills.Sailing]\nabilities = ["Wisdom"]')
    for file in ("yara.json", "party.csv"):
        cli.text(f"sheet import {file} --to c")
    assert rollwright.load_sheet("c/marl.toml").find("sailing").name == "Sailing"


def test_an_invitation_brings_one_character_and_becomes_their_link(start):
    campaign = start("wren.toml")
    campaign.npcs.new("Ogre")
    seat = campaign.seat(token := campaign.links.invite().token)
    for name, cause in (
        ("party.csv", "one character"),
        (saved(OGRE), "stat block"),
        ("captain.toml", "stat block"),
    ):
        with pytest.raises(NotAllowedError, match=cause):
            seat.party.upload(upload(name))
    for switch in ("replace", "npcs"):
        with pytest.raises(ForbiddenError):
            seat.party.upload(upload("wren.toml"), **{switch: True})
    with pytest.raises(ForbiddenError):
        seat.party.add("yara.json")
    seat.party.upload(upload("yara.json"), dry_run=True)
    assert campaign.links.find(token).role == "invitation"
    seat.party.upload(upload("yara.json"))
    assert campaign.seat(token).purse().copper == {"Yara": 2580}
    with pytest.raises(ForbiddenError):
        campaign.seat(token).party.upload(upload("yara.json"))


def test_an_uploaded_sheet_cannot_name_a_file_of_rules(start):
    campaign = start(house="")
    sheet = FileContents("io.toml", b'rules = "./house.toml"')
    with pytest.raises(FileError, match=r"for \./house\.toml"):
        campaign.party.add(sheet)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n\xff\x00\x01", "It is a PDF."),
        (b'{"success": true, "build": {"name": "Io"}}', "Pathbuilder"),
        (b'{"schema_version": 3, "type": "character", "character": {"attribs": []}}', "Roll20"),
        (b'{"success": false, "data": null}', "make the character public"),
        (json.dumps(actor()).encode()[:200], "cut short"),
        (json.dumps([actor()]).encode(), "no single character"),
        (b'{"a":' * 100_000, "cut short"),
        (json.dumps(actor(effects=7)).encode(), "A part of it is damaged"),
        (b"<!DOCTYPE html>", "web page"),
        (b"PK\3\4 and no more", "no xlsx workbook"),
        (b"\xd0\xcf\x11\xe0\0\0", "Save it as xlsx"),
        (b"fruit,price\npear,2", "no row of headings"),
        (b"", "It is empty."),
    ],
    ids=range(13),
)
def test_any_other_file_is_refused_with_the_formats_that_we_read(content, cause):
    with pytest.raises(FileError, match=r"Foundry dnd5e .* D&D Beyond .* roster") as refusal:
        imported(content, name="file")
    assert cause in str(refusal.value)


def test_an_export_of_20_mb_is_read_and_a_larger_is_refused():
    assert imported(actor(details={"biography": "a" * 20 * 2**20})).sheet.level == 5
    with pytest.raises(FileError, match="limit of 25 MB"):
        imported(actor(details={"biography": "a" * 25 * 2**20}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_name_stays_text(encoding):
    name = 'Zoë "龍"\\ \x1b[2J\n[tiers]'
    content = json.dumps(actor(name=name), ensure_ascii=False).encode(encoding)
    assert imported(content).sheet.name == 'Zoë "龍"\\ [2J [tiers]'


WHOLE = [
    actor(
        item(
            "Cloak",
            "equipment",
            effect(("system.skills.ste.bonuses.check", 2, "1d4")),
            equipped=True,
        ),
        item("Lute", "tool", proficient=1, bonus="1", type={"baseItem": "lute", "value": "music"}),
        item(
            "Sage",
            "background",
            advancement=[{"type": "Trait", "value": {"chosen": ["skills:arc"]}}],
        ),
        effects=[effect(("system.abilities.str.value", 4, "19"))],
        skills={"arc": {"value": 2, "ability": "wis", "roll": {"min": 5, "mode": 1}}},
        flags={"dnd5e": {"jackOfAllTrades": True}},
        details={"race": "Elf", "originalClass": "Fighter"},
        currency={"gp": 3},
    ),
    OGRE,
    beyond(
        classes=[
            beyond_class("Rogue", 3, (1, "Expertise", 1)),
            beyond_class("Bard", 2, first=False),
        ],
        cls=[
            modifier("expertise", "stealth", componentId=1),
            modifier("bonus", "arcana", 2, statId=4),
        ],
        inventory=[carried("Belt", modifier("set", "strength-score", 21, restriction="If lower"))],
        more=typed((23, 2, 9), (26, 6, 2), (27, 5, 1)) | {"currencies": {"gp": 1}},
    ),
]
JUNK = st.one_of(
    st.sampled_from([None, True, [], {}, [[]], [{}], {"value": {}}, 0, -1, 0.5, 21, 10**30, 1e308]),
    st.sampled_from(
        ["", "x" * 500, "\ud800", "@prof", "1d0", "99d999", "0d6", "nan", float("nan")]
    ),
    st.text(max_size=5),
)


def places(data):
    for key, inner in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        yield from places(inner) if isinstance(inner, dict | list) else ()


@settings(max_examples=600)
@given(st.sampled_from(WHOLE), st.sampled_from(["srd-5e", "skill-points"]), st.data())
def test_a_damaged_export_is_refused_cleanly_or_gives_a_legal_sheet(whole, rules, data):
    damaged = deepcopy(whole)
    for _ in range(data.draw(st.integers(1, 3))):
        everywhere = [*places(damaged)]
        holder, key = everywhere[data.draw(st.integers(0, len(everywhere) - 1))]
        holder[key] = deepcopy(data.draw(JUNK))
    try:
        character = imported(damaged, rules)
    except FileError as error:
        assert error.problems  # noqa: PT017 - either outcome is right
    else:
        assert rollwright.parse_sheet(character.text) == character.sheet
        assert character.sheet.name in rollwright.describe(character, width=1_000)


SHORT = {"ath": ("athletics", "str"), "ste": ("stealth", "dex"), "prc": ("perception", "wis")}


@given(
    st.integers(1, 20),
    st.sampled_from(["Bard", "Rogue", "Warden"]),
    st.fixed_dictionaries(dict.fromkeys(["str", "dex", "wis"], st.integers(1, 30))),
    st.fixed_dictionaries(dict.fromkeys(SHORT, st.sampled_from([0, 0.5, 1, 1.5, 2]))),
    st.integers(-5, 5),
    st.booleans(),
)
def test_a_generated_actor_has_foundrys_bonuses(level, name, scores, values, extra, is_jack):
    io = actor(
        classes={name: level},
        scores=scores,
        skills={short: {"value": each} for short, each in values.items()},
        bonuses={"abilities": {"skill": str(extra)}},
        flags={"dnd5e": {"jackOfAllTrades": is_jack}},
    )
    rated = rollwright.ratings(imported(io).sheet)
    for short, (skill, ability) in SHORT.items():
        training = int((level + 7) // 4 * max(values[short], is_jack / 2))
        assert rated[skill].bonus == scores[ability] // 2 - 5 + training + extra


def changes_by(campaign, file):
    (character,) = campaign.party.add(file, replace=True).imports.characters
    return {each.what: each.after for each in character.change.differences}


@pytest.mark.parametrize("rules", ["srd-5e", "skill-points"])
def test_a_roster_changes_only_what_it_has_a_column_for(start, rules):
    campaign = start("yara.json", rules=rules)
    for text in ("Name,Gold\nYara,3", "Name,Class,Background\nyara,Ranger,Drover"):
        assert changes_by(campaign, FileContents("r.csv", text.encode())) == {}
    assert changes_by(campaign, campaign.party.roster()) == {}
    changed = changes_by(campaign, FileContents("r.csv", b"Name,Level\nYara,6"))
    assert changed.keys() - {"Free points left"} == {"Level", "Class"}
    assert campaign.log().entries[-1].kind == "sheet"


def test_what_an_import_gave_goes_with_the_file_and_what_was_chosen_here_stays(start):
    flags = {"dnd5e": {"halflingLucky": True}}
    campaign = start(saved(io_at(1, "ste", "acr", items=[item("Lute", "tool")]) | {"flags": flags}))
    campaign.party.edit("Io", Revise(picks="insight", features="reliable", tools="drum"))
    assert changes_by(campaign, "io.json") == {}
    (io,) = campaign.party.add(saved(io_at(1, "ste")), replace=True).imports.characters
    assert (io.sheet.budget.picks, [*io.sheet.tools]) == (("Stealth", "Insight"), ["Drum"])
    assert [each.name for each in io.sheet.features] == ["Reliable Talent"]
    assert io.kept == ("the class pick of Insight", "the tools Drum")


def test_a_grant_that_was_typed_for_an_item_is_not_counted_twice_nor_dated_too_late(start):
    campaign = start(saved(io_at(6)))
    campaign.party.edit("Io", Grant("Cloak", plus=2, skills="stealth"), Grant("Tutor", "arcana"))
    cloak = item("Cloak", "equipment", effect(("system.skills.ste.bonuses.check", 2, "2")))
    assert not {"Stealth", "Arcana"} & {*changes_by(campaign, saved(io_at(5, items=[cloak])))}


def test_of_two_sheets_with_one_name_neither_is_updated_by_guess(cli):
    Path("r.csv").write_text("Name,Class\nराम,Rogue\nराम,Bard\nरीमा,Monk", "utf-8")
    assert len(cli.json("sheet import r.csv")["characters"]) == 3
    Path("r.csv").write_text("Name,Class\nराम,Bard 2", "utf-8")
    assert "may be theirs" in cli.refusal("sheet import r.csv --replace")
