// Animating a move on a board that shows the position before it.

import { pieceAt } from './board.js';
import { minus, offsetOf, pieceCovering, plus, startOf } from './places.js';

/** Half the edge of a cube, in cells. */
const HALF_CUBE = 0.35;

/**
 * The pieces that a move takes along `path`. A tile pushes those between it and the blank.
 * @param {Look} look
 * @param {Piece[]} pieces The position before the move.
 * @param {Place[]} path
 * @returns {Motion | undefined} A redeal has none.
 */
export function motionOf(look, pieces, path) {
  if (path.length === 0) return undefined;
  const from = [startOf(path)];
  let next = plus(startOf(path), offsetOf(path));
  while (look === 'tiles' && pieceCovering(pieces, next)) {
    from.push(next);
    next = plus(next, offsetOf(path));
  }
  return { from, path };
}

/**
 * @param {Motion} motion
 * @returns {Motion}
 */
export function reversed({ from, path }) {
  return { from: from.map((place) => plus(place, offsetOf(path))), path: path.toReversed() };
}

/** @param {Place} offset */
export function asTranslation([down, right]) {
  return `${right * 100}% ${down * 100}%`;
}

/**
 * Starts to animate the pieces of `motion`, and returns one of the animations, which end together.
 * A cube tips over its leading edge.
 * @param {HTMLElement} board
 * @param {Motion} motion
 * @param {number} milliseconds
 */
export function animate(board, { from, path }, milliseconds) {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return undefined;
  const keyframes = path.map((at) => ({ translate: asTranslation(minus(at, startOf(path))) }));
  let animation;
  for (const piece of from.flatMap((place) => pieceAt(board, place) ?? [])) {
    const cube = piece.querySelector('.cube');
    /** @type {KeyframeAnimationOptions} */
    const timing = {
      duration: milliseconds * (cube ? 1.4 : Math.sqrt(path.length - 1)),
      easing: 'ease-in-out',
      fill: 'forwards',
    };
    piece.classList.add('moving');
    cube?.animate(rollKeyframes(offsetOf(path)), timing);
    animation = piece.animate(keyframes, timing);
  }
  return animation;
}

/**
 * Takes a piece back to its cell from the `offset` at which it was dropped.
 * @param {HTMLElement} piece
 * @param {Place} offset
 */
export function springBack(piece, offset) {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  const keyframes = { translate: [asTranslation(offset), '0 0'], zIndex: [3, 3] };
  piece.animate(keyframes, { duration: 300, easing: 'cubic-bezier(0.3, 1.4, 0.6, 1)' });
}

/**
 * A quarter turn of a cube that moves by one cell. Its centre rises so that its edge stays down.
 * @param {Place} step
 */
function rollKeyframes([down, right]) {
  return [0, 15, 30, 45, 60, 75, 90].map((degrees) => {
    const height = HALF_CUBE * Math.SQRT2 * Math.sin(((degrees + 45) * Math.PI) / 180);
    return { transform: `translateZ(${height}em) rotate3d(${-down}, ${right}, 0, ${degrees}deg)` };
  });
}
