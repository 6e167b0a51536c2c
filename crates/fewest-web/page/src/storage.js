// Values that survive a reload, and last as long as the browser's tab.

/** It is part of each key, and has to change if the form of a value does. */
const FORMAT = 1;

/**
 * @param {string} name
 * @param {object | undefined} value Without one, the name is forgotten.
 */
export function remember(name, value) {
  try {
    sessionStorage.setItem(`fewest ${FORMAT} ${name}`, JSON.stringify(value ?? null));
  } catch {
    // The browser forbids storage or has no room, and the page works without it.
  }
}

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`fewest ${FORMAT} ${name}`) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}
