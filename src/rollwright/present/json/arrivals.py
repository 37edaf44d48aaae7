"""Characters who joined a campaign from files."""

from msgspec.structs import asdict

from rollwright.campaign.play.arrivals import Arrivals
from rollwright.present.json.imports import ImportedJson, imports_json
from rollwright.present.json.log import FactsJson, fact_json
from rollwright.present.views import json_of
from rollwright.rules.importing.findings import Refused


class ArrivalsJson(FactsJson):
    """A dry run has no `changes`."""

    characters: list[ImportedJson]
    refused: list[Refused]


@json_of.add
def arrivals_json(arrivals: Arrivals) -> ArrivalsJson:
    changes = [] if arrivals.is_trial else [*map(fact_json, arrivals)]
    return ArrivalsJson(changes, **asdict(imports_json(arrivals.imports)))
