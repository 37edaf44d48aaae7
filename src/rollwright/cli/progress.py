"""Shows on a terminal that a slow command is still at work, and how far it has come."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.25
_WIDTH = 30


class _Progress:
    """Not Rich's, whose import would crawl in a thread while the command holds Python's lock."""

    def __init__(self) -> None:
        self._share: float | None = None
        self._hidden = Event()
        self._drawer: Thread | None = None

    @contextmanager
    def shown(self) -> Iterator[None]:
        if sys.stderr.isatty():
            self._share, self._hidden = None, Event()
            self._drawer = Thread(target=self._draw, daemon=True)
            self._drawer.start()
        try:
            yield
        finally:
            self.hide()

    def reach(self, share: float) -> None:
        self._share = share

    def hide(self) -> None:
        """For good, since something else is about to use the terminal."""
        self._hidden.set()
        if self._drawer:
            self._drawer.join()

    def _draw(self) -> None:
        start = monotonic()
        if self._hidden.wait(_QUIET_SECONDS):
            return
        while not self._hidden.is_set():
            done = "" if self._share is None else f", {self._share:.0%}"
            _overwrite(f"Working: {monotonic() - start:.0f} s{done}")
            self._hidden.wait(_REDRAW_SECONDS)
        _overwrite("")


def _overwrite(line: str) -> None:
    print(f"\r{line:<{_WIDTH}}\r", end="", file=sys.stderr, flush=True)


progress = _Progress()
