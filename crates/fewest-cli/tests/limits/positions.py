"""Positions that strain the limits: sparse, crowded and oversized boards, and large definitions."""

import random
import string
from pathlib import Path

EXAMPLES = Path(__file__).parents[4] / "examples"
NAMES = [letter + digit for digit in "0123456789" for letter in string.ascii_uppercase]


def grid(cells: list[str], width: int) -> str:
    rows = (cells[first : first + width] for first in range(0, len(cells), width))
    return "".join(" ".join(row) + "\n" for row in rows)


def reversed_blocks(
    rows: int, columns: int, pieces: int, metric: str = "path", gap: int = 0
) -> str:
    """Single blocks that all differ, and have to get to the far side in the reverse order."""
    cells = [cell for name in NAMES[:pieces] for cell in [name, *"." * gap]]
    cells += ["."] * (rows * columns - len(cells))
    return f"metric {metric}\nstart\n{grid(cells, columns)}goal\n{grid(cells[::-1], columns)}"


def blocks_in_a_row(pieces: int) -> str:
    """Each block makes one move, in any order, so the solutions are very many."""
    names, gaps = NAMES[:pieces], ["."] * pieces
    return f"start\n{grid(names + gaps, pieces)}goal\n{grid(gaps + names, pieces)}"


def shuffled_tiles(size: int, header: str = "") -> str:
    """A random order with the blank at home, which an even number of swaps keeps solvable."""
    rng, tiles = random.Random(size), [str(tile) for tile in range(1, size * size)]
    for _ in range(2 * size * size):
        one, other = rng.sample(range(len(tiles)), 2)
        tiles[one], tiles[other] = tiles[other], tiles[one]
    return header + grid([*tiles, "0"], size)


def turned_cubes(size: int, holes: int = 1) -> str:
    start, goal = ([face] * (size * size - holes) + ["."] * holes for face in ("123654", "6"))
    return f"start\n{grid(start, size)}goal\n{grid(goal, size)}"


def permutations(size: int, swaps: list[tuple[int, int]]) -> str:
    """A PSVN definition whose rules each swap two variables."""
    lines = [str(size), " ".join([str(size)] * size)]
    for one, other in swaps:
        before, after = ["-"] * size, ["-"] * size
        before[one], before[other], after[one], after[other] = "X", "Y", "Y", "X"
        lines.append(f"{' '.join(before)} => {' '.join(after)} LABEL swap{one}_{other}")
    return "\n".join([*lines, "GOAL " + " ".join(map(str, range(size)))]) + "\n"


def write_all(folder: Path) -> dict[str, list[str]]:
    """Writes each position's files, and gives the arguments that name it."""
    texts = {
        "blocks in a row": blocks_in_a_row(12),
        "blocks sparse": reversed_blocks(11, 11, 20),
        "blocks crowded": reversed_blocks(5, 5, 22, "cell"),
        "blocks roomy": reversed_blocks(4, 5, 12, "cell"),
        "blocks oversized": reversed_blocks(16, 24, 100),
        "blocks scattered": reversed_blocks(16, 24, 70, gap=4),
        "blocks corridor": reversed_blocks(1, 128, 1),
        "blocks traffic": (EXAMPLES / "traffic.txt").read_text(),
        "tiles 4x4": shuffled_tiles(4),
        "tiles 5x5": shuffled_tiles(5),
        "tiles 8x8": shuffled_tiles(8),
        "tiles oversized": shuffled_tiles(16),
        "tiles in lines": shuffled_tiles(10, "metric slide\n"),
        "cubes 4x4": turned_cubes(4),
        "cubes oversized": turned_cubes(6),
        "cubes sparse": turned_cubes(6, holes=20),
        "gaps montana": (EXAMPLES / "montana.txt").read_text(),
    }
    positions = {}
    for name, text in texts.items():
        path = folder / f"{name}.txt"
        path.write_text(text)
        positions[name] = [name.split()[0], str(path)]
    positions["gaps redeals"] = ["gaps", "--pysol", "4", "--redeals", "2"]
    definitions = {
        "few rules": (24, [(at, at + 1) for at in range(23)]),
        "many rules": (60, [(one, other) for one in range(60) for other in range(one)]),
    }
    for name, (size, swaps) in definitions.items():
        rules, start = folder / f"{name}.psvn", folder / f"{name}.txt"
        rules.write_text(permutations(size, swaps))
        start.write_text(" ".join(map(str, random.Random(size).sample(range(size), size))) + "\n")
        positions[f"model with {name}"] = [str(rules), str(start)]
    scramble = "R U F' R2 U' F R' U2 F2 R U'"
    positions["model twisty"] = [str(EXAMPLES / "pocket-cube.tws"), "--scramble", scramble]
    return positions
