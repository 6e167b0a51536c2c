//! Goals in the form that the analyses use, and the listing of the states that they stand for.

use super::counts::FactClasses;
use super::mutexes::Mutexes;
use super::rule::{Codes, RuleSet};
use crate::bit_set::BitSet;

/// A set of goal states: for each variable, the codes that it may have.
#[derive(Clone, Debug, Hash)]
pub(crate) struct GoalPattern(pub Vec<BitSet>);

impl GoalPattern {
    /// The pattern that matches one state.
    pub fn of_state(rules: &RuleSet, state: &[u16]) -> Self {
        let only = |(variable, &code)| BitSet::of(rules.size(variable), [usize::from(code)]);
        Self(state.iter().enumerate().map(only).collect())
    }

    /// The first variable whose code in `state` the pattern does not allow.
    pub fn first_mismatch(&self, state: &[u16]) -> Option<usize> {
        self.0.iter().zip(state).position(|(allowed, &code)| !allowed.contains(code.into()))
    }

    pub fn matches(&self, state: &[u16]) -> bool {
        self.first_mismatch(state).is_none()
    }

    /// The number of states that it matches, or `u64::MAX` if that is less.
    pub fn state_count(&self) -> u64 {
        self.0.iter().fold(1, |count, allowed| count.saturating_mul(allowed.len() as u64))
    }

    /// The state that comes at `index` among those that it matches.
    pub fn nth_state(&self, mut index: u64) -> Codes {
        let mut next_code = |allowed: &BitSet| {
            let nth = index % allowed.len() as u64;
            index /= allowed.len() as u64;
            allowed.iter().nth(nth as usize).unwrap_or_default() as u16
        };
        self.0.iter().map(&mut next_code).collect()
    }
}

/// The states that the patterns match, less those that have two mutually exclusive facts, or other
/// counts of the classes than `pieces` gives. There is no result if they are too many to search
/// backward from.
pub(crate) fn list_states(
    rules: &RuleSet,
    patterns: &[GoalPattern],
    mutexes: Option<&Mutexes>,
    pieces: Option<(&FactClasses, &[usize])>,
) -> Option<Vec<Codes>> {
    const MAX_STATES: usize = 100_000;
    /// The invariants are not expected to rule out enough of more states than this.
    const MAX_CANDIDATES: u64 = 1 << 40;
    const MAX_STEPS: usize = 300_000;
    let candidates = patterns.iter().map(GoalPattern::state_count).fold(0, u64::saturating_add);
    let has_invariants = mutexes.is_some() || pieces.is_some();
    if candidates > if has_invariants { MAX_CANDIDATES } else { MAX_STATES as u64 } {
        return None;
    }
    let mut states = Vec::new();
    let mut steps = 0;
    for GoalPattern(allowed) in patterns {
        // The variables that have fewest choices go first, since they rule out the most.
        let mut order: Vec<_> = rules.variables().collect();
        order.sort_by_key(|&variable| allowed[variable].len());
        let choices = |depth: usize| allowed[order[depth]].iter().map(move |code| (depth, code));
        let mut stack: Vec<_> = choices(0).collect();
        let (mut state, mut facts) = (vec![0; order.len()], Vec::new());
        while let Some((depth, code)) = stack.pop() {
            steps += usize::from(allowed[order[depth]].len() > 1);
            if steps > MAX_STEPS || states.len() > MAX_STATES {
                return None;
            }
            facts.truncate(depth);
            facts.push(rules.fact(order[depth], code));
            if mutexes.is_some_and(|mutexes| !mutexes.allows_with(facts[depth], &facts)) {
                continue;
            }
            // The counts add up to the number of variables, so if none is exceeded, all are met.
            let is_one_too_many = |(classes, counts): (&FactClasses, &[usize])| {
                let class = classes.class_of[facts[depth]];
                facts.iter().filter(|&&fact| classes.class_of[fact] == class).count()
                    > counts[class]
            };
            if pieces.is_some_and(is_one_too_many) {
                continue;
            }
            state[order[depth]] = code as u16;
            if depth + 1 == order.len() {
                states.push(state.clone());
            } else {
                stack.extend(choices(depth + 1));
            }
        }
    }
    Some(states)
}
