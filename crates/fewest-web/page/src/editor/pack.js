// Entering cards or tiles by picking each from those that are not yet on the board.

import { allCells, isSamePlace, pieceCovering } from '../board/places.js';
import { DRAW, NAME } from '../board/pieces.js';
import { button, pictureButton } from '../controls.js';
import { make } from '../dom.js';
import { piecesOfLayer, removeAt, swap } from './draft.js';

/**
 * For each label of `pack`, which may repeat, whether one of `pieces` has taken it.
 * @param {string[]} pack
 * @param {Piece[]} pieces
 */
function arePlaced(pack, pieces) {
  const unmatched = pieces.map(({ label }) => label);
  return pack.map((label) => {
    const index = unmatched.indexOf(label);
    if (index >= 0) unmatched.splice(index, 1);
    return index >= 0;
  });
}

/**
 * @param {string[]} pack
 * @param {Piece[]} pieces
 */
export function countUnplaced(pack, pieces) {
  return arePlaced(pack, pieces).filter((isPlaced) => !isPlaced).length;
}

/** @type {PuzzleEditor['remove']} */
export function putBack(workspace) {
  removeAt(piecesOfLayer(workspace), workspace.cursor);
}

/**
 * Selects the next empty cell in reading order, if there is one.
 * @param {Workspace} workspace
 */
function advance(workspace) {
  const cells = allCells(workspace.draft.stage);
  const later = cells.slice(cells.findIndex((cell) => isSamePlace(cell, workspace.cursor)) + 1);
  workspace.cursor =
    later.find((cell) => !pieceCovering(piecesOfLayer(workspace), cell)) ?? workspace.cursor;
}

/**
 * Puts a piece in the selected cell, and selects the next. If the pack has no such piece left, it
 * changes places with the one that is on the board.
 * @param {Workspace} workspace
 * @param {string[]} pack
 * @param {string} label
 */
export function place(workspace, pack, label) {
  const pieces = piecesOfLayer(workspace);
  const placed = pieces.filter((piece) => piece.label === label);
  const isLeft = placed.length < pack.filter((other) => other === label).length;
  if (isLeft) {
    putBack(workspace);
    pieces.push({ at: workspace.cursor, label });
  } else if (placed[0]) {
    swap(workspace, placed[0].at, workspace.cursor);
  } else {
    return `There is no “${label}” to place.`;
  }
  advance(workspace);
}

/**
 * A button for each label, which puts it in the selected cell. Those that are on the board keep their
 * places, so that the others do not move under the user's finger.
 * @param {Workspace} workspace
 * @param {string[][]} rows The labels of the pack.
 * @param {(edit: Edit) => void} apply
 */
export function palette(workspace, rows, apply) {
  const { look } = workspace.draft.stage;
  const labelButton = (/** @type {string} */ label, /** @type {boolean} */ isPlaced) => {
    const element = pictureButton(
      `place ${NAME[look](label)}`,
      DRAW[look]({ at: [0, 0], label }),
      () => apply((edited) => place(edited, rows.flat(), label)),
    );
    element.disabled = isPlaced;
    return element;
  };
  const rowElements = rows.map((labels) => {
    const placed = arePlaced(labels, piecesOfLayer(workspace));
    return make(
      'div',
      {},
      ...labels.map((label, index) => labelButton(label, placed[index] ?? false)),
    );
  });
  return make('div', { class: 'palette', 'data-look': look }, ...rowElements);
}

/**
 * The buttons that take pieces off the board.
 * @param {string} leaveEmpty The wording of the one that empties a cell and goes on to the next.
 * @param {(edit: Edit) => void} apply
 */
export function removalButtons(leaveEmpty, apply) {
  /** @type {Edit} */
  const skip = (workspace) => {
    putBack(workspace);
    advance(workspace);
  };
  /** @type {Edit} */
  const clear = (workspace) => {
    piecesOfLayer(workspace).length = 0;
    workspace.cursor = [0, 0];
  };
  return [
    button(leaveEmpty, () => apply(skip)),
    button('Remove', () => apply(putBack)),
    button('Remove all', () => apply(clear)),
  ];
}
