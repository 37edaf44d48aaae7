"""`log`, `undo`, `redo`, `amend` and `settle`."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TextIO

import click

from rollwright.actions.amendments import Amend
from rollwright.actions.contests import Settle
from rollwright.actions.log import FindLatest, ReadLog, Tell, every_entry
from rollwright.actions.undoing import FindNextToRedo, FindNextToUndo, Redo, Undo
from rollwright.campaign.log.reading import PAGE, Entry
from rollwright.cli.framework import Command
from rollwright.cli.from_actions import command_for
from rollwright.cli.options import campaign_options, options_of, read_faces
from rollwright.cli.output import announce, print_lines, show, standard_output
from rollwright.cli.progress import progress
from rollwright.cli.who import perform
from rollwright.files.writing import make_private, new_text_file
from rollwright.present.formats.log_exports import CSV_ENCODING, write_csv, write_markdown
from rollwright.present.views import to_json
from rollwright.present.wording.log import log_lines


@click.command(
    "log",
    cls=Command,
    examples=[
        "log",
        "log --who Wren --kind check --secrets",
        "log --search 'silver key'",
        "log --markdown recap.md",
        "log note The bell rings under the lake.",
    ],
)
@click.argument("words", metavar="[note TEXT]", nargs=-1)
@options_of(Tell)
@click.option("--all", "everything", is_flag=True, help="Every entry, secrets included.")
@click.option("--last", type=int, metavar="N", help=f"How many entries. [default: {PAGE}]")
@options_of(ReadLog, without=["last"])
@click.option("--markdown", metavar="FILE", help="Write a recap with no secrets; - to print it.")
@click.option("--csv", metavar="FILE", help="Write a table; - to print it.")
@campaign_options
def log_command(
    words: tuple[str, ...],
    secret: bool,
    everything: bool,
    last: int | None,
    markdown: str | None,
    csv: str | None,
    as_json: bool,
    **filters: Any,
) -> None:
    """Show or export what has happened.

    It shows what the players may see, unless you ask for secrets. "log note TEXT" writes some of
    the story in it.
    """
    if words or secret:
        _tell(words, secret, as_json)
        return
    if markdown and csv:
        raise click.UsageError("Write one file at a time: give --markdown or --csv.")
    if as_json and "-" in (markdown, csv):
        raise click.UsageError("Only one thing can be printed: give a file name, or drop --json.")
    filters["secrets"] |= everything
    private = filters["secrets"] and not markdown
    if private and csv in (None, "-"):
        make_private(sys.stdout)
    entries: Iterable[Entry]
    if (everything or markdown or csv) and last is None and filters["before"] is None:
        entries = _with_progress(every_entry(perform, ReadLog(**filters)), perform(FindLatest()))
    else:
        page = perform(ReadLog(last=PAGE if last is None else last, **filters))
        if not (markdown or csv):
            show(page, as_json)
            return
        entries = page.entries
    if markdown:
        _write(write_markdown, entries, markdown, "utf-8", private, as_json)
    elif csv:
        _write(write_csv, entries, csv, CSV_ENCODING, private, as_json)
    elif as_json:
        _stream_json(entries, standard_output())
    else:
        print_lines(log_lines(entries))


def _tell(words: tuple[str, ...], secret: bool, as_json: bool) -> None:
    if len(words) < 2 or words[0] != "note":
        raise click.UsageError("To write in the log, use log note TEXT. To see secrets, --secrets.")
    show(perform(Tell(" ".join(words[1:]), secret)), as_json)


def _with_progress(entries: Iterable[Entry], latest: int) -> Iterator[Entry]:
    for entry in entries:
        progress.reach(entry.id / max(latest, entry.id))
        yield entry


def _write(
    writer: Callable[[Iterable[Entry], TextIO], None],
    entries: Iterable[Entry],
    file: str,
    encoding: str,
    private: bool,
    as_json: bool,
) -> None:
    if file == "-":
        writer(entries, standard_output())
        return
    with new_text_file(file, encoding, private=private) as stream:
        writer(entries, stream)
    announce(f"Wrote {file}.", {"file": file}, as_json)


def _stream_json(entries: Iterable[Entry], output: TextIO) -> None:
    output.write('{"entries": [')
    for index, entry in enumerate(entries):
        output.write((", " if index else "") + json.dumps(to_json(entry)))
    output.write('], "more": false, "before": null}\n')


@click.command("undo", cls=Command, examples=["undo"])
@click.option("--dry-run", is_flag=True, help="Only say what it would take back.")
@campaign_options
def undo_command(dry_run: bool, as_json: bool) -> None:
    """Take back the latest change, whatever it was."""
    show(perform(FindNextToUndo()) if dry_run else perform(Undo()), as_json)


@click.command("redo", cls=Command, examples=["redo"])
@click.option("--dry-run", is_flag=True, help="Only say what it would bring back.")
@campaign_options
def redo_command(dry_run: bool, as_json: bool) -> None:
    """Bring back what was undone last, with the dice as they fell."""
    show(perform(FindNextToRedo()) if dry_run else perform(Redo()), as_json)


@click.command(
    "amend", cls=Command, examples=["amend --who Wren --bonus d4", "amend --who Wren --reroll"]
)
@click.argument("entry", type=int, required=False)
@options_of(Amend, without=["secrets"])
@click.option("--secrets", is_flag=True, help='ENTRY is as "log --secrets" numbers it.')
@campaign_options
def amend_command(as_json: bool, faces: tuple[str, ...] | None, **given: Any) -> None:
    """Change a check after its roll. Whatever depended on it follows.

    It takes the latest check, unless you give the number of its ENTRY in "log". --faces is for the
    new dice alone.
    """
    show(perform(Amend(faces=read_faces(faces), **given)), as_json)


settle_command = command_for(Settle, "settle winner", "settle first", "settle Wren")
