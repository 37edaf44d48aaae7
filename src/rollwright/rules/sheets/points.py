"""Follows every skill point from where it came to where it is now."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from rollwright.dice.formulas import value_of
from rollwright.dice.tree import Node
from rollwright.errors import NotAllowedError, counted, listed
from rollwright.rules.rulesets.ruleset import CharacterClass, Origin, PointRules, Skill
from rollwright.rules.sheets.draft import Draft
from rollwright.rules.sheets.sheet import Budget, Share, Training


class Ledger:
    """Points are placed in the order that they were gained: creation, grants, then spending."""

    def __init__(
        self, draft: Draft, rules: PointRules, level: int, modifiers: Mapping[str, int]
    ) -> None:
        self._draft = draft
        self._rules = rules
        self._level = level
        self._modifiers = modifiers
        self._trainable = draft.rules.trainable
        self._caps: dict[int, int] = {}
        self._placed: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._granted: Counter[str] = Counter()
        self._free: Counter[str] = Counter()
        self._moved: Counter[str] = Counter()
        self._expertise: defaultdict[str, list[str]] = defaultdict(list)
        self._spent = 0
        self._picks: list[str] = []
        self._expertise_left = 0

    def settle(
        self,
        origins: list[Origin],
        classes: list[tuple[CharacterClass, int]],
        starting_modifiers: Mapping[str, int],
    ) -> tuple[dict[str, Training], Budget]:
        taught = [(each.name, (*each.skills, *each.tools)) for each in origins]
        for source, skills in (*taught, *((each.name, each.tools) for each, _ in classes[:1])):
            for skill in skills:
                self._place(skill, source, 1, level=1)
        problems = self._draft.problems
        # With a class unread, its picks and the level are unknown, and would be blamed wrongly.
        if not problems.within("classes", "level"):
            self._pick_class_skills(classes[0][0] if classes else None)
            self._pick_expertise(classes)
            self._take_grants()
            self._spend()
        budget = Budget(
            cap=self._cap(self._level),
            given=(*self._given(starting_modifiers),),
            moved=_shares(self._moved),
            spent=self._spent,
            picks=tuple(self._picks),
            expertise_left=self._expertise_left,
        )
        if not problems.within("scores", "modifiers", "startingscores", "startingmodifiers"):
            self._balance(budget)
        return self._trained(), budget

    def _cap(self, level: int) -> int:
        if level not in self._caps:
            values = self._draft.rules.variables(level, self._modifiers)
            self._caps[level] = self._rules.cap_for(values)
        return self._caps[level]

    def _room(self, skill: Skill, level: int) -> int:
        return max(self._cap(level) - self._placed[skill.name].total(), 0)

    def _place(self, skill: Skill, source: str, points: int, level: int) -> int:
        """Place what fits under that level's cap, and move the rest. Returns what fitted."""
        fitting = min(points, self._room(skill, level))
        self._placed[skill.name][source] += fitting
        self._moved[f"moved from {skill.name} ({source})"] += points - fitting
        return fitting

    def _pick_class_skills(self, first: CharacterClass | None) -> None:
        draft, where = self._draft, "class_skills"
        written = draft.file.class_skills
        picks = draft.problems.each(where, written, self._trainable.exact)
        if first is None:
            if written:
                draft.problems.add(where, "Only a class gives picks. Give the character a class.")
            return
        for skill, times in Counter(picks).items():
            if times > 1:
                draft.problems.add(where, f"{skill.name} is picked twice. Pick different skills.")
            if skill in (first.skills or draft.rules.skills):
                self._place(skill, f"{first.name} pick", 1, level=1)
                self._picks.append(skill.name)
            else:
                choices = listed((each.name for each in first.skills), "or")
                draft.problems.add(
                    where,
                    f"{skill.name} is not a {first.name} pick. "
                    f"Choose {choices if first.skills else 'a skill'}.",
                )
        self._count_picks(where, f"{first.name} skill pick", len(written), first.picks)

    def _pick_expertise(self, classes: list[tuple[CharacterClass, int]]) -> None:
        draft = self._draft
        picks = draft.problems.each("expertise", draft.file.expertise, self._for_expertise)
        classes = classes if self._rules.expertise_adds else []
        sources = [each.name for each, level in classes for at in each.expertise if at <= level]
        distinct = list(dict.fromkeys(picks))
        for skill, source in zip(distinct, sources, strict=False):
            self._expertise[skill.name].append(source)
        self._expertise_left = len(sources) - len(distinct)
        self._count_picks("expertise", "Expertise pick", len(distinct), len(sources))

    def _for_expertise(self, name: str) -> Skill:
        if self._rules.expertise_adds is None:
            raise NotAllowedError(f"{self._draft.rules.name} has no Expertise. Remove {name} here.")
        return self._trainable.exact(name)

    def _count_picks(self, where: str, pick: str, made: int, allowed: int) -> None:
        if made > allowed:
            self._draft.problems.add(
                where,
                f"This character has {counted(allowed, pick)}, and the sheet lists {made}. "
                f"Remove {made - allowed}, or record what a feature gave as a grant.",
            )
        elif made < allowed:
            self._draft.notes.append(f"{counted(allowed - made, pick)} not yet made.")

    def _take_grants(self) -> None:
        draft, find = self._draft, self._trainable.exact
        for grant, where in sorted(draft.grants(), key=lambda each: each[0].level or self._level):
            level = min(grant.level or self._level, self._level)
            for skill in draft.problems.each(
                f"{where}.expertise", grant.expertise, self._for_expertise
            ):
                self._expertise[skill.name].append(grant.source)
            for skill, points, _ in draft.resolved(f"{where}.points", grant.points, find):
                fitting = self._place(skill, grant.source, points, level)
                self._granted[skill.name] += fitting
                if fitting < points and grant.level is None:
                    draft.notes.append(
                        f"{grant.source}'s grant took {skill.name} past the cap. Add "
                        f"level = {level} to the grant, so that its point stays moved."
                    )

    def _spend(self) -> None:
        draft = self._draft
        for skill, points, where in draft.resolved(
            "points", draft.file.points, self._trainable.exact
        ):
            room = self._room(skill, self._level)
            excess = max(points - room, 0)
            if excess > self._granted[skill.name]:
                draft.problems.add(
                    where,
                    f"{skill.name} would have {self._placed[skill.name].total() + points} points, "
                    f"and the cap at level {self._level} is {self._cap(self._level)}. "
                    f"It has room for {counted(room, 'free point')}, so take the others back.",
                )
            elif excess:
                draft.notes.append(
                    f"A grant filled {skill.name}, so {counted(excess, 'free point')} came back. "
                    f"Write {skill.slug} = {room} under [points] to keep it so."
                )
            self._free[skill.name] = points - excess
            self._spent += points - excess

    def _given(self, starting_modifiers: Mapping[str, int]) -> Iterator[Share]:
        rules = self._draft.rules
        from_creation = rules.settings.free_points_from == "creation"
        modifiers = starting_modifiers if from_creation else self._modifiers

        def gained(formula: Node, level: int) -> int:
            return max(value_of(formula, rules.variables(level, modifiers)), 0)

        yield Share("creation", gained(self._rules.at_creation, 1))
        if later := range(2, self._level + 1):
            yield Share("later levels", sum(gained(self._rules.per_level, at) for at in later))

    def _balance(self, budget: Budget) -> None:
        if budget.unspent > 0:
            self._draft.notes.append(f"{counted(budget.unspent, 'free point')} not yet spent.")
        elif budget.unspent < 0:
            self._draft.problems.add(
                "points",
                f"This character has {counted(budget.spent + budget.unspent, 'free point')}, and "
                f"the sheet spends {budget.spent}. Take back {-budget.unspent}. Points from "
                "a culture, background or class are added for you, and are not free points.",
            )

    def _trained(self) -> dict[str, Training]:
        trainings = {
            name: Training(
                given=_shares(self._placed[name]),
                free_points=self._free[name],
                expertise=(*self._expertise[name],),
            )
            for name in [*self._placed, *self._free, *self._expertise]
        }
        return {name: each for name, each in trainings.items() if each.points or each.expertise}


def _shares(points: Counter[str]) -> tuple[Share, ...]:
    return tuple(Share(source, count) for source, count in points.items() if count)
