"""Works out a character's tiers from their choices and grants."""

from collections import Counter
from collections.abc import Sequence

from rollwright.errors import counted
from rollwright.rules.rulesets.ruleset import Origin, Skill, Tier
from rollwright.rules.rulesets.shape import FeatureEntry
from rollwright.rules.sheets.draft import Draft
from rollwright.rules.sheets.sheet import Training, plain_rank, refuse_unrolled
from rollwright.values.names import Names


def tier_training(
    draft: Draft, skills: Names[Skill], features: Sequence[FeatureEntry], origins: Sequence[Origin]
) -> dict[str, Training]:
    rules = draft.rules

    def find(name: str) -> Skill:
        refuse_unrolled(name, skills, rules)
        return skills.exact(name)

    def tiers_in(section: str, table: dict[str, str]) -> dict[str, Tier]:
        return {
            skill.name: tier
            for skill, name, where in draft.resolved(section, table, find)
            for tier in draft.problems.each(where, [name], rules.tiers.exact)
        }

    chosen = tiers_in("tiers", draft.file.tiers)
    for section, rolls in (("attacks", draft.file.attacks), ("spells", draft.file.spells)):
        named = {name: roll.tier for name, roll in rolls.items() if roll.tier and skills.get(name)}
        for name, tier in tiers_in(section, named).items():
            if chosen.setdefault(name, tier) != tier:
                draft.problems.add(
                    "tiers", f"{name} has a different tier under [{section}]. Keep one of the two."
                )
    _check_picks(draft, Counter(tier.name for tier in chosen.values()))

    trained = {name: Training(tier, "chosen") for name, tier in chosen.items()}
    gifts = [(each.name, each.tiers, "features") for each in features]
    for taught in (tier.name for tier in rules.tiers if tier.rank == plain_rank(rules) + 1):
        gifts += [(e.name, {skill.name: taught for skill in e.skills}, e.name) for e in origins]
    gifts += [(each.source, each.tiers, f"{where}.tiers") for each, where in draft.grants()]
    for source, tiers, where in gifts:
        for name, tier in tiers_in(where, tiers).items():
            held = trained[name].tier if name in trained else rules.default_tier
            if held is None or tier.rank > held.rank:
                trained[name] = Training(tier, source)
            elif name not in trained and tier != held:
                draft.notes.append(
                    f"{source} cannot make {name} {tier.name}: the highest tier wins. "
                    "Put it under [tiers]."
                )
    return trained


def _check_picks(draft: Draft, picked: Counter[str]) -> None:
    for tier in draft.rules.tiers:
        if tier.picks is None:
            continue
        spare = tier.picks - picked[tier.name]
        if spare < 0:
            draft.problems.add(
                "tiers",
                f"These rules allow {counted(tier.picks, f'{tier.name} pick')}, and the sheet has "
                f"{picked[tier.name]}. Remove {-spare}, or record what a feature gave "
                "as a grant.",
            )
        elif spare:
            draft.notes.append(f"{counted(spare, f'{tier.name} pick')} not yet made.")
