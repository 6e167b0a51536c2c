// The lines above a board, such as `target X`, that stand for the options of the command line.

/** @param {string} name */
const lineOf = (name) => new RegExp(`^[ \\t]*${name}(?:[ \\t:=]+([^;\\n]*))?(?:;.*)?$\\n?`, 'im');

/**
 * The value of a setting, which is empty for a switch that is on.
 * @param {string} text
 * @param {string} name
 */
export function settingIn(text, name) {
  const match = lineOf(name).exec(text);
  return match ? (match[1]?.trim() ?? '') : undefined;
}

/**
 * `text` with the line of a setting at its top, or with no such line if there is no `value`.
 * @param {string} text
 * @param {string} name
 * @param {string | undefined} value
 */
export function withSetting(text, name, value) {
  const line = value === undefined ? '' : `${`${name} ${value}`.trim()}\n`;
  // The heading above a drawn goal is also the word `goal`.
  return line + (name === 'goal' && !settingIn(text, name) ? text : text.replace(lineOf(name), ''));
}
