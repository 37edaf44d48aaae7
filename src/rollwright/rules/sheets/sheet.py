"""A legal character, with everything worked out that a check needs."""

import re
from collections.abc import Mapping

from msgspec import Struct

from rollwright.dice.tree import Node, Variable
from rollwright.errors import AmbiguousNameError, NotAllowedError, UnknownNameError, counted, listed
from rollwright.results import Displayed
from rollwright.rules.effects import Effect
from rollwright.rules.rulesets.ruleset import Catalogue, Ruleset, Skill, Tier
from rollwright.values.names import Names, key

_SAVE = re.compile("(.+?)sav(?:e|es|ingthrow)")


class Share(Struct, frozen=True):
    """Some points, and where they came from."""

    source: str
    points: int


class Training(Struct, frozen=True):
    """How good a character is at one thing: a tier, or points and perhaps Expertise."""

    tier: Tier | None = None
    tier_source: str = ""
    given: tuple[Share, ...] = ()
    free_points: int = 0
    expertise: tuple[str, ...] = ()
    """Each source of Expertise. It counts once."""

    @property
    def shares(self) -> tuple[Share, ...]:
        """Every point, by source."""
        return (*self.given, Share("free", self.free_points)) if self.free_points else self.given

    def is_trained(self, rules: Ruleset) -> bool:
        """Whether it is above the default tier of these `rules`, or has a point."""
        return self.tier.rank > plain_rank(rules) if self.tier else self.points > 0

    @property
    def summary(self) -> str:
        """`adept`, or `2 points, Expertise`."""
        if self.tier:
            return self.tier.name
        return counted(self.points, "point") + (", Expertise" if self.expertise else "")

    @property
    def points(self) -> int:
        return sum(share.points for share in self.shares)

    @property
    def point_sources(self) -> str:
        """Where the points came from: `Scholar 1, free 1`."""
        return ", ".join(f"{share.source} {share.points}" for share in self.shares)


class Budget(Struct, frozen=True):
    """A character's free points, and their picks."""

    cap: int
    given: tuple[Share, ...]
    moved: tuple[Share, ...]
    """The points that went past the cap, and so became free."""
    spent: int
    picks: tuple[str, ...]
    """The class picks made."""
    expertise_left: int

    @property
    def earned(self) -> tuple[Share, ...]:
        return self.given + self.moved

    @property
    def unspent(self) -> int:
        return sum(share.points for share in self.earned) - self.spent


class Sheet(Displayed, frozen=True, kw_only=True, dict=True):
    """One character. The mappings are keyed by names as they are shown."""

    name: str
    rules: Ruleset
    level: int
    classes: Mapping[str, int]
    species: str | None
    culture: str | None
    background: str | None
    scores: Mapping[str, int]
    """Only those that the file gives as scores."""
    modifiers: Mapping[str, int]
    tools: Mapping[str, tuple[str, ...]]
    """The tools owned, each with the parts that it lacks."""
    skills: Names[Skill]
    """All that this character can roll."""
    trained: Mapping[str, Training]
    budget: Budget | None
    features: tuple[Effect, ...]
    """Permanent effects. One that only gives tiers does nothing more."""
    offers: tuple[str, ...]
    """Features that the character's class or origins offer, and that the sheet does not list."""
    catalogue: Catalogue
    """The ruleset's classes and origins, with the sheet's own."""
    is_stat_block: bool
    """Whether it gives final bonuses, as for an NPC."""
    grants: tuple[str, ...]
    """The sources of its grants."""
    notes: tuple[str, ...]
    """What is legal but worth knowing, such as unspent points."""

    def __repr__(self) -> str:
        return f"<Sheet {self.name}: {self.rules.name}, level {self.level}>"

    def training(self, skill: Skill) -> Training:
        """How good the character is at a `skill`."""
        if found := self.trained.get(skill.name):
            return found
        if self.is_stat_block:
            return Training(stat_tier(Variable("modifier"), self.rules, trained=False))
        return Training(
            self.rules.save_tiers[0] if skill.kind == "save" else self.rules.default_tier
        )

    def ability_text(self, name: str) -> str:
        """The modifier of the ability of this `name`, and any other score: `+3 (16)`."""
        modifier = self.modifiers[name]
        score = self.scores.get(name, modifier)
        return f"{modifier:+}" if score == modifier else f"{modifier:+} ({score})"

    def kit_text(self, tool: str) -> str:
        """What is wrong with a `tool`, if anything."""
        if tool not in self.tools:
            return "not owned"
        return f"missing {listed(self.tools[tool])}" if self.tools[tool] else ""

    def find(self, name: str) -> Skill:
        """What this character would roll for a `name` or the start of one."""
        refuse_unrolled(name, self.skills, self.rules)
        try:
            return self.skills.find(name)
        except AmbiguousNameError as error:
            # An ability's first three letters are its usual short name, whatever else starts so.
            abilities = [*filter(None, map(self.rules.abilities.get, error.candidates))]
            if len(abilities) == 1 and len(key(name)) == 3:
                return abilities[0]
            raise
        except UnknownNameError as error:
            if self.rules.save_tiers and (short := _SAVE.fullmatch(key(name))):
                return self.skills.exact(f"{self.rules.abilities.find(short[1]).name} Save")
            raise error.after(f"{self.name}:") from None


def plain_rank(rules: Ruleset) -> int:
    return rules.default_tier.rank if rules.default_tier else 0


def stat_tier(adds: Node, rules: Ruleset, *, trained: bool) -> Tier:
    """A stat block's line, as a tier with no name."""
    return Tier("", plain_rank(rules) + trained, adds, None)


def refuse_unrolled(name: str, skills: Names[Skill], rules: Ruleset) -> None:
    """Refuse the name of an ability that the rules know but never roll."""
    if (ability := rules.abilities.get(name)) and not skills.get(name):
        raise NotAllowedError(
            f"{rules.name} offers only {listed(rules.kinds)} checks, and {ability.name} is an "
            "ability. Name a skill instead."
        )
