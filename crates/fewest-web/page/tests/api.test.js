// Tests of the HTTP API, on a real server.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { HARD_TILES, address, post, running } from './harness.js';

/** @param {Response} response */
async function answer(response) {
  return JSON.parse((await response.text()).trim().split('\n').at(-1));
}

test('a foreign Host or Origin is refused', async () => {
  const { port } = new URL(address);
  for (const [headers, status] of [
    [{ Host: `localhost:${port}`, Origin: `http://localhost:${port}` }, 200],
    [{ Host: `example.com:${port}` }, 403],
    [{ Host: '127.0.0.1' }, 403],
    [{ Origin: 'http://example.com' }, 403],
    [{ Origin: 'null' }, 403],
  ]) {
    const [response] = await once(get(address, { headers }), 'response');
    assert.equal(response.resume().statusCode, status, JSON.stringify(headers));
  }
});

test('a request that is too large or wrong says why', async () => {
  const board = { puzzle: 'tiles', text: '1 2\n0 3' };
  for (const [route, body, status, words] of [
    ['read', { ...board, text: ' '.repeat(270_000) }, 413, '256 KiB'],
    ['read', { puzzle: 'tiles' }, 400, 'missing field `text`'],
    ['read', { ...board, puzzle: 'chess' }, 400, 'no puzzle'],
    ['read', { ...board, position: 0 }, 400, 'no position 0'],
    [
      'read',
      { puzzle: 'cubes', text: '1 1\nE W W\nW Q W\nW W W' },
      400,
      'line 3, column 3, dataset 1',
    ],
    [
      'read',
      {
        puzzle: 'blocks',
        text: `start\nA.B.C.D.\n${'........\n'.repeat(7)}goal\n${'........\n'.repeat(7)}.......A`,
        moves: Array(1000).fill(['AR1', 'AL1']).flat(),
      },
      400,
      'too long to draw',
    ],
    ['solve', { ...board, moves: ['2'] }, 400, 'move 1 is illegal'],
    ['solve', { ...board, time_limit: -1 }, 400, 'negative'],
    ['judge', board, 400, 'not the input of a contest'],
    ['review', { ...board, moves: ['2'] }, 400, 'move 1 is illegal'],
    ['generate', { puzzle: 'tiles', settings: { size: '1x1' } }, 400, 'at least 2x2'],
  ]) {
    const response = await post(route, body);
    const { error } = await response.json();
    assert.deepEqual([response.status, error.includes(words)], [status, true], error);
  }
});

test('every classic has an answer', async () => {
  for (const { puzzle, title, text } of await (await fetch(`${address}api/classics`)).json()) {
    const { status } = await answer(await post('solve', { puzzle, text, any: true }));
    assert.equal(status, title.includes('14–15') ? 'unsolvable' : 'solved', title);
  }
});

test('a search that is stopped by its number still sends an answer', async () => {
  const { body } = await post('solve', { puzzle: 'tiles', text: HARD_TILES });
  const stop = async (search) => (await post('stop', { search })).json();
  let search, last;
  for await (const line of createInterface(Readable.fromWeb(body))) {
    last = JSON.parse(line);
    if (search === undefined) {
      search = last.search;
      assert.deepEqual(await stop(search), { stopped: true });
    }
  }
  assert.equal(last.reason, 'interrupted');
  assert.deepEqual(await stop(search), { stopped: false });
});

test('few searches run at once, and each has a time limit', async () => {
  const text = Array.from({ length: 36 }, (_, cell) => (cell * 11) % 36).join(' ');
  const quick = await answer(await post('solve', { puzzle: 'tiles', text, time_limit: 0.05 }));
  const hard = quick.status === 'gave_up' ? text : text.replace('11 22', '22 11');
  const limited = await answer(
    await post('solve', { puzzle: 'tiles', text: hard, time_limit: 0.05 }),
  );
  assert.equal(limited.reason, 'time');

  const leaving = new AbortController();
  const statuses = [];
  for (let count = 0; count < 12; count++) {
    statuses.push((await post('solve', { puzzle: 'tiles', text: hard }, leaving.signal)).status);
  }
  assert.deepEqual(statuses, [...Array(11).fill(200), 429]);
  await running(3);
  leaving.abort();
  await running(0);
});
