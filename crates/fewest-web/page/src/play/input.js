// Choosing one of the legal moves by mouse, touch or keyboard.

import { isSamePlace, pieceAt, atCell, describePlace } from './board.js';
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
  const [from, to] = [start(legalMove), end(legalMove)];
  return Math.hypot(to[0] - from[0] - down, to[1] - from[1] - right);
}

/**
 * The move that ends nearest to where a piece was dragged, unless all of them are far from there.
 * @param {MovePath[]} legalMoves
 * @param {Place} drag
 */
function moveNearestToDrag(legalMoves, [down, right]) {
  const length = Math.hypot(down, right);
  // A drag of less than a cell counts as a whole cell.
  const scale = 1 / Math.min(1, length);
  const distances = legalMoves.map((each) => distanceFromDrag(each, [down * scale, right * scale]));
  const least = Math.min(...distances);
  return least < Math.max(1, length) ? legalMoves[distances.indexOf(least)] : undefined;
}

/**
 * Makes a click, Enter or the space bar on `element` call `action`.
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
  #lastDestination;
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
      const own = legal.filter((other) => isSamePlace(start(other), start(legalMove)));
      if (piece) this.#makeMovable(piece, own);
    }
    for (const slot of /** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll('.slot'))) {
      // A click on a gap between cards fills it, if only one card can.
      const [first, second] = legal.filter((each) => String(end(each)) === slot.dataset.at);
      if (first && !second) slot.onclick = () => this.#move(first);
    }
    if (this.#lastDestination && this.#usesKeys && document.activeElement === document.body) {
      const same = pieceAt(board, this.#lastDestination);
      const next = same?.matches('.movable') ? same : board.querySelector('.movable');
      if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    }
    this.#lastDestination = undefined;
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
    const candidates = this.#legal.filter((legalMove) => distanceFromDrag(legalMove, step) === 0);
    const isInFocus = (/** @type {MovePath} */ legalMove) =>
      pieceAt(this.#board, start(legalMove)) === document.activeElement;
    const legalMove =
      candidates.find(isInFocus) ?? (candidates.length === 1 ? candidates[0] : undefined);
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
    asButton(piece, () => {
      // The browser also reports the end of a drag as a click.
      if (!wasDragged) this.#select(piece, legalMoves);
    });
    piece.onpointerdown = (down) => {
      wasDragged = false;
      piece.setPointerCapture(down.pointerId);
      piece.onpointerup = (up) => {
        const rows = (up.clientY - down.clientY) / piece.offsetHeight;
        const columns = (up.clientX - down.clientX) / piece.offsetWidth;
        wasDragged = Math.hypot(rows, columns) > SHORTEST_DRAG;
        const legalMove = wasDragged && moveNearestToDrag(legalMoves, [rows, columns]);
        if (legalMove) this.#move(legalMove);
      };
    };
  }

  /**
   * Makes the move of a piece that has only one, and otherwise offers its destinations.
   * @param {HTMLElement} piece
   * @param {MovePath[]} legalMoves
   */
  #select(piece, legalMoves) {
    if (legalMoves.length === 1 && legalMoves[0]) return this.#move(legalMoves[0]);
    this.#clear();
    piece.classList.add('selected');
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
    const shape = this.#pieces.find((piece) => isSamePlace(piece.at, from))?.shape ?? [];
    const howFarForward = shape.map(([r, c]) => r * (row - from[0]) + c * (column - from[1]));
    const [down, right] = shape[howFarForward.indexOf(Math.max(...howFarForward))] ?? [0, 0];
    return [row + down, column + right];
  }

  /** Removes the marks of a selection or a hint. */
  #clear() {
    for (const destination of this.#board.querySelectorAll('.destination')) destination.remove();
    for (const piece of this.#board.querySelectorAll('.piece'))
      piece.classList.remove('selected', 'hinted');
  }

  /** @param {MovePath} legalMove */
  #move(legalMove) {
    if (!this.#legal.includes(legalMove)) return;
    this.#clear();
    this.#legal = [];
    this.#lastDestination = end(legalMove);
    this.#onMove(legalMove);
  }
}
