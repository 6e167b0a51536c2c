// The form that deals or scrambles a new position.

import * as api from './api.js';
import { find, make } from './dom.js';

export class Maker {
  #puzzle = '';
  #lane = new api.Lane();
  #note = find('maker-note');

  /** @param {(text: string) => void} onMade */
  constructor(onMade) {
    const form = find('maker', HTMLFormElement);
    form.onsubmit = (event) => {
      event.preventDefault();
      const { length, winnable, pysol, ...settings } = Object.fromEntries(
        [...new FormData(form)].filter(([, value]) => value !== ''),
      );
      const request = {
        puzzle: this.#puzzle,
        seed: Math.floor(Math.random() * 1e9),
        length,
        pysol,
        settings,
        winnable: Boolean(winnable) && !pysol,
      };
      this.#note.textContent = 'Working…';
      this.#lane.run(
        async (signal) => {
          onMade((await api.generate(request, signal)).text);
          this.#note.textContent = '';
        },
        (fault) => (this.#note.textContent = fault.message),
      );
    };
  }

  /**
   * @param {string} name
   * @param {import('./puzzles.js').Puzzle} puzzle
   */
  offer(name, { fields, action }) {
    this.#lane.stop();
    this.#puzzle = name;
    this.#note.textContent = '';
    find('deal').textContent = action;
    find('fields').replaceChildren(
      ...fields.map(({ name, label, choices, example = '' }) => {
        const options = choices?.map(([value, wording]) => make('option', { value }, wording));
        return make(
          'label',
          {},
          label,
          options
            ? make('select', { name }, ...options)
            : make('input', { name, placeholder: example }),
        );
      }),
    );
  }
}
