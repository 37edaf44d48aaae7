"""What the library promises to programmers."""

import inspect
import pickle
import typing
from pathlib import Path

import make_reference
import pytest
from hypothesis import given, strategies as st

import rollwright
from rollwright import (
    ArgumentError,
    Attempt,
    Effect,
    FileError,
    Grant,
    LevelUp,
    Revise,
    RollwrightError,
    describe,
    parse_sheet,
    to_json,
)


def public_functions():
    for name in rollwright.__all__:
        thing = getattr(rollwright, name)
        members = make_reference.members_of(thing) if inspect.isclass(thing) else [("", thing, 0)]
        for member, function, is_property in members:
            yield f"{name}.{member}", function, is_property


def classes_in(hint):
    kind = typing.get_origin(hint) or hint
    if isinstance(kind, type) and kind.__module__.startswith("rollwright"):
        yield kind
    for part in typing.get_args(hint):
        yield from classes_in(part)


def test_every_type_that_is_returned_is_exported():
    returned = {
        kind
        for _, function, _ in public_functions()
        for kind in classes_in(inspect.signature(function).return_annotation)
    }
    assert rollwright.Purses in returned
    assert [kind for kind in returned if getattr(rollwright, kind.__name__, None) is not kind] == []


def test_every_argument_is_explained():
    unexplained = [
        (name, argument)
        for name, function, _ in public_functions()
        for argument in inspect.signature(function).parameters
        if argument != "self"
        and f"`{argument}`" not in (text := function.__doc__ or "")
        and (f"{argument}: " not in text or f"{argument}: \n" in text)
    ]
    assert unexplained == []


def test_the_reference_is_current():
    assert make_reference.PAGE.read_text(encoding="utf-8") == make_reference.reference()


def test_a_list_of_ones_own_is_shown_item_by_item(campaign):
    campaign.check("Wren", "stealth", faces=[9])
    entries = [*campaign.entries()]
    assert describe(entries) == describe(campaign.entries()) == describe(campaign.log())
    assert to_json(entries) == {"items": to_json(campaign.log())["entries"]}
    assert describe(campaign.undo()).startswith("Undone: Wren")
    assert (describe([]), to_json([])) == ("", {"items": []})


def test_an_empty_list_still_knows_its_kind(campaign):
    assert to_json(campaign.projects.all()) == {"projects": []}
    assert describe(campaign.projects.all()).endswith("Start one with `projects.new()`.")


def test_ratings_have_json_and_text(wren):
    rated = rollwright.ratings(wren)
    assert to_json(rated) == {"skills": to_json(wren)["skills"]}
    assert to_json(rated["stealth"])["bonus"] == 6
    assert "Stealth +6 16" in " ".join(describe(rated).split())


@pytest.mark.parametrize(
    "call",
    [
        lambda c, wren: rollwright.check(wren, "stealth", advantage="false"),
        lambda c, wren: rollwright.check_odds(wren, "stealth", force="no"),
        lambda c, wren: rollwright.check(wren, "lute", at_hand=["Lute"]),
        lambda c, wren: rollwright.check(3, effects=[Effect("Luck", advantage="false")]),
        lambda c, wren: rollwright.contest(Attempt(3, advantage="false"), 2),
        lambda c, wren: rollwright.contest([Attempt(3, disadvantage=0)], 2),
        lambda c, wren: rollwright.forecast(total=50, advantage="false"),
        lambda c, wren: rollwright.price(total=50, budget=True),
        lambda c, wren: rollwright.compare("srd-5e", level="5"),
        lambda c, wren: rollwright.roll(20),
        lambda c, wren: rollwright.roll("d20", seed="1"),
        lambda c, wren: rollwright.roll("d20", faces="12"),
        lambda c, wren: rollwright.roll_many("d20", "3"),
        lambda c, wren: rollwright.plot(rollwright.odds("d6"), "a.png", overwrite="false"),
        lambda c, wren: rollwright.edit_sheet("wren.toml", Revise(from_creation="false")),
        lambda c, wren: rollwright.Builder.start("Io", "srd-5e").apply(LevelUp(to_level="2")),
        lambda c, wren: c.log(secrets="false"),
        lambda c, wren: c.log(whoo="Wren"),
        lambda c, wren: c.entries(secrets="false"),
        lambda c, wren: c.check("Wren", "stealth", advantage="false"),
        lambda c, wren: c.check("Wren", "stealth", secret=None),
        lambda c, wren: c.contest(Attempt("Wren", "stealth", advantage="false"), 2),
        lambda c, wren: c.party.add("wren.toml", replace="false"),
        lambda c, wren: c.party.edit("Wren", Grant("Tutor", {"arcana": 2})),
        lambda c, wren: c.projects.new("a", who="Wren", check="arcana", total=9, consecutive=1),
        lambda c, wren: c.allow_typed_dice("false"),
        lambda c, wren: c.adopt("skill-points", dry_run="false"),
        lambda c, wren: c.projects.work(),
    ],
)
def test_a_wrong_argument_is_refused(call, campaign, wren):
    before = campaign.latest
    with pytest.raises(ArgumentError) as refusal:
        call(campaign, wren)
    assert isinstance(refusal.value, TypeError)
    assert campaign.latest == before


