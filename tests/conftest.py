import json
import shlex
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import rollwright
from rollwright.__main__ import command_line

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Every test runs in its own copy of the examples."""
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("ROLLWRIGHT_CAMPAIGN", raising=False)
    return tmp_path


class CommandLine:
    def run(self, command):
        return CliRunner().invoke(
            command_line(), shlex.split(command), prog_name="rollwright", catch_exceptions=False
        )

    def text(self, command):
        result = self.run(command)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, command):
        return json.loads(self.text(f"{command} --json"))

    def refusal(self, command, status=1):
        result = self.run(command)
        assert (result.exit_code, result.stdout) == (status, "")
        return result.stderr


@pytest.fixture
def cli():
    return CommandLine()


@pytest.fixture
def sheet():
    """Loads a sheet from its text, under a built-in ruleset with any house rules."""

    def load(text="", rules="skill-points", house=None):
        if house is not None:
            Path("house.toml").write_text(f'extends = "{rules}"\n{house}', encoding="utf-8")
            rules = "house.toml"
        Path("hero.toml").write_text(f'rules = "{rules}"\n{text}', encoding="utf-8")
        return rollwright.load_sheet("hero.toml")

    return load


@pytest.fixture
def start():
    """Starts campaign.rollwright with some sheets, under a ruleset with any house rules."""
    with ExitStack() as opened:

        def new(*sheets, rules="skill-points", house=None):
            if house is not None:
                Path("house.toml").write_text(f'extends = "{rules}"\n{house}', encoding="utf-8")
                rules = "house.toml"
            campaign = opened.enter_context(rollwright.Campaign.new("campaign.rollwright", rules))
            campaign.party.add(*sheets)
            return campaign

        yield new


@pytest.fixture
def campaign(start):
    return start("brann.toml", "wren.toml")


@pytest.fixture
def wren():
    return rollwright.load_sheet("wren.toml")


@pytest.fixture
def brann():
    return rollwright.load_sheet("brann.toml")


@pytest.fixture
def pat():
    return rollwright.load_sheet("pat.toml")


@pytest.fixture
def odo():
    return rollwright.load_sheet("odo.toml")
