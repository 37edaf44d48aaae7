"""Amends a logged check, and whatever depended on it."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from rollwright.campaign.log import reading
from rollwright.campaign.log.facts import (
    Amended,
    CheckMade,
    ContestHeld,
    GroupCheckMade,
    RequestClosed,
    WithChecks,
    Worked,
    for_players,
    subjects_of,
)
from rollwright.campaign.log.reading import Entry
from rollwright.campaign.play.effects import use_effects
from rollwright.campaign.play.rolls import as_amended
from rollwright.campaign.play.work import plan_turn
from rollwright.campaign.state import State, owned
from rollwright.dice.binding import bind
from rollwright.dice.sources import Source
from rollwright.errors import NotAllowedError, RollwrightError, counted, listed
from rollwright.remedies import Remedy
from rollwright.results import Displayed
from rollwright.rules.checks.amending import Amendment
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.check import Check
from rollwright.rules.checks.contest import with_checks
from rollwright.rules.checks.group import group_chance
from rollwright.rules.checks.plan import joining, usual_ability, variables_of
from rollwright.rules.checks.request import Answer, Request
from rollwright.rules.effects import Effect
from rollwright.rules.projects.project import outcome_of
from rollwright.rules.rulesets.ruleset import Skill
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import key

_LOOKED_THROUGH = 1_000


class LoggedRoll(Struct, frozen=True):
    """An entry that has checks, as it now stands."""

    entry: Entry
    fact: WithChecks

    @property
    def checks(self) -> Sequence[Check]:
        return subjects_of(self.fact).checks


class SecondChance(Struct, frozen=True):
    """An effect that could still be used on a roll."""

    effect: Effect
    chance: Fraction | None
    """That it would turn the result. None if the DC is hidden, or there is none."""


class SecondChances(Displayed, frozen=True):
    """What a character could still use on their latest check."""

    entry: int | None
    """None if they have made none."""
    offers: tuple[SecondChance, ...]


def latest_roll(state: State, who: str | None) -> LoggedRoll | None:
    """A player's is the latest that they know of."""
    about = [] if who is None else [("who", who)]
    seen = (
        e for e in reading.standing(state.database, *about) if state.counts_secrets or not e.secret
    )
    for entry in islice(seen, _LOOKED_THROUGH):
        rollers = [check.who for check in subjects_of(entry.fact).checks]
        if isinstance(entry.fact, WithChecks) and (who is None or who in rollers):
            return _as_it_stands(state, entry)
    return None


def roll_at(state: State, number: int) -> LoggedRoll:
    """The number of an amendment stands for what it amended."""
    found = reading.page(state.database, (), size=1, secrets=True, newest=False, after=number - 1)
    entry = found[0] if found and found[0].id == number else None
    if entry and isinstance(entry.fact, Amended):
        return roll_at(state, entry.fact.entry)
    if entry is None or entry.undone or not isinstance(entry.fact, WithChecks):
        raise NotAllowedError("That entry is no check, or has been undone. Look at the log.").about(
            "entry"
        )
    return _as_it_stands(state, entry)


def _as_it_stands(state: State, entry: Entry) -> LoggedRoll:
    fact = as_amended(state, entry)
    assert isinstance(fact, WithChecks)
    if isinstance(fact, Worked):
        project = state.project(fact.project.name)
        step = state.steps.get(owned(project.name, fact.step.number))
        fact = replace(fact, project=project, step=step or fact.step)  # it may have gained a note
    return LoggedRoll(entry, fact)


def place_in(roll: LoggedRoll, who: str | None, nth: int | None) -> int:
    places = [at for at, check in enumerate(roll.checks) if who in (None, check.who)]
    if not places:
        raise NotAllowedError(f"{who} made no check in that entry.").about("who")
    if nth is None and len(places) == 1:
        return places[0]
    if nth is not None and 1 <= nth <= len(places):
        return places[nth - 1]
    names = [*dict.fromkeys(roll.checks[at].who for at in places)]
    remedy = Remedy("Say whose with {who}." if len(names) > 1 else "Say which with {nth}.")
    raise NotAllowedError(
        f"That entry has {counted(len(places), 'check')}, by {listed(names[:9])}.", remedy
    )


def amendment_of(state: State, roll: LoggedRoll, place: int) -> Amendment:
    if isinstance(roll.fact, Worked):
        _refuse_unless_latest(roll.fact)
    check = roll.checks[place]
    if rolled := _roller(state, check):
        return Amendment(check, state.rules, variables_of(*rolled)[1])
    return Amendment(check, state.rules, partial(bind, values=state.rules.variables(1, {})))


