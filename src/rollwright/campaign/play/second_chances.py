"""What a character could still use on a check that is made."""

from contextlib import suppress
from fractions import Fraction

from msgspec import Struct

from rollwright.campaign.log import reading
from rollwright.campaign.log.facts import (
    CheckMade,
    ContestHeld,
    Worked,
    for_players,
    subjects_of,
)
from rollwright.campaign.play.logged_rolls import (
    LoggedRoll,
    amendment_of,
    latest_roll,
    roller_of,
)
from rollwright.campaign.state import State
from rollwright.errors import LimitError, RollwrightError
from rollwright.results import Displayed
from rollwright.rules.checks.amending import Amendment
from rollwright.rules.checks.check import Check
from rollwright.rules.checks.plan import joining
from rollwright.rules.effects import Effect
from rollwright.rules.judging.standings import Standing
from rollwright.values.names import key


class SecondChance(Struct, frozen=True):
    """An effect that could still be used on a roll."""

    effect: Effect
    chance: Fraction | None
    """That it would turn the result. None if the DC is hidden or absent, or past the work limit."""


class SecondChances(Displayed, frozen=True):
    """What a character could still use on their latest check."""

    entry: int | None
    """None if they have made none."""
    check: Check | None
    offers: tuple[SecondChance, ...]


def usable_effects(state: State, roll: LoggedRoll, place: int) -> list[Effect]:
    """A secret roll spends nothing, or its player would see a use go.

    A player can use none on a blind roll, since a refusal would tell them what fell.
    """
    check = roll.checks[place]
    if check.is_passive or not (rolled := roller_of(state, check)):
        return []
    if not state.is_gm and not _is_open_to_players(state, roll):
        return []
    sheet = rolled[0]
    held = state.effects_on(check.who) if state.characters.get(key(check.who)) else []
    waiting = [*(each for each in sheet.features if each.optional), *held]
    counted_already = (*check.effects, *check.features)
    return [
        each
        for each in joining(waiting, *rolled)
        if each.name not in counted_already
        and not (each.uses and roll.entry.secret)
        and (each.optional or state.is_gm)
    ]


def _is_open_to_players(state: State, roll: LoggedRoll) -> bool:
    if isinstance(roll.fact, Worked):
        return state.permissions.work_on_projects
    return not (isinstance(roll.fact, CheckMade) and roll.fact.blind)


def second_chances(state: State, who: str) -> SecondChances:
    roll = latest_roll(state, who)
    if roll is None:
        return SecondChances(None, None, ())
    place = max(at for at, check in enumerate(roll.checks) if check.who == who)
    seen = subjects_of(roll.fact if state.is_gm else for_players(roll.fact)).checks[place]
    succeeded, needed = seen.success, None
    if isinstance(roll.fact, ContestHeld):
        needed = roll.fact.contest.standing_to_win(place)
        succeeded = seen.standing >= needed
    has_chance = needed is not None or seen.chance is not None
    offers = []
    for effect in usable_effects(state, roll, place) if seen.terms and not succeeded else ():
        with suppress(RollwrightError):  # it could change nothing
            (amendment := amendment_of(state, roll, place)).add(effect)
            if effect.optional and _could_help(effect, roll):
                offers.append(
                    SecondChance(effect, _chance(amendment, needed) if has_chance else None)
                )
    number = roll.entry.id if state.is_gm else reading.players_number(state.database, roll.entry.id)
    return SecondChances(number, seen, (*offers,))


def _could_help(effect: Effect, roll: LoggedRoll) -> bool:
    """A setback adds nothing to a project, whatever the total, so only another die mends it.

    Where a rating decides the dice or the outcome, a plain number might.
    """
    is_setback = isinstance(roll.fact, Worked) and roll.fact.step.event == "setback"
    is_natural = is_setback and roll.checks[0].rating is None
    return not is_natural or bool(effect.advantage or effect.reroll or effect.floor)


def _chance(amendment: Amendment, needed: Standing | None) -> Fraction | None:
    with suppress(LimitError):
        return amendment.chance(needed)
    return None
