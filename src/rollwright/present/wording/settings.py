"""A ruleset's settings, with each choice in words."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from rollwright.dice.printer import notation
from rollwright.dice.tree import Pool
from rollwright.errors import counted
from rollwright.rules.rulesets.ruleset import Ruleset


class Setting(Struct, frozen=True):
    key: str
    title: str
    value: object
    choices: Mapping[Any, str]
    """What each value means. For a number, it has only the one in force."""

    @property
    def text(self) -> str:
        return self.choices[self.value]


def settings_of(rules: Ruleset) -> list[Setting]:
    """Those that matter in this game."""
    settings = rules.settings
    low, hours = settings.automatic_dc, settings.working_hours
    events = "natural 1 or 20" if rules.work.planned else "setback or breakthrough"
    extra = notation(rules.work.extra).removeprefix("1") if rules.work.extra else ""
    worded: dict[tuple[str, str], Mapping[Any, str]] = {
        ("extra_dice", "Several Bonus or Malus Dice"): {
            "all": "Every Bonus and Malus Die counts.",
            "largest": "Only the largest Bonus Die and the largest Malus Die count.",
            "highest-roll": "Of all the Bonus Dice rolled, the highest counts; likewise Malus.",
        },
        ("ties", "Ties"): {
            "stalemate": "A tied contest is a stalemate.",
            "first": "The first side wins a tied contest.",
            "second": "The second side wins a tied contest.",
        },
        ("automatic_success", "Low DCs"): {
            False: f"Every DC needs a roll, even {low} or less.",
            True: f"A DC of {low} or less succeeds without a roll.",
        },
        ("automatic_dc", "The highest DC that counts as low"): {low: f"DC {low} or less is low."},
        ("extra_roll", "A project's extra roll"): {
            "bare": f"After a project's {events}, the extra roll is a bare {extra}.",
            "check": f"After a project's {events}, the extra roll is a whole check.",
        },
        ("extra_criticals", "A critical on the extra roll"): {
            False: "The extra roll is never itself a critical.",
            True: f"An extra {extra} that repeats the critical brings another.",
        },
        ("negative_progress", "A setback near the start"): {
            False: "Progress stops at 0.",
            True: "Progress can fall below 0.",
        },
        ("working_hours", "Hours in a working day"): {
            hours: f"A crafter can work {counted(hours, 'hour')} a day."
        },
    }
    if rules.features:
        worded["features", "Features of classes and species"] = {
            "automatic": "A class or a species brings its features by itself.",
            "listed": "A feature counts only if the sheet lists it.",
        }
    if rules.points:
        worded["free_points_from", "Free points"] = {
            "creation": "Free points use abilities as they were at creation.",
            "current": "Free points use abilities as they are now.",
        }
    idle = [
        *("automatic_success", "automatic_dc") * (not rules.scale.takes_dc),
        *("extra_roll", "extra_criticals") * (not isinstance(rules.work.extra, Pool)),
        *("extra_dice",) * rules.check.plus_changes_rating,
    ]
    return [
        Setting(name, title, getattr(settings, name), each)
        for (name, title), each in worded.items()
        if name not in idle
    ]
