//! The searches of one position, with the type of its packed states hidden.

use fewest::{Budget, Reason};

use super::{Answer, CountRequest, Request, ShortestSolutions};

/// A position that is ready to be searched. A family compiles its searches for several types of
/// state, and hands out the smallest that fits behind this trait.
pub(crate) trait Solver {
    fn solve(&self, request: &Request) -> Answer;

    fn shortest_solutions(&self, request: &CountRequest) -> Result<ShortestSolutions, Reason>;

    fn moves_toward_goal(&self, budget: &Budget) -> Vec<String>;
}
