"""Passes downtime, and deals with the time that it leaves unused."""

from typing import Annotated

from rollwright.actions.action import GM, PLAYERS, Action, Query
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Faces, SeedField
from rollwright.arguments import About
from rollwright.campaign.log.facts import Facts, Stop, TimeDiscarded
from rollwright.campaign.play.downtime import NONE_LEFT, Downtime, kept_by, take_downtime
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError
from rollwright.remedies import Remedy
from rollwright.values.names import PARTY, Texts, key
from rollwright.values.spans import Span, minutes

_Workers = Annotated[Texts, About("Only this character's time.", "WHO")]


class PassDowntime(Action[Downtime], frozen=True):
    """Give downtime to every active project, or to one."""

    open_to = GM
    span: Annotated[Span | None, About("How long, such as 3d or 2 weeks.")] = None
    resume: Annotated[bool, About("Spend the time that was left, in place of a span.")] = False
    who: _Workers = PARTY
    project: Annotated[str | None, About("Only this project.", "PROJECT")] = None
    seed: SeedField = None
    faces: Faces = None

    def run(self, state: State, actor: Actor) -> Downtime:
        if (self.span is None) != self.resume:
            remedy = Remedy("Give either a span such as 3d, or {resume=True}.")
            raise NotAllowedError("Downtime is new time, or else the time that was left.", remedy)
        span = None if self.span is None else minutes(self.span)
        source = actor.dice(state, self.seed, self.faces)
        return take_downtime(state, span, self.project, self.who, source)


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
        return Facts(state.record(TimeDiscarded(name, time)) for name, time in kept.items())


class FindInterrupted(Query[dict[str, Stop]], frozen=True):
    """See the active projects whose setback or breakthrough left time unspent, by name."""

    open_to = PLAYERS

    def run(self, state: State, actor: Actor) -> dict[str, Stop]:
        owed = {(each.name, each.who) for each in state.projects.all() if each.status == "active"}
        stops = (stop for stop in state.time_left.all() if stop.waits)
        return {s.project.name: s for s in stops if (s.project.name, s.project.who) in owed}
