"""The questions that can be asked of a model, against a plain search and published figures."""

import heapq
import json
import os
import random
import subprocess

import numpy as np
import pytest

import fewest


def dijkstra(edges, start):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, node = heapq.heappop(queue)
        if node not in costs:
            costs[node] = cost
            for to, step in edges[node]:
                heapq.heappush(queue, (cost + step, to))
    return costs


@pytest.mark.parametrize("seed", range(12))
def test_every_search_agrees_with_a_plain_one_on_a_random_graph(seed):
    rng, size = random.Random(seed), 40
    costs = [[1], [1, 2, 5], [0, 1, 3]][seed % 3]
    edges = [[(rng.randrange(size), rng.choice(costs)) for _ in range(2)] for _ in range(size)]
    model = fewest.Model()
    node, table = model.int(0, size - 1), model.table(edges)
    for way in range(2):
        cost = 1 if costs == [1] else table[node, way, 1]
        model.move(way, do=[(node, table[node, way, 0])], cost=cost)

    expected = dijkstra(edges, 0)
    assert dict(model.distances(0)) == {(node,): cost for node, cost in expected.items()}
    depths = model.census(0).depths
    assert depths == [list(expected.values()).count(cost) for cost in range(len(depths))]
    answers = model.solve_many(fewest.Instance(0, goal) for goal in range(size))
    assert [answer.cost for answer in answers] == [expected.get(goal) for goal in range(size)]

    def successors(at):
        return [(way, to, cost) for way, (to, cost) in enumerate(edges[at])]

    to_goal = model.distances(goal=node == 7)
    for start in range(size):
        cost, answer = dijkstra(edges, start).get(7), model.solve(start, node == 7, first=True)
        assert answer.cost == to_goal.get(start) == fewest.search(start, successors, 7).cost == cost
        assert answer.status == ("unsolvable" if cost is None else "solved")
        if answer:
            steps = model.replay(start, answer.moves)
            assert [step.state for step in steps] == answer.path[1:]
            assert sum(step.cost for step in steps) == cost
        if answer and 0 not in costs:
            assert answer.moves == to_goal.moves(start)


def test_a_state_may_be_written_in_several_ways(jugs):
    model, (a, b, c) = jugs
    starts = [(8, 0, 0), [[8], [0, 0]], np.array([8, 0, 0]), b"\x08\0\0", {c: 0, "b": 0, a: 8}]
    assert [answer.cost for answer in model.solve_many(starts, a == 4)] == [20] * len(starts)
    assert model.solve((8, 0, 0), [a == 4, b == 4]).path[-1] == (4, 4, 0)


def test_a_limit_is_never_called_unsolvable(jugs):
    model, (a, b, _) = jugs
    answer = model.solve((8, 0, 0), a == 4, max_cost=19)
    assert (answer.status, answer.reason, answer.lower_bound) == ("gave_up", "max_cost", 20)
    assert model.solve((8, 0, 0), a == 4, max_states=1).reason == "max_states"
    assert model.solve((8, 0, 0), (a == 4) & (b == 2)).status == "unsolvable"
    assert not model.distances((8, 0, 0), max_cost=3).is_complete
    with pytest.raises(fewest.GaveUp):
        model.distances((8, 0, 0), max_states=2)


def test_parameters_serve_many_instances():
    model = fewest.Model()
    x, steps = model.int(0, 60), model.parameter_array((2, 1), 1, 9, "steps")
    for way in range(2):
        model.move(way, when=x + steps[way, 0] <= 60, do={x: x + steps[way, 0]})
    instances = [fewest.Instance(0, parameters={steps: [[n], [1]]}) for n in range(1, 10)]
    answers = model.solve_many(instances, goal=60, heuristic=(60 - x) // 9)
    assert [answer.cost for answer in answers] == [60 // n + 60 % n for n in range(1, 10)]
    with pytest.raises(fewest.ModelError, match="has the shape"):
        model.solve(0, 60, parameters={"steps": [[1, 2], [3, 4]]})
    with pytest.raises(fewest.ModelError, match=r"instance 1: .* needs a value"):
        model.solve_many([instances[0], 0], goal=60)


def test_solutions_are_counted_and_listed_in_order():
    model = fewest.Model()
    x, y = model.int(0, 40), model.int(0, 40)
    model.move("R", when=x < 40, do={x: x + 1})
    model.move("U", when=y < 40, do={y: y + 1})
    assert ["".join(moves) for moves in model.solutions((0, 0), (2, 1))] == ["RRU", "RUR", "URR"]
    assert model.solutions((0, 0), (40, 40), most=1).count == 107507208733336176461620
    assert not model.solutions((1, 0), (0, 0))


def test_the_census_of_seven_pancakes_is_the_published_one(pancakes):
    # OEIS A092113
    assert pancakes(7).census(range(7)).depths == [1, 6, 30, 149, 543, 1357, 1903, 1016, 35]
    partial = pancakes(7).census(goal=range(7), max_cost=2)
    assert (partial.depths, partial.reason) == ([1, 6, 30], "max_cost")


def test_the_best_value_comes_with_its_cheapest_state(jugs):
    model, (a, b, _) = jugs
    reached = model.distances((8, 0, 0))
    assert (9, 0, 0) not in reached
    assert reached.maximum(b) == (5, (3, 5, 0))
    assert reached.minimum(abs(a - 4))[0] == 0
    assert reached[reached.minimum(abs(a - 4))[1]] == 20


def test_a_value_out_of_its_domain_names_the_move_and_the_state():
    model = fewest.Model()
    x = model.int(0, 3, "x")
    model.move("jump", do={x: x + 2})
    with pytest.raises(fewest.ModelError, match="`jump` fails in the state x=2: `x` would be 4"):
        model.solve(0, x == 1)


def test_a_replay_stops_at_a_move_that_is_not_legal(jugs):
    with pytest.raises(fewest.ModelError, match="move 2, 'ab', is not legal"):
        jugs[0].replay((8, 0, 0), ["ab", "ab"])


def test_a_move_that_is_added_later_is_used(jugs):
    model, (a, _, _) = jugs
    assert model.solve((8, 0, 0), a == 4).cost == 20
    model.move("drink", when=a >= 4, do={a: a - 4})
    assert model.solve((8, 0, 0), a == 4).moves == ["drink"]


def test_the_command_solves_a_saved_model(jugs, tmp_path):
    if "FEWEST" not in os.environ:
        pytest.skip("FEWEST does not name the command")
    model, (a, _, _) = jugs
    model.save(tmp_path / "jugs.json", goal=a == 4)
    command = [os.environ["FEWEST"], "solve", tmp_path / "jugs.json", "--json"]
    output = subprocess.check_output(command, input='{"start": [8, 0, 0]}', text=True)
    assert json.loads(output)["cost"] == 20


def test_a_name_stays_text_in_a_notebook():
    model = fewest.Model()
    x = model.bool()
    model.move("<script>", do={x: True})
    answer = model.solve(0, x)
    assert repr(answer) == "<Answer 1 move, proved shortest: <script>>"
    assert "&lt;script&gt;" in answer._repr_html_()
    assert "2 states" in model.census(0)._repr_html_()
