"""The options that `sheet new` and `sheet set` share."""

from collections.abc import Iterable, Sequence
from typing import Any

import click

from rollwright.cli import completion
from rollwright.cli.options import Decorator, pairs, stacked
from rollwright.errors import NotAllowedError, quoted
from rollwright.rules.editing.changes import Revise
from rollwright.values.names import listed_names
from rollwright.values.numbers import whole_number


def skill_option(name: str, summary: str, metavar: str = "SKILL") -> Decorator:
    return click.option(
        name,
        metavar=metavar,
        multiple=True,
        help=f"{summary} Repeatable.",
        shell_complete=completion.skills,
    )


revision_options = stacked(
    skill_option("--score", "An ability's score.", metavar="A=N"),
    skill_option("--modifier", "An ability's modifier.", metavar="A=N"),
    click.option("--species", metavar="NAME", help="The species."),
    click.option("--culture", metavar="NAME", help="The culture."),
    click.option("--background", metavar="NAME", help="The background."),
    skill_option("--own-class", "Define a class, with its number of picks.", metavar="NAME=N"),
    skill_option("--own-species", "Define and take a species.", metavar="NAME[=FEATURE,...]"),
    skill_option("--own-culture", "Define and take a culture.", metavar="NAME=SKILL,SKILL"),
    skill_option("--own-background", "Define and take a background.", metavar="NAME=SKILL,SKILL"),
    skill_option("--feature", "A feature.", metavar="NAME"),
    skill_option("--save", "A proficient save, in place of the class's.", metavar="A"),
    skill_option("--skill-ability", "Another ability for a skill.", metavar="SKILL=A"),
    skill_option("--tool-ability", "A tool's usual ability.", metavar="TOOL=A"),
    skill_option("--pick", "A class pick."),
    skill_option("--expertise", "An Expertise pick."),
    skill_option("--tier", "Choose a tier.", metavar="SKILL=TIER"),
    skill_option("--attack", "A weapon and its abilities.", metavar="NAME=A,A"),
    skill_option("--spell", "A spell and its abilities.", metavar="NAME=A,A"),
    skill_option("--tool", "Gain a tool, or restore its missing parts.", metavar="TOOL"),
    skill_option("--missing", "A part that a tool has lost.", metavar="TOOL=PART"),
)


def revision(given: dict[str, Any]) -> Revise:
    return Revise(
        scores=_scores(given["score"]),
        modifiers=numbers(given["modifier"]),
        from_creation=given.get("from_creation", False),
        classes=numbers(given.get("set_classes", ())),
        species=given["species"],
        own_class=numbers(given["own_class"]),
        own_species=pairs(given["own_species"], needs_value=False),
        own_culture=pairs(given["own_culture"]),
        own_background=pairs(given["own_background"]),
        features=listed_names(given["feature"]),
        drop_features=listed_names(given.get("drop_feature", ())),
        saves=listed_names(given["save"]) if given["save"] else None,
        skill_abilities=pairs(listed_names(given["skill_ability"]), needs_value=False),
        tool_abilities=pairs(listed_names(given["tool_ability"]), needs_value=False),
        culture=given["culture"],
        background=given["background"],
        picks=listed_names(given["pick"]),
        expertise=listed_names(given["expertise"]),
        unpick=listed_names(given.get("unpick", ())),
        drop_expertise=listed_names(given.get("drop_expertise", ())),
        revoke=given.get("revoke", ()),
        forget=listed_names(given.get("forget", ())),
        attacks=pairs(given["attack"]),
        spells=pairs(given["spell"]),
        tiers=pairs(listed_names(given["tier"])),
        tools=listed_names(given["tool"]),
        lose_tools=listed_names(given.get("lose_tool", ())),
        missing_parts=pairs(given["missing"]),
    )


def numbered(texts: Iterable[str]) -> dict[str, int | None]:
    """Names that may each have a number, as `rogue` or `rogue=3`."""
    written = pairs(listed_names(texts), needs_value=False)
    return {name: _number(name, text) if text else None for name, text in written.items()}


def counted_names(texts: Iterable[str]) -> list[tuple[str, int]]:
    """As `numbered`, but a name can come again, and its number is by default 1."""
    each = (pair for name in listed_names(texts) for pair in numbered([name]).items())
    return [(name, 1 if number is None else number) for name, number in each]


def _scores(texts: Sequence[str]) -> dict[str, int]:
    """A plus is written down as typed, since it can mean that a modifier was meant."""
    from tomlkit.items import Integer, Trivia  # slow to import

    written = pairs(listed_names(texts))
    return {
        name: Integer(score, Trivia(), f"+{score}") if written[name].startswith("+") else score
        for name, score in numbers(texts).items()
    }


def numbers(texts: Iterable[str]) -> dict[str, int]:
    return {name: _number(name, text) for name, text in pairs(listed_names(texts)).items()}


def _number(name: str, text: str) -> int:
    number = whole_number(text)
    if number is None:
        raise NotAllowedError(f"{quoted(text)} is not a whole number. Write it as {name}=3.")
    return number
