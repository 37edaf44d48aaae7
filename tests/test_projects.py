import pytest

from rollwright import FacesError, NotAllowedError, RollwrightError, describe, forecast, to_json


@pytest.fixture
def projects(campaign):
    campaign.purse("Brann", add=1000)
    campaign.projects.new("armor", who="Brann", template="plate-armor", have="forge")
    return campaign.projects


def stops(downtime):
    return [(each.project.name, each.checks, each.reason) for each in downtime.summary.stops]


def status(projects, name):
    return projects.show(name).project.status


def test_plate_armour_from_start_to_finish_and_one_step_back(campaign, projects):
    rolls = [[10], [1, 12], [1, 12], [20, 12], [20, 20]]
    steps = [projects.work("armor", faces=faces).step for faces in rolls]
    assert [step.after for step in steps] == [16, 4, 0, 38, 84]
    assert [step.event for step in steps] == [None, *["setback"] * 2, *["breakthrough"] * 2]
    with pytest.raises(NotAllowedError, match="costs 200 gp, and Brann has 0 gp"):
        projects.work("armor", force=True)
    campaign.purse("Brann", add=200)
    done = projects.work("armor", faces=[10]).project
    assert (done.complete, done.checks, done.days, done.spent_gp) == (True, 6, 6, 1200)
    with pytest.raises(NotAllowedError, match="complete"):
        projects.work("armor")
    campaign.undo()
    view = projects.show("armor")
    assert (view.project.progress, view.project.days, len(view.steps)) == (84, 5, 5)
    assert campaign.purse("Brann").gp == 200


def test_the_spell_template_keeps_its_published_cost(campaign):
    terms = to_json(campaign.projects.new("spell", who="Wren", template="4th"))["terms"]
    assert [terms[key] for key in ("check", "total", "cost_gp", "time_days")] == [
        "arcana",
        150,
        300,
        7,
    ]


def test_a_negative_total_adds_nothing_and_the_kept_die_is_the_natural(projects):
    assert projects.work("armor", faces=[10]).step.after == 16
    assert projects.work("armor", plus=-20, faces=[3]).step.after == 16
    assert projects.work("armor", advantage=True, faces=[1, 4]).step.event is None
    assert projects.work("armor", disadvantage=True, faces=[20, 4]).step.event is None


def test_the_kept_die_can_be_a_critical_and_the_extra_d20_is_bare(projects):
    lucky = projects.work("armor", advantage=True, bonus="d4", faces=[3, 20, 2, 5]).step
    assert (lucky.event, lucky.after) == ("breakthrough", 20 + 6 + 2 + 5)
    unlucky = projects.work("armor", disadvantage=True, faces=[18, 1, 1]).step
    assert (unlucky.event, unlucky.after) == ("setback", 33 - 1)


@pytest.mark.parametrize(
    ("setting", "faces", "progress"),
    [
        ('extra_roll = "check"', [20, 3], 25 + 8),
        ("extra_criticals = true", [20, 20, 3], 25 + 20 + 3),
        ("negative_progress = true", [1, 12], -12),
    ],
)
def test_the_settings_for_criticals(start, setting, faces, progress):
    projects = start("brann.toml", house=f"settings.{setting}").projects
    projects.new("wall", who="Brann", check="athletics", total=99)
    assert projects.work("wall", faces=faces).project.progress == progress


@pytest.mark.parametrize(
    ("file", "rules", "skill", "faces", "progress"),
    [
        ("odo.toml", "proficiency-dice", "stealth", [20, 4, 6, 7], 20 + 2 * 6 + 7),
        ("pat.toml", "d20-plus", "balance", [20, 2, 7], 20 + 3 + 2 + 7),
        ("brann.toml", "skill-points", "strength", [20, 7], 20 + 3 + 7),
    ],
)
def test_each_ruleset_makes_its_own_check(start, file, rules, skill, faces, progress):
    projects = start(file, rules=rules).projects
    projects.new("task", who=file.removesuffix(".toml"), check=skill, total=99)
    assert projects.work("task", faces=faces).project.progress == progress


@pytest.mark.parametrize(
    "lack", [{"crew": 3, "helpers": 2}, {"needs": "quarry"}, {"cost": "1000gp 1cp"}]
)
def test_one_thing_lacking_forbids_the_check_and_nothing_is_spent(campaign, projects, lack):
    projects.new("wall", who="Brann", check="athletics", total=99, **({"cost": 5} | lack))
    before = campaign.log().entries
    with pytest.raises(NotAllowedError, match="cannot go on"):
        projects.work("wall")
    assert (campaign.purse("Brann").gp, projects.show("wall").project.days) == (1000, 0)
    assert campaign.log().entries == before


def test_breaks_are_allowed_by_default(projects):
    projects.new("wall", who="Brann", check="athletics", total=99)
    projects.work("armor", faces=[10])
    projects.work("wall", faces=[10])
    assert projects.work("armor", faces=[10]).project.progress == 32


