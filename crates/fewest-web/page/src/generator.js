// The form that deals or scrambles a new position.

import * as api from './api.js';
import { button, labelledField, showFailure } from './controls.js';
import { find, replaceKeepingFocus } from './dom.js';
import { aboutPuzzle } from './puzzles.js';
import { LatestTask } from './tasks.js';

/** Shows the current puzzle's choices, and asks the server for a position when they are submitted. */
export class GeneratorForm {
  #puzzle = '';
  /** @type {Record<string, string>} The values of the fields that are shown, and of no others. */
  #values = {};
  #requests = new LatestTask();
  #note = find('generator-note');
  #isGameInUse = false;
  #onMade;

  /** @param {(source: Source) => void} onMade */
  constructor(onMade) {
    this.#onMade = onMade;
    find('generator').onsubmit = (event) => {
      event.preventDefault();
      this.#request();
    };
  }

  /** @param {string} puzzle */
  showPuzzle(puzzle) {
    this.#puzzle = puzzle;
    find('generate').textContent = aboutPuzzle(puzzle).action;
    this.#showFields({});
  }

  /** Drops the request that is being worked on, if any. */
  stop() {
    this.#requests.stop();
    this.#note.textContent = '';
  }

  /** Notes that the user is playing, so that a position which arrives now does not replace the game. */
  noteMove() {
    this.#isGameInUse = true;
  }

  /** @param {Record<string, string>} wanted The values to keep, where they are still offered. */
  #showFields(wanted) {
    const fields = aboutPuzzle(this.#puzzle)
      .fields(wanted)
      .map((field) => {
        const { name, choices } = field;
        const isOffered = choices?.some(([value]) => value === wanted[name]) ?? true;
        return {
          ...field,
          value: (isOffered ? wanted[name] : undefined) ?? choices?.[0]?.[0] ?? '',
        };
      });
    this.#values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
    const elements = fields.map((field) =>
      labelledField(field, (value) => {
        this.#values[field.name] = value;
        if (field.choices) this.#showFields(this.#values);
      }),
    );
    replaceKeepingFocus(find('fields'), elements);
  }

  #request() {
    const puzzle = this.#puzzle;
    const { length, deal, pysol, redeals = '0', ...settings } = this.#values;
    if (pysol === '') {
      this.#note.textContent = 'Type the number of a game.';
      return;
    }
    const seed = Math.floor(Math.random() * 1e9);
    const request = { puzzle, seed, length, pysol, settings, winnable: deal === 'winnable' };
    // The redeals are added afterwards, so that a winnable deal is one that does not need them.
    const redealLines = redeals === '0' ? '' : `redeals ${redeals}\nseed ${seed}\n`;
    this.#isGameInUse = false;
    this.#requests.run(
      async (signal) => {
        this.#note.replaceChildren(
          'Working… ',
          button('Stop', () => this.stop()),
        );
        const { text } = await api.generate(request, signal);
        // The first line is a comment, which has to stay first because it is the game's title.
        const [title, ...board] = text.split('\n');
        const withRedeals = `${title}\n${redealLines}${board.join('\n')}`;
        const open = () => this.#onMade({ puzzle, text: withRedeals, position: 1 });
        if (this.#isGameInUse) this.#note.replaceChildren('It is ready. ', button('Open it', open));
        else open();
      },
      (error, retry) => showFailure(this.#note, error, retry),
    );
  }
}
