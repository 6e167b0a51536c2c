"""The puzzles that are built in, definition files, and the judges' problems."""

from __future__ import annotations

import warnings

from . import _native
from ._results import Answer, Census, Solutions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from os import PathLike

    from typing_extensions import Unpack

    from ._types import Limits


class Position:
    """One position of a `Puzzle`. As a string it is a file that reads back as the same."""

    __slots__ = ("_position",)

    def __init__(self, native: _native.Position) -> None:
        self._position = native

    @property
    def reading(self) -> dict[str, str | None]:
        """How the text was read: the rules, what counts as a move, the target piece and the goal."""
        return dict(
            zip(("rules", "metric", "target", "goal"), self._position.reading(), strict=True)
        )

    @property
    def is_solved(self) -> bool:
        """Whether it is a goal."""
        return self._position.is_solved()

    def solve(self, *, any: bool = False, **limits: Unpack[Limits]) -> Answer:
        """Finds a shortest solution, or with `any` the first that turns up. The limits are a model's.

        At a limit the answer may have a solution that is not proved shortest; see `Answer.optimal`.
        """
        fields = self._position.solve(any, limits)
        fields["path"] = [Position(position) for position in fields["path"]]
        return Answer(**fields)

    def solutions(self, *, most: int = 1000, **limits: Unpack[Limits]) -> Solutions:
        """Counts the shortest solutions, and lists up to `most`. It raises `GaveUp` at a limit."""
        return Solutions(*self._position.solutions(most, limits))

    def census(self, *, to_goals: bool = False, **limits: Unpack[Limits]) -> Census:
        """Counts the positions by their distance from this one, or with `to_goals` to its goals."""
        fields = self._position.census(to_goals, limits)
        fields["farthest"] = [Position(position) for position in fields["farthest"]]
        return Census(**fields)

    def legal_moves(self) -> list[str]:
        """The names of the moves that can be made."""
        return self._position.legal_moves()

    def play(self, moves: str | Iterable[str]) -> Position:
        """The position after these moves. It raises `ValueError` at one that is not legal."""
        return Position(self._position.play(moves if isinstance(moves, str) else " ".join(moves)))

    def __str__(self) -> str:
        return str(self._position)

    def __repr__(self) -> str:
        return f"<Position\n{self}>"


class Puzzle:
    """A ready-made puzzle: "cubes", "gaps", "tiles", "blocks", or the path of a definition file.

    For a twisty puzzle's file, `moves` and `metric` are the command's `--moves` and `--metric`.
    """

    __slots__ = ("_family", "_name")

    def __init__(
        self, name: str | PathLike[str], *, moves: str | None = None, metric: str | None = None
    ) -> None:
        self._name = name
        self._family = _native.Family(name, moves, metric)
        for warning in self._family.warnings():
            warnings.warn(f"{name}: {warning}", stacklevel=2)

    def positions(self, text: str | bytes, **settings: object) -> list[Position]:
        """Reads the positions in the text of a file. The settings are the options of `fewest solve`."""
        return self._read(text, settings)

    def position(self, text: str | bytes, **settings: object) -> Position:
        """Reads text that has exactly one position."""
        positions = self._read(text, settings)
        if len(positions) != 1:
            raise ValueError(
                f"the text has {len(positions)} positions; use positions() to get a list"
            )
        return positions[0]

    def _read(self, text: str | bytes, settings: dict[str, object]) -> list[Position]:
        choices = [
            (name.replace("_", "-"), str(value))
            for name, value in settings.items()
            if value is not None and value is not False
        ]
        positions = self._family.read(_as_bytes(text), choices)
        for position in positions:
            for warning in position.warnings():
                warnings.warn(warning, stacklevel=3)
        return [Position(position) for position in positions]

    def __repr__(self) -> str:
        return f"Puzzle({self._name!r})"


def judge(problem: str, text: str | bytes) -> str:
    """The judge's output for an input of "cubic", "gap", "eight" or "fifteen"."""
    return _native.judge(problem, _as_bytes(text))


def _as_bytes(text: str | bytes) -> bytes:
    if not isinstance(text, (str, bytes)):
        raise TypeError(f"give the text of a file, and not a {type(text).__name__}")
    return text.encode() if isinstance(text, str) else text
