"""What a change did to a character."""

from msgspec import Struct

from rollwright.results import Logged
from rollwright.rules.checks.ratings import Rating, ratings
from rollwright.rules.effects import Effect
from rollwright.rules.sheets.sheet import Sheet


class Difference(Struct, frozen=True):
    """One thing on a sheet that changed."""

    what: str
    before: str
    after: str


class SheetChange(Logged, frozen=True):
    """A character before and after a change."""

    before: Sheet
    after: Sheet
    effects: tuple[Effect, ...] = ()
    """Those on the character, in a campaign."""

    @property
    def differences(self) -> tuple[Difference, ...]:
        before, after = _facts(self.before), _facts(self.after)
        pairs = (
            (what, before.get(what, "none"), after.get(what, "none")) for what in after | before
        )
        return tuple(Difference(what, old, new) for what, old, new in pairs if old != new)


class SheetChanges(list[SheetChange]):
    """One change, for each character that it was made to."""


def _facts(sheet: Sheet) -> dict[str, str]:
    facts = {
        "Level": str(sheet.level),
        "Class": ", ".join(f"{name} {level}" for name, level in sheet.classes.items()) or "none",
        "Species": sheet.species or "none",
        "Features": ", ".join(each.name for each in sheet.features) or "none",
        "Culture": sheet.culture or "none",
        "Background": sheet.background or "none",
    }
    for name in sheet.modifiers:
        facts[name] = sheet.ability_text(name)
    for rating in ratings(sheet).values():
        name = rating.skill.name
        facts[f"{name} rolls" if rating.skill.kind == "ability" else name] = _standing(
            sheet, rating
        )
    if sheet.budget:
        facts["Cap"] = str(sheet.budget.cap)
        facts |= {f"Points {each.source}": str(each.points) for each in sheet.budget.moved}
        facts["Free points left"] = str(sheet.budget.unspent)
    return facts


def _standing(sheet: Sheet, rating: Rating) -> str:
    kit = sheet.kit_text(rating.skill.name) if rating.skill.kind == "tool" else ""
    training = rating.training
    tier = training.tier.name if training.tier else ""
    parts = [tier, training.point_sources, "Expertise" if training.expertise else "", kit]
    details = ", ".join(filter(None, parts))
    return f"{rating.adds} ({details})" if details else rating.adds
