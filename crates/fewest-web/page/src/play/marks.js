// What is drawn over the board: the pieces that can move, where they can go, and a hint.

import { atCell, pieceAt } from '../board/board.js';
import { DRAW } from '../board/pieces.js';
import {
  describePlace,
  endOf,
  minus,
  offsetOf,
  pieceCovering,
  plus,
  startOf,
} from '../board/places.js';
import { makeSvg } from '../dom.js';
import { destinationOf, movesOfPiece } from './choose.js';

/** @param {HTMLElement} element */
function asButton(element) {
  element.role = 'button';
  element.tabIndex = 0;
}

/**
 * @param {HTMLElement} board
 * @param {Frame} frame
 */
export function markMovablePieces(board, frame) {
  for (const { at } of frame.pieces) {
    const piece = pieceAt(board, at);
    if (!piece) continue;
    // The chosen piece keeps the focus even when it cannot move.
    piece.tabIndex = -1;
    if (movesOfPiece(frame, at).length === 0) continue;
    piece.classList.add('movable');
    asButton(piece);
  }
}

/**
 * Puts a button at each place that a piece can go to. They follow it in the order of the Tab key.
 * @param {HTMLElement} board
 * @param {Frame} frame
 * @param {Place} from
 */
export function markDestinations(board, frame, from) {
  const buttons = movesOfPiece(frame, from).map((legalMove) => {
    const button = atCell('mark destination', destinationOf(frame, legalMove));
    button.ariaLabel = `move to ${describePlace(endOf(legalMove.path))}`;
    asButton(button);
    return button;
  });
  pieceAt(board, from)?.after(...buttons);
}

/**
 * Outlines the cells in which a move leaves its piece.
 * @param {HTMLElement} board
 * @param {Frame} frame
 * @param {MovePath} legalMove
 */
export function markLanding(board, { pieces }, { path }) {
  const piece = pieceCovering(pieces, startOf(path));
  const outline = piece?.shape ? [DRAW.blocks(piece)] : [];
  board.append(atCell('mark landing', endOf(path), ...outline));
}

/**
 * @param {HTMLElement} board
 * @param {Frame} frame
 * @param {MovePath} legalMove
 */
export function markHint(board, frame, legalMove) {
  const { path } = legalMove;
  pieceAt(board, startOf(path))?.classList.add('hinted');
  markLanding(board, frame, legalMove);
  if (board.dataset.look !== 'blocks') return;
  // The arrow follows the leading cell of the block. It starts at its edge, clear of its name.
  const lead = minus(destinationOf(frame, legalMove), endOf(path));
  const [firstDown, firstRight] = offsetOf(path.slice(0, 2));
  const corners = path.with(0, plus(startOf(path), [firstDown * 0.3, firstRight * 0.3]));
  const points = corners.map(([row, column]) => `${column + lead[1] + 0.5} ${row + lead[0] + 0.5}`);
  const [down, right] = offsetOf(path.slice(-2));
  const tip = (/** @type {number} */ side) =>
    `M${points.at(-1)}l${-0.22 * (right + side * down)} ${-0.22 * (down - side * right)}`;
  const d = `M${points.join('L')}${tip(1)}${tip(-1)}`;
  const strokes = [makeSvg('path', { d }), makeSvg('path', { d })];
  board.append(atCell('mark arrow', [0, 0], makeSvg('svg', { viewBox: '0 0 1 1' }, ...strokes)));
}

/** @param {HTMLElement} board */
export function clearMarks(board) {
  for (const mark of board.querySelectorAll('.mark')) mark.remove();
  for (const piece of board.querySelectorAll('.piece'))
    piece.classList.remove('selected', 'hinted');
}
