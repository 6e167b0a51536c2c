//! The methods that rolling cubes hand to the portfolio.
//!
//! Bidirectional search is best when the goals are few and the heuristic is weak, and IDA* when it is
//! the other way about. If any solution will do, a beam search takes turns with them.

use fewest::{
    Budget, Heuristic, IdaStar, MovePruning, Outcome, Reason, Search, SearchResult, Turn,
};

use super::aim::Aim;
use super::goals::Goals;
use super::layout::Layout;
use super::looks::Looks;
use super::tray::{Floor, MAX_WORDS, Position, Tray, words_for};
use crate::grid::Direction;
use crate::interface::Answer;
use crate::interface::{Request, ShortestSolutions};

const FIRST_SHARE: u64 = 1 << 18;
/// A search from the start alone is less likely to succeed, so its share is divided by this.
const FORWARD_SHARE_DIVISOR: u64 = 8;
/// IDA* looks at about this many states in the time that it takes to expand and store one.
const DEPTH_FIRST_PACE: u64 = 6;
const MOST_GOALS: usize = 1 << 22;

pub(super) trait Plan {
    fn solve(&self, request: &Request) -> Answer;

    fn shortest_solutions(
        &self,
        length: u32,
        most: usize,
        budget: &Budget,
    ) -> Result<ShortestSolutions, Reason>;
}

/// Fails with the reason why there is no solution.
pub(super) fn plan(layout: &Layout) -> Result<Box<dyn Plan>, String> {
    let wanted: Vec<_> = layout.goal.iter().filter_map(|spot| spot.cube()).collect();
    let (floor, looks) = (layout.floor(), layout.looks().seen_by(&wanted));
    let goals = Goals::new(layout, &floor, &looks)?;
    Ok(match words_for(&floor, &looks) {
        1 => Box::new(Task::<1>::new(layout, floor, &looks, goals)),
        2 => Box::new(Task::<2>::new(layout, floor, &looks, goals)),
        _ => Box::new(Task::<MAX_WORDS>::new(layout, floor, &looks, goals)),
    })
}

struct Task<const WORDS: usize> {
    aim: Aim<WORDS>,
    start: Position<WORDS>,
    goals: Goals,
}

fn spell(moves: Vec<Direction>) -> Vec<String> {
    moves.into_iter().map(|direction| direction.to_string()).collect()
}

impl<const WORDS: usize> Task<WORDS> {
    fn new(layout: &Layout, floor: Floor, looks: &Looks, goals: Goals) -> Self {
        let tray = Tray::new(floor, looks);
        let start = layout.packed(&tray, looks);
        Self { aim: Aim::new(tray, looks, &goals), start, goals }
    }

    fn is_goal(&self, position: &Position<WORDS>) -> bool {
        position.hole() == self.goals.hole && self.aim.lower_bound(position) == 0
    }

    /// With too many goals to list, it searches from the start, which settles a small tray.
    fn breadth_first(&self, turn: &Turn<Direction>) -> Outcome {
        let share = turn.share(FIRST_SHARE);
        let goals = self.goals.list(&self.aim.tray, (share as usize / 4).min(MOST_GOALS));
        let share = if goals.is_some() { share } else { share / FORWARD_SHARE_DIVISOR };
        let mut search = Search::new().budget(turn.budget().max_states(share));
        let report = match goals {
            Some(goals) => search.bidirectional(&self.aim, [self.start], goals),
            None => search.bfs(&self.aim, [self.start], |at| self.is_goal(at)),
        };
        turn.record(SearchResult::from(&report))
    }

    fn ida_star(&self, turn: &Turn<Direction>) -> Outcome {
        let budget = turn.budget().max_states(turn.share(FIRST_SHARE * DEPTH_FIRST_PACE));
        let pruning = MovePruning::without_reversals(&Direction::INVERSES);
        let search = IdaStar::new(&self.aim).move_pruning(&pruning).at_least(turn.lower_bound());
        let result = search.budget(budget).search(self.aim.cursor(self.start));
        let direction = |step: u8| Direction::ALL[usize::from(step)];
        turn.record(result.map_moves(|steps| steps.into_iter().map(direction).collect()))
    }

    fn beam(&self, turn: &Turn<Direction>) -> Outcome {
        let share = turn.share(FIRST_SHARE);
        let mut search = Search::new().budget(turn.budget().max_states(share));
        let (width, cost) = (share as usize / 256, |at: &_| self.aim.lower_bound(at));
        let report = search.beam(&self.aim, [self.start], |at| self.is_goal(at), width, cost);
        turn.record(SearchResult::from(&report))
    }
}

impl<const WORDS: usize> Plan for Task<WORDS> {
    fn solve(&self, request: &Request) -> Answer {
        let portfolio = request
            .portfolio()
            .at_least(self.aim.lower_bound(&self.start))
            .method(|turn| Some(self.breadth_first(turn)))
            .method(|turn| Some(self.ida_star(turn)))
            .method(|turn| request.any.then(|| self.beam(turn)));
        portfolio.run().map_moves(spell).into()
    }

    fn shortest_solutions(
        &self,
        length: u32,
        most: usize,
        budget: &Budget,
    ) -> Result<ShortestSolutions, Reason> {
        let (aim, mut search) = (&self.aim, Search::new().budget(budget.clone()));
        let is_bound_weak = 2 * aim.lower_bound(&self.start) <= length;
        // Listing the goals must not cost more than searching without them.
        let most_goals = MOST_GOALS.min(1usize.unbounded_shl(length.min(32) / 2));
        let solutions =
            match is_bound_weak.then(|| self.goals.list(&aim.tray, most_goals)).flatten() {
                Some(goals) => search.all_between(aim, [self.start], goals),
                None => search.all_of_length(aim, [self.start], |at| self.is_goal(at), length),
            };
        Ok(ShortestSolutions::default().with(aim, &solutions?, most, spell))
    }
}
