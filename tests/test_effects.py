import pytest

from rollwright import Attempt, FacesError, RollwrightError, describe


@pytest.fixture
def table(start):
    campaign = start("pat.toml", rules="d20-plus")
    campaign.effects.add("Pat", "confidence")
    return campaign


def test_confidence_waits_for_the_next_skill_check_and_undo_gives_it_back(table):
    assert table.check_odds("Pat", "lore").mean == 17
    assert table.check("Pat", "longbow", faces=[11, 2]).total == 16
    assert table.check("Pat", "dexterity", faces=[11]).total == 14
    used = table.check("Pat", "lore", faces=[11, 3])
    assert (used.total, used.notes) == (18, ("Confidence is used up.",))
    assert table.check("Pat", "lore", faces=[11]).total == 15
    table.undo()
    table.undo()
    assert table.check("pat", "lore", faces=[11, 4]).total == 19


def test_confidence_is_used_up_even_when_set_aside(table):
    assert "Confidence) 1d4 is set aside" in describe(table.check("Pat", "lore", bonus="d6"))
    assert table.effects.on() == {"Pat": []}


def test_a_spell_roll_neither_gets_nor_uses_confidence(table):
    assert table.check("Pat", "Flame Lash", faces=[11]).total == 15
    assert table.check("Pat", "stealth", faces=[11, 3]).total == 14


def test_advantages_do_not_stack_and_one_disadvantage_cancels_them_all(table):
    for name in ("owl", "help"):
        table.effects.add("Pat", name, advantage=True)
    assert table.check_odds("Pat", "strength", advantage=True).expression == "2d20kh1"
    assert table.check_odds("Pat", "strength", disadvantage=True).expression == "1d20"


def test_a_refused_check_uses_nothing(table):
    with pytest.raises(FacesError):
        table.check("Pat", "lore", faces=[11, 3, 3])
    assert len(table.effects.on()["Pat"]) == 1


def test_contests_groups_and_projects_use_effects_too(start):
    campaign = start("wren.toml")
    campaign.effects.add("Wren", "luck", plus=10, uses=3)
    campaign.projects.new("map", who="Wren", check="insight", total=99)
    assert campaign.contest(Attempt("Wren", "insight"), 0, faces=[2, 2]).totals == [12, 2]
    assert campaign.group_check("insight", faces=[2]).checks[0].total == 12
    assert campaign.projects.work("map", faces=[2]).project.progress == 12
    assert campaign.check("Wren", "insight", faces=[2]).total == 2


def test_an_automatic_success_uses_nothing(start):
    campaign = start("wren.toml", house="settings.automatic_success = true")
    campaign.effects.add("Wren", "luck", plus=1, uses=1)
    campaign.check("Wren", "stealth", dc=5)
    assert campaign.effects.on()["Wren"][0].uses == 1


@pytest.mark.parametrize(
    ("options", "skill", "expression"),
    [
        ({"malus": "d4"}, "strength", "1d20 + 0 + 0 - 1d4"),
        ({"plus": -2, "skills": "ath,ins"}, "insight", "1d20 + 0 + 0 - 2"),
        ({"plus": -2, "skills": "wisdom"}, "insight", "1d20 + 0 + 0 - 2"),
        ({"plus": -2, "skills": "ath,ins"}, "medicine", "1d20 + 0 + 0"),
        ({"advantage": True, "kinds": "ability"}, "wisdom", "2d20kh1 + 0 + 0"),
        ({"advantage": True, "kinds": "ability"}, "insight", "1d20 + 0 + 0"),
        ({"plus": 1, "kinds": "skill", "skills": "stealth"}, "arcana", "1d20 + 0 + 2"),
        ({"plus": 1, "kinds": "skill", "skills": "wis"}, "insight", "1d20 + 0 + 0 + 1"),
        ({"plus": 1, "kinds": "skill", "skills": "wis"}, "wisdom", "1d20 + 0 + 0"),
        ({"plus": "1d(@points)", "skills": "stealth"}, "stealth", "1d20 + 2 + 2 + 2 + 1d2"),
    ],
)
def test_an_effect_applies_only_where_it_says(campaign, options, skill, expression):
    campaign.effects.add("Wren", "a]b", **options)
    assert campaign.check("Wren", skill).expression == expression
    assert campaign.check_odds("Wren", skill).expression == expression


