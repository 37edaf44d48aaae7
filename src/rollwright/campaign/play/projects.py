"""Checks a project's terms, and what it has been given, against the campaign."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rollwright.campaign.play.work import plan_turn
from rollwright.campaign.state import State, owned
from rollwright.errors import NotAllowedError
from rollwright.remedies import Remedy
from rollwright.rules.projects.project import Project, Step, blocks, refuse_unless_active
from rollwright.rules.projects.terms import TermChanges, Terms, revised
from rollwright.values.names import Names, key


class Holdup(Struct, frozen=True):
    """What an active project waits for."""

    blocks: tuple[str, ...] = ()
    """What forbids its next check."""
    untold: Step | None = None
    """Its latest check, if that was a setback or a breakthrough and has no note yet."""


def holdup_of(state: State, project: Project) -> Holdup:
    if project.status != "active":
        return Holdup()
    latest = state.steps.get(owned(project.name, project.checks))
    untold = latest if latest and latest.event and not latest.note else None
    return Holdup((*blocks(plan_turn(state, project), state.purse(project.who)),), untold)


def unfinished(state: State, name: str) -> Project:
    project = state.project(name)
    if project.complete:
        refuse_unless_active(project)
    return project


def changed_terms(terms: Terms, changes: TermChanges) -> Terms:
    """A new check does not inherit the old one's ability."""
    return revised(replace(terms, ability=None) if changes.check else terms, changes)


def resolved(state: State, project: Project) -> Project:
    """With its check's names in full, once it is sure that its worker can plan it."""
    terms = project.terms
    plan_turn(state, project)
    sheet = state.sheet(state.character(project.who))
    check = ",".join(sheet.find(name).name for name in terms.choices)
    ability = sheet.rules.abilities.find(terms.ability).name if terms.ability else None
    return replace(project, terms=replace(terms, check=check, ability=ability))


class _Thing(Struct):
    name: str


def stocked(state: State, project: Project, gained: Sequence[str], lost: Sequence[str]) -> Project:
    """Only what the project has a use for can be gained or lost, so a typo never passes."""
    checks = project.terms.choices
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
