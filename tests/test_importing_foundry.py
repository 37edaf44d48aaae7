"""Foundry's actors come out with the bonuses that Foundry would show."""

import pytest
from other_tools import actor, bonuses, effect, imported, item

import rollwright
from rollwright import FileError

STEALTH_UP = effect(("system.skills.ste.bonuses.check", 2, "+2"))


@pytest.mark.parametrize("root", ["system", "data"])
def test_the_level_is_that_of_the_classes_and_no_stored_total_is_believed(root):
    skills = {"prc": {"value": 1, "total": 19}, "per": {"value": 2}, "prf": {"value": 0, "mod": 7}}
    io = imported(
        actor(root=root, classes={"Fighter": "4", "Monk": ""}, skills=skills, details={"level": 1})
    )
    assert (io.sheet.level, io.sheet.classes) == (5, {"Fighter": 4, "Monk": 1})
    assert bonuses(io, "perception", "persuasion", "performance") == [3, 6, 0]


def test_a_wrapped_actor_with_its_starting_class_saves_and_coins():
    data = actor(
        classes={"Wizard": 3, "Warden": 2},
        abilities={"con": {"proficient": 1}},
        details={
            "originalClass": "Warden",
            "background": "aB3dE6gH9jK2mN5p",
            "race": "Ghostwise Halfling",
        },
        currency={"pp": 1, "gp": 2, "ep": 3, "sp": 4, "cp": 5},
    )
    io = imported({"actor": data})
    assert ([*io.sheet.classes], io.sheet.background, io.gp) == (["Warden", "Wizard"], None, 13.95)
    assert bonuses(io, "constitution-save", "intelligence-save") == [3, 0]
    assert [each.name for each in io.sheet.features] == ["Lucky"]


@pytest.mark.parametrize(
    ("value", "flags", "bonus"),
    [
        (0.5, {}, 3),
        (0, {"jackOfAllTrades": True}, 3),
        (0.5, {"jackOfAllTrades": True}, 3),
        (1.5, {}, 6),
    ],
)
def test_half_proficiency_counts_once(value, flags, bonus):
    for classes in ({"Fighter": 5}, {"Bard": 5}):
        io = actor(classes=classes, skills={"ste": {"value": value}}, flags={"dnd5e": flags})
        assert bonuses(imported(io), "stealth", "arcana") == [bonus, 1 if flags else 0]


@pytest.mark.parametrize(("edition", "bonus"), [("2014", 4), ("2024", 2)])
def test_remarkable_athlete_adds_only_in_the_older_rules(edition, bonus):
    fighter = item("Fighter", "class", levels=7, source={"rules": edition})
    io = actor(fighter, classes={}, flags={"dnd5e": {"remarkableAthlete": True}})
    assert bonuses(imported(io), "stealth") == [bonus]


@pytest.mark.parametrize(
    ("values", "keys", "counts"),
    [
        ({}, {}, True),
        ({"equipped": False}, {}, False),
        ({"equipped": True, "attunement": "required", "attuned": False}, {}, False),
        ({"equipped": True, "attunement": "required", "attuned": True}, {}, True),
        ({"equipped": True, "attunement": "optional", "attuned": False}, {}, True),
        ({"equipped": True, "attunement": 1}, {}, False),
        ({"equipped": True, "attunement": 2}, {}, True),
        ({}, {"disabled": True}, False),
        ({}, {"transfer": False}, False),
    ],
)
def test_an_items_effect_counts_only_in_use(values, keys, counts):
    io = actor(item("Cloak", "equipment", STEALTH_UP | keys, **values))
    assert bonuses(imported(io), "stealth") == [2 + 2 * counts]


@pytest.mark.parametrize(
    ("equipped", "disabled", "bonus"), [(True, False, 4), (True, True, 2), (False, False, 2)]
)
def test_an_old_actors_copy_of_an_items_effect_counts_once(equipped, disabled, bonus):
    copy = STEALTH_UP | {"origin": "Actor.abc.Item.Cloak", "transfer": False, "disabled": disabled}
    io = actor(item("Cloak", "equipment", STEALTH_UP, equipped=equipped), effects=[copy])
    assert bonuses(imported(io), "stealth") == [bonus]


