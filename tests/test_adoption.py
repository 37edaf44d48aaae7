from pathlib import Path

import pytest

from rollwright import NotAllowedError, to_json


def changed(text):
    Path("new.toml").write_text(f'extends = "skill-points"\n{text}')
    return "new.toml"


def test_new_rules_count_from_now_on_and_the_log_stays_as_it_was(campaign):
    campaign.check("Wren", "stealth", dc=15, faces=[9])
    before = to_json(campaign.log())["entries"]
    adopted = campaign.adopt(changed('points.expertise_adds = "3 * @points + @modifier"'))
    assert adopted.changed == ("points.expertise_adds",)
    assert to_json(campaign.log())["entries"][:-1] == before
    assert campaign.check("Wren", "stealth", faces=[9]).total == 17
    campaign.undo()
    campaign.undo()
    assert campaign.check("Wren", "stealth", faces=[9]).total == 15


def test_whatever_would_become_illegal_is_reported_and_nothing_changes(campaign):
    campaign.projects.new("map", who="Brann", check="history", total=50)
    with pytest.raises(NotAllowedError) as refusal:
        campaign.adopt(changed('skills.History = false\npoints.at_creation = "1"'))
    assert "Wren's sheet, points: This character has 1 free point," in str(refusal.value)
    assert "The project map" in str(refusal.value)
    assert campaign.rules.name == "skill-points"


def test_an_effect_on_a_skill_that_would_vanish_is_reported(start):
    campaign = start("wren.toml", house="skills.Sailing.abilities = 'dex'")
    campaign.effects.add("Wren", "sea legs", plus=1, skills="sailing")
    with pytest.raises(NotAllowedError, match="The effect Sea Legs"):
        campaign.adopt("skill-points")


def test_a_corrected_sheet_may_name_the_old_rules_but_not_a_stranger(start):
    campaign = start("wren.toml", house="")
    _, exported = campaign.party.export(folder="out")
    with pytest.raises(NotAllowedError, match="no Brann"):
        campaign.adopt("skill-points", sheets=["brann.toml"])
    assert campaign.adopt("skill-points", sheets=[exported]).corrected == ("Wren",)


def test_a_corrected_sheet_can_come_with_the_rules(start, cli):
    campaign = start("wren.toml")
    rules = changed('backgrounds.Scholar.skills = ["stealth", "arcana"]')
    Path("fixed.toml").write_text(Path("wren.toml").read_text().replace("Stealth = 1", "Lute = 1"))
    assert "Stealth would have 3" in cli.refusal(f"rules adopt {rules}")
    assert "Nothing was changed" in cli.text(f"rules adopt {rules} --sheet fixed.toml --dry-run")
    assert (campaign.rules.name, len(campaign.log().entries)) == ("skill-points", 1)
    cli.text(f"rules adopt {rules} --sheet fixed.toml")
    assert campaign.party.member("Wren").sheet.trained["Arcana"].points == 1


def test_a_bare_bonus_plays_by_the_campaigns_rules(campaign, cli):
    campaign.adopt("house-rules.toml")
    before = campaign.latest
    assert cli.json("check +1 --dc 5")["automatic"] is True
    assert cli.json("check +1 --dc 5 --rules skill-points")["automatic"] is False
    assert cli.json("contest +1 vs +1 --faces 5,5")["outcome"] == "second"
    assert campaign.latest == before
    cli.text("check +1 --secret")
    cli.text("contest +1 vs +1 --secret")
    assert [each.secret for each in campaign.log(secrets=True, after=before).entries] == [True] * 2


def test_a_house_rule_that_is_left_out_is_said_to_be_dropped(campaign, cli):
    Path("a.toml").write_text('extends = "skill-points"\nsettings.ties = "second"')
    Path("b.toml").write_text('extends = "skill-points"\nsettings.automatic_success = true')
    campaign.adopt("a.toml")
    said = "automatic success, and drops the house rules for the setting ties."
    assert said in cli.text("rules adopt b.toml --dry-run")
    assert said in cli.text("rules adopt b.toml")


def test_new_house_rules_extend_the_campaigns_game(start, cli):
    start("pat.toml", rules="d20-plus")
    assert cli.json("rules new ours.toml")["extends"] == "d20-plus"
    assert "extend skill-points, and the campaign plays d20-plus" in cli.refusal(
        "rules adopt house-rules.toml"
    )
