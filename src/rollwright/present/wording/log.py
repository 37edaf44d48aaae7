"""What happened, as the log tells it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from rollwright.campaign.log import facts
from rollwright.campaign.log.facts import Fact, Facts
from rollwright.campaign.log.reading import Entry, Page
from rollwright.campaign.log.undoing import (
    RedoableEntries,
    RedoneEntries,
    UndoableEntries,
    UndoneEntries,
)
from rollwright.campaign.play.second_chances import SecondChance, SecondChances
from rollwright.errors import counted, listed
from rollwright.present.report import Line, Report, Styled, faint, plain, strong
from rollwright.present.views import report_of
from rollwright.present.wording import projects
from rollwright.present.wording.checks import check_line, check_report, hidden_mark
from rollwright.present.wording.contests import verdicts
from rollwright.present.wording.effects import effect_text, modifiers_text
from rollwright.present.wording.figures import percent
from rollwright.present.wording.groups import verdict_of
from rollwright.present.wording.party import kept_text, permission_text
from rollwright.present.wording.purses import gift_text, payment_text
from rollwright.present.wording.requests import closing_lines, request_line
from rollwright.present.wording.rolls import working
from rollwright.present.wording.rulesets import rule_name
from rollwright.present.wording.terms import terms_text
from rollwright.remedies import Remedy
from rollwright.values.money import money_text, purse_name
from rollwright.values.spans import days_text

_ACTIONS = {
    "set": "is changed.",
    "pause": "is paused.",
    "continue": "continues.",
    "restart": "starts again from 0.",
    "abandon": "is abandoned.",
    "break": "allows no breaks and has had one. It waits for the GM to continue or restart it.",
}
KIND_TITLES = {
    "check": "Checks",
    "roll": "Free rolls",
    "request": "Requests",
    "verdict": "Verdicts on requests",
    "group-check": "Group checks",
    "ruling": "Rulings on ties",
    "join": "Arrivals and new sheets",
    "leave": "Departures",
    "sheet": "Changes to sheets",
    "rules": "Changes to the rules",
    "setting": "What players may do",
    "purse": "Gold",
    "gift": "Gifts of gold",
    "queue": "Orders of work",
    "project": "Changes to projects",
    "work": "Work on projects",
    "discard": "Downtime dropped",
    "story": "Story notes",
    "npc": "NPCs",
}
"""Any other kind is called by its own name."""
_REVERSALS: dict[type, str] = {
    UndoneEntries: "Undone: ",
    UndoableEntries: "Would be undone: ",
    RedoneEntries: "Redone: ",
    RedoableEntries: "Would be redone: ",
}
_AMENDMENTS = {
    "reroll": "a reroll",
    "dc": "a new DC",
    "bonus": "a Bonus Die",
    "malus": "a Malus Die",
    "plus": "an addition",
}
_NPC_CHANGES = {"add": "added", "replace": "replaced", "remove": "removed"}
_MOST_KEYS = 12
_INDENT = " " * 13


def fact_lines(fact: Fact) -> list[Line]:
    """A roll's note comes after its first line."""
    first, *rest = _lines(fact)
    rolls = (facts.CheckMade, facts.GroupCheckMade, facts.ContestHeld, facts.Rolled)
    note = fact.note if isinstance(fact, rolls) else ""
    return [(*first, f' "{note}"') if note else first, *rest]


def _lines(fact: Fact) -> list[Line]:  # noqa: C901 - one case for each kind
    match fact:
        case facts.CheckMade(check, hidden, _, blind):
            return [(*check_line(check), hidden_mark(hidden, blind))]
        case facts.GroupCheckMade(group, hidden):
            return [(*verdict_of(group), hidden_mark(hidden)), *map(check_line, group.checks)]
        case facts.Amended(_, now, _, how):
            means = listed(_AMENDMENTS.get(each, each) for each in how)
            mark = hidden_mark(getattr(now, "hidden_dc", False), getattr(now, "blind", False))
            return [
                (Styled(f"Amended with {means}: ", "notice"), *check_line(fact.check), mark),
                *_following(fact),
            ]
        case facts.Told(note):
            return [(note,)]
        case facts.NpcChanged(who, action):
            return [(f"The NPC {who} is {_NPC_CHANGES[action]}.",)]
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
            worker = (
                strong(project.name),
                f" ({step.check.who}, {projects.cost_text(project, step)}). ",
            )
            return [(*worker, *projects.step_line(step), ending)]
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
        case facts.Settled(_, wins):
            won = "; ".join(f"{each.winner} wins against {each.loser}" for each in wins)
            return [(f"The GM settles the stalemate: {won}.",)]
        case facts.Joined(who, level, replaced):
            news = "has a new sheet" if replaced else "joins the party"
            return [(f"{who} {news}, at level {level}.",)]
        case facts.RulesAdopted(corrected=corrected):
            sheets = f" New sheets for {listed(corrected)} come with it." if corrected else ""
            return [(f"The campaign adopts {adoption_text(fact)}{sheets}",)]
        case facts.PermissionsSet():
            return [
                (" ".join(permission_text(each, getattr(fact, each)) for each in fact.changed),)
            ]
        case facts.Left(who, copper):
            return [(f"{who} leaves the party{f', with {money_text(copper)}' * bool(copper)}.",)]
        case facts.TimeDiscarded(who, time):
            return [(f"The GM drops the {days_text(time)} of downtime that {who} had left.",)]
        case facts.Paid():
            return [(payment_text(fact),)]
        case facts.Gave():
            return [(gift_text(fact),)]
        case facts.Queued(who, names, moved):
            also = f" That changes the order for {listed(moved)} too." if moved else ""
            order = f"works on {', then '.join(names)}" if names else "has no project"
            return [(f"{who} {order}.{also}",)]
        case facts.EffectChanged(who, effect, removed):
            gained = f"gains {effect.name}: {effect_text(effect)}"
            return [(f"{who} {f'loses {effect.name}' if removed else gained}.",)]
        case facts.Noted(name, number, text):
            return [(f'{name}, check {number}: "{text}"',)]
        case facts.Undone(first, last, what) | facts.Redone(first, last, what):
            done = "Undone" if isinstance(fact, facts.Undone) else "Redone"
            others = f" (and {counted(last - first, 'more entry', 'more entries')})" * (
                last > first
            )
            return [(Styled(f"{done}: ", "notice"), *(headline(what) if what else ()), others)]
    assert_never(fact)


