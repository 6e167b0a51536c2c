// The types of what the server sends, which docs/web.md describes, and of what the page shows.

/** A row and a column, from 0. */
type Place = [number, number];
/** Which kind of board and pieces to draw. */
type Look = 'cubes' | 'cards' | 'tiles' | 'blocks';

/** A piece on the board. `is_home` is absent if the goal does not say where it belongs. */
interface Piece {
  at: Place;
  label: string;
  shape?: Place[];
  is_home?: boolean;
}

/** The parts of a puzzle that no move changes: its board and its goal. */
interface Stage {
  look: Look;
  rows: number;
  columns: number;
  walls: Place[];
  goal: Piece[];
}

/** A move, and the cells at which its piece starts, turns and stops. */
interface MovePath {
  move: string;
  path: Place[];
}

/** One position, with its legal moves and the move that led to it. */
interface Frame {
  pieces: Piece[];
  legal: MovePath[];
  solved: boolean;
  arrival?: MovePath;
}

/** How the text of a position was understood. */
interface Reading {
  rules: string;
  metric: string;
  target?: string;
  goal: string;
  warnings?: string[];
}

/** The response of `/api/read`. */
interface ReadResponse extends Reading {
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

/** The last line of the response of `/api/solve`. */
type Answer =
  | { status: 'solved'; optimal: boolean; lower_bound?: number; moves: string[] }
  | { status: 'unsolvable'; explanation?: string }
  | { status: 'gave_up'; reason: string; lower_bound: number };

/** Any earlier line of that response. */
interface Progress {
  status: 'waiting' | 'searching';
  lower_bound: number;
  best?: number;
  states: number;
  seconds: number;
}

/** An entry of the gallery. */
interface Classic {
  puzzle: string;
  title: string;
  about: string;
  text: string;
  stage: Stage;
  pieces: Piece[];
}

/** What is known about the position shown, in the words of the box beside the board. */
interface Verdict {
  /** `solved` is the goal itself, and `unproved` is a solution that may not be the shortest. */
  kind: 'undecided' | 'searching' | 'solved' | 'shortest' | 'unproved' | 'unsolvable' | 'gave-up';
  headline: string;
  detail: string;
}
