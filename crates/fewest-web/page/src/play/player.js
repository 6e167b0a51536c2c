// A sequence of positions, and the controls that play it, step through it and jump within it.

import { animate, motionOf, reversed } from '../board/animation.js';
import { drawBoard } from '../board/board.js';
import { showGoal } from '../board/goal.js';
import { find, make } from '../dom.js';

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
  /** @type {Stage} */
  stage = { look: 'tiles', rows: 0, columns: 0, walls: [], goal: [] };
  /** @type {{ animation: Animation, motion: Motion } | undefined} */
  #moving;
  #timer = 0;
  #isPlaying = false;
  #slider = find('slider', HTMLInputElement);
  #allFaces = find('all-faces');
  #onShow;
  #inTurn;

  /**
   * @param {(motion?: Motion) => void} onShow Called once a position is drawn and at rest, with the
   *   motion that led to it from the one drawn before, if there is one.
   * @param {(action: () => void) => void} inTurn Runs what a control does after any earlier input.
   */
  constructor(onShow, inTurn = (action) => action()) {
    this.#onShow = onShow;
    this.#inTurn = inTurn;
    find('first').onclick = () => inTurn(() => this.jump(0));
    find('back').onclick = () => inTurn(() => this.jump(this.at - 1));
    find('forward').onclick = () => inTurn(() => this.jump(this.at + 1));
    find('play').onclick = () => (this.#isPlaying ? this.pause() : inTurn(() => this.play()));
    this.#slider.oninput = () => {
      const to = this.#slider.valueAsNumber;
      inTurn(() => this.jump(to));
    };
    this.#allFaces.onclick = () => {
      this.stop();
      this.#allFaces.ariaPressed = String(this.#allFaces.ariaPressed !== 'true');
      this.#draw({ from: [], path: [] });
    };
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
    this.stage = stage;
    this.#allFaces.hidden = stage.look !== 'cubes';
    this.at = at;
    this.frames = frames;
    this.#listMoves();
    this.#draw();
  }

  /**
   * Replaces all the frames after the one at `index`.
   * @param {number} index
   * @param {Frame[]} frames
   */
  replaceAfter(index, frames) {
    this.frames = [...this.frames.slice(0, index + 1), ...frames];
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

  /** Pauses, and skips to the end of the move that is being animated. */
  stop() {
    this.pause();
    this.#finishAnimation();
  }

  /**
   * Shows frame number `to`, which `motion` leads to from what is on the board.
   * @param {number} to
   * @param {Motion | undefined} motion
   * @param {{ isAnimated: boolean }} options
   */
  show(to, motion, { isAnimated }) {
    this.at = to;
    const animation = motion && isAnimated ? animate(this.board, motion, STEP_TIME) : undefined;
    if (!motion || !animation) return this.#draw(motion);
    this.#moving = { animation, motion };
    animation.onfinish = () => this.#finishAnimation();
    this.#showControls();
  }

  #finishAnimation() {
    if (this.#moving) this.#draw(this.#moving.motion);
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
    this.#finishAnimation();
    const [earlier, later] = [Math.min(this.at, to), Math.max(this.at, to)];
    const pieces = this.frames[earlier]?.pieces ?? [];
    const path = later === earlier + 1 ? (this.frames[later]?.arrival?.path ?? []) : [];
    const forward = motionOf(this.stage.look, pieces, path);
    this.show(to, forward && to === earlier ? reversed(forward) : forward, { isAnimated: true });
  }

  /** @param {Motion} [motion] */
  #draw(motion) {
    if (this.#moving) this.#moving.animation.onfinish = null;
    const wait = PAUSE_TIME + (this.#moving ? 0 : 2 * STEP_TIME);
    this.#moving = undefined;
    const { stage, frame: { pieces = [] } = {} } = this;
    const isUnfolded = stage.look === 'cubes' && this.#allFaces.ariaPressed === 'true';
    this.board = drawBoard(find('stage'), stage, pieces, isUnfolded ? 'nets' : stage.look);
    showGoal(stage, pieces);
    this.#showControls();
    this.#onShow(motion);
    clearTimeout(this.#timer);
    if (this.#isPlaying) this.#timer = setTimeout(() => this.#go(this.at + 1), wait);
  }

  #listMoves() {
    const items = this.frames.slice(1).map((frame, index) => {
      const attributes = { tabindex: '-1', title: `Move ${index + 1}` };
      const button = make('button', attributes, frame.arrival?.move ?? '');
      button.onclick = () => this.#inTurn(() => this.jump(index + 1));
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
