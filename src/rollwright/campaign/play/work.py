"""Makes one check of a project, and saves what it changes."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollwright.campaign.log.facts import ProjectAction, ProjectChanged, Worked
from rollwright.campaign.play.effects import use_effects
from rollwright.campaign.play.rolls import attempt_by
from rollwright.campaign.state import State, owned
from rollwright.dice.sources import Source
from rollwright.errors import UnknownNameError
from rollwright.remedies import Remedy
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.projects.project import Project, Turn, take_turn, turn_at
from rollwright.values.names import key


def plan_turn(state: State, project: Project, attempt: Attempt | None = None) -> Turn:
    """The next check, by the project's own worker unless the attempt names another."""
    attempt = attempt or Attempt("")
    worker = (
        state.character(str(attempt.who)) if attempt.who else state.characters.get(key(project.who))
    )
    if worker is None:
        raise UnknownNameError(
            f"{project.who}, who worked on {project.name}, has left the party.",
            Remedy("Hand it over with {projects.set(who)}.", gm=True),
        )
    return turn_at(project, attempt_by(state, worker, attempt))


def work(
    state: State, turn: Turn, source: Source, *, force: bool = False, note: str = ""
) -> Worked:
    """Make one check, and charge for it. The caller breaks off the worker's other projects."""
    purse = state.purse(turn.project.who)
    project, step = take_turn(turn, purse, source, force=force)
    step = replace(step, check=use_effects(state, step.check), note=note)
    state.purses.put(key(project.who), purse - step.cost)
    state.projects.put(key(project.name), project)
    state.steps.put(owned(project.name, step.number), step)
    return state.record(Worked(project, step))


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
        if other.breakable and other.name != name:
            break_off(state, other)
