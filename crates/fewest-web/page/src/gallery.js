// The gallery of classic positions.

import { drawBoard } from './board/board.js';
import { find, make } from './dom.js';

/**
 * @param {Classic[]} classics
 * @param {(classic: Classic) => void} onPick
 */
export function showGallery(classics, onPick) {
  const cards = classics.map((classic) => {
    const { title, about, stage, pieces } = classic;
    const preview = make('div', { class: 'preview', 'aria-hidden': 'true' });
    drawBoard(preview, stage, pieces);
    const button = make('button', {}, preview, make('span', {}, title), make('small', {}, about));
    button.onclick = () => onPick(classic);
    return make('li', {}, button);
  });
  find('gallery').replaceChildren(...cards);
}
