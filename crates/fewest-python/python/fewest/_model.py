"""A model: its moves, and the questions that can be asked about it."""

from __future__ import annotations

from ._arrays import pair_up
from ._declarations import Declarations
from ._distances import Distances
from ._effects import read_effects
from ._expressions import Expr, all_of, as_condition, as_expr, common_builder
from ._native import ModelError, flatten
from ._results import Answer, Census, Solutions, Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from os import PathLike

    from typing_extensions import Unpack

    from ._native import Solver, _Instance
    from ._types import Conditions, Effects, Goal, Limits, Parameters, State, Value

_MAX_SOLVERS = 8


class Instance:
    """One problem for `Model.solve_many` that has its own goal state or its own parameters."""

    __slots__ = ("goal", "parameters", "start")

    def __init__(
        self, start: State, goal: State | None = None, parameters: Parameters | None = None
    ) -> None:
        self.start = start
        self.goal = goal
        self.parameters = parameters


class Model(Declarations):
    """A puzzle, described by its variables and its moves.

    A *state* gives the values of all the variables in the order of their declarations, nested in any
    way, or is a dict from each variable or array to its values. A *goal* is a condition or a state.
    `parameters` is a dict from each parameter to its values.

    Every search takes these limits as keywords: `max_cost`, `max_states`, `time_limit` in seconds,
    `memory` in bytes, `threads`, and `progress`, a function that is given a `Progress` now and then.

    Keep one model for many searches, because they share its compiled code, analyses and tables.
    `explain` is a function, such as `print`, that is told what the solver finds out.
    """

    def __init__(self, name: str = "", *, explain: Callable[[str], object] | None = None) -> None:
        super().__init__(name)
        self._explain = explain
        self._move_count = 0

    def move(self, name: object, *, do: Effects, when: Conditions = True, cost: Value = 1) -> None:
        """Adds a move.

        `do` lists pairs (variable, new value), and a pair may also be two sequences of one length.
        All the values are read before any is set. `when` is a condition, or a list of conditions that
        are tested in order. `cost` may be from 0 to 1,000,000,000.
        """
        if when is False:
            return
        guard, effects, cost = as_condition(when), read_effects(do), as_expr(cost)
        common_builder(self._builder, guard, cost, *(part for pair in effects for part in pair))
        if cost.max < 0:
            raise ModelError(f"the cost is {cost}, and must not be negative")
        terms = [(target._term, value._term) for target, value in effects]
        self._builder.add_move(str(name), guard._term, terms, cost._term)
        self._move_count += 1
        self._solvers.clear()

    def matches(self, state: State) -> Expr:
        """The condition that the variables have the values of `state`."""
        pairs = pair_up(list(self._variables.values()), flatten(self._read_state(state)))
        for variable, value in pairs:
            if not variable.min <= value <= variable.max:
                raise ModelError(
                    f"`{variable}` is {value}, outside {variable.min} to {variable.max}"
                )
        return all_of(variable == value for variable, value in pairs)

    def solve(
        self,
        start: State,
        goal: Goal,
        *,
        parameters: Parameters | None = None,
        heuristic: Value | None = None,
        first: bool = False,
        **limits: Unpack[Limits],
    ) -> Answer:
        """Finds a cheapest solution, or proves that there is none, or gives up at a limit.

        `heuristic` estimates the cost that is left, and must never be too high. With `first`, the
        solution is the one that comes first in the order in which the moves were added.
        """
        solver, instance = self._prepare(start, goal, parameters, heuristic)
        return Answer(**solver.solve(instance, first, limits))

    def solve_many(
        self,
        starts: Iterable[State | Instance],
        goal: Goal | None = None,
        *,
        parameters: Parameters | None = None,
        heuristic: Value | None = None,
        first: bool = False,
        **limits: Unpack[Limits],
    ) -> list[Answer]:
        """Solves each start or `Instance`, on all cores. The limits apply to each, except `memory`."""
        solver, goal_state = self._solver_and_goal_state(goal, heuristic)
        common = self._read_parameters(parameters)
        instances: list[_Instance] = []
        for start in starts:
            given = start if isinstance(start, Instance) else Instance(start)
            own_goal = goal_state if given.goal is None else self._read_state(given.goal)
            own_parameters = common + self._read_parameters(given.parameters)
            instances.append((self._read_state(given.start), own_goal, own_parameters))
        return [Answer(**fields) for fields in solver.solve_many(instances, first, limits)]

    def solutions(
        self,
        start: State,
        goal: Goal,
        *,
        most: int = 1000,
        parameters: Parameters | None = None,
        heuristic: Value | None = None,
        **limits: Unpack[Limits],
    ) -> Solutions:
        """Counts the cheapest solutions, and lists up to `most`. It raises `GaveUp` at a limit."""
        solver, instance = self._prepare(start, goal, parameters, heuristic)
        return Solutions(*solver.solutions(instance, most, limits))

    def distances(
        self,
        start: State | None = None,
        goal: Goal | None = None,
        *,
        parameters: Parameters | None = None,
        **limits: Unpack[Limits],
    ) -> Distances:
        """Maps the least cost from `start` to each state, or else from each state to `goal`.

        `max_cost` leaves out the states that cost more. Any other limit raises `GaveUp`.
        """
        solver, instance = self._prepare_one_end(start, goal, parameters)
        return Distances(solver.distances(instance, start is None, limits), self)

    def census(
        self,
        start: State | None = None,
        goal: Goal | None = None,
        *,
        parameters: Parameters | None = None,
        **limits: Unpack[Limits],
    ) -> Census:
        """Counts the states by their least cost from `start`, or else to `goal`, on all cores."""
        solver, instance = self._prepare_one_end(start, goal, parameters)
        return Census(**solver.census(instance, start is None, limits))

    def legal_moves(self, state: State, *, parameters: Parameters | None = None) -> list[Step]:
        """The moves that can be made in `state`, in the order in which they were added."""
        solver, instance = self._prepare(state, None, parameters, None)
        return [Step(*step) for step in solver.legal_moves(instance)]

    def replay(
        self, start: State, moves: Iterable[object], *, parameters: Parameters | None = None
    ) -> list[Step]:
        """Makes the moves that have these names. It raises `ModelError` at one that is not legal."""
        steps: list[Step] = []
        state = tuple(flatten(self._read_state(start)))
        for name in map(str, moves):
            legal = {step.name: step for step in self.legal_moves(state, parameters=parameters)}
            if name not in legal:
                raise ModelError(
                    f"move {len(steps) + 1}, {name!r}, is not legal in the state {state}; "
                    f"the legal moves are {list(legal)}"
                )
            steps.append(legal[name])
            state = legal[name].state
        return steps

    def evaluate(
        self, expression: Value, state: State, *, parameters: Parameters | None = None
    ) -> int:
        """The value of an expression in a state. That of a condition is 1 or 0."""
        expression = as_expr(expression)
        common_builder(self._builder, expression)
        solver, instance = self._prepare(state, None, parameters, None)
        return solver.evaluate(expression._term, instance)

    def save(
        self, path: str | PathLike[str], goal: Goal | None = None, *, heuristic: Value | None = None
    ) -> None:
        """Writes the model as JSON, for the `fewest` command. The file's name should end in `.json`."""
        condition = None if goal is None else self._as_condition(goal)
        text = self._solver(condition, None if heuristic is None else as_expr(heuristic)).to_json()
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)

    def __repr__(self) -> str:
        return f"<Model with the variables {list(self._variables)} and {self._move_count} moves>"

    def _as_condition(self, goal: Goal) -> Expr:
        return as_condition(goal) if _is_condition(goal) else self.matches(goal)  # type: ignore[arg-type]

    def _prepare(
        self,
        start: State,
        goal: Goal | None,
        parameters: Parameters | None,
        heuristic: Value | None,
    ) -> tuple[Solver, _Instance]:
        """The solver for a question, and the instance to give it."""
        solver, goal_state = self._solver_and_goal_state(goal, heuristic)
        return solver, (self._read_state(start), goal_state, self._read_parameters(parameters))

    def _solver_and_goal_state(
        self, goal: Goal | None, heuristic: Value | None
    ) -> tuple[Solver, object]:
        condition = goal_state = None
        if hasattr(goal, "__next__"):
            goal = list(goal)  # type: ignore[arg-type]
        # A goal state goes with the instance, so that all such goals share one solver. A heuristic
        # is about one goal, so then the goal is part of the model.
        if goal is not None and (heuristic is not None or _is_condition(goal)):
            condition = self._as_condition(goal)
        elif goal is not None:
            goal_state = self._read_state(goal)  # type: ignore[arg-type]
        return self._solver(
            condition, None if heuristic is None else as_expr(heuristic)
        ), goal_state

    def _prepare_one_end(
        self, start: State | None, goal: Goal | None, parameters: Parameters | None
    ) -> tuple[Solver, _Instance]:
        if (start is None) == (goal is None):
            raise TypeError("give either start=, to go forward from it, or goal=, to go backward")
        return self._prepare(() if start is None else start, goal, parameters, None)

    def _solver(self, goal: Expr | None, heuristic: Expr | None) -> Solver:
        key = (self._text_of(goal), self._text_of(heuristic))
        solver = self._solvers.get(key)
        if solver is None:
            goal_term = None if goal is None else goal._term
            heuristic_term = None if heuristic is None else heuristic._term
            solver = self._builder.solver(goal_term, heuristic_term, self._explain)
            if len(self._solvers) >= _MAX_SOLVERS:
                self._solvers.pop(next(iter(self._solvers)), None)
            self._solvers[key] = solver
        return solver

    def _text_of(self, expr: Expr | None) -> str:
        if expr is None:
            return ""
        common_builder(self._builder, expr)
        return str(expr)


def _is_condition(goal: object) -> bool:
    """Whether a goal is a condition, or a list of conditions, and not a state."""
    if isinstance(goal, Expr):
        return True
    if callable(goal):
        raise TypeError("a goal is a condition such as `x == 1`, or a state, and not a function")
    if isinstance(goal, bool):
        raise TypeError(
            f"the goal is just {goal}, so Python has made the comparison. To compare a list of "
            "variables, write fewest.all_of(a == b for a, b in zip(variables, values))"
        )
    if isinstance(goal, (list, tuple)) and any(isinstance(part, Expr) for part in goal):
        if not all(getattr(part, "_is_condition", False) for part in goal):
            raise TypeError(
                "a goal that is a list has either only numbers, or only conditions such as `x == 1`"
            )
        return True
    return False
