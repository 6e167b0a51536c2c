// What the server sends: docs/web.md describes it.

/** A row and a column, from 0. */
type Place = [number, number];
type Look = 'cubes' | 'cards' | 'tiles' | 'blocks';

interface Piece {
  at: Place;
  label: string;
  shape?: Place[];
  is_home?: boolean;
}

interface Stage {
  look: Look;
  rows: number;
  columns: number;
  walls: Place[];
  goal: Piece[];
}

interface Motion {
  move: string;
  path: Place[];
}

interface Frame {
  pieces: Piece[];
  legal: Motion[];
  solved: boolean;
  arrival?: Motion;
}

interface Reading {
  puzzle: string;
  positions: number;
  caveat?: string;
  stage: Stage;
  frames: Frame[];
}

/** A text, and which of its positions is meant. */
interface Source {
  puzzle: string;
  text: string;
  position: number;
}

type Answer =
  | { status: 'solved'; optimal: boolean; lower_bound?: number; moves: string[] }
  | { status: 'unsolvable'; explanation?: string }
  | { status: 'gave_up'; reason: string; lower_bound: number };

interface Progress {
  status: 'waiting' | 'searching';
  lower_bound: number;
  best?: number;
  states: number;
  seconds: number;
}

interface Classic {
  puzzle: string;
  title: string;
  about: string;
  text: string;
  stage: Stage;
  pieces: Piece[];
}

interface Verdict {
  kind: 'open' | 'working' | 'solved' | 'shortest' | 'solution' | 'none' | 'gave-up';
  headline: string;
  detail: string;
}
