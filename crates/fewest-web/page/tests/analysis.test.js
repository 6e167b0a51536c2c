// Tests of hints, of solving, and of what the page says about a game.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { HARD_TILES, button, example, fewest, played, running, verdict, visit } from './harness.js';

const CARD = 'AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.';
const HARD_BLOCKS = `start
AA.BBCCD
AAEEFGGD
HIIJFKLL
HMMJNKOO
PPQRNSST
UVQRWWXT
UVYY.ZX.
goal
${'........\n'.repeat(5)}......AA\n......AA`;
const HARD_CUBES = `start\n${`${'123654 '.repeat(6)}\n`.repeat(5)}${'123654 '.repeat(5)}.
goal\n${`${'62 '.repeat(6)}\n`.repeat(5)}${'62 '.repeat(5)}.`;

const run = (line, input = '') => String(execFileSync(fewest, line.split(' '), { input }));

/** Leaves the page without a solution until the search that Solve starts has sent one. */
async function makeQuickSearchesGiveUp(page) {
  const answer = { status: 'gave_up', reason: 'time', lower_bound: 0 };
  await page.route('**/api/hint', (route) => route.fulfill({ json: { answer, moves: [] } }));
  await page.route('**/api/solve', (route) => {
    const isQuick = 'time_limit' in route.request().postDataJSON();
    return isQuick ? route.fulfill({ body: `${JSON.stringify(answer)}\n` }) : route.continue();
  });
}

for (const [puzzle, text] of [
  ['tiles', HARD_TILES],
  ['blocks', HARD_BLOCKS],
  ['cubes', HARD_CUBES],
]) {
  test(`a hard board of ${puzzle} gets a hint that is marked as unproved`, async (t) => {
    const page = await visit(t, { puzzle, text });
    await button(page, 'Hint').click();
    await page.locator('#detail', { hasText: 'Hint, not proved best' }).waitFor();
    await page.locator('.piece.hinted.movable').waitFor();
  });
}

test('a hint on a block shows its way and where it lands', async (t) => {
  const page = await visit(t, { puzzle: 'blocks', text: 'A..\n...\ngoal\n...\n..A' });
  await verdict(page, 'shortest', '1 move');
  await page.keyboard.press('h');
  await page.locator('.arrow svg').waitFor();
  assert.equal(await page.locator('.landing:has(.block)').getAttribute('data-at'), '1,2');
});

test('Cancel keeps the best solution so far, and leaving the page ends a search', async (t) => {
  const page = await visit(t, { puzzle: 'tiles', text: HARD_TILES });
  await verdict(page, 'undecided', 'at least');
  await button(page, 'Solve').click();
  await verdict(page, 'searching', 'moves so far');
  const length = parseInt(await page.locator('#headline').textContent());
  await button(page, 'Cancel').click();
  await verdict(page, 'unproved', `${length} moves`);
  await page.locator('#counter', { hasText: `0 / ${length}` }).waitFor();
  await running(0);
  await button(page, 'Solve').click();
  await running(1);
  await page.goto('about:blank');
  await running(0);
});

test('Cancel fetches a solution that only the server has', async (t) => {
  const page = await visit(t, { puzzle: 'gaps', text: run('generate gaps --pysol 1') });
  await makeQuickSearchesGiveUp(page);
  await page.reload();
  await verdict(page, 'undecided', 'Not known yet');
  await button(page, 'Solve').click();
  await verdict(page, 'searching', 'moves so far');
  await button(page, 'Cancel').click();
  await verdict(page, 'unproved', 'moves');
});

test('Cancel says so if nothing has been found', async (t) => {
  const page = await visit(t, { puzzle: 'blocks', text: HARD_BLOCKS });
  await button(page, 'Solve').click();
  await button(page, 'Cancel').click();
  await verdict(page, 'gave-up', 'cancelled');
});

