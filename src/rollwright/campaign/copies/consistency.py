"""Checks a campaign that comes from a backup or an export, before it is used."""

from rollwright.campaign.state import State
from rollwright.errors import CampaignError
from rollwright.rules.projects.terms import TermChanges, revised
from rollwright.values.money import FUND
from rollwright.values.names import key


def refuse_if_inconsistent(state: State) -> None:
    state.rules  # noqa: B018 - building them is the check
    for character in state.characters.all():
        if state.sheet(character).name != character.name or not state.characters.get(
            key(character.name)
        ):
            raise CampaignError(f"{character.name} is filed under another name")
    state.day  # noqa: B018 - likewise
    for npc in state.npcs.all():
        state.sheet(npc)
    for project in state.projects.all():
        revised(project.terms, TermChanges())
        named = {*project.names, project.payer} - {"", FUND} if project.is_unfinished else ()
        if project.names[0] != project.who or not all(state.characters.get(key(e)) for e in named):
            raise CampaignError(f"{project.name} belongs to nobody in the party")