def test_wrong_faces_charge_nothing(campaign, projects):
    for faces in ([20], [10, 10]):
        with pytest.raises(FacesError):
            projects.work("armor", faces=faces)
    assert campaign.purse("Brann").gp == 1000


def test_every_missing_requirement_is_named_and_can_be_overruled(campaign):
    projects = campaign.projects
    projects.new(
        "keep", who="Brann", check="masons", ability="str", total=200, needs="stone", crew=3
    )
    with pytest.raises(NotAllowedError, match=r"chisel.*stone.*crew of 3"):
        projects.work("keep")
    assert projects.work("keep", force=True).step.check.forced
    assert "[overruled]" in describe(campaign.log())
    projects.set("keep", have=["Stone", "masons tools"], helpers=3)
    assert not projects.work("keep").step.check.forced
    projects.set("keep", lack="stone")
    assert projects.show("keep").blocks == ("It needs stone.",)


def test_needs_add_to_a_templates_and_can_share_an_option(campaign):
    project = campaign.projects.new("a", who="Brann", template="plate", needs="anvil, coal")
    assert project.terms.needs == ("forge", "anvil", "coal")


def test_a_tool_that_the_worker_owns_meets_a_need(campaign):
    campaign.projects.new("gate", who="Brann", check="athletics", total=9, needs="smiths tools")
    assert campaign.projects.show("gate").blocks == ()


def test_another_worker_takes_a_turn_and_the_owner_pays(campaign, projects):
    with pytest.raises(NotAllowedError, match="Wren has no Smith's Tools"):
        projects.work("armor", who="Wren")
    projects.set("armor", have="smiths-tools")
    assert projects.work("armor", who="Wren", faces=[10]).step.after == 10
    assert campaign.purse("party").copper == {"Brann": 80_000, "Wren": 0}


@pytest.mark.parametrize(
    ("time", "every", "days"),
    [
        ("6h", "weekly", [0.75, 7.75, 14.75]),
        ("1d", "monthly", [1, 31, 61]),
        ("1w", "daily", [7, 14, 21]),
    ],
)
def test_a_later_check_takes_the_longer_of_its_time_and_the_interval(campaign, time, every, days):
    campaign.projects.new("map", who="Wren", check="history", total=99, time=time, every=every)
    assert [campaign.projects.work("map", faces=[5]).project.days for _ in range(3)] == days


def test_a_note_goes_on_the_latest_critical(projects):
    with pytest.raises(NotAllowedError, match="no setback"):
        projects.note("armor", "Too soon")
    projects.work("armor", faces=[1, 2])
    projects.work("armor", faces=[9], note="Steady")
    projects.note("armor", "The plate cracks")
    assert [step.note for step in projects.show("armor").steps] == ["The plate cracks", "Steady"]


def test_the_ledger_keeps_every_note_and_marks_a_restart(projects):
    projects.work("armor", faces=[10], note="Steady")
    projects.note("armor", "Then it cracks", check=1)
    projects.restart("armor")
    projects.work("armor", faces=[10])
    view = projects.show("armor")
    assert (view.steps[0].note, to_json(view)["restarts"]) == ("Steady / Then it cracks", [1])
    assert "16 to 0  Restarted." in describe(view)


def test_the_gms_ability_is_fixed_and_another_is_named_in_the_ledger(projects):
    assert projects.work("armor", ability="dex").step.check.ability == "Strength"
    projects.new("map", who="Wren", check="history", total=99)
    projects.work("map", ability="dex", faces=[10])
    assert "Dexterity: 1d20 (10)" in describe(projects.show("map"))


def test_the_forecast_is_for_what_is_left(campaign, projects):
    campaign.effects.add("Brann", "fine anvil", plus=2)
    projects.set("armor", deadline="4d")
    projects.work("armor", faces=[10])
    expected = forecast(total=100, modifier=8, progress=18, cost=200, budget=800, deadline="3d")
    rest = projects.show("armor").forecast
    assert (rest.checks, rest.days) == (expected.checks, expected.days)
    assert (rest.within_budget, rest.within_deadline) == (
        expected.within_budget,
        expected.within_deadline,
    )


def test_an_endless_project_is_still_shown(campaign):
    campaign.effects.add("Wren", "curse", plus=-30, disadvantage=True)
    campaign.projects.new("folly", who="Wren", check="arcana", total=90)
    assert "practically never" in describe(campaign.projects.show("folly"))


