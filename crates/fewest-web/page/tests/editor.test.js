// Tests of entering a position, on the board and as text.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, button, drag, example, played, pointAt, tap, verdict, visit } from './harness.js';

const FIRST_CARD = 'AA...O\nP..Q.O\nPXXQ.O\nP..Q..\nB...CC\nB.RRR.';

const status = (page, words) => page.locator('#editor-status', { hasText: words }).waitFor();
const press = (page, name) =>
  page.locator('#own-position').getByRole('button', { name, exact: true }).click();
const field = (page, label) =>
  page.locator('#own-position').getByLabel(label, { exact: true }).first();
const play = (page) => button(page, 'Play this position').click();
const text = (page) => page.locator('#text').inputValue();

/** Opens a page, and waits until its editor is ready. */
async function visitEditor(t, where, options) {
  const page = await visit(t, where, options);
  await status(page, 'Read as');
  return page;
}

test('a card of Rush Hour is drawn, with a car that is moved, resized and removed', async (t) => {
  const page = await visitEditor(t, { puzzle: 'blocks' });
  await press(page, 'Rush Hour');
  for (const cells of [
    [[0, 0]],
    [
      [0, 5],
      [2, 5],
    ],
    [
      [3, 0],
      [1, 0],
    ],
    [
      [1, 3],
      [3, 3],
    ],
    [
      [4, 0],
      [5, 0],
    ],
    [
      [4, 2],
      [4, 3],
    ],
    [
      [4, 2],
      [4, 4],
    ],
    [
      [5, 2],
      [5, 3],
    ],
    [
      [5.3, 3.3],
      [5, 4],
    ],
    [[3, 1]],
  ]) {
    await drag(page, '#draft', ...cells);
  }
  await status(page, 'make it the target');
  await press(page, 'Remove');
  await drag(page, '#draft', [2, 1], [2, 2]);
  await status(page, 'rules rush-hour, metric slide, target H, goal H at the right edge');
  assert.match(await text(page), /AA...B\nC..D.B\nCHHD.B\nC..D..\nE...FF\nE.GGG./);
  await drag(page, '#draft', [0, 0], [1, 0]);
  await page.locator('#draft-note', { hasText: 'no room' }).waitFor();
  await play(page);
  await verdict(page, 'shortest', '8 moves');
});

