from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from rollwright import FileError, describe, load_sheet, ratings, to_json

AS_TYPED = """\ufeffName = "Wren"
RULES = "Skill Points"
Background = "scholar "
"Class Skills" = ["acrobatics", "PERCEPTION", "sleight_of_hand", " Stealth"]
Expertise = ["stealth", "investigation"]
Tools = "Thieves’ Tools"
Level = 1.0
[Classes]
rogue = "1"
[Modifiers]
DEX = "+2"
Int = +2
[Points]
acrobatics = 1
history = 1
perception = 1
"sleight–of–hand" = 1
stealth = 1
"""


def problems_of(load):
    with pytest.raises(FileError) as refusal:
        load()
    return refusal.value.problems


@pytest.mark.parametrize("change", [("\n", "\r\n"), ("\n", "\r"), (" ", "\u00a0")])
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(wren, change):
    Path("typed.toml").write_bytes(AS_TYPED.replace(*change).encode())
    assert to_json(load_sheet("typed.toml")) == to_json(wren)


def test_every_problem_is_listed_at_once(sheet):
    problems = problems_of(
        lambda: sheet(
            'backgrund = "scholar"\nclass_skills = ["stealth", "arcana"]\nclasses.rogue = 1\n'
            'modifiers = {dexterity = 16, wisdom = "high"}\npoints.stealth = 2'
        )
    )
    assert [problem.partition(":")[0] for problem in problems] == [
        "backgrund",
        "modifiers.wisdom",
        "modifiers.dexterity",
        "class_skills",
        "points.stealth",
    ]
    assert "Did you mean background?" in problems[0]
    assert "[scores]" in problems[2]


@pytest.mark.parametrize(("score", "modifier"), [(1, -5), (2, -4), (9, -1), (11, 0), (30, 10)])
def test_a_score_is_never_taken_for_a_modifier(sheet, score, modifier):
    assert sheet(f"scores.str = {score}").modifiers["Strength"] == modifier


