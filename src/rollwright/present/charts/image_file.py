"""Results as chart files."""

from os import PathLike
from pathlib import Path

from rollwright.arguments import checked
from rollwright.dice.distribution import Distribution
from rollwright.errors import NotAllowedError, missing_extra, quoted
from rollwright.files.writing import new_file
from rollwright.rules.odds_table import OddsTable
from rollwright.rules.projects.forecast import Forecast
from rollwright.rules.studies.comparison import Comparison


@checked
def plot(
    result: Distribution | OddsTable | Forecast | Comparison,
    path: str | PathLike[str],
    *,
    overwrite: bool = False,
) -> None:
    """Draw a `result` at a `path` that ends in .png or .svg. This needs the `plot` extra.

    overwrite: Replace the file if it exists.
    """
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in ("png", "svg"):
        raise NotAllowedError(
            f"{quoted(str(path))} is no name for a chart. End it in .png or .svg."
        )
    from rollwright.present.charts.contents import chart_of

    try:
        from rollwright.present.charts.with_matplotlib import draw
    except ModuleNotFoundError as error:
        raise missing_extra("Charts need matplotlib", "plot", error) from None
    chart = chart_of(OddsTable([result]) if isinstance(result, Distribution) else result)
    with new_file(path, overwrite=overwrite) as scratch:
        draw(chart, scratch, kind)