test('a box gets a block of any shape, a wall, a gate and a drawn goal', async (t) => {
  const page = await visitEditor(t, { puzzle: 'blocks' });
  await press(page, 'Another box');
  await field(page, 'Rows').selectOption('3');
  await drag(page, '#draft', [0, 0], [1, 0]);
  await press(page, 'Reshape');
  await drag(page, '#draft', [2, 2]);
  await page.locator('#draft-note', { hasText: 'one piece' }).waitFor();
  await drag(page, '#draft', [1, 1]);
  await press(page, 'Add it to the goal');
  await drag(page, '#draft', [0, 0], [1, 3]);
  await press(page, 'Start');
  await press(page, 'Gate');
  await drag(page, '#draft', [0, 2], [2, 2]);
  await press(page, 'Wall');
  await drag(page, '#draft', [2, 2]);
  assert.match(await text(page), /start\nA . - . .\nA A - . .\n. . # . .\ngoal/);
  await field(page, 'One move').selectOption('cell');
  await play(page);
  await verdict(page, 'shortest', '4 moves');
  assert.equal(await page.locator('#stage .gate').count(), 2);
});

test('a game of Gaps is entered on a phone from the cards that are not yet placed', async (t) => {
  const page = await visitEditor(t, { puzzle: 'gaps' }, PHONE);
  await press(page, 'Montana, without aces');
  await field(page, 'Ranks').selectOption('3');
  const suits = { C: 'clubs', H: 'hearts', S: 'spades', D: 'diamonds' };
  for (const [rank, suit] of '2C -- 3C 2H 3H -- -- 2S 3S 2D'.split(' ')) {
    await press(page, suit === '-' ? 'Leave a gap' : `place ${rank} of ${suits[suit]}`);
  }
  await status(page, '1 card left to place');
  assert.equal(await page.locator('.palette button:enabled').count(), 1);
  await page.reload();
  await status(page, '1 card left to place');
  await tap(page, await pointAt(page, '#draft', [3, 1]));
  await press(page, 'place 3 of diamonds');
  await play(page);
  await verdict(page, 'shortest', '3 moves');
  await field(page, 'Rules').selectOption('blue-moon');
  assert.match(await text(page), /AC 2C -- 3C\nAH 2H 3H --\nAS -- 2S 3S\nAD 2D 3D --/);
});

test('dice are turned by choosing their faces, and so is the goal', async (t) => {
  const page = await visitEditor(t, { puzzle: 'cubes' });
  await press(page, 'Dice');
  await field(page, 'Rows').selectOption('2');
  await status(page, 'needs a hole');
  await drag(page, '#draft', [1, 2]);
  await press(page, 'Hole');
  await drag(page, '#draft', [0, 0]);
  await press(page, 'top 4');
  await press(page, 'front 2');
  assert.match(await text(page), /^start\n421356 123654 123654\n123654 123654 \./);
  await status(page, 'Press Goal');
  await press(page, 'Goal');
  await press(page, 'top 6');
  await field(page, 'Face').selectOption('front');
  await press(page, 'front 2');
  assert.match(await text(page), /goal\n62 \? {2}\?\n\? {2}\? {2}\./);
  await play(page);
  await verdict(page, 'shortest', 'moves');
});

test('tiles are entered by keyboard, and the board follows the text', async (t) => {
  const page = await visitEditor(t, { puzzle: 'tiles' });
  await page.locator('#text').fill('1 2\n3 0');
  await page.locator('#draft .tile').nth(3).waitFor({ state: 'detached' });
  for (const key of ['ArrowDown', 'Shift+ArrowRight', 'Delete'])
    await page.locator('#draft').press(key);
  await status(page, 'lacks 1 tile');
  await press(page, 'Undo edit');
  await field(page, 'Rename to').pressSequentially('cat');
  await field(page, 'Rename to').press('Enter');
  await play(page);
  await button(page, /^tile cat/).click();
  await verdict(page, 'solved', 'In 1 move');
});

test('a typed tile is placed or swapped, and the goal stays as it is', async (t) => {
  const page = await visitEditor(t, { puzzle: 'tiles' });
  await field(page, 'Goal').selectOption('blank-first');
  await field(page, 'Rows').selectOption('2');
  await field(page, 'Columns').selectOption('2');
  const type = async (tile) => {
    await field(page, 'Tile').pressSequentially(tile);
    await field(page, 'Tile').press('Enter');
  };
  for (const tile of ['1', '2', '3']) await type(tile);
  await drag(page, '#draft', [0, 0]);
  await type('3');
  assert.match(await text(page), /start\n3 2\n1 _\ngoal\n_ 1\n2 3/);
  await type('9');
  await page.locator('#draft-note', { hasText: 'no “9”' }).waitFor();
});

test('a tap on the board does not replace a text that has an error', async (t) => {
  const page = await visitEditor(t, { puzzle: 'blocks', text: FIRST_CARD });
  const wrong = FIRST_CARD.replace('CC', 'C.');
  await page.locator('#text').fill(wrong);
  await page.locator('#error', { hasText: /line 5.*piece C/ }).waitFor();
  await drag(page, '#draft', [0, 2]);
  await page.locator('#draft-note', { hasText: 'correct the text' }).waitFor();
  assert.equal(await text(page), wrong);
});

test('six typed rows are Rush Hour with its red car, and the page says so', async (t) => {
  const page = await visitEditor(t, { puzzle: 'blocks' });
  await page.locator('#text').fill(FIRST_CARD);
  await status(page, 'rules rush-hour, metric slide, target X');
  assert.equal(await page.locator('#draft .piece.in-goal').textContent(), '★X');
  await play(page);
  await verdict(page, 'shortest', '8 moves');
  assert.equal(await page.locator('#rules').getByLabel('Rules').inputValue(), 'rush-hour');
  assert.equal(await page.locator('#rules').getByLabel('Target').inputValue(), 'X');
});

test('the options that say how to read a text can be given', async (t) => {
  const page = await visitEditor(t, { puzzle: 'blocks' });
  await page.locator('#text').fill('#####\n#*a #\n#  .#\n#####');
  await page.locator('#error').waitFor();
  await page.getByText('How to read the text').click();
  await field(page, 'Notation').selectOption('gnome');
  await play(page);
  await verdict(page, 'shortest', '1 move');
});

for (const [sample, outputs, row] of [
  ['cubic.in', '0 3 13 23 29 30 -1 -1', /^7-131 moves$/],
  ['gap.in', '0 33 60 -1', /^4-1no solution$/],
]) {
  test(`the datasets of ${sample} have the judge's answers beside the true distances`, async (t) => {
    const page = await visitEditor(t, { puzzle: 'tiles' });
    await page.locator('#text').fill(example(sample));
    await page.locator('#editor-datasets tr', { hasText: row }).waitFor();
    await play(page);
    await page.locator('#datasets').getByRole('button', { name: 'Dataset 2' }).click();
    await verdict(page, 'shortest', `${outputs.split(' ')[1]} moves`);
    assert.equal((await page.locator('#datasets code').allTextContents()).join(' '), outputs);
  });
}

test('typing leaves the game alone, and the game can be got back after Play', async (t) => {
  const page = await visitEditor(t, { puzzle: 'tiles', text: '1 2 3\n4 5 0', moves: '5 2' });
  await page.locator('#text').press('Control+End');
  await page.locator('#text').press('Space');
  await page.locator('#unplayed').waitFor();
  await page.locator('#text').fill('1 2\n0 3');
  await page.locator('#draft .tile').nth(3).waitFor({ state: 'detached' });
  await played(page, '5 2');
  await play(page);
  await verdict(page, 'shortest', '1 move');
  await button(page, 'Back to your game').click();
  await played(page, '5 2');
  await page.goBack();
  await played(page, '');
});

test('a text with an error is kept, and the error stays on the screen', async (t) => {
  const wrong = '1 2\n3 y';
  const page = await visitEditor(t, { puzzle: 'tiles' }, PHONE);
  await page.locator('#text').fill(wrong);
  await page.locator('#error', { hasText: 'line 2, column 3: `y` is not a tile' }).waitFor();
  assert.equal(await page.locator('#highlights u').textContent(), 'y');
  for (const block of ['start', 'end']) {
    await page.locator('#text').evaluate((box, block) => box.scrollIntoView({ block }), block);
    const { y, height } = await page.locator('#error').boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
  }
  await button(page, 'The hardest 8-puzzle').click();
  await verdict(page, 'shortest', '31 moves');
  await button(page, 'Blocks').click();
  await verdict(page, 'shortest', '81 moves');
  await button(page, 'Tiles').click();
  await page.locator('#title', { hasText: '15-puzzle' }).waitFor();
  await page.reload();
  await page.locator('#error').waitFor();
  assert.equal(await text(page), wrong);
  await button(page, 'Edit this position').click();
  await status(page, 'Read as');
  await press(page, 'Undo edit');
  assert.equal(await text(page), wrong);
});
