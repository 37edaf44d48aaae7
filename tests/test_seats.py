"""Acting as a player or as the GM's link, through the library."""

import inspect
from pathlib import Path

import pytest

from rollwright import (
    ArgumentError,
    Effect,
    ForbiddenError,
    Grant,
    LevelUp,
    NotAllowedError,
    Revise,
    Spend,
    UnknownNameError,
    describe,
)
from rollwright.actions.action import Action
from rollwright.actions.checks import MakeCheck


@pytest.fixture
def player(campaign):
    return campaign.seat("wren")


def test_a_player_acts_as_their_own_character(campaign, player):
    assert player.check(skill="stealth", advantage=True, faces=[3, 9]).total == 15
    assert player.roll("d6").who == player.party.member().sheet.name == "Wren"
    assert [*player.effects.on()] == [each.who for each in player.group_check("arcana").checks]
    assert player.party.edit(None, LevelUp())[0].after.level == 2
    assert player.forecast(skill="stealth", total=50).next_check.who == "Wren"
    campaign.projects.new("map", who="Wren", check="history", total=50)
    assert player.projects.work("map", note="").step.check.who == "Wren"
    assert (player.identify().role, campaign.identify().role) == ("player", "gm")


@pytest.mark.parametrize(
    "call",
    [
        lambda seat: seat.check("Brann", "stealth"),
        lambda seat: seat.check(20),
        lambda seat: seat.check(skill="lute", ability="cha", force=True),
        lambda seat: seat.check(skill="stealth", effects=[Effect("Luck", plus="20")]),
        lambda seat: seat.check(skill="stealth", rules="skill-points"),
        lambda seat: seat.check(skill="stealth", seed=0),
        lambda seat: seat.group_check("stealth", who=["Wren", "Brann"]),
        lambda seat: seat.group_check("stealth", who="party"),
        lambda seat: seat.effects.on("party"),
        lambda seat: seat.forecast(who="Brann", skill="history", total=50),
        lambda seat: seat.contest("Wren", 0),
        lambda seat: seat.log(secrets=True),
        lambda seat: seat.entries(secrets=True),
        lambda seat: seat.purse(add=1),
        lambda seat: seat.party.edit("Wren", LevelUp(), Grant("Me", ["arcana"])),
        lambda seat: seat.party.edit("Wren", Revise(culture="")),
        lambda seat: seat.party.edit("Wren", Spend("stealth", -1)),
        lambda seat: seat.party.members(),
        lambda seat: seat.party.export("Wren", "out"),
        lambda seat: seat.links.all(),
        lambda seat: seat.links.find("x"),
        lambda seat: seat.suggest("skill", who="Brann"),
        lambda seat: seat.undo(),
    ],
)
def test_what_a_player_may_not_do(call, campaign, player):
    before = campaign.latest
    with pytest.raises(ForbiddenError):
        call(player)
    assert (campaign.latest, Path("out").exists()) == (before, False)


def test_a_player_cannot_claim_a_tool(player):
    with pytest.raises(ArgumentError):
        player.check(skill="lute", ability="cha", at_hand=["Lute"])
    with pytest.raises(NotAllowedError, match=r"^Wren has no Lute\. Ask the GM\.$"):
        player.check(skill="lute", ability="cha")


def test_what_nobody_marked_is_closed(campaign, player):
    class CheckWithNewField(MakeCheck, frozen=True):
        lucky: bool = False

    class Unmarked(Action, frozen=True):
        """Do something new."""

    gm = campaign.seat(campaign.links.all()[0])
    assert player._perform(CheckWithNewField(skill="stealth")).who == "Wren"
    with pytest.raises(ForbiddenError, match="Only the GM can set lucky"):
        player._perform(CheckWithNewField(skill="stealth", lucky=True))
    for seat in (player, gm):
        with pytest.raises(ForbiddenError, match="do something new"):
            seat._perform(Unmarked())


def test_no_link_can_name_a_file(campaign):
    gm = campaign.seat(campaign.links.all()[0])
    assert gm.check("Brann", "stealth", secret=True).who == "Brann"
    for call in (lambda: gm.party.add("odo.toml"), lambda: gm.check(3, rules="house-rules.toml")):
        with pytest.raises(ForbiddenError, match="No link can"):
            call()


