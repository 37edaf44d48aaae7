"""Turns a TOML file into plain data, or says why it cannot."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli

from rollwright.dice.parser import storable
from rollwright.errors import FileError, quoted

MOST_CHARACTERS = 2**20
_MOST_BYTES = 4 * (MOST_CHARACTERS + 1)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))


def read_text(path: Path) -> str:
    return file_text(read_bytes(path, _MOST_BYTES + 1), str(path))


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None


def file_text(content: bytes, file: str) -> str:
    try:  # a file that is too long may have been cut within a letter
        text = content.decode("utf-8-sig", "replace" if len(content) > _MOST_BYTES else "strict")
    except UnicodeDecodeError:
        problem = "It is not UTF-8 text. Save it again, and choose UTF-8 as the encoding."
        raise FileError(file, [problem]) from None
    return tidied(text, file)


def unreadable(path: Path, error: Exception) -> FileError:
    reason = getattr(error, "strerror", None) or error
    return FileError(str(path), [f"It cannot be read ({reason}). Check the path."])


def tidied(text: str, file: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise FileError(file, ["It is over the limit of 1 MB. Is it the right file?"])
    # Text pasted from a page or a chat is full of no-break spaces, which nobody can see.
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff")).replace("\u00a0", " ")


def toml_text(given: str | Mapping[str, object], file: str) -> str:
    """Text or keys that came in no file, as a file would hold them."""
    if not isinstance(given, str):
        import tomlkit  # slow to import

        try:
            given = tomlkit.dumps(given)
        except (TypeError, RecursionError):
            problem = "It holds None, or another value that no file can. Leave that key out."
            raise FileError(file, [problem]) from None
    return tidied(storable(given), file)


def parse_toml(text: str, file: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        problem = _syntax_problem(error)
    except (RecursionError, ValueError):
        problem = "It has a number far too long, or brackets far too deep. Is it the right file?"
    raise FileError(file, [problem])


def _syntax_problem(error: tomli.TOMLDecodeError) -> str:
    line = error.doc.split("\n")[error.lineno - 1].strip()
    if "overwrite" in error.msg or "twice" in error.msg:
        remedy = "This name is already set above. Keep one of the two."
    elif "“" in line or "”" in line or "= ‘" in line:
        remedy = 'Replace the curly quotes with straight ones: ".'
    elif re.search(r"=\s*([+−–]|-\s|0[0-9])", line):
        remedy = "Write a number with no 0 in front, and a plain sign that touches it, as in -1."
    elif "\\" in line:
        remedy = "Write a path with / between its folders, on Windows too."
    else:
        remedy = (
            'Lines look like name = "Wren" or "sleight of hand" = 1: text, and names with '
            "spaces or apostrophes, go in quotes."
        )
    place = f"Line {error.lineno}, {quoted(line)}," if line else f"Line {error.lineno}"
    return f"{place} is not valid TOML ({error.msg}). {remedy}"
