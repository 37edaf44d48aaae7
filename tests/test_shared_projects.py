"""Several workers on one project, and who pays."""

import pytest

from rollwright import ForbiddenError, NotAllowedError, RollwrightError, describe


@pytest.fixture
def projects(campaign):
    campaign.purse("party", add=100)
    campaign.projects.new("dam", who="Brann,Wren", check="athletics", total=60, cost=10)
    return campaign.projects


def gold(campaign):
    return [campaign.purse(who).gp for who in ("Brann", "Wren", "fund")]


def rollers(downtime):
    return [each.step.check.who for each in downtime.worked]


def test_two_workers_use_each_day_of_a_deadline_once(campaign, projects):
    projects.set("dam", deadline="2d")
    assert rollers(campaign.downtime("5d", faces=[10] * 4)) == ["Brann", "Wren"] * 2
    dam = projects.show("dam").project
    assert (dam.progress, dam.days, gold(campaign)) == (50, 2, [80, 80, 0])


def test_work_stops_at_the_check_that_completes_it(campaign, projects):
    assert rollers(campaign.downtime("9d", faces=[19] * 3)) == ["Brann", "Wren", "Brann"]
    assert gold(campaign) == [80, 90, 0]


def test_each_has_their_own_skill_ability_and_effects(campaign, projects):
    projects.set("dam", skill_for={"Wren": "stealth"}, ability_for={"Brann": "cha"})
    campaign.effects.add("Wren", "boon", plus=2, uses=1)
    plain = campaign.check("Brann", "athletics", ability="cha", faces=[5]).total
    brann, wren, _, again = (e.step.check for e in campaign.downtime("2d", faces=[5] * 4).worked)
    assert (brann.total, wren.skill_name, wren.total - again.total) == (plain, "Stealth", 2)


@pytest.mark.parametrize(
    ("pay", "left"), [("fund", [100, 100, 30]), ("Wren", [100, 80, 50]), ("workers", [90, 90, 50])]
)
def test_who_pays(campaign, projects, pay, left):
    campaign.purse("fund", add=50)
    projects.set("dam", pay=pay)
    campaign.downtime("1d", faces=[10, 10])
    assert gold(campaign) == left


def test_a_worker_without_the_gold_is_passed_over_with_the_reason(campaign, projects):
    campaign.purse("Brann", spend=90)
    downtime = campaign.downtime("3d", faces=[2] * 4)
    assert rollers(downtime) == ["Brann", "Wren", "Wren", "Wren"]
    assert "Brann has 0 gp" in describe(downtime, width=200)


def test_a_worker_without_the_tool_is_passed_over_with_the_reason(campaign, projects):
    projects.set("dam", check="smiths", ability="str")
    downtime = campaign.downtime("2d", faces=[2, 2])
    assert rollers(downtime) == ["Brann", "Brann"]
    assert "Wren has no Smith's Tools" in describe(downtime, width=200)


def test_a_setback_lets_the_others_finish_the_day_and_then_waits(campaign, projects):
    assert rollers(campaign.downtime("2d", faces=[1, 5, 10])) == ["Brann", "Wren"]
    assert rollers(campaign.downtime(resume=True, who="Wren", faces=[10, 10])) == ["Brann", "Wren"]
    assert (projects.show("dam").project.days, campaign.calendar().day) == (2, 2)


def test_the_ledger_still_names_a_worker_who_has_gone(campaign, projects):
    campaign.downtime("1d", faces=[10, 10])
    with pytest.raises(NotAllowedError, match="dam"):
        campaign.party.remove("Wren")
    projects.set("dam", leave="Wren")
    campaign.party.remove("Wren")
    view = projects.show("dam")
    assert [step.check.who for step in view.steps] == ["Brann", "Wren"]
    assert "Wren" in describe(view).partition("Ledger")[2]


def test_one_who_joins_works_from_then_on(campaign, projects):
    projects.set("dam", who="Wren")
    campaign.downtime("1d", faces=[10])
    projects.set("dam", join="Brann")
    assert rollers(campaign.downtime("1d", faces=[10, 10])) == ["Wren", "Brann"]


def test_downtime_for_some_and_its_undoing(campaign, projects):
    assert rollers(campaign.downtime("2d", who="Wren", faces=[10, 10])) == ["Wren", "Wren"]
    assert campaign.calendar().day == 2
    campaign.undo()
    assert (campaign.calendar().day, gold(campaign)) == (0, [100, 100, 0])


def test_a_queue_can_be_put_in_another_order(campaign, projects):
    projects.new("map", who="Wren", check="history", total=500)
    projects.queue("Wren", first="map")
    worked = campaign.downtime("1d", faces=[10, 10]).worked
    assert [(e.project.name, e.step.check.who) for e in worked] == [
        ("map", "Wren"),
        ("dam", "Brann"),
    ]


def test_a_price_sets_the_cost(campaign):
    def started(name, **how):
        terms = {"who": "Brann", "check": "smiths", "ability": "str", "total": 100}
        return campaign.projects.new(name, item_price=2000, **terms, **how).terms.cost

    assert (started("by rule"), started("fair", fair=True)) == (200_00, 148_26)


def test_corrected_progress_can_complete_a_project_and_reopen_it(projects):
    assert projects.set("dam", progress=60).project.status == "complete"
    assert projects.set("dam", progress=59).project.status == "active"


