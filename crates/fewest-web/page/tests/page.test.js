// Tests of the page as a whole and of an exported page, in a real browser.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import {
  HARD_TILES,
  PHONE,
  button,
  example,
  fewest,
  played,
  scratch,
  startServer,
  verdict,
  visit,
} from './harness.js';

for (const [puzzle, classic, moves] of [
  ['cubes', 'Harris', 36],
  ['gaps', 'From the ICPC at Aizu', 33],
  ['tiles', 'The hardest 8-puzzle', 31],
  ['blocks', 'Rush Hour', 51],
]) {
  test(`a classic of ${puzzle} is solved, paused, stepped and moved with the slider`, async (t) => {
    const page = await visit(t, { puzzle });
    await button(page, classic).click();
    await verdict(page, 'shortest', `${moves} moves`);
    await button(page, 'Solve').click();
    await verdict(page, 'shortest', 'moves to go');
    await button(page, 'Pause').click();
    await page.locator('#slider').fill('1');
    await verdict(page, 'shortest', `${moves - 1} moves to go`);
    await page.locator('#slider').fill(String(moves - 1));
    await verdict(page, 'shortest', '1 move to go');
    await button(page, 'Step forward').click();
    await verdict(page, 'solved', `In ${moves} moves`);
  });

  test(`a new position of ${puzzle} can be solved, and a hint names a piece that moves`, async (t) => {
    const page = await visit(t, { puzzle }, { reducedMotion: 'reduce' });
    await page.locator('#generate').click();
    await page.locator('#title', { hasText: 'seed' }).waitFor();
    await button(page, 'Hint').click();
    await page.locator('.piece.hinted.movable').waitFor();
  });
}

test('a cube rolls by click and by arrow key, and the address keeps the moves', async (t) => {
  const page = await visit(t, { puzzle: 'tiles', text: '2 1\nR B W\nR W W\nE W W\n0 0' });
  await verdict(page, 'shortest', '3 moves');
  await button(page, 'row 1, column 1').locator('.face').first().click();
  await verdict(page, 'shortest', '2 moves to go');
  await page.keyboard.press('ArrowUp');
  await page.waitForURL(/puzzle=cubes.*moves=R\+U$/);
  await page.reload();
  await verdict(page, 'shortest', '1 move to go');
  await button(page, 'Undo').click();
  await verdict(page, 'shortest', '2 moves to go');
});

test('the reading and its warnings are shown, on the page and in an exported file', async (t) => {
  const text = 'start\nAoo\n...\ngoal\n..A\n...';
  const file = join(scratch, 'doubtful.html');
  execFileSync(fewest, ['solve', 'blocks', '--html', file], { input: text, stdio: 'pipe' });
  const page = await visit(t, { puzzle: 'blocks', text });
  for (const each of [page, await visit(t, String(pathToFileURL(file)))]) {
    await each.locator('#reading', { hasText: 'rules klotski, metric path, target A' }).waitFor();
    await each.locator('#warnings li', { hasText: '--empty' }).waitFor();
  }
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 1200);
  await page.locator('#text').fill(`empty o\n${text}`);
  await button(page, 'Play this position').click();
  await page.locator('#warnings').waitFor({ state: 'hidden' });
});

test('labels and comments stay text, on the page and in an exported file', async (t) => {
  const text = '; <img src=x onerror=alert(1)>\n<!--<b <b>&</ .\ngoal\n. ? ?';
  const page = await visit(t, { puzzle: 'cubes', text });
  await page.locator('#title', { hasText: '<img src=x' }).waitFor();
  assert.equal(await page.locator('main img, main b').count(), 0);

  const file = join(scratch, 'solution.html');
  execFileSync(fewest, ['solve', 'cubes', '--html', file], { input: text });
  const exported = await visit(t, String(pathToFileURL(file)));
  await verdict(exported, 'shortest', '2 moves');
  await button(exported, 'Play').click();
  await verdict(exported, 'solved', 'In 2 moves');
  assert.equal(await exported.locator('main b').count(), 0);
});

test('a stopped server is reported, and a retry goes on where the user was', async (t) => {
  let own = await startServer('0');
  t.after(() => own.server.kill());
  const stop = () => own.server.kill() && once(own.server, 'exit');
  const restartAndRetry = async () => {
    await verdict(page, 'failed', 'The server does not answer');
    own = await startServer(new URL(own.address).port);
    await page.locator('#retry').click();
  };
  const fields = new URLSearchParams({ puzzle: 'tiles', text: HARD_TILES });
  const page = await visit(t, `${own.address}#${fields}`);
  await verdict(page, 'undecided', 'at least');
  await stop();
  await button(page, 'Solve').click();
  await restartAndRetry();
  await verdict(page, 'searching', 'positions');
  await stop();
  await verdict(page, 'failed', 'The server does not answer');
  await page.keyboard.press('ArrowRight');
  await page.locator('#text').fill('1 2\n0 3');
  await page.locator('#error', { hasText: 'does not answer' }).waitFor();
  await restartAndRetry();
  await played(page, '1');
  await page.locator('#error button').click();
  await page.locator('#editor-status', { hasText: 'Read as' }).waitFor();
});

for (const puzzle of ['cubes', 'gaps', 'tiles', 'blocks']) {
  test(`on a phone, a board of ${puzzle} fits on the screen with its buttons`, async (t) => {
    const page = await visit(t, { puzzle }, PHONE);
    // A real click would let Playwright scroll the page first.
    await button(page, 'Hint').dispatchEvent('click');
    await page.locator('#detail', { hasText: 'Hint' }).waitFor();
    for (const part of ['#stage', '#controls', '#actions', '#verdict']) {
      const { y, height } = await page.locator(part).boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${part} ends at ${y + height}`);
    }
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
  });
}

test('a goal about hidden faces is shown beside what those faces are now', async (t) => {
  const page = await visit(t, { puzzle: 'cubes', text: example('harris.txt') });
  await page.locator('#caption', { hasText: 'bottom face: 0 of 8' }).waitFor();
  const marks = (caption) =>
    page.locator('figure', { hasText: caption }).getByRole('img', { name: 'label M' });
  assert.deepEqual(
    [await marks('bottom, now').count(), await marks('bottom, wanted').count()],
    [0, 8],
  );
  await button(page, 'All faces').click();
  await button(page, /bottom -, back -, left -, row 1, column 2/).click();
  await played(page, 'D');
});

test('an address whose text cannot be read says so, and keeps the text', async (t) => {
  const page = await visit(t, { puzzle: 'tiles', text: '1 2\n3 y' });
  await page.locator('#address-note', { hasText: 'is not a tile' }).waitFor();
  assert.equal(await page.locator('#text').inputValue(), '1 2\n3 y');
});

test('an address with an illegal move opens the game as far as that move', async (t) => {
  const page = await visit(t, { puzzle: 'tiles', text: '1 2\n3 0', moves: '3 9 1' });
  await page.locator('#address-note', { hasText: 'Move 2, 9, is not legal' }).waitFor();
  await played(page, '3');
});

test('the blocks in the picture of the goal lie on their cells', async (t) => {
  const page = await visit(t, { puzzle: 'blocks' });
  const piece = page.locator('#goal .piece').first();
  const [cell, block] = [
    await piece.boundingBox(),
    await piece.locator('rect').first().boundingBox(),
  ];
  assert.ok(Math.abs(block.x - cell.x) < cell.width / 4);
});
