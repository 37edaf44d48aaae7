"""What the holder of a link may see and do. Every request to the table acts through one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from rollwright.campaign import replies
from rollwright.campaign.campaign import Campaign
from rollwright.campaign.links import Link
from rollwright.campaign.log.facts import (
    EffectChanged,
    Fact,
    Joined,
    Requested,
    Rolled,
    Worked,
    for_players,
)
from rollwright.campaign.log.pages import Page
from rollwright.campaign.play.party import Member
from rollwright.campaign.play.projects import ProjectView
from rollwright.campaign.play.purses import Purses
from rollwright.dice.binding import bind
from rollwright.dice.limits import size_of
from rollwright.dice.parser import parse
from rollwright.dice.tree import variables_in
from rollwright.dice.weights import sharing_work
from rollwright.errors import ForbiddenError, LimitError, NotAllowedError
from rollwright.rules.checks.attempt import Attempt, many
from rollwright.rules.checks.check import Check, CheckOdds
from rollwright.rules.checks.contest import Contest, ContestOdds
from rollwright.rules.checks.group import GroupCheck, GroupOdds
from rollwright.rules.checks.request import Request
from rollwright.rules.editing.changes import Change, LevelUp, Revise, Spend
from rollwright.rules.editing.differences import SheetChange
from rollwright.rules.effects import Effect
from rollwright.rules.projects.project import Project
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.values.names import PARTY, key
from rollwright.values.numbers import whole_number

MOST_DICE = 500
"""In all that is typed for one roll. Every face is logged, and sent to every browser."""

# Others wait while a roll's odds are worked out, so it gets this share of the usual allowance.
_WORK_SHARE = 1 / 20
_LARGE_VARIABLE = 20

_GM_OPTIONS = {
    "seed": "seed the dice",
    "force": "overrule a requirement",
    "secret": "roll in secret",
    "hide_dc": "hide a DC",
    "add": "add gold",
}

Who = str | Sequence[str] | None


class Seat:
    """A campaign as one link sees it. The methods take the options of `Campaign`'s own."""

    def __init__(self, campaign: Campaign, link: Link) -> None:
        self._campaign = campaign
        self.link = link
        self.is_gm = link.role == "gm"

    def as_gm(self, deed: str = "do this") -> Campaign:
        """The whole campaign, for the GM alone."""
        if not self.is_gm:
            raise ForbiddenError(f"Only the GM can {deed}. Ask them.")
        return self._campaign

    def once(self, key: str | None, request: bytes, act: Callable[[], bytes]) -> replies.Reply:
        """Act, unless this link has sent the request under that key before."""
        if key is None:
            return replies.Reply(act())
        return replies.once(self._campaign.store, self.link.token, key, request, act)

    def must_have_joined(self) -> None:
        if self.link.role == "invitation":
            raise ForbiddenError("This link is an invitation. Build your character first.")

    @property
    def rules(self) -> Ruleset:
        return self._campaign.rules

    @property
    def may_type_dice(self) -> bool:
        return self.is_gm or self._campaign.typed_dice

    def member(self, who: str | None = None) -> Member:
        return self._campaign.party.member(self._one(who))

    def log(self, **filters: Any) -> Page:
        return self._joined.log(secrets=self.is_gm, **filters)

    def roll(self, expression: str, who: str | None = None, **options: Any) -> Rolled:
        """The GM rolls as nobody, unless they name a character."""
        roller = self._one_or_none(who)
        with self._acting(options, expression):
            return self._campaign.roll(expression, who=roller, **options)

    def check(self, who: Who, skill: Who, **options: Any) -> Check | GroupCheck:
        """Several names, or "party", make a group check."""
        roller = self._rollers(who)
        with self._acting(options):
            if isinstance(roller, list):
                return self._campaign.group_check(skill or (), who=roller, **options)
            return self._campaign.check(roller, skill, **options)

    def check_odds(self, who: Who, skill: Who, **options: Any) -> CheckOdds | GroupOdds:
        roller = self._rollers(who)
        with self._acting(options):
            if isinstance(roller, list):
                return self._campaign.group_odds(skill or (), who=roller, **options)
            return self._campaign.check_odds(roller, skill, **options)

    def contest(self, *sides: Attempt, **options: Any) -> Contest:
        campaign = self.as_gm("hold a contest")
        with self._acting(options, *_added_by(sides)):
            return campaign.contest(*sides, **options)

    def contest_odds(self, *sides: Attempt, **options: Any) -> ContestOdds:
        campaign = self.as_gm("hold a contest")
        with self._acting(options, *_added_by(sides)):
            return campaign.contest_odds(*sides, **options)

    def requests(self) -> list[Request]:
        requests = self._joined.requests.all()
        return requests if self.is_gm else [each.for_players() for each in requests]

    def request(self, number: int) -> Request:
        request = self._joined.requests.get(number)
        return request if self.is_gm else request.for_players()

    def ask(self, **options: Any) -> Requested:
        campaign = self.as_gm("ask for a check")
        with self._acting(options):
            return campaign.requests.new(**options)

    def answer(self, number: int, who: str | None = None, **options: Any) -> list[Fact]:
        """With no name, the GM answers for all who have yet to."""
        roller = self._one_or_none(who)
        with self._acting(options):
            facts = self._campaign.requests.answer(number, roller, **options)
        return [fact if self.is_gm else for_players(fact) for fact in facts]

    def purse(self, who: str | None = None, **options: Any) -> Purses:
        name = self._one(who)
        with self._acting(options):
            return self._campaign.purse(name, **options)

    def effects(self, who: str | None = None) -> dict[str, list[Effect]]:
        return self._campaign.effects.on(self._one(who))

    def add_effect(self, who: str | None, name: str, **options: Any) -> list[EffectChanged]:
        """A player cannot replace an effect, since that would end one that the GM set."""
        bearer = self._one(who)
        held = () if self.is_gm else self.member().effects
        # An effect joins every later roll, and must leave room for what those add.
        share = _WORK_SHARE if self.is_gm else _WORK_SHARE / 20
        with self._acting(options, *filter(None, (each.plus for each in held)), share=share):
            return self._campaign.effects.add(bearer, name, renew=self.is_gm, **options)

    def edit(self, who: str | None, change: Change) -> list[SheetChange]:
        name = self._one(who)
        if not _is_a_players_choice(change):
            self.as_gm("grant, take back or rewrite what is on a sheet")
        return self._campaign.party.edit(name, change)

    def check_name(self, name: str) -> None:
        self._campaign.party.check_name(name)

    def join(self, sheet: str, token: str | None) -> Joined:
        """Add a character whom the builder made. An invitation becomes their link, as `token`."""
        if self.link.role != "invitation":
            return self.as_gm("add a character").party.add_text(sheet)
        with self._campaign.store.changing():
            joined = self._campaign.party.add_text(sheet)
            self._campaign.links.hand_over(self.link.token, joined.who, token)
            return joined

    def projects(self) -> list[Project]:
        return self._joined.projects.all()

    def project_named(self, name: str) -> Project:
        with self._joined.store.reading() as state:
            return state.project(name)

    def project(self, name: str) -> ProjectView:
        return self._joined.projects.show(name)

    def work(self, name: str, who: str | None = None, **options: Any) -> Worked:
        """A player works only on their own projects, since the owner's purse pays."""
        if options.get("note"):
            self.as_gm("say what happened")
        worker = self._one_or_none(who)
        with self._acting(options), self._campaign.store.changing() as state:
            if state.project(name).who != worker:
                self.as_gm("put a character to work on someone else's project")
            return self._campaign.projects.work(name, who=worker, **options)

    @property
    def _joined(self) -> Campaign:
        self.must_have_joined()
        return self._campaign

    def _one(self, who: str | None) -> str:
        """The name to act under: any for the GM, and for a player their own or its start."""
        self.must_have_joined()
        own = self.link.who
        if own is None:
            if who is None:
                raise NotAllowedError('Whom is this for? Name a character under "who".')
            return who
        if who is not None and key(who) != key(own):
            with self._campaign.store.reading() as state:
                if [each.name for each in state.members(who)] != [own]:
                    raise ForbiddenError(f"This link acts only as {own}. Ask the GM.")
        return own

    def _one_or_none(self, who: str | None) -> str | None:
        """Only the GM can act under no name."""
        return None if self.is_gm and who is None else self._one(who)

    def _rollers(self, who: Who) -> str | int | list[str]:
        if who is not None and not isinstance(who, str):
            names = [self._one(name) for name in who]
            return names[0] if len(names) == 1 and key(names[0]) != PARTY else names
        if who is not None and (bonus := whole_number(who)) is not None:
            self.as_gm("roll a bare bonus")
            return bonus
        name = self._one(who)
        return [name] if key(name) == PARTY else name

    @contextmanager
    def _acting(
        self, options: dict[str, Any], *typed: str, share: float = _WORK_SHARE
    ) -> Iterator[None]:
        """Refuses the options that this seat may not use, and keeps the work small."""
        for option, deed in _GM_OPTIONS.items():
            if options.get(option) is not None and options[option] is not False:
                self.as_gm(deed)
        if options.get("faces") is not None and not self.may_type_dice:
            raise ForbiddenError("The GM has turned off dice rolled by hand. Let the table roll.")
        expressions = [*typed, *many(options.get("plus"))]
        if sum(map(_dice_in, expressions)) > MOST_DICE:
            raise LimitError(f"At the table, a roll throws at most {MOST_DICE} dice. Roll fewer.")
        with sharing_work(share):
            yield


def _dice_in(expression: str) -> float:
    tree, _ = parse(expression)
    return size_of(bind(tree, dict.fromkeys(variables_in(tree), _LARGE_VARIABLE))).throws


def _added_by(sides: Sequence[Attempt]) -> list[str]:
    return [text for side in sides for text in many(side.plus)]


def _is_a_players_choice(change: Change) -> bool:
    """What the rules give a character to choose: a level, a free point, or an open pick."""
    if isinstance(change, Revise):
        return replace(change, picks=(), expertise=()) == Revise()
    return isinstance(change, LevelUp) or (isinstance(change, Spend) and change.points > 0)
