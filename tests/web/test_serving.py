"""Starting and stopping."""

import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from time import sleep

import pytest
from running import Table

from rollwright import Campaign


def refusal(*options):
    command = [sys.executable, "-m", "rollwright", "serve", *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def test_it_prints_one_line_and_keeps_its_links(table):
    links = table.links
    assert [*links["players"]] == ["Brann", "Wren"]
    assert links["gm"]["link"] == f"{links['url']}/#seat={links['gm']['token']}"
    table.stop()
    table.start(table.port)
    assert table.links == links


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere only 127.0.0.1 is loopback")
def test_it_listens_on_one_loopback_address(table):
    assert table.url.startswith("http://127.0.0.1:")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", table.port))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_it_stops_quietly_with_a_stream_open_and_leaves_one_file(how, campaign):
    campaign.close()
    with Table() as table, (gm := table.client("gm")).events() as events:
        gm.do("odds", expression="d6")
        assert (table.stop(how), table.process.returncode) == ("", 0)
        assert [*events] == []
    assert [path.name for path in Path().glob("campaign*")] == ["campaign.rollwright"]


@pytest.mark.parametrize("how", [signal.SIGHUP, signal.SIGKILL])
def test_however_it_ends_the_one_file_has_the_whole_evening(how, table, gm):
    gm.do("purse", who="Wren", add=7)
    shutil.copy("campaign.rollwright", "during")
    table.stop(how)
    Path("campaign.rollwright").rename("after")
    for file in ("during", "after"):
        with Campaign.open(file) as copy:
            assert copy.purse("Wren").gp == 7
    assert [*Path().glob("campaign*")] == []


def test_a_campaign_that_is_renamed_while_served_takes_no_change_until_it_is_back(gm):
    with gm.events() as events:
        Path("campaign.rollwright").rename("renamed")
        assert "moved or deleted" in gm.refused(503, "purse", who="Wren", add=7)
        Path("renamed").rename("campaign.rollwright")
        assert gm.do("purse", who="Wren", add=1)["gp"] == next(events)["gp"] == 1


def test_a_campaign_that_is_damaged_while_served_is_unavailable(gm):
    Path("campaign.rollwright").write_bytes(b"nonsense" * 999)
    assert gm.get("/api/me").status_code == 503


def test_a_campaign_is_restored_while_served(cli, gm, player):
    cli.text("campaign backup good")
    gm.do("purse", who="Wren", add=777)
    with player.events() as events:
        cli.text("campaign restore good")
        assert [*events] == []
    assert gm.do("purse", who="Wren", add=1)["gp"] == player.read("purse")["gp"] == 1


def test_it_stops_quietly_though_phones_have_stalled(campaign, table):
    head = f"HTTP/1.1\r\nHost: table\r\nAuthorization: Bearer {table.link('gm')['token']}\r\n"
    for _ in range(60):
        campaign.roll("5000d6")
    with socket.socket() as unread, socket.socket() as unsent:
        for phone, request in (
            (unread, f"GET /api/events?after=0 {head}\r\n"),
            (unsent, f"POST /api/rolls {head}Content-Length: 99\r\n\r\n{{"),
        ):
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            phone.connect(("127.0.0.1", table.port))
            phone.sendall(request.encode())
        while b"data: " not in unread.recv(1024):
            pass
        table.process.send_signal(signal.SIGINT)
        assert (table.stop(signal.SIGINT), table.process.returncode) == ("", 0)


def test_links_that_are_sent_to_a_file_are_for_its_owner_alone(campaign):
    file = Path("links.json")
    file.touch()
    file.chmod(0o644)
    command = [sys.executable, "-m", "rollwright", "serve", "--port", "0", "--json"]
    with file.open("w") as output, subprocess.Popen(command, stdout=output) as server:
        while not file.stat().st_size and server.poll() is None:
            sleep(0.05)
        server.terminate()
    assert ("token" in file.read_text(), file.stat().st_mode & 0o777) == (True, 0o600)


def test_a_stray_module_beside_the_campaign_is_not_run(gm):
    Path("pickle.py").write_text("raise SystemExit")
    assert gm.do("odds", expression="d6")["max"] == 6


def test_links_can_name_a_proxy(campaign):
    with Table("serve", "--url", "https://table.example.org/") as table:
        assert table.link("Wren")["link"].startswith("https://table.example.org/#seat=")
    assert "no path" in refusal("--port", "0", "--url", "https://example.org/table")


def test_what_stops_it_from_starting(table):
    assert "Choose another with --port" in refusal("--port", str(table.port))
    assert "folder does not exist" in refusal("--port", "0", "--campaign", "typo/campaign")
    assert "not a Rollwright campaign" in refusal("--port", "0", "--campaign", "wren.toml")


def test_the_demo_leaves_nothing_behind(folder, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(folder))
    before = {*folder.iterdir()}
    with Table("demo") as table:
        assert table.client("Tam").do("checks", skill="perception", faces=[10, 1])["total"] == 17
        assert {*folder.iterdir()} != before
    assert {*folder.iterdir()} == before
