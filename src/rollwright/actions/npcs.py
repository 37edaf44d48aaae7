"""The GM's own characters."""

from collections.abc import Mapping
from typing import Annotated

from rollwright.actions.action import GM, Action, Query
from rollwright.actions.actor import Actor
from rollwright.actions.fields import SheetText
from rollwright.arguments import About
from rollwright.campaign.log.facts import NpcChanged
from rollwright.campaign.play.npcs import NpcList, add_npc, stat_block_text
from rollwright.campaign.state import State
from rollwright.errors import FileError, NotAllowedError
from rollwright.files.toml import toml_text
from rollwright.rules.sheets.loading import NO_FILE, read_sheet_text
from rollwright.values.names import Names, key

_Replace = Annotated[bool, About("Replace an NPC of that name.")]


class NewNpc(Action[NpcChanged], frozen=True):
    """Add an NPC from a stat block. A skill that is left out uses its ability."""

    open_to = GM
    name: Annotated[str, About("What it is called.")]
    skills: Annotated[Mapping[str, int], About("The final bonus of each skill or save.")] = {}
    modifiers: Annotated[Mapping[str, int], About("The modifier of each ability.")] = {}
    replace: _Replace = False

    def run(self, state: State, actor: Actor) -> NpcChanged:
        text = stat_block_text(state.rules, self.name, self.skills, self.modifiers)
        try:
            sheet = read_sheet_text(text, state.rules)
        except FileError as error:  # there is no file to speak of
            where, _, problem = error.problems[0].partition(": ")
            raise NotAllowedError(problem.partition(" If ")[0]).about(where) from None
        return add_npc(state, text, sheet, self.replace)


class AddNpc(Action[NpcChanged], frozen=True):
    """Add an NPC from a whole sheet that is in no file."""

    open_to = GM
    sheet: SheetText
    replace: _Replace = False

    def run(self, state: State, actor: Actor) -> NpcChanged:
        text = toml_text(self.sheet, NO_FILE)
        return add_npc(state, text, read_sheet_text(text, state.rules), self.replace)


class RemoveNpc(Action[NpcChanged], frozen=True):
    """Remove an NPC. Its rolls stay in the log."""

    open_to = GM
    name: Annotated[str, About("The NPC.")]

    def run(self, state: State, actor: Actor) -> NpcChanged:
        npc = state.npcs.get(key(self.name)) or Names("NPC", state.npcs.all()).find(self.name)
        state.npcs.delete(key(npc.name))
        return state.record(NpcChanged(npc.name, "remove"), secret=True)


class ListNpcs(Query[NpcList], frozen=True):
    """List the NPCs."""

    open_to = GM

    def run(self, state: State, actor: Actor) -> NpcList:
        return NpcList(map(state.sheet, state.npcs.all()))
