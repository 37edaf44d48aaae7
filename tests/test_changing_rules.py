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
        ({"changes": {"settings": {"tie": "first"}}}, FileError, "Did you mean ties"),
        ({"changes": {"points": {"cap": "1"}}}, NotAllowedError, "would become illegal"),
        ({}, NotAllowedError, "either"),
        ({"changes": SAILING, "text": ""}, NotAllowedError, "either"),
    ],
)
def test_a_bad_change_is_refused(given, error, said, campaign):
    for deed in (campaign.preview_rules, campaign.change_rules):
        with pytest.raises(error, match=said):
            deed(**given)
    assert (campaign.latest, campaign.rules.name) == (2, "skill-points")
