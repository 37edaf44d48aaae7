"""Records to JSON and back."""

import re
from fractions import Fraction
from functools import cache
from typing import Any

from flint import fmpq
from msgspec import DecodeError, Raw, json

from rollwright.dice.distribution import fraction_text
from rollwright.errors import NotAllowedError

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


def storable_json(record: object, kind: Any) -> str:
    """Only what can be read back is ever written, since the log cannot be mended afterwards."""
    text = encode(record)
    try:
        decode(text, kind)
    except DecodeError as error:
        raise NotAllowedError(
            f"An argument has the wrong type ({error}). Check the call."
        ) from None
    return text


def decode(text: str | Raw | memoryview, kind: Any) -> Any:
    return _decoder(kind).decode(text)


@cache
def _decoder(kind: Any) -> json.Decoder[Any]:
    return json.Decoder(kind, dec_hook=_fraction)
