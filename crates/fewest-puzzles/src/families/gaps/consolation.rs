//! The line of play that sorts the most cards, in a game that cannot be won.

use fewest::{Budget, Outcome};

use super::layout::Layout;
use super::methods::Solver;
use crate::interface::{Position, Request};

/// The most that can be made of a game that cannot be won.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Consolation {
    /// The line to play.
    pub moves: Vec<String>,
    /// The cards that it leaves sorted.
    pub sorted: usize,
    /// The cards that a win sorts.
    pub of: usize,
    /// Whether no line sorts more.
    pub optimal: bool,
}

impl Position {
    /// The best line short of a win, if this is a position of Gaps.
    pub fn consolation(&self, budget: &Budget) -> Option<Consolation> {
        Some(most_sorted(self.downcast()?, budget))
    }
}

/// Asks for one more sorted card than the best line has, until that is impossible or time runs out.
fn most_sorted(layout: &Layout, budget: &Budget) -> Consolation {
    let request = Request { budget: budget.clone().start_clock(), any: true, ..Request::default() };
    let mut solver = Solver::new(layout);
    let (mut line, mut sorted, mut optimal) = (Vec::new(), layout.sorted(), true);
    while sorted < layout.movable() {
        solver.target = Some(sorted + 1);
        let result = solver.solve(&request);
        if result.moves.is_empty() {
            optimal = result.outcome == Outcome::Unsolvable;
            break;
        }
        let mut end = layout.clone();
        for &step in &result.moves {
            end.make(step).expect("a search makes only legal moves");
        }
        (line, sorted) = (result.moves, end.sorted());
    }
    Consolation { moves: layout.spell(line), sorted, of: layout.movable(), optimal }
}
