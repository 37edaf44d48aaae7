"""Starts a project, and changes its terms, its workers and what it has."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec.structs import replace

from rollwright.actions.action import GM, Action
from rollwright.actions.actor import Actor
from rollwright.actions.fields import ProjectName
from rollwright.arguments import About
from rollwright.campaign.log.facts import ProjectChanged, RulesAdopted
from rollwright.campaign.play.projects import (
    changed_terms,
    free_name,
    new_terms,
    resolved,
    stocked,
    unfinished,
)
from rollwright.campaign.play.teams import payer_named, staffed
from rollwright.campaign.play.work import save
from rollwright.campaign.play.workshop import workshop_of
from rollwright.campaign.state import State
from rollwright.errors import LimitError, NotAllowedError
from rollwright.remedies import Remedy
from rollwright.rules.projects.jobs import forecast_job
from rollwright.rules.projects.pricing import budget_of, cost_by_rule
from rollwright.rules.projects.project import Project
from rollwright.rules.projects.step import floor_of
from rollwright.rules.projects.terms import MOST_TOTAL, TermChanges, headcount, things, written
from rollwright.rules.rulesets.loading import amended
from rollwright.values.money import Money
from rollwright.values.names import Texts, one_line, slug

MOST_PROJECTS = 1_000


class _Setting(TermChanges, frozen=True, kw_only=True):
    have: Annotated[Texts, About("Record a tool or material that the project has.", "THING")] = ()
    helpers: Annotated[int | None, About("Set the number of helpers on the project.", "N")] = None
    pay: Annotated[str | None, About('Who pays: a character, "fund" or "workers".', "WHO")] = None
    skill_for: Annotated[
        Mapping[str, str], About("Let a worker roll a skill of their own.", "WHO=SKILL")
    ] = {}
    ability_for: Annotated[
        Mapping[str, str], About("Let a worker use another ability.", "WHO=A")
    ] = {}

    def applied(
        self, state: State, project: Project, workers: Sequence[str], lost: Texts = ()
    ) -> Project:
        project = replace(
            staffed(state, project, workers, self.skill_for, self.ability_for),
            payer=project.payer if self.pay is None else payer_named(state, self.pay),
            helpers=project.helpers if self.helpers is None else headcount(self.helpers),
        )
        return stocked(state, resolved(state, project), things(self.have), things(lost))


def _names(state: State, who: Texts) -> list[str]:
    return [each.name for each in state.named(who)] if who else []


class StartProject(_Setting, Action[Project], frozen=True):
    """Start a project, from a template or from a check and a total."""

    open_to = GM
    name: Annotated[str, About("A name that no other project has.")]
    who: Annotated[Texts, About("Who works on it, in the order that they roll.", "WHO")]
    template: Annotated[str | None, About("Start from a template in the ruleset.", "TEMPLATE")] = (
        None
    )
    item_price: Annotated[Money | None, About("Set the cost from the item's price.", "MONEY")] = (
        None
    )
    budget: Annotated[
        Money | None, About("Set the cost of a check from the project's budget.", "MONEY")
    ] = None
    fair: Annotated[bool, About("Set a check's cost by the forecast, not the rule of thumb.")] = (
        False
    )

    def run(self, state: State, actor: Actor) -> Project:
        free_name(state, name := one_line(self.name, "A project's name"))
        if len(state.projects) >= MOST_PROJECTS:
            raise LimitError(f"A campaign holds {MOST_PROJECTS:,} projects. Start a new one.")
        terms, workers = new_terms(state.rules, self.template, self), state.named(self.who)
        project = self.applied(
            state, Project(name, workers[0].name, terms), [e.name for e in workers]
        )
        return save(state, "new", self._priced(state, project)).project

    def _priced(self, state: State, project: Project) -> Project:
        if (budget := budget_of(self.budget, self.item_price)) is None:
            if self.fair:
                remedy = Remedy("Give {budget} or {item_price}.")
                raise NotAllowedError(
                    "A fair cost is worked out from a budget or an item's price.", remedy
                )
            return project
        if self.cost is not None:
            refusal = "The price sets the cost of a check. Give only one of the two."
            raise NotAllowedError(refusal).about("cost")
        cost = cost_by_rule(budget, project.total, state.rules)
        if self.fair:
            shop = workshop_of(state, [project])
            cost = round(budget / forecast_job(shop.job(project), shop.effects).checks.mean)
        return replace(project, terms=replace(project.terms, cost=cost))


class ChangeProject(_Setting, Action[ProjectChanged], frozen=True):
    """Change a project: its terms, workers, progress, or tools and materials."""

    open_to = GM
    name: ProjectName
    who: Annotated[Texts | None, About("Hand the project to these workers.", "WHO")] = None
    join: Annotated[Texts, About("Add a worker.", "WHO")] = ()
    leave: Annotated[Texts, About("Take a worker off the project.", "WHO")] = ()
    progress: Annotated[int | None, About("Correct its progress.", "P")] = None
    lack: Annotated[Texts, About("Remove a tool or material from the project.", "THING")] = ()

    def run(self, state: State, actor: Actor) -> ProjectChanged:
        is_reopened = self.progress is not None
        before = state.project(self.name) if is_reopened else unfinished(state, self.name)
        project = replace(before, terms=changed_terms(before.terms, self))
        if self.progress is not None:
            project = replace(project, progress=self._corrected(state, self.progress))
        project = self.applied(state, project, self._workers(state, before), self.lack)
        if project.status != "abandoned":
            undone = "active" if project.complete else project.status
            project = replace(
                project, status="complete" if project.progress >= project.total else undone
            )
        if project == before:
            return ProjectChanged("set", project, before)
        return save(state, "set", state.with_workday(project), before)

    def _workers(self, state: State, project: Project) -> list[str]:
        staying = _names(state, self.who or ()) or project.names
        leaving = _names(state, self.leave)
        if strangers := [name for name in leaving if name not in staying]:
            refusal = f"{strangers[0]} does not work on {project.name}. Name someone who does."
            raise NotAllowedError(refusal).about("leave")
        return [e for e in dict.fromkeys([*staying, *_names(state, self.join)]) if e not in leaving]

    @staticmethod
    def _corrected(state: State, progress: int) -> int:
        least = -MOST_TOTAL if (floor := floor_of(state.rules)) is None else floor
        if not least <= progress <= MOST_TOTAL:
            refusal = (
                f"Progress goes from {least:,} to {MOST_TOTAL:,}. Give a number in that range."
            )
            raise LimitError(refusal).about("progress")
        return progress


class SaveTemplate(Action[RulesAdopted], frozen=True):
    """Save a project's terms as a template, among the campaign's house rules."""

    open_to = GM
    name: ProjectName
    template: Annotated[
        str | None, About("Name the template. By default it takes the project's name.", "NAME")
    ] = None

    def run(self, state: State, actor: Actor) -> RulesAdopted:
        from rollwright.campaign.play.adoption import adopt  # slow to import

        project = state.project(self.name)
        name = slug(one_line(self.template or project.name, "A template's name"))
        if (taken := state.rules.templates.get(name)) and not taken.mark:
            remedy = Remedy("Choose another name with {template}.")
            raise NotAllowedError(f"There is already a template called {taken.name}.", remedy)
        return adopt(state, amended(state.rules, {"projects": {name: written(project.terms)}}), ())
