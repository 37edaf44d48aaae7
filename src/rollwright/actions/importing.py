"""Characters who come in files: our own sheets, other tools' exports, and rosters."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from rollwright.actions.action import GM, Action, Later
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Token
from rollwright.arguments import About, ForPlayers, LocalOnly, Result, copied
from rollwright.campaign.links import hand_over
from rollwright.campaign.play.arrivals import Arrivals, admit
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError
from rollwright.files.contents import AnyFile, FileContents
from rollwright.rules.importing.findings import Finding, Found
from rollwright.rules.importing.reading import findings_in
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.values.names import key

_ONLY_A_CHARACTER = "This is an NPC's stat block. Choose your own character's file."


class _Arriving(Action[Result], frozen=True, kw_only=True):
    npcs: Annotated[bool, About("Add them all as NPCs.")] = False
    replace: Annotated[bool, About("Update those who are already there.")] = False
    skip_refused: Annotated[bool, About("Import the rest, if some files or rows are refused.")] = (
        False
    )
    dry_run: Annotated[bool, ForPlayers("Only say what would happen.")] = False

    def admitted(self, state: State, findings: Sequence[Finding]) -> Arrivals:
        with state.trial(self.dry_run):
            arrivals = admit(
                state,
                findings,
                npcs=self.npcs,
                updating=self.replace,
                skip_refused=self.skip_refused,
            )
        arrivals.is_trial = self.dry_run
        return arrivals


class AddFiles(_Arriving[Arrivals], frozen=True):
    """Add the characters in some files: all of them, or none."""

    sheets: Annotated[Sequence[AnyFile], LocalOnly("The files.", "FILE")]

    def run(self, state: State, actor: Actor) -> Arrivals:
        return self.admitted(state, findings_in(self.sheets, state.rules))


class Admit(_Arriving[Arrivals], frozen=True):
    """Add characters, who were found in uploads. No route takes this from outside."""

    open_to = (*GM, "invitation")
    findings: Annotated[Sequence[Finding], ForPlayers("What the files hold.")]
    token: Token

    def run(self, state: State, actor: Actor) -> Arrivals:
        if actor.is_gm or actor.link is None:
            return self.admitted(state, self.findings)
        if len(self.findings) != 1:
            raise NotAllowedError(
                f"An invitation is for one character, and this has {len(self.findings):,}. "
                "Keep only your own, or give the file to the GM."
            )
        # This comes first, since adding an NPC would tell whether the GM has one of that name.
        if isinstance(found := self.findings[0], Found) and found.description.challenge is not None:
            raise NotAllowedError(_ONLY_A_CHARACTER)
        if isinstance(found, Found) and (
            known := state.characters.get(key(found.description.name))
        ):
            raise NotAllowedError(
                f"{known.name} is already in the party. If that is you, ask the GM for your link, "
                "and give them the file. Otherwise, rename your character and save it again."
            )
        arrivals = self.admitted(state, self.findings)
        if arrivals.imports.characters[0].sheet.is_stat_block:
            raise NotAllowedError(_ONLY_A_CHARACTER)
        if not self.dry_run:
            hand_over(state, actor.link.token, arrivals[0].who, self.token)
        return arrivals


class UploadFiles(_Arriving[Admit], frozen=True):
    """Add the characters in some files: sheets, Foundry or D&D Beyond exports, and rosters.

    It takes the GM's link, or an invitation, which becomes the link of its one character.
    """

    open_to = (*GM, "invitation")
    is_slow = True
    changes_campaign = False
    files: Annotated[Sequence[FileContents], ForPlayers("The files.")]
    token: Token = None

    def run(self, state: State, actor: Actor) -> Later[Admit]:
        return partial(self._read, state.rules)

    def _read(self, rules: Ruleset) -> Admit:
        return copied(Admit, self, findings=findings_in(self.files, rules))
