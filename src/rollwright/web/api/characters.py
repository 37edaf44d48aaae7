"""The party: joining, sheets, purses and effects."""

from typing import Annotated

from litestar import Response, post
from litestar.params import FromQuery, JSONBody
from msgspec import Meta
from msgspec.structs import asdict

from rollwright.campaign.seats import Seat
from rollwright.present.report import Json
from rollwright.present.views import to_json
from rollwright.present.wording.party import held_effects_json, members_json
from rollwright.rules.editing import changes
from rollwright.rules.effects import Kind
from rollwright.values.names import PARTY, key
from rollwright.web import building
from rollwright.web.bodies import Body, Names, Who
from rollwright.web.routing import IdempotencyKey, Seated, carry_out, changing, reading, table_of

Few = Annotated[list[str], Meta(max_length=100)]


class Newcomer(Body, kw_only=True):
    name: str
    answers: list[str | int | None] = []


class Joining(Newcomer, kw_only=True):
    token: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{32,100}$")] | None = None


class SheetText(Body, kw_only=True):
    sheet: str


class Leaver(Body, kw_only=True):
    who: str


class SheetEdit(Body, kw_only=True):
    who: Who = None


class LevelUp(SheetEdit, kw_only=True):
    class_name: str | None = None
    expertise: Few = []
    to_level: int | None = None


class Spend(SheetEdit, kw_only=True):
    skill: str
    points: int = 1


class Grant(SheetEdit, kw_only=True):
    source: str
    points: Few = []
    expertise: Few = []
    tiers: dict[str, str] = {}


class Revise(changes.Revise, frozen=True, kw_only=True, forbid_unknown_fields=True):
    who: Who = None


class Payment(Body, kw_only=True):
    who: Who = None
    add: float | str | None = None
    spend: float | str | None = None
    note: str | None = None


class NewEffect(Body, kw_only=True):
    name: str
    who: Who = None
    bonus: str | None = None
    malus: str | None = None
    plus: int | str | None = None
    advantage: bool = False
    disadvantage: bool = False
    kinds: list[Kind] = []
    skills: Names = []
    uses: int | None = None


class EndedEffect(Body, kw_only=True):
    who: str
    name: str


@reading("/party")
def party(request: Seated) -> Json:
    """GM only. As `party list`."""
    return members_json(request.user.as_gm("see every sheet").party.members())


@reading("/party/grid")
def grid(request: Seated) -> Json:
    """GM only. As `party grid`."""
    return to_json(request.user.as_gm("see every sheet").party.grid())


@post("/builder", status_code=200)
async def builder(request: Seated, data: JSONBody[Newcomer]) -> Json:
    """The sheet after these answers, and the next question. An answer of null skips one."""
    return await table_of(request).worker.run(
        building.as_json, request.user, data.name, data.answers
    )


@post("/party/join", status_code=200)
async def join(
    request: Seated, data: JSONBody[Joining], key: IdempotencyKey = None
) -> Response[Json]:
    """Add the character that these answers build. An invitation becomes that character's link.

    Give a random `token`, and that takes the invitation's place.
    """
    seat = request.user
    text = await table_of(request).worker.run(building.as_text, seat, data.name, data.answers)
    return await carry_out(request, data, key, lambda: seat.join(text, data.token))


@changing("/party/add")
def add(seat: Seat, data: SheetText) -> object:
    """GM only. As `party add`, given the text of a sheet file."""
    return seat.as_gm("add a sheet").party.add_text(data.sheet)


@changing("/party/remove")
def remove(seat: Seat, data: Leaver) -> object:
    """GM only. As `party remove`."""
    return seat.as_gm("remove a character").party.remove(data.who)


@reading("/sheet")
def sheet(request: Seated, who: FromQuery[str | None] = None) -> Json:
    """As `sheet show`."""
    return to_json(request.user.member(who))


@changing("/sheet/level-up")
def level_up(seat: Seat, data: LevelUp) -> object:
    """As `sheet level-up`."""
    return _edit(seat, data.who, changes.LevelUp(**data.options("who")))


@changing("/sheet/spend")
def spend(seat: Seat, data: Spend) -> object:
    """As `sheet spend`. Only the GM can take points back."""
    return _edit(seat, data.who, changes.Spend(**data.options("who")))


@changing("/sheet/grant")
def grant(seat: Seat, data: Grant) -> object:
    """GM only. As `sheet grant`."""
    return _edit(seat, data.who, changes.Grant(**data.options("who")))


@changing("/sheet/set")
def revise(seat: Seat, data: Revise) -> object:
    """As `sheet set`. A player can set only `picks` and `expertise`."""
    fields = asdict(data)
    return _edit(seat, fields.pop("who"), changes.Revise(**fields))


@reading("/purse")
def purse(request: Seated, who: FromQuery[str | None] = None) -> Json:
    """As `purse`."""
    return to_json(request.user.purse(who))


@changing("/purse")
def pay(seat: Seat, data: Payment) -> object:
    """As `purse --add` and `--spend`. Only the GM can add."""
    return seat.purse(**data.options())


@reading("/effects")
def effects(request: Seated, who: FromQuery[str | None] = None) -> Json:
    """As `effect list`."""
    return held_effects_json(request.user.effects(who))


@changing("/effects")
def add_effect(seat: Seat, data: NewEffect) -> object:
    """As `effect add`. Only the GM can replace an effect."""
    return seat.add_effect(**data.options())


@changing("/effects/remove")
def remove_effect(seat: Seat, data: EndedEffect) -> object:
    """GM only. As `effect remove`."""
    return seat.as_gm("end an effect").effects.remove(data.who, data.name)


def _edit(seat: Seat, who: str | None, change: changes.Change) -> object:
    results = seat.edit(who, change)
    return results if key(who or "") == PARTY else results[0]


ROUTES = [
    *(party, grid, builder, join, add, remove),
    *(sheet, level_up, spend, grant, revise),
    *(purse, pay, effects, add_effect, remove_effect),
]
