//! Choosing a heuristic: whether to add databases or take their maximum, and which symmetric look-ups
//! to make. Each choice goes to whatever gives the highest estimates on a sample of states.

use std::sync::Arc;

use fewest::{Budget, PatternDatabase, PdbCache, Reason};

use super::database::{self, entry_count};
use super::heuristic::{Heuristic, Lookup, estimate_of};
pub(crate) use super::patterns::Problem;
use super::patterns::{Partition, Pattern};
use super::system::TransitionSystem;
use crate::analysis::rule::{Codes, RuleSet};
use crate::analysis::symmetries::Symmetry;
use crate::bit_set::BitSet;

const MAX_ADDED_DATABASES: usize = 16;
const MAX_COMPARED_DATABASES: usize = 3;
const MAX_SUMS: usize = 12;
/// A smaller database is built faster than it is found on disk.
pub(crate) const MIN_CACHED_ENTRIES: usize = 1 << 23;
/// In comparing heuristics, a dead end counts as this distance.
const DEAD_END_SCORE: u32 = 200;

/// A way to choose patterns and to combine their databases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strategy {
    /// Whether the costs are split among the databases and added, or their maximum is taken.
    pub is_additive: bool,
    pub puts_goals_first: bool,
}

/// The patterns of a heuristic whose databases have not been built yet.
pub(crate) struct Plan {
    patterns: Vec<Pattern>,
    pub is_additive: bool,
    /// Whether larger tables would be no better.
    pub is_final: bool,
}

/// A pattern and its database.
struct Built<'a>(&'a Pattern, Arc<PatternDatabase>);

/// A sum that might be used, and its value in each sampled state.
struct Offer<'a> {
    terms: &'a [Built<'a>],
    symmetry: Option<&'a Arc<Symmetry>>,
    scores: Vec<u32>,
}

/// The strategy that does best with small tables.
pub(crate) fn choose_strategy(
    problem: Problem,
    samples: &[Codes],
    budget: &Budget,
) -> Result<Strategy, Reason> {
    const TRIAL_ENTRIES: usize = 1 << 15;
    let has_choice =
        Partition::new(problem, false, TRIAL_ENTRIES, budget)?.has_irrelevant_candidates();
    let mut best = (0, Strategy { is_additive: false, puts_goals_first: false });
    for puts_goals_first in [false, true].into_iter().filter(|&it| has_choice || !it) {
        for is_additive in [false, true] {
            let strategy = Strategy { is_additive, puts_goals_first };
            let heuristic = Plan::new(problem, strategy, TRIAL_ENTRIES, budget)?.build(
                problem,
                &[],
                samples,
                None,
                budget,
            )?;
            let total: u32 =
                samples.iter().map(|it| heuristic.estimate(it, MAX_SUMS).min(DEAD_END_SCORE)).sum();
            if total > best.0 {
                best = (total, strategy);
            }
        }
    }
    Ok(best.1)
}

impl Plan {
    pub fn new(
        problem: Problem,
        strategy: Strategy,
        max_entries: usize,
        budget: &Budget,
    ) -> Result<Self, Reason> {
        let most = if strategy.is_additive { MAX_ADDED_DATABASES } else { MAX_COMPARED_DATABASES };
        let mut partition =
            Partition::new(problem, strategy.puts_goals_first, max_entries, budget)?;
        let mut patterns = Vec::new();
        while patterns.len() < most
            && let Some(pattern) = partition.next_pattern()?
        {
            patterns.push(pattern);
        }
        if patterns.is_empty() && !partition.shared.is_empty() {
            patterns.push(partition.shared.clone());
        }
        // A database that is added to no other may count every cost.
        let is_additive = strategy.is_additive && patterns.len() > 1;
        Ok(Self {
            is_final: patterns.len() <= 1 && partition.has_used_all(),
            patterns,
            is_additive,
        })
    }

    /// The number of entries in each database.
    pub fn sizes(&self) -> Vec<usize> {
        self.patterns.iter().map(|pattern| entry_count(pattern)).collect()
    }

