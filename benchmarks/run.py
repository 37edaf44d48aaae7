"""Times Rollwright beside its peers: python3 benchmarks/run.py [SECTION...]

The peers need versions of their own, so this installs them, and the checkout, under build/.
"""

import importlib
import os
import platform
import subprocess
import sys
import venv
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / "build" / f"benchmark-{platform.python_version()}"
PEERS = ("icepool", "dyce", "d20")
SECTIONS = (
    "checks",
    "odds",
    "features",
    "degrees",
    "rolls",
    "startup",
    "forecasts",
    "campaign",
    "compare",
    "table",
    "bot",
    "growth",
    "imports",
    "downtime",
    "limits",
)


def enter_environment():
    python = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not ENVIRONMENT.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    subprocess.run(
        [python, "-m", "pip", "install", "--quiet", f"{ROOT}[discord,plot]", *PEERS, "psutil"],
        check=True,
    )
    return subprocess.run([python, __file__, *sys.argv[1:]], check=False).returncode


def measure(sections):
    versions = ", ".join(f"{name} {version(name)}" for name in ("rollwright", *PEERS))
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {versions}")
    met = [importlib.import_module(f"time_{section}").report() for section in sections]
    return 0 if all(met) else 1


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"There is no section {unknown.pop()}. Choose from {', '.join(SECTIONS)}.")
    inside = Path(sys.prefix).resolve() == ENVIRONMENT.resolve()
    sys.exit(measure(sys.argv[1:] or SECTIONS) if inside else enter_environment())
