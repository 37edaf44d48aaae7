"""Every example in the docs and in the help runs, and prints what it says."""

import doctest
import re
import shutil
from pathlib import Path

import click
import pytest

import rollwright
from rollwright.__main__ import command_line

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
NEVER_ENDING = ("serve", "demo")  # tests/web starts these as processes
COMMAND_PAGES = (
    "table",
    "discord",
    "commands",
    "campaigns",
    "projects",
    "downtime",
    "characters",
    "importing",
    "features",
    "house-rules",
    "comparing",
)
BLOCK = re.compile(r"^```(console|pycon|toml)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def commands(group, path=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{path}{name} ")
        else:
            yield path + name, command


def timeless(text):
    return re.sub(r"\d{4}-\d\d-\d\d|\d\d:\d\d", "", text)


def run_console(block, cli):
    for step in f"\n{block}".split("\n$ rollwright ")[1:]:
        command, _, expected = step.partition("\n")
        shown = timeless(cli.run(command).output.rstrip()) + "\n"
        matches = doctest.OutputChecker().check_output
        assert matches(timeless(expected.rstrip()) + "\n", shown, doctest.ELLIPSIS), (
            f"{command}\n{shown}"
        )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(text_of(page))], ids=lambda page: page.name
)
def test_a_pages_examples(page, cli):
    names = {}
    for language, block in BLOCK.findall(text_of(page)):
        if language == "toml":
            Path(re.match(r"# (\S+\.toml)", block)[1]).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block, cli)
        else:
            example = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(example, clear_globs=False).failed == 0
            names = example.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """A folder with the campaign that the help's examples assume."""
    folder = tmp_path_factory.mktemp("evening")
    with rollwright.Campaign.new(folder / "campaign.rollwright", "skill-points") as campaign:
        campaign.party.add(ROOT / "examples/wren.toml", ROOT / "examples/brann.toml")
        campaign.requests.new("stealth", dc=12)
        campaign.purse("Brann", add=2000)
        campaign.effects.add("Wren", "bless", plus=1)
        campaign.projects.new("armor", who="Brann", template="plate-armor", have="forge")
        campaign.downtime("2d", faces=[1, 4])
        campaign.projects.new("map", who="Brann", check="history", total=50)
        campaign.projects.pause("map")
        campaign.npcs.new("Guard", skills={"perception": 2})
        campaign.effects.add("Brann", "guidance")
        campaign.contest(rollwright.Attempt("Wren", "athletics"), 0, faces=[9, 10])
        campaign.roll("d6")
        campaign.undo()
        campaign.backup(folder / "last-week.rollwright")
        campaign.export(folder / "old.json")
    return folder


@pytest.mark.parametrize(("name", "command"), list(commands(command_line())), ids=str)
def test_each_command_is_documented_and_its_examples_run(name, command, cli, evening):
    reference = "".join(text_of(ROOT / f"docs/{page}.md") for page in COMMAND_PAGES)
    options = [param.opts[0] for param in command.params if isinstance(param, click.Option)]
    assert [word for word in (f"`{name}", *options) if word not in reference] == []
    assert "--json" in options
    assert f"rollwright {command.examples[0]}" in cli.text(f"{name} --help")
    for example in command.examples if name not in NEVER_ENDING else ():
        for played in Path().glob("*.rollwright"):
            played.unlink()
        shutil.copytree(evening, ".", dirs_exist_ok=True)
        assert cli.text(example.partition(" >")[0])
