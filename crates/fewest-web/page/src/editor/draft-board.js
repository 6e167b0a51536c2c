// The board on which a draft is drawn, and the taps, drags and keys that change it.

import { atCell, cellUnder, drawBoard, pieceAt } from '../board/board.js';
import { ARROWS, describePlace, isSamePlace, plus } from '../board/places.js';
import { find } from '../dom.js';
import { boundsOf } from './block-tools.js';
import { isOnBoard, piecesOfLayer, selectedPiece } from './draft.js';
import { editorOf } from './puzzle-editors.js';

/**
 * The workspace that `edit` makes of a copy of `workspace`, or else the reason why it refuses.
 * @param {Workspace} workspace
 * @param {Edit} edit
 * @returns {Workspace | string}
 */
export function edited(workspace, edit) {
  const copy = structuredClone(workspace);
  const refusal = edit(copy);
  if (refusal) return refusal;
  editorOf(copy.draft).normalise(copy.draft);
  if (!isOnBoard(copy.draft.stage, copy.cursor)) copy.cursor = [0, 0];
  return copy;
}

/** @type {(cell: Place) => Edit} */
const tapOn = (cell) => (workspace) => {
  const { tap } = editorOf(workspace.draft);
  if (tap) return tap(workspace, cell);
  workspace.cursor = cell;
};

/** @type {(from: Place, to: Place) => Edit} */
const dragBetween = (from, to) => (workspace) =>
  editorOf(workspace.draft).drag(workspace, from, to);

export class DraftBoard {
  #container = find('draft');
  /** @type {Workspace | undefined} */
  #workspace;
  #apply;

  /** @param {(edit: Edit) => void} apply */
  constructor(apply) {
    this.#apply = apply;
    this.#container.onpointerdown = (press) => this.#press(press);
    this.#container.onkeydown = (event) => {
      const edit = this.#editForKey(event);
      if (!edit) return;
      event.preventDefault();
      apply(edit);
    };
  }

  /** @param {Workspace} workspace */
  show(workspace) {
    this.#workspace = workspace;
    this.#draw(workspace);
  }

  /** @param {Workspace} workspace */
  #draw(workspace) {
    const { draft, cursor, layer } = workspace;
    const view = draft.stage.look === 'cubes' ? 'nets' : draft.stage.look;
    const board = drawBoard(this.#container, draft.stage, piecesOfLayer(workspace), view);
    const piece = selectedPiece(workspace);
    const element = piece && pieceAt(board, piece.at);
    board.append(atCell('cursor', cursor));
    if (piece?.shape) element?.classList.add('selected');
    if (piece && editorOf(draft).resize && layer === 'start') {
      const { top, left, height, width } = boundsOf(piece);
      const isRectangle = piece.shape?.length === height * width;
      if (isRectangle) board.append(atCell('handle', [top + height - 1, left + width - 1]));
    }
    find('selection').textContent = `Selected: ${element?.ariaLabel ?? describePlace(cursor)}`;
  }

  /**
   * Follows a pointer. While it is down, the board shows what letting go would do.
   * @param {PointerEvent} press
   */
  #press(press) {
    const isOnHandle = press.target instanceof Element && press.target.matches('.handle');
    const [container, from, workspace] = [this.#container, cellUnder(press), this.#workspace];
    if (!workspace || !from || press.button !== 0) return;
    let [cell, edit] = [from, tapOn(from)];
    container.setPointerCapture(press.pointerId);
    container.onpointermove = (event) => {
      const to = cellUnder(event);
      if (
        !to ||
        isSamePlace(to, cell) ||
        !container.contains(document.elementFromPoint(event.x, event.y))
      )
        return;
      cell = to;
      edit = isOnHandle ? (it) => editorOf(it.draft).resize?.(it, to) : dragBetween(from, to);
      const preview = edited(workspace, edit);
      container.classList.toggle('refused', typeof preview === 'string');
      if (typeof preview !== 'string') this.#draw(preview);
    };
    container.onpointerup = container.onpointercancel = ({ type }) => {
      container.onpointermove = container.onpointerup = container.onpointercancel = null;
      container.classList.remove('refused');
      this.#draw(workspace);
      if (type === 'pointerup') this.#apply(edit);
    };
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {Edit | undefined}
   */
  #editForKey({ key, shiftKey }) {
    if (!this.#workspace) return undefined;
    const { draft, cursor } = this.#workspace;
    const step = ARROWS[key];
    if (key === 'Enter' || key === ' ') return tapOn(cursor);
    if (key === 'Delete' || key === 'Backspace') return editorOf(draft).remove;
    if (!step) return undefined;
    const next = plus(cursor, step);
    if (!isOnBoard(draft.stage, next)) return () => {};
    if (shiftKey) return dragBetween(cursor, next);
    return (workspace) => {
      workspace.cursor = next;
    };
  }
}
