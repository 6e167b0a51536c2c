"""The Rotation Game (POJ 2286): shift the lines of a # until its 8 central cells are equal."""

import sys

import fewest

# A move takes the value of each cell of its line to the next cell, and of the last to the first.
LINES = {
    "A": [22, 20, 15, 11, 6, 2, 0],
    "B": [23, 21, 17, 12, 8, 3, 1],
    "C": [4, 5, 6, 7, 8, 9, 10],
    "D": [13, 14, 15, 16, 17, 18, 19],
}
LINES |= {back: LINES[forth][::-1] for back, forth in zip("EFGH", "BADC", strict=True)}
CENTRE = [6, 7, 8, 11, 12, 15, 16, 17]

# To gather one digit, it matters only which cells have that digit.
model = fewest.Model("rotation game")
has_digit = model.array(24, 0, 1)
for name, line in LINES.items():
    model.move(name, do=fewest.cycle(has_digit[cell] for cell in line))
goal = fewest.all_of(has_digit[cell] == 1 for cell in CENTRE)

words = sys.stdin.read().split()
for first in range(0, len(words) - 23, 24):
    board = words[first : first + 24]
    solutions: list[tuple[int, str, str]] = []
    for digit in "123":
        start = [cell == digit for cell in board]
        shortest = min(solutions)[0] if solutions else None
        if answer := model.solve(start, goal, first=True, max_cost=shortest):
            solutions.append((len(answer.moves), "".join(answer.moves), digit))
    _, moves, digit = min(solutions)
    print(moves or "No moves needed")
    print(digit)
