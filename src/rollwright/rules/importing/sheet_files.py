"""Imports characters as sheet files."""

from collections.abc import Callable, Container
from contextlib import suppress
from functools import partial
from os import PathLike
from os.path import lexists, relpath
from pathlib import Path

from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.errors import NotAllowedError, RollwrightError, some_of
from rollwright.files.contents import AnyFile
from rollwright.files.toml import read_text
from rollwright.files.writing import file_name, file_names, new_files
from rollwright.remedies import Remedy
from rollwright.rules.importing.fifth_edition import USUAL_RULES
from rollwright.rules.importing.findings import Found, FoundSheet, Refused
from rollwright.rules.importing.imported import (
    Imported,
    Imports,
    all_or_none,
    refusal_of,
)
from rollwright.rules.importing.making import converted
from rollwright.rules.importing.reading import findings_in
from rollwright.rules.importing.updating import Update
from rollwright.rules.rulesets.loading import AnyRules, as_ruleset, is_built_in, ruleset_text
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.loading import accepted_rules, read_sheet_file
from rollwright.values.names import key

_ALREADY_A_SHEET = "It is a Rollwright sheet already, and can be used as it is."
_MOST_NAMED = 5
_SHARE_OF_CONVERTING = 0.7


@checked
def import_sheets(
    *files: AnyFile,
    rules: AnyRules = USUAL_RULES,
    folder: str | PathLike[str] | None = None,
    replace: bool = False,
    skip_refused: bool = False,
    dry_run: bool = False,
    progress: Callable[[float], None] | None = None,
) -> Imports:
    """Convert characters from Foundry, D&D Beyond and rosters: all of them, or none.

    files: Paths, or `FileContents`.
    rules: The rules of the new sheets.
    folder: Where to write the sheets. With None, nothing is written.
    replace: Update a character whose sheet is already there. They keep what was done to it.
    skip_refused: Take the rest, even if some files or rows are refused.
    dry_run: Do all but write.
    progress: Is given the share that is done, from 0 to 1.
    """
    ruleset, report = as_ruleset(rules), progress or (lambda _: None)
    place = None if folder is None else Path(folder)
    reference, beside = _reference(rules, ruleset, place)
    findings = findings_in(files, ruleset)
    found = [each for each in findings if isinstance(each, Found)]
    refused = [
        Refused(each.source, (_ALREADY_A_SHEET,)) if isinstance(each, FoundSheet) else each
        for each in findings
        if not isinstance(each, Found)
    ]
    taken = [Path(reference).stem] * (reference == Path(reference).name != ruleset.name)
    names = file_names([*taken, *(each.description.name for each in found)])[len(taken) :]
    there = {name for name in names if place and lexists(place / name)}
    characters: dict[str, Imported] = {}
    for done, (each, name) in enumerate(zip(found, names, strict=True)):
        report(_SHARE_OF_CONVERTING * done / len(found))
        try:
            is_update = replace and name in there
            earlier = _update(place / name, each, ruleset, names) if place and is_update else None
            characters[name] = converted(each, ruleset, reference, earlier)
        except RollwrightError as error:
            refused.append(refusal_of(each.source, each.row, error))
    if not (skip_refused and characters):
        all_or_none(refused)
    if place and not replace:
        _refuse_taken([str(place / name) for name in characters if name in there])
    if place and not dry_run:
        texts = {name: each.text for name, each in characters.items()}
        rest = 1 - _SHARE_OF_CONVERTING
        new_files(place, beside | texts, there, lambda share: report(1 - rest + rest * share))
    return Imports(_placed(characters, None if dry_run else place), tuple(refused))


def _placed(characters: dict[str, Imported], folder: Path | None) -> tuple[Imported, ...]:
    return tuple(
        replace(each, file=folder / name) if folder else each for name, each in characters.items()
    )


def _reference(given: AnyRules, rules: Ruleset, folder: Path | None) -> tuple[str, dict[str, str]]:
    """What the sheets name as their rules, and any file that must be written beside them."""
    if is_built_in(rules) or folder is None:
        return rules.name, {}
    if not isinstance(given, Ruleset):
        path = Path(given).absolute()
        with suppress(ValueError):  # no relative path leads to another Windows drive
            path = Path(relpath(path, folder))
        return path.as_posix(), {}
    name, text = file_name(rules.name), ruleset_text(rules)
    if not lexists(folder / name):
        return name, {name: text}
    if ruleset_text(as_ruleset(folder / name)) != text:
        raise NotAllowedError(
            f"{folder / name} has other rules than these.",
            Remedy("Name that file with {rules}, or choose another folder with {folder}."),
        )
    return name, {}


def _update(path: Path, found: Found, rules: Ruleset, batch: Container[str]) -> Update:
    second = path.with_name(file_names([found.description.name] * 2)[1])
    if lexists(second) and second.name not in batch:
        raise NotAllowedError(
            f"Both {path} and {second} may be theirs. Move the other out of the folder."
        )
    text = read_text(path)
    sheet = read_sheet_file(text, path, partial(_same_rules, rules, path))
    if key(sheet.name) != key(found.description.name):
        raise NotAllowedError(f"{path} is {sheet.name}'s sheet. Choose another folder.")
    return Update(text, sheet)


def _same_rules(rules: Ruleset, path: Path, reference: str) -> Ruleset:
    try:
        return accepted_rules(rules, path.parent, reference)
    except NotAllowedError:
        cause = (
            f"{path} is for {reference}, not {rules.name}. Choose those rules, or another folder."
        )
        raise NotAllowedError(cause) from None


def _refuse_taken(paths: list[str]) -> None:
    if paths:
        raise NotAllowedError(
            f"There is already {some_of(paths, _MOST_NAMED)}, so nothing was written.",
            Remedy("To update the sheets, use {replace=True}. Or choose another {folder}."),
        )
