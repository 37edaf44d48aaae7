"""Starts the command line, with the web table's commands wired in."""

import gc
import sys
from io import TextIOWrapper

from rollwright.cli.app import COMMANDS, app

COMMANDS |= {"serve": ".serving.serve_command", "demo": ".serving.demo_command"}


def main() -> None:
    gc.freeze()  # collecting what the imports made would cost a tenth of a check
    gc.set_threshold(50_000)  # large results hold no cycles, and would be searched in vain
    if isinstance(sys.stdout, TextIOWrapper):
        # A name that the console cannot encode must not lose the roll.
        sys.stdout.reconfigure(errors="replace")
    app(prog_name="rollwright")


if __name__ == "__main__":
    main()
