from fractions import Fraction

import pytest
from every_roll import every_roll, exact_chances
from hypothesis import given, strategies as st
from msgspec.structs import replace

from rollwright import (
    AmbiguousNameError,
    Attempt,
    FacesError,
    FileError,
    LimitError,
    NotAllowedError,
    UnknownNameError,
    check,
    check_odds,
    contest,
    describe,
    load_ruleset,
    to_json,
)


def working(result):
    return [(term.source, term.value) for term in result.terms]


class TestProficiencyDice:
    @pytest.mark.parametrize(
        ("skill", "faces", "total"),
        [
            pytest.param("finesse", [9, 4, 6], 15, id="published example"),
            ("stealth", [9, 4, 6], 21),
            ("influence", [9, 4, 6], 5),
            ("balance", [9], 9),
        ],
    )
    def test_each_tier(self, odo, skill, faces, total):
        assert check(odo, skill, faces=faces).total == total

    def test_odds(self, odo):
        assert check_odds(odo, "stealth", dc=20).chance == Fraction(1511, 2000)
        assert check_odds(odo, "influence", dc=10).chance == Fraction(143, 400)

    @pytest.mark.parametrize(
        ("level", "dice"), [(1, 1), (4, 1), (5, 2), (8, 2), (9, 3), (12, 3), (13, 4), (20, 4)]
    )
    def test_the_score_grows(self, sheet, level, dice):
        hero = sheet(f'level = {level}\ntiers.lore = "proficient"', "proficiency-dice")
        assert check_odds(hero, "lore").expression == f"1d20 + {dice}d10kh1"

    def test_attributes_never_count(self, sheet):
        hero = sheet('scores.int = 5\ntiers.lore = "proficient"', "proficiency-dice")
        result = check(hero, "lore", ability="int", faces=[9, 4])
        assert result.total == 13
        assert "Intelligence is not added" in describe(result)

    def test_only_skills_are_rolled(self, odo):
        with pytest.raises(NotAllowedError, match="only skill checks"):
            check(odo, "dexterity")

    def test_one_bonus_and_one_malus_die_count_even_when_untrained(self, odo):
        odds = check_odds(odo, "lore", bonus=["d4", "d8"], malus=["d6", "d4"])
        assert odds.expression == "1d20 + 1d8 - 1d6"


