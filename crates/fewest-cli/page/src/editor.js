// The text of a position, with its fault marked in place.

import { find, make } from './dom.js';

const TYPING_PAUSE = 120;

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
    this.#number.oninput = () =>
      this.#number.value &&
      this.#number.validity.valid &&
      onEdit(this.#text.value, this.#number.valueAsNumber);
  }

  /** @param {string} text */
  set text(text) {
    clearTimeout(this.#timer);
    this.#text.value = text;
  }

  /**
   * @param {number} position
   * @param {number} positions
   */
  accept(position, positions) {
    this.#mark('', []);
    find('which').hidden = positions === 1;
    Object.assign(this.#number, { max: positions, value: position });
    find('count').textContent = `of ${positions}`;
  }

  /** @param {import('./api.js').Fault} fault */
  reject({ message, line = 0, column = 1 }) {
    const lines = this.#text.value.split('\n');
    const letters = [...(lines[line - 1] ?? '')];
    const [, word = '', rest = ''] = /^(\S*)(.*)/su.exec(letters.slice(column - 1).join('')) ?? [];
    const culprit =
      message.includes(`column ${column}:`) || column > 1 ? make('u', {}, word) : word;
    const mark = make('mark', {}, letters.slice(0, column - 1).join(''), culprit, rest || ' ');
    const [above, below] = [
      [...lines.slice(0, line - 1), ''],
      ['', ...lines.slice(line), '', ''],
    ];
    this.#mark(message, line > 0 ? [above.join('\n'), mark, below.join('\n')] : []);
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
