"""Who makes a project's next check, and when. The tracker and the odds of a downtime both ask."""

from collections.abc import Container
from fractions import Fraction
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rollwright.rules.projects.project import Project

Time: TypeAlias = Fraction | float
"""In minutes. It is an int where it can be, which is many times quicker, and can be infinite."""
Obstacle: TypeAlias = Literal["time", "blocked", "deadline"]


class _Hand(Struct):
    name: str
    payer: str
    takes: Time
    """How long their next check takes."""
    banked: Time
    behind: Time
    checks: int


class Shift:
    """One project's part of a stretch of time. It knows no dice, and so no end to the project.

    Each worker has a clock in `free`, which says when they can start, and runs until `end`. It
    moves those clocks, and pays from `purses`. A purse that is not there has no bottom.
    """

    def __init__(
        self,
        project: Project,
        free: dict[str, Time],
        end: Time,
        purses: dict[str, int],
        unable: Container[str] = (),
    ) -> None:
        terms = project.terms
        self._free, self._end, self._purses, self._unable = free, end, purses, unable
        self._cost, self._pace = terms.cost, quick(terms.pace)
        self._allowed = None if terms.time_allowed is None else quick(terms.time_allowed)
        self._elapsed, self._banked = quick(project.elapsed), quick(project.banked)
        self._hands = [
            _Hand(
                e.name,
                project.payer_for(e.name),
                quick(project.takes(e)),
                quick(e.banked),
                quick(e.behind),
                e.checks,
            )
            for e in project.workers
        ]
        self._at_work = [each for each in self._hands if free.get(each.name, end) < end]
        self._passed_over: list[_Hand] = []
        self.now: Time = min((free[each.name] for each in self._at_work), default=end)
        self.obstacles: dict[str, Obstacle] = {}
        """Why each of those who have stopped did so."""

    def next_worker(self, *, at_once: bool = False) -> str | None:
        """Run on to the next check, and pay for it. With `at_once`, only if no time need pass."""
        while self._send_home():
            hand = min(self._at_work, key=self._finish)
            finish = self._finish(hand)
            if at_once and finish > self.now:
                break
            self._run_until(min(finish, self._end))
            if finish <= self._end:
                return self._check_by(hand)
        return None

    def turn_of(self, name: str) -> None:
        """Run on to this worker's check, whoever is due and whatever the deadline."""
        hand = next(each for each in self._hands if each.name == name)
        self._run_until(self._finish(hand))
        self._check_by(hand)

    def applied_to(self, project: Project) -> Project:
        """With the time that has been put in so far."""
        team = tuple(
            replace(
                worker,
                checks=hand.checks,
                banked=Fraction(hand.banked),
                behind=Fraction(hand.behind),
            )
            for worker, hand in zip(project.team, self._hands, strict=False)
        )
        elapsed, banked = Fraction(self._elapsed), Fraction(self._banked)
        return replace(project, team=team, elapsed=elapsed, banked=banked)

    def _finish(self, hand: _Hand) -> Time:
        return self._free[hand.name] + max(hand.takes - hand.banked, 0)

    def _start(self) -> Time:
        """From when the project's own clock runs."""
        return min(self._free[each.name] + each.behind for each in self._at_work)

    def _send_home(self) -> bool:
        """It says whether anyone is left."""
        for hand in [*self._at_work]:
            if self._finish(hand) > self._free[hand.name] >= self._end:
                self._stop(hand, "time")
            elif hand.name in self._unable or self._purses.get(hand.payer, self._cost) < self._cost:
                self._stop(hand, "blocked")
        if self._allowed is not None and self._at_work:
            latest = self._start() + self._allowed - self._elapsed - self._banked
            for hand in [each for each in self._at_work if self._finish(each) > latest]:
                self._stop(hand, "deadline")
        return bool(self._at_work)

    def _stop(self, hand: _Hand, obstacle: Obstacle) -> None:
        self._at_work.remove(hand)
        self.obstacles[hand.name] = obstacle
        if obstacle == "blocked":
            self._passed_over.append(hand)

    def _run_until(self, time: Time) -> None:
        """The project's own clock counts this time once, however many are at work."""
        start = min(self._start(), time)
        self._banked += time - start
        for hand in self._passed_over:
            hand.behind += time - start
        for hand in self._at_work:
            if (worked := time - self._free[hand.name]) > 0:
                hand.behind -= max(start - self._free[hand.name], 0)
                hand.banked = max(min(hand.banked + worked, hand.takes), hand.banked)
                self._free[hand.name] = time
        self.now = time

    def _check_by(self, hand: _Hand) -> str:
        hand.banked, hand.takes, hand.checks = hand.banked - hand.takes, self._pace, hand.checks + 1
        carried = min(hand.banked, self._banked)  # only if a check has been made shorter
        self._elapsed, self._banked = self._elapsed + self._banked - carried, carried
        if hand.payer in self._purses:
            self._purses[hand.payer] -= self._cost
        return hand.name


def quick(time: Fraction) -> Time:
    return time.numerator if time.denominator == 1 else time
