"""Searching a puzzle that is given as a plain successor function."""

from __future__ import annotations

from . import _native
from ._results import Answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable
    from typing import Any

    from typing_extensions import Unpack

    from ._types import Limits


def search(
    start: Hashable,
    successors: Callable[[Any], Iterable[tuple[Any, Hashable] | tuple[Any, Hashable, int]]],
    goal: Callable[[Any], object] | Hashable,
    *,
    heuristic: Callable[[Any], int] | None = None,
    **limits: Unpack[Limits],
) -> Answer:
    """Finds a cheapest path among any hashable states. This is far slower than a `Model`.

    `successors(state)` gives a tuple (move, next_state) or (move, next_state, cost) for each move,
    and must give the same each time. `goal` is a state, or a function that tests one. `heuristic`
    estimates the cost that is left, and must never be too high. The limits are those of a model,
    but `memory` does not count the states themselves.
    """
    if not callable(goal) and goal.__hash__ is None:
        raise TypeError(f"a state must be hashable, and the goal is a {type(goal).__name__}")
    is_goal = goal if callable(goal) else lambda state: state == goal
    return Answer(**_native.search(start, successors, is_goal, heuristic, limits))
