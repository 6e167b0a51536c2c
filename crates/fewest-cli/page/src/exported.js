// The player alone, in a file that holds its own solution.

import { find } from './dom.js';
import { Player } from './player.js';
import { after, showVerdict, verdictOn } from './verdict.js';

/** @type {Reading & { title: string, answer: Answer }} */
const { title, answer, stage, frames, caveat } = JSON.parse(find('data').textContent);
const player = new Player(() =>
  showVerdict(verdictOn(after(answer, player.at), { played: player.at, caveat })),
);
find('title').textContent = title;
document.title = `${title} · Fewest`;
player.load(stage, frames, 0);
