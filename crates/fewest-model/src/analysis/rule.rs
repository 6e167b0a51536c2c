//! Rules: moves in a normal form, in which each can be inverted, composed and abstracted.
//!
//! A variable's values are numbered from 0 here, and these numbers are called *codes*. A *fact* says
//! that one variable has one code.

use std::ops::Range;
use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// In a transfer's map, the entry of a code for which the rule is not legal.
pub(crate) const BLOCKED: u16 = u16::MAX;

/// A state, as the code of each variable.
pub(crate) type Codes = Vec<u16>;

/// The part of a rule that reads one variable and writes one, which may be the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Transfer {
    pub from: usize,
    pub to: usize,
    /// For each code of `from`, the code that `to` gets, or [`BLOCKED`]. No two have the same image.
    pub map: Arc<[u16]>,
}

/// A move, or one case of a move. Its transfers write the same variables as they read, each once,
/// so different states always have different successors.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rule {
    /// The index of the move that it came from.
    pub origin: u32,
    pub cost: u32,
    /// These are in the order of `from`.
    pub transfers: Vec<Transfer>,
}

/// The rules of a model, and the numbering of its facts.
#[derive(Clone, Debug, Hash)]
pub(crate) struct RuleSet {
    pub rules: Vec<Rule>,
    /// The number of each variable's first fact, and then the number of facts.
    first_facts: Vec<usize>,
}

impl Transfer {
    /// Each code that is allowed, with its image.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let allowed = self.map.iter().enumerate().filter(|(_, image)| **image != BLOCKED);
        allowed.map(|(code, &image)| (code, usize::from(image)))
    }

    /// The one pair, if it allows only one code.
    pub fn only_pair(&self) -> Option<(usize, usize)> {
        let mut pairs = self.pairs();
        pairs.next().filter(|_| pairs.next().is_none())
    }

    /// Whether it blocks any code.
    pub fn is_guarded(&self) -> bool {
        self.map.contains(&BLOCKED)
    }

    /// Whether it leaves its variable as it is, and so is at most a test.
    pub fn is_test(&self) -> bool {
        self.from == self.to && self.pairs().all(|(code, image)| code == image)
    }
}

impl Rule {
    pub fn is_legal(&self, state: &[u16]) -> bool {
        self.transfers.iter().all(|it| it.map[usize::from(state[it.from])] != BLOCKED)
    }

    /// Writes the successor of `state` to `next`, and returns whether the rule was legal.
    #[inline]
    pub fn apply(&self, state: &[u16], next: &mut [u16]) -> bool {
        next.copy_from_slice(state);
        for Transfer { from, to, map } in &self.transfers {
            next[*to] = map[usize::from(state[*from])];
            if next[*to] == BLOCKED {
                return false;
            }
        }
        true
    }

    /// The transfer that reads `variable`.
    pub fn reading(&self, variable: usize) -> Option<&Transfer> {
        let found = self.transfers.binary_search_by_key(&variable, |transfer| transfer.from);
        found.ok().map(|index| &self.transfers[index])
    }

    /// The transfer that writes `variable`.
    pub fn writing(&self, variable: usize) -> Option<&Transfer> {
        self.transfers.iter().find(|transfer| transfer.to == variable)
    }
}

impl RuleSet {
    /// A set of rules for variables that have these numbers of codes.
    pub fn new(sizes: impl IntoIterator<Item = usize>, rules: Vec<Rule>) -> Self {
        let mut first_facts = vec![0];
        for size in sizes {
            first_facts.push(first_facts[first_facts.len() - 1] + size);
        }
        Self { rules, first_facts }
    }

    /// The same variables, with other rules.
    pub fn with_rules(&self, rules: Vec<Rule>) -> Self {
        Self { rules, first_facts: self.first_facts.clone() }
    }

    pub fn variables(&self) -> Range<usize> {
        0..self.first_facts.len() - 1
    }

    /// The number of codes that a variable has.
    pub fn size(&self, variable: usize) -> usize {
        self.facts_of(variable).len()
    }

    pub fn fact_count(&self) -> usize {
        self.first_facts[self.first_facts.len() - 1]
    }

    pub fn facts_of(&self, variable: usize) -> Range<usize> {
        self.first_facts[variable]..self.first_facts[variable + 1]
    }

    pub fn fact(&self, variable: usize, code: usize) -> usize {
        self.first_facts[variable] + code
    }

    /// The variable and the code of a fact.
    pub fn split_fact(&self, fact: usize) -> (usize, usize) {
        let variable = self.first_facts.partition_point(|&first| first <= fact) - 1;
        (variable, fact - self.first_facts[variable])
    }

    /// The facts that hold in a state.
    pub fn facts_in(&self, state: &[u16]) -> impl Iterator<Item = usize> {
        state.iter().zip(&self.first_facts).map(|(&code, first)| first + usize::from(code))
    }

    /// Each fact that a transfer allows, with the fact that it becomes.
    pub fn fact_pairs(&self, transfer: &Transfer) -> impl Iterator<Item = (usize, usize)> {
        let (from, to) = (self.first_facts[transfer.from], self.first_facts[transfer.to]);
        transfer.pairs().map(move |(code, image)| (from + code, to + image))
    }

    /// The indices of the rules that are legal in a state.
    pub fn legal(&self, state: &[u16]) -> impl Iterator<Item = usize> {
        (0..self.rules.len()).filter(|&index| self.rules[index].is_legal(state))
    }

    /// So many states along a random walk from `start`, which begins again at a dead end. They are
    /// the same on every run.
    pub fn sample(&self, start: &[u16], count: usize) -> Vec<Codes> {
        const MOVES_BETWEEN_SAMPLES: usize = 15;
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let (mut state, mut next) = (start.to_vec(), start.to_vec());
        let mut samples = Vec::new();
        for moves in 1..=count * MOVES_BETWEEN_SAMPLES {
            // Trying the rules from a random place is much quicker than listing the legal ones.
            let first = rng.next_u32() as usize % self.rules.len().max(1);
            let (earlier, later) = self.rules.split_at(first);
            let legal = later.iter().chain(earlier).find(|rule| rule.is_legal(&state));
            if legal.is_some_and(|rule| rule.apply(&state, &mut next)) {
                std::mem::swap(&mut state, &mut next);
            } else {
                state.copy_from_slice(start);
            }
            if moves % MOVES_BETWEEN_SAMPLES == 0 {
                samples.push(state.clone());
            }
        }
        samples
    }
}
