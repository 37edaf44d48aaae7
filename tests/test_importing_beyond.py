"""D&D Beyond's characters come out with the bonuses that it would show."""

import pytest
from other_tools import beyond, beyond_class, bonuses, carried, imported, modifier, typed

import rollwright

GAUNTLETS = modifier("set", "strength-score", 19)


def strength(data):
    return imported(data).sheet.scores["Strength"]


def stats(value):
    return [{"id": 1, "value": value}]


def test_with_or_without_its_envelope():
    data = beyond(cls=[modifier("proficiency", "sleight-of-hand")], more={"currencies": {"sp": 25}})
    io, bare = imported(data), imported(data["data"])
    assert io.text == bare.text
    assert (io.sheet.species, io.sheet.background, io.gp) == ("Reborn", "Sage", 2.5)
    assert bonuses(io, "sleight-of-hand") == [5]


def test_a_score_step_by_step():
    rise = modifier("bonus", "strength-score", 3, restriction="One that you choose")
    higher = modifier("bonus", "ability-score-maximum", 1, statId=1)
    stone = modifier("bonus", "strength-score", 8, restriction="to a maximum of 24")
    assert strength(beyond(feat=[rise])) == 19
    assert strength(beyond(feat=[rise, rise])) == 20
    assert strength(beyond(feat=[rise, rise, higher])) == 21
    assert strength(beyond(feat=[rise, stone])) == 24
    assert strength(beyond(feat=[rise, rise], more={"bonusStats": stats(2)})) == 22
    assert strength(beyond(feat=[rise, rise, GAUNTLETS])) == 20
    assert strength(beyond(feat=[GAUNTLETS], more={"overrideStats": stats(7)})) == 7


def test_a_2024_background_gives_the_increases_in_place_of_the_species():
    background = {"definition": {"name": "Sage", "grantedFeats": [{"name": "Ability Scores"}]}}
    rises = {"race": [modifier("bonus", "strength-score", 2)]}
    assert strength(beyond(**rises)) == 18
    assert strength(beyond(**rises, more={"background": background})) == 16


@pytest.mark.parametrize(
    ("keys", "counts"),
    [
        ({}, True),
        ({"equipped": False}, False),
        ({"canAttune": True}, False),
        ({"canAttune": True, "attuned": True}, True),
        ({"canAttune": True, "attuned": True, "equipped": False}, False),
        ({"canAttune": True, "attuned": True, "equipped": False, "canEquip": False}, True),
        ({"equipped": False, "canEquip": False}, True),
        ({"equipped": False, "canEquip": False, "isConsumable": True}, False),
    ],
)
def test_an_item_counts_only_in_use(keys, counts):
    data = beyond(inventory=[carried("Gauntlets", GAUNTLETS, **keys)], item=[GAUNTLETS])
    assert strength(data) == (19 if counts else 16)


def test_class_modifiers_need_a_feature_that_is_held():
    def skill(name, feature, **keys):
        return modifier("proficiency", name, componentId=feature, **keys)

    classes = [
        beyond_class("Rogue", 1, (20, "Proficiencies", 1), first=False),
        beyond_class("Fighter", 4, (10, "Proficiencies", 1), (11, "Later", 7), (12, "Old", 1)),
    ]
    more = {
        "optionalClassFeatures": [{"classFeatureId": 13, "affectedClassFeatureId": 12}],
        "options": {"class": [{"componentId": 10, "definition": {"id": 99}}]},
    }
    given = {
        "arcana": (skill("arcana", 10, availableToMulticlass=False), 3),
        "history": (skill("history", 11), 0),
        "nature": (skill("nature", 12), 0),
        "religion": (skill("religion", 13), 3),
        "insight": (skill("insight", 99), 3),
        "medicine": (skill("medicine", 20, availableToMulticlass=True), 3),
        "survival": (skill("survival", 20, availableToMulticlass=False), 0),
        "wisdom-save": (skill("wisdom-saving-throws", 20, availableToMulticlass=False), 0),
    }
    io = imported(beyond(classes=classes, cls=[each for each, _ in given.values()], more=more))
    assert [*io.sheet.classes] == ["Fighter", "Rogue"]
    assert bonuses(io, *given) == [bonus for _, bonus in given.values()]


