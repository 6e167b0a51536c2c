"""Sokoban in the fewest moves. It reads small levels in .xsb text, and prints a line for each.

A line has the number of moves and then the moves, with pushes in capitals, or says "unsolvable".
"""

import re
import sys
from itertools import groupby

import fewest


def solve(rows: list[str]) -> fewest.Answer:
    width = max(map(len, rows)) + 2
    # A frame of walls keeps the player inside, whatever the level looks like.
    level = "".join(f"#{row}".ljust(width, "#") for row in ["", *rows, ""])
    floor = [place for place, mark in enumerate(level) if mark != "#"]
    players = [place for place in floor if level[place] in "@+"]
    boxes, targets = ([level[place] in marks for place in floor] for marks in ("$*", ".*+"))
    if len(players) != 1 or sum(boxes) != sum(targets):
        sys.exit("a level needs one player, and as many boxes as goals:\n" + "\n".join(rows))

    model = fewest.Model("sokoban")
    player = model.int(0, len(level) - 1)
    has_box = {place: model.bool() for place in floor}
    for name, (down, right) in fewest.DIRECTIONS.items():
        step = down * width + right
        for here in floor:
            ahead, beyond = here + step, here + 2 * step
            if ahead in has_box:
                model.move(name.lower(), when=[player == here, ~has_box[ahead]], do={player: ahead})
            if ahead in has_box and beyond in has_box:
                can_push = [player == here, has_box[ahead], ~has_box[beyond]]
                push = {player: ahead, has_box[ahead]: False, has_box[beyond]: True}
                model.move(name, when=can_push, do=push)
    goal = [has_box[place] == target for place, target in zip(floor, targets, strict=True)]
    return model.solve((players, boxes), goal)


lines = sys.stdin.buffer.read().decode("utf-8-sig", errors="replace").splitlines()
is_row = re.compile(r"[-_ ]*[#*][-_ #$.*@+]*").fullmatch
for is_level, rows in groupby(map(str.rstrip, lines), key=lambda line: bool(is_row(line))):
    if is_level:
        answer = solve(list(rows))
        print(f"{answer.cost} {''.join(answer.moves)}" if answer else answer.status)
