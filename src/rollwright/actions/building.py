"""The builder, for a client that sends all its answers each time."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from rollwright.actions.action import ANY_LINK, GM, Action, Later, Query
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Token
from rollwright.arguments import ForPlayers, Result
from rollwright.campaign.links import hand_over
from rollwright.campaign.log.facts import Joined
from rollwright.campaign.play.party import join_from_text, namesake
from rollwright.campaign.state import State
from rollwright.errors import LimitError, NotAllowedError, quoted
from rollwright.rules.checks.ratings import ratings
from rollwright.rules.editing.builder import Builder
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.values.names import one_line

MOST_ANSWERS = 150
_MOST_REMEMBERED = 500

# Each step is remembered, or every answer would cost as much as all those before it.
_steps: dict[tuple[str, tuple[str | int | None, ...]], Builder] = {}


class _Building(Query[Result], frozen=True):
    open_to = ANY_LINK
    is_slow = True
    name: Annotated[str, ForPlayers("The character's name.")]
    answers: Annotated[Sequence[str | int | None], ForPlayers("So far. None skips one.")] = ()

    def replayed(self, rules: Ruleset) -> Builder:
        if len(self.answers) > MOST_ANSWERS:
            raise LimitError(
                f"The builder takes {MOST_ANSWERS} answers. Add the rest after joining."
            )
        if len(_steps) > _MOST_REMEMBERED:
            _steps.clear()
        builder = Builder.start(self.name, rules)
        for done, answer in enumerate(self.answers, start=1):
            so_far = (self.name, tuple(self.answers[:done]))
            if so_far not in _steps or _steps[so_far].sheet.rules is not rules:
                _steps[so_far] = builder.answer(answer)
            builder = _steps[so_far]
        return builder


class Build(_Building[Builder], frozen=True):
    """Give the sheet after these answers, and the next question."""

    def run(self, state: State, actor: Actor) -> Later[Builder]:
        return partial(self.replayed, state.rules)


class CheckName(Query[str], frozen=True):
    """Try a name for a new character. It gives the name as it would be kept."""

    open_to = (*GM, "invitation")
    name: Annotated[str, ForPlayers("The character's name.")]

    def run(self, state: State, actor: Actor) -> str:
        name = one_line(self.name, "A character's name")
        try:
            namesake(state, name, replace=False)
        except NotAllowedError as error:
            raise NotAllowedError(error.cause) from None  # its remedy is for a sheet file
        return name


class Join(Action[Joined], frozen=True):
    """Add a character, whom the builder made. No route takes this from outside."""

    open_to = (*GM, "invitation")
    sheet: Annotated[str, ForPlayers("The builder's text.")]
    token: Token

    def run(self, state: State, actor: Actor) -> Joined:
        joined = join_from_text(state, self.sheet)
        if actor.link and actor.link.role == "invitation":
            hand_over(state, actor.link.token, joined.who, self.token)
        return joined


class BuildToJoin(_Building[Join], frozen=True):
    """Add the character that these answers build. It takes the GM's link, or an invitation.

    Any last questions that can be skipped are. An invitation becomes that character's link.
    """

    token: Token = None

    def run(self, state: State, actor: Actor) -> Later[Join]:
        return partial(self._finished, state.rules)

    def _finished(self, rules: Ruleset) -> Join:
        builder = self.replayed(rules)
        while question := builder.question:
            if not question.skip:
                raise NotAllowedError(f"{quoted(question.prompt)} is still open. Answer it.")
            builder = builder.answer(None)
        ratings(builder.sheet)  # tries the rules' formulas before anything is stored
        return Join(builder.editor.text, self.token)