def test_scores_change_in_foundrys_order():
    belt = effect(("system.abilities.str.value", 4, "19"), ("data.abilities.dex.value", 5, "8"))
    tome = effect(("system.abilities.str.value", 2, "2"), ("system.abilities.dex.value", 2, "2"))
    io = imported(actor(item("Belt", "equipment", belt), effects=[tome]))
    assert (io.sheet.scores["Strength"], io.sheet.scores["Dexterity"]) == (19, 8)


def test_every_place_for_a_bonus():
    io = imported(
        actor(
            item("Plate", properties=["stealthDisadvantage"], equipped=True),
            item("Alert", "feat", effect(("system.attributes.init.bonus", 2, "@prof"))),
            bonuses={"abilities": {"check": "1", "skill": "+ 2", "save": "-1"}},
            abilities={"str": {"bonuses": {"check": "4", "save": "1d4"}}},
            skills={
                "itm": {"ability": "str"},
                "prc": {"bonuses": {"passive": "5"}},
                "dec": {"roll": {"mode": 1, "min": 10}},
            },
        )
    )
    rated = rollwright.ratings(io.sheet)
    assert bonuses(io, "athletics", "intimidation", "arcana", "initiative") == [10, 10, 3, 6]
    assert (rated["strength-save"].adds, rated["perception"].passive) == ("+2 + 1d4", 18)
    assert rated["stealth"].edge == "disadvantage"
    assert rollwright.check(io.sheet, "deception", faces=[2, 3]).total == 13
    assert io.left_out == ()


def test_what_cannot_be_carried_over_is_listed_and_changes_nothing():
    bless = effect(
        ("system.bonuses.abilities.save", 2, "1d4"), name="Bless", duration={"seconds": 60}
    )
    module = effect(("flags.midi-qol.advantage.skill.ath", 0, "1"), name="Brawn")
    io = imported(
        actor(
            effects=[bless, module],
            skills={"arc": {"bonuses": {"check": "@abilities.str.mod"}}, "sail": {"value": 1}},
            tools={"water": {"value": 1}},
            attributes={"exhaustion": 2},
            _stats={"systemVersion": "6.0.1"},
        )
    )
    said = " ".join(io.left_out)
    named = (
        "Bless",
        "Brawn",
        "@abilities.str.mod",
        "sail",
        "Vehicles (water)",
        "Exhaustion",
        "dnd5e 6",
    )
    assert [each for each in named if each not in said] == []
    assert (io.sheet.features, bonuses(io, "arcana")) == ((), [0])


def test_owning_a_tool_is_no_proficiency_and_the_reverse():
    io = imported(
        actor(
            item("Picks", "tool", type={"baseItem": "thief"}, proficient=None),
            item("Picks", "tool", type={"baseItem": "thief"}, proficient=None),
            item("Smith's Tools", "tool", proficient=0),
            item("Playing Cards", "tool", proficient=1, ability="wis"),
            tools={"thief": {"value": 2, "ability": "dex"}, "herb": {"value": 1, "ability": "int"}},
            traits={"toolProf": {"value": ["lute"], "custom": "Drum; Harp"}},
        )
    )
    assert [*io.sheet.tools] == ["Playing Card Set", "Smith's Tools", "Thieves' Tools"]
    tools = ("thieves-tools", "smiths-tools", "playing-card-set", "herbalism-kit", "lute", "drum")
    assert bonuses(io, *tools) == [8, 0, 3, 3, 3, 3]
    assert io.left_out == ("Harp: srd-5e has no such skill or tool.",)


