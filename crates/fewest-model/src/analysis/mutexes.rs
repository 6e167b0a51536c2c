//! Mutexes: pairs of facts that never hold together in a state that a start leads to. They are found
//! as the pairs that the relaxation h² cannot reach (Haslum and Geffner 2000).
//!
//! A rule whose conditions are mutually exclusive can be dropped, and so can such a goal state. That
//! keeps a backward search out of states that play never reaches.

use fewest::{Meter, Reason};

use super::rule::{Rule, RuleSet, Transfer};
use crate::bit_set::BitSet;

const MAX_FACTS: usize = 4096;
/// The most pairs of facts that one pass over the rules may handle.
const MAX_PAIRS_PER_PASS: usize = 300_000;

/// The pairs of facts that may hold together.
pub(crate) struct Mutexes {
    /// For each fact, those that may hold with it. It is among them if it can hold at all.
    compatible: Vec<BitSet>,
}

/// What a rule can do in the states that have been reached.
struct Application {
    /// The facts that may hold where it is legal.
    context: BitSet,
    /// The facts among them that it reads, each with the fact that it becomes.
    pairs: Vec<(usize, usize)>,
}

impl Mutexes {
    /// The mutexes of the states that `start` leads to. There is no result if no rule has a
    /// condition, or if finding them would take too long.
    pub fn find(rules: &RuleSet, start: &[u16], meter: &mut Meter) -> Result<Option<Self>, Reason> {
        let facts = rules.fact_count();
        let pairs =
            |rule: &Rule| rule.transfers.iter().map(|it| it.pairs().count()).sum::<usize>().pow(2);
        let has_conditions =
            rules.rules.iter().flat_map(|rule| &rule.transfers).any(Transfer::is_guarded);
        if !has_conditions
            || facts > MAX_FACTS
            || rules.rules.iter().map(pairs).sum::<usize>() > MAX_PAIRS_PER_PASS
        {
            return Ok(None);
        }
        let mut mutexes = Self { compatible: vec![BitSet::empty(facts); facts] };
        let mut reached = BitSet::of(facts, rules.facts_in(start));
        for fact in reached.iter() {
            mutexes.compatible[fact] = reached.clone();
        }
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for rule in &rules.rules {
                meter.tick(0)?;
                if let Some(application) = mutexes.application(rules, rule, &reached) {
                    has_grown |= mutexes.add_successors(rules, rule, &application);
                    application.pairs.iter().for_each(|&(_, image)| _ = reached.insert(image));
                }
            }
        }
        Ok(Some(mutexes))
    }

    /// Whether `fact` may hold together with each of `others`.
    pub fn allows_with(&self, fact: usize, others: &[usize]) -> bool {
        others.iter().all(|&other| self.compatible[fact].contains(other))
    }

    /// Whether `state` has no mutex. If so, neither has any state that it leads to.
    pub fn allows(&self, rules: &RuleSet, state: &[u16]) -> bool {
        let facts: Vec<_> = rules.facts_in(state).collect();
        facts.iter().all(|&fact| self.allows_with(fact, &facts))
    }

    /// The rules that may be legal in a state that has no mutex.
    pub fn usable_rules(&self, rules: &RuleSet) -> RuleSet {
        let facts = 0..rules.fact_count();
        let reached = BitSet::of(facts.end, facts.filter(|&it| self.compatible[it].contains(it)));
        let is_usable = |rule: &&Rule| self.application(rules, rule, &reached).is_some();
        rules.with_rules(rules.rules.iter().filter(is_usable).cloned().collect())
    }

    fn application(&self, rules: &RuleSet, rule: &Rule, reached: &BitSet) -> Option<Application> {
        let mut context = reached.clone();
        for transfer in &rule.transfers {
            let mut with_any = BitSet::empty(rules.fact_count());
            for (fact, _) in rules.fact_pairs(transfer) {
                with_any.union_with(&self.compatible[fact]);
            }
            context.intersect_with(&with_any);
        }
        let mut pairs = Vec::new();
        for transfer in &rule.transfers {
            let before = pairs.len();
            pairs.extend(rules.fact_pairs(transfer).filter(|&(fact, _)| context.contains(fact)));
            if pairs.len() == before {
                return None;
            }
        }
        Some(Application { context, pairs })
    }

    /// Adds the pairs that hold after a rule, and returns whether any is new.
    fn add_successors(&mut self, rules: &RuleSet, rule: &Rule, application: &Application) -> bool {
        let mut untouched = application.context.clone();
        for transfer in &rule.transfers {
            rules.facts_of(transfer.from).for_each(|fact| untouched.remove(fact));
        }
        let mut has_grown = false;
        for &(fact, image) in &application.pairs {
            let mut partners = self.compatible[fact].clone();
            partners.intersect_with(&untouched);
            for &(other, other_image) in &application.pairs {
                if self.compatible[fact].contains(other) {
                    partners.insert(other_image);
                }
            }
            partners.subtract(&self.compatible[image]);
            for partner in partners.iter() {
                self.compatible[image].insert(partner);
                self.compatible[partner].insert(image);
                has_grown = true;
            }
        }
        has_grown
    }
}
