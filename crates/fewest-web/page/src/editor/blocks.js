// Entering a board of sliding blocks: its rules, its goal, its text and its controls.

import { allCells, cellsOf, hasPlace, isSamePlace, plus } from '../board/places.js';
import { button, buttonRow, labelledField, numberField, toggles } from '../controls.js';
import { make } from '../dom.js';
import { BLOCKS_RULES } from '../puzzles.js';
import * as tools from './block-tools.js';
import { asFile, crop, emptyDraft, selectedPiece, sizeFields, writeRows } from './draft.js';
import { settingIn } from './setting-lines.js';

/** @type {[string, string][]} */
const METRICS = [
  ['path', 'Along any path'],
  ['slide', 'A straight slide'],
  ['cell', 'One cell'],
];
/** @type {[string, string][]} With the first two, the goal follows from the target and the board. */
const GOALS = [
  ['right', 'Target at the right edge'],
  ['bottom', 'Target at the bottom centre'],
  ['drawn', 'These blocks, as drawn'],
  ['shapes', 'These shapes, as drawn'],
];
/** @type {[string, string][]} */
const TOOLS = [
  ['', 'Block'],
  ['reshape', 'Reshape'],
  ['walls', 'Wall'],
  ['gates', 'Gate'],
];
/** @type {Record<string, string>} */
const INSTRUCTIONS = {
  '': 'Drag across empty cells to draw a block. Drag a block to move it, and its corner to resize it.',
  reshape: 'Tap a cell beside the selected block to add it, or one of its own to take it away.',
  walls: 'Tap or drag across cells to make walls, or to take them away.',
  gates: 'Tap or drag across cells to make gates, which only the target may cross.',
  goal: 'Drag a block to where it has to end. To add one, select it in the start.',
};

/** @param {Draft} draft */
const hasExit = ({ settings }) => settings.goal === 'right' || settings.goal === 'bottom';

/**
 * `block` as it stands at the right edge or at the bottom centre.
 * @param {Stage} stage
 * @param {Piece} block
 * @param {string | undefined} exit
 */
function atExit({ rows, columns }, block, exit) {
  const { top, left, height, width } = tools.boundsOf(block);
  /** @type {Place} */
  const offset =
    exit === 'right'
      ? [0, columns - width - left]
      : [rows - height - top, Math.floor((columns - width) / 2) - left];
  return { ...block, at: plus(block.at, offset) };
}

/**
 * Puts the selected block in the goal: where it stands if there is room, or else in the first free place.
 * @type {Edit}
 */
function addToGoal(workspace) {
  const { stage } = workspace.draft;
  const block = selectedPiece(workspace);
  if (!block) return;
  const candidates = [block.at, ...allCells(stage)].map((at) => ({ ...block, at }));
  const placed = candidates.find((each) =>
    tools.hasRoom(stage, stage.goal, undefined, cellsOf(each)),
  );
  if (!placed) return 'The goal has no room for it.';
  stage.goal.push(placed);
  Object.assign(workspace, { layer: 'goal', cursor: placed.at });
}

/**
 * The controls for the block that is selected in the start.
 * @param {Draft} draft
 * @param {Piece} block
 * @param {(edit: Edit) => void} apply
 */
function blockControls(draft, block, apply) {
  const { top, left, height, width } = tools.boundsOf(block);
  const resize = (/** @type {number} */ rows, /** @type {number} */ columns) =>
    apply((edited) => tools.resize(edited, [top + rows - 1, left + columns - 1]));
  const goalButton = hasExit(draft)
    ? button('Make it the target', () =>
        apply((edited) => blocks.setRule(edited.draft, 'target', block.label)),
      )
    : button('Add it to the goal', () => apply(addToGoal));
  goalButton.disabled = draft.stage.goal.some(({ label }) => label === block.label);
  return buttonRow(
    goalButton,
    button('Turn', () => apply(tools.turn)),
    button('Remove', () => apply(tools.remove)),
    labelledField(numberField('Width', width, [1, draft.stage.columns]), (it) =>
      resize(height, Number(it)),
    ),
    labelledField(numberField('Height', height, [1, draft.stage.rows]), (it) =>
      resize(Number(it), width),
    ),
  );
}

