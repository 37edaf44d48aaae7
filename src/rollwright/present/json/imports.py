"""Imported characters."""

from msgspec import Struct
from msgspec.structs import asdict

from rollwright.files.contents import FileContents
from rollwright.present.json.shapes import Amount
from rollwright.present.json.sheets import SheetJson, sheet_json
from rollwright.present.views import json_of
from rollwright.rules.editing.differences import Difference
from rollwright.rules.importing.findings import Refused
from rollwright.rules.importing.imported import Imported, Imports


class ImportedJson(SheetJson, kw_only=True):
    file: str | None
    source: str
    row: int | None
    left_out: list[str]
    gp: Amount
    npc: bool
    changes: list[Difference] | None
    """Null unless it updates a character."""


class ImportsJson(Struct):
    characters: list[ImportedJson]
    refused: list[Refused]


class FileJson(Struct):
    name: str
    content: bytes


@json_of.add
def imported_json(imported: Imported) -> ImportedJson:
    return ImportedJson(
        **asdict(sheet_json(imported.sheet)),
        file=str(imported.file) if imported.file else None,
        source=imported.source,
        row=imported.row,
        left_out=[*imported.left_out],
        gp=imported.gp,
        npc=imported.is_npc,
        changes=[*imported.change.differences] if imported.change else None,
    )


@json_of.add
def imports_json(imports: Imports) -> ImportsJson:
    return ImportsJson([*map(imported_json, imports.characters)], [*imports.refused])


@json_of.add
def file_json(file: FileContents) -> FileJson:
    return FileJson(file.name, file.content)
