// Entering a board of sliding tiles.

import { allCells, hasPlace, isSamePlace, pieceCovering, plus } from '../board/places.js';
import { buttonRow, labelledField } from '../controls.js';
import { counted, make } from '../dom.js';
import { TILES_GOALS, TILES_METRICS } from '../puzzles.js';
import {
  asFile,
  emptyDraft,
  isOnBoard,
  selectedPiece,
  sizeFields,
  swap,
  writeRows,
} from './draft.js';
import { countUnplaced, palette, place, putBack, removalButtons } from './pack.js';

const BLANK = '_';

/**
 * The cells of a board, in a clockwise spiral from the top left.
 * @param {Stage} stage
 */
function spiral(stage) {
  /** @type {Place[]} */
  const cells = [];
  /** @type {[Place, Place]} */
  let [cell, step] = [
    [0, 0],
    [0, 1],
  ];
  while (cells.length < stage.rows * stage.columns) {
    cells.push(cell);
    const ahead = plus(cell, step);
    if (!isOnBoard(stage, ahead) || hasPlace(cells, ahead)) step = [step[1], -step[0]];
    cell = plus(cell, step);
  }
  return cells;
}

/**
 * The tiles of one of the goals that have names.
 * @param {Stage} stage
 * @param {string} name
 * @returns {Piece[]}
 */
function namedGoal(stage, name) {
  const cells = name === 'snail' ? spiral(stage) : allCells(stage);
  const taken = name === 'blank-first' ? cells.slice(1) : cells.slice(0, -1);
  return taken.map((at, index) => ({ at, label: String(index + 1) }));
}

/**
 * The names of the goals that the tiles can form. They have to be numbered from 1.
 * @param {Draft} draft
 */
function possibleGoals({ tiles = [] }) {
  return tiles.every((_, index) => tiles.includes(String(index + 1))) ? TILES_GOALS : [];
}

/**
 * The name of the goal of a draft, unless it has been drawn freely.
 * @param {Draft} draft
 */
function nameOfGoal(draft) {
  const isInGoal = (/** @type {Piece} */ { at, label }) =>
    pieceCovering(draft.stage.goal, at)?.label === label;
  return possibleGoals(draft).find(([name]) => namedGoal(draft.stage, name).every(isInGoal))?.[0];
}

/**
 * A board that has a goal, and no tiles yet.
 * @param {Place} size
 */
function emptyBoard(size, goal = 'blank-last') {
  const draft = emptyDraft('tiles', 'tiles', size, { metric: 'tile' });
  draft.stage.goal = namedGoal(draft.stage, goal);
  draft.tiles = draft.stage.goal.map(({ label }) => label);
  return draft;
}

/**
 * Gives the selected tile a new label, in the start and in the goal.
 * @param {Workspace} workspace
 * @param {string} label
 */
function relabel(workspace, label) {
  const { pieces, stage, tiles = [] } = workspace.draft;
  const tile = selectedPiece(workspace);
  if (!tile) return 'Select a tile first.';
  if (!/^[\p{L}\p{N}]+$/u.test(label) || Number(label) === 0)
    return 'A label is a word, or a number from 1.';
  const others = workspace.layer === 'start' ? stage.goal : pieces;
  const twin = others.find((other) => other.label === tile.label);
  tiles[tiles.indexOf(tile.label)] = label;
  if (twin) twin.label = label;
  tile.label = label;
}

/** @type {PuzzleEditor} */
export const tiles = {
  templates: [
    ['15-puzzle', () => emptyBoard([4, 4])],
    ['8-puzzle', () => emptyBoard([3, 3])],
    ['24-puzzle', () => emptyBoard([5, 5])],
  ],
  hasGoalLayer: true,

  settingsOf: (_, { metric }) => ({ metric }),

  rules(draft) {
    const named = nameOfGoal(draft);
    /** @type {[string, string][]} */
    const drawn = named ? [] : [['drawn', 'As drawn']];
    return [
      { name: 'metric', label: 'One move', choices: TILES_METRICS, value: draft.settings.metric },
      {
        name: 'goal',
        label: 'Goal',
        choices: [...possibleGoals(draft), ...drawn],
        value: named ?? 'drawn',
      },
    ];
  },

  setRule(draft, name, value) {
    if (name === 'goal') draft.stage.goal = namedGoal(draft.stage, value);
    else draft.settings[name] = value;
  },

  normalise(draft) {
    draft.tiles ??= draft.pieces
      .map(({ label }) => label)
      .sort(new Intl.Collator('en', { numeric: true }).compare);
    for (const tile of draft.pieces) {
      tile.is_home = draft.stage.goal.some(
        ({ at, label }) => isSamePlace(at, tile.at) && label === tile.label,
      );
    }
  },

  whatIsMissing({ tiles = [], pieces, stage }) {
    const [inStart, inGoal] = [countUnplaced(tiles, pieces), countUnplaced(tiles, stage.goal)];
    if (inStart > 0) return `The start lacks ${counted(inStart, 'tile')}.`;
    return inGoal > 0 ? `The goal lacks ${counted(inGoal, 'tile')}.` : undefined;
  },

  write({ stage, pieces, settings }) {
    const rows = (/** @type {Piece[]} */ tiles) => writeRows(stage, tiles, () => BLANK);
    return asFile([
      `metric ${settings.metric}`,
      'start',
      ...rows(pieces),
      'goal',
      ...rows(stage.goal),
    ]);
  },

  controls(workspace, apply) {
    const { stage, settings, tiles = [] } = workspace.draft;
    const goal = nameOfGoal(workspace.draft);
    const startAgain = (/** @type {Place} */ size) =>
      apply((edited) => {
        Object.assign(edited, { draft: { ...emptyBoard(size, goal), settings }, cursor: [0, 0] });
      });
    return [
      palette(workspace, [tiles], apply),
      buttonRow(
        labelledField({ name: 'tile', label: 'Tile' }, (value) =>
          apply((edited) => place(edited, tiles, value)),
        ),
        ...removalButtons('Leave blank', apply),
      ),
      buttonRow(
        ...sizeFields(stage, [2, 16], startAgain),
        labelledField({ name: 'rename', label: 'Rename to' }, (value) =>
          apply((edited) => relabel(edited, value)),
        ),
      ),
      make(
        'p',
        {},
        'Pick or type the tile for the selected cell, and the next cell is selected. Drag a tile onto another to swap them. Renaming a tile renames it in the goal too, and a new size clears the board.',
      ),
    ];
  },

  drag: swap,
  remove: putBack,
};
