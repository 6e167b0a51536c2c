// A position being played. It joins the player, the input and the analysis to the server.

import * as api from '../api.js';
import { motionOf } from '../board/animation.js';
import { endOf, isSamePlace, startOf } from '../board/places.js';
import { find } from '../dom.js';
import { TaskQueue } from '../tasks.js';
import { Analysis } from './analysis.js';
import { joined } from './choose.js';
import { MoveInput } from './input.js';
import { Player } from './player.js';
import { REDEAL, showFailedRequest } from './verdict.js';

/** The most moves of a solution to fetch at once. Solve fetches the next ones when they are due. */
const MOST_MOVES_AHEAD = 500;

export class Game {
  /** @type {Source} */
  source = { puzzle: '', text: '', position: 1 };
  /** @type {ReadResponse | undefined} */
  response;
  #inputs = new TaskQueue(showFailedRequest);
  player = new Player(
    (motion) => this.#onShow(motion),
    (action) => this.#inTurn(action),
  );
  input = new MoveInput(this.player, (input) =>
    this.#inTurn((signal) => input((legalMove, means) => this.#play(legalMove, means, signal))),
  );
  /** @type {Analysis | undefined} */
  #analysis;
  /** @type {Frame | undefined} The position after the last arrow key, whose move the next may extend. */
  #afterArrow;
  #onChange;

  /** @param {() => void} onChange Called when another position is shown. */
  constructor(onChange) {
    this.#onChange = onChange;
    find('solve').onclick = () => this.#solve();
    find('hint').onclick = () => this.hint();
    find('undo').onclick = () => this.undo();
    find('redeal').onclick = () => this.#redeal();
  }

  /**
   * @param {Source} source
   * @param {ReadResponse} response
   */
  open(source, response) {
    this.#inputs.clear();
    this.source = source;
    this.response = response;
    this.player.load(response.stage, response.frames, response.frames.length - 1);
  }

  /** Ends any search, so that no answer to it is shown. */
  stopSearching() {
    this.#analysis?.stop();
  }

  undo() {
    this.#inTurn(() => this.player.jump(this.player.at - 1));
  }

  hint() {
    this.#inTurn(() => {
      if (this.player.frame?.solved) return;
      this.#analysis?.hint((move) => {
        this.input.showHint(move);
        find('redeal').classList.toggle('hinted', move === REDEAL);
      });
    });
  }

  #solve() {
    this.#inTurn(() => {
      const { frame } = this.player;
      this.#analysis?.solve((moves, wasCancelled) =>
        this.#inTurn(async (signal) => {
          if (frame !== this.player.frame || moves.length === 0) return;
          await this.#fetchAfter(this.player.at, moves.slice(0, MOST_MOVES_AHEAD), signal);
          if (!wasCancelled) this.player.play();
        }),
      );
    });
  }

  #redeal() {
    this.#inTurn((signal) => {
      const redeal = this.player.frame?.legal.find(({ move }) => move === REDEAL);
      if (redeal) return this.#play(redeal, 'tap', signal);
      if (this.player.frame?.redeals)
        find('note').textContent = 'Under these rules, a redeal has to wait until no move is left.';
    });
  }

  /**
   * Runs `task` after all the earlier input, on a board that is at rest.
   * @param {import('../tasks.js').Task} task
   */
  #inTurn(task) {
    this.#inputs.add((signal) => {
      this.player.stop();
      return task(signal);
    });
  }

  /**
   * Makes a move. Arrow keys that go on with one slide make one move of it, as the metric does.
   * @param {MovePath} legalMove
   * @param {import('./input.js').Means} means
   * @param {AbortSignal} signal
   */
  async #play(legalMove, means, signal) {
    const { player } = this;
    const { frame, frames, at, stage } = player;
    const motion = motionOf(stage.look, frame?.pieces ?? [], legalMove.path);
    const options = { isAnimated: means !== 'drag' };
    const slide = means === 'arrow' && frame === this.#afterArrow ? frame?.arrival : undefined;
    // A move is on its way, so there will be one to undo.
    find('undo', HTMLButtonElement).disabled = false;
    this.#afterArrow = undefined;
    if (slide && this.#returnsToStart(slide, legalMove))
      return player.show(at - 1, motion, options);

    // A longer slide takes the place of the last move.
    const beforeSlide = frames[at - 1];
    const longerSlide = slide && beforeSlide && joined(stage.look, beforeSlide, slide, legalMove);
    const index = longerSlide ? at - 1 : at;
    const { move } = longerSlide ?? legalMove;
    if (frames[index + 1]?.arrival?.move !== move) await this.#fetchAfter(index, [move], signal);
    if (means === 'arrow') this.#afterArrow = player.frames[index + 1];
    player.show(index + 1, motion, options);
  }

  /**
   * Whether `step` takes a block back to where `slide` began, so that the two make no move at all.
   * @param {MovePath} slide
   * @param {MovePath} step
   */
  #returnsToStart(slide, step) {
    return (
      ['slide', 'path'].includes(this.response?.metric ?? '') &&
      isSamePlace(endOf(slide.path), startOf(step.path)) &&
      isSamePlace(startOf(slide.path), endOf(step.path)) &&
      this.player.stage.look === 'blocks'
    );
  }

  /**
   * Fetches the frames for `moves`, and puts them after the frame at `index`.
   * @param {number} index
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  async #fetchAfter(index, moves, signal) {
    const all = [...this.player.played.slice(0, index), ...moves];
    const { frames } = await api.read({ ...this.source, moves: all, skip: index + 1 }, signal);
    this.player.replaceAfter(index, frames);
  }

  /**
   * Enables the moves of the position just drawn, and shows its answer or starts to find it.
   * @param {Motion | undefined} motion
   */
  #onShow(motion) {
    const { frame, frames, at, played, stage } = this.player;
    if (!frame) return;
    this.input.attach(motion);
    find('undo', HTMLButtonElement).disabled = at === 0;
    for (const id of ['hint', 'solve']) find(id, HTMLButtonElement).disabled = frame.solved;
    Object.assign(find('redeal'), {
      className: '',
      hidden: stage.look !== 'cards',
      disabled: !frame.redeals || frame.solved,
      textContent: `Redeal (${frame.redeals ?? 0})`,
    });
    this.stopSearching();
    const source = { ...this.source, moves: played };
    this.#analysis = new Analysis(source, frames.slice(0, at + 1), this.response?.caveat);
    this.#analysis.lookAhead();
    this.#onChange();
  }
}