def test_what_was_set_by_hand_wins():
    io = imported(
        beyond(
            cls=[modifier("proficiency", each) for each in ("athletics", "strength-saving-throws")],
            more=typed(
                *((26, 2, 1), (26, 6, 4), (26, 7, 2), (24, 8, 2), (25, 8, 1), (27, 17, 1)),
                *((23, 9, 11), (41, 1, 1), (41, 3, 4), (39, 5, -1), (8, 77, "A renamed item")),
            ),
        )
    )
    skills = ("athletics", "arcana", "history", "investigation", "intimidation", "nature")
    assert bonuses(io, *skills) == [3, 6, 1, 3, 3, 11]
    assert bonuses(io, "strength-save", "constitution-save", "wisdom-save") == [3, 6, -1]


def test_bonuses_and_features():
    stone = carried("Luckstone", modifier("bonus", "ability-checks", 1))
    io = imported(
        beyond(
            classes=[beyond_class("Bard", 5, (1, "Silver Tongue", 3), (2, "Tool Expertise", 5))],
            inventory=[stone, stone, carried("Lute"), carried("Scale", stealthCheck=2)],
            cls=[
                modifier("half-proficiency", "ability-checks"),
                modifier("half-proficiency", "initiative"),
                modifier("proficiency", "lute"),
                modifier("expertise", "insight"),
                modifier("bonus", "saving-throws", statId=1),
            ],
            feat=[
                modifier("bonus", "passive-perception", 5),
                modifier("bonus", "initiative", bonusTypes=[1]),
                modifier("bonus", "medicine", dice={"diceString": "1d4"}),
            ],
        )
    )
    rated = rollwright.ratings(io.sheet)
    assert bonuses(io, "arcana", "insight", "lute", "initiative", "wisdom-save") == [2, 7, 7, 7, 3]
    assert (rated["perception"].passive, rated["medicine"].adds) == (17, "+2 + 1d4")
    assert (rated["stealth"].edge, [*io.sheet.tools]) == ("disadvantage", ["Lute"])
    assert rollwright.check(io.sheet, "persuasion", faces=[2]).total == 12
    assert "top_up" not in io.text


def test_three_halves_rounded_up_are_remarkable_athlete():
    physical = ("strength", "dexterity", "constitution")
    halves = [modifier("half-proficiency-round-up", f"{e}-ability-checks") for e in physical]
    whole, part = imported(beyond(cls=halves)), imported(beyond(cls=halves[:1]))
    assert [each.name for each in whole.sheet.features] == ["Remarkable Athlete"]
    assert bonuses(whole, "athletics", "stealth", "arcana") == [5, 4, 0]
    assert bonuses(part, "athletics", "stealth", "arcana") == [5, 2, 0]


def test_a_restricted_bonus_is_optional_and_no_text_reaches_the_sheet():
    eyes = carried("Eagle Eyes", modifier("advantage", "perception", restriction="Sight only"))
    io = imported(beyond(inventory=[eyes]))
    assert rollwright.check(io.sheet, "perception", faces=[4]).total == 4
    assert rollwright.check(io.sheet, "perception", use="eagle", faces=[4, 15]).total == 15
    assert [each for each in ("Sight", "Rulebook", "account") if each in io.text] == []


def test_unmade_choices_and_unknown_skills_are_left_out():
    own = [
        {"name": "Sailing", "type": 1, "proficiencyLevel": 3, "statId": 2},
        {"name": "Cook's Utensils", "type": 2, "proficiencyLevel": 4, "statId": 1, "miscBonus": 1},
        {"name": "Abyssal", "type": 3, "proficiencyLevel": 3},
    ]
    chosen = [
        modifier("proficiency", each) for each in ("choose-a-skill", "longsword", "vehicles-land")
    ]
    io = imported(beyond(cls=chosen, more={"customProficiencies": own}))
    assert [each.partition(":")[0] for each in io.left_out] == ["Class", "Sailing", "vehicles land"]
    assert bonuses(io, "cooks-utensils") == [10]
