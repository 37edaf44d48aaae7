"""Reads one row of a roster into a description, and gathers all its problems."""

from collections.abc import Callable, Sequence
from typing import Any
from unicodedata import normalize

from msgspec.structs import replace

from rollwright.errors import (
    LimitError,
    NotAllowedError,
    RollwrightError,
    listed,
    problems_of,
    quoted,
)
from rollwright.files.reading import Problems, read
from rollwright.files.toml import parse_toml
from rollwright.rules.importing import fifth_edition as fifth, roster_cells as cells
from rollwright.rules.importing.description import Description, plain_name
from rollwright.rules.importing.roster_columns import Column, Holds
from rollwright.rules.rulesets.ruleset import Ruleset, Skill
from rollwright.rules.sheets.shape import SheetFile
from rollwright.values.money import copper
from rollwright.values.names import LONGEST_NAME, Names, key

_LONGEST_CELL = 2_000
_MOST_IN_A_ROW = 20
_TRAINING = ("skills", "expertise", "tools", "tier", "skill", "picks")
_FIRST: tuple[Holds, ...] = ("more", "score", "class", "picks", "points")
"""Other columns are read in the light of these."""
_WEAKEST = 5


class RowReader:
    def __init__(self, columns: Sequence[Column], rules: Ruleset, *, ones_are_ticks: bool) -> None:
        self._ticks = {"0": "no", "1": "yes"} if ones_are_ticks else {}
        self._gives_training = any(each.holds in _TRAINING for each in columns)
        order = {holds: place for place, holds in enumerate(_FIRST)}
        self._columns = sorted(columns, key=lambda each: order.get(each.holds, len(order)))
        self._rules = rules
        self._lists_owned = any(each.holds == "owned" for each in columns)
        rolled = (*rules.trainable, *rules.abilities)
        self._rolled: Names[Skill] = Names(
            "skill", (each for each in rolled if each.kind in rules.kinds)
        )
        self._whole = {
            key(each.name) for each in (*rules.trainable, *rules.classes, *rules.features)
        }
        self._readers: dict[Holds, Callable[[Column, str], None]] = {
            **dict.fromkeys(("name", "species", "background", "culture"), self._name),
            **dict.fromkeys(("skills", "expertise", "tools", "tier"), self._listed),
            **dict.fromkeys(("score", "modifier"), self._ability),
            "class": self._classes,
            "level": self._level,
            "owned": self._owned,
            "saves": self._saves,
            "features": self._features,
            "picks": self._picks,
            "points": self._points,
            "coins": self._coins,
            "skill": self._marked,
            "more": self._more,
        }

    def read(self, row: Sequence[str]) -> tuple[Description, list[tuple[Column, str]]]:
        """It gives the problems too, each with its column."""
        self._described = described = Description(name="", gives_training=self._gives_training)
        self._problems: list[tuple[Column, str]] = []
        for column in self._columns:
            cell = row[column.place] if column.place < len(row) else ""
            if cell and (column.holds == "name" or not cells.is_empty(cell)):
                self._try(column, self._read_cell, cell)
            elif column.holds == "name":
                self._problems.append((column, "It is empty. Give the character a name."))
        self._finish()
        return described, sorted(self._problems, key=lambda each: each[0].place)

    def _try(self, column: Column, reader: Callable[[Column, str], None], text: str) -> None:
        try:
            reader(column, text)
        except RollwrightError as error:
            self._problems += [(column, each) for each in problems_of(error)]

    def _read_cell(self, column: Column, cell: str) -> None:
        if len(cell) > _LONGEST_CELL and column.holds not in ("more", "features"):
            raise LimitError(f"It is over {_LONGEST_CELL:,} characters. Is it the right column?")
        self._readers[column.holds](column, cell)

    def _each(self, column: Column, cell: str, reader: Callable[[Column, str], None]) -> None:
        for item in cells.items_in(cell, self._whole):
            if len(self._problems) < _MOST_IN_A_ROW:
                self._try(column, reader, item[: cells.LONGEST_ITEM])

    def _state(self, **keys: object) -> None:
        self._described.stated = replace(self._described.stated, **keys)

    def _add(self, field: str, more: tuple[str, ...] | dict[str, Any]) -> None:
        held: Any = getattr(self._described.stated, field) or type(more)()
        self._state(**{field: held | more if isinstance(more, dict) else (*held, *more)})

    def _name(self, column: Column, cell: str) -> None:
        # With no skills listed, an origin gives whatever the rules say.
        if column.holds == "culture" or not (column.holds == "name" or self._gives_training):
            self._state(**{column.holds: _named(cell)})
        else:
            setattr(self._described, column.holds, _named(cell))

    def _classes(self, column: Column, cell: str) -> None:
        classes = self._described.classes
        for name, level in cells.classes_in(cell, self._whole):
            name = next((each for each in classes if key(each) == key(name)), None) or _named(name)
            classes[name] = classes.get(name, 0) + (0 if level is None else self._a_level(level))
        self._a_level(sum(classes.values()) or 1)

    def _level(self, column: Column, cell: str) -> None:
        classes = self._described.classes
        levels = [self._a_level(cells.number_in(e)) for e in cell.replace("|", "/").split("/")]
        self._described.level = total = self._a_level(sum(levels))
        if not any(classes.values()) and len(classes) in (1, len(levels)):
            classes.update(zip([*classes], levels if len(classes) > 1 else [total], strict=True))
        elif classes and all(classes.values()) and sum(classes.values()) != total:
            raise NotAllowedError(
                f"It says {total}, and the classes add up to {sum(classes.values())}. Correct one."
            )

    def _a_level(self, level: int) -> int:
        highest = self._rules.highest_level
        if not 1 <= level <= highest:
            raise NotAllowedError(
                f"Levels go from 1 to {highest}, and this is {level}. Correct it."
            )
        return level

    def _ability(self, column: Column, cell: str) -> None:
        rules, number = self._rules, cells.number_in(cell)
        first, last = rules.scores[0], rules.scores[-1]
        if column.holds == "modifier":
            lowest, highest = sorted((rules.modifier_of(first), rules.modifier_of(last)))
            if not lowest <= number <= highest:
                raise NotAllowedError(f"Modifiers go from {lowest} to +{highest}. Correct it.")
            if column.of not in self._described.scores:
                self._add("modifiers", {column.of: number})
        elif number in rules.scores and (cell[0] != "+" or rules.modifier_of(number) == number):
            self._described.scores[column.of] = number
        else:
            raise NotAllowedError(
                f"Scores go from {first} to {last}, and this is {quoted(cell)}. Correct it or, if "
                f'the column holds modifiers, head it "{column.of} modifier".'
            )

    def _listed(self, column: Column, cell: str) -> None:
        self._each(column, cell, self._one_listed)

    def _one_listed(self, column: Column, item: str) -> None:
        name, is_doubled = cells.doubled(item)
        stated = self._described.stated
        if own := [
            e for e in (*stated.attacks, *stated.spells) if key(e) == key(name) and column.of
        ]:
            self._add("tiers", {own[0]: column.of})
        elif skill := self._skill(name, is_tool=column.holds == "tools"):
            is_in_points = bool(stated.class_skills or stated.points)
            if column.of and not is_doubled:
                self._tier(skill, column.of)
            elif column.holds == "expertise" and is_in_points:  # it then brings no point
                self._add("expertise", (skill.name,))
            else:
                self._train(skill, 2 if is_doubled or column.holds == "expertise" else 1)

    def _marked(self, column: Column, cell: str) -> None:
        skill, tiers = self._rules.trainable.exact(column.of), self._rules.tiers
        if tier := tiers.get(cell):
            self._tier(skill, tier.name)
        elif (multiple := cells.mark_in(self._ticks.get(cell, cell))) is not None:
            self._train(skill, multiple)
        else:
            words = [each.name for each in tiers] or ["proficient", "expertise"]
            raise NotAllowedError(
                f"{quoted(cell)} does not say how trained they are. Write {listed(words, 'or')}. "
                "To have a column of bonuses passed over, head it otherwise."
            )

    def _skill(self, name: str, *, is_tool: bool) -> Skill | None:
        """A tool that the rules lack is left out, but an unknown skill is most likely a slip."""
        name = fifth.usual_spelling(name)
        if skill := self._rolled.get(name):
            return skill
        if cells.is_for_fighting(name):
            return None
        try:
            return self._rolled.find(name)
        except RollwrightError:
            if not (is_tool or fifth.sounds_like_a_tool(name)):
                raise
        self._described.left_out.append(f"{plain_name(name)}: {self._rules.name} has no such tool.")
        return None

    def _train(self, skill: Skill, multiple: int) -> None:
        if skill.kind == "ability" and multiple:
            raise NotAllowedError(f"{skill.name} is an ability. List saves in a Saves column.")
        self._described.train(skill.name, multiple)
        self._own(skill, multiple > 0)

    def _tier(self, skill: Skill, name: str) -> None:
        tiers = self._rules.tiers
        held = tiers.get(self._described.stated.tiers.get(skill.name, ""))
        tier = max(filter(None, (held, tiers.exact(name))), key=lambda each: each.rank)
        if tier != self._rules.default_tier:
            self._add("tiers", {skill.name: tier.name})
            self._own(skill, True)

    def _own(self, skill: Skill, is_trained: bool) -> None:
        if skill.kind == "tool" and is_trained and not self._lists_owned:
            self._described.tools.append(skill.name)

    def _owned(self, column: Column, cell: str) -> None:
        found = (self._skill(each, is_tool=True) for each in cells.items_in(cell, self._whole))
        self._described.tools += [each.name for each in found if each]

    def _saves(self, column: Column, cell: str) -> None:
        words = cell.replace(" ", ",") if len(cell.split()) > 1 and "," not in cell else cell
        named = (self._rules.abilities.find(each.split()[0]) for each in cells.items_in(words))
        self._add("saves", (*dict.fromkeys(each.name for each in named),))

    def _features(self, column: Column, cell: str) -> None:
        """Most of a class's features bear on no check, so an unknown one is no problem."""
        items = [*cells.items_in(cell, self._whole)]
        self._described.features += [each for each in items if self._rules.features.get(each)]
        if len(items) > len(self._described.features):
            self._described.left_out.append(f"Features that {self._rules.name} does not have.")

    def _picks(self, column: Column, cell: str) -> None:
        self._each(column, cell, self._pick if self._rules.points else self._one_listed)

    def _pick(self, column: Column, item: str) -> None:
        self._add("class_skills", (self._rules.trainable.find(item).name,))

    def _points(self, column: Column, cell: str) -> None:
        if self._rules.points:
            self._each(column, cell, self._spend)
        else:
            self._described.left_out.append(f"Free points: {self._rules.name} has none.")

    def _spend(self, column: Column, item: str) -> None:
        name, points = cells.counted_item(item)
        name = self._rules.trainable.find(name).name
        held = self._described.stated.points.get(name, 0)
        self._add("points", {name: held + (1 if points is None else points)})

    def _coins(self, column: Column, cell: str) -> None:
        amount = normalize("NFKC", cell)
        is_bare = amount[-1].isdigit() and column.of != "gp"
        self._described.copper += copper(f"{amount} {column.of}" if is_bare else amount)

    def _more(self, column: Column, cell: str) -> None:
        problems = Problems(column.heading)
        keys = parse_toml(f"keys = {{{cell}}}", column.heading)["keys"]
        stated = read(SheetFile, keys, problems)
        problems.refuse()
        self._described.stated, self._described.classes = stated, dict(stated.classes)
        unused: dict[str, object] = (
            {"tiers": {}} if self._rules.points else {"points": {}, "expertise": ()}
        )
        if (grants := tuple(replace(each, **unused) for each in stated.grants)) != stated.grants:
            self._described.left_out.append(f"Grants of what {self._rules.name} does not have.")
            self._state(grants=grants)

    def _finish(self) -> None:
        described, left_out = self._described, self._described.left_out
        if len(described.classes) > 1 and not all(described.classes.values()):
            column = next(each for each in self._columns if each.holds == "class")
            self._problems.append((column, 'Give each class its level, as in "Fighter 3|Rogue 2".'))
        picks = described.stated.class_skills if described.proficiencies else ()
        if unlisted := [each for each in picks if each not in described.proficiencies]:
            left_out.append(f"The removal of {listed(unlisted)}: it is still under Class picks.")
        scores = described.scores.values()
        if scores and max(scores) <= _WEAKEST and self._rules.modifier_of(_WEAKEST) < 0:
            left_out.append('These are very low scores. Head modifiers as in "Strength modifier".')


def _named(cell: str) -> str:
    if "\ufffd" in cell:
        raise NotAllowedError("Some of its letters cannot be read. Save it as xlsx or CSV UTF-8.")
    if not (name := plain_name(cell)):
        raise LimitError(f"{quoted(cell)} is no name. Use 1 to {LONGEST_NAME} characters.")
    return name
