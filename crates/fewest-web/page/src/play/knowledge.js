// What searches have found out about each position of a game, and what follows for later positions.

import { REDEAL, answerAfter } from './verdict.js';

/**
 * @typedef {object} Facts
 * @property {Answer} [answer] If it is `unsolvable`, that is about the present round.
 * @property {string[]} [promising] Moves that lead nearer to the goal, if no solution is known.
 * @property {Review} [review] Which move lost the round.
 */

/** @type {WeakMap<Frame, Facts>} */
const factsOfFrames = new WeakMap();

/**
 * The facts about the last of `frames`, which the caller may add to.
 * @param {Frame[]} frames A game from its start.
 */
export function factsAbout(frames) {
  /** @type {Facts} */
  let facts = {};
  for (const frame of frames) {
    facts = factsOfFrames.get(frame) ?? factsAfter(facts, frame.arrival?.move);
    if (frame.solved) facts.answer = { status: 'solved', optimal: true, moves: [] };
    factsOfFrames.set(frame, facts);
  }
  return facts;
}

/**
 * What still holds after `move`.
 * @param {Facts} facts
 * @param {string | undefined} move
 * @returns {Facts}
 */
function factsAfter({ answer, promising, review }, move) {
  /** @type {Facts} */
  const after = {};
  if (promising && promising[0] === move) after.promising = promising.slice(1);
  if (answer?.status === 'solved' && answer.moves[0] === move) {
    after.answer = answerAfter(answer, 1);
  } else if (answer?.status === 'unsolvable' && move !== REDEAL) {
    Object.assign(after, { answer, review });
  }
  return after;
}

/**
 * Keeps the answer that says more: a solution over anything else, and a shorter over a longer.
 * @param {Facts} facts
 * @param {Answer} found
 */
export function learn(facts, found) {
  const known = facts.answer;
  if (known?.status === 'solved') {
    const isBetter = found.status === 'solved' && found.moves.length <= known.moves.length;
    if (isBetter && !known.optimal) facts.answer = found;
    else if ('lower_bound' in found)
      known.lower_bound = Math.max(known.lower_bound ?? 0, found.lower_bound ?? 0);
  } else if (found.status !== 'gave_up') {
    facts.answer = found;
  }
}

/**
 * The shortest solution that is known.
 * @param {Facts} facts
 */
export function solutionIn({ answer }) {
  return answer?.status === 'solved' ? answer : undefined;
}
