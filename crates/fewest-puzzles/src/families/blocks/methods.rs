//! The search methods that sliding blocks give to the portfolio: A* for a board with much empty
//! space, and breadth-first search for a crowded one. Each is compiled for several types of state,
//! and a board uses the smallest that fits.

use fewest::census::{self, Census, Counts};
use fewest::{Budget, Heuristic, Outcome, Reason, Search, SearchResult, SymmetryReduced, Turn};

use super::arrangement::{Arrangement, SortedList};
use super::board::{Board, SlidingPiece};
use super::cell_set::WideCellSet;
use super::placements::Placements;
use super::rules::RUSH_HOUR_GRID;
use super::space::{BlockSpace, PieceMove};
use super::{cars, goals};
use crate::interface::{
    Answer, CensusError, CountRequest, Request, Scope, ShortestSolutions, Solver, moves_to_nearest,
    random_walk,
};
use crate::rng::Rng;

/// A breadth-first search that outgrows this many states starts again as a parallel search, whose
/// partitioned tables also make better use of the processor's cache.
const STATES_ON_ONE_THREAD: u64 = 1 << 19;
/// On a large crowded board A* goes first for this many states, since it finds a short solution at
/// once.
const STATES_FOR_A_STAR: u64 = 1 << 14;
/// To a greedy search, a step toward the goal is worth this many fewer pieces in the way of the next.
const BLOCKING_PIECES_PER_CELL: u32 = 8;

/// The searches of one board, with the type of its states hidden.
pub(super) trait BoardSearch: Solver {
    fn random_walk(&self, distance: u32, rng: &mut Rng) -> Board;

    fn census(&self, census: Census, scope: Scope) -> Result<Counts<Board>, CensusError>;
}

/// The fastest way to solve `board`.
pub(super) fn solver(board: &Board) -> Box<dyn Solver + '_> {
    cars::search(board).unwrap_or_else(|| search(board))
}

pub(super) fn search(board: &Board) -> Box<dyn BoardSearch + '_> {
    search_with(board, Placements::new(board))
}

/// Packs `board` into the smallest type of state that holds its cells, `placements` and pieces.
pub(super) fn search_with(board: &Board, placements: Placements) -> Box<dyn BoardSearch + '_> {
    match (placements.setup.open_cells(), placements.all.len(), board.pieces.len()) {
        (..=64, ..=64, _) => Box::new(PackedBoard::<u64>::new(board, placements)),
        (..=64, ..=128, _) => Box::new(PackedBoard::<u128>::new(board, placements)),
        (..=128, _, ..=16) => Box::new(PackedBoard::<SortedList<16, u128>>::new(board, placements)),
        (_, _, ..=64) => {
            Box::new(PackedBoard::<SortedList<64, WideCellSet>>::new(board, placements))
        }
        _ => Box::new(PackedBoard::<SortedList<256, WideCellSet>>::new(board, placements)),
    }
}

/// A board with its state space, and its start as a state of type `A`.
struct PackedBoard<'a, A: Arrangement> {
    board: &'a Board,
    placements: Placements,
    space: BlockSpace<A>,
    start: A,
}

impl<'a, A: Arrangement> PackedBoard<'a, A> {
    fn new(board: &'a Board, placements: Placements) -> Self {
        let space = BlockSpace::new(&placements);
        let start = A::of(placements.taken(board));
        Self { board, placements, space, start }
    }

    fn format_moves(&self, moves: Vec<PieceMove>) -> Vec<String> {
        let mut board = self.board.clone();
        let anchor = |placement| self.placements.anchor(placement);
        moves.into_iter().map(|[from, to]| board.move_piece(anchor(from), anchor(to))).collect()
    }

    /// Whether over a third of the board is empty. On a more crowded board nearly every move only
    /// makes room, which the heuristic does not count, so A* gains nothing.
    fn is_sparse(&self) -> bool {
        let outside = self.placements.cells_beyond_gates();
        let empty = self.board.empty_cells().saturating_sub(outside);
        3 * empty > self.placements.setup.open_cells() - outside
    }

    /// A piece that could not reach its home even on an empty board.
    fn piece_cut_off_from_home(&self) -> Option<&SlidingPiece> {
        let placement =
            |piece: &_, home| self.placements.find(self.placements.kind_of(piece), home);
        let is_cut_off =
            |piece: &&SlidingPiece| piece.home.is_some_and(|home| placement(piece, home).is_none());
        self.board.pieces.iter().find(is_cut_off)
    }

    fn space_with_heuristic(&self) -> BlockSpace<A> {
        self.space.clone().with_heuristic(&self.placements)
    }

    fn a_star(&self, turn: &Turn<PieceMove>, states: u64) -> Outcome {
        let space = self.space_with_heuristic();
        let mut search = Search::new().budget(turn.budget().max_states(states));
        let report = search.a_star(&space, [self.start], |&at| space.is_goal(at));
        turn.record(SearchResult::from(&report))
    }

