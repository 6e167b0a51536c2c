//! A census by cost. The layer of cost `c` is made from the layer of cost `c - k` by the moves that
//! cost `k`, for each `k`, and then by any number of free moves. So a checkpoint needs only the layers.

use std::collections::HashSet;

use super::keyed::{Keyed, Purpose};
use super::{Census, Counts, Error, Key};
use crate::budget::meter::Meter;
use crate::outcome::Reason;
use crate::puzzle::Packed;
use crate::puzzle::weighted::Weighted;

/// The moves of a weighted puzzle, one cost at a time. As a trait object, it spares the rest of a
/// census from knowing about costs.
pub(super) trait MovesByCost<State>: Sync {
    /// The costs that moves may have, other than 0, in rising order.
    fn costs(&self) -> &[u32];

    /// Visits the states that a move of this `cost` leads to, followed by any free moves.
    fn successors(
        &self,
        state: &State,
        cost: u32,
        meter: &mut Meter,
        visit: &mut dyn FnMut(State),
    ) -> Result<(), Reason>;
}

/// A puzzle and the costs of its moves.
struct Priced<'a, P> {
    puzzle: &'a P,
    costs: Vec<u32>,
    has_free_moves: bool,
}

impl<P: Weighted<Cost = u32>> Priced<'_, P> {
    /// `states`, and all those that free moves lead to from them.
    fn closure(
        &self,
        mut states: Vec<P::State>,
        meter: &mut Meter,
    ) -> Result<Vec<P::State>, Reason> {
        if !self.has_free_moves {
            return Ok(states);
        }
        let mut seen: HashSet<_> = states.iter().cloned().collect();
        let mut reservation = meter.budget().reservation();
        let mut expanded = 0;
        while let Some(state) = states.get(expanded).cloned() {
            meter.poll(1)?;
            reservation.grow_to(4 * size_of_val(&states[..]))?;
            self.puzzle.weighted_successors(&state, |next, cost| {
                if cost == 0 && seen.insert(next.clone()) {
                    states.push(next);
                }
            });
            expanded += 1;
        }
        Ok(states)
    }
}

impl<P: Weighted<Cost = u32> + Sync> MovesByCost<P::State> for Priced<'_, P> {
    fn costs(&self) -> &[u32] {
        &self.costs
    }

    fn successors(
        &self,
        state: &P::State,
        cost: u32,
        meter: &mut Meter,
        visit: &mut dyn FnMut(P::State),
    ) -> Result<(), Reason> {
        let mut reached = Vec::new();
        self.puzzle.weighted_successors(state, |next, paid| {
            reached.extend((paid == cost).then_some(next));
        });
        self.closure(reached, meter)?.into_iter().for_each(visit);
        Ok(())
    }
}

impl Census<'_> {
    /// Counts the states of each least cost from the starts. `costs` must have every cost that a move
    /// can have, 0 included, and each state is expanded once for each of them. It holds all the layers.
    ///
    /// # Errors
    /// If the folder or a peer fails.
    pub fn weighted<P: Weighted<Cost = u32> + Packed<Key: Key> + Sync>(
        self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        costs: impl IntoIterator<Item = u32>,
    ) -> Result<Counts<P::State>, Error> {
        let mut costs: Vec<_> = costs.into_iter().collect();
        costs.sort_unstable();
        costs.dedup();
        let has_free_moves = costs.contains(&0);
        costs.retain(|&cost| cost > 0);
        let priced = Priced { puzzle, costs, has_free_moves };
        match priced.closure(starts.into_iter().collect(), &mut self.budget.meter()) {
            Ok(starts) => {
                self.keyed(puzzle, &Keyed::new(puzzle, starts, Purpose::CountByCost(&priced)))
            }
            Err(reason) => Ok(Counts { gave_up: Some(reason), ..Counts::default() }),
        }
    }
}
