// Placing, moving and reshaping the blocks of a draft, and its walls and gates.

import { allCells, cellsOf, hasPlace, minus, pieceCovering, plus } from '../board/places.js';
import { isOnBoard, piecesOfLayer, removeAt, selectedPiece, without } from './draft.js';

const NO_ROOM = 'There is no room for it there.';
/** The names of new blocks. In a position file, `o` and `x` are an empty cell and a wall. */
const NAMES = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz'];

/**
 * The cells of the rectangle that has these opposite corners, in reading order.
 * @param {Place} one
 * @param {Place} other
 */
export function rectangle(one, other) {
  const [down, right] = minus(other, one);
  /** @type {Place} */
  const topLeft = [Math.min(one[0], other[0]), Math.min(one[1], other[1])];
  const offsets = allCells({ rows: Math.abs(down) + 1, columns: Math.abs(right) + 1 });
  return offsets.map((offset) => plus(topLeft, offset));
}

/**
 * The rectangle around a block.
 * @param {Piece} block
 */
export function boundsOf(block) {
  const [rows, columns] = [
    cellsOf(block).map(([row]) => row),
    cellsOf(block).map(([, column]) => column),
  ];
  const [top, left] = [Math.min(...rows), Math.min(...columns)];
  return { top, left, height: Math.max(...rows) - top + 1, width: Math.max(...columns) - left + 1 };
}

/**
 * Whether `block` could cover `cells`, given the walls and the other `pieces`.
 * @param {Stage} stage
 * @param {Piece[]} pieces
 * @param {Piece | undefined} block
 * @param {Place[]} cells
 */
export function hasRoom(stage, pieces, block, cells) {
  const others = pieces.filter((other) => other !== block);
  return cells.every(
    (cell) =>
      isOnBoard(stage, cell) && !hasPlace(stage.walls, cell) && !pieceCovering(others, cell),
  );
}

/**
 * Makes `block` cover `cells` and selects it, if there is room.
 * @param {Workspace} workspace
 * @param {Piece} block
 * @param {Place[]} cells
 */
export function cover(workspace, block, cells) {
  if (!hasRoom(workspace.draft.stage, piecesOfLayer(workspace), block, cells)) return NO_ROOM;
  const sorted = cells.toSorted((one, other) => one[0] - other[0] || one[1] - other[1]);
  block.at = sorted[0] ?? block.at;
  block.shape = sorted.map((cell) => minus(cell, block.at));
  if (!hasPlace(cells, workspace.cursor)) workspace.cursor = block.at;
}

/**
 * Adds a block with a name that no other has. It becomes the target if there is none and it looks like one.
 * @param {Workspace} workspace
 * @param {Place[]} cells
 */
function addBlock(workspace, cells) {
  const { pieces, settings, stage } = workspace.draft;
  const longerNames = NAMES.flatMap((first) => NAMES.map((second) => first + second.toLowerCase()));
  const isFree = (/** @type {string} */ name) => pieces.every(({ label }) => label !== name);
  /** @type {Piece} */
  const block = { at: [0, 0], label: [...NAMES, ...longerNames].find(isFree) ?? '' };
  const refusal = cover(workspace, block, cells);
  if (refusal) return refusal;
  pieces.push(block);
  const { top, height, width } = boundsOf(block);
  const isInExitRow = height === 1 && top === Math.floor((stage.rows - 1) / 2);
  const isLikelyTarget = settings.rules === 'rush-hour' ? isInExitRow : height === 2 && width === 2;
  if (!settings.target && isLikelyTarget) settings.target = block.label;
}

/**
 * The cells of a block that is drawn from one corner to the other. Under Rush Hour's rules it is a
 * car, which keeps to one row or column and has at least two cells.
 * @param {Draft} draft
 * @param {Place} from
 * @param {Place} to
 */
function drawnCells({ settings, stage, pieces }, from, to) {
  if (settings.rules !== 'rush-hour') return rectangle(from, to);
  const [down, right] = minus(to, from);
  if (down !== 0 || right !== 0) {
    return rectangle(from, plus(from, Math.abs(down) > Math.abs(right) ? [down, 0] : [0, right]));
  }
  const [lying, standing] = [
    rectangle(from, plus(from, [0, 1])),
    rectangle(from, plus(from, [1, 0])),
  ];
  return hasRoom(stage, pieces, undefined, lying) ? lying : standing;
}

