"""Fewest finds the fewest moves that solve a puzzle, or proves that none do.

Describe the puzzle as a `Model`, and the engine compiles it, analyses it and searches it:

>>> import fewest
>>> model = fewest.Model()
>>> n = model.int(1, 200)
>>> model.move("add one", when=n < 200, do=[(n, n + 1)])
>>> model.move("double", when=n <= 100, do=[(n, 2 * n)])
>>> model.solve(start=[1], goal=n == 100).cost
8

`Puzzle` has the puzzles that are built in, `judge` answers contest problems, and `search` takes a
plain successor function.
"""

from ._arrays import DIRECTIONS, Array
from ._distances import Distances
from ._effects import cycle, swap
from ._expressions import Expr, all_of, any_of, maximum, minimum, where
from ._model import Instance, Model
from ._native import VERSION, GaveUp, ModelError, Progress
from ._puzzles import Position, Puzzle, judge
from ._results import Answer, Census, Solutions, Step
from ._search import search

__version__ = VERSION

__all__ = [
    "DIRECTIONS",
    "Answer",
    "Array",
    "Census",
    "Distances",
    "Expr",
    "GaveUp",
    "Instance",
    "Model",
    "ModelError",
    "Position",
    "Progress",
    "Puzzle",
    "Solutions",
    "Step",
    "all_of",
    "any_of",
    "cycle",
    "judge",
    "maximum",
    "minimum",
    "search",
    "swap",
    "where",
]
