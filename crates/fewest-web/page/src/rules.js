// The menus beside the board that show the rules of the game, and change them.

import { labelledField } from './controls.js';
import { find, replaceKeepingFocus } from './dom.js';
import { draftOf, editorOf } from './editor/puzzle-editors.js';

const DRAW_THE_GOAL = 'That is the same goal. To draw another, press “Edit this position”.';

/**
 * @param {ReadResponse} response
 * @param {(text: string) => void} onChange Given the same start under the new rules.
 */
export function showRules(response, onChange) {
  const draft = draftOf(response);
  const editor = editorOf(draft);
  /** @param {string} name @param {string} value */
  const change = (name, value) => {
    const changed = structuredClone(draft);
    editor.setRule(changed, name, value);
    editor.normalise(changed);
    const text = editor.write(changed);
    const obstacle = text === editor.write(draft) ? DRAW_THE_GOAL : editor.whatIsMissing(changed);
    // The menus go on showing the rules in force, until the new ones have been read.
    showMenus(obstacle ?? '');
    if (!obstacle) onChange(text);
  };
  /** @param {string} note */
  const showMenus = (note) => {
    const fields = editor
      .rules(draft)
      .map((field) => labelledField(field, (value) => change(field.name, value)));
    replaceKeepingFocus(find('rules'), fields);
    find('rules-note').textContent = note;
  };
  showMenus('');
}
