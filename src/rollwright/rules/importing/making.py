"""Makes a legal sheet of a character that was found in a file."""

from msgspec.structs import replace

from rollwright.files.reading import Problems
from rollwright.rules.checks.ratings import rating_of, try_features
from rollwright.rules.importing.conversion import Conversion
from rollwright.rules.importing.description import BY_HAND
from rollwright.rules.importing.findings import Found
from rollwright.rules.importing.imported import Imported
from rollwright.rules.importing.sheet_text import sheet_text
from rollwright.rules.importing.updating import Update, kept_in
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.loading import read_sheet
from rollwright.rules.sheets.shape import GrantEntry, SheetFile
from rollwright.rules.sheets.sheet import Sheet


def converted(found: Found, rules: Ruleset, reference: str, update: Update | None) -> Imported:
    """`reference` is what the sheet will say under `rules`."""
    described = update.completed(found.description) if update else found.description
    conversion = Conversion(described, rules, problems := Problems(found.source))
    file, left_out = replace(conversion.sheet_keys(), rules=reference), conversion.left_out
    problems.refuse()

    def read(text: str) -> Sheet:
        return read_sheet(text, found.source, lambda _: rules, "")

    if update:
        file = update.with_choices(file, read(sheet_text(replace(file, points={}))), left_out)
    if conversion.totals:
        file = _with_totals(file, read(sheet_text(file)), conversion.totals)
    sheet = read(text := sheet_text(file))
    if any(each.does_something for each in file.grants):
        try_features(sheet)
    return Imported(
        sheet=sheet,
        text=text,
        source=found.source,
        row=found.row,
        left_out=(*dict.fromkeys(left_out),),
        is_converted=True,
        copper=described.copper,
        is_npc=described.challenge is not None,
        before=update.sheet if update else None,
        kept=tuple(kept_in(file, found.description)) if update else (),
    )


def _with_totals(file: SheetFile, sheet: Sheet, totals: dict[str, int]) -> SheetFile:
    """A grant brings each bonus to the total that was typed over it."""
    grants = (
        GrantEntry(source=BY_HAND, plus=str(lacking), skills=(name,), imported=True)
        for name, total in totals.items()
        if (lacking := total - rating_of(sheet, sheet.skills.exact(name)).bonus)
    )
    return replace(file, grants=(*file.grants, *grants))
