// Drawing a position, and finding its pieces and cells on the screen.

import { make } from '../dom.js';
import { DRAW, NAME } from './pieces.js';
import { allCells, describePlace } from './places.js';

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
 * Replaces the contents of `container` with a board that fits it, and has no pieces.
 * @param {HTMLElement} container
 * @param {Stage} stage
 * @param {View} view
 */
function emptyBoard(container, stage, view) {
  const board = make('div', { class: 'board', 'data-look': view });
  board.append(...allCells(stage).map((at) => atCell('slot', at)));
  board.append(...stage.walls.map((at) => atCell('wall', at)));
  board.append(...(stage.gates ?? []).map((at) => atCell('gate', at)));
  board.style.setProperty('--rows', String(stage.rows));
  board.style.setProperty('--columns', String(stage.columns));
  container.replaceChildren(make('div', { class: 'board-container' }, board));
  return board;
}

/**
 * @param {View} view
 * @param {Piece} piece
 */
function drawPiece(view, piece) {
  const element = atCell('piece', piece.at, DRAW[view](piece));
  element.classList.toggle('home', piece.is_home === true);
  element.classList.toggle('in-goal', piece.is_home !== undefined);
  element.role = 'img';
  element.ariaLabel = `${NAME[view](piece.label)}, ${describePlace(piece.at)}`;
  return element;
}

/**
 * @param {HTMLElement} container
 * @param {Stage} stage
 * @param {Piece[]} pieces
 * @param {View} view
 */
export function drawBoard(container, stage, pieces, view = stage.look) {
  const board = emptyBoard(container, stage, view);
  if (view === 'blocks') {
    for (const goal of stage.goal) board.append(atCell('goal-outline', goal.at, DRAW.blocks(goal)));
  }
  board.append(...pieces.map((piece) => drawPiece(view, piece)));
  return board;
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
 * The cell of an element that `atCell` made.
 * @param {Element | null | undefined} element
 * @returns {Place | undefined}
 */
export function placeOf(element) {
  const [row, column] = element?.getAttribute('data-at')?.split(',') ?? [];
  return row === undefined ? undefined : [Number(row), Number(column)];
}

/**
 * The cell of the floor that lies under a pointer.
 * @param {MouseEvent} event
 */
export function cellUnder({ clientX, clientY }) {
  return placeOf(document.elementsFromPoint(clientX, clientY).find((it) => it.matches('.slot')));
}
