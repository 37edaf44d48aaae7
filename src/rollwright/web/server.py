"""Listens, and runs the table until it is stopped."""

import asyncio
import logging
import os
import signal
import socket
from collections.abc import Callable, Coroutine
from contextlib import closing, suppress
from functools import partial
from ipaddress import IPv4Address
from pathlib import Path
from types import FrameType
from typing import TypeAlias
from urllib.parse import urlsplit

import ifaddr
import uvicorn

from rollwright.campaign.store import Store
from rollwright.errors import NotAllowedError, quoted
from rollwright.files.writing import refuse_unless_free
from rollwright.remedies import Remedy
from rollwright.web.app import create_app
from rollwright.web.pages.query import Site
from rollwright.web.table import LiveTable

Companion: TypeAlias = Callable[[LiveTable], Coroutine[None, None, None]]

_LOOPBACK = "127.0.0.1"
_SECONDS_TO_FINISH = 1


def serve(
    path: Path,
    announce: Callable[[LiveTable], None],
    beside: Companion | None = None,
    *,
    port: int,
    lan: bool,
    url: str | None,
) -> None:
    """`announce` is called once connections are accepted, and then whatever runs `beside` it.

    The campaign need not exist yet.
    """
    # The worker process must not import stray modules from the campaign's folder.
    os.environ["PYTHONSAFEPATH"] = "1"
    # asyncio can warn that the worker was already gone when the server stopped it.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    if awaited := not os.path.lexists(path):
        refuse_unless_free(path)
    with (
        suppress(KeyboardInterrupt),
        closing(Store(path, awaited=awaited)) as store,
        _listener("" if lan else _LOOPBACK, port) as listener,
    ):
        port = listener.getsockname()[1]
        address = _origin(url) if url else f"http://{_lan_address() if lan else _LOOPBACK}:{port}"
        table = LiveTable(store, Site(address, is_shared=lan or bool(url)))
        table.links()  # a campaign that cannot be written is refused before the table opens
        _Server(table, port, partial(announce, table), beside).run([listener])


class _Server(uvicorn.Server):
    def __init__(
        self, table: LiveTable, port: int, announce: Callable[[], None], beside: Companion | None
    ) -> None:
        # The links are secrets, so no request is logged.
        app = create_app(table)
        super().__init__(
            uvicorn.Config(app, log_level="error", access_log=False, server_header=False)
        )
        self._announce = announce
        self._beside = beside
        self._companions: list[asyncio.Task[None]] = []
        self._table = table
        self._port = port
        table.listen_on_network = self._listen_on_network

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # uvicorn listens for the other two itself. Under nohup, a hang-up stays ignored.
        if (hang_up := getattr(signal, "SIGHUP", None)) and callable(signal.getsignal(hang_up)):
            signal.signal(hang_up, self.handle_exit)
        self._announce()
        if self._beside:
            self._companions.append(asyncio.create_task(self._beside(self._table)))

    async def _listen_on_network(self) -> None:
        if self._table.site.is_shared:
            return
        listener = _listener(host := str(_lan_address()), self._port)
        self._table.site = Site(f"http://{host}:{self._port}", is_shared=True)
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        connect = partial(
            protocol,
            config=self.config,
            server_state=self.server_state,
            app_state=self.lifespan.state,
        )
        self.servers.append(await asyncio.get_running_loop().create_server(connect, sock=listener))

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A second Ctrl-C is the same as the first, so that a change under way is finished."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._table.feed.close()  # uvicorn would wait for the streams, which never end
        asyncio.get_running_loop().call_later(_SECONDS_TO_FINISH, self._hang_up)
        for each in self._companions:
            each.cancel()
        await super().shutdown(sockets)
        await asyncio.gather(*self._companions, return_exceptions=True)

    def _hang_up(self) -> None:
        """A phone that has stopped reading, or sending, would keep us waiting for good."""
        for connection in [*self.server_state.connections]:
            connection.transport.abort()


def _listener(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise NotAllowedError(
            f"Port {port} cannot be used ({reason}).", Remedy("Choose another with {port}.")
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or replies wait 40 ms
    return listener


def _lan_address() -> IPv4Address:
    """Home networks use 192.168 or 10. Containers and VPNs tend to use the other ranges."""
    own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    usable = [ip for ip in map(IPv4Address, own) if not (ip.is_loopback or ip.is_link_local)]
    if not usable:
        raise NotAllowedError(
            "This computer is on no network. Join one.", Remedy("Or leave out {lan}.")
        )
    return max(usable, key=lambda ip: (ip.packed[0] == 192, ip.packed[0] == 10, ip.is_private))


def _origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.strip().rstrip("/"))
        if parts.scheme in ("http", "https") and parts.hostname and not any(parts[2:]):
            return f"{parts.scheme}://{parts.netloc}"
    raise NotAllowedError(
        f"{quoted(url)} cannot be the table's address. Give one with no path, such as "
        "https://table.example.org."
    )
