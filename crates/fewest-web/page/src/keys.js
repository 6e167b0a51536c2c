// The keys that play the game.

import { ARROWS } from './board/places.js';
import { find } from './dom.js';

/** Whether at least half of the board is on the screen. */
function isBoardInView() {
  const { top, bottom, height } = find('stage').getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) >= height / 2;
}

/**
 * Gives the keys to the game while its board is in view, and they are not meant for a field.
 * @param {import('./play/game.js').Game} game
 */
export function listenToKeys(game) {
  addEventListener('keydown', (event) => {
    const { target, altKey, ctrlKey, metaKey } = event;
    const isForField =
      target instanceof Element && target.matches('input, select, textarea, #draft');
    if (altKey || isForField || !isBoardInView()) return;
    const step = ARROWS[event.key];
    if (event.key.toLowerCase() === 'z') game.undo();
    else if (ctrlKey || metaKey) return;
    else if (event.key.toLowerCase() === 'h') game.hint();
    else if (step) game.input.arrow(step);
    else return;
    event.preventDefault();
  });
}
