"""Measures every command and route against the promise in docs/limits.md. It runs on Linux.

Each run that breaks the promise is printed, and then the worst share of each allowance.
"""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from positions import EXAMPLES, write_all

MEBIBYTE = 1 << 20
SOLVE_OPTIONS = [
    "",
    "--any",
    "--hint",
    "--report",
    "--all-solutions",
    "--all-solutions --json",
    "--any --show --html page.html",
]
CENSUS_OPTIONS = ["", "--hardest", "--max-moves 31"]
# A run that takes this many seconds longer than it may is killed.
PATIENCE = 5


@dataclass
class Sweep:
    """The limits of the runs, and the worst share of each allowance that one has taken."""

    fewest: Path
    folder: Path
    seconds: float
    mebibytes: int
    pattern: str
    worst: dict[str, tuple[float, str]] = field(default_factory=dict)
    runs: int = 0
    failures: int = 0

    def record(self, name: str, kind: str, used: float, allowed: float) -> None:
        self.worst[kind] = max(self.worst.get(kind, (0.0, "")), (used / allowed, name))
        if used > allowed:
            self.fail(name, f"{kind} {used:.2f}, and {allowed:.2f} is allowed")

    def fail(self, name: str, message: str) -> None:
        self.failures += 1
        print(f"{name}: {message}", flush=True)

    def record_time(self, name: str, started: float) -> None:
        self.record(name, "time (s)", time.monotonic() - started, 1.25 * self.seconds + 1)

    def record_memory(self, name: str, kibibytes: int) -> None:
        self.record(name, "memory (MiB)", kibibytes / 1024, 1.25 * self.mebibytes + 8e6 / MEBIBYTE)

    def start(self, arguments: list[str], stdout: int) -> subprocess.Popen[bytes]:
        self.runs += 1
        environment = os.environ | {"FEWEST_CACHE_DIR": tempfile.mkdtemp(dir=self.folder)}
        return subprocess.Popen(
            [self.fewest, *arguments],
            cwd=self.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
        )

    def finish(self, name: str, process: subprocess.Popen[bytes]) -> int:
        """Waits for a process, and returns its peak resident memory in kibibytes."""
        timer = threading.Timer(1.25 * self.seconds + PATIENCE, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1, 2, 3, 130, -signal.SIGINT, -signal.SIGTERM):
            self.fail(name, f"the exit status is {process.returncode}")
        return usage.ru_maxrss

    def check_limits(self, name: str, arguments: list[str]) -> None:
        limits = ["--time-limit", str(self.seconds)]
        has_memory_limit = arguments[:2] not in (["generate", "cubic"], ["generate", "gap"])
        if has_memory_limit:
            limits += ["--memory", f"{self.mebibytes}M"]
        started = time.monotonic()
        process = self.start(arguments + limits, subprocess.DEVNULL)
        peak = self.finish(name, process)
        self.record_time(name, started)
        # Not every command takes every puzzle, but a position that none takes would test nothing.
        if process.returncode == 2 and name.endswith("--any"):
            self.fail(name, "the position was refused")
        if has_memory_limit:
            self.record_memory(name, peak)

    def check_signal(self, name: str, arguments: list[str]) -> None:
        process = self.start(arguments, subprocess.DEVNULL)
        time.sleep(self.seconds)
        os.kill(process.pid, signal.SIGINT if self.runs % 2 else signal.SIGTERM)
        started = time.monotonic()
        self.finish(name, process)
        self.record(name, "time after a signal (s)", time.monotonic() - started, 1)

    def check_routes(self, name: str, puzzle: str, text: str) -> None:
        limits = ["--time-limit", str(self.seconds), "--memory", f"{self.mebibytes}M"]
        server = self.start(["serve", "--port", "0", *limits], subprocess.PIPE)
        assert server.stdout is not None
        address = server.stdout.readline().decode().strip()
        source = {"puzzle": puzzle, "text": text}

        def post(route: str, body: object) -> bytes:
            headers = {"Content-Type": "application/json"}
            request = urllib.request.Request(address + route, json.dumps(body).encode(), headers)
            started, start_of_response = time.monotonic(), b""
            try:
                with urllib.request.urlopen(request, timeout=60) as response:
                    start_of_response = response.read(MEBIBYTE)
            except urllib.error.HTTPError as error:
                if error.code >= 500:
                    self.fail(name, f"{route} gave the status {error.code}")
            self.record_time(f"{name} {route}", started)
            return start_of_response

        post("api/solve", source)
        answer = json.loads(post("api/solve", source | {"any": True}).splitlines()[-1])
        post("api/hint", source)
        post("api/review", source)
        # The corridor's moves have the longest paths.
        moves = ["A0R1", "A0L1"] * 700 if "corridor" in name else answer.get("moves", [])[:2000]
        post("api/read", source | {"moves": moves})
        status = Path(f"/proc/{server.pid}/status").read_text()
        self.record_memory(name, int(status.split("VmHWM:")[1].split()[0]))
        server.terminate()
        self.finish(name, server)


def commands(positions: dict[str, list[str]]) -> Iterator[tuple[str, list[str]]]:
    for name, position in positions.items():
        for options in SOLVE_OPTIONS:
            yield f"solve {name} {options}", ["solve", *position, *options.split()]
        for options in CENSUS_OPTIONS:
            yield f"census {name} {options}", ["census", *position, *options.split()]
        yield f"cards {name}", ["cards", *position]
        yield f"verify {name}", ["verify", *position, "--review"]
        yield f"generate {name}", ["generate", *position, "--length", "40..", "--count", "1000"]
    for problem in ("cubic", "gap"):
        for options in ("", "--algorithm bfs", "--stats --json"):
            arguments = ["judge", problem, str(EXAMPLES / f"{problem}.in"), *options.split()]
            yield f"judge {problem} {options}", arguments
        yield f"generate {problem}", ["generate", problem, "--hardest", "--count", "100000"]
    for options in ("--seed 3", "--seed 3 --redeals 2"):
        yield f"survey {options}", ["survey", "gaps", "--count", "1", *options.split()]


def run(sweep: Sweep, checks_signals: bool) -> None:
    positions = write_all(sweep.folder)
    for name, arguments in commands(positions):
        if re.search(sweep.pattern, name):
            check = sweep.check_signal if checks_signals else sweep.check_limits
            check(name, arguments)
    for name, (puzzle, file, *_) in positions.items():
        is_served = file.endswith(".txt") and not name.startswith("model")
        if is_served and not checks_signals and re.search(sweep.pattern, f"serve {name}"):
            sweep.check_routes(f"serve {name}", puzzle, Path(file).read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fewest", type=Path, help="a release build of the command")
    parser.add_argument("--seconds", type=float, default=1, help="the time limit of each run")
    parser.add_argument("--mebibytes", type=int, default=16, help="the memory limit of each run")
    parser.add_argument("--only", default="", help="a regular expression for the runs' names")
    parser.add_argument("--signals", action="store_true", help="stop the runs by signals instead")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        fewest = options.fewest.resolve()
        sweep = Sweep(fewest, Path(folder), options.seconds, options.mebibytes, options.only)
        run(sweep, options.signals)
    for kind, (share, name) in sweep.worst.items():
        print(f"worst {kind}: {share:.0%} of the allowance, in {name}")
    print(f"{sweep.runs} runs, {sweep.failures} failures")
    sys.exit(sweep.failures > 0)


if __name__ == "__main__":
    main()
