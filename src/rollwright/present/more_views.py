"""The wording and the JSON for results that a check from a file should not wait to import."""

from typing import get_args

from rollwright.campaign.links import Link
from rollwright.campaign.log.facts import Entry, Fact, Worked
from rollwright.campaign.log.pages import Page
from rollwright.campaign.play.downtime import Downtime
from rollwright.campaign.play.party import Grid, Member
from rollwright.campaign.play.projects import ProjectView
from rollwright.campaign.play.purses import Purses
from rollwright.present.report import View
from rollwright.present.wording import comparisons, links, party, projects, requests, sheet_changes
from rollwright.present.wording import log as entries
from rollwright.rules.checks.request import Request
from rollwright.rules.comparison import Comparison
from rollwright.rules.editing.differences import SheetChange
from rollwright.rules.projects.project import Project

VIEWS: dict[object, View] = {
    **dict.fromkeys(get_args(Fact), (entries.fact_json, lambda fact: entries.facts_report([fact]))),
    **{(list, kind): (entries.facts_json, entries.facts_report) for kind in get_args(Fact)},
    Worked: (projects.worked_json, projects.worked_report),
    Project: (projects.project_json, lambda one: projects.view_report(ProjectView(one, ()))),
    (list, Project): (projects.listing_json, projects.listing_report),
    ProjectView: (projects.view_json, projects.view_report),
    Downtime: (projects.downtime_json, projects.downtime_report),
    Member: (party.member_json, party.member_report),
    (list, Member): (party.members_json, party.members_report),
    Grid: (party.grid_json, party.grid_report),
    Purses: (party.purses_json, party.purses_report),
    dict: (party.held_effects_json, party.held_effects_report),
    SheetChange: (sheet_changes.change_json, sheet_changes.change_report),
    (list, SheetChange): (sheet_changes.changes_json, sheet_changes.changes_report),
    (list, Request): (requests.listing_json, requests.listing_report),
    (list, Link): (links.renewals_json, links.renewals_report),
    Comparison: (comparisons.comparison_json, comparisons.comparison_report),
    Page: (entries.page_json, entries.page_report),
    Entry: (entries.entry_json, lambda entry: [*entries.log_lines([entry])]),
    (list, Entry): (entries.undone_json, entries.undone_report),
}