/** @param {Place[]} cells */
function areConnected(cells) {
  const reached = new Set(cells.slice(0, 1));
  for (const [row, column] of reached) {
    for (const cell of cells)
      if (Math.abs(cell[0] - row) + Math.abs(cell[1] - column) === 1) reached.add(cell);
  }
  return reached.size === cells.length;
}

/**
 * Adds `cell` to the selected block, or takes it away. A tap on another block selects that.
 * @param {Workspace} workspace
 * @param {Place} cell
 */
function reshape(workspace, cell) {
  const block = selectedPiece(workspace);
  const tapped = pieceCovering(workspace.draft.pieces, cell);
  if (tapped && tapped !== block) return selectCell(workspace, cell);
  if (!block) return 'First tap the block whose shape is to change.';
  const cells = tapped ? without(cellsOf(block), cell) : [...cellsOf(block), cell];
  if (cells.length === 0 || !areConnected(cells)) return 'A block has to be in one piece.';
  return cover(workspace, block, cells);
}

/** @type {(workspace: Workspace, cell: Place) => void} */
function selectCell(workspace, cell) {
  workspace.cursor = cell;
}

/**
 * Makes `cells` walls or gates, or plain floor if the first of them is one already.
 * @param {Draft} draft
 * @param {'walls' | 'gates'} kind
 * @param {Place} from
 * @param {Place} to
 */
function paintFloor({ stage, pieces }, kind, from, to) {
  const isAdded = !hasPlace(stage[kind] ?? [], from);
  const cells = rectangle(from, to).filter((cell) => !isAdded || !pieceCovering(pieces, cell));
  if (cells.length === 0) return 'A block is in the way.';
  stage.walls = stage.walls.filter((wall) => !hasPlace(cells, wall));
  stage.gates = (stage.gates ?? []).filter((gate) => !hasPlace(cells, gate));
  if (isAdded) stage[kind]?.push(...cells);
}

/** @type {PuzzleEditor['drag']} */
export function drag(workspace, from, to) {
  const { draft, layer, tool } = workspace;
  const block = pieceCovering(piecesOfLayer(workspace), from);
  workspace.cursor = to;
  if (layer === 'start' && (tool === 'walls' || tool === 'gates'))
    return paintFloor(draft, tool, from, to);
  if (!block)
    return layer === 'start' ? addBlock(workspace, drawnCells(draft, from, to)) : undefined;
  if (layer === 'goal' && draft.settings.goal !== 'shapes') draft.settings.goal = 'drawn';
  return cover(
    workspace,
    block,
    cellsOf(block).map((cell) => plus(cell, minus(to, from))),
  );
}

/** @type {NonNullable<PuzzleEditor['tap']>} */
export function tap(workspace, cell) {
  if (workspace.layer === 'goal') return selectCell(workspace, cell);
  return workspace.tool === 'reshape' ? reshape(workspace, cell) : drag(workspace, cell, cell);
}

/** @type {NonNullable<PuzzleEditor['resize']>} */
export function resize(workspace, to) {
  const block = selectedPiece(workspace);
  if (!block) return;
  const { top, left } = boundsOf(block);
  return cover(workspace, block, drawnCells(workspace.draft, [top, left], to));
}

/** @type {Edit} */
export function turn(workspace) {
  const block = selectedPiece(workspace);
  if (!block) return;
  const { top, left, height } = boundsOf(block);
  return cover(
    workspace,
    block,
    cellsOf(block).map(([row, column]) => [top + column - left, left + height - 1 - (row - top)]),
  );
}

/** @type {PuzzleEditor['remove']} */
export function remove(workspace) {
  const { draft, cursor, layer } = workspace;
  if (layer === 'goal' && draft.settings.goal !== 'shapes') draft.settings.goal = 'drawn';
  removeAt(piecesOfLayer(workspace), cursor);
}
