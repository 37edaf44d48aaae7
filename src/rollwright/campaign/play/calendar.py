"""What time will bring: the odds of one downtime, and the day on which each project should end."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from rollwright.campaign.play.downtime import Stretch
from rollwright.campaign.play.workshop import Workshop
from rollwright.results import Displayed
from rollwright.rules.projects.project import Project
from rollwright.rules.projects.shift import Time, quick
from rollwright.values.spans import in_days

LIKELY, NEARLY_CERTAIN = 0.5, 0.9


class ProjectChance(Struct, frozen=True):
    """One project's chance of being finished in a downtime."""

    project: Project
    chance: float | None
    """None if it cannot be worked out exactly."""
    why_not: str = ""
    blocks: tuple[str, ...] = ()
    """What keeps some or all of its workers from it now."""


class DowntimeOdds(Displayed, frozen=True):
    """What a downtime would bring, if it is resumed after each setback and breakthrough."""

    time: Fraction
    """The most that one worker would get, in minutes."""
    projects: tuple[ProjectChance, ...]
    """In the order that they would get time."""

    @property
    def days(self) -> float:
        return in_days(self.time)


class Finish(Struct, frozen=True):
    """When one project should be finished, as days of the calendar."""

    project: Project
    likely_day: float | None
    """By then it is finished half of the time. None if it would never get so likely."""
    nearly_certain_day: float | None
    """Likewise 9 times in 10."""
    on_todays_gold: float | None
    """The chance that it is finished with only the gold that there is today."""
    why_not: str = ""
    """Why a figure cannot be worked out, if one cannot."""
    blocks: tuple[str, ...] = ()
    passed_over: frozenset[str] = frozenset()
    """The workers whom the days leave out, since they lack something."""


class Calendar(Displayed, frozen=True):
    """The day, and the active projects in the order that they get time.

    Their days suppose that every worker has downtime from now on, and that gold is found.
    """

    time: Fraction
    """All the downtime that has passed, in minutes."""
    projects: tuple[Finish, ...]

    @property
    def day(self) -> float:
        """The days that have passed."""
        return in_days(self.time)

    @property
    def queues(self) -> dict[str, list[Finish]]:
        """By worker."""
        queues: dict[str, list[Finish]] = {}
        for each in self.projects:
            for name in each.project.names:
                queues.setdefault(name, []).append(each)
        return queues


Blocks = Sequence[tuple[str, ...]]


def odds_of_downtime(shop: Workshop, stretch: Stretch, blocks: Blocks) -> DowntimeOdds:
    from rollwright.rules.projects.prospects import prospects  # loads NumPy, which is slow

    jobs = [*map(shop.job, shop.projects)]
    found = prospects(jobs, shop.effects, stretch.clocks(), stretch.end, shop.purses)
    chances = (
        ProjectChance(project, each.chance, each.unknown, its_blocks)
        for project, each, its_blocks in zip(shop.projects, found, blocks, strict=True)
    )
    return DowntimeOdds(max(stretch.given.values(), default=stretch.passes), tuple(chances))


def calendar_of(shop: Workshop, today: Fraction, blocks: Blocks) -> Calendar:
    if not shop.projects:
        return Calendar(today, ())
    from rollwright.rules.projects.prospects import prospects, with_gold_counted  # loads NumPy

    def day(time: Time | None) -> float | None:
        return None if time is None else in_days(today + max(Fraction(time), Fraction(0)))

    jobs = [*map(shop.job, shop.projects)]
    # Time that a worker has kept lies in the past, and is spent first.
    free = {name: -quick(member.time_left) for name, member in shop.members.items()}
    rich = prospects(jobs, shop.effects, free)
    poor = with_gold_counted(jobs, rich, shop.effects, free, shop.purses)
    finishes = (
        Finish(
            job.project,
            day(times.time_for(LIKELY)),
            day(times.time_for(NEARLY_CERTAIN)),
            gold.chance,
            times.unknown or gold.unknown,
            its_blocks,
            job.unable,
        )
        for job, times, gold, its_blocks in zip(jobs, rich, poor, blocks, strict=True)
    )
    return Calendar(today, tuple(finishes))
