"""Magic Board (HDU 1430): the first of the shortest ways from one order of 8 tiles to another."""

import sys

import fewest

SORTED = "12345678"
# Each move is given by what it makes of the sorted board.
MOVES = {"A": "87654321", "B": "41236785", "C": "17245368"}

model = fewest.Model("magic board")
board = model.array(8, "1", "8")
for name, result in MOVES.items():
    model.move(name, do=[(board, [board[SORTED.index(tile)] for tile in result])])

# The moves do not care what the tiles are called, so every goal can be renamed as the sorted one.
to_sorted = model.distances(goal=SORTED)

words = sys.stdin.read().split()
lines = []
for start, goal in zip(words[::2], words[1::2], strict=True):
    renamed = start.translate(str.maketrans(goal, SORTED))
    lines.append("".join(to_sorted.moves(renamed)) + "\n")
sys.stdout.write("".join(lines))