def test_abandoning_frees_the_worker_and_keeps_the_ledger(campaign, projects):
    projects.work("armor", faces=[10])
    with pytest.raises(NotAllowedError, match="has not finished armor"):
        campaign.party.remove("Brann")
    projects.abandon("armor")
    campaign.party.remove("Brann")
    assert len(projects.show("armor").steps) == 1
    with pytest.raises(RollwrightError, match="has left the party"):
        projects.resume("armor")
    projects.set("armor", who="Wren")
    assert projects.resume("armor").project.progress == 16


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("project new Armor --who Wren --template plate", "exists"),
        ("project new x --who Wren --check arcana", "--total"),
        ("project new x --who Wren --template plait", "plate-armor"),
        ("project new x --who Wren --check lute --total 9", "--ability"),
        ("project new x --who Wren --check arcana --total 9 --crew -1", "from 0"),
        ("project set armor --have froge", "Did you mean forge"),
        ("project continue armor", "already active"),
        ("project work armour", "Did you mean armor"),
        ("downtime 3", "with its unit"),
        ("downtime 0d", "No time"),
    ],
)
def test_refusals(projects, cli, command, words):
    assert words in cli.refusal(command)


class TestDowntime:
    def test_it_makes_the_checks_that_fit_and_banks_the_rest(self, campaign):
        campaign.projects.new("wall", who="Brann", check="athletics", total=200, time="2d")
        assert stops(campaign.downtime("5d", faces=[10, 11])) == [("wall", 2, "time")]
        assert stops(campaign.downtime("4h", faces=[])) == [("wall", 0, "time")]
        wall = campaign.downtime("4h", faces=[12]).summary.stops[0].project
        assert (wall.progress, wall.days, wall.banked) == (48, 6, 0)

    def test_a_worker_turns_to_the_next_project_when_one_ends(self, campaign):
        for name, who in (("gate", "Brann"), ("map", "Wren"), ("wall", "Brann"), ("moat", "Brann")):
            campaign.projects.new(name, who=who, check="athletics", total=15)
        result = campaign.downtime("2d", faces=[10, 5, 5, 5])
        assert stops(result) == [
            ("gate", 1, "complete"), ("map", 2, "time"), ("wall", 1, "time"), ("moat", 0, "busy")
        ]  # fmt: skip

    def test_a_critical_stops_the_worker_and_the_rest_of_the_time_can_be_used(
        self, campaign, projects, cli
    ):
        projects.new("wall", who="Brann", check="athletics", total=200)
        shown = cli.text("downtime 3 days --faces 1,5")
        assert "setback" in shown
        assert '"downtime --resume" spends it' in shown
        assert cli.json("downtime --resume --faces 9,9")["projects"][0]["checks"] == 3
        assert projects.show("wall").project.checks == 0

    def test_a_short_purse_blocks_and_one_undo_takes_it_all_back(self, campaign, projects):
        result = campaign.downtime("3w", faces=[2] * 5)
        assert stops(result) == [("armor", 5, "blocked")]
        assert "Brann has 0 gp" in describe(result)
        campaign.undo()
        assert (campaign.purse("Brann").gp, projects.show("armor").steps) == (1000, ())

    def test_it_stops_at_the_deadline_but_the_gm_can_go_on(self, campaign, projects):
        projects.set("armor", deadline="2d")
        assert stops(campaign.downtime("1w", faces=[2, 2])) == [("armor", 2, "deadline")]
        assert projects.work("armor", faces=[2]).project.overdue
        assert not projects.set("armor", deadline="0").project.overdue

    def test_banked_time_outlasts_a_shorter_check(self, campaign):
        campaign.projects.new("wall", who="Brann", check=["athletics"], total=200, time="1w")
        campaign.downtime("2d")
        campaign.projects.set("wall", time="1d")
        assert stops(campaign.downtime("1d", faces=[5, 5, 5])) == [("wall", 3, "time")]

    def test_a_paused_project_is_passed_by(self, campaign, projects):
        projects.pause("armor")
        assert campaign.downtime("1d").worked == ()
        assert campaign.calendar().day == 1


class TestNoBreaks:
    @pytest.fixture(autouse=True)
    def ritual(self, projects):
        projects.new("ritual", who="Brann", check="athletics", total=99, cost=400, consecutive=True)
        projects.work("ritual", faces=[10])

    def test_other_work_breaks_it_until_the_gm_continues(self, projects):
        projects.work("armor", faces=[10])
        with pytest.raises(NotAllowedError, match="allows no breaks"):
            projects.work("ritual", force=True)
        projects.resume("ritual")
        assert projects.work("ritual", faces=[10]).step.after == 30

    def test_a_restart_loses_the_progress_and_not_the_record(self, projects):
        assert projects.pause("ritual").project.status == "broken"
        project = projects.restart("ritual").project
        assert (project.status, project.progress, project.spent_gp) == ("active", 0, 400)

    def test_downtime_serves_it_first_and_a_block_breaks_it(self, campaign, projects):
        result = campaign.downtime("2d", faces=[10, 10])
        assert stops(result) == [("ritual", 1, "blocked"), ("armor", 1, "time")]
        assert status(projects, "ritual") == "broken"

    def test_time_put_into_another_project_is_a_break_even_with_no_check(self, campaign, projects):
        campaign.downtime("1h", project="armor")
        assert status(projects, "ritual") == "broken"

    def test_someone_elses_work_is_no_break(self, projects):
        projects.work("armor", who="Wren", force=True, faces=[10])
        assert status(projects, "ritual") == "active"
