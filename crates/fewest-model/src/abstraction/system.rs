//! An abstraction as a table: its states are numbered, and a rule is one look-up.

use std::sync::Arc;

use fewest::{Budget, Reason, Reservation};
use indexmap::IndexSet;

use super::projection::Projection;
use crate::analysis::goal::GoalPattern;
use crate::analysis::rule::{Codes, RuleSet};
use crate::bit_set::{BitSet, ones};

/// In a table of state numbers, the entry that stands for no state.
pub(crate) const NONE: u32 = u32::MAX;

/// The abstract states that one start leads to, with the transitions between them. State 0 is that
/// start. No two states have the same successor by one rule.
pub(crate) struct TransitionSystem {
    pub rule_count: usize,
    /// The successor by each rule, state after state. A rule that is not legal gives the state itself.
    pub successors: Vec<u32>,
    /// The rules that are legal in each state, and those whose cost it counts in an additive database.
    pub legal: RuleMasks,
    pub charged: RuleMasks,
    /// For each state, a bit for each goal pattern that it may match. Past 64 they share bits.
    pub goals: Vec<u64>,
    parts: Parts,
    _reservation: Reservation,
}

/// How to find the number of a state.
enum Parts {
    Projection(Arc<Projection>, IndexSet<Codes, foldhash::fast::FixedState>),
    Product {
        factors: [Arc<TransitionSystem>; 2],
        /// The states of the factors in each state, and the state for each pair of theirs.
        pairs: Vec<[u32; 2]>,
        numbers: Vec<u32>,
    },
}

/// A set of rules for each state.
#[derive(Default)]
pub(crate) struct RuleMasks {
    words_per_state: usize,
    words: Vec<u64>,
}

impl RuleMasks {
    fn new(rule_count: usize) -> Self {
        Self { words_per_state: rule_count.div_ceil(64), words: Vec::new() }
    }

    #[inline]
    pub fn of(&self, state: usize) -> &[u64] {
        &self.words[state * self.words_per_state..][..self.words_per_state]
    }

    #[inline]
    pub fn contains(&self, state: usize, rule: usize) -> bool {
        self.of(state)[rule / 64] >> (rule % 64) & 1 == 1
    }

    pub fn rules(&self, state: usize) -> impl Iterator<Item = usize> {
        let words = self.of(state).iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
    }
}

