"""Where faces come from: the system's randomness, a seed, or dice rolled by hand."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from io import BytesIO
from random import Random
from struct import unpack
from typing import Protocol, TypeAlias

from rollwright.arguments import wrong_type
from rollwright.errors import FacesError, counted

Seed: TypeAlias = int | Random

_BYTE_VALUES = 256
_WORD_VALUES = 2**32


class Source(Protocol):
    by_hand: bool

    def draw(self, count: int, sides: int, lowest: int) -> Sequence[int]:
        """The faces of so many dice, each numbered upward from `lowest`."""

    def finish(self) -> None:
        """Refuse if the source was meant for more dice than were drawn."""


class RandomSource:
    """Fair faces from random bytes. Bytes that would favour low faces are thrown away."""

    by_hand = False

    def __init__(self, random_bytes: Callable[[int], bytes], batch: int) -> None:
        self._random_bytes = random_bytes
        self._batch = batch
        # A BytesIO hands out each face once, even between threads.
        self._stock: dict[int, BytesIO] = {}

    def draw(self, count: int, sides: int, lowest: int) -> Sequence[int]:
        if lowest != 1:
            return [face + lowest - 1 for face in self.draw(count, sides, 1)]
        stock = self._stock.get(sides)
        if stock is not None and len(faces := stock.read(count)) == count:
            return faces
        return self._restock(count, sides) if sides < _BYTE_VALUES else self._large(count, sides)

    def finish(self) -> None:
        """Random faces never run out or run over."""

    def forget(self) -> None:
        """Discard the faces that were drawn ahead."""
        self._stock.clear()

    def _restock(self, count: int, sides: int) -> bytes:
        faces = b""
        while len(faces) < count:
            faces += self._random_bytes(count + self._batch).translate(*_byte_faces(sides))
        self._stock[sides] = BytesIO(faces[count:])
        return faces[:count]

    def _large(self, count: int, sides: int) -> list[int]:
        fair = _WORD_VALUES - _WORD_VALUES % sides
        faces: list[int] = []
        while missing := count - len(faces):
            words = unpack(f"<{missing}I", self._random_bytes(4 * missing))
            faces += [word % sides + 1 for word in words if word < fair]
        return faces


@cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """Each byte's face, and the bytes that are left over after the last full set of faces."""
    sets, spare = divmod(_BYTE_VALUES, sides)
    faces = bytes(range(1, sides + 1)) * sets + bytes(spare)
    return faces, bytes(range(_BYTE_VALUES - spare, _BYTE_VALUES))


class HandSource:
    """Faces that were rolled on the table, in the order that the roll asks for them."""

    by_hand = True

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    def draw(self, count: int, sides: int, lowest: int) -> Sequence[int]:
        die = "dF" if lowest < 0 else f"d{sides}"
        faces = self._faces[self._used : self._used + count]
        for place, face in enumerate(faces, start=self._used + 1):
            if type(face) is not int or not lowest <= face < lowest + sides:
                raise FacesError(
                    f"A {die} cannot show {face!r} (face {place} of those given). "
                    f"Give a face from {lowest} to {lowest + sides - 1}."
                )
        if missing := count - len(faces):
            raise FacesError(
                f"Too few faces: after the {len(self._faces):,} given, the roll needs "
                f"{missing:,} more for {missing}{die}. Roll that and add it."
            )
        self._used += count
        return faces

    def finish(self) -> None:
        if spare := len(self._faces) - self._used:
            raise FacesError(
                f"Too many faces: the roll uses {counted(self._used, 'die', 'dice')}, and "
                f"{counted(len(self._faces), 'face was', 'faces were')} given. "
                f"Remove the {spare:,} that it does not use."
            )


SYSTEM = RandomSource(os.urandom, batch=4096)

if hasattr(os, "register_at_fork"):
    # Parent and child would otherwise roll the same faces.
    os.register_at_fork(after_in_child=SYSTEM.forget)


def source_for(seed: Seed | None, faces: Iterable[int] | None) -> Source:
    if faces is not None:
        if seed is not None:
            raise FacesError("A seed has no effect on dice rolled by hand. Give one or the other.")
        if isinstance(faces, str) or not isinstance(faces, Iterable):
            raise wrong_type("faces", faces, "a list of whole numbers")
        return HandSource(faces)
    if seed is None:
        return SYSTEM
    if isinstance(seed, bool) or not isinstance(seed, Seed):
        raise wrong_type("seed", seed, "a whole number or a Random")
    return RandomSource((seed if isinstance(seed, Random) else Random(seed)).randbytes, batch=64)
