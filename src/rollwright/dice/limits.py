"""What may be rolled. These checks make every roll end, and end soon."""

from math import prod

from rollwright.dice.tree import Node, Number, Operator, Pool, Product, walk
from rollwright.errors import LimitError, NotAllowedError

MOST_CHARACTERS = 1_000
MOST_BRACKETS = 50
MOST_DICE = 10_000
MOST_SIDES = 1_000_000
MOST_EXPLOSIONS = 20
MOST_THROWS = 250_000
LARGEST_NUMBER = 10**12

_LIGHT_TOTALS = 20_000


class Size:
    """Checks the pools of one roll as they come, and counts their dice."""

    __slots__ = ("dice", "throws")

    def __init__(self) -> None:
        self.dice = 0
        self.throws = 0.0
        """How many dice hit the table on average, rerolls and explosions included."""

    def add(self, pool: Pool) -> None:
        if pool.count < 0:
            raise NotAllowedError(f"{pool.count} dice cannot be rolled. Use a count of 0 or more.")
        if pool.sides < 1:
            raise NotAllowedError(f"A die cannot have {pool.sides} sides. Use 1 or more, as in d6.")
        if pool.sides > MOST_SIDES:
            raise LimitError(f"A die can have at most {MOST_SIDES:,} sides. Use a smaller die.")
        if pool.shares_units and not _is_percentile_choice(pool):
            raise NotAllowedError("su is for d100s of which one is kept, as in 2d100sukl1.")
        self.dice += pool.count
        if self.dice > MOST_DICE:
            raise LimitError(f"One roll can hold at most {MOST_DICE:,} dice. Roll fewer at once.")
        self.throws += pool.count * (_throws_per_die(pool) if pool.reroll or pool.explosion else 1)
        if self.throws > MOST_THROWS:
            raise LimitError(
                f"With its rerolls and explosions this would throw over {MOST_THROWS:,} dice. "
                "Roll fewer dice, or reroll fewer faces."
            )


def size_of(tree: Node) -> Size:
    """Check and count every pool of a tree."""
    size = Size()
    for node in walk(tree):
        if isinstance(node, Pool):
            size.add(node)
    return size


def has_light_odds(tree: Node) -> bool:
    """Whether its odds are sure to be small. It overstates how many totals there can be."""
    totals = 1
    for node in walk(tree):
        if type(node) is Pool:
            totals *= max(node.count, 1) * node.sides * (MOST_EXPLOSIONS if node.explosion else 1)
        elif type(node) is Product:
            totals *= prod(abs(each.value) or 1 for each in walk(node) if type(each) is Number)
    return totals <= _LIGHT_TOTALS


def operate(operator: Operator, left: int, right: int) -> int:
    """One step of a product, the same in a roll and in its odds."""
    if operator == "/":
        if right == 0:
            raise division_by_zero()
        return left // right
    product = left * right
    if abs(product) > LARGEST_NUMBER:
        raise number_too_large()
    return product


def division_by_zero() -> NotAllowedError:
    return NotAllowedError("This divides by zero. Use a divisor that cannot be 0, like max(1, d4).")


def number_too_large() -> LimitError:
    return LimitError(f"Numbers and products stop at {LARGEST_NUMBER:,}. Use smaller ones.")


def _is_percentile_choice(pool: Pool) -> bool:
    plain = Pool(pool.count, 100, selections=pool.selections, shares_units=True)
    return pool == plain and len(pool.kept_ranks(pool.count)) == 1


def _throws_per_die(pool: Pool) -> float:
    """At most how often one die is thrown, on average."""
    rerolled = len(pool.reroll.condition.among(pool.faces)) if pool.reroll else 0
    exploding = len(pool.exploding_faces)
    if pool.sides in (rerolled, exploding):
        action = "be rerolled" if rerolled == pool.sides else "explode"
        raise NotAllowedError(
            f"Every face of this die would {action}. Use a condition that leaves one face alone."
        )
    if pool.reroll and pool.reroll.single and (pool.count > 2 or pool.explosion or pool.counted):
        raise NotAllowedError("rs is for one or two dice, with no ! or cs. For others, use ro.")
    standing = pool.sides - rerolled
    once = pool.reroll is not None and pool.reroll.once
    attempts = 2 if once else pool.sides / standing
    chain = standing / (standing - exploding) if exploding < standing else MOST_EXPLOSIONS + 1
    return attempts * min(chain, MOST_EXPLOSIONS + 1) if exploding else attempts
