// The box in which a position is typed.

import { find, make } from './dom.js';

/** The milliseconds after a keystroke at which the text is read. */
const TYPING_PAUSE = 120;

/** The text area. Errors are highlighted in a transparent copy of its text that lies behind it. */
export class Editor {
  #text = find('text', HTMLTextAreaElement);
  #number = find('number', HTMLInputElement);
  #marks = find('marks');
  #timer = 0;

  /** @param {(text: string, position: number) => void} onEdit */
  constructor(onEdit) {
    this.#text.oninput = () => {
      clearTimeout(this.#timer);
      this.#marks.replaceChildren();
      this.#timer = setTimeout(() => onEdit(this.#text.value, 1), TYPING_PAUSE);
    };
    this.#text.onscroll = () => this.#marks.scrollTo(this.#text.scrollLeft, this.#text.scrollTop);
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
    this.#mark('', []);
    find('which').hidden = positions === 1;
    Object.assign(this.#number, { max: positions, value: position });
    find('count').textContent = `of ${positions}`;
  }

  /**
   * Shows an error, highlights its line, and underlines its word if it names a column.
   * @param {import('./api.js').ApiError} error
   */
  reject({ message, line = 0, column = 1 }) {
    const lines = this.#text.value.split('\n');
    const letters = [...(lines[line - 1] ?? '')];
    const [, word = '', rest = ''] = /^(\S*)(.*)/su.exec(letters.slice(column - 1).join('')) ?? [];
    const underlined =
      message.includes(`column ${column}:`) || column > 1 ? make('u', {}, word) : word;
    const mark = make('mark', {}, letters.slice(0, column - 1).join(''), underlined, rest || ' ');
    const above = [...lines.slice(0, line - 1), ''].join('\n');
    const below = ['', ...lines.slice(line), '', ''].join('\n');
    this.#mark(message, line > 0 ? [above, mark, below] : []);
  }

  /**
   * @param {string} message
   * @param {(Node | string)[]} marks
   */
  #mark(message, marks) {
    find('fault').textContent = message;
    for (const id of ['stage', 'draft']) find(id).classList.toggle('stale', message !== '');
    this.#text.ariaInvalid = String(message !== '');
    this.#marks.replaceChildren(...marks);
    this.#marks.scrollTo(this.#text.scrollLeft, this.#text.scrollTop);
  }
}
