"""The campaign's rules, and the table's settings."""

from collections.abc import Iterable
from os import PathLike
from typing import Annotated

from rollwright.actions.action import ANY_LINK, GM, PLAYERS, Action, Query
from rollwright.actions.actor import Actor
from rollwright.arguments import About, LocalOnly
from rollwright.campaign.log.facts import RulesAdopted, TypedDiceSet
from rollwright.campaign.play.adoption import adopt
from rollwright.campaign.state import State
from rollwright.rules.rulesets.loading import AnyRules, as_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset


class ShowRules(Query[Ruleset], frozen=True):
    """Show the campaign's rules."""

    open_to = ANY_LINK

    def run(self, state: State, actor: Actor) -> Ruleset:
        return state.rules


class AdoptRules(Action[RulesAdopted], frozen=True):
    """Make the campaign play by changed rules.

    It is refused, with every reason, if a sheet, effect or project would become illegal.
    """

    rules: Annotated[AnyRules, LocalOnly("The new rules.", "RULES")]
    sheets: Annotated[Iterable[str | PathLike[str]], LocalOnly("A corrected sheet.", "FILE")] = ()
    dry_run: Annotated[bool, About("Only say whether it would work.")] = False

    def run(self, state: State, actor: Actor) -> RulesAdopted:
        adopted = adopt(state, as_ruleset(self.rules), self.sheets)
        if self.dry_run:
            state.discard()
        return adopted


class FindTypedDice(Query[bool], frozen=True):
    """See whether players may enter dice rolled by hand."""

    open_to = PLAYERS

    def run(self, state: State, actor: Actor) -> bool:
        return state.typed_dice


class AllowTypedDice(Action[TypedDiceSet], frozen=True):
    """Allow or forbid dice rolled by hand, for the players at the table."""

    open_to = GM
    typed_dice: Annotated[bool, About("Whether they are allowed.")]

    def run(self, state: State, actor: Actor) -> TypedDiceSet:
        state.allow_typed_dice(self.typed_dice)
        return state.record(TypedDiceSet(self.typed_dice))
