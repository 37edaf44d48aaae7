"""Contests, and settling their stalemates."""

from collections.abc import Sequence
from typing import Annotated

from rollwright.actions.action import GM, Action, Later, Load, Query, note_text
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Faces, Note, Secret, SeedField
from rollwright.arguments import About, Result
from rollwright.campaign.log.facts import Settled
from rollwright.campaign.play import rolls
from rollwright.campaign.state import State
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.contest import Contest, ContestOdds, Side
from rollwright.rules.modifiers import dice_in
from rollwright.rules.rulesets.shape import Winner


class _Contesting(Action[Result], frozen=True):
    open_to = GM
    first: Annotated[Side | str, About('Its `who` is a name or several, "party" or a bare bonus.')]
    opponents: Annotated[Sequence[Side | str], About("The same, for each opponent.")]
    ties: Annotated[Winner | None, About("Who takes a tie, if not as the rules say.")] = None
    secret: Secret = False

    def load(self, state: State, actor: Actor) -> Load:
        sides = (each for each in (self.first, *self.opponents) if isinstance(each, Attempt))
        return Load([text for side in sides for text in dice_in(side)])

    def odds(self, state: State) -> Later[ContestOdds]:
        return rolls.plan_contest(state, self.first, self.opponents, self.ties, self.secret)


class HoldContest(_Contesting[Contest], frozen=True):
    """Hold a contest, and log it."""

    seed: SeedField = None
    faces: Faces = None
    note: Note = None

    def run(self, state: State, actor: Actor) -> Contest:
        source = actor.dice(state, self.seed, self.faces)
        return rolls.hold_contest(
            state, self.odds(state)(), source, self.secret, note_text(self.note)
        )


class FindContestOdds(_Contesting[ContestOdds], Query[ContestOdds], frozen=True):
    """Give the odds of a contest, and roll nothing."""

    def run(self, state: State, actor: Actor) -> Later[ContestOdds]:
        return self.odds(state)


class FindStalemates(Query[rolls.Stalemates | None], frozen=True):
    """See the latest contest, with its open ties."""

    open_to = GM

    def run(self, state: State, actor: Actor) -> rolls.Stalemates | None:
        return rolls.stalemates(state)


class Settle(Action[Settled], frozen=True):
    """Settle the latest contest's stalemates.

    The winner is first, second, or the name of one who tied.
    """

    open_to = GM
    winner: Annotated[str, About("Who wins.", "WHO")]
    entry: Annotated[int | None, About("Refuse unless this entry is the latest contest.")] = None
    pairing: Annotated[int | None, About("Only the contest's Nth pair of rollers.", "N")] = None

    def run(self, state: State, actor: Actor) -> Settled:
        return rolls.settle(state, self.winner, self.entry, self.pairing)
