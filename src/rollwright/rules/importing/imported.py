"""An imported character: a legal sheet, with all that its report needs."""

from collections.abc import Sequence
from pathlib import Path

from rollwright.errors import FileError, RollwrightError, problems_of
from rollwright.results import Displayed
from rollwright.rules.editing.differences import SheetChange
from rollwright.rules.importing.findings import Refused
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.money import in_gold


class Imported(Displayed, frozen=True, kw_only=True):
    """One character from a file."""

    sheet: Sheet
    text: str
    """What their sheet file holds."""
    source: str
    """The file that they came from."""
    row: int | None = None
    """Their row, in a roster."""
    left_out: tuple[str, ...] = ()
    """What could not be carried over, and why."""
    is_converted: bool = False
    """False for one of our own sheets."""
    copper: int = 0
    """The coins that the file gives them."""
    is_npc: bool = False
    before: Sheet | None = None
    """The sheet that this one updates, if any."""
    kept: tuple[str, ...] = ()
    """What an update kept that the file does not have."""
    file: Path | None = None
    """Where their sheet was written, if it was."""

    @property
    def gp(self) -> float:
        return in_gold(self.copper)

    @property
    def change(self) -> SheetChange | None:
        """What an update does."""
        return SheetChange(self.before, self.sheet) if self.before else None


class Imports(Displayed, frozen=True):
    """The characters in some files, in the order read, and all that was refused."""

    characters: tuple[Imported, ...]
    refused: tuple[Refused, ...] = ()


def refusal_of(source: str, row: int | None, error: RollwrightError) -> Refused:
    problems = (f"Row {row}: {each}" if row else each for each in problems_of(error))
    return Refused(source, tuple(problems), row)


def all_or_none(refused: Sequence[Refused]) -> None:
    """Raise with every problem, if there is any."""
    sources = {each.source for each in refused}
    if len(sources) == 1:
        raise FileError(refused[0].source, [text for each in refused for text in each.problems])
    if sources:
        problems = [f"{each.source}: {text}" for each in refused for text in each.problems]
        raise FileError("This set of files", problems)
