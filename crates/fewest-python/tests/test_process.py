"""A search shares the process: with Ctrl-C, with other threads, and with callbacks that fail."""

import signal
import subprocess
import sys
import threading

import pytest

import fewest
from fewest import _native


def endless_model():
    model = fewest.Model()
    x = model.int(0, 10**15)
    model.move("on", when=x < x.max, do={x: x + 1})
    return model, x == x.max


SEARCHES = {
    "solve": lambda model, goal, **limits: model.solve(0, goal, **limits),
    "solve_many": lambda model, goal, **limits: model.solve_many([0, 1, 2], goal, **limits),
    "solutions": lambda model, goal, **limits: model.solutions(0, goal, **limits),
    "distances": lambda model, _, **limits: model.distances(0, **limits),
    "census": lambda model, _, **limits: model.census(0, **limits),
    "search": lambda *_, **limits: fewest.search(0, lambda n: [("on", n + 1)], -1, **limits),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_ctrl_c_from_a_thread_that_runs_meanwhile_stops_a_search(name):
    has_begun = threading.Event()

    def interrupt():
        has_begun.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        SEARCHES[name](*endless_model(), progress=lambda _: has_begun.set(), time_limit=60)


@pytest.mark.parametrize("name", SEARCHES)
def test_an_exception_in_the_progress_function_is_passed_on(name):
    with pytest.raises(ZeroDivisionError):
        SEARCHES[name](*endless_model(), progress=lambda it: it.states / 0, time_limit=60)


def test_time_and_memory_are_limits():
    model, goal = endless_model()
    assert model.solve(0, goal, time_limit=0.01).reason == "time_limit"
    assert model.solve(0, goal, memory=1 << 20).reason == "memory"


def test_an_exception_in_a_successor_function_is_passed_on():
    with pytest.raises(ZeroDivisionError):
        fewest.search(3, lambda n: [("down", n - 1 + 0 // n)], -1)
    with pytest.raises(TypeError, match=r"\(move, next_state\)"):
        fewest.search(3, lambda n: [n - 1], -1)


def test_a_goal_that_no_state_can_equal_is_refused():
    with pytest.raises(TypeError, match="hashable"):
        fewest.search((0,), lambda _: [], [0])


def test_a_panic_becomes_an_exception():
    with pytest.raises(RuntimeError, match="a fault in Fewest: a test"):
        _native.panic_in_a_search()


def test_importing_needs_neither_numpy_nor_typing():
    script = (
        "import sys; before = set(sys.modules); import fewest; "
        "print({'numpy', 'typing'} & (set(sys.modules) - before))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
