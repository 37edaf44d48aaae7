"""Offers to open a page, to someone who sits at a desktop."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from rollwright.cli.output import print_report
from rollwright.present.report import strong


def offer_browser(address: Callable[[], str]) -> None:
    """It returns at once. Each press of Enter opens the `address`."""
    if not _is_at_a_desktop():
        return
    if from_background := getattr(signal, "SIGTTIN", None):  # or reading would stop the program
        signal.signal(from_background, signal.SIG_IGN)
    print_report([(strong("Press Enter to open the GM's page in your browser."),)])
    Thread(target=_open_on_enter, args=[address], daemon=True).start()


def _is_at_a_desktop() -> bool:
    has_screen = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & {
        *os.environ
    }
    return bool(has_screen) and os.isatty(0) and os.isatty(1) and "SSH_CONNECTION" not in os.environ


def _open_on_enter(address: Callable[[], str]) -> None:
    import webbrowser  # slow to import

    with suppress(OSError):
        while os.read(0, 1024):  # sys.stdin has a lock, which Python needs in order to exit
            if not webbrowser.open(address()):
                print_report([("No browser could be opened. Copy the GM's link into one.",)])
