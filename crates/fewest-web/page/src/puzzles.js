// What the page says about each puzzle, and the choices that it offers for a new position.

/**
 * A puzzle has the name of its tab, instructions for playing, the format in which to type it, and the
 * button and the fields of the form that makes a new position.
 * A field has `choices`, as pairs of a value and its wording, or else is typed in.
 * @typedef {{ name: string, label: string, choices?: [string, string][], example?: string }} Field
 * @typedef {{ tab: string, instructions: string, format: string, action: string, fields: Field[] }} Puzzle
 */

/**
 * @param {string[]} sizes
 * @returns {Field}
 */
const size = (...sizes) => ({
  name: 'size',
  label: 'Size',
  choices: sizes.map((each) => [each, each.replace('x', ' × ')]),
});

/**
 * @param {string[]} ranges
 * @returns {Field}
 */
const length = (...ranges) => ({
  name: 'length',
  label: 'Fewest moves',
  choices: ranges.map((each) => [each, each.replace('..', ' to ')]),
});

/** @type {Map<string, Puzzle>} */
export const PUZZLES = new Map(
  Object.entries({
    cubes: {
      tab: 'Cubes',
      instructions: 'Tap or drag a cube beside the hole, or use the arrow keys.',
      format:
        'Write each cube as the labels of its faces: top, front, right, bottom, back, left. A dot is the hole, # is a wall, and ? in the goal matches any label. You can also paste a contest dataset.',
      action: 'Scramble',
      fields: [
        size('3x3', '2x3', '3x4', '4x4'),
        {
          name: 'cube',
          label: 'Cubes',
          choices: [
            ['WRB', 'Three colours'],
            ['123654', 'Dice'],
            ['M-----', 'One mark'],
          ],
        },
        length('10..15', '4..8', '20..26'),
      ],
    },
    gaps: {
      tab: 'Gaps',
      instructions:
        'A gap takes the card that follows, in the same suit, the card to its left. Tap a raised card, or Tab to it and press Enter.',
      format:
        'Write four rows of cards such as 7H, TH or 10♥, with two dashes for a gap. You can also paste Solvitaire’s JSON or a contest dataset.',
      action: 'Deal',
      fields: [
        {
          name: 'rules',
          label: 'Rules',
          choices: [
            ['montana', 'Montana'],
            ['aisleriot', 'Aisleriot'],
            ['basic', 'Basic'],
            ['blue-moon', 'Blue Moon'],
            ['red-moon', 'Red Moon'],
          ],
        },
        {
          name: 'ranks',
          label: 'Pack',
          choices: [
            ['13', '52 cards'],
            ['10', '40 cards'],
            ['7', '28 cards'],
          ],
        },
        {
          name: 'winnable',
          label: 'Deal',
          choices: [
            ['yes', 'One that can be won'],
            ['', 'Any'],
          ],
        },
        { name: 'pysol', label: 'PySolFC game', example: 'a number (optional)' },
      ],
    },
    tiles: {
      tab: 'Tiles',
      instructions: 'Tap or drag a tile beside the blank, or use the arrow keys.',
      format:
        'Write rows of numbers, with 0, x or _ for the blank. Add a line “goal” and more rows for a goal of your own.',
      action: 'Scramble',
      fields: [size('4x4', '3x3', '3x4', '2x8', '5x5'), length('20..30', '6..12', '40..50')],
    },
    blocks: {
      tab: 'Blocks',
      instructions:
        'Drag a block, or tap it and then where it should go. With a keyboard, Tab to it and use the arrows.',
      format:
        'Write a letter for each cell of a block, a dot for an empty cell, and # for a wall. The goal shows only the blocks that matter.',
      action: 'Scramble',
      fields: [
        {
          name: 'rules',
          label: 'Kind',
          choices: [
            ['klotski', 'Klotski'],
            ['rush-hour', 'Rush Hour'],
          ],
        },
        length('15..25', '5..10', '26..60'),
      ],
    },
  }),
);
