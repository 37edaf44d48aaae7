"""Carries out what someone asked, and says what to reply. Nothing here touches the network."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rollwright.actions.action import Action, Load
from rollwright.actions.chat import Chair, Seating
from rollwright.actions.importing import Admit
from rollwright.actions.perform import refuse_many_dice
from rollwright.actions.requests import AnswerRequest
from rollwright.actions.studies import FindDiceOdds
from rollwright.bot import buttons
from rollwright.bot.commands import COMMANDS
from rollwright.bot.controls import audience
from rollwright.bot.entries import posts_between
from rollwright.bot.messages import Message, drawn, line_text, messages_of
from rollwright.campaign import chat
from rollwright.campaign.links import new_token
from rollwright.campaign.log.reading import latest
from rollwright.dice.rolling import roll
from rollwright.dice.weights import sharing_work
from rollwright.errors import ForbiddenError, NotAllowedError, RollwrightError
from rollwright.hosting.host import Host
from rollwright.hosting.seat import TableSeat
from rollwright.present.report import Report, faint
from rollwright.present.views import report_of
from rollwright.remedies import Audience
from rollwright.values.numbers import whole_number

_MOST_IN_A_REPLY = 30
_SECRET = "This is secret. The players are told nothing."
_NO_SEAT = "You have no seat at this table. Use /join with the link that the GM gave you."


class Asked(Struct, frozen=True):
    """One command, or one press of a button."""

    number: int
    """Discord's own for this interaction."""
    member: int
    channel: int | None
    can_post: bool
    """Whether the bot could post in that channel by itself."""
    command: str | None = None
    given: Mapping[str, Any] = {}
    """The options, by name."""
    button: str | None = None


class Response(Struct, frozen=True):
    messages: list[Message]
    is_public: bool = False
    claimed: chat.Room | None = None
    """If it stands in the channel for entries of the log: the room as it was before them."""


def seat_of(host: Host, asked: Asked) -> tuple[TableSeat | None, bool]:
    """With whether the channel is behind the log."""
    if not host.has_campaign:
        if asked.command == "join":
            raise NotAllowedError("There is no campaign yet. The GM starts one in the browser.")
        return None, False
    if asked.command == "join":
        token = str(asked.given["link"]).rpartition("seat=")[2].strip(" <>\"'.")
        if (seat := host.seat(token)) is None:
            raise ForbiddenError("That link does not work. Ask the GM for yours, and paste it all.")
        return seat, False
    with host.store.reading() as state:
        link = chat.link_of(state, asked.member)
        return TableSeat(host.store, link) if link else None, chat.is_behind(state.database)


def action_of(host: Host, asked: Asked, seat: TableSeat) -> Action[Any]:
    if asked.button:
        with host.store.reading() as state:
            return buttons.action_of(asked.button, seat, state)
    command = COMMANDS[asked.command or ""]
    filled = {"member": asked.member, "channel": asked.channel if asked.can_post else None}
    fields = command.fields(asked.given) | {name: filled[name] for name in command.needs}
    if asked.command == "answer" and "number" not in fields:
        fields["number"] = _oldest_request(seat)
    if asked.command == "import" and not seat.is_gm:
        fields["token"] = new_token()  # it shuts out anyone else who took the same invitation
    return command.build(fields)


def _oldest_request(seat: TableSeat) -> int:
    for request in seat.requests.all():
        if seat.is_gm or seat.link.who in request.waiting:
            return request.number
    raise NotAllowedError("No request is waiting for you.")


def for_a_stranger(asked: Asked) -> Response:
    """With no seat, there are plain dice and their odds, and nothing of the campaign."""
    given = {name: value for name, value in asked.given.items() if value is not False}
    words = audience(asked.command, is_player=True)
    if asked.command == "roll" and given.keys() <= {"dice", "note"}:
        refuse_many_dice(Load([given["dice"]]))
        said = f' "{given["note"]}"' if "note" in given else ""
        (line,) = report_of(roll(given["dice"]))
        assert isinstance(line, tuple)
        report: Report = [(*line, said, faint(" (no seat, so it is not logged)"))]
        return Response(messages_of(drawn(report, words)), is_public=True)
    if asked.command != "odds":
        raise ForbiddenError(_NO_SEAT)
    dc = whole_number(str(given["dc"])) if "dc" in given else None
    if "dc" in given and dc is None:
        raise NotAllowedError("With no seat, a DC is a plain number. Give one, such as 15.")
    action = FindDiceOdds(given["dice"])
    with sharing_work(action.SHARE_OF_WORK):
        return _reply(action.table(dc), words)


