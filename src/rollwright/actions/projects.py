"""Works on projects, changes their status, and shows them."""

from functools import partial
from typing import Annotated, Literal

from msgspec.structs import replace

from rollwright.actions.action import GM, PLAYERS, Action, Later, Query, note_text
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Faces, ProjectName, SeedField
from rollwright.arguments import About, OwnCharacter
from rollwright.campaign.log.facts import Noted, ProjectChanged, Worked
from rollwright.campaign.play.outlook import ProjectView, related_to, with_forecast
from rollwright.campaign.play.projects import (
    Holdup,
    holdup_of,
    resolved,
    unfinished,
)
from rollwright.campaign.play.work import blocks_by_worker, break_off, save, turn_now, turn_to, work
from rollwright.campaign.play.workshop import workshop_of
from rollwright.campaign.state import State, owned
from rollwright.errors import NotAllowedError, counted
from rollwright.remedies import Remedy
from rollwright.rules.checks.attempt import Circumstances
from rollwright.rules.projects.project import (
    ProjectList,
    blocks_text,
    refuse_unless_active,
)
from rollwright.values.names import LONGEST_NOTE, key, one_line
from rollwright.values.spans import NO_TIME


class WorkOnProject(Circumstances, Action[Worked], frozen=True):
    """Make one check: pay its cost, spend its time, add its total."""

    open_to = PLAYERS
    name: ProjectName
    who: Annotated[str | None, OwnCharacter("Who rolls, if not whoever is due.", "WHO")] = None
    note: Annotated[str | None, About("Say what happened, for the ledger.", "TEXT")] = ""
    seed: SeedField = None
    faces: Faces = None

    def run(self, state: State, actor: Actor) -> Worked:
        actor.must_be_allowed(state, "work_on_projects")
        source, project = actor.dice(state, self.seed, self.faces), state.project(self.name)
        who = state.character(self.who).name if self.who else None
        if who not in project.names:
            actor.must_be_gm("put a character to work on someone else's project")
        refuse_unless_active(project)
        worked = work(state, turn_now(state, project, who, self), source, note_text(self.note))
        theirs = (each for each in state.projects.all() if each.who == worked.step.check.who)
        turn_to(state, project.name, (each.name for each in theirs if each.breakable))
        source.finish()
        return worked


class AddNote(Action[Noted], frozen=True):
    """Say what happened at a project's latest setback or breakthrough."""

    open_to = GM
    name: ProjectName
    note: Annotated[str, About("Add this text to the check's notes.")]
    check: Annotated[
        int | None, About("Pick a check, if not the latest setback or breakthrough.", "N")
    ] = None

    def run(self, state: State, actor: Actor) -> Noted:
        project, check = state.project(self.name), self.check
        steps = state.steps.under(key(project.name))
        fitting = [each for each in steps if each.number == check or (check is None and each.event)]
        if not fitting:
            lacking = "no setback or breakthrough" if check is None else f"no check {check}"
            raise NotAllowedError(
                f"{project.name} has had {counted(len(steps), 'check')}, and {lacking}.",
                Remedy("Name one of its checks with {projects.note(check)}."),
            )
        step, note = fitting[-1], one_line(self.note, "A note", LONGEST_NOTE)
        notes = f"{step.note} / {note}" if step.note else note
        state.steps.put(owned(project.name, step.number), replace(step, note=notes))
        return state.record(Noted(project.name, step.number, note))


class ChangeStatus(Action[ProjectChanged], frozen=True):
    """Change a project's status: pause, continue, restart or abandon it."""

    open_to = GM
    name: ProjectName
    action: Annotated[Literal["pause", "continue", "restart", "abandon"], About("What to do.")]

    def run(self, state: State, actor: Actor) -> ProjectChanged:
        project = unfinished(state, self.name)
        match self.action:
            case "pause":
                refuse_unless_active(project)
                if project.breakable:
                    return break_off(state, project)
                project = replace(project, status="paused")
            case "continue":
                if project.status == "active":
                    remedy = Remedy("Use {projects.work()}.")
                    raise NotAllowedError(f"{project.name} is already active.", remedy)
                project = resolved(state, replace(project, status="active"))
            case "restart":
                team = tuple(replace(each, banked=NO_TIME) for each in project.team)
                anew = replace(project, status="active", progress=0, banked=NO_TIME, team=team)
                project = resolved(state, anew)
            case "abandon":
                if project.status == "abandoned":
                    raise NotAllowedError(f"{project.name} is already abandoned, and stays so.")
                project = replace(project, status="abandoned")
        return save(state, self.action, project)


class ShowProject(Query[ProjectView], frozen=True):
    """Show a project's progress, ledger and forecast."""

    open_to = PLAYERS
    is_slow = True
    name: ProjectName

    def run(self, state: State, actor: Actor) -> ProjectView | Later[ProjectView]:
        project = state.project(self.name)
        view = ProjectView(project, (*state.steps.under(key(project.name)),))
        if not project.is_unfinished:
            return view
        kept = ((name, state.time_kept_by(name)) for name in project.names)
        view = replace(view, kept=tuple((name, time) for name, time in kept if time))
        view = replace(view, blocks=blocks_text(project, blocks_by_worker(state, project)))
        shop = workshop_of(state, related_to(project, state.projects.all()))
        return partial(with_forecast, view, shop)


class FindHoldups(Query[dict[str, Holdup]], frozen=True):
    """See the projects that wait for something, by name."""

    open_to = PLAYERS

    def run(self, state: State, actor: Actor) -> dict[str, Holdup]:
        found = ((each.name, holdup_of(state, each)) for each in state.projects.all())
        return {name: holdup for name, holdup in found if holdup.blocks or holdup.untold}


class ListProjects(Query[ProjectList], frozen=True):
    """List the projects."""

    open_to = PLAYERS

    def run(self, state: State, actor: Actor) -> ProjectList:
        return ProjectList(state.projects.all())
