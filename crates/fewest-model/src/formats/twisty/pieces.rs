//! The sets of pieces of a twisty puzzle, and the values that stand for them in a model.

use std::ops::{Deref, Range};

use crate::error::quoted;

const MAX_SLOTS: usize = 2048;
pub(super) const MAX_PIECES: usize = 255;
pub(super) const MAX_ORIENTATIONS: usize = 127;

/// A piece in one orientation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    /// Identical pieces have the same number, which counts from 0.
    pub id: usize,
    pub orientation: usize,
    /// Its orientation is kept modulo this. With 1, it is ignored.
    pub modulus: usize,
}

/// The slots that pieces of one shape move between.
#[derive(Debug)]
pub(super) struct Set {
    pub name: String,
    pub len: usize,
    pub orientations: usize,
    /// The number of its first slot among those of all the sets.
    pub first_slot: usize,
    /// The piece that each value stands for. The orientations of one piece are in a row.
    pieces: Vec<Piece>,
}

/// All the sets of a puzzle.
#[derive(Debug, Default)]
pub(super) struct Sets(Vec<Set>);

impl Deref for Sets {
    type Target = [Set];

    fn deref(&self) -> &[Set] {
        &self.0
    }
}

impl Sets {
    pub fn add(&mut self, name: &str, len: usize, orientations: usize) -> Result<(), String> {
        let first_slot = self.slot_count();
        if name.is_empty() || name.contains(|it: char| it.is_whitespace() || it.is_control()) {
            return Err(format!("the name of a set must be one word, and {} is not", quoted(name)));
        } else if self.iter().any(|set| set.name == name) {
            return Err(format!("{} is declared twice", quoted(name)));
        } else if !(1..=MAX_PIECES).contains(&len)
            || !(1..=MAX_ORIENTATIONS).contains(&orientations)
        {
            return Err(format!(
                "a set may have 1 to {MAX_PIECES} pieces, and 1 to {MAX_ORIENTATIONS} orientations"
            ));
        } else if first_slot + len > MAX_SLOTS {
            return Err(format!("a puzzle may have at most {MAX_SLOTS} pieces"));
        }
        self.0.push(Set { name: name.into(), len, orientations, first_slot, pieces: Vec::new() });
        Ok(())
    }

    pub fn slot_count(&self) -> usize {
        self.last().map_or(0, |set| set.first_slot + set.len)
    }

    pub fn of_slot(&self, slot: usize) -> &Set {
        &self[self.partition_point(|set| set.first_slot <= slot) - 1]
    }

    /// Numbers the pieces that a set has in the goal, and returns the value of each of its slots there.
    pub fn set_goal(&mut self, index: usize, goal: &[Piece]) -> Result<Vec<i64>, String> {
        let set = &mut self.0[index];
        let mut kinds: Vec<_> = goal.iter().map(|piece| (piece.id, piece.modulus)).collect();
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.array_windows().any(|[a, b]| a.0 == b.0) {
            return Err(format!(
                "identical pieces of {} must agree on how much of their orientation counts",
                quoted(&set.name)
            ));
        }
        for (id, modulus) in kinds {
            set.pieces.extend((0..modulus).map(|orientation| Piece { id, orientation, modulus }));
        }
        Ok(goal.iter().filter_map(|piece| set.value(piece.id, Some(piece.orientation))).collect())
    }
}

impl Set {
    pub fn value_count(&self) -> i64 {
        i64::from(self.pieces.len() as u32)
    }

    pub fn piece(&self, value: i64) -> Piece {
        self.pieces[value.unsigned_abs() as usize]
    }

    /// The values of one piece, in all its orientations.
    pub fn values_of(&self, id: usize) -> Range<i64> {
        let first_from = |id| i64::from(self.pieces.partition_point(|piece| piece.id < id) as u32);
        first_from(id)..first_from(id + 1)
    }

    /// The value of a piece, if the goal has that piece. It needs an orientation unless that is ignored.
    pub fn value(&self, id: usize, orientation: Option<usize>) -> Option<i64> {
        let first = self.values_of(id).next()?;
        let orientation = orientation.or((self.piece(first).modulus == 1).then_some(0))?;
        Some(self.twisted(first, orientation))
    }

    /// The value of the same piece after a twist.
    pub fn twisted(&self, value: i64, twist: usize) -> i64 {
        let Piece { orientation, modulus, .. } = self.piece(value);
        value - i64::from(orientation as u32) + i64::from(((orientation + twist) % modulus) as u32)
    }
}
