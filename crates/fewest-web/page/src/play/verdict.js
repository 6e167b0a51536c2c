// The text beside the board: the title, how the position was read, and what is known about it.

import { counted, find, make } from '../dom.js';

/** The name of the move that redeals, in Gaps. */
export const REDEAL = 'redeal';

const ICONS = {
  undecided: '?',
  searching: '',
  solved: '★',
  shortest: '✓',
  unproved: '≤',
  unsolvable: '✕',
  'gave-up': '!',
  failed: '!',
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
export function showVerdict({ kind, headline, detail, retry }) {
  const box = find('verdict');
  box.dataset.kind = kind;
  // A screen reader should not read out each report of progress.
  box.ariaBusy = String(kind === 'searching');
  find('verdict-icon').textContent = ICONS[kind];
  find('headline').textContent = headline;
  find('detail').textContent = detail;
  Object.assign(find('retry'), { hidden: !retry, onclick: retry ?? null });
}

/**
 * Shows that a request failed.
 * @param {Error} error
 * @param {() => void} [retry] Given if the server did not answer.
 */
export function showFailedRequest({ message }, retry) {
  const headline = retry ? 'No connection' : 'That did not work';
  showVerdict({ kind: 'failed', headline, detail: message, retry });
}

/** @param {Reading} reading */
export function readingInWords({ rules, metric, target, goal }) {
  return `rules ${rules}, metric ${metric}${target ? `, target ${target}` : ''}, goal ${goal}`;
}

/** @param {Reading} reading */
export function showReading(reading) {
  find('reading').textContent = `Read as ${readingInWords(reading)}.`;
  find('warnings').replaceChildren(...(reading.warnings ?? []).map((it) => make('li', {}, it)));
}

/** @param {number} moves */
export function atLeast(moves) {
  return moves > 0 ? `It takes at least ${counted(moves, 'move')}.` : '';
}

/**
 * Puts into words the answer for a position that was reached by `played` moves. If `redeals` are
 * left, a proof is only about the present round.
 * @param {Answer} answer
 * @param {{ played: number, caveat?: string | undefined, redeals?: number | undefined }} game
 * @returns {Verdict}
 */
export function verdictFor(answer, { played, caveat, redeals }) {
  if (answer.status === 'gave_up') {
    const reason =
      REASONS[answer.reason] ?? `It found that ${answer.explanation ?? 'nothing works'}.`;
    return {
      kind: 'gave-up',
      headline: 'Gave up',
      detail: `${reason} ${atLeast(answer.lower_bound)}`,
    };
  }
  if (answer.status === 'unsolvable' && redeals) {
    const detail = `Sort what you can, and redeal. You have ${counted(redeals, 'redeal')} left.`;
    return { kind: 'unsolvable', headline: 'No win in this round', detail };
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
    const detail = `This is proved to be the shortest solution${redeals ? ' without a redeal' : ''}.`;
    return { kind: 'shortest', headline, detail };
  }
  const more = answer.moves.includes(REDEAL) ? 'It redeals.' : atLeast(answer.lower_bound ?? 0);
  const detail = `This is a solution, but perhaps not the shortest. ${more}`;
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
