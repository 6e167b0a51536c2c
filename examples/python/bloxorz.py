"""Bloxorz (POJ 3322): tip a 1 x 1 x 2 block across a floor until it stands on the target."""

import sys

import fewest

UPRIGHT, IN_ROW, IN_COLUMN = range(3)


def solve(floor: str, width: int) -> fewest.Answer:
    """The floor's cells are given row by row. A block's place is that of its first cell."""
    model = fewest.Model("bloxorz")
    place, pose = model.int(0, len(floor) - 1), model.int(0, 2)
    cell = model.table(floor)
    for lying, across, step in ((IN_ROW, IN_COLUMN, 1), (IN_COLUMN, IN_ROW, width)):
        # From its first cell to its second is one `step` for a block that lies in this direction.
        to_second_cell = {UPRIGHT: 0, lying: step, across: width + 1 - step}
        for before, after, back, forth in (
            (UPRIGHT, lying, -2, 1),
            (lying, UPRIGHT, -1, 2),
            (across, across, -1, 1),
        ):
            for shift in (back * step, forth * step):
                first, second = place + shift, place + shift + to_second_cell[after]
                # The second cell is tested first when it is the nearer, so the border stops both.
                near, far = (first, second) if shift > 0 else (second, first)
                is_supported = cell[far] != ("E" if after == UPRIGHT else "#")
                model.move(
                    f"{shift:+}",
                    when=[pose == before, cell[near] != "#", is_supported],
                    do=[(place, first), (pose, after)],
                )
    start = floor.index("X")
    start_pose = {0: UPRIGHT, 1: IN_ROW, width: IN_COLUMN}[floor.rindex("X") - start]
    return model.solve((start, start_pose), goal=(floor.index("O"), UPRIGHT))


words = iter(sys.stdin.read().split())
while (height := int(next(words, "0"))) > 0:
    width = int(next(words))
    answer = solve("".join(next(words) for _ in range(height)), width)
    print(answer.cost if answer else "Impossible")
