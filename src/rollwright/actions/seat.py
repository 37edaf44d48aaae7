"""The library's methods for playing. Each one only builds an action."""

from collections.abc import Callable, Iterable, Iterator

from rollwright.actions import (
    amendments,
    checks,
    contests,
    downtime,
    effects,
    importing,
    links,
    log,
    npcs,
    party,
    planning,
    project_terms,
    projects,
    purses,
    requests,
    settings,
    studies,
    undoing,
)
from rollwright.actions.actor import Actor
from rollwright.actions.log import FindLatest, ReadLog, every_entry
from rollwright.actions.methods import Acting, Method
from rollwright.actions.rules import ChangeRules, PreviewRules, ShowRules, ShowRulesFile
from rollwright.actions.sheets import EditSheets
from rollwright.actions.suggestions import Suggest
from rollwright.arguments import checked
from rollwright.campaign import replies
from rollwright.campaign.links import Renewals
from rollwright.campaign.log.facts import PermissionsSet, ProjectChanged
from rollwright.campaign.log.reading import Entry
from rollwright.campaign.play.arrivals import Arrivals
from rollwright.campaign.store import Store
from rollwright.dice.sources import Seed
from rollwright.files.contents import AnyFile, FileContents
from rollwright.rules.checks.contest import Contest, ContestOdds, Side
from rollwright.rules.editing.changes import Change
from rollwright.rules.editing.differences import SheetChanges
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.rulesets.shape import Winner
from rollwright.values.names import Texts


class _Characters(Acting):
    _are_npcs = False

    def add(
        self,
        *sheets: AnyFile,
        replace: bool = False,
        skip_refused: bool = False,
        dry_run: bool = False,
    ) -> Arrivals:
        """Add the characters in some files: all of them, or none.

        sheets: Sheet files, Foundry or D&D Beyond exports, and rosters.
        replace: Update those who are already there.
        skip_refused: Take the rest, even if some files or rows are refused.
        dry_run: Only say what would happen.
        """
        npcs = self._are_npcs
        return self._perform(
            importing.AddFiles(
                sheets, npcs=npcs, replace=replace, skip_refused=skip_refused, dry_run=dry_run
            )
        )


class Party(_Characters):
    """The characters in a campaign."""

    add_text = Method(party.AddSheet)
    replace_text = Method(party.ReplaceSheet)
    file = Method(party.ShowSheetFile)
    remove = Method(party.RemoveCharacter)
    member = Method(party.ShowMember)
    members = Method(party.ListMembers)
    grid = Method(party.ShowGrid)
    export = Method(party.ExportSheets)
    roster = Method(party.ShowRoster)

    def upload(
        self,
        *files: FileContents,
        npcs: bool = False,
        replace: bool = False,
        skip_refused: bool = False,
        dry_run: bool = False,
        token: str | None = None,
    ) -> Arrivals:
        """As `add`, for the seat of the GM or of an invitation, which cannot name a path.

        `files`, `replace`, `skip_refused` and `dry_run` are as there. With `npcs`, all become NPCs.
        An invitation adds one character and becomes their link, under any new `token`.
        """
        asked = importing.UploadFiles(
            files, token, npcs=npcs, replace=replace, skip_refused=skip_refused, dry_run=dry_run
        )
        return self._perform(self._perform(asked))

    def edit(self, who: str | None, *changes: Change) -> SheetChanges:
        """Make all these `changes`, or none. `who` is a character, or "party"."""
        return self._perform(EditSheets(who, changes))


class Npcs(_Characters):
    """The GM's own characters. Any roll can name one."""

    _are_npcs = True
    new = Method(npcs.NewNpc)
    add_text = Method(npcs.AddNpc)
    remove = Method(npcs.RemoveNpc)
    all = Method(npcs.ListNpcs)


class Effects(Acting):
    """The effects on a campaign's characters."""

    add = Method(effects.AddEffect)
    remove = Method(effects.RemoveEffect)
    on = Method(effects.ListEffects)


class Projects(Acting):
    """A campaign's projects."""

    new = Method(project_terms.StartProject)
    set = Method(project_terms.ChangeProject)
    save = Method(project_terms.SaveTemplate)
    queue = Method(planning.OrderQueue)
    work = Method(projects.WorkOnProject)
    note = Method(projects.AddNote)
    show = Method(projects.ShowProject)
    all = Method(projects.ListProjects)
    holdups = Method(projects.FindHoldups)
    interrupted = Method(downtime.FindInterrupted)

    def pause(self, name: str) -> ProjectChanged:
        """Set the project of this `name` aside. If it allows no breaks, this is a break."""
        return self._perform(projects.ChangeStatus(name, "pause"))

    def resume(self, name: str) -> ProjectChanged:
        """Continue the paused, broken or abandoned project of this `name`."""
        return self._perform(projects.ChangeStatus(name, "continue"))

    def restart(self, name: str) -> ProjectChanged:
        """Set the project of this `name` back to 0. The gold and the time stay spent."""
        return self._perform(projects.ChangeStatus(name, "restart"))

    def abandon(self, name: str) -> ProjectChanged:
        """Give up the project of this `name`."""
        return self._perform(projects.ChangeStatus(name, "abandon"))


class Requests(Acting):
    """The GM's requests for checks."""

    new = Method(requests.AskForCheck)
    answer = Method(requests.AnswerRequest)
    close = Method(requests.CloseRequest)
    get = Method(requests.ShowRequest)
    all = Method(requests.ListRequests)


