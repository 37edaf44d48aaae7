"""Listens, and runs the table until it is stopped."""

import logging
import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Address
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
import uvicorn

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.links import Link
from rollwright.errors import NotAllowedError, quoted
from rollwright.web.app import create_app
from rollwright.web.table import Table

_LOOPBACK = "127.0.0.1"
_SECONDS_TO_FINISH = 5


def serve(
    path: Path,
    announce: Callable[[list[Link], str], None],
    *,
    port: int,
    lan: bool,
    url: str | None,
) -> None:
    """`announce` is given the links and the table's address, once connections are accepted."""
    # The worker process must not import stray modules from the campaign's folder.
    os.environ["PYTHONSAFEPATH"] = "1"
    # asyncio can warn that the worker was already gone when the server stopped it.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the file is closed
    with (
        suppress(KeyboardInterrupt),
        Campaign.open(path) as campaign,
        Campaign.open(path) as watcher,
        _listener("" if lan else _LOOPBACK, port) as listener,
    ):
        table = Table(campaign, watcher, _origin(url) if url else _own_url(listener, lan))
        # The links are secrets, so no request is logged.
        config = uvicorn.Config(
            create_app(table),
            log_level="error",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        _Server(config, table, partial(announce, campaign.links.all(), table.url)).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, table: Table, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self._announce = announce
        self._table = table

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._announce()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._table.feed.close()  # uvicorn would wait for the streams, which never end
        await super().shutdown(sockets)


def _listener(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise NotAllowedError(
            f"Port {port} cannot be used ({reason}). Choose another with --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or replies wait 40 ms
    return listener


def _own_url(listener: socket.socket, lan: bool) -> str:
    return f"http://{_lan_address() if lan else _LOOPBACK}:{listener.getsockname()[1]}"


def _lan_address() -> IPv4Address:
    """Home networks use 192.168 or 10. Containers and VPNs tend to use the other ranges."""
    own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    usable = [ip for ip in map(IPv4Address, own) if not (ip.is_loopback or ip.is_link_local)]
    if not usable:
        raise NotAllowedError("This computer is on no network. Join one, or leave out --lan.")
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
