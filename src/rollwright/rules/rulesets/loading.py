"""Finds ruleset files, and lays each over the one that it extends."""

from collections.abc import Mapping
from functools import cache
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import Any, TypeAlias

from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.errors import FileError, NotAllowedError, UnknownNameError, listed, quoted
from rollwright.files.reading import Problems
from rollwright.files.toml import parse_toml, read_toml, toml_text
from rollwright.rules.rulesets.building import build_ruleset
from rollwright.rules.rulesets.inheritance import (
    differing,
    inherited,
    keyed_values,
    near_misses,
    overlaid,
    value_in,
)
from rollwright.rules.rulesets.ruleset import Ruleset, Rulesets
from rollwright.rules.rulesets.trials import try_outcomes
from rollwright.values.names import key, unknown_name

AnyRules: TypeAlias = Ruleset | str | PathLike[str]
"""A ruleset, the name of a built-in one, or the path of a file."""

PUBLISHED = ("d20-plus", "proficiency-dice", "skill-points", "srd-5e")
STARTERS = ("four-degrees", "percentile", "moves-2d6", "highest-d6", "success-pool")
"""Our own small games, to start a homebrew from."""

MOST_LAYERS = 10
HOUSE_RULES = "house-rules"
"""What a built-in ruleset is called once a campaign has changed it."""

_BUILT_IN = Path(__file__).with_name("builtin")
_BY_KEY = {key(name): name for name in (*PUBLISHED, *STARTERS)}
_CHANGES = "The change"
_NOT_INHERITED = ("format", "extends", "name", "title")


def built_in_names() -> tuple[str, ...]:
    """The published systems come first."""
    return (*PUBLISHED, *STARTERS)


def list_rulesets() -> Rulesets:
    """The built-in rulesets."""
    return Rulesets(map(_built_in, built_in_names()))


@checked
def load_ruleset(rules: str | PathLike[str], *, folder: str | PathLike[str] = ".") -> Ruleset:
    """Load `rules`: the name of a built-in ruleset, or the path of a file from `folder`."""
    return _load(_locate(rules, Path(folder)), ())


def built_in_ruleset(name: str) -> Ruleset:
    """By its whole name, which is never taken for a file."""
    if key(name) not in _BY_KEY:
        raise unknown_name("built-in ruleset", name, [*built_in_names()])
    return _built_in(_BY_KEY[key(name)])


def is_built_in(rules: Ruleset) -> bool:
    return not (rules.house_rules or rules.extends)


def as_ruleset(rules: AnyRules) -> Ruleset:
    return rules if isinstance(rules, Ruleset) else load_ruleset(rules)


def _locate(rules: str | PathLike[str], folder: Path) -> str | Path:
    """The name of a built-in ruleset, or the path of a file."""
    if isinstance(rules, str) and key(rules) in _BY_KEY:
        return _BY_KEY[key(rules)]
    path = folder / rules
    if isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises on an odd path
        return path
    if path.suffix.lower() == ".toml" or not isinstance(rules, str):
        raise UnknownNameError(f"There is no ruleset file {path}. Check the name and the folder.")
    error = unknown_name("ruleset", rules, list(built_in_names()))
    raise UnknownNameError(f"{error} For house rules, give the name of a .toml file.")


@cache
def _built_in(name: str) -> Ruleset:
    return build_ruleset(_built_in_document(name) | {"name": name, "extends": ""}, name)


def _built_in_document(name: str) -> dict[str, Any]:
    document = read_toml(_BUILT_IN / f"{name}.toml")
    if "extends" in document:
        return overlaid(_built_in_document(document["extends"]), document)
    return document


def _load(found: str | Path, extending: tuple[Path, ...]) -> Ruleset:
    return _built_in(found) if isinstance(found, str) else _house_rules(found, extending)


def _house_rules(path: Path, extending: tuple[Path, ...]) -> Ruleset:
    """A user's ruleset. Each layer answers for its own problems."""
    own, chain = read_toml(path), (*extending, path.resolve())
    reference = value_in(own, "extends")
    parent = None if reference is None else _load(_parent(path, reference, chain), chain)
    return _laid_over(parent, {"name": path.stem}, own, str(path))


