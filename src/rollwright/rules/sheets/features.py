"""Works out what a character has from their classes, origins and grants, beside their skills."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rollwright.arguments import copied
from rollwright.dice.tree import Number, Sum, Variable, labelled
from rollwright.rules.effects import Effect
from rollwright.rules.rulesets.ruleset import CharacterClass, Origin, Skill
from rollwright.rules.rulesets.shape import FeatureEntry
from rollwright.rules.sheets.draft import Draft
from rollwright.rules.sheets.sheet import Training, stat_tier
from rollwright.values.names import Names

Classes = Sequence[tuple[CharacterClass, int]]


def held_and_offered(
    draft: Draft, classes: Classes, origins: Sequence[Origin]
) -> tuple[list[FeatureEntry], list[str]]:
    rules = draft.rules
    due = [name for each in origins for name in each.features]
    due += [name for each, level in classes for name, at in each.features.items() if at <= level]
    offered = [name for each, level in classes for name, at in each.offers.items() if at <= level]
    listed = draft.problems.each("features", draft.file.features, rules.features.exact)
    lost = draft.problems.each("lost_features", draft.file.lost_features, rules.features.exact)
    due = [name for name in due if rules.features.exact(name) not in lost]
    names = [*(due if rules.settings.features == "automatic" else ()), *(e.name for e in listed)]
    held = [*map(rules.features.exact, dict.fromkeys(names))]
    return held, [name for name in dict.fromkeys([*due, *offered]) if name not in names]


def granted_features(draft: Draft, skills: Names[Skill]) -> Iterator[Effect]:
    for grant, where in draft.grants():
        if grant.uses or grant.until:
            draft.problems.add(where, "A grant lasts for good. For a while, add an effect.")
        named = draft.problems.each(f"{where}.skills", grant.skills, _finder(draft, skills))
        if grant.does_something:
            yield copied(Effect, grant, name=grant.source, skills=(*(e.name for e in named),))


def _finder(draft: Draft, skills: Names[Skill]) -> Callable[[str], Skill]:
    return Names("skill", [*skills, *draft.rules.abilities]).exact


def save_training(draft: Draft, classes: Classes) -> dict[str, Training]:
    """Those that the sheet names take the place of the starting class's."""
    rules, named = draft.rules, draft.file.saves
    if named and not rules.save_tiers:
        draft.problems.add("saves", f"{rules.name} has no saves. Remove this.")
    source, abilities = "chosen", [*draft.problems.each("saves", named or (), rules.abilities.find)]
    if named is None and classes:
        source, abilities = classes[0][0].name, [*map(rules.abilities.exact, classes[0][0].saves)]
    saves = filter(None, (rules.save_of(each.name) for each in abilities))
    return {
        each.name: Training(rules.save_tiers[1], source) for each in saves if each.kind == "save"
    }


def stat_block(
    draft: Draft, skills: Names[Skill], modifiers: Mapping[str, int]
) -> dict[str, Training]:
    """Each bonus is final. It holds its usual ability's modifier, for which another can stand."""
    trained = {}
    for skill, bonus, _ in draft.resolved("bonuses", draft.file.bonuses or {}, skills.exact):
        adds = labelled(Number(bonus), "Stat block")
        if skill.abilities and skill.kind != "tool":
            rest = bonus - max(modifiers[each] for each in skill.abilities)
            adds = Sum((Variable("modifier"), labelled(Number(rest), "Stat block")))
        trained[skill.name] = Training(stat_tier(adds, draft.rules, trained=True), "stat block")
    return trained
