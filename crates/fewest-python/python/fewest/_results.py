"""The results of searches, and how they are shown."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Literal

_MOVES_SHOWN = 50


class Answer:
    """What a search found. It is true if it has a solution.

    Attributes:
        status: "solved", "unsolvable" if that is proved, or "gave_up" if a limit was reached first.
        cost: The cost of the solution, or None. Where each move costs 1, it is the number of moves.
        lower_bound: No solution costs less than this. It is None if there is no solution.
        reason: The limit that was reached, such as "time_limit", or None.
        explanation: The invariant that proves that there is no solution, or None.
        states: The number of states that the search handled.
    """

    __slots__ = (
        "_moves",
        "_path",
        "cost",
        "explanation",
        "lower_bound",
        "reason",
        "states",
        "status",
    )

    def __init__(
        self,
        *,
        status: Literal["solved", "unsolvable", "gave_up"],
        cost: int | None,
        lower_bound: int | None,
        reason: str | None,
        explanation: str | None,
        states: int,
        moves: list[Any],
        path: list[Any],
    ) -> None:
        self.status = status
        self.cost = cost
        self.lower_bound = lower_bound
        self.reason = reason
        self.explanation = explanation
        self.states = states
        self._moves = moves
        self._path = path

    @property
    def optimal(self) -> bool:
        """Whether it has a solution that is proved cheapest. A model's solutions always are."""
        return self.status == "solved" and self.cost == self.lower_bound

    @property
    def moves(self) -> list[Any]:
        """The names of the solution's moves. It raises `ValueError` if there is no solution."""
        self._require_solution()
        return self._moves

    @property
    def path(self) -> list[Any]:
        """The states of the solution, from the start to the goal. It raises as `moves` does."""
        self._require_solution()
        return self._path

    def _require_solution(self) -> None:
        if not self:
            raise ValueError(
                f"this answer has no solution ({self._summary()}); test it with `if answer:`"
            )

    def _summary(self) -> str:
        if self.status == "unsolvable":
            return "unsolvable" if self.explanation is None else f"unsolvable: {self.explanation}"
        if self.status == "gave_up":
            return f"gave up at {self.reason}, with a lower bound of {self.lower_bound}"
        count = len(self._moves)
        length = "1 move" if count == 1 else f"{count} moves"
        proof = "proved" if self.optimal else "not proved"
        if self.cost == count:
            return f"{length}, {proof} shortest"
        return f"cost {self.cost} in {length}, {proof} cheapest"

    def __bool__(self) -> bool:
        return self.status == "solved"

    def __repr__(self) -> str:
        moves = ", ".join(map(str, self._moves[:_MOVES_SHOWN]))
        more = ", ..." if len(self._moves) > _MOVES_SHOWN else ""
        return f"<Answer {self._summary()}{': ' if moves else ''}{moves}{more}>"

    def _repr_html_(self) -> str:
        if not self:
            return _html_table(self._summary(), [], [])
        rows = zip(range(_MOVES_SHOWN + 1), ["", *self._moves], self._path, strict=False)
        more = [("...", "", "")] if len(self._moves) > _MOVES_SHOWN else []
        return _html_table(self._summary(), ["", "move", "state"], [*rows, *more])


class Step:
    """A move as it is made from one state: its `name`, its `cost`, and the `state` that it leads to."""

    __slots__ = ("cost", "name", "state")

    def __init__(self, name: str, cost: int, state: tuple[int, ...]) -> None:
        self.name = name
        self.cost = cost
        self.state = state

    def __repr__(self) -> str:
        return f"Step(name={self.name!r}, cost={self.cost}, state={self.state})"


class Solutions:
    """The cheapest solutions. Two are different if the states along them are.

    Attributes:
        count: How many there are. It is None if a cycle of free moves makes them endless.
        listed: The moves of as many as were asked for. Iterating gives the same lists.
    """

    __slots__ = ("count", "listed")

    def __init__(self, count: str | None, listed: list[list[str]]) -> None:
        self.count = None if count is None else int(count)
        self.listed = listed

    def __iter__(self) -> Iterator[list[str]]:
        return iter(self.listed)

    def __bool__(self) -> bool:
        return self.count != 0

    def __repr__(self) -> str:
        count = "endless" if self.count is None else f"{self.count:,}"
        return f"<Solutions: {count}, with {len(self.listed):,} listed>"


class Census:
    """The number of states of each cost.

    Attributes:
        depths: `depths[c]` is the number of states whose least cost is `c`.
        farthest: The states of the greatest cost, or a thousand of them. It is empty after a limit.
        reason: The limit that was reached, or None. The depths that are listed are always whole.
    """

    __slots__ = ("depths", "farthest", "reason")

    def __init__(self, *, depths: list[int], farthest: list[Any], reason: str | None) -> None:
        self.depths = depths
        self.farthest = farthest
        self.reason = reason

    @property
    def states(self) -> int:
        """The number of states that were counted."""
        return sum(self.depths)

    @property
    def is_complete(self) -> bool:
        """Whether every state was counted."""
        return self.reason is None

    def _summary(self) -> str:
        ending = "" if self.is_complete else f", until it gave up at {self.reason}"
        return f"{self.states:,} states{ending}"

    def __repr__(self) -> str:
        return f"<Census of {self._summary()}: {self.depths}>"

    def _repr_html_(self) -> str:
        rows = [(cost, f"{count:,}") for cost, count in enumerate(self.depths) if count]
        return _html_table(self._summary(), ["cost", "states"], rows)


def _html_table(title: str, headings: list[str], rows: Iterable[Iterable[object]]) -> str:
    # Only a notebook needs this module, which is slow to import.
    from html import escape

    def row_of(tag: str, cells: Iterable[object]) -> str:
        style = 'style="white-space: pre"'
        return (
            "<tr>"
            + "".join(f"<{tag} {style}>{escape(str(cell))}</{tag}>" for cell in cells)
            + "</tr>"
        )

    body = "".join(row_of("td", row) for row in rows)
    return f"<p>{escape(title)}</p><table>{row_of('th', headings)}{body}</table>"
