// A position being played: moves, hints, solving, and what is known at each step.

import * as api from './api.js';
import { counted, find } from './dom.js';
import { MoveInput } from './input.js';
import { Player } from './player.js';
import { answerAfter, atLeast, showVerdict, verdictFor } from './verdict.js';

/** The time limit of the search that runs automatically after each move. */
const LOOKAHEAD_SECONDS = 1.5;
/** @type {Verdict} */
const UNDECIDED = {
  kind: 'open',
  headline: 'Not known yet',
  detail: 'Press Solve for a longer search.',
};

/** Joins the player and the move input to the server, and remembers the answer for each frame. */
export class Game {
  /** @type {Source} */
  source = { puzzle: '', text: '', position: 1 };
  player = new Player(() => this.#onShow());
  input = new MoveInput((legalMove) => this.#move(legalMove));
  /** @type {string | undefined} */
  #caveat;
  /** @type {WeakMap<Frame, Answer>} */
  #answers = new WeakMap();
  #reads = new api.LatestTask();
  #searches = new api.LatestTask();
  /**
   * The position that is being searched.
   * @type {Frame | undefined}
   */
  #searching;
  #lowerBound = 0;
  #onChange;

  /** @param {() => void} onChange Called when another position is shown. */
  constructor(onChange) {
    this.#onChange = onChange;
    find('solve').onclick = () => this.#solve();
    find('hint').onclick = () => this.hint();
    find('undo').onclick = () => this.undo();
    find('cancel').onclick = () => {
      this.#endSearch();
      this.#show({ status: 'gave_up', reason: 'interrupted', lower_bound: this.#lowerBound });
    };
  }

  /**
   * @param {Source} source
   * @param {ReadResponse} response
   */
  open(source, { stage, frames, caveat }) {
    this.#reads.stop();
    this.source = source;
    this.#caveat = caveat;
    this.player.load(stage, frames, frames.length - 1);
  }

  undo() {
    this.player.jump(this.player.at - 1);
  }

  hint() {
    this.#withAnswer({ mustBeShortest: false }, (answer) => {
      if (answer.status === 'solved') this.input.showHint(answer.moves[0] ?? '');
    });
  }

