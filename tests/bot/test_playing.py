"""Playing on Discord."""

import re
from pathlib import Path

from fake_discord import ELSEWHERE, TABLE
from hosted import BRANN, GM, STRANGER, WREN, Hosted

from rollwright import Campaign

HOSTILE = "@everyone <@2> **b** ```x [a](http://a.b) <t:1>"


def kinds(campaign):
    return [each.kind for each in campaign.entries(secrets=True)][2:]


def channel(discord):
    return "\n".join(each.text for each in discord.seen_by(None))


def test_an_evening(campaign, discord, hosted):
    rolled = discord.ask(WREN, "check", skill="ste", dc=15, faces="11")
    assert rolled.is_public
    assert "**Wren: Stealth**, 1d20 (11) + 2 + 2 + 2 = 17 against DC 15: **success**" in rolled.text
    assert "The chance of success was 60% (3/5)." in rolled.text
    discord.repeat(rolled)
    assert hosted.client("Brann").read("log")["entries"][-1]["total"] == 17

    discord.failures.append(("/channels/", 429))
    hosted.client("Brann").do("rolls", expression="1 # from the browser")
    campaign.roll("2 # from a program")
    discord.shown("from a program")
    limited, again = [at for at, _, path, _ in discord.requests if "/channels/" in path][:2]
    assert again - limited >= 0.5

    assert not discord.ask(GM, "request", skill="stealth", dc=19, hide_dc=True).is_public
    card = discord.shown("Waiting for Brann and Wren")
    discord.ask(GM, "effect add", name="guidance", who="Wren")
    discord.drop()
    answered = discord.ask(WREN, "answer", faces="11")
    discord.until(lambda: "Wren: 17, **failure**" in card.text)
    assert discord.resumes == 1

    hosted.restart()
    discord.repeat(answered)
    presses = [
        discord.press(WREN, answered.messages[0], "Wren: use Guidance", wait=False) for _ in "12"
    ]
    assert sorted(discord.answered(each).is_public for each in presses) == [False, True]
    assert "act only as Brann" in discord.ask(BRANN, "check", skill="arcana", who="Wren").text
    assert "already answered" in discord.press(WREN, card, "Answer").text
    assert discord.press(BRANN, card, "Answer").is_public
    discord.until(lambda: not card.buttons)
    assert "This request is closed." in card.text

    contest = discord.ask(GM, "contest", who="Wren", skill="stealth", against="+2", faces="9,3")
    assert "Wren wins" in contest.text
    discord.ask(GM, "purse", who="party", add="500gp")
    discord.ask(GM, "project new", name="Map", who="Wren", check="history", total=60, cost="10gp")
    assert "Progress 0 to" in discord.ask(WREN, "project work", name="map", faces="10").text
    assert "What is left" in discord.ask(WREN, "project show", name="map").text
    discord.ask(GM, "downtime", span="1d", faces="10")
    assert "Undone" in discord.ask(GM, "undo").text
    discord.shown("Undone")

    assert kinds(campaign) == [
        *("check", "roll", "roll", "request", "effect", "check", "amendment", "check", "verdict"),
        *("contest", "purse", "purse", "project", "work", "work", "downtime", "undo"),
    ]
    once = (
        "Wren: Stealth",
        "browser",
        "a program",
        "gains Guidance",
        "Amended",
        "Wren wins",
        "Undone",
    )
    places = [channel(discord).index(each) for each in once]
    assert places == sorted(places)
    assert [channel(discord).count(each) for each in once[1:]] == [1] * 6
    assert "DC 19" not in str(discord.seen_by(WREN))
    assert (discord.syncs, discord.identifies) == (1, [1, 1])


def test_seats_follow_links(campaign, discord, hosted):
    def whose(member):
        return discord.ask(member, "purse").text

    assert "does not work" in discord.ask(STRANGER, "join", link="x" * 32).text
    campaign.links.revoke(who="Wren")
    assert "no seat" in whose(WREN)
    assert "Only the GM" in discord.ask(BRANN, "seat", member=WREN, who="Wren").text
    discord.ask(GM, "seat", member=WREN, who="wr")
    assert "Wren has" in whose(WREN)
    campaign.backup("before")
    Campaign.restore("before", campaign.path)
    listing = discord.ask(GM, "seats").text
    assert f"<@{WREN}> is seated as Wren." in listing
    assert f"<#{TABLE}>" in listing
    discord.ask(GM, "unseat", member=WREN)
    discord.ask(BRANN, "leave")
    assert all("no seat" in whose(each) for each in (WREN, BRANN))
    assert discord.seen_by(None) == []


def test_a_stranger_has_only_dice_and_their_odds(campaign, discord, hosted):
    rolled = discord.ask(STRANGER, "roll", dice="3d1 + 1")
    assert rolled.is_public
    assert "= **4**" in rolled.text
    assert "58.33%" in discord.ask(STRANGER, "odds", dice="2d6", dc=7).text
    assert "at most 500 dice" in discord.ask(STRANGER, "roll", dice="9999d6").text
    campaign.requests.new("stealth")
    refusals = [
        discord.ask(STRANGER, "roll", dice="d6", secret=True),
        discord.ask(STRANGER, "sheet", who="Wren"),
        discord.press(STRANGER, discord.shown("Waiting"), "Answer"),
    ]
    assert all("no seat" in each.text and not each.is_public for each in refusals)
    assert discord.suggest(STRANGER, "check", skill="") == []
    assert kinds(campaign) == ["request"]


