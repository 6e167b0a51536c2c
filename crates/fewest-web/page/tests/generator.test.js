// Tests of the form that makes a new position.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, holdBack, played, running, verdict, visit } from './harness.js';

const field = (page, label) => page.locator('#generator').getByLabel(label, { exact: true });

test('picking a classic drops a scramble that was asked for before', async (t) => {
  const page = await visit(t, { puzzle: 'tiles' });
  const release = await holdBack(page, 'generate');
  await page.locator('#generate').click();
  await button(page, 'The hardest 8-puzzle').click();
  await verdict(page, 'shortest', '31 moves');
  release();
  await page.keyboard.press('ArrowDown');
  await page.waitForTimeout(1200);
  await running(0);
  await played(page, '5');
  assert.equal(await page.locator('#generator-note').textContent(), '');
});

test('a scramble does not replace a game that has gone on meanwhile', async (t) => {
  const page = await visit(t, { puzzle: 'tiles', text: '1 2\n3 0' });
  const release = await holdBack(page, 'generate');
  await page.locator('#generate').click();
  await button(page, 'tile 3').click();
  await page.waitForURL(/moves=3/);
  release();
  await button(page, 'Open it').waitFor();
  await played(page, '3');
  await button(page, 'Open it').click();
  await page.locator('#title', { hasText: 'seed' }).waitFor();
});

test('the lengths that are offered exist on the chosen board', async (t) => {
  const page = await visit(t, { puzzle: 'tiles' });
  await field(page, 'Fewest moves').selectOption('40..50');
  await field(page, 'Size').selectOption('3x3');
  assert.deepEqual(await field(page, 'Fewest moves').locator('option').allTextContents(), [
    '12 to 18',
    '5 to 9',
    '24 to 30',
  ]);
  await field(page, 'Fewest moves').selectOption('24..30');
  await page.locator('#generate').click();
  await verdict(page, 'shortest', /(2[4-9]|30) moves/);
});

test('a hard board of Rush Hour is made', async (t) => {
  const page = await visit(t, { puzzle: 'blocks' });
  await field(page, 'Rules').selectOption('rush-hour');
  await field(page, 'Fewest moves').selectOption('26..60');
  await page.locator('#generate').click();
  await page.locator('#title', { hasText: 'seed' }).waitFor({ timeout: 60_000 });
  await verdict(page, 'shortest', /(2[6-9]|[3-5]\d|60) moves/);
});

test('a number of PySolFC counts only while its box is shown', async (t) => {
  const page = await visit(t, { puzzle: 'gaps' });
  await field(page, 'Deal').selectOption('numbered');
  await field(page, 'PySolFC game').pressSequentially('1');
  await field(page, 'PySolFC game').press('Enter');
  await page.locator('#title', { hasText: 'PySolFC game 1' }).waitFor();
  assert.match(await page.locator('#text').inputValue(), /^JD 2D 9H JC/m);
  await button(page, 'Redeal (2)').waitFor();

  await field(page, 'Deal').selectOption('any');
  assert.equal(await field(page, 'PySolFC game').count(), 0);
  await field(page, 'Pack').selectOption('7');
  await page.locator('#generate').click();
  await page.locator('#title', { hasText: 'seed' }).waitFor();
  assert.equal(await page.locator('#stage .card').count(), 24);
});
