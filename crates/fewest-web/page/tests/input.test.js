// Tests of making moves by mouse, touch and keyboard.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  PHONE,
  button,
  drag,
  hold,
  played,
  pointAt,
  slowDown,
  tap,
  verdict,
  visit,
} from './harness.js';

const BOX = 'A...\n....\nB#..\ngoal\n....\n....\n...A';
const EIGHT = '1 2 3\n4 5 6\n7 8 0';

/** Opens a position, and makes each move take long enough for more input to arrive meanwhile. */
async function visitSlowly(t, puzzle, text, options) {
  const page = await visit(t, { puzzle, text }, options);
  await slowDown(page, 'read', 150);
  return page;
}

test('keys that are pressed quickly all count, in order', async (t) => {
  const page = await visitSlowly(t, 'tiles', EIGHT);
  for (const key of ['ArrowRight', 'ArrowDown', 'ArrowDown', 'z', 'ArrowRight', 'ArrowUp']) {
    await page.keyboard.press(key);
  }
  await played(page, '8 5 4 7');
});

test('quick taps move the pieces that were under the finger', async (t) => {
  const page = await visit(t, { puzzle: 'tiles', text: EIGHT }, PHONE);
  await verdict(page, 'solved', 'goal');
  const cells = [
    [2, 1],
    [1, 1],
    [1, 0],
    [0, 0],
    [0, 1],
  ];
  const points = await Promise.all(cells.map((cell) => pointAt(page, '#stage', cell)));
  await slowDown(page, 'read', 150);
  for (const point of points) await tap(page, point);
  await played(page, '8 5 4 1 2');
});

test('a piece that is tapped while it moves is the one that moves again', async (t) => {
  const page = await visitSlowly(t, 'cubes', '123654 .\n123654 123654\ngoal\n6 6\n6 .');
  await page.evaluate(() => {
    const cube = document.querySelector('#stage .piece[data-at="0,0"]');
    for (let count = 0; count < 3; count++) cube.click();
  });
  await played(page, 'R L R');
});

test('a block is tapped and then its destination, before the last move has been drawn', async (t) => {
  const page = await visitSlowly(t, 'blocks', BOX);
  for (const cell of [
    [0, 0],
    [0, 3],
    [2, 0],
    [0, 0],
  ])
    await drag(page, '#stage', cell);
  await played(page, 'AR3 BU2');
});

test('a dragged block follows the pointer, and springs back from an illegal place', async (t) => {
  const page = await visit(t, { puzzle: 'blocks', text: `metric slide\n${BOX}` });
  const block = button(page, 'block A');
  const home = await block.boundingBox();
  await hold(page, '#stage', [0, 0], [0.2, 1.4]);
  const held = await block.boundingBox();
  assert.ok(Math.abs(held.x - home.x - 1.4 * home.width) < 2, 'it follows the pointer');
  assert.equal(await page.locator('.landing').getAttribute('data-at'), '0,1');
  await page.mouse.up();
  await played(page, 'AR1');

  for (const illegal of [
    [2, 1],
    [1, 2],
    [0, 4],
  ]) {
    await page.locator('#stage .piece:not(.dragged)[data-at="0,1"]').waitFor();
    await drag(page, '#stage', [0, 1], illegal);
    await page.locator('#note', { hasText: 'cannot get there' }).waitFor();
    await block.evaluate((piece) => Promise.all(piece.getAnimations().map((it) => it.finished)));
    assert.ok(Math.abs((await block.boundingBox()).x - home.x - home.width) < 2, 'it is back');
  }
  await played(page, 'AR1');
});

test('a cube is dragged along the tilted tray', async (t) => {
  const page = await visit(t, { puzzle: 'cubes', text: 'WRB .\n. WRB\ngoal\n. B\nR .' });
  const centre = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).first().boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = await centre('#stage .piece[data-at="0,0"] .face');
  const [from, to] = [await centre('#stage .slot'), await centre('#stage .slot[data-at="1,0"]')];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + to[0] - from[0], y + to[1] - from[1]);
  await page.mouse.up();
  await played(page, '1,1D');
});

test('arrow keys move only the chosen block, and never scroll the page', async (t) => {
  const page = await visit(t, { puzzle: 'blocks', text: 'B#.\n..A\ngoal\n...\nA..' });
  await verdict(page, 'shortest', '1 move');
  await page.keyboard.press('ArrowDown');
  await page.locator('#note', { hasText: 'choose a piece' }).waitFor();
  await drag(page, '#stage', [1, 2]);
  const scrolled = await page.evaluate(() => scrollY);
  await page.keyboard.press('ArrowDown');
  await page.locator('#note', { hasText: 'blocked' }).waitFor();
  await page.keyboard.press('ArrowUp');
  await played(page, 'AU1');
  assert.equal(await page.evaluate(() => scrollY), scrolled);
});

for (const [metric, keys, moves] of [
  ['cell', 'Right Right Left', 'AR1 AR1 AL1'],
  ['slide', 'Right Right Right Left Down', 'AR2 AD1'],
  ['slide', 'Right Left Down', 'AD1'],
  ['path', 'Right Right Down', 'AD1R2'],
]) {
  test(`in the ${metric} metric, the arrows ${keys} are ${moves}`, async (t) => {
    const page = await visitSlowly(t, 'blocks', `metric ${metric}\n${BOX}`);
    await drag(page, '#stage', [0, 0]);
    for (const key of keys.split(' ')) await page.keyboard.press(`Arrow${key}`);
    await played(page, moves);
  });
}

test('arrow keys that push a line of tiles make one move of it', async (t) => {
  const page = await visitSlowly(t, 'tiles', `metric slide\n${EIGHT}`);
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  await played(page, '7 4');
});

test('a block and a card are moved by keyboard alone', async (t) => {
  const blocks = await visit(t, { puzzle: 'blocks', text: BOX });
  await button(blocks, 'block A').press('Enter');
  await button(blocks, 'move to row 3, column 4').press('Enter');
  await verdict(blocks, 'solved', 'In 1 move');

  const cards = await visit(t, { puzzle: 'gaps', text: '2C -- 3C\n2H 3H --\n2S 3S --\n2D 3D --' });
  await verdict(cards, 'shortest', '1 move');
  await cards.keyboard.press('ArrowRight');
  await cards.keyboard.press('Enter');
  await played(cards, '3C');
});
