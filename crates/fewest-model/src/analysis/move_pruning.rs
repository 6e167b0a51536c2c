//! Move pruning (Burch and Holte 2012): the pairs of rules that a depth-first search need not try.
//!
//! Sequences are ordered by length, and then by the numbers of their rules. A sequence is redundant
//! if an earlier one is legal wherever it is, has the same result, and costs no more. Leaving those
//! out preserves the cheapest solution that comes first in that order.

use std::collections::HashMap;

use super::rule::{BLOCKED, Rule, RuleSet, Transfer};
use crate::bit_set::BitSet;

/// The most entries of maps that composing all the pairs may handle.
const MAX_WORK: usize = 20_000_000;

/// For each rule, the rules that may follow it.
pub(crate) struct MovePruning {
    /// The last set is of the rules that may come first.
    followers: Vec<BitSet>,
}

/// What a sequence does, in a form that does not depend on its conditions: each variable that it
/// changes, with where the new value comes from.
type Signature = Vec<(usize, NewValue)>;

/// The origin of a new value.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
enum NewValue {
    Variable(usize),
    Constant(usize),
}

impl MovePruning {
    /// Prunes nothing.
    pub fn none(rules: &RuleSet) -> Self {
        let count = rules.rules.len();
        Self { followers: vec![BitSet::of(count, 0..count); count + 1] }
    }

    pub fn find(rules: &RuleSet) -> Self {
        let count = rules.rules.len();
        let entries: usize =
            rules.rules.iter().flat_map(|it| &it.transfers).map(|it| it.map.len() + 30).sum();
        if 2 * count * entries > MAX_WORK {
            return Self::none(rules);
        }
        let mut kept = HashMap::<Signature, Vec<Rule>>::new();
        let mut is_needed = |sequence: Rule| {
            let alike = kept.entry(signature(&sequence)).or_default();
            let is_needed = !alike.iter().any(|earlier| replaces(rules, earlier, &sequence));
            alike.extend(is_needed.then_some(sequence));
            is_needed
        };
        is_needed(Rule { origin: 0, cost: 0, transfers: Vec::new() });
        let singles =
            BitSet::of(count, (0..count).filter(|&it| is_needed(rules.rules[it].clone())));
        let mut followers = vec![BitSet::empty(count); count];
        for first in singles.iter() {
            for second in singles.iter() {
                if compose(&rules.rules[first], &rules.rules[second]).is_some_and(&mut is_needed) {
                    followers[first].insert(second);
                }
            }
        }
        followers.push(singles);
        Self { followers }
    }

    /// The rules that may follow `last`. The number of rules stands for the start of a sequence.
    #[inline]
    pub fn followers(&self, last: usize) -> &BitSet {
        &self.followers[last]
    }

    /// The number of pairs that are never tried.
    pub fn pruned_pairs(&self) -> usize {
        let count = self.followers.len() - 1;
        self.followers[..count].iter().map(|followers| count - followers.len()).sum()
    }
}

/// The rule that does `first` and then `second`, unless the second can never follow the first.
fn compose(first: &Rule, second: &Rule) -> Option<Rule> {
    let mut transfers = Vec::new();
    for transfer in &first.transfers {
        let Some(then) = second.reading(transfer.to) else {
            transfers.push(transfer.clone());
            continue;
        };
        let follow = |&image: &u16| then.map.get(usize::from(image)).copied().unwrap_or(BLOCKED);
        let both = Transfer {
            from: transfer.from,
            to: then.to,
            map: transfer.map.iter().map(follow).collect(),
        };
        both.pairs().next()?;
        transfers.push(both);
    }
    transfers
        .extend(second.transfers.iter().filter(|it| first.reading(it.from).is_none()).cloned());
    transfers.sort_by_key(|transfer| transfer.from);
    Some(Rule { origin: 0, cost: first.cost + second.cost, transfers })
}

fn signature(sequence: &Rule) -> Signature {
    let mut changes = Vec::new();
    for transfer in sequence.transfers.iter().filter(|transfer| !transfer.is_test()) {
        let old = sequence.reading(transfer.to).and_then(Transfer::only_pair).map(|(code, _)| code);
        match transfer.only_pair() {
            Some((_, image)) if old == Some(image) => {}
            Some((_, image)) => changes.push((transfer.to, NewValue::Constant(image))),
            None => changes.push((transfer.to, NewValue::Variable(transfer.from))),
        }
    }
    changes.sort();
    changes
}

/// Whether `earlier` is legal wherever `later` is, has the same result there, and costs no more.
fn replaces(rules: &RuleSet, earlier: &Rule, later: &Rule) -> bool {
    let allowed = |variable: usize| -> Vec<usize> {
        match later.reading(variable) {
            Some(transfer) => transfer.pairs().map(|(code, _)| code).collect(),
            None => (0..rules.size(variable)).collect(),
        }
    };
    // The variable that a new value comes from, and that value for each code that `later` allows.
    let results = |rule: &Rule, variable: usize| match rule.writing(variable) {
        Some(Transfer { from, map, .. }) => {
            (*from, allowed(*from).into_iter().map(|code| usize::from(map[code])).collect())
        }
        None => (variable, allowed(variable)),
    };
    let is_legal = |it: &Transfer| allowed(it.from).into_iter().all(|code| it.map[code] != BLOCKED);
    let agrees = |transfer: &Transfer| {
        let (a, b) = (results(earlier, transfer.to), results(later, transfer.to));
        a.1 == b.1 && (a.0 == b.0 || a.1.len() == 1)
    };
    earlier.cost <= later.cost
        && earlier.transfers.iter().all(is_legal)
        && earlier.transfers.iter().chain(&later.transfers).all(agrees)
}
