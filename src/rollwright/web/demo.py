"""A sample campaign, an evening old."""

from pathlib import Path

from rollwright.actions.campaign import Campaign
from rollwright.rules.checks.attempt import Attempt

_SHEETS = Path(__file__).with_name("sample")


def sample_campaign(folder: Path) -> Path:
    with Campaign.new(folder / "demo.rollwright", "skill-points", name="The Fens") as campaign:
        campaign.party.add(*sorted(_SHEETS.glob("*.toml")))
        campaign.purse("party", add=150, note="the miller's reward")
        campaign.purse("Hedda", add=1500, note="the baron's commission")
        projects = campaign.projects
        projects.new("The baron's armor", who="Hedda", template="plate-armor", have="forge")
        projects.new("Map of the fens", who="Tam", check="survival", total=50, time="4h", cost=5)
        campaign.downtime("2d", project="The baron's armor", seed=3)
        campaign.group_check("stealth", dc=13, seed=5)
        campaign.contest(Attempt("Quill", "deception"), 2, seed=8)
        campaign.check("Ilse", "insight", dc=15, secret=True, seed=1)
        campaign.check("Quill", "thieves-tools", ability="dex", dc=15, advantage=True, seed=4)
        campaign.effects.add("Tam", "guidance", bonus="d4", uses=1)
        campaign.requests.new("perception", dc=14, hide_dc=True, note="The reeds have gone quiet.")
        return campaign.path
