"""Odds, comparisons, forecasts and prices, under the campaign's rules."""

from functools import partial
from typing import Annotated, Any, ClassVar

from msgspec.structs import asdict

from rollwright.actions.action import PLAYERS, Later, Load, Query
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Dc
from rollwright.arguments import ForPlayers, Result
from rollwright.campaign.play.party import member_of
from rollwright.campaign.state import State
from rollwright.errors import LimitError
from rollwright.rules.checks.attempt import Circumstances, SkillField
from rollwright.rules.modifiers import Modifiers
from rollwright.rules.odds_table import OddsTable
from rollwright.rules.projects.forecast import Forecast, forecast
from rollwright.rules.projects.pricing import Price, price
from rollwright.rules.rulesets.loading import list_rulesets
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.studies.comparison import Comparison, compare, ranges_in
from rollwright.values.money import Money
from rollwright.values.names import Names, Texts, many
from rollwright.values.spans import Span

MOST_TOTALS = 50_000
MOST_ROWS = 10_000


class _Study(Query[Result], frozen=True):
    open_to = PLAYERS
    is_slow = True

    def load(self, state: State, actor: Actor) -> Load | None:
        return None


class FindDiceOdds(_Study[OddsTable], frozen=True):
    """Give the exact odds of dice, or of several rolls side by side."""

    SHARE_OF_WORK: ClassVar[float] = 1 / 4  # enough for 1000d20, and it keeps the memory small
    expression: Annotated[Texts, ForPlayers("The dice.")]
    dc: Dc = None

    def load(self, state: State, actor: Actor) -> Load:
        return Load(work_share=self.SHARE_OF_WORK)

    def run(self, state: State, actor: Actor) -> Later[OddsTable]:
        return partial(self.table, None if self.dc is None else state.rules.dc(self.dc))

    def table(self, dc: int | None) -> OddsTable:
        table = OddsTable.of(many(self.expression), dc)
        if table.totals > MOST_TOTALS:
            raise LimitError(
                f"The table shows odds with up to {MOST_TOTALS:,} totals. Use smaller dice."
            )
        return table


class CompareRules(Modifiers, _Study[Comparison], frozen=True):
    """Compare rulesets, among the built-in ones and the campaign's own."""

    rules: Annotated[Texts, ForPlayers("Their names.")]
    level: Annotated[int | str | None, ForPlayers("Such as 5, 1,5,9 or 1-20.")] = None
    dc: Annotated[int | str | None, ForPlayers("Likewise.")] = None
    modifier: Annotated[int | str | None, ForPlayers("Likewise, for every ability.")] = None
    match: Annotated[str | None, ForPlayers("Match DCs to this rules:tier.")] = None
    features: Annotated[Texts, ForPlayers("Give every character this feature.")] = ()
    chance: Annotated[float | str | None, ForPlayers("Find the DC for this percentage.")] = None
    against: Annotated[str | None, ForPlayers("Hold contests against this rules:tier.")] = None
    tier: Annotated[Texts, ForPlayers("Show only these tiers.")] = ()

    def run(self, state: State, actor: Actor) -> Later[Comparison]:
        given = asdict(self) | ranges_in(self.level, self.modifier, self.dc)
        games = map(comparable(state.rules).find, many(given.pop("rules")))
        return partial(compare, *games, **given, most_rows=MOST_ROWS)


def comparable(own: Ruleset) -> Names[Ruleset]:
    """Found by name alone, so that no link can name a file."""
    return Names("ruleset", [*list_rulesets(), own])


class _ProjectStudy(Circumstances, _Study[Result], frozen=True, kw_only=True):
    who: Annotated[str | None, ForPlayers("The worker. A player can name only their own.")] = None
    skill: SkillField = None
    force: Annotated[bool, ForPlayers("Suppose that the worker has the tool.")] = False
    modifier: Annotated[int | None, ForPlayers("A bare bonus, in place of a worker.")] = None
    time: Annotated[Span | None, ForPlayers("How long one check takes.")] = None
    every: Annotated[Span | None, ForPlayers("How often a check may be made.")] = None
    budget: Annotated[Money | None, ForPlayers("What the whole project may cost.")] = None

    def keywords(self, state: State, actor: Actor) -> dict[str, Any]:
        if self.who is None and not self.skill:
            return asdict(self) | {"rules": state.rules}
        who = self.who if actor.is_gm else actor.own_character(state, self.who)
        member = member_of(state, state.character(who))
        return asdict(self) | {"who": member.sheet, "effects": member.effects}


class ForecastProject(_ProjectStudy[Forecast], frozen=True, kw_only=True):
    """Forecast the checks, cost and time of a project."""

    total: Annotated[int | None, ForPlayers("The progress to reach.")] = None
    template: Annotated[str | None, ForPlayers("It gives the terms that are left out.")] = None
    progress: Annotated[int, ForPlayers("The progress already made.")] = 0
    cost: Annotated[Money | None, ForPlayers("The cost of one check.")] = None
    deadline: Annotated[Span | None, ForPlayers("Gives the chance of finishing by then.")] = None

    def run(self, state: State, actor: Actor) -> Later[Forecast]:
        return partial(forecast, **self.keywords(state, actor))


class PriceProject(_ProjectStudy[Price], frozen=True, kw_only=True):
    """Find a fair cost for one check, or the total for a duration."""

    total: Annotated[int | None, ForPlayers("The progress to reach.")] = None
    duration: Annotated[Span | None, ForPlayers("Find the total that lasts this long.")] = None
    item_price: Annotated[Money | None, ForPlayers("The budget is half of this.")] = None

    def run(self, state: State, actor: Actor) -> Later[Price]:
        return partial(price, **self.keywords(state, actor))
