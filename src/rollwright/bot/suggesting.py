"""Autocomplete."""

from contextlib import suppress

from rollwright.actions.suggestions import Topic
from rollwright.bot.answers import Asked, seat_of
from rollwright.bot.commands import COMMANDS
from rollwright.bot.messages import length
from rollwright.errors import RollwrightError
from rollwright.hosting.host import Host
from rollwright.hosting.seat import TableSeat

MOST_CHOICES = 25
LONGEST_CHOICE = 100


def suggestions(host: Host, asked: Asked, focused: str) -> list[str]:
    """In a list with commas, it completes the last name."""
    command = COMMANDS.get(asked.command or "")
    topic = next((e.topic for e in command.options if e.name == focused), None) if command else None
    with suppress(RollwrightError):  # the command itself will say what is wrong
        if topic and (seat := seat_of(host, asked)[0]):
            earlier, comma, typed = str(asked.given[focused]).rpartition(",")
            names = _names(seat, topic, typed.strip(), asked.given.get("who"))
            whole = (f"{earlier}{comma}{each}" for each in names)
            return [each for each in whole if length(each) <= LONGEST_CHOICE][:MOST_CHOICES]
    return []


def _names(seat: TableSeat, topic: Topic, typed: str, who: str | None) -> list[str]:
    """The GM gets one character's own names, once that character is named."""
    if topic in ("skill", "effect", "held") and seat.is_gm and who:
        with suppress(RollwrightError):  # an NPC, or several
            return seat.suggest(topic, typed, who)
    return seat.suggest(topic, typed)
