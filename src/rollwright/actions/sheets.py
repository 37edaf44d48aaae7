"""Changes to the party's sheets."""

from collections.abc import Sequence
from typing import Annotated, Any

from rollwright.actions.action import GM, PLAYERS, Action
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Who
from rollwright.arguments import ForPlayers
from rollwright.campaign.log.facts import SheetChanged
from rollwright.campaign.play.dependants import refuse_if_relied_on
from rollwright.campaign.state import Character, State
from rollwright.rules.editing.changes import Change, Grant, LevelDown, LevelUp, Revise, Spend
from rollwright.rules.editing.differences import SheetChange, SheetChanges
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import PARTY, key, many, one_line


class EditSheets(Action[SheetChanges], frozen=True):
    """Change one character's sheet, or everyone's: all of them, or none."""

    open_to = PLAYERS
    who: Who
    changes: Annotated[Sequence[Change], ForPlayers("The changes, in order.")]

    def run(self, state: State, actor: Actor) -> SheetChanges:
        from rollwright.rules.editing.editor import Editor  # loads tomlkit, which is slow

        if any(isinstance(each, Spend) and each.points <= 0 for each in self.changes):
            actor.must_be_gm("take points back")
        if any(isinstance(each, LevelDown) for each in self.changes):
            actor.must_be_gm("take a level back")
        if any(isinstance(each, LevelUp) for each in self.changes):
            actor.must_be_allowed(state, "level_up")
        grants = (each for each in self.changes if isinstance(each, Grant))
        source = ", ".join(one_line(each.source, "A grant's source") for each in grants)
        results, projects = SheetChanges(), state.projects.all()
        for character in state.members(self.who):
            name, before = character.name, Editor(character.sheet, state.sheet(character))
            after = before.apply(*self.changes)
            if _new_features(before.sheet, after.sheet, self.changes) - {*before.sheet.offers}:
                actor.must_be_gm("give a feature that is not on offer")
            results.append(
                result := SheetChange(before.sheet, after.sheet, (*state.effects_on(name),))
            )
            if after.text != before.text:
                state.characters.put(key(name), changed := Character(name, after.text))
                refuse_if_relied_on(state, changed, projects)
                state.record(SheetChanged(name, result.differences, source), result)
        return results


def _new_features(before: Sheet, after: Sheet, changes: Sequence[Change]) -> set[str]:
    """Those that were asked for by name."""
    asked = (name for each in changes if isinstance(each, Revise) for name in many(each.features))
    return {after.rules.features.find(name).name for name in asked} - {
        e.name for e in before.features
    }


class _OneChange(Action[SheetChange | SheetChanges], frozen=True):
    """A change with a `who` beside its own fields, as the API takes it."""

    open_to = PLAYERS

    def run(self: Any, state: State, actor: Actor) -> SheetChange | SheetChanges:
        results = EditSheets(self.who, [self]).run(state, actor)
        return results if key(self.who) == PARTY else results[0]


class GainLevel(LevelUp, _OneChange, frozen=True):
    """Gain a level."""

    who: Who = None


class LoseLevel(LevelDown, _OneChange, frozen=True):
    """Take back a level."""

    open_to = GM
    who: Who = None


class SpendPoints(Spend, _OneChange, frozen=True):
    """Spend free points on a skill or tool."""

    who: Who = None


class GiveGrant(Grant, _OneChange, frozen=True):
    """Grant points, Expertise or tiers."""

    open_to = GM
    who: Who = None


class ReviseSheet(Revise, _OneChange, frozen=True):
    """Change anything else on a sheet."""

    who: Who = None
