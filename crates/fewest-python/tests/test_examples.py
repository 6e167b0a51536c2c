"""The examples and the manual print what they should."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import fewest

ROOT = Path(__file__).parents[3]
CONTESTS = ROOT.parent / "shared" / "contests"

# These inputs are small enough for their answers to be worked out on paper.
CASES = {
    "magic_board": ("12345678\n41236785\n12345678\n12345678\n", "B\n\n"),
    "rotation_game": (
        "2 2 2 2 2 2 1 1 1 2 2 1 1 3 3 1 1 1 3 3 3 3 3 3\n0\n",
        "No moves needed\n1\n",
    ),
    "bloxorz": ("3 6\n######\n#X.EO#\n######\n3 5\n#####\n#X.O#\n#####\n0 0\n", "2\nImpossible\n"),
    "ghosts": ("5 4 2\n#####\n#aB #\n#bA##\n#####\n5 3 1\n#####\n#a A#\n#####\n0 0 0\n", "2\n2\n"),
    "fill": ("2\n2 3 4 2\n5 5 9 3\n", "2 2\n0 0\n"),
    "knights": ("1\n111*1\n01111\n00111\n00001\n00000\n", "1\n"),
    "dna": ("2\n2\nACG\nAGT\n1\nTTTTT\n", "4\n5\n"),
    "sokoban": (
        "; One\r\n######\r\n#@ $.#\r\n######\r\n\r\nTwo\r\n#####\r\n#$@.#\r\n#####\r\n",
        "2 rR\nunsolvable\n",
    ),
    "cubic": ("2 1\nR B W\nR W W\nE W W\n0 0\n", "3\n"),
    "gap": ((ROOT / "examples" / "gap.in").read_text(), "0\n33\n60\n-1\n"),
}


def output_of(name, text):
    command = [sys.executable, ROOT / "examples" / "python" / f"{name}.py"]
    return subprocess.check_output(command, input=text.encode()).decode()


@pytest.mark.parametrize("name", CASES)
def test_an_example_answers_a_small_input(name):
    assert output_of(name, CASES[name][0]) == CASES[name][1]


@pytest.mark.parametrize(
    "sample", sorted(CONTESTS.glob("*/sample.in")), ids=lambda it: it.parent.name
)
def test_an_example_answers_the_judges_sample(sample):
    name = sample.parent.name.replace("-", "_")
    assert output_of(name, sample.read_text()) == sample.with_suffix(".out").read_text()


def test_sokoban_reads_run_lengths_and_refuses_what_it_cannot_read():
    assert output_of("sokoban", "########\n\n\t6# ; a note\n\t#.@$-#\n\t#4-#\n\t6#\n")[:2] == "6 "
    assert output_of("sokoban", "5#|#@$.#|5#") == "1 R\n"
    for text in ("#####\n#@$.#\n##x##\n", "no level"):
        with pytest.raises(subprocess.CalledProcessError):
            output_of("sokoban", text)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/python-reference.md"])
def test_a_page_shows_what_its_code_prints(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    result = doctest.DocTestRunner().run(test)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_package_has_a_working_example_and_docstrings():
    assert doctest.testmod(fewest) == (0, 6)
    for name in set(fewest.__all__) - {"DIRECTIONS"}:
        assert getattr(fewest, name).__doc__
