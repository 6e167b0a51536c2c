// The types of the editor.

/** A position that is being entered. Unlike one that the server has read, it may be unfinished. */
interface Draft {
  puzzle: string;
  stage: Stage;
  pieces: Piece[];
  /** The choices that the board does not show, such as `rules` and `metric`. */
  settings: Record<string, string>;
  /** The labels of all the tiles, including those that are not on the board. */
  tiles?: string[];
}

/** A draft, and what the user has chosen to work on. */
interface Workspace {
  draft: Draft;
  layer: 'start' | 'goal';
  /** The selected cell. */
  cursor: Place;
  /** What a tap does, or which face of the goal is shown. Each puzzle has its own tools. */
  tool: string;
}

/** Changes a workspace. It may refuse by returning the reason, and its changes are then dropped. */
type Edit = (workspace: Workspace) => string | void;

/** How the positions of one puzzle are entered and written. */
interface PuzzleEditor {
  /** The boards to start from, each with its name. */
  templates: [string, () => Draft][];
  /** The settings of a draft that has been made from a position. */
  settingsOf(draft: Draft, response: ReadResponse, redeals: number): Record<string, string>;
  /** The rules, the metric and the goal, as fields that can be changed. */
  rules(draft: Draft): Field[];
  setRule(draft: Draft, name: string, value: string): void;
  /** Whether the user may draw the goal. */
  hasGoalLayer: boolean;
  /** What is left to do before the draft is a position, if anything. */
  whatIsMissing(draft: Draft): string | undefined;
  /** The position file. */
  write(draft: Draft): string;
  /** What can be done on the board, and the controls for the selected cell. */
  controls(workspace: Workspace, apply: (edit: Edit) => void): Node[];
  /** Called after a cell has been tapped, with the cursor still where it was. */
  tap?(workspace: Workspace, cell: Place): string | void;
  drag(workspace: Workspace, from: Place, to: Place): string | void;
  /** Drags the handle at the corner of the selected piece. */
  resize?(workspace: Workspace, to: Place): string | void;
  remove(workspace: Workspace): string | void;
  /** Brings the rest of a draft into line with a change. */
  normalise(draft: Draft): void;
}
