"""What redo brings back, besides the state of play."""

from pathlib import Path

import pytest

from rollwright import Campaign, NotAllowedError


def token(campaign, who="Wren"):
    return next(link.token for link in campaign.links.all() if link.who == who)


def test_the_command_says_what_it_brings_back(campaign, cli):
    cli.text("check Wren stealth --dc 15 --hide-dc --faces 11")
    cli.text("undo")
    assert cli.text("redo --dry-run").startswith("Would be redone: Wren: Stealth, 1d20 (11)")
    assert [each["total"] for each in cli.json("redo")["redone"]] == [17]
    told = [entry.text for entry in campaign.entries()][-2:]
    assert [text.partition(":")[0] for text in told] == ["Undone", "Redone"]
    assert not any("15" in text for text in told)
    assert "nothing to redo" in cli.refusal("redo")


def test_an_undone_downtime_is_named_by_its_summary(campaign):
    campaign.projects.new("map", who="Wren", check="history", total=500)
    campaign.downtime("2d", faces=[5, 6])
    campaign.undo()
    assert campaign.log().entries[-1].text == (
        "Undone: Downtime of 2 days. It is now day 2. (and 2 more entries)"
    )


def test_news_since_the_gm_looked_refuses_it(campaign):
    campaign.undo()
    with pytest.raises(NotAllowedError, match="Something new"):
        campaign.redo(seen=campaign.latest - 1)


def test_a_newcomer_comes_back_with_their_link(campaign):
    first = token(campaign)
    campaign.undo()
    assert campaign.links.find(first) is None
    campaign.redo()
    assert token(campaign) == first


def test_namesakes_never_share_a_link_however_far_it_goes(campaign):
    campaign.party.remove("Wren")
    campaign.party.add("wren.toml")
    second = token(campaign)
    campaign.undo()
    campaign.undo()
    first = token(campaign)
    assert campaign.links.find(second) is None
    campaign.redo()
    campaign.redo()
    assert (token(campaign), campaign.links.find(first)) == (second, None)


def test_an_undo_that_kept_no_rows_is_not_half_redone(campaign):
    campaign.purse("Wren", add=5)
    campaign.undo()
    campaign.export("new.json")
    *earlier, undo, end = Path("new.json").read_text().splitlines()
    as_before = (
        undo[: undo.index('"reversal"')] + '"reversal":[],' + undo[undo.index('"entries"') :]
    )
    Path("old.json").write_text("\n".join([*earlier, as_before, end]))
    with (
        Campaign.from_export("old.json", "old") as old,
        pytest.raises(NotAllowedError, match="older"),
    ):
        old.redo()
