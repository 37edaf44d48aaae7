"""The builder. Its answers are in the address, so that Back and a reload lose none.

`at` is the place of the answer being looked at again, and `given` the new answer for it.
`kept` has the answers from before such a change, until their questions come again.
"""

from collections import Counter
from collections.abc import Iterator

from rollwright.actions.building import MOST_ANSWERS, Build, CheckName
from rollwright.errors import ForbiddenError, RollwrightError
from rollwright.hosting.seat import TableSeat
from rollwright.rules.checks.ratings import ratings
from rollwright.rules.editing.builder import Builder
from rollwright.rules.editing.questions import Choice, Question, stages_in
from rollwright.web.pages.query import PageQuery
from rollwright.web.pages.rendering import refusal, render

_APART = "\t"  # no name has one


def build(seat: TableSeat, query: PageQuery) -> str:
    if seat.link.role not in CheckName.open_to:
        raise ForbiddenError("Only the GM can add a character. Ask them.")
    name, answers = query.text("name"), query.values.get("answer", [])
    if name is None or "renaming" in query.values:
        return welcome(seat, name, answers)
    try:
        name = seat.perform(CheckName(name))
    except RollwrightError as error:
        return welcome(seat, name, answers, error)
    whole = _as_far_as_legal(seat, name, answers)
    asked_at, trouble = query.number("at"), None
    at = len(whole.choices) if asked_at is None else min(max(asked_at, 0), len(whole.choices))
    typed, kept = query.values.get("given", [None])[0], [*_kept_in(query)]
    dropped: list[str] = []
    if typed is not None:
        try:
            changed = seat.perform(Build(name, [*answers[:at], typed]))
        except RollwrightError as error:
            trouble = refusal(error.about("given"), seat)
        else:
            whole = changed.resuming(later := [*whole.choices[at + 1 :], *kept])
            dropped = _dropped(later, whole, at)
            at, typed, kept = len(whole.choices), None, [*whole.unused]
    earlier = whole.choices[at] if at < len(whole.choices) else None
    return render(
        "builder",
        seat=seat,
        sheet=whole.sheet,
        rated=ratings(whole.sheet).values(),
        stages=stages_in(whole.sheet.rules),
        choices=whole.choices,
        at=at,
        dropped=dropped,
        kept=[
            _APART.join([each.question.key, each.question.subject, each.answer]) for each in kept
        ],
        question=earlier.question if earlier else whole.question,
        typed=typed or (earlier.answer if earlier else ""),
        error=trouble,
    )


def welcome(
    seat: TableSeat, name: str | None, answers: list[str], error: RollwrightError | None = None
) -> str:
    trouble = error and refusal(error.about("name"), seat)
    return render("welcome", seat=seat, name=name or "", answers=answers, error=trouble)


def _dropped(later: list[Choice], now: Builder, at: int) -> list[str]:
    """The later answers that have not been given again, and cannot still be."""
    standing = [*now.choices[at:], *(now.unused if now.question else ())]
    lost = Counter(each.answer for each in later) - Counter(each.answer for each in standing)
    return [*filter(None, lost)]


def _kept_in(query: PageQuery) -> Iterator[Choice]:
    for text in query.values.get("kept", [])[:MOST_ANSWERS]:
        key, subject, answer, *_ = *text.split(_APART), "", ""
        yield Choice(Question(key=key, prompt="", subject=subject), answer)


def _as_far_as_legal(seat: TableSeat, name: str, answers: list[str]) -> Builder:
    """The rules may have changed since a build was begun."""
    try:
        return seat.perform(Build(name, answers))
    except RollwrightError:
        if not answers:
            raise
        return _as_far_as_legal(seat, name, answers[: min(len(answers), MOST_ANSWERS) - 1])
