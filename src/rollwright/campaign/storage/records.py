"""Records to JSON and back. Each carries a version, and an old one is upgraded as it is read."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Generic, TypeVar

from flint import fmpq
from msgspec import Meta, Raw, convert, json

from rollwright.dice.distribution import fraction_text

Record = TypeVar("Record")

_FRACTION = re.compile(r"[0-9]+(/[1-9][0-9]*)?")


def _fraction(kind: type, text: object) -> Fraction:
    if type(text) is int and text >= 0:  # as times were written before format 3
        return Fraction(text)
    if not isinstance(text, str) or not _FRACTION.fullmatch(text):
        raise ValueError("a chance or a time must be a fraction, as text")
    exact = fmpq(text)  # unlike Fraction, it reads any number of digits
    return Fraction(int(exact.p), int(exact.q))


_ENCODER = json.Encoder(enc_hook=fraction_text)


def encode(record: object) -> str:
    return _ENCODER.encode(record).decode()


class Codec(Generic[Record]):
    """How one kind of record is stored. Its version is 1, plus one for each of its upgrades.

    An upgrade is given a record of the version before as plain data, and returns the next.
    """

    def __init__(self, kind: Any, *upgrades: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
        self.kind = kind
        self.version = 1 + len(upgrades)
        self._upgrades = upgrades
        self._ending = f',"v":{self.version}}}'

    def read(self, text: str | bytes | Raw) -> Record:
        if self._upgrades and not (isinstance(text, str) and text.endswith(self._ending)):
            data = decode(text, dict[str, Any])
            version = convert(data.pop("v", 1), Annotated[int, Meta(ge=1, le=self.version)])
            for upgrade in self._upgrades[version - 1 :]:
                data = upgrade(data)
            text = encode(data)
        record: Record = decode(text, self.kind)
        return record

    def write(self, record: Record) -> str:
        text = encode(record)
        decode(text, self.kind)  # the log cannot be mended afterwards, so it must read back now
        return text[:-1] + self._ending if text.startswith('{"') else text


def decode(text: str | bytes | Raw | memoryview, kind: Any) -> Any:
    return _decoder(kind).decode(text)


@cache
def _decoder(kind: Any) -> json.Decoder[Any]:
    return json.Decoder(kind, dec_hook=_fraction)
