"""What only the web table answers: its links, settings, downloads, suggestions and builder."""

from msgspec import Struct

from rollwright.actions.links import Identity
from rollwright.actions.settings import Heading
from rollwright.actions.suggestions import Suggestions
from rollwright.campaign.links import Link, LinkList, Renewals, Role
from rollwright.campaign.permissions import Permissions
from rollwright.campaign.play.party import TextFile
from rollwright.present.json.shapes import shaped
from rollwright.present.json.sheets import SheetJson, sheet_json
from rollwright.present.views import json_of
from rollwright.present.wording.links import address
from rollwright.rules.editing.builder import Builder
from rollwright.rules.editing.questions import Option


class LinkJson(Struct):
    role: Role
    who: str | None
    token: str
    handle: str
    link: str


class LinksJson(Struct):
    url: str
    gm: LinkJson
    players: dict[str, LinkJson]
    invitations: list[LinkJson]


class RenewalsJson(Struct):
    renewed: list[Link]


class SuggestionsJson(Struct):
    names: list[str]


class RangeJson(Struct):
    min: int
    max: int


class QuestionJson(Struct):
    key: str
    prompt: str
    options: list[Option]
    numbers: RangeJson | None
    skip: str | None
    ability: str | None


class BuilderJson(Struct):
    question: QuestionJson | None
    sheet: SheetJson


def link_json(link: Link, url: str) -> LinkJson:
    return shaped(LinkJson, link, link=address(link, url))


def links_json(links: LinkList, url: str) -> LinksJson:
    shown = [link_json(link, url) for link in links]
    gm = next(each for each in shown if each.role == "gm")
    players = {each.who: each for each in shown if each.who}
    return LinksJson(url, gm, players, [each for each in shown if each.role == "invitation"])


@json_of.add
def renewals_json(links: Renewals | LinkList) -> RenewalsJson:
    return RenewalsJson([*links])


@json_of.add
def identity_json(identity: Identity) -> Identity:
    return identity


@json_of.add
def heading_json(heading: Heading) -> Heading:
    return heading


@json_of.add
def permissions_json(permissions: Permissions) -> Permissions:
    return permissions


@json_of.add
def text_file_json(file: TextFile) -> TextFile:
    return file


@json_of.add
def suggestions_json(names: Suggestions) -> SuggestionsJson:
    return SuggestionsJson([*names])


@json_of.add
def builder_json(builder: Builder) -> BuilderJson:
    asked = None
    if question := builder.question:
        numbers = question.numbers and RangeJson(question.numbers[0], question.numbers[-1])
        asked = shaped(QuestionJson, question, numbers=numbers)
    return BuilderJson(asked, sheet_json(builder.sheet))
