"""Looks ahead: the calendar, each character's queue, and who should do a job."""

from functools import partial
from typing import Annotated

from rollwright.actions.action import PLAYERS, Later, Query
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Who
from rollwright.arguments import ForPlayers
from rollwright.campaign.log.facts import Queued
from rollwright.campaign.play.calendar import Calendar, calendar_of
from rollwright.campaign.play.party import member_of
from rollwright.campaign.play.projects import holdup_of, new_terms
from rollwright.campaign.play.teams import put_first, queue_of
from rollwright.campaign.play.workshop import workshop_of
from rollwright.campaign.state import State
from rollwright.rules.projects.advice import Advice, advice_on
from rollwright.rules.projects.project import in_queue
from rollwright.rules.projects.terms import Effort, TermChanges
from rollwright.values.money import Money, copper
from rollwright.values.names import PARTY, Texts, many


class ShowCalendar(Query[Calendar], frozen=True):
    """Show the day, who works on what, and when each project should be finished."""

    open_to = PLAYERS
    is_slow = True

    def run(self, state: State, actor: Actor) -> Later[Calendar]:
        queue = in_queue(each for each in state.projects.all() if each.status == "active")
        blocks = [holdup_of(state, each).blocks for each in queue]
        return partial(calendar_of, workshop_of(state, queue), state.day, blocks)


class OrderQueue(Query[Queued], frozen=True):
    """Show the order in which a character's projects get time, or change it."""

    open_to = PLAYERS
    who: Who = None
    first: Annotated[Texts, ForPlayers("Put these projects first, in this order.")] = ()

    @property
    def changes_campaign(self) -> bool:
        return bool(self.first)

    def run(self, state: State, actor: Actor) -> Queued:
        name = state.character(self.who).name
        if not self.first:
            return Queued(name, tuple(each.name for each in queue_of(state.projects.all(), name)))
        queued = put_first(state, name, many(self.first))
        if queued.others:
            actor.must_be_gm("change the order of someone else's projects")
        return state.record(queued)


class PlanJob(Effort, Query[Advice], frozen=True, kw_only=True):
    """Find who in the party should do a job, and what would help most."""

    open_to = PLAYERS
    is_slow = True
    template: Annotated[
        str | None, ForPlayers("Start from a template in the ruleset.", "TEMPLATE")
    ] = None
    budget: Annotated[
        Money | None, ForPlayers("Give the chance of staying within this budget.", "MONEY")
    ] = None
    who: Annotated[
        Texts,
        ForPlayers("Consider only these characters. A player can name only their own.", "WHO"),
    ] = ()

    def run(self, state: State, actor: Actor) -> Later[Advice]:
        who = self.who or PARTY if actor.is_gm else actor.own_character(state, self.who or None)
        members = [member_of(state, each) for each in state.named(who or ())]
        given = TermChanges(**{name: getattr(self, name) for name in Effort.__struct_fields__})
        return partial(
            advice_on,
            new_terms(state.rules, self.template, given),
            [each.sheet for each in members],
            {each.sheet.name: each.effects for each in members},
            None if self.budget is None else copper(self.budget),
        )
