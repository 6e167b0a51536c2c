// The section in which a position is entered. It keeps a board and a text in step, and leaves the
// game alone until the user presses Play.

import * as api from '../api.js';
import { button, labelledField, showFailure, toggles } from '../controls.js';
import { DatasetTable } from '../datasets.js';
import { find, make, replaceKeepingFocus } from '../dom.js';
import { readingInWords } from '../play/verdict.js';
import { aboutPuzzle } from '../puzzles.js';
import { recall, remember } from '../storage.js';
import { LatestTask, delay } from '../tasks.js';
import { DraftBoard, edited } from './draft-board.js';
import { emptyDraft } from './draft.js';
import { draftOf, editorOf } from './puzzle-editors.js';
import { TextBox } from './text-box.js';

/** The milliseconds after a change at which the server reads the text. */
const READING_DELAY = 120;
const STALE = 'First correct the text, or start afresh.';
const ABOUT_OPTIONS = 'An option such as --target X is a line “target X” above the board.';

/**
 * What has been entered. If the text was typed, the draft is the last one that could be read.
 * @typedef {{ text: string, position: number, draft: Draft, isTyped: boolean }} Entry
 */

export class Editor {
  /** The puzzle whose tab is open. A text is read as this one, if it can be. */
  #puzzle = '';
  /** The text of the game, which is safe to replace. */
  #textOfGame = '';
  /** @type {Entry} */
  #entry = { text: '', position: 1, draft: emptyDraft('', 'tiles', [0, 0], {}), isTyped: false };
  /** @type {Omit<Workspace, 'draft'>} */
  #selection = { layer: 'start', cursor: [0, 0], tool: '' };
  /** @type {Entry[]} What Undo goes back to. */
  #history = [];
  /** Whether the text has an error, so that an edit of the board would replace it with an older one. */
  #isStale = false;
  #reads = new LatestTask();
  #board = new DraftBoard((edit) => this.#edit(edit));
  #textBox = new TextBox((text) => this.openText(text));
  #datasets = new DatasetTable(find('editor-datasets'), (position) => this.#pick(position));
  #number = find('position-number', HTMLInputElement);
  #onPlay;

  /** @param {(source: Source) => void} onPlay */
  constructor(onPlay) {
    this.#onPlay = onPlay;
    find('apply').onclick = () => this.#read({ thenPlays: true });
    find('undo-edit').onclick = () => {
      const earlier = this.#history.pop();
      if (earlier) this.#show(earlier);
    };
    this.#number.oninput = () => {
      if (this.#number.value && this.#number.validity.valid) this.#pick(this.#number.valueAsNumber);
    };
  }

  /**
   * Shows the position of a game that has just been opened, unless that would replace unplayed work.
   * @param {Source} source
   * @param {Draft} draft
   */
  follow({ puzzle, text, position }, draft) {
    if (puzzle !== this.#puzzle) this.#history = [];
    this.#puzzle = puzzle;
    this.#textOfGame = text;
    /** @type {Entry | undefined} */
    const unplayed = recall(`editor ${puzzle}`);
    const isKept = unplayed && unplayed.text !== text;
    this.#show(isKept ? unplayed : { text, position, draft, isTyped: true });
  }

  /**
   * Replaces what has been entered, in a way that Undo takes back.
   * @param {Draft} draft
   * @param {Source} [source] A text of which `draft` is the position.
   */
  open(draft, source) {
    this.#selection = { layer: 'start', cursor: [0, 0], tool: '' };
    this.#history.push(this.#entry);
    const written = { text: editorOf(draft).write(draft), position: 1, isTyped: false };
    this.#show(
      source
        ? { text: source.text, position: source.position, draft, isTyped: true }
        : { ...written, draft },
    );
  }

