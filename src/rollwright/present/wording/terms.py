"""The terms of a project or a template."""

from rollwright.errors import listed
from rollwright.present.report import Json
from rollwright.rules.projects.terms import Terms
from rollwright.values.money import in_gold, money_text
from rollwright.values.names import slug
from rollwright.values.spans import DAY, days_text, in_days, span_text


def terms_json(terms: Terms) -> Json:
    return {
        "check": ",".join(map(slug, terms.choices)),
        "ability": terms.ability and slug(terms.ability),
        "total": terms.total,
        "cost_gp": in_gold(terms.cost),
        "time_days": in_days(terms.time),
        "every_days": in_days(terms.every),
        "needs": [*terms.needs],
        "crew": terms.crew,
        "consecutive": terms.consecutive,
        "deadline_days": terms.deadline and in_days(terms.deadline),
    }


def terms_text(terms: Terms) -> str:
    check = listed(terms.choices, "or") + (f" ({terms.ability})" if terms.ability else "")
    needs = [*terms.needs, *([f"a crew of {terms.crew}"] if terms.crew else [])]
    sentences = [
        f"{check} to a total of {terms.total}.",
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