def test_a_saved_template_starts_the_same_project(projects):
    before = projects.set("dam", time="4h", every="weekly", needs="clay", deadline="9w").project
    projects.save("dam", template="weir")
    assert projects.new("again", who="Wren", template="weir").terms == before.terms


def test_an_abandoned_name_can_be_used_again_and_its_ledger_stays(campaign, projects):
    projects.work("dam", faces=[10])
    projects.abandon("dam")
    projects.new("dam", who="Wren", check="arcana", total=9)
    assert [len(projects.show(name).steps) for name in ("dam", "dam (abandoned)")] == [0, 1]


@pytest.mark.parametrize("rules", ["skill-points", "srd-5e"])
def test_every_template_can_be_planned(start, sheet, rules):
    sheet('name = "Ash"', rules)
    campaign = start("hero.toml", rules=rules)
    days = [
        campaign.plan(template=e.name).workers[0].forecast.days.mean
        for e in campaign.rules.templates
    ]
    assert min(days) < 1 < 300 < max(days)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("purse Brann --give 500gp --to Wren", "100 gp"),
        ("purse Brann --give 5gp --to Brann", "themselves"),
        ("purse Brann --give 5gp", "--to"),
        ("purse party --give 101gp --to fund", "100 gp"),
        ("project set dam --leave Brann,Wren", "worker"),
        ("project set dam --pay Nobody", "Nobody"),
        ("project set dam --progress -1", "from 0"),
        ("project new x --who Wren --check arcana --total 9 --fair", "--item-price"),
        ("project new x --who Wren --check arcana --total 9 --cost 1 --budget 5", "only one"),
        ("project queue Wren moat", "moat"),
        ("plan --total 50", "--check"),
    ],
)
def test_refusals_change_nothing(cli, campaign, projects, command, cause):
    latest = campaign.latest
    assert cause in cli.refusal(command)
    assert (campaign.latest, gold(campaign)) == (latest, [100, 100, 0])


def test_a_player_gives_only_their_own_gold(campaign, projects):
    wren = campaign.seat("Wren")
    wren.purse(give=5, to="fund")
    for refused in ({"who": "fund"}, {"who": "Brann"}, {"who": "party"}):
        with pytest.raises(RollwrightError):
            wren.purse(give=1, to="Wren", **refused)
    assert gold(campaign) == [100, 95, 5]


def test_time_that_is_made_up_counts_once_toward_the_deadline(campaign, projects):
    projects.set("dam", total=500, deadline="4d")
    campaign.purse("Wren", spend=100)
    campaign.downtime("3d", faces=[10] * 3)
    campaign.purse("Wren", add=100)
    assert rollers(campaign.downtime(resume=True, faces=[10] * 3)) == ["Wren"] * 3
    assert projects.show("dam").project.days == 3
    assert rollers(campaign.downtime("2d", faces=[10] * 2)) == ["Brann", "Wren"]


def test_time_that_was_dropped_cannot_be_made_up(campaign, projects):
    campaign.purse("Wren", spend=100)
    campaign.downtime("2d", faces=[2] * 2)
    campaign.discard_downtime()
    campaign.purse("Wren", add=100)
    campaign.downtime("2d", who="Wren", faces=[2] * 2)
    assert projects.show("dam").project.days == 4


def test_new_time_for_one_project_leaves_what_only_one_worker_has_kept(campaign, projects):
    campaign.purse("Wren", spend=100)
    campaign.downtime("2d", faces=[2] * 2)
    campaign.purse("Wren", add=100)
    campaign.downtime("1d", project="dam", faces=[2] * 2)
    assert (campaign.calendar().day, campaign.party.member("Wren").time_left) == (3, 2 * 24 * 60)


@pytest.mark.parametrize(
    "changes",
    [{"cost": 60}, {"check": "smiths", "ability": "str", "needs": "forge"}],
    ids=["gold", "a tool"],
)
def test_a_forecast_leaves_out_whoever_is_passed_over(campaign, projects, changes):
    campaign.purse("Wren", spend=50)
    projects.set("dam", **changes)
    shared = projects.show("dam").forecast
    projects.set("dam", leave="Wren")
    assert shared.days == projects.show("dam").forecast.days
    assert "leaves out Wren" in shared.remarks[0]


@pytest.mark.parametrize("how", [{"project": "map"}, {"who": "Wren"}])
def test_days_that_pass_without_it_are_a_break(campaign, projects, how):
    projects.set("dam", consecutive=True)
    campaign.downtime("1d", faces=[10, 10])
    projects.set("dam", **{"leave": "Wren"} if "who" in how else {})
    projects.new("map", who="Brann,Wren", check="history", total=500)
    assert "allows no breaks" in describe(campaign.downtime("1d", seed=1, **how), width=200)
    assert projects.show("dam").project.status == "broken"


def test_a_player_cannot_jump_the_queue_for_the_fund(campaign):
    for name, who in (("a", "Brann"), ("b", "Wren"), ("c", "Brann")):
        campaign.projects.new(name, who=who, check="athletics", total=50, cost=1, pay="fund")
    with pytest.raises(ForbiddenError):
        campaign.seat("Brann").projects.queue(first="c")
    assert campaign.projects.queue("Brann", first="c").others == ("Wren",)


def test_a_new_project_does_not_inherit_its_namesakes_setback(campaign, projects):
    campaign.downtime("2d", faces=[1, 1, 10])
    projects.abandon("dam")
    projects.new("dam", who="Brann", check="athletics", total=9)
    assert projects.interrupted() == {}
