"""Every slash command."""

from typing import Any

from rollwright.actions import (
    amendments,
    chat,
    checks,
    contests,
    downtime,
    effects,
    importing,
    log,
    party,
    project_terms,
    projects,
    purses,
    requests,
    studies,
    undoing,
)
from rollwright.bot.slash import TEXT, Slash, SlashOption, options_of, slash
from rollwright.rules.checks.attempt import Attempt

GROUPS = {"effect": "Effects on characters.", "project": "Long projects."}

_EDGES = "advantage disadvantage bonus malus plus"
_TRYING = f"{_EDGES} ability use helper"
_TRIAL = f"{_TRYING} passive times force"
_THEIRS = "their_"


def _contest(fields: dict[str, Any]) -> contests.HoldContest:
    theirs = {k.removeprefix(_THEIRS): v for k, v in fields.items() if k.startswith(_THEIRS)}
    own = {k: v for k, v in fields.items() if k in Attempt.__struct_fields__}
    shared = {k: v for k, v in fields.items() if k in contests.HoldContest.__struct_fields__}
    return contests.HoldContest(Attempt(**own), [Attempt(**theirs)], **shared)


_JOIN = Slash(
    "join",
    "Take your seat, with your link to the table. Nobody else sees it.",
    (SlashOption("link", "link", TEXT, "The link that the GM gave you.", is_required=True),),
    lambda fields: chat.TakeSeat(fields["member"], fields["channel"]),
    needs=("member", "channel"),
)
_CONTEST = Slash(
    "contest",
    "Hold a contest, and log it.",
    (
        *options_of(Attempt, "who:helper!"),
        *options_of(Attempt, "against=who:helper!", _THEIRS),
        *options_of(Attempt, f"skill {_EDGES} ability passive"),
        *options_of(Attempt, f"skill {_EDGES} ability passive times", _THEIRS),
        *options_of(contests.HoldContest, "ties secret note faces"),
    ),
    _contest,
    is_open=True,
)
_ALL = (
    _JOIN,
    slash("leave", chat.LeaveSeat, needs=("member",)),
    slash("seat", chat.SeatMember, "member! who:partner gm"),
    slash("unseat", chat.UnseatMember, "member!"),
    slash("seats", chat.ListSeats),
    slash("table", chat.ChooseChannel, needs=("channel",)),
    slash(
        "roll",
        checks.RollDice,
        "dice=expression! who secret note faces",
        "Roll any dice.",
        is_open=True,
    ),
    slash("odds", studies.FindDiceOdds, "dice=expression! dc", "See the exact odds of any dice."),
    slash(
        "check",
        checks.MakeAnyCheck,
        f"skill! dc who:roller secret hide_dc {_TRIAL} needed note faces",
        "Make a check with your character's skill.",
        is_open=True,
    ),
    slash("chance", checks.FindAnyOdds, f"skill! dc who:roller {_TRIAL} needed"),
    _CONTEST,
    slash("settle", contests.Settle, "winner:helper!", is_open=True),
    slash(
        "request",
        requests.AskForCheck,
        f"skill! dc who hide_dc blind needed {_EDGES} ability note",
        "Ask the players for a check.",
    ),
    slash("answer", requests.AnswerRequest, f"number who {_TRYING} note faces", is_open=True),
    slash("amend", amendments.Amend, "use who entry nth bonus malus plus reroll dc faces"),
    slash("sheet", party.ShowMember, "who", "See your character's sheet."),
    slash("purse", purses.UsePurse, "who add spend give to note"),
    slash("effect list", effects.ListEffects, "who"),
    slash(
        "effect add",
        effects.AddEffect,
        f"name:effect! who {_EDGES} uses until optional skill=skills kind=kinds reroll floor",
        is_open=True,
    ),
    slash("effect remove", effects.RemoveEffect, "name:held! who!", is_open=True),
    slash("rest", effects.Rest, "who", is_open=True),
    slash("project list", projects.ListProjects),
    slash("project show", projects.ShowProject, "name:project!"),
    slash(
        "project work",
        projects.WorkOnProject,
        f"name:project! who {_TRYING} force faces",
        is_open=True,
    ),
    slash(
        "project new",
        project_terms.StartProject,
        "name! who! template check total ability cost time every pay have",
    ),
    slash(
        "forecast",
        studies.ForecastProject,
        "skill total template who ability cost time budget deadline advantage",
    ),
    slash("downtime", downtime.PassDowntime, "span resume who project faces"),
    slash(
        "import",
        importing.UploadFiles,
        "file=files! replace npcs skip_refused dry_run",
        "Import a character from Foundry, D&D Beyond, a spreadsheet or a sheet file.",
    ),
    slash("log", log.ReadOwnLog, "last who search"),
    slash("undo", undoing.Undo),
    slash("redo", undoing.Redo),
)
COMMANDS = {each.name: each for each in _ALL}
