// The searches that the page asks for: after each move, for a hint, and for a solution.

import * as api from '../api.js';
import { counted, find } from '../dom.js';
import { LatestTask, delay } from '../tasks.js';
import { factsAbout, learn, solutionIn } from './knowledge.js';
import { REDEAL, atLeast, showFailedRequest, showVerdict, verdictFor } from './verdict.js';

/** The time limit of the search that runs automatically after each move. */
const LOOKAHEAD_SECONDS = 1.5;
/** The milliseconds before that search starts, so that a quick run of moves starts only one. */
const LOOKAHEAD_DELAY = 60;

/** @type {Verdict} */
const SEARCHING = { kind: 'searching', headline: 'Searching', detail: '' };

/** Searches from one position of a game, and shows the verdict. One search runs at a time. */
export class Analysis {
  #searches = new LatestTask();
  #source;
  #frame;
  #facts;
  #caveat;

  /**
   * @param {PlayedSource} source
   * @param {Frame[]} frames The game as far as the position.
   * @param {string | undefined} caveat
   */
  constructor(source, frames, caveat) {
    this.#source = source;
    this.#frame = frames.at(-1);
    this.#facts = factsAbout(frames);
    this.#caveat = caveat;
  }

  stop() {
    this.#searches.stop();
    offerCancel(undefined);
  }

