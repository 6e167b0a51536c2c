// A sequence of positions, and the controls that play it, step through it and jump within it.

import { animate, drawBoard, drawGoal } from './board.js';
import { find, make } from './dom.js';

/** The milliseconds that a move takes, and then the pause before the next one in playback. */
const STEP_TIME = 220;
const PAUSE_TIME = 160;

/** Shows one of a list of frames, the one at index `at`, and animates the moves between them. */
export class Player {
  /** @type {Frame[]} */
  frames = [];
  at = 0;
  /** @type {HTMLElement} */
  board = make('div');
  /** @type {Stage | undefined} */
  #stage;
  /** @type {Animation | undefined} */
  #animation;
  #timer = 0;
  #isPlaying = false;
  #slider = find('slider', HTMLInputElement);
  #onShow;

  /** @param {() => void} onShow Called once a position is drawn and at rest. */
  constructor(onShow) {
    this.#onShow = onShow;
    find('first').onclick = () => this.jump(0);
    find('back').onclick = () => this.jump(this.at - 1);
    find('forward').onclick = () => this.jump(this.at + 1);
    find('play').onclick = () => (this.#isPlaying ? this.pause() : this.play());
    this.#slider.oninput = () => this.jump(this.#slider.valueAsNumber);
  }

  get frame() {
    return this.frames[this.at];
  }

  /** The moves that lead to the position shown. */
  get played() {
    return this.frames.slice(1, this.at + 1).map((frame) => frame.arrival?.move ?? '');
  }

  /**
   * @param {Stage} stage
   * @param {Frame[]} frames
   * @param {number} at
   */
  load(stage, frames, at) {
    this.pause();
    this.#stage = stage;
    find('goal-note').textContent = drawGoal(find('goal'), stage);
    this.at = at;
    this.frames = frames;
    this.#listMoves();
    this.#draw();
  }

  /**
   * Replaces all the frames after the one shown.
   * @param {Frame[]} frames
   */
  continueWith(frames) {
    this.frames = [...this.frames.slice(0, this.at + 1), ...frames];
    this.#listMoves();
    this.#showControls();
  }

  /** @param {number} to */
  jump(to) {
    this.pause();
    this.#go(to);
  }

  play() {
    if (this.at === this.frames.length - 1) this.#go(0);
    this.#setPlaying(true);
    this.#go(this.at + 1);
  }

  pause() {
    this.#setPlaying(false);
  }

  /** Skips to the end of the move that is being animated, if any. */
  finishAnimation() {
    if (this.#animation) this.#draw();
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearTimeout(this.#timer);
    this.#isPlaying = isPlaying;
    find('play').ariaLabel = isPlaying ? 'Pause' : 'Play';
  }

  /**
   * Shows frame number `to`, with an animation if it is next to the one shown.
   * @param {number} to
   */
  #go(to) {
    if (!this.frames[to]) return this.pause();
    this.finishAnimation();
    let path;
    if (to === this.at + 1) path = this.frames[to]?.arrival?.path;
    else if (to === this.at - 1) path = this.frame?.arrival?.path.toReversed();
    this.#animation = path && animate(this.board, path, STEP_TIME);
    this.at = to;
    this.#showControls();
    if (this.#animation) this.#animation.onfinish = () => this.#draw();
    else this.#draw();
  }

  #draw() {
    if (this.#animation) this.#animation.onfinish = null;
    const wait = PAUSE_TIME + (this.#animation ? 0 : 2 * STEP_TIME);
    this.#animation = undefined;
    if (this.#stage && this.frame)
      this.board = drawBoard(find('stage'), this.#stage, this.frame.pieces);
    this.#showControls();
    this.#onShow();
    if (this.#isPlaying) this.#timer = setTimeout(() => this.#go(this.at + 1), wait);
  }

  #listMoves() {
    const items = this.frames.slice(1).map((frame, index) => {
      const attributes = { tabindex: '-1', title: `Move ${index + 1}` };
      const button = make('button', attributes, frame.arrival?.move ?? '');
      button.onclick = () => this.jump(index + 1);
      return make('li', {}, button);
    });
    find('moves').replaceChildren(...items);
  }

  #showControls() {
    const last = this.frames.length - 1;
    Object.assign(this.#slider, { max: last, value: this.at, disabled: last === 0 });
    find('counter').textContent = `${this.at} / ${last}`;
    for (const id of ['first', 'back']) find(id, HTMLButtonElement).disabled = this.at === 0;
    find('forward', HTMLButtonElement).disabled = this.at === last;
    find('play', HTMLButtonElement).disabled = last === 0;
    const list = find('moves');
    list.querySelectorAll('button').forEach((button, index) => {
      button.classList.toggle('unplayed', index >= this.at);
      button.ariaCurrent = String(index + 1 === this.at);
      if (index + 1 === this.at) list.scrollTop = button.offsetTop - list.clientHeight / 2;
    });
  }
}
