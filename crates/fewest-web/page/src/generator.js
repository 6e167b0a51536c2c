// The form that deals or scrambles a new position.

import * as api from './api.js';
import { find, make } from './dom.js';

/** Shows the current puzzle's choices, and asks the server for a position when they are submitted. */
export class GeneratorForm {
  #puzzle = '';
  #requests = new api.LatestTask();
  #note = find('generator-note');

  /** @param {(text: string) => void} onMade */
  constructor(onMade) {
    const form = find('generator', HTMLFormElement);
    form.onsubmit = (event) => {
      event.preventDefault();
      const filledIn = [...new FormData(form)].filter(([, value]) => value !== '');
      const { length, winnable, pysol, ...settings } = Object.fromEntries(filledIn);
      const request = {
        puzzle: this.#puzzle,
        seed: Math.floor(Math.random() * 1e9),
        length,
        pysol,
        settings,
        winnable: Boolean(winnable) && !pysol,
      };
      this.#note.textContent = 'Working…';
      this.#requests.run(
        async (signal) => {
          onMade((await api.generate(request, signal)).text);
          this.#note.textContent = '';
        },
        (error) => (this.#note.textContent = error.message),
      );
    };
  }

  /**
   * @param {string} name
   * @param {import('./puzzles.js').Puzzle} puzzle
   */
  showFields(name, { fields, action }) {
    this.#requests.stop();
    this.#puzzle = name;
    this.#note.textContent = '';
    find('generate').textContent = action;
    find('fields').replaceChildren(
      ...fields.map(({ name, label, choices, example = '' }) => {
        const options = choices?.map(([value, wording]) => make('option', { value }, wording));
        if (options) return make('label', {}, label, make('select', { name }, ...options));
        return make('label', {}, label, make('input', { name, placeholder: example }));
      }),
    );
  }
}
