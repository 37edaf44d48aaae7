"""Runs `rollwright` with discord.py pointed at the fake on a port, and refuses any other host.

python on_loopback.py PORT serve --discord
"""

import os
import sys


def refuse_other_hosts(event, arguments):
    address = {"socket.connect": arguments[1:], "socket.getaddrinfo": [arguments]}.get(event)
    if address and isinstance(address[0], tuple) and address[0][0] != "127.0.0.1":
        print(f"A connection to {address[0][0]} was tried.", file=sys.stderr, flush=True)
        os._exit(3)  # the bot would take an exception for an outage, and try again


def use_fake(port):
    import discord
    from yarl import URL

    sys.addaudithook(refuse_other_hosts)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/gateway")


if __name__ == "__main__":
    from rollwright.__main__ import main

    use_fake(sys.argv.pop(1))
    main()
