"""The GM's requests for checks, and their verdicts."""

from collections.abc import Sequence

from msgspec.structs import asdict

from rollwright.errors import listed
from rollwright.present.report import Json, Line, Report, strong
from rollwright.present.wording.checks import NO_ROLL_NEEDED, hidden_mark, outcome
from rollwright.present.wording.effects import changes_text
from rollwright.present.wording.groups import group_verdict
from rollwright.rules.checks.request import Answer, Request
from rollwright.values.names import slug


def request_json(request: Request) -> Json:
    tally = request.tally
    return {
        "number": request.number,
        "skill": ",".join(map(slug, request.skills)),
        "who": [*request.who],
        **({} if request.dc is None else {"dc": request.dc}),
        "hidden_dc": request.hidden_dc,
        "ability": request.ability and slug(request.ability),
        "advantage": request.advantage,
        "disadvantage": request.disadvantage,
        **{name: [*getattr(request, name)] for name in ("bonus", "malus", "plus")},
        "note": request.note,
        "answers": [*map(asdict, request.answers)],
        "waiting": request.waiting,
        "success": tally.success if tally else None,
    }


def listing_json(requests: Sequence[Request]) -> Json:
    return {"requests": [*map(request_json, requests)]}


def listing_report(requests: Sequence[Request]) -> Report:
    lines: Report = [
        (f"{each.number}: ", *asked_for(each), f". Waiting for {listed(each.waiting)}.")
        for each in requests
    ]
    return lines or [("No request is open.",)]


def asked_for(request: Request) -> Line:
    """`Stealth (Strength) against DC 15, with advantage`."""
    edges = changes_text(
        request.bonus, request.malus, request.plus, request.advantage, request.disadvantage
    )
    only = f" for {listed(request.tools)}" if 0 < len(request.tools) < len(request.skills) else ""
    return (
        strong(listed(request.skills, "or")),
        f" ({request.ability}{only})" if request.ability else "",
        "" if request.dc is None else f" against DC {request.dc}",
        f", with {edges}" if edges else "",
        hidden_mark(request.hidden_dc),
    )


def request_line(request: Request) -> Line:
    said = request.note and f' "{request.note}"'
    return (f"The GM asks {listed(request.who)} for ", *asked_for(request), f".{said}")


def closing_lines(request: Request) -> list[Line]:
    if not request.answers:
        return [("The GM withdraws the request for ", *asked_for(request), ".")]
    verdict = group_verdict(request.tally) if request.tally else ("The answers are in.",)
    absent = [(f"No answer from {listed(request.waiting)}.",)] if request.waiting else []
    return [(*asked_for(request), ". ", *verdict), *map(answer_line, request.answers), *absent]


def answer_line(answer: Answer) -> Line:
    total = NO_ROLL_NEEDED if answer.total is None else str(answer.total)
    if answer.success is None:
        return (f"{answer.who}: {total}",)
    return (f"{answer.who}: {total}, ", outcome(answer.success))
