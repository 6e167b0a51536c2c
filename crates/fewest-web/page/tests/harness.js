// Starts a real server and a real browser for the tests. The variable FEWEST names the binary, and
// CHROMIUM names the browser if it is not on PATH.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const fewest =
  process.env.FEWEST ?? fileURLToPath(new URL('../../../../target/debug/fewest', import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), 'fewest-'));

const env = { ...process.env, XDG_CACHE_HOME: scratch };
const server = spawn(fewest, ['serve', '--port', '0'], {
  env,
  stdio: ['ignore', 'pipe', 'inherit'],
});
/** @type {string} */
export const address = String(await once(server.stdout, 'data')).trim();

const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
});

after(async () => {
  await browser.close();
  server.kill();
  rmSync(scratch, { recursive: true, force: true });
});

/**
 * Opens a page, and fails the test if it logs an error or loads anything from outside.
 * @param {import('node:test').TestContext} test
 * @param {Record<string, string> | string} where The fields of the address, or a whole URL.
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
export async function visit(test, where, options) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
  /** @type {string[]} */
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on(
    'console',
    (message) => message.text().includes('Security Policy') && errors.push(message.text()),
  );
  page.on('request', (request) => {
    if (![address, 'file:'].some((own) => request.url().startsWith(own)))
      errors.push(request.url());
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(typeof where === 'string' ? where : `${address}#${new URLSearchParams(where)}`);
  return page;
}

/**
 * Waits until the page shows a verdict of this kind that contains `words`.
 * @param {import('playwright-core').Page} page
 * @param {string} kind
 * @param {string} words
 */
export function verdict(page, kind, words) {
  return page.locator(`#verdict[data-kind="${kind}"]`, { hasText: words }).waitFor();
}

/**
 * @param {import('playwright-core').Page} page
 * @param {string} name
 */
export function button(page, name) {
  return page.getByRole('button', { name }).first();
}

/**
 * Waits until the server has `count` searches running.
 * @param {number} count
 */
export async function running(count) {
  for (let tries = 0; tries < 500; tries++) {
    if ((await (await fetch(`${address}api/status`)).json()).running === count) return;
    await new Promise((resume) => setTimeout(resume, 20));
  }
  assert.fail(`the server never had ${count} searches running`);
}
