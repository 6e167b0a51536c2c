//! The search methods that a large board of cars gives to the portfolio.

use fewest::{Budget, Heuristic, Outcome, Reason, Search, SearchResult, Turn};

use super::space::{CARS_IN_A_WORD, CarMove, CarSpace, MAX_CARS, State};
use super::{action_elimination, novelty};
use crate::families::blocks::board::Board;
use crate::families::blocks::rules::{RUSH_HOUR_GRID, Rules};
use crate::interface::{
    Answer, CountRequest, Request, ShortestSolutions, Solver, moves_to_nearest,
};

/// When any solution will do, the exact search still gets this many states first.
const STATES_BEFORE_ANY: u64 = 1 << 18;

/// The searches of `board`, if it is one that they suit. A board of the usual size is quicker to
/// search breadth-first, and one with a single goal state is quicker to search from both ends.
pub(in crate::families::blocks) fn search(board: &Board) -> Option<Box<dyn Solver + '_>> {
    let setup = &board.setup;
    if setup.rules != Rules::RushHour
        || setup.is_interchangeable
        || setup.open_cells() <= RUSH_HOUR_GRID.cells()
        || board.pieces.iter().all(|piece| piece.home.is_some())
    {
        None
    } else if board.pieces.len() <= 2 * CARS_IN_A_WORD {
        Some(Box::new(CarSearch::<2> { board, space: CarSpace::new(board)? }))
    } else {
        let space = CarSpace::<{ MAX_CARS / CARS_IN_A_WORD }>::new(board)?;
        Some(Box::new(CarSearch { board, space }))
    }
}

/// A board with its state space.
struct CarSearch<'a, const WORDS: usize> {
    board: &'a Board,
    space: CarSpace<WORDS>,
}

impl<const WORDS: usize> CarSearch<'_, WORDS> {
    fn format_moves(&self, moves: Vec<CarMove>) -> Vec<String> {
        let (mut board, mut state) = (self.board.clone(), self.space.start);
        let format = |step: CarMove| {
            let from = self.space.anchor(state, step.car);
            state = state.after(step);
            board.move_piece(from, self.space.anchor(state, step.car))
        };
        moves.into_iter().map(format).collect()
    }

    fn bfida_star(&self, turn: &Turn<CarMove>, states: u64) -> Outcome {
        let space = &self.space;
        let mut search = Search::new().budget(turn.budget().max_states(states));
        let report = search.bfida_star(space, [space.start], |at| space.is_goal(at));
        turn.record(SearchResult::from(&report))
    }

    fn any_solution(&self, turn: &Turn<CarMove>) -> Outcome {
        match novelty::search(&self.space, &turn.budget()) {
            Ok(Some(moves)) => {
                turn.record_unproved(action_elimination::shorten(&self.space, moves))
            }
            Ok(None) => Outcome::gave_up(Reason::Incomplete, 0),
            Err(reason) => Outcome::gave_up(reason, 0),
        }
    }
}

impl<const WORDS: usize> Solver for CarSearch<'_, WORDS> {
    fn solve(&self, request: &Request) -> Answer {
        let is_quick_turn = |turn: &Turn<_>| request.any && turn.is_first();
        let portfolio = request
            .portfolio()
            .method(|turn| is_quick_turn(turn).then(|| self.bfida_star(turn, STATES_BEFORE_ANY)))
            .method(|turn| is_quick_turn(turn).then(|| self.any_solution(turn)))
            .method(|turn| turn.is_first().then(|| self.bfida_star(turn, u64::MAX)));
        portfolio.run().map_moves(|moves| self.format_moves(moves)).into()
    }

    fn moves_toward_goal(&self, budget: &Budget) -> Vec<String> {
        let space = &self.space;
        let distance = |state: &_| space.lower_bound(state);
        self.format_moves(moves_to_nearest(space, &space.start, distance, budget))
    }

    fn shortest_solutions(&self, request: &CountRequest) -> Result<ShortestSolutions, Reason> {
        let space = &self.space;
        let mut search = Search::new().budget(request.budget.clone());
        let solutions =
            search.all_of_length(space, [space.start], |at| space.is_goal(at), request.length)?;
        let vacated = |&state: &State<WORDS>, step: CarMove| vec![space.anchor(state, step.car)];
        ShortestSolutions::default().with(
            space,
            &solutions,
            request,
            |it| self.format_moves(it),
            vacated,
        )
    }
}