    /// Breadth-first search that treats mirror images as one state. On one thread it is
    /// bidirectional if there is only one goal state.
    fn breadth_first(&self, turn: &Turn<PieceMove>, is_parallel: bool) -> Outcome {
        let reduced = SymmetryReduced(self.space.clone().with_mirror(&self.placements));
        let starts = [self.start];
        let is_goal = |&state: &A| self.space.is_goal(state);
        let (outcome, path, states) = if is_parallel {
            let result = census::shortest(&reduced, starts, is_goal, &turn.budget());
            (result.outcome, result.path, result.states)
        } else {
            let states = if self.may_go_parallel(turn) { STATES_ON_ONE_THREAD } else { u64::MAX };
            let mut search = Search::new().budget(turn.budget().max_states(states));
            let report = match self.space.only_goal(self.start) {
                Some(goal) => search.bidirectional(&reduced, starts, [goal]),
                None => search.bfs(&reduced, starts, is_goal),
            };
            (report.outcome(), report.path().unwrap_or_default(), report.states() as u64)
        };
        turn.record(SearchResult::new(outcome, reduced.unfold(self.start, &path).moves, states))
    }

    /// Whether the parallel search suits. It cannot search from both ends, and where a limit on
    /// states stops it would depend on the number of threads.
    fn may_go_parallel(&self, turn: &Turn<PieceMove>) -> bool {
        self.space.only_goal(self.start).is_none() && turn.budget().state_limit().is_none()
    }
}

impl<A: Arrangement> Solver for PackedBoard<'_, A> {
    fn solve(&self, request: &Request) -> Answer {
        if let Some(SlidingPiece { name, .. }) = self.piece_cut_off_from_home() {
            return Answer::impossible(if self.board.setup.is_interchangeable {
                format!("no piece of the shape of {name} could get to its place on an empty board")
            } else {
                format!("{name} could not get home on an empty board")
            });
        }
        let is_large = self.placements.setup.open_cells() > RUSH_HOUR_GRID.cells();
        let portfolio = if self.is_sparse() {
            request.portfolio().method(|turn| turn.is_first().then(|| self.a_star(turn, u64::MAX)))
        } else {
            request
                .portfolio()
                .method(|turn| {
                    (turn.is_first() && is_large).then(|| self.a_star(turn, STATES_FOR_A_STAR))
                })
                .method(|turn| turn.is_first().then(|| self.breadth_first(turn, false)))
                .method(|turn| self.may_go_parallel(turn).then(|| self.breadth_first(turn, true)))
        };
        portfolio.run().map_moves(|moves| self.format_moves(moves)).into()
    }

    fn moves_toward_goal(&self, budget: &Budget) -> Vec<String> {
        let in_cells = self.space.clone().with_heuristic_in_cells(&self.placements);
        let distance = |state: &A| {
            BLOCKING_PIECES_PER_CELL * in_cells.lower_bound(state)
                + in_cells.blocking_pieces(*state)
        };
        self.format_moves(moves_to_nearest(&self.space, &self.start, distance, budget))
    }

    fn shortest_solutions(&self, request: &CountRequest) -> Result<ShortestSolutions, Reason> {
        let space = self.space_with_heuristic();
        let mut search = Search::new().budget(request.budget.clone());
        let solutions = match space.only_goal(self.start).filter(|_| !self.is_sparse()) {
            Some(goal) => search.all_between(&space, [self.start], [goal]),
            None => {
                search.all_of_length(&space, [self.start], |&at| space.is_goal(at), request.length)
            }
        };
        let vacated = |_: &A, [from, _]: PieceMove| vec![self.placements.anchor(from)];
        ShortestSolutions::default().with(
            &space,
            &solutions?,
            request,
            |it| self.format_moves(it),
            vacated,
        )
    }
}

impl<A: Arrangement> BoardSearch for PackedBoard<'_, A> {
    fn census(&self, census: Census, scope: Scope) -> Result<Counts<Board>, CensusError> {
        let starts = match (scope.from_goals, self.piece_cut_off_from_home()) {
            (false, _) => vec![self.start],
            (true, Some(_)) => Vec::new(),
            (true, None) => {
                let empty_cells = self.board.empty_cells();
                goals::all(&self.space, &self.placements, self.start, empty_cells, census.limits())?
            }
        };
        let counts = census.two_way(&self.space, starts)?;
        Ok(counts.map(|far| self.placements.arrange(self.board, far.placements())))
    }

    fn random_walk(&self, distance: u32, rng: &mut Rng) -> Board {
        let end = random_walk(&self.space, self.start, distance, rng);
        self.placements.arrange(self.board, end.placements())
    }
}
