"""Any sequence of commands: a refusal changes nothing, and undo and redo retrace every state."""

import io
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from rollwright import (
    Attempt,
    Campaign,
    CampaignError,
    Grant,
    LevelDown,
    LevelUp,
    RollwrightError,
    Spend,
    describe,
    to_json,
)

EXAMPLES = Path(__file__).parent.parent / "examples"

people = st.sampled_from(["Brann", "Wren"])
anyone = st.sampled_from(["Brann", "Wren", "party"])
works = st.sampled_from(["gate", "wall"])
seeds = st.integers(0, 60)


def exported(campaign):
    text = io.StringIO()
    campaign.export(text)
    return json.loads(text.getvalue())


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.campaign = Campaign.new(Path(self.folder.name, "c"), "skill-points")
        self.states, self.undone = [], []
        self.do(lambda c: c.party.add(EXAMPLES / "brann.toml", EXAMPLES / "wren.toml"))
        self.do(lambda c: c.purse("party", add=12))
        self.start("gate", "Brann", True)
        assert len(self.states) == 3

    def do(self, command):
        before = exported(self.campaign)
        try:
            result = command(self.campaign)
        except CampaignError:
            raise
        except RollwrightError:
            assert exported(self.campaign) == before
            return
        assert describe(result)
        assert json.dumps(to_json(result))
        after = exported(self.campaign)
        if after != before:
            assert len(after["changes"]) == len(before["changes"]) + 1
            self.states.append(before["rows"])
            self.undone.clear()

    @rule(who=people, replace=st.booleans())
    def join(self, who, replace):
        self.do(lambda c: c.party.add(EXAMPLES / f"{who.lower()}.toml", replace=replace))

    @rule(who=people)
    def leave(self, who):
        self.do(lambda c: c.party.remove(who))

    @rule(who=anyone, add=st.integers(0, 9), spend=st.integers(0, 9))
    def pay(self, who, add, spend):
        self.do(lambda c: c.purse(who, add=add, spend=spend))

    @rule(who=anyone, uses=st.sampled_from([None, 1, 2]), name=st.sampled_from(["aid", "luck"]))
    def affect(self, who, uses, name):
        self.do(lambda c: c.effects.add(who, name, bonus="d4", uses=uses))

    @rule(who=anyone)
    def dispel(self, who):
        self.do(lambda c: c.effects.remove(who, "luck"))

    @rule(who=people, seed=seeds, secret=st.booleans())
    def check(self, who, seed, secret):
        self.do(lambda c: c.check(who, "stealth", dc=12, seed=seed, secret=secret))
        self.do(lambda c: c.group_check("stealth", dc=12, seed=seed, hide_dc=secret))

    @rule(who=anyone, seed=seeds)
    def contest(self, who, seed):
        self.do(lambda c: c.contest(Attempt(who, "insight"), 0, seed=seed))
        self.do(lambda c: c.settle("first"))

    @rule(
        who=st.none() | people,
        how=st.sampled_from([{"reroll": True}, {"bonus": "d4"}, {"dc": 9}, {"use": "guidance"}]),
        seed=seeds,
    )
    def amend(self, who, how, seed):
        if "use" in how:
            self.do(lambda c: c.effects.add("party", "guidance"))
        self.do(lambda c: c.amend(who=who, seed=seed, **how))

    @rule(seed=seeds, stays=st.booleans())
    def meet(self, seed, stays):
        self.do(lambda c: c.npcs.new("Guard", skills={"insight": 2}))
        self.do(
            lambda c: c.contest(Attempt("party", "insight"), Attempt("Guard", times=2), seed=seed)
        )
        self.do(lambda c: c.tell("They pass.") if stays else c.npcs.remove("Guard"))
        self.do(lambda c: c.rest())

    @rule(name=works, who=people, consecutive=st.booleans())
    def start(self, name, who, consecutive):
        terms = {"check": "athletics", "total": 45, "cost": 3, "time": "2d"}
        self.do(lambda c: c.projects.new(name, who=who, consecutive=consecutive, **terms))

    @rule(name=works, who=people, seed=seeds)
    def work(self, name, who, seed):
        self.do(lambda c: c.projects.work(name, who=who, seed=seed))
        self.do(lambda c: c.projects.note(name, "Well"))
        self.do(lambda c: c.projects.show(name))

    @rule(name=works, action=st.sampled_from(["pause", "resume", "restart", "abandon"]))
    def manage(self, name, action):
        self.do(lambda c: getattr(c.projects, action)(name))

    @rule(name=works, who=people, crew=st.integers(0, 1), days=st.integers(1, 5))
    def revise(self, name, who, crew, days):
        times = {"time": f"{days}d", "deadline": f"{days - 1}w"}
        self.do(lambda c: c.projects.set(name, who=who, crew=crew, **times))

    @rule(
        who=anyone,
        change=st.sampled_from(
            [LevelUp(), LevelDown(), Spend("arcana"), Grant("Tutor", ["athletics"])]
        ),
    )
    def grow(self, who, change):
        self.do(lambda c: c.party.edit(who, change))

    @rule(rules=st.sampled_from(["skill-points", "srd-5e", EXAMPLES / "house-rules.toml"]))
    def adopt(self, rules):
        self.do(lambda c: c.adopt(rules))

    @rule(days=st.integers(1, 9), only=st.sampled_from([None, "gate"]), seed=seeds)
    def rest(self, days, only, seed):
        self.do(lambda c: c.downtime(f"{days}d", project=only, seed=seed))

    @rule(who=anyone, seed=seeds, discard=st.booleans())
    def use_time_left(self, who, seed, discard):
        if discard:
            self.do(lambda c: c.discard_downtime(who))
        self.do(lambda c: c.downtime(resume=True, who=who, seed=seed))

    @precondition(lambda self: self.states)
    @rule()
    def undo(self):
        self.undone.append(self.standing())
        self.campaign.undo()
        assert exported(self.campaign)["rows"] == self.states.pop()

    @rule(back=st.integers(0, 3), forward=st.integers(1, 3))
    def redo(self, back, forward):
        for _ in self.states[:back]:
            self.undo()
        for _ in range(forward):
            if not self.undone:
                with pytest.raises(RollwrightError, match="nothing to redo"):
                    self.campaign.redo()
                return
            self.states.append(exported(self.campaign)["rows"])
            self.campaign.redo()
            assert self.standing() == self.undone.pop()

    def standing(self):
        """The state of play, the entries that count, and what is worked out from those."""
        entries = self.campaign.entries(secrets=True)
        counting = [e for e in entries if not e.undone and e.kind not in ("undo", "redo")]
        return exported(self.campaign)["rows"], counting, self.campaign.stalemates()

    def teardown(self):
        """An imported copy is the same in every way, and can be undone to the very start."""
        with self.folder as folder, self.campaign as original:
            original.export(Path(folder, "c.json"))
            with Campaign.from_export(Path(folder, "c.json"), Path(folder, "copy")) as copy:
                assert exported(copy) == exported(original)
                assert to_json(copy.log(last=999, who="Wren")) == to_json(
                    original.log(last=999, who="Wren")
                )
                self.campaign = copy
                self.redo(0, 3)
                while self.states:
                    self.undo()


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=25, stateful_step_count=25)
