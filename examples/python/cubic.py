"""The Cubic Eight-Puzzle (POJ 3131): roll eight cubes until their tops show given colours."""

import sys
from itertools import permutations

import fewest

# What a cell can hold: nothing, or a cube with these colours on its top, front and side.
CONTENTS = [("E", "E", "E"), *permutations("WRB", 3)]

model = fewest.Model("cubic")
row, column = model.int(0, 2), model.int(0, 2)
tray = model.array((3, 3), 0, 6)
wanted = model.parameter_array(9, "A", "Z")
top_of = model.table("".join(top for top, _, _ in CONTENTS))

# A roll exchanges a cube's top with its front, or with its side.
in_column = model.table([CONTENTS.index((front, top, side)) for top, front, side in CONTENTS])
in_row = model.table([CONTENTS.index((side, front, top)) for top, front, side in CONTENTS])
for name, (down, right) in fewest.DIRECTIONS.items():
    cube = (row - down, column - right)
    rolled = (in_column if down else in_row)[tray[cube]]
    model.move(
        name,
        when=tray.inside(*cube),
        do=[(tray[row, column], rolled), (tray[cube], tray[row, column]), ((row, column), cube)],
    )
goal = wanted == [top_of[cell] for cell in tray.flat]

words = sys.stdin.read().split()
for first in range(0, len(words) - 10, 11):
    x, y, *tops = words[first : first + 11]
    hole = (int(y) - 1, int(x) - 1)
    cells = [(r, c) != hole for r in range(3) for c in range(3)]
    answer = model.solve((hole, cells), goal, parameters={wanted: tops}, max_cost=30)
    print(answer.cost if answer else -1)
