"""Judges a check that was stored, from its terms alone."""

from msgspec.structs import replace

from rollwright.dice.parser import parse
from rollwright.errors import NotAllowedError
from rollwright.rules.checks.check import Check, chances_at, verdict_on
from rollwright.rules.checks.check_die import replayed
from rollwright.rules.judging.falls import Counts, Falls, Shown, shown_by, unrolled
from rollwright.rules.rulesets.ruleset import Ruleset


def falls_of(check: Check, counts: Counts) -> Falls:
    """Its dice, as they were before they fell."""
    die, *added = (parse(term.expression)[0] for term in check.terms)
    return Falls(die, tuple(added), counts, unrolled(counts) if check.is_passive else None)


def shown_in(check: Check, counts: Counts) -> Shown:
    if check.is_passive:
        return unrolled(counts)
    term = check.terms[0]
    is_plain = all(not (die.rerolled or die.exploded) for die in term.dice)
    faces = [die.face for die in term.dice] if is_plain else replayed(term).first_faces
    return shown_by(term.value, faces, counts)


def refuse_other_rules(check: Check, rules: Ruleset) -> None:
    """Judged by rules of another kind, it would get a verdict that means nothing."""
    scale, named = rules.scale, [each.name for each in check.named_degrees]
    is_judged_alike = named == [each.name for each in scale.degrees] if named else scale.takes_dc
    is_rated_alike = (check.rating is not None) == rules.check.has_rating
    is_ranked_alike = (check.rolls_under, check.by_margin) == (scale.rolls_under, scale.by_margin)
    if not (is_judged_alike and is_rated_alike and is_ranked_alike):
        raise NotAllowedError(
            f"That roll was not judged as {rules.name} now judges rolls. Roll afresh."
        )


def rejudged(check: Check, rules: Ruleset, dc: int | None) -> Check:
    """With the verdict and the chances that its dice have at this DC."""
    if (target := rules.target(dc, check.rating)) is None or check.total is None:
        return check
    counts = rules.scale.counts
    return replace(
        check,
        **chances_at(target, rules, falls_of(check, counts)),
        **verdict_on(target, check.total, lambda: shown_in(check, counts)),
    )
