"""What happened, as the log tells it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import to_builtins
from msgspec.structs import asdict

from rollwright.campaign.log import facts
from rollwright.campaign.log.facts import Entry, Fact
from rollwright.campaign.log.pages import Page
from rollwright.errors import counted, listed
from rollwright.present.report import Json, Line, Report, Styled, faint, plain, strong
from rollwright.present.wording import projects
from rollwright.present.wording.checks import check_json, check_line, hidden_mark
from rollwright.present.wording.contests import contest_json, verdicts
from rollwright.present.wording.effects import effect_text
from rollwright.present.wording.groups import group_json, group_verdict
from rollwright.present.wording.party import kept_text
from rollwright.present.wording.requests import closing_lines, request_json, request_line
from rollwright.present.wording.rolls import rolled_json, working
from rollwright.present.wording.terms import terms_text
from rollwright.values.money import in_gold, money_text
from rollwright.values.spans import days_text, in_days, span_text

_ACTIONS = {
    "set": "is changed.",
    "pause": "is paused.",
    "continue": "continues.",
    "restart": "starts again from 0.",
    "abandon": "is abandoned.",
    "break": "allows no breaks and has had one. It waits for the GM to continue or restart it.",
}
_MOST_KEYS = 12
_INDENT = " " * 13


def fact_lines(fact: Fact) -> list[Line]:
    match fact:
        case facts.CheckMade(check, hidden):
            return [(*check_line(check), hidden_mark(hidden))]
        case facts.GroupCheckMade(group, hidden):
            verdict = group_verdict(group.tally) if group.tally else ("Group check.",)
            return [
                (*verdict, hidden_mark(hidden)),
                *map(check_line, group.checks),
            ]
        case facts.Rolled(_, roll):
            result = (*working(roll.working), " = ", strong(str(roll.value)))
            return [(strong(roller_of(fact)), " rolls ", *result, faint(remarks_on(fact)))]
        case facts.Requested(request):
            return [request_line(request)]
        case facts.RequestClosed(request):
            return closing_lines(request)
        case facts.ContestHeld(contest):
            return [*verdicts(contest), *map(check_line, contest.checks)]
        case facts.Worked(project, step):
            ending = Styled(" Complete!" if project.complete else "", "good")
            who = (strong(project.name), f" ({step.check.who}, {money_text(step.cost)}). ")
            return [(*who, *projects.step_line(step), ending)]
        case facts.DowntimeTaken():
            return _downtime_lines(fact)
        case facts.SheetChanged(who, differences, source):
            changed = "; ".join(
                f"{each.what} {each.before} to {each.after}" for each in differences
            )
            granted = f" has a grant from {source}" if source else "'s sheet changes"
            return [(strong(who), granted, f": {changed}." if changed else ".")]
        case facts.ProjectChanged():
            return [(strong(fact.project.name), f" {_project_change(fact)}")]
    return [(_sentence(fact),)]


def _downtime_lines(downtime: facts.DowntimeTaken) -> list[Line]:
    span = downtime.span
    return [
        (f"Downtime of {span_text(span)}." if span else "The downtime that was left goes on.",),
        *(
            (f"{each.project.name}: {counted(each.checks, 'check')}. ", projects.stop_text(each))
            for each in downtime.stops
        ),
        *((kept_text(*each),) for each in downtime.kept),
    ]


def roller_of(rolled: facts.Rolled) -> str:
    return rolled.who or "The GM"


def remarks_on(rolled: facts.Rolled) -> str:
    return (rolled.roll.source and f"  # {rolled.roll.source}") + " [by hand]" * rolled.by_hand


def _sentence(fact: Fact) -> str:
    match fact:
        case facts.Settled(_, wins):
            won = "; ".join(f"{each.winner} wins against {each.loser}" for each in wins)
            return f"The GM settles the stalemate: {won}."
        case facts.Joined(who, level, replaced):
            return (
                f"{who} {'has a new sheet' if replaced else 'joins the party'}, at level {level}."
            )
        case facts.RulesAdopted(corrected=corrected):
            sheets = f" New sheets for {listed(corrected)} come with it." if corrected else ""
            return f"The campaign adopts {adoption_text(fact)}{sheets}"
        case facts.TypedDiceSet(allowed):
            return f"Players {'may' if allowed else 'may no longer'} enter dice rolled by hand."
        case facts.Left(who):
            return f"{who} leaves the party."
        case facts.TimeDiscarded(who, time):
            return f"The GM drops the {days_text(time)} of downtime that {who} had left."
        case facts.Paid(who, added, spent, balance, why):
            moves = (("gains", added), ("spends", spent))
            moved = " and ".join(f"{verb} {money_text(amount)}" for verb, amount in moves if amount)
            return f"{who} {moved}{why and f' ({why})'}, and has {money_text(balance)}."
        case facts.EffectChanged(who, effect, removed):
            return (
                f"{who} loses {effect.name}."
                if removed
                else f"{who} gains {effect.name}: {effect_text(effect)}."
            )
        case facts.Noted(project, number, text):
            return f'{project}, check {number}: "{text}"'
    assert isinstance(fact, facts.Undone)
    if fact.first == fact.last:
        return f"Entry {fact.first} is undone."
    return f"Entries {fact.first} to {fact.last} are undone."


def adoption_text(adopted: facts.RulesAdopted) -> str:
    def some(keys: Sequence[str]) -> str:
        return listed([*keys[:_MOST_KEYS], *(["more"] if keys[_MOST_KEYS:] else [])])

    dropped = {*adopted.dropped}
    changed = [each for each in adopted.changed if each not in dropped]
    deeds = [f"changes {some(changed)}"] if changed or not dropped else []
    deeds += [f"drops the house rules for {some(adopted.dropped)}"] if dropped else []
    return f"{adopted.rules}, which {', and '.join(deeds)}."


def _project_change(change: facts.ProjectChanged) -> str:
    project, before = change.project, change.before
    if change.action == "new":
        return f"is started by {project.who}. {terms_text(project.terms)}"
    if before is None:
        return _ACTIONS[change.action]
    news = []
    if project.who != before.who:
        news.append(f"passes to {project.who}.")
    if projects.holdings(project) != projects.holdings(before):
        news.append(f"has {projects.holdings(project) or 'nothing'}.")
    if project.terms != before.terms:
        news.append(f"has new terms. {terms_text(project.terms)}")
    if project.complete:
        news.append("is complete.")
    return " It ".join(news) or "is as it was."


def fact_text(fact: Fact) -> str:
    return " ".join(map(plain, fact_lines(fact)))


def fact_json(fact: Fact) -> Json:
    return {"kind": fact.kind, "text": fact_text(fact), **_details(fact)}


def _details(fact: Fact) -> Json:
    match fact:
        case facts.CheckMade(check, hidden):
            return check_json(check) | {"hidden_dc": hidden, "request": fact.request}
        case facts.Rolled(who, roll, by_hand):
            return {"who": who, **rolled_json(roll), "by_hand": by_hand}
        case facts.Requested(request) | facts.RequestClosed(request):
            return request_json(request)
        case facts.GroupCheckMade(group, hidden):
            return group_json(group) | {"hidden_dc": hidden}
        case facts.ContestHeld(contest):
            return contest_json(contest)
        case facts.Worked():
            return projects.worked_json(fact)
        case facts.DowntimeTaken():
            return projects.summary_json(fact)
        case facts.TimeDiscarded(who, time):
            return {"who": who, "days": in_days(time)}
        case facts.ProjectChanged(action, project):
            return {"action": action, **projects.project_json(project)}
        case facts.Paid(who, added, spent, _, why):
            amounts = {"added_gp": in_gold(added), "spent_gp": in_gold(spent), "gp": fact.gp}
            return {"who": who, **amounts, "note": why}
    details: Json = to_builtins(asdict(fact))
    return details


def facts_json(changes: Sequence[Fact]) -> Json:
    return {"changes": [*map(fact_json, changes)]}


def facts_report(changes: Sequence[Fact]) -> Report:
    return [line for fact in changes for line in fact_lines(fact)]


def entry_json(entry: Entry) -> Json:
    marks = {"secret": entry.secret, "undone": entry.undone}
    return {"id": entry.id, "at": entry.at.isoformat(), **marks, **fact_json(entry.fact)}


def page_json(page: Page) -> Json:
    return {"entries": [*map(entry_json, page.entries)], "more": page.more}


def page_report(page: Page) -> Report:
    if not page.entries:
        return [("The log has nothing to show.",)]
    earlier = f"For earlier entries, use --before {page.entries[0].id}."
    return [*([(faint(earlier),)] if page.more else []), *log_lines(page.entries)]


def log_lines(entries: Iterable[Entry]) -> Iterator[Line]:
    """Each entry with its number and its local time, under a line for each day."""
    day = None
    for entry in entries:
        at = entry.at.astimezone()
        if at.date() != day:
            day = at.date()
            yield (strong(day.isoformat()),)
        first, *rest = fact_lines(entry.fact)
        marks = " [secret]" * entry.secret + " [undone]" * entry.undone
        yield (faint(f"{entry.id:>4}  {at:%H:%M}  "), *first, Styled(marks, "notice"))
        yield from ((_INDENT, *line) for line in rest)


def undone_json(entries: Sequence[Entry]) -> Json:
    return {"undone": [*map(entry_json, entries)]}


def undone_report(entries: Sequence[Entry]) -> Report:
    return [(Styled("Undone: ", "notice"), *fact_lines(entry.fact)[0]) for entry in entries]


def undoable_json(entries: Sequence[Entry]) -> Json:
    return {"entries": [*map(entry_json, entries)]}


def undoable_report(entries: Sequence[Entry]) -> Report:
    return [(Styled("Would be undone: ", "notice"), *fact_lines(each.fact)[0]) for each in entries]
