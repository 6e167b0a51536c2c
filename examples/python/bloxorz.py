"""Bloxorz (POJ 3322): tip a 1 x 1 x 2 block across a floor until it stands on the target."""

import sys

import fewest

UPRIGHT, IN_ROW, IN_COLUMN = range(3)


def solve(floor: str, width: int) -> fewest.Answer:
    """The floor's cells are given row by row. A block's place is that of its first cell."""
    model = fewest.Model("bloxorz")
    place, pose = model.int(0, len(floor) - 1), model.int(0, 2)
    # A second row of holes at each end keeps a block that tips over the border within the table.
    cell = model.table("#" * width + floor + "#" * width)
    to_second_cell = model.table([0, 1, width])
    # For each pose, how far the first cell moves, and the pose that follows.
    tips = {
        "left": [(-2, IN_ROW), (-1, UPRIGHT), (-1, IN_COLUMN)],
        "right": [(1, IN_ROW), (2, UPRIGHT), (1, IN_COLUMN)],
        "up": [(-2 * width, IN_COLUMN), (-width, IN_ROW), (-width, UPRIGHT)],
        "down": [(width, IN_COLUMN), (width, IN_ROW), (2 * width, UPRIGHT)],
    }
    for name, by_pose in tips.items():
        shift, new_pose = model.table(by_pose)[pose]
        first = cell[width + place + shift]
        second = cell[width + place + shift + to_second_cell[new_pose]]
        is_borne = [first != "#", second != "#", (new_pose != UPRIGHT) | (first != "E")]
        model.move(name, when=is_borne, do=[(place, place + shift), (pose, new_pose)])
    start = floor.index("X")
    start_pose = {0: UPRIGHT, 1: IN_ROW, width: IN_COLUMN}[floor.rindex("X") - start]
    return model.solve((start, start_pose), goal=(floor.index("O"), UPRIGHT))


words = iter(sys.stdin.read().split())
while (height := int(next(words, "0"))) > 0:
    width = int(next(words))
    answer = solve("".join(next(words) for _ in range(height)), width)
    print(answer.cost if answer else "Impossible")
