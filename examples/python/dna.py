"""DNA sequence (HDU 1560): the shortest string that has up to 8 given ones as subsequences."""

import sys
from functools import cache

import fewest

BASES, STRINGS, LENGTH = "ACGT", 8, 5

# A state says how much of each string is matched. A move writes one more base.
model = fewest.Model("dna")
matched = model.array(STRINGS, 0, LENGTH)
text = model.parameter_array((STRINGS, LENGTH + 1), " ", "Z")
# For each string and place, how often each base is still to come.
still_needed = model.parameter_array((STRINGS, LENGTH + 1, len(BASES)), 0, LENGTH)
for base in BASES:
    model.move(base, do=[(done, done + (text[i, done] == base)) for i, done in enumerate(matched)])
goal = matched == [LENGTH] * STRINGS

# Each base must be written as often as the string that needs it most.
heuristic = sum(
    fewest.maximum(still_needed[i, done, base] for i, done in enumerate(matched))
    for base in range(len(BASES))
)


@cache
def counts_to_come(string: str) -> bytes:
    return bytes(string[place:].count(base) for place in range(LENGTH + 1) for base in BASES)


words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    given = [next(words) for _ in range(int(next(words)))]
    # Every string ends at the same place, so a short one begins partly matched.
    strings = [string.rjust(LENGTH) + " " for string in given + [""] * (STRINGS - len(given))]
    start = [string.count(" ") - 1 for string in strings]
    values = {text: "".join(strings), still_needed: b"".join(map(counts_to_come, strings))}
    print(model.solve(start, goal, parameters=values, heuristic=heuristic).cost)
