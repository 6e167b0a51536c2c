//! Which searches to run on a board: IDA* with ever better bounds, unless any solution will do.

use fewest::{Budget, Outcome, Reason, Search};

use super::board::Board;
use super::frame::{Framed, Position, Slides};
use super::guide::{Guide, Leg};
use super::library::Library;
use super::{MAX_CELLS, peel};
use crate::Answer;
use crate::puzzle::{Request, Rounds, Ways};

/// The states for which IDA* may look for the shortest, when any solution will do.
const STATES_BEFORE_A_BEAM: u64 = 1 << 20;
const WIDTH: usize = 2000;
const WRONG_PARITY: &str = "the tiles' order has the wrong parity for where the blank is; \
    with any two tiles swapped, there would be a solution";

pub(super) fn solve(board: &Board, Request { budget, any, cache, .. }: &Request) -> Answer {
    if !board.is_solvable() {
        return Answer::impossible(WRONG_PARITY);
    }
    let framed = Framed::new(board);
    let (library, mut rounds, mut spent) = (Library::of(framed.frame), Rounds::new(0), 0);
    // Each round must not start the clock again.
    let budget = &budget.time_left().into_iter().fold(budget.clone(), Budget::within);
    let mut wants_beam = *any;
    loop {
        let is_repeatable = budget.state_limit().is_some();
        let loan = if is_repeatable {
            library.lend_smallest()
        } else {
            library.lend(budget, cache.as_ref())
        };
        if wants_beam && spent >= STATES_BEFORE_A_BEAM {
            wants_beam = false;
            if let Some(answer) = any_solution(&framed, &*loan.guide, budget, &mut rounds) {
                return answer;
            }
        }
        let states = if wants_beam { loan.states.min(STATES_BEFORE_A_BEAM) } else { loan.states };
        let (sequences, at_least) = (loan.sequences, rounds.lower_bound);
        let leg = Leg { sequences, budget: budget.clone().max_states(states), at_least };
        let dive = loan.guide.search(&framed.tiles, &leg);
        library.add_work(dive.states);
        spent += dive.states;
        let answer = rounds.settle(Answer::of_dive(dive, |moves| framed.spell(moves)));
        if let Some(answer) = answer.or_else(|| rounds.out_of_states(budget)) {
            return answer;
        }
    }
}

/// The solution that peeling gives, unless a beam finds a shorter one.
fn any_solution(
    framed: &Framed,
    guide: &dyn Guide,
    budget: &Budget,
    rounds: &mut Rounds,
) -> Option<Answer> {
    let peeled = peel::solve(framed.frame, &framed.tiles, budget).ok();
    let peeled =
        peeled.filter(|moves| budget.move_limit().is_none_or(|it| moves.len() as u32 <= it));
    let shorter = peeled.iter().map(|moves| moves.len() as u32 - 1);
    let longest = shorter.chain(budget.move_limit()).fold(4 * rounds.lower_bound + 100, u32::min);
    let beam =
        (framed.tiles.len() <= 64).then(|| beam::<64>(framed, guide, budget, longest, rounds));
    beam.flatten().filter(|it| !it.moves.is_empty()).or_else(|| {
        let moves = framed.spell(peeled?);
        rounds.settle(Answer { moves, ..Answer::bare(Outcome::gave_up(Reason::Width, 0)) })
    })
}

fn beam<const CELLS: usize>(
    framed: &Framed,
    guide: &dyn Guide,
    budget: &Budget,
    limit: u32,
    rounds: &mut Rounds,
) -> Option<Answer> {
    let (slides, size) = (Slides::<CELLS>::new(framed.frame), framed.frame.size);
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
    let cost = |position: &Position<CELLS>| {
        let tiles = &position.tiles[..size.cells()];
        8 * guide.bound(tiles)
            + tiles.iter().enumerate().map(|(at, &it)| strains[usize::from(it)][at]).sum::<u32>()
    };
    let room = budget
        .memory_limit()
        .map_or(usize::MAX, |bytes| bytes / (limit as usize * 2 * CELLS).max(1));
    let mut search = Search::new().budget(budget.clone().max_moves(limit));
    let report = search.beam(&slides, [start], |at| *at == goal, WIDTH.min(room), cost);
    rounds.settle(Answer::spelt(&report, |moves| framed.spell(moves)))
}

pub(super) fn ways(
    board: &Board,
    length: u32,
    most: usize,
    budget: &Budget,
) -> Result<Ways, Reason> {
    fn find<const CELLS: usize>(
        framed: &Framed,
        length: u32,
        most: usize,
        budget: &Budget,
    ) -> Result<Ways, Reason> {
        let guide = Library::of(framed.frame).best();
        let slides =
            Slides::<CELLS>::new(framed.frame).with_bound(|tiles: &[u8]| guide.bound(tiles));
        let (start, goal) = (slides.position(&framed.tiles), slides.goal());
        let mut search = Search::new().budget(budget.clone());
        let solutions = search.all_of_length(&slides, [start], |at| *at == goal, length)?;
        Ok(Ways::default().with(&slides, &solutions, most, |moves| framed.spell(moves)))
    }
    let find = match board.size.cells() {
        ..=16 => find::<16>,
        17..=64 => find::<64>,
        _ => find::<MAX_CELLS>,
    };
    find(&Framed::new(board), length, most, budget)
}
