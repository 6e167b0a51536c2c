// The page as a whole. It opens the position that the URL names, and keeps the URL up to date.

import * as api from './api.js';
import { drawBoard } from './board.js';
import { find, make } from './dom.js';
import { Editor } from './editor.js';
import { Game } from './game.js';
import { GeneratorForm } from './generator.js';
import { PUZZLES } from './puzzles.js';
import { showReading, showTitle } from './verdict.js';

/** The milliseconds to wait before changing the URL, since browsers limit how often it may change. */
const URL_DELAY = 350;

const classics = await api.classics();
const loads = new api.LatestTask();
let puzzle = '';
let urlTimer = 0;
const game = new Game(() => {
  clearTimeout(urlTimer);
  const update = () => history.replaceState(null, '', urlFor(game.source, game.player.played));
  urlTimer = setTimeout(update, URL_DELAY);
});
const editor = new Editor((text, position) => load({ puzzle, text, position }, []));
const generator = new GeneratorForm((text) => navigateTo({ puzzle, text, position: 1 }));

/**
 * The URL fragment that names a position and the moves played from it.
 * @param {Source} source
 * @param {string[]} moves
 */
function urlFor({ puzzle, text, position }, moves) {
  const fields = new URLSearchParams({ puzzle, text });
  if (position > 1) fields.set('position', String(position));
  if (moves.length > 0) fields.set('moves', moves.join(' '));
  return `#${fields}`;
}

/** Opens the position that the URL names, or else the first classic. */
function openUrl() {
  clearTimeout(urlTimer);
  const fields = new URLSearchParams(location.hash.slice(1));
  const name = fields.get('puzzle') ?? '';
  showPuzzle(PUZZLES.has(name) ? name : 'cubes');
  const text = fields.get('text') ?? firstClassic(puzzle);
  const position = Number(fields.get('position')) || 1;
  editor.text = text;
  load({ puzzle, text, position }, fields.get('moves')?.split(' ') ?? []);
}

/** @param {string} name */
function firstClassic(name) {
  return classics.find((classic) => classic.puzzle === name)?.text ?? '';
}

/**
 * Opens a position as a new page of the browser's history.
 * @param {Source} source
 */
function navigateTo(source) {
  history.pushState(null, '', urlFor(source, []));
  openUrl();
  scrollTo({ top: 0 });
}

/**
 * Has the server read a position, and shows either the position or the mistake in its text.
 * @param {Source} source
 * @param {string[]} moves
 */
function load(source, moves) {
  loads.run(
    async (signal) => {
      const response = await api.read({ ...source, moves, skip: 0 }, signal);
      showPuzzle(response.puzzle);
      editor.accept(source.position, response.positions);
      drawBoard(find('editor-preview'), response.stage, response.frames[0]?.pieces ?? []);
      const classic = classics.find(({ text }) => text === source.text);
      const firstComment = /^\s*;(.{1,80})/.exec(source.text)?.[1];
      showTitle(classic?.title ?? firstComment ?? 'Your puzzle');
      showReading(response);
      game.open({ ...source, puzzle }, response);
    },
    (error) => editor.reject(error),
  );
}

/** @param {string} name */
function showPuzzle(name) {
  const about = PUZZLES.get(name);
  if (name === puzzle || !about) return;
  puzzle = name;
  for (const tab of find('tabs').querySelectorAll('button'))
    tab.ariaCurrent = String(tab.value === name);
  find('instructions').textContent = about.instructions;
  find('format').textContent = about.format;
  generator.showFields(name, about);
  const own = classics.filter((classic) => classic.puzzle === name);
  find('gallery').replaceChildren(...own.map(galleryCard));
}

/** @param {Classic} classic */
function galleryCard({ puzzle, title, about, text, stage, pieces }) {
  const preview = make('div', { class: 'preview', 'aria-hidden': 'true' });
  drawBoard(preview, stage, pieces);
  const button = make('button', {}, preview, make('span', {}, title), make('small', {}, about));
  button.onclick = () => navigateTo({ puzzle, text, position: 1 });
  return make('li', {}, button);
}

for (const [name, { tab }] of PUZZLES) {
  const button = make('button', { value: name }, tab);
  button.onclick = () => navigateTo({ puzzle: name, text: firstClassic(name), position: 1 });
  find('tabs').append(button);
}

addEventListener('keydown', (event) => {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  if (altKey || (target instanceof Element && target.matches('input, select, textarea'))) return;
  if (key === 'z') game.undo();
  else if (ctrlKey || metaKey) return;
  else if (key === 'h') game.hint();
  // The arrow keys scroll the page once the board is mostly out of view.
  else if (key.startsWith('Arrow') && scrollY < find('stage').offsetHeight / 2) {
    game.player.finishAnimation();
    if (game.input.moveByArrow(key)) event.preventDefault();
  }
});
addEventListener('popstate', openUrl);
openUrl();
