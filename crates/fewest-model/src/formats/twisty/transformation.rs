//! What a move does: a permutation of the slots, with a twist in each.

use super::pieces::{Set, Sets};
use crate::error::quoted;

/// For each slot, where its piece comes from and how it is twisted on the way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Transformation(Vec<Part>);

/// What happens to one slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Part {
    source: u16,
    twist: u8,
    /// The number of orientations in the slot's set.
    modulus: u8,
}

impl Transformation {
    pub fn identity(sets: &Sets) -> Self {
        let part = |slot: usize| Part {
            source: slot as u16,
            twist: 0,
            modulus: sets.of_slot(slot).orientations as u8,
        };
        Self((0..sets.slot_count()).map(part).collect())
    }

    /// Says what happens to one set: each slot takes the piece from its place in `sources`, and adds
    /// its entry in `twists`.
    pub fn define(&mut self, set: &Set, sources: &[usize], twists: &[usize]) -> Result<(), String> {
        let mut sorted = sources.to_vec();
        sorted.sort_unstable();
        if !sorted.into_iter().eq(0..set.len) {
            return Err(format!(
                "a move must list each of the {} pieces of {} once",
                set.len,
                quoted(&set.name)
            ));
        } else if twists.len() != set.len || twists.iter().any(|&twist| twist >= set.orientations) {
            return Err(format!(
                "a move must give {} {} orientations below {}",
                quoted(&set.name),
                set.len,
                set.orientations
            ));
        }
        for (part, (source, &twist)) in
            self.0[set.first_slot..].iter_mut().zip(sources.iter().zip(twists))
        {
            part.source = (set.first_slot + source) as u16;
            part.twist = twist as u8;
        }
        Ok(())
    }

    /// The source and the twist of each slot.
    pub fn parts(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.iter().map(|part| (part.source.into(), part.twist.into()))
    }

    /// This transformation, followed by `next`.
    pub fn then(&self, next: &Self) -> Self {
        let both = |later: &Part| {
            let earlier = self.0[usize::from(later.source)];
            Part { twist: (earlier.twist + later.twist) % later.modulus, ..earlier }
        };
        Self(next.0.iter().map(both).collect())
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        for (slot, &Part { source, twist, modulus }) in (0..).zip(&self.0) {
            inverse.0[usize::from(source)] =
                Part { source: slot, twist: (modulus - twist) % modulus, modulus };
        }
        inverse
    }

    /// This transformation, done so many times. A negative number undoes it.
    pub fn power(&self, exponent: i64) -> Self {
        let mut square = if exponent < 0 { self.inverse() } else { self.clone() };
        let mut result = Self(
            (0..).zip(&self.0).map(|(source, &part)| Part { source, twist: 0, ..part }).collect(),
        );
        let mut remaining = exponent.unsigned_abs();
        while remaining > 0 {
            if remaining % 2 == 1 {
                result = result.then(&square);
            }
            square = square.then(&square);
            remaining /= 2;
        }
        result
    }

    /// The least number of times that it must be done to change nothing, or `i64::MAX` if that is less.
    pub fn order(&self) -> i64 {
        let mut is_seen = vec![false; self.0.len()];
        let mut order: i64 = 1;
        for first in 0..self.0.len() {
            let (mut slot, mut len, mut twist) = (first, 0, 0);
            while !std::mem::replace(&mut is_seen[slot], true) {
                len += 1;
                twist += i64::from(self.0[slot].twist);
                slot = self.0[slot].source.into();
            }
            let modulus = i64::from(self.0[first].modulus);
            let cycle_order = (len * (modulus / gcd(modulus, twist))).max(1);
            order = order.saturating_mul(cycle_order / gcd(order, cycle_order));
        }
        order
    }
}

pub(super) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}
