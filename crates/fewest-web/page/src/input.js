// Choosing one of the legal moves by mouse, touch or keyboard.

import { isSame, pieceAt, atCell, describePlace } from './board.js';
import { find } from './dom.js';

/** @type {Record<string, Place>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** A drag of fewer cells than this counts as a click. */
const SHORTEST_DRAG = 0.3;

/** @param {MovePath} legalMove */
const start = ({ path }) => path[0] ?? [0, 0];
/** @param {MovePath} legalMove */
const end = ({ path }) => path.at(-1) ?? [0, 0];

/**
 * The distance, in cells, between where a move takes its piece and where `drag` would.
 * @param {MovePath} legalMove
 * @param {Place} drag
 */
function distanceFromDrag(legalMove, [down, right]) {
  return Math.hypot(
    end(legalMove)[0] - start(legalMove)[0] - down,
    end(legalMove)[1] - start(legalMove)[1] - right,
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

/** Turns clicks, drags and keys on the board into legal moves. */
export class MoveInput {
  #board = find('stage');
  /** @type {MovePath[]} */
  #legal = [];
  /** @type {Piece[]} */
  #pieces = [];
  /**
   * Where the piece that moved last has gone, so that the keyboard focus stays on it.
   * @type {Place | undefined}
   */
  #last;
  #usesKeys = false;
  #onMove;

  /** @param {(legalMove: MovePath) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    addEventListener('keydown', () => (this.#usesKeys = true), true);
    addEventListener('pointerdown', () => (this.#usesKeys = false), true);
  }

  /**
   * Makes the legal moves of `frame` available on `board`, which has just been drawn.
   * @param {HTMLElement} board
   * @param {Frame} frame
   */
  attach(board, { legal, pieces }) {
    this.#board = board;
    this.#legal = legal;
    this.#pieces = pieces;
    for (const legalMove of legal) {
      const piece = pieceAt(board, start(legalMove));
      const own = legal.filter((other) => isSame(start(other), start(legalMove)));
      if (piece) this.#makeMovable(piece, own);
    }
    for (const slot of /** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll('.slot'))) {
      const [only, other] = legal.filter((legalMove) => String(end(legalMove)) === slot.dataset.at);
      if (only && !other) slot.onclick = () => this.#move(only);
    }
    if (this.#last && this.#usesKeys && document.activeElement === document.body) {
      const same = pieceAt(board, this.#last);
      const next = same?.matches('.movable') ? same : board.querySelector('.movable');
      if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    }
    this.#last = undefined;
  }

  /** @param {string} move */
  showHint(move) {
    this.#clear();
    for (const legalMove of this.#legal.filter((each) => each.move === move)) {
      pieceAt(this.#board, start(legalMove))?.classList.add('hinted');
      this.#board.append(atCell('destination hinted', this.#destination(legalMove)));
    }
  }

  /**
   * Moves a piece one cell in the direction of an arrow key: the piece in focus, or else the only
   * one that can go that way. Returns whether the key was meant for the board.
   * @param {string} key
   */
  moveByArrow(key) {
    const step = ARROWS[key];
    if (!step) return false;
    const fitting = this.#legal.filter((legalMove) => distanceFromDrag(legalMove, step) === 0);
    const isInFocus = (/** @type {MovePath} */ legalMove) =>
      pieceAt(this.#board, start(legalMove)) === document.activeElement;
    const legalMove = fitting.find(isInFocus) ?? (fitting.length === 1 ? fitting[0] : undefined);
    if (legalMove) this.#move(legalMove);
    return legalMove !== undefined || this.#board.contains(document.activeElement);
  }

  /**
   * @param {HTMLElement} piece
   * @param {MovePath[]} legalMoves
   */
  #makeMovable(piece, legalMoves) {
    piece.classList.add('movable');
    let wasDragged = false;
    asButton(piece, () => wasDragged || this.#choose(piece, legalMoves));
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
        // A drag of less than a cell counts as a whole cell.
        const direction = /** @type {Place} */ (drag.map((part) => part / Math.min(1, length)));
        const [nearest] = legalMoves.toSorted(
          (one, other) => distanceFromDrag(one, direction) - distanceFromDrag(other, direction),
        );
        if (wasDragged && nearest && distanceFromDrag(nearest, direction) < Math.max(1, length))
          this.#move(nearest);
      };
    };
  }

  /**
   * Makes the move of a piece that has only one, and otherwise offers its destinations.
   * @param {HTMLElement} piece
   * @param {MovePath[]} legalMoves
   */
  #choose(piece, legalMoves) {
    if (legalMoves.length === 1 && legalMoves[0]) return this.#move(legalMoves[0]);
    this.#clear();
    piece.classList.add('chosen');
    piece.after(
      ...legalMoves.map((legalMove) => {
        const destination = atCell('destination', this.#destination(legalMove));
        destination.ariaLabel = `move to ${describePlace(end(legalMove))}`;
        asButton(destination, () => this.#move(legalMove));
        return destination;
      }),
    );
  }

  /**
   * Where to mark the end of a move. It is where the leading cell of the piece ends up, so that
   * the piece does not cover the mark.
   * @param {MovePath} legalMove
   * @returns {Place}
   */
  #destination(legalMove) {
    const [row, column] = end(legalMove);
    const from = start(legalMove);
    const shape = this.#pieces.find((piece) => isSame(piece.at, from))?.shape ?? [];
    const lead = (/** @type {Place} */ [r, c]) => r * (row - from[0]) + c * (column - from[1]);
    const [down, right] = shape.toSorted((one, other) => lead(other) - lead(one))[0] ?? [0, 0];
    return [row + down, column + right];
  }

  #clear() {
    for (const destination of this.#board.querySelectorAll('.destination')) destination.remove();
    for (const piece of this.#board.querySelectorAll('.piece'))
      piece.classList.remove('chosen', 'hinted');
  }

  /** @param {MovePath} legalMove */
  #move(legalMove) {
    if (!this.#legal.includes(legalMove)) return;
    this.#clear();
    this.#legal = [];
    this.#last = end(legalMove);
    this.#onMove(legalMove);
  }
}