def test_a_player_gets_their_own_numbers_and_no_hidden_dc(campaign, player):
    campaign.roll("d6", secret=True)
    number = campaign.requests.new("stealth", who="Wren", dc=777, hide_dc=True).request.number
    (answer,) = player.requests.answer(number)
    assert answer.entry_id == player.log().entries[-1].id == player.latest == campaign.latest - 1
    assert (answer.check.dc, answer.check.success) == (None, False)


def test_a_players_whole_log_has_no_secret_roll_and_no_hidden_dc(campaign, player):
    campaign.roll("d6 # ambush", secret=True)
    campaign.check("Wren", "stealth", dc=777, hide_dc=True)
    theirs, whole = (
        describe([*each]) for each in (player.entries(), campaign.entries(secrets=True))
    )
    assert [(word in theirs, word in whole) for word in ("ambush", "777", "Stealth")] == [
        (False, True),
        (False, True),
        (True, True),
    ]


def test_a_player_sees_what_is_interrupted_and_whether_dice_may_be_typed(campaign, player):
    campaign.projects.new("shield", who="Brann", check="history", total=50)
    campaign.downtime("4d", faces=[1, 5])
    assert player.projects.interrupted() == campaign.projects.interrupted()
    assert [*player.projects.interrupted()] == ["shield"]
    assert player.typed_dice
    campaign.allow_typed_dice(False)
    assert not player.typed_dice


def test_a_seat_takes_a_whole_name_or_a_token(campaign):
    assert campaign.seat(campaign.links.all()[0].token).identify().role == "gm"
    with pytest.raises(UnknownNameError, match="Did you mean Wren"):
        campaign.seat("W")


def test_a_seat_ends_with_its_link(campaign, player):
    campaign.links.revoke(who="Wren")
    with pytest.raises(ForbiddenError, match="no longer works"):
        player.roll("d6")
    with pytest.raises(ForbiddenError, match="no longer works"):
        player.once("message 1", str)
    again = campaign.seat("Wren")
    campaign.party.remove("Wren")
    with pytest.raises(ForbiddenError, match="no longer works"):
        again.log()


def test_once_acts_once_and_keeps_all_or_nothing(campaign, player):
    campaign.purse("Wren", add=5)

    def pay():
        return describe(player.purse(spend=2))

    first, again = (player.once("message 1", pay) for _ in range(2))
    assert (first.text, first.repeated, again.repeated) == ("Wren has 3 gp.", False, True)
    assert again.text == first.text
    with pytest.raises(NotAllowedError, match="cannot spend"):
        player.once("message 2", lambda: pay() + pay())

    with pytest.raises(ArgumentError, match="text"):
        player.once("message 2", lambda: player.purse(spend=1))

    assert player.once("nested", lambda: player.once("nested", str).text).text == ""

    def overspend():
        campaign.purse("Brann", add=10)
        with pytest.raises(NotAllowedError):
            campaign.purse("party", spend=4)  # Brann can pay, and then Wren cannot
        return "caught"

    campaign.once("message 1", overspend)
    assert campaign.purse("party").copper == {"Brann": 1000, "Wren": 300}


def test_suggestions_are_what_the_seat_can_use(campaign, player):
    campaign.effects.add("Brann", "Curse", plus=-1)
    campaign.projects.new("Sea chart", who="Brann", check="history", total=50)
    assert campaign.suggest("character") == ["Brann", "Wren", "party"]
    assert player.suggest("character") == ["Wren"]
    assert player.suggest("skill", "sleight-o") == ["Sleight of Hand"]
    assert (campaign.suggest("effect", "c"), player.suggest("effect", "c")) == (["Curse"], [])
    assert player.suggest("project", "sea") == ["Sea chart"]


def test_a_method_has_its_actions_signature_and_help(campaign):
    assert " ".join(inspect.signature(campaign.purse).parameters) == "who add spend note give to"
    assert "spend: Spend this much." in campaign.purse.__doc__
