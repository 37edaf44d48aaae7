"""Checks a project's terms, and what it has been given, against the campaign."""

from collections.abc import Sequence
from itertools import count
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rollwright.campaign.play.work import blocks_by_worker, plan_turn
from rollwright.campaign.state import State, owned
from rollwright.errors import NotAllowedError, UnknownNameError
from rollwright.remedies import Remedy
from rollwright.rules.projects.project import (
    Project,
    Step,
    Worker,
    blocks_text,
    refuse_unless_active,
)
from rollwright.rules.projects.terms import TermChanges, Terms, revised, things
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.values.money import FUND
from rollwright.values.names import Names, key

Rolling = TypeVar("Rolling", Terms, Worker)


class Holdup(Struct, frozen=True):
    """What an active project waits for."""

    blocks: tuple[str, ...] = ()
    """What forbids its next check, or some of its workers'."""
    untold: Step | None = None
    """Its latest check, if that was a setback or a breakthrough and has no note yet."""
    is_stuck: bool = False
    """Whether nobody at all can work on it."""


def holdup_of(state: State, project: Project) -> Holdup:
    if project.status != "active":
        return Holdup()
    latest = state.steps.get(owned(project.name, project.checks))
    untold = latest if latest and latest.event and not latest.note else None
    blocked = blocks_by_worker(state, project)
    return Holdup(blocks_text(project, blocked), untold, len(blocked) == len(project.names))


def unfinished(state: State, name: str) -> Project:
    project = state.project(name)
    if project.complete:
        refuse_unless_active(project)
    return project


def changed_terms(terms: Terms, changes: TermChanges) -> Terms:
    """A new check does not inherit the old one's ability."""
    return revised(replace(terms, ability=None) if changes.check else terms, changes)


def resolved(state: State, project: Project) -> Project:
    """With its checks' names in full, once it is sure that each worker can plan theirs."""
    for name in project.names:
        plan_turn(state, project, name)
    if project.payer not in ("", FUND) and state.characters.get(key(project.payer)) is None:
        raise UnknownNameError(
            f"{project.payer}, who paid for {project.name}, has left the party.",
            Remedy("Name another payer with {projects.set(pay)}.", gm=True),
        )

    def in_full(given: Rolling, who: str) -> Rolling:
        sheet = state.sheet(state.character(who))
        check = ",".join(sheet.find(name).name for name in filter(None, given.check.split(",")))
        ability = sheet.rules.abilities.find(given.ability).name if given.ability else None
        return replace(given, check=check, ability=ability)

    team = tuple(in_full(each, each.name) for each in project.team)
    rolls_it = next((each.name for each in team if not each.check), project.who)
    return replace(project, terms=in_full(project.terms, rolls_it), team=team)


def new_terms(rules: Ruleset, template: str | None, changes: TermChanges) -> Terms:
    """What it needs is added to what the template does."""
    if not template and (not changes.check or changes.total is None):
        remedy = Remedy("Give {template}, or {check} and {total}.")
        raise NotAllowedError("A project needs a check and a total.", remedy)
    base = rules.templates.find(template).terms if template else Terms(1)
    needs = [*base.needs, *things(changes.needs or ())]
    return replace(changed_terms(base, replace(changes, needs=needs)), workday=rules.workday)


def free_name(state: State, name: str) -> None:
    """An abandoned project gives way, and keeps its ledger under another name."""
    if (old := state.projects.get(key(name))) is None:
        return
    if old.status != "abandoned":
        refusal = f"A project called {old.name} exists. Choose another name."
        raise NotAllowedError(refusal).about("name")
    names = (f"{old.name[:80]} (abandoned{f' {n}' * (n > 1)})" for n in count(1))
    renamed = next(each for each in names if state.projects.get(key(each)) is None)
    for step in state.steps.under(key(name)):
        state.steps.delete(owned(name, step.number))
        state.steps.put(owned(renamed, step.number), step)
    state.projects.delete(key(name))
    state.projects.put(key(renamed), replace(old, name=renamed))
    for who in (each.name for each in state.characters.all()):
        if (kept := state.time_left.get(key(who))) and kept.project.name == old.name:
            state.time_left.put(key(who), replace(kept, project=replace(old, name=renamed)))


class _Thing(Struct):
    name: str


def stocked(state: State, project: Project, gained: Sequence[str], lost: Sequence[str]) -> Project:
    """Only what the project has a use for can be gained or lost, so a typo never passes."""
    checks = [each for who in project.names for each in project.terms_for(who).choices]
    tools = [name for name in checks if state.rules.tools.get(name)]
    useful = [*project.have, *project.terms.needs, *tools]
    if (gained or lost) and not useful:
        raise NotAllowedError(
            f"{project.name} needs nothing.", Remedy("Say what it needs with {needs}.")
        )
    find = Names("requirement", map(_Thing, useful)).find
    have = {key(name): name for name in (*project.have, *(find(each).name for each in gained))}
    for each in lost:
        have.pop(key(find(each).name), None)
    return replace(project, have=tuple(have.values()))
