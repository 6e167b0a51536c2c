// What each kind of piece looks like, and what a screen reader calls it.

import { make, makeSvg } from './dom.js';

export const FACES = ['top', 'front', 'right', 'bottom', 'back', 'left'];
const COLOURS = ['red', 'blue', 'green', 'yellow', 'purple'];
const NAMED_COLOURS = new Map(
  Object.entries({ W: 'white', R: 'red', B: 'blue', G: 'green', Y: 'yellow', '?': 'any' }),
);
/** For each number on a die, the cells of a 3×3 grid that have a pip. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const RANKS = new Map(Object.entries({ A: 'ace', T: '10', J: 'jack', Q: 'queen', K: 'king' }));
/**
 * The name of each suit, and its symbol as an SVG path.
 * @type {Record<string, [string, string]>}
 */
const SUITS = {
  C: [
    'clubs',
    'M10 1a4.2 4.2 0 0 0-3.4 6.7A4.2 4.2 0 1 0 9 13.7c0 2-.8 3.8-2.2 5.3h6.4c-1.4-1.5-2.2-3.3-2.2-5.3a4.2 4.2 0 1 0 2.4-6A4.2 4.2 0 0 0 10 1z',
  ],
  H: ['hearts', 'M10 19C7 14 1 11 1 6.2 1 1 8.5.5 10 5.5 11.5.5 19 1 19 6.2 19 11 13 14 10 19z'],
  S: [
    'spades',
    'M10 1C7 5.5 1.5 8 1.5 12c0 4 5.5 5 7.5 2 0 2-.8 3.6-2.2 5h6.4c-1.4-1.4-2.2-3-2.2-5 2 3 7.5 2 7.5-2 0-4-5.5-6.5-8.5-11z',
  ],
  D: ['diamonds', 'M10 .5q3 5.5 7.5 9.5Q13 14 10 19.5 7 14 2.5 10 7 6 10 .5z'],
};

/**
 * One face of a cube. It shows pips for the numbers 1 to 6, nothing for the labels of a blank face,
 * and otherwise its label on a colour.
 * @param {string} label
 */
function face(label) {
  const pips = PIPS[Number(label) - 1];
  if (pips) {
    const pip = (/** @type {number} */ at) =>
      makeSvg('circle', { cx: 5 + (at % 3) * 5, cy: 5 + Math.floor(at / 3) * 5, r: 1.7 });
    const picture = makeSvg('svg', { viewBox: '0 0 20 20' }, ...pips.map(pip));
    return make('div', { class: 'label', 'data-colour': 'white' }, picture);
  }
  if ('o-._'.includes(label)) return make('div', { class: 'label' });
  const colour =
    NAMED_COLOURS.get(label) ?? COLOURS[((label.codePointAt(0) ?? 0) + 3) % COLOURS.length] ?? '';
  return make('div', { class: 'label', 'data-colour': colour }, make('span', {}, label));
}

/** @param {Piece} piece */
function cube({ label }) {
  const faces = [...label].map(face);
  for (const each of faces) each.classList.add('face');
  return make('div', { class: 'cube' }, ...faces);
}

/**
 * A cube of the goal, drawn flat as the labels of the faces that the goal specifies.
 * @param {Piece} piece
 */
export function goalCube({ label }) {
  const wanted = [...label].filter((each) => each !== '?');
  const labels = wanted.length > 0 ? wanted : ['?'];
  return make(
    'div',
    { class: labels.length > 1 ? 'goal-cube several' : 'goal-cube' },
    ...labels.map(face),
  );
}

/** @param {Piece} piece */
function card({ label: [rank = '', suit = ''] }) {
  const kind = `card ${'HD'.includes(suit) ? 'red' : ''} ${'JQK'.includes(rank) ? 'court' : ''}`;
  const outline = makeSvg('path', { d: SUITS[suit]?.[1] ?? '' });
  const pip = makeSvg('svg', { viewBox: '0 0 20 20' }, outline);
  return make('div', { class: kind }, make('b', {}, rank === 'T' ? '10' : rank), pip);
}

/**
 * A block of any shape, drawn as overlapping rounded rectangles: one for each cell, one for each
 * pair of adjacent cells, and one for each square of four.
 * @param {Piece} piece
 */
function block({ label, shape = [[0, 0]], is_home }) {
  const has = (/** @type {number} */ row, /** @type {number} */ column) =>
    shape.some(([r, c]) => r === row && c === column);
  const rectangles = shape.flatMap(([row, column]) => {
    const [right, below] = [has(row, column + 1), has(row + 1, column)];
    /** @type {[number, number, boolean][]} */
    const sizes = [
      [1, 1, true],
      [2, 1, right],
      [1, 2, below],
      [2, 2, right && below && has(row + 1, column + 1)],
    ];
    return sizes
      .filter((size) => size[2])
      .map(([across, down]) =>
        makeSvg('rect', {
          x: column + 0.04,
          y: row + 0.03,
          width: across - 0.08,
          height: down - 0.11,
          rx: 0.12,
        }),
      );
  });
  // The label goes at the centre of the block, if that is on the block.
  const mean = (/** @type {0 | 1} */ axis) =>
    shape.reduce((sum, cell) => sum + cell[axis], 0) / shape.length;
  const isCovered = [Math.floor, Math.ceil].every(
    (round) => has(round(mean(0)), Math.floor(mean(1))) && has(round(mean(0)), Math.ceil(mean(1))),
  );
  const [y, x] = isCovered ? [mean(0), mean(1)] : [0, 0];
  const name = makeSvg(
    'text',
    { x: x + 0.5, y: y + 0.48 },
    is_home === undefined ? label : `★${label}`,
  );
  // Pieces of one shape share a colour.
  const colour = (2 * (shape.length - 1) - Number(shape.length > 1 && mean(0) === 0)) % 5;
  return makeSvg(
    'svg',
    { class: 'block', viewBox: '0 0 1 1', 'data-colour': colour },
    ...rectangles,
    name,
  );
}

/** @type {Record<Look, (piece: Piece) => Element>} */
export const DRAW = {
  cubes: cube,
  cards: card,
  blocks: block,
  tiles: ({ label }) => make('div', { class: 'tile' }, label),
};

/** @type {Record<Look, (label: string) => string>} */
export const NAME = {
  cubes: (label) =>
    `cube with ${[...label]
      .slice(0, 3)
      .map((each, at) => `${FACES[at]} ${each}`)
      .join(', ')}`,
  cards: ([rank = '', suit = '']) => `${RANKS.get(rank) ?? rank} of ${SUITS[suit]?.[0]}`,
  blocks: (label) => `block ${label}`,
  tiles: (label) => `tile ${label}`,
};
