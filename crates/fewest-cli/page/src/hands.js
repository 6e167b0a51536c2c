// Choosing one of the legal moves by mouse, touch or keyboard.

import { isSame, pieceAt, spot, where } from './board.js';
import { find } from './dom.js';

/** @type {Record<string, Place>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** In cells; a shorter drag is a click. */
const SHORTEST_DRAG = 0.3;

/** @param {Motion} motion */
const start = ({ path }) => path[0] ?? [0, 0];
/** @param {Motion} motion */
const end = ({ path }) => path.at(-1) ?? [0, 0];

/**
 * How far `motion` ends from where a drag of so many rows and columns does.
 * @param {Motion} motion
 * @param {Place} drag
 */
function miss(motion, [down, right]) {
  return Math.hypot(
    end(motion)[0] - start(motion)[0] - down,
    end(motion)[1] - start(motion)[1] - right,
  );
}

/**
 * @param {HTMLElement} element
 * @param {() => void} action
 */
function asButton(element, action) {
  element.role = 'button';
  element.tabIndex = 0;
  element.onclick = action;
  element.onkeydown = (event) => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    action();
  };
}

export class Hands {
  #board = find('stage');
  /** @type {Motion[]} */
  #legal = [];
  /** @type {Piece[]} */
  #pieces = [];
  /**
   * Where the piece that moved last has gone, so that the keyboard stays with it.
   * @type {Place | undefined}
   */
  #last;
  #usesKeys = false;
  #onMove;

  /** @param {(motion: Motion) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    addEventListener('keydown', () => (this.#usesKeys = true), true);
    addEventListener('pointerdown', () => (this.#usesKeys = false), true);
  }

  /**
   * @param {HTMLElement} board
   * @param {Frame} frame
   */
  offer(board, { legal, pieces }) {
    [this.#board, this.#legal, this.#pieces] = [board, legal, pieces];
    for (const motion of legal) {
      const piece = pieceAt(board, start(motion));
      const own = legal.filter((other) => isSame(start(other), start(motion)));
      if (piece) this.#arm(piece, own);
    }
    for (const slot of /** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll('.slot'))) {
      const [only, other] = legal.filter((motion) => String(end(motion)) === slot.dataset.at);
      if (only && !other) slot.onclick = () => this.#move(only);
    }
    if (this.#last && this.#usesKeys && document.activeElement === document.body) {
      const same = pieceAt(board, this.#last);
      /** @type {HTMLElement | null} */ (
        same?.matches('.movable') ? same : board.querySelector('.movable')
      )?.focus({ preventScroll: true });
    }
    this.#last = undefined;
  }

  /** @param {string} move */
  point(move) {
    this.#clear();
    for (const motion of this.#legal.filter((each) => each.move === move)) {
      pieceAt(this.#board, start(motion))?.classList.add('hinted');
      this.#board.append(spot('landing hinted', this.#landing(motion)));
    }
  }

  /**
   * Moves a piece one cell that way: the one in focus, or else the only one that can go.
   * @param {string} key
   */
  push(key) {
    const step = ARROWS[key];
    if (!step) return false;
    const able = this.#legal.filter((motion) => miss(motion, step) === 0);
    const isInFocus = (/** @type {Motion} */ motion) =>
      pieceAt(this.#board, start(motion)) === document.activeElement;
    const motion = able.find(isInFocus) ?? (able.length === 1 ? able[0] : undefined);
    if (motion) this.#move(motion);
    return motion !== undefined || this.#board.contains(document.activeElement);
  }

  /**
   * @param {HTMLElement} piece
   * @param {Motion[]} motions
   */
  #arm(piece, motions) {
    piece.classList.add('movable');
    let wasDragged = false;
    asButton(piece, () => wasDragged || this.#choose(piece, motions));
    piece.onpointerdown = (down) => {
      wasDragged = false;
      piece.setPointerCapture(down.pointerId);
      piece.onpointerup = (up) => {
        /** @type {Place} */
        const drag = [
          (up.clientY - down.clientY) / piece.offsetHeight,
          (up.clientX - down.clientX) / piece.offsetWidth,
        ];
        const length = Math.hypot(...drag);
        wasDragged = length > SHORTEST_DRAG;
        // A flick counts as a whole cell.
        const aim = /** @type {Place} */ (drag.map((part) => part / Math.min(1, length)));
        const [nearest] = motions.toSorted((one, other) => miss(one, aim) - miss(other, aim));
        if (wasDragged && nearest && miss(nearest, aim) < Math.max(1, length)) this.#move(nearest);
      };
    };
  }

  /**
   * @param {HTMLElement} piece
   * @param {Motion[]} motions
   */
  #choose(piece, motions) {
    if (motions.length === 1 && motions[0]) return this.#move(motions[0]);
    this.#clear();
    piece.classList.add('chosen');
    piece.after(
      ...motions.map((motion) => {
        const landing = spot('landing', this.#landing(motion));
        landing.ariaLabel = `move to ${where(end(motion))}`;
        asButton(landing, () => this.#move(motion));
        return landing;
      }),
    );
  }

  /**
   * Where the leading cell of a piece ends up, which is clear of where the piece is now.
   * @param {Motion} motion
   * @returns {Place}
   */
  #landing(motion) {
    const [[row, column], from] = [end(motion), start(motion)];
    const shape = this.#pieces.find((piece) => isSame(piece.at, from))?.shape ?? [];
    const lead = (/** @type {Place} */ [r, c]) => r * (row - from[0]) + c * (column - from[1]);
    const [down, right] = shape.toSorted((one, other) => lead(other) - lead(one))[0] ?? [0, 0];
    return [row + down, column + right];
  }

  #clear() {
    for (const landing of this.#board.querySelectorAll('.landing')) landing.remove();
    for (const piece of this.#board.querySelectorAll('.piece'))
      piece.classList.remove('chosen', 'hinted');
  }

  /** @param {Motion} motion */
  #move(motion) {
    if (!this.#legal.includes(motion)) return;
    this.#clear();
    [this.#legal, this.#last] = [[], end(motion)];
    this.#onMove(motion);
  }
}