@pytest.mark.parametrize(
    ("rules", "text", "problem"),
    [
        ("skill-points", "scores.str = 0", "under [modifiers]"),
        ("skill-points", "scores.str = 12\nmodifiers.strength = 1", "Keep one"),
        ("skill-points", "scores = {str = 12, strength = 12}", "given twice"),
        ("skill-points", "scores = {str = 12, STR = 12}", "repeats"),
        ("skill-points", "scores.str = 12.5", "whole number"),
        ("skill-points", "scores.str = true", "whole number"),
        ("skill-points", "scores = 12", "a table"),
        ("skill-points", "classes = {rogue = 12, bard = 9}", "past the highest"),
        ("skill-points", "level = 3\nclasses.rogue = 2", "add up to level 2"),
        ("skill-points", "classes.rouge = 1", "Did you mean Rogue"),
        ("skill-points", 'class_skills = ["stealth"]\nclasses = {rouge=1, wizard=1}', "Rogue"),
        ("skill-points", 'classes.rogue = "five"\npoints.stealth = 3', "whole number"),
        ("skill-points", "scores.int = 31\npoints = {arcana = 2, nature = 2}", "1 to 30"),
        ("skill-points", 'culture = "lowland"', "no culture"),
        ("skill-points", 'tools = ["smith"]', "Did you mean Smith's Tools"),
        ("skill-points", 'missing_parts.lute = ["string"]', "Add it to tools"),
        ("skill-points", 'tiers.stealth = "adept"', "rates skills with points"),
        ("skill-points", 'attacks.axe.abilities = ["str"]', "no attack rolls"),
        ("skill-points", '[points]\ntools = ["lute"]', "move it above the first [table]"),
        ("skill-points", "[[grants]]\npoints.arcana = 1", "Add source"),
        ("skill-points", "format = 2\nwings = 1", "newer Rollwright"),
        ("d20-plus", "scores.str = 16", "Use -5 to 10"),
        ("d20-plus", "scores.charisma = 1", "no ability"),
        ("d20-plus", "level = 0", "1 or more"),
        ("d20-plus", 'tiers.lore = "expert"', "Choose from incompetent"),
        ("d20-plus", "points.lore = 1", "rates skills with tiers"),
        ("d20-plus", '[[grants]]\nsource = "x"\nexpertise = "lore"', "rates skills with tiers"),
        ("d20-plus", 'attacks.lore.abilities = ["int"]', "taken"),
        ("d20-plus", 'attacks.axe.tier = "adept"', "Add abilities"),
        ("d20-plus", 'spells.a = {tier="adept", abilities="int"}\ntiers.a="average"', "different"),
        ("proficiency-dice", 'tiers.strength = "expert"', "only skill checks"),
        ("d20", "", "Did you mean d20-plus"),
        ("gone.toml", "", "no ruleset file"),
        ("", "", "Name the rules"),
    ],
)  # fmt: skip
def test_each_mistake_is_one_problem_with_a_remedy(sheet, rules, text, problem):
    (found,) = problems_of(lambda: sheet(text, rules))
    assert problem in found


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"name = Wren", "go in quotes"),
        ("name = “Wren”".encode(), "curly quotes"),
        (b"level = 1\nlevel = 2", "Line 2"),
        ('name = "Zoë"'.encode("cp1252"), "UTF-8"),
        ('name = "Wren"'.encode("utf-16"), "UTF-8"),
        (b"#" * (2**20 + 1), "1 MB"),
        (b"a = " + b"[" * 9999, "too deep"),
        (b"a." * 99_999 + b"a = 1", "too deep"),
        (b"a = " + b"9" * 9999, "too long"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_what_is_not_toml(content, problem):
    Path("odd.toml").write_bytes(content)
    assert problem in problems_of(lambda: load_sheet("odd.toml"))[0]


@pytest.mark.parametrize("path", ["missing.toml", ".", "nul\0"])
def test_what_is_not_a_file(path):
    assert "cannot be read" in problems_of(lambda: load_sheet(path))[0]


def test_a_flood_of_problems_stops_early(sheet):
    text = "".join(f"points.skill{number} = 1\n" for number in range(5_000))
    assert len(problems_of(lambda: sheet(text))) == 50


def test_the_highest_tier_wins(pat, sheet):
    skills = to_json(pat)["skills"]
    assert (skills["balance"]["tier"], skills["balance"]["source"]) == ("adept", "chosen")
    assert (skills["intuition"]["tier"], skills["intuition"]["source"]) == (
        "competent",
        "Elementalist",
    )


def test_a_house_tier_can_take_its_place_among_the_others(sheet):
    granted = 'tiers.lore = "competent"\n[[grants]]\nsource = "School"\n'
    granted += 'tiers = {lore = "novice", stealth = "novice", balance = "incompetent"}'
    hero = sheet(granted, "d20-plus", 'tiers.novice = {adds = "1", below = "competent"}')
    skills = to_json(hero)["skills"]
    tiers = [skills[name]["tier"] for name in ("lore", "stealth", "balance")]
    assert tiers == ["competent", "novice", "average"]
    assert "cannot make Balance incompetent" in hero.notes[0]


def test_a_setting_limits_picks_but_not_grants(sheet):
    def with_one_pick(text):
        return sheet(text, "d20-plus", house="tiers.adept.picks = 1")

    assert with_one_pick("").notes == ("1 adept pick not yet made.",)
    granted = 'tiers.lore = "adept"\n[[grants]]\nsource = "Elf"\ntiers.stealth = "adept"'
    assert with_one_pick(granted).notes == ()
    with pytest.raises(FileError, match="allow 1 adept pick"):
        with_one_pick('tiers.lore = "adept"\nspells.zap = {tier = "adept", abilities = "int"}')


def test_passive_scores_round_down_and_feel_disadvantage(pat, odo):
    assert [ratings(pat)[name].passive for name in ("balance", "coercion", "stealth")] == [
        16,
        5,
        10,
    ]
    assert [ratings(odo)[name].passive for name in ("stealth", "influence")] == [24, 6]


def test_a_ruleset_file_is_found_beside_the_sheet():
    Path("party").mkdir()
    Path("party/ours.toml").write_text('extends = "d20-plus"\nskills.Sailing.abilities = "wis"')
    Path("party/old-tom.toml").write_text('rules = "ours.toml"\ntiers.sailing = "adept"')
    hero = load_sheet("party/old-tom.toml")
    assert (hero.name, hero.rules.name, ratings(hero)["sailing"].adds) == (
        "Old Tom",
        "ours",
        "+1d4",
    )


LINES = [
    line
    for path in sorted((Path(__file__).parent.parent / "examples").glob("*.toml"))
    for line in path.read_text(encoding="utf-8").splitlines()
    if line and not line.startswith(("#", "rules", "extends"))
]


@settings(max_examples=300)
@given(
    st.sampled_from(["skill-points", "d20-plus", "proficiency-dice"]),
    st.lists(st.sampled_from(LINES), max_size=6, unique=True),
)
def test_any_jumble_of_lines_is_a_sheet_or_has_problems(sheet, rules, lines):
    try:
        hero = sheet("\n".join(lines), rules)
    except FileError as error:
        assert error.problems  # noqa: PT017 - either outcome is right
    else:
        assert hero.name in describe(hero)


@pytest.mark.parametrize("line", ["dex = +3", 'Dexterity="+3"', '"DEX" = +3 # quick'])
def test_a_signed_score_is_never_read_as_a_low_one(line, sheet):
    with pytest.raises(FileError, match=r"If \+3 is a modifier"):
        sheet(f"[scores]\n{line}", rules="srd-5e")
    assert sheet(f"[scores]\n{line}", rules="d20-plus").modifiers["Dexterity"] == 3
    assert sheet("[scores]\ndex = 3", rules="srd-5e").modifiers["Dexterity"] == -4


def test_a_signed_score_is_refused_as_an_option_too(cli):
    assert "no sign" in cli.refusal("sheet set brann.toml --score dex=+3")
    assert cli.json("sheet set pat.toml --score dex=+4")["abilities"]["dexterity"]["modifier"] == 4


def test_accents_can_be_left_out_unless_they_tell_names_apart(sheet):
    weapons = ("Épée", "Flèche", "Fleche")
    hero = sheet("".join(f'attacks."{each}".abilities = "dex"\n' for each in weapons), "d20-plus")
    assert [hero.find(name).name for name in ("epee", "flè", "fle")] == [*weapons]
