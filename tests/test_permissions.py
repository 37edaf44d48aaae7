"""What the GM lets players do alone, and blind requests."""

import pytest

from rollwright import ForbiddenError, LevelUp, NotAllowedError, Spend, describe, to_json

DEEDS = {
    "typed_dice": lambda seat: seat.roll("d6", who="Wren", faces=[3]),
    "level_up": lambda seat: seat.party.edit("Wren", LevelUp()),
    "add_effects": lambda seat: seat.effects.add("Wren", f"luck {seat.latest}", plus=1),
    "work_on_projects": lambda seat: seat.projects.work("map"),
}


@pytest.mark.parametrize("forbidden", DEEDS)
def test_each_binds_only_players_and_only_its_own_deed(forbidden, campaign, cli):
    campaign.projects.new("map", who="Wren", check="history", total=5000)
    player = campaign.seat("Wren")
    cli.text(f"permissions --no-{forbidden.replace('_', '-')}")
    assert cli.json("permissions") == {each: each != forbidden for each in DEEDS}
    for name, deed in DEEDS.items():
        if name != forbidden:
            deed(player)
    with pytest.raises(ForbiddenError, match="Ask the GM"):
        DEEDS[forbidden](player)
    DEEDS[forbidden](campaign.seat(campaign.links.all()[0]))
    assert player.party.edit(None, Spend("arcana"))
    campaign.allow(**{forbidden: True})
    DEEDS[forbidden](player)


def test_a_change_must_name_something(campaign):
    with pytest.raises(NotAllowedError, match="changes nothing"):
        campaign.allow()


@pytest.mark.parametrize("dc", [None, 3, 30])
def test_a_blind_answer_shows_a_player_the_same_whatever_the_dice(dc, start):
    campaign = start("brann.toml", "wren.toml", house="settings.automatic_success = true")
    campaign.effects.add("Wren", "luck", plus=1, uses=1)
    number = campaign.requests.new("stealth", dc=dc, blind=True).request.number
    player, seen = campaign.seat("Wren"), []
    with pytest.raises(NotAllowedError, match="blind"):
        player.requests.answer(number, faces=[20])
    for face in (1, 20):
        campaign.requests.answer(number, "Brann", faces=[face])
        shown = [player.requests.get(number), player.requests.answer(number)]
        assert campaign.log(secrets=True).entries[-1].fact.request.answers[0].total == face + 1
        assert player.effects.on()["Wren"] == []
        campaign.undo()
        campaign.undo()
        shown += [entry.fact for entry in player.log(last=5).entries[:3]]
        texts = [each.text.partition(" (and")[0] for each in player.log(last=2).entries]
        seen.append([*texts, *map(describe, shown), *map(to_json, shown)])
        assert player.log(search="1d20").entries == ()
    assert seen[0] == seen[1]
    assert "DC" not in str(seen[0])


def test_a_player_is_told_of_a_remedy_that_is_open_to_them(campaign):
    with pytest.raises(NotAllowedError, match="overrule it with `force=True`"):
        campaign.seat("Wren").forecast(who="Wren", template="plate-armor")