class TestD20Plus:
    @pytest.mark.parametrize(
        ("skill", "faces", "total"),
        [
            pytest.param("stealth", [11], 11, id="published average"),
            pytest.param("lore", [11], 15, id="published competent"),
            pytest.param("balance", [11, 2], 16, id="published adept, misprinted as 17"),
            pytest.param("coercion", [11, 7], 7, id="published incompetent"),
            ("dexterity", [11], 14),
            ("strength", [11], 11),
            ("longbow", [11, 2], 16),
            ("Flame Lash", [11], 15),
            ("intuition", [11], 15),
        ],
    )
    def test_each_tier_and_kind_of_roll(self, pat, skill, faces, total):
        assert check(pat, skill, faces=faces).total == total

    @pytest.mark.parametrize(
        ("level", "sides"), [(4, 4), (5, 6), (8, 6), (9, 8), (12, 8), (13, 10), (20, 10)]
    )
    def test_the_aptitude_die_grows(self, sheet, level, sides):
        hero = sheet(f'level = {level}\ntiers.lore = "adept"', "d20-plus")
        assert check_odds(hero, "lore").distribution.max == 20 + sides

    def test_the_best_linked_attribute_counts_even_if_negative(self, sheet):
        hero = sheet('scores = {int = -3, wis = -1}\ntiers.lore = "competent"', "d20-plus")
        assert working(check(hero, "lore", faces=[10])) == [("Check die", 10), ("Wisdom", -1)]

    def test_an_attribute_that_the_gm_names_replaces_the_linked_ones(self, pat):
        assert check(pat, "lore", ability="dex", faces=[10]).total == 13

    @pytest.mark.parametrize("kind", ["attacks", "spells"])
    def test_a_weapon_or_spell_takes_the_best_of_its_own_attributes(self, sheet, kind):
        hero = sheet(
            "scores = {str = 1, dex = 2, int = 5}\n"
            f'{kind}.whip = {{tier = "competent", abilities = ["str", "dex"]}}',
            "d20-plus",
        )
        assert check(hero, "whip", faces=[10]).total == 12

    @pytest.mark.parametrize(("score", "beyond"), [(-5, -6), (10, 11)])
    def test_the_range_of_scores(self, sheet, score, beyond):
        assert sheet(f"scores.will = {score}", "d20-plus").modifiers["Willpower"] == score
        with pytest.raises(FileError, match="-5 to 10"):
            sheet(f"scores.will = {beyond}", "d20-plus")

    def test_picks_of_a_tier_have_no_limit_by_default(self, sheet):
        skills = to_json(load_ruleset("d20-plus"))["skills"]
        assert (
            sheet("".join(f'tiers.{each} = "adept"\n' for each in skills), "d20-plus").notes == ()
        )

    def test_faces_come_in_order_and_the_smaller_bonus_is_set_aside(self, pat):
        result = check(
            pat, "balance", bonus=["d4", "d6[Bless]"], malus="d4", plus="d8", faces=[11, 2, 6, 1, 8]
        )
        assert working(result) == [
            ("Check die", 11),
            ("Dexterity", 3),
            ("Aptitude Die", 2),
            ("Bonus Die (Bless)", 6),
            ("Malus Die", -1),
            ("Extra", 8),
        ]
        assert to_json(result)["set_aside"] == [{"source": "Bonus Die", "expression": "1d4"}]

    def test_the_chance_counts_the_extra_dice(self, pat):
        odds = check_odds(pat, "balance", bonus=["d4", "d6"], malus="d4", dc=18)
        assert odds.chance == Fraction(21, 40)

    @pytest.mark.parametrize(
        ("skill", "options", "die"),
        [
            ("coercion", {"advantage": True}, "1d20"),
            ("coercion", {"disadvantage": True}, "2d20kl1"),
            ("coercion", {"advantage": True, "disadvantage": True}, "1d20"),
            ("stealth", {"advantage": True}, "2d20kh1"),
        ],
    )
    def test_advantage_cancels_and_never_stacks(self, pat, skill, options, die):
        assert check_odds(pat, skill, **options).expression == die

    def test_advantage_replaces_only_the_check_die(self, pat):
        result = check(pat, "stealth", advantage=True, bonus="d4", faces=[6, 15, 2])
        assert (result.natural, result.total) == (15, 17)

    @pytest.mark.parametrize(
        ("policy", "expression"),
        [("all", "1d20 + 1d4 + 1d6"), ("highest-roll", "1d20 + max(1d4, 1d6)")],
    )
    def test_the_extra_dice_setting(self, sheet, policy, expression):
        hero = sheet(rules="d20-plus", house=f'settings.extra_dice = "{policy}"')
        assert check_odds(hero, "lore", bonus=["d4", "d6"]).expression == expression


class TestSkillPoints:
    def test_the_working_names_each_source(self, wren):
        assert working(check(wren, "stealth", faces=[9])) == [
            ("Check die", 9),
            ("Points (Rogue pick 1, free 1)", 2),
            ("Expertise", 2),
            ("Dexterity", 2),
        ]

    def test_any_ability_with_any_skill(self, brann):
        assert check(brann, "intimidation", faces=[10]).total == 10
        assert check(brann, "intimidation", ability="str", faces=[10]).total == 14
        assert check(brann, "strength", faces=[10]).total == 13
        with pytest.raises(NotAllowedError, match="cannot use Dexterity"):
            check(brann, "strength", ability="dex")

    def test_all_extra_dice_count(self, wren):
        assert check(wren, "history", bonus=["d4", "d6"], faces=[10, 1, 6]).total == 21

    def test_all_malus_dice_count(self, wren):
        assert check(wren, "history", malus=["d4", "d6"], faces=[10, 1, 6]).total == 7

    def test_a_tool_uses_the_named_ability(self, brann):
        assert check(brann, "Construction Tools", ability="dexterity", faces=[10]).total == 12

    @pytest.mark.parametrize(
        ("tool", "ability", "cause"),
        [
            ("construction", None, "`ability`"),
            ("masons", "str", "chisel"),
            ("lute", "cha", "no Lute"),
        ],
    )
    def test_a_tool_needs_an_ability_the_tool_and_its_parts(self, brann, tool, ability, cause):
        with pytest.raises(NotAllowedError, match=cause):
            check(brann, tool, ability=ability)

    def test_the_gm_can_overrule_a_missing_part(self, brann):
        result = to_json(check(brann, "masons-tools", ability="str", force=True, faces=[10]))
        assert (result["total"], result["forced"]) == (13, True)

    def test_an_easy_check_is_rolled_by_default(self, wren):
        assert check(wren, "athletics", dc=7, faces=[6]).success is False

    def test_an_easy_check_can_be_set_to_need_no_roll(self, sheet):
        hero = sheet(house="settings.automatic_success = true")
        result = check(hero, "arcana", dc=7)
        assert (result.success, result.chance, result.total) == (True, 1, None)
        assert "no roll" in describe(result)
        assert check(hero, "arcana", dc=8, faces=[7]).success is False
        with pytest.raises(FacesError, match="Too many"):
            check(hero, "arcana", dc=7, faces=[1])


