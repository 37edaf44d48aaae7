"""Changing a campaign's rules with no file, and seeing first what would change."""

from pathlib import Path

import pytest

from rollwright import FileError, NotAllowedError, load_ruleset, to_json

SAILING = {"skills": {"Sailing": {"abilities": ["Dexterity"]}}}


def test_changes_build_on_each_other_and_undo_takes_one_back(campaign, cli):
    campaign.change_rules(SAILING)
    cli.text("rules set 'settings.ties = \"first\"' 'settings.working_hours = 6'")
    rules = campaign.rules
    assert (rules.name, rules.extends, rules.settings.ties) == (
        "house-rules",
        "skill-points",
        "first",
    )
    campaign.undo()
    assert campaign.rules.settings.ties == "stalemate"
    assert campaign.check("Wren", "sailing", faces=[10]).total == 12


def test_a_preview_shows_rules_and_characters_and_changes_nothing(campaign, cli):
    before = cli.text("campaign export")
    shown = cli.text("rules set 'backgrounds.Scholar.skills = [\"Arcana\"]' --dry-run")
    rows = [" ".join(line.split()) for line in shown.splitlines()]
    assert "Backgrounds: Scholar History and Investigation Arcana" in rows
    assert "Arcana +2 +3 (Scholar 1)" in rows
    assert [*to_json(campaign.preview_rules(SAILING))["sheets"]] == ["Brann", "Wren"]
    assert cli.text("campaign export") == before


@pytest.mark.parametrize("rules", ["d20-plus", "house-rules.toml", "two-dice.toml"])
def test_the_rules_file_gives_the_same_rules_and_can_be_sent_back(rules, start):
    campaign = start(rules=rules)
    campaign.change_rules({"settings": {"ties": "first"}})
    file = campaign.rules_file()
    Path(file.name).write_text(file.text)
    again, own = (to_json(each) for each in (load_ruleset(file.name), campaign.rules))
    assert ({*again.pop("house_rules")}, again) == ({*own.pop("house_rules")}, own)
    assert campaign.change_rules(text=file.text, file=file.name).changed == ()
    assert rules == "two-dice.toml" or len(file.text) < 300


@pytest.mark.parametrize(
    ("given", "error", "said"),
    [
        ({"text": 'extends = "house-rules.toml"'}, FileError, "cannot extend another file"),
        ({"changes": 'extends = "srd-5e"'}, FileError, "Leave it out"),
        ({"changes": {"settings": {"tie": "first"}}}, NotAllowedError, "Did you mean ties"),
        ({"changes": {"points": {"cap": "1"}}}, NotAllowedError, "would become illegal"),
        ({"changes": "skills.stealth = {}", "only_new": True}, NotAllowedError, 'have "Stealth"'),
        ({"changes": "settings.tie = 1"}, FileError, "settings.tie"),
        ({"text": 'rules = "skill-points"'}, FileError, "looks like a character's sheet"),
        ({}, NotAllowedError, "either"),
        ({"changes": SAILING, "text": ""}, NotAllowedError, "either"),
    ],
)
def test_a_bad_change_is_refused(given, error, said, campaign):
    for deed in (campaign.preview_rules, campaign.change_rules):
        with pytest.raises(error, match=said):
            deed(**given)
    assert (campaign.latest, campaign.rules.name) == (2, "skill-points")


def test_a_change_can_be_tied_to_its_preview(campaign):
    seen = campaign.preview_rules(SAILING).seen
    campaign.roll("d6")
    campaign.change_rules(SAILING, seen=seen)
    with pytest.raises(NotAllowedError, match="meanwhile"):
        campaign.change_rules(text='extends = "skill-points"', seen=seen)


def test_rules_that_are_given_as_a_sheet_are_named_for_what_they_are(campaign, cli):
    assert "looks like a file of house rules" in cli.refusal("party add house-rules.toml")
