"""Fill (UVa 10603): pour as little as possible to get d litres in a jug, or the most below d."""

import sys
from itertools import permutations

import fewest

model = fewest.Model("fill")
jugs = model.array(3, 0, 200)
size = model.parameter_array(3, 1, 200)
wanted = model.parameter(1, 200)
for a, b in permutations(range(3), 2):
    poured = fewest.minimum(jugs[a], size[b] - jugs[b])
    model.move(
        f"pour {a} into {b}",
        when=poured > 0,
        do=[(jugs[a], jugs[a] - poured), (jugs[b], jugs[b] + poured)],
        cost=poured,
    )
best_amount = fewest.maximum(fewest.where(jug <= wanted, jug, 0) for jug in jugs)

count, *numbers = map(int, sys.stdin.read().split())
lines = []
for first in range(0, 4 * count, 4):
    a, b, c, d = numbers[first : first + 4]
    reached = model.distances((0, 0, c), parameters={size: (a, b, c), wanted: d})
    amount, state = reached.maximum(best_amount)
    lines.append(f"{reached[state]} {amount}\n")
sys.stdout.write("".join(lines))
