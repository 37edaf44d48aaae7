"""The GM's side: NPCs, crowds, passive scores, help and notes."""

import io

import pytest
from every_roll import every_roll

from rollwright import (
    Attempt,
    ForbiddenError,
    LimitError,
    NotAllowedError,
    UnknownNameError,
    contest,
    contest_odds,
    describe,
    write_markdown,
)


@pytest.fixture
def guarded(campaign):
    campaign.npcs.new("Guard", skills={"perception": 2, "dex-save": 4}, modifiers={"str": 1})
    return campaign


def test_a_stat_blocks_bonuses_are_final_and_the_rest_use_their_ability(guarded):
    guarded.npcs.add("captain.toml")
    rolls = [("Guard", "perception"), ("Guard", "athletics"), ("Guard", "dexterity-save")]
    rolls += [("Captain", "athletics"), ("Captain", "insight")]
    assert [guarded.check(*each, faces=[10]).total for each in rolls] == [12, 11, 14, 15, 11]
    assert [each.who for each in guarded.group_check("stealth").checks] == ["Brann", "Wren"]


def test_a_name_that_is_in_use(guarded):
    with pytest.raises(NotAllowedError, match="in the party"):
        guarded.npcs.new("wren")
    with pytest.raises(NotAllowedError, match="already"):
        guarded.npcs.new("Guard")
    guarded.npcs.new("Guard", skills={"perception": 5}, replace=True)
    assert guarded.check("Guard", "perception", faces=[1]).total == 6
    # A refusal would tell a new player of the NPC.
    guarded.party.add_text({"name": "Guard", "rules": "skill-points"})
    assert guarded.check("Guard", "perception", faces=[1]).total == 1


def test_players_learn_of_an_npc_only_from_an_open_roll(guarded):
    wren = guarded.seat("Wren")
    guarded.check("Guard", "perception", secret=True)
    assert "Guard" not in describe(wren.log())
    with pytest.raises(ForbiddenError):
        wren.npcs.all()
    with pytest.raises(UnknownNameError):
        wren.check(skill="stealth", helper="Guard")
    guarded.check("Guard", "perception")
    guarded.npcs.remove("Guard")
    assert describe(wren.log()).count("Guard") == 1


def test_a_crowd_rolls_once_each(guarded, cli):
    assert cli.json("check Guard perception --times 3 --dc 12 --faces 10,5,19")["successes"] == 2
    assert "1,000" in cli.refusal("check Guard perception --times 100000")


def test_many_against_many_by_every_face(sheet):
    sheet(house='check.die = "d3"')
    first, second = [Attempt(n, rules="house.toml") for n in (0, 1)], Attempt(0, times=2)
    chances = contest_odds(first, second).chances
    rolled = every_roll(lambda faces: contest(first, second, faces=faces).outcome)
    assert rolled == {name: getattr(chances, name) for name in ("first", "second", "stalemate")}
    with pytest.raises(LimitError, match="2,500"):
        contest(Attempt(0, times=60), Attempt(0, times=60))


def test_a_passive_side_rolls_nothing_and_spends_nothing(guarded):
    guarded.effects.add("Wren", "luck", plus=9, uses=1)
    watch = Attempt("Guard", "perception", passive=True)
    assert guarded.contest(Attempt("Brann", "stealth"), watch, faces=[5]).totals == [6, 12]
    seen = guarded.group_check("perception", passive=True, dc=12)
    assert [(each.total, each.success) for each in seen.checks] == [(11, False), (12, True)]
    assert guarded.check("Wren", "perception", faces=[1]).total == 12


def test_help_names_the_helper_who_must_be_someone_else(campaign):
    helped = campaign.check("Wren", "stealth", helper="bra", faces=[4, 11])
    assert (helped.total, "Brann" in describe(helped)) == (17, True)
    with pytest.raises(NotAllowedError):
        campaign.check("Wren", "stealth", helper="Wren")


def test_initiative_is_listed_from_the_highest(campaign):
    shown = describe(campaign.group_check("initiative", faces=[3, 17]))
    assert shown.index("Wren") < shown.index("Brann")


def test_the_recap_reads_as_an_account_of_the_evening(campaign):
    campaign.tell("The bell rings under the lake.")
    campaign.tell("The abbot rang it.", secret=True)
    campaign.check("Wren", "stealth", note="Past the gate")
    campaign.contest(Attempt("Wren", "stealth"), 2, note="The dog")
    campaign.roll("d6", who="Brann", note="Falling")
    write_markdown(campaign.entries(), recap := io.StringIO())
    places = [recap.getvalue().index(each) for each in ("bell", "the gate", "The dog", "Falling")]
    assert (places, "abbot" in recap.getvalue()) == (sorted(places), False)
