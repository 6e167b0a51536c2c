//! The results of the analyses, kept so that later instances can use them.
//!
//! There are three levels. The rules depend on the parameters that the moves read. A [`Structure`]
//! holds for all the starts that share a set of mutexes. A [`Target`] holds for one goal.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use fewest::Reason;

use super::Query;
use super::options::Analysis;
use super::recent::Recent;
use super::shared_trees::SharedTrees;
use super::standings::History;
use super::tables::Ladder;
use crate::analysis::counts::FactClasses;
use crate::analysis::goal::{GoalPattern, list_states};
use crate::analysis::grounding::{Obstacle, ground_goal, ground_moves};
use crate::analysis::move_pruning::MovePruning;
use crate::analysis::mutexes::Mutexes;
use crate::analysis::orbit::Orbit;
use crate::analysis::rule::{Codes, RuleSet};
use crate::analysis::stubborn_sets::StubbornSets;
use crate::analysis::symmetries::{Symmetry, find_symmetries};
use crate::compile::program::Program;
use crate::model::expr::Expr;
use crate::model::moves::Move;
use crate::model::{Model, Role};

/// A model is analysed once plain searches have expanded this many states.
const STATES_BEFORE_ANALYSIS: u64 = 100;
/// The same for each instance, where the moves depend on parameters and so each needs its own analysis.
const STATES_BEFORE_OWN_ANALYSIS: u64 = 100_000;
/// Stubborn sets take longer to find than a state takes to expand, so they must prune this share.
const MIN_PRUNED_SHARE: f64 = 0.3;

/// Rubik's Cube has this many besides the identity, and more look-ups would gain little.
const MAX_SYMMETRIES: usize = 47;

/// What a solver has found out.
pub(super) struct Knowledge {
    /// The places of the parameters that the moves read, and of those that the goal reads.
    move_parameters: Vec<Range<usize>>,
    goal_parameters: Vec<Range<usize>>,
    groundings: Recent<Grounding>,
    /// Moves that could not be grounded for one instance are not tried for others.
    has_failed: AtomicBool,
    plain_states: AtomicU64,
}

/// The rules for some values of the parameters.
struct Grounding {
    parameters: Vec<i64>,
    rules: RuleSet,
    structures: Recent<Structure>,
}

/// The rules that some starts can use, and what follows from them whatever the goal is.
pub(super) struct Structure {
    pub rules: RuleSet,
    pub classes: FactClasses,
    mutexes: Option<Mutexes>,
    /// The mean number of legal rules in a state.
    pub branching: u64,
    pub history: Mutex<History>,
    pub trees: SharedTrees,
    backward: OnceLock<Option<Arc<Program>>>,
    pruning: OnceLock<MovePruning>,
    /// An entry that is `None` says that the rules have no orbits to find.
    orbits: Recent<Option<Orbit>>,
    targets: Recent<Target>,
}

/// One goal, and what follows from it.
pub(super) struct Target {
    /// The instance's own goals, or else the values of the parameters that the model's goal reads.
    identity: (Vec<Vec<i64>>, Vec<i64>),
    pub patterns: Vec<GoalPattern>,
    states: Recent<GoalStates>,
    pub ladders: Recent<Ladder>,
    stubborn_sets: OnceLock<Option<StubbornSets>>,
    symmetries: OnceLock<Vec<Arc<Symmetry>>>,
}

/// The goal states that some starts may reach.
pub(super) struct GoalStates {
    /// The counting invariants of those starts, unless invariants are turned off.
    counts: Option<Vec<usize>>,
    listed: Option<Vec<Codes>>,
    queries: AtomicU64,
}

impl GoalStates {
    /// The states, if they are few enough to list.
    pub fn listed(&self) -> Option<&[Codes]> {
        self.listed.as_deref()
    }

    /// Whether more than one query has had these goals.
    pub fn is_repeated(&self) -> bool {
        self.queries.load(Relaxed) > 1
    }
}

/// Why there is no analysis of an instance.
pub(super) enum Unanalysed {
    NotApplicable,
    Stopped(Reason),
}

impl From<Reason> for Unanalysed {
    fn from(reason: Reason) -> Self {
        Self::Stopped(reason)
    }
}

impl Knowledge {
    pub fn new(model: &Model) -> Self {
        let read_by = |expressions: &[&Expr]| {
            let parameters =
                model.symbols.iter().enumerate().filter(|(_, it)| it.role == Role::Parameter);
            let is_read =
                |index| expressions.iter().any(|expr| expr.reads(&|symbol| symbol == index));
            parameters
                .filter(|&(index, _)| is_read(index))
                .map(|(_, it)| it.offset..it.offset + it.len)
                .collect()
        };
        Self {
            move_parameters: read_by(
                &model.moves.iter().flat_map(Move::expressions).collect::<Vec<_>>(),
            ),
            goal_parameters: read_by(&model.goal.iter().collect::<Vec<_>>()),
            groundings: Recent::default(),
            has_failed: AtomicBool::new(false),
            plain_states: AtomicU64::new(0),
        }
    }