  /** Shows what is known, after a short search if that is nothing. */
  lookAhead() {
    this.#run(async (signal) => {
      let lowerBound = 0;
      if (!this.#facts.answer) {
        showVerdict(SEARCHING);
        await delay(LOOKAHEAD_DELAY, signal);
        const limits = { time_limit: LOOKAHEAD_SECONDS, present_round_only: true };
        const found = await api.solve({ ...this.#source, ...limits }, signal);
        learn(this.#facts, found);
        if (found.status === 'gave_up') lowerBound = found.lower_bound;
      }
      await this.#review(signal);
      showVerdict(this.#verdict(lowerBound));
    });
  }

  /**
   * Finds a good move within two seconds, and says how much is proved about it.
   * @param {(move: string) => void} onHint
   */
  hint(onHint) {
    this.#run(async (signal) => {
      if (!solutionIn(this.#facts) && !this.#facts.promising?.length) {
        showVerdict(SEARCHING);
        await this.#searchQuickly(signal);
      }
      const solution = solutionIn(this.#facts);
      const move = (solution?.moves ?? this.#facts.promising)?.[0];
      const verdict = this.#verdict(0);
      if (move) {
        const howItWasLost = this.#facts.review?.status === 'lost' ? ` ${verdict.detail}` : '';
        showVerdict({ ...verdict, detail: this.#hintInWords(move) + howItWasLost });
        onHint(move);
      } else {
        showVerdict({ ...verdict, detail: `No good move was found. ${verdict.detail}` });
      }
    });
  }

  /**
   * Searches for the shortest solution until the server's time limit, or until the user cancels.
   * @param {(moves: string[], wasCancelled: boolean) => void} onSolution
   */
  solve(onSolution) {
    this.#run(async (signal) => {
      /** @type {Progress | undefined} */
      let progress;
      let wasCancelled = false;
      const conclude = (/** @type {Answer | undefined} */ found) => {
        this.stop();
        const solution = solutionIn(this.#facts);
        const hasGivenUp = !solution && found?.status === 'gave_up';
        showVerdict(hasGivenUp ? verdictFor(found, { played: 0 }) : this.#verdict(0));
        if (solution) onSolution(solution.moves, wasCancelled);
      };
      const cancel = () => {
        wasCancelled = true;
        const giveUp = () => conclude({ status: 'gave_up', reason: 'interrupted', lower_bound: 0 });
        // Closing the connection would lose a solution that only the server has.
        if (progress?.status !== 'searching') return giveUp();
        api.stop(progress.search, signal).catch(() => signal.aborted || giveUp());
      };
      if (this.#isSettled()) return conclude(undefined);
      offerCancel(cancel);
      showVerdict(SEARCHING);
      // An exact search may find nothing at all, so a quick one goes first.
      if (!this.#facts.answer) await this.#searchQuickly(signal);
      if (this.#isSettled()) return conclude(undefined);
      const present_round_only = solutionIn(this.#facts)?.moves.includes(REDEAL) === false;
      const found = await api.solve({ ...this.#source, present_round_only }, signal, (report) => {
        progress = {
          ...report,
          lower_bound: Math.max(report.lower_bound, progress?.lower_bound ?? 0),
        };
        this.#showProgress(progress);
      });
      learn(this.#facts, found);
      await this.#review(signal);
      conclude(found);
    });
  }

  /** @param {import('../tasks.js').Task} search */
  #run(search) {
    this.stop();
    this.#searches.run(search, (error, retry) => {
      this.stop();
      showFailedRequest(error, retry);
    });
  }

  /** Whether no search could add to the answer. */
  #isSettled() {
    const { answer } = this.#facts;
    if (answer?.status === 'solved') return answer.optimal || answer.moves.includes(REDEAL);
    return answer?.status === 'unsolvable' && !this.#frame?.redeals;
  }

  /** @param {AbortSignal} signal */
  async #searchQuickly(signal) {
    const { answer, moves } = await api.hint(this.#source, signal);
    learn(this.#facts, answer);
    this.#facts.promising = moves;
  }

  /**
   * If the round is lost, finds out which move lost it.
   * @param {AbortSignal} signal
   */
  async #review(signal) {
    if (this.#facts.answer?.status !== 'unsolvable' || this.#facts.review) return;
    const isAtStart = this.#source.moves.length === 0;
    if (!isAtStart) showVerdict(SEARCHING);
    this.#facts.review = isAtStart
      ? { status: 'lost_from_start' }
      : await api.review(this.#source, signal);
  }

  /**
   * @param {number} lowerBound What a search that gave up has proved.
   * @returns {Verdict}
   */
  #verdict(lowerBound) {
    const { answer, review } = this.#facts;
    const { moves } = this.#source;
    const redeals = this.#frame?.redeals;
    if (!answer) {
      const detail = `${redeals ? '' : atLeast(lowerBound)} Press Solve for a longer search.`;
      return { kind: 'undecided', headline: 'Not known yet', detail };
    }
    if (answer.status !== 'unsolvable' || review?.status !== 'lost') {
      return verdictFor(answer, { played: moves.length, caveat: this.#caveat, redeals });
    }
    const move = `Move ${review.losing_move}, ${moves[review.losing_move - 1]},`;
    const undo = `Undo ${counted(moves.length - review.losing_move + 1, 'move')}`;
    const detail = review.instead
      ? `${move} lost it. ${undo} to get back to a position that can be won.`
      : `${move} or an earlier one may have lost it.`;
    const headline = redeals ? 'No longer winnable in this round' : 'No longer winnable';
    return { kind: 'unsolvable', headline, detail };
  }

  /** @param {string} move */
  #hintInWords(move) {
    const solution = solutionIn(this.#facts);
    if (solution?.optimal) return `Hint: ${move}. It begins a shortest solution.`;
    const hint = `Hint, not proved best: ${move}.`;
    if (solution) return `${hint} It begins a solution, but perhaps not the shortest.`;
    if (move === REDEAL) return `${hint} No way to sort more cards was found.`;
    if (this.#source.puzzle === 'gaps') return `${hint} It leads to more sorted cards.`;
    return `${hint} It leads nearer to the goal, but no solution has been found.`;
  }

  /** @param {Progress} progress */
  #showProgress({ status, lower_bound, best = Infinity, states, seconds }) {
    const length = Math.min(best, solutionIn(this.#facts)?.moves.length ?? Infinity);
    const headline = length < Infinity ? `${counted(length, 'move')} so far` : 'Searching';
    const work = `${counted(states, 'position')}, ${seconds.toFixed(0)} s`;
    const detail =
      status === 'waiting'
        ? 'Waiting for another search to end.'
        : `${atLeast(lower_bound)} ${work}`;
    showVerdict({ kind: 'searching', headline, detail });
  }
}

/**
 * Shows the Cancel button in place of the Solve button if there is a way to `cancel`, and otherwise
 * the other way round.
 * @param {(() => void) | undefined} cancel
 */
function offerCancel(cancel) {
  const [shown, hidden] = cancel
    ? [find('cancel'), find('solve')]
    : [find('solve'), find('cancel')];
  find('cancel').onclick = cancel ?? null;
  shown.hidden = false;
  if (document.activeElement === hidden) shown.focus();
  hidden.hidden = true;
}
