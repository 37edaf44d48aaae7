"""The OpenAPI description, made from the actions and the JSON of their results."""

from collections import defaultdict
from functools import cache
from importlib.metadata import version
from inspect import cleandoc
from typing import Any, get_args, get_origin

from msgspec import Struct, json

from rollwright.actions.action import Action
from rollwright.actions.methods import result_of
from rollwright.actions.settings import Heading
from rollwright.actions.studies import CompareRules
from rollwright.arguments import alternatives
from rollwright.present.formats.comparison_files import ComparisonForm
from rollwright.present.json.log import FACT_SHAPES, fact_json
from rollwright.present.views import json_of
from rollwright.web.api import campaign, handlers
from rollwright.web.api.bodies import body_of
from rollwright.web.api.routes import ROUTES, WITH_ADDRESS
from rollwright.web.refusals import MEANINGS, Refusal

_COUNT = {"type": "integer", "minimum": 0}
_KEY = {"type": "string", "minLength": 1, "maxLength": handlers.LONGEST_KEY}


@cache
def description() -> bytes:
    own = (Refusal, body_of(campaign.NewCampaign), campaign.Restored, campaign.Shared)
    shapes = dict.fromkeys(own) | dict.fromkeys(
        shape for kind in ROUTES.values() for shape in (body_of(kind), *_answer_shapes(kind))
    )
    links, schemas = json.schema_components(shapes, ref_template="#/components/schemas/{name}")
    link = dict(zip(shapes, links, strict=True))
    refusals = {str(status): _json(meaning, link[Refusal]) for status, meaning in MEANINGS.items()}
    paths: defaultdict[str, dict[str, Any]] = defaultdict(dict)

    def add(route: str, text: str | None, answer: object, *given: object, **body: object) -> None:
        method, path = route.lower().split()
        operation = {"description": cleandoc(text or ""), "parameters": given, **body}
        paths[f"/api{path}"][method] = operation | {"responses": {"200": answer, **refusals}}

    for route, kind in ROUTES.items():
        text = ("" if "player" in kind.open_to else "Not for players. ") + cleandoc(
            kind.__doc__ or ""
        )
        answer = _json("Done.", {"anyOf": [link[each] for each in _answer_shapes(kind)]})
        keys, retry = schemas[kind.__name__], _parameter("Idempotency-Key", "header", _KEY)
        if route.startswith("GET") or not keys["properties"]:
            add(route, text, answer, *_in_address(keys), *[retry] * route.startswith("POST"))
        else:
            add(
                route,
                text,
                answer,
                retry,
                requestBody=_json("", link[body_of(kind)]) | {"required": True},
            )
    formats = _parameter("format", "query", {"type": "string", "enum": ["markdown", "csv"]})
    filters = [each for each in paths["/api/log"]["get"]["parameters"] if each["name"] != "last"]
    add("GET /log/export", handlers.export.fn.__doc__, _text("markdown", "csv"), formats, *filters)
    forms, asked = get_args(ComparisonForm), schemas[CompareRules.__name__]
    add(
        "GET /compare/export",
        handlers.export_comparison.fn.__doc__,
        _text(*forms),
        _parameter("format", "query", {"type": "string", "enum": forms}),
        *_in_address(asked),
    )
    new = _json("", link[body_of(campaign.NewCampaign)]) | {"required": True}
    add("POST /campaign", campaign.start.fn.__doc__, _json("Done.", link[Heading]), requestBody=new)
    add("GET /campaign/backup", campaign.backup.fn.__doc__, _file("application/vnd.sqlite3"))
    add("GET /campaign/export", campaign.export.fn.__doc__, _file("application/json"))
    add(
        "POST /campaign/restore",
        campaign.restore.fn.__doc__,
        _json("Done.", link[campaign.Restored]),
        _parameter("file", "query", {"type": "string"}),
        requestBody=_file("application/octet-stream") | {"required": True},
    )
    add("POST /network", campaign.share.fn.__doc__, _json("Done.", link[campaign.Shared]))
    places = _parameter("after", "query", _COUNT), _parameter("Last-Event-ID", "header", _COUNT)
    add("GET /events", handlers.events.fn.__doc__, _text("event-stream"), *places)
    return json.encode(
        {
            "openapi": "3.1.0",
            "info": {"title": "Rollwright", "version": version("rollwright")},
            "paths": paths,
            "security": [{"link": []}],
            "components": {
                "schemas": schemas,
                "securitySchemes": {"link": {"type": "http", "scheme": "bearer"}},
            },
        }
    )


def _answer_shapes(action: type[Action[Any]]) -> list[type[Struct]]:
    shapes: list[type[Struct]] = []
    for result in (get_origin(each) or each for each in alternatives(result_of(action))):
        if issubclass(result, Action):
            return _answer_shapes(result)
        function: Any = WITH_ADDRESS.get(action) or json_of.find(result)
        shapes += alternatives(
            FACT_SHAPES[result] if function is fact_json else function.__annotations__["return"]
        )
    return shapes


def _in_address(keys: dict[str, Any]) -> list[dict[str, object]]:
    return [_parameter(k, "query", v, k in keys["required"]) for k, v in keys["properties"].items()]


def _parameter(name: str, place: str, schema: object, required: bool = False) -> dict[str, object]:
    return {"name": name, "in": place, "schema": schema, "required": required}


def _json(meaning: str, schema: object) -> dict[str, object]:
    return {"description": meaning, "content": {"application/json": {"schema": schema}}}


def _file(kind: str) -> dict[str, object]:
    return {"description": "The file.", "content": {kind: {}}}


def _text(*forms: str) -> dict[str, object]:
    return {"description": "Done.", "content": {f"text/{form}": {} for form in forms}}
