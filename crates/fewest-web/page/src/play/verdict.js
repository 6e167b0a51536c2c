// The text beside the board: the title, how the position was read, and what is known about it.

import { counted, find, make } from './dom.js';

const ICONS = {
  undecided: '?',
  searching: '',
  solved: '★',
  shortest: '✓',
  unproved: '≤',
  unsolvable: '✕',
  'gave-up': '!',
};
/** @type {Record<string, string>} */
const REASONS = {
  time: 'The time ran out.',
  memory: 'The memory ran out.',
  max_moves: 'The limit on moves was reached.',
  interrupted: 'The search was cancelled.',
};

/** @param {string} title */
export function showTitle(title) {
  find('title').textContent = title;
  document.title = `${title} · Fewest`;
}

/** @param {Verdict} verdict */
export function showVerdict({ kind, headline, detail }) {
  const box = find('verdict');
  if (box.dataset.kind !== kind) {
    const icon = make('span', { class: 'icon', 'aria-hidden': 'true' }, ICONS[kind]);
    box.replaceChildren(icon, make('strong'), make('small'));
  }
  box.dataset.kind = kind;
  // A screen reader should not read out each report of progress.
  box.ariaBusy = String(kind === 'searching');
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
 * Puts into words the answer for a position that was reached by `played` moves.
 * @param {Answer} answer
 * @param {{ played: number, caveat?: string | undefined }} game
 * @returns {Verdict}
 */
export function verdictFor(answer, { played, caveat }) {
  if (answer.status === 'gave_up') {
    const detail = `${REASONS[answer.reason]} ${atLeast(answer.lower_bound)}`;
    return { kind: 'gave-up', headline: 'Gave up', detail };
  }
  if (answer.status === 'unsolvable') {
    const bySearch = `no sequence of moves reaches the goal${caveat ? ` ${caveat}` : ''}`;
    const detail = `Proved: ${answer.explanation ?? bySearch}.`;
    return { kind: 'unsolvable', headline: 'No solution', detail };
  }
  if (answer.moves.length === 0) {
    const detail = played > 0 ? `In ${counted(played, 'move')}.` : 'This is the goal.';
    return { kind: 'solved', headline: 'Solved', detail };
  }
  const headline = `${counted(answer.moves.length, 'move')}${played > 0 ? ' to go' : ''}`;
  if (answer.optimal) {
    return { kind: 'shortest', headline, detail: 'This is proved to be the shortest solution.' };
  }
  const bound = atLeast(answer.lower_bound ?? 0);
  const detail = `This is a solution, but perhaps not the shortest. ${bound}`;
  return { kind: 'unproved', headline, detail };
}

/**
 * The answer for the position that is reached by the first `moves` moves of a solution.
 * @param {Answer} answer
 * @param {number} moves
 * @returns {Answer}
 */
export function answerAfter(answer, moves) {
  if (answer.status !== 'solved') return answer;
  const lower_bound = (answer.lower_bound ?? 0) - moves;
  return { ...answer, moves: answer.moves.slice(moves), lower_bound };
}
