//! The methods that rolling cubes hand to the portfolio.
//!
//! Bidirectional search is best when there are few goal states and the heuristic is weak. IDA* is
//! best when there are many and it is strong. If any solution will do, a beam search takes turns
//! with them.

use fewest::{
    Budget, IdaStar, MovePruning, Outcome, Reason, Search, SearchResult, Turn, with_heuristic,
};

use super::goals::Goals;
use super::heuristic::RollHeuristic;
use super::layout::Layout;
use super::orientation::OrientationClasses;
use super::several_holes;
use super::tray::{Floor, MAX_WORDS, State, Tray, words_for};
use crate::grid::Direction;
use crate::interface::{
    Answer, CountRequest, Request, ShortestSolutions, Solver, moves_to_nearest,
};

/// The number of states that a method may store in its first turn.
const FIRST_SHARE: u64 = 1 << 18;
/// A search from the start alone is less likely to succeed, so its share is divided by this.
const FORWARD_SHARE_DIVISOR: u64 = 8;
/// IDA* looks at about this many states in the time that it takes to expand and store one.
const IDA_STAR_SPEED_RATIO: u64 = 6;
const MAX_GOALS: usize = 1 << 22;

/// Prepares to search `layout` with the narrowest states that fit. If an invariant shows that there
/// is no solution, the error explains why.
pub(super) fn prepare(layout: &Layout) -> Result<Box<dyn Solver + '_>, String> {
    if layout.has_several_holes() {
        return several_holes::prepare(layout);
    }
    let (floor, classes) = (layout.floor(), layout.classes_for_goal());
    let goals = Goals::new(layout, &floor, &classes)?;
    Ok(match words_for(&floor, &classes) {
        1 => Box::new(PackedSearch::<1>::new(layout, floor, classes, goals)),
        2 => Box::new(PackedSearch::<2>::new(layout, floor, classes, goals)),
        _ => Box::new(PackedSearch::<MAX_WORDS>::new(layout, floor, classes, goals)),
    })
}

/// A layout that is ready to be searched, with states of `WORDS` words.
struct PackedSearch<const WORDS: usize> {
    heuristic: RollHeuristic<WORDS>,
    start: State<WORDS>,
    goals: Goals,
}

fn format_moves(moves: Vec<Direction>) -> Vec<String> {
    moves.into_iter().map(|direction| direction.to_string()).collect()
}

impl<const WORDS: usize> PackedSearch<WORDS> {
    fn new(layout: &Layout, floor: Floor, classes: OrientationClasses, goals: Goals) -> Self {
        let tray = Tray::new(floor, classes);
        let start = layout.pack(&tray);
        Self { heuristic: RollHeuristic::new(tray, &goals), start, goals }
    }

    fn is_goal(&self, state: &State<WORDS>) -> bool {
        state.hole() == self.goals.hole && self.heuristic.estimate(state) == 0
    }

    fn goal_states(&self, most: usize) -> Option<Vec<State<WORDS>>> {
        self.goals.list(most, |cubes| self.heuristic.tray.state(self.goals.hole, cubes))
    }

    /// Bidirectional search if the goal states can be listed, and otherwise breadth-first search
    /// from the start, which is enough for a small tray.
    fn breadth_first(&self, turn: &Turn<Direction>) -> Outcome {
        let share = turn.share(FIRST_SHARE);
        let tray = &self.heuristic.tray;
        let goals = self.goal_states((share as usize / 4).min(MAX_GOALS));
        let share = if goals.is_some() { share } else { share / FORWARD_SHARE_DIVISOR };
        let mut search = Search::new().budget(turn.budget().max_states(share));
        let report = match goals {
            Some(goals) => search.bidirectional(tray, [self.start], goals),
            None => search.bfs(tray, [self.start], |at| self.is_goal(at)),
        };
        turn.record(SearchResult::from(&report))
    }

    fn ida_star(&self, turn: &Turn<Direction>) -> Outcome {
        let budget = turn.budget().max_states(turn.share(FIRST_SHARE * IDA_STAR_SPEED_RATIO));
        let pruning = MovePruning::without_reversals(&Direction::INVERSES);
        let search =
            IdaStar::new(&self.heuristic).move_pruning(&pruning).at_least(turn.lower_bound());
        let result = search.budget(budget).search(self.heuristic.cursor(self.start));
        let direction = |step: u8| Direction::ALL[usize::from(step)];
        turn.record(result.map_moves(|steps| steps.into_iter().map(direction).collect()))
    }

    fn beam(&self, turn: &Turn<Direction>) -> Outcome {
        let share = turn.share(FIRST_SHARE);
        let mut search = Search::new().budget(turn.budget().max_states(share));
        let (tray, width) = (&self.heuristic.tray, share as usize / 256);
        let cost = |at: &_| self.heuristic.estimate(at);
        let report = search.beam(tray, [self.start], |at| self.is_goal(at), width, cost);
        turn.record(SearchResult::from(&report))
    }
}

impl<const WORDS: usize> Solver for PackedSearch<WORDS> {
    fn solve(&self, request: &Request) -> Answer {
        let portfolio = request
            .portfolio()
            .at_least(self.heuristic.estimate(&self.start))
            .method(|turn| Some(self.breadth_first(turn)))
            .method(|turn| Some(self.ida_star(turn)))
            .method(|turn| request.any.then(|| self.beam(turn)));
        portfolio.run().map_moves(format_moves).into()
    }

    fn moves_toward_goal(&self, budget: &Budget) -> Vec<String> {
        let distance = |state: &_| self.heuristic.estimate(state) + u32::from(!self.is_goal(state));
        format_moves(moves_to_nearest(&self.heuristic.tray, &self.start, distance, budget))
    }

    fn shortest_solutions(&self, request: &CountRequest) -> Result<ShortestSolutions, Reason> {
        let length = request.length;
        let tray = &self.heuristic.tray;
        let puzzle = &with_heuristic(tray, |at| self.heuristic.estimate(at));
        let mut search = Search::new().budget(request.budget.clone());
        let is_heuristic_weak = 2 * self.heuristic.estimate(&self.start) <= length;
        // Listing the goals must not cost more than searching without them.
        let most_goals = MAX_GOALS.min(1usize.unbounded_shl(length.min(32) / 2));
        let goals = if is_heuristic_weak { self.goal_states(most_goals) } else { None };
        let solutions = match goals {
            Some(goals) => search.all_between(puzzle, [self.start], goals),
            None => search.all_of_length(puzzle, [self.start], |at| self.is_goal(at), length),
        };
        let vacated = |state: &State<WORDS>, direction: Direction| {
            let from = tray.floor.entrances[state.hole()][direction as usize];
            from.map(|from| tray.floor.cells[usize::from(from)]).into_iter().collect()
        };
        ShortestSolutions::default().with(puzzle, &solutions?, request, format_moves, vacated)
    }
}
