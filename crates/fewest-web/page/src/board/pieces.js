// What each kind of piece looks like, and what a screen reader calls it.

import { make, makeSvg } from '../dom.js';

export const FACES = ['top', 'front', 'right', 'bottom', 'back', 'left'];
/** In the goal of a tray of cubes, this label matches any other. */
export const ANY_LABEL = '?';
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
  const arbitraryColour = COLOURS[((label.codePointAt(0) ?? 0) + 3) % COLOURS.length] ?? '';
  const colour = NAMED_COLOURS.get(label) ?? arbitraryColour;
  return make('div', { class: 'label', 'data-colour': colour }, make('span', {}, label));
}

/** @param {Piece} piece */
function cube({ label }) {
  const faces = [...label].map(face);
  for (const each of faces) each.classList.add('face');
  return make('div', { class: 'cube' }, ...faces);
}

/**
 * A cube unfolded, with its sides around its top and its bottom in a corner.
 * @param {Piece} piece
 */
function net({ label }) {
  return make('div', { class: 'net' }, ...[...label].map(face));
}

/** @param {Piece} piece */
function card({ label: [rank = '', suit = ''] }) {
  const kind = `card ${'HD'.includes(suit) ? 'red' : ''} ${'JQK'.includes(rank) ? 'court' : ''}`;
  const outline = makeSvg('path', { d: SUITS[suit]?.[1] ?? '' });
  const pip = makeSvg('svg', { viewBox: '0 0 20 20' }, outline);
  return make('div', { class: kind }, make('b', {}, rank === 'T' ? '10' : rank), pip);
}

/** @param {Piece} piece */
function tile({ label }) {
  const text = make('span', {}, label);
  text.style.setProperty('--letters', String([...label].length));
  return make('div', { class: 'tile' }, text);
}

/**
 * A block of any shape, drawn as overlapping rounded rectangles: one for each cell, one for each
 * pair of adjacent cells, and one for each square of four.
 * @param {Piece} piece
 */
function block({ label, shape = [[0, 0]], is_home }) {
  const has = (/** @type {number} */ row, /** @type {number} */ column) =>
    shape.some(([r, c]) => r === row && c === column);
  // Pieces of one shape share a colour, which depends on their size and on whether they are one row.
  const isOneRow = shape.length > 1 && shape.every(([row]) => row === 0);
  const colour = (2 * (shape.length - 1) - (isOneRow ? 1 : 0)) % 5;
  const svg = makeSvg('svg', { class: 'block', viewBox: '0 0 1 1', 'data-colour': colour });
  for (const [row, column] of shape) {
    const [right, below] = [has(row, column + 1), has(row + 1, column)];
    svg.append(rectangle(row, column, 1, 1));
    if (right) svg.append(rectangle(row, column, 1, 2));
    if (below) svg.append(rectangle(row, column, 2, 1));
    if (right && below && has(row + 1, column + 1)) svg.append(rectangle(row, column, 2, 2));
  }
  // The label goes at the centre of the block, if the cells around that point all belong to it.
  const meanRow = shape.reduce((sum, [row]) => sum + row, 0) / shape.length;
  const meanColumn = shape.reduce((sum, [, column]) => sum + column, 0) / shape.length;
  const isCovered = [Math.floor(meanRow), Math.ceil(meanRow)].every(
    (row) => has(row, Math.floor(meanColumn)) && has(row, Math.ceil(meanColumn)),
  );
  const [y, x] = isCovered ? [meanRow, meanColumn] : [0, 0];
  const text = is_home === undefined ? label : `★${label}`;
  svg.append(makeSvg('text', { x: x + 0.5, y: y + 0.48 }, text));
  return svg;
}

/**
 * A rounded rectangle that covers some cells, apart from a thin margin.
 * @param {number} row
 * @param {number} column
 * @param {number} rows
 * @param {number} columns
 */
function rectangle(row, column, rows, columns) {
  const size = { width: columns - 0.08, height: rows - 0.11 };
  return makeSvg('rect', { x: column + 0.04, y: row + 0.03, ...size, rx: 0.12 });
}

/**
 * The function that draws each kind of piece.
 * @type {Record<View, (piece: Piece) => Element>}
 */
export const DRAW = {
  cubes: cube,
  nets: net,
  faces: ({ label }) => make('div', { class: 'one-face' }, face(label)),
  cards: card,
  blocks: block,
  tiles: tile,
};

/**
 * What a screen reader calls each kind of piece, given its label.
 * @type {Record<View, (label: string) => string>}
 */
export const NAME = {
  cubes: ([top, front, right]) => `cube with top ${top}, front ${front}, right ${right}`,
  nets: (label) => `cube with ${[...label].map((it, at) => `${FACES[at]} ${it}`).join(', ')}`,
  faces: (label) => `label ${label}`,
  cards: ([rank = '', suit = '']) => `${RANKS.get(rank) ?? rank} of ${SUITS[suit]?.[0]}`,
  blocks: (label) => `block ${label}`,
  tiles: (label) => `tile ${label}`,
};
