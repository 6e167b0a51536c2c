// The picture of the goal beside the board, and the goal in words.

import { find, make } from '../dom.js';
import { drawBoard } from './board.js';
import { ANY_LABEL, FACES } from './pieces.js';
import { pieceCovering } from './places.js';

/**
 * The faces of a cube, by number, for which the goal wants a label on some cube.
 * @param {Stage} stage
 */
function facesInGoal({ goal }) {
  const isWanted = (/** @type {number} */ face) =>
    goal.some(({ label }) => [...label][face] !== ANY_LABEL);
  return [...FACES.keys()].filter(isWanted);
}

/**
 * @param {Stage} stage
 * @param {Piece[]} pieces
 * @param {View} view
 * @param {string} [caption]
 */
function smallBoard(stage, pieces, view, caption) {
  const container = make('div', { class: 'small-board' });
  drawBoard(container, stage, pieces, view);
  return make('figure', {}, container, ...(caption ? [make('figcaption', {}, caption)] : []));
}

/**
 * A picture for each face that the goal is about. A face that may be out of sight on the board is
 * also shown as it is now, so that its picture is not taken for one of the top faces.
 * @param {Stage} stage
 * @param {Piece[]} pieces
 */
function goalOfCubes(stage, pieces) {
  const faces = facesInGoal(stage);
  return (faces.length > 0 ? faces : [0]).flatMap((face) => {
    const picture = (/** @type {Piece[]} */ cubes, /** @type {string} */ caption) => {
      const labels = cubes.map(({ at, label }) => ({ at, label: [...label][face] ?? '' }));
      return smallBoard(stage, labels, 'faces', caption);
    };
    const wanted = picture(stage.goal, `${FACES[face]}, wanted`);
    return face === 0 ? [wanted] : [picture(pieces, `${FACES[face]}, now`), wanted];
  });
}

/** @param {Stage} stage */
function goalInWords(stage) {
  if (stage.look === 'cards') return 'Each row must hold one suit in order, with its gap last.';
  if (stage.look === 'tiles') return 'Every tile must be in the place shown.';
  if (stage.look === 'blocks') return 'Bring the red, starred blocks to the places shown.';
  const names = new Intl.ListFormat('en').format(facesInGoal(stage).map((it) => FACES[it] ?? ''));
  return names ? `The ${names} faces must show these labels.` : 'Only the holes matter.';
}

/**
 * How many cubes are as the goal wants them, if that depends on faces that may be out of sight.
 * @param {Stage} stage
 * @param {Piece[]} pieces
 */
function progressOfCubes(stage, pieces) {
  const faces = facesInGoal(stage);
  if (faces.every((face) => face === 0)) return '';
  const isRight = (/** @type {Piece} */ { at, label }) => {
    const wanted = [...(pieceCovering(stage.goal, at)?.label ?? '')];
    return [...label].every((each, face) => [each, ANY_LABEL].includes(wanted[face] ?? ''));
  };
  const names = faces.length > 1 ? 'faces' : `${FACES[faces[0] ?? 0]} face`;
  return `Cubes with the wanted ${names}: ${pieces.filter(isRight).length} of ${pieces.length}`;
}

/**
 * @param {Stage} stage
 * @param {Piece[]} pieces The position on the board.
 */
export function showGoal(stage, pieces) {
  const { look, goal } = stage;
  const pictures = look === 'cubes' ? goalOfCubes(stage, pieces) : [smallBoard(stage, goal, look)];
  find('goal').replaceChildren(...(look === 'cards' ? [] : pictures));
  find('goal-note').textContent = goalInWords(stage);
  find('caption').textContent = look === 'cubes' ? progressOfCubes(stage, pieces) : '';
}
