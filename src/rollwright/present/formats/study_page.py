"""A comparison as one page, with controls for the level, the modifier and the DC.

Every figure and chart is worked out here. The page's script only chooses which to show.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from rollwright.errors import LimitError, listed
from rollwright.present.charts.comparisons import (
    comparison_chart,
    dc_span,
    footnote,
    panels_by_dc,
    panels_by_stage,
)
from rollwright.present.charts.parts import Chart, Panel, bands_of
from rollwright.present.formats.templating import templates
from rollwright.present.views import report_of
from rollwright.present.wording.comparisons import (
    difference_text,
    question_text,
    supposing,
    tier_label,
)
from rollwright.present.wording.figures import percent
from rollwright.rules.studies.comparison import Comparison, Study, carry_out
from rollwright.rules.studies.questions import Row

MOST_ROWS = 100_000

_MOST_LEVELS, _MOST_DCS = 30, 40


class _View(Struct, frozen=True):
    """Charts that are shown while the controls have these values. None is any value."""

    level: int | None
    modifier: int
    dc: int | None
    panels: Sequence[Panel]


def study_page(asked: Comparison) -> str:
    """It opens at what was asked, and its controls reach the other levels and DCs."""
    whole = _widened(asked)
    study, pairs = whole.study, whole.by_series
    span, views = dc_span(whole), []
    for level, modifier in whole.references:
        rows = [each[0] for one, each in pairs if (one.level, one.modifier) == (level, modifier)]
        views.append(_View(level, modifier, None, [*panels_by_dc(rows, span)]))
    for modifier in study.modifiers if len(study.levels) > 1 else ():
        for place, dc in enumerate(study.dcs or [None]):
            rows = [each[place] for one, each in pairs if one.modifier == modifier]
            at_one = replace(study, modifiers=(modifier,))
            views.append(_View(None, modifier, dc, [*panels_by_stage(rows, at_one)]))
    first_dc = asked.dcs[len(asked.dcs) // 2] if asked.dcs else asked.rows[-1].dc or 0
    return (
        templates()
        .get_template("study.html")
        .render(
            title=listed(each.title or each.name for each in study.games),
            supposing=supposing(study, study.modifiers).removeprefix(", w"),
            credits=[*dict.fromkeys(each.credit for each in study.games if each.credit)],
            controls={
                "level": _control(study.levels, asked.study.levels[0]),
                "modifier": _control(study.modifiers, asked.modifier),
                "dc": _control(study.dcs, first_dc),
            },
            figures=_figures(whole),
            has_base=any(each.base for each in whole.series),
            views=views,
            footnote=footnote(whole.rows),
            report=report_of(asked),
            answer=_answer(asked),
        )
    )


def _answer(asked: Comparison) -> Chart | None:
    """The controls ask about DCs, so any other question comes first, with a chart of its own."""
    if not (asked.study.chance or asked.study.against):
        return None
    title = question_text(asked)
    if asked.study.against or len(asked.references) > 1:
        with suppress(LimitError):  # too many panels still make a table
            return replace(comparison_chart(asked), title=title)
    return Chart(title, [])


def _widened(asked: Comparison) -> Comparison:
    highest = min(each.highest_level for each in asked.study.games)
    levels = _spread(range(1, highest + 1), _MOST_LEVELS, asked.study.levels)
    plain = replace(asked.study, levels=levels, chance=None, against=None, match=None)
    has_dcs = any(each.curve.takes_dc for each in asked.series)
    span = dc_span(carry_out(replace(plain, dcs=asked.dcs or (1,) * has_dcs), MOST_ROWS))
    dcs = _spread(span, _MOST_DCS, asked.dcs) if has_dcs else ()
    return carry_out(replace(plain, modifiers=(*sorted(plain.modifiers),), dcs=dcs), MOST_ROWS)


def _spread(span: range, most: int, asked: Sequence[int]) -> tuple[int, ...]:
    return (*sorted({*span[:: ceil(len(span) / most)], *asked}),)


def _control(values: Sequence[int], start: int) -> dict[str, object]:
    nearest = min(range(len(values)), key=lambda at: abs(values[at] - start), default=0)
    return {"values": values, "start": nearest}


def _figures(whole: Comparison) -> dict[str, object]:
    """Checks that come to the same dice share their cells, which keeps the page small."""
    cells: list[list[object]] = []
    places: dict[object, int] = {}
    stages: dict[str, list[object]] = {}
    for series, rows in whole.by_series:
        if (same := (series.curve, series.base and series.base.curve)) not in places:
            places[same] = len(cells)
            cells.append([_cell(row, whole.study) for row in rows])
        line = [series.rules, tier_label([series]), places[same]]
        stages.setdefault(f"{series.level} {series.modifier}", []).append(line)
    return {"stages": stages, "cells": cells}


def _cell(row: Row, study: Study) -> list[object]:
    bands = [
        [each.words, percent(each.chance), each.kind, each.strength, each.start, each.width]
        for each in bands_of(row.degrees)
    ]
    return [percent(row.chance), difference_text(row, study), bands]
