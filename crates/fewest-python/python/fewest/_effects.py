"""The effects of a move: the variables that it sets, each with its new value."""

from __future__ import annotations

from ._arrays import Array, elements_of, pair_up
from ._expressions import Expr, as_expr
from ._native import ModelError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import Effects, Target


def cycle(*places: Target) -> list[tuple[Expr, Expr]]:
    """The effects that move the value of each place to the next, and that of the last to the first.

    Give the places as arguments, or as one sequence. Join several cycles with `+`.
    """
    elements = elements_of(places)
    return list(zip(elements[1:] + elements[:1], elements, strict=True))


def swap(one: Target, other: Target) -> list[tuple[Expr, Expr]]:
    """The effects that exchange the values of two places, or of two sequences of places."""
    pairs = pair_up(one, other)
    return pairs + [(second, first) for first, second in pairs]


def read_effects(effects: Effects) -> list[tuple[Expr, Expr]]:
    """One pair of expressions for each variable that `effects` sets."""
    usage = "do= takes a list of tuples (variable, new value), as in do=[(x, x + 1)]"
    if isinstance(effects, (Expr, Array)) or callable(effects):
        raise TypeError(usage)
    pairs = []
    for effect in effects.items() if hasattr(effects, "items") else effects:
        if not isinstance(effect, tuple) or len(effect) != 2:
            raise TypeError(f"{usage}, and one item is {effect!r}")
        for target, value in pair_up(*effect):
            if not isinstance(target, Expr):
                raise TypeError(f"{usage}, and {target!r} is no variable")
            value = as_expr(value)
            if value._builder is None and not target.min <= value.min <= target.max:
                raise ModelError(
                    f"`{target}` would be {value}, outside {target.min} to {target.max}"
                )
            pairs.append((target, value))
    return pairs
