"""Free rolls."""

import re
from collections.abc import Sequence

from msgspec.structs import asdict

from rollwright.dice.rolling import Roll
from rollwright.present.report import Json, Line, Report, faint, strong
from rollwright.rules.checks.check import Term

_DROPPED = re.compile(r"(~[-+!>0-9]+~)")


def roll_json(roll: Roll) -> Json:
    return rolled_json(Term.of(roll.comment, roll))


def rolled_json(roll: Term) -> Json:
    """For a roll as the log keeps it, where its source is its comment."""
    return {
        "expression": roll.expression,
        "total": roll.value,
        "dice": [*map(asdict, roll.dice)],
        "working": roll.working,
        "comment": roll.source,
    }


def series_json(rolls: Sequence[Roll]) -> Json:
    return {
        "expression": rolls[0].expression,
        "totals": [roll.total for roll in rolls],
        "rolls": [*map(roll_json, rolls)],
    }


def roll_report(roll: Roll) -> Report:
    comment = [faint(f"  # {roll.comment}")] if roll.comment else []
    return [(*working(roll.working), " = ", strong(str(roll.total)), *comment)]


def series_report(rolls: Sequence[Roll]) -> Report:
    return [line for roll in rolls for line in roll_report(roll)]


def working(text: str) -> Line:
    """A roll's working, with the dropped dice set back."""
    pieces = _DROPPED.split(text)
    return tuple(faint(piece) if index % 2 else piece for index, piece in enumerate(pieces))