@pytest.mark.parametrize(
    ("dc", "face", "success"),
    [(15, 9, True), (15, 8, False), (0, 1, True), (-3, 1, True), (27, 20, False), (None, 20, None)],
)
def test_only_the_total_decides(wren, dc, face, success):
    assert check(wren, "stealth", dc=dc, faces=[face]).success is success


@pytest.mark.parametrize(("face", "total"), [(4, 0), (1, -3)])
def test_a_total_can_be_zero_or_negative(odo, face, total):
    assert check(odo, "influence", faces=[face, 4, 9]).total == total


@pytest.mark.parametrize(
    ("rules", "tier", "faces", "total"),
    [
        ("proficiency-dice", "inept", [10, 3], 7),
        ("proficiency-dice", "proficient", [10, 3], 13),
        ("proficiency-dice", "expert", [10, 3], 16),
        ("d20-plus", "incompetent", [10, 3], 3),
        ("d20-plus", "average", [10], 10),
        ("d20-plus", "competent", [10], 12),
    ],
)
def test_bonus_and_malus_dice_apply_at_every_tier(sheet, rules, tier, faces, total):
    hero = sheet(f'scores.int = 2\ntiers.lore = "{tier}"', rules)
    assert check(hero, "lore", bonus="d6", malus="d4", faces=[*faces, 6, 1]).total == total + 5


@pytest.mark.parametrize(
    ("options", "passive"),
    [
        ({"advantage": True}, 21),
        ({"disadvantage": True}, 11),
        ({"advantage": True, "disadvantage": True}, 16),
        ({"bonus": "d4"}, 18),
        ({"malus": "d20"}, 5),
    ],
)
def test_a_passive_score_counts_the_circumstances(wren, options, passive):
    assert to_json(check_odds(wren, "stealth", **options))["passive"] == passive


@pytest.mark.parametrize("rules", ["proficiency-dice", "d20-plus", "skill-points", "srd-5e"])
def test_levels_run_from_1_to_20(sheet, rules):
    assert [sheet(f"level = {level}", rules).level for level in (1, 20)] == [1, 20]
    for level in (0, 21):
        with pytest.raises(FileError, match="level"):
            sheet(f"level = {level}", rules)


@pytest.mark.parametrize(
    ("name", "dc"),
    [("Very Easy", 5), ("easy", 7), ("mod", 10), ("challenging", 13), ("difficult", 15),
     ("very-difficult", 20), ("extremely difficult", 25), ("nearly impossible", 30), ("−2", -2)],
)  # fmt: skip
def test_a_dc_by_name_works_in_every_ruleset(wren, pat, odo, name, dc):
    assert {check_odds(who, "stealth", dc=name).dc for who in (wren, pat, odo)} == {dc}


@pytest.mark.parametrize(
    ("dc", "name"),
    [(-1, "very easy"), (6, "very easy"), (7, "easy"), (14, "challenging"),
     (25, "extremely difficult"), (26, "nearly impossible")],
)  # fmt: skip
def test_a_dc_takes_the_name_of_the_highest_row_reached(dc, name):
    assert load_ruleset("skill-points").dc_name(dc) == name


@pytest.mark.parametrize("typed", ["sleight-of-hand", "Sleight of Hand", "SLEIGHT_OF_HAND", " sl "])
def test_names_forgive_their_spelling(wren, typed):
    assert check_odds(wren, typed).skill == "sleight-of-hand"


def test_a_doubtful_name_is_never_rolled(wren):
    with pytest.raises(AmbiguousNameError, match="Perception, Performance or Persuasion"):
        check(wren, "per")
    with pytest.raises(UnknownNameError, match="Did you mean Stealth"):
        check(wren, "acrobatics,steath")
    with pytest.raises(UnknownNameError):
        check(wren, "-")
    with pytest.raises(NotAllowedError, match="Name a skill"):
        check(wren, ",")


