"""What the GM lets players do alone."""

from rollwright.results import Displayed


class Permissions(Displayed, frozen=True):
    """What players may do without the GM."""

    typed_dice: bool = True
    level_up: bool = True
    add_effects: bool = True
    work_on_projects: bool = True


DEEDS = {
    "typed_dice": "enter dice rolled by hand",
    "level_up": "level up",
    "add_effects": "add effects to their characters",
    "work_on_projects": "work on projects between downtimes",
}
"""Each permission, as it follows "Players may"."""
