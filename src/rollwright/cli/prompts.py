"""Asks the builder's questions in the terminal."""

from collections.abc import Callable, Sequence

import questionary
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings
from questionary.prompts.common import InquirerControl

from rollwright.cli.controls import TERMINAL
from rollwright.cli.progress import progress
from rollwright.errors import RollwrightError
from rollwright.rules.editing.builder import Builder
from rollwright.rules.editing.questions import Option, Question
from rollwright.values.escaping import harmless

_MARKS = questionary.Style([("highlighted", "bold"), ("instruction", "fg:ansibrightblack")])


def finish(builder: Builder) -> Builder:
    """Ctrl-C raises KeyboardInterrupt, before anything has been written."""
    while question := builder.question:
        builder = builder.answer(ask(question, builder.answer))
    return builder


def ask(question: Question, accept: Callable[[str], object]) -> str:
    """An answer that `accept` does not refuse. Empty means that the question was skipped."""
    progress.hide()
    prompt = harmless(question.prompt)
    if question.options:
        width = max(len(option.name) for option in question.options)
        choices = [
            questionary.Choice(_title(option, width), option.name)
            for option in _searchable(question.options)
        ]
        if question.skip:
            choices.insert(0, questionary.Choice(f"({question.skip})", ""))
        asking = questionary.select(
            prompt,
            choices,
            instruction="(arrows, or type to search)",
            use_search_filter=True,
            use_jk_keys=False,
            style=_MARKS,
        )
        _refuse_enter_without_a_match(asking)
    else:
        span = f"{question.numbers[0]} to {question.numbers[-1]}" if question.numbers else ""
        span += ", or a modifier such as +2" if question.ability else ""
        hints = "; ".join(filter(None, [span, question.skip and f"Enter for {question.skip}"]))
        asking = questionary.text(
            prompt,
            instruction=f"({hints})" if hints else None,
            validate=lambda text: _verdict(accept, text),
            validate_while_typing=False,
            style=_MARKS,
        )
    return str(asking.unsafe_ask())


def _refuse_enter_without_a_match(asking: questionary.Question) -> None:
    """After a typo, questionary would take the first choice."""
    controls = asking.application.layout.find_all_controls()
    choices = next(each for each in controls if isinstance(each, InquirerControl))
    unmatched = Condition(
        lambda: (
            bool(choices.filtered_choices and choices.search_filter) and not choices.found_in_search
        )
    )
    bindings = asking.application.key_bindings
    assert isinstance(bindings, KeyBindings)
    bindings.add("enter", filter=unmatched, eager=True)(lambda event: event.app.output.bell())


def _searchable(options: Sequence[Option]) -> list[Option]:
    """In an order where typing a whole name finds that one first: Lute before Flute."""
    titles = [_title(option, 0).lower() for option in options]

    def place(option: Option) -> tuple[int, int]:
        found = (index for index, title in enumerate(titles) if option.name.lower() in title)
        return next(found, 0), len(option.name)

    return sorted(options, key=place)


def _title(option: Option, width: int) -> str:
    return harmless(f"{option.name:<{width}}  {option.detail}".rstrip())


def _verdict(accept: Callable[[str], object], text: str) -> bool | str:
    try:
        accept(text)
    except RollwrightError as error:
        return harmless(error.worded(TERMINAL))
    return True
