// Entering a tray of rolling cubes.

import { ANY_LABEL, DRAW, FACES } from '../board/pieces.js';
import { allCells, hasPlace, isSamePlace, pieceCovering } from '../board/places.js';
import { button, buttonRow, labelledField, pictureButton, toggles } from '../controls.js';
import { make } from '../dom.js';
import * as drafts from './draft.js';
import { choicesForFace } from './orientations.js';

const ANY_CUBE = ANY_LABEL.repeat(FACES.length);
const DIE = '123654';

/**
 * A tray of three rows of three, with its hole at the front right.
 * @param {string} label
 */
function trayOf(label) {
  const draft = drafts.emptyDraft('cubes', 'cubes', [3, 3], {});
  draft.pieces = allCells(draft.stage)
    .slice(0, -1)
    .map((at) => ({ at, label }));
  return draft;
}

/**
 * Gives the goal as many cubes as the start. It adds or removes those that the start suggests.
 * @param {Draft} draft
 * @param {Place} [kept] A cell of the goal that the user has just set.
 */
function balanceGoal({ stage, pieces }, kept) {
  const cells = allCells(stage).filter(
    (cell) => !hasPlace(stage.walls, cell) && !isSamePlace(cell, kept),
  );
  const differs = (/** @type {Place} */ cell) =>
    !pieceCovering(pieces, cell) !== !pieceCovering(stage.goal, cell);
  for (const cell of [...cells.filter(differs), ...cells.filter((cell) => !differs(cell))]) {
    const isHole = !pieceCovering(stage.goal, cell);
    if (isHole && stage.goal.length < pieces.length) stage.goal.push({ at: cell, label: ANY_CUBE });
    else if (!isHole && stage.goal.length > pieces.length) drafts.removeAt(stage.goal, cell);
  }
}

/**
 * Makes the selected cell a cube, a hole or a wall.
 * @param {Workspace} workspace
 * @param {string} kind
 */
function setKind(workspace, kind) {
  const { draft, cursor, layer } = workspace;
  const pieces = drafts.piecesOfLayer(workspace);
  const newCube = layer === 'goal' ? ANY_CUBE : (pieces[0]?.label ?? DIE);
  draft.stage.walls = drafts.without(draft.stage.walls, cursor);
  if (kind === 'wall') {
    draft.stage.walls.push(cursor);
    for (const each of [draft.pieces, draft.stage.goal]) drafts.removeAt(each, cursor);
  } else if (kind === 'hole') {
    drafts.removeAt(pieces, cursor);
  } else if (!pieceCovering(pieces, cursor)) {
    pieces.push({ at: cursor, label: newCube });
  }
  balanceGoal(draft, layer === 'goal' ? cursor : undefined);
}

/**
 * Changes the size of the tray, and fills its new cells with cubes.
 * @param {Draft} draft
 * @param {Place} size
 */
function resizeTray(draft, size) {
  const before = { ...draft.stage };
  const label = draft.pieces[0]?.label ?? DIE;
  drafts.crop(draft, size);
  const newCells = allCells(draft.stage).filter((cell) => !drafts.isOnBoard(before, cell));
  draft.pieces.push(...newCells.map((at) => ({ at, label })));
}

/** @type {(label: string) => Edit} */
const relabel = (label) => (workspace) => {
  const cube = drafts.selectedPiece(workspace);
  if (cube) cube.label = label;
};

/**
 * A row of buttons that choose the label on one face of the selected cube.
 * @param {Piece} cube
 * @param {number} face
 * @param {Map<string, string>} choices What the cube becomes, for each label.
 * @param {(edit: Edit) => void} apply
 */
function faceChoices(cube, face, choices, apply) {
  const buttons = [...choices].map(([label, changed]) => {
    const picture = DRAW.faces({ at: [0, 0], label });
    const name = `${FACES[face]} ${label === ANY_LABEL ? 'any' : label}`;
    const element = pictureButton(name, picture, () => apply(relabel(changed)));
    element.ariaPressed = String(label === [...cube.label][face]);
    return element;
  });
  return make(
    'div',
    { class: 'face-choices' },
    make('span', {}, FACES[face] ?? ''),
    buttonRow(...buttons),
  );
}

/**
 * @param {Piece} cube
 * @param {(edit: Edit) => void} apply
 */
