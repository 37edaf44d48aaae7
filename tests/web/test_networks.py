"""The table as phones really reach it: across a network, and through an HTTPS proxy."""

import json
import os
import ssl
import subprocess
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from playing import MONK, build, follow, newest, press, saved
from playwright.sync_api import expect
from running import Table, background, free_port, program

LAPTOP, PHONE = "192.168.77.1", "192.168.77.2"


def short_evening(gm, visit, address, **device):
    """A newcomer joins, and each side's rolls reach the other as they are made."""
    follow(gm, "Links")
    press(gm, "Invite a new player")
    link = gm.locator("dialog input").input_value()
    assert link.startswith(f"{address}/#seat=")
    press(gm, "Copy")
    expect(gm.get_by_role("button", name="Copied")).to_be_visible()
    press(gm, "Close")
    follow(gm, "Table")
    player = visit(link, phone=True, **device)
    build(player, "Al", MONK)
    press(gm, "Ask the players")
    press(player, "Answer")
    expect(gm.locator(".request")).to_contain_text("Al: ")
    press(gm, "Roll for the rest")
    expect(player.locator("#latest")).to_contain_text("The group")
    return player


def test_behind_caddy(campaign, visit, folder):
    outer, inner = free_port(), free_port()
    address = f"https://localhost:{outer}"
    Path("Caddyfile").write_text(
        "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n}\n"
        f"{address} {{\nbind 127.0.0.1\nreverse_proxy 127.0.0.1:{inner}\n}}\n"
    )
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    caddy = [program("caddy"), "run", "--config", "Caddyfile"]
    with (
        Table("serve", "--url", address, port=inner) as table,
        background(*caddy, env=home, stderr=subprocess.PIPE, text=True) as proxy,
    ):
        assert any("certificate obtained" in line for line in proxy.stderr)
        gm = visit(table.link("gm")["link"], ignore_https_errors=True)
        player = short_evening(gm, visit, address, ignore_https_errors=True)

        # The proxy's own answer, while the table is down, must not be taken for the table's.
        table.stop()
        expect(player.locator("#connection")).to_have_text("Reconnecting…")
        campaign.roll("d6 # meanwhile")
        table.start(inner)
        expect(player.locator("#latest")).to_contain_text("meanwhile")

        follow(gm, "Campaign")
        gm.on("dialog", lambda question: question.accept())
        gm.get_by_label("A backup").set_input_files(saved(gm, "Download a backup"))
        press(gm, "Restore it")
        expect(gm.get_by_role("alert")).to_contain_text("is restored")

        trust = ssl.create_default_context(cafile="caddy/pki/authorities/local/root.crt")
        headers = {"Authorization": f"Bearer {table.link('Wren')['token']}"}
        with (
            httpx.Client(verify=trust, headers=headers, trust_env=False) as client,
            client.stream("GET", f"{address}/api/events") as stream,
        ):
            campaign.roll("7")
            line = next(each for each in stream.iter_lines() if each.startswith("data: "))
        assert json.loads(line[6:])["total"] == 7


@pytest.fixture
def home_network():
    """Two machines, joined by one cable and to nothing else. Gives the prefix to run on each."""
    ip = program("ip")
    names = [f"rollwright-{os.getpid()}-{each}" for each in ("laptop", "phone")]
    with ExitStack() as made:
        for name in names:
            if (done := subprocess.run([ip, "netns", "add", name], capture_output=True)).returncode:
                pytest.skip(f"no network namespace can be made here: {done.stderr.decode()}")
            made.callback(subprocess.run, [ip, "netns", "delete", name], check=True)
        steps = [f"-n {names[0]} link add lan type veth peer name lan netns {names[1]}"]
        for name, address in zip(names, (LAPTOP, PHONE), strict=True):
            steps += [f"-n {name} address add {address}/24 dev lan"]
            steps += [f"-n {name} link set {device} up" for device in ("lan", "lo")]
        for step in steps:
            subprocess.run([ip, *step.split()], check=True)
        yield [(ip, "netns", "exec", name) for name in names]


@pytest.fixture
def browsers(home_network, browser, chromium_path):
    with ExitStack() as opened:
        found = []
        for prefix in home_network:
            (script := Path(prefix[-1])).write_text(
                f'#!/bin/sh\nexec {" ".join(prefix)} {chromium_path} "$@"'
            )
            script.chmod(0o700)
            there = browser.browser_type.launch(
                executable_path=script.absolute(), args=["--no-proxy-server"]
            )
            found.append(opened.enter_context(there))
        yield found


@pytest.mark.parametrize("options", [["--lan"], []])
def test_from_another_machine(options, campaign, home_network, browsers, visit):
    laptop, phone = browsers
    with Table("serve", *options, prefix=home_network[0]) as table:
        gm, address = visit(table.link("gm")["link"], on=laptop), f"http://{LAPTOP}:{table.port}"
        if not options:
            with pytest.raises(Exception, match="CONNECTION_REFUSED"):
                visit(address, on=phone)
            follow(gm, "Links")
            gm.once("dialog", lambda question: question.accept())
            press(gm, "Let phones join")
            expect(gm.get_by_role("alert")).to_contain_text(address)
        player = short_evening(gm, visit, address, on=phone)
        assert not player.evaluate("isSecureContext")
        press(player, "d20")
        expect(newest(gm)).to_contain_text("1d20")
