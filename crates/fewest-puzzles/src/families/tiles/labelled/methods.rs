//! The search methods for states of labels. Bidirectional search, which suits a small board, takes
//! turns with a heuristic search, which suits a large board that is near its goal.

use fewest::census::{Census, Counts, Error};
use fewest::{Budget, Heuristic, HeuristicCache, Outcome, Reason, Search, SearchResult, Turn};

use super::space::{LabelSpace, State};
use crate::families::tiles::board::Board;
use crate::families::tiles::metric::Metric;
use crate::families::tiles::normalised::NormalisedBoard;
use crate::families::tiles::{MAX_CELLS, line_by_line, methods};
use crate::interface::{Answer, CountRequest, Request, ShortestSolutions, Solver, random_walk};
use crate::rng::Rng;

/// The number of states that bidirectional search may expand in its first turn.
const FIRST_SHARE: u64 = 1 << 18;
/// The heuristic search is slower for each state, so its share is divided by this.
const HEURISTIC_SHARE_DIVISOR: u64 = 4;

/// The searches of one board, with the type of its states hidden.
pub(in crate::families::tiles) trait LabelSearch: Solver {
    /// Counts the positions at each distance from the board.
    fn census(&self, census: Census) -> Result<Counts<Board>, Error>;

    /// A board that is likely to be `distance` or more from the goal.
    fn random_walk(&self, distance: u32, rng: &mut Rng, budget: &Budget) -> Board;
}

pub(in crate::families::tiles) fn search<'a>(
    board: &'a Board,
    heuristics: &HeuristicCache,
) -> Box<dyn LabelSearch + 'a> {
    match board.size.cells() {
        ..=16 => Box::new(PackedBoard::<1>::new(board, heuristics)),
        17..=48 => Box::new(PackedBoard::<6>::new(board, heuristics)),
        _ => Box::new(PackedBoard::<{ MAX_CELLS / 8 }>::new(board, heuristics)),
    }
}

/// A board with its state space, and its start as a state of `WORDS` words.
struct PackedBoard<'a, const WORDS: usize> {
    board: &'a Board,
    heuristics: HeuristicCache,
    space: LabelSpace<WORDS>,
    start: State<WORDS>,
}

impl<'a, const WORDS: usize> PackedBoard<'a, WORDS> {
    fn new(board: &'a Board, heuristics: &HeuristicCache) -> Self {
        let start = LabelSpace::state(&board.labels(&board.tiles));
        Self { board, heuristics: heuristics.clone(), space: LabelSpace::new(board), start }
    }

    fn bidirectional(&self, turn: &Turn<usize>) -> Outcome {
        let mut search = Search::new().budget(turn.budget().max_states(turn.share(FIRST_SHARE)));
        turn.record(SearchResult::from(&search.bidirectional(
            &self.space,
            [self.start],
            [self.space.goal],
        )))
    }

    fn bfida_star(&self, turn: &Turn<usize>) -> Outcome {
        let share = turn.share(FIRST_SHARE / HEURISTIC_SHARE_DIVISOR);
        let mut search = Search::new().budget(turn.budget().max_states(share));
        let report = search.bfida_star(&self.space, [self.start], |at| *at == self.space.goal);
        turn.record(SearchResult::from(&report))
    }

    /// Solves the board as if its tiles were all different and moved one at a time.
    fn any_solution(&self, turn: &Turn<usize>) -> Outcome {
        let request =
            Request { budget: turn.budget().max_moves(u32::MAX), any: true, ..Request::default() };
        let found = methods::search(std::slice::from_ref(self.board), &request, &self.heuristics);
        turn.record_unproved(self.in_own_metric(found.moves))
    }

    /// Takes the cells that the blank passes through. In the slide metric, it joins the moves along
    /// one line.
    fn in_own_metric(&self, cells: Vec<usize>) -> Vec<usize> {
        if self.board.metric == Metric::Tile {
            return cells;
        }
        let mut corners = vec![self.space.blank(&self.start)];
        for cell in cells {
            if let [.., before, _] = corners[..]
                && self.board.size.are_in_line(before, cell)
            {
                corners.pop();
            }
            if corners.last() != Some(&cell) {
                corners.push(cell);
            }
        }
        corners.split_off(1)
    }
}

impl<const WORDS: usize> Solver for PackedBoard<'_, WORDS> {
    fn solve(&self, request: &Request) -> Answer {
        let portfolio = request
            .portfolio()
            .at_least(self.space.lower_bound(&self.start))
            .method(|turn| Some(self.bidirectional(turn)))
            .method(|turn| Some(self.bfida_star(turn)))
            .method(|turn| (request.any && turn.is_first()).then(|| self.any_solution(turn)));
        portfolio.run().map_moves(|cells| self.board.format_moves(cells)).into()
    }

    fn moves_toward_goal(&self, budget: &Budget) -> Vec<String> {
        if !self.board.is_solvable() {
            return Vec::new();
        }
        let start = NormalisedBoard::new(self.board);
        let steps = line_by_line::solve(start.geometry, &start.tiles, budget).unwrap_or_default();
        self.board.format_moves(self.in_own_metric(start.cells_of_blank(steps)))
    }

    fn shortest_solutions(&self, request: &CountRequest) -> Result<ShortestSolutions, Reason> {
        let (space, goal) = (&self.space, self.space.goal);
        let mut search = Search::new().budget(request.budget.clone());
        let is_heuristic_weak = 4 * space.lower_bound(&self.start) <= 3 * request.length;
        let solutions = if is_heuristic_weak {
            search.all_between(space, [self.start], [goal])
        } else {
            search.all_of_length(space, [self.start], |at| *at == goal, request.length)
        };
        let vacated =
            |state: &_, cell| self.board.size.cells_toward(space.blank(state), cell).collect();
        ShortestSolutions::default().with(
            space,
            &solutions?,
            request,
            |it| self.board.format_moves(it),
            vacated,
        )
    }
}

impl<const WORDS: usize> LabelSearch for PackedBoard<'_, WORDS> {
    fn census(&self, census: Census) -> Result<Counts<Board>, Error> {
        let counts = census.two_way(&self.space, [self.start])?;
        Ok(counts.map(|state| self.board.with_labels(&self.space.labels(&state))))
    }

    fn random_walk(&self, distance: u32, rng: &mut Rng, budget: &Budget) -> Board {
        let end = random_walk(&self.space, self.space.goal, distance, rng, budget);
        self.board.with_labels(&self.space.labels(&end))
    }
}
