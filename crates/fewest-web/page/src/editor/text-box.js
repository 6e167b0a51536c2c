// The box in which a position is typed.

import { find, make } from './dom.js';

/** The milliseconds after a keystroke at which the text is read. */
const TYPING_DELAY = 120;

/** The text area. Errors are highlighted in a transparent copy of its text that lies behind it. */
export class Editor {
  #text = find('text', HTMLTextAreaElement);
  #number = find('position-number', HTMLInputElement);
  #highlights = find('highlights');
  #timer = 0;

  /** @param {(text: string, position: number) => void} onEdit */
  constructor(onEdit) {
    this.#text.oninput = () => {
      clearTimeout(this.#timer);
      this.#highlights.replaceChildren();
      this.#timer = setTimeout(() => onEdit(this.#text.value, 1), TYPING_DELAY);
    };
    this.#text.onscroll = () =>
      this.#highlights.scrollTo(this.#text.scrollLeft, this.#text.scrollTop);
    this.#number.oninput = () => {
      const { value, validity, valueAsNumber } = this.#number;
      if (value && validity.valid) onEdit(this.#text.value, valueAsNumber);
    };
  }

  /** @param {string} text */
  set text(text) {
    clearTimeout(this.#timer);
    this.#text.value = text;
  }

  /**
   * Clears any error, and shows which of the text's positions is open.
   * @param {number} position
   * @param {number} positions
   */
  accept(position, positions) {
    this.#showError('', []);
    find('position-picker').hidden = positions === 1;
    Object.assign(this.#number, { max: positions, value: position });
    find('position-count').textContent = `of ${positions}`;
  }

  /**
   * Shows an error, highlights its line, and underlines its word if it names a column.
   * @param {import('./api.js').ApiError} error
   */
  reject({ message, line = 0, column = 1 }) {
    const lines = this.#text.value.split('\n');
    const letters = [...(lines[line - 1] ?? '')];
    const before = letters.slice(0, column - 1).join('');
    const [, word = '', after = ''] = /^(\S*)(.*)/su.exec(letters.slice(column - 1).join('')) ?? [];
    const hasColumn = column > 1 || message.includes('column 1:');
    const mark = make('mark', {}, before, hasColumn ? make('u', {}, word) : word, after || ' ');
    const above = [...lines.slice(0, line - 1), ''].join('\n');
    const below = ['', ...lines.slice(line), '', ''].join('\n');
    this.#showError(message, line > 0 ? [above, mark, below] : []);
  }

  /**
   * Shows an error and dims the boards, or clears both if `message` is empty.
   * @param {string} message
   * @param {(Node | string)[]} highlights
   */
  #showError(message, highlights) {
    find('error').textContent = message;
    for (const id of ['stage', 'editor-preview'])
      find(id).classList.toggle('stale', message !== '');
    this.#text.ariaInvalid = String(message !== '');
    this.#highlights.replaceChildren(...highlights);
    this.#highlights.scrollTo(this.#text.scrollLeft, this.#text.scrollTop);
  }
}
