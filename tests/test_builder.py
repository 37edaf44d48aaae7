import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from rollwright import (
    Builder,
    Grant,
    LevelUp,
    NotAllowedError,
    Revise,
    Spend,
    edit_sheet,
    load_ruleset,
    load_sheet,
    to_json,
)

RULESETS = ["skill-points", "d20-plus", "proficiency-dice", "srd-5e", "two-dice.toml"]


def answering(builder, *answers):
    for answer in answers:
        builder = builder.answer(answer)
    return builder


def offered(builder):
    return [option.name for option in builder.question.options]


def random_character(rules, random, highest=20):
    """Every answer is one that was offered, so a refusal here is a fault."""
    builder = Builder.start("Hero", rules)
    while question := builder.question:
        if question.skip and random.random() < (0.1 if question.key == "spend" else 0.4):
            answer = None
        elif question.options:
            answer = random.choice(question.options).name
        elif question.numbers:
            answer = random.choice(question.numbers[: highest if question.key == "level" else None])
        else:
            answer = f"Thing {len(builder.sheet.skills)}"
        builder = builder.answer(answer)
    return builder


@settings(max_examples=20)
@given(st.sampled_from(RULESETS), st.randoms(use_true_random=True))
def test_whatever_is_offered_is_legal(rules, random):
    builder = random_character(rules, random)
    Path("hero.toml").unlink(missing_ok=True)
    assert to_json(load_sheet(builder.save())) == to_json(builder.sheet)


@settings(max_examples=5)
@given(st.randoms(use_true_random=True))
def test_up_to_level_20_no_point_is_made_or_lost(random):
    Path("hero.toml").unlink(missing_ok=True)
    file = random_character("skill-points", random, highest=3).save()
    hero = load_sheet(file)
    first = hero.catalogue.classes.exact(next(iter(hero.classes)))
    origins = 2 * (1 + (hero.culture is not None))
    due = origins + first.picks + max(hero.modifiers["Intelligence"] + 3, 0) + hero.level - 1
    # A few skills get all the attention, so that they meet the cap often.
    favourites = [
        *random.sample(sorted(n for n, each in hero.trained.items() if each.points), 2),
        "Lute",
    ]
    while hero.level < 20:
        skill = random.choice(favourites)
        change, gained = random.choice(
            [
                (LevelUp(random.choice(["rogue", "bard", first.name])), 1),
                (Grant("Tutor", [skill] * 2), 2),
                (Grant("Cloak", expertise=[skill]), 0),
                (Spend(skill, random.choice([1, 1, 2, -1])), 0),
                (Revise(scores={"int": random.randint(1, 30)}), 0),
            ]
        )
        held = {name: each.points for name, each in hero.trained.items()}
        with suppress(*[NotAllowedError] * isinstance(change, Spend)):
            edit_sheet(file, change)
            due += gained
        hero = load_sheet(file)
        points = {name: each.points for name, each in hero.trained.items()}
        assert sum(points.values()) + hero.budget.unspent == due
        assert max(points.values()) <= hero.budget.cap
        if isinstance(change, LevelUp | Revise):
            assert points == held


def test_it_asks_where_an_overflowing_point_goes_and_offers_no_full_skill():
    builder = answering(
        Builder.start("Brann", "skill-points"), "fighter", *[None] * 7, "high", "guard"
    )
    assert builder.question.prompt == "Fighter skill (2 left)"
    assert "Arcana" not in offered(builder)
    builder = builder.answer("athletics")
    assert "Athletics" not in offered(builder)
    builder = answering(builder, "insight", None)
    assert builder.question.prompt.startswith("A point moved from Athletics")
    assert "Athletics" not in offered(builder)
    assert builder.answer("lute").question.prompt == "Free point (3 left)"


def test_a_tier_whose_picks_are_used_is_no_longer_offered():
    builder = answering(
        Builder.start("Ash", "two-dice.toml"), *[None] * 4, "sail", "famous", "charm"
    )
    assert offered(builder) == ["seasoned"]
    with pytest.raises(NotAllowedError, match="needs an answer"):
        builder.answer(None)


def test_options_alone_build_the_published_rogue(cli, wren):
    cli.text(
        "sheet new new.toml --rules skill-points --name Wren --class rogue --background scholar "
        "--modifier dex=2,int=2 --pick acro,perc,slei,stealth --expertise inv,stealth "
        "--tool thieves --spend acro,hist,perc,slei,stealth"
    )
    assert to_json(load_sheet("new.toml")) == to_json(wren)


def test_a_new_sheet_finds_its_house_rules_from_another_folder(cli):
    Path("party").mkdir()
    cli.text("sheet new party/a.toml --rules house-rules.toml --name A --class monk=2,bard")
    assert load_sheet("party/a.toml").classes == {"Monk": 2, "Bard": 1}


