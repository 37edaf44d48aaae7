"""Changing a check after its roll, and the effects that wait to be used."""

from fractions import Fraction

import pytest
from every_roll import every_roll

from rollwright import Attempt, ForbiddenError, NotAllowedError, describe, to_json


def latest(campaign):
    return to_json(campaign.log(last=1, secrets=True))["entries"][-1]


def test_an_optional_effect_waits_and_is_spent_once(campaign):
    campaign.effects.add("Wren", "guidance")
    assert campaign.check("Wren", "stealth", dc=19, faces=[11]).success is False
    assert to_json(campaign.amend(use="guidance", faces=[2]))["success"] is True
    with pytest.raises(NotAllowedError, match="no effect"):
        campaign.amend(use="guidance")
    assert [each.kind for each in campaign.log(last=2).entries] == ["check", "amendment"]
    campaign.undo()
    assert campaign.check("Wren", "stealth", use="guidance", faces=[11, 1]).total == 18


@pytest.mark.parametrize(
    "effect", [{"bonus": "d6"}, {"advantage": True}, {"reroll": 5}, {"floor": 12}]
)
@pytest.mark.parametrize(("edge", "faces"), [({}, [4]), ({"disadvantage": True}, [15, 4])])
def test_the_chance_on_offer_is_that_of_every_face(campaign, effect, edge, faces):
    campaign.effects.add("Wren", "luck", optional=True, uses=1, **effect)
    campaign.check("Wren", "stealth", dc=14, faces=faces, **edge)
    (offer,) = campaign.second_chances("Wren").offers

    def amended(faces):
        success = to_json(campaign.amend(use="luck", faces=faces))["success"]
        campaign.undo()
        return success

    assert every_roll(amended)[True] == offer.chance > 0


def test_a_hidden_dc_gives_no_chance_and_a_success_no_offer(campaign):
    campaign.effects.add("Wren", "guidance")
    campaign.check("Wren", "stealth", dc=30, hide_dc=True, faces=[2])
    assert [each.chance for each in campaign.seat("Wren").second_chances().offers] == [None]
    assert "30" not in describe(campaign.seat("Wren").amend(use="guidance", faces=[1]))
    campaign.effects.add("Wren", "guidance")
    campaign.check("Wren", "stealth", dc=5, faces=[2])
    assert campaign.second_chances("Wren").offers == ()


def test_a_player_amends_only_their_own_latest_check_with_what_they_hold(campaign):
    campaign.effects.add("party", "guidance")
    wren = campaign.seat("Wren")
    first = wren.check(skill="stealth", dc=25, faces=[3]).entry_id
    wren.check(skill="arcana", dc=25, faces=[3])
    theirs = campaign.check("Brann", "arcana", dc=25, faces=[3]).entry_id
    for forbidden in ({"plus": 5}, {"reroll": True}, {"dc": 1}, {"who": "Brann", "use": "guid"}):
        with pytest.raises(ForbiddenError):
            wren.amend(**forbidden)
    for entry in (first, theirs):
        with pytest.raises(NotAllowedError, match="latest check"):
            wren.amend(entry, use="guidance")
    assert to_json(wren.amend(use="guidance"))["skill"] == "arcana"


def test_a_groups_verdict_follows(campaign):
    assert not campaign.group_check("stealth", dc=12, needed=2, faces=[5, 9]).success
    with pytest.raises(NotAllowedError, match="Brann and Wren"):
        campaign.amend(plus=6)
    assert to_json(campaign.amend(who="Brann", plus=6))["group"]["success"] is True
    assert to_json(campaign.amend(dc=13))["group"]["success"] is False


def test_a_closed_request_gets_a_new_verdict(campaign):
    number = campaign.requests.new("stealth", dc=20).request.number
    campaign.requests.answer(number, faces=[1, 2])
    campaign.amend(who="Wren", reroll=True, faces=[14])
    assert "The group passes" in latest(campaign)["text"]


def test_a_contest_follows_and_can_then_be_settled(campaign):
    campaign.contest(Attempt("Wren", "stealth"), 0, faces=[5, 12])
    assert to_json(campaign.amend(who="Wren", plus=1))["contest"]["outcome"] == "stalemate"
    assert "Wren wins" in describe(campaign.settle("Wren"))


def test_a_project_follows_and_nothing_is_paid_twice(campaign):
    campaign.purse("Wren", add=20)
    campaign.projects.new("map", who="Wren", check="stealth", total=30, cost=5)
    first = campaign.projects.work("map", faces=[4]).entry_id
    campaign.projects.work("map", faces=[1, 7])
    with pytest.raises(NotAllowedError, match="moved on"):
        campaign.amend(first, plus=1)
    campaign.amend(reroll=True, faces=[14])
    project = campaign.projects.show("map").project
    assert (project.progress, project.complete, project.checks) == (30, True, 2)
    assert (project.spent_gp, to_json(campaign.purse("Wren"))["gp"]) == (10, 10)
    campaign.amend(plus=-1)
    assert not campaign.projects.show("map").project.complete


def test_in_visions_a_larger_bonus_die_replaces_a_smaller(start):
    campaign = start("pat.toml", rules="d20-plus")
    before = campaign.check("Pat", "balance", bonus="d6", faces=[10, 1, 6]).total
    with pytest.raises(NotAllowedError, match="largest"):
        campaign.amend(bonus="d4")
    assert to_json(campaign.amend(bonus="d8", faces=[2]))["total"] == before - 4