function startControls(cube, apply) {
  const rows = FACES.flatMap((_, face) => {
    const choices = choicesForFace(cube.label, face);
    return choices.size > 1 ? faceChoices(cube, face, choices, apply) : [];
  });
  const setLabels = (/** @type {string} */ text) => {
    const label = [...text].length === 3 ? text.repeat(2) : text;
    const advice = 'Give six labels, for the top, front, right, bottom, back and left faces.';
    apply(/^[^\s?,;|"']{6}$/u.test(label) ? relabel(label) : () => advice);
  };
  return [
    ...rows,
    labelledField({ name: 'labels', label: 'Labels', value: cube.label }, setLabels),
  ];
}

/**
 * @param {Workspace} workspace
 * @param {Piece} cube
 * @param {(edit: Edit) => void} apply
 */
function goalControls({ draft, tool }, cube, apply) {
  const face = Math.max(0, FACES.indexOf(tool));
  const labels = [...new Set(draft.pieces.flatMap(({ label }) => [...label]))].sort();
  const choices = new Map(
    [...labels, ANY_LABEL].map((label) => [label, [...cube.label].with(face, label).join('')]),
  );
  const faces = FACES.map((name) => /** @type {[string, string]} */ ([name, name]));
  const field = { name: 'face', label: 'Face', choices: faces, value: FACES[face] };
  const chooseFace = (/** @type {string} */ value) =>
    apply((workspace) => {
      workspace.tool = value;
    });
  return [faceChoices(cube, face, choices, apply), labelledField(field, chooseFace)];
}

/** @type {PuzzleEditor} */
export const cubes = {
  templates: [
    ['Dice', () => trayOf(DIE)],
    ['Cubes of three colours', () => trayOf('WRBWRB')],
    ['Cubes with one mark', () => trayOf('M-----')],
  ],
  hasGoalLayer: true,
  settingsOf: () => ({}),
  // Cubes have only one set of rules.
  rules: () => [],
  setRule() {},
  normalise: balanceGoal,

  whatIsMissing({ stage, pieces }) {
    if (pieces.length + stage.walls.length === stage.rows * stage.columns)
      return 'The tray needs a hole.';
    const asksForNothing = stage.goal.every(
      ({ at, label }) => label === ANY_CUBE && pieceCovering(pieces, at),
    );
    return asksForNothing ? 'Press Goal, and choose the faces that have to show.' : undefined;
  },

  write({ stage, pieces }) {
    const floor = (/** @type {Place} */ cell) => (hasPlace(stage.walls, cell) ? '#' : '.');
    // A goal may leave out the faces at the end, but `.` and `#` alone are a hole and a wall.
    const wanted = stage.goal.map(({ at, label }) => ({
      at,
      label: label.replace(/^([.#]?.+?)\?*$/u, '$1'),
    }));
    const [start, goal] = [
      drafts.writeRows(stage, pieces, floor),
      drafts.writeRows(stage, wanted, floor),
    ];
    return drafts.asFile(['start', ...start, 'goal', ...goal]);
  },

  controls(workspace, apply) {
    const { draft, cursor, layer } = workspace;
    const cube = drafts.selectedPiece(workspace);
    const floor = hasPlace(draft.stage.walls, cursor) ? 'wall' : 'hole';
    /** @type {Field} */
    const kind = {
      name: 'kind',
      label: 'The selected cell',
      choices: [
        ['cube', 'Cube'],
        ['hole', 'Hole'],
        ['wall', 'Wall'],
      ],
      value: cube ? 'cube' : floor,
    };
    const controls = [
      buttonRow(toggles(kind, (value) => apply((edited) => setKind(edited, value)))),
    ];
    if (cube) {
      /** @type {Edit} */
      const copy = (edited) =>
        drafts.piecesOfLayer(edited).forEach((other) => (other.label = cube.label));
      const faces =
        layer === 'start' ? startControls(cube, apply) : goalControls(workspace, cube, apply);
      controls.push(
        buttonRow(
          ...faces,
          button('Copy to every cube', () => apply(copy)),
        ),
      );
    }
    return [
      ...controls,
      buttonRow(
        ...drafts.sizeFields(draft.stage, [1, 9], (size) =>
          apply((edited) => resizeTray(edited.draft, size)),
        ),
      ),
      make(
        'p',
        {},
        'Tap a cell, and choose what its cube shows. Each cube is drawn unfolded: its sides lie around its top, and its bottom is in the circle.',
      ),
    ];
  },

  drag: drafts.swap,
  remove: (workspace) => setKind(workspace, 'hole'),
};
