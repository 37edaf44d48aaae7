import csv
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import rollwright
from rollwright import check_odds, compare, to_json


def row(comparison, tier, **others):
    wanted = {"tier": tier, **others}
    (found,) = (
        each for each in comparison.rows if all(getattr(each, k) == v for k, v in wanted.items())
    )
    return found


def svg_text(file):
    return " ".join(ElementTree.parse(file).getroot().itertext())


def test_the_second_edition_is_much_harder_on_specialists():
    result = compare("proficiency-dice", "d20-plus", level=5, modifier=3, dc=20)
    expert, adept = row(result, "expert"), row(result, "adept")
    assert (expert.chance, expert.dice, expert.matching_dc) == (0.7555, 3, 20)
    assert (adept.chance, adept.dice, adept.matching_dc) == (0.375, 2, 12)
    assert row(result, "incompetent").mean == 7.175
    assert row(compare("srd-5e", dc=20), "expertise").chance == 0.5


@pytest.mark.parametrize("house", ["", "settings.automatic_success = true"])
def test_each_figure_is_that_of_a_real_sheets_check(sheet, house):
    sheet(rules="proficiency-dice", house=house)
    for each in to_json(compare("house.toml", level=[1, 13], dc=[-9, 3, 7, 8, 21, 41]))["rows"]:
        hero = sheet(f'level = {each["level"]}\ntiers.lore = "{each["tier"]}"', "house.toml")
        odds = to_json(check_odds(hero, "lore", dc=each["dc"]))
        assert all(
            each[key] == odds[key] for key in ("chance", "chance_exact", "mean", "expression")
        )


def test_points_run_up_to_each_levels_cap():
    result = compare("skill-points", level=[4, 17], modifier=5, dc=20)
    assert [each.tier for each in result.rows if each.level == 4] == [
        "points-0", "points-1", "points-2", "expertise-1", "expertise-2"
    ]  # fmt: skip
    assert row(result, "expertise-6").mean == 27.5


def test_a_matching_dc_has_the_nearest_chance_of_any():
    games = "d20-plus", "proficiency-dice", "two-dice.toml"
    result = compare(*games, level=9, dc=range(-15, 50), match="proficiency-dice:prof")
    chances = {(each.tier, each.dc): each.chance for each in result.rows}
    for each in result.rows:
        wanted = chances["proficient", each.dc]
        misses = {dc: abs(chances[each.tier, dc] - wanted) for dc in result.dcs}
        assert misses[each.matching_dc] == min(misses.values())
        assert each.tier != "proficient" or each.matching_dc == each.dc


def test_figures_that_rest_on_a_ruling_or_a_house_rule_are_marked(cli):
    Path("ours.toml").write_text('extends = "d20-plus"\ntables.aptitude.levels = [1, 2, 3, 4]')
    result = compare("d20-plus", "ours.toml", level=[5, 9], dc=20)
    marked = {
        (each.rules, each.tier, each.level): each.rulings for each in result.rows if each.rulings
    }
    assert marked == {
        ("d20-plus", "adept", 9): ("our ruling on when @aptitude rises",),
        ("ours", "adept", 5): ("a house rule of ours",),
        ("ours", "adept", 9): ("a house rule of ours",),
    }
    assert "adept *" in cli.text("compare d20-plus --level 9")


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ('extends = "two-dice.toml"\ncheck.die = "3d6"', {"green", "seasoned", "famous"}),
        ('extends = "skill-points"\npoints.cap = "@proficiency + 1"', {"points-3", "expertise-3"}),
        ('extends = "skill-points"\npoints.expertise_adds = "9"', {"expertise-1", "expertise-2"}),
        ('extends = "d20-plus"\ntiers.adept.picks = 1', set()),
    ],
)
def test_only_the_figures_that_a_house_rule_changes_are_marked(text, marked):
    Path("ours.toml").write_text(text)
    assert {each.tier for each in compare("ours.toml", level=1).rows if each.rulings} == marked