_ODD = st.sampled_from([None, True, 0, 7, 1.5, "", "no", "Wren", b"x", [], [1], ["d4"], {"a": 1}])


@given(st.data())
def test_no_argument_of_any_type_gives_one_of_pythons_own_errors(campaign, data):
    if not campaign.projects.all():
        campaign.projects.new("map", who="Wren", check="history", total=9_000)
    method, usual = data.draw(
        st.sampled_from(
            [
                (campaign.check, {"who": "Wren", "skill": "stealth"}),
                (campaign.group_odds, {"skill": "stealth"}),
                (campaign.roll, {"expression": "d6"}),
                (campaign.purse, {"who": "Wren"}),
                (campaign.log, {}),
                (campaign.downtime, {"span": "1h"}),
                (campaign.effects.add, {"who": "Brann", "name": "Luck", "plus": 1}),
                (campaign.projects.set, {"name": "map"}),
                (campaign.projects.work, {"name": "map"}),
                (campaign.requests.new, {"skill": "stealth"}),
            ]
        )
    )
    name, value = (
        data.draw(st.sampled_from([*inspect.signature(method).parameters])),
        data.draw(_ODD),
    )
    before = campaign.latest
    try:
        assert describe(method(**usual | {name: value}))
    except RollwrightError:
        assert campaign.latest == before


def test_the_wrong_item_of_a_list_is_named(campaign):
    with pytest.raises(
        ArgumentError, match=r"`changes\[...\]` cannot be this list. Give a LevelUp"
    ):
        campaign.party.edit("Wren", [LevelUp()])


def test_a_sheet_from_text_or_a_mapping(campaign, wren):
    assert parse_sheet("\ufeff" + Path("wren.toml").read_text().replace("\n", "\r\n")) == wren
    io = {"name": "Io", "rules": "skill-points", "classes": {"monk": 2}, "scores": {"dex": 16}}
    assert parse_sheet(io).modifiers["Dexterity"] == 3
    campaign.party.add_text(io)
    assert campaign.party.member("Io").sheet == parse_sheet(io, campaign.rules)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"rules": "srd-5e"}, "Name the character"),
        ({"name": "Io", "rules": "house-rules.toml"}, "no built-in ruleset"),
        ({"name": "Io", "rules": "srd-5e", "level": None}, "no file can"),
        ({"name": "Io", "rules": "srd-5e", "levle": 2}, "Did you mean level"),
        ("#" * 2**21, "1 MB"),
    ],
    ids=range(5),
)
def test_a_bad_sheet_from_no_file_is_refused(sheet, cause):
    with pytest.raises(FileError, match=cause):
        parse_sheet(sheet)


def test_a_logged_result_has_its_entrys_number_and_an_entry_has_its_text(campaign):
    for log_one in (
        lambda: campaign.roll("d6"),
        lambda: campaign.check("Wren", "stealth", secret=True),
        lambda: campaign.group_check("stealth"),
        lambda: campaign.contest(0, 0, faces=[1, 1]),
        lambda: campaign.settle("first"),
        lambda: campaign.purse("Wren", add=5),
        lambda: campaign.party.edit("Wren", LevelUp())[0],
        lambda: campaign.effects.add("party", "Luck", plus=1)[-1],
        lambda: campaign.projects.new("map", who="Wren", check="history", total=500),
        lambda: campaign.projects.work("map"),
        lambda: campaign.downtime("2d"),
        lambda: campaign.requests.answer(campaign.requests.new("arcana").request.number)[-1],
    ):
        assert log_one().entry_id == campaign.latest
    check = campaign.check("Wren", "stealth", dc=9, faces=[2])
    entry = campaign.log(secrets=True).entries[-1]
    assert entry.fact.check == check
    assert (
        entry.text == "Wren: Stealth, 1d20 (2) + 2 + 2 + 2 + 1 = 9 against DC 9: success [by hand]"
    )
    unlogged = (
        rollwright.check(3),
        campaign.purse("Wren"),
        campaign.adopt("skill-points", dry_run=True),
    )
    assert [each.entry_id for each in unlogged] == [None] * 3


def test_a_refusal_is_data_and_survives_a_pickle(wren):
    with pytest.raises(RollwrightError) as refusal:
        rollwright.check(wren, "lute", ability="cha")
    error = pickle.loads(pickle.dumps(refusal.value))
    assert error.cause == "Wren has no Lute."
    assert [control.field for control in error.remedies[1].controls] == ["force"]
    slash = rollwright.Audience(lambda control: f"/{control.field}")
    assert error.worded(slash).endswith("overrule it with /force.")
    assert error.worded(rollwright.Audience(is_player=True)) == "Wren has no Lute. Ask the GM."


@pytest.mark.parametrize("wrong", [1.5, True, b"10"])
def test_a_dc_is_a_whole_number_or_a_name(wren, wrong):
    with pytest.raises(rollwright.ArgumentError, match="a whole number or a name"):
        wren.rules.dc(wrong)


@pytest.mark.parametrize("function", [rollwright.roll, rollwright.odds])
@pytest.mark.parametrize("expression", ["d6", "d6 + @str"])
def test_variables_are_a_mapping(function, expression):
    with pytest.raises(rollwright.ArgumentError, match="`variables` cannot be this list"):
        function(expression, variables=[("str", 2)])
