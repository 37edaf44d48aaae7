"""Times whole processes."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from urllib.request import Request, urlopen

ROLLWRIGHT = str(Path(sys.executable).with_name("rollwright"))

# A child's peak memory starts from its parent's, so a small parent launches it.
_LAUNCHER = """
import resource, subprocess, sys, time
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
start = time.perf_counter()
done = subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
if done.returncode != int(sys.argv[1]) or b"Traceback" in done.stderr:
    sys.exit(f"{str(sys.argv[2:])[:200]} ended with {done.returncode}: {done.stderr[-500:]}")
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


def run(command, status=0):
    """The seconds and the megabytes that one process takes, with its memory capped at 2 GB."""
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, str(status)]
    output = subprocess.check_output([*launcher, *command], text=True)
    seconds, peak = output.split()
    return float(seconds), int(peak) * _BYTES_PER_UNIT / 1e6


def in_turns(commands, runs):
    """Each command's median seconds and most megabytes. Taking turns shares out any noise."""
    rounds = [[run(command) for command in commands] for _ in range(runs)]
    return [
        (median(seconds for seconds, _ in results), max(megabytes for _, megabytes in results))
        for results in zip(*rounds, strict=True)
    ]


@contextmanager
def running(*command):
    """A server, as the line that it prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline()) | {"pid": process.pid}
        finally:
            process.kill()


def fetch(server, path):
    """The size of what the GM gets at an address."""
    headers = {"Authorization": f"Bearer {server['gm']['token']}"}
    with urlopen(Request(server["url"] + path, headers=headers)) as response:
        return len(response.read())


def post(server, path, body):
    headers = {"Authorization": f"Bearer {server['gm']['token']}"}
    with urlopen(Request(server["url"] + path, body, headers)) as response:
        response.read()