test('the move that lost a game is named, even after a reload', async (t) => {
  const deals = run('generate gaps --rules basic --ranks 6 --winnable --seed 1 --count 30');
  const losing = (deal) => /(\w\w) +losing/.exec(run('solve gaps --hint', deal))?.[1];
  const text = deals.split('\n\n').find(losing);
  const page = await visit(t, { puzzle: 'gaps', text });
  await verdict(page, 'shortest', 'moves');
  const suit = { C: 'clubs', H: 'hearts', S: 'spades', D: 'diamonds' }[losing(text)[1]];
  await button(page, `${losing(text)[0]} of ${suit}`).click();
  await verdict(page, 'unsolvable', `Move 1, ${losing(text)}, lost it. Undo 1 move`);
  await page.locator('#stage .movable').first().click();
  await page.waitForURL(/moves=\w+\+\w+/);
  await page.reload();
  await verdict(page, 'unsolvable', `Move 1, ${losing(text)}, lost it. Undo 2 moves`);
  await page.keyboard.press('z');
  await page.keyboard.press('z');
  await verdict(page, 'shortest', 'moves');
});

test('a lost round is redealt, and the redeal survives a reload and can be undone', async (t) => {
  const text = 'redeals 1\n3C -- 2C\n3H -- 2H\n3S -- 2S\n3D -- 2D';
  const page = await visit(t, { puzzle: 'gaps', text });
  await verdict(page, 'unsolvable', 'No win in this round');
  await button(page, 'Hint').click();
  await page.locator('#redeal.hinted', { hasText: 'Redeal (1)' }).click();
  await page.waitForURL(/moves=redeal/);
  await page.reload();
  await played(page, 'redeal');
  await page.locator('#redeal:disabled', { hasText: 'Redeal (0)' }).waitFor();
  await button(page, 'Undo').click();
  await verdict(page, 'unsolvable', '1 redeal left');
});

test('a rule is changed beside the board, and the moves that it allows are kept', async (t) => {
  const page = await visit(t, { puzzle: 'blocks', moves: 'ND1' });
  await verdict(page, 'shortest', '80 moves to go');
  await page.locator('#rules').getByLabel('One move').selectOption('cell');
  await verdict(page, 'shortest', 'moves to go');
  await page.locator('#reading', { hasText: 'metric cell' }).waitFor();
  await played(page, 'ND1');
  await page.locator('#rules').getByLabel('Rules').selectOption('rush-hour');
  await page.locator('#rules-note', { hasText: 'must be a straight bar' }).waitFor();
  assert.equal(await page.locator('#rules').getByLabel('Rules').inputValue(), 'klotski');
});

test('a change of rules keeps the legal moves, and offers back what it drops', async (t) => {
  const page = await visit(t, { puzzle: 'blocks', text: CARD, moves: 'AR1 PU1 BU1 CL3' });
  await verdict(page, 'shortest', '4 moves to go');
  await page.locator('#rules').getByLabel('Goal').selectOption('drawn');
  await page.locator('#rules-note', { hasText: 'the same goal' }).waitFor();
  await page.locator('#rules').getByLabel('One move').selectOption('cell');
  await page.locator('#rules-note', { hasText: 'Move 4, CL3, is not legal' }).waitFor();
  await played(page, 'AR1 PU1 BU1');
  await page.locator('#rules').getByLabel('One move').selectOption('slide');
  await page.locator('#reading', { hasText: 'metric slide' }).waitFor();
  await button(page, 'after 4 moves').click();
  await played(page, 'AR1 PU1 BU1 CL3');
});

test('a change of rules on one dataset offers the way back to the others', async (t) => {
  const page = await visit(t, { puzzle: 'gaps', text: example('gap.in'), position: '2' });
  await page.locator('#rules').getByLabel('Redeals').selectOption('1');
  await page.locator('#datasets').waitFor({ state: 'hidden' });
  await button(page, 'Back to your game').waitFor();
  assert.equal(await page.locator('#title').textContent(), 'Dataset 2 of 4');
  await button(page, 'Back to your game').click();
  await page.locator('#datasets').waitFor();
});

test('a hint takes the focus from another block', async (t) => {
  const page = await visit(t, { puzzle: 'blocks', text: CARD });
  await verdict(page, 'shortest', '8 moves');
  await page.locator('#stage .piece', { hasText: 'C' }).focus();
  await page.keyboard.press('h');
  await page.locator('#stage .piece.hinted:focus').waitFor();
});
