"""What the builder asks, and what it is told."""

from msgspec import Struct

from rollwright.rules.rulesets.ruleset import Ruleset

_STAGES = {
    **dict.fromkeys(("class", "level"), "Basics"),
    "score": "Abilities",
    **dict.fromkeys(("culture", "background"), "Origin"),
    "pick": "Class skills",
    **dict.fromkeys(("tool", "attack", "spell", "its ability"), "Gear"),
    **dict.fromkeys(("expertise", "spend", "tier", "its tier"), "Training"),
    **dict.fromkeys(("late class", "species", "feature", "save"), "Features"),
}


class Option(Struct, frozen=True):
    """One answer that a question offers."""

    name: str
    detail: str = ""


class Question(Struct, frozen=True, kw_only=True):
    """It is answered with one of `options`, or a number in `numbers`, or else any text."""

    key: str
    prompt: str
    subject: str = ""
    """The weapon, spell or skill that it asks about, if its key does not say."""
    options: tuple[Option, ...] = ()
    numbers: range | None = None
    skip: str | None = None
    """What answering None means. If this is None, the question needs an answer."""
    ability: str | None = None
    """The one whose score is asked for. Text with a sign, as "+2", is then its modifier."""

    @property
    def stage(self) -> str:
        """The part of the build that it belongs to."""
        return _STAGES["score" if self.ability else self.key.removeprefix("own ")]


class Choice(Struct, frozen=True):
    """A question, and how it was answered."""

    question: Question
    answer: str
    """Empty if it was skipped."""

    def answers(self, question: Question) -> bool:
        """Whether this `question` asks the same thing."""
        return (self.question.key, self.question.subject) == (question.key, question.subject)


def stages_in(rules: Ruleset) -> list[str]:
    """The parts of a build under these rules, in order."""
    asked = {
        "Basics": True,
        "Abilities": rules.uses_abilities,
        "Origin": rules.points and (rules.cultures or rules.backgrounds),
        "Class skills": rules.points and rules.classes,
        "Gear": rules.tools or {"attack", "spell"} & {*rules.kinds},
        "Training": True,
        "Features": rules.species or rules.features or (rules.classes and not rules.points),
    }
    return [stage for stage, comes in asked.items() if comes]
