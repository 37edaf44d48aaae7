"""Checks and contests by characters of the campaign."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rollwright.campaign.log import reading
from rollwright.campaign.log.facts import (
    Amended,
    CheckMade,
    ContestHeld,
    Fact,
    GroupCheckMade,
    Settled,
    Verdict,
)
from rollwright.campaign.log.reading import Entry
from rollwright.campaign.play.effects import use_effects
from rollwright.campaign.state import Character, State
from rollwright.dice.sources import Source
from rollwright.errors import NotAllowedError, listed
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.check import Check, CheckOdds, roll_check
from rollwright.rules.checks.contest import Contest, ContestOdds, Side, contest_odds, roll_contest
from rollwright.rules.checks.group import GroupCheck, GroupOdds, roll_group
from rollwright.rules.checks.request import Request
from rollwright.rules.effects import lasting
from rollwright.rules.rulesets.shape import Winner
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import PARTY, key
from rollwright.values.numbers import whole_number


class Stalemates(Struct, frozen=True):
    """The ties of the latest contest that the GM has not settled."""

    contest: Entry
    ties: dict[int, tuple[str, str]]
    """The two who tied, by the index of their pair."""


def attempt_by(
    state: State, character: Character, attempt: Attempt, secret: bool = False
) -> Attempt:
    """The attempt, with the character's sheet and effects.

    A secret roll leaves out those with a number of uses, or the player would see one go.
    """
    is_member = state.characters.get(key(character.name)) == character
    held = state.effects_on(character.name) if is_member else []
    effects = [*(lasting(held) if secret else held), *attempt.effects]
    helper = attempt.helper and _helper(state, attempt.helper, character)
    return replace(attempt, who=state.sheet(character), effects=effects, helper=helper)


def _helper(state: State, name: str, helped: Character) -> str:
    """A player's refusal must say nothing of the NPCs."""
    helper = state.roller(name) if state.is_gm else state.character(name)
    if helper == helped:
        raise NotAllowedError(f"{helper.name} cannot be their own helper. Name another.").about(
            "helper"
        )
    return helper.name


def attempts_for(state: State, attempt: Attempt, secret: bool) -> list[Attempt]:
    """One attempt for a name, a sheet or a bonus; one for each member for the party."""
    if isinstance(attempt.who, str):
        return [attempt_by(state, each, attempt, secret) for each in state.rollers(attempt.who)]
    if isinstance(attempt.who, int):
        return [replace(attempt, rules=attempt.rules or state.rules)]
    return [attempt]


def make_check(
    state: State,
    odds: CheckOdds,
    source: Source,
    *,
    secret: bool = False,
    request: Request | None = None,
    note: str = "",
) -> CheckMade:
    """The caller finishes the source."""
    (check,) = _using_effects(state, [roll_check(odds, source)], secret)
    answers, blind = (request.number, request.blind) if request else (None, False)
    return state.record(
        CheckMade(check, odds.hidden_dc, answers, blind, note), check, secret=secret
    )


def _using_effects(state: State, checks: Sequence[Check], secret: bool) -> tuple[Check, ...]:
    return tuple(check if secret else use_effects(state, check) for check in checks)


def make_group_check(
    state: State, odds: GroupOdds, source: Source, secret: bool, note: str
) -> GroupCheck:
    group = roll_group(odds, source)
    source.finish()
    group = replace(group, checks=_using_effects(state, group.checks, secret))
    return state.record(
        GroupCheckMade(group, odds.checks[0].hidden_dc, note), group, secret=secret
    ).group


def plan_contest(
    state: State,
    first: Side | str,
    opponents: Sequence[Side | str],
    ties: Winner | None,
    secret: bool,
) -> partial[ContestOdds]:
    """Whoever is named by themselves is left out of "party", and nobody rolls twice."""
    attempts = map(_as_attempt, (first, *opponents))
    sides = [(_name_of(each), attempts_for(state, each, secret)) for each in attempts]
    named = [
        _who(each) for name, attempts in sides if name not in (None, PARTY) for each in attempts
    ]
    if len({*named}) < len(named):
        raise NotAllowedError("A character cannot be in a contest twice. Name someone else.")
    firsts, *others = (
        [each for each in attempts if name != PARTY or _who(each) not in named]
        for name, attempts in sides
    )
    return partial(contest_odds, firsts, *(each for side in others for each in side), ties=ties)


def _as_attempt(side: Side | str) -> Attempt:
    attempt = side if isinstance(side, Attempt) else Attempt(side)
    bonus = whole_number(attempt.who) if isinstance(attempt.who, str) else None
    return attempt if bonus is None else replace(attempt, who=bonus)


def _who(attempt: Attempt) -> str:
    return attempt.who.name if isinstance(attempt.who, Sheet) else str(attempt.who)


def _name_of(attempt: Attempt) -> str | None:
    return key(attempt.who) if isinstance(attempt.who, str) else None


def hold_contest(
    state: State, odds: ContestOdds, source: Source, secret: bool, note: str
) -> Contest:
    contest = roll_contest(odds, source)
    source.finish()
    contest = replace(contest, checks=_using_effects(state, contest.checks, secret))
    return state.record(ContestHeld(contest, note), contest, secret=secret).contest


def as_amended(state: State, entry: Entry) -> Fact:
    later = reading.standing(state.database, ("entry", str(entry.id)))
    return next((each.fact.now for each in later if isinstance(each.fact, Amended)), entry.fact)


def stalemates(state: State) -> Stalemates | None:
    """None if there has been no contest."""
    entry = next(reading.standing(state.database, ("kind", "contest")), None)
    if entry is None or not isinstance(fact := as_amended(state, entry), ContestHeld):
        return None
    entry, contest = replace(entry, fact=fact), fact.contest
    settled = {
        verdict.pair
        for ruling in reading.standing(state.database, ("entry", str(entry.id)))
        if isinstance(ruling.fact, Settled)
        for verdict in ruling.fact.verdicts
    }
    ties = {
        pair: (contest.checks[first].who, contest.checks[second].who)
        for pair, ((first, second), outcome) in enumerate(
            zip(contest.pairs, contest.outcomes, strict=True)
        )
        if outcome == "stalemate" and pair not in settled
    }
    return Stalemates(entry, ties)


def settle(state: State, winner: str, meant: int | None, pairing: int | None) -> Settled:
    """Give the latest contest's open stalemates to a side, or to one of those who tied."""
    latest = stalemates(state)
    if latest is None:
        raise NotAllowedError("There is no contest to settle. Hold one first.")
    entry, ties = latest.contest, latest.ties
    if meant not in (None, entry.id):
        raise NotAllowedError("That is no longer the latest contest. Read the log, then settle.")
    if not ties:
        raise NotAllowedError("The latest contest has no open stalemate, so its result stands.")
    if pairing is not None:
        if pairing - 1 not in ties:
            still = listed(str(pair + 1) for pair in ties)
            raise NotAllowedError(f"Pairing {pairing} is no open stalemate. Settle one of {still}.")
        ties = {pairing - 1: ties[pairing - 1]}
    wanted = key(winner)
    verdicts = []
    for pair, (one, other) in ties.items():
        if wanted in ("first", key(one)):
            verdicts.append(Verdict(pair, one, other))
        elif wanted in ("second", key(other)):
            verdicts.append(Verdict(pair, other, one))
    if not verdicts:
        tied = dict.fromkeys(name for names in ties.values() for name in names)
        raise NotAllowedError(f"Name the winner: {listed(['first', 'second', *tied], 'or')}.")
    return state.record(Settled(entry.id, tuple(verdicts)), secret=entry.secret)
