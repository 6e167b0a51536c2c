// What is known about a position, in words.

import { counted, find, make } from './dom.js';

const SIGNS = {
  open: '?',
  working: '',
  solved: '★',
  shortest: '✓',
  solution: '≤',
  none: '✕',
  'gave-up': '!',
};
const REASONS = new Map(
  Object.entries({
    time: 'The time ran out.',
    memory: 'The memory ran out.',
    max_moves: 'The limit on moves was reached.',
    interrupted: 'The search was cancelled.',
  }),
);

/** @param {Verdict} verdict */
export function showVerdict({ kind, headline, detail }) {
  const box = find('verdict');
  if (box.dataset.kind !== kind) {
    box.replaceChildren(
      make('span', { class: 'sign', 'aria-hidden': 'true' }, SIGNS[kind]),
      make('strong'),
      make('small'),
    );
  }
  box.dataset.kind = kind;
  // A screen reader should not read out each report of progress.
  box.ariaBusy = String(kind === 'working');
  box.querySelector('strong')?.replaceChildren(headline);
  box.querySelector('small')?.replaceChildren(detail);
}

/** @param {Reading} reading */
export function showReading({ rules, metric, target, goal, warnings = [] }) {
  const piece = target ? `, target ${target}` : '';
  find('reading').textContent = `Read as rules ${rules}, metric ${metric}${piece}, goal ${goal}.`;
  find('warnings').replaceChildren(...warnings.map((warning) => make('li', {}, warning)));
}

/** @param {number} moves */
export function atLeast(moves) {
  return moves > 0 ? `It takes at least ${counted(moves, 'move')}.` : '';
}

/**
 * @param {Answer} answer
 * @param {{ played: number, caveat?: string | undefined }} game
 * @returns {Verdict}
 */
export function verdictFor(answer, { played, caveat }) {
  if (answer.status === 'gave_up') {
    return {
      kind: 'gave-up',
      headline: 'Gave up',
      detail: `${REASONS.get(answer.reason)} ${atLeast(answer.lower_bound)}`,
    };
  }
  if (answer.status === 'unsolvable') {
    const proof =
      answer.explanation ?? `no line of play reaches the goal${caveat ? ` ${caveat}` : ''}`;
    return { kind: 'none', headline: 'No solution', detail: `Proved: ${proof}.` };
  }
  const moves = `${counted(answer.moves.length, 'move')}${played > 0 ? ' to go' : ''}`;
  if (answer.moves.length === 0) {
    return {
      kind: 'solved',
      headline: 'Solved',
      detail: played > 0 ? `In ${counted(played, 'move')}.` : 'This is the goal.',
    };
  }
  return answer.optimal
    ? { kind: 'shortest', headline: moves, detail: 'This is proved to be the shortest solution.' }
    : {
        kind: 'solution',
        headline: moves,
        detail: `This is a solution, but perhaps not the shortest. ${atLeast(answer.lower_bound ?? 0)}`,
      };
}

/**
 * The answer for the position that is reached by the first `moves` moves of a solution.
 * @param {Answer} answer
 * @param {number} moves
 * @returns {Answer}
 */
export function answerAfter(answer, moves) {
  if (answer.status !== 'solved') return answer;
  return {
    ...answer,
    moves: answer.moves.slice(moves),
    lower_bound: (answer.lower_bound ?? 0) - moves,
  };
}
