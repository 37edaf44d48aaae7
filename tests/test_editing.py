import os
import re
from pathlib import Path

import pytest

from rollwright import (
    Grant,
    LevelUp,
    NotAllowedError,
    Revise,
    Spend,
    check_odds,
    describe,
    edit_sheet,
    load_sheet,
    to_json,
)


def standing(skill, file="wren.toml"):
    shown = to_json(load_sheet(file))
    return shown["skills"][skill]["points"], shown["unspent"]


def test_a_level_gives_a_point_that_must_fit_under_the_cap(cli):
    result = cli.json("sheet level-up wren.toml")
    assert (result["level"], result["unspent"]) == (2, 1)
    assert {"what": "Level", "before": "1", "after": "2"} in result["changes"]
    assert "cap at level 2 is 2" in cli.refusal("sheet spend wren.toml stealth")
    assert cli.json("sheet spend wren.toml investigation")["skills"]["investigation"]["bonus"] == 6
    cli.text("sheet spend wren.toml investigation --points -1")
    assert standing("investigation") == (1, 1)


def test_points_that_a_grant_moves_stay_moved_when_the_cap_rises():
    edit_sheet("wren.toml", Grant("Tutor", ["stealth"]))
    assert standing("stealth") == (2, 1)
    change = edit_sheet("wren.toml", Grant("Guild", ["stealth"]))
    assert "moved from Stealth (Guild)" in describe(change)
    edit_sheet("wren.toml", *[LevelUp()] * 4)
    assert standing("stealth") == (2, 6)


def test_a_grant_typed_by_hand_is_dated_before_a_level_up():
    with Path("wren.toml").open("a") as file:
        file.write('\n[[grants]]\nsource = "Tutor"\npoints.stealth = 2\n')
    edit_sheet("wren.toml", *[LevelUp()] * 4)
    assert standing("stealth") == (2, 6)


def test_a_second_class_gives_a_level_and_its_expertise_but_no_picks():
    after = edit_sheet("brann.toml", LevelUp("rog", expertise=["smiths"])).after
    assert (after.classes, after.budget.unspent) == ({"Fighter": 5, "Rogue": 1}, 4)
    assert after.notes == ("1 Expertise pick not yet made.", "4 free points not yet spent.")
    assert edit_sheet("brann.toml", LevelUp()).after.classes["Fighter"] == 6


def test_the_aptitude_die_grows_with_level():
    change = edit_sheet("pat.toml", *[LevelUp()] * 4)
    assert check_odds(change.after, "balance").expression == "1d20 + 3 + 1d8"


def test_raising_intelligence_gives_no_free_points_unless_it_was_always_so():
    assert edit_sheet("wren.toml", Revise(scores={"int": 18})).after.budget.unspent == 0
    assert edit_sheet("wren.toml", Revise(scores={"int": 20})).after.budget.unspent == 0
    corrected = edit_sheet("wren.toml", Revise(modifiers={"int": 3}, from_creation=True)).after
    assert (corrected.modifiers["Intelligence"], corrected.budget.unspent) == (3, 1)


def test_tools_picks_and_origins(cli):
    result = cli.json(
        "sheet set brann.toml --tool masons,lute --lose-tool smiths --missing lute=peg,string "
        "--unpick athletics --pick survival --culture ''"
    )
    assert result["tools"] == {
        "construction-tools": {"missing_parts": []},
        "masons-tools": {"missing_parts": []},
        "lute": {"missing_parts": ["peg", "string"]},
    }
    assert [result["skills"][name]["points"] for name in ("athletics", "survival")] == [1, 1]


def test_tiers_weapons_and_granted_tiers(cli):
    cli.text("sheet set pat.toml --attack 'Short Sword=str,dex' --tier short=adept,lore=average")
    skills = cli.json("sheet grant pat.toml --source Elf --tier flame=adept")["skills"]
    assert [skills[name]["adds"] for name in ("short-sword", "lore", "flame-lash")] == [
        "+3 + 1d6", "+0", "+4 + 1d6"
    ]  # fmt: skip


def test_a_file_keeps_its_comments_order_spelling_and_line_ends():
    lines = [
        "# Mine", 'Rules = "skill-points"', "", "[Points]  # spent", "ARCANA = 2  # school", "",
        "# Levels", "[Classes]", "Wizard = 1  # so far", "", "[Modifiers]", "DEX = '+1'", "",
    ]  # fmt: skip
    file = Path("mine.toml")
    file.write_bytes("\r\n".join(lines).encode())
    edit_sheet(file, LevelUp(), Spend("arcana", -1), Revise(modifiers={"dexterity": 2}))
    changed = {4: "ARCANA = 1  # school", 8: "Wizard = 2  # so far", 11: "DEX = 2"}
    assert file.read_bytes().decode().split("\r\n") == [
        changed.get(*pair) for pair in enumerate(lines)
    ]
    edit_sheet(file, Spend("arcana", -1))
    assert "# school" in file.read_text()


@pytest.mark.parametrize(
    "text",
    [
        'classes.rogue = 1\npoints.lute = 1\ntools = "lute"\ngrants = []',
        'level = 1\nclasses = {rogue=1}\npoints = {lute=1}\ngrants = [{source="A", points.viol=1}]',
        '[classes]\nrogue = "1"\n[points]\nlute = "1"\n[grants]\nsource = "A"\npoints.viol = 1',
        "points.lute = 1",
    ],
)
def test_any_layout_of_toml_can_be_edited(sheet, text):
    sheet(text)
    changes = LevelUp("rogue"), Spend("lute"), Grant("B", ["lute"]), Revise(tools=["drum"])
    after = edit_sheet("hero.toml", *changes).after
    assert to_json(load_sheet("hero.toml")) == to_json(after)
    assert (after.classes, standing("lute", "hero.toml")) == ({"Rogue": 2}, (2, 3))
    assert "Drum" in after.tools