def test_a_choice_takes_the_best_chance_and_not_the_best_mean(sheet):
    hero = sheet('scores = {int = 3}\ntiers = {lore = "competent", stealth = "adept"}', "d20-plus")
    assert check_odds(hero, "stealth,lore").skill == "lore"
    assert check_odds(hero, ["lore", "stealth"], dc=24).skill == "stealth"


def test_a_choice_passes_over_a_missing_tool(wren):
    result = check(wren, "smiths-tools,athletics", ability="str")
    assert result.skill == "athletics"
    assert "no Smith's Tools" in describe(result)


def test_a_bare_bonus_needs_no_sheet():
    assert check(-1, dc="moderate", faces=[11]).margin == 0
    limited = check_odds(2, bonus=["d4", "d6"], plus=3, rules="d20-plus")
    assert limited.expression == "1d20 + 2 + 1d6 + 3"
    with pytest.raises(NotAllowedError, match="Leave out the skill"):
        check(2, "stealth")
    with pytest.raises(NotAllowedError, match="Give a Sheet"):
        check("wren.toml", "stealth")


def test_plus_can_use_the_sheets_variables(wren):
    assert working(check(wren, "athletics", plus="@intelligence", faces=[1]))[-1] == (
        "Intelligence",
        2,
    )


@pytest.mark.parametrize("die", ["4", "2d4", "d4+1", "-d4", "d6!", "dF"])
def test_a_bonus_die_is_one_plain_die(pat, die):
    with pytest.raises(NotAllowedError, match="`plus`"):
        check(pat, "lore", bonus=die)


def test_the_dice_limit_covers_the_whole_check(wren):
    with pytest.raises(LimitError, match="10,000 dice"):
        check(wren, "stealth", plus=["6000d6", "6000d6"])


@pytest.mark.parametrize(
    ("who", "skill", "options"),
    [
        ("odo", "influence", {}),
        ("odo", "stealth", {}),
        ("pat", "coercion", {"malus": "d4"}),
        ("pat", "balance", {"bonus": ["d4", "d6"], "plus": "-d2"}),
        ("wren", "stealth", {"advantage": True}),
    ],
)
def test_the_odds_shown_are_those_of_the_roll_made(request, who, skill, options):
    hero = request.getfixturevalue(who)
    rolled = every_roll(lambda faces: check(hero, skill, faces=faces, **options).total)
    assert rolled == exact_chances(check_odds(hero, skill, **options).distribution)


def test_an_ability_named_for_a_tool_leaves_the_other_choices_as_they_are(brann):
    best = check_odds(brann, "athletics,smiths", ability="dex", dc=10)
    assert (best.skill, best.ability, best.chance) == ("athletics", "Strength", Fraction(4, 5))
    both = check_odds(brann, "athletics,survival", ability="dex", dc=10)
    assert both.ability == "Dexterity"


@pytest.mark.parametrize("short", ["str", "dex", "con", "INT", "wis", "cha"])
def test_the_usual_short_name_of_an_ability_always_works(wren, pat, short):
    assert check(wren, short).skill_name[:3].lower() == short.lower()
    assert check(pat, "int").skill == "intelligence"


def test_an_ambiguous_name_lists_its_candidates(wren):
    with pytest.raises(AmbiguousNameError) as refusal:
        check(wren, "per")
    assert refusal.value.candidates == ["Perception", "Performance", "Persuasion"]


CIRCUMSTANCES = st.fixed_dictionaries(
    {"skill": st.sampled_from(["stealth", "arcana", "stealth,arcana", ["stealth", "history"]])},
    optional={
        "advantage": st.booleans(),
        "bonus": st.sampled_from(["d4", ("d4", "d6"), ["d8"]]),
        "plus": st.sampled_from([0, 1, "1", "2d6", "d100*300"]),
        "ability": st.sampled_from(["strength", "dexterity"]),
        "passive": st.booleans(),
    },
)


@given(st.lists(st.tuples(CIRCUMSTANCES, st.sampled_from([None, 5, 15, 16])), max_size=6))
def test_earlier_checks_from_a_sheet_never_change_a_later_one(wren, asked):
    def made(sheet, options, dc, ties):
        sides = Attempt(sheet, **options), dc or 0
        return check(sheet, dc=dc, seed=1, **options), contest(*sides, ties=ties, seed=1)

    for ties in ("first", "second"):
        for options, dc in asked:
            assert made(wren, options, dc, ties) == made(replace(wren), options, dc, ties)