/** @type {PuzzleEditor} */
export const blocks = {
  templates: [
    [
      'Rush Hour',
      () =>
        emptyDraft('blocks', 'blocks', [6, 6], {
          rules: 'rush-hour',
          metric: 'slide',
          goal: 'right',
        }),
    ],
    [
      'Klotski',
      () =>
        emptyDraft('blocks', 'blocks', [5, 4], {
          rules: 'klotski',
          metric: 'path',
          goal: 'bottom',
        }),
    ],
    [
      'Another box',
      () =>
        emptyDraft('blocks', 'blocks', [5, 5], { rules: 'klotski', metric: 'path', goal: 'drawn' }),
    ],
  ],
  hasGoalLayer: true,

  settingsOf({ stage, pieces }, { rules, metric, target = '', standard_text }) {
    const block = pieces.find(({ label }) => label === target);
    const exits = rules === 'rush-hour' ? ['right', 'bottom'] : ['bottom', 'right'];
    const exit = exits.find(
      (it) => block && isSamePlace(atExit(stage, block, it).at, stage.goal[0]?.at),
    );
    const isInterchangeable = settingIn(standard_text, 'interchangeable') !== undefined;
    return { rules, metric, target, goal: isInterchangeable ? 'shapes' : (exit ?? 'drawn') };
  },

  rules(draft) {
    const { rules, metric, goal, target } = draft.settings;
    const labels = draft.pieces.map(({ label }) => label).sort();
    const names = labels.map(
      (label) => /** @type {[string, string]} */ ([label, `Block ${label}`]),
    );
    return [
      { name: 'rules', label: 'Rules', choices: BLOCKS_RULES, value: rules },
      { name: 'metric', label: 'One move', choices: METRICS, value: metric },
      { name: 'goal', label: 'Goal', choices: GOALS, value: goal },
      ...(hasExit(draft) && target
        ? [{ name: 'target', label: 'Target', choices: names, value: target }]
        : []),
    ];
  },

  setRule({ settings, stage }, name, value) {
    settings[name] = value;
    if (name === 'rules') settings.metric = value === 'rush-hour' ? 'slide' : 'path';
    if (name === 'goal' && stage.goal[0]) settings.target = stage.goal[0].label;
  },

  normalise(draft) {
    const { stage, pieces, settings } = draft;
    const named = (/** @type {string | undefined} */ name) =>
      pieces.find(({ label }) => label === name);
    const target = named(settings.target);
    if (!target) delete settings.target;
    const wanted = hasExit(draft)
      ? target
        ? [atExit(stage, target, settings.goal)]
        : []
      : stage.goal;
    stage.goal = [];
    for (const { at, label } of wanted) {
      const block = named(label);
      const placed = block && { ...block, at, is_home: true };
      if (placed && tools.hasRoom(stage, stage.goal, undefined, cellsOf(placed)))
        stage.goal.push(placed);
    }
    for (const block of pieces) {
      if (stage.goal.some(({ label }) => label === block.label)) block.is_home = false;
      else delete block.is_home;
    }
  },

  whatIsMissing(draft) {
    const { pieces, stage, settings } = draft;
    const target = pieces.find(({ label }) => label === settings.target);
    if (pieces.length === 0) return 'Drag across some cells to draw the first block.';
    if (!hasExit(draft))
      return stage.goal.length === 0 ? 'Select a block, and add it to the goal.' : undefined;
    if (!target) return 'Select the block that has to get out, and make it the target.';
    if (stage.goal.length === 0) return 'A wall covers the exit.';
    const isStuck =
      settings.rules === 'rush-hour' &&
      settings.goal === 'right' &&
      tools.boundsOf(target).height > 1;
    return isStuck ? 'To reach the right edge, the target has to lie along a row.' : undefined;
  },

  write({ stage, pieces, settings }) {
    const gates = stage.gates ?? [];
    const gateMark = [...'-=+~'].find((mark) => pieces.every(({ label }) => label !== mark)) ?? '-';
    const floor = (/** @type {Place} */ cell) => {
      if (hasPlace(gates, cell)) return gateMark;
      return hasPlace(stage.walls, cell) ? '#' : '.';
    };
    const isFull =
      pieces.flatMap(cellsOf).length + stage.walls.length + gates.length >=
      stage.rows * stage.columns;
    const isPlain =
      stage.rows > 1 &&
      gates.length === 0 &&
      !isFull &&
      pieces.every(({ label }) => /^[A-Z]$/.test(label));
    // Any other board could be read in several ways, so its text says what the marks mean.
    const lines = [`rules ${settings.rules}`, `metric ${settings.metric}`];
    if (!isPlain) lines.push('empty .', 'wall #', `size ${stage.rows}x${stage.columns}`);
    if (gates.length > 0) lines.push(`gate ${gateMark}`);
    if (settings.goal === 'shapes') lines.push('interchangeable');
    const rows = (/** @type {Piece[]} */ blocks) =>
      writeRows(stage, blocks, floor, isPlain ? '' : ' ');
    return asFile([...lines, 'start', ...rows(pieces), 'goal', ...rows(stage.goal)]);
  },

  controls(workspace, apply) {
    const { draft, layer, tool } = workspace;
    const block = selectedPiece(workspace);
    if (layer === 'goal') {
      const removal = button('Take it out of the goal', () => apply(tools.remove));
      removal.disabled = !block;
      return [buttonRow(removal), make('p', {}, INSTRUCTIONS.goal ?? '')];
    }
    const chooseTool = (/** @type {string} */ value) =>
      apply((edited) => {
        edited.tool = value;
      });
    return [
      buttonRow(toggles({ name: 'tool', label: 'Tool', choices: TOOLS, value: tool }, chooseTool)),
      ...(block ? [blockControls(draft, block, apply)] : []),
      buttonRow(
        ...sizeFields(draft.stage, [1, 19], (size) => apply((edited) => crop(edited.draft, size))),
      ),
      make('p', {}, INSTRUCTIONS[tool] ?? ''),
    ];
  },

  tap: tools.tap,
  drag: tools.drag,
  resize: tools.resize,
  remove: tools.remove,
};
