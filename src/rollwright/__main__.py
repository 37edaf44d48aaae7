"""Starts the command line, with the web table's commands wired in."""

import gc
import os
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from click import Group


def command_line() -> "Group":
    from rollwright.cli.app import COMMANDS, app

    COMMANDS.update(serve=".serving.serve_command", demo=".serving.demo_command")
    return app


def main() -> None:
    # Imports and large results hold no garbage, and searching them would cost a tenth of the time.
    gc.set_threshold(100_000)
    if sys.stdout is None or sys.stderr is None:  # closed, or under Windows with no console
        nowhere = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
        sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
    if isinstance(sys.stdout, TextIOWrapper):
        # A name that the console cannot encode must not lose the roll.
        sys.stdout.reconfigure(errors="replace")
    try:
        app = command_line()
        gc.freeze()
        app(prog_name="rollwright")
    except KeyboardInterrupt:  # before Click has begun to listen for it
        sys.exit("Aborted!")
    except OSError as error:  # files have their own refusals, so this is most likely the output
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try the output again
        sys.exit(
            f"Error: The system refused a write or a read ({error}). Check where the output goes."
        )


if __name__ == "__main__":
    main()
