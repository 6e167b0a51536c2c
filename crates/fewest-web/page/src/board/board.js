// Drawing a position, and a move from one to the next.

import { make } from './dom.js';
import { DRAW, FACES, NAME, goalCube } from './pieces.js';

/** Half the edge of a cube, in cells. */
const HALF_CUBE = 0.35;

/**
 * @param {Place} one
 * @param {Place | undefined} other
 */
export function isSamePlace(one, other) {
  return one[0] === other?.[0] && one[1] === other[1];
}

/** @param {Place} place */
export function describePlace([row, column]) {
  return `row ${row + 1}, column ${column + 1}`;
}

/**
 * An element with the class `kind` that covers one cell of a board.
 * @param {string} kind
 * @param {Place} place
 * @param {Element[]} children
 */
export function atCell(kind, [row, column], ...children) {
  const attributes = { class: `cell ${kind}`, 'data-at': `${row},${column}` };
  const element = make('div', attributes, ...children);
  element.style.setProperty('--row', String(row));
  element.style.setProperty('--column', String(column));
  return element;
}

/**
 * Replaces the contents of `container` with an empty board that fits it.
 * @param {HTMLElement} container
 * @param {Stage} stage
 * @param {string} look
 */
function emptyBoard(container, { rows, columns, walls }, look) {
  const board = make('div', { class: 'board', 'data-look': look });
  board.append(...walls.map((at) => atCell('wall', at)));
  board.style.setProperty('--rows', String(rows));
  board.style.setProperty('--columns', String(columns));
  container.replaceChildren(make('div', { class: 'board-container' }, board));
  return board;
}

/**
 * @param {Look} look
 * @param {Piece} piece
 */
function drawPiece(look, piece) {
  const element = atCell('piece', piece.at, DRAW[look](piece));
  element.classList.toggle('home', piece.is_home === true);
  element.classList.toggle('in-goal', piece.is_home !== undefined);
  element.role = 'img';
  element.ariaLabel = `${NAME[look](piece.label)}, ${describePlace(piece.at)}`;
  return element;
}

/**
 * @param {HTMLElement} container
 * @param {Stage} stage
 * @param {Piece[]} pieces
 */
export function drawBoard(container, stage, pieces) {
  const board = emptyBoard(container, stage, stage.look);
  if (stage.look === 'cards') {
    for (let cell = 0; cell < stage.rows * stage.columns; cell++) {
      board.append(atCell('slot', [Math.floor(cell / stage.columns), cell % stage.columns]));
    }
  } else if (stage.look === 'blocks') {
    for (const goal of stage.goal) board.append(atCell('goal-outline', goal.at, DRAW.blocks(goal)));
  }
  board.append(...pieces.map((piece) => drawPiece(stage.look, piece)));
  return board;
}

/**
 * Draws the goal, and returns it in words.
 * @param {HTMLElement} container
 * @param {Stage} stage
 */
export function drawGoal(container, stage) {
  const { look, goal } = stage;
  const board = emptyBoard(container, stage, look === 'cubes' ? 'goal-cubes' : look);
  for (const piece of goal) {
    board.append(look === 'cubes' ? atCell('', piece.at, goalCube(piece)) : drawPiece(look, piece));
  }
  const faces = FACES.filter((_, face) => goal.some(({ label }) => [...label][face] !== '?'));
  const faceNames = new Intl.ListFormat('en').format(faces);
  const descriptions = {
    cubes: `The cubes must show these labels on their ${faceNames} faces.`,
    cards: 'Each row must hold one suit in order, with its gap last. There is no redeal.',
    tiles: 'Every tile must be in the place shown.',
    blocks: `Bring the starred ${goal.length === 1 ? 'block' : 'blocks'} here.`,
  };
  return look === 'cubes' && !faceNames ? 'The cubes may show any labels.' : descriptions[look];
}

/**
 * @param {HTMLElement} board
 * @param {Place} place
 * @returns {HTMLElement | null}
 */
export function pieceAt(board, [row, column]) {
  return board.querySelector(`.piece[data-at="${row},${column}"]`);
}

/**
 * Animates the piece at the start of `path` along that path. A cube tips over its leading edge.
 * @param {HTMLElement} board
 * @param {Place[]} path
 * @param {number} milliseconds
 */
export function animate(board, path, milliseconds) {
  const [row, column] = path[0] ?? [0, 0];
  const piece = pieceAt(board, [row, column]);
  if (!piece || matchMedia('(prefers-reduced-motion: reduce)').matches) return undefined;
  piece.classList.add('moving');
  const cube = piece.querySelector('.cube');
  /** @type {KeyframeAnimationOptions} */
  const timing = {
    duration: milliseconds * (cube ? 1.4 : Math.sqrt(path.length - 1)),
    easing: 'ease-in-out',
    fill: 'forwards',
  };
  const offsets = path.map(([r, c]) => /** @type {Place} */ ([r - row, c - column]));
  const [down, right] = offsets.at(-1) ?? [0, 0];
  cube?.animate(rollKeyframes(down, right), timing);
  const slideKeyframes = offsets.map(([r, c]) => ({ translate: `${c * 100}% ${r * 100}%` }));
  return piece.animate(slideKeyframes, timing);
}

/**
 * A quarter turn of a cube that moves by one cell. Its centre rises so that its edge stays down.
 * @param {number} down
 * @param {number} right
 */
function rollKeyframes(down, right) {
  return [0, 15, 30, 45, 60, 75, 90].map((degrees) => {
    const height = HALF_CUBE * Math.SQRT2 * Math.sin(((degrees + 45) * Math.PI) / 180);
    return { transform: `translateZ(${height}em) rotate3d(${-down}, ${right}, 0, ${degrees}deg)` };
  });
}