    /// Whether no attempt to analyse the model has failed so far.
    pub fn can_analyse(&self) -> bool {
        !self.has_failed.load(Relaxed)
    }

    /// Counts the states of a search that used no analysis.
    pub fn add_plain_states(&self, states: u64) {
        self.plain_states.fetch_add(states, Relaxed);
    }
}

impl Query<'_> {
    fn values_at(&self, places: &[Range<usize>]) -> Vec<i64> {
        places.iter().flat_map(|range| &self.parameters[range.clone()]).copied().collect()
    }

    /// The number of states to search plainly before an analysis is worth its time.
    pub(super) fn states_before_analysis(&self) -> u64 {
        let knowledge = &self.solver.knowledge;
        if knowledge.has_failed.load(Relaxed) {
            u64::MAX
        } else if knowledge.move_parameters.is_empty() {
            STATES_BEFORE_ANALYSIS.saturating_sub(knowledge.plain_states.load(Relaxed))
        } else if knowledge.groundings.is_empty() {
            STATES_BEFORE_OWN_ANALYSIS
        } else {
            let parameters = self.values_at(&knowledge.move_parameters);
            knowledge
                .groundings
                .find(|it| it.parameters == parameters)
                .map_or(STATES_BEFORE_OWN_ANALYSIS, |_| 0)
        }
    }

    /// The rules that `start` can use.
    pub(super) fn structure(&self, start: &[i64]) -> Result<(Arc<Structure>, Codes), Unanalysed> {
        let knowledge = &self.solver.knowledge;
        let parameters = self.values_at(&knowledge.move_parameters);
        let ground = || {
            if knowledge.has_failed.load(Relaxed) {
                return Err(Unanalysed::NotApplicable);
            }
            let rules = ground_moves(self.interpreter(), false)
                .map_err(|why| self.give_up_analysis(&why))?;
            self.explain(|| format!("grounding: the moves come to {} rules", rules.rules.len()));
            Ok(Grounding { parameters: parameters.clone(), rules, structures: Recent::default() })
        };
        let grounding =
            knowledge.groundings.find_or_make(|it| it.parameters == parameters, ground)?;
        let start = self.solver.program.layout.codes_of_state(start);
        let fits = |it: &Structure| {
            it.mutexes.as_ref().is_none_or(|mutexes| mutexes.allows(&it.rules, &start))
        };
        let structure = grounding
            .structures
            .find_or_make(fits, || Structure::new(self, &grounding.rules, &start))?;
        Ok((structure, start))
    }

    fn give_up_analysis(&self, why: &Obstacle) -> Unanalysed {
        self.explain(|| format!("grounding: {why}, so the search goes forward with no analysis"));
        self.solver.knowledge.has_failed.store(true, Relaxed);
        Unanalysed::NotApplicable
    }

    /// The instance's goals as patterns.
    pub(super) fn goal_patterns(&self, rules: &RuleSet) -> Result<Vec<GoalPattern>, Obstacle> {
        let layout = &self.solver.program.layout;
        match &self.solver.model().goal {
            Some(goal) if self.instance.goals.is_empty() => ground_goal(self.interpreter(), goal),
            _ => Ok(self
                .instance
                .goals
                .iter()
                .map(|it| GoalPattern::of_state(rules, &layout.codes_of_state(it)))
                .collect()),
        }
    }

    /// The inverses of `rules`, to be compiled.
    pub(super) fn inverse_program(&self, rules: &RuleSet) -> Option<Program> {
        let model = rules.inverse().to_model(self.solver.model()).ok()?;
        let program = Program::new(Arc::new(model)).ok()?;
        if !self.uses(Analysis::Compilation) {
            program.never_compile();
        }
        Some(program)
    }
}

impl Structure {
    fn new(query: &Query, all_rules: &RuleSet, start: &[u16]) -> Result<Self, Reason> {
        const SAMPLES: usize = 8;
        let mut mutexes = None;
        if query.uses(Analysis::Invariants) {
            mutexes = Mutexes::find(all_rules, start, &mut query.budget.meter())?;
        }
        let rules =
            mutexes.as_ref().map_or_else(|| all_rules.clone(), |it| it.usable_rules(all_rules));
        if let unusable @ 1.. = all_rules.rules.len() - rules.rules.len() {
            query.explain(|| {
                format!("invariants: mutexes show that {unusable} of the rules are never legal")
            });
        }
        let legal: usize =
            rules.sample(start, SAMPLES).iter().map(|it| rules.legal(it).count()).sum();
        Ok(Self {
            classes: FactClasses::new(&rules),
            rules,
            mutexes,
            branching: legal.div_ceil(SAMPLES) as u64,
            history: Mutex::default(),
            trees: SharedTrees::default(),
            backward: OnceLock::new(),
            pruning: OnceLock::new(),
            orbits: Recent::default(),
            targets: Recent::default(),
        })
    }

