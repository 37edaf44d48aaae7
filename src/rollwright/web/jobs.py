"""The worker's jobs: reading that can take a second or more."""

from io import StringIO
from typing import Any, TypeAlias

from rollwright.campaign.log.pages import LONGEST_PAGE
from rollwright.campaign.seats import Seat
from rollwright.dice.weights import sharing_work
from rollwright.errors import LimitError
from rollwright.present.formats.log_exports import CSV_ENCODING, write_csv, write_markdown
from rollwright.present.report import Json
from rollwright.present.views import to_json
from rollwright.present.wording.odds import OddsTable
from rollwright.rules import comparison
from rollwright.rules.checks.attempt import many
from rollwright.rules.projects import forecast, pricing
from rollwright.rules.rulesets.loading import list_rulesets
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.values.names import Names as Named
from rollwright.values.numbers import spelled_out
from rollwright.web.bodies import Body, Circumstances, Extras, Names

MOST_TOTALS = 50_000
MOST_ROWS = 10_000

_WORK_SHARE = 1 / 4  # enough for 1000d20, and it keeps the worker's memory small


class Odds(Body, kw_only=True):
    expression: Extras
    dc: int | str | None = None

    def result(self, seat: Seat) -> OddsTable:
        dc = None if self.dc is None else seat.rules.dc(self.dc)
        with sharing_work(_WORK_SHARE):
            table = OddsTable.of(many(self.expression), dc)
        if table.totals > MOST_TOTALS:
            raise LimitError(
                f"The table shows odds with up to {MOST_TOTALS:,} totals. For more, use the "
                '"odds" command.'
            )
        return table


class Compare(Body, kw_only=True):
    rules: Extras
    level: int | str = comparison.USUAL_LEVEL
    dc: int | str = ", ".join(map(str, comparison.USUAL_DCS))
    modifier: int = comparison.USUAL_MODIFIER
    match: str | None = None

    def result(self, seat: Seat) -> comparison.Comparison:
        levels: list[Any] = [*spelled_out(str(self.level))]
        return comparison.compare(
            *map(rulesets_for(seat).find, many(self.rules)),
            level=levels,
            dc=[*spelled_out(str(self.dc))],
            most_rows=MOST_ROWS,
            **self.options("rules", "level", "dc"),
        )


class _Worker(Circumstances, kw_only=True):
    who: str | None = None
    skill: Names | None = None
    modifier: int | None = None
    time: str | None = None
    every: str | None = None
    budget: float | str | None = None

    def arguments(self, seat: Seat) -> dict[str, Any]:
        if self.who is None and not self.skill:
            return self.options() | {"rules": seat.rules}
        member = seat.member(self.who)
        return self.options() | {"who": member.sheet, "effects": member.effects}


class Forecast(_Worker, kw_only=True):
    total: int
    progress: int = 0
    cost: float | str | None = None
    deadline: str | None = None

    def result(self, seat: Seat) -> forecast.Forecast:
        return forecast.forecast(**self.arguments(seat))


class Price(_Worker, kw_only=True):
    total: int | None = None
    duration: str | None = None
    item_price: float | str | None = None

    def result(self, seat: Seat) -> pricing.Price:
        return pricing.price(**self.arguments(seat))


Study: TypeAlias = Odds | Compare | Forecast | Price


def rulesets_for(seat: Seat) -> Named[Ruleset]:
    """Found by name alone, so that no request can name a file."""
    return Named("ruleset", [*list_rulesets(), seat.rules])


def study_json(seat: Seat, study: Study) -> Json:
    return to_json(study.result(seat))


def project_json(seat: Seat, name: str) -> Json:
    return to_json(seat.project(name))


def log_file(seat: Seat, form: str) -> bytes:
    text = StringIO()
    (write_csv if form == "csv" else write_markdown)(seat.log(last=LONGEST_PAGE).entries, text)
    return text.getvalue().encode(CSV_ENCODING if form == "csv" else "utf-8")
