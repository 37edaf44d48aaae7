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
from rollwright.files.toml import parse_toml, read_toml, toml_text
from rollwright.rules.rulesets.building import build_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset, Rulesets
from rollwright.values.names import Names, key, unknown_name

AnyRules: TypeAlias = Ruleset | str | PathLike[str]
"""A ruleset, the name of a built-in one, or the path of a file."""

MOST_LAYERS = 10
HOUSE_RULES = "house-rules"
"""What a built-in ruleset is called once a campaign has changed it."""

_BUILT_IN = Path(__file__).with_name("builtin")
_CHANGES = "The change"
_NOT_INHERITED = ("format", "extends", "name", "title")


@cache
def built_in_names() -> tuple[str, ...]:
    """Files that start with an underscore are shared parts, not games."""
    return tuple(sorted(path.stem for path in _BUILT_IN.glob("[!_]*.toml")))


def list_rulesets() -> Rulesets:
    """The built-in rulesets."""
    return Rulesets(map(_built_in, built_in_names()))


@checked
def load_ruleset(rules: str | PathLike[str], *, folder: str | PathLike[str] = ".") -> Ruleset:
    """Load `rules`: the name of a built-in ruleset, or the path of a file from `folder`."""
    return _load(_locate(rules, Path(folder)), ())


def is_built_in(rules: Ruleset) -> bool:
    return not (rules.house_rules or rules.extends)


def as_ruleset(rules: AnyRules) -> Ruleset:
    return rules if isinstance(rules, Ruleset) else load_ruleset(rules)


def _locate(rules: str | PathLike[str], folder: Path) -> str | Path:
    """The name of a built-in ruleset, or the path of a file."""
    if isinstance(rules, str):
        for name in built_in_names():
            if key(name) == key(rules):
                return name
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
        return _overlaid(_built_in_document(document["extends"]), document)
    return document


def _load(found: str | Path, extending: tuple[Path, ...]) -> Ruleset:
    return _built_in(found) if isinstance(found, str) else _house_rules(found, extending)


def _house_rules(path: Path, extending: tuple[Path, ...]) -> Ruleset:
    """A user's ruleset. Each layer answers for its own problems."""
    own, chain = read_toml(path), (*extending, path.resolve())
    reference = _value_in(own, "extends")
    parent = None if reference is None else _load(_parent(path, reference, chain), chain)
    return _laid_over(parent, {"name": path.stem}, own, str(path))


def parse_ruleset(text: str, file: str) -> Ruleset:
    """It can extend only a built-in ruleset, so that text from elsewhere reads no file here."""
    own = parse_toml(toml_text(text, file), file)
    reference = _value_in(own, "extends")
    parent = None if reference is None else Names("", list_rulesets()).get(str(reference))
    if reference is not None and parent is None:
        choices = listed(built_in_names(), "or")
        raise FileError(file, [f"extends: Name {choices}. An upload cannot extend another file."])
    return _laid_over(parent, {"name": Path(file).stem}, own, file)


def amended(
    rules: Ruleset, changes: str | Mapping[str, object], *, only_new: bool = False
) -> Ruleset:
    """With these keys of a ruleset file laid over it."""
    own = parse_toml(toml_text(changes, _CHANGES), _CHANGES)
    if _value_in(own, "extends") is not None:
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


def _value_in(document: dict[str, Any], wanted: str, default: object = None) -> object:
    return next((value for name, value in document.items() if key(name) == wanted), default)


def _laid_over(
    parent: Ruleset | None, heading: dict[str, str], own: dict[str, Any], file: str
) -> Ruleset:
    if "rules" in map(key, own):
        raise FileError(file, ["It looks like a character's sheet. Give a file of rules."])
    base: dict[str, Any] = {}
    root = ""
    inherited: tuple[str, ...] = ()
    if parent:
        base = {
            name: each for name, each in parent.document.items() if key(name) not in _NOT_INHERITED
        }
        base = _without(base, _abilities_dropped(parent, own))
        root, inherited = parent.name if is_built_in(parent) else parent.extends, parent.house_rules
    document = _overlaid(_overlaid(base | heading, own), {"extends": root})
    changes = [name for name in keyed_values(own) if key(name) not in _NOT_INHERITED]
    rules = build_ruleset(document, file, (*dict.fromkeys((*inherited, *changes)),))
    return replace(rules, base=parent and (parent.base or parent))


def _abilities_dropped(parent: Ruleset, own: dict[str, Any]) -> list[str]:
    had = [each.name for each in parent.abilities]
    now = _value_in(own, "abilities", had)
    kept = {key(str(each)) for each in (now if isinstance(now, list) else [now])}
    return [name for name in had if key(name) not in kept]


def _without(base: dict[str, Any], abilities: list[str]) -> dict[str, Any]:
    """The saves, features and rolls that are inherited lose the abilities that the game drops."""

    def fitted(entry: dict[str, Any], field: str) -> dict[str, Any]:
        named = entry.get(field)
        if not isinstance(named, list) or not (gone := [e for e in named if e in abilities]):
            return entry
        left = [each for each in named if each not in gone]
        # With no skills left, a feature would apply to every roll.
        return entry | {field: left} if left or field == "saves" else {}

    sections = {
        section: {name: fitted(entry, field) for name, entry in base[section].items()}
        for section, field in (("classes", "saves"), ("features", "skills"))
        if section in base
    }
    if "rolls" in base:
        rolls = base["rolls"].items()
        sections["rolls"] = {name: e for name, e in rolls if e.get("ability") not in abilities}
    return base | sections


def ruleset_text(rules: Ruleset) -> str:
    """A file that gives these rules. Over a built-in ruleset, it has only what differs."""
    import tomlkit  # slow to import

    if is_built_in(rules):
        return tomlkit.dumps({"name": HOUSE_RULES, "extends": rules.name})
    base = _built_in(rules.extends).document if rules.extends in built_in_names() else {}
    heading = {"name": rules.name, "title": rules.title, "extends": base and rules.extends}
    own = {name: each for name, each in rules.document.items() if key(name) not in heading}
    return tomlkit.dumps({k: v for k, v in heading.items() if v} | _differing(base, own))


def _differing(base: dict[str, Any], document: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _differing(base[name], value) if isinstance(base.get(name), dict) else value
        for name, value in document.items()
        if base.get(name) != value
    }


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


def _overlaid(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge name by name. Lists and single values are replaced."""
    merged = dict(base)
    spellings = {key(name): name for name in base}
    for name, value in changes.items():
        # Popped, so that a name given twice stays twice and is reported.
        spelling = spellings.pop(key(name), None)
        if spelling is None:
            merged[name if name not in merged else f"{name} "] = value
        elif isinstance(value, dict) and isinstance(base[spelling], dict):
            merged[spelling] = _overlaid(base[spelling], value)
        else:
            merged[spelling] = value
    return merged


def keyed_values(document: dict[str, Any]) -> dict[str, Any]:
    """What a document sets, by keys two levels deep such as `settings.ties`."""
    values: dict[str, Any] = {}
    for section, whole in document.items():
        if isinstance(whole, dict):
            values |= {f"{section}.{name}": value for name, value in whole.items()}
        else:
            values[section] = whole
    return values
