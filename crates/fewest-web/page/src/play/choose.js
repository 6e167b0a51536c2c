// Which of the legal moves a tap, a drag or an arrow key means.

import { endOf, isSamePlace, offsetOf, pieceCovering, plus, startOf } from '../board/places.js';

/**
 * @param {Frame} frame
 * @param {Place | undefined} from
 */
export function movesOfPiece({ legal }, from) {
  return legal.filter(({ path }) => path.length > 0 && isSamePlace(startOf(path), from));
}

/**
 * Where to mark the end of a move. It is where the leading cell of the piece ends up, so that the
 * piece does not cover the mark.
 * @param {Frame} frame
 * @param {MovePath} legalMove
 */
export function destinationOf({ pieces }, { path }) {
  const [down, right] = offsetOf(path);
  const shape = pieceCovering(pieces, startOf(path))?.shape ?? [];
  const howFarForward = shape.map(([row, column]) => row * down + column * right);
  return plus(endOf(path), shape[howFarForward.indexOf(Math.max(...howFarForward))] ?? [0, 0]);
}

/**
 * The move that fills a gap between cards, if there is only one.
 * @param {Frame} frame
 * @param {Place} gap
 */
export function onlyMoveInto({ legal }, gap) {
  const moves = legal.filter(({ path }) => path.length > 0 && isSamePlace(endOf(path), gap));
  return moves.length === 1 ? moves[0] : undefined;
}

/**
 * The move that ends just where a piece was dragged. A drag of less than half a cell counts as one
 * cell, and so does any drag of a tile or a cube, which can go no farther.
 * @param {Look} look
 * @param {Frame} frame
 * @param {Place} from
 * @param {Place} drag
 */
export function moveForDrag(look, frame, from, [down, right]) {
  /** @type {Place} */
  let offset = [Math.round(down), Math.round(right)];
  if (look === 'tiles' || look === 'cubes' || isSamePlace(offset, [0, 0])) {
    offset = Math.abs(down) > Math.abs(right) ? [Math.sign(down), 0] : [0, Math.sign(right)];
  }
  return movesOfPiece(frame, from).find(({ path }) => isSamePlace(offsetOf(path), offset));
}

/**
 * Whether an arrow key needs a chosen piece. With one empty cell, only one tile or cube can go each way.
 * @param {Stage} stage
 * @param {Frame} frame
 */
export function needsChosenPiece({ look, rows, columns, walls }, { pieces }) {
  return look === 'blocks' || rows * columns - walls.length - pieces.length > 1;
}

/**
 * The move that takes a piece by one `step`, and no other piece with it.
 * @param {Stage} stage
 * @param {Frame} frame
 * @param {Place | undefined} chosen
 * @param {Place} step
 */
export function moveForArrow(stage, frame, chosen, step) {
  const moves = needsChosenPiece(stage, frame)
    ? movesOfPiece(frame, chosen)
    : frame.legal.filter(({ path }) => !pieceCovering(frame.pieces, endOf(path)));
  return moves.find(({ path }) => isSamePlace(offsetOf(path), step));
}

/**
 * The one move that does what `first` and then `second` do, if the metric has one.
 * @param {Look} look
 * @param {Frame} frame The position before `first`.
 * @param {MovePath} first
 * @param {MovePath} second
 */
export function joined(look, frame, first, second) {
  if (look === 'tiles') {
    const isOnward = isSamePlace(offsetOf(first.path), offsetOf(second.path));
    return isOnward ? movesOfPiece(frame, startOf(second.path))[0] : undefined;
  }
  if (!isSamePlace(endOf(first.path), startOf(second.path))) return undefined;
  const moves = movesOfPiece(frame, startOf(first.path));
  return moves.find(({ path }) => isSamePlace(endOf(path), endOf(second.path)));
}
