//! Dividing a model's projections into patterns, each as large as a table may be.
//!
//! A pattern grows greedily by the projection that the most rules connect with it, since pieces that
//! get in each other's way are the ones worth following together.

use std::sync::Arc;

use fewest::{Budget, Reason};

use super::database::entry_count;
use super::projection::{Projection, projections};
use super::system::TransitionSystem;
use crate::analysis::counts::FactClasses;
use crate::analysis::goal::GoalPattern;
use crate::analysis::rule::{Rule, RuleSet, Transfer};
use crate::bit_set::BitSet;

/// A system that has at most this many transitions mostly stays in the processor's cache.
const MAX_TRANSITIONS: usize = 1 << 20;
/// A projection cannot be divided, so it may have more.
const MAX_PROJECTION_TRANSITIONS: usize = 1 << 23;
/// A small projection that blocks more than this share of the rules, as the blank of a sliding puzzle
/// does, is part of every pattern.
const SHARED_ABOVE: f64 = 0.6;
const MAX_SHARED_STATES: usize = 128;
/// The most candidates that are compared in order to break a tie.
const MAX_TIES: usize = 16;

/// The systems whose product is the abstraction of one database.
pub(super) type Pattern = Vec<Arc<TransitionSystem>>;

/// The problem that patterns are made for.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub rules: &'a RuleSet,
    pub classes: &'a FactClasses,
    /// The patterns cover the states that this one leads to.
    pub start: &'a [u16],
    pub goals: &'a [GoalPattern],
}

/// A tabulated projection that is not in a pattern yet.
struct Candidate {
    system: Arc<TransitionSystem>,
    projection: Arc<Projection>,
    /// The rules that change, and those that read, the variables where its facts are in a goal.
    writers: BitSet,
    readers: BitSet,
    /// Whether the goal depends on it.
    is_relevant: bool,
}

/// Makes one pattern after another.
pub(super) struct Partition<'a> {
    pub shared: Pattern,
    candidates: Vec<Candidate>,
    /// Whether every projection is small enough to be in a pattern.
    is_complete: bool,
    /// Whether projections that the goal depends on come before those that are better connected.
    puts_goals_first: bool,
    max_entries: usize,
    max_system_states: usize,
    budget: &'a Budget,
}

impl<'a> Partition<'a> {
    pub fn new(
        problem: Problem,
        puts_goals_first: bool,
        max_entries: usize,
        budget: &'a Budget,
    ) -> Result<Self, Reason> {
        let Problem { rules, classes, start, goals } = problem;
        let rule_count = rules.rules.len().max(1);
        // Tabulating a transition takes as long as filling many entries, above all in a large projection.
        let affordable = (2 * max_entries).min(MAX_TRANSITIONS / 2).max(max_entries / 8);
        let max_states = MAX_PROJECTION_TRANSITIONS.min(affordable) / rule_count;
        let (mut shared, mut others) = (Vec::new(), Vec::new());
        let (mut is_complete, mut shared_states) = (true, 1);
        for projection in projections(rules, classes, start).into_iter().map(Arc::new) {
            let mut system = None;
            if projection.max_states <= 4.0 * max_states as f64 {
                let projection = Arc::clone(&projection);
                system = TransitionSystem::of_projection(
                    projection, rules, start, goals, max_states, budget,
                )?;
            }
            match system {
                Some(it)
                    if it.blocked_share() > SHARED_ABOVE
                        && shared_states * it.len() <= MAX_SHARED_STATES =>
                {
                    shared_states *= it.len();
                    shared.push((Arc::new(it), projection));
                }
                Some(system) => others.push((system, projection)),
                None => is_complete = false,
            }
        }
        let is_shared =
            |variable: usize, code: usize| shared.iter().any(|it| it.1.codes[variable][code] != 0);
        let payers: Vec<_> = rules.rules.iter().map(|rule| payer(rule, is_shared)).collect();
        let mut candidates = Vec::new();
        for (mut system, projection) in others {
            if !projection.is_orientation {
                system.charge(&payers);
            }
            candidates.push(Candidate::new(system, projection, problem));
        }
        Ok(Self {
            shared: shared.into_iter().map(|(system, _)| system).collect(),
            candidates,
            is_complete,
            puts_goals_first,
            max_entries,
            max_system_states: MAX_TRANSITIONS.min(2 * max_entries) / rule_count,
            budget,
        })
    }

    /// Whether the goal leaves out any projection that may be in a pattern.
    pub fn has_irrelevant_candidates(&self) -> bool {
        self.candidates.iter().any(|candidate| !candidate.is_relevant)
    }

