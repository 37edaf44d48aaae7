"""A bot that is set up wrongly, a Discord that fails, and a campaign that is busy."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from fake_discord import CAN_POST, DEADLINE, ELSEWHERE, TOKEN
from hosted import BRANN, GM, STRANGER, WREN, Hosted

from rollwright import Campaign


@pytest.mark.parametrize(("token", "words"), [("", "is not set"), ("a secret\nline", "more than")])
def test_a_missing_token_is_refused_and_never_repeated(cli, monkeypatch, token, words):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    said = cli.refusal("serve --discord --port 0")
    assert words in said
    assert "secret" not in said


def test_without_the_extra_the_remedy_is_named(discord):
    script = "import sys; sys.modules['discord'] = None; import rollwright.__main__ as m; m.main()"
    done = subprocess.run([sys.executable, "-c", script, "serve", "--discord"], capture_output=True)
    assert done.returncode == 1
    assert b".[discord]" in done.stderr


def test_a_wrong_token_stops_the_bot_and_not_the_table(campaign, discord, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "wrong.token")
    with Hosted(discord) as hosted:
        said = hosted.said()
        assert "Reset Token" in said
        assert "wrong.token" not in said
        hosted.client("gm").do("rolls", expression="d6")
    assert len(discord.requests) == 1


def test_a_token_that_is_reset_during_play(discord, hosted):
    discord.drop(4004)
    assert "Reset Token" in hosted.said()


def test_the_token_is_kept_nowhere(campaign, discord, hosted):
    discord.ask(WREN, "roll", dice="d6")
    assert not any(TOKEN.encode() in each.read_bytes() for each in Path().iterdir())


def test_the_invitation_and_an_interactions_endpoint(campaign, discord):
    discord.endpoint = "https://example.invalid/"
    with Hosted(discord) as hosted:
        assert "client_id=111&scope=bot+applications.commands" in hosted.said()
        assert "clear Interactions Endpoint URL" in hosted.said()


def test_it_backs_off_while_discord_is_down_and_the_table_goes_on(campaign, discord):
    discord.is_down = True
    with Hosted(discord) as hosted:
        assert "cannot be reached" in hosted.said()
        hosted.client("gm").do("rolls", expression="d6")

        def waits():
            times = [at for at, *_ in discord.requests]
            return [b - a for a, b in pairwise(times) if b - a > 0.5]

        discord.until(lambda: len(waits()) == 2)
        discord.is_down = False
        assert [wait >= least for wait, least in zip(waits(), (1, 2), strict=False)] == [True] * 2
        hosted.connected()
        assert "connected again" in hosted.said()


def test_rolls_wait_for_a_missing_permission_and_then_come_in_order(campaign, discord, hosted):
    discord.permissions = 0
    assert "View Channel and Send Messages" in discord.ask(GM, "table").text
    campaign.roll("1 # first")
    assert "Send Messages" in hosted.said()
    own = discord.ask(WREN, "roll", dice="2 # second")
    discord.until(lambda: "cannot post" in own.text)
    assert not own.is_public
    discord.permissions = CAN_POST
    discord.shown("second")
    shown = " ".join(each.text for each in discord.seen_by(None))
    assert [word for word in shown.split() if word in ("first", "second")] == ["first", "second"]


def test_a_post_whose_answer_was_lost_is_not_made_twice(campaign, discord, hosted):
    discord.loses_next_answer = True
    campaign.roll("1 # first")
    discord.shown("first")
    campaign.roll("2 # second")
    discord.shown("second")
    assert str(discord.seen_by(None)).count("first") == 1


def test_what_was_rolled_while_the_bot_was_away_is_posted(campaign, discord, hosted):
    hosted.stop()
    campaign.once("many", lambda: str([campaign.roll(str(number)) for number in range(600)]))
    hosted.restart()
    discord.shown("**599**")
    assert "560 entries came" in discord.seen_by(None)[0].text
    assert str(discord.seen_by(None)).count(" rolls ") == 40


def test_a_roll_whose_reply_came_too_late_still_reaches_the_channel(campaign, discord, hosted):
    late = discord.ask(WREN, "roll", dice="7", wait=False)
    late.sent_at -= DEADLINE
    discord.shown("**7**")
    assert len(discord.seen_by(None)) == 1


def test_slow_work_is_deferred_privately_and_stalls_nobody(campaign, discord, hosted):
    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        secret = discord.ask(GM, "roll", dice="1 # hush", secret=True, wait=False)
        plain = discord.ask(WREN, "roll", dice="2 # aloud", wait=False)
        assert discord.suggest(WREN, "check", skill="ste") == []
        discord.until(lambda: secret.was_deferred and plain.was_deferred)
    assert "hush" in discord.answered(secret).text
    discord.shown("aloud")
    assert "hush" not in str(discord.seen_by(WREN))
    heavy = discord.ask(GM, "odds", dice="1000d20", wait=False)
    assert discord.ask(WREN, "roll", dice="d6").text
    assert "10500" in discord.answered(heavy).text


def notes_in(discord, channel=333):
    return [note for each in discord.seen_by(None, channel) for note in each.text.split('"')[1::2]]


def test_a_reply_that_never_arrived_is_posted_after_a_restart(campaign, discord, hosted):
    discord.is_down = True
    discord.ask(WREN, "roll", dice="d6", note="first", wait=False)
    discord.until(lambda: "@original" in discord.requests[-1][2])
    assert hosted.stop() == ""
    discord.is_down = False
    hosted.restart()
    campaign.roll("d6", note="second")
    discord.shown("second")
    assert notes_in(discord) == ["first", "second"]


def test_a_reply_whose_answer_was_lost_is_not_posted_again(campaign, discord, hosted):
    discord.loses_next_answer = True
    discord.ask(WREN, "roll", dice="d6", note="first")
    campaign.roll("d6", note="second")
    discord.shown("second")
    assert notes_in(discord) == ["first", "second"]


@pytest.mark.parametrize("status", [429, 404])
def test_a_later_roll_does_not_overtake_a_reply_that_is_held_up(discord, hosted, status):
    discord.failures.append(("/callback", status))
    discord.ask(WREN, "roll", dice="d6", note="first", wait=False)
    discord.until(lambda: not discord.failures)
    discord.ask(BRANN, "roll", dice="d6", note="second")
    discord.shown("second")
    assert notes_in(discord) == ["first", "second"]


def test_a_message_that_discord_refuses_holds_up_no_other(campaign, discord, hosted):
    discord.failures.append(("/channels/", 400))
    campaign.roll("d6", note="first")
    assert "Discord refused a message" in hosted.said()
    campaign.roll("d6", note="second")
    discord.shown("second")
    assert notes_in(discord) == ["second"]


def test_rolls_that_waited_follow_the_table_to_its_new_channel(campaign, discord, hosted):
    discord.failures.append(("/channels/", 403))
    campaign.roll("d6", note="waited")
    assert "rolls are waiting" in hosted.said()
    discord.ask(GM, "table", channel=ELSEWHERE)
    assert discord.until(lambda: notes_in(discord, ELSEWHERE)) == ["waited"]


def test_joining_where_the_bot_cannot_post_names_the_remedy(campaign, discord):
    with Hosted(discord) as hosted:
        hosted.connected()
        discord.permissions = 0
        assert "use /table there" in discord.ask(GM, "join", link=hosted.link("gm")["link"]).text


def test_buttons_from_before_a_restore_do_nothing(campaign, discord, hosted):
    campaign.backup("before")
    campaign.requests.new("stealth", dc=10)
    card = discord.shown("Waiting")
    stale = replace(card)
    Campaign.restore("before", campaign.path)
    discord.ask(GM, "request", skill="arcana", dc=20)
    discord.shown("Arcana")
    assert "no longer applies" in discord.press(WREN, stale, "Answer").text
    discord.until(lambda: card.text == "This request is closed.")


def test_a_second_press_does_not_spend_an_effect_with_a_longer_name(campaign, discord, hosted):
    campaign.effects.add("Wren", "luck", plus=1, optional=True, uses=2)
    campaign.effects.add("Wren", "lucky charm", plus=2, optional=True, uses=1)
    discord.shown("Charm")
    (roll,) = discord.ask(WREN, "check", skill="stealth", dc=30, faces="2").messages
    discord.press(WREN, roll, "Wren: use Luck")
    assert "Luck already counts" in discord.press(WREN, roll, "Wren: use Luck").text
    assert discord.suggest(WREN, "amend", use="") == ["Luck", "Lucky Charm"]


def test_an_outage_during_play_is_reported_and_so_is_its_end(discord, hosted):
    discord.is_down = True
    discord.drop()
    assert "Discord cannot be reached" in hosted.said()
    discord.is_down = False
    assert "connected again" in hosted.said()
    assert discord.ask(WREN, "roll", dice="d6").is_public


def test_a_session_that_discord_ends_is_begun_anew(discord, hosted):
    discord.end_session()
    assert "Discord cannot be reached" in hosted.said()
    assert "connected again" in hosted.said()
    assert (len(discord.identifies), discord.resumes) == (2, 0)


def test_switches_that_are_off_and_a_secret_that_says_so(campaign, discord, hosted):
    campaign.npcs.new("Captain")
    assert discord.ask(STRANGER, "roll", dice="d6", secret=False).is_public
    assert "This is secret" in discord.ask(GM, "roll", dice="d6", secret=True).text
    assert discord.suggest(GM, "check", who="Ca") == ["Captain"]
    assert discord.suggest(WREN, "check", who="Ca") == []
    assert "Investigation" in discord.ask(WREN, "sheet").text
