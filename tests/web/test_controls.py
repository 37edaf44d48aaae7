"""Every action, and every field of it, can be reached from a page."""

import json
import re
from collections import defaultdict
from html.parser import HTMLParser
from urllib.parse import parse_qs, urlsplit

import pytest

from rollwright import Builder, Campaign, Grant, LevelUp, Revise
from rollwright.actions import methods
from rollwright.actions.action import Action, Query
from rollwright.hosting.seat import TableSeat
from rollwright.web.api.bodies import body_of
from rollwright.web.api.routes import ROUTES
from rollwright.web.pages.index import HEAVY_VIEWS, PREVIEWS, VIEWS
from rollwright.web.pages.query import PageQuery, Site

SERVED_BY = {
    **dict.fromkeys(["MakeCheck", "MakeGroupCheck"], "MakeAnyCheck"),
    **dict.fromkeys(["FindCheckOdds", "FindGroupOdds"], "FindAnyOdds"),
    **dict.fromkeys(["ShowPurses", "ListEffects"], "ShowMember"),
    **dict.fromkeys(["Identify", "FindLink"], "ListLinks"),
    **dict.fromkeys(["AddFiles", "AddNpc", "AddSheet", "Admit"], "UploadFiles"),
    "AdoptRules": "ChangeRules",
    "EditSheets": "ReviseSheet",
    "ExportSheets": "ShowSheetFile",
    "Join": "BuildToJoin",
    "ReadOnward": "ReadOwnLog",
}
"""An action for programs, and the one that does its job on a page."""
NO_CONTROL = {
    "seed": "It is for programs.",
    "ChangeRules.file": "The script sends the upload's name.",
    "ChangeRules.seen": "The review sends it.",
    **dict.fromkeys(["BuildToJoin.token", "UploadFiles.token"], "The script makes it."),
    **dict.fromkeys(["UploadFiles.replace", "UploadFiles.skip_refused"], "The review sends it."),
    "UploadFiles.dry_run": "The review is one.",
    **dict.fromkeys(["Revoke.who", "Revoke.gm", "Revoke.invitations"], "Each link has a button."),
    **dict.fromkeys(["Amend.who", "Amend.secrets"], "Each check in the log has its button."),
    **dict.fromkeys(["ForecastProject.helper", "PriceProject.helper"], "It is only advantage."),
    **dict.fromkeys(["ForecastProject.use", "PriceProject.use"], "Its dice can be added instead."),
    "GainLevel.expertise": "The sheet offers the pick once the level is gained.",
}
FORM_ADDRESSES = {
    "/forecast": "POST /forecast",
    "/price": "POST /price",
    "/plan": "POST /plan",
    "/compare": "POST /compare",
}


class Controls(HTMLParser):
    """The keys that each route can be sent, and the addresses that a page leads to."""

    def __init__(self):
        super().__init__()
        self.keys, self.addresses = defaultdict(set), []
        self.form_routes, self.form_keys = [], set()

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        keys = {*json.loads(given.get("data-body", "{}"))}
        routes = [f"POST /{given['data-api']}"] if "data-api" in given else []
        if tag == "form":
            self.form_routes = [*routes, FORM_ADDRESSES.get(given.get("action"))]
            self.form_routes += ["POST /rules/preview"] * ("data-review" in given)
            self.form_routes += [given.get("data-preview")]
            self.form_keys = keys
            self.addresses += [given["action"]] if "action" in given else []
        elif routes and given.get("type") == "button":
            self.keys[routes[0]] |= keys
        else:
            self.form_routes += routes
            self.form_routes += ["POST /downtime/odds"] * (given.get("data-review") == "downtime")
            self.form_keys |= keys | {re.split(r"[.\[]", given.get("name", ""))[0]}
        if "data-download" in given:
            self.keys[f"GET /{urlsplit(given['data-download']).path}"] |= set()
        if tag == "a" and given.get("href", "").startswith("/"):
            self.addresses.append(given["href"])
        if "data-id" in given:
            self.entry = given["data-id"] if "undone" not in given["class"] else None
        if "data-of-entry" in given:  # the script adds the number, and hides it once undone
            self.addresses += [f"/{given['data-dialog']}&entry={self.entry}"] * bool(self.entry)
            return
        self.addresses += [
            f"/{given[each]}" for each in ("data-dialog", "data-load") if each in given
        ]

    def handle_endtag(self, tag):
        for route in self.form_routes if tag == "form" else ():
            self.keys[route] |= self.form_keys