@pytest.mark.parametrize("rules", ["srd-5e", "skill-points"])
@pytest.mark.parametrize(("challenge", "proficiency"), [(0.25, 2), ("1/2", 2), (5, 3), (30, 9)])
def test_an_npc_becomes_a_stat_block(rules, challenge, proficiency):
    ogre = actor(
        kind="npc",
        classes={},
        details={"cr": challenge},
        skills={"ath": {"value": 1}, "ste": {"value": 2}},
        abilities={"con": {"proficient": 1}},
    )
    npc = imported(ogre, rules)
    assert (npc.is_npc, npc.sheet.is_stat_block) == (True, True)
    expected = [3 + proficiency, 2 + 2 * proficiency, proficiency, 2]
    assert bonuses(npc, "athletics", "stealth", "constitution-save", "acrobatics") == expected


@pytest.mark.parametrize("steps", [list, lambda steps: dict(enumerate(steps))])
def test_under_skill_points_each_proficiency_is_one_point_from_its_recorded_source(steps):
    def taught(*skills):
        return steps([{"type": "Trait", "value": {"chosen": [f"skills:{e}" for e in skills]}}])

    known = ("ath", "prc", "sur", "itm", "his", "arc")
    io = imported(
        actor(
            item("Fighter", "class", levels=5, advancement=taught("ath", "prc")),
            item("Guard", "background", advancement=taught("sur", "itm")),
            item("Elf", "race", advancement=taught("his")),
            classes={},
            skills={each: {"value": 1 + (each == "arc")} for each in known},
        ),
        "skill-points",
    )
    assert {name: each.point_sources for name, each in io.sheet.trained.items() if each.points} == {
        **dict.fromkeys(["Athletics", "Perception"], "Fighter pick 1"),
        **dict.fromkeys(["Survival", "Intimidation"], "Guard 1"),
        "History": "Elf 1",
        "Arcana": "Other training 1",
    }
    assert (bonuses(io, "arcana"), io.sheet.budget.unspent) == ([2], 7)


def test_house_rules_keep_their_own_abilities_and_limits(folder):
    (folder / "house.toml").write_text(
        'extends = "srd-5e"\n[skills.Intimidation]\nabilities = ["Strength"]\n'
        "[tiers.proficient]\npicks = 1"
    )
    skills = {each: {"value": 1, "ability": "cha"} for each in ("itm", "dec")}
    io = imported(actor(skills=skills), "house.toml")
    assert bonuses(io, "intimidation", "deception") == [6, 3]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (item("Rope", "loot"), 'Foundry "loot"'),
        (actor(kind="vehicle"), 'Foundry "vehicle"'),
        (actor(_stats={"systemId": "pf2e"}), '"pf2e" system'),
        (actor(skills={"acr": {"rank": 1}}), "not one of the dnd5e system"),
        (actor(scores={"str": "strong"}), 'abilities.str.value is "strong"'),
        (actor(scores={"str": 45}), "Scores go from 1 to 30"),
        (actor(classes={"Fighter": 25}), "past the highest"),
        (actor(name=" "), "no name"),
    ],
)
def test_other_documents_are_refused_with_the_cause(data, cause):
    with pytest.raises(FileError, match=cause):
        imported(data)


def test_an_actors_effect_is_traced_to_its_item_whatever_it_is_called():
    copy = STEALTH_UP | {"origin": "Actor.abc.Item.Cloak", "name": "Renamed"}
    worn = item("Cloak", "equipment", STEALTH_UP | {"duration": {"seconds": 6}}, equipped=True)
    assert bonuses(imported(actor(worn, effects=[copy])), "stealth") == [4]
    assert bonuses(imported(actor(worn)), "stealth") == [4]
    assert bonuses(imported(actor(item("Cloak", equipped=False), effects=[copy])), "stealth") == [2]


def test_odd_values_are_never_misread():
    skills = {"ste": {"bonuses": {"check": "1 2"}}, "his": {"ability": "hon"}}
    io = imported(actor(kind="npc", skills=skills, scores={"int": 0}))
    assert (bonuses(io, "stealth", "history"), len(io.left_out)) == ([2, -5], 2)
