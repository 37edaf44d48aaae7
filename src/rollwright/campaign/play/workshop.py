"""Some projects with their workers and purses, taken out of the campaign to be forecast."""

from collections.abc import Sequence

from msgspec import Struct

from rollwright.campaign.play.party import Member, member_of
from rollwright.campaign.state import State
from rollwright.rules.projects.jobs import Held, Job, job_of
from rollwright.rules.projects.project import Project


class Workshop(Struct, frozen=True):
    projects: Sequence[Project]
    """In the order that they get time."""
    members: dict[str, Member]
    purses: dict[str, int]

    @property
    def effects(self) -> dict[str, Held]:
        """Without those that a downtime ends."""
        return {
            name: tuple(each for each in member.effects if not each.until)
            for name, member in self.members.items()
        }

    def job(self, project: Project) -> Job:
        return job_of(project, {name: self.members[name].sheet for name in project.names})


def workshop_of(state: State, projects: Sequence[Project]) -> Workshop:
    names = dict.fromkeys(name for each in projects for name in each.names)
    members = {name: member_of(state, state.character(name)) for name in names}
    payers = {each.payer_for(name) for each in projects for name in each.names}
    return Workshop(projects, members, {name: state.purse(name) for name in payers})


def shared_by(project: Project) -> set[tuple[str, str]]:
    """The workers and the purses that it can have in common with another project."""
    payers = project.payers(project.names)
    return {*(("worker", name) for name in project.names), *(("purse", name) for name in payers)}


def bearing_on(project: Project, queue: Sequence[Project]) -> list[Project]:
    """Those that come first and can hold it up, even by way of others. It is the last of them."""
    shared, found = shared_by(project), [project]
    for each in reversed(queue[: queue.index(project)]):
        if shared & shared_by(each):
            shared |= shared_by(each)
            found.append(each)
    return found[::-1]
