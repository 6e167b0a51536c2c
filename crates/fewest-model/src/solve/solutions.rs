//! Counting and listing all the cheapest solutions. The reductions that keep only some of them, such
//! as stubborn sets and move pruning, are not used here.

use fewest::{Budget, Reason, Search, WeightedSearch};
use num_bigint::BigUint;

use super::methods::Analysed;
use super::space::Space;
use super::{Query, Solver};
use crate::compile::layout::with_key_width;
use crate::error::Error;
use crate::model::Step;
use crate::model::instance::Instance;

/// The memory of a `BigUint` of a few words, with its place in a list.
const BYTES_PER_COUNT: usize = 96;
/// The memory of a listed step besides its state, with the copies that callers make of its name.
const BYTES_PER_STEP: usize = 256;

/// The cheapest solutions of an instance. Two are different if the states along them are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// How many there are, in decimal, since the number may fit no machine integer. It is `None` if
    /// they are endless, because a solution can go round a cycle of moves that cost nothing.
    pub count: Option<String>,
    /// As many of them as were asked for. They come in the order of the model's moves.
    pub listed: Vec<Vec<Step>>,
    /// The limit that was reached after they had been counted, if there are fewer in the list for it.
    pub listing_gave_up: Option<Reason>,
}

impl Solver {
    /// Counts the cheapest solutions and lists up to `most`, unless a limit is reached in counting.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn all_solutions(
        &self,
        instance: &Instance,
        most: usize,
        budget: &Budget,
    ) -> Result<Result<Solutions, Reason>, Error> {
        self.model().require_goal(instance)?;
        let query = self.query(instance, budget)?;
        with_key_width!(self.program.layout, all_solutions(&query, most))
    }
}

fn all_solutions<const WORDS: usize>(
    query: &Query,
    most: usize,
) -> Result<Result<Solutions, Reason>, Error> {
    let start = query.solver.program.layout.pack::<WORDS>(&query.instance.start);
    let space = Space::<WORDS>::new(query);
    let budget = space.watch(query.budget.clone());
    let analysed = if query.solver.model().has_costs() { None } else { Analysed::new(query).ok() };
    let found = match analysed.as_ref().and_then(Analysed::both_ends) {
        Some((space, goals)) => Search::new().budget(budget).all_between(&space, [start], goals),
        None => {
            WeightedSearch::new()
                .budget(budget)
                .all_cheapest_by_a_star(&space, [start], |it| space.is_goal(it))
        }
    };
    let solutions = match space.check(found)? {
        Ok(solutions) => solutions,
        Err(gave_up) => return Ok(Err(gave_up.reason)),
    };
    let mut memory = query.budget.reservation();
    if let Err(reason) = memory.grow_to(solutions.states().len() * BYTES_PER_COUNT) {
        return Ok(Err(reason));
    }
    let count = (!solutions.has_cycle()).then(|| solutions.count_as::<BigUint>().to_string());
    memory.shrink_to(0);

    let step_bytes = BYTES_PER_STEP + size_of_val(&query.instance.start[..]);
    let (mut listed, mut bytes, mut listing_gave_up) = (Vec::new(), 0, None);
    for solution in solutions.with_cheapest_moves(&space).take(most) {
        bytes += (solution.moves.len() + 1) * step_bytes;
        listing_gave_up = query.budget.check().and_then(|()| memory.grow_to(bytes)).err();
        if listing_gave_up.is_some() {
            break;
        }
        let moves: Vec<_> = solution.moves.iter().map(|edge| edge.index).collect();
        listed.push(query.interpreter().replay(&query.instance.start, &moves)?);
    }
    Ok(Ok(Solutions { count, listed, listing_gave_up }))
}
