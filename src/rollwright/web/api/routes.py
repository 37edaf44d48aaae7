"""Every route that performs an action. Its body or its query holds the action's fields."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from rollwright.actions import (
    building,
    checks,
    contests,
    downtime,
    effects,
    links,
    log,
    party,
    projects,
    purses,
    requests,
    rules,
    settings,
    sheets,
    studies,
    suggestions,
    undoing,
)
from rollwright.actions.action import Action
from rollwright.present.json.table import link_json, links_json

ROUTES: dict[str, type[Action[Any]]] = {
    "GET /me": links.Identify,
    "GET /campaign": settings.ShowHeading,
    "POST /campaign/rename": settings.Rename,
    "GET /rules": rules.ShowRules,
    "GET /rules/file": rules.ShowRulesFile,
    "POST /rules/preview": rules.PreviewRules,
    "POST /rules/change": rules.ChangeRules,
    "GET /suggestions": suggestions.Suggest,
    "POST /rolls": checks.RollDice,
    "POST /checks": checks.MakeAnyCheck,
    "POST /checks/odds": checks.FindAnyOdds,
    "POST /contests": contests.HoldContest,
    "POST /contests/odds": contests.FindContestOdds,
    "POST /contests/settle": contests.Settle,
    "GET /requests": requests.ListRequests,
    "POST /requests": requests.AskForCheck,
    "POST /requests/answer": requests.AnswerRequest,
    "POST /requests/close": requests.CloseRequest,
    "GET /party": party.ListMembers,
    "GET /party/grid": party.ShowGrid,
    "POST /party/add": party.AddSheet,
    "POST /party/remove": party.RemoveCharacter,
    "POST /party/join": building.BuildToJoin,
    "POST /builder": building.Build,
    "GET /sheet": party.ShowMember,
    "GET /sheet/file": party.ShowSheetFile,
    "POST /sheet/replace": party.ReplaceSheet,
    "POST /sheet/level-up": sheets.GainLevel,
    "POST /sheet/spend": sheets.SpendPoints,
    "POST /sheet/grant": sheets.GiveGrant,
    "POST /sheet/set": sheets.ReviseSheet,
    "GET /purse": purses.ShowPurses,
    "POST /purse": purses.UsePurse,
    "GET /effects": effects.ListEffects,
    "POST /effects": effects.AddEffect,
    "POST /effects/remove": effects.RemoveEffect,
    "GET /projects": projects.ListProjects,
    "GET /projects/show": projects.ShowProject,
    "POST /projects": projects.StartProject,
    "POST /projects/set": projects.ChangeProject,
    "POST /projects/work": projects.WorkOnProject,
    "POST /projects/note": projects.AddNote,
    "POST /projects/status": projects.ChangeStatus,
    "POST /downtime": downtime.PassDowntime,
    "POST /downtime/discard": downtime.DiscardDowntime,
    "GET /log": log.ReadOwnLog,
    "GET /undo": undoing.FindNextToUndo,
    "POST /undo": undoing.Undo,
    "GET /redo": undoing.FindNextToRedo,
    "POST /redo": undoing.Redo,
    "POST /odds": studies.FindDiceOdds,
    "POST /compare": studies.CompareRules,
    "POST /forecast": studies.ForecastProject,
    "POST /price": studies.PriceProject,
    "GET /links": links.ListLinks,
    "POST /links/invite": links.Invite,
    "POST /links/revoke": links.Revoke,
    "GET /settings": settings.ShowPermissions,
    "POST /settings": settings.SetPermissions,
}
WITH_A_FILE = {party.AddSheet, party.ReplaceSheet, rules.PreviewRules, rules.ChangeRules}
"""These bodies can be larger."""
WITH_ADDRESS: dict[type, Callable[[Any, str], Struct]] = {
    links.ListLinks: links_json,
    links.Invite: link_json,
}
"""These answers also need the table's address."""
