//! Single searches of a deal with partial-order reduction: breadth-first, A* and beam.

use fewest::{Budget, ByKey, Heuristic, Outcome, Report, Search, SearchResult};

use super::SUITS;
use super::board::LARGE;
use super::card::Step;
use super::layout::MAX_RANKS;
use super::position::Position;
use super::pruned::Pruned;

pub(super) fn bfs(game: &Pruned<LARGE>, budget: Budget) -> SearchResult<(), Step> {
    let mut search = Search::packed().budget(budget);
    result(game, &search.bfs(game, [game.deal.start()], |&at| game.is_won(at)))
}

pub(super) fn a_star(game: &Pruned<LARGE>, budget: Budget) -> SearchResult<(), Step> {
    let mut search = Search::packed().budget(budget);
    result(game, &search.a_star(game, [game.deal.start()], |&at| game.is_won(at)))
}

pub(super) fn beam(game: &Pruned<LARGE>, budget: Budget, width: usize) -> SearchResult<(), Step> {
    let (mut search, start) = (Search::packed().budget(budget), [game.deal.start()]);
    result(game, &search.beam(game, start, |&at| game.is_won(at), width, |&at| cost(game, at)))
}

/// What a search found, with a lower bound that is at least the heuristic's.
fn result(game: &Pruned<LARGE>, report: &Report<Pruned<LARGE>, ByKey>) -> SearchResult<(), Step> {
    let mut result = SearchResult::from(report);
    if let Outcome::GaveUp(gave_up) = &mut result.outcome {
        gave_up.lower_bound = gave_up.lower_bound.max(game.lower_bound(&game.deal.start()));
    }
    result.map_moves(|shifts| shifts.into_iter().map(|shift| game.deal.step(shift)).collect())
}

/// How little a beam should want a position. A move that is asleep leaves a gap idle, and keeping
/// few of those also keeps the beam from filling with one line of play in many orders. The weights
/// were tuned on random deals.
fn cost(game: &Pruned<LARGE>, position: Position<LARGE>) -> u32 {
    let unsorted = (SUITS * MAX_RANKS - game.deal.sorted(position)) as u32;
    25 * position.asleep().count_ones() + 4 * unsorted + position.cards_adrift()
}