impl TransitionSystem {
    /// Tabulates a projection. There is no result if it has more than `max_states`.
    pub fn of_projection(
        projection: Arc<Projection>,
        rules: &RuleSet,
        start: &[u16],
        goals: &[GoalPattern],
        max_states: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Reason> {
        let Some(abstracted) = projection.abstract_rules(rules) else { return Ok(None) };
        let goal_patterns: Vec<_> =
            goals.iter().map(|goal| projection.project_goal(goal)).collect();
        let rule_count = rules.rules.len();
        let (mut meter, mut reservation) = (budget.meter(), budget.reservation());
        let mut states = IndexSet::default();
        states.insert(projection.project(start));
        let (mut successors, mut legal, mut goals) =
            (Vec::new(), RuleMasks::new(rule_count), Vec::new());
        let mut next = start.to_vec();
        while let Some(state) = states.get_index(goals.len()).cloned() {
            if states.len() > max_states {
                return Ok(None);
            }
            meter.tick(0)?;
            reservation.grow_to(states.len() * (5 * rule_count + 2 * state.len() + 64))?;
            let mut legal_here = BitSet::empty(rule_count);
            for (index, rule) in abstracted.rules.iter().enumerate() {
                let mut successor = goals.len();
                if rule.transfers.is_empty() {
                    legal_here.insert(index);
                } else if rule.apply(&state, &mut next) {
                    legal_here.insert(index);
                    let known = states.get_index_of(&next);
                    successor = known.unwrap_or_else(|| states.insert_full(next.clone()).0);
                }
                successors.push(successor as u32);
            }
            legal.words.extend(legal_here.words());
            let matched = goal_patterns.iter().enumerate().filter(|(_, goal)| goal.matches(&state));
            goals.push(matched.fold(0, |mask, (index, _)| mask | 1 << (index % 64)));
        }
        let charged = RuleMasks { words: vec![0; legal.words.len()], ..legal };
        let parts = Parts::Projection(projection, states);
        Ok(Some(Self {
            rule_count,
            successors,
            legal,
            charged,
            goals,
            parts,
            _reservation: reservation,
        }))
    }

    /// Has a projection count the cost of each rule whose `payer`, a variable, holds one of its facts.
    /// Projections of different classes then never count the same move (Yang and others 2008).
    pub fn charge(&mut self, payers: &[Option<usize>]) {
        let Parts::Projection(_, states) = &self.parts else { return };
        self.charged.words.clear();
        for state in states {
            let is_charged =
                |&rule: &usize| payers[rule].is_some_and(|variable| state[variable] != 0);
            let charged = BitSet::of(self.rule_count, (0..self.rule_count).filter(is_charged));
            self.charged.words.extend(charged.words());
        }
    }

    /// The synchronised product of two systems that have the same start. There is no result if it has
    /// more than `max_states`.
    pub fn product(
        left: &Arc<Self>,
        right: &Arc<Self>,
        max_states: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Reason> {
        const MAX_PAIRS: usize = 1 << 24;
        let (rule_count, width) = (left.rule_count, right.len());
        if left.len() * width > MAX_PAIRS.min(max_states.saturating_mul(64)) {
            return Ok(None);
        }
        let (mut meter, mut reservation) = (budget.meter(), budget.reservation());
        let most = max_states.min(left.len() * width);
        reservation.grow_to(4 * left.len() * width + most * (5 * rule_count + 32))?;
        let mut numbers = vec![NONE; left.len() * width];
        numbers[0] = 0;
        let mut pairs = vec![[0, 0]];
        let (mut legal, mut charged) = (RuleMasks::new(rule_count), RuleMasks::new(rule_count));
        let (mut successors, mut goals) = (Vec::new(), Vec::new());
        while let Some(pair) = pairs.get(goals.len()) {
            let (state, [a, b]) =
                (goals.len(), pair.map(|factor_state: u32| factor_state as usize));
            if pairs.len() > max_states {
                return Ok(None);
            } else if state % 256 == 0 {
                meter.tick(0)?;
            }
            legal.words.extend(left.legal.of(a).iter().zip(right.legal.of(b)).map(|(a, b)| a & b));
            charged
                .words
                .extend(left.charged.of(a).iter().zip(right.charged.of(b)).map(|(a, b)| a | b));
            successors.resize((state + 1) * rule_count, state as u32);
            for rule in legal.rules(state) {
                let pair = [left.successor(a, rule), right.successor(b, rule)];
                let number = &mut numbers[pair[0] as usize * width + pair[1] as usize];
                if *number == NONE {
                    *number = pairs.len() as u32;
                    pairs.push(pair);
                }
                successors[state * rule_count + rule] = *number;
            }
            goals.push(left.goals[a] & right.goals[b]);
        }
        reservation.shrink_to(4 * numbers.len() + pairs.len() * (5 * rule_count + 32));
        let parts =
            Parts::Product { factors: [Arc::clone(left), Arc::clone(right)], pairs, numbers };
        Ok(Some(Self {
            rule_count,
            successors,
            legal,
            charged,
            goals,
            parts,
            _reservation: reservation,
        }))
    }

    pub fn len(&self) -> usize {
        self.goals.len()
    }

    #[inline]
    pub fn successor(&self, state: usize, rule: usize) -> u32 {
        self.successors[state * self.rule_count + rule]
    }

    /// The share of its transitions that are not legal.
    pub fn blocked_share(&self) -> f64 {
        let legal: u64 = self.legal.words.iter().map(|word| u64::from(word.count_ones())).sum();
        1.0 - legal as f64 / self.successors.len().max(1) as f64
    }

    /// For each rule in turn, the state from which it leads to each state, or [`NONE`].
    pub fn predecessors(&self) -> Vec<u32> {
        let mut predecessors = vec![NONE; self.successors.len()];
        for state in 0..self.len() {
            for rule in self.legal.rules(state) {
                predecessors[rule * self.len() + self.successor(state, rule) as usize] =
                    state as u32;
            }
        }
        predecessors
    }

    /// The coordinate of a state of the model, unless the start does not lead to it.
    pub fn coordinate(&self, state: &[u16]) -> Option<u32> {
        match &self.parts {
            Parts::Projection(projection, states) => {
                states.get_index_of(&projection.project(state)).map(|index| index as u32)
            }
            Parts::Product { factors: [left, right], numbers, .. } => {
                let (a, b) = (left.coordinate(state)? as usize, right.coordinate(state)? as usize);
                Some(numbers[a * right.len() + b]).filter(|&number| number != NONE)
            }
        }
    }

    /// Each projection that this system is made of, with its abstract state at `coordinate`.
    pub fn abstract_states(&self, coordinate: usize) -> Vec<(&Projection, &Codes)> {
        match &self.parts {
            Parts::Projection(projection, states) => vec![(projection, &states[coordinate])],
            Parts::Product { factors, pairs, .. } => {
                let parts = factors.iter().zip(pairs[coordinate]);
                parts.flat_map(|(factor, state)| factor.abstract_states(state as usize)).collect()
            }
        }
    }
}
