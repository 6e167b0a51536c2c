// The ways in which a cube can lie. Its faces are in the order top, front, right, bottom, back, left.

/** Where each face comes from when a cube rolls away, rolls to the left, or is seen in a mirror. */
const ROLLS = [
  [1, 3, 2, 4, 0, 5],
  [2, 1, 3, 5, 4, 0],
];
const MIRROR = [0, 1, 5, 3, 4, 2];

/** @type {(cube: string, sources: number[]) => string} */
const permuted = (cube, sources) => sources.map((face) => [...cube][face]).join('');

/** @param {string} cube */
function rotations(cube) {
  const found = new Set([cube]);
  for (const each of found) for (const roll of ROLLS) found.add(permuted(each, roll));
  return [...found];
}

/**
 * The orientations of `cube` that agree with it on the faces before `face`, one for each label that
 * can then be on that face. Real dice are of either hand, so mirror images are offered too, but only
 * where no rotation has that label.
 * @param {string} cube
 * @param {number} face
 * @returns {Map<string, string>} The cube for each label.
 */
export function choicesForFace(cube, face) {
  const earlierFaces = [...cube].slice(0, face).join('');
  const choices = new Map();
  for (const other of [...rotations(cube), ...rotations(permuted(cube, MIRROR))]) {
    const label = [...other][face];
    if (other.startsWith(earlierFaces) && !choices.has(label)) choices.set(label, other);
  }
  return new Map([...choices].sort());
}
