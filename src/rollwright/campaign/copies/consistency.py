"""Checks a campaign that comes from a backup or an export, before it is used."""

from rollwright.campaign.state import State
from rollwright.errors import CampaignError
from rollwright.rules.projects.terms import TermChanges, revised
from rollwright.values.names import key


def refuse_if_inconsistent(state: State) -> None:
    state.rules  # noqa: B018 - building them is the check
    for character in state.characters.all():
        if state.sheet(character).name != character.name or not state.characters.get(
            key(character.name)
        ):
            raise CampaignError(f"{character.name} is filed under another name")
    for npc in state.npcs.all():
        state.sheet(npc)
    for project in state.projects.all():
        revised(project.terms, TermChanges())
        if project.is_owed_work_by(project.who) and not state.characters.get(key(project.who)):
            raise CampaignError(f"{project.name} belongs to nobody in the party")
