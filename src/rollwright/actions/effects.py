"""Effects that stay on a character until they are used up or removed."""

from typing import Annotated

from rollwright.actions.action import GM, PLAYERS, Action, Load, Query
from rollwright.actions.actor import Actor
from rollwright.arguments import About, ForPlayers, OwnCharacter
from rollwright.campaign.log.facts import EffectChanged, Facts
from rollwright.campaign.play.effects import HeldEffects, effect_named, end_effects, put_effect
from rollwright.campaign.state import State, owned
from rollwright.errors import NotAllowedError, UnknownNameError
from rollwright.remedies import Remedy
from rollwright.rules.effects import EffectKeys, KindsField, SkillsField, Until
from rollwright.rules.modifiers import dice_in
from rollwright.values.names import PARTY, Names, Texts, key

_Name = Annotated[str, ForPlayers("The effect's name.", "EFFECT")]


class AddEffect(EffectKeys, Action[Facts[EffectChanged]], frozen=True):
    """Put an effect on a character or the party.

    It is one of the ruleset's, or your own with at most one of each kind of die. It replaces an
    effect of the same name, unless a player adds it.
    """

    open_to = PLAYERS
    who: Annotated[str | None, OwnCharacter("A character, or None for a player's own.", "WHO")]
    name: _Name
    kinds: KindsField = ()
    skills: SkillsField = ()
    uses: Annotated[int | None, ForPlayers("End the effect after this many rolls.", "N")] = None
    until: Annotated[
        Until | None, ForPlayers("End the effect at a rest, or at downtime.", "WHEN")
    ] = None

    def load(self, state: State, actor: Actor) -> Load:
        """A player's effect joins all their later rolls, and must leave room for what those add."""
        held = [] if actor.is_gm else state.effects_on(self.who or "")
        dice = [text for each in (self, *held) for text in dice_in(each) if text]
        return Load(dice) if actor.is_gm else Load(dice, work_share=1 / 400)

    def run(self, state: State, actor: Actor) -> Facts[EffectChanged]:
        actor.must_be_allowed(state, "add_effects")
        given = self.given(self.kinds, self.skills)
        given |= {k: v for k, v in (("uses", self.uses), ("until", self.until)) if v is not None}
        effect = effect_named(state.rules, self.name, given)
        sheets = map(state.sheet, state.members(self.who))
        return Facts(put_effect(state, sheet, effect, renew=actor.is_gm) for sheet in sheets)


class RemoveEffect(Action[Facts[EffectChanged]], frozen=True):
    """End an effect, on a character or on the party."""

    open_to = GM
    who: Annotated[str, About('The character, or "party".', "WHO")]
    name: _Name

    def run(self, state: State, actor: Actor) -> Facts[EffectChanged]:
        members = state.members(self.who)
        pairs = [(each.name, effect) for each in members for effect in state.effects_on(each.name)]
        if not pairs:
            remedy = Remedy("See {effects.on()} for who has one.")
            raise UnknownNameError("There is no effect to remove.", remedy)
        wanted = key(Names("effect", (effect for _, effect in pairs)).find(self.name).name)
        removed = [EffectChanged(*pair, True) for pair in pairs if key(pair[1].name) == wanted]
        for change in removed:
            state.effects.delete(owned(change.who, wanted))
        return Facts(map(state.record, removed))


class Rest(Action[Facts[EffectChanged]], frozen=True):
    """End the effects that last until a rest."""

    open_to = GM
    who: Annotated[Texts, About("Who rests, if not the party.", "WHO")] = PARTY

    def run(self, state: State, actor: Actor) -> Facts[EffectChanged]:
        if ended := end_effects(state, [each.name for each in state.members(self.who)], "rest"):
            return Facts(ended)
        raise NotAllowedError("No effect lasts until a rest, so a rest changes nothing.")


class ListEffects(Query[HeldEffects], frozen=True):
    """List the effects in force."""

    open_to = PLAYERS
    who: Annotated[str | None, OwnCharacter("One character, if not the party.", "WHO")] = None

    def run(self, state: State, actor: Actor) -> HeldEffects:
        members = state.members(self.who or PARTY)
        return HeldEffects({each.name: state.effects_on(each.name) for each in members})
