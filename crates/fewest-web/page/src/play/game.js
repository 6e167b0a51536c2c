// A position being played: moves, hints, solving, and what is known at each step.

import * as api from './api.js';
import { counted, find } from './dom.js';
import { MoveInput } from './input.js';
import { Player } from './player.js';
import { answerAfter, atLeast, showVerdict, verdictFor } from './verdict.js';

/** The time limit of the search that runs automatically after each move. */
const LOOKAHEAD_SECONDS = 1.5;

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

  /** The answer for the position shown, if it has been found. */
  get #knownAnswer() {
    return this.player.frame && this.#answers.get(this.player.frame);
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
    const known = this.#knownAnswer;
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
    const known = this.#knownAnswer;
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

  /** Enables the moves of the position just drawn, and shows its answer or starts to find it. */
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
   * Searches from the position shown, and calls `then` with the answer.
   * @param {number | undefined} seconds The limit of an automatic search. Without it, the server's
   *   own limit applies, and the user sees progress and can cancel.
   * @param {(answer: Answer) => unknown} then
   */
  #search(seconds, then) {
    const { frame, played } = this.player;
    this.#lowerBound = 0;
    if (!seconds) this.#offerCancel(true);
    showVerdict({ kind: 'searching', headline: 'Searching', detail: '' });
    this.#searches.run(
      async (signal) => {
        const request = { ...this.source, moves: played, ...(seconds && { time_limit: seconds }) };
        const found = await api.solve(request, signal, (progress) => {
          if (!seconds) this.#showProgress(progress);
        });
        if (signal.aborted || !frame || frame !== this.player.frame) return;
        this.#endSearch();
        if (seconds && found.status === 'gave_up') {
          const detail = `${atLeast(found.lower_bound)} Press Solve for a longer search.`;
          return showVerdict({ kind: 'undecided', headline: 'Not known yet', detail });
        }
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
    const work = `${counted(states, 'position')}, ${seconds.toFixed(0)} s`;
    let detail = `${atLeast(this.#lowerBound)} ${work}`;
    if (status === 'waiting') detail = 'Waiting for another search to end.';
    showVerdict({ kind: 'searching', headline, detail });
  }

  #endSearch() {
    this.#searches.stop();
    this.#offerCancel(false);
  }

  /**
   * Shows the Cancel button in place of the Solve button, or the other way round.
   * @param {boolean} isOffered
   */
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
    const earlierAnswers = frames.slice(0, at).map((frame) => this.#answers.get(frame));
    const lastWinnable = earlierAnswers.findLastIndex((earlier) => earlier?.status === 'solved');
    if (answer.status === 'unsolvable' && lastWinnable >= 0) {
      const moves = counted(at - lastWinnable, 'move');
      const detail = `Undo ${moves} to get back to a game that can be won.`;
      showVerdict({ kind: 'unsolvable', headline: 'No longer winnable', detail });
    } else {
      showVerdict(verdictFor(answer, { played: at, caveat: this.#caveat }));
    }
  }

  /** @param {Error} error */
  #fail(error) {
    this.#endSearch();
    showVerdict({ kind: 'gave-up', headline: 'That did not work', detail: error.message });
  }
}
