"""Turns proficiencies into tiers, or into one point each."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from rollwright.rules.importing.description import BACKGROUND, CLASS, Proficiency
from rollwright.rules.importing.fifth_edition import tier_for
from rollwright.rules.rulesets.ruleset import CharacterClass, Ruleset, Skill
from rollwright.rules.sheets.shape import GrantEntry, SheetFile

Proficiencies = Mapping[Skill, Proficiency]
UNRECORDED = "Other training"


def with_tiers(
    file: SheetFile, rules: Ruleset, held: Proficiencies, taught: Collection[Skill]
) -> SheetFile:
    """What is past a tier's number of picks becomes a grant."""
    tiers, granted = dict(file.tiers), dict[str, str]()
    picked = Counter(tiers.values())
    for skill, proficiency in held.items():
        tier = tier_for(rules, expertise=proficiency.multiple >= 2)
        stated = rules.tiers.get(tiers.get(skill.name, ""))
        is_given = skill in taught and proficiency.multiple < 2
        if tier is None or is_given or (stated and stated.rank >= tier.rank):
            continue
        has_room = tier.picks is None or picked[tier.name] < tier.picks
        (tiers if has_room else granted)[skill.name] = tier.name
        picked[tier.name] += has_room
    grants = [GrantEntry(source=UNRECORDED, tiers=granted, imported=True)] * bool(granted)
    return replace(file, tiers=dict(sorted(tiers.items())), grants=(*grants, *file.grants))


def with_points(
    file: SheetFile,
    classes: Sequence[tuple[CharacterClass, int]],
    untaught: Proficiencies,
    experts: Sequence[Skill],
) -> SheetFile:
    """Each of the `untaught` becomes a class pick, or else a grant."""
    first = classes[0][0] if classes else None
    picks = file.class_skills or (_picks(first, untaught) if first else ())
    slots = sum(at <= level for each, level in classes for at in each.expertise)
    points: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for skill, proficiency in untaught.items():
        if skill.name not in picks:
            named = {CLASS: "Class training", BACKGROUND: file.background}
            points[named.get(proficiency.source, proficiency.source) or UNRECORDED][skill.name] = 1
    names = tuple(each.name for each in experts)
    grants = [GrantEntry(source=name, points=each, imported=True) for name, each in points.items()]
    if names[slots:]:
        grants.append(GrantEntry(source="Other Expertise", expertise=names[slots:], imported=True))
    return replace(
        file, class_skills=picks, expertise=names[:slots], grants=(*grants, *file.grants)
    )


def _picks(first: CharacterClass, untaught: Proficiencies) -> tuple[str, ...]:
    """Those that the file records as the class's come first, then those of unknown source."""
    fitting = [
        each
        for each in untaught
        if (each in first.skills if first.skills else each.kind == "skill")
    ]
    fitting.sort(key=lambda each: {CLASS: 0, "": 1}.get(untaught[each].source, 2))
    return tuple(sorted(each.name for each in fitting[: first.picks]))
