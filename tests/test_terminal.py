"""The installed command as a real process: on a terminal, in a pipe, and under completion."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "rollwright"]
CHECK = ["check", "wren.toml", "stealth", "--dc", "15", "--advantage", "--faces", "9,2"]
needs_terminal = pytest.mark.skipif(not hasattr(os, "openpty"), reason="no pseudo-terminal here")


def piped(*arguments, **environment):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, env=os.environ | environment)


def on_terminal(*arguments, **environment):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm"} | environment
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode()


@needs_terminal
def test_a_terminal_gets_colour_unless_it_is_declined():
    assert "\x1b[32m\x1b[1mSuccess" in on_terminal(*CHECK)
    assert "\x1b[2m~2~" in on_terminal(*CHECK)
    assert "\x1b[" in on_terminal("sheet", "show", "wren.toml")
    assert "\x1b" not in on_terminal(*CHECK, NO_COLOR="1")
    assert "\x1b" not in on_terminal("odds", "2d6", "--dc", "7", NO_COLOR="1")


def test_a_pipe_gets_plain_text_that_still_shows_dropped_dice():
    shown = piped(*CHECK).stdout
    assert b"(9, ~2~)" in shown
    assert b"\x1b" not in shown


@needs_terminal
@pytest.mark.parametrize("command", ["check x.toml lore", "sheet show x.toml", "check x.toml zzz"])
def test_a_name_stays_text(command):
    trick = r"\u001b]0;title\u0007[bold]:smile:"
    Path("x.toml").write_text(
        f'name = "{trick}"\nrules = "d20-plus"\n[attacks."{trick}"]\nabilities = ["str"]'
    )
    shown = on_terminal(*command.split(), NO_COLOR="1", COLUMNS="110")
    assert r"\x1b]0;title\x07[bold]:smile:" in shown
    assert "\x1b" not in shown


def test_a_console_that_is_not_utf8_still_gets_its_answer():
    done = piped("odds", "d4[火]", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"####" in done.stdout


def test_a_closed_pipe_ends_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "roll", "d6", "--times", "20000"], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("check wren.toml st", {"stealth", "strength", "strength-save"}),
        ("check wren.toml sm", {"smiths-tools"}),
        ("check pat.toml fl", {"flame-lash"}),
        ("check wren.toml athletics,ac", {"athletics,acrobatics"}),
        ("check pat.toml lore --ability wi", {"wisdom", "willpower"}),
        ("check +2 --dc very", {"very-easy", "very-difficult"}),
        ("check missing.toml s", set()),
        ("contest wren.toml stealth v", {"vs"}),
        ("contest wren.toml stealth vs pat.toml lo", {"lore", "longbow"}),
        ("rules show d2", {"d20-plus"}),
        ("check Wren ste", {"stealth"}),
        ("purse b", {"brann"}),
        ("project work a", {"armor"}),
    ],
)  # fmt: skip
def test_completion_knows_the_sheet(typed, offered, campaign):
    campaign.projects.new("armor", who="Brann", template="plate-armor")
    done = piped(
        _ROLLWRIGHT_COMPLETE="bash_complete",
        COMP_WORDS=f"rollwright {typed}",
        COMP_CWORD=str(len(typed.split())),
    )
    assert done.stderr == b""
    assert {line.partition(",")[2] for line in done.stdout.decode().split()} == offered


@needs_terminal
def test_slow_work_shows_progress_and_ctrl_c_ends_it_cleanly():
    os.mkfifo("slow.toml")  # reading it waits for ever
    ours, theirs = os.openpty()
    command = [*COMMAND, "sheet", "show", "slow.toml"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs) as process:
        assert b"Working: " in os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == (b"", 1)
    assert os.read(ours, 4096).endswith(b" \r\r\nAborted!\r\n")
    for end in (ours, theirs):
        os.close(end)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
def test_output_that_cannot_be_written_is_explained():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, *CHECK], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "Error: The system refused a write or a read ([Errno 28] No space left on device). "
        "Check where the output goes."
    ]


@needs_terminal
def test_a_command_with_no_output_at_all_still_runs(campaign):
    command = [*COMMAND, "check", "Wren", "stealth"]
    assert subprocess.run(command, preexec_fn=lambda: os.closerange(1, 3)).returncode == 0
    assert campaign.log().entries[-1].kind == "check"


@needs_terminal
def test_an_export_can_be_imported_from_a_pipe(campaign, cli):
    export = cli.text("campaign export")
    command = [*COMMAND, "campaign", "import", "/dev/stdin", "--campaign", "copy"]
    subprocess.run(command, input=export, text=True, check=True)
    assert cli.text("campaign export --campaign copy") == export


def test_a_narrow_table_uses_all_its_width(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert "37.5%" in cli.text("odds 2d4 1d8 3d6 --dc 6")
