import pytest

from rollwright import FileError, check_odds, to_json

ROGUE = 'background = "scholar"\nclass_skills = ["stealth", "insight", "deception", "athletics"]\n'


def points(hero, skill):
    return to_json(hero)["skills"][skill]["points"]


def grant(skill, level=None):
    when = f"level = {level}\n" if level else ""
    return f'[[grants]]\nsource = "Tutor"\n{when}points = {{ {skill} = 1 }}\n'


def test_the_published_scholar_rogue(wren):
    shown = to_json(wren)
    bonuses = {
        name: skill["bonus"] for name, skill in shown["skills"].items() if skill.get("points")
    }
    assert bonuses == {
        "stealth": 6,  # misprinted as +4
        "sleight-of-hand": 4,  # misprinted as having Expertise
        "acrobatics": 4,
        "history": 4,
        "investigation": 4,
        "perception": 2,
    }
    assert (shown["cap"], shown["unspent"], shown["notes"]) == (2, 0, [])
    assert shown["skills"]["perception"]["passive"] == 12


def test_a_point_past_the_cap_at_creation_moves_and_stays_moved(brann):
    shown = to_json(brann)
    assert (shown["cap"], shown["unspent"], points(brann, "athletics")) == (3, 3, 2)
    assert {"source": "moved from Athletics (Fighter pick)", "points": 1} in shown["free_points"]


@pytest.mark.parametrize(
    ("level", "cap"),
    [(1, 2), (4, 2), (5, 3), (8, 3), (9, 4), (12, 4), (13, 5), (16, 5), (17, 6), (20, 6)],
)
def test_the_cap_and_the_free_points_grow(sheet, level, cap):
    budget = sheet(f"classes.fighter = {level}").budget
    assert (budget.cap, budget.unspent) == (cap, 3 + level - 1)


def test_a_multiclass_character_with_low_intelligence_and_expertise_twice(sheet):
    hero = sheet(
        ROGUE + 'expertise = ["stealth", "stealth"]\nclasses = {rogue = 12, wizard = 5}\n'
        "modifiers = {dex = 5, int = -5}\npoints.stealth = 5\n"
        '[[grants]]\nsource = "Cloak"\nexpertise = ["stealth"]'
    )
    assert (hero.level, hero.budget.cap, hero.budget.unspent) == (17, 6, 11)
    assert check_odds(hero, "stealth").distribution.min == 1 + 17


def test_only_the_first_class_gives_picks(sheet):
    with pytest.raises(FileError, match="Arcana is not a Fighter pick"):
        sheet('class_skills = ["arcana"]\nclasses = {fighter = 1, wizard = 1}')


def test_a_bard_picks_any_skill_but_no_tool(sheet):
    assert points(sheet('class_skills = ["arcana"]\nclasses.bard = 1'), "arcana") == 1
    with pytest.raises(FileError, match="Lute is not a Bard pick"):
        sheet('class_skills = ["lute"]\nclasses.bard = 1')


@pytest.mark.parametrize(
    ("classes", "picks"),
    [("rogue = 5", 2), ("rogue = 6", 4), ("bard = 2", 0), ("bard = 3", 2), ("bard = 10", 4),
     ("fighter = 9, rogue = 1", 2), ("rogue = 1, bard = 3", 4)],
)  # fmt: skip
def test_expertise_comes_by_class_level(sheet, classes, picks):
    def with_expertise(count):
        skills = ["stealth", "lute", "arcana", "nature", "history"][:count]
        return sheet(f"expertise = {skills}\nclasses = {{{classes}}}")

    assert not [note for note in with_expertise(picks).notes if "Expertise" in note]
    with pytest.raises(FileError, match=f"has {picks} Expertise picks"):
        with_expertise(picks + 1)


def test_tools_take_points_and_expertise_from_the_same_pool(sheet):
    hero = sheet('tools = ["lute"]\nexpertise = ["lute"]\nclasses.rogue = 1\npoints.lute = 2')
    assert hero.budget.unspent == 1
    assert check_odds(hero, "lute", ability="cha").distribution.min == 1 + 4


def test_a_tool_has_the_same_cap_as_a_skill(sheet):
    with pytest.raises(FileError, match="cap at level 1 is 2"):
        sheet("points.lute = 3")


def test_expertise_adds_nothing_without_points(sheet):
    hero = sheet('expertise = ["arcana"]\nclasses.rogue = 1\nscores.int = 16')
    assert check_odds(hero, "arcana").distribution.min == 1 + 3


def test_culture_and_background_each_give_a_point_in_their_skills(sheet):
    hero = sheet('culture = "highland"\nbackground = "guard"')
    assert [points(hero, skill) for skill in ("athletics", "survival", "perception")] == [2, 1, 1]
    assert hero.budget.unspent == 3


def test_a_grant_on_a_full_skill_first_refunds_free_points_and_then_moves(sheet):
    full = ROGUE + "classes.rogue = 1\npoints.stealth = 1\n"
    heroes = [sheet(full + grant("stealth", 1) * times) for times in range(3)]
    assert [points(hero, "stealth") for hero in heroes] == [2, 2, 2]
    assert [hero.budget.unspent for hero in heroes] == [2, 3, 4]


def test_a_grants_level_decides_the_cap_that_it_met(sheet):
    start = ROGUE + "classes.rogue = 5\n"
    assert points(sheet(start + grant("stealth", 2) * 2), "stealth") == 2
    assert points(sheet(start + grant("stealth", 5) + grant("stealth", 2)), "stealth") == 3
    undated = sheet(start + grant("stealth") * 3)
    assert points(undated, "stealth") == 3
    assert any("level = 5" in note for note in undated.notes)


@pytest.mark.parametrize(("setting", "free"), [("creation", 3), ("current", 5)])
def test_which_intelligence_counts(sheet, setting, free):
    hero = sheet(
        "scores.int = 14\nstarting_scores.int = 11",
        house=f'settings.free_points_from = "{setting}"',
    )
    assert hero.budget.unspent == free


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (ROGUE + "classes.rogue = 1\npoints.stealth = 2", "cap at level 1 is 2. It has room for 1"),
        ("points = {arcana = 2, nature = 2}", "has 3 free points, and the sheet spends 4"),
        ("points.arcana = -1", "0 or more"),
        ("points.strength = 1", "no skill or tool"),
        ('class_skills = ["insight", "insight"]\nclasses.monk = 1', "picked twice"),
        ('class_skills = ["insight", "history", "stealth"]\nclasses.monk = 1', "Remove 1"),
        ('class_skills = ["insight"]', "Give the character a class"),
        (grant("arcana", 2), "only level 1"),
        ("points.arcana = 3\n" + grant("arcana", 1), "cap at level 1"),
    ],
)
def test_illegal_builds(sheet, text, problem):
    with pytest.raises(FileError, match=problem):
        sheet(text)


def test_unmade_choices_are_only_notes(sheet):
    assert sheet("classes.rogue = 1").notes == (
        "No background chosen yet.",
        "4 Rogue skill picks not yet made.",
        "2 Expertise picks not yet made.",
        "3 free points not yet spent.",
    )
