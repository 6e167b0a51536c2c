// The table of a contest's datasets, with what the judge prints for each and the true distance.

import * as api from './api.js';
import { button, showFailure } from './controls.js';
import { counted, make } from './dom.js';
import { LatestTask } from './tasks.js';

/** @param {JudgeResponse['datasets'][number]} dataset */
function distanceInWords({ status, length = 0 }) {
  if (status === 'solved') return counted(length, 'move');
  return status === 'unsolvable' ? 'no solution' : 'gave up';
}

export class DatasetTable {
  #container;
  #onPick;
  #requests = new LatestTask();
  /** @type {string | undefined} The text whose table is shown. */
  #text;
  #position = 1;

  /**
   * @param {HTMLElement} container
   * @param {(position: number) => void} onPick
   */
  constructor(container, onPick) {
    this.#container = container;
    this.#onPick = onPick;
  }

  hide() {
    this.#requests.stop();
    this.#text = undefined;
    this.#container.hidden = true;
  }

  /**
   * Shows the table if the text is the input of a contest problem.
   * @param {Source} source
   * @param {ReadResponse} response
   */
  show(source, { problem }) {
    if (!problem) return this.hide();
    this.#position = source.position;
    if (source.text === this.#text) return this.#markPosition();
    this.#text = source.text;
    this.#container.hidden = false;
    this.#container.replaceChildren('Solving the datasets…');
    this.#requests.run(
      async (signal) => this.#fill(await api.judge(source, signal)),
      (error, retry) => showFailure(this.#container, error, retry),
    );
  }

  /** @param {JudgeResponse} response */
  #fill({ title, cutoff, datasets }) {
    const body = make('tbody');
    datasets.forEach((dataset, index) => {
      const picker = button(String(index + 1), () => this.#onPick(index + 1));
      picker.ariaLabel = `Dataset ${index + 1}`;
      const output = dataset.output === undefined ? 'not known' : make('code', {}, dataset.output);
      const cells = [picker, output, distanceInWords(dataset)];
      body.append(make('tr', {}, ...cells.map((cell) => make('td', {}, cell))));
    });
    const headings = ['Dataset', 'The judge prints', 'True distance'].map((it) =>
      make('th', {}, it),
    );
    const note = cutoff ? `. The judge counts more than ${cutoff} moves as no solution.` : '';
    const head = make('thead', {}, make('tr', {}, ...headings));
    this.#container.replaceChildren(
      make('table', {}, make('caption', {}, title + note), head, body),
    );
    this.#markPosition();
  }

  #markPosition() {
    this.#container.querySelectorAll('tbody tr').forEach((row, index) => {
      row.ariaCurrent = String(index + 1 === this.#position);
    });
  }
}
