"""Whatever a party does, no coin is made or lost, and nobody outworks the calendar."""

from contextlib import suppress
from itertools import count

from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from rollwright import Campaign, FileContents, RollwrightError

NAMES = ["Brann", "Wren", "Odo"]
HOLDERS = [*NAMES, "fund"]
FILES = count()
ODO = b'name = "Odo"\nrules = "skill-points"'

holders = st.sampled_from([*HOLDERS, "party"])
teams = st.lists(st.sampled_from(NAMES), min_size=1, unique=True)
projects = st.sampled_from("abc")
payers = st.sampled_from([*HOLDERS, "workers"])
amounts = st.integers(1, 40)
seeds = st.integers(0, 999)


class Books(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.campaign = Campaign.new(f"{next(FILES)}.rollwright", "skill-points")
        self.campaign.party.add("brann.toml", "wren.toml", FileContents("odo.toml", ODO))
        for who in ("party", "fund"):
            self.campaign.purse(who, add=60)
        self.campaign.projects.new("a", who=NAMES, check="athletics", total=150, cost=7)
        self.first = self.campaign.latest

    def teardown(self):
        self.campaign.close()

    @rule(who=holders, to=holders, gp=amounts)
    def give(self, who, to, gp):
        with suppress(RollwrightError):
            self.campaign.purse(who, give=gp, to=to)

    @rule(
        name=projects,
        who=teams,
        pay=payers,
        cost=st.integers(0, 9),
        time=st.sampled_from(["3h", "1d", "2d"]),
        consecutive=st.booleans(),
    )
    def start(self, name, **terms):
        with suppress(RollwrightError):
            self.campaign.projects.new(name, check="athletics", total=60, **terms)

    @rule(name=projects, who=teams, pay=payers)
    def change(self, name, who, pay):
        with suppress(RollwrightError):
            self.campaign.projects.set(name, who=who, pay=pay)

    @rule(who=st.sampled_from(NAMES), name=projects)
    def reorder(self, who, name):
        with suppress(RollwrightError):
            self.campaign.projects.queue(who, first=name)

    @rule(
        span=st.sampled_from([None, "5h", "1d", "6d"]),
        who=st.just(NAMES) | teams,
        project=st.none() | projects,
        seed=seeds,
    )
    def downtime(self, span, **how):
        with suppress(RollwrightError):
            self.campaign.downtime(span, resume=span is None, **how)

    @rule()
    def undo(self):
        if self.campaign.next_to_undo()[0].id > self.first:
            self.campaign.undo()

    def steps(self):
        held = self.campaign.projects
        return [(e, step) for e in held.all() for step in held.show(e.name).steps]

    @invariant()
    def the_coins_balance(self):
        ledgers = [self.campaign.ledger(who, last=1_000) for who in HOLDERS]
        held = [self.campaign.purse(who).gp for who in HOLDERS]
        spent = sum(each.spent_gp for each in self.campaign.projects.all())
        assert [sum(line.change for line in each.lines) / 100 for each in ledgers] == held
        assert sum(step.cost for _, step in self.steps()) / 100 == spent
        assert sum(held) + spent == 240
        assert min(held) >= 0

    @invariant()
    def nobody_works_more_days_than_have_passed(self):
        steps, today = self.steps(), self.campaign.calendar().time
        assert all(each.elapsed <= today for each in self.campaign.projects.all())
        for member in self.campaign.party.members():
            own = (e.terms.time for e, step in steps if step.check.who == member.sheet.name)
            assert sum(map(worked, own)) + member.time_left <= today


def worked(minutes):
    """In minutes of the calendar, where a working day has eight hours."""
    return minutes if minutes >= 1440 else minutes * 3


TestBooks = Books.TestCase
TestBooks.settings = settings(max_examples=25, stateful_step_count=20)