  #solve() {
    this.#withAnswer({ mustBeShortest: true }, (answer) => {
      if (answer.status !== 'solved') return;
      this.#extend(answer.moves, () => {
        const ahead = this.player.frames.slice(this.player.at);
        ahead.forEach((frame, moves) => this.#answers.set(frame, answerAfter(answer, moves)));
        if (answer.moves.length > 0) this.player.play();
      });
    });
  }

  /**
   * Calls `use` with the answer for the position shown. It searches unless that is already known.
   * @param {{ mustBeShortest: boolean }} wanted
   * @param {(answer: Answer) => unknown} use
   */
  #withAnswer({ mustBeShortest }, use) {
    this.player.pause();
    this.player.finishAnimation();
    const known = this.player.frame && this.#answers.get(this.player.frame);
    const isGoodSolution = known?.status === 'solved' && (known.optimal || !mustBeShortest);
    if (known && (isGoodSolution || known.status === 'unsolvable')) {
      this.#endSearch();
      this.#show(known);
      use(known);
    } else {
      this.#search(undefined, use);
    }
  }

  /** @param {MovePath} legalMove */
  #move({ move }) {
    const { player } = this;
    const known = player.frame && this.#answers.get(player.frame);
    player.pause();
    if (player.frames[player.at + 1]?.arrival?.move === move) return player.jump(player.at + 1);
    this.#extend([move], () => {
      const next = player.frames[player.at + 1];
      const stillHolds =
        known?.status === 'unsolvable' || (known?.status === 'solved' && known.moves[0] === move);
      if (next && stillHolds) this.#answers.set(next, answerAfter(known, 1));
      player.jump(player.at + 1);
    });
  }

  /**
   * Fetches the frames for `moves`, and puts them after the position shown.
   * @param {string[]} moves
   * @param {() => void} then
   */
  #extend(moves, then) {
    const { frame, played } = this.player;
    this.#reads.run(
      async (signal) => {
        const request = { ...this.source, moves: [...played, ...moves], skip: played.length + 1 };
        const { frames } = await api.read(request, signal);
        if (frame !== this.player.frame) return;
        this.player.continueWith(frames);
        then();
      },
      (error) => {
        if (frame) this.input.attach(this.player.board, frame);
        this.#fail(error);
      },
    );
  }

  #onShow() {
    const { frame, board, at } = this.player;
    if (!frame) return;
    this.#endSearch();
    this.input.attach(board, frame);
    find('undo', HTMLButtonElement).disabled = at === 0;
    for (const id of ['hint', 'solve']) find(id, HTMLButtonElement).disabled = frame.solved;
    if (frame.solved) this.#answers.set(frame, { status: 'solved', optimal: true, moves: [] });
    const known = this.#answers.get(frame);
    if (known) this.#show(known);
    else this.#search(LOOKAHEAD_SECONDS, () => {});
    this.#onChange();
  }

  /**
   * @param {number | undefined} seconds The limit of an automatic search. Without it, the server's
   *   own limit applies, and the user sees progress and can cancel.
   * @param {(answer: Answer) => unknown} then
   */
  #search(seconds, then) {
    const { frame, played } = this.player;
    this.#searching = frame;
    this.#lowerBound = 0;
    if (!seconds) this.#offerCancel(true);
    showVerdict({ kind: 'working', headline: seconds ? 'Looking ahead' : 'Searching', detail: '' });
    this.#searches.run(
      async (signal) => {
        const request = { ...this.source, moves: played, ...(seconds && { time_limit: seconds }) };
        const found = await api.solve(request, signal, (progress) => {
          if (!seconds) this.#showProgress(progress);
        });
        if (!frame || frame !== this.player.frame || frame !== this.#searching) return;
        this.#endSearch();
        if (seconds && found.status === 'gave_up')
          return showVerdict({
            ...UNDECIDED,
            detail: `${atLeast(found.lower_bound)} ${UNDECIDED.detail}`,
          });
        const known = this.#answers.get(frame);
        const isWorse =
          known?.status === 'solved' &&
          (found.status !== 'solved' || found.moves.length > known.moves.length);
        const answer = isWorse ? known : found;
        if (answer.status !== 'gave_up') this.#answers.set(frame, answer);
        this.#show(answer);
        then(answer);
      },
      (error) => this.#fail(error),
    );
  }

  /** @param {Progress} progress */
  #showProgress({ status, lower_bound, best, states, seconds }) {
    this.#lowerBound = Math.max(this.#lowerBound, lower_bound);
    const headline = best ? `${counted(best, 'move')} so far` : 'Searching';
    const detail = `${atLeast(this.#lowerBound)} ${counted(states, 'position')}, ${seconds.toFixed(0)} s`;
    showVerdict({
      kind: 'working',
      headline,
      detail: status === 'waiting' ? 'Waiting for another search to end.' : detail,
    });
  }

  #endSearch() {
    this.#searches.stop();
    this.#searching = undefined;
    this.#offerCancel(false);
  }

  /** @param {boolean} isOffered */
  #offerCancel(isOffered) {
    const shown = find(isOffered ? 'cancel' : 'solve');
    const hidden = find(isOffered ? 'solve' : 'cancel');
    shown.hidden = false;
    if (document.activeElement === hidden) shown.focus();
    hidden.hidden = true;
  }

  /** @param {Answer} answer */
  #show(answer) {
    const { frames, at } = this.player;
    const verdict = verdictFor(answer, { played: at, caveat: this.#caveat });
    const lastWinnable = frames
      .slice(0, at)
      .findLastIndex((frame) => this.#answers.get(frame)?.status === 'solved');
    if (answer.status === 'unsolvable' && lastWinnable >= 0) {
      const back = counted(at - lastWinnable, 'move');
      showVerdict({
        ...verdict,
        headline: 'No longer winnable',
        detail: `Undo ${back} to get back to a game that can be won.`,
      });
    } else {
      showVerdict(verdict);
    }
  }

  /** @param {Error} error */
  #fail(error) {
    this.#endSearch();
    showVerdict({ kind: 'gave-up', headline: 'That did not work', detail: error.message });
  }
}