def test_a_choice_of_skills_sees_the_effects(campaign):
    campaign.effects.add("Wren", "sprain", plus=-9, skills="acrobatics")
    assert campaign.check("Wren", "acrobatics,athletics").skill == "athletics"


def test_adding_again_renews_and_removing_finds_everyone(campaign):
    campaign.effects.add("Wren", "Bless", bonus="d4", uses=1)
    campaign.effects.add("party", "bless", bonus="d6")
    assert [effect.bonus for effect in campaign.effects.on("Wren")["Wren"]] == ["d6"]
    assert [change.who for change in campaign.effects.remove("party", "ble")] == ["Brann", "Wren"]


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("confidnce", {}, "Did you mean Confidence"),
        ("odd", {"bonus": "2d4"}, "one plain die"),
        ("odd", {"bonus": ["d4", "d6"]}, "one bonus"),
        ("odd", {"advantage": "yes"}, "True or False"),
        ("odd", {"plus": "@luck"}, "no value"),
        ("odd", {"plus": "1/(d2-1)"}, "zero"),
        ("odd", {"plus": 1, "uses": 0}, "1 to 1,000"),
        ("odd", {"plus": 1, "skills": "lroe"}, "Lore"),
        ("odd", {"plus": 1, "kinds": "tool"}, "kinds of roll"),
    ],
)
def test_a_bad_effect_is_refused_when_it_is_added(table, name, options, words):
    with pytest.raises(RollwrightError, match=words):
        table.effects.add("Pat", name, **options)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"plus": 1, "kinds": "tool", "skills": "insight"}, "would never apply"),
        ({"plus": "1d(@points)"}, "Wren's Animal Handling, under Odd, cannot"),
        ({"plus": "1d(@modifier)", "kinds": "tool"}, "under Odd, cannot"),
        ({"plus": "1d4ro<1"}, "ro1"),
        ({"plus": "4/(@points - 2)"}, "divides by zero"),
    ],
)
def test_an_effect_is_tried_on_every_roll_that_it_would_join(campaign, options, words):
    with pytest.raises(RollwrightError, match=words):
        campaign.effects.add("Wren", "odd", **options)


def test_an_effect_that_fails_later_is_named_with_its_holder(campaign):
    campaign.effects.add("Wren", "knack", plus="1d(@modifier)", skills="stealth")
    with pytest.raises(RollwrightError, match="Wren's Stealth, under Knack, cannot"):
        campaign.group_check("stealth", ability="wis")


def test_a_kind_and_a_skill_in_a_ruleset_file_cover_either_unless_it_says_both(start):
    bless = '{ plus = "1", kinds = ["ability"], skills = ["Dexterity"]'
    campaign = start(
        "wren.toml", house=f'[effects]\nA = {bless} }}\nB = {bless}, match = "both" }}'
    )
    for name in "AB":
        campaign.effects.add("Wren", name)
    rolls = ("wisdom", "stealth", "dexterity")
    assert [campaign.check("Wren", each).effects for each in rolls] == [("A",), ("A",), ("A", "B")]


def test_a_passive_score_counts_what_lasts_and_is_the_same_everywhere(campaign, cli):
    campaign.effects.add("Wren", "sentinel", advantage=True, skills="perception")
    campaign.effects.add("Wren", "guidance", bonus="d4", uses=1)
    campaign.effects.add("Wren", "dazzled", disadvantage=True, uses=2)
    assert [
        cli.json("sheet show Wren")["skills"]["perception"]["passive"],
        cli.json("party grid")["skills"]["perception"]["ratings"]["Wren"]["passive"],
        cli.json("check Wren perception --odds")["passive"],
        cli.json("sheet level-up Wren")["skills"]["perception"]["passive"],
    ] == [17] * 4
    assert "Passive scores count Sentinel." in cli.text("sheet show Wren")


def test_the_help_offers_to_repeat_only_what_an_effect_can_have_twice(campaign, cli):
    lines = cli.text("effect add --help").splitlines()
    assert [line.split()[0] for line in lines if "Repeatable" in line] == ["--kind", "--skill"]
    assert "one" in cli.refusal("effect add Wren luck --bonus d4 --bonus d6")
