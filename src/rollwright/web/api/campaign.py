"""The routes that deal with the campaign's file or the server, and so are no actions.

Only the GM may use them, and no request names a file: it is always the one being served.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from anyio import open_file, to_thread
from litestar import get, post
from litestar.background_tasks import BackgroundTask
from litestar.params import FromQuery
from litestar.response import File
from msgspec import Struct

from rollwright.actions.campaign import Campaign
from rollwright.actions.faults import relate
from rollwright.actions.settings import Heading
from rollwright.arguments import About, Arguments
from rollwright.errors import NotAllowedError, RollwrightError
from rollwright.hosting.limits import MOST_BACKUP_BYTES
from rollwright.rules.rulesets.loading import built_in_ruleset
from rollwright.web.api.bodies import read_action
from rollwright.web.table import Seated, table_of


class NewCampaign(Arguments, frozen=True):
    rules: Annotated[str, About("The name of a built-in ruleset.")]
    name: Annotated[str, About("What the campaign is called.")] = ""


class Restored(Struct):
    kept: str | None
    """The file beside the campaign that holds what was replaced."""


class Shared(Struct):
    url: str


@post("/campaign", status_code=200)
async def start(request: Seated) -> Heading:
    """Not for players. Start the campaign, if the table has none yet."""
    request.user.must_be_gm("start a campaign")
    if request.user.has_campaign:
        raise NotAllowedError("This table has its campaign already, which stays as it is.")
    return await to_thread.run_sync(
        _start, table_of(request).store.path, await read_action(request, NewCampaign)
    )


def _start(path: Path, new: NewCampaign) -> Heading:
    try:
        rules = built_in_ruleset(new.rules)
        with Campaign.new(path, rules, name=new.name) as campaign:
            return campaign.heading()
    except RollwrightError as error:
        relate(error, new)
        raise


@get("/campaign/backup")
async def backup(request: Seated) -> File:
    """Not for players. A whole copy of the campaign, secrets included, but with no links."""
    return await _download(request, "backup", "backup.rollwright", "application/vnd.sqlite3")


@get("/campaign/export")
async def export(request: Seated) -> File:
    """Not for players. The same as a backup, as JSON."""
    return await _download(request, "export", "export.json", "application/json")


async def _download(
    request: Seated, how: Literal["backup", "export"], name: str, kind: str
) -> File:
    request.user.must_be_gm("download the campaign")
    folder = TemporaryDirectory(prefix="rollwright-")
    write = getattr(Campaign(table_of(request).store), how)
    await to_thread.run_sync(write, file := Path(folder.name, name))
    return File(file, filename=name, media_type=kind, background=BackgroundTask(folder.cleanup))


@post("/campaign/restore", status_code=200, request_max_body_size=MOST_BACKUP_BYTES)
async def restore(request: Seated, file: FromQuery[str] = "The file") -> Restored:
    """Not for players. Go back to the backup or export that is sent as the body.

    What it replaces is kept beside the campaign's file. `file` is what a refusal calls the upload.
    """
    request.user.must_be_gm("restore the campaign")
    with TemporaryDirectory(prefix="rollwright-") as folder:
        async with await open_file(upload := Path(folder, "upload"), "wb") as saved:
            async for part in request.stream():
                await saved.write(part)
        try:
            kept = await to_thread.run_sync(Campaign.restore, upload, table_of(request).store.path)
        except RollwrightError as error:
            if str(upload) not in error.cause:
                raise
            raise NotAllowedError(error.cause.replace(str(upload), file)).about("file") from None
    table_of(request).feed.notice_change()
    return Restored(kept.name if kept else None)


@post("/network", status_code=200)
async def share(request: Seated) -> Shared:
    """Not for players. Let other devices on this computer's network connect, until it stops."""
    request.user.must_be_gm("open the table to the network")
    await table_of(request).listen_on_network()
    return Shared(table_of(request).site.url)


CAMPAIGN_HANDLERS = [start, backup, export, restore, share]