    /// Whether the patterns so far hold all the projections.
    pub fn has_used_all(&self) -> bool {
        self.is_complete && self.candidates.is_empty()
    }

    /// The next pattern, unless the goal does not depend on any projection that is left.
    pub fn next_pattern(&mut self) -> Result<Option<Pattern>, Reason> {
        let mut pattern = self.shared.clone();
        let mut members: Vec<Candidate> = Vec::new();
        // The system that further projections are merged into.
        let mut growing: Option<Arc<TransitionSystem>> = None;
        while let Some(index) = self.best_candidate(&members) {
            let Candidate { system, projection, .. } = &self.candidates[index];
            let room = self.max_entries / entry_count(&pattern);
            let mut merged = None;
            if let Some(growing) = growing.as_ref().filter(|_| !projection.is_orientation) {
                let max_states = room.min(self.max_system_states);
                merged = TransitionSystem::product(growing, system, max_states, self.budget)?;
            }
            if let Some(merged) = merged {
                growing = Some(Arc::new(merged));
            } else if growing.as_ref().map_or(1, |it| it.len()) * system.len() > room {
                if members.is_empty() {
                    self.candidates.remove(index);
                    self.is_complete = false;
                    continue;
                }
                break;
            } else if projection.is_orientation {
                // Orientations are independent of positions, so merging would save no entry.
                pattern.push(Arc::clone(system));
            } else {
                pattern.extend(growing.replace(Arc::clone(system)));
            }
            members.push(self.candidates.remove(index));
        }
        pattern.extend(growing);
        // The largest system is best as the last, which makes the columns.
        pattern.sort_by_key(|system| system.len());
        Ok((!members.is_empty()).then_some(pattern))
    }

    /// The index of the candidate to add to a pattern that has these `members`. Of those that are
    /// equally well connected with them, it is the one that the other candidates will miss least.
    fn best_candidate(&self, members: &[Candidate]) -> Option<usize> {
        let candidates = self.candidates.iter().enumerate().rev();
        if members.is_empty() {
            let relevant = candidates.filter(|(_, it)| it.is_relevant);
            return relevant
                .max_by_key(|(_, it)| it.projection.is_orientation)
                .map(|(index, _)| index);
        }
        // The criteria are compared in order. Each way of choosing has its own list of them.
        let affinity = |candidate: &Candidate| {
            let is_same_kind = members[0].projection.kind == candidate.projection.kind;
            let writers: usize =
                members.iter().map(|it| it.writers.common(&candidate.writers)).sum();
            let readers: usize =
                members.iter().map(|it| it.writers.common(&candidate.readers)).sum();
            if self.puts_goals_first {
                (true, candidate.is_relevant, readers, 0)
            } else {
                (!candidate.projection.is_orientation, is_same_kind, writers, readers)
            }
        };
        let best = self.candidates.iter().map(affinity).max()?;
        let tied = candidates.rev().filter(|(_, it)| affinity(it) == best).take(MAX_TIES);
        let links = |own: &Candidate| -> usize {
            let others = self.candidates.iter().filter(|other| !std::ptr::eq(*other, own));
            others.map(|other| other.writers.common(&own.writers)).sum()
        };
        tied.min_by_key(|(_, it)| links(it)).map(|(index, _)| index)
    }
}

impl Candidate {
    fn new(system: TransitionSystem, projection: Arc<Projection>, problem: Problem) -> Self {
        let rules = &problem.rules.rules;
        let is_home = |variable: usize| {
            let codes = &projection.codes[variable];
            problem
                .goals
                .first()
                .is_some_and(|goal| goal.0[variable].iter().any(|code| codes[code] != 0))
        };
        let homes: Vec<_> = problem.rules.variables().map(is_home).collect();
        let rules_with = |wanted: fn(&Transfer) -> bool| {
            let is_wanted =
                |&rule: &usize| rules[rule].transfers.iter().any(|it| homes[it.from] && wanted(it));
            BitSet::of(rules.len(), (0..rules.len()).filter(is_wanted))
        };
        let (writers, readers) = (rules_with(|it| !it.is_test()), rules_with(|_| true));
        let is_relevant = system.goals.contains(&0);
        Self { system: Arc::new(system), projection, writers, readers, is_relevant }
    }
}

/// The variable whose fact pays for a rule: the first that it changes, other than a shared one.
fn payer(rule: &Rule, is_shared: impl Fn(usize, usize) -> bool) -> Option<usize> {
    let can_pay =
        |it: &&Transfer| !it.is_test() && it.pairs().any(|(code, _)| !is_shared(it.from, code));
    rule.transfers.iter().find(can_pay).map(|transfer| transfer.from)
}
