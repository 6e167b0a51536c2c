//! One search of a layout, and what it found.

use fewest::{Bounded, Budget, ByKey, Outcome, Report, Search};

use super::SUITS;
use super::board::LARGE;
use super::card::Step;
use super::layout::MAX_RANKS;
use super::position::Position;
use super::pruned::Pruned;

pub(super) type Game = Pruned<LARGE>;

pub(super) struct Attempt {
    pub outcome: Outcome,
    /// A beam can have one without proving it the shortest.
    pub win: Option<Vec<Step>>,
    pub states: usize,
}

impl Attempt {
    pub fn bfs(game: &Game, budget: Budget) -> Self {
        let mut search = Search::packed().budget(budget);
        Self::of(game, &search.bfs(game, [game.deal.start()], |&at| game.is_won(at)))
    }

    pub fn a_star(game: &Game, budget: Budget) -> Self {
        let mut search = Search::packed().budget(budget);
        Self::of(game, &search.a_star(game, [game.deal.start()], |&at| game.is_won(at)))
    }

    pub fn beam(game: &Game, budget: Budget, width: usize) -> Self {
        let (mut search, start) = (Search::packed().budget(budget), [game.deal.start()]);
        Self::of(
            game,
            &search.beam(game, start, |&at| game.is_won(at), width, |&at| cost(game, at)),
        )
    }

    fn of(game: &Game, report: &Report<Game, ByKey>) -> Self {
        let steps = |shifts: Vec<_>| shifts.into_iter().map(|it| game.deal.step(it)).collect();
        Self {
            outcome: at_least(report.outcome(), game.lower_bound(&game.deal.start())),
            win: report.solution().map(|solution| steps(solution.moves)),
            states: report.states(),
        }
    }
}

/// How little a beam should want a position. A move that is asleep leaves a gap idle, and keeping
/// few of those also keeps the beam from filling with one line of play in many orders. The weights
/// were tuned on random deals.
fn cost(game: &Game, position: Position<LARGE>) -> u32 {
    let unsorted = (SUITS * MAX_RANKS - game.deal.sorted(position)) as u32;
    25 * position.asleep().count_ones() + 4 * unsorted + position.cards_adrift()
}

pub(super) fn at_least(outcome: Outcome, bound: u32) -> Outcome {
    match outcome {
        Outcome::GaveUp(gave_up) => {
            Outcome::gave_up(gave_up.reason, gave_up.lower_bound.max(bound))
        }
        settled => settled,
    }
}
