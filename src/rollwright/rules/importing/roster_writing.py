"""Writes characters as a roster that imports back as the same characters."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import asdict, replace

from rollwright.arguments import checked
from rollwright.errors import RollwrightError
from rollwright.files.contents import FileContents, TableFormat
from rollwright.files.tables import table_bytes
from rollwright.rules.importing.fifth_edition import USUAL_RULES
from rollwright.rules.importing.roster_cells import classes_in
from rollwright.rules.importing.sheet_text import keys_on_one_line
from rollwright.rules.importing.updating import keys_of
from rollwright.rules.rulesets.loading import AnyRules, as_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.rulesets.shape import CatalogueEntries
from rollwright.rules.sheets.shape import GrantEntry, SheetFile
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.money import in_gold

_MORE = "More keys"
_UNDER_MORE = (
    *("lost_tools", "starting_scores", "starting_modifiers", "attacks", "spells"),
    *("missing_parts", "skill_abilities", "tool_abilities", "bonuses"),
)


@checked
def empty_roster(rules: AnyRules = USUAL_RULES, form: TableFormat = "csv") -> FileContents:
    """The headings of a roster for these `rules`, to fill in. `form` is the kind of file."""
    return roster_of((), as_ruleset(rules), form)


def roster_of(
    characters: Iterable[tuple[Sheet, str, int]], rules: Ruleset, form: TableFormat
) -> FileContents:
    """Each character is a sheet, its text, and a purse."""
    rows = [_row(sheet, keys_of(text), copper) for sheet, text, copper in characters]
    headings = [
        heading
        for heading, is_usual in _headings(rules).items()
        if is_usual or any(row.get(heading, "") != "" for row in rows)
    ]
    table: list[Sequence[object]] = [
        headings,
        *([row.get(heading, "") for heading in headings] for row in rows),
    ]
    return FileContents(f"roster.{form}", table_bytes(table, form))


def _headings(rules: Ruleset) -> dict[str, bool]:
    """Each says whether an empty roster has it. The rest are there only if a row needs them."""
    abilities = [each.name for each in rules.abilities]
    tiers = [each.name.capitalize() for each in rules.tiers if each != rules.default_tier]
    return {
        "Name": True,
        "Class": bool(rules.classes),
        "Level": True,
        "Species": bool(rules.species),
        "Background": bool(rules.classes or rules.backgrounds),
        "Culture": bool(rules.cultures),
        **dict.fromkeys(abilities, rules.uses_abilities),
        **{f"{name} modifier": False for name in abilities},
        **dict.fromkeys(tiers or ("Skills", "Expertise"), True),
        **dict.fromkeys(("Class picks", "Free points"), False),
        "Tools owned": bool(rules.tools),
        **dict.fromkeys(("Saves", "Features"), False),
        "Gold": True,
        _MORE: False,
    }


def _row(sheet: Sheet, file: SheetFile, copper: int) -> dict[str, object]:
    row: dict[str, object] = {
        "Name": sheet.name,
        "Class": _classes(sheet),
        "Level": sheet.level,
        "Species": sheet.species or "",
        "Background": sheet.background or "",
        "Culture": sheet.culture or "",
        "Gold": in_gold(copper),
        _MORE: keys_on_one_line(_more(sheet, file)),
    }
    for name, modifier in sheet.modifiers.items():
        if name in sheet.scores:
            row[name] = sheet.scores[name]
        elif sheet.rules.uses_abilities or modifier:
            row[f"{name} modifier"] = modifier
    lists = _points(sheet, file) if sheet.rules.points else _tiers(sheet, file)
    lists["Tools owned"] = [*sheet.tools]
    lists["Saves"] = [sheet.rules.abilities.find(each).name for each in file.saves or ()]
    lists["Features"] = [sheet.rules.features.exact(each).name for each in file.features]
    return row | {heading: ", ".join(dict.fromkeys(names)) for heading, names in lists.items()}


def _classes(sheet: Sheet) -> str:
    """Nothing, if the names would not be read back as they are."""
    cell = " / ".join(f"{name} {level}" for name, level in sheet.classes.items())
    with suppress(RollwrightError):
        if dict(classes_in(cell)) == sheet.classes:
            return cell
    return ""


def _taught(sheet: Sheet) -> list[str]:
    known = sheet.catalogue
    origins = (
        known.species.get(sheet.species or ""),
        known.backgrounds.get(sheet.background or ""),
    )
    return [
        skill.name
        for each in filter(None, origins)
        for skill in (*each.skills, *(each.tools if sheet.rules.points else ()))
    ]


def _points(sheet: Sheet, file: SheetFile) -> dict[str, list[str]]:
    def named(names: Iterable[str]) -> list[str]:
        return [sheet.rules.trainable.exact(each).name for each in names]

    imported = [each for each in file.grants if _is_in_the_columns(sheet, each)]
    given = [*_taught(sheet), *file.class_skills, *(n for each in imported for n in each.points)]
    spent = ((name, each.free_points) for name, each in sheet.trained.items())
    return {
        "Skills": sorted(named(given)),
        "Expertise": named([*file.expertise, *(n for each in imported for n in each.expertise)]),
        "Class picks": named(file.class_skills),
        "Free points": [f"{name} {points}" for name, points in spent if points],
    }


def _tiers(sheet: Sheet, file: SheetFile) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    chosen = {sheet.skills.exact(name).name: tier for name, tier in file.tiers.items()}
    for name in _taught(sheet):
        if (training := sheet.trained.get(name)) and training.tier:
            chosen.setdefault(name, training.tier.name)
    for name, tier in sorted(chosen.items()):
        lists.setdefault(sheet.rules.tiers.exact(tier).name.capitalize(), []).append(name)
    return lists


def _is_in_the_columns(sheet: Sheet, grant: GrantEntry) -> bool:
    return bool(sheet.rules.points) and grant.imported and not grant.does_something


def _more(sheet: Sheet, file: SheetFile) -> SheetFile:
    """All that the other columns cannot say."""
    own = {
        section: {name: each for name, each in entries.items() if each != type(each)()}
        for section, entries in asdict(file.own).items()
    }
    # An import brings whatever a class or a species gives, unless it is told not to.
    due = (each for each in sheet.offers if sheet.rules.settings.features == "listed")
    return replace(
        SheetFile(**{name: getattr(file, name) for name in _UNDER_MORE}),
        lost_features=(*dict.fromkeys([*file.lost_features, *due]),),
        classes={} if _classes(sheet) else dict(sheet.classes),
        saves=() if file.saves == () else None,
        own=CatalogueEntries(**own),
        grants=tuple(each for each in file.grants if not _is_in_the_columns(sheet, each)),
    )
