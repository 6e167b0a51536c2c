"""The Morning after Halloween (UVa 1601): lead up to three ghosts to their places, all at once."""

import sys
from functools import cache
from itertools import combinations, product

import fewest

WIDTH, CELLS = 16, 256
STEPS = {"stay": 0, "up": -WIDTH, "down": WIDTH, "left": -1, "right": 1}


@cache
def model_of(count: int) -> tuple[fewest.Model, fewest.Expr, fewest.Expr]:
    """The model for so many ghosts, with its goal and its heuristic."""
    model = fewest.Model("ghosts")
    ghosts = model.array(count, 0, CELLS - 1)
    house = model.parameter_array(CELLS, " ", "c", "house")
    steps_home = model.parameter_array((count, CELLS), 0, CELLS, "steps_home")
    for names in product(STEPS, repeat=count):
        after = [ghosts[i] + STEPS[name] for i, name in enumerate(names)]
        allowed = [house[place] != "#" for place in after]
        for a, b in combinations(range(count), 2):
            allowed += [after[a] != after[b], (after[a] != ghosts[b]) | (after[b] != ghosts[a])]
        model.move(",".join(names), when=allowed, do=[(ghosts, after)])
    # No ghost gets home sooner than it would with no others in its way.
    slowest = fewest.maximum(steps_home[i, ghosts[i]] for i in range(count))
    return model, slowest == 0, slowest


def steps_from(home: int, house: str) -> list[int]:
    alone = model_of(1)[0].distances([home], parameters={"house": house, "steps_home": [0] * CELLS})
    return [alone.get([place]) or 0 for place in range(CELLS)]


while (sizes := [int(word) for word in input().split()]) != [0, 0, 0]:
    _, height, count = sizes
    rows = [sys.stdin.readline().rstrip("\r\n").ljust(WIDTH, "#") for _ in range(height)]
    house = "".join(rows).ljust(CELLS, "#")
    steps_home = [steps_from(house.index(letter), house) for letter in "ABC"[:count]]
    start = [house.index(letter) for letter in "abc"[:count]]
    model, goal, heuristic = model_of(count)
    parameters = {"house": house, "steps_home": steps_home}
    print(model.solve(start, goal, parameters=parameters, heuristic=heuristic).cost)
