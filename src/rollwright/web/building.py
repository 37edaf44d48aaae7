"""The builder, for a client that sends all its answers each time. This runs in the worker."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec.structs import asdict

from rollwright.campaign.seats import Seat
from rollwright.errors import LimitError, NotAllowedError, quoted
from rollwright.present.report import Json
from rollwright.present.wording.sheets import sheet_json
from rollwright.rules.checks.ratings import ratings
from rollwright.rules.editing.builder import Builder

MOST_ANSWERS = 150

_MOST_REMEMBERED = 500

Answers: TypeAlias = Sequence[str | int | None]

# Each step is remembered, or every answer would cost as much as all those before it.
_steps: dict[tuple[str, tuple[str | int | None, ...]], Builder] = {}


def replay(seat: Seat, name: str, answers: Answers) -> Builder:
    if len(answers) > MOST_ANSWERS:
        raise LimitError(f"The builder takes {MOST_ANSWERS} answers. Add the rest after joining.")
    if len(_steps) > _MOST_REMEMBERED:
        _steps.clear()
    rules = seat.rules
    builder = Builder.start(name, rules)
    for done, answer in enumerate(answers, start=1):
        so_far = (name, tuple(answers[:done]))
        if so_far not in _steps or _steps[so_far].sheet.rules is not rules:
            _steps[so_far] = builder.answer(answer)
        builder = _steps[so_far]
    return builder


def as_text(seat: Seat, name: str, answers: Answers) -> str:
    builder = replay(seat, name, answers)
    if builder.question:
        raise NotAllowedError(
            f"{quoted(builder.question.prompt)} is still open. Answer or skip it."
        )
    ratings(builder.sheet)  # tries the rules' formulas before anything is stored
    return builder.editor.text


def as_json(seat: Seat, name: str, answers: Answers) -> Json:
    builder = replay(seat, name, answers)
    question = builder.question
    asked = question and asdict(question) | {
        "options": [*map(asdict, question.options)],
        "numbers": question.numbers and {"min": question.numbers[0], "max": question.numbers[-1]},
    }
    return {"question": asked, "sheet": sheet_json(builder.sheet)}