def busy_campaigns():
    """Between them, everything has come about that brings a control onto a page."""
    for rules, file in (("skill-points", "wren.toml"), ("d20-plus", "pat.toml")):
        with Campaign.new(rules + ".rollwright", rules) as campaign:
            who = campaign.party.add(file)[0].who
            gift = (
                {"points": "arcana"} if campaign.rules.points else {"tiers": {"balance": "adept"}}
            )
            campaign.party.edit(who, Grant("A tutor", **gift))
            if campaign.rules.points:
                campaign.party.edit(who, *[LevelUp()] * 5)
            else:
                campaign.party.edit(who, Revise(attacks={"Sling": "dex"}))
            campaign.party.add(Builder.start("Ash", rules).save(f"ash-{rules}.toml"))
            campaign.projects.new(
                "map", who=who, check="stealth", total=900, needs="ink", have="ink"
            )
            campaign.projects.new("wall", who="Ash", check="stealth", total=900, needs="stone")
            campaign.downtime("3d", project="map", faces=[1, 1])
            campaign.projects.new("gate", who="Ash", check="stealth", total=9)
            campaign.effects.add(who, "luck", plus=1)
            campaign.contest(0, 0, faces=[1, 1])
            campaign.requests.new("stealth")
            campaign.npcs.new("Guard")
            campaign.effects.add(who, "knack", plus=1, optional=True)
            campaign.check(who, "stealth", dc=99)
            campaign.check(who, "stealth", dc=9)
            campaign.undo()
            yield campaign


def finished_build(campaign):
    builder = Builder.start("Io", campaign.rules)
    while question := builder.question:
        builder = builder.answer(None if question.skip else question.options[0].name)
    return "/build?name=Io" + "".join(f"&answer={each.answer}" for each in builder.choices)


@pytest.fixture
def reached(monkeypatch):
    """Follows every link and dialog from the GM's first page, and then opens a player's."""
    performed, perform, found = set(), methods.perform, Controls()
    monkeypatch.setattr(
        methods, "perform", lambda *all_: performed.add(type(all_[2])) or perform(*all_)
    )
    for campaign in busy_campaigns():
        seat, seen = TableSeat(campaign._store, campaign.links.all()[0]), set()
        found.addresses = ["/frame", "/entries", finished_build(campaign)]
        while found.addresses:
            if (address := found.addresses.pop()) not in seen and "at=" not in address:
                seen.add(address)
                _, _, path, query, _ = urlsplit(address)
                view = (VIEWS | HEAVY_VIEWS)["home" if path in ("/", "/log") else path[1:]]
                values = parse_qs(query, keep_blank_values=True)
                found.feed(view(seat, PageQuery(values, Site("", is_shared=False))))
        player = TableSeat(campaign._store, campaign.links.all()[1])
        found.feed(VIEWS["home"](player, PageQuery({}, Site("", is_shared=False))))
    actions = ROUTES | {name: kind for name, (kind, _) in PREVIEWS.items()}
    keys = {actions[route]: names for route, names in found.keys.items() if route in actions}
    return performed, keys, {*found.keys}


def every_action(kind=Action):
    for each in kind.__subclasses__():
        yield from every_action(each)
        if (
            each is not Query
            and not each.__name__.startswith("_")
            and "rollwright" in each.__module__
        ):
            yield each


def test_every_action_has_a_control_on_a_page(reached):
    performed, keys, routes = reached
    # What changes the campaign needs a control. For the rest it is enough that a page shows it.
    shown = {each for each in performed if issubclass(each, Query) or each.__name__ == "ListLinks"}
    offered = {each.__name__ for each in (*shown, *keys)}
    names = {each.__name__ for each in every_action()}
    assert len(names) > 60
    assert {name for name in names if SERVED_BY.get(name, name) not in offered} == set()
    assert {"GET /campaign/backup", "GET /campaign/export", "POST /campaign/restore"} < routes


def test_so_has_each_of_its_fields(reached):
    _, keys, _ = reached
    sent = {kind for route, kind in ROUTES.items() if route.startswith("POST") and kind in keys}
    lacking = {
        f"{kind.__name__}.{field}"
        for kind in sent - {ROUTES["POST /rules/preview"]}
        for field in body_of(kind).__struct_fields__
        if field not in keys[kind] and field not in NO_CONTROL
    }
    assert lacking == {each for each in NO_CONTROL if "." in each}
