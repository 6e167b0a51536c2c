"""Knight Spirit (Luogu P2324): jump knights into the gap to sort them, in at most 15 moves."""

import sys
from itertools import product

import fewest

MARKS = "01*"
GOAL = "11111 01111 00*11 00001 00000".replace(" ", "")

model = fewest.Model("knights")
row, column = model.int(0, 4), model.int(0, 4)
board = model.array((5, 5), 0, 2)
for down, right in product((-2, -1, 1, 2), repeat=2):
    if abs(down) != abs(right):
        knight = (row + down, column + right)
        model.move(
            f"{down:+}{right:+}",
            when=board.inside(*knight),
            do=[*fewest.swap(board[row, column], board[knight]), ((row, column), knight)],
        )


def state_of(cells: str) -> tuple[tuple[int, int], list[int]]:
    """The gap's row and column, and what each cell holds."""
    return divmod(cells.index("*"), 5), [MARKS.index(mark) for mark in cells]


count, *rows = sys.stdin.read().split()
for first in range(0, 5 * int(count), 5):
    start = state_of("".join(rows[first : first + 5]))
    answer = model.solve(start, state_of(GOAL), max_cost=15)
    print(answer.cost if answer else -1)
