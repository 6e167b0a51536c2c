// Telling taps from drags, for any number of pointers, on a board that may be redrawn meanwhile.

/** A drag of fewer cells than this counts as a tap. */
const SHORTEST_DRAG = 0.25;

/**
 * What to do with one press of a pointer. Offsets are in cells from where it was pressed.
 * @typedef {object} Gesture
 * @property {() => void} tap
 * @property {(offset: Place) => void} drag
 * @property {(offset: Place | undefined) => void} drop There is no offset if the drag was called off.
 */

/**
 * Converts a distance on the screen to rows and columns of the board in `container`, which may be
 * turned and tilted.
 * @param {HTMLElement} container
 * @param {number} x
 * @param {number} y
 * @returns {Place}
 */
function inCells(container, x, y) {
  const [board, slot] = [container.querySelector('.board'), container.querySelector('.slot')];
  if (!board || !(slot instanceof HTMLElement)) return [0, 0];
  const { a, b, c, d } = new DOMMatrix(getComputedStyle(board).transform);
  const onBoard = new DOMMatrix([a, b, c, d, 0, 0]).inverse().transformPoint({ x, y });
  return [onBoard.y / slot.offsetHeight, onBoard.x / slot.offsetWidth];
}

/**
 * Listens on `container` and not on the pieces, which are replaced after each move.
 * @param {HTMLElement} container
 * @param {(press: PointerEvent) => Gesture} onPress
 */
export function watchPointers(container, onPress) {
  /** @type {Map<number, { press: PointerEvent, gesture: Gesture, isDrag: boolean }>} */
  const pointers = new Map();
  container.onpointerdown = (press) => {
    if (press.button !== 0) return;
    container.setPointerCapture(press.pointerId);
    pointers.set(press.pointerId, { press, gesture: onPress(press), isDrag: false });
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const pointer = pointers.get(event.pointerId);
    if (!pointer) return;
    const { press, gesture } = pointer;
    const offset = inCells(container, event.clientX - press.clientX, event.clientY - press.clientY);
    const isFar = event.type !== 'pointercancel' && Math.hypot(...offset) > SHORTEST_DRAG;
    pointer.isDrag ||= isFar;
    if (event.type === 'pointermove') return pointer.isDrag ? gesture.drag(offset) : undefined;
    pointers.delete(event.pointerId);
    if (pointer.isDrag || event.type === 'pointercancel') gesture.drop(isFar ? offset : undefined);
    else gesture.tap();
  };
  container.onpointermove = container.onpointerup = container.onpointercancel = follow;
}