def look(seat: TableSeat, action: Action[Any], command: str | None) -> Response | Action[Any]:
    """For what changes nothing. Slow work that leads to a change gives the action that makes it."""
    result = seat.perform(action)
    return (
        result if isinstance(result, Action) else _reply(result, audience(command, not seat.is_gm))
    )


def change(
    host: Host, seat: TableSeat, action: Action[Any], asked: Asked, go_public: Callable[[], bool]
) -> Response | None:
    """None if this very interaction has been carried out before.

    The reply is public, and stands for the new entries, if that keeps the channel in order and
    `go_public` agrees. Otherwise it is private, and the relay posts the entries.
    """
    responses = []

    def act() -> str:
        with host.store.changing() as state:
            room, before = chat.room_of(state.database), latest(state.database, secrets=False)
            result = seat.perform(action)
            after = latest(state.database, secrets=False)
            if after > before and room.channel not in (None, asked.channel):
                raise _ElsewhereError(f"The table is in <#{room.channel}>. Do this there.")
            if isinstance(action, Admit) and action.token and not action.dry_run:
                chat.seat(state, asked.member, action.token)
            is_next = room.channel is None or room.shown == before
            if (
                is_next
                and 0 < after - before <= _MOST_IN_A_REPLY
                and _may_be_seen(seat, action, asked)
            ):
                posts = posts_between(state, before, after)
                blocks = [block for each in posts for block in each.blocks]
                messages = messages_of(blocks, [e for each in posts for e in each.buttons])
                if len(messages) == 1 and go_public():
                    chat.keep_room(state.database, replace(room, shown=after))
                    responses.append(Response(messages, is_public=True, claimed=room))
                    return ""
        notes = [_SECRET] if asked.given.get("secret") else []
        responses.append(_reply(result, audience(asked.command, not seat.is_gm), notes))
        return ""

    try:
        return None if seat.once(f"discord {asked.number}", act).repeated else responses[0]
    except _ElsewhereError as error:
        return Response([Message(str(error))])


class _ElsewhereError(Exception):
    """It takes back a change that the table's channel would have shown."""


def _may_be_seen(seat: TableSeat, action: Action[Any], asked: Asked) -> bool:
    """Anyone can open a public reply to see what was typed, and the GM's options can be secret."""
    if asked.command is None:
        return not (seat.is_gm and isinstance(action, AnswerRequest))  # the GM sees blind results
    if isinstance(action, Admit):  # its reply says what was left out
        return False
    is_open = COMMANDS[asked.command].is_open and not asked.given.get("hide-dc")
    return not seat.is_gm or (is_open and not isinstance(action, AnswerRequest))


def refusal(error: RollwrightError, asked: Asked) -> Response:
    words = audience(asked.command, error.audience.is_player)
    place = "" if error.position is None else f" Look at character {error.position + 1}."
    lines = (error.sentences(words) + place).splitlines()
    return Response(messages_of([line_text((each,), words) for each in lines]))


def _reply(result: object, words: Audience, notes: Sequence[str] = ()) -> Response:
    if not isinstance(result, Seating):
        return Response(messages_of([*drawn(report_of(result), words), *notes]))
    lines = [f"<@{each.member}> {line_text((_place(each),), words)}" for each in result.chairs]
    if result.channel:
        lines.append(
            f"The table is in <#{result.channel}>. Open rolls appear there, wherever they are made."
        )
    if result.wants_channel:
        lines.append(
            f"The table has no channel yet. Give the bot {chat.PERMISSIONS} in a server's channel, "
            "and use /table there."
        )
    return Response(messages_of(lines))


def _place(chair: Chair) -> str:
    return {
        None: "has no seat now.",
        "gm": "is seated as the GM.",
        "player": f"is seated as {chair.who}.",
        "invitation": "is invited, and can bring a character with /import.",
    }[chair.role]
