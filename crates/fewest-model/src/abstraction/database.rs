//! Building a pattern database (Culberson and Schaeffer 1998) for the product of a few transition
//! systems, by Dijkstra's algorithm from the goals.
//!
//! The table is a matrix. The last system's coordinate is the column, and the others make up the row.
//! A rule takes a whole row to one other row, so both stay in the processor's cache.
//!
//! While it is built, an entry is twice a distance, plus one until it has been expanded.

use std::sync::Arc;

use fewest::{Budget, Meter, PatternDatabase, Reason};

use super::system::{NONE, TransitionSystem};
use crate::analysis::rule::RuleSet;

/// Greater distances are stored as this one.
const MAX_DISTANCE: u32 = 126;
/// The most transitions that are followed for each entry of the table.
const MAX_WORK_PER_ENTRY: usize = 64;
/// This bit of a predecessor says that the rule's cost is counted.
const CHARGED: u32 = 1 << 31;

/// The state of one build.
struct Builder<'a> {
    systems: &'a [Arc<TransitionSystem>],
    rules: &'a RuleSet,
    is_additive: bool,
    /// The predecessors of each system's states, with the bit `CHARGED`.
    predecessors: Vec<Vec<u32>>,
    width: usize,
    /// For each row, a bit for each distance at which it may have entries to expand.
    open_distances: Vec<u128>,
    columns: Vec<u32>,
    /// The entries that have been expanded and lowered, and the transitions that have been followed.
    expanded: usize,
    lowered: usize,
    work: usize,
}

/// The number of entries in the database of these systems.
pub(super) fn entry_count(systems: &[Arc<TransitionSystem>]) -> usize {
    systems.iter().map(|system| system.len()).product()
}

/// Builds the database. An additive one counts only the costs that its systems are charged.
pub(super) fn build(
    systems: &[Arc<TransitionSystem>],
    rules: &RuleSet,
    is_additive: bool,
    budget: &Budget,
) -> Result<PatternDatabase, Reason> {
    let len = entry_count(systems);
    let width = systems.last().map_or(1, |system| system.len());
    let transitions: usize = systems.iter().map(|system| system.successors.len()).sum();
    let mut reservation = budget.reservation();
    reservation.grow_to(len / width * size_of::<u128>() + transitions * size_of::<u32>())?;
    let mut builder = Builder {
        systems,
        rules,
        is_additive,
        predecessors: systems.iter().map(|system| charged_predecessors(system)).collect(),
        width,
        open_distances: vec![0; len / width],
        columns: Vec::new(),
        expanded: 0,
        lowered: 0,
        work: 0,
    };
    PatternDatabase::filled(len, budget, |entries| builder.fill(entries, &mut budget.meter()))
}

fn charged_predecessors(system: &TransitionSystem) -> Vec<u32> {
    let mut predecessors = system.predecessors();
    for (rule, of_rule) in predecessors.chunks_mut(system.len()).enumerate() {
        for state in of_rule.iter_mut().filter(|state| **state != NONE) {
            *state |= if system.charged.contains(*state as usize, rule) { CHARGED } else { 0 };
        }
    }
    predecessors
}

/// The entry of a state that is waiting to be expanded.
fn open_entry(distance: u32) -> u8 {
    (2 * distance + 1) as u8
}

