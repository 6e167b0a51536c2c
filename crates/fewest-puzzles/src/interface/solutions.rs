//! Counting and listing the shortest solutions.

use fewest::{Budget, HeuristicCache, Outcome, Puzzle, Reason, Solutions};
use num_bigint::BigUint;

use super::Position;

/// What a caller asks of a count of the shortest solutions.
pub(crate) struct CountRequest<'a> {
    /// The length of a shortest solution, which is known already.
    pub length: u32,
    /// The most solutions to list.
    pub most: usize,
    pub budget: Budget,
    pub heuristics: &'a HeuristicCache,
}

/// The shortest solutions of a position. Two are different if the positions along them are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShortestSolutions {
    count: BigUint,
    is_endless: bool,
    lines: Vec<Vec<String>>,
}

impl ShortestSolutions {
    /// How many there are, in decimal: the number may fit no machine integer. It is `endless` if a
    /// solution can go round a cycle of moves that cost nothing, as in some definition files.
    pub fn count(&self) -> String {
        if self.is_endless { "endless".into() } else { self.count.to_string() }
    }

    /// Solutions that have been counted elsewhere. With no `count`, they are endless.
    pub(crate) fn new(count: Option<BigUint>, lines: Vec<Vec<String>>) -> Self {
        Self { is_endless: count.is_none(), count: count.unwrap_or_default(), lines }
    }

    /// The moves of as many as were asked for.
    pub fn lines(&self) -> &[Vec<String>] {
        &self.lines
    }

    /// Adds `solutions`, and lists their moves until `most` are listed.
    pub(crate) fn with<P: Puzzle>(
        mut self,
        puzzle: &P,
        solutions: &Solutions<P::State>,
        most: usize,
        format_moves: impl Fn(Vec<P::Move>) -> Vec<String>,
    ) -> Self {
        self.count += solutions.count_as::<BigUint>();
        let wanted = solutions.with_moves(puzzle).take(most - self.lines.len());
        self.lines.extend(wanted.map(|solution| format_moves(solution.moves)));
        self
    }
}

impl Position {
    /// Counts the shortest solutions, given the `outcome` of solving, and lists up to `most`.
    ///
    /// # Errors
    /// When a limit is reached, or was reached in solving.
    pub fn shortest_solutions(
        &self,
        outcome: Outcome,
        most: usize,
        budget: &Budget,
    ) -> Result<ShortestSolutions, Reason> {
        match outcome {
            Outcome::Solved(length) => {
                let (budget, heuristics) = (budget.clone().start_clock(), &self.heuristics);
                self.inner.shortest_solutions(&CountRequest { length, most, budget, heuristics })
            }
            Outcome::Unsolvable => Ok(ShortestSolutions::default()),
            Outcome::GaveUp(gave_up) => Err(gave_up.reason),
        }
    }
}
