"""Who works on a project, who pays for it, and where it stands in their queues."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from rollwright.campaign.log.facts import Queued
from rollwright.campaign.play.workshop import shared_by
from rollwright.campaign.state import State
from rollwright.errors import LimitError, NotAllowedError
from rollwright.remedies import Remedy
from rollwright.rules.projects.project import Project, Worker, in_queue
from rollwright.values.names import Names, key

MOST_WORKERS = 50
EACH = "workers"
"""In place of a payer, it says that each worker pays for their own checks."""


def staffed(
    state: State,
    project: Project,
    names: Sequence[str],
    skills: Mapping[str, str],
    abilities: Mapping[str, str],
) -> Project:
    """With these workers. One who stays keeps their own check, and the time that they put in."""
    if not names:
        remedy = Remedy("Keep one, or use {projects.abandon()}.")
        raise NotAllowedError(f"{project.name} needs a worker.", remedy).about("leave")
    if len(names) > MOST_WORKERS:
        raise LimitError(f"A project has at most {MOST_WORKERS} workers. Make the rest its crew.")
    if len(names) == 1 and not (project.team or skills or abilities):
        return replace(project, who=names[0])
    earlier = {each.name: each for each in project.workers}
    team = {name: earlier.get(name, Worker(name)) for name in names}
    for field, given in (("skill_for", skills), ("ability_for", abilities)):
        for written, text in given.items():
            if (name := state.character(written).name) not in team:
                refusal = f"{name} does not work on {project.name}. Add them first."
                raise NotAllowedError(refusal).about(field)
            own = {"check": text, "ability": None} if given is skills else {"ability": text or None}
            team[name] = replace(team[name], **own)
    return replace(project, who=names[0], team=tuple(team.values()))


def payer_named(state: State, name: str) -> str:
    is_each = key(name) in ("", EACH) and state.characters.get(key(name)) is None
    return "" if is_each else state.holder(name)


def queue_of(projects: Sequence[Project], who: str) -> list[Project]:
    return in_queue(each for each in projects if each.is_owed_work_by(who))


def put_first(state: State, who: str, firsts: Sequence[str]) -> Queued:
    """All projects have one order, so that workers who share some never wait on each other."""
    before = sorted((e for e in state.projects.all() if e.is_unfinished), key=lambda e: e.rank)
    own = Names(f"project of {who}'s", [each for each in before if who in each.names])
    if not own:
        raise NotAllowedError(f"{who} has no project to put in order.")
    wanted = [*dict.fromkeys([*(own.find(name).name for name in firsts), *(e.name for e in own)])]
    after = _reordered(before, wanted)
    for rank, project in enumerate(after, start=-len(after)):
        if project.rank != rank:
            state.projects.put(key(project.name), replace(project, rank=rank))
    old, new = _queues(before), _queues(after)
    outbid = {name for each in _paid_later(who, before, after) for name in each.names}
    others = tuple(e for e in old if e != who and (old[e] != new[e] or e in outbid))
    now = (each.name for each in queue_of(state.projects.all(), who))
    return Queued(who, tuple(now), others)


def _paid_later(who: str, before: Sequence[Project], after: Sequence[Project]) -> Iterator[Project]:
    """Other people's, where one of this worker's now draws on the same purse first."""
    old, new = ({e.name: place for place, e in enumerate(order)} for order in (before, after))
    own = [(each.name, shared_by(each)) for each in before if who in each.names]
    for other in (each for each in before if who not in each.names):
        shared, name = shared_by(other), other.name
        if any(its & shared for e, its in own if old[e] > old[name] and new[e] < new[name]):
            yield other


def _queues(projects: Sequence[Project]) -> dict[str, list[str]]:
    queues = defaultdict(list)
    for project in projects:
        for name in project.names:
            queues[name].append(project.name)
    return queues


def _reordered(projects: Sequence[Project], wanted: Sequence[str]) -> list[Project]:
    """The wanted ones swap places. Others move only to keep their own workers' order."""
    by_name, moved, turns = {each.name: each for each in projects}, {*wanted}, iter(wanted)
    waiting = [next(turns) if name in moved else name for name in by_name]
    follows = defaultdict(set)
    pairs = [pair for queue in _queues(projects).values() for pair in pairwise(queue)]
    for earlier, later in (*(each for each in pairs if not moved >= {*each}), *pairwise(wanted)):
        follows[later].add(earlier)
    placed: dict[str, Project] = {}
    while waiting:
        name = next((each for each in waiting if follows[each] <= placed.keys()), waiting[0])
        waiting.remove(name)
        placed[name] = by_name[name]
    return [*placed.values()]
