"""Sokoban in the fewest moves. It reads small levels in .xsb text, and prints a line for each.

A line has the number of moves and then the moves, with pushes in capitals, or says "unsolvable".
"""

import re
import sys
from collections.abc import Iterator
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


def read_levels(text: str) -> Iterator[list[str]]:
    """A level is a run of lines that begin with a wall. `3#` stands for `###`, and `|` ends a row."""
    lines = [line.split(";")[0].rstrip().expandtabs() for line in text.splitlines()]
    for is_board, run in groupby(lines, key=lambda line: bool(re.match(r"[-_\s\d]*[#*]", line))):
        board = re.sub(r"(\d{1,3})(\D)", lambda found: int(found[1]) * found[2], "|".join(run))
        if is_board and re.search("[@+$]", board):
            if unknown := re.search(r"[^-_ #$.*@+|]", board):
                sys.exit(f"{unknown[0]!r} is no part of a level:\n" + board.replace("|", "\n"))
            yield board.split("|")


levels = list(read_levels(sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")))
if not levels:
    sys.exit("no level was found; the input must be .xsb text in UTF-8")
for answer in map(solve, levels):
    print(f"{answer.cost} {''.join(answer.moves)}" if answer else answer.status)
