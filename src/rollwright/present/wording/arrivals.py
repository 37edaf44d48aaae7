"""Characters who joined a campaign from files."""

from rollwright.campaign.play.arrivals import Arrivals
from rollwright.present.report import Report
from rollwright.present.views import report_of
from rollwright.present.wording.imports import characters_report, refused_report
from rollwright.present.wording.log import fact_lines


@report_of.add
def arrivals_report(arrivals: Arrivals) -> Report:
    """Whoever wrote a sheet of ours needs no report on it, unless they asked for a dry run."""
    imports, is_trial = arrivals.imports, arrivals.is_trial
    shown = [each for each in imports.characters if each.is_converted or is_trial]
    news: Report = [line for fact in arrivals for line in fact_lines(fact)]
    return [
        *characters_report(shown, brings_coins=True),
        *refused_report(imports.refused),
        *([("This was a dry run, so nothing was changed.",)] if is_trial else news),
    ]
