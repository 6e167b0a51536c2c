// The page as a whole. It opens the position that the URL names, and keeps the URL up to date.

import * as api from './api.js';
import { drawBoard } from './board.js';
import { find, make } from './dom.js';
import { Editor } from './editor.js';
import { Game } from './game.js';
import { GeneratorForm } from './generator.js';
import { PUZZLES } from './puzzles.js';
import { showReading } from './verdict.js';

/** The milliseconds to wait before changing the URL, since browsers limit how often it may change. */
const ADDRESS_PAUSE = 350;

const classics = await api.classics();
const loads = new api.LatestTask();
let puzzle = '';
let addressTimer = 0;
const game = new Game(() => {
  clearTimeout(addressTimer);
  const update = () => history.replaceState(null, '', address(game.source, game.player.played));
  addressTimer = setTimeout(update, ADDRESS_PAUSE);
});
const editor = new Editor((text, position) => load({ puzzle, text, position }, []));
const generator = new GeneratorForm((text) => choose({ puzzle, text, position: 1 }));

/**
 * @param {Source} source
 * @param {string[]} moves
 */
function address({ puzzle, text, position }, moves) {
  const fields = new URLSearchParams({ puzzle, text });
  if (position > 1) fields.set('position', String(position));
  if (moves.length > 0) fields.set('moves', moves.join(' '));
  return `#${fields}`;
}

function followAddress() {
  clearTimeout(addressTimer);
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
function choose(source) {
  history.pushState(null, '', address(source, []));
  followAddress();
  scrollTo({ top: 0 });
}

/**
 * @param {Source} source
 * @param {string[]} moves
 */
function load(source, moves) {
  loads.run(
    async (signal) => {
      const response = await api.read({ ...source, moves, skip: 0 }, signal);
      showPuzzle(response.puzzle);
      editor.accept(source.position, response.positions);
      drawBoard(find('draft'), response.stage, response.frames[0]?.pieces ?? []);
      const title =
        classics.find((classic) => classic.text === source.text)?.title ??
        /^\s*;(.{1,80})/.exec(source.text)?.[1] ??
        'Your puzzle';
      find('title').textContent = title;
      document.title = `${title} · Fewest`;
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
  find('how').textContent = about.how;
  find('format').textContent = about.format;
  generator.showFields(name, about);
  find('gallery').replaceChildren(
    ...classics.filter((classic) => classic.puzzle === name).map(galleryCard),
  );
}

/** @param {Classic} classic */
function galleryCard({ puzzle, title, about, text, stage, pieces }) {
  const preview = make('div', { class: 'preview', 'aria-hidden': 'true' });
  drawBoard(preview, stage, pieces);
  const button = make('button', {}, preview, make('span', {}, title), make('small', {}, about));
  button.onclick = () => choose({ puzzle, text, position: 1 });
  return make('li', {}, button);
}

for (const [name, { tab }] of PUZZLES) {
  const button = make('button', { value: name }, tab);
  button.onclick = () => choose({ puzzle: name, text: firstClassic(name), position: 1 });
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
addEventListener('popstate', followAddress);
followAddress();
