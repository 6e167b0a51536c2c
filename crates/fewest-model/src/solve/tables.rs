//! The pattern databases of one goal, which are rebuilt larger each time the searches have paid for it.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use fewest::{Budget, HeuristicLadder, PatternDatabase, Reason};
use xxhash_rust::xxh3::Xxh3;

use super::knowledge::{Structure, Target};
use super::options::Analysis;
use super::{Query, Solver};
use crate::abstraction::heuristic::Heuristic;
use crate::abstraction::selection::{MIN_CACHED_ENTRIES, Plan, Problem, Strategy, choose_strategy};
use crate::analysis::rule::Codes;
use crate::error::Error;
use crate::model::instance::Instance;

/// The most entries that each database may have, at each level.
const LEVELS: [usize; 4] = [1 << 18, 1 << 22, 1 << 25, 1 << 28];
/// A level costs about a state of IDA* for each of those entries, and this many besides. That is for
/// so many rules, and it grows in proportion where there are more.
const FIXED_COST: u64 = 1 << 19;
const TYPICAL_RULES: u64 = 64;
/// Loading a level from the cache is this many times cheaper than building it.
const CACHE_DISCOUNT: u64 = 64;
/// Finding symmetries takes longer than building smaller levels than this.
const MIN_SYMMETRIC_ENTRIES: usize = 1 << 22;
/// One database may take this fraction of the memory, since there are several, and their predecessors.
const MEMORY_DIVISOR: usize = 5;
/// This changes whenever the same model would get different tables, so that old files are not used.
const TABLE_VERSION: u32 = 1;

/// The heuristics for one goal, for the starts that one state leads to.
pub(super) struct Ladder {
    seed: Codes,
    /// The beginning of the names of its files. It has none unless its seed is a goal.
    name: Option<String>,
    heuristics: HeuristicLadder<Heuristic>,
    strategy: OnceLock<Strategy>,
    /// Whether there is a new heuristic that no query has begun with.
    is_untried: AtomicBool,
}

/// What a ladder's heuristics are made from.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub query: &'a Query<'a>,
    pub structure: &'a Structure,
    pub target: &'a Target,
    /// A goal state that the start may reach, if one is known.
    pub goal: Option<&'a Codes>,
}

impl Sources<'_> {
    /// The ladder whose heuristics cover `start`. The first that is made grows from a goal, since that
    /// is the same in every run, and covers every solvable start if moves can be undone.
    pub fn ladder(self, start: &[u16]) -> Arc<Ladder> {
        let goal = self.goal.filter(|_| self.target.ladders.is_empty());
        let make = || {
            Ok::<_, std::convert::Infallible>(Ladder::new(
                self,
                goal.map_or(start, |goal| goal),
                goal.is_some(),
            ))
        };
        let Ok(ladder) =
            self.target.ladders.find_or_make(|it| it.heuristics.best().covers(start), make);
        ladder
    }
}

impl Ladder {
    fn new(Sources { query, structure, target, .. }: Sources, seed: &[u16], is_goal: bool) -> Self {
        let name = is_goal.then(|| {
            let mut hasher = Xxh3::new();
            (TABLE_VERSION, &structure.rules, &target.patterns, seed).hash(&mut hasher);
            let letters = query.solver.model().name().chars().filter(char::is_ascii_alphanumeric);
            format!("model-{}-{:032x}", letters.take(24).collect::<String>(), hasher.digest128())
        });
        let (heuristics, strategy) = (HeuristicLadder::new(Heuristic::default()), OnceLock::new());
        Self { seed: seed.to_vec(), name, heuristics, strategy, is_untried: AtomicBool::new(false) }
    }

    pub fn add_work(&self, states: u64) {
        self.heuristics.add_work(states);
    }

    /// Whether a heuristic has been built since this was last asked.
    pub fn take_untried_heuristic(&self) -> bool {
        self.is_untried.swap(false, Relaxed)
    }

    /// The best heuristic that the work so far pays for, and the work after which to ask again.
    pub fn climb(&self, sources: Sources) -> (Arc<Heuristic>, u64) {
        let (query, best) = (sources.query, self.heuristics.best());
        if best.is_final || !query.uses(Analysis::PatternDatabases) {
            return (best, u64::MAX);
        }
        let most = query.budget.memory_limit().unwrap_or(usize::MAX) / MEMORY_DIVISOR;
        let mut levels = LEVELS.map(|entries| entries.min(most).max(1)).to_vec();
        levels.dedup();
        let may_load = self.heuristics.work() >= (MIN_CACHED_ENTRIES as u64) / CACHE_DISCOUNT;
        let cost = |&entries: &usize| {
            let is_cached = may_load && self.is_cached(query, entries);
            let filling = entries as u64 / if is_cached { CACHE_DISCOUNT } else { 1 };
            (filling + FIXED_COST)
                * (sources.structure.rules.rules.len() as u64).div_ceil(TYPICAL_RULES)
        };
        let costs: Vec<_> = levels.iter().map(cost).collect();
        self.heuristics.climb(&costs, &query.budget, |level| self.build(sources, levels[level]))
    }

