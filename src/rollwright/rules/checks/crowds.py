"""Many alike, who each roll for themselves."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from rollwright.arguments import Result
from rollwright.errors import LimitError
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.choices import with_chosen

MOST_ROLLERS = 1_000


def each_time(attempts: Sequence[Attempt], plan: Callable[[Attempt], Result]) -> Iterator[Result]:
    """What `plan` makes of each attempt, once for each of its times, as its effects run out."""
    if min(each.times for each in attempts) < 1 or sum(e.times for e in attempts) > MOST_ROLLERS:
        raise LimitError(f"From 1 to {MOST_ROLLERS:,} can roll at once.").about("times")
    for attempt in attempts:
        planned = plan(attempt)
        yield planned
        attempt = with_chosen(attempt)[0] if attempt.times > 1 else attempt
        for made in range(1, attempt.times):
            if any(each.uses == made for each in attempt.effects):
                left = [each for each in attempt.effects if each.uses != made]
                planned = plan(attempt := replace(attempt, effects=left))
            yield planned