def test_a_player_imports_a_character_with_an_invitation(campaign, discord, hosted):
    invitation, file = campaign.links.invite().token, ("yara.json", Path("yara.json").read_bytes())
    for member in (STRANGER, 5):
        assert "/import" in discord.ask(member, "join", link=invitation).text
    assert "bad.json" in discord.ask(STRANGER, "import", file=("bad.json", b"{")).text
    assert not discord.ask(STRANGER, "import", file=file).is_public
    discord.shown("joins the party")
    assert "Yara" in discord.ask(STRANGER, "sheet").text
    assert "no seat" in discord.ask(5, "sheet").text


def test_suggestions_are_the_seats_own(campaign, discord, hosted):
    campaign.npcs.new("Bandit")
    assert discord.suggest(WREN, "check", skill="arcana,ste") == ["arcana,Stealth"]
    assert len(discord.suggest(WREN, "check", skill="")) == 25
    assert discord.suggest(WREN, "check", helper="b") == ["Brann"]
    assert discord.suggest(GM, "contest", against="b") == ["Brann", "Bandit"]
    assert discord.suggest(GM, "check", who="Bandit", skill="perc") == ["Perception"]


def test_a_refusal_is_private_and_names_the_commands_own_option(discord, hosted):
    refused = discord.ask(GM, "check", skill="thieves", who="Wren")
    assert not refused.is_public
    assert 'the "ability" option' in refused.text


def test_the_table_is_in_one_channel(campaign, discord, hosted):
    assert f"<#{TABLE}>" in discord.ask(WREN, "roll", dice="d6", channel=ELSEWHERE).text
    assert "rolls" in discord.ask(GM, "roll", dice="d6", secret=True, channel=ELSEWHERE).text
    assert "Only the GM" in discord.ask(WREN, "table", channel=ELSEWHERE).text
    discord.ask(GM, "table", channel=ELSEWHERE)
    campaign.roll("5")
    discord.until(lambda: discord.seen_by(None, ELSEWHERE))
    assert (kinds(campaign), discord.seen_by(None)) == (["roll", "roll"], [])


def test_only_the_gm_sees_a_blind_roll(campaign, discord, hosted):
    campaign.requests.new("stealth", who="Wren", dc=12, blind=True)
    answer = discord.press(WREN, discord.shown("Waiting"), "Answer").messages[0]
    assert "1d20" not in answer.text
    assert "Only the GM" in discord.press(WREN, answer, "GM: see it").text
    seen = discord.press(GM, answer, "GM: see it")
    assert "against DC 12" in seen.text
    assert not seen.is_public


def test_an_undo_opens_a_closed_card_again(campaign, discord, hosted):
    campaign.requests.new("stealth", dc=12)
    card = discord.shown("Waiting")
    assert "Only the GM" in discord.press(WREN, card, "GM: roll for the rest").text
    discord.press(GM, card, "GM: roll for the rest")
    discord.until(lambda: not card.buttons)
    campaign.undo()
    assert discord.press(WREN, discord.shown("Waiting"), "Answer").is_public


def test_long_messages_keep_their_totals_and_names_stay_text(campaign, discord, hosted):
    campaign.npcs.new(HOSTILE)
    discord.ask(GM, "roll", dice="500d1000000", note="*" * 2000, who=HOSTILE)
    total = campaign.log(last=1).entries[0].fact.roll.value
    discord.shown(f" = **{total}**")
    dropped = discord.ask(WREN, "roll", dice="500d1000kh1 # 😀").text
    assert f" = **{campaign.log(last=1).entries[0].fact.roll.value}**" in dropped
    crowd = discord.ask(GM, "check", skill="stealth", who=HOSTILE, times=1000, dc=10, secret=True)
    discord.until(lambda: "of 1000** succeeded" in crowd.text)
    assert not re.search(r"(?<!\\)(@|<|`|\[)", channel(discord) + crowd.text)


def test_every_command_answers(campaign, discord, hosted):
    campaign.effects.add("Wren", "nap", plus=1, until="rest")
    campaign.contest(0, 0, faces=[3, 3])
    for member, command, options, words in [
        (GM, "settle", {"winner": "first"}, "settles"),
        (WREN, "chance", {"skill": "stealth", "dc": "difficult"}, "65%"),
        (WREN, "odds", {"dice": "4d6kh3"}, "12.245"),
        (WREN, "effect list", {}, "Nap"),
        (GM, "rest", {}, "loses Nap"),
        (GM, "undo", {}, "Undone"),
        (GM, "redo", {}, "Redone"),
        (WREN, "effect add", {"name": "luck", "plus": "1", "until": "rest"}, "gains Luck"),
        (GM, "effect remove", {"name": "luck", "who": "Wren"}, "loses Luck"),
        (WREN, "forecast", {"skill": "arcana", "total": 100, "cost": "5gp"}, "Median"),
        (WREN, "project list", {}, "no projects"),
        (WREN, "check", {"skill": "stealth", "faces": "1"}, "= 7"),
        (GM, "amend", {"plus": "2"}, "= 9"),
        (WREN, "log", {"last": 2}, "Amended"),
    ]:
        assert words in discord.ask(member, command, **options).text, command


def test_the_bot_waits_for_a_campaign(discord):
    with Hosted(discord) as hosted:
        link = hosted.connected().link("gm")["link"]
        assert "no campaign yet" in discord.ask(GM, "join", link=link).text
        hosted.client("gm").do("campaign", rules="moves-2d6")
        hosted.seat(gm=GM)
        assert discord.ask(GM, "roll", dice="2d6").is_public
