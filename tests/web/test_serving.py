"""Starting and stopping."""

import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from running import Table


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


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_quietly_with_a_stream_open_and_leaves_one_file(how, campaign):
    campaign.close()
    with Table() as table, (gm := table.client("gm")).events() as events:
        gm.do("odds", expression="d6")
        assert (table.stop(how), table.process.returncode) == ("", 0)
        assert [*events] == []
    assert [path.name for path in Path().glob("campaign*")] == ["campaign.rollwright"]


def test_a_stray_module_beside_the_campaign_is_not_run(gm):
    Path("pickle.py").write_text("raise SystemExit")
    assert gm.do("odds", expression="d6")["max"] == 6


def test_links_can_name_a_proxy(campaign):
    with Table("serve", "--url", "https://table.example.org/") as table:
        assert table.link("Wren")["link"].startswith("https://table.example.org/#seat=")
    assert "no path" in refusal("--port", "0", "--url", "https://example.org/table")


def test_what_stops_it_from_starting(table):
    assert "Choose another with --port" in refusal("--port", str(table.port))
    assert "no campaign at typo" in refusal("--campaign", "typo")


def test_the_demo_leaves_nothing_behind(folder, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(folder))
    before = {*folder.iterdir()}
    with Table("demo") as table:
        assert table.client("Tam").do("checks", skill="perception", faces=[10, 1])["total"] == 17
        assert {*folder.iterdir()} != before
    assert {*folder.iterdir()} == before
