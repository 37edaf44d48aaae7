"""Prints pip constraints that hold each runtime dependency at its declared minimum."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]

extras = project["optional-dependencies"]

for requirement in project["dependencies"] + extras["discord"] + extras["plot"]:
    # A constraint may not name extras. It needs no marker, as it installs nothing by itself.
    found = re.match(r"([\w.-]+)[^;]*>=\s*([\w.]+)", requirement)
    if not found:
        sys.exit(f"{requirement} needs a minimum, written with >=")
    print("==".join(found.groups()))
