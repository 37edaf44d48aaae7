"""Turns a TOML file into plain data, or says why it cannot."""

from pathlib import Path
from typing import Any

import tomli

from rollwright.errors import FileError, quoted

MOST_BYTES = 2**20


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise FileError(str(path), [f"It cannot be read ({reason}). Check the path."]) from None
    if len(content) > MOST_BYTES:
        raise FileError(str(path), ["It is over the limit of 1 MB. Is it the right file?"])
    try:
        return tomli.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        problem = "It is not UTF-8 text. Save it again, and choose UTF-8 as the encoding."
    except tomli.TOMLDecodeError as error:
        problem = _syntax_problem(error)
    except (RecursionError, ValueError):
        problem = "It has a number far too long, or brackets far too deep. Is it the right file?"
    raise FileError(str(path), [problem])


def _syntax_problem(error: tomli.TOMLDecodeError) -> str:
    line = error.doc.split("\n")[error.lineno - 1].strip()
    if "overwrite" in error.msg or "twice" in error.msg:
        remedy = "This name is already set above. Keep one of the two."
    elif "“" in line or "”" in line or "= ‘" in line:
        remedy = 'Replace the curly quotes with straight ones: ".'
    elif "= +" in line or "= −" in line or "= –" in line:
        remedy = "Write a number with a plain sign that touches it, as in -1."
    else:
        remedy = (
            'Lines look like name = "Wren" or "sleight of hand" = 1: text, and names with '
            "spaces or apostrophes, go in quotes."
        )
    place = f"Line {error.lineno}, {quoted(line)}," if line else f"Line {error.lineno}"
    return f"{place} is not valid TOML ({error.msg}). {remedy}"
