"""One campaign in each d20 ruleset, by command, by library and over HTTP. The logs must agree."""

from pathlib import Path

import pytest
from running import Table

import rollwright
from rollwright import Attempt, Builder, Campaign, LevelUp

NAMES = ["Ada", "Bo", "Cy", "Di", "Éowyn"]
SKILL = "stealth"


def by_command(cli):
    for command in [
        "purse party --add 900",
        "effect add Ada bless --bonus d4 --uses 2",
        "check Ada stealth --dc 15 --advantage --seed 1",
        "check party stealth --dc moderate --hide-dc --seed 2",
        "roll 2d6 --who éow --secret --seed 3",
        "contest Bo stealth vs Cy --plus 1 --seed 4",
        "request new stealth --who Di --who Bo --dc 7",
        "request answer 15 --seed 5",
        "project new boat --who Cy --check stealth --total 90 --cost 25gp --every 3d",
        "project work boat --seed 6",
        "downtime 3w --seed 7",
        "sheet level-up party",
        "undo",
        "sheet level-up Di",
    ]:
        cli.text(f"{command} --campaign command")


def by_library(campaign):
    campaign.purse("party", add=900)
    campaign.effects.add("Ada", "bless", bonus="d4", uses=2)
    campaign.check("Ada", SKILL, dc=15, advantage=True, seed=1)
    campaign.group_check(SKILL, dc="moderate", hide_dc=True, seed=2)
    campaign.roll("2d6", who="éow", secret=True, seed=3)
    campaign.contest(Attempt("Bo", SKILL), Attempt("Cy", plus=1), seed=4)
    campaign.requests.new(SKILL, who=["Di", "Bo"], dc=7)
    campaign.requests.answer(15, seed=5)
    campaign.projects.new("boat", who="Cy", check=SKILL, total=90, cost="25gp", every="3d")
    campaign.projects.work("boat", seed=6)
    campaign.downtime("3w", seed=7)
    campaign.party.edit("party", LevelUp())
    campaign.undo()
    campaign.party.edit("Di", LevelUp())


def over_http(gm):
    gm.do("purse", who="party", add=900)
    gm.do("effects", who="Ada", name="bless", bonus="d4", uses=2)
    gm.do("checks", who="Ada", skill=SKILL, dc=15, advantage=True, seed=1)
    gm.do("checks", who="party", skill=SKILL, dc="moderate", hide_dc=True, seed=2)
    gm.do("rolls", expression="2d6", who="éow", secret=True, seed=3)
    gm.do(
        "contests",
        first={"who": "Bo", "skill": SKILL},
        opponents=[{"who": "Cy", "plus": 1}],
        seed=4,
    )
    gm.do("requests", skill=SKILL, who=["Di", "Bo"], dc=7)
    gm.do("requests/answer", number=15, seed=5)
    gm.do("projects", name="boat", who="Cy", check=SKILL, total=90, cost="25gp", every="3d")
    gm.do("projects/work", name="boat", seed=6)
    gm.do("downtime", span="3w", seed=7)
    gm.do("sheet/level-up", who="party")
    gm.do("undo")
    gm.do("sheet/level-up", who="Di")


@pytest.mark.parametrize("rules", [each.name for each in rollwright.list_rulesets()[:5]])
def test_the_three_agree(rules, cli):
    shared = "settings.automatic_success = true\nskills.Stealth = {}\ndifficulties.moderate.dc = 10"
    Path("house.toml").write_text(f'extends = "{rules}"\n{shared}')
    sheets = [Builder.start(name, "house.toml").with_levels(4, {}).save() for name in NAMES]
    for file in ("command", "library", "http"):
        with Campaign.new(file, "house.toml") as campaign:
            campaign.party.add(*sheets)
    by_command(cli)
    with Campaign.open("library") as campaign:
        by_library(campaign)
    with Table("serve", "--campaign", "http") as table:
        over_http(table.client("gm"))
    command, library, http = (
        [each | {"at": None} for each in cli.json(f"log --all --campaign {file}")["entries"]]
        for file in ("command", "library", "http")
    )
    assert command == library == http
    assert {"verdict", "work", "downtime", "undo", "sheet"} <= {each["kind"] for each in http}