def test_a_rest_and_a_downtime_end_what_was_left_over(campaign):
    def held():
        return [each["name"] for each in to_json(campaign.effects.on("Wren"))["effects"]]

    campaign.effects.add("Wren", "guidance", bonus="d4", until="rest")
    campaign.effects.add("Wren", "favour", plus=9, until="downtime")
    campaign.rest()
    assert held() == ["Favour"]
    campaign.projects.new("map", who="Wren", check="stealth", total=99)
    campaign.downtime("1d", faces=[10])
    assert (held(), campaign.projects.show("map").project.progress) == ([], 16)


def test_an_effect_with_dice_of_its_own_is_that_and_no_more(campaign):
    campaign.effects.add("Wren", "guidance", plus=2)
    assert campaign.check_odds("Wren", "dexterity-save", dc=17).chance == Fraction(1, 2)


@pytest.mark.parametrize(
    ("held", "faces", "used", "new", "working"),
    [
        ({"reroll": 1}, [1, 3], {"advantage": True}, [2], "2d20rs1kh1 (~1~, ~2~, 3)"),
        ({"reroll": 1}, [9], {"advantage": True}, [1, 12], "2d20rs1kh1 (~9~, ~1~, 12)"),
        ({"advantage": True}, [2, 9], {"reroll": 5}, [18], "2d20rs<=5kh1 (~2~, ~9~, 18)"),
        ({"disadvantage": True}, [15, 4], {"advantage": True}, [], "1d20 (15)"),
        (
            {"disadvantage": True, "reroll": 1},
            [1, 4, 9],
            {"advantage": True},
            [],
            "1d20ro1 (~1~, 9)",
        ),
        ({"reroll": 1}, [1, 3], {"floor": 8}, [], "1d20ro1min8 (~1~, 3->8)"),
    ],
)
def test_the_working_keeps_every_face_as_it_fell(campaign, held, faces, used, new, working):
    campaign.effects.add("Wren", "knack", **held)
    campaign.effects.add("Wren", "luck", optional=True, **used)
    campaign.check("Wren", "stealth", faces=faces)
    assert campaign.amend(use="luck", faces=new).check.terms[0].working == working


def test_a_die_is_rerolled_only_once_and_what_cancelled_stays_cancelled(campaign):
    campaign.effects.add("Wren", "knack", reroll=1)
    campaign.effects.add("Wren", "luck", optional=True, reroll=5)
    campaign.effects.add("Wren", "inspiration")
    campaign.check("Wren", "stealth", dc=15, faces=[1, 3])
    campaign.amend(use="inspiration", faces=[2])
    assert campaign.second_chances("Wren").offers == ()
    campaign.effects.add("Wren", "inspiration")
    campaign.check("Wren", "stealth", dc=15, helper="Brann", disadvantage=True, faces=[7])
    with pytest.raises(NotAllowedError, match="change nothing"):
        campaign.amend(use="inspiration")


def test_a_check_die_of_several_dice_can_gain_advantage(start):
    campaign = start("wren.toml", house='check.die = "2d6"')
    campaign.effects.add("Wren", "inspiration")
    campaign.check("Wren", "stealth", dc=16, faces=[1, 2])
    assert campaign.second_chances("Wren").offers[0].chance == Fraction(1, 6)
    assert campaign.amend(use="inspiration", faces=[6, 5]).check.natural == 11


def test_a_corrected_dc_holds_for_everyone_who_was_asked(campaign):
    number = campaign.requests.new("stealth", dc=20, needed=2).request.number
    campaign.requests.answer(number, who="Wren", faces=[10])
    campaign.amend(dc=10)
    campaign.requests.answer(number, who="Brann", faces=[12])
    assert "2 of 2 succeeded" in latest(campaign)["text"]
    campaign.amend(who="Wren", dc=14)
    assert "1 of 2 succeeded" in latest(campaign)["text"]
    assert campaign.amend(who="Brann", plus=1).check.dc == 14


@pytest.mark.parametrize(
    "before",
    [
        lambda c: c.requests.answer(c.requests.new("stealth", blind=True).request.number),
        lambda c: c.check("Wren", "stealth", passive=True, dc=30),
        lambda c: (c.check("Wren", "stealth", dc=30), c.downtime("1d", project="map")),
        lambda c: (c.projects.work("map"), c.allow(work_on_projects=False)),
    ],
)
def test_some_rolls_are_closed_to_players(campaign, before):
    campaign.projects.new("map", who="Wren", check="stealth", total=900)
    before(campaign)
    campaign.effects.add("Wren", "luck", optional=True, plus=1)
    assert campaign.seat("Wren").second_chances().offers == ()
    with pytest.raises(NotAllowedError, match=r"no effect|no recent check"):
        campaign.seat("Wren").amend(use="luck")


def test_initiative_is_put_in_order_again(campaign):
    campaign.group_check("initiative", faces=[3, 17])
    amended = to_json(campaign.amend(who="Brann", plus=20))
    assert (amended["who"], amended["group"]["checks"][0]["who"]) == ("Brann", "Brann")


@pytest.mark.parametrize(("ties", "chance"), [("stalemate", 0.5), ("first", 0.75)])
def test_in_a_contest_the_offer_is_the_chance_of_winning(campaign, ties, chance):
    campaign.effects.add("Wren", "guidance")
    campaign.contest(Attempt("Wren", "stealth"), 0, ties=ties, faces=[4, 12])
    assert [each.chance for each in campaign.second_chances("Wren").offers] == [chance]
    campaign.amend(who="Wren", plus=3)
    assert campaign.second_chances("Wren").offers == ()


def test_after_a_setback_only_another_die_is_offered(campaign):
    campaign.effects.add("Wren", "guidance")
    campaign.effects.add("Wren", "inspiration")
    campaign.projects.new("map", who="Wren", check="stealth", total=90)
    campaign.projects.work("map", faces=[1, 5])
    assert [each.effect.name for each in campaign.second_chances("Wren").offers] == ["Inspiration"]
