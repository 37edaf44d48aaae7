"""Whatever a file holds, it is refused in our own words, or else all of it works."""

import json
from contextlib import suppress
from copy import deepcopy
from io import StringIO
from pathlib import Path
from tempfile import mkdtemp

import pytest
import tomli
import tomlkit
from hypothesis import example, given, settings
from hypothesis import strategies as st

import rollwright
from rollwright import Campaign, RollwrightError, describe, to_json

EXPORT = json.loads((Path(__file__).parent / "stored/format-2.json").read_bytes())
EXAMPLES = 150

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


def shown(*makers):
    """Each result can be refused, but one that is made can be told in words and as JSON."""
    for make in makers:
        try:
            result = make()
        except RollwrightError:
            continue
        try:
            assert isinstance(describe(result), str)
            json.dumps(to_json(result), allow_nan=False)
        except RollwrightError as error:
            pytest.fail(f"a result was made but cannot be shown: {error}")


def play(path):
    sheet = rollwright.load_sheet(path)
    skill = next((each.name for each in sheet.skills), "")
    shown(
        lambda: rollwright.ratings(sheet) and sheet,
        lambda: rollwright.check(sheet, skill, dc=12, advantage=True),
        lambda: rollwright.contest(rollwright.Attempt(sheet, skill), 2),
        lambda: rollwright.forecast(sheet, skill, total=30),
        lambda: rollwright.edit_sheet(path, rollwright.LevelUp()),
    )


def save(name, document):
    Path(name).write_text(tomlkit.dumps(document), encoding="utf-8")
    return name


@pytest.mark.parametrize("name", ["wren", "brann", "pat", "odo"])
@settings(max_examples=EXAMPLES)
@given(st.data())
def test_any_sheet(name, data):
    original = tomli.loads(Path(f"{name}.toml").read_text())
    assert rollwright.load_sheet(save("any.toml", original)).name == original["name"]
    with suppress(RollwrightError):
        play(save("any.toml", data.draw(changed(original))))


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


@pytest.mark.parametrize("name", ["two-dice", "house"])
@settings(max_examples=EXAMPLES)
@given(st.data())
def test_any_ruleset(name, data):
    original = HOUSE_RULES if name == "house" else tomli.loads(Path(f"{name}.toml").read_text())
    assert rollwright.load_ruleset(save("any.toml", original)).name
    file = save("any.toml", data.draw(changed(original)))
    with suppress(RollwrightError):
        rules = rollwright.load_ruleset(file)
        shown(lambda: rules, lambda: rollwright.compare(rules, level=1))
        builder = rollwright.Builder.start("Ash", file)
        for _ in range(4):
            if question := builder.question:
                offered = [each.name for each in question.options] or question.numbers or [None]
                builder = builder.answer(offered[0])
        play(save("ash.toml", tomli.loads(builder.editor.text) | {"rules": file}))


@settings(max_examples=2 * EXAMPLES)
@given(changed(EXPORT))
@example(EXPORT)
def test_any_export(document):
    folder = Path(mkdtemp(dir="."))
    (folder / "export").write_text(json.dumps(document))
    try:
        campaign = Campaign.from_export(folder / "export", folder / "campaign")
    except RollwrightError:
        assert document != EXPORT
        assert [path.name for path in folder.iterdir()] == ["export"]
        return
    with campaign:
        rollwright.write_csv(campaign.entries(secrets=True), StringIO())
        campaign.export(folder / "again")
        Campaign.from_export(folder / "again", folder / "copy").close()
        for _ in range(2):
            shown(
                lambda: campaign.log(secrets=True),
                campaign.log,
                campaign.party.grid,
                campaign.effects.on,
                campaign.requests.all,
                lambda: campaign.requests.answer(22)[0],
                lambda: campaign.projects.show("armor"),
                lambda: campaign.downtime("2d"),
                lambda: campaign.settle("first"),
                *[campaign.undo] * 9,
            )
