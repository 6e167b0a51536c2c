"""Arrays of variables, of constants and of parameters, with any number of dimensions."""

from __future__ import annotations

from ._expressions import Expr, all_of, as_expr, as_number, common_builder, where
from ._native import ModelError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn

    from ._native import Builder, Symbol
    from ._types import Value

#: The name of each step on a grid, and what it adds to the row and to the column.
DIRECTIONS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


class Elements(list["Any"]):
    """A slice of an array. It is a list, but `==` and `!=` give conditions, as on an array."""

    def __getitem__(self, index: Any) -> Any:
        part = super().__getitem__(index)
        return Elements(part) if isinstance(index, slice) else part

    def __add__(self, other: Any) -> Elements:
        return Elements([*self, *other])

    def __eq__(self, values: Any) -> Expr:  # type: ignore[override]
        return all_of(element == value for element, value in pair_up(self, values))

    def __ne__(self, values: Any) -> Expr:  # type: ignore[override]
        return ~self.__eq__(values)


class Array:
    """Values that numbers or expressions can index, as in `grid[row, column]` or `grid[row][column]`.

    A slice gives a list. `==` on an array or a slice is the condition that all the elements are equal.
    An index that is negative or too great is an error, and never wraps round.
    """

    __slots__ = ("_builder", "_holds_characters", "_position", "_symbol", "name", "shape")
    __array_ufunc__ = None

    def __init__(
        self,
        symbol: Symbol,
        builder: Builder,
        name: str,
        shape: tuple[int, ...],
        holds_characters: bool,
        position: int | Expr | None = None,
    ) -> None:
        self._symbol = symbol
        self._builder = builder
        self._holds_characters = holds_characters
        # For a part of an array, such as a row, this is its number among the parts of its shape.
        self._position = position
        self.name = name
        self.shape = shape

    @property
    def flat(self) -> Elements:
        """All the elements, row by row."""
        return Elements(elements_of(self))

    def inside(self, *indices: Value) -> Expr:
        """The condition that these indices, one for each dimension, are all in range."""
        if len(indices) != len(self.shape):
            raise TypeError(
                f"`{self.name}` takes {len(self.shape)} indices, and was given {len(indices)}"
            )
        bounds = []
        for index, size in zip(map(as_expr, indices), self.shape, strict=True):
            if index.min < 0:
                bounds.append(index >= 0)
            if index.max >= size:
                bounds.append(index < size)
        return all_of(bounds)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Elements(self[at] for at in range(len(self))[index])
        if not isinstance(index, tuple):
            return self._part(index)
        if not 1 <= len(index) <= len(self.shape):
            raise IndexError(
                f"`{self.name}` takes {len(self.shape)} indices, and was given {len(index)}"
            )
        first, rest = index[0], index[1:]
        if not rest:
            return self[first]
        if isinstance(first, slice):
            return Elements(row[rest] for row in self[first])
        return self[first][rest]

    def _part(self, index: Value) -> Expr | Array:
        size = len(self)
        position: int | Expr = index if isinstance(index, Expr) else as_number(index)
        if isinstance(position, int) and not 0 <= position < size:
            raise IndexError(f"the index of `{self.name}` is {position}, outside 0 to {size - 1}")
        common_builder(self._builder, as_expr(position))
        if self._position is not None:
            if isinstance(position, Expr) and (position.min < 0 or position.max >= size):
                # A column that is out of range must not land in another row.
                is_inside = (position >= 0) & (position < size)
                position = where(is_inside, self._position * size + position, -1)
            else:
                position = self._position * size + position
        if len(self.shape) > 1:
            return Array(
                self._symbol,
                self._builder,
                self.name,
                self.shape[1:],
                self._holds_characters,
                position,
            )
        element = Expr(self._symbol.at(as_expr(position)._term), self._builder)
        element._is_character = self._holds_characters
        return element

    def _checked(self, values: Any) -> Any:
        """Values for all the elements, which must have the array's shape if they are in rows."""
        if len(self.shape) == 1 or isinstance(values, (str, bytes)):
            return values
        values = as_lists(values)
        given, own = ([size for size in it if size != 1] for it in (shape_of(values), self.shape))
        if len(given) > 1 and given != own:
            raise ModelError(
                f"`{self.name}` has the shape {self.shape}, and its values have {tuple(given)}"
            )
        return values

    def __setitem__(self, index: object, value: object) -> NoReturn:
        raise TypeError(
            f"only a move changes a state: write model.move(name, do=[({self.name}[index], value)])"
        )

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return (self._part(index) for index in range(len(self)))

    def __eq__(self, values: Any) -> Expr:  # type: ignore[override]
        return all_of(element == value for element, value in pair_up(self, values))

    def __ne__(self, values: Any) -> Expr:  # type: ignore[override]
        return ~self.__eq__(values)

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return f"<Array {self.name} of shape {self.shape}>"


def elements_of(values: Any) -> list[Any]:
    """The expressions, numbers and characters in nested sequences, in order."""
    is_character = isinstance(values, str) and len(values) == 1
    if is_character or not hasattr(values, "__iter__"):
        return [values]
    if isinstance(values, (set, frozenset, dict)):
        raise TypeError(f"a {type(values).__name__} cannot stand for values in order: give a list")
    return [element for part in values for element in elements_of(part)]


def pair_up(targets: Any, values: Any) -> list[tuple[Any, Any]]:
    """Each element of `targets`, with the element of `values` that is in the same place."""
    if isinstance(targets, Array):
        values = targets._checked(values)
    targets, values = elements_of(targets), elements_of(values)
    if len(targets) != len(values):
        raise ModelError(f"the places number {len(targets)}, and their values {len(values)}")
    return list(zip(targets, values, strict=True))


def as_lists(values: Any) -> Any:
    """Nested iterables of any kind as nested lists. Strings and bytes stay as they are."""
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, (str, bytes)) or not hasattr(values, "__iter__"):
        return values
    if isinstance(values, (set, frozenset, dict)):
        raise TypeError(f"a {type(values).__name__} cannot stand for values in order: give a list")
    values = list(values)
    return values if set(map(type, values)) <= {int, bool} else [as_lists(part) for part in values]


def shape_of(values: Any) -> tuple[int, ...]:
    """The length of each dimension of what `as_lists` gave. Its rows must all be of one length."""
    if not isinstance(values, (list, str, bytes)):
        return ()
    if not isinstance(values, list) or set(map(type, values)) <= {int, bool}:
        return (len(values),)
    shapes = {() if isinstance(row, str) and len(row) == 1 else shape_of(row) for row in values}
    if len(shapes) > 1:
        raise ModelError(f"the rows differ in length: they have the shapes {sorted(shapes)}")
    return (len(values), *shapes.pop())
