//! The search methods that sliding tiles give to the portfolio.
//!
//! IDA* finds a shortest solution, with stronger heuristics as it goes on. When any solution will
//! do, the board is also solved line by line, and then by a beam search.

use fewest::{Budget, HeuristicCache, Outcome, Reason, Search, SearchResult, Turn, with_heuristic};

use super::board::Board;
use super::heuristic::{IdaOptions, TileHeuristic};
use super::ladder::Ladder;
use super::normalised::{Geometry, NormalisedBoard};
use super::space::{State, TileSpace};
use super::{MAX_CELLS, line_by_line};
use crate::interface::{Answer, CountRequest, Request, ShortestSolutions};

/// When any solution will do, IDA* still gets this many states first to find a shortest one.
const STATES_BEFORE_ANY: u64 = 1 << 20;
const BEAM_WIDTH: usize = 2000;
/// A beam search would take minutes on a board with more cells.
const BEAM_CELLS: usize = 64;
const WRONG_PARITY: &str = "the tiles' order has the wrong parity for where the blank is; \
    with any two tiles swapped, there would be a solution";

pub(super) fn solve(board: &Board, request: &Request, heuristics: &HeuristicCache) -> Answer {
    if !board.is_solvable() {
        return Answer::impossible(WRONG_PARITY);
    }
    let normalised = NormalisedBoard::new(board);
    let ladder = Ladder::of(normalised.geometry, heuristics);
    let choose = |budget: &Budget| match budget.state_limit() {
        Some(_) => ladder.fixed_choice(),
        None => ladder.climb(budget, request.cache.as_ref()),
    };
    let ida_star = |turn: &Turn<u8>| {
        let choice = choose(&turn.budget());
        let mut budget = turn.budget().max_states(choice.states_until_next);
        if request.any && turn.states() < STATES_BEFORE_ANY {
            budget = budget.max_states(STATES_BEFORE_ANY);
        }
        let options = IdaOptions { pruning: choice.pruning, budget, at_least: turn.lower_bound() };
        let result = choice.heuristic.inner.ida_star(&normalised.tiles, &options);
        ladder.heuristics.add_work(result.states);
        Some(turn.record(result))
    };
    let mut wants_any = request.any;
    let any = |turn: &Turn<u8>| {
        if !wants_any || turn.states() < STATES_BEFORE_ANY {
            return None;
        }
        wants_any = false;
        Some(any_solution(&normalised, &*choose(&turn.budget()).heuristic.inner, turn))
    };
    let result = request.portfolio().method(ida_star).method(any).run();
    result.map_moves(|moves| normalised.format_moves(moves)).into()
}

/// Solves the board line by line, and then looks for a shorter solution with a beam search.
fn any_solution(
    normalised: &NormalisedBoard,
    heuristic: &dyn TileHeuristic,
    turn: &Turn<u8>,
) -> Outcome {
    let unproved = Outcome::gave_up(Reason::Width, 0);
    let limit = turn.budget().move_limit().unwrap_or(u32::MAX);
    if let Ok(moves) = line_by_line::solve(normalised.geometry, &normalised.tiles, &turn.budget())
        && moves.len() as u32 <= limit
    {
        turn.record(SearchResult::new(unproved, moves, 0));
    }
    if normalised.tiles.len() > BEAM_CELLS {
        return unproved;
    }
    let limit = turn.budget().move_limit().unwrap_or(limit).min(4 * turn.lower_bound() + 100);
    match turn.record(beam(normalised, heuristic, turn.budget(), limit)) {
        // It may have stopped at the limit set just above, which is not one that the user gave.
        Outcome::GaveUp(gave_up) => Outcome::gave_up(Reason::Width, gave_up.lower_bound),
        decided => decided,
    }
}

/// A beam search for a solution of up to `limit` moves.
fn beam(
    normalised: &NormalisedBoard,
    heuristic: &dyn TileHeuristic,
    budget: Budget,
    limit: u32,
) -> SearchResult {
    let Geometry { size, blank } = normalised.geometry;
    let space = TileSpace::<BEAM_CELLS>::new(normalised.geometry);
    let (start, goal) = (space.state(&normalised.tiles), space.goal());
    // States are ranked by the heuristic plus each tile's squared distance from home. Squaring brings
    // far tiles in early, since one that is left until last has to disturb those that are home.
    let mut penalties = vec![vec![0; size.cells()]; size.cells()];
    for tile in (0..size.cells()).filter(|&tile| tile != usize::from(blank)) {
        penalties[tile] =
            (0..size.cells()).map(|at| size.distance(at, tile).pow(2) as u32).collect();
    }
    let cost = |state: &State<BEAM_CELLS>| {
        let tiles = &state.tiles[..size.cells()];
        let penalty = |(cell, &tile): (usize, &u8)| penalties[usize::from(tile)][cell];
        8 * heuristic.estimate(tiles) + tiles.iter().enumerate().map(penalty).sum::<u32>()
    };
    let bytes_per_width = (limit as usize * 2 * BEAM_CELLS).max(1);
    let width = BEAM_WIDTH.min(budget.memory_limit().unwrap_or(usize::MAX) / bytes_per_width);
    let mut search = Search::new().budget(budget.max_moves(limit));
    SearchResult::from(&search.beam(&space, [start], |at| *at == goal, width, cost))
}

/// Counts the shortest solutions, with the best heuristic that solving the board has built.
pub(super) fn shortest_solutions(
    board: &Board,
    request: &CountRequest,
) -> Result<ShortestSolutions, Reason> {
    let normalised = NormalisedBoard::new(board);
    match board.size.cells() {
        ..=16 => count_solutions::<16>(&normalised, request),
        17..=64 => count_solutions::<64>(&normalised, request),
        _ => count_solutions::<MAX_CELLS>(&normalised, request),
    }
}

fn count_solutions<const CELLS: usize>(
    normalised: &NormalisedBoard,
    request: &CountRequest,
) -> Result<ShortestSolutions, Reason> {
    let NormalisedBoard { geometry, tiles, .. } = normalised;
    let heuristic = Ladder::of(*geometry, request.heuristics).heuristics.best();
    let space = TileSpace::<CELLS>::new(*geometry);
    let (start, goal) = (space.state(tiles), space.goal());
    let space = with_heuristic(&space, |at| heuristic.inner.estimate(&at.tiles[..tiles.len()]));
    let mut search = Search::new().budget(request.budget.clone());
    let solutions = search.all_of_length(&space, [start], |at| *at == goal, request.length)?;
    let format_moves = |moves| normalised.format_moves(moves);
    Ok(ShortestSolutions::default().with(&space, &solutions, request.most, format_moves))
}
