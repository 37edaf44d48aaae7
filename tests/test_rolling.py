import os
import pickle
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from rollwright import Die, FacesError, LimitError, NotAllowedError, roll, roll_many


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("4d6kh3", [4, 4, 6, 3], "4d6kh3 (4, 4, 6, ~3~) = 14"),
        ("4d6dl1", [1, 2, 3, 4], "4d6dl1 (~1~, 2, 3, 4) = 9"),
        ("3d20dh1dl1", [9, 20, 4], "3d20dh1dl1 (9, ~20~, ~4~) = 9"),
        ("2d6kh5", [1, 2], "2d6kh5 (1, 2) = 3"),
        ("2d6dh5", [1, 2], "2d6dh5 (~1~, ~2~) = 0"),
        ("-2+1d6", [5], "-2 + 1d6 (5) = 3"),
        ("3d6/2", [2, 2, 3], "3d6 (2, 2, 3) / 2 = 3"),
        ("(1d4-4)/2", [1], "(1d4 (1) - 4) / 2 = -2"),
        ("2d8ro<=2", [2, 7, 1], "2d8ro<=2 (~2~, 7, 1) = 8"),
        ("2d8rr<=2", [2, 7, 1, 5], "2d8rr<=2 (~2~, 7, ~1~, 5) = 12"),
        ("2d6!", [6, 6, 2, 3], "2d6! (6!, 6!, 2, 3) = 17"),
        ("2d6!kh2", [6, 1, 4], "2d6!kh2 (6!, ~1~, 4) = 10"),
        ("2d6!!kh1", [6, 5, 6, 1], "2d6!!kh1 (6!+6!+1, ~5~) = 13"),
        ("d6ro1!", [6, 1, 3], "1d6ro1! (6!, ~1~, 3) = 9"),
        ("3d6min2max5", [1, 3, 6], "3d6min2max5 (1->2, 3, 6->5) = 10"),
        ("3d10cs>=7", [7, 6, 10], "3d10cs>=7 (7*, 6, 10*) = 2"),
        ("2dF", [-1, 0], "2dF (-1, 0) = -1"),
        ("0d6", [], "0d6 () = 0"),
        ("d20+d4[bless] # watch", [10, 3], "1d20 (10) + 1d4 (3)[bless] = 13  # watch"),
        ("d4ro1+d8", [1, 2, 8], "1d4ro1 (~1~, 2) + 1d8 (8) = 10"),
    ],
)
def test_the_working_shows_every_die(text, faces, shown):
    result = roll(text, faces=faces)
    assert str(result) == shown
    assert [die.face for die in result.dice] == faces


def test_dice_say_what_became_of_them():
    assert roll("2d6ro1!kh2", faces=[1, 6, 2, 3]).dice == (
        Die(6, 1, kept=False, rerolled=True),
        Die(6, 6, kept=True, exploded=True),
        Die(6, 2, kept=False),
        Die(6, 3, kept=True),
    )


def test_one_die_explodes_twenty_times_at_most():
    assert roll("d6!", faces=[6] * 21).total == 126
    with pytest.raises(FacesError, match="Too many"):
        roll("d6!", faces=[6] * 22)


@pytest.mark.parametrize(
    ("text", "faces", "cause"),
    [
        ("d6", [7], "d6 cannot show 7"),
        ("d6", [0], "from 1 to 6"),
        ("d6", [2.5], "cannot show 2.5"),
        ("dF", [2], "from -1 to 1"),
        ("2d6", [3], "1 more for 1d6"),
        ("d6", [3, 4], "Too many"),
    ],
)
def test_dice_rolled_by_hand_must_fit(text, faces, cause):
    with pytest.raises(FacesError, match=cause):
        roll(text, faces=faces)


def test_a_seed_and_faces_do_not_mix():
    with pytest.raises(FacesError):
        roll("d6", seed=0, faces=[1])


def test_dividing_by_a_rolled_zero_is_refused():
    with pytest.raises(NotAllowedError, match="zero"):
        roll("6/(d2-1)", faces=[1])


def test_a_seed_repeats_the_roll():
    assert roll("9d20+d1000", seed=0) == roll("9d20+d1000", seed=0) != roll("9d20+d1000", seed=1)
    generator = Random(5)
    assert roll("20d20", seed=generator) != roll("20d20", seed=generator)


def test_a_roll_can_be_stored_and_hashed():
    result = roll("4d6ro1kh3")
    assert {pickle.loads(pickle.dumps(result))} == {result}


class EveryByte(Random):
    """Hands out each byte value equally often, so any bias in the faces shows exactly."""

    def randbytes(self, n):
        return bytes(range(256)) * (n // 256 + 1)


@pytest.mark.parametrize("sides", [1, 2, 3, 6, 7, 20, 100, 129, 255])
def test_no_face_is_favoured(sides):
    each = 256 // sides * 3
    result = roll(f"{each * sides}d{sides}", seed=EveryByte())
    assert Counter(die.face for die in result.dice) == dict.fromkeys(range(1, sides + 1), each)


def test_words_that_would_favour_low_faces_of_a_large_die_are_thrown_away():
    class TopThenFive(Random):
        words = iter([2**32 - 1, 5])

        def randbytes(self, n):
            return next(self.words).to_bytes(n, "little")

    assert roll("d1000", seed=TopThenFive()).total == 6


@pytest.mark.parametrize(
    ("text", "faces"), [("d20", range(1, 21)), ("d256", range(1, 257)), ("dF", range(-1, 2))]
)
def test_system_dice_show_every_face_and_no_other(text, faces):
    assert {each.total for each in roll_many(text, 10_000)} == set(faces)


def test_the_largest_pool_rolls():
    assert len(roll("10000d1000000").dice) == 10_000


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_a_forked_process_rolls_its_own_dice():
    script = (
        "import os, rollwright; rollwright.roll('d20'); child = os.fork(); "
        "child and os.wait(); print(rollwright.roll('40d20'))"
    )
    first, second = subprocess.check_output([sys.executable, "-c", script]).splitlines()
    assert first != second


def test_a_series_shares_its_faces():
    assert [each.total for each in roll_many("2d6", 2, faces=[1, 2, 3, 4])] == [3, 7]


@pytest.mark.parametrize(("text", "times"), [("d6", 0), ("d6", 100_001), ("10000d6", 51)])
def test_a_series_has_limits(text, times):
    with pytest.raises(LimitError, match="times"):
        roll_many(text, times)
