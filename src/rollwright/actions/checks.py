"""Free rolls, checks and group checks."""

from functools import partial
from typing import Annotated

from rollwright.actions.action import PLAYERS, Action, Later, Load, Query, note_text
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Dc, Faces, HideDc, Needed, Note, Secret, SeedField, Who
from rollwright.arguments import ForPlayers, OwnCharacter, Result, copied
from rollwright.campaign.log.facts import Rolled
from rollwright.campaign.play.rolls import attempt_by, attempts_for, make_check, make_group_check
from rollwright.campaign.state import State
from rollwright.dice.parser import parse_typed
from rollwright.errors import NotAllowedError
from rollwright.rules.checks.attempt import Attempt, SkillField, Trial
from rollwright.rules.checks.check import Check, CheckOdds, odds_of_attempt
from rollwright.rules.checks.group import GroupCheck, GroupOdds, group_odds
from rollwright.rules.checks.terms import roll_term
from rollwright.values.names import PARTY, Texts, key, many
from rollwright.values.numbers import whole_number

_Roller = Annotated[int | str | None, OwnCharacter("A character, or a bare bonus.")]
_Rollers = Annotated[Texts | None, OwnCharacter("Who rolls, in order. By default, the party.")]


class RollDice(Action[Rolled], frozen=True):
    """Roll and log dice notation, as a character or else as the GM."""

    open_to = PLAYERS
    expression: Annotated[str, ForPlayers("The dice, such as 2d6 + 3.")]
    who: Who = None
    secret: Secret = False
    seed: SeedField = None
    faces: Faces = None
    note: Note = None

    def load(self, state: State, actor: Actor) -> Load:
        return Load([self.expression])

    def run(self, state: State, actor: Actor) -> Rolled:
        source = actor.dice(state, self.seed, self.faces)
        tree, comment = parse_typed(self.expression)
        roll = roll_term(comment, tree, source)
        source.finish()
        name = None if self.who is None else state.roller(self.who).name
        return state.record(
            Rolled(name, roll, source.by_hand, note_text(self.note)), secret=self.secret
        )


class _Checking(Trial, Action[Result], frozen=True, kw_only=True):
    open_to = PLAYERS
    dc: Dc = None
    secret: Secret = False
    hide_dc: HideDc = False
    needed: Needed = None

    def of_one(self, state: State, who: int | str | None) -> Later[CheckOdds]:
        if not isinstance(who, int) and (who is None or key(who) == PARTY):
            who = state.character(who).name  # which says what is wrong
        attempt, *others = self._attempts(state, who)
        if others or self.times != 1 or self.needed is not None:
            raise NotAllowedError(
                "This is for one check at a time. For several, make a group check."
            )
        return partial(odds_of_attempt, attempt, self.dc, self.hide_dc)

    def of_group(self, state: State, who: int | Texts | None) -> Later[GroupOdds]:
        attempts = self._attempts(state, PARTY if who is None else who)
        return partial(group_odds, attempts, self.dc, self.hide_dc, self.needed)

    def of_any(self, state: State, who: int | Texts | None) -> Later[CheckOdds | GroupOdds]:
        if who is None:
            return self.of_one(state, who)
        first, *others = many(who) or [PARTY, PARTY]
        one = first if others or whole_number(first) is None else whole_number(first)
        is_one = (
            not others
            and key(first) != PARTY
            and (isinstance(one, int) or len(state.rollers(first)) == 1)
        )
        if is_one and self.times == 1 and self.needed is None:
            return self.of_one(state, one)
        return self.of_group(state, one if is_one else who)

    def _attempts(self, state: State, who: int | Texts) -> list[Attempt]:
        if isinstance(who, int):
            return attempts_for(state, copied(Attempt, self, who=who), self.secret)
        tried = copied(Attempt, self, who=PARTY)
        return [attempt_by(state, each, tried, self.secret) for each in state.rollers(who)]


class _Rolling(_Checking[Result], frozen=True, kw_only=True):
    note: Note = None
    seed: SeedField = None
    faces: Faces = None

    def one(self, state: State, actor: Actor, odds: CheckOdds) -> Check:
        source = actor.dice(state, self.seed, self.faces)
        made = make_check(state, odds, source, secret=self.secret, note=note_text(self.note))
        source.finish()
        return made.check

    def group(self, state: State, actor: Actor, odds: GroupOdds) -> GroupCheck:
        source = actor.dice(state, self.seed, self.faces)
        return make_group_check(state, odds, source, self.secret, note_text(self.note))


class MakeCheck(_Rolling[Check], frozen=True):
    """Roll and log a check by a character, with their effects, or at a bare bonus."""

    who: _Roller = None
    skill: SkillField = None

    def run(self, state: State, actor: Actor) -> Check:
        return self.one(state, actor, self.of_one(state, self.who)())


class FindCheckOdds(_Checking[CheckOdds], Query[CheckOdds], frozen=True):
    """Give the odds of a check, and roll nothing."""

    who: _Roller = None
    skill: SkillField = None

    def run(self, state: State, actor: Actor) -> Later[CheckOdds]:
        return self.of_one(state, self.who)


class MakeGroupCheck(_Rolling[GroupCheck], frozen=True):
    """Roll and log a group check."""

    skill: SkillField
    who: _Rollers = None

    def run(self, state: State, actor: Actor) -> GroupCheck:
        return self.group(state, actor, self.of_group(state, self.who)())


class FindGroupOdds(_Checking[GroupOdds], Query[GroupOdds], frozen=True):
    """Give the odds of a group check, and roll nothing."""

    skill: SkillField
    who: _Rollers = None

    def run(self, state: State, actor: Actor) -> Later[GroupOdds]:
        return self.of_group(state, self.who)


_Anyone = Annotated[int | Texts | None, OwnCharacter('One name or several, "party", or a bonus.')]


class MakeAnyCheck(_Rolling[Check | GroupCheck], frozen=True):
    """Roll and log a check. Several names, or "party", make a group check."""

    who: _Anyone = None
    skill: SkillField = None

    def run(self, state: State, actor: Actor) -> Check | GroupCheck:
        if isinstance(odds := self.of_any(state, self.who)(), GroupOdds):
            return self.group(state, actor, odds)
        return self.one(state, actor, odds)


class FindAnyOdds(_Checking[CheckOdds | GroupOdds], Query[CheckOdds | GroupOdds], frozen=True):
    """Give the odds of a check, or of a group check."""

    who: _Anyone = None
    skill: SkillField = None

    def run(self, state: State, actor: Actor) -> Later[CheckOdds | GroupOdds]:
        return self.of_any(state, self.who)
