// Turning taps, drags and keys on the board into moves.
//
// A move takes a request to the server, so more input can arrive before it is drawn. Each input
// therefore notes the piece that the user saw, waits for its turn, and is only then matched against
// the legal moves.

import { asTranslation, springBack } from '../board/animation.js';
import { cellUnder, pieceAt, placeOf } from '../board/board.js';
import { hasPlace, isSamePlace, offsetOf, pieceCovering, plus, startOf } from '../board/places.js';
import { find } from '../dom.js';
import * as choose from './choose.js';
import * as marks from './marks.js';
import { watchPointers } from './pointers.js';

/**
 * A piece that keeps its identity from move to move, with its offset while it is being dragged.
 * @typedef {{ at: Place, drag?: Place | undefined }} TrackedPiece
 * @typedef {'tap' | 'drag' | 'arrow'} Means
 * @typedef {(legalMove: MovePath, means: Means) => Promise<void>} PlayMove
 */

/** @type {Frame} */
const NO_FRAME = { pieces: [], legal: [], solved: false };

export class MoveInput {
  #player;
  #inTurn;
  /** The position that is drawn. During an animation, the player is already at the next. */
  #frame = NO_FRAME;
  /** @type {TrackedPiece[]} */
  #pieces = [];
  /** @type {TrackedPiece | undefined} The piece that the arrow keys move. */
  #chosen;
  #showsDestinations = false;
  #usesKeys = false;

