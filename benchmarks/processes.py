"""Times whole processes."""

import subprocess
import sys
from pathlib import Path
from statistics import median

ROLLWRIGHT = str(Path(sys.executable).with_name("rollwright"))

# A child's peak memory starts from its parent's, so a small parent launches it.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


def run(command):
    """The seconds and the megabytes that one process takes."""
    output = subprocess.check_output([sys.executable, "-S", "-c", _LAUNCHER, *command], text=True)
    seconds, peak = output.split()
    return float(seconds), int(peak) * _BYTES_PER_UNIT / 1e6


def in_turns(commands, runs):
    """Each command's median seconds and most megabytes. Taking turns shares out any noise."""
    rounds = [[run(command) for command in commands] for _ in range(runs)]
    return [
        (median(seconds for seconds, _ in results), max(megabytes for _, megabytes in results))
        for results in zip(*rounds, strict=True)
    ]
