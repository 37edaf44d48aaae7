"""Templates. Everything is escaped, except what `html.py` has escaped already."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from rollwright.present.charts.parts import bands_of
from rollwright.present.charts.svg import Drawing
from rollwright.present.formats.html import as_html, line_html
from rollwright.present.wording import figures


class _Unindented(Extension):
    """A template's indentation is for its reader, and need not be sent to a phone."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return "\n".join(line.lstrip() for line in source.split("\n"))


def templates(*packages: str) -> Environment:
    """Those that draw reports and charts, and any in these other `packages`."""
    environment = Environment(
        extensions=[_Unindented],
        loader=ChoiceLoader([*map(PackageLoader, (*packages, "rollwright.present"))]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "report": lambda report: Markup(as_html(report)),
        "line": lambda line: Markup(line_html(line)),
        "percent": figures.percent,
        "decimal": figures.decimal,
    }
    environment.globals |= {"Drawing": Drawing, "bands_of": bands_of}
    return environment
