// The editor writes position files of its own, and the server must read each as the same position.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { draftOf, editorOf } from '../src/editor/puzzle-editors.js';
import { address, example, post } from './harness.js';

async function read(puzzle, text) {
  const response = await (await post('read', { puzzle, text })).json();
  assert.equal(response.error, undefined, text);
  assert.equal(response.puzzle, puzzle, text);
  return response;
}

async function checkRoundTrip(puzzle, text) {
  const given = await read(puzzle, text);
  const draft = draftOf(given);
  assert.equal(editorOf(draft).whatIsMissing(draft), undefined, text);
  const written = await read(puzzle, editorOf(draft).write(draft));
  assert.equal(written.standard_text.toUpperCase(), given.standard_text.toUpperCase());
  assert.equal(written.warnings, undefined, text);
}

test('each example of the page on notations is read, with its options as lines, and written', async () => {
  const page = readFileSync(new URL('../../../../docs/notations.md', import.meta.url), 'utf8');
  const puzzles = {
    'Sliding tiles': 'tiles',
    'Rush Hour': 'blocks',
    Klotski: 'blocks',
    Gaps: 'gaps',
  };
  let examples = 0;
  for (const section of page.split('\n## ')) {
    const puzzle = puzzles[section.split('\n')[0]];
    for (const [, rows, options] of puzzle
      ? section.matchAll(/^\|.*?\| `(.*)` \|(.*)\| [\d, ]+ \|$/gm)
      : []) {
      const lines = options
        .replaceAll('`', '')
        .split('--')
        .slice(1)
        .map((option) => `${option.trim()}\n`);
      await checkRoundTrip(puzzle, lines.join('') + rows.replaceAll('`<br>`', '\n'));
      examples++;
    }
  }
  assert.ok(examples >= 30, `${examples} examples`);
});

test('each classic and each kind of rule is written as it was read', async () => {
  const classics = await (await fetch(`${address}api/classics`)).json();
  for (const { puzzle, text } of classics.filter(({ title }) => title !== 'Gap'))
    await checkRoundTrip(puzzle, text);
  for (const [puzzle, text] of [
    ['tiles', `metric slide\n${example('rate-your-mind.txt')}`],
    ['cubes', 'start\n.#.ABC . #\n. WRB #\ngoal\n. .? #\n#? . #'],
    ['gaps', 'rules aisleriot\nredeals 3\nseed 7\n2C -- 3C\n2H 3H --\n-- 2S 3S\n2D 3D --'],
    ['blocks', 'interchangeable\nstart\nABCC\nDD..\ngoal\n...A\n...B'],
    ['blocks', 'gate -\nstart\n######\n#a**b#\n#m**n#\n#cdef#\n#ghij#\n#k..l#\n##--##'],
    ['blocks', 'start\nA . .\ngoal\n. . A'],
    ['blocks', example('traffic.txt')],
  ]) {
    await checkRoundTrip(puzzle, text);
  }
});

test('the goals of tiles have the names that the server gives them', async () => {
  for (const text of ['1 2 3\n4 5 0', '1 2\n3 4\n5 6\n7 0', example('fifteen.txt')]) {
    for (const name of ['snail', 'blank-first', 'blank-last']) {
      const draft = draftOf(await read('tiles', text));
      editorOf(draft).setRule(draft, 'goal', name);
      assert.equal((await read('tiles', editorOf(draft).write(draft))).goal, name);
    }
  }
});
