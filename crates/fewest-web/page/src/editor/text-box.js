// The box in which a position is typed, and the fields that say how to read it.

import { labelledField } from '../controls.js';
import { find, make, replaceKeepingFocus } from '../dom.js';
import { settingIn, withSetting } from './setting-lines.js';

/** The text area. Errors are highlighted in a transparent copy of its text that lies behind it. */
export class TextBox {
  #area = find('text', HTMLTextAreaElement);
  #highlights = find('highlights');
  #onEdit;

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.#area.oninput = () => onEdit(this.#area.value);
    this.#area.onscroll = () =>
      this.#highlights.scrollTo(this.#area.scrollLeft, this.#area.scrollTop);
  }

  /**
   * @param {string} text
   * @param {Field[]} options The settings that can be given as lines above the board.
   */
  show(text, options) {
    if (this.#area.value !== text) this.#area.value = text;
    this.markError(undefined);
    const fields = options.map((field) =>
      labelledField({ ...field, value: settingIn(text, field.name) }, (value) =>
        this.#onEdit(withSetting(this.#area.value, field.name, value || undefined)),
      ),
    );
    replaceKeepingFocus(find('notation-fields'), fields);
    find('notation').hidden = fields.length === 0;
  }

  /**
   * Highlights the line of an error, and underlines its word if it names a column.
   * @param {import('../api.js').ApiError | undefined} error
   */
  markError(error) {
    this.#area.ariaInvalid = String(error?.line !== undefined);
    this.#highlights.replaceChildren();
    if (error?.line === undefined) return;
    const { line, column = 1 } = error;
    const lines = this.#area.value.split('\n');
    const letters = [...(lines[line - 1] ?? '')];
    const before = letters.slice(0, column - 1).join('');
    const [, word = '', after = ''] = /^(\S*)(.*)/su.exec(letters.slice(column - 1).join('')) ?? [];
    const mark = make('mark', {}, before, error.column ? make('u', {}, word) : word, after || ' ');
    const above = [...lines.slice(0, line - 1), ''].join('\n');
    const below = ['', ...lines.slice(line), '', ''].join('\n');
    this.#highlights.append(above, mark, below);
    this.#highlights.scrollTo(this.#area.scrollLeft, this.#area.scrollTop);
  }

  /** Scrolls to the line that is highlighted. */
  revealError() {
    const mark = this.#highlights.querySelector('mark');
    if (mark) this.#area.scrollTop = mark.offsetTop - this.#area.clientHeight / 2;
    this.#area.scrollIntoView({ block: 'center' });
  }
}
