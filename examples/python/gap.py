"""Gap (HDU 1067): sort a layout of 28 cards, by moving each into the gap after its predecessor."""

import sys

import fewest

# The cells are numbered row by row, eight to a row. The aces stay in the first column.
CARDS = [10 * suit + rank for suit in range(1, 5) for rank in range(2, 8)]
HOME = {card: 8 * (card // 10 - 1) + card % 10 - 1 for card in CARDS}

model = fewest.Model("gap")
place = {card: model.int(0, 31) for card in CARDS}

# This has a bit for each cell that holds a card. The cell after the last counts as one of them.
taken: fewest.Expr | int = sum(1 << cell for cell in range(0, 33, 8))
for card in CARDS:
    taken |= 1 << place[card]

for card in CARDS:
    target = HOME[card] if card % 10 == 2 else place[card - 1] + 1
    model.move(card, when=(taken >> target) & 1 == 0, do=[(place[card], target)])
goal = fewest.all_of(place[card] == HOME[card] for card in CARDS)

count, *numbers = map(int, sys.stdin.read().split())
for first in range(0, 28 * count, 28):
    deal = numbers[first : first + 28]
    cell_of = {card: dealt // 7 * 8 + dealt % 7 + 1 for dealt, card in enumerate(deal)}
    answer = model.solve([cell_of[card] for card in CARDS], goal)
    print(answer.cost if answer else -1)
