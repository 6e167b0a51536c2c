// Arithmetic on the cells of a board, and on the cells that pieces cover.

/**
 * @param {Place} one
 * @param {Place | undefined} other
 */
export function isSamePlace(one, other) {
  return one[0] === other?.[0] && one[1] === other[1];
}

/**
 * @param {Place[]} places
 * @param {Place} place
 */
export function hasPlace(places, place) {
  return places.some((other) => isSamePlace(other, place));
}

/** @type {(place: Place, offset: Place) => Place} */
export const plus = ([row, column], [down, right]) => [row + down, column + right];

/** @type {(to: Place, from: Place) => Place} */
export const minus = (to, from) => [to[0] - from[0], to[1] - from[1]];

/** @type {(path: Place[]) => Place} */
export const startOf = (path) => path[0] ?? [0, 0];

/** @type {(path: Place[]) => Place} */
export const endOf = (path) => path.at(-1) ?? [0, 0];

/** @type {(path: Place[]) => Place} */
export const offsetOf = (path) => minus(endOf(path), startOf(path));

/** @param {Place} place */
export function describePlace([row, column]) {
  return `row ${row + 1}, column ${column + 1}`;
}

/**
 * The cells of a rectangle, in reading order.
 * @param {{ rows: number, columns: number }} size
 * @returns {Place[]}
 */
export function allCells({ rows, columns }) {
  const length = rows * columns;
  return Array.from({ length }, (_, cell) => [Math.floor(cell / columns), cell % columns]);
}

/** @param {Piece} piece */
export function cellsOf({ at, shape = [[0, 0]] }) {
  return shape.map((offset) => plus(at, offset));
}

/**
 * @param {Piece[]} pieces
 * @param {Place} place
 */
export function pieceCovering(pieces, place) {
  return pieces.find((piece) => hasPlace(cellsOf(piece), place));
}

/** @type {Record<string, Place>} The step for each arrow key. */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
