//! Partial-order reduction with strong stubborn sets (Wehrle and Helmert 2014). Where moves are
//! independent, only some of their orders are searched. It preserves the least cost of a solution.
//!
//! A state's stubborn set begins with rules of which every solution needs one. For each of its rules
//! that is legal, it has all that interfere with that rule. For each that is not, it has all that can
//! mend one of its failed conditions. Only the legal rules of the set are tried.

use super::goal::GoalPattern;
use super::rule::{BLOCKED, Codes, Rule, RuleSet, Transfer};
use crate::bit_set::BitSet;

const MAX_RULES: usize = 2048;
const MAX_GOAL_PATTERNS: usize = 16;

/// The relations between rules from which the stubborn set of any state is made.
pub(crate) struct StubbornSets {
    /// For each rule, those that it may not commute with.
    interfering: Vec<BitSet>,
    /// For each transfer of each rule, the rules that can give its variable a code that it allows.
    enabling: Vec<Vec<BitSet>>,
    /// The same for each variable of each goal pattern.
    achieving: Vec<Vec<BitSet>>,
}

impl StubbornSets {
    /// There is no result if there are too many rules or goals.
    pub fn new(rules: &RuleSet, goals: &[GoalPattern]) -> Option<Self> {
        let count = rules.rules.len();
        if count > MAX_RULES || goals.len() > MAX_GOAL_PATTERNS {
            return None;
        }
        let mut achievers = vec![BitSet::empty(count); rules.fact_count()];
        let mut readers = vec![BitSet::empty(count); rules.variables().len()];
        let mut writers = readers.clone();
        for (index, rule) in rules.rules.iter().enumerate() {
            for transfer in &rule.transfers {
                readers[transfer.from].insert(index);
                if !transfer.is_test() {
                    writers[transfer.to].insert(index);
                    rules
                        .fact_pairs(transfer)
                        .for_each(|(_, image)| _ = achievers[image].insert(index));
                }
            }
        }
        let achievers_of = |variable: usize, codes: &mut dyn Iterator<Item = usize>| {
            let mut all = BitSet::empty(count);
            codes.for_each(|code| all.union_with(&achievers[rules.fact(variable, code)]));
            all
        };
        let interfering_with = |rule: &Rule| {
            let mut sharing = BitSet::empty(count);
            for transfer in &rule.transfers {
                sharing.union_with(
                    &if transfer.is_test() { &writers } else { &readers }[transfer.from],
                );
            }
            BitSet::of(
                count,
                sharing.iter().filter(|&other| may_both_be_legal(rule, &rules.rules[other])),
            )
        };
        let enabling =
            |transfer: &Transfer| achievers_of(transfer.from, &mut transfer.pairs().map(|it| it.0));
        let achieving =
            |(variable, codes): (usize, &BitSet)| achievers_of(variable, &mut codes.iter());
        Some(Self {
            interfering: rules.rules.iter().map(interfering_with).collect(),
            enabling: rules
                .rules
                .iter()
                .map(|it| it.transfers.iter().map(enabling).collect())
                .collect(),
            achieving: goals
                .iter()
                .map(|it| it.0.iter().enumerate().map(achieving).collect())
                .collect(),
        })
    }

    /// The legal rules of the stubborn set of `state`. A goal has none, since a search ends there.
    pub fn rules_to_try(
        &self,
        rules: &RuleSet,
        goals: &[GoalPattern],
        state: &[u16],
    ) -> Vec<usize> {
        let mut stubborn = BitSet::empty(rules.rules.len());
        for (goal, achieving) in goals.iter().zip(&self.achieving) {
            let Some(variable) = goal.first_mismatch(state) else { return Vec::new() };
            stubborn.union_with(&achieving[variable]);
        }
        let mut pending: Vec<_> = stubborn.iter().collect();
        let mut legal = Vec::new();
        while let Some(index) = pending.pop() {
            let is_blocked = |it: &Transfer| it.map[usize::from(state[it.from])] == BLOCKED;
            let needed =
                if let Some(failed) = rules.rules[index].transfers.iter().position(is_blocked) {
                    &self.enabling[index][failed]
                } else {
                    legal.push(index);
                    &self.interfering[index]
                };
            pending.extend(needed.difference(&stubborn));
            stubborn.union_with(needed);
        }
        legal
    }

    /// The share of the legal rules in these states that is left out.
    pub fn pruned_share(&self, rules: &RuleSet, goals: &[GoalPattern], samples: &[Codes]) -> f64 {
        let (mut legal, mut tried) = (0, 0);
        for state in samples.iter().filter(|state| !goals.iter().any(|goal| goal.matches(state))) {
            legal += rules.legal(state).count();
            tried += self.rules_to_try(rules, goals, state).len();
        }
        (legal - tried) as f64 / legal.max(1) as f64
    }
}

fn may_both_be_legal(a: &Rule, b: &Rule) -> bool {
    a.transfers.iter().all(|own| {
        b.reading(own.from)
            .is_none_or(|other| own.pairs().any(|(code, _)| other.map[code] != BLOCKED))
    })
}