def test_the_default_reference_is_the_best_tier_and_not_the_last():
    Path("ours.toml").write_text('extends = "d20-plus"\ntiers.cursed.adds = "-5"')
    assert compare("ours.toml").references[5, 3].tier == "adept"


def test_ranges_and_names_on_the_command_line(cli):
    rows = cli.json("compare srd-5e --level 1-2,9 --dc -1-0 --dc difficult")["rows"]
    assert ({each["level"] for each in rows}, {each["dc"] for each in rows}) == (
        {1, 2, 9},
        {-1, 0, 15},
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("compare d20-plus --level 21", "from 1 to 20"),
        ("compare d20-plus d20-plus", "one name"),
        ("compare d20-plus --match adept", "d20-plus:adept"),
        ("compare d20-plus --dc 1-9999", "Narrow"),
        ("compare skill-points d20-plus --level 1-20 --dc 1-999", "200,000 rows"),
        ("compare d20-plus --level 1-20 --plot a.png --csv a.csv", "12 panels"),
        ("compare d20-plus --csv wren.toml", "already exists"),
        ("odds d6 --plot chart.jpg", ".png or .svg"),
        ("forecast --total 9 --plot nowhere/a.png", "cannot be written"),
    ],
)
def test_a_refusal_writes_nothing(cli, arguments, words):
    before = {*Path().iterdir()}
    assert words in cli.refusal(arguments)
    assert {*Path().iterdir()} == before


def test_names_stay_text_in_tables_and_charts(cli):
    Path("odd.toml").write_text('extends = "d20-plus"\nname = "=$x^$ <b>"')
    cli.text("compare odd.toml --dc -2 --csv odd.csv --plot odd.svg")
    first = next(csv.DictReader(Path("odd.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (first["rules"], first["dc"], first["chance"]) == ("'=$x^$ <b>", "-2", "1.0")
    assert "=$x^$ <b>, level 5" in svg_text("odd.svg")


@pytest.mark.parametrize(
    ("arguments", "labels"),
    [
        ("odds 4d6kh3 --dc 15", ["Total", "Chance", "23.15% at DC 15"]),
        ("odds 5 1000d6 'd6*100[火]'", ["groups", "mean 3500"]),
        (
            "forecast --total 100 --cost 200 --budget 1000 --deadline 1w",
            ["1,000 gp: 16.37%", "Days"],
        ),
        ("forecast --total 5 --progress 9", ["mean 0"]),
        ("compare skill-points --level 17", ["skill-points with Expertise, level 17"]),
        ("compare d20-plus --level 1-20 --dc 20", ["Level", "adept *", "rests on"]),
    ],
)
def test_charts_are_labelled(cli, arguments, labels):
    cli.text(f"{arguments} --plot chart.svg")
    assert [label for label in labels if label not in svg_text("chart.svg")] == []


def test_a_chart_replaces_a_file_only_when_told_to(cli):
    Path("chart.PNG").write_text("mine")
    assert "already exists" in cli.refusal("odds d6 --plot chart.PNG")
    cli.text("odds d6 --plot chart.PNG --overwrite")
    assert Path("chart.PNG").read_bytes().startswith(b"\x89PNG")


def test_without_matplotlib_the_remedy_is_named():
    script = (
        "import sys; sys.modules['matplotlib'] = None; import rollwright.__main__ as m; m.main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "odds", "d6", "--plot", "a.png"], capture_output=True
    )
    assert done.returncode == 1
    assert b".[plot]" in done.stderr


def test_a_notebook_gets_a_histogram_in_which_labels_are_text():
    page = ElementTree.fromstring(rollwright.odds("2d2[<script>]")._repr_html_())
    assert "2d2[<script>]" in page.itertext()
    bars = [bar.get("width") for bar in page.findall(".//td/svg/rect")]
    assert bars == ["50.0%", "100.0%", "50.0%"]
