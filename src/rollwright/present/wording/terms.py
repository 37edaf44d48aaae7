"""The terms of a project or a template."""

from rollwright.errors import listed
from rollwright.rules.projects.terms import Terms
from rollwright.values.money import money_text
from rollwright.values.spans import DAY, days_text, span_text


def check_text(terms: Terms) -> str:
    return listed(terms.choices, "or") + (f" ({terms.ability})" if terms.ability else "")


def terms_text(terms: Terms) -> str:
    needs = [*terms.needs, *([f"a crew of {terms.crew}"] if terms.crew else [])]
    sentences = [
        f"{check_text(terms)} to a total of {terms.total}.",
        f"One check: {one_check(terms)}.",
        f"Needs {listed(needs)}." if needs else "",
        "No breaks allowed." if terms.consecutive else "",
        f"Deadline: {span_text(terms.deadline)}." if terms.deadline else "",
    ]
    return " ".join(filter(None, sentences))


def one_check(terms: Terms) -> str:
    cost = f" and {money_text(terms.cost)}" if terms.cost else ""
    wait = f", at most once every {span_text(terms.every)}" if terms.every > terms.first else ""
    share = (
        f" ({days_text(terms.first)} of work)" if terms.time % DAY and terms.workday < DAY else ""
    )
    return span_text(terms.time) + share + cost + wait