    pub fn build_database(
        &self,
        index: usize,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<PatternDatabase, Reason> {
        database::build(&self.patterns[index], rules, self.is_additive, budget)
    }

    /// Builds the databases. With a cache, each large one is kept under the given name and its index.
    pub fn build(
        &self,
        problem: Problem,
        symmetries: &[Arc<Symmetry>],
        samples: &[Codes],
        cache: Option<(&PdbCache, &str)>,
        budget: &Budget,
    ) -> Result<Heuristic, Reason> {
        let mut built = Vec::new();
        for (index, pattern) in self.patterns.iter().enumerate() {
            let build = || self.build_database(index, problem.rules, budget);
            let mut database = match cache.filter(|_| entry_count(pattern) >= MIN_CACHED_ENTRIES) {
                Some((cache, name)) => {
                    cache.load_or_build(&format!("{name}-{index}"), budget, build)?
                }
                None => build()?,
            };
            if database.len() != entry_count(pattern) {
                database = build()?;
            }
            built.push(Built(pattern, Arc::new(database)));
        }
        let terms_per_sum = if self.is_additive { built.len().max(1) } else { 1 };
        let mut offers = Vec::new();
        for symmetry in std::iter::once(None).chain(symmetries.iter().map(Some)) {
            budget.check()?;
            offers.extend(
                built.chunks(terms_per_sum).map(|terms| Offer::new(terms, symmetry, samples)),
            );
        }
        let mut heuristic = Heuristic { is_final: self.is_final, ..Heuristic::default() };
        for Offer { terms, symmetry, .. } in choose_offers(offers, samples.len()) {
            let mut lookup = |Built(pattern, database): &Built| Lookup {
                database: Arc::clone(database),
                coordinates: pattern
                    .iter()
                    .map(|system| heuristic.index_of(system, symmetry))
                    .collect(),
            };
            let sum = terms.iter().map(&mut lookup).collect();
            heuristic.sums.push(sum);
        }
        for system in choose_filters(&self.patterns, samples) {
            let index = heuristic.index_of(system, None);
            heuristic.filters.push(index);
        }
        Ok(heuristic)
    }
}

impl<'a> Offer<'a> {
    fn new(terms: &'a [Built<'a>], symmetry: Option<&'a Arc<Symmetry>>, samples: &[Codes]) -> Self {
        let score = |state: &Codes| {
            let image = symmetry.map_or_else(|| state.clone(), |symmetry| symmetry.image(state));
            let look_up = |Built(pattern, database): &Built| {
                let add = |entry, system: &Arc<TransitionSystem>| {
                    Some(entry * system.len() + system.coordinate(&image)? as usize)
                };
                Some(estimate_of(database[pattern.iter().try_fold(0, add)?]))
            };
            terms.iter().map(look_up).sum::<Option<u32>>().unwrap_or(0).min(DEAD_END_SCORE)
        };
        Self { terms, symmetry, scores: samples.iter().map(score).collect() }
    }
}

/// Takes, again and again, the offer that raises the sampled estimates most. The first has no
/// symmetry, so that it covers every state that the start leads to.
fn choose_offers(mut offers: Vec<Offer>, sample_count: usize) -> Vec<Offer> {
    let mut best = vec![0; sample_count];
    let mut chosen = Vec::new();
    while chosen.len() < MAX_SUMS {
        let gain = |offer: &Offer| -> u32 {
            offer.scores.iter().zip(&best).map(|(score, &best)| score.saturating_sub(best)).sum()
        };
        let allowed =
            offers.iter().enumerate().filter(|(_, it)| !chosen.is_empty() || it.symmetry.is_none());
        let Some((index, offer)) = allowed.rev().max_by_key(|(_, offer)| gain(offer)) else {
            break;
        };
        if gain(offer) == 0 && !chosen.is_empty() {
            break;
        }
        best.iter_mut().zip(&offer.scores).for_each(|(best, &score)| *best = score.max(*best));
        chosen.push(offers.remove(index));
    }
    chosen
}

/// The systems that each rule out some rule in a sampled state, which those before them allow.
fn choose_filters<'a>(
    patterns: &'a [Pattern],
    samples: &[Codes],
) -> Vec<&'a Arc<TransitionSystem>> {
    let mut systems: Vec<_> =
        patterns.iter().flatten().map(|it| (it.blocked_share(), it)).collect();
    systems.retain(|&(blocked_share, _)| blocked_share > 0.0);
    systems.sort_by(|a, b| b.0.total_cmp(&a.0));
    let rule_count = systems.first().map_or(0, |(_, system)| system.rule_count);
    let mut allowed = vec![BitSet::of(rule_count, 0..rule_count); samples.len()];
    let mut filters = Vec::new();
    for (_, system) in systems {
        let mut is_useful = false;
        for (state, allowed) in samples.iter().zip(&mut allowed) {
            let Some(coordinate) = system.coordinate(state) else { continue };
            let legal = BitSet::of(rule_count, system.legal.rules(coordinate as usize));
            is_useful |= allowed.difference(&legal).next().is_some();
            allowed.intersect_with(&legal);
        }
        filters.extend(is_useful.then_some(system));
    }
    filters
}
