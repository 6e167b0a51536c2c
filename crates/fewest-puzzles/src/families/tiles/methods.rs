//! The methods that sliding tiles hand to the portfolio: IDA* with ever stronger heuristics, and two
//! quick ones for when any solution will do.

use fewest::{Budget, HeuristicCache, Outcome, Reason, Search, SearchResult, Turn};

use super::board::Board;
use super::frame::{Framed, Position, Slides};
use super::heuristic::{IdaOptions, TileHeuristic};
use super::ladder::Ladder;
use super::{MAX_CELLS, peel};
use crate::interface::{Answer, Request, ShortestSolutions};

/// The states for which IDA* may look for the shortest solution, when any will do.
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
    let framed = Framed::new(board);
    let ladder = Ladder::of(framed.frame, heuristics);
    let best_rung = |budget: &Budget| match budget.state_limit() {
        Some(_) => ladder.fixed_rung(),
        None => ladder.climb(budget, request.cache.as_ref()),
    };
    let ida_star = |turn: &Turn<u8>| {
        let rung = best_rung(&turn.budget());
        let mut budget = turn.budget().max_states(rung.states);
        if request.any && turn.states() < STATES_BEFORE_ANY {
            budget = budget.max_states(STATES_BEFORE_ANY);
        }
        let options = IdaOptions { pruning: rung.pruning, budget, at_least: turn.lower_bound() };
        let result = rung.built.heuristic.search(&framed.tiles, &options);
        ladder.heuristics.add_work(result.states);
        Some(turn.record(result))
    };
    let mut wants_any = request.any;
    let any = |turn: &Turn<u8>| {
        let is_due = turn.states() >= STATES_BEFORE_ANY && std::mem::take(&mut wants_any);
        is_due.then(|| any_solution(&framed, &*best_rung(&turn.budget()).built.heuristic, turn))
    };
    let result = request.portfolio().method(ida_star).method(any).run();
    result.map_moves(|moves| framed.spell(moves)).into()
}

/// Solves the board line by line, and then looks for a shorter solution with a beam search.
fn any_solution(framed: &Framed, heuristic: &dyn TileHeuristic, turn: &Turn<u8>) -> Outcome {
    let unproved = Outcome::gave_up(Reason::Width, 0);
    let limit = turn.budget().move_limit().unwrap_or(u32::MAX);
    if let Ok(moves) = peel::solve(framed.frame, &framed.tiles, &turn.budget())
        && moves.len() as u32 <= limit
    {
        turn.record(SearchResult::new(unproved, moves, 0));
    }
    if framed.tiles.len() > BEAM_CELLS {
        return unproved;
    }
    let limit = turn.budget().move_limit().unwrap_or(limit).min(4 * turn.lower_bound() + 100);
    match turn.record(beam(framed, heuristic, turn.budget(), limit)) {
        // The limit on moves that it reached may be this function's own.
        Outcome::GaveUp(gave_up) => Outcome::gave_up(Reason::Width, gave_up.lower_bound),
        decided => decided,
    }
}

fn beam(
    framed: &Framed,
    heuristic: &dyn TileHeuristic,
    budget: Budget,
    limit: u32,
) -> SearchResult {
    let (slides, size) = (Slides::<BEAM_CELLS>::new(framed.frame), framed.frame.size);
    let (start, goal) = (slides.position(&framed.tiles), slides.goal());
    // Far tiles count for more, since one that is left for last has to cross all that are home.
    let strain = |tile: usize, cell| {
        if tile == usize::from(framed.frame.blank) {
            0
        } else {
            size.distance(cell, tile).pow(2) as u32
        }
    };
    let strains = |tile| (0..size.cells()).map(|cell| strain(tile, cell)).collect();
    let strains: Vec<Vec<_>> = (0..size.cells()).map(strains).collect();
    let cost = |position: &Position<BEAM_CELLS>| {
        let tiles = &position.tiles[..size.cells()];
        8 * heuristic.bound(tiles)
            + tiles.iter().enumerate().map(|(at, &it)| strains[usize::from(it)][at]).sum::<u32>()
    };
    let room = budget
        .memory_limit()
        .map_or(usize::MAX, |bytes| bytes / (limit as usize * 2 * BEAM_CELLS).max(1));
    let mut search = Search::new().budget(budget.max_moves(limit));
    SearchResult::from(&search.beam(&slides, [start], |at| *at == goal, BEAM_WIDTH.min(room), cost))
}

pub(super) fn shortest_solutions(
    board: &Board,
    length: u32,
    most: usize,
    budget: &Budget,
    heuristics: &HeuristicCache,
) -> Result<ShortestSolutions, Reason> {
    fn find<const CELLS: usize>(
        framed: &Framed,
        heuristic: &dyn TileHeuristic,
        length: u32,
        most: usize,
        budget: &Budget,
    ) -> Result<ShortestSolutions, Reason> {
        let slides =
            Slides::<CELLS>::new(framed.frame).with_bound(|tiles: &[u8]| heuristic.bound(tiles));
        let (start, goal) = (slides.position(&framed.tiles), slides.goal());
        let mut search = Search::new().budget(budget.clone());
        let solutions = search.all_of_length(&slides, [start], |at| *at == goal, length)?;
        Ok(ShortestSolutions::default()
            .with(&slides, &solutions, most, |moves| framed.spell(moves)))
    }
    let find = match board.size.cells() {
        ..=16 => find::<16>,
        17..=64 => find::<64>,
        _ => find::<MAX_CELLS>,
    };
    let framed = Framed::new(board);
    let best = Ladder::of(framed.frame, heuristics).heuristics.best();
    find(&framed, &*best.heuristic, length, most, budget)
}
