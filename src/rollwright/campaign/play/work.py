"""Makes one check of a project, and saves what it changes."""

from collections.abc import Iterable
from math import inf

from msgspec.structs import replace

from rollwright.arguments import copied
from rollwright.campaign.log.facts import ProjectAction, ProjectChanged, Worked
from rollwright.campaign.play.effects import use_effects
from rollwright.campaign.play.rolls import attempt_by
from rollwright.campaign.state import State, owned
from rollwright.dice.sources import Source
from rollwright.errors import UnknownNameError
from rollwright.remedies import Remedy
from rollwright.rules.checks.attempt import Attempt, Circumstances
from rollwright.rules.projects.project import (
    Project,
    Turn,
    blocks,
    refuse_if_blocked,
    take_turn,
    turn_at,
)
from rollwright.rules.projects.shift import Shift
from rollwright.values.names import key

_PLAIN = Circumstances()


def plan_turn(
    state: State, project: Project, who: str, circumstances: Circumstances = _PLAIN
) -> Turn:
    """The next check, as the character with this whole name would make it."""
    if (worker := state.characters.get(key(who))) is None:
        raise UnknownNameError(
            f"{who}, who worked on {project.name}, has left the party.",
            Remedy("Hand it over with {projects.set(who)}.", gm=True),
        )
    return turn_at(project, attempt_by(state, worker, copied(Attempt, circumstances, who=who)))


def blocks_by_worker(state: State, project: Project) -> dict[str, list[str]]:
    """What forbids each one's next check, for those who cannot make one."""
    turns = {name: plan_turn(state, project, name) for name in project.names}
    found = ((name, blocks(turn, state.purse(turn.payer))) for name, turn in turns.items())
    return {name: causes for name, causes in found if causes}


def work(state: State, turn: Turn, source: Source, note: str = "") -> Worked:
    """Make one check, and charge for it. The caller breaks off the worker's other projects."""
    project, step = take_turn(turn, source)
    step = replace(step, check=use_effects(state, step.check), note=note)
    state.purses.put(key(turn.payer), state.purse(turn.payer) - step.cost)
    state.projects.put(key(project.name), project)
    state.steps.put(owned(project.name, step.number), step)
    return state.record(Worked(project, step))


def turn_now(state: State, project: Project, who: str | None, circumstances: Circumstances) -> Turn:
    """A check outside downtime. The other workers put in the same time, toward their own.

    It falls to whoever is due, unless `who` is named. Anyone else takes that worker's place.
    """
    blocked = blocks_by_worker(state, project) if project.is_shared else {}
    due = min(project.workers, key=lambda e: (e.name in blocked, project.still_needed(e))).name
    place = who if who and who in project.names else due
    turn = replace(
        plan_turn(state, project, who or due, circumstances), payer=project.payer_for(place)
    )
    refuse_if_blocked(turn, state.purse(turn.payer), circumstances.force)
    at_work = [name for name in project.names if name == place or name not in blocked]
    shift = Shift(project, dict.fromkeys(at_work, 0), inf, {})
    shift.turn_of(place)
    return replace(turn, project=shift.applied_to(project))


def save(
    state: State, action: ProjectAction, project: Project, before: Project | None = None
) -> ProjectChanged:
    state.projects.put(key(project.name), project)
    return state.record(ProjectChanged(action, project, before), project)


def break_off(state: State, project: Project) -> ProjectChanged:
    return save(state, "break", replace(project, status="broken"))


def turn_to(state: State, name: str, others: Iterable[str]) -> None:
    """Time given to one project is a break in the worker's others, as those stand now."""
    for other in map(state.project, others):
        if other.is_broken_by_other_work and other.name != name:
            break_off(state, other)
