"""The GM asks for a check, and each character answers when their player is ready."""

from typing import Annotated

from msgspec.structs import replace

from rollwright.actions.action import GM, PLAYERS, Action, Query, note_text
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Dc, Faces, HideDc, Needed, Note, SeedField, Who
from rollwright.arguments import About, ForPlayers, copied
from rollwright.campaign.log.facts import CheckMade, Facts, RequestClosed, Requested
from rollwright.campaign.play.requests import (
    close,
    keep_or_close,
    next_number,
    odds_of_answer,
    open_request,
)
from rollwright.campaign.play.rolls import make_check
from rollwright.campaign.state import State
from rollwright.errors import LimitError, NotAllowedError
from rollwright.rules.checks.attempt import Circumstances, Situation
from rollwright.rules.checks.group import refuse_bad_pass_mark
from rollwright.rules.checks.request import Answer, Request, RequestList
from rollwright.rules.modifiers import vet
from rollwright.values.names import PARTY, Texts, listed_names, many

MOST_OPEN = 20

_Number = Annotated[int, ForPlayers("The request's number.", "N")]


class AskForCheck(Situation, Action[Requested], frozen=True):
    """Ask for a check. It is refused now if one of those asked could not make it."""

    open_to = GM
    skill: Annotated[Texts, About("What is rolled, or a choice.", "SKILL")]
    who: Annotated[Texts, About("Whom to ask, if not the party.", "WHO")] = PARTY
    dc: Dc = None
    hide_dc: HideDc = False
    note: Annotated[str | None, About("What the players are told.", "TEXT")] = None
    needed: Needed = None
    blind: Annotated[bool, About("Let only the GM see the results, and the DC.")] = False

    def run(self, state: State, actor: Actor) -> Requested:
        if len(state.requests) == MOST_OPEN:
            raise LimitError(f"At most {MOST_OPEN} requests can be open. Close some.")
        vet(self)
        asked = state.members(self.who)
        refuse_bad_pass_mark(
            self.needed, len(asked), self.dc is not None or not state.rules.scale.takes_dc
        )
        offered = filter(None, listed_names(self.skill))
        skills = dict.fromkeys(map(state.sheet(asked[0]).find, offered))
        request = copied(
            Request,
            self,
            number=next_number(state),
            skills=tuple(each.name for each in skills),
            tools=tuple(each.name for each in skills if each.needs_an_ability),
            who=tuple(character.name for character in asked),
            dc=None if self.dc is None else state.rules.dc(self.dc),
            hidden_dc=(self.hide_dc or self.blind) and self.dc is not None,
            ability=self.ability and state.rules.abilities.find(self.ability).name,
            note=note_text(self.note),
            **{name: (*many(getattr(self, name)),) for name in ("bonus", "malus", "plus")},
        )
        for name in request.who:
            odds_of_answer(state, request, name, Circumstances())
        state.requests.put(str(request.number), request)
        return state.record(Requested(request))


class AnswerRequest(Circumstances, Action[Facts[CheckMade | RequestClosed]], frozen=True):
    """Roll for one character, or for all who have yet to. The last answer closes the request."""

    open_to = PLAYERS
    number: _Number
    who: Who = None
    seed: SeedField = None
    faces: Faces = None
    note: Note = None

    def run(self, state: State, actor: Actor) -> Facts[CheckMade | RequestClosed]:
        source, request = actor.dice(state, self.seed, self.faces), open_request(state, self.number)
        if request.blind and source.by_hand and not actor.is_gm:
            raise NotAllowedError("This roll is blind, so the table rolls the dice.").about("faces")
        facts: list[CheckMade | RequestClosed] = []
        for name in request.waiting if self.who is None else [self.who]:
            odds = odds_of_answer(state, request, name, self)
            facts.append(
                made := make_check(state, odds, source, request=request, note=note_text(self.note))
            )
            request = replace(request, answers=(*request.answers, Answer.of(made.check)))
        source.finish()
        return Facts(actor.sees(state, each) for each in [*facts, *keep_or_close(state, request)])


class CloseRequest(Action[RequestClosed], frozen=True):
    """Close a request, with the verdict of those who answered."""

    open_to = GM
    number: _Number

    def run(self, state: State, actor: Actor) -> RequestClosed:
        return close(state, open_request(state, self.number))


class ShowRequest(Query[Request], frozen=True):
    """See one open request."""

    open_to = PLAYERS
    number: _Number

    def run(self, state: State, actor: Actor) -> Request:
        request = open_request(state, self.number)
        return request if actor.is_gm else request.for_players()


class ListRequests(Query[RequestList], frozen=True):
    """List the open requests, with their numbers."""

    open_to = PLAYERS

    def run(self, state: State, actor: Actor) -> RequestList:
        return RequestList(r if actor.is_gm else r.for_players() for r in state.requests.all())
