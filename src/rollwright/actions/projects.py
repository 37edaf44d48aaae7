"""Starts, changes, works on and shows projects."""

from functools import partial
from typing import Annotated, Literal

from msgspec.structs import replace

from rollwright.actions.action import GM, PLAYERS, Action, Later, Query, note_text
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Faces, SeedField
from rollwright.arguments import About, ForPlayers, OwnCharacter, copied
from rollwright.campaign.log.facts import Noted, ProjectChanged, Worked
from rollwright.campaign.play.outlook import ProjectView, with_outlook
from rollwright.campaign.play.party import member_of
from rollwright.campaign.play.projects import (
    Holdup,
    changed_terms,
    holdup_of,
    resolved,
    stocked,
    unfinished,
)
from rollwright.campaign.play.work import break_off, plan_turn, save, turn_to, work
from rollwright.campaign.state import State, owned
from rollwright.errors import LimitError, NotAllowedError, counted
from rollwright.remedies import Remedy
from rollwright.rules.checks.attempt import Attempt, Circumstances
from rollwright.rules.projects.project import Project, ProjectList, refuse_unless_active
from rollwright.rules.projects.terms import TermChanges, Terms, headcount, things
from rollwright.values.names import LONGEST_NOTE, Texts, key, one_line
from rollwright.values.spans import NO_TIME

MOST_PROJECTS = 1_000

_Name = Annotated[str, ForPlayers("The project's name.", "PROJECT")]
_Have = Annotated[Texts, About("It has this.", "THING")]
_Helpers = Annotated[int | None, About("The helpers that it has.", "N")]


class StartProject(TermChanges, Action[Project], frozen=True):
    """Start a project, from a template or from a check and a total."""

    open_to = GM
    name: Annotated[str, About("A name that no other project has.")]
    who: Annotated[str, About("Who works on it and pays for it.", "WHO")]
    template: Annotated[str | None, About("Start from one of the ruleset's.", "TEMPLATE")] = None
    have: _Have = ()
    helpers: _Helpers = None

    def run(self, state: State, actor: Actor) -> Project:
        name = one_line(self.name, "A project's name")
        if taken := state.projects.get(key(name)):
            raise NotAllowedError(
                f"A project called {taken.name} exists. Choose another name."
            ).about("name")
        if len(state.projects) == MOST_PROJECTS:
            raise LimitError(f"A campaign holds {MOST_PROJECTS:,} projects. Start a new one.")
        if not self.template and (not self.check or self.total is None):
            remedy = Remedy("Give {template}, or {check} and {total}.")
            raise NotAllowedError("A project needs a check and a total.", remedy)
        base = state.rules.templates.find(self.template).terms if self.template else Terms(1)
        terms = changed_terms(base, replace(self, needs=[*base.needs, *things(self.needs or ())]))
        who, helpers = state.character(self.who).name, headcount(self.helpers or 0)
        project = resolved(state, state.with_workday(Project(name, who, terms, helpers=helpers)))
        return save(state, "new", stocked(state, project, things(self.have), ())).project


class ChangeProject(TermChanges, Action[ProjectChanged], frozen=True):
    """Change a project: its terms, its worker, or what it has."""

    open_to = GM
    name: _Name
    who: Annotated[str | None, About("Hand it to this character.", "WHO")] = None
    have: _Have = ()
    lack: Annotated[Texts, About("It no longer has this.", "THING")] = ()
    helpers: _Helpers = None

    def run(self, state: State, actor: Actor) -> ProjectChanged:
        before = unfinished(state, self.name)
        project = replace(
            before,
            who=state.character(self.who).name if self.who else before.who,
            terms=changed_terms(before.terms, self),
            helpers=before.helpers if self.helpers is None else headcount(self.helpers),
        )
        project = stocked(state, resolved(state, project), things(self.have), things(self.lack))
        if project.progress >= project.total and project.status != "abandoned":
            project = replace(project, status="complete")
        if project == before:
            return ProjectChanged("set", project, before)
        return save(state, "set", project, before)


class WorkOnProject(Circumstances, Action[Worked], frozen=True):
    """Make one check: pay its cost, spend its time, add its total."""

    open_to = PLAYERS
    name: _Name
    who: Annotated[str | None, OwnCharacter("Another takes the turn; the owner pays.", "WHO")] = (
        None
    )
    note: Annotated[str | None, About("Say what happened, for the ledger.", "TEXT")] = ""
    seed: SeedField = None
    faces: Faces = None

    def run(self, state: State, actor: Actor) -> Worked:
        actor.must_be_allowed(state, "work_on_projects")
        source, project = actor.dice(state, self.seed, self.faces), state.project(self.name)
        if project.who != self.who:
            actor.must_be_gm("put a character to work on someone else's project")
        refuse_unless_active(project)
        turn = plan_turn(state, project, copied(Attempt, self, who=self.who or ""))
        worked = work(state, turn, source, force=self.force, note=note_text(self.note))
        theirs = (each for each in state.projects.all() if each.who == worked.step.check.who)
        turn_to(state, project.name, (each.name for each in theirs if each.breakable))
        source.finish()
        return worked


class AddNote(Action[Noted], frozen=True):
    """Say what happened at a project's latest setback or breakthrough."""

    open_to = GM
    name: _Name
    note: Annotated[str, About("It is added to the notes that the check has.")]
    check: Annotated[int | None, About("Which check, if not that one.", "N")] = None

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
    name: _Name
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
                project = resolved(
                    state, replace(project, status="active", progress=0, banked=NO_TIME)
                )
            case "abandon":
                if project.status == "abandoned":
                    raise NotAllowedError(f"{project.name} is already abandoned, and stays so.")
                project = replace(project, status="abandoned")
        return save(state, self.action, project)


class ShowProject(Query[ProjectView], frozen=True):
    """Show a project's progress, ledger and forecast."""

    open_to = PLAYERS
    is_slow = True
    name: _Name

    def run(self, state: State, actor: Actor) -> ProjectView | Later[ProjectView]:
        project = state.project(self.name)
        view = ProjectView(project, (*state.steps.under(key(project.name)),))
        if not project.is_owed_work_by(project.who):
            return view
        owner = member_of(state, state.character(project.who))
        return partial(with_outlook, view, owner, state.projects.all())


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