impl Builder<'_> {
    fn fill(&mut self, entries: &mut [u8], meter: &mut Meter) -> Result<(), Reason> {
        self.mark_goals(entries);
        let least_cost = self.rules.rules.iter().map(|rule| rule.cost).min().unwrap_or(0);
        // The distance that is stored for the entries that have not been reached.
        let mut ceiling = u32::from(PatternDatabase::UNREACHED);
        for distance in 0..=MAX_DISTANCE {
            if self.is_worth_stopping(entries.len()) {
                ceiling =
                    MAX_DISTANCE.min(distance + if self.is_additive { 0 } else { least_cost });
                break;
            }
            self.lowered = 0;
            // Free moves open more entries at this distance, so the rows may need several passes.
            while let Some(first) =
                self.open_distances.iter().position(|open| open >> distance & 1 == 1)
            {
                for row in first..self.open_distances.len() {
                    while self.open_distances[row] >> distance & 1 == 1 {
                        meter.tick(0)?;
                        self.expand_row(entries, row, distance);
                    }
                }
            }
        }
        let ceiling = ceiling as u8;
        for entry in entries {
            *entry = if *entry == PatternDatabase::UNREACHED {
                ceiling
            } else {
                ceiling.min(*entry / 2)
            };
        }
        Ok(())
    }

    /// Where the next layer would touch every entry several times, nearly all that are left are one
    /// move beyond it, so that is assumed instead.
    fn is_worth_stopping(&self, len: usize) -> bool {
        const MIN_LEN: usize = 1 << 16;
        let next_work = self.lowered.saturating_mul(self.work) / self.expanded.max(1);
        let is_saturated =
            !self.is_additive && next_work >= 2 * len && self.lowered >= self.expanded / 2;
        len > MIN_LEN && (is_saturated || self.work > MAX_WORK_PER_ENTRY * len)
    }

    fn mark_goals(&mut self, entries: &mut [u8]) {
        let column_goals = &self.systems[self.systems.len() - 1].goals;
        for (row, entries) in entries.chunks_mut(self.width).enumerate() {
            let goals = self
                .row_states(row)
                .fold(u64::MAX, |goals, (system, state)| goals & self.systems[system].goals[state]);
            if goals != 0 {
                for (entry, _) in
                    entries.iter_mut().zip(column_goals).filter(|(_, own)| *own & goals != 0)
                {
                    *entry = open_entry(0);
                }
                self.open_distances[row] = 1;
            }
        }
    }

    /// The index and the state of each system that a row is made of, from the last.
    fn row_states(&self, mut row: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..self.systems.len() - 1).rev().map(move |system| {
            let len = self.systems[system].len();
            let state = row % len;
            row /= len;
            (system, state)
        })
    }

    /// The row from which `rule` leads to the one with these states, and whether its cost is counted.
    fn row_before(&self, states: &[(usize, usize)], rule: usize) -> Option<(usize, bool)> {
        let (mut row, mut is_charged) = (0, !self.is_additive);
        for &(system, state) in states.iter().rev() {
            let len = self.systems[system].len();
            let before =
                Some(self.predecessors[system][rule * len + state]).filter(|&it| it != NONE)?;
            row = row * len + (before & !CHARGED) as usize;
            is_charged |= before & CHARGED != 0;
        }
        Some((row, is_charged))
    }

    fn expand_row(&mut self, entries: &mut [u8], row: usize, distance: u32) {
        let width = self.width;
        self.open_distances[row] &= !(1 << distance);
        let own = &mut entries[row * width..][..width];
        self.columns.clear();
        self.columns
            .extend(memchr::memchr_iter(open_entry(distance), own).map(|column| column as u32));
        if self.columns.is_empty() {
            return;
        }
        self.columns.iter().for_each(|&column| own[column as usize] -= 1);
        self.expanded += self.columns.len();
        let states: Vec<_> = self.row_states(row).collect();
        for (index, rule) in self.rules.rules.iter().enumerate() {
            let Some((earlier_row, is_charged)) = self.row_before(&states, index) else { continue };
            let paid = MAX_DISTANCE.min(distance + rule.cost);
            let unpaid = if is_charged { paid } else { distance };
            let predecessors = &self.predecessors[self.systems.len() - 1][index * width..][..width];
            let earlier = &mut entries[earlier_row * width..][..width];
            let lowered =
                lower(earlier, &self.columns, predecessors, [unpaid, paid].map(open_entry));
            self.work += self.columns.len();
            self.lowered += lowered;
            if lowered > 0 {
                self.open_distances[earlier_row] |= 1 << paid | 1 << unpaid;
            }
        }
    }
}

/// Lowers the entry of each column's predecessor to the first of `offers`, or to the second if the
/// move is charged. It returns the number that changed, and has no branch that is hard to predict.
fn lower(row: &mut [u8], columns: &[u32], predecessors: &[u32], offers: [u8; 2]) -> usize {
    let mut lowered = 0;
    for &column in columns {
        let before = predecessors[column as usize];
        if let Some(entry) = row.get_mut((before & !CHARGED) as usize) {
            let offer = offers[(before >> 31) as usize];
            lowered += usize::from(offer < *entry);
            *entry = offer.min(*entry);
        }
    }
    lowered
}