    pub fn backward(&self, query: &Query) -> Option<&Arc<Program>> {
        let invert = || {
            let program = query
                .uses(Analysis::InverseMoves)
                .then(|| query.inverse_program(&self.rules))??;
            let ways = || {
                if self.rules.is_two_way() {
                    "every move can be undone"
                } else {
                    "some moves are one-way"
                }
            };
            query.explain(|| format!("inverse moves: found; {}", ways()));
            Some(Arc::new(program))
        };
        self.backward.get_or_init(invert).as_ref()
    }

    pub fn pruning(&self, query: &Query) -> &MovePruning {
        self.pruning.get_or_init(|| {
            if !query.uses(Analysis::MovePruning) {
                return MovePruning::none(&self.rules);
            }
            let (pruning, pairs) = (MovePruning::find(&self.rules), self.rules.rules.len().pow(2));
            query.explain(|| {
                format!(
                    "move pruning: {} of {pairs} pairs of rules are skipped",
                    pruning.pruned_pairs()
                )
            });
            pruning
        })
    }

    /// The orbit of `start`, if it has one. Unless `may_build`, it must be known already.
    pub fn orbit(
        &self,
        query: &Query,
        start: &[u16],
        may_build: bool,
    ) -> Result<Arc<Option<Orbit>>, Reason> {
        let fits = |it: &Option<Orbit>| {
            it.as_ref().is_none_or(|it| it.contains(&self.rules, &self.classes, start))
        };
        if !may_build {
            return Ok(self.orbits.find(fits).unwrap_or_default());
        }
        self.orbits.find_or_make(fits, || {
            let orbit = Orbit::of(&self.rules, &self.classes, start, &mut query.budget.meter())?;
            if let Some(orbit) = &orbit {
                query.explain(|| {
                    format!("invariants: the pieces have at most {:.3e} arrangements", orbit.size())
                });
            }
            Ok(orbit)
        })
    }

    /// The goal of the query.
    pub fn target(&self, query: &Query) -> Result<Arc<Target>, Unanalysed> {
        let goals = &query.instance.goals;
        let parameters =
            if goals.is_empty() { &query.solver.knowledge.goal_parameters[..] } else { &[] };
        let identity = (goals.clone(), query.values_at(parameters));
        let make = || {
            let patterns = query
                .goal_patterns(&self.rules)
                .map_err(|why| query.give_up_analysis(&format!("at the goal, {why}")))?;
            let (stubborn_sets, symmetries) = (OnceLock::new(), OnceLock::new());
            let (identity, states, ladders) =
                (identity.clone(), Recent::default(), Recent::default());
            Ok(Target { identity, patterns, states, ladders, stubborn_sets, symmetries })
        };
        self.targets.find_or_make(|it| it.identity == identity, make)
    }

    /// The states of `target` that have the same pieces as `start`.
    pub fn goal_states(&self, query: &Query, target: &Target, start: &[u16]) -> Arc<GoalStates> {
        let counts =
            query.uses(Analysis::Invariants).then(|| self.classes.counts(&self.rules, start));
        let make = || {
            let pieces = counts.as_deref().map(|counts| (&self.classes, counts));
            let listed = list_states(&self.rules, &target.patterns, self.mutexes.as_ref(), pieces);
            query.explain(|| match &listed {
                Some(states) => {
                    format!("goal: the states to search backward from number {}", states.len())
                }
                None => "goal: it stands for too many states to search backward from".into(),
            });
            Ok::<_, Infallible>(GoalStates {
                counts: counts.clone(),
                listed,
                queries: AtomicU64::new(0),
            })
        };
        let Ok(goals) = target.states.find_or_make(|it| it.counts == counts, make);
        goals.queries.fetch_add(1, Relaxed);
        goals
    }
}

impl Target {
    /// The stubborn sets, if they prune enough of the moves near `start` to be worth finding.
    pub fn stubborn_sets(
        &self,
        query: &Query,
        rules: &RuleSet,
        start: &[u16],
    ) -> Option<&StubbornSets> {
        const SAMPLES: usize = 16;
        let find = || {
            let sets = query
                .uses(Analysis::StubbornSets)
                .then(|| StubbornSets::new(rules, &self.patterns))??;
            let share = sets.pruned_share(rules, &self.patterns, &rules.sample(start, SAMPLES));
            let verdict = if share >= MIN_PRUNED_SHARE { "used" } else { "not used" };
            query.explain(|| {
                format!(
                    "stubborn sets: they prune {:.0}% of the moves, and are {verdict}",
                    100.0 * share
                )
            });
            (share >= MIN_PRUNED_SHARE).then_some(sets)
        };
        self.stubborn_sets.get_or_init(find).as_ref()
    }

    pub fn symmetries(&self, query: &Query, rules: &RuleSet) -> &[Arc<Symmetry>] {
        self.symmetries.get_or_init(|| {
            if !query.uses(Analysis::Symmetries) {
                return Vec::new();
            }
            let symmetries = find_symmetries(rules, &self.patterns, MAX_SYMMETRIES);
            query
                .explain(|| format!("symmetries: {} found besides the identity", symmetries.len()));
            symmetries.into_iter().map(Arc::new).collect()
        })
    }
}
