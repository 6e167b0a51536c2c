// The script of a page that `fewest solve --html` writes: the player, with a solution built in.

import { find } from './dom.js';
import { Player } from './player.js';
import { answerAfter, showVerdict, verdictFor } from './verdict.js';

/** @type {ReadResponse & { title: string, answer: Answer }} */
const { title, answer, stage, frames, caveat } = JSON.parse(find('data').textContent);
const player = new Player(() =>
  showVerdict(verdictFor(answerAfter(answer, player.at), { played: player.at, caveat })),
);
find('title').textContent = title;
document.title = `${title} · Fewest`;
player.load(stage, frames, 0);
