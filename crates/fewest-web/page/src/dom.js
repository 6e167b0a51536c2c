// Making and finding elements. Strings are always inserted as text, and never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function makeSvg(tag, attributes, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * The element that has this id. It is an error if there is none, or if it is not of this `type`.
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [type]
 * @returns {E}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {E} */ (element);
}

/**
 * A number and its noun, such as "1 move" or "2 moves".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * Replaces the children of `container`. If one of them had the focus, the new element that has its
 * name gets it, or else the one in its place.
 * @param {HTMLElement} container
 * @param {Node[]} children
 */
export function replaceKeepingFocus(container, children) {
  const controls = () => [...container.querySelectorAll('button, select, input')];
  const nameOf = (/** @type {Element | undefined} */ control) =>
    control?.getAttribute('name') ?? control?.ariaLabel ?? control?.textContent;
  const index = controls().findIndex((control) => control === document.activeElement);
  const name = nameOf(controls()[index]);
  container.replaceChildren(...children);
  if (index < 0) return;
  const enabled = controls().filter((control) => !control.matches(':disabled'));
  const later = controls().slice(index);
  const next =
    enabled.find((control) => nameOf(control) === name) ??
    later.find((control) => enabled.includes(control));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
