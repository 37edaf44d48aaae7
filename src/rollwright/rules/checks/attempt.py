"""What a player asks for."""

from collections.abc import Sequence
from typing import Annotated

from rollwright.arguments import About, ForPlayers, LocalOnly
from rollwright.rules.effects import Effect
from rollwright.rules.modifiers import ModifierKeywords, Modifiers
from rollwright.rules.rulesets.loading import AnyRules
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import Texts

SkillField = Annotated[Texts | None, ForPlayers("What is rolled. Of several, the best.", "SKILL")]


class Situation(Modifiers, frozen=True, kw_only=True):
    """What a check and a request for one share."""

    ability: Annotated[str | None, ForPlayers("Use this ability, and not the usual.", "A")] = None


class Circumstances(Situation, frozen=True, kw_only=True):
    """All that decides a check, besides who rolls what."""

    force: Annotated[bool, About("Overrule a missing requirement, as the GM.")] = False
    use: Annotated[Texts, ForPlayers("Use this optional effect.", "EFFECT")] = ()
    helper: Annotated[str | None, ForPlayers("Who helps, which gives advantage.", "WHO")] = None
    rules: Annotated[AnyRules | None, LocalOnly("The ruleset for a bare bonus.", "RULES")] = None
    effects: Annotated[Sequence[Effect], LocalOnly("Effects, which count where they apply.")] = ()


class Options(ModifierKeywords, total=False):
    """The fields of `Circumstances`, as keyword arguments."""

    ability: str | None
    force: bool
    use: Texts
    helper: str | None
    rules: AnyRules | None
    effects: Sequence[Effect]


class Trial(Circumstances, frozen=True, kw_only=True):
    """What a check and a side of a contest can have, and work on a project cannot."""

    passive: Annotated[bool, About("Take the passive score, and roll nothing.")] = False
    times: Annotated[int, About("Roll for so many alike.", "N")] = 1


class Attempt(Trial, frozen=True):
    """Who tries what, and in what circumstances."""

    who: Annotated[Sheet | int | str, About("A sheet, a bare bonus, or in a campaign a name.")]
    skill: SkillField = None
