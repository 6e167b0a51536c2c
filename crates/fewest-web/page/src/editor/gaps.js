// Entering a game of Gaps.

import { pieceCovering, plus } from '../board/places.js';
import { buttonRow, labelledField, numberField } from '../controls.js';
import { counted, make } from '../dom.js';
import { GAPS_RULES } from '../puzzles.js';
import { asFile, crop, emptyDraft, swap, writeRows } from './draft.js';
import { countUnplaced, palette, putBack, removalButtons } from './pack.js';
import { settingIn } from './setting-lines.js';

const SUITS = [...'CHSD'];
const RANKS = [...'A23456789TJQK'];

/** @param {Draft} draft */
const hasAces = ({ settings }) => settings.rules?.endsWith('moon') ?? false;
/** @param {Draft} draft */
const ranksOf = (draft) => draft.stage.columns - Number(hasAces(draft));

/**
 * The labels of the cards that are in play, with a list for each suit.
 * @param {Draft} draft
 */
function packOf(draft) {
  const ranks = RANKS.slice(hasAces(draft) ? 0 : 1, ranksOf(draft));
  return SUITS.map((suit) => ranks.map((rank) => rank + suit));
}

/**
 * Adds a column of aces at the left. A row that starts with a two gets the ace of its suit.
 * @param {Draft} draft
 */
function addAces(draft) {
  const suitsOfTwos = SUITS.map(
    (_, row) => /^2(.)/.exec(pieceCovering(draft.pieces, [row, 0])?.label ?? '')?.[1],
  );
  const otherSuits = SUITS.filter((suit) => !suitsOfTwos.includes(suit));
  shiftColumns(draft, 1);
  suitsOfTwos.forEach((suit, row) =>
    draft.pieces.push({ at: [row, 0], label: `A${suit ?? otherSuits.shift()}` }),
  );
}

/**
 * Adds or removes a column at the left.
 * @param {Draft} draft
 * @param {1 | -1} change
 */
function shiftColumns(draft, change) {
  for (const piece of draft.pieces) piece.at = plus(piece.at, [0, change]);
  crop(draft, [SUITS.length, draft.stage.columns + change]);
}

/** @type {(rules: string, columns: number) => Draft} */
const emptyTable = (rules, columns) =>
  emptyDraft('gaps', 'cards', [SUITS.length, columns], { rules, redeals: '2', seed: '0' });

/** @type {PuzzleEditor} */
export const gaps = {
  templates: [
    ['Montana, without aces', () => emptyTable('montana', 13)],
    ['Blue Moon, with aces', () => emptyTable('blue-moon', 14)],
  ],
  hasGoalLayer: false,

  settingsOf: (_, { rules, standard_text }, redeals) => ({
    rules,
    redeals: String(redeals),
    seed: settingIn(standard_text, 'seed') ?? '0',
  }),

  rules: ({ settings }) => [
    { name: 'rules', label: 'Rules', choices: GAPS_RULES, value: settings.rules },
    numberField('Redeals', Number(settings.redeals), [0, 5]),
  ],

  setRule(draft, name, value) {
    const hadAces = hasAces(draft);
    draft.settings[name] = value;
    if (hasAces(draft) && !hadAces) addAces(draft);
    else if (hadAces && !hasAces(draft)) shiftColumns(draft, -1);
  },

  normalise(draft) {
    const pack = packOf(draft).flat();
    draft.pieces = draft.pieces.filter(({ label }) => pack.includes(label));
  },

  whatIsMissing(draft) {
    const unplaced = countUnplaced(packOf(draft).flat(), draft.pieces);
    return unplaced > 0
      ? `There ${unplaced === 1 ? 'is' : 'are'} ${counted(unplaced, 'card')} left to place.`
      : undefined;
  },

  write({ stage, pieces, settings: { rules, redeals, seed } }) {
    const redealLines = redeals === '0' ? [] : [`redeals ${redeals}`, `seed ${seed}`];
    return asFile([`rules ${rules}`, ...redealLines, ...writeRows(stage, pieces, () => '--')]);
  },

  controls(workspace, apply) {
    const { draft } = workspace;
    const ranks = labelledField(numberField('Ranks', ranksOf(draft), [2, RANKS.length]), (value) =>
      apply((edited) => crop(edited.draft, [SUITS.length, Number(value) + Number(hasAces(draft))])),
    );
    return [
      palette(workspace, packOf(draft), apply),
      buttonRow(...removalButtons('Leave a gap', apply), ranks),
      make(
        'p',
        {},
        'Pick the card for the selected cell, and the next cell is selected. Drag a card to move it.',
      ),
    ];
  },

  drag: swap,
  remove: putBack,
};
