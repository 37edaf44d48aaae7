"""Suggests names as they are typed, from those that the seat can use."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias, get_args

from rollwright.actions.action import PLAYERS, Query
from rollwright.actions.actor import Actor
from rollwright.arguments import ForPlayers, OwnCharacter
from rollwright.campaign.state import State
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import PARTY, Named, key

Topic: TypeAlias = Literal[
    "character",
    "roller",
    "project",
    "skill",
    "ability",
    "dc",
    "effect",
    "held",
    "template",
    "npc",
    "helper",
    "partner",
]


class Suggestions(list[str]):
    """Names in full, in their usual order."""


class Suggest(Query[Suggestions], frozen=True):
    """Suggest names that start with what has been typed."""

    open_to = PLAYERS
    topic: Annotated[Topic, ForPlayers(f"One of: {', '.join(get_args(Topic))}.")]
    typed: Annotated[str, ForPlayers("The start of the name.")] = ""
    who: Annotated[str | None, OwnCharacter("Whose skills, if not the party's.")] = None

    def run(self, state: State, actor: Actor) -> Suggestions:
        members = state.members(self.who or PARTY) if len(state.characters) else []
        if self.topic in ("character", "roller"):
            npcs = state.npcs.all() if actor.is_gm and self.topic == "roller" else []
            names = [each.name for each in (*members, *npcs)]
            return starting(self.typed, names + [PARTY] * actor.is_gm)
        if self.topic in ("npc", "helper", "partner"):
            npcs = state.npcs.all() if actor.is_gm and self.topic != "partner" else []
            party = state.characters.all() if self.topic != "npc" else []
            return starting(
                self.typed, (e.name for e in (*party, *npcs) if key(e.name) != key(self.who or ""))
            )
        if self.topic == "project":
            return starting(self.typed, (each.name for each in state.projects.all()))
        known = names_in(self.topic, state.rules, map(state.sheet, members))
        if self.topic in ("effect", "held"):
            held = (effect.name for each in members for effect in state.effects_on(each.name))
            return starting(self.typed, [*held, *known])
        return starting(self.typed, known)


def names_in(topic: Topic, rules: Ruleset, sheets: Iterable[Sheet]) -> list[str]:
    """Those that need no campaign."""
    named: dict[Topic, Iterable[Named]] = {
        "skill": (skill for sheet in sheets for skill in sheet.skills),
        "ability": rules.abilities,
        "dc": rules.difficulties,
        "effect": rules.effects,
        "held": (each for sheet in sheets for each in sheet.features if each.optional),
        "template": rules.templates,
    }
    return [each.name for each in named.get(topic, ())]


def starting(typed: str, names: Iterable[str]) -> Suggestions:
    return Suggestions(name for name in dict.fromkeys(names) if key(name).startswith(key(typed)))
