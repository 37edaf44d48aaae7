"""The small file that house rules start from."""

import json
from os import PathLike
from os.path import relpath
from pathlib import Path

from rollwright.arguments import checked
from rollwright.errors import NotAllowedError
from rollwright.files.writing import new_text_file
from rollwright.rules.rulesets.loading import is_built_in, load_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset

_OPENING = """\
# House rules. List only what differs; remove the # from a part to use it.
# A sheet uses them with: rules = {file}
extends = {base}

# [settings]
# ties = "second"
# automatic_success = true
"""


@checked
def new_ruleset(path: str | PathLike[str], extends: str | PathLike[str]) -> Ruleset:
    """Start house rules in a new file at `path`, with examples that suit the rules it `extends`."""
    path, base = Path(path), load_ruleset(extends)
    reference = base.name if is_built_in(base) else Path(relpath(extends, path.parent)).as_posix()
    if path.suffix.lower() != ".toml":
        raise NotAllowedError(f"A ruleset's file ends in .toml. Name it {path.name}.toml.")
    examples = "".join(
        "\n" + "".join(f"# {line}\n" for line in example) for example in _examples(base)
    )
    with new_text_file(path) as file:
        file.write(_OPENING.format(file=_toml(path.name), base=_toml(reference)) + examples)
    return load_ruleset(path)


def _examples(base: Ruleset) -> list[list[str]]:
    abilities = [each.name for each in base.abilities][:2]
    task = [f'tasks."Tack into a gale" = {base.study.dcs[len(base.study.dcs) // 2]}']
    blessing = 'plus = "1"' if base.check.plus_changes_rating else 'bonus = "d4"'
    legend = "1d12[Legend Die]" if base.check.adds_rating else "90[Legend]"
    examples = [
        ["[skills.Sailing]", f"abilities = {_toml(abilities)}", *task * base.scale.takes_dc],
        ["[effects]", f"Blessing = {{ {blessing}, uses = 3 }}"],
        *(
            [f"[tables.{name}]", f"levels = {[*table.levels]}", f"values = {[*table.values]}"]
            for name, table in base.tables.items()
        ),
    ]
    if base.points:
        examples.append(["[backgrounds]", 'Sailor = { skills = ["Sailing"] }'])
    else:
        examples.append(["[tiers.legendary]", f'adds = "@modifier + {legend}"'])
    examples.append(["[projects.sea-chart]", 'check = "Sailing"', "total = 50", 'cost = "10gp"'])
    return examples


def _toml(value: object) -> str:
    """Text and lists of text are written alike in JSON and TOML."""
    return json.dumps(value, ensure_ascii=False)
