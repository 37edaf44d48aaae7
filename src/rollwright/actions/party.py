"""Who is in the campaign."""

from functools import partial
from os import PathLike
from pathlib import Path
from typing import Annotated

from rollwright.actions.action import GM, PLAYERS, Action, Later, Query
from rollwright.actions.actor import Actor
from rollwright.actions.fields import SheetText, Who
from rollwright.arguments import About, LocalOnly
from rollwright.campaign.log.facts import Joined, Left
from rollwright.campaign.play.dependants import refuse_if_relied_on
from rollwright.campaign.play.party import (
    Grid,
    Member,
    MemberList,
    TextFile,
    grid_of,
    join_from_text,
    member_of,
    replace_sheet,
    sheet_files,
)
from rollwright.campaign.play.requests import stop_waiting_for
from rollwright.campaign.state import Character, State, owned
from rollwright.errors import NotAllowedError, listed
from rollwright.files.contents import FileContents, TableFormat
from rollwright.files.writing import new_files
from rollwright.remedies import Remedy
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.values.names import PARTY, key


class AddSheet(Action[Joined], frozen=True):
    """Add a sheet that is in no file. It must give a name, and name the campaign's rules."""

    open_to = GM
    sheet: SheetText

    def run(self, state: State, actor: Actor) -> Joined:
        return join_from_text(state, self.sheet)


class ReplaceSheet(Action[Joined], frozen=True):
    """Give a character a new sheet. They keep their purse, effects, projects and link."""

    open_to = GM
    who: Annotated[str, About("The character.")]
    sheet: SheetText

    def run(self, state: State, actor: Actor) -> Joined:
        joined = replace_sheet(state, state.character(self.who), self.sheet)
        refuse_if_relied_on(state, state.character(joined.who), state.projects.all())
        return joined


class ShowSheetFile(Query[TextFile], frozen=True):
    """See a character's sheet as a file, comments and all."""

    open_to = PLAYERS
    who: Who = None

    def run(self, state: State, actor: Actor) -> TextFile:
        *_, own = sheet_files([state.character(self.who)], state.rules).items()
        return TextFile(*own)


class RemoveCharacter(Action[Left], frozen=True):
    """Remove a character, with their purse and effects."""

    open_to = GM
    who: Annotated[str, About("The character.", "WHO")]

    def run(self, state: State, actor: Actor) -> Left:
        name = state.character(self.who).name
        if busy := [each.name for each in state.projects.all() if each.is_owed_work_by(name)]:
            raise NotAllowedError(
                f"{name} has not finished {listed(busy)}.",
                Remedy("Use {projects.set(who)}, {projects.set(leave)} or {projects.abandon()}."),
            )
        if paid := [e.name for e in state.projects.all() if e.is_unfinished and e.payer == name]:
            raise NotAllowedError(
                f"{name} pays for {listed(paid)}.", Remedy("Change that with {projects.set(pay)}.")
            )
        copper = state.purse(name)
        for effect in state.effects_on(name):
            state.effects.delete(owned(name, effect.name))
        for records in (state.purses, state.time_left, state.characters):
            records.delete(key(name))
        left = state.record(Left(name, copper))
        stop_waiting_for(state, name)
        return left


class ShowMember(Query[Member], frozen=True):
    """See a character's sheet, purse and effects."""

    open_to = PLAYERS
    who: Who = None

    def run(self, state: State, actor: Actor) -> Member:
        return member_of(state, state.roller(self.who) if self.who else state.character(None))


class ListMembers(Query[MemberList], frozen=True):
    """List the party, with their purses and effects."""

    open_to = GM

    def run(self, state: State, actor: Actor) -> MemberList:
        return MemberList(member_of(state, each) for each in state.characters.all())


class ShowGrid(Query[Grid], frozen=True):
    """See who is best at what."""

    open_to = GM

    def run(self, state: State, actor: Actor) -> Later[Grid]:
        return partial(grid_of, [member_of(state, each) for each in state.party()])


class ExportSheets(Query[list[Path]], frozen=True):
    """Write characters out as new sheet files. House rules are written beside them."""

    who: Annotated[str, About("One character, if not the party.", "WHO")] = PARTY
    folder: Annotated[str | PathLike[str], LocalOnly("Where to write them.", "FOLDER")] = "."

    def run(self, state: State, actor: Actor) -> Later[list[Path]]:
        return partial(self._write, state.members(self.who), state.rules)

    def _write(self, characters: list[Character], rules: Ruleset) -> list[Path]:
        return new_files(self.folder, sheet_files(characters, rules))


class ShowRoster(Query[FileContents], frozen=True):
    """Write the party as a roster, which imports back."""

    open_to = GM
    form: Annotated[TableFormat, About("The kind of file.")] = "csv"
    empty: Annotated[bool, About("Give only the headings, as a template.")] = False

    def run(self, state: State, actor: Actor) -> Later[FileContents]:
        from rollwright.rules.importing.roster_writing import roster_of  # slow to import

        party = [] if self.empty else state.characters.all()
        rows = [(state.sheet(each), each.sheet, state.purse(each.name)) for each in party]
        return partial(roster_of, rows, state.rules, self.form)