class Links(Acting):
    """The links to a campaign's table. Undo, exports and backups all leave them out."""

    all = Method(links.ListLinks)
    find = Method(links.FindLink)
    invite = Method(links.Invite)

    def revoke(
        self, *tokens: str, who: Texts = (), gm: bool = False, invitations: bool = False
    ) -> Renewals:
        """End links at once: by `tokens`, by `who` holds them, the `gm`'s, or `invitations`."""
        return self._perform(links.Revoke(tokens, who, gm, invitations))


class Seat(Acting):
    """A campaign as the holder of one link sees it. What they may not do is a `ForbiddenError`.

    More methods are under its `party`, `npcs`, `effects`, `projects`, `requests` and `links`.
    """

    roll = Method(checks.RollDice)
    check = Method(checks.MakeCheck)
    check_odds = Method(checks.FindCheckOdds)
    group_check = Method(checks.MakeGroupCheck)
    group_odds = Method(checks.FindGroupOdds)
    amend = Method(amendments.Amend)
    second_chances = Method(amendments.FindSecondChances)
    rest = Method(effects.Rest)
    tell = Method(log.Tell)
    stalemates = Method(contests.FindStalemates)
    settle = Method(contests.Settle)
    purse = Method(purses.UsePurse)
    ledger = Method(purses.ShowLedger)
    calendar = Method(planning.ShowCalendar)
    plan = Method(planning.PlanJob)
    downtime_odds = Method(downtime.FindDowntimeOdds)
    discard_downtime = Method(downtime.DiscardDowntime)
    downtime = Method(downtime.PassDowntime)
    next_to_undo = Method(undoing.FindNextToUndo)
    undo = Method(undoing.Undo)
    next_to_redo = Method(undoing.FindNextToRedo)
    redo = Method(undoing.Redo)
    log = Method(log.ReadLog)
    odds = Method(studies.FindDiceOdds)
    compare = Method(studies.CompareRules)
    forecast = Method(studies.ForecastProject)
    price = Method(studies.PriceProject)
    suggest = Method(Suggest)
    identify = Method(links.Identify)
    heading = Method(settings.ShowHeading)
    rename = Method(settings.Rename)
    permissions = Method(settings.ShowPermissions)
    allow = Method(settings.SetPermissions)
    change_rules = Method(ChangeRules)
    preview_rules = Method(PreviewRules)
    rules_file = Method(ShowRulesFile)

    def __init__(self, store: Store, actor: Actor) -> None:
        super().__init__(store, actor)
        self.party = Party(store, actor)
        self.npcs = Npcs(store, actor)
        self.effects = Effects(store, actor)
        self.projects = Projects(store, actor)
        self.requests = Requests(store, actor)
        self.links = Links(store, actor)

    @property
    def rules(self) -> Ruleset:
        """The campaign's own copy of its rules."""
        return self._perform(ShowRules())

    @property
    def latest(self) -> int:
        """The newest entry's number. The GM's counts secrets, as `log(secrets=True)` does."""
        return self._perform(FindLatest())

    @property
    def typed_dice(self) -> bool:
        """Whether players may enter dice rolled by hand."""
        return self.permissions().typed_dice

    def allow_typed_dice(self, allowed: bool) -> PermissionsSet:
        """Say whether players are `allowed` to enter dice rolled by hand."""
        return self.allow(typed_dice=allowed)

    def contest(
        self,
        first: Side | str,
        *opponents: Side | str,
        ties: Winner | None = None,
        secret: bool = False,
        seed: Seed | None = None,
        faces: Iterable[int] | None = None,
        note: str | None = None,
    ) -> Contest:
        """Hold and log a contest, perhaps in `secret`. A side's `who` can be a name, or "party".

        `first`, `opponents`, `ties`, `seed` and `faces` are as for `rollwright.contest`.
        The `note` says in the log what it is for.
        """
        return self._perform(
            contests.HoldContest(first, opponents, ties, secret, seed, faces, note)
        )

    def contest_odds(
        self,
        first: Side | str,
        *opponents: Side | str,
        ties: Winner | None = None,
        secret: bool = False,
    ) -> ContestOdds:
        """A contest's odds. `first`, `opponents`, `ties` and `secret` are as for `contest`."""
        return self._perform(contests.FindContestOdds(first, opponents, ties, secret))

    def entries(
        self,
        *,
        who: str | None = None,
        project: str | None = None,
        kind: str | None = None,
        search: str | None = None,
        secrets: bool = False,
    ) -> Iterator[Entry]:
        """The log from its start. `who`, `project`, `kind`, `search`, `secrets`: see `log`."""
        filters = ReadLog(who=who, project=project, kind=kind, search=search, secrets=secrets)
        return every_entry(self._perform, filters)

    @checked
    def once(self, key: str, act: Callable[[], str], *, request: bytes = b"") -> replies.Reply:
        """Make a retry safe: for 24 hours, the same key gets the first reply, and does no more.

        key: Tells this from all else that this seat does, as a chat message's id would.
        act: Makes changes, which are all saved or none, and returns the reply as text. Others
            wait while it runs, so leave forecasts and other slow work outside it.
        request: If a retry has other bytes here, it is refused.
        """
        token = self._actor.link.token if self._actor.link else ""
        return replies.once(self._store, token, key, request, act)