    fn file_prefix(&self, entries: usize) -> Option<String> {
        self.name.as_ref().map(|name| format!("{name}-{entries}"))
    }

    fn is_cached(&self, query: &Query, entries: usize) -> bool {
        let cache = query.solver.options.cache.as_ref().filter(|_| entries >= MIN_CACHED_ENTRIES);
        cache
            .zip(self.file_prefix(entries))
            .is_some_and(|(cache, it)| cache.path(&format!("{it}-0")).exists())
    }

    fn problem<'a>(&'a self, structure: &'a Structure, target: &'a Target) -> Problem<'a> {
        Problem {
            rules: &structure.rules,
            classes: &structure.classes,
            start: &self.seed,
            goals: &target.patterns,
        }
    }

    fn plan(&self, problem: Problem, entries: usize, budget: &Budget) -> Result<Plan, Reason> {
        const SAMPLES: usize = 32;
        let strategy = if let Some(&known) = self.strategy.get() {
            known
        } else {
            let samples = problem.rules.sample(&self.seed, SAMPLES);
            let chosen = choose_strategy(problem, &samples, budget)?;
            *self.strategy.get_or_init(|| chosen)
        };
        Plan::new(problem, strategy, entries, budget)
    }

    pub fn build(
        &self,
        Sources { query, structure, target, .. }: Sources,
        entries: usize,
    ) -> Result<Heuristic, Reason> {
        let (problem, budget) = (self.problem(structure, target), &query.budget);
        let plan = self.plan(problem, entries, budget)?;
        let is_large = entries >= MIN_SYMMETRIC_ENTRIES && !plan.sizes().is_empty();
        let symmetries = if is_large { target.symmetries(query, problem.rules) } else { &[] };
        let samples = problem.rules.sample(&self.seed, if is_large { 256 } else { 32 });
        let prefix = self.file_prefix(entries);
        let cache = query.solver.options.cache.as_ref().zip(prefix.as_deref());
        let heuristic = plan.build(problem, symmetries, &samples, cache, budget)?;
        query.explain(|| {
            let how = if plan.is_additive { "added" } else { "not added" };
            let (sizes, sums) = (plan.sizes(), heuristic.sums.len());
            format!("pattern databases: {sizes:?} entries, {how}; the estimate is the greatest of {sums}")
        });
        self.is_untried.store(true, Relaxed);
        Ok(heuristic)
    }
}

/// A pattern database that is large enough to be kept in a [`PdbCache`](fewest::PdbCache).
pub struct Table {
    name: String,
    index: usize,
    plan: Arc<Plan>,
    structure: Arc<Structure>,
}

impl Table {
    /// Its name in a cache.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its size, at a byte for each entry.
    pub fn entries(&self) -> usize {
        self.plan.sizes()[self.index]
    }

    /// Builds it.
    ///
    /// # Errors
    /// When a limit is reached first.
    pub fn build(&self, budget: &Budget) -> Result<PatternDatabase, Reason> {
        self.plan.build_database(self.index, &self.structure.rules, budget)
    }
}

impl Solver {
    /// The largest pattern databases for the goal of `instance`, which solving would build only for
    /// hard starts. There are none if they are small, or if the analyses do not apply.
    ///
    /// # Errors
    /// If the instance does not fit the model.
    pub fn tables(&self, instance: &Instance, budget: &Budget) -> Result<Vec<Table>, Error> {
        Ok(self.query(instance, budget)?.tables().unwrap_or_default())
    }
}

impl Query<'_> {
    fn tables(&self) -> Option<Vec<Table>> {
        let (structure, start) = self.structure(&self.instance.start).ok()?;
        let target = structure.target(self).ok()?;
        let goals = structure.goal_states(self, &target, &start);
        let goal = goals.listed()?.first();
        let sources = Sources { query: self, structure: &structure, target: &target, goal };
        let ladder = Ladder::new(sources, goal?, true);
        let mut best = None;
        for entries in LEVELS {
            let plan =
                ladder.plan(ladder.problem(&structure, &target), entries, &self.budget).ok()?;
            if best.insert((Arc::new(plan), entries)).0.is_final {
                break;
            }
        }
        let (plan, entries) = best?;
        let prefix = ladder.file_prefix(entries)?;
        let large =
            plan.sizes().into_iter().enumerate().filter(|&(_, size)| size >= MIN_CACHED_ENTRIES);
        let table = |(index, _)| Table {
            name: format!("{prefix}-{index}"),
            index,
            plan: Arc::clone(&plan),
            structure: Arc::clone(&structure),
        };
        Some(large.map(table).collect())
    }
}