  /**
   * @param {import('./player.js').Player} player
   * @param {(input: (play: PlayMove) => unknown) => void} inTurn Runs an input after the earlier ones.
   */
  constructor(player, inTurn) {
    this.#player = player;
    this.#inTurn = inTurn;
    const stage = find('stage');
    watchPointers(stage, (press) => this.#press(press));
    stage.onkeydown = (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      this.#activate(event.target);
    };
    // A screen reader clicks without a pointer.
    stage.onclick = (event) => {
      if (event.detail === 0) this.#activate(event.target);
    };
    stage.addEventListener('focusin', ({ target }) => {
      const piece = this.#pieceOf(target);
      if (this.#usesKeys && piece && piece !== this.#chosen) inTurn(() => this.#choose(piece));
    });
    addEventListener('keydown', () => (this.#usesKeys = true), true);
    addEventListener('pointerdown', () => (this.#usesKeys = false), true);
  }

  /**
   * Takes over the board that the player has just drawn.
   * @param {Motion | undefined} motion How the pieces got there. Without it, they are all new.
   */
  attach(motion) {
    const { board, frame = NO_FRAME } = this.#player;
    this.#frame = frame;
    this.#showsDestinations = false;
    find('note').textContent = '';
    if (motion) {
      const moved = this.#pieces.filter(({ at }) => hasPlace(motion.from, at));
      for (const piece of moved) piece.at = plus(piece.at, offsetOf(motion.path));
    } else {
      this.#pieces = frame.pieces.map(({ at }) => ({ at }));
      this.#chosen = undefined;
    }
    marks.markMovablePieces(board, frame);
    this.#showMarks();
    if (this.#usesKeys && this.#chosen && document.activeElement === document.body) {
      pieceAt(board, this.#chosen.at)?.focus({ preventScroll: true });
    }
  }

  /** @param {string} move */
  showHint(move) {
    const legalMove = this.#frame.legal.find((each) => each.move === move);
    if (!legalMove || legalMove.path.length === 0) return;
    this.#choose(this.#pieceAt(legalMove.path[0]));
    const { board } = this.#player;
    marks.markHint(board, this.#frame, legalMove);
    // Another piece that kept the focus would look as if it were still the chosen one.
    if (board.contains(document.activeElement))
      pieceAt(board, startOf(legalMove.path))?.focus({ preventScroll: true });
  }

  /** @param {Place} step */
  arrow(step) {
    this.#inTurn((play) => {
      const { stage } = this.#player;
      if (stage.look === 'cards') return this.#focusNextCard(step[0] + step[1]);
      const legalMove = choose.moveForArrow(stage, this.#frame, this.#chosen?.at, step);
      if (legalMove) return this.#play(play, legalMove, 'arrow');
      const lacksChoice = !this.#chosen && choose.needsChosenPiece(stage, this.#frame);
      find('note').textContent = lacksChoice
        ? 'First choose a piece: tap it, or Tab to it.'
        : 'That way is blocked.';
    });
  }

  /** @param {Place | undefined} cell */
  #pieceAt(cell) {
    const at = cell && pieceCovering(this.#frame.pieces, cell)?.at;
    return this.#pieces.find((piece) => isSamePlace(piece.at, at));
  }

  /** @param {EventTarget | null} target */
  #pieceOf(target) {
    return target instanceof Element ? this.#pieceAt(placeOf(target.closest('.piece'))) : undefined;
  }

  /** @param {EventTarget | null} target A piece or a destination. */
  #activate(target) {
    if (target instanceof Element)
      this.#tap(this.#pieceOf(target), placeOf(target.closest('.cell')));
  }

  /**
   * @param {PointerEvent} press
   * @returns {import('./pointers.js').Gesture}
   */
  #press(press) {
    const piece = this.#pieceOf(press.target);
    // In perspective, a cube hides the floor of other cells than its own.
    const cell =
      piece && this.#player.board.dataset.look === 'cubes' ? undefined : cellUnder(press);
    this.#player.pause();
    return {
      tap: () => this.#tap(piece, cell),
      drag: (offset) => {
        if (!piece) return;
        this.#player.stop();
        piece.drag = offset;
        this.#showMarks();
      },
      drop: (offset) => {
        if (piece) this.#inTurn((play) => this.#drop(play, piece, offset));
      },
    };
  }

  /**
   * Makes the move of a piece that has only one, and otherwise offers its destinations.
   * @param {TrackedPiece | undefined} seen The piece that was under the pointer.
   * @param {Place | undefined} cell
   */
  #tap(seen, cell) {
    this.#inTurn((play) => {
      const frame = this.#frame;
      const offered = this.#showsDestinations ? choose.movesOfPiece(frame, this.#chosen?.at) : [];
      const piece = seen && this.#pieces.includes(seen) ? seen : this.#pieceAt(cell);
      const own = choose.movesOfPiece(frame, piece?.at);
      let legalMove = offered.find((each) => isSamePlace(choose.destinationOf(frame, each), cell));
      if (own.length === 1) legalMove ??= own[0];
      if (!piece && cell && this.#player.stage.look === 'cards')
        legalMove ??= choose.onlyMoveInto(frame, cell);
      if (legalMove) return this.#play(play, legalMove, 'tap');
      this.#choose(piece, { showsDestinations: true });
      if (piece && own.length === 0) find('note').textContent = 'That piece cannot move.';
    });
  }

  /**
   * @param {PlayMove} play
   * @param {TrackedPiece} piece
   * @param {Place | undefined} offset
   */
  async #drop(play, piece, offset) {
    if (!this.#pieces.includes(piece)) return;
    const { stage, board } = this.#player;
    const legalMove = offset && choose.moveForDrag(stage.look, this.#frame, piece.at, offset);
    const element = pieceAt(board, piece.at);
    if (!legalMove) {
      if (element && piece.drag && stage.look !== 'cubes') springBack(element, piece.drag);
      piece.drag = undefined;
      this.#choose(piece);
      if (offset) find('note').textContent = 'It cannot get there in one move.';
      return;
    }
    // It waits in its new place until the server has sent the position there.
    piece.drag = offsetOf(legalMove.path);
    try {
      await this.#play(play, legalMove, stage.look === 'cubes' ? 'tap' : 'drag');
    } finally {
      piece.drag = undefined;
      this.#showMarks();
    }
  }

  /**
   * @param {PlayMove} play
   * @param {MovePath} legalMove
   * @param {Means} means
   */
  #play(play, legalMove, means) {
    this.#choose(this.#pieceAt(legalMove.path[0]));
    return play(legalMove, means);
  }

  /** @param {TrackedPiece | undefined} piece */
  #choose(piece, { showsDestinations = false } = {}) {
    this.#chosen = piece;
    this.#showsDestinations = showsDestinations;
    find('note').textContent = '';
    this.#showMarks();
  }

  /** @param {number} direction 1 for the next card that can move, and -1 for the one before. */
  #focusNextCard(direction) {
    const cards = [...this.#player.board.querySelectorAll('.movable')];
    const index = cards.findIndex((card) => card === document.activeElement);
    const next = cards.at((Math.max(index, direction > 0 ? -1 : 0) + direction) % cards.length);
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  #showMarks() {
    const { board, stage } = this.#player;
    const frame = this.#frame;
    marks.clearMarks(board);
    if (this.#chosen && (this.#showsDestinations || choose.needsChosenPiece(stage, frame))) {
      if (this.#showsDestinations || stage.look !== 'cards')
        pieceAt(board, this.#chosen.at)?.classList.add('selected');
      if (this.#showsDestinations) marks.markDestinations(board, frame, this.#chosen.at);
    }
    for (const { at, drag } of this.#pieces) {
      const element = pieceAt(board, at);
      const legalMove = drag && choose.moveForDrag(stage.look, frame, at, drag);
      if (legalMove) marks.markLanding(board, frame, legalMove);
      // A cube rolls, so it does not slide along with the pointer.
      if (!element || stage.look === 'cubes') continue;
      element.classList.toggle('dragged', drag !== undefined);
      element.style.translate = drag ? asTranslation(drag) : '';
    }
  }
}
