"""The library's way into a campaign."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Self, TextIO, Unpack

from rollwright.campaign.copies import exports as archive
from rollwright.campaign.copies.snapshot import Progress, unwatched
from rollwright.campaign.links import Links, forget_link
from rollwright.campaign.log import journal
from rollwright.campaign.log.facts import (
    Entry,
    Joined,
    Rolled,
    RulesAdopted,
    Settled,
    TimeDiscarded,
    TypedDiceSet,
)
from rollwright.campaign.log.pages import PAGE, Filters, Page, every_entry, last_page
from rollwright.campaign.opening import creating
from rollwright.campaign.play import adoption, rolls
from rollwright.campaign.play.downtime import Downtime, discard_time, take_downtime
from rollwright.campaign.play.effects import Effects
from rollwright.campaign.play.party import Party
from rollwright.campaign.play.projects import Projects
from rollwright.campaign.play.purses import Purses, pay
from rollwright.campaign.play.requests import Requests
from rollwright.campaign.store import Store
from rollwright.dice.rolling import roll
from rollwright.dice.sources import Seed, source_for
from rollwright.errors import NotAllowedError
from rollwright.files.writing import make_private, new_text_file
from rollwright.rules.checks.attempt import Attempt, Options
from rollwright.rules.checks.check import Check, CheckOdds, odds_of_attempt
from rollwright.rules.checks.contest import Contest, ContestOdds, Side
from rollwright.rules.checks.group import GroupCheck, GroupOdds, group_odds
from rollwright.rules.rulesets.loading import as_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.rulesets.shape import Winner
from rollwright.values.money import Money, copper
from rollwright.values.names import LONGEST_NOTE, PARTY, one_line
from rollwright.values.spans import Span, minutes

_TYPED_DICE = "typed-dice"


class Campaign:
    """An open campaign file. Each call is saved whole before it returns, or changes nothing."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.path = store.path
        self.party = Party(store)
        self.effects = Effects(store)
        self.projects = Projects(store)
        self.requests = Requests(store)
        self.links = Links(store)

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Self:
        """Open a campaign that exists. A wrong path never creates one."""
        return cls(Store(Path(path)))

    @classmethod
    def new(cls, path: str | PathLike[str], rules: Ruleset | str | PathLike[str]) -> Self:
        """Create a campaign, with its own copy of the rules."""
        ruleset = as_ruleset(rules)
        with creating(Path(path)) as state:
            state.keep_rules(ruleset)
        return cls.open(path)

    @classmethod
    def from_export(
        cls,
        export: str | PathLike[str],
        path: str | PathLike[str],
        *,
        progress: Progress = unwatched,
    ) -> Self:
        """Create a campaign from what `export` wrote."""
        archive.import_archive(Path(export), Path(path), progress)
        return cls.open(path)

    @staticmethod
    def restore(backup: str | PathLike[str], path: str | PathLike[str]) -> Path | None:
        """Make the campaign at `path` what the backup holds. It can be in use, damaged or gone.

        What is replaced is kept in a new file beside it, whose path is returned.
        """
        from rollwright.campaign.copies.backups import restore  # slow to import

        return restore(Path(backup), Path(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    @property
    def rules(self) -> Ruleset:
        with self.store.reading() as state:
            return state.rules

    def adopt(
        self,
        rules: Ruleset | str | PathLike[str],
        *,
        sheets: Iterable[str | PathLike[str]] = (),
        dry_run: bool = False,
    ) -> RulesAdopted:
        """Play by changed rules from now on. `sheets` replace characters' in the same step."""
        ruleset = as_ruleset(rules)
        with self.store.changing() as state:
            adopted = adoption.adopt(state, ruleset, sheets)
            if dry_run:
                state.discard()
            return adopted

    @property
    def typed_dice(self) -> bool:
        """Whether players at the web table may enter dice rolled by hand."""
        with self.store.reading() as state:
            return state.settings.get(_TYPED_DICE) is not False

    def allow_typed_dice(self, allowed: bool) -> TypedDiceSet:
        with self.store.changing() as state:
            state.settings.put(_TYPED_DICE, allowed)
            return state.record(TypedDiceSet(allowed))

    def roll(
        self,
        expression: str,
        *,
        who: str | None = None,
        secret: bool = False,
        seed: Seed | None = None,
        faces: Iterable[int] | None = None,
    ) -> Rolled:
        """Roll and log dice notation, as a character or else as the GM."""
        rolled = roll(expression, seed=seed, faces=faces)
        with self.store.changing() as state:
            return rolls.make_roll(state, who, rolled, faces is not None, secret)

    def check(
        self,
        who: str | int,
        skill: str | Sequence[str] | None = None,
        *,
        dc: int | str | None = None,
        secret: bool = False,
        hide_dc: bool = False,
        seed: Seed | None = None,
        faces: Iterable[int] | None = None,
        **options: Unpack[Options],
    ) -> Check:
        """Roll and log a check by a character, with their effects, or at a bare bonus."""
        source = source_for(seed, faces)
        with self.store.changing() as state:
            odds = self.check_odds(who, skill, dc=dc, secret=secret, hide_dc=hide_dc, **options)
            made = rolls.make_check(state, odds, source, secret=secret)
            source.finish()
            return made.check

    def check_odds(
        self,
        who: str | int,
        skill: str | Sequence[str] | None = None,
        *,
        dc: int | str | None = None,
        secret: bool = False,
        hide_dc: bool = False,
        **options: Unpack[Options],
    ) -> CheckOdds:
        attempt = Attempt(who, skill, **options)
        with self.store.reading() as state:
            if isinstance(who, str):
                attempt = rolls.attempt_by(state, state.character(who), attempt, secret)
            else:
                (attempt,) = rolls.attempts_for(state, attempt, secret)
        return odds_of_attempt(attempt, dc, hide_dc)

    def group_check(
        self,
        skill: str | Sequence[str],
        *,
        who: str | Sequence[str] = PARTY,
        dc: int | str | None = None,
        secret: bool = False,
        hide_dc: bool = False,
        seed: Seed | None = None,
        faces: Iterable[int] | None = None,
        **options: Unpack[Options],
    ) -> GroupCheck:
        """Those named roll in that order, or else the party in the order that they joined."""
        with self.store.changing() as state:
            odds = self.group_odds(skill, who=who, dc=dc, secret=secret, hide_dc=hide_dc, **options)
            return rolls.make_group_check(state, odds, source_for(seed, faces), secret)

    def group_odds(
        self,
        skill: str | Sequence[str],
        *,
        who: str | Sequence[str] = PARTY,
        dc: int | str | None = None,
        secret: bool = False,
        hide_dc: bool = False,
        **options: Unpack[Options],
    ) -> GroupOdds:
        tried = Attempt(PARTY, skill, **options)
        with self.store.reading() as state:
            attempts = [rolls.attempt_by(state, each, tried, secret) for each in state.members(who)]
        return group_odds(attempts, dc, hide_dc)

    def contest(
        self,
        first: Side | str,
        *opponents: Side | str,
        ties: Winner | None = None,
        secret: bool = False,
        seed: Seed | None = None,
        faces: Iterable[int] | None = None,
    ) -> Contest:
        """As `rollwright.contest`, but a side's `who` can be a character's name or "party"."""
        with self.store.changing() as state:
            odds = rolls.plan_contest(state, first, opponents, ties, secret)
            return rolls.hold_contest(state, odds, source_for(seed, faces), secret)

    def contest_odds(
        self,
        first: Side | str,
        *opponents: Side | str,
        ties: Winner | None = None,
        secret: bool = False,
    ) -> ContestOdds:
        with self.store.reading() as state:
            return rolls.plan_contest(state, first, opponents, ties, secret)

    def stalemates(self) -> rolls.Stalemates | None:
        """The latest contest, with its open ties."""
        with self.store.reading() as state:
            return rolls.stalemates(state)

    def settle(
        self, winner: str, *, entry: int | None = None, pairing: int | None = None
    ) -> Settled:
        """As the GM, give the latest contest's stalemates to "first", "second" or a name.

        With `entry`, it is refused unless that entry of the log is the latest contest. With
        `pairing`, counted from 1, only that one is settled.
        """
        with self.store.changing() as state:
            return rolls.settle(state, winner, entry, pairing)

    def purse(
        self,
        who: str,
        *,
        add: Money | None = None,
        spend: Money | None = None,
        note: str | None = None,
    ) -> Purses:
        """Read a purse, or change it. For the party, each member gains or spends the amount."""
        added, spent = (0 if amount is None else copper(amount) for amount in (add, spend))
        note = one_line(note, "A note", LONGEST_NOTE) if note else ""
        with self.store.changing() if added or spent else self.store.reading() as state:
            names = [character.name for character in state.members(who)]
            for name in names if added or spent else ():
                pay(state, name, added, spent, note)
            return Purses({name: state.purse(name) for name in names})

    def downtime(
        self,
        span: Span | None = None,
        *,
        resume: bool = False,
        who: str | Sequence[str] = PARTY,
        project: str | None = None,
        seed: Seed | None = None,
        faces: Iterable[int] | None = None,
    ) -> Downtime:
        """Give that much time to every active project, or to one.

        With `resume` and no span, spend the time that setbacks, breakthroughs and blocks left.
        """
        if (span is None) != bool(resume):
            raise NotAllowedError("Give either a span such as 3d, or --resume for the time left.")
        given = None if span is None else minutes(span)
        with self.store.changing() as state:
            return take_downtime(state, given, project, who, source_for(seed, faces))

    def discard_downtime(self, who: str | Sequence[str] = PARTY) -> list[TimeDiscarded]:
        """Take away the time that setbacks, breakthroughs and blocks left."""
        with self.store.changing() as state:
            return discard_time(state, who)

    def log(
        self,
        *,
        last: int = PAGE,
        before: int | None = None,
        after: int = 0,
        **filters: Unpack[Filters],
    ) -> Page:
        """The latest entries, as players may see them unless `secrets` is set."""
        return last_page(self.store, last, before, after, **filters)

    def entries(self, **filters: Unpack[Filters]) -> Iterator[Entry]:
        """The whole log from its start, read as it is needed."""
        return every_entry(self.store, **filters)

    @property
    def latest(self) -> int:
        """The number of the newest entry, secret or not."""
        with self.store.reading() as state:
            return journal.latest(state.database)

    def next_to_undo(self) -> list[Entry]:
        """The entries that `undo` would take back."""
        with self.store.reading() as state:
            return journal.next_to_undo(state.database)

    def undo(self, *, seen: int | None = None) -> list[Entry]:
        """Take back the latest change that has not been undone, and return its entries.

        With `seen`, it is refused if the log has gone past that entry.
        """
        with self.store.changing() as state:
            if seen is not None and seen != self.latest:
                raise NotAllowedError("Something new has just happened. Look at it, then undo.")
            undone = journal.undo(state.database)
            for fact in (entry.fact for entry in undone):
                if isinstance(fact, Joined) and not fact.replaced:
                    forget_link(state, fact.who)
            return undone

    def backup(self, path: str | PathLike[str], *, progress: Progress = unwatched) -> None:
        """Write a whole copy to a new file. It is safe during play."""
        from rollwright.campaign.copies.backups import back_up

        back_up(self.store, Path(path), progress)

    def export(self, file: str | PathLike[str] | TextIO, *, progress: Progress = unwatched) -> None:
        """Write everything as JSON, secrets included, to a new file or an open stream."""
        if not isinstance(file, str | PathLike):
            make_private(file)
            archive.export(self.store, file, progress)
            return
        with new_text_file(file, private=True) as stream:
            archive.export(self.store, stream, progress)
