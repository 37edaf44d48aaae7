"""What a character keeps when they are imported again: all that was done to their sheet here."""

from msgspec.structs import asdict, replace

from rollwright.dice.tree import variables_in
from rollwright.errors import counted
from rollwright.files.reading import Problems, read
from rollwright.files.toml import parse_toml
from rollwright.rules.rulesets.ruleset import variable_name
from rollwright.rules.rulesets.shape import CatalogueEntries
from rollwright.rules.sheets.shape import SheetFile
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import key

_KEPT = (
    *("species", "culture", "background", "tools", "lost_tools", "features", "lost_features"),
    *("starting_scores", "starting_modifiers", "attacks", "spells", "missing_parts"),
    "tool_abilities",
)


def keys_of(text: str) -> SheetFile:
    """Of a legal sheet."""
    return read(SheetFile, parse_toml(text, ""), Problems(""))


def carried_over(earlier: SheetFile, stated: SheetFile) -> SheetFile:
    """What the new file `stated` comes first."""
    kept = {name: getattr(stated, name) or getattr(earlier, name) for name in _KEPT}
    sources = {key(each.source) for each in stated.grants}
    grants = (e for e in earlier.grants if not e.imported and key(e.source) not in sources)
    own = {
        section: getattr(earlier.own, section) | entries
        for section, entries in asdict(stated.own).items()
    }
    return replace(stated, **kept, own=CatalogueEntries(**own), grants=(*stated.grants, *grants))


def with_choices(
    file: SheetFile, new: Sheet, earlier: SheetFile, before: Sheet, left_out: list[str]
) -> SheetFile:
    """Make the player's picks and spend their points again, as far as the `new` sheet has room."""
    if not (new.budget and new.rules.points and before.budget):
        return file
    first = next(map(new.catalogue.classes.exact, new.classes), None)
    allowed = [each.name for each in first.skills or new.rules.skills] if first else []
    # Picks that were imported cannot be told from those made here, so the file's come first.
    again = [each for each in before.budget.picks if each in allowed][: first.picks if first else 0]
    picks = file.class_skills or tuple(again)
    points = {}
    for name, training in before.trained.items():
        given = new.trained[name].points if name in new.trained else 0
        room = max(new.budget.cap - given - (name in picks[len(file.class_skills) :]), 0)
        points[name] = min(training.free_points, room)
        if not file.points and (back := training.free_points - points[name]):
            left_out.append(f"{counted(back, 'free point')} in {name}: it is full, so spend again.")
    # Free points come from an ability as it was at creation.
    dated = {new.rules.abilities.find(each).name for each in _starting(file)}
    pays = variables_in(new.rules.points.at_creation)
    starting = {
        name: modifier
        for name, modifier in before.modifiers.items()
        if variable_name(name) in pays and name not in dated and modifier != new.modifiers[name]
    }
    return replace(
        file,
        class_skills=picks,
        expertise=file.expertise or earlier.expertise[: new.budget.expertise_left],
        points=file.points or {name: spent for name, spent in points.items() if spent},
        starting_modifiers=file.starting_modifiers | starting,
    )


def _starting(file: SheetFile) -> list[str]:
    return [*file.starting_scores, *file.starting_modifiers]
