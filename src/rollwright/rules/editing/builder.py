"""Builds a character one question at a time, offering only what is legal."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from os import PathLike
from os.path import relpath
from pathlib import Path
from typing import Self, TypeAlias

import tomlkit
from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.errors import NotAllowedError, RollwrightError, counted, listed, quoted
from rollwright.files.writing import file_name, new_text_file
from rollwright.rules.checks.ratings import rating_of
from rollwright.rules.editing.changes import Change, Revise, Spend
from rollwright.rules.editing.document import Document
from rollwright.rules.editing.editor import Editor
from rollwright.rules.editing.questions import Choice, Option, Question
from rollwright.rules.rulesets.loading import AnyRules, as_ruleset, is_built_in
from rollwright.rules.rulesets.ruleset import Origin, Ruleset, Skill, Tier
from rollwright.rules.sheets.loading import read_sheet
from rollwright.rules.sheets.sheet import Sheet, Training
from rollwright.values.names import Names, display_name, one_line
from rollwright.values.numbers import whole_number

OWN = "One of your own"

_OWN_SKILLS = _OWN_SAVES = 2
_LATER = ("pick", "expertise", "spend")

_Step: TypeAlias = tuple[Question, Callable[[str], "Builder"]]


class Builder(Struct, frozen=True):
    """A character in the making, which is legal at every step. Each answer gives a new one."""

    editor: Editor
    rules_file: Path | None = None
    settled: frozenset[str] = frozenset()
    """The keys of the questions that are not to be asked again."""
    pending: tuple[str, str] | None = None
    """The first half of a two-part answer: what it is for, and its name."""
    choices: tuple[Choice, ...] = ()
    """The answers so far."""
    unused: tuple[Choice, ...] = ()

    @classmethod
    @checked
    def start(cls, name: str, rules: AnyRules) -> Self:
        """Begin a character with this `name`, under these `rules`."""
        ruleset, name = as_ruleset(rules), one_line(name, "A character's name")
        text = tomlkit.dumps({"name": name, "rules": ruleset.name})
        editor = Editor(text, read_sheet(text, name, lambda _: ruleset, name))
        if isinstance(rules, Ruleset) or is_built_in(ruleset):
            return cls(editor)
        return cls(editor, Path(rules).absolute())

    @property
    def sheet(self) -> Sheet:
        return self.editor.sheet

    @property
    def question(self) -> Question | None:
        """What may be chosen next, or None when the character is finished."""
        step = self._step()
        return step[0] if step else None

    @checked
    def answer(self, value: str | int | None) -> "Builder":
        """Answer the question with this `value`. None skips it."""
        step = self._step()
        if step is None:
            raise NotAllowedError("Nothing is left to choose. Save the character.")
        choice = Choice(step[0], "" if value is None else str(value).strip())
        return replace(self._taking(value, *step), choices=(*self.choices, choice))

    def resuming(self, choices: Iterable[Choice]) -> "Builder":
        """Answer as in earlier `choices`, until a question comes that none of them fits.

        Those that were not reached are left in `unused`.
        """
        builder, kept = self, [*choices]
        while (question := builder.question) and (
            choice := next((each for each in kept if each.answers(question)), None)
        ):
            kept.remove(choice)
            with suppress(RollwrightError):  # it is no longer legal
                builder = builder.answer(choice.answer)
        return replace(builder, unused=(*kept,))

    def _taking(
        self, value: str | int | None, question: Question, take: Callable[[str], "Builder"]
    ) -> "Builder":
        if value is None or not str(value).strip():
            if question.skip is None:
                raise NotAllowedError(f"{quoted(question.prompt)} needs an answer. Give one.")
            return self._settling(question.key)
        if question.options:
            return take(Names("choice", question.options).find(str(value)).name)
        text = str(value).strip()
        if question.numbers is None:
            return take(text)
        number = whole_number(text)
        if question.ability and number is not None and self._is_modifier(value, number):
            modified = self.apply(Revise(modifiers={question.ability: number}))
            return modified._settling(question.key)
        if number not in question.numbers:
            low, high = question.numbers[0], question.numbers[-1]
            raise NotAllowedError(f"Give a whole number from {low} to {high}.")
        return take(str(number))

    @checked
    def apply(self, *changes: Change) -> "Builder":
        """Make `changes` without being asked. Abilities count as they were at creation."""
        dated = (
            replace(one, from_creation=True) if isinstance(one, Revise) else one for one in changes
        )
        return replace(self, editor=self.editor.apply(*dated))

    def with_levels(self, level: int | None, classes: Mapping[str, int | None]) -> "Builder":
        """Set the `level` or the `classes`. A lone class with no level of its own takes `level`."""

        def write(document: Document, sheet: Sheet) -> None:
            for name, own in classes.items():
                usual = 1 if level is None or len(classes) > 1 else level
                chosen = sheet.catalogue.classes.find(name).name
                document.put_entry("classes", chosen, usual if own is None else own)
            if level is not None and (list(classes.values()) != [None]):
                document.put("level", level)

        built = replace(self, editor=self.editor.rewritten(write))
        return built._settling("level") if level or any(classes.values()) else built

    @checked
    def save(self, path: str | PathLike[str] | None = None) -> Path:
        """Write a new sheet file at `path`, by default named for the character."""
        target = Path(path or file_name(self.sheet.name))
        document = Document(self.editor.text)
        if self.rules_file:
            reference = self.rules_file
            with suppress(ValueError):  # no relative path leads to another Windows drive
                reference = Path(relpath(reference, target.parent))
            document.put("rules", reference.as_posix())
        elif not is_built_in(self.sheet.rules):
            raise NotAllowedError(
                "A sheet file names its rules' file. Start from that file's path."
            )
        with new_text_file(target) as file:
            file.write(document.text)
        return target

    def _step(self) -> _Step | None:
        training = self._points() if self.sheet.budget else self._tiers()
        steps = chain(self._own(), self._basics(), training, self._features())
        return next((step for step in steps if self._is_open(step[0])), None)

    def _is_modifier(self, answer: str | int, number: int) -> bool:
        """Scores have no sign, unless a score is its own modifier."""
        rules, signed = self.sheet.rules, isinstance(answer, str) and not answer.strip().isdigit()
        return signed and not (number in rules.scores and rules.modifier_of(number) == number)

    def _is_open(self, question: Question) -> bool:
        return question.key not in self.settled

    def _settling(self, key: str) -> "Builder":
        return replace(self, settled=self.settled | {key}, pending=None)

    def _basics(self) -> Iterator[_Step]:
        sheet, rules = self.sheet, self.sheet.rules
        if any(each.picks for each in rules.classes) and not sheet.classes:
            options = [Option(each.name, counted(each.picks, "skill")) for each in rules.classes]
            yield self._from_catalogue("class", options)
        if len(sheet.classes) < 2:
            levels = range(1, rules.highest_level + 1)
            yield (
                Question(key="level", prompt="Level", numbers=levels, skip="1"),
                lambda level: self.with_levels(int(level), dict.fromkeys(sheet.classes)),
            )
        for ability in rules.abilities if rules.uses_abilities else ():
            if ability.name not in sheet.scores and not sheet.modifiers[ability.name]:
                prompt, skip = f"{ability.name} score", "a modifier of +0"
                yield (
                    Question(
                        key=f"score {ability.name}",
                        prompt=prompt,
                        numbers=rules.scores,
                        skip=skip,
                        ability=ability.name,
                    ),
                    lambda score, name=ability.name: self.apply(Revise(scores={name: int(score)})),  # type: ignore[misc]
                )

    def _points(self) -> Iterator[_Step]:
        sheet, rules, budget = self.sheet, self.sheet.rules, self.sheet.budget
        assert budget is not None
        if rules.cultures and not sheet.culture:
            yield self._from_catalogue("culture", _origins(rules.cultures), skip="none")
        if rules.backgrounds and not sheet.background:
            yield self._from_catalogue("background", _origins(rules.backgrounds))
        if sheet.classes:
            first = sheet.catalogue.classes.exact(next(iter(sheet.classes)))
            open_picks = [
                each for each in first.skills or rules.skills if each.name not in budget.picks
            ]
            yield from self._choice(
                "pick", f"{first.name} skill", first.picks - len(budget.picks), open_picks,
                lambda name: self.apply(Revise(picks=[name])),
            )  # fmt: skip
        yield from self._tools()
        novices = [each for each in rules.trainable if not sheet.training(each).expertise]
        yield from self._choice(
            "expertise", "Expertise", budget.expertise_left, novices,
            lambda name: self.apply(Revise(expertise=[name])), skip="choose later",
        )  # fmt: skip
        # The first points spent stand for those that overflowed, so the player sees where they go.
        moved = [each.source for each in budget.moved for _ in range(each.points)][budget.spent :]
        prompt = f"A point {moved[0]}, which was full. Where does it go?" if moved else "Free point"
        roomy = [each for each in rules.trainable if sheet.training(each).points < budget.cap]
        yield from self._choice(
            "spend", prompt, budget.unspent, roomy, lambda name: self.apply(Spend(name)),
            skip="save the rest",
        )  # fmt: skip

    def _from_catalogue(
        self, key: str, options: Iterable[Option], skip: str | None = None
    ) -> _Step:
        """A class or an origin. One that is not in the rules is asked about next."""
        noun = key.removeprefix("late ")

        def take(name: str) -> Builder:
            if name == OWN:
                return replace(self, pending=(f"own {key}", ""))
            return self._becoming(noun, name)

        offered = (*options, Option(OWN, "not in the rules"))
        return Question(key=key, prompt=noun.capitalize(), options=offered, skip=skip), take

    def _becoming(self, noun: str, name: str) -> "Builder":
        if noun != "class":
            return self.apply(replace(Revise(), **{noun: name}))
        return self.with_levels(self.sheet.level if "level" in self.settled else None, {name: None})

    def _own(self) -> Iterator[_Step]:
        """The name of the character's own class or origin, and then what it teaches."""
        sheet, rules, done = self.sheet, self.sheet.rules, replace(self, pending=None)
        key, name = self.pending or ("", "")
        noun = key.rpartition(" ")[2]
        if key.startswith("own ") and not name:
            yield (
                Question(key=key, prompt=f"The name of their {noun}"),
                partial(done._defining, key),
            )
        elif key.startswith("own "):
            yield (
                Question(
                    key=key,
                    subject=name,
                    prompt=f"How many skills a {name} picks",
                    numbers=range(1, 5),
                ),
                lambda picks: done.apply(Revise(own_class={name: int(picks)}))._becoming(
                    noun, name
                ),
            )
        for section, noun in (("cultures", "culture"), ("backgrounds", "background")):
            own = getattr(sheet.catalogue, section).get(getattr(sheet, noun) or "")
            if own and not getattr(rules, section).get(own.name):
                taught = [each.name for each in (*own.skills, *own.tools)]
                if (left := _OWN_SKILLS - len(taught)) > 0:
                    others = [each for each in rules.trainable if each.name not in taught]
                    take = partial(self._teaching, noun, own.name, taught)
                    yield from self._choice(
                        f"own {noun}", f"{own.name} skill", left, others, take, subject=own.name
                    )

    def _defining(self, key: str, name: str) -> "Builder":
        noun = key.rpartition(" ")[2]
        if noun != "class":
            return self.apply(replace(Revise(), **{f"own_{noun}": {name: ()}}))
        defined = self.apply(Revise(own_class={name: 0}))
        return (
            replace(defined, pending=(key, name))
            if self.sheet.budget
            else defined._becoming(noun, name)
        )

    def _teaching(self, noun: str, origin: str, taught: list[str], name: str) -> "Builder":
        return self.apply(replace(Revise(), **{f"own_{noun}": {origin: [*taught, name]}}))

    def _features(self) -> Iterator[_Step]:
        sheet, rules = self.sheet, self.sheet.rules
        if rules.classes and not sheet.classes:
            options = (
                Option(each.name, listed([*each.features]) if each.features else "")
                for each in rules.classes
            )
            yield self._from_catalogue("late class", options, skip="none")
        first = sheet.catalogue.classes.get(next(iter(sheet.classes), ""))
        if rules.save_tiers and first and not first.saves:
            saves = {each.name: rules.save_of(each.name) for each in rules.abilities}
            held = [name for name, save in saves.items() if save and save.name in sheet.trained]
            if (left := _OWN_SAVES - len(held)) > 0:
                others = tuple(Option(each) for each in saves if each not in held)
                yield (
                    Question(
                        key="save",
                        prompt=f"A proficient save ({left} left)",
                        options=others,
                        skip="no more",
                    ),
                    lambda name: self.apply(Revise(saves=[*held, name])),
                )
        if rules.species and not sheet.species:
            options = (Option(each.name, ", ".join(each.features)) for each in rules.species)
            yield self._from_catalogue("species", options, skip="none")
        if sheet.offers:
            yield (
                Question(
                    key="feature",
                    prompt="A feature that they have",
                    options=(*map(Option, sheet.offers),),
                    skip="no more",
                ),
                lambda name: self.apply(Revise(features=[name])),
            )

    def _choice(
        self,
        key: str,
        prompt: str,
        left: int | None,
        skills: Iterable[Skill],
        take: Callable[[str], "Builder"],
        skip: str | None = None,
        subject: str = "",
    ) -> Iterator[_Step]:
        options = tuple(Option(each.name, self.sheet.training(each).summary) for each in skills)
        if options and left != 0:
            prompt += "" if left is None else f" ({left} left)"
            yield (
                Question(key=key, subject=subject, prompt=prompt, options=options, skip=skip),
                take,
            )

    def _tools(self) -> Iterator[_Step]:
        options = tuple(
            Option(each.name)
            for each in self.sheet.rules.tools
            if each.name not in self.sheet.tools
        )
        if options:
            yield (
                Question(
                    key="tool", prompt="A tool that they own", options=options, skip="no more"
                ),
                lambda name: self.apply(Revise(tools=[name])),
            )

    def _tiers(self) -> Iterator[_Step]:
        sheet, rules = self.sheet, self.sheet.rules
        taken = [each.tier for each in sheet.trained.values()]
        tiers = [
            each
            for each in rules.tiers
            if each != rules.default_tier and (each.picks is None or taken.count(each) < each.picks)
        ]
        if self.pending and not self.pending[0].startswith("own "):
            yield self._second_half(*self.pending, tiers)
        yield from self._tools()
        for kind, word in (("attack", "weapon"), ("spell", "spell")):
            if kind in rules.kinds and rules.abilities:
                yield (
                    Question(key=kind, prompt=f"The name of a {word}", skip="no more"),
                    lambda name, kind=kind: self._naming(kind, name),  # type: ignore[misc]
                )
        open_to_tiers = (each for each in sheet.skills if tiers and not rules.rolls.get(each.name))
        untouched = [each for each in open_to_tiers if each.name not in sheet.trained]
        yield from self._choice(
            "tier", "Choose a tier for", None, untouched,
            lambda name: replace(self, pending=("tier", name)), skip="no more",
        )  # fmt: skip

    def _naming(self, kind: str, written: str) -> "Builder":
        name = display_name(one_line(written, "A name"))
        if self.sheet.skills.get(name):
            raise NotAllowedError(f"{name} is already on the sheet. Use another name.")
        self._with_roll(kind, name, next(iter(self.sheet.modifiers)))  # refuses a bad name now
        return replace(self, pending=(kind, name))

    def _with_roll(self, kind: str, name: str, ability: str) -> "Builder":
        rolls = {name: ability}
        return self.apply(Revise(attacks=rolls) if kind == "attack" else Revise(spells=rolls))

    def _second_half(self, kind: str, name: str, tiers: list[Tier]) -> _Step:
        done = replace(self, pending=None)
        if kind == "tier":
            options = tuple(_tier_option(self.sheet, name, each) for each in tiers)
            question = Question(
                key="its tier", subject=name, prompt=f"{name}'s tier", options=options
            )
            return question, lambda tier: done.apply(Revise(tiers={name: tier}))
        abilities = tuple(
            Option(each, f"{value:+}") for each, value in self.sheet.modifiers.items()
        )
        question = Question(
            key="its ability", subject=name, prompt=f"{name}'s ability", options=abilities
        )
        return question, lambda ability: done._with_roll(kind, name, ability)


def open_choices(sheet: Sheet) -> list[Question]:
    """The picks and free points that a finished character has yet to use."""
    questions = (question for question, _ in Builder(Editor("", sheet))._points())
    return [each for each in questions if each.key in _LATER] if sheet.budget else []


def _tier_option(sheet: Sheet, skill: str, tier: Tier) -> Option:
    """It says what the character would then add."""
    taken = [each.tier for each in sheet.trained.values()].count(tier)
    trained = replace(sheet, trained={**sheet.trained, skill: Training(tier)})
    rating = rating_of(trained, sheet.skills.exact(skill))
    left = "" if tier.picks is None else f"; {tier.picks - taken} left"
    if not rating.is_added:
        return Option(tier.name, f"a rating of {rating.in_words}{left}")
    return Option(
        tier.name, f"{rating.in_words}; the check averages {float(rating.mean):.1f}{left}"
    )


def _origins(origins: Iterable[Origin]) -> tuple[Option, ...]:
    return tuple(Option(each.name, listed(skill.name for skill in each.skills)) for each in origins)
