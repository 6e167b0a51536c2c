// The page as a whole. It opens positions, and passes them between the game and the other sections.

import { pushAddress, readAddress, updateAddress } from './address.js';
import * as api from './api.js';
import { showFailure } from './controls.js';
import { DatasetTable } from './datasets.js';
import { counted, find, make } from './dom.js';
import { Editor } from './editor/editor.js';
import { draftOf } from './editor/puzzle-editors.js';
import { showGallery } from './gallery.js';
import { GeneratorForm } from './generator.js';
import { listenToKeys } from './keys.js';
import { Game } from './play/game.js';
import { showFailedRequest, showReading, showTitle } from './play/verdict.js';
import { PUZZLES, aboutPuzzle } from './puzzles.js';
import { showRules } from './rules.js';
import { recall, remember } from './storage.js';
import { LatestTask } from './tasks.js';

/** @type {Classic[]} */
let classics = [];
let puzzle = '';
const loads = new LatestTask();
const generator = new GeneratorForm(navigateTo);
const editor = new Editor(navigateTo);
const datasets = new DatasetTable(find('datasets'), (position) =>
  navigateTo({ ...game.source, position }),
);
const game = new Game(() => {
  updateAddress({ ...game.source, moves: game.player.played });
  generator.noteMove();
});

/** @param {string} name */
function firstClassic(name) {
  return { puzzle: name, text: classics.find((it) => it.puzzle === name)?.text ?? '', position: 1 };
}

/** @param {string} text */
function titleOf(text) {
  const firstSentence = /^\s*;\s*(.{1,80})/.exec(text)?.[1]?.split('. ')[0];
  return classics.find((classic) => classic.text === text)?.title ?? firstSentence ?? 'Your puzzle';
}

/**
 * Opens a game as a new page of the browser's history.
 * @param {Source & { moves?: string[] }} source
 */
function navigateTo({ puzzle, text, position, moves = [] }) {
  generator.stop();
  scrollTo({ top: 0 });
  loads.run(async (signal) => {
    const source = { puzzle, text, position, moves };
    const response = await api.read(source, signal);
    if (isUnfinished()) rememberGame();
    replaceGame(source, response);
  }, showLoadFailure);
}

/**
 * Opens the same start under other rules. It keeps the moves that were played, as far as they are legal.
 * @param {string} text
 */
function changeRules(text) {
  const titled = { puzzle, text: `; ${find('title').textContent}\n${text}`, position: 1 };
  generator.stop();
  loads.run(
    async (signal) => {
      const moves = game.player.played;
      const response = await api.readLegalPart({ ...titled, moves }, signal);
      const kept = moves.slice(0, response.frames.length - 1);
      // The new text has only this position, so the others would be lost too.
      if (kept.length < moves.length || game.response?.positions !== 1) rememberGame();
      replaceGame({ ...titled, moves: kept }, response);
      find('rules-note').textContent = aboutIllegalMove(moves, response);
    },
    (error, retry) =>
      showFailure(find('rules-note'), new Error(error.message.replace(/^line [^:]*: /, '')), retry),
  );
}

/**
 * Says which of `moves` was the first to be left out of `response`, if any was.
 * @param {string[]} moves
 * @param {ReadResponse} response
 */
function aboutIllegalMove(moves, { frames }) {
  const move = moves[frames.length - 1];
  return move ? `Move ${frames.length}, ${move}, is not legal, so the game stops before it.` : '';
}

function isUnfinished() {
  return game.player.played.length > 0 && !game.player.frame?.solved;
}

function rememberGame() {
  remember('earlier game', { ...game.source, moves: game.player.played });
}

/**
 * @param {PlayedSource} source
 * @param {ReadResponse} response
 */
function replaceGame(source, response) {
  pushAddress(source);
  openGame(source, response);
}

/** Opens the game that the address names, or else the first classic. */
function openAddress() {
  const { text, position, moves, ...address } = readAddress();
  const name = PUZZLES.has(address.puzzle) ? address.puzzle : 'cubes';
  generator.stop();
  loads.run(async (signal) => {
    if (classics.length === 0) classics = await api.classics(signal);
    const source = { puzzle: name, text: text ?? firstClassic(name).text, position };
    try {
      const response = await api.readLegalPart({ ...source, moves }, signal);
      openGame(source, response);
      find('address-note').textContent = aboutIllegalMove(moves, response);
    } catch (error) {
      if (!(error instanceof api.ApiError) || error instanceof api.ConnectionError) throw error;
      // The text goes to the editor, where it can be put right.
      openGame(firstClassic(name), await api.read(firstClassic(name), signal));
      editor.openText(source.text);
      find('address-note').textContent =
        `The address could not be opened: ${error.message}. Its text is in the editor below.`;
    }
  }, showLoadFailure);
}

/** @type {import('./tasks.js').OnError} */
function showLoadFailure(error, retry) {
  game.stopSearching();
  showFailedRequest(error, retry);
}

/**
 * @param {Source} given
 * @param {ReadResponse} response
 */
function openGame({ text, position }, response) {
  const source = { puzzle: response.puzzle, text, position };
  showPuzzle(response.puzzle);
  const number = response.problem ? `Dataset ${position}` : `Position ${position}`;
  showTitle(response.positions > 1 ? `${number} of ${response.positions}` : titleOf(text));
  showReading(response);
  showRules(response, changeRules);
  find('address-note').textContent = '';
  datasets.show(source, response);
  game.open(source, response);
  editor.follow(source, draftOf(response));
  offerEarlierGame();
}

/** Shows a button that returns to the last game that was left unfinished, unless that is open. */
function offerEarlierGame() {
  /** @type {PlayedSource | undefined} */
  const earlier = recall('earlier game');
  const isOpen =
    earlier?.text === game.source.text && String(earlier.moves) === String(game.player.played);
  find('resume').hidden = !earlier || isOpen;
  if (!earlier || isOpen) return remember('earlier game', undefined);
  const { text, moves } = earlier;
  const progress = moves.length > 0 ? `, after ${counted(moves.length, 'move')}` : '';
  find('resume').textContent = `Back to your game: ${titleOf(text)}${progress}`;
  find('resume').onclick = () => navigateTo(earlier);
}

/** @param {string} name */
function showPuzzle(name) {
  if (name === puzzle) return;
  puzzle = name;
  for (const tab of find('tabs').querySelectorAll('button'))
    tab.ariaCurrent = String(tab.value === name);
  find('instructions').textContent = aboutPuzzle(name).instructions;
  find('format').textContent = aboutPuzzle(name).format;
  generator.showPuzzle(name);
  showGallery(
    classics.filter((it) => it.puzzle === name),
    ({ text }) => navigateTo({ puzzle: name, text, position: 1 }),
  );
}

for (const [name, { tab }] of PUZZLES) {
  const button = make('button', { value: name }, tab);
  button.onclick = () => navigateTo(firstClassic(name));
  find('tabs').append(button);
}
find('edit').onclick = () => {
  const { response, source, player } = game;
  if (response) editor.open(draftOf(response, player.frame), player.at === 0 ? source : undefined);
  goToEditor();
};
find('enter').onclick = goToEditor;

function goToEditor() {
  find('own-position').scrollIntoView();
  find('draft').focus({ preventScroll: true });
}

listenToKeys(game);
addEventListener('popstate', openAddress);
openAddress();
