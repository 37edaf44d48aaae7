"""Starts the command line."""

import sys
from io import TextIOWrapper

from rollwright.cli.app import app


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        # A name that the console cannot encode must not lose the roll.
        sys.stdout.reconfigure(errors="replace")
    app(prog_name="rollwright")


if __name__ == "__main__":
    main()
