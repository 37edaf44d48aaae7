"""The GM's requests for checks, and their verdicts."""

from rollwright.errors import listed
from rollwright.present.report import Line, Report, strong
from rollwright.present.views import report_of
from rollwright.present.wording.checks import hidden_mark, no_total, outcome
from rollwright.present.wording.effects import modifiers_text
from rollwright.present.wording.groups import group_verdict
from rollwright.rules.checks.request import Answer, Request, RequestList


@report_of.add
def listing_report(requests: RequestList) -> Report:
    lines: Report = [
        (f"{each.number}: ", *asked_for(each), f". Waiting for {listed(each.waiting)}.")
        for each in requests
    ]
    return lines or [("No request is open.",)]


@report_of.add
def request_report(request: Request) -> Report:
    return listing_report(RequestList([request]))


def asked_for(request: Request) -> Line:
    """`Stealth (Strength) against DC 15, with advantage`."""
    edges = modifiers_text(request)
    only = f" for {listed(request.tools)}" if 0 < len(request.tools) < len(request.skills) else ""
    return (
        strong(listed(request.skills, "or")),
        f" ({request.ability}{only})" if request.ability else "",
        "" if request.dc is None else f" against DC {request.dc}",
        f", with {edges}" if edges else "",
        hidden_mark(request.hidden_dc, request.blind),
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
    total = no_total(answer.success) if answer.total is None else str(answer.total)
    if answer.success is None:
        return (f"{answer.who}: {total}",)
    return (f"{answer.who}: {total}, ", outcome(answer.success, answer.named_degree))
