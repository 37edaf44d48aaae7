"""Whatever a file holds, it is refused in our own words, or else all of it works."""

import json
import re
from copy import deepcopy
from io import StringIO
from pathlib import Path
from tempfile import mkdtemp

import pytest
import tomli
import tomlkit
from hypothesis import given, settings, strategies as st

import rollwright
from rollwright import (
    Campaign,
    CampaignError,
    FileError,
    NotAllowedError,
    RollwrightError,
    UnknownNameError,
    describe,
    to_json,
)

EXPORT = json.loads((Path(__file__).parent / "stored/format-2.json").read_bytes())
EXAMPLES = 150
FEWEST_ACCEPTED = 3  # about one changed file in ten is legal
# A legal change can leave no skill, a tool that is not owned, or a formula such as 1/@modifier.
NO_ROLL = "Name a skill|has no .* --force|The formula in .* fails"

words = st.sampled_from(
    [
        *("", " ", "0", "-1", "+3", "d0", "1d20", "2d6", "@level", "@points", "1/0", "1/@modifier"),
        *("(@level - 2)d6", "d(@modifier)", "Stealth", "dex", "Rogue", "adept", "party", "skill"),
        *(
            "é",
            "名",
            "\x1b[2J",
            "200gp",
            "1 week",
            "1/2",
            "active",
            "check",
            "2020-01-01T00:00:00Z",
        ),
    ]
)
numbers = st.integers(-2, 21) | st.sampled_from([1000, 10**6, 2**63 - 1, -(2**63), 1.5])
values = st.recursive(
    words | numbers | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)


