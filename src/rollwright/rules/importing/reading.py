"""Tells what kind of file this is by what it holds, and hands it to that kind's reader."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import ValidationError

from rollwright.errors import FileError, NotAllowedError, RollwrightError, problems_of
from rollwright.files.contents import AnyFile, FileContents
from rollwright.files.toml import file_text, read_bytes
from rollwright.rules.importing.description import Description, plain_name
from rollwright.rules.importing.fifth_edition import takes_exports
from rollwright.rules.importing.findings import Finding, Found, FoundSheet, Refused
from rollwright.rules.rulesets.ruleset import Ruleset

_MOST_BYTES = 25 * 2**20
_MOST_OBJECTS = 1_000_000
"""A real export has about one for each 60 bytes."""
FORMATS = (
    "Rollwright reads a Foundry dnd5e actor (JSON), a D&D Beyond character (JSON), a roster "
    "(CSV, TSV or xlsx, with a Name column and a row for each character), and "
    "its own sheets (TOML)."
)
_JSON = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*(\{[\s\0]*[\"}]|\[[\s\0]*[{\]]|\{[\s\0]*\Z)")
_SHEET = re.compile(rb"""^(\xef\xbb\xbf)?[ \t]*["']?rules["']?[ \t]*=""", re.MULTILINE | re.I)
_OTHER_FILES = {
    b"%PDF": "It is a PDF.",
    b"\xd0\xcf\x11\xe0": "It is an old or a locked Office file. Save it as xlsx, with no password.",
    b"PK\3\4": "It is no xlsx workbook with a roster's headings, or it is damaged.",
    b"<": "It is a web page, or XML.",
}
_OTHER_TOOLS = {
    "build": "It looks like a Pathbuilder export.",
    "attribs": "It looks like a Roll20 export.",
    "schema_version": "It looks like a Roll20 export.",
    "success": "It holds no character. On D&D Beyond, make the character public and save it again.",
}
_START = 2**16


def findings_in(files: Iterable[AnyFile], rules: Ruleset) -> list[Finding]:
    found: list[Finding] = []
    for file in files:
        is_upload = isinstance(file, FileContents)
        source = (
            plain_name(file.name) or "The file" if isinstance(file, FileContents) else str(file)
        )
        try:
            if isinstance(file, FileContents):
                content = file.content
            else:
                content = read_bytes(Path(file), _MOST_BYTES + 1)
            found += _read(content, source, None if is_upload else Path(source).parent, rules)
        except RollwrightError as error:
            found.append(Refused(source, problems_of(error)))
    return found


def _read(content: bytes, source: str, folder: Path | None, rules: Ruleset) -> Sequence[Finding]:
    start, suffix = content[:_START], Path(source).suffix.lower()
    is_json = _JSON.match(start) is not None
    if not is_json and (suffix == ".toml" or _SHEET.search(start)):
        return [FoundSheet(source, file_text(content, source), folder)]
    if len(content) > _MOST_BYTES:
        raise FileError(source, ["It is over the limit of 25 MB. Is it the right file?"])
    if is_json or (suffix == ".json" and content.strip()):
        return [Found(source, _exported(content, rules))]
    from rollwright.rules.importing.roster import roster_rows  # each reader loads only if needed

    if rows := roster_rows(content, source, rules):
        return rows
    known = (cause for mark, cause in _OTHER_FILES.items() if start.startswith(mark))
    unknown = 'It has no row of headings with "Name" and one more that we know, such as "Level".'
    raise _unreadable(next(known, unknown if content.strip() else "It is empty."))


def _exported(content: bytes, rules: Ruleset) -> Description:
    from rollwright.rules.importing.beyond import beyond_description, is_from_beyond
    from rollwright.rules.importing.foundry import foundry_description, is_from_foundry

    if content.count(b"{") + content.count(b"[") > _MOST_OBJECTS:
        raise _unreadable("It has over a million parts, which no character has.")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        place = f" at line {error.lineno:,}" if isinstance(error, json.JSONDecodeError) else ""
        cause = f"Its JSON is cut short or damaged{place}. Export or download it again."
        raise _unreadable(cause) from None
    if not isinstance(data, dict):
        raise _unreadable("It holds no single character. Export each by itself.")
    try:
        if is_from_beyond(data):
            described = beyond_description(data, rules)
        elif is_from_foundry(data):
            described = foundry_description(data)
        else:
            causes = (cause for name, cause in _OTHER_TOOLS.items() if name in data)
            raise NotAllowedError(next(causes, "It is JSON, but no character that we know."))
    except (ValidationError, UnicodeError) as error:
        raise _unreadable(f"A part of it is damaged ({error}). Export it again.") from None
    except RollwrightError as error:
        raise _unreadable(error.cause) from None
    if not takes_exports(rules):
        raise NotAllowedError(
            f"It is a fifth-edition character, and {rules.name} has other abilities and skills. "
            "Use srd-5e or skill-points, or give this game's tiers in a roster."
        )
    if not described.name:
        raise NotAllowedError("The character has no name, or a very long one. Rename them first.")
    return described


def _unreadable(cause: str) -> NotAllowedError:
    return NotAllowedError(f"{cause} {FORMATS}")
