"""The web table with 50 open streams, beside a bare handler on the same stack."""

import asyncio
import json
import re
import sys
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from processes import ROLLWRIGHT, fetch, running
from results import duration, row, start_table, verdict

import rollwright
from rollwright.web.demo import sample_campaign

STREAMS = 50
CHECKS = 400
ROUNDS = 5
TAPS, QUIET_SECONDS = 100, 0.03
MOST_DELAY = 2
LEAST_RATIO = 0.5
MOST_MEGABYTES = 200
MOST_KILOBYTES = 150
HERE = Path(__file__).resolve().parent
STATIC = Path(rollwright.__file__).parent / "web" / "static"
CHECK = json.dumps({"who": "Quill", "skill": "stealth", "dc": 15})
KEYS = count()


def connect(server):
    return asyncio.open_connection(*server["url"].removeprefix("http://").split(":"))


def head(line, token):
    return f"{line} HTTP/1.1\r\nHost: table\r\nAuthorization: Bearer {token}\r\n"


async def follow(server, token, path):
    reader, writer = await connect(server)
    writer.write(f"{head(f'GET {path}', token)}\r\n".encode())
    await reader.readuntil(b"\r\n\r\n")
    return reader, writer


async def heard(reader):
    """The numbers of the next CHECKS events."""
    chunks, ends = [], 0
    while ends < CHECKS:
        chunks.append(await reader.read(2**16))
        ends += chunks[-1].count(b"}\n")
    return [*map(int, re.findall(rb"\nid: (\d+)\n", b"\n" + b"".join(chunks)))]


async def send_check(server, reader, writer):
    headers = f"Idempotency-Key: {next(KEYS)}\r\nContent-Length: {len(CHECK)}\r\n\r\n"
    writer.write((head("POST /api/checks", server["gm"]["token"]) + headers + CHECK).encode())
    answer = await reader.readuntil(b"\r\n\r\n")
    assert answer.startswith(b"HTTP/1.1 200"), answer
    await reader.readexactly(int(re.search(rb"content-length: (\d+)", answer)[1]))


async def send_checks(server, checks):
    reader, writer = await connect(server)
    for _ in range(checks):
        await send_check(server, reader, writer)
    writer.close()


async def rate(server, streams, senders):
    """Checks a second, until the last stream has the last one."""
    start = perf_counter()
    hearing = asyncio.gather(*(heard(reader) for reader, _ in streams))
    await asyncio.gather(*(send_checks(server, CHECKS // senders) for _ in range(senders)))
    numbers = await asyncio.wait_for(hearing, 60)
    seconds = perf_counter() - start
    # Players count without the secret entries, so the GM's numbers start higher.
    in_order = [[*range(each[0], each[0] + CHECKS)] for each in numbers]
    assert numbers == in_order, "a stream missed, doubled or swapped a roll"
    return CHECKS / seconds


async def delay(server, streams):
    """The seconds from one tap at a quiet table until the last stream has it."""
    reader, writer = await connect(server)
    await asyncio.sleep(QUIET_SECONDS)
    start = perf_counter()
    await send_check(server, reader, writer)
    for stream, _ in streams:
        await stream.readuntil(b"}\n\n")
    seconds = perf_counter() - start
    writer.close()
    return seconds


async def open_streams(server, path):
    tokens = cycle(each["token"] for each in (server["gm"], *server["players"].values()))
    return [await follow(server, token, path) for token in islice(tokens, STREAMS)]


async def compare(table, bare):
    ratios, delays, bare_streams = [], {}, await open_streams(bare, "/api/events")
    for path in ("odds?roll=1000d20", "forecast?total=10000", "compare?level=1-20"):
        fetch(table, f"/views/{path}")  # so that the worker process counts too
    for kind, path in (("JSON", "/api/events"), ("Pages' HTML", "/views/events?after=999999")):
        streams = await open_streams(table, path)
        for senders in (1, 5):
            rounds = [
                (await rate(table, streams, senders), await rate(bare, bare_streams, senders))
                for _ in range(ROUNDS)
            ]
            ours, theirs = map(median, zip(*rounds, strict=True))
            ratios.append(ours / theirs)
            row(kind, str(senders), f"{ours:.0f}", f"{theirs:.0f}", f"{ratios[-1]:.2f}")
        taps = [(await delay(table, streams), await delay(bare, bare_streams)) for _ in range(TAPS)]
        delays[kind] = [*map(median, zip(*taps, strict=True))]
        server = psutil.Process(table["pid"])
        memory = [each.memory_info().rss / 1e6 for each in (server, *server.children())]
        close(streams)
    close(bare_streams)
    return ratios, delays, memory


def close(streams):
    for _, writer in streams:
        writer.close()


def first_load(server):
    """The kilobytes of the GM's heaviest page, with every script, style and picture."""
    shared = ["/views/frame", "/views/entries", *(f"/static/{f.name}" for f in STATIC.iterdir())]
    pages = ("home", "party", "character?who=Quill", "projects", "rules", "odds", "compare")
    heaviest = max(fetch(server, f"/views/{page}") for page in pages)
    return (heaviest + sum(fetch(server, path) for path in shared)) / 1000


def report():
    start_table("The web table", "Streams", "Senders", "Checks a second", "Bare handler", "Ratio")
    with TemporaryDirectory(dir=HERE.parent / "build") as folder:
        campaign = sample_campaign(Path(folder))
        with (
            running(ROLLWRIGHT, "serve", "--campaign", campaign, "--port", "0", "--json") as table,
            running(sys.executable, HERE / "bare_table.py", Path(folder, "bare")) as bare,
        ):
            ratios, delays, memory = asyncio.run(compare(table, bare))
            kilobytes = first_load(table)
    start_table(None, "Streams", "A tap reaches them all in", "Bare handler", "Ratio")
    for kind, (ours, theirs) in delays.items():
        row(kind, duration(ours), duration(theirs), f"{ours / theirs:.2f}")
    slowest = max(ours / theirs for ours, theirs in delays.values())
    return verdict(
        f"Every roll reached all {STREAMS} streams once and in order. A tap takes at most "
        f"{slowest:.2f} times the bare time (goal {MOST_DELAY}). "
        f"At least {min(ratios):.2f} "
        f"of the bare rate (goal {LEAST_RATIO}), in {sum(memory):.0f} MB, of which the worker has "
        f"{sum(memory[1:]):.0f} (goal {MOST_MEGABYTES}), with a first load of {kilobytes:.0f} KB "
        f"(goal {MOST_KILOBYTES})",
        slowest <= MOST_DELAY
        and min(ratios) >= LEAST_RATIO
        and sum(memory) < MOST_MEGABYTES
        and kilobytes < MOST_KILOBYTES,
    )
