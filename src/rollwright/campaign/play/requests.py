"""The GM asks for a check, and each character answers when their player is ready."""

from collections.abc import Iterable, Sequence
from typing import Unpack

from msgspec.structs import replace

from rollwright.campaign.log import journal
from rollwright.campaign.log.facts import CheckMade, RequestClosed, Requested
from rollwright.campaign.play.rolls import attempt_by, make_check
from rollwright.campaign.state import State
from rollwright.campaign.store import Store
from rollwright.dice.sources import Seed, source_for
from rollwright.errors import LimitError, NotAllowedError, listed
from rollwright.rules.checks.attempt import Attempt, Options, many
from rollwright.rules.checks.check import CheckOdds, odds_of_attempt
from rollwright.rules.checks.request import Answer, Request
from rollwright.values.names import LONGEST_NOTE, PARTY, listed_names, one_line

MOST_OPEN = 20


class Requests:
    def __init__(self, store: Store) -> None:
        self._store = store

    def new(
        self,
        skill: str | Sequence[str],
        *,
        who: str | Sequence[str] = PARTY,
        dc: int | str | None = None,
        hide_dc: bool = False,
        ability: str | None = None,
        advantage: bool = False,
        disadvantage: bool = False,
        bonus: str | Sequence[str] = (),
        malus: str | Sequence[str] = (),
        plus: int | str | Sequence[str] = (),
        note: str | None = None,
    ) -> Requested:
        """Ask some characters for a check. It is refused now if one of them could not make it."""
        with self._store.changing() as state:
            if len(state.requests) == MOST_OPEN:
                raise LimitError(f"At most {MOST_OPEN} requests can be open. Close some.")
            asked = state.members(who)
            offered = filter(None, listed_names(many(skill)))
            skills = dict.fromkeys(map(state.sheet(asked[0]).find, offered))
            request = Request(
                number=_next_number(state),
                skills=tuple(each.name for each in skills),
                tools=tuple(each.name for each in skills if each.needs_an_ability),
                who=tuple(character.name for character in asked),
                dc=None if dc is None else state.rules.dc(dc),
                hidden_dc=bool(hide_dc) and dc is not None,
                ability=ability and state.rules.abilities.find(ability).name,
                advantage=advantage,
                disadvantage=disadvantage,
                bonus=(*many(bonus),),
                malus=(*many(malus),),
                plus=(*many(plus),),
                note=one_line(note, "A note", LONGEST_NOTE) if note else "",
            )
            for name in request.who:
                odds_of_answer(state, request, name, {})
            state.requests.put(str(request.number), request)
            return state.record(Requested(request))

    def answer(
        self,
        number: int,
        who: str | None = None,
        *,
        seed: Seed | None = None,
        faces: Iterable[int] | None = None,
        **options: Unpack[Options],
    ) -> list[CheckMade | RequestClosed]:
        """Roll for one character, or for all who have yet to. The last answer closes it."""
        source = source_for(seed, faces)
        with self._store.changing() as state:
            request = _open(state, number)
            facts: list[CheckMade | RequestClosed] = []
            for name in request.waiting if who is None else [who]:
                odds = odds_of_answer(state, request, name, options)
                made = make_check(state, odds, source, request=number)
                answer = Answer(made.check.who, made.check.total, made.check.success)
                request = replace(request, answers=(*request.answers, answer))
                facts.append(made)
            source.finish()
            return [*facts, *_keep_or_close(state, request)]

    def close(self, number: int) -> RequestClosed:
        """Stop waiting. The verdict counts those who have answered."""
        with self._store.changing() as state:
            return _close(state, _open(state, number))

    def get(self, number: int) -> Request:
        with self._store.reading() as state:
            return _open(state, number)

    def all(self) -> list[Request]:
        """The open ones, oldest first, with their DCs."""
        with self._store.reading() as state:
            return state.requests.all()


def _next_number(state: State) -> int:
    """That of its entry as players count, unless a request has had one as high."""
    about = [("kind", "request")]
    earlier = journal.page(state.database, about, size=1, secrets=True, newest=True)
    used = [each.fact.request.number for each in earlier if isinstance(each.fact, Requested)]
    return max([journal.latest(state.database, secrets=False), *used]) + 1


def _open(state: State, number: int) -> Request:
    if request := state.requests.get(str(number)):
        return request
    raise NotAllowedError(f"Request {number} is not open. Answer one that is, or make a check.")


def stop_waiting_for(state: State, name: str) -> None:
    """Stop waiting for a character who is leaving the party."""
    for request in state.requests.all():
        if name in request.waiting:
            others = tuple(each for each in request.who if each != name)
            _keep_or_close(state, replace(request, who=others))


def _keep_or_close(state: State, request: Request) -> list[RequestClosed]:
    if request.waiting:
        state.requests.put(str(request.number), request)
    elif len(request.who) == 1:
        state.requests.delete(str(request.number))  # one check is its own verdict
    else:
        return [_close(state, request)]
    return []


def odds_of_answer(state: State, request: Request, who: str, options: Options) -> CheckOdds:
    character = state.character(who)
    if character.name not in request.waiting:
        did = "has already answered" if character.name in request.who else "was not asked"
        raise NotAllowedError(
            f"{character.name} {did}. The request waits for {listed(request.waiting)}."
        )
    attempt = request.answered_by(Attempt(who, **options))
    return odds_of_attempt(attempt_by(state, character, attempt), request.dc, request.hidden_dc)


def _close(state: State, request: Request) -> RequestClosed:
    state.requests.delete(str(request.number))
    return state.record(RequestClosed(request))
