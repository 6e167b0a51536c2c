"""The puzzles that are built in, definition files, and the judges."""

from pathlib import Path

import pytest

import fewest

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_a_board_is_read_solved_and_played():
    position = fewest.Puzzle("blocks").position("AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.")
    answer = position.solve()
    assert (answer.cost, answer.optimal, position.reading["target"]) == (8, True, "X")
    assert position.play(answer.moves).is_solved
    assert [step.is_solved for step in answer.path] == [False] * 8 + [True]
    assert answer.moves[0] in position.legal_moves()
    assert answer.moves in position.solutions(most=100_000).listed
    with pytest.raises(ValueError, match="XR1"):
        position.play("XR1")


def test_the_three_outcomes_and_a_census():
    tiles = fewest.Puzzle("tiles")
    assert tiles.position("2 1 3\n4 5 0").solve().status == "unsolvable"
    assert tiles.position("4 5 0\n1 2 3").solve(max_cost=5).status == "gave_up"
    census = tiles.position("1 2 3\n4 5 0").census()
    assert (census.states, census.farthest[0].solve().cost) == (360, 21)
    assert tiles.position("1 2 3\n8 0 4\n7 6 5", goal="snail").is_solved


def test_a_definition_file_is_a_puzzle():
    cube = fewest.Puzzle(EXAMPLES / "pocket-cube.tws", metric="quarter-turn")
    assert cube.position("R2 U").solve().cost == 3


def test_bad_input_gets_its_line():
    with pytest.raises(ValueError, match="line 2"):
        fewest.Puzzle("tiles").position("1 2 3\n4 4 0")
    with pytest.raises(ValueError, match="the puzzles are"):
        fewest.Puzzle("chess")
    with pytest.raises(ValueError, match="line 1"):
        fewest.judge("cubic", "7 7\n")


def test_a_judge_gives_the_official_answers():
    assert fewest.judge("gap", (EXAMPLES / "gap.in").read_text()) == "0\n33\n60\n-1\n"
