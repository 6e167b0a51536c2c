"""Expressions: whole numbers and conditions that depend on a state."""

from __future__ import annotations

from ._native import Builder, ModelError, Term

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn

    from ._types import Conditions, Value

_CONDITION_OPERATORS = {"==", "!=", "<", "<=", ">", ">=", "and", "or"}
_NO_MODEL = Builder("")


class Expr:
    """A whole number that depends on a state, such as a variable or a sum of two.

    Combine expressions and numbers with `+ - * // % << >> & | ^`, `abs` and the comparisons. A
    condition is an expression that is 1 or 0. Between conditions, `&`, `|` and `~` are "and", "or"
    and "not", and the right side is evaluated only if it matters.
    """

    __slots__ = ("_builder", "_is_character", "_is_condition", "_term", "_text")
    # This makes a NumPy number on the left of an operator leave the work to us.
    __array_ufunc__ = None

    def __init__(self, term: Term, builder: Builder | None, is_condition: bool = False) -> None:
        self._term = term
        self._builder = builder
        self._is_condition = is_condition
        self._is_character = False
        self._text: str | None = None

    @property
    def min(self) -> int:
        """The least value of a variable. For any other expression it is a lower bound."""
        return (self._builder or _NO_MODEL).bounds(self._term)[0]

    @property
    def max(self) -> int:
        """The greatest value of a variable. For any other expression it is an upper bound."""
        return (self._builder or _NO_MODEL).bounds(self._term)[1]

    def is_in(self, values: Iterable[Value]) -> Expr:
        """The condition that this equals one of `values`."""
        return any_of(self == value for value in values)

    def __str__(self) -> str:
        if self._text is None:
            self._text = (self._builder or _NO_MODEL).text_of(self._term)
        return self._text

    def __repr__(self) -> str:
        return f"<Expr {self}>"

    def __hash__(self) -> int:
        return id(self)

    def __eq__(self, other: Value) -> Expr:  # type: ignore[override]
        return combine("==", self, other)

    def __ne__(self, other: Value) -> Expr:  # type: ignore[override]
        return combine("!=", self, other)

    def __lt__(self, other: Value) -> Expr:
        return combine("<", self, other)

    def __le__(self, other: Value) -> Expr:
        return combine("<=", self, other)

    def __gt__(self, other: Value) -> Expr:
        return combine(">", self, other)

    def __ge__(self, other: Value) -> Expr:
        return combine(">=", self, other)

    def __add__(self, other: Value) -> Expr:
        return combine("+", self, other)

    def __radd__(self, other: Value) -> Expr:
        return combine("+", other, self)

    def __sub__(self, other: Value) -> Expr:
        return combine("-", self, other)

    def __rsub__(self, other: Value) -> Expr:
        return combine("-", other, self)

    def __mul__(self, other: Value) -> Expr:
        return combine("*", self, other)

    def __rmul__(self, other: Value) -> Expr:
        return combine("*", other, self)

    def __floordiv__(self, other: Value) -> Expr:
        return combine("//", self, other)

    def __rfloordiv__(self, other: Value) -> Expr:
        return combine("//", other, self)

    def __mod__(self, other: Value) -> Expr:
        return combine("%", self, other)

    def __rmod__(self, other: Value) -> Expr:
        return combine("%", other, self)

    def __lshift__(self, other: Value) -> Expr:
        return combine("<<", self, other)

    def __rlshift__(self, other: Value) -> Expr:
        return combine("<<", other, self)

    def __rshift__(self, other: Value) -> Expr:
        return combine(">>", self, other)

    def __rrshift__(self, other: Value) -> Expr:
        return combine(">>", other, self)

    def __and__(self, other: Value) -> Expr:
        return combine("&", self, other)

    def __rand__(self, other: Value) -> Expr:
        return combine("&", other, self)

    def __or__(self, other: Value) -> Expr:
        return combine("|", self, other)

    def __ror__(self, other: Value) -> Expr:
        return combine("|", other, self)

    def __xor__(self, other: Value) -> Expr:
        return combine("^", self, other)

    def __rxor__(self, other: Value) -> Expr:
        return combine("^", other, self)

    def __divmod__(self, other: Value) -> tuple[Expr, Expr]:
        return self // other, self % other

    def __rdivmod__(self, other: Value) -> tuple[Expr, Expr]:
        return divmod(as_expr(other), self)

    def __pos__(self) -> Expr:
        return self

    def __neg__(self) -> Expr:
        return 0 - self

    def __abs__(self) -> Expr:
        return maximum(self, -self)

    def __invert__(self) -> Expr:
        if self._is_condition:
            return self == 0
        if _is_zero_or_one(self):
            raise TypeError(
                f'~ could mean two things here: write `{self} == 0` for "not", '
                f"or `-1 - {self}` to flip its bits"
            )
        return -1 - self

    def __truediv__(self, other: object) -> NoReturn:
        raise TypeError("a model has only whole numbers: write // to divide")

    __rtruediv__ = __truediv__

    def __bool__(self) -> NoReturn:
        raise TypeError(
            f"`{self}` has a value only during a search, so Python cannot test it.\n"
            "  For `if`, give the move when=..., or write fewest.where(condition, a, b).\n"
            "  For `and`, `or` and `not`, write &, | and ~, with brackets: (a < 1) & (b < 2).\n"
            "  For `0 <= a < 9`, write (0 <= a) & (a < 9). For `a in values`, a.is_in(values).\n"
            "  For min, max, all and any, write fewest.minimum, maximum, all_of and any_of.\n"
            "  To ask whether two variables are the same one, write `a is b`."
        )

    def __index__(self) -> NoReturn:
        raise TypeError(
            f"`{self}` has a value only during a search, so Python cannot use it as a number. "
            "To look it up in a list, make the list a table: model.table(values)[index]"
        )


