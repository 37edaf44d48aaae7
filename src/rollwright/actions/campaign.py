"""A campaign's file: opening, creating and copying it."""

from os import PathLike
from pathlib import Path
from typing import Self, TextIO, TypeAlias

from rollwright.actions.actor import OWNER, Actor
from rollwright.actions.methods import Method
from rollwright.actions.rules import AdoptRules
from rollwright.actions.seat import Seat
from rollwright.arguments import checked
from rollwright.campaign.copies import exports
from rollwright.campaign.copies.snapshot import Progress, unwatched
from rollwright.campaign.links import Link
from rollwright.campaign.opening import creating
from rollwright.campaign.store import Store
from rollwright.files.writing import make_private, new_text_file
from rollwright.rules.rulesets.loading import AnyRules, as_ruleset
from rollwright.values.names import key, unknown_name

File: TypeAlias = str | PathLike[str]


class Campaign(Seat):
    """An open campaign file. Each call is saved whole before it returns, or changes nothing.

    It has all the methods of a `Seat`, with no limit on who may use them.
    """

    adopt = Method(AdoptRules)

    def __init__(self, store: Store) -> None:
        super().__init__(store, OWNER)
        self.path = store.path

    @classmethod
    @checked
    def open(cls, path: File) -> Self:
        """Open the campaign at `path`. A wrong path never creates one."""
        return cls(Store(Path(path)))

    @classmethod
    @checked
    def new(cls, path: File, rules: AnyRules, *, name: str = "") -> Self:
        """Create a campaign at `path`, with its own copy of these `rules`, and perhaps a `name`."""
        ruleset = as_ruleset(rules)
        with creating(Path(path)) as state:
            state.keep_rules(ruleset)
            state.rename(name)
        return cls.open(path)

    @classmethod
    @checked
    def from_export(cls, export: File, path: File, *, progress: Progress = unwatched) -> Self:
        """Create a campaign at `path` from an `export`. `progress` is told the share done."""
        exports.import_archive(Path(export), Path(path), progress)
        return cls.open(path)

    @staticmethod
    @checked
    def restore(backup: File, path: File) -> Path | None:
        """Make the campaign at `path` what the `backup` holds. An export serves as a backup too.

        The campaign can be in use, damaged or gone. What is replaced is kept in a new file beside
        it, whose path is returned.
        """
        from rollwright.campaign.copies.backups import restore  # slow to import

        return restore(Path(backup), Path(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the file, for every seat."""
        self._store.close()

    @checked
    def seat(self, holder: str | Link) -> Seat:
        """Act as someone else would at the web table, until their link is revoked.

        holder: A character's whole name, for their player's seat. Or any link, or its token.
        """
        if isinstance(holder, str):
            links = self.links.all()
            own = [link for link in links if link.who and key(link.who) == key(holder)]
            if not (found := own or [link for link in links if link.token == holder]):
                raise unknown_name("character", holder, [link.who for link in links if link.who])
            holder = found[0]
        return Seat(self._store, Actor(holder))

    @checked
    def backup(self, path: File, *, progress: Progress = unwatched) -> None:
        """Write a copy to a new `path`, even during play. `progress` is told the share done."""
        from rollwright.campaign.copies.backups import back_up

        back_up(self._store, Path(path), progress)

    def export(self, file: File | TextIO, *, progress: Progress = unwatched) -> None:
        """Write everything as JSON, secrets included. `progress` is told the share done.

        file: A new path, or an open stream.
        """
        if not isinstance(file, str | PathLike):
            make_private(file)
            exports.export(self._store, file, progress)
            return
        with new_text_file(file, private=True) as stream:
            exports.export(self._store, stream, progress)
