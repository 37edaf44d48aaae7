"""`request ...`."""

from rollwright.actions.requests import AnswerRequest, AskForCheck, CloseRequest, ListRequests
from rollwright.cli.framework import CommandGroup
from rollwright.cli.from_actions import command_for

request_group = CommandGroup(
    "request",
    [
        command_for(AskForCheck, "new skill...", "request new perception --dc 13 --hide-dc"),
        command_for(ListRequests, "list", "request list"),
        command_for(AnswerRequest, "answer number [who]", "request answer 3 Wren --faces 14"),
        command_for(CloseRequest, "close number", "request close 3"),
    ],
    help="Ask for a check that players answer at the web table.",
)
