"""Makes a legal sheet of a character that was found in a file."""

from msgspec import Struct
from msgspec.structs import replace

from rollwright.files.reading import Problems
from rollwright.rules.checks.ratings import rating_of, try_features
from rollwright.rules.importing.conversion import Conversion
from rollwright.rules.importing.description import BY_HAND, Description
from rollwright.rules.importing.findings import Found
from rollwright.rules.importing.imported import Imported
from rollwright.rules.importing.sheet_text import sheet_text
from rollwright.rules.importing.updating import carried_over, keys_of, with_choices
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.loading import read_sheet
from rollwright.rules.sheets.shape import GrantEntry, SheetFile
from rollwright.rules.sheets.sheet import Sheet


class Earlier(Struct, frozen=True):
    text: str
    sheet: Sheet


def converted(found: Found, rules: Ruleset, reference: str, earlier: Earlier | None) -> Imported:
    """`reference` is what the sheet will say under `rules`."""
    described, problems = found.description, Problems(found.source)
    given = replace(described.stated, rules=reference)
    keys = keys_of(earlier.text) if earlier else None
    conversion = Conversion(
        described, rules, carried_over(keys, given) if keys else given, problems
    )
    problems.refuse()
    file, left_out = conversion.file, conversion.left_out

    def read(file: SheetFile) -> Sheet:
        return read_sheet(sheet_text(file), found.source, lambda _: rules, "")

    if earlier and keys:
        unspent = read(replace(file, name=earlier.sheet.name, points={}))
        file = with_choices(
            replace(file, name=unspent.name), unspent, keys, earlier.sheet, left_out
        )
    if described.totals:
        file = replace(file, grants=(*file.grants, *_to_reach(described, read(file), left_out)))
    text = sheet_text(file)
    sheet = read_sheet(text, found.source, lambda _: rules, "")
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
        before=earlier.sheet if earlier else None,
    )


def _to_reach(described: Description, sheet: Sheet, left_out: list[str]) -> list[GrantEntry]:
    """The grants that bring each bonus to the total that was typed over it."""
    grants = []
    for name, total in described.totals.items():
        if (skill := sheet.skills.get(name)) is None:
            left_out.append(f"{name}: {sheet.rules.name} has no such skill or tool.")
        elif lacking := total - rating_of(sheet, skill).bonus:
            grants.append(
                GrantEntry(source=BY_HAND, plus=str(lacking), skills=(skill.name,), imported=True)
            )
    return grants
