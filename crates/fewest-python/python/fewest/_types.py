"""Types that appear only in annotations.

The other modules import this under their own `TYPE_CHECKING`, and never at run time, because
importing `typing` takes longer than solving a small puzzle.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias, TypedDict

from ._arrays import Array
from ._expressions import Expr
from ._native import Progress

#: A whole number, or one character, which stands for its code point.
Number: TypeAlias = SupportsIndex | str
Value: TypeAlias = Expr | Number
#: One condition, or several that must all hold.
Conditions: TypeAlias = Value | Iterable[Value]
Shape: TypeAlias = int | Iterable[int]
#: The values of all the variables in order, nested in any way, or a mapping from each to its values.
State: TypeAlias = Iterable[Any] | int
Goal: TypeAlias = Expr | State
Parameters: TypeAlias = Mapping[Any, Any]
Target: TypeAlias = Expr | Array | Iterable[Any]
Effects: TypeAlias = Iterable[tuple[Target, Any]] | Mapping[Any, Any]


class Limits(TypedDict, total=False):
    """The keyword arguments that every search takes."""

    max_cost: int | None
    max_states: int | None
    time_limit: float | None
    memory: int | None
    threads: int | None
    progress: Callable[[Progress], object] | None
