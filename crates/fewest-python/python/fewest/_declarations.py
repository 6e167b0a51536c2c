"""The variables, tables and parameters of a model, and the reading of values for them."""

from __future__ import annotations

from ._arrays import Array, as_lists, shape_of
from ._expressions import Expr, as_number
from ._native import Builder, ModelError, flatten

TYPE_CHECKING = False
if TYPE_CHECKING:
    import builtins
    from collections.abc import Iterable, Mapping
    from typing import Any

    from ._native import Solver
    from ._types import Number, Parameters, Shape, State


class Declarations:
    """The part of a `Model` that declares things. A name is optional, and appears in messages."""

    def __init__(self, name: str) -> None:
        self._builder = Builder(name)
        self._variables: dict[str, Expr | Array] = {}
        self._parameters: dict[str, Expr | Array] = {}
        self._names: set[str] = set()
        # The solver for each goal and heuristic, until the model changes.
        self._solvers: dict[tuple[str, str], Solver] = {}

    def int(self, min: Number, max: Number, name: str | None = None) -> Expr:
        """Declares a variable of the state, whose values run from `min` to `max` inclusive."""
        return self._scalar(min, max, name, is_parameter=False)

    def bool(self, name: str | None = None) -> Expr:
        """Declares a variable of the state that is a condition, and so is 0 or 1."""
        variable = self.int(0, 1, name)
        variable._is_condition = True
        return variable

    def array(self, shape: Shape, min: Number, max: Number, name: str | None = None) -> Array:
        """Declares an array of variables. `shape` is a length, or one for each dimension."""
        return self._array(shape, min, max, name, is_parameter=False)

    def table(self, values: Iterable[Any], name: str | None = None) -> Array:
        """Declares constants that an expression can index: a list, a list of rows, or a NumPy array.

        A string is a row of characters, so a maze can be given as its lines.
        """
        name = self._name_or_default(name, "table")
        rows = first = as_lists(values)
        shape = shape_of(rows)
        if not shape:
            raise TypeError(f"a table takes a sequence of values, and was given {values!r}")
        symbol = self._builder.table(name, rows)
        while isinstance(first, list):
            first = first[0]
        if isinstance(first, str) and isinstance(rows, list) and len(shape) == 1:
            # These are the lines of a maze that is one cell wide.
            shape += (1,)
        self._note_declared(name)
        return Array(symbol, self._builder, name, shape, isinstance(first, str))

    def parameter(self, min: Number, max: Number, name: str | None = None) -> Expr:
        """Declares a constant whose value each search gives, so that one model serves many."""
        return self._scalar(min, max, name, is_parameter=True)

    def parameter_array(
        self, shape: Shape, min: Number, max: Number, name: str | None = None
    ) -> Array:
        """Declares a table whose values each search gives."""
        return self._array(shape, min, max, name, is_parameter=True)

    def _scalar(
        self, min: Number, max: Number, name: str | None, is_parameter: builtins.bool
    ) -> Expr:
        name = self._name_or_default(name, "p" if is_parameter else "x")
        term = self._builder.scalar(name, as_number(min), as_number(max), is_parameter)
        scalar = Expr(term, self._builder)
        scalar._is_character = isinstance(min, str)
        (self._parameters if is_parameter else self._variables)[name] = scalar
        self._note_declared(name)
        return scalar

    def _array(
        self, shape: Shape, min: Number, max: Number, name: str | None, is_parameter: builtins.bool
    ) -> Array:
        name = self._name_or_default(name, "p" if is_parameter else "x")
        lengths, size = tuple(flatten(shape)), 1
        if not lengths or any(length < 1 for length in lengths):
            raise ModelError(
                f"the shape of `{name}` is {shape}, and each length must be at least 1"
            )
        for length in lengths:
            size *= length
        symbol = self._builder.array(name, size, as_number(min), as_number(max), is_parameter)
        array = Array(symbol, self._builder, name, lengths, isinstance(min, str))
        (self._parameters if is_parameter else self._variables)[name] = array
        self._note_declared(name)
        return array

    def _name_or_default(self, name: str | None, prefix: str) -> str:
        if isinstance(name, str):
            return name
        if name is not None:
            raise TypeError(
                f"the name is {name!r}, and must be a string. A shape is one argument, as in (3, 3)"
            )
        number = 0
        while f"{prefix}{number}" in self._names:
            number += 1
        return f"{prefix}{number}"

    def _note_declared(self, name: str) -> None:
        self._names.add(name)
        self._solvers.clear()

    def _read_state(self, state: State) -> object:
        """A state as values in the order of the variables."""
        if not isinstance(state, dict):
            only = next(iter(self._variables.values())) if len(self._variables) == 1 else None
            return only._checked(state) if isinstance(only, Array) else state
        given = _by_name(state, self._variables, "variable")
        missing = [name for name in self._variables if name not in given]
        if missing:
            raise ModelError(f"a state needs a value for `{missing[0]}`")
        ordered = [flatten(given[name]) for name in self._variables]
        for values, (name, variable) in zip(ordered, self._variables.items(), strict=True):
            needed = len(variable.flat) if isinstance(variable, Array) else 1
            if len(values) != needed:
                raise ModelError(
                    f"a state gives `{name}` {len(values)} values, and it needs {needed}"
                )
        return ordered

    def _read_parameters(self, parameters: Parameters | None) -> list[tuple[str, object]]:
        if parameters is None:
            return []
        if not hasattr(parameters, "items"):
            raise TypeError("parameters= takes a dict from each parameter to its value")
        return list(_by_name(parameters, self._parameters, "parameter").items())


def _by_name(
    given: Mapping[Any, Any], declared: dict[str, Expr | Array], kind: str
) -> dict[str, Any]:
    """The same values by name, where a key is either a name or the thing that was declared."""
    named = {}
    for key, values in given.items():
        name = key.name if isinstance(key, Array) else str(key)
        symbol = declared.get(name)
        if symbol is None or not (symbol is key or isinstance(key, str)):
            raise ModelError(
                f"`{name}` is not a whole {kind} of this model, which has {list(declared)}"
            )
        named[name] = symbol._checked(values) if isinstance(symbol, Array) else values
    return named
