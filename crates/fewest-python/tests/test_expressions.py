"""Expressions mean what the same Python means, and a mistake raises where it is made."""

import operator
import random

import numpy as np
import pytest

import fewest

OPERATORS = [
    getattr(operator, name)
    for name in ("add", "sub", "mul", "floordiv", "mod", "and_", "or_", "xor", "lshift", "rshift")
] + [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


@pytest.mark.parametrize("apply", OPERATORS)
def test_an_operator_agrees_with_python_on_either_side(apply):
    model = fewest.Model()
    x, y = model.int(-9, 9), model.int(-9, 9)
    rng = random.Random(1)
    for _ in range(40):
        a, b = rng.randint(-9, 9), rng.randint(-9, 9)
        try:
            expected = apply(a, b)
        except (ZeroDivisionError, ValueError):
            with pytest.raises(fewest.ModelError, match=r"divides by zero|shifts by"):
                model.evaluate(apply(x, y), (a, b))
            continue
        for expr in (apply(x, y), apply(a, y), apply(x, b), apply(np.int64(a), y)):
            assert model.evaluate(expr, (a, b)) == expected


def test_functions_agree_with_python():
    model = fewest.Model()
    x, flag = model.int(-5, 5), model.bool()
    for a in range(-5, 6):
        for b in (False, True):
            cases = [
                (abs(x), abs(a)),
                (~x, ~a),
                (~flag, not b),
                (flag & (x > 0), b and a > 0),
                (~(flag | (x > 0)), not (b or a > 0)),
                (fewest.minimum(x, 2, flag), min(a, 2, b)),
                (fewest.maximum(value for value in (x, -1)), max(a, -1)),
                (fewest.where(flag, x, 7), a if b else 7),
                (fewest.all_of(x, flag), bool(a and b)),
                (fewest.any_of([x]), bool(a)),
                (x.is_in([1, 4]), a in (1, 4)),
                (sum([x, flag, x]), a + b + a),
            ]
            assert [model.evaluate(expr, (a, b)) for expr, _ in cases] == [it for _, it in cases]


def test_a_grid_is_indexed_by_row_and_column_and_never_wraps():
    model = fewest.Model()
    row, column = model.int(-1, 2), model.int(-1, 3)
    values = [[1, 2, 3], [4, 5, 6]]
    for table in (model.table(values), model.table(np.array(values))):
        assert table.shape == (2, 3)
        for r in range(-1, 3):
            for c in range(-1, 4):
                is_inside = 0 <= r < 2 and 0 <= c < 3
                assert model.evaluate(table.inside(row, column), (r, c)) == is_inside
                if is_inside:
                    assert model.evaluate(table[row][column], (r, c)) == values[r][c]
                else:
                    with pytest.raises(fewest.ModelError, match="the index of"):
                        model.evaluate(table[row, column], (r, c))
    assert [model.evaluate(cell, (0, 0)) for cell in table[:, 1]] == [2, 5]
    assert model.evaluate(model.table(["#.", ".#"])[row, column] == "#", (1, 1))


def test_rows_of_any_kind_give_a_table_its_shape():
    model = fewest.Model()
    assert model.table([map(int, "12"), reversed([4, 3])]).shape == (2, 2)
    assert model.table(np.array(["ab#", "cde"])).shape == (2, 3)
    assert model.table([list("ab"), list("cd")]).shape == (2, 2)
    assert model.table(["#", ".", "#"]).shape == (3, 1)
    assert model.table("#.#").shape == (3,)


def test_a_slice_is_compared_element_by_element():
    model = fewest.Model()
    grid = model.array((2, 2), 0, 9)
    conditions = [
        grid[:, 0] == (1, 3),
        grid.flat[::-1][:2] == (4, 3),
        grid[0][:1] + grid[1][:1] != (1, 3),
    ]
    assert [model.evaluate(it, [1, 2, 3, 4]) for it in conditions] == [1, 1, 0]


def test_a_cycle_moves_each_value_to_the_next_place():
    model = fewest.Model()
    cell = model.array(5, 0, 9)
    model.move("turn", do=fewest.cycle(cell[:3]) + fewest.swap(cell[3], cell[4]))
    assert model.replay(range(5), ["turn"])[0].state == (2, 0, 1, 4, 3)


MISTAKES = [
    ("if x > 1: pass", TypeError, "when="),
    ("0 <= x < 3", TypeError, r"\(0 <= a\) & \(a < 9\)"),
    ("min(x, 2)", TypeError, "fewest.minimum"),
    ("x == 1 & x == 2", TypeError, "brackets"),
    ("(x == 1) & x", TypeError, "brackets"),
    ("x > 0 & (x < 3)", TypeError, "brackets"),
    ("model.table(['01'])[0, x] == 1", TypeError, "code point"),
    ("bits == '01'", TypeError, "code point"),
    ("model.table([[1, 2, 3], [4, 5, 6]]) == [[1, 2]] * 3", fewest.ModelError, "has the shape"),
    ("model.table([x, x])", TypeError, "not expressions"),
    ("model.array(3, 3, 0, 1)", TypeError, "shape is one argument"),
    ("model.move('m', do=[], cost=-1)", fewest.ModelError, "negative"),
    ("model.solve([0, 0, 0], [x == 1, [x] == (1,)])", TypeError, "only conditions"),
    ("~bits[0]", TypeError, "== 0"),
    ("x / 2", TypeError, "//"),
    ("x + 0.5", TypeError, "whole number"),
    ("[1, 2][x]", TypeError, "model.table"),
    ("bits[0] = 1", TypeError, "model.move"),
    ("bits[-1]", IndexError, "outside 0 to 1"),
    ("bits[0, 1]", IndexError, "takes 1"),
    ("x + stranger", fewest.ModelError, "another model"),
    ("bits[stranger]", fewest.ModelError, "another model"),
    ("model.move('m', do=[(stranger, 1)])", fewest.ModelError, "another model"),
    ("model.solve([0, 0, 0], stranger == 1)", fewest.ModelError, "another model"),
    ("model.move('m', do=(x, 1))", TypeError, "list of tuples"),
    ("model.move('m', do=[(x + 1, 1)])", fewest.ModelError, "only a variable"),
    ("model.move('m', do=[(x, 9)])", fewest.ModelError, "outside 0 to 3"),
    ("model.move('m', do=[(bits, [1])])", fewest.ModelError, "the places number 2"),
    ("model.move('m', when=lambda: 1, do=[])", TypeError, "expected a condition"),
    ("model.int(3, 0)", fewest.ModelError, "no values"),
    ("model.int(0, 1, 'x')", fewest.ModelError, "declared twice"),
    ("model.array(10**9, 0, 1)", fewest.ModelError, "limit"),
    ("model.table([[1, 2], [3]])", fewest.ModelError, "rows differ"),
    ("model.table([1, [2, 3]])", fewest.ModelError, "rows differ"),
    ("model.solve([0, 0], x == 1)", fewest.ModelError, "needs 3"),
    ("model.solve([9, 0, 0], x == 1)", fewest.ModelError, "outside 0 to 3"),
    ("model.solve({0, 1, 2}, x == 1)", TypeError, "found a set"),
    ("model.solve({x: 0}, x == 1)", fewest.ModelError, "needs a value"),
    ("model.solve([0, 0, 0], lambda state: True)", TypeError, "not a function"),
    ("model.solve([0, 0, 0], x == 1, timeout=1)", TypeError, "time_limit"),
    ("model.solve([0, 0, 0], x == 1, time_limit=-1)", ValueError, "seconds"),
    ("model.solve([0, 0, 0], x == 1).moves", ValueError, "unsolvable"),
    ("model.census()", TypeError, "either start="),
]


@pytest.mark.parametrize(("line", "error", "phrase"), MISTAKES)
def test_a_mistake_says_what_to_write_and_leaves_the_model_usable(line, error, phrase):
    model = fewest.Model()
    x, bits = model.int(0, 3, "x"), model.array(2, 0, 1)
    with pytest.raises(error, match=phrase):
        exec(line, {"model": model, "x": x, "bits": bits, "stranger": fewest.Model().int(0, 3)})
    model.move("up", when=x < 3, do={x: x + 1})
    assert model.solve([0, 0, 0], x == 2).cost == 2