def parse_ruleset(text: str, file: str) -> Ruleset:
    """It can extend only a built-in ruleset, so that text from elsewhere reads no file here."""
    own = parse_toml(toml_text(text, file), file)
    reference = value_in(own, "extends")
    if reference is not None and key(str(reference)) not in _BY_KEY:
        choices = listed(built_in_names(), "or")
        raise FileError(file, [f"extends: Name {choices}. An upload cannot extend another file."])
    parent = None if reference is None else built_in_ruleset(str(reference))
    return _laid_over(parent, {"name": Path(file).stem}, own, file)


def amended(
    rules: Ruleset, changes: str | Mapping[str, object], *, only_new: bool = False
) -> Ruleset:
    """With these keys of a ruleset file laid over it."""
    own = parse_toml(toml_text(changes, _CHANGES), _CHANGES)
    if value_in(own, "extends") is not None:
        raise FileError(_CHANGES, ["extends: Leave it out. A change builds on today's rules."])
    there = {key(path): path for path in keyed_values(rules.document)} if only_new else {}
    if taken := [there[key(each)] for each in keyed_values(own) if key(each) in there]:
        name = quoted(taken[0].partition(".")[2] or taken[0])
        raise NotAllowedError(f"The rules already have {name}. Choose another name.")
    heading = (
        {"name": HOUSE_RULES} if is_built_in(rules) else {"name": rules.name, "title": rules.title}
    )
    try:
        return _laid_over(rules, heading, own, _CHANGES)
    except FileError as error:
        path, _, problem = error.problems[0].partition(": ")
        if isinstance(changes, str) or not problem:
            raise
        raise NotAllowedError(problem).about(f"changes.{path}") from None


def _laid_over(
    parent: Ruleset | None, heading: dict[str, str], own: dict[str, Any], file: str
) -> Ruleset:
    if "rules" in map(key, own):
        raise FileError(file, ["It looks like a character's sheet. Give a file of rules."])
    base, problems = _heritage(parent.document) if parent else {}, Problems(file)
    root = "" if parent is None else parent.name if is_built_in(parent) else parent.extends
    document = overlaid(inherited(base | heading, own, problems), {"extends": root})
    changes = [name for name in keyed_values(own) if key(name) not in _NOT_INHERITED]
    earlier = parent.house_rules if parent else ()
    rules = build_ruleset(document, file, (*dict.fromkeys((*earlier, *changes)),))
    if rules.scale.is_named and not (
        parent and (parent.scale, parent.check) == (rules.scale, rules.check)
    ):
        try_outcomes(rules, problems)
        for doubt in near_misses(base, own) if problems else ():
            problems.add("", doubt)
        problems.refuse()
    return replace(
        rules, base=parent and (parent.base or parent), doubts=(*near_misses(base, own),)
    )


def _heritage(document: dict[str, Any]) -> dict[str, Any]:
    return {name: each for name, each in document.items() if key(name) not in _NOT_INHERITED}


def base_of(rules: Ruleset) -> Ruleset | None:
    """What house rules are laid over. A campaign's copy knows only a built-in ruleset's name."""
    return rules.base or (_built_in(rules.extends) if rules.extends in built_in_names() else None)


def ruleset_text(rules: Ruleset) -> str:
    """A file that gives these rules. Over a built-in ruleset, it has only what differs."""
    import tomlkit  # slow to import

    if is_built_in(rules):
        return tomlkit.dumps({"name": HOUSE_RULES, "extends": rules.name})
    base = _built_in(rules.extends).document if rules.extends in built_in_names() else {}
    heading = {"name": rules.name, "title": rules.title, "extends": base and rules.extends}
    own = {name: each for name, each in rules.document.items() if key(name) not in heading}
    return tomlkit.dumps({k: v for k, v in heading.items() if v} | differing(_heritage(base), own))


def _parent(path: Path, parent: object, chain: tuple[Path, ...]) -> str | Path:
    try:
        found = _locate(parent, path.parent) if isinstance(parent, str) else None
    except UnknownNameError as error:
        raise FileError(str(path), [f"extends: {error}"]) from None
    if found is None:
        problem = 'Name one ruleset, as in extends = "skill-points".'
    elif isinstance(found, Path) and found.resolve() in chain:
        problem = f"{found} leads back to this file. Extend a built-in ruleset instead."
    elif isinstance(found, Path) and len(chain) == MOST_LAYERS:
        problem = f"At most {MOST_LAYERS} files can extend one another. Merge some."
    else:
        return found
    raise FileError(str(path), [f"extends: {problem}"])
