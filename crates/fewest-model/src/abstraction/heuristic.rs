//! An admissible heuristic that is made of pattern databases: the greatest of several sums of entries.

use std::sync::Arc;

use fewest::PatternDatabase;

use super::system::TransitionSystem;
use crate::analysis::symmetries::Symmetry;

/// An estimate that is at least this means that no goal can be reached.
pub(crate) const DEAD_END: u32 = 1 << 16;

/// A transition system, applied to a state or to its image under a symmetry.
pub(crate) struct Coordinate {
    pub system: Arc<TransitionSystem>,
    pub symmetry: Option<Arc<Symmetry>>,
}

/// One look-up in a database.
pub(crate) struct Lookup {
    pub database: Arc<PatternDatabase>,
    /// The indices of the coordinates that make up the entry's number, from the most significant.
    pub coordinates: Vec<usize>,
}

/// The databases, and the coordinates that index them.
#[derive(Default)]
pub(crate) struct Heuristic {
    pub coordinates: Vec<Coordinate>,
    /// Each list of look-ups adds up to an admissible estimate. The strongest comes first.
    pub sums: Vec<Vec<Lookup>>,
    /// The coordinates that are worth asking which rules are legal. None has a symmetry.
    pub filters: Vec<usize>,
    /// Whether larger tables would be no better.
    pub is_final: bool,
}

/// An entry of a database, as a term of an estimate.
#[inline]
pub(crate) fn estimate_of(entry: u8) -> u32 {
    if entry == PatternDatabase::UNREACHED { DEAD_END } else { entry.into() }
}

impl Coordinate {
    /// Its value in `state`, if its system has that state.
    pub fn of(&self, state: &[u16]) -> Option<u32> {
        match &self.symmetry {
            Some(symmetry) => self.system.coordinate(&symmetry.image(state)),
            None => self.system.coordinate(state),
        }
    }
}

impl Heuristic {
    /// Whether the tables cover `state`, and so all the states that it leads to. Those that are used
    /// through a symmetry may be missing.
    pub fn covers(&self, state: &[u16]) -> bool {
        self.coordinates.iter().all(|it| it.symmetry.is_some() || it.of(state).is_some())
    }

    /// The estimate for one state, from the first `most` sums. It computes every coordinate afresh.
    pub fn estimate(&self, state: &[u16], most: usize) -> u32 {
        self.sums.iter().take(most).filter_map(|sum| self.sum(sum, state)).max().unwrap_or(0)
    }

    pub fn sum(&self, lookups: &[Lookup], state: &[u16]) -> Option<u32> {
        let look_up = |lookup: &Lookup| {
            let mut entry = 0;
            for coordinate in lookup.coordinates.iter().map(|&index| &self.coordinates[index]) {
                entry = entry * coordinate.system.len() + coordinate.of(state)? as usize;
            }
            Some(estimate_of(lookup.database[entry]))
        };
        lookups.iter().map(look_up).sum()
    }

    /// The index of a coordinate, which is added if it is new.
    pub fn index_of(
        &mut self,
        system: &Arc<TransitionSystem>,
        symmetry: Option<&Arc<Symmetry>>,
    ) -> usize {
        let is_same = |known: &Coordinate| {
            Arc::ptr_eq(&known.system, system)
                && known.symmetry.as_ref().map(Arc::as_ptr) == symmetry.map(Arc::as_ptr)
        };
        self.coordinates.iter().position(is_same).unwrap_or_else(|| {
            self.coordinates
                .push(Coordinate { system: Arc::clone(system), symmetry: symmetry.cloned() });
            self.coordinates.len() - 1
        })
    }
}