def places(value):
    """Each (container, key) in a document."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def changed(draw, document):
    """The document with a few values replaced, removed, renamed or copied from elsewhere."""
    document, pick = deepcopy(document), draw(st.randoms(use_true_random=True)).choice
    for _ in range(draw(st.integers(1, 2))):
        everywhere = [*places(document)] or [(document, "rules")]
        (holder, key), how = (
            pick(everywhere),
            pick(["like", "like", "like", "any", "remove", "rename", "copy"]),
        )
        if how == "remove":
            del holder[key]
        elif how == "rename" and isinstance(holder, dict):
            holder[draw(words)] = holder.pop(key)
        elif how == "copy":
            other, its_key = pick(everywhere)
            holder[key] = deepcopy(other[its_key])
        else:
            like = {str: words, int: numbers}.get(type(holder[key]), values)
            holder[key] = draw(like if how == "like" else values)
    return document


def try_changes(original, works, examples=EXAMPLES):
    """`works` uses a document, and returns False if it is refused as it is read.

    Only a changed document has an excuse for a later refusal, so each step must work at least once.
    """
    assert works(original, is_changed=False)
    accepted = []

    @settings(max_examples=examples)
    @given(changed(original))
    def try_one(document):
        if document != original and works(document, is_changed=True):
            accepted.append(document)

    try_one()
    assert len(accepted) >= FEWEST_ACCEPTED


def shown(*makers, unless=(), saying=""):
    """Each result is made, and told in words and as JSON, unless it is refused in the given way."""
    for make in makers:
        try:
            result = make()
        except unless as error:
            if not re.search(saying, str(error)):
                raise
        else:
            assert isinstance(describe(result), str)
            json.dumps(to_json(result), allow_nan=False)


def rated(sheet):
    rollwright.ratings(sheet)
    return sheet


def level_up(path, sheet):
    result = rollwright.edit_sheet(path, rollwright.LevelUp())
    assert rollwright.load_sheet(path).level == sheet.level + 1
    return result


def play(path, is_changed):
    sheet = rollwright.load_sheet(path)
    skill = next((each.name for each in sheet.skills), "")
    excused = NotAllowedError if is_changed else ()
    shown(
        lambda: rated(sheet),
        lambda: rollwright.check(sheet, skill, dc=12, advantage=True, seed=1),
        lambda: rollwright.contest(rollwright.Attempt(sheet, skill), 2, seed=1),
        unless=excused,
        saying=NO_ROLL,
    )
    shown(lambda: rollwright.forecast(sheet, skill, total=30), unless=excused, saying=NO_ROLL)
    if sheet.level < sheet.rules.highest_level:
        shown(lambda: level_up(path, sheet), unless=excused, saying=NO_ROLL)


def save(name, document):
    Path(name).write_text(tomlkit.dumps(document), encoding="utf-8")
    return name


def sheet_works(document, is_changed):
    file = save("any.toml", document)
    try:
        rollwright.load_sheet(file)
    except RollwrightError:
        return False
    play(file, is_changed)
    return True


@pytest.mark.parametrize("name", ["wren", "brann", "pat", "odo"])
def test_any_sheet(name):
    try_changes(tomli.loads(Path(f"{name}.toml").read_text()), sheet_works)


HOUSE_RULES = {
    "extends": "skill-points",
    "highest_level": 20,
    "check": {"die": "1d20", "passive": 10, "kinds": ["skill", "tool"]},
    "scores": {"lowest": 1, "highest": 30, "modifier": "(@score - 10) / 2"},
    "settings": {"automatic_dc": 7, "automatic_success": True, "extra_criticals": True},
    "points": {"adds": "@points + @modifier", "cap": "2", "at_creation": "3", "per_level": 1},
    "tables": {"luck": {"levels": [1, 5], "values": [1, 2]}},
    "classes": {"Rogue": {"picks": 1, "skills": ["Stealth"], "expertise": [1]}},
    "difficulties": {"hard": {"dc": 17}},
    "effects": {"Bless": {"bonus": "d4", "plus": "@luck", "uses": 1, "skills": ["Stealth"]}},
    "projects": {"boat": {"check": "Stealth", "total": 30, "cost": "5gp", "time": "1d"}},
}


def ruleset_works(document, is_changed):
    file = save("any.toml", document)
    try:
        rules = rollwright.load_ruleset(file)
    except RollwrightError:
        return False
    shown(lambda: rules)
    excused = NotAllowedError if is_changed else ()
    shown(lambda: rollwright.compare(rules, level=1), unless=excused, saying=NO_ROLL)
    builder = rollwright.Builder.start("Ash", file)
    for _ in range(4):
        if question := builder.question:
            offered = [each.name for each in question.options] or question.numbers or [None]
            builder = builder.answer(offered[0])
    play(save("ash.toml", tomli.loads(builder.editor.text) | {"rules": file}), is_changed)
    return True


@pytest.mark.parametrize("name", ["two-dice", "house"])
def test_any_ruleset(name):
    original = HOUSE_RULES if name == "house" else tomli.loads(Path(f"{name}.toml").read_text())
    try_changes(original, ruleset_works)


def export_works(document, is_changed):
    folder = Path(mkdtemp(dir="."))
    (folder / "export").write_text(json.dumps(document))
    try:
        campaign = Campaign.from_export(folder / "export", folder / "campaign")
    except RollwrightError:
        assert [path.name for path in folder.iterdir()] == ["export"]
        return False
    with campaign:
        rollwright.write_csv(campaign.entries(secrets=True), StringIO())
        campaign.export(folder / "again")
        Campaign.from_export(folder / "again", folder / "copy").close()
        play_back(campaign, is_changed)
    return True


def play_back(campaign, is_changed):
    """Plays on, and undoes the whole history, with stops on the way."""
    # A change can remove the request, the project or the stalemate that a command needs.
    missing = (NotAllowedError, UnknownNameError) if is_changed else ()
    # An import checks the present state in full, but earlier ones only for their shape.
    unchecked = (*missing, CampaignError, FileError) if is_changed else ()
    logs = campaign.log, lambda: campaign.log(secrets=True)
    lists = campaign.party.grid, campaign.effects.on, campaign.requests.all
    work = lambda: campaign.projects.show("armor"), lambda: campaign.downtime("2d", seed=1)

    shown(*logs, *lists)
    shown(lambda: campaign.requests.answer(22, seed=1)[0], *work, unless=missing)
    shown(*[campaign.undo] * 9, *lists, *work, unless=unchecked)
    # These reach back past the GM's ruling, so the stalemate is open again.
    shown(*[campaign.undo] * 9, lambda: campaign.settle("first"), unless=unchecked)
    shown(*[campaign.undo] * 6, unless=unchecked)
    shown(*logs)


def test_any_export():
    try_changes(EXPORT, export_works, 2 * EXAMPLES)
