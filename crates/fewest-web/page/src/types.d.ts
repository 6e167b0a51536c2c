// The types of what the server sends, which docs/web.md describes, and of what the page shows.

/** A row and a column, from 0. */
type Place = [number, number];
/** Which kind of board and pieces to draw. */
type Look = 'cubes' | 'cards' | 'tiles' | 'blocks';
/** How pieces are drawn. Cubes can also be unfolded into nets, or show just one face. */
type View = Look | 'nets' | 'faces';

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
  gates?: Place[];
  goal: Piece[];
}

/** A move, and the cells at which its piece starts, turns and stops. A redeal has none. */
interface MovePath {
  move: string;
  path: Place[];
}

/** The cells of the pieces that a move displaces, and the path of the first of them. */
interface Motion {
  from: Place[];
  path: Place[];
}

/** One position, with its legal moves and the move that led to it. */
interface Frame {
  pieces: Piece[];
  legal: MovePath[];
  solved: boolean;
  arrival?: MovePath;
  redeals?: number;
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
  problem?: string;
  standard_text: string;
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

/** A position that was reached by playing some moves. */
interface PlayedSource extends Source {
  moves: string[];
}

/** The last line of the response of `/api/solve`. */
type Answer =
  | { status: 'solved'; optimal: boolean; lower_bound?: number; moves: string[] }
  | { status: 'unsolvable'; explanation?: string }
  | { status: 'gave_up'; reason: string; lower_bound: number; explanation?: string };

/** Any earlier line of that response. */
interface Progress {
  status: 'waiting' | 'searching';
  search: number;
  lower_bound: number;
  best?: number;
  states: number;
  seconds: number;
}

/** The response of `/api/review`. */
type Review =
  | { status: 'winning' | 'undecided' | 'lost_from_start' }
  | { status: 'lost'; losing_move: number; instead?: string };

/** The response of `/api/judge`. */
interface JudgeResponse {
  title: string;
  cutoff?: number;
  datasets: { status: Answer['status']; output?: string; length?: number }[];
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
  kind:
    | 'undecided'
    | 'searching'
    | 'solved'
    | 'shortest'
    | 'unproved'
    | 'unsolvable'
    | 'gave-up'
    | 'failed';
  headline: string;
  detail: string;
  /** Repeats the request that failed. */
  retry?: (() => void) | undefined;
}

/** A choice in a form. It has `choices`, as pairs of a value and its wording, or else is typed in. */
interface Field {
  name: string;
  label: string;
  choices?: [string, string][];
  value?: string | undefined;
}
