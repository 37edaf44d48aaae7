"""Free rolls, and the odds of dice."""

from fractions import Fraction

from msgspec import UNSET, Struct, UnsetType

from rollwright.dice.distribution import Distribution, Outcome
from rollwright.dice.rolling import Roll, Rolls
from rollwright.dice.throws import Die
from rollwright.dice.weights import MOST_TOTALS
from rollwright.errors import LimitError
from rollwright.present.json.shapes import exact, shaped
from rollwright.present.views import json_of
from rollwright.rules.judging.target import Target
from rollwright.rules.odds_table import OddsTable


class DieJson(Die, frozen=True, omit_defaults=False):
    """One die as it fell."""


class RollJson(Struct):
    expression: str
    total: int
    dice: list[DieJson]
    working: str
    comment: str


class RollsJson(Struct):
    expression: str
    totals: list[int]
    rolls: list[RollJson]


class ChanceAtDc(Struct, kw_only=True):
    """These keys are there only if the roll is judged, and the reader may see by what."""

    dc: int | UnsetType = UNSET
    chance: float | UnsetType = UNSET
    chance_exact: str | UnsetType = UNSET


class OddsJson(ChanceAtDc):
    expression: str
    min: int
    max: int
    mean: float
    mean_exact: str
    median: int
    standard_deviation: float
    outcomes: list[Outcome]


class OddsTableJson(Struct):
    odds: list[OddsJson]


def at_dc(dc: int | None, chance: Fraction | None) -> dict[str, object]:
    if chance is None:
        return {}
    return exact("chance", chance) if dc is None else {"dc": dc, **exact("chance", chance)}


@json_of.add
def roll_json(roll: Roll) -> RollJson:
    return shaped(RollJson, roll)


@json_of.add
def rolls_json(rolls: Rolls) -> RollsJson:
    return shaped(RollsJson, rolls[0], totals=[roll.total for roll in rolls], rolls=[*rolls])


@json_of.add
def odds_json(result: OddsTable | Distribution) -> OddsJson | OddsTableJson:
    table = OddsTable.holding(result)
    if table.totals > MOST_TOTALS:
        raise LimitError(f"JSON lists at most {MOST_TOTALS:,} totals. Ask for fewer rolls at once.")
    each = [_one(odds, table.target) for odds in table.distributions]
    return each[0] if len(each) == 1 else OddsTableJson(each)


def _one(odds: Distribution, target: Target | None) -> OddsJson:
    judged = at_dc(target.dc, target.chance(odds)) if target else {}
    return shaped(OddsJson, odds, outcomes=[*odds.outcomes()], **exact("mean", odds.mean), **judged)