def _following(amended: facts.Amended) -> list[Line]:
    """What depended on an amended check."""
    match now := amended.now:
        case facts.CheckMade():
            return []
        case facts.GroupCheckMade(group):
            others = [check_line(each) for each in group.checks if each != amended.check]
            return [*others * ("dc" in amended.how), verdict_of(group)] if group.tally else []
        case facts.ContestHeld(contest):
            return verdicts(contest)
    return [*projects.event_lines(now.step), projects.moved_line(now)]


def headline(fact: Fact) -> Line:
    return fact_lines(fact)[0]


def _downtime_lines(downtime: facts.DowntimeTaken) -> list[Line]:
    return [
        (projects.downtime_text(downtime),),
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


def adoption_text(adopted: facts.RulesAdopted) -> str:
    def some(keys: Sequence[str]) -> str:
        return listed(
            [*map(rule_name, keys[:_MOST_KEYS]), *(["more"] if keys[_MOST_KEYS:] else [])]
        )

    dropped = {*adopted.dropped}
    changed = [each for each in adopted.changed if each not in dropped]
    deeds = [f"changes {some(changed)}"] if changed or not dropped else []
    deeds += [f"drops the house rules for {some(adopted.dropped)}"] if dropped else []
    return f"{adopted.rules}, which {', and '.join(deeds)}."


def _project_change(change: facts.ProjectChanged) -> str:
    project, before = change.project, change.before
    if change.action == "new":
        return " ".join([f"is started by {listed(project.names)}.", *projects.terms_of(project)])
    if before is None:
        return _ACTIONS[change.action]
    news = []
    if project.names != before.names:
        is_handed = not {*project.names} & {*before.names}
        news.append(f"{'passes to' if is_handed else 'is worked on by'} {listed(project.names)}.")
    gone = (each for each in before.workers if each.name not in project.names and project.team)
    news += [f"loses {e.name}'s {days_text(e.banked)} toward a check." for e in gone if e.banked]
    if project.payer != before.payer:
        news.append(f"is paid for by {purse_name(project.payer) or 'whoever works on it'}.")
    if project.progress != before.progress:
        news.append(f"is put at {project.progress}, from {before.progress}.")
    if (own := projects.own_checks(project)) != projects.own_checks(before):
        news.append(f"has new checks. {' '.join(own) or 'Everyone rolls the same.'}")
    if projects.holdings(project) != projects.holdings(before):
        news.append(f"has {projects.holdings(project) or 'nothing'}.")
    if project.terms != before.terms:
        news.append(f"has new terms. {terms_text(project.terms)}")
    if project.complete:
        news.append("is complete.")
    return " It ".join(news) or "is as it was."


def fact_text(fact: Fact) -> str:
    return " ".join(map(plain, fact_lines(fact)))


@report_of.add
def facts_report(changes: Facts[Fact]) -> Report:
    return [line for fact in changes for line in fact_lines(fact)]


@report_of.add
def amended_report(amended: facts.Amended) -> Report:
    return [*check_report(amended.check), *_following(amended)]


@report_of.add
def second_chances_report(chances: SecondChances) -> Report:
    lines: Report = [(strong(each.effect.name), f": {offer_text(each)}") for each in chances.offers]
    return lines or [("There is nothing to use on the latest check.",)]


def offer_text(offer: SecondChance) -> str:
    turns = (
        ""
        if offer.chance is None
        else f" It has a chance of {percent(offer.chance)} to turn the result."
    )
    does = modifiers_text(offer.effect)
    return f"{does[:1].upper()}{does[1:]}.{turns}"


@report_of.add
def fact_report(fact: Fact) -> Report:
    return [*fact_lines(fact)]


@report_of.add
def entry_report(entry: Entry) -> Report:
    return [*log_lines([entry])]


@report_of.add
def page_report(page: Page) -> Report:
    if not (page.entries or page.more):
        return [("The log has nothing to show.",)]
    earlier = Remedy(f"For earlier entries, use {{before={page.before}}}.")
    return [*([(earlier,)] if page.more else []), *log_lines(page.entries)]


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


@report_of.add
def reversal_report(
    entries: UndoneEntries | UndoableEntries | RedoneEntries | RedoableEntries,
) -> Report:
    opening = Styled(_REVERSALS[type(entries)], "notice")
    return [(opening, *headline(entry.fact)) for entry in entries]
