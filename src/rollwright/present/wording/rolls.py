"""Free rolls."""

import re

from rollwright.dice.rolling import Roll, Rolls
from rollwright.present.report import Line, Report, Styled, faint, strong
from rollwright.present.views import report_of

_DROPPED = re.compile(r"(~[-+!>0-9]+~)")


@report_of.add
def roll_report(roll: Roll) -> Report:
    comment = [faint(f"  # {roll.comment}")] if roll.comment else []
    return [(*working(roll.working), " = ", strong(str(roll.total)), *comment)]


@report_of.add
def series_report(rolls: Rolls) -> Report:
    return [line for roll in rolls for line in roll_report(roll)]


def working(text: str) -> Line:
    """A roll's working, with the dropped dice set back."""
    pieces = _DROPPED.split(text)
    return tuple(
        Styled(piece, "dropped") if index % 2 else piece for index, piece in enumerate(pieces)
    )
