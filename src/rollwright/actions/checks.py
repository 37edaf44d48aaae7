"""Free rolls, checks and group checks."""

from functools import partial
from typing import Annotated

from rollwright.actions.action import PLAYERS, Action, Later, Load, Query
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Dc, Faces, HideDc, Secret, SeedField, Who
from rollwright.arguments import ForPlayers, OwnCharacter, Result, copied
from rollwright.campaign.log.facts import Rolled
from rollwright.campaign.play.rolls import attempt_by, attempts_for, make_check, make_group_check
from rollwright.campaign.state import State
from rollwright.dice.parser import parse_typed
from rollwright.rules.checks.attempt import Attempt, Circumstances, SkillField
from rollwright.rules.checks.check import Check, CheckOdds, odds_of_attempt, roll_term
from rollwright.rules.checks.group import GroupCheck, GroupOdds, group_odds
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

    def load(self, state: State, actor: Actor) -> Load:
        return Load([self.expression])

    def run(self, state: State, actor: Actor) -> Rolled:
        source = actor.dice(state, self.seed, self.faces)
        tree, comment = parse_typed(self.expression)
        roll = roll_term(comment, tree, source)
        source.finish()
        name = None if self.who is None else state.character(self.who).name
        return state.record(Rolled(name, roll, source.by_hand), secret=self.secret)


class _Checking(Circumstances, Action[Result], frozen=True, kw_only=True):
    open_to = PLAYERS
    dc: Dc = None
    secret: Secret = False
    hide_dc: HideDc = False

    def of_one(self, state: State, who: int | str | None) -> Later[CheckOdds]:
        if isinstance(who, int):
            (attempt,) = attempts_for(state, copied(Attempt, self, who=who), self.secret)
        else:
            character = state.character(who)
            attempt = attempt_by(state, character, copied(Attempt, self, who=who), self.secret)
        return partial(odds_of_attempt, attempt, self.dc, self.hide_dc)

    def of_group(self, state: State, who: Texts | None) -> Later[GroupOdds]:
        tried = copied(Attempt, self, who=PARTY)
        members = state.members(PARTY if who is None else who)
        attempts = [attempt_by(state, each, tried, self.secret) for each in members]
        return partial(group_odds, attempts, self.dc, self.hide_dc)

    def of_any(self, state: State, who: int | Texts | None) -> Later[CheckOdds | GroupOdds]:
        if who is None or isinstance(who, int):
            return self.of_one(state, who)
        if len(names := many(who)) != 1 or key(names[0]) == PARTY:
            return self.of_group(state, who)
        bonus = whole_number(names[0])
        return self.of_one(state, names[0] if bonus is None else bonus)


class _Rolling(_Checking[Result], frozen=True, kw_only=True):
    seed: SeedField = None
    faces: Faces = None

    def one(self, state: State, actor: Actor, odds: CheckOdds) -> Check:
        source = actor.dice(state, self.seed, self.faces)
        made = make_check(state, odds, source, secret=self.secret)
        source.finish()
        return made.check

    def group(self, state: State, actor: Actor, odds: GroupOdds) -> GroupCheck:
        return make_group_check(state, odds, actor.dice(state, self.seed, self.faces), self.secret)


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
