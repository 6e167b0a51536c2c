// A position being played: moves, hints, solving, and what is known at each step.

import * as api from './api.js';
import { counted, find } from './dom.js';
import { Hands } from './hands.js';
import { Player } from './player.js';
import { after, atLeast, showVerdict, verdictOn } from './verdict.js';

/** For the search that follows each move, unasked. */
const GLANCE_SECONDS = 1.5;
/** @type {Verdict} */
const OPEN = {
  kind: 'open',
  headline: 'Not known yet',
  detail: 'Press Solve for a longer search.',
};

export class Game {
  /** @type {Source} */
  source = { puzzle: '', text: '', position: 1 };
  player = new Player(() => this.#onShow());
  hands = new Hands((motion) => this.#move(motion));
  /** @type {string | undefined} */
  #caveat;
  /** @type {WeakMap<Frame, Answer>} */
  #answers = new WeakMap();
  #reads = new api.Lane();
  #searches = new api.Lane();
  /**
   * The position that is being searched.
   * @type {Frame | undefined}
   */
  #searching;
  #lowerBound = 0;
  #onChange;

  /** @param {() => void} onChange Called when the position shown is another. */
  constructor(onChange) {
    this.#onChange = onChange;
    find('solve').onclick = () => this.#solve();
    find('hint').onclick = () => this.hint();
    find('undo').onclick = () => this.undo();
    find('cancel').onclick = () => {
      this.#endSearch();
      showVerdict(
        verdictOn(
          { status: 'gave_up', reason: 'interrupted', lower_bound: this.#lowerBound },
          { played: 0 },
        ),
      );
    };
  }

  /**
   * @param {Source} source
   * @param {Reading} reading
   */
  open(source, { stage, frames, caveat }) {
    this.#reads.stop();
    [this.source, this.#caveat] = [source, caveat];
    this.player.load(stage, frames, frames.length - 1);
  }

  undo() {
    this.player.jump(this.player.at - 1);
  }

  hint() {
    this.player.pause();
    this.player.settle();
    this.#whenKnown(
      (answer) => answer.status === 'solved' && this.hands.point(answer.moves[0] ?? ''),
      true,
    );
  }

  #solve() {
    this.player.pause();
    this.player.settle();
    this.#whenKnown(
      (answer) =>
        answer.status === 'solved' &&
        this.#extend(answer.moves, () => {
          this.player.frames
            .slice(this.player.at)
            .forEach((frame, moves) => this.#answers.set(frame, after(answer, moves)));
          if (answer.moves.length > 0) this.player.play();
        }),
      false,
    );
  }

  /**
   * Calls `use` with the answer for this position, after a full search unless one is in hand.
   * @param {(answer: Answer) => unknown} use
   * @param {boolean} willAnyDo
   */
  #whenKnown(use, willAnyDo) {
    const known = this.player.frame && this.#answers.get(this.player.frame);
    if (
      known?.status === 'unsolvable' ||
      (known?.status === 'solved' && (known.optimal || willAnyDo))
    ) {
      this.#endSearch();
      this.#show(known);
      use(known);
    } else {
      this.#search(undefined, use);
    }
  }

  /** @param {Motion} motion */
  #move({ move }) {
    const { player } = this;
    const known = player.frame && this.#answers.get(player.frame);
    player.pause();
    if (player.frames[player.at + 1]?.arrival?.move === move) return player.jump(player.at + 1);
    this.#extend([move], () => {
      const next = player.frames[player.at + 1];
      const stillHolds =
        known?.status === 'unsolvable' || (known?.status === 'solved' && known.moves[0] === move);
      if (next && stillHolds) this.#answers.set(next, after(known, 1));
      player.jump(player.at + 1);
    });
  }

  /**
   * Puts `moves` after the position shown.
   * @param {string[]} moves
   * @param {() => void} then
   */
  #extend(moves, then) {
    const { frame, played } = this.player;
    this.#reads.run(
      async (signal) => {
        const { frames } = await api.read(
          { ...this.source, moves: [...played, ...moves], skip: played.length + 1 },
          signal,
        );
        if (frame !== this.player.frame) return;
        this.player.continueWith(frames);
        then();
      },
      (fault) => {
        if (frame) this.hands.offer(this.player.board, frame);
        this.#fail(fault);
      },
    );
  }

  #onShow() {
    const { frame, board, at } = this.player;
    if (!frame) return;
    this.#endSearch();
    this.hands.offer(board, frame);
    find('undo', HTMLButtonElement).disabled = at === 0;
    for (const id of ['hint', 'solve']) find(id, HTMLButtonElement).disabled = frame.solved;
    if (frame.solved) this.#answers.set(frame, { status: 'solved', optimal: true, moves: [] });
    const known = this.#answers.get(frame);
    if (known) this.#show(known);
    else this.#search(GLANCE_SECONDS, () => {});
    this.#onChange();
  }

  /**
   * @param {number | undefined} seconds For a glance; none for the server's own limit.
   * @param {(answer: Answer) => unknown} then
   */
  #search(seconds, then) {
    const { frame, played } = this.player;
    [this.#searching, this.#lowerBound] = [frame, 0];
    if (!seconds) this.#offerCancel(true);
    showVerdict({ kind: 'working', headline: seconds ? 'Looking ahead' : 'Searching', detail: '' });
    this.#searches.run(
      async (signal) => {
        const request = { ...this.source, moves: played, ...(seconds && { time_limit: seconds }) };
        const found = await api.solve(
          request,
          signal,
          (progress) => seconds || this.#showProgress(progress),
        );
        if (!frame || frame !== this.player.frame || frame !== this.#searching) return;
        this.#endSearch();
        if (seconds && found.status === 'gave_up')
          return showVerdict({ ...OPEN, detail: `${atLeast(found.lower_bound)} ${OPEN.detail}` });
        const known = this.#answers.get(frame);
        const isWorse =
          known?.status === 'solved' &&
          (found.status !== 'solved' || found.moves.length > known.moves.length);
        const answer = isWorse ? known : found;
        if (answer.status !== 'gave_up') this.#answers.set(frame, answer);
        this.#show(answer);
        then(answer);
      },
      (fault) => this.#fail(fault),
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
    const [shown, hidden] = isOffered
      ? [find('cancel'), find('solve')]
      : [find('solve'), find('cancel')];
    shown.hidden = false;
    if (document.activeElement === hidden) shown.focus();
    hidden.hidden = true;
  }

  /** @param {Answer} answer */
  #show(answer) {
    const { frames, at } = this.player;
    const verdict = verdictOn(answer, { played: at, caveat: this.#caveat });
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

  /** @param {Error} fault */
  #fail(fault) {
    this.#endSearch();
    showVerdict({ kind: 'gave-up', headline: 'That did not work', detail: fault.message });
  }
}
