// The editor of each puzzle, and the step from a position that the server has read to a draft.

import { blocks } from './blocks.js';
import { cubes } from './cubes.js';
import { gaps } from './gaps.js';
import { tiles } from './tiles.js';

/** @type {Record<Look, PuzzleEditor>} */
const EDITORS = { cubes, cards: gaps, tiles, blocks };

/** @param {Draft} draft */
export function editorOf({ stage }) {
  return EDITORS[stage.look];
}

/**
 * @param {ReadResponse} response
 * @param {Frame | undefined} frame The position to take, if not the start.
 */
export function draftOf(response, frame = response.frames[0]) {
  const { puzzle, stage } = response;
  /** @type {Draft} */
  const draft = structuredClone({ puzzle, stage, pieces: frame?.pieces ?? [], settings: {} });
  draft.settings = editorOf(draft).settingsOf(draft, response, frame?.redeals ?? 0);
  editorOf(draft).normalise(draft);
  return draft;
}
