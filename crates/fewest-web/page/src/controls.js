// Buttons, fields and messages that several parts of the page make.

import { make } from './dom.js';

/**
 * @param {string} text
 * @param {() => void} action
 */
export function button(text, action) {
  const element = make('button', { type: 'button' }, text);
  element.onclick = action;
  return element;
}

/**
 * A button that shows a picture.
 * @param {string} name What a screen reader calls it.
 * @param {Element} picture
 * @param {() => void} action
 */
export function pictureButton(name, picture, action) {
  const element = button('', action);
  element.className = 'picture';
  element.ariaLabel = name;
  element.append(picture);
  return element;
}

/** @param {(Node | string)[]} children */
export function buttonRow(...children) {
  return make('div', { class: 'button-row' }, ...children);
}

/**
 * A button for each choice, of which one is pressed.
 * @param {Field} field
 * @param {(value: string) => void} onChange
 */
export function toggles({ label, choices = [], value }, onChange) {
  const buttons = choices.map(([choice, wording]) => {
    const element = button(wording, () => onChange(choice));
    element.ariaPressed = String(choice === value);
    return element;
  });
  return make('div', { class: 'toggles', role: 'group', 'aria-label': label }, ...buttons);
}

/**
 * A menu, or a box to type in, with its label.
 * @param {Field} field
 * @param {(value: string) => void} onChange
 */
export function labelledField({ name, label, choices, value = '' }, onChange) {
  const options = choices?.map(([choice, wording]) => make('option', { value: choice }, wording));
  const control = options
    ? make('select', { name }, ...options)
    : make('input', { name, autocapitalize: 'off', autocomplete: 'off', spellcheck: 'false' });
  control.value = value;
  control.disabled = options?.length === 1;
  control.ariaLabel = label;
  control.onchange = () => onChange(control.value.trim());
  return make('label', { class: 'field' }, make('span', {}, label), control);
}

/**
 * A menu of the numbers from `least` to `most`, or up to `value` if that is more.
 * @param {string} label
 * @param {number} value
 * @param {[number, number]} range
 * @returns {Field}
 */
export function numberField(label, value, [least, most]) {
  const length = Math.max(most, value) - least + 1;
  const numbers = Array.from({ length }, (_, index) => String(least + index));
  const choices = numbers.map((number) => /** @type {[string, string]} */ ([number, number]));
  return { name: label.toLowerCase(), label, choices, value: String(value) };
}

/**
 * Shows why a request failed, with a button if there is a way to `retry` it.
 * @param {HTMLElement} element
 * @param {Error} error
 * @param {() => void} [retry]
 */
export function showFailure(element, { message }, retry) {
  element.replaceChildren(message, ...(retry ? [' ', button('Retry', retry)] : []));
}
