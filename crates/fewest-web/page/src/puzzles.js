// What the page says about each puzzle, and the choices that it offers.

/**
 * @typedef {object} Puzzle
 * @property {string} tab
 * @property {string} instructions How to play it.
 * @property {string} format How to type a position.
 * @property {Field[]} options The settings that say how to read a text.
 * @property {string} action The button that makes a new position.
 * @property {(values: Record<string, string>) => Field[]} fields The choices for a new position,
 *   which depend on those made so far.
 */

/** @type {(wordings: Record<string, string>) => [string, string][]} */
const choices = Object.entries;

export const GAPS_RULES = choices({
  montana: 'Montana',
  aisleriot: 'AisleRiot',
  basic: 'Basic',
  'blue-moon': 'Blue Moon',
  'red-moon': 'Red Moon',
});
export const TILES_METRICS = choices({ tile: 'One tile', slide: 'A line of tiles' });
export const TILES_GOALS = choices({
  'blank-last': 'Blank last',
  'blank-first': 'Blank first',
  snail: 'Spiral',
});
export const BLOCKS_RULES = choices({ klotski: 'Klotski', 'rush-hour': 'Rush Hour' });

/**
 * For each size, the most moves to offer. Such positions exist, and are found within seconds.
 * @type {Record<string, Record<string, number>>}
 */
const MOST_MOVES_OF_TILES = {
  tile: { '4x4': 50, '3x3': 30, '3x4': 45, '2x8': 50, '5x5': 50 },
  slide: { '4x4': 22, '3x3': 22, '3x4': 25, '2x8': 20, '5x5': 18 },
};
/** @type {Record<string, number>} */
const MOST_MOVES_OF_CUBES = { '3x3': 26, '2x3': 20, '3x4': 26, '4x4': 26 };

/**
 * @param {string[]} sizes
 * @returns {Field}
 */
function size(sizes) {
  return {
    name: 'size',
    label: 'Size',
    choices: sizes.map((each) => [each, each.replace('x', ' × ')]),
  };
}

/**
 * @param {[number, number][]} ranges
 * @returns {Field}
 */
function length(ranges) {
  const choices = ranges.map(
    (range) => /** @type {[string, string]} */ ([range.join('..'), range.join(' to ')]),
  );
  return { name: 'length', label: 'Fewest moves', choices };
}

/**
 * A medium, an easy and a hard range of lengths.
 * @param {number} most
 */
function lengthUpTo(most = 20) {
  const percent = (/** @type {number} */ share) => Math.round((most * share) / 100);
  return length([
    [percent(40), percent(60)],
    [percent(15), percent(30)],
    [percent(80), most],
  ]);
}

/**
 * A setting that a text may leave out.
 * @param {string} name
 * @param {string} label
 * @param {[string, string][]} [given]
 * @returns {Field}
 */
function option(name, label, given) {
  return given ? { name, label, choices: [['', 'Not given'], ...given] } : { name, label };
}

/** @type {Puzzle} */
const cubes = {
  tab: 'Cubes',
  instructions: 'Tap or drag a cube beside a hole, or use the arrow keys.',
  format:
    'Write each cube as the labels of its faces: top, front, right, bottom, back, left. A dot is a hole, # is a wall, and ? in the goal matches any label. You can also paste the input of the contest problem.',
  options: [],
  action: 'Scramble',
  fields: (values) => [
    size(Object.keys(MOST_MOVES_OF_CUBES)),
    {
      name: 'cube',
      label: 'Cubes',
      choices: [
        ['WRB', 'Three colours'],
        ['123654', 'Dice'],
        ['M-----', 'One mark'],
      ],
    },
    { name: 'holes', label: 'Holes', choices: choices({ 1: 'One', 2: 'Two' }) },
    lengthUpTo(values.holes === '2' ? 12 : MOST_MOVES_OF_CUBES[values.size ?? '3x3']),
  ],
};

/** @type {Puzzle} */
const gaps = {
  tab: 'Gaps',
  instructions:
    'A gap takes the card that follows, in the same suit, the card to its left. Tap a raised card, or reach it with the arrow keys and press Enter.',
  format:
    'Write four rows of cards such as 7H, TH or 10♥, with two dashes for a gap. You can also paste Solvitaire’s JSON, or the input of the contest problem.',
  options: [option('rules', 'Rules', GAPS_RULES), option('seed', 'Seed of the redeals')],
  action: 'Deal',
  fields: ({ deal }) => [
    { name: 'rules', label: 'Rules', choices: GAPS_RULES },
    {
      name: 'redeals',
      label: 'Redeals',
      choices: [
        ['2', 'Two'],
        ['1', 'One'],
        ['0', 'None'],
      ],
    },
    {
      name: 'deal',
      label: 'Deal',
      choices: choices({
        winnable: 'Winnable without a redeal',
        any: 'Any',
        numbered: 'A game of PySolFC',
      }),
    },
    deal === 'numbered'
      ? { name: 'pysol', label: 'PySolFC game' }
      : {
          name: 'ranks',
          label: 'Pack',
          choices: [
            ['13', '52 cards'],
            ['10', '40 cards'],
            ['7', '28 cards'],
          ],
        },
  ],
};

/** @type {Puzzle} */
const tiles = {
  tab: 'Tiles',
  instructions: 'Tap or drag a tile that can slide, or use the arrow keys.',
  format:
    'Write rows of numbers, with 0, x or _ for the blank. Add a line “goal” and more rows for a goal of your own.',
  options: [option('size', 'Size, such as 3x4'), option('goal', 'Goal', TILES_GOALS)],
  action: 'Scramble',
  fields: (values) => [
    size(Object.keys(MOST_MOVES_OF_TILES.tile ?? {})),
    { name: 'metric', label: 'One move', choices: TILES_METRICS },
    { name: 'goal', label: 'Goal', choices: TILES_GOALS },
    lengthUpTo(MOST_MOVES_OF_TILES[values.metric ?? 'tile']?.[values.size ?? '4x4']),
  ],
};

/** @type {Puzzle} */
const blocks = {
  tab: 'Blocks',
  instructions:
    'Drag a block, or tap it and then where it should go. The arrow keys move the block that you last touched or reached with Tab.',
  format:
    'Write a letter for each cell of a block, a dot for an empty cell, and # for a wall. Rush Hour and Klotski need no goal. Any other goal shows only the blocks that matter.',
  options: [
    option('rules', 'Rules', BLOCKS_RULES),
    option('target', 'Target'),
    option('empty', 'Mark of an empty cell'),
    option('wall', 'Mark of a wall'),
    option('gate', 'Mark of a gate'),
    option('separate', 'Mark of single cells'),
    option('size', 'Size, such as 6x6'),
    option('notation', 'Notation', [['gnome', 'GNOME Klotski']]),
  ],
  action: 'Scramble',
  fields: () => [
    { name: 'rules', label: 'Rules', choices: BLOCKS_RULES },
    length([
      [15, 25],
      [5, 10],
      [26, 60],
    ]),
  ],
};

export const PUZZLES = new Map(Object.entries({ cubes, gaps, tiles, blocks }));

/** @param {string} name */
export function aboutPuzzle(name) {
  return PUZZLES.get(name) ?? cubes;
}
