// What the editors of all the puzzles do to a draft.

import { allCells, cellsOf, hasPlace, isSamePlace, pieceCovering } from '../board/places.js';
import { labelledField, numberField } from '../controls.js';

/**
 * A board with nothing on it.
 * @param {string} puzzle
 * @param {Look} look
 * @param {Place} size
 * @param {Record<string, string>} settings
 * @returns {Draft}
 */
export function emptyDraft(puzzle, look, [rows, columns], settings) {
  return { puzzle, stage: { look, rows, columns, walls: [], goal: [] }, pieces: [], settings };
}

/**
 * The pieces of the layer that is being edited.
 * @param {Workspace} workspace
 */
export function piecesOfLayer({ draft, layer }) {
  return layer === 'start' ? draft.pieces : draft.stage.goal;
}

/** @param {Workspace} workspace */
export function selectedPiece(workspace) {
  return pieceCovering(piecesOfLayer(workspace), workspace.cursor);
}

/**
 * Takes out of `pieces` the one that covers `cell`, if there is one.
 * @param {Piece[]} pieces
 * @param {Place} cell
 */
export function removeAt(pieces, cell) {
  const piece = pieceCovering(pieces, cell);
  if (piece) pieces.splice(pieces.indexOf(piece), 1);
}

/**
 * @param {Place[]} places
 * @param {Place} cell
 */
export function without(places, cell) {
  return places.filter((place) => !isSamePlace(place, cell));
}

/**
 * @param {Stage} stage
 * @param {Place} cell
 */
export function isOnBoard({ rows, columns }, [row, column]) {
  return row >= 0 && row < rows && column >= 0 && column < columns;
}

/**
 * Moves a piece of one cell, and moves any piece that is in its way to where it was.
 * @type {PuzzleEditor['drag']}
 */
export function swap(workspace, from, to) {
  if (hasPlace(workspace.draft.stage.walls, from) || hasPlace(workspace.draft.stage.walls, to)) {
    return 'That cell is a wall.';
  }
  const [one, other] = [from, to].map((cell) => pieceCovering(piecesOfLayer(workspace), cell));
  if (one) one.at = to;
  if (other) other.at = from;
  workspace.cursor = to;
}

/**
 * Changes the size of the board, and drops whatever is then outside it.
 * @param {Draft} draft
 * @param {Place} size
 */
export function crop(draft, [rows, columns]) {
  const stage = Object.assign(draft.stage, { rows, columns });
  const isInside = (/** @type {Place} */ cell) => isOnBoard(stage, cell);
  draft.pieces = draft.pieces.filter((piece) => cellsOf(piece).every(isInside));
  stage.goal = stage.goal.filter((piece) => cellsOf(piece).every(isInside));
  stage.walls = stage.walls.filter(isInside);
  if (stage.gates) stage.gates = stage.gates.filter(isInside);
}

/**
 * The menus for the rows and the columns of the board.
 * @param {Stage} stage
 * @param {[number, number]} range
 * @param {(size: Place) => void} onChange
 */
export function sizeFields({ rows, columns }, range, onChange) {
  return [
    labelledField(numberField('Rows', rows, range), (value) => onChange([Number(value), columns])),
    labelledField(numberField('Columns', columns, range), (value) =>
      onChange([rows, Number(value)]),
    ),
  ];
}

/**
 * The rows of a position file, with their cells lined up.
 * @param {Stage} stage
 * @param {Piece[]} pieces
 * @param {(cell: Place) => string} floor The word for a cell that no piece covers.
 * @param {string} separator
 */
export function writeRows(stage, pieces, floor, separator = ' ') {
  const words = allCells(stage).map((cell) => pieceCovering(pieces, cell)?.label ?? floor(cell));
  const width = Math.max(...words.map((word) => word.length));
  const rows = Array.from({ length: stage.rows }, (_, row) =>
    words.slice(row * stage.columns, (row + 1) * stage.columns),
  );
  return rows.map((row) =>
    row
      .map((word) => word.padEnd(width))
      .join(separator)
      .trimEnd(),
  );
}

/** @param {string[]} lines */
export function asFile(lines) {
  return lines.join('\n') + '\n';
}
