"""Effects that stay on a character until they are used up or removed."""

from typing import Annotated

from msgspec.structs import replace

from rollwright.actions.action import GM, PLAYERS, Action, Load, Query
from rollwright.actions.actor import Actor
from rollwright.arguments import About, ForPlayers, OwnCharacter, arguments_of
from rollwright.campaign.log.facts import EffectChanged, Facts
from rollwright.campaign.play.effects import HeldEffects, effect_named, put_effect
from rollwright.campaign.state import State, owned
from rollwright.errors import UnknownNameError
from rollwright.remedies import Remedy
from rollwright.rules.modifiers import Modifiers, dice_in
from rollwright.values.names import PARTY, Names, Texts, key, many

_Name = Annotated[str, ForPlayers("The effect's name.", "EFFECT")]


def _once(field: str) -> About:
    return replace(arguments_of(Modifiers)[field].about, repeatable=False)


class _OneOfEach(Modifiers, frozen=True, kw_only=True):
    """They still take lists, so that a second is refused and never silently wins."""

    bonus: Annotated[Texts | None, _once("bonus")] = ()
    malus: Annotated[Texts | None, _once("malus")] = ()
    plus: Annotated[int | Texts | None, _once("plus")] = ()


class AddEffect(_OneOfEach, Action[Facts[EffectChanged]], frozen=True):
    """Put an effect on a character or the party.

    It is one of the ruleset's, or your own with at most one of each kind of die. It replaces an
    effect of the same name, unless a player adds it.
    """

    open_to = PLAYERS
    who: Annotated[str | None, OwnCharacter("A character, or None for a player's own.", "WHO")]
    name: _Name
    kinds: Annotated[Texts, ForPlayers("Only on this kind of roll, such as tool.", "KIND")] = ()
    skills: Annotated[Texts, ForPlayers("Only on this skill, of that kind.", "SKILL")] = ()
    uses: Annotated[int | None, ForPlayers("It ends after so many rolls.", "N")] = None

    def load(self, state: State, actor: Actor) -> Load:
        """A player's effect joins all their later rolls, and must leave room for what those add."""
        held = [] if actor.is_gm else state.effects_on(self.who or "")
        dice = [text for each in (self, *held) for text in dice_in(each) if text]
        return Load(dice) if actor.is_gm else Load(dice, work_share=1 / 400)

    def run(self, state: State, actor: Actor) -> Facts[EffectChanged]:
        actor.must_be_allowed(state, "add_effects")
        fields = (*Modifiers.__struct_fields__, "skills")
        given = {name: value for name in fields if (value := getattr(self, name))}
        given |= {"kinds": [*map(str.lower, many(self.kinds))]} if self.kinds else {}
        given |= {} if self.uses is None else {"uses": self.uses}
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


class ListEffects(Query[HeldEffects], frozen=True):
    """List the effects in force."""

    open_to = PLAYERS
    who: Annotated[str | None, OwnCharacter("One character, if not the party.", "WHO")] = None

    def run(self, state: State, actor: Actor) -> HeldEffects:
        members = state.members(self.who or PARTY)
        return HeldEffects({each.name: state.effects_on(each.name) for each in members})
