from pathlib import Path

import pytest

from rollwright import LimitError, NotAllowedError, Revise, UnknownNameError, describe


def test_the_last_answer_brings_the_groups_verdict(campaign, cli):
    number = cli.json("request new stealth --dc 13 --note 'A dog stirs.'")["number"]
    assert [
        each["kind"] for each in cli.json(f"request answer {number} Wr --faces 7")["changes"]
    ] == ["check"]
    assert cli.text("request list") == f"{number}: Stealth against DC 13. Waiting for Brann.\n"
    check, verdict = cli.json(f"request answer {number} --faces 5")["changes"]
    assert (check["who"], check["success"], check["request"]) == ("Brann", False, number)
    assert verdict["success"] is True
    assert "1 of 2 succeeded, and it takes 1" in verdict["text"]
    assert campaign.requests.all() == []


def test_nobody_answers_twice_or_unasked(campaign):
    both = campaign.requests.new("stealth").request.number
    one = campaign.requests.new("stealth", who="Brann").request.number
    campaign.requests.answer(both, "Wren")
    with pytest.raises(NotAllowedError, match="already answered"):
        campaign.requests.answer(both, "Wren")
    with pytest.raises(NotAllowedError, match="was not asked"):
        campaign.requests.answer(one, "Wren")
    assert [fact.kind for fact in campaign.requests.answer(one, "Brann")] == ["check"]
    with pytest.raises(NotAllowedError, match="not open"):
        campaign.requests.answer(one, "Brann")


def test_the_gms_terms_outrank_the_players(campaign):
    asked = campaign.requests.new("ath,acro", who="Wren", ability="int", disadvantage=True)
    (made,) = campaign.requests.answer(asked.request.number, ability="dex", advantage=True)
    assert (made.check.skill, made.check.ability, made.check.edge) == (
        "acrobatics",
        "Intelligence",
        None,
    )


def test_undo_reopens_a_request_and_a_number_is_never_used_again(campaign):
    number = campaign.requests.new("stealth", dc=10).request.number
    campaign.requests.answer(number, "Wren", faces=[9])
    campaign.requests.answer(number, "Brann", faces=[9])
    campaign.undo()
    assert campaign.requests.all()[0].waiting == ["Brann"]
    campaign.undo()
    campaign.undo()
    assert campaign.requests.new("arcana").request.number > number


def test_closing_counts_those_who_answered(campaign):
    first, second = (campaign.requests.new("stealth", dc=20).request.number for _ in range(2))
    campaign.requests.answer(first, "Wren", faces=[1])
    text = describe(campaign.requests.close(first))
    assert "The group fails: 0 of 1" in text
    assert "No answer from Brann." in text
    assert "withdraws" in describe(campaign.requests.close(second))


def test_nobody_waits_for_one_who_left(campaign):
    number = campaign.requests.new("stealth", dc=5).request.number
    campaign.party.remove("Brann")
    assert campaign.requests.get(number).waiting == ["Wren"]


def test_a_request_that_could_not_be_answered_is_refused(campaign):
    with pytest.raises(NotAllowedError, match="Brann has no Thieves' Tools"):
        campaign.requests.new("thieves-tools", ability="dex")
    with pytest.raises(UnknownNameError, match="Did you mean Stealth"):
        campaign.requests.new("stelth")
    for _ in range(20):
        campaign.requests.new("stealth")
    with pytest.raises(LimitError, match="Close some"):
        campaign.requests.new("stealth")


def test_a_free_roll_is_logged_when_it_is_someones_or_secret(campaign, cli):
    assert cli.json("roll 2d6 --faces 1,2")["total"] == 3
    assert cli.text("roll '2d6 # fire' --who wr --faces 4,5") == (
        "Wren rolls 2d6 (4, 5) = 9  # fire [by hand]\n"
    )
    cli.text("roll d4 --secret")
    assert [each["who"] for each in cli.json("log --kind roll")["entries"]] == ["Wren"]
    assert [each["who"] for each in cli.json("log --kind roll --all")["entries"]] == ["Wren", None]


def test_a_sheet_cannot_lose_what_a_project_rolls(start):
    campaign = start("pat.toml", rules="d20-plus")
    campaign.projects.new("practice", who="Pat", check="longbow", total=50)
    with pytest.raises(NotAllowedError, match="The project practice"):
        campaign.party.edit("Pat", Revise(forget=["longbow"]))
    Path("pat.toml").write_text(Path("pat.toml").read_text().replace("Longbow", "Sling"))
    with pytest.raises(NotAllowedError, match="The project practice"):
        campaign.party.add("pat.toml", replace=True)
    assert campaign.projects.work("practice").step.check.skill == "longbow"


def test_the_verdict_comes_when_the_last_who_is_awaited_leaves(campaign):
    campaign.requests.answer(campaign.requests.new("stealth").request.number, "Wren")
    campaign.party.remove("Brann")
    assert campaign.requests.all() == []
    campaign.undo()
    assert campaign.requests.all()[0].waiting == ["Brann"]


def test_a_request_says_which_choice_its_ability_is_for(campaign):
    asked = campaign.requests.new("smiths,stealth", ability="str")
    assert "Smith's Tools or Stealth (Strength for Smith's Tools)" in describe(asked, width=200)


def test_rules_cannot_lose_what_a_request_asks_for(campaign):
    campaign.adopt("house-rules.toml")
    number = campaign.requests.new("sailing").request.number
    with pytest.raises(NotAllowedError, match=f"Request {number}, "):
        campaign.adopt("skill-points")
