"""Starts the command line, with the web table's commands wired in."""

import gc
import os
import signal
import sys
from io import TextIOWrapper
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from click import Group


def command_line() -> "Group":
    from rollwright.cli.app import COMMANDS, app

    COMMANDS.update(serve="..serving.serve_command", demo="..serving.demo_command")
    return app


def main() -> None:
    # Imports and large results hold no garbage, and searching them would cost a tenth of the time.
    gc.set_threshold(100_000)
    if sys.stdout is None or sys.stderr is None:  # closed, or under Windows with no console
        nowhere = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115, PTH123 - slow import
        sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
    if isinstance(sys.stdout, TextIOWrapper):
        # A name that the console cannot encode must not lose the roll.
        sys.stdout.reconfigure(errors="replace")
    _stop_as_on_ctrl_c("SIGTERM", "SIGHUP")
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
    finally:
        gc.freeze()  # or Python would search it all once more as it ends


def _stop_as_on_ctrl_c(*names: str) -> None:
    """So that a closed terminal or a shutdown never stops us in the middle of a write."""
    for name in names:
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) == signal.SIG_DFL:  # nohup has it ignored
            signal.signal(number, signal.default_int_handler)


if __name__ == "__main__":
    main()