  /** @param {Edit} edit */
  #edit(edit) {
    const before = this.#entry.draft;
    const after = this.#isStale ? STALE : edited({ ...this.#selection, draft: before }, edit);
    if (typeof after === 'string') {
      this.#showDraft();
      find('draft-note').textContent = after;
      return;
    }
    const { draft, ...selection } = after;
    const { write } = editorOf(draft);
    this.#selection = selection;
    if (JSON.stringify(draft) === JSON.stringify(before)) return this.#showDraft();
    this.#history.push(this.#entry);
    this.#show({ text: write(draft), position: 1, draft, isTyped: false });
  }

  /**
   * Takes `text` as if it had been typed.
   * @param {string} text
   */
  openText(text) {
    // A run of typing is one step for Undo. The text box has its own undo for the keystrokes.
    if (!this.#entry.isTyped || this.#entry.text === this.#textOfGame)
      this.#history.push(this.#entry);
    this.#show({ ...this.#entry, text, position: 1, isTyped: true });
  }

  /** @param {number} position */
  #pick(position) {
    this.#show({ ...this.#entry, position });
  }

  /** @param {Entry} entry */
  #show(entry) {
    this.#entry = entry;
    this.#isStale &&= entry.isTyped;
    this.#remember();
    this.#textBox.show(entry.text, aboutPuzzle(this.#puzzle).options);
    find('undo-edit', HTMLButtonElement).disabled = this.#history.length === 0;
    this.#showDraft();
    this.#read({ thenPlays: false });
  }

  /** Keeps unplayed work, so that it survives a reload and a visit to another puzzle. */
  #remember() {
    const isUnplayed = this.#entry.text !== this.#textOfGame;
    remember(`editor ${this.#puzzle}`, isUnplayed ? this.#entry : undefined);
    find('unplayed').hidden = !isUnplayed;
  }

  #showDraft() {
    const { draft } = this.#entry;
    const editor = editorOf(draft);
    if (!editor.hasGoalLayer) this.#selection.layer = 'start';
    const workspace = { ...this.#selection, draft };
    const apply = (/** @type {Edit} */ edit) => this.#edit(edit);
    /** @type {Field} */
    const layers = {
      name: 'layer',
      label: 'Layer',
      choices: [
        ['start', 'Start'],
        ['goal', 'Goal'],
      ],
      value: workspace.layer,
    };
    const layerToggles = toggles(layers, (value) =>
      apply((it) => {
        it.layer = value === 'goal' ? 'goal' : 'start';
      }),
    );
    const templates = editor.templates.map(([name, makeDraft]) =>
      button(name, () => {
        const template = makeDraft();
        editor.normalise(template);
        this.open(template);
      }),
    );
    const rules = editor
      .rules(draft)
      .map((field) =>
        labelledField(field, (value) => apply((it) => editor.setRule(it.draft, field.name, value))),
      );
    this.#board.show(workspace);
    find('draft-note').textContent = '';
    replaceKeepingFocus(find('layers'), editor.hasGoalLayer ? [layerToggles] : []);
    replaceKeepingFocus(find('templates'), templates);
    replaceKeepingFocus(find('draft-controls'), editor.controls(workspace, apply));
    replaceKeepingFocus(find('draft-rules'), rules);
  }

  /**
   * Has the server read the text, and shows how it was read or what is wrong with it.
   * @param {{ thenPlays: boolean }} options
   */
  #read({ thenPlays }) {
    const { text, position, draft, isTyped } = this.#entry;
    const missing = isTyped ? undefined : editorOf(draft).whatIsMissing(draft);
    find('apply', HTMLButtonElement).disabled = missing !== undefined;
    this.#reads.stop();
    if (missing) return this.#showStatus('unfinished', undefined, missing);
    const source = { puzzle: isTyped ? this.#puzzle : draft.puzzle, text, position };
    this.#reads.run(
      async (signal) => {
        if (!thenPlays) await delay(READING_DELAY, signal);
        const response = await api.read(source, signal);
        this.#accept(response);
        if (!thenPlays) return;
        remember(`editor ${this.#puzzle}`, undefined);
        this.#onPlay({ ...source, puzzle: response.puzzle });
      },
      (error, retry) => this.#reject(error, retry),
    );
  }

  /** @param {ReadResponse} response */
  #accept(response) {
    const { text, position, draft, isTyped } = this.#entry;
    if (isTyped && JSON.stringify(draftOf(response)) !== JSON.stringify(draft)) {
      this.#entry = { ...this.#entry, draft: draftOf(response) };
      this.#selection = { layer: 'start', cursor: [0, 0], tool: '' };
      this.#remember();
      this.#showDraft();
    }
    const other = response.puzzle === this.#puzzle ? '' : `${aboutPuzzle(response.puzzle).tab}: `;
    const warnings = (response.warnings ?? []).map((warning) =>
      make('p', { class: 'warning' }, warning),
    );
    this.#showStatus('read', response, `Read as ${other}${readingInWords(response)}.`, ...warnings);
    this.#datasets.show({ puzzle: response.puzzle, text, position }, response);
    Object.assign(this.#number, { max: response.positions, value: position });
    find('position-count').textContent = `of ${response.positions}`;
  }

  /** @type {import('../tasks.js').OnError} */
  #reject(error, retry) {
    const message = make('p', { id: 'error' });
    showFailure(message, error, retry);
    if (error.line)
      message.append(
        ' ',
        button('Show', () => this.#textBox.revealError()),
      );
    this.#showStatus('error', undefined, message);
    this.#textBox.markError(error);
  }

  /**
   * @param {'unfinished' | 'read' | 'error'} kind
   * @param {ReadResponse | undefined} response
   * @param {(Node | string)[]} message
   */
  #showStatus(kind, response, ...message) {
    const status = find('editor-status');
    status.dataset.kind = kind;
    status.replaceChildren(...message);
    if (/ --[a-z]/.test(status.textContent)) status.append(make('p', {}, ABOUT_OPTIONS));
    this.#isStale = kind === 'error' && this.#entry.isTyped;
    find('draft').classList.toggle('stale', this.#isStale);
    find('position-picker').hidden = (response?.positions ?? 1) === 1;
    if (!response) this.#datasets.hide();
  }
}
