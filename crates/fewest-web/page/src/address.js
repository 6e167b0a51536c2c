// The address of the page, which holds the position and the moves that were played from it.

/** The fewest milliseconds between changes of the address, since browsers limit how many there may be. */
const INTERVAL = 350;

let timer = 0;
let lastChange = 0;
/** @type {PlayedSource | undefined} A game that is not yet in the address. */
let pending;

/** @param {PlayedSource} game */
function fragmentFor({ puzzle, text, position, moves }) {
  const fields = new URLSearchParams({ puzzle, text });
  if (position > 1) fields.set('position', String(position));
  if (moves.length > 0) fields.set('moves', moves.join(' '));
  return `#${fields}`;
}

function flush() {
  if (pending) history.replaceState(null, '', fragmentFor(pending));
  pending = undefined;
  lastChange = performance.now();
}

/**
 * Records the game in the present entry of the browser's history.
 * @param {PlayedSource} game
 */
export function updateAddress(game) {
  pending = game;
  clearTimeout(timer);
  timer = setTimeout(flush, lastChange + INTERVAL - performance.now());
}

/**
 * Makes a new entry in the browser's history, so that Back returns to the game before.
 * @param {PlayedSource} game
 */
export function pushAddress(game) {
  flush();
  history.pushState(null, '', fragmentFor(game));
}

/** The parts of a game that the address names. */
export function readAddress() {
  pending = undefined;
  const fields = new URLSearchParams(location.hash.slice(1));
  return {
    puzzle: fields.get('puzzle') ?? '',
    text: fields.get('text') ?? undefined,
    position: Number(fields.get('position')) || 1,
    moves: fields.get('moves')?.split(' ') ?? [],
  };
}