def usable_effects(state: State, roll: LoggedRoll, place: int) -> list[Effect]:
    """A secret roll spends nothing, or its player would see a use go."""
    check = roll.checks[place]
    if not (rolled := _roller(state, check)):
        return []
    sheet = rolled[0]
    held = state.effects_on(check.who) if state.characters.get(key(check.who)) else []
    waiting = [*(each for each in sheet.features if each.optional), *held]
    counted_already = (*check.effects, *check.features)
    return [
        each
        for each in joining(waiting, *rolled)
        if each.name not in counted_already and not (each.uses and roll.entry.secret)
    ]


def second_chances(state: State, who: str) -> SecondChances:
    roll = latest_roll(state, who)
    if roll is None:
        return SecondChances(None, ())
    place = max(at for at, check in enumerate(roll.checks) if check.who == who)
    seen = subjects_of(roll.fact if state.counts_secrets else for_players(roll.fact)).checks[place]
    offers = []
    for effect in usable_effects(state, roll, place) if seen.terms and not seen.success else ():
        with suppress(RollwrightError):  # it could change nothing
            (amendment := amendment_of(state, roll, place)).add(effect)
            if effect.optional:
                offers.append(SecondChance(effect, None if seen.dc is None else amendment.chance))
    number = roll.entry.id
    return SecondChances(
        number if state.counts_secrets else reading.players_number(state.database, number),
        (*offers,),
    )


def follow(
    state: State, roll: LoggedRoll, changed: dict[int, Check], how: Sequence[str], source: Source
) -> Amended:
    """Log the checks that were `changed`, by their places, with all that follows from them."""
    checks = [*roll.checks]
    for place, check in changed.items():
        fresh = [each for each in check.effects if each not in checks[place].effects]
        checks[place] = replace(
            use_effects(state, replace(check, effects=(*fresh,))), effects=check.effects
        )
    now: WithChecks
    match fact := roll.fact:
        case CheckMade():
            now = replace(fact, check=checks[0])
        case GroupCheckMade(group):
            chance = group_chance(checks, group.pass_mark)
            now = replace(fact, group=replace(group, checks=(*checks,), chance=chance))
        case ContestHeld(contest):
            now = replace(fact, contest=with_checks(contest, checks))
        case Worked():
            now = _reworked(state, fact, checks[0], source)
    amended = state.record(
        Amended(roll.entry.id, now, next(iter(changed)), (*how,)), secret=roll.entry.secret
    )
    if isinstance(now, CheckMade) and now.request is not None:
        _answer_again(state, roll.entry, now.request, now.check)
    return amended


def _roller(state: State, check: Check) -> tuple[Sheet, Skill, str | None] | None:
    """None for a bare bonus, or for someone who has since left or lost that skill."""
    character = state.characters.get(key(check.who)) or state.npcs.get(key(check.who))
    if character is None or check.skill_name is None:
        return None
    sheet = state.sheet(character)
    skill = sheet.skills.get(check.skill_name)
    return (sheet, skill, check.ability or usual_ability(sheet, skill)) if skill else None


def _refuse_unless_latest(worked: Worked) -> None:
    project, step = worked.project, worked.step
    if (project.checks, project.progress) != (step.number, step.after):
        raise NotAllowedError(
            f"{project.name} has moved on since that check, so it can no longer be amended."
        )


def _reworked(state: State, worked: Worked, check: Check, source: Source) -> Worked:
    """Its cost and its time stay as they were."""
    project, step = worked.project, worked.step
    plan = plan_turn(state, project, Attempt(check.who, ability=step.ability)).plan
    event, extra, progress = outcome_of(check, plan, step.before, source, step)
    unfinished = "active" if project.complete else project.status
    done = progress >= project.total and project.status != "abandoned"
    project = replace(project, progress=progress, status="complete" if done else unfinished)
    step = replace(step, check=check, event=event, extra=extra, after=progress)
    state.projects.put(key(project.name), project)
    state.steps.put(owned(project.name, step.number), step)
    return Worked(project, step)


def _answer_again(state: State, answered: Entry, number: int, check: Check) -> None:
    """A request that has closed gets a new verdict."""

    def updated(request: Request) -> Request:
        new = Answer(check.who, check.total, check.success)
        return replace(
            request, answers=(*(new if e.who == check.who else e for e in request.answers),)
        )

    if request := state.requests.get(str(number)):
        state.requests.put(str(number), updated(request))
        return
    verdicts = reading.standing(state.database, ("kind", "verdict"))
    for entry in takewhile(lambda each: each.id > answered.id, verdicts):
        if isinstance(entry.fact, RequestClosed) and entry.fact.request.number == number:
            state.record(RequestClosed(updated(entry.fact.request)))
            return
