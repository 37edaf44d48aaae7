"""Applies changes to a sheet's text, and lets only legal sheets through."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct
from tomlkit.exceptions import TOMLKitError

from rollwright.errors import FileError, NotAllowedError
from rollwright.rules.checks.ratings import try_features
from rollwright.rules.editing import origins, writes
from rollwright.rules.editing.changes import Change, Grant, LevelDown, LevelUp, Revise, Spend
from rollwright.rules.editing.document import Document
from rollwright.rules.sheets.loading import read_sheet
from rollwright.rules.sheets.sheet import Sheet


class Editor(Struct, frozen=True):
    """A legal sheet with its text. Each change gives a new one."""

    text: str
    sheet: Sheet

    def apply(self, *changes: Change) -> "Editor":
        editor = self
        for change in changes:
            (steps,) = (each for kind, each in _STEPS.items() if isinstance(change, kind))
            editor = editor.rewritten(*(partial(step, change=change) for step in steps))
        if editor.sheet.features != self.sheet.features or editor.sheet.level != self.sheet.level:
            try_features(editor.sheet)
        return editor

    def rewritten(self, *steps: Callable[[Document, Sheet], None]) -> "Editor":
        """Each write sees the sheet as the one before it left it."""
        editor, document = self, None
        for write in steps:
            try:
                document = document or Document(editor.text)  # slow, so kept while it is unchanged
                write(document, editor.sheet)
                text = document.text
            except TOMLKitError as error:
                raise NotAllowedError(
                    f"{self.sheet.name}'s file is laid out in a way that cannot be edited "
                    f"({error}). Make this change by hand."
                ) from None
            if text != editor.text:
                editor, document = Editor(text, self._read(text)), None
        return editor

    def _read(self, text: str) -> Sheet:
        sheet = self.sheet
        try:
            return read_sheet(text, sheet.name, lambda _: sheet.rules, sheet.name)
        except FileError as error:
            raise _as_refusal(error, sheet) from None


def _as_refusal(error: FileError, sheet: Sheet) -> NotAllowedError:
    """Whoever asked for a change sees no file, so this speaks of none."""
    reasons = " ".join(problem.split(": ", 1)[-1] for problem in error.problems)
    reasons = re.sub(r"put it under \[\w*(score|modifier)s\]", r"give it as a \1", reasons)
    section = re.split("[.: ]", error.problems[0])[0]
    refusal = NotAllowedError(f"{sheet.name} cannot be changed so. {reasons}")
    return refusal.about(section) if section in Revise.__struct_fields__ else refusal


# The sheet is read again after each step, since a later one needs what an earlier one did.
_STEPS: Mapping[type, tuple[Callable[..., None], ...]] = {
    LevelUp: (writes.fix_history, writes.level_up),
    LevelDown: (writes.fix_history, writes.level_down),
    Spend: (writes.fix_history, writes.spend),
    Grant: (writes.fix_history, writes.grant, writes.fix_history),
    Revise: (origins.define, writes.revise, writes.set_tiers),
}
