// The menus beside the board that show the rules of the game, and change them.

import { labelledField } from './controls.js';
import { find, replaceKeepingFocus } from './dom.js';
import { draftOf, editorOf } from './editor/puzzle-editors.js';

/**
 * @param {ReadResponse} response
 * @param {(text: string) => void} onChange Given the same start under the new rules.
 */
export function showRules(response, onChange) {
  const draft = draftOf(response);
  const editor = editorOf(draft);
  const change = (/** @type {string} */ name, /** @type {string} */ value) => {
    editor.setRule(draft, name, value);
    editor.normalise(draft);
    const missing = editor.whatIsMissing(draft);
    // The menus go on showing the rules in force, until the new ones have been read.
    showRules(response, onChange);
    if (missing) find('rules-note').textContent = missing;
    else onChange(editor.write(draft));
  };
  const fields = editor
    .rules(draft)
    .map((field) => labelledField(field, (value) => change(field.name, value)));
  replaceKeepingFocus(find('rules'), fields);
  find('rules-note').textContent = '';
}