def as_number(value: Any) -> int:
    """The whole number that a Python or NumPy number, or one character, stands for."""
    if isinstance(value, str) and len(value) == 1:
        return ord(value)
    if getattr(value, "shape", None) == ():
        value = value.item()
    if not hasattr(value, "__index__"):
        raise TypeError(
            f"expected a whole number, one character or an expression, and found {value!r}"
        )
    return int(value.__index__())


def as_expr(value: Value) -> Expr:
    """An expression as it is, or the one that stands for a constant."""
    if isinstance(value, Expr):
        return value
    constant = Expr(Term(as_number(value)), None, type(value).__name__ in ("bool", "bool_"))
    constant._is_character = isinstance(value, str)
    return constant


def as_condition(conditions: Conditions) -> Expr:
    """One condition as it is, or the condition that several all hold."""
    if isinstance(conditions, (Expr, int)) or getattr(conditions, "shape", None) == ():
        return as_expr(conditions)  # type: ignore[arg-type]
    if isinstance(conditions, str) or not hasattr(conditions, "__iter__"):
        raise TypeError(
            f"expected a condition such as `x == 1`, or a list of them, and found {conditions!r}"
        )
    return all_of(conditions)


def common_builder(builder: Builder | None, *parts: Expr) -> Builder | None:
    """The model that `parts` belong to, which must be that of `builder` if there is one."""
    for part in parts:
        if builder is None:
            builder = part._builder
        elif part._builder is not None and part._builder is not builder:
            raise ModelError(
                f"`{part}` belongs to another model: declare it again in this one, "
                "and use only the variables and tables that this model has returned"
            )
    return builder


def _is_zero_or_one(expr: Expr) -> bool:
    return expr._is_condition or (expr.min >= 0 and expr.max <= 1)


def _can_be_condition(expr: Expr) -> bool:
    # A plain 0 or 1 is most likely the end of a comparison, as in `fuel > 0 & has_key`.
    return expr._is_condition or (expr._builder is not None and _is_zero_or_one(expr))


def _check_comparable(left: Expr, right: Expr) -> None:
    character, number = (left, right) if left._is_character else (right, left)
    if character._is_character and not number._is_character and number.max < 32 <= character.min:
        raise TypeError(
            f"this compares a character with the small number `{number}`. A character is its code "
            'point, so "1" is 49: write both as characters, or convert the digits with int()'
        )


def combine(operator: str, left: Value, right: Value) -> Expr:
    """Applies a binary operator."""
    left, right = as_expr(left), as_expr(right)
    if operator in ("&", "|") and (left._is_condition or right._is_condition):
        if not (_can_be_condition(left) and _can_be_condition(right)):
            raise TypeError(
                f"one side of `{left}` {operator} `{right}` is a condition and the other is not: "
                f"put each comparison in brackets, as in (a < 1) {operator} (b != 0)"
            )
        operator = "and" if operator == "&" else "or"
    elif operator in ("==", "!="):
        _check_comparable(left, right)
    is_condition = operator in _CONDITION_OPERATORS or (
        operator == "^" and left._is_condition and right._is_condition
    )
    builder = common_builder(None, left, right)
    return Expr(left._term.combine(operator, right._term), builder, is_condition)


def _fold(operator: str, arguments: tuple[Any, ...], empty: bool | None) -> Expr:
    is_one_iterable = len(arguments) == 1 and hasattr(arguments[0], "__iter__")
    operands = [as_expr(operand) for operand in (arguments[0] if is_one_iterable else arguments)]
    if not operands:
        if empty is None:
            raise ValueError(f"there is no {operator}imum of no values")
        return as_expr(empty)
    result = operands[0]
    if empty is not None and not result._is_condition:
        result = result != 0
    for operand in operands[1:]:
        result = combine(operator, result, operand)
    return result


def all_of(*conditions: Conditions) -> Expr:
    """The condition that all the conditions hold. They are evaluated in order until one does not."""
    return _fold("and", conditions, True)


def any_of(*conditions: Conditions) -> Expr:
    """The condition that some condition holds. They are evaluated in order until one does."""
    return _fold("or", conditions, False)


def minimum(*values: Value | Iterable[Value]) -> Expr:
    """The least of the arguments, or of the values in one iterable."""
    return _fold("min", values, None)


def maximum(*values: Value | Iterable[Value]) -> Expr:
    """The greatest of the arguments, or of the values in one iterable."""
    return _fold("max", values, None)


def where(condition: Conditions, then: Value, otherwise: Value) -> Expr:
    """`then` where the condition holds, and else `otherwise`. Only the chosen one is evaluated."""
    condition, then, otherwise = as_condition(condition), as_expr(then), as_expr(otherwise)
    builder = common_builder(None, condition, then, otherwise)
    is_condition = then._is_condition and otherwise._is_condition
    return Expr(condition._term.select(then._term, otherwise._term), builder, is_condition)
