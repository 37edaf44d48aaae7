"""Prints timings as Markdown tables, and judges them against a goal."""

from statistics import geometric_mean, median
from time import perf_counter


def start_table(title, *columns):
    print(f"\n## {title}\n" if title else "")
    row(*columns)
    row("---", *["---:"] * (len(columns) - 1))


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def duration(seconds):
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{seconds * scale:.3g} {unit}"


def verdict(finding, met):
    print(f"\n{finding}: {'met' if met else 'MISSED'}.")
    return met


def judge_ratios(ratios, mean_goal, least_goal):
    mean, least = geometric_mean(ratios), min(ratios)
    return verdict(
        f"Geometric mean {mean:.1f} (goal {mean_goal}), least {least:.1f} (goal {least_goal})",
        mean >= mean_goal and least >= least_goal,
    )


def timed(work, *arguments, runs=5, **keywords):
    """The median seconds of a call."""

    def once():
        start = perf_counter()
        work(*arguments, **keywords)
        return perf_counter() - start

    return median(once() for _ in range(runs))
