"""Changes a check after its roll."""

from typing import Annotated

from msgspec.structs import replace

from rollwright.actions.action import GM, PLAYERS, Action, Load, Query
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Faces, SeedField, Who
from rollwright.arguments import About, ForPlayers, OwnCharacter
from rollwright.campaign.log.facts import Amended, CheckMade, GroupCheckMade
from rollwright.campaign.log.reading import gms_number
from rollwright.campaign.play.amendments import follow
from rollwright.campaign.play.logged_rolls import (
    LoggedRoll,
    amendment_of,
    latest_roll,
    place_in,
    roll_at,
)
from rollwright.campaign.play.second_chances import SecondChances, second_chances, usable_effects
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError
from rollwright.remedies import Remedy
from rollwright.rules.checks.amending import Amendment
from rollwright.rules.checks.check import Check
from rollwright.rules.effects import Effect
from rollwright.rules.modifiers import Modifiers, dice_in, vet
from rollwright.values.names import Names, Texts, key, many

_EXTRAS = ("bonus", "malus", "plus")


class Amend(Action[Amended], frozen=True):
    """Amend a check after its roll. Whatever depended on it follows, and nothing is paid twice.

    A player can amend only their own latest check, with an optional effect that they hold.
    """

    open_to = PLAYERS
    entry: Annotated[int | None, ForPlayers("Give the check's log entry, if not the latest.")] = (
        None
    )
    who: Annotated[str | None, OwnCharacter("Whose check it is.", "WHO")] = None
    use: Annotated[Texts, ForPlayers("Use an effect that the character has.", "EFFECT")] = ()
    bonus: Annotated[Texts, About("Add a Bonus Die.", "DIE")] = ()
    malus: Annotated[Texts, About("Subtract a Malus Die.", "DIE")] = ()
    plus: Annotated[int | Texts, About("Add a number, or any dice.", "EXPR")] = ()
    reroll: Annotated[bool, About("Roll the check die again. The new roll stands.")] = False
    dc: Annotated[int | str | None, About("Correct the DC.", "DC")] = None
    nth: Annotated[int | None, About("Take the Nth check, of several in one entry.", "N")] = None
    secrets: Annotated[
        bool, About("Count secret entries when numbering the log, as the GM does.")
    ] = True
    seed: SeedField = None
    faces: Faces = None

    def load(self, state: State, actor: Actor) -> Load:
        return Load(dice_in(self._modifiers))

    def run(self, state: State, actor: Actor) -> Amended:
        if not (self._changes_dice or self.dc is not None):
            remedy = Remedy("Give {use}, {bonus}, {malus}, {plus}, {reroll=True} or {dc}.", gm=True)
            raise NotAllowedError("This amends nothing.", remedy)
        vet(self._modifiers)
        source = actor.dice(state, self.seed, self.faces)
        roll, who = self._roll(state, actor)
        if self.dc is not None and not isinstance(roll.fact, CheckMade | GroupCheckMade):
            raise NotAllowedError("A contest or a project's check has no DC.").about("dc")
        if not self._changes_dice and state.rules.dc(self.dc or 0) == roll.checks[0].dc:
            raise NotAllowedError("That is its DC already.").about("dc")
        places = [*range(len(roll.checks))] if self.dc is not None else []  # a group shares its DC
        if self._changes_dice:
            chosen = place_in(roll, who, self.nth)
            places = [chosen, *(each for each in places if each != chosen)]
        changed: dict[int, Check] = {}
        how = ["dc"] * (self.dc is not None)
        for place in places:
            amendment = amendment_of(state, roll, place)
            if self.dc is not None:
                amendment.set_dc(state.rules.dc(self.dc))
            if self._changes_dice and not changed:
                how += self._change(amendment, self._used(state, roll, place))
            changed[place] = amendment.rolled(source)
        amended = follow(state, roll, changed, how, source)
        source.finish()
        return actor.sees(state, amended)

    @property
    def _modifiers(self) -> Modifiers:
        return Modifiers(bonus=self.bonus, malus=self.malus, plus=self.plus)

    @property
    def _changes_dice(self) -> bool:
        return bool(many(self.use) or self.reroll or dice_in(self._modifiers))

    def _roll(self, state: State, actor: Actor) -> tuple[LoggedRoll, str | None]:
        who, number = self.who and state.roller(self.who).name, self.entry
        if number is not None and not (actor.is_gm and self.secrets):
            number = gms_number(state.database, min(max(number, 0), 2**62))
        if number is not None and actor.is_gm:
            return roll_at(state, number), who
        if (roll := latest_roll(state, who)) is None:
            raise NotAllowedError("There is no recent check to amend. Make one first.")
        if number not in (None, roll.entry.id):
            raise NotAllowedError("That is no longer your latest check. Ask the GM to amend it.")
        return roll, who

    def _used(self, state: State, roll: LoggedRoll, place: int) -> list[Effect]:
        """A name that is used already must not be taken for the start of another."""
        names, check = many(self.use), roll.checks[place]
        usable = usable_effects(state, roll, place)
        if names and not usable:
            refusal = NotAllowedError("The character has no effect that this roll could still use.")
            raise refusal.about("use")
        for again in (*check.effects, *check.features):
            if key(again) in map(key, names):
                raise NotAllowedError(f"{again} already counts in this roll.").about("use")
        return [*dict.fromkeys(map(Names("usable effect", usable).find, names))]

    def _change(self, amendment: Amendment, used: list[Effect]) -> list[str]:
        extras = [(name, text) for name in _EXTRAS for text in many(getattr(self, name))]
        if self.reroll:
            amendment.reroll()
        for effect in (*used, *(replace(Effect(), **{name: text}) for name, text in extras)):
            amendment.add(effect)
        return ["reroll"] * self.reroll + [*(e.name for e in used), *dict(extras)]


class FindSecondChances(Query[SecondChances], frozen=True):
    """See what a character could still use on their latest check, unless it succeeded."""

    open_to = PLAYERS
    who: Who = None

    def run(self, state: State, actor: Actor) -> SecondChances:
        return second_chances(state, state.character(self.who).name)


class FindUsableEffects(Query[list[Effect]], frozen=True):
    """See the effects that could still be used on one check of an entry."""

    open_to = GM
    entry: Annotated[int, About("The entry, as the GM counts.")]
    nth: Annotated[int | None, About("Which of its checks.")] = None

    def run(self, state: State, actor: Actor) -> list[Effect]:
        roll = roll_at(state, self.entry)
        return usable_effects(state, roll, place_in(roll, None, self.nth))
