"""The distance map of a model."""

from __future__ import annotations

from ._expressions import Expr, as_expr, common_builder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ._declarations import Declarations
    from ._native import DistanceMap
    from ._types import State, Value


class Distances:
    """The least cost of each state, from a start or to a goal. It reads like a dict of states."""

    __slots__ = ("_map", "_model")

    def __init__(self, native: DistanceMap, model: Declarations) -> None:
        self._map = native
        self._model = model

    @property
    def is_complete(self) -> bool:
        """Whether `max_cost` left out no state."""
        return self._map.is_complete()

    def get(self, state: State, default: int | None = None) -> int | None:
        """The cost of `state`, or `default` if it is not in the map."""
        cost = self._map.cost(self._model._read_state(state))
        return default if cost is None else cost

    def moves(self, state: State) -> list[str]:
        """The moves of a cheapest path from the start to `state`, or from `state` to the goal.

        A path to the goal is the first in the order of the moves, up to any move that is free.
        """
        moves = self._map.moves(self._model._read_state(state))
        if moves is None:
            raise KeyError(state)
        return moves

    def minimum(self, expression: Value) -> tuple[int, tuple[int, ...]]:
        """The least value of an expression in any state, and the cheapest state that has it."""
        return self._extreme(as_expr(expression), is_maximum=False)

    def maximum(self, expression: Value) -> tuple[int, tuple[int, ...]]:
        """The greatest value of an expression in any state, and the cheapest state that has it."""
        return self._extreme(as_expr(expression), is_maximum=True)

    def _extreme(self, expression: Expr, is_maximum: bool) -> tuple[int, tuple[int, ...]]:
        common_builder(self._model._builder, expression)
        found = self._map.extreme(expression._term, is_maximum)
        if found is None:
            raise ValueError("the map has no states, since no state is a goal")
        return found

    def items(self) -> list[tuple[tuple[int, ...], int]]:
        """Each state, with its cost."""
        return self._map.items()

    def keys(self) -> list[tuple[int, ...]]:
        """The states."""
        return [state for state, _ in self.items()]

    def values(self) -> list[int]:
        """The costs."""
        return [cost for _, cost in self.items()]

    def __getitem__(self, state: State) -> int:
        cost = self.get(state)
        if cost is None:
            raise KeyError(state)
        return cost

    def __contains__(self, state: State) -> bool:
        return self.get(state) is not None

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return iter(self.keys())

    def __len__(self) -> int:
        return len(self._map)

    def __repr__(self) -> str:
        return (
            f"<Distances of {len(self):,} states{'' if self.is_complete else ' within max_cost'}>"
        )
