"""Records to JSON and back. Each carries a version, and an old one is upgraded as it is read."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, Generic, TypeVar

from flint import fmpq
from msgspec import DecodeError, Raw, Struct, json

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


class _Versioned(Struct):
    v: int = 1


class Codec(Generic[Record]):
    """How one kind of record is stored. Its version is 1, plus one for each of its upgrades.

    An upgrade is given a record of the version before as plain data, and returns the next.
    """

    def __init__(self, kind: Any, *upgrades: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
        self.kind = kind
        self.version = 1 + len(upgrades)
        self._upgrades = upgrades
        self._ending = f',"v":{self.version}}}'

    def read(self, stored: str | Raw) -> Record:
        text = stored if isinstance(stored, str) else bytes(stored).decode()
        if text.startswith("{") and not text.endswith(self._ending):
            version = decode(text, _Versioned).v
            if not 1 <= version <= self.version:
                raise DecodeError(f"a record has version {version}, and {self.version} is known")
            for upgrade in self._upgrades[version - 1 :]:
                text = encode(upgrade(decode(text, dict[str, Any])))
        record: Record = decode(text, self.kind)
        return record

    def write(self, record: Record) -> str:
        text = encode(record)
        try:
            decode(text, self.kind)  # the log cannot be mended afterwards
        except DecodeError as error:
            raise TypeError(f"This record could not be read back: {text}") from error
        return text[:-1] + self._ending if text.startswith('{"') else text


def decode(text: str | Raw | memoryview, kind: Any) -> Any:
    return _decoder(kind).decode(text)


@cache
def _decoder(kind: Any) -> json.Decoder[Any]:
    return json.Decoder(kind, dec_hook=_fraction)
