//! Counting and listing the shortest solutions.

use std::collections::HashMap;

use fewest::{Budget, HeuristicCache, Outcome, Puzzle, Reason, Solutions};
use num_bigint::BigUint;

use super::Position;

/// The memory of a move in a list of solutions, with the copies that are made in order to print it.
const BYTES_PER_LISTED_MOVE: usize = 128;
/// The memory of a `BigUint` of a few words, with its place in a list or a map.
const BYTES_PER_NUMBER: usize = 96;

/// What a caller asks of a count of the shortest solutions.
pub(crate) struct CountRequest<'a> {
    /// The length of a shortest solution, which is known already.
    pub length: u32,
    /// The most solutions to list.
    pub most: usize,
    /// Whether to find out which pieces every shortest solution moves.
    pub wants_moved_cells: bool,
    pub budget: Budget,
    pub heuristics: &'a HeuristicCache,
}

/// The shortest solutions of a position. Two are different if the positions along them are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShortestSolutions {
    count: BigUint,
    is_endless: bool,
    lines: Vec<Vec<String>>,
    listing_gave_up: Option<Reason>,
    /// If it was asked for, a bit for each cell that a piece leaves in every solution. A piece that
    /// has not moved is still where it started, so these bits tell which pieces have to move.
    pub(super) always_vacated: Option<BigUint>,
}

impl ShortestSolutions {
    /// How many there are, in decimal: the number may fit no machine integer. It is `endless` if a
    /// solution can go round a cycle of moves that cost nothing, as in some definition files.
    pub fn count(&self) -> String {
        if self.is_endless { "endless".into() } else { self.count.to_string() }
    }

    /// Solutions that have been counted elsewhere. With no `count`, they are endless.
    pub(crate) fn new(
        count: Option<BigUint>,
        lines: Vec<Vec<String>>,
        listing_gave_up: Option<Reason>,
    ) -> Self {
        Self {
            is_endless: count.is_none(),
            count: count.unwrap_or_default(),
            lines,
            listing_gave_up,
            always_vacated: None,
        }
    }

    /// The moves of as many as were asked for, unless the [listing gave up](Self::listing_gave_up).
    pub fn lines(&self) -> &[Vec<String>] {
        &self.lines
    }

    /// The limit that was reached after they had been counted, and before enough had been listed.
    pub fn listing_gave_up(&self) -> Option<Reason> {
        self.listing_gave_up
    }

    /// Adds `solutions`, and lists their moves until there are as many as `request` asks for.
    /// `vacated` gives the first cell of each piece that a move takes from its place.
    pub(crate) fn with<P: Puzzle>(
        mut self,
        puzzle: &P,
        solutions: &Solutions<P::State>,
        request: &CountRequest,
        format_moves: impl Fn(Vec<P::Move>) -> Vec<String>,
        vacated: impl Fn(&P::State, P::Move) -> Vec<usize>,
    ) -> Result<Self, Reason> {
        let mut memory = request.budget.reservation();
        memory.grow_to(solutions.states().len() * BYTES_PER_NUMBER)?;
        self.count += solutions.count_as::<BigUint>();
        drop(memory);
        if self.listing_gave_up.is_none() {
            let lines = solutions.with_moves(puzzle).map(|solution| format_moves(solution.moves));
            self.listing_gave_up = self.list(lines, request).err();
        }
        if request.wants_moved_cells
            && let Some(cells) = always_vacated(puzzle, solutions, vacated, &request.budget)?
        {
            self.always_vacated = Some(match self.always_vacated {
                Some(known) => known & cells,
                None => cells,
            });
        }
        Ok(self)
    }

    fn list(
        &mut self,
        lines: impl Iterator<Item = Vec<String>>,
        request: &CountRequest,
    ) -> Result<(), Reason> {
        let mut memory = request.budget.reservation();
        let line_bytes = (request.length as usize + 1) * BYTES_PER_LISTED_MOVE;
        for line in lines.take(request.most - self.lines.len()) {
            request.budget.check()?;
            memory.grow_to((self.lines.len() + 1) * line_bytes)?;
            self.lines.push(line);
        }
        Ok(())
    }
}

/// A bit for each cell that is vacated in every one of `solutions`, if there are any.
fn always_vacated<P: Puzzle>(
    puzzle: &P,
    solutions: &Solutions<P::State>,
    vacated: impl Fn(&P::State, P::Move) -> Vec<usize>,
    budget: &Budget,
) -> Result<Option<BigUint>, Reason> {
    let (mut meter, mut memory) = (budget.meter(), budget.reservation());
    // The states at one depth, each with the cells that are vacated on every way there.
    let mut layer = HashMap::new();
    layer.extend(solutions.iter().next().map(|path| (path[0].clone(), BigUint::ZERO)));
    for _ in 0..solutions.length().unwrap_or(0) {
        let width = layer.len();
        for (state, cells) in std::mem::take(&mut layer) {
            meter.tick(1)?;
            // A map has room for up to three times its entries while it grows.
            memory
                .grow_to((width + layer.len()) * (3 * size_of::<P::State>() + BYTES_PER_NUMBER))?;
            puzzle.moves(&state, |step, next| {
                if solutions.successors(&state).any(|successor| *successor == next) {
                    let mut cells = cells.clone();
                    for cell in vacated(&state, step) {
                        cells.set_bit(cell as u64, true);
                    }
                    layer.entry(next).and_modify(|known| *known &= &cells).or_insert(cells);
                }
            });
        }
    }
    Ok(layer.into_values().reduce(|one, other| one & other))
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
        let solutions = self.count_and_list_solutions(outcome, most, budget)?;
        solutions.listing_gave_up.map_or(Ok(solutions), Err)
    }

    /// Like [`shortest_solutions`](Self::shortest_solutions), but a limit that is reached in listing
    /// is no error. The result then has the count, and the solutions that were listed so far.
    ///
    /// # Errors
    /// When a limit is reached in counting, or was reached in solving.
    pub fn count_and_list_solutions(
        &self,
        outcome: Outcome,
        most: usize,
        budget: &Budget,
    ) -> Result<ShortestSolutions, Reason> {
        match outcome {
            Outcome::Solved(length) => {
                let (budget, heuristics) = (budget.clone().start_clock(), &self.heuristics);
                let request =
                    CountRequest { length, most, wants_moved_cells: false, budget, heuristics };
                self.inner.shortest_solutions(&request)
            }
            Outcome::Unsolvable => Ok(ShortestSolutions::default()),
            Outcome::GaveUp(gave_up) => Err(gave_up.reason),
        }
    }
}
