"""A call's peak resident memory keeps to the promise in docs/limits.md."""

import subprocess
import sys

import pytest

LIMIT = 64 << 20

# The first call is given little memory. It brings the code in, which is large in a test build.
SCRIPT = """
import contextlib, pathlib, re
import fewest

def kibibytes(field):
    return int(re.search(field + r":\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])

def call(memory):
    model = fewest.Model()
    digits = model.array(60, 0, 10**6)
    for at in range(60):
        model.move(f"up {{at}}", when=digits[at] < 10**6, do={{digits[at]: digits[at] + 1}})
    start, far = [0] * 60, [9] * 60
    limits = dict(memory=memory, time_limit=30)
    with contextlib.suppress(fewest.GaveUp):
        {call}

call(1 << 20)
pathlib.Path("/proc/self/clear_refs").write_text("5")
idle = kibibytes("VmRSS")
call({limit})
print((kibibytes("VmHWM") - idle) * 1024)
"""
IN_A_ROW = "start\nABCDEFGHI\n.........\ngoal\n.........\nABCDEFGHI"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(
    "call",
    [
        "model.solve(start, far, **limits)",
        "model.solve_many([start] * 4, far, threads=2, **limits)",
        "model.solutions(start, far, **limits)",
        "model.distances(start, **limits)",
        "model.census(start, threads=2, **limits)",
        f"fewest.Puzzle('blocks').position({IN_A_ROW!r}).solutions(most=10**6, **limits)",
    ],
)
def test_a_call_keeps_to_its_memory(call):
    script = SCRIPT.format(call=call, limit=LIMIT)
    growth = int(subprocess.check_output([sys.executable, "-c", script]))
    assert growth <= 1.25 * LIMIT + 8e6
