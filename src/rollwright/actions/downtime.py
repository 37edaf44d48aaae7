"""Passes downtime, and deals with the time that it leaves unused."""

from functools import partial
from typing import Annotated

from rollwright.actions.action import GM, PLAYERS, Action, Later, Query
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Faces, SeedField
from rollwright.arguments import ForPlayers, Result
from rollwright.campaign.log.facts import Facts, Stop, TimeDiscarded
from rollwright.campaign.play.calendar import DowntimeOdds, odds_of_downtime
from rollwright.campaign.play.downtime import (
    NONE_LEFT,
    Downtime,
    forget_lost_days,
    kept_by,
    stretch_of,
    take_downtime,
)
from rollwright.campaign.play.projects import holdup_of
from rollwright.campaign.play.workshop import workshop_of
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError
from rollwright.remedies import Remedy
from rollwright.values.names import PARTY, Texts, key
from rollwright.values.spans import Span, minutes

_Workers = Annotated[Texts, ForPlayers("Only these characters' time.", "WHO")]


class _Downtime(Action[Result], frozen=True):
    span: Annotated[Span | None, ForPlayers("How long, such as 3d or 2 weeks.")] = None
    resume: Annotated[bool, ForPlayers("Spend unused downtime instead of giving new time.")] = False
    who: _Workers = PARTY
    project: Annotated[str | None, ForPlayers("Only this project.", "PROJECT")] = None

    def minutes(self) -> int | None:
        if (self.span is None) != self.resume:
            remedy = Remedy("Give either a span such as 3d, or {resume=True}.")
            raise NotAllowedError(
                "Downtime takes either new time or unused time from earlier.", remedy
            )
        return None if self.span is None else minutes(self.span)


class PassDowntime(_Downtime[Downtime], frozen=True):
    """Give downtime to every active project, or to one, and move the calendar."""

    open_to = GM
    seed: SeedField = None
    faces: Faces = None

    def run(self, state: State, actor: Actor) -> Downtime:
        span, source = self.minutes(), actor.dice(state, self.seed, self.faces)
        return take_downtime(state, span, self.project, self.who, source)


class FindDowntimeOdds(_Downtime[DowntimeOdds], frozen=True):
    """Give each project's chance of being finished in a downtime, and spend none."""

    open_to = PLAYERS
    is_slow = True
    changes_campaign = False

    def run(self, state: State, actor: Actor) -> Later[DowntimeOdds]:
        stretch = stretch_of(state, self.minutes(), self.project, self.who)
        blocks = [holdup_of(state, each).blocks for each in stretch.queue]
        return partial(odds_of_downtime, workshop_of(state, stretch.queue), stretch, blocks)


class DiscardDowntime(Action[Facts[TimeDiscarded]], frozen=True):
    """Drop the downtime that was left by setbacks, breakthroughs and blocks."""

    open_to = GM
    who: _Workers = PARTY

    def run(self, state: State, actor: Actor) -> Facts[TimeDiscarded]:
        kept = {name: time for name, time in kept_by(state, self.who).items() if time}
        if not kept:
            raise NotAllowedError(NONE_LEFT)
        for name in kept:
            state.time_left.delete(key(name))
        forget_lost_days(state)
        return Facts(state.record(TimeDiscarded(name, time)) for name, time in kept.items())


class FindInterrupted(Query[dict[str, Stop]], frozen=True):
    """See the active projects whose setback or breakthrough left time unspent, by name."""

    open_to = PLAYERS

    def run(self, state: State, actor: Actor) -> dict[str, Stop]:
        active = {each.name: each for each in state.projects.all() if each.status == "active"}
        stops = (
            each for each in state.time_left.all() if each.waits and each.project.name in active
        )
        return {
            each.project.name: each
            for each in stops
            if {*each.project.names} & {*active[each.project.name].names}
        }
