// The script of a page that `fewest solve --html` writes: the player, with a solution built in.

import { find } from './dom.js';
import { Player } from './play/player.js';
import { answerAfter, showReading, showTitle, showVerdict, verdictFor } from './play/verdict.js';

/** @type {ReadResponse & { title: string, answer: Answer }} */
const data = JSON.parse(find('data').textContent);
const { title, answer, stage, frames, caveat } = data;
const player = new Player(() =>
  showVerdict(verdictFor(answerAfter(answer, player.at), { played: player.at, caveat })),
);
showTitle(title);
showReading(data);
player.load(stage, frames, 0);