def test_a_missing_folder_is_found_before_anything_else(cli):
    assert "folder does not exist" in cli.refusal("sheet new no/a.toml --rules srd-5e --name A")


def test_questions_need_a_terminal(cli):
    assert "--name and --rules" in cli.refusal("sheet new", status=2)


@pytest.mark.skipif(os.name == "nt", reason="no pseudo-terminal here")
class TestOnATerminal:
    def converse(self, arguments, *steps):
        import pexpect

        environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        command = ["-m", "rollwright", "sheet", "new", *arguments]
        with pexpect.spawn(sys.executable, command, env=environment, encoding="utf-8") as terminal:
            for shown, keys in steps:
                terminal.expect_exact(shown)
                terminal.send(keys)
            terminal.expect(pexpect.EOF)
        return terminal.exitstatus, terminal.before

    def test_a_character_with_points(self):
        status, _ = self.converse(
            [],
            ("Rules", "skill\r"),
            ("Name", "Zoë\r"),
            ("Class", "rouge\r"),
            ("\a", "\x7f" * 5 + "fight\r"),
            ("1 to 20", "99\r"),
            ("whole number", "\x7f\x7f2\r"),
            ("Strength", "16\r"),
            *(
                (ability, "\r")
                for ability in ("Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
            ),
            ("Culture", "high\r"),
            ("Background", "guard\r"),
            ("(2 left)", "athl\r"),
            ("(1 left)", "\x1b[B\r"),
            ("A tool", "\r"),
            ("moved from Athletics", "lute\r"),
            ("(4 left)", "\r"),
            ("Species", "\r"),
        )
        hero = load_sheet("zoë.toml")
        assert (status, hero.level, hero.budget.unspent) == (0, 2, 4)
        assert [hero.trained[name].points for name in ("Athletics", "Animal Handling", "Lute")] == [
            2,
            1,
            1,
        ]

    def test_options_answer_their_questions_and_a_weapon_takes_three(self):
        scores = "str=1,dex=3,con=0,int=0,wis=0,wil=0"
        status, _ = self.converse(
            ["--rules", "d20-plus", "--name", "Ash", "--level", "5", "--score", scores, "--ask"],
            ("weapon", "sling\r"),
            ("Sling's ability", "dex\r"),
            ("weapon", "\r"),
            ("spell", "\r"),
            ("tier for", "sling\r"),
            ("Sling's tier", "adept\r"),
            ("tier for", "\r"),
        )
        assert (status, to_json(load_sheet("ash.toml"))["skills"]["sling"]["adds"]) == (
            0,
            "+3 + 1d6",
        )

    def test_ctrl_c_writes_nothing(self):
        before = {*Path().iterdir()}
        status, shown = self.converse(["--rules", "srd-5e"], ("Name", "Ash\r"), ("Level", "\x03"))
        assert (status, {*Path().iterdir()}) == (1, before)
        assert "Traceback" not in shown


def test_a_file_is_never_named_for_a_windows_device():
    assert Builder.start("Aux", "srd-5e").save().name == "aux_.toml"


def test_a_sheet_is_not_saved_without_a_way_to_find_its_rules():
    with pytest.raises(NotAllowedError, match="that file's path"):
        Builder.start("Ash", load_ruleset("house-rules.toml")).save()


def test_a_changed_answer_keeps_the_later_ones_that_still_fit():
    first = Builder.start("Ash", "skill-points")
    for answer in ("monk", 3, *[12] * 6, None, "guard", "history", "acrobatics"):
        first = first.answer(answer)
    assert (
        Builder.start("Ash", "skill-points").resuming(first.choices).sheet.trained
        == first.sheet.trained
    )
    other = Builder.start("Ash", "skill-points").answer("wizard").resuming(first.choices[1:])
    assert (other.sheet.level, other.sheet.background) == (3, "Guard")
    assert (other.sheet.budget.picks, other.question.stage) == (("History",), "Class skills")


def test_one_things_answer_is_never_given_for_another():
    first = start = Builder.start("Ash", "d20-plus").with_levels(1, {})
    while first.question.ability:
        first = start = first.answer(None)
    for answer in ("Longbow", "Dexterity", None, "Fire Bolt", "Intelligence", None, None):
        first = first.answer(answer)
    later = first.choices[len(start.choices) + 1 :]
    assert start.answer(None).resuming(later).sheet.find("fire").abilities == ("Intelligence",)
    asked = start.answer("Dagger").resuming(later)
    assert asked.question.prompt == "Dagger's ability"
    done = asked.answer("Strength").resuming(asked.unused)
    assert (done.question, done.sheet.find("fire").abilities) == (None, ("Intelligence",))
