"""What the GM lets players do alone."""

from typing import Literal, TypeAlias

from rollwright.results import Displayed

Permission: TypeAlias = Literal["typed_dice", "level_up", "add_effects", "work_on_projects"]


class Permissions(Displayed, frozen=True):
    """What players may do without the GM."""

    typed_dice: bool
    level_up: bool
    add_effects: bool
    work_on_projects: bool


PERMISSIONS: dict[Permission, str] = {
    "typed_dice": "enter dice rolled by hand",
    "level_up": "level up",
    "add_effects": "add effects to their characters",
    "work_on_projects": "work on projects between downtimes",
}
"""Each permission, as it follows "Players may"."""
