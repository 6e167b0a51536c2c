// The page as a whole: which position is open, and the address that says so.

import * as api from './api.js';
import { drawBoard } from './board.js';
import { find, make } from './dom.js';
import { Editor } from './editor.js';
import { Game } from './game.js';
import { Maker } from './maker.js';
import { PUZZLES } from './puzzles.js';

/** Browsers limit how often the address may change. */
const ADDRESS_PAUSE = 350;

const classics = await api.classics();
const lane = new api.Lane();
let puzzle = '';
let addressTimer = 0;
const game = new Game(() => {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(
    () => history.replaceState(null, '', address(game.source, game.player.played)),
    ADDRESS_PAUSE,
  );
});
const editor = new Editor((text, position) => load({ puzzle, text, position }, []));
const maker = new Maker((text) => choose({ puzzle, text, position: 1 }));

/**
 * @param {Source} source
 * @param {string[]} moves
 */
function address({ puzzle, text, position }, moves) {
  const fields = {
    puzzle,
    text,
    ...(position > 1 && { position: String(position) }),
    ...(moves.length > 0 && { moves: moves.join(' ') }),
  };
  return `#${new URLSearchParams(fields)}`;
}

function followAddress() {
  clearTimeout(addressTimer);
  const fields = new URLSearchParams(location.hash.slice(1));
  const name = fields.get('puzzle') ?? '';
  showPuzzle(PUZZLES.has(name) ? name : 'cubes');
  const text =
    fields.get('text') ?? classics.find((classic) => classic.puzzle === puzzle)?.text ?? '';
  editor.text = text;
  load(
    { puzzle, text, position: Number(fields.get('position')) || 1 },
    fields.get('moves')?.split(' ') ?? [],
  );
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
  lane.run(
    async (signal) => {
      const reading = await api.read({ ...source, moves, skip: 0 }, signal);
      showPuzzle(reading.puzzle);
      editor.accept(source.position, reading.positions);
      drawBoard(find('draft'), reading.stage, reading.frames[0]?.pieces ?? []);
      const title =
        classics.find((classic) => classic.text === source.text)?.title ??
        /^\s*;(.{1,80})/.exec(source.text)?.[1] ??
        'Your puzzle';
      find('title').textContent = title;
      document.title = `${title} · Fewest`;
      game.open({ ...source, puzzle }, reading);
    },
    (fault) => editor.reject(fault),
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
  maker.offer(name, about);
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
  button.onclick = () =>
    choose({
      puzzle: name,
      text: classics.find((classic) => classic.puzzle === name)?.text ?? '',
      position: 1,
    });
  find('tabs').append(button);
}

addEventListener('keydown', (event) => {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  if (altKey || (target instanceof Element && target.matches('input, select, textarea'))) return;
  if (key === 'z') game.undo();
  else if (ctrlKey || metaKey) return;
  else if (key === 'h') game.hint();
  else if (key.startsWith('Arrow') && scrollY < find('stage').offsetHeight / 2) {
    game.player.settle();
    if (game.hands.push(key)) event.preventDefault();
  }
});
addEventListener('popstate', followAddress);
followAddress();
