"""Lays one ruleset's document over another's, and finds how two differ."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeAlias, get_origin

from msgspec.structs import fields

from rollwright.files.reading import Problems
from rollwright.rules.rulesets.shape import RulesetFile
from rollwright.values.names import key, unknown_name

Tables: TypeAlias = dict[str, Any]

_SHORTEST_CONFUSED, _LONGEST_CONFUSED = 4, 60
_NAMED = {key(each.name) for each in fields(RulesetFile) if get_origin(each.type) is dict}
"""The sections whose keys are the game's own names."""
_ROLLED = ("abilities", "skills", "tools")
_MENTIONS = {
    **dict.fromkeys(("skills", "tools", "saves", "tiers"), _ROLLED),
    **dict.fromkeys(("features", "offers"), ("features",)),
}
"""For each key of an entry, the sections that have the names in it."""
_NEEDS_ITS_SKILLS = ("features", "effects", "usualeffects")
"""With no skills left, one of these would apply to every roll."""


def value_in(document: Tables, wanted: str, default: Any = None) -> Any:
    return next((value for name, value in document.items() if key(name) == key(wanted)), default)


def inherited(base: Tables, own: Tables, problems: Problems) -> Tables:
    """The `own` keys over those of the `base`, without what they remove or whatever needed that."""
    for section, name, value, known in _new_names(base, own):
        if value is False:
            problems.add(f"{section}.{name}", str(unknown_name("inherited entry", name, known)))
    problems.refuse()
    merged = overlaid(base, own)
    gone = {
        section: _names_in(base, section) - _names_in(merged, section)
        for section in (*_ROLLED, "features")
    }
    if not any(gone.values()):
        return merged
    fitted = {
        section: _fitted(key(section), entries, gone) if key(section) in _NAMED else entries
        for section, entries in base.items()
    }
    return overlaid(fitted, own, base)


def overlaid(base: Tables, changes: Tables, whole: Tables | None = None) -> Tables:
    """Tables merge name by name. Lists and single values are replaced, and false removes.

    `whole` is the base before anything was taken from it.
    """
    merged, whole = dict(base), base if whole is None else whole
    spellings = {key(name): name for name in whole}
    for name, value in changes.items():
        # Popped, so that a name given twice stays twice and is reported.
        spelling = spellings.pop(key(name), None)
        if spelling is None:
            merged[name if name not in merged else f"{name} "] = value
        elif value is False and not isinstance(whole[spelling], bool):
            merged.pop(spelling, None)
        elif isinstance(value, dict) and isinstance(whole[spelling], dict):
            merged[spelling] = overlaid(base.get(spelling, {}), value, whole[spelling])
        else:
            merged[spelling] = value
    return merged


def _names_in(document: Tables, section: str) -> set[str]:
    names = value_in(document, section, ())
    return {
        key(str(each)) for each in (names if isinstance(names, list | dict | tuple) else [names])
    }


def _fitted(section: str, entries: Tables, gone: dict[str, set[str]]) -> Tables:
    rolled = set().union(*(gone[each] for each in _ROLLED))
    fitted = {}
    for name, entry in entries.items():
        if not isinstance(entry, dict):
            fitted[name] = entry
            continue
        needed = f"{value_in(entry, 'check', '')},{value_in(entry, 'ability', '')}".split(",")
        left = {field: _without(field, value, gone) for field, value in entry.items()}
        is_spent = value_in(entry, "skills") and not value_in(left, "skills")
        if not rolled.intersection(map(key, needed)):
            fitted[name] = {} if is_spent and section in _NEEDS_ITS_SKILLS else left
    return fitted


def _without(field: str, named: object, gone: dict[str, set[str]]) -> object:
    if key(field) not in _MENTIONS:
        return named
    lost = set().union(*(gone[each] for each in _MENTIONS[key(field)]))
    if isinstance(named, dict):
        return {name: value for name, value in named.items() if key(name) not in lost}
    return [each for each in named if key(each) not in lost] if isinstance(named, list) else named


def _new_names(base: Tables, own: Tables) -> Iterator[tuple[str, str, object, list[str]]]:
    """Each entry that the base lacks: its section, name and value, and the names beside it."""
    for section, entries in own.items():
        if key(section) in _NAMED and isinstance(entries, dict):
            known = [*value_in(base, section, {})]
            taken = {*map(key, known)}
            yield from (
                (section, *each, known) for each in entries.items() if key(each[0]) not in taken
            )


def near_misses(base: Tables, own: Tables) -> Iterator[str]:
    """A slip in a name adds an entry, where it was meant to change one."""
    for section, new in groupby(_new_names(base, own), key=itemgetter(0)):
        removed = {key(e) for e, value in value_in(own, section).items() if value is False}
        by_stub = defaultdict(list)
        for other in value_in(base, section, {}):
            for stub in _stubs(other) if key(other) not in removed else ():
                by_stub[stub].append(other)
        for _, name, _, _ in new:
            alike = (other for stub in _stubs(name) for other in by_stub.get(stub, ()))
            if other := next((e for e in alike if _is_one_letter_from(key(name), key(e))), None):
                yield (
                    f"{section}.{name} is a new entry, one letter from {other}. If you meant to "
                    f"change {other}, correct the spelling."
                )


def _stubs(name: str) -> list[str]:
    """It, and it less each letter. Names that are one letter apart have a stub in common."""
    whole = key(name)
    if len(whole) > _LONGEST_CONFUSED:
        return []
    return [whole[:at] + whole[at + 1 :] for at in range(len(whole) + 1)]


def _is_one_letter_from(one: str, other: str) -> bool:
    """One is added, left out or changed, or two neighbours have changed places."""
    short, long = sorted((one, other), key=len)
    if len(long) < _SHORTEST_CONFUSED or len(long) - len(short) > 1:
        return False
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    if len(short) < len(long):
        return short[at:] == long[at + 1 :]
    swapped = short[at : at + 2][::-1] + short[at + 2 :]
    return short[at + 1 :] == long[at + 1 :] or swapped == long[at:]


def differing(base: Tables, document: Tables) -> Tables:
    """What must be laid over the `base` to make this `document`."""
    return dict.fromkeys((each for each in base if each not in document), False) | {
        name: differing(base[name], value) if isinstance(base.get(name), dict) else value
        for name, value in document.items()
        if base.get(name) != value
    }


def keyed_values(document: Tables) -> Tables:
    """What a document sets, by keys two levels deep such as `settings.ties`."""
    values: Tables = {}
    for section, whole in document.items():
        if isinstance(whole, dict):
            values |= {f"{section}.{name}": value for name, value in whole.items()}
        else:
            values[section] = whole
    return values