def test_a_new_key_stays_above_the_next_tables_heading(sheet):
    sheet("\n[scores]\nstr = 1\n\n# My tiers\n[tiers]\n", "d20-plus")
    edit_sheet("hero.toml", Revise(scores={"dex": 2}))
    assert "str = 1\ndexterity = 2\n\n# My tiers\n[tiers]\n" in Path("hero.toml").read_text()


@pytest.mark.parametrize(
    ("text", "change"),
    [
        (
            'class_skills = [\n"insight", # eyes\n"history", # books\n]\nclasses.monk = 1',
            Revise(unpick="ins"),
        ),
        (
            'name = "#1"\nscores.dex = 14 # rolled\nscores.str = 9 # rolled',
            Revise(modifiers={"dex": 3}),
        ),
        ('[grants] # one\n# why\nsource = "A" # who\nexpertise = "lute"', Grant("B", "viol")),
        ('\n# old\n[[grants]]\nsource = "A" # who\nexpertise = "lute"', Revise(revoke="a")),
    ],
)
def test_no_comment_is_ever_lost(sheet, text, change):
    sheet(text)
    assert edit_sheet("hero.toml", change).differences
    comments = [
        sorted(re.findall(r"# \w+", each)) for each in (text, Path("hero.toml").read_text())
    ]
    assert comments[0] == comments[1]


def test_parts_go_missing_one_after_another():
    after = edit_sheet("brann.toml", Revise(missing_parts={"masons": ["trowel", "Chisel"]})).after
    assert [part.lower() for part in after.tools["Mason's Tools"]] == ["chisel", "trowel"]


def test_each_thing_can_be_taken_back_by_itself(cli):
    skills = cli.json("sheet set wren.toml --unpick stealth --drop-expertise inv")["skills"]
    assert [skills[name]["expertise"] for name in ("stealth", "investigation")] == [True, False]
    cli.text("sheet grant brann.toml --source A --point arcana=2,nature")
    cli.text("sheet grant brann.toml --source B --point arcana")
    assert standing("arcana", "brann.toml") == (3, 3)
    assert cli.json("sheet set brann.toml --revoke a")["skills"]["arcana"]["points"] == 1
    skills = cli.json("sheet set pat.toml --forget longbow --revoke elementalist")["skills"]
    assert ("longbow" in skills, skills["intuition"]["tier"]) == (False, "average")


@pytest.mark.skipif(os.name == "nt", reason="links and modes differ on Windows")
def test_a_link_and_a_files_mode_survive():
    Path("link.toml").symlink_to("wren.toml")
    Path("wren.toml").chmod(0o640)
    edit_sheet("link.toml", LevelUp())
    assert Path("link.toml").is_symlink()
    assert (load_sheet("wren.toml").level, Path("wren.toml").stat().st_mode & 0o777) == (2, 0o640)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("spend wren.toml arcana", "0 free points left"),
        ("spend wren.toml investigation --points -1", "Take back no more"),
        ("spend pat.toml lore", "has tiers"),
        ("level-up wren.toml --expertise arcana", "2 Expertise picks"),
        ("level-up pat.toml --class rogue", "no class"),
        ("grant wren.toml --source X", "grants nothing"),
        ("grant wren.toml --source X --tier stealth=adept", "no tier"),
        ("grant pat.toml --source X --point lore", "rates skills with tiers"),
        ("set wren.toml --score dex=31", "1 to 30"),
        ("set wren.toml --score dex", "NAME=VALUE"),
        ("set wren.toml --score dex=9 --modifier dexterity=1", "twice"),
        ("set wren.toml --pick arcana", "not a Rogue pick"),
        ("set wren.toml --pick stealth", "already picked"),
        ("set wren.toml --lose-tool lute", "no Lute"),
        ("set wren.toml --modifier int=0 --from-creation", "Take back 2"),
        ("set pat.toml --score dex=5 --tier lore=expert", "no tier"),
        ("new --rules skill-points --name Wren", "already exists"),
        ("new --rules skill-points --name Ash --class monk --spend lute=3", "cap"),
        ("new --rules skill-points --name Ash --class monk=2 --level 3", "add up to level 2"),
        ("new --rules d20-plus --name Ash --level 21", "past the highest"),
    ],
)
def test_an_illegal_change_leaves_every_file_as_it_was(cli, command, words):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert words in cli.refusal(f"sheet {command}")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_whole_party_changes_in_one_logged_step(campaign, cli):
    assert [each["level"] for each in cli.json("sheet level-up party")["sheets"]] == [6, 2]
    assert (
        cli.json("sheet grant Wren --source Tutor --point arcana")["skills"]["arcana"]["points"]
        == 1
    )
    assert "Wren has a grant from Tutor: Arcana +2 to +3" in cli.text("log --kind sheet")
    with pytest.raises(NotAllowedError, match="Wren has 2 points in Stealth"):
        campaign.party.edit("party", Spend("stealth"))
    campaign.undo()
    campaign.undo()
    assert to_json(campaign.party.member("Brann").sheet) == to_json(load_sheet("brann.toml"))


def test_a_grant_does_not_misread_a_table_of_points():
    with pytest.raises(NotAllowedError, match="`points` cannot be this dict"):
        edit_sheet("wren.toml", Grant("Tutor", {"arcana": 2}))
