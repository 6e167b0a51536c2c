//! The methods that a model hands to the portfolio: a forward search, a search from both ends, IDA*,
//! and the invariants that can prove a start unsolvable.

use std::sync::{Arc, Mutex, OnceLock};

use fewest::{
    Budget, Outcome, Portfolio, Reason, Search, SearchResult, Turn, WeightedResult, WeightedSearch,
};

use super::Query;
use super::answer::Answer;
use super::ida::{self, IdaStar};
use super::knowledge::{GoalStates, Structure, Target, Unanalysed};
use super::options::Analysis;
use super::recent::lock;
use super::space::Space;
use super::standings::{Method, Standings};
use super::tables::{Ladder, Sources};
use crate::abstraction::heuristic::{DEAD_END, Heuristic};
use crate::analysis::rule::Codes;
use crate::analysis::stubborn_sets::StubbornSets;
use crate::compile::layout::Key;
use crate::compile::program::Edge;
use crate::error::Error;

/// The orbit of a start is found once a round has this much work, since finding it takes as much.
const WORK_BEFORE_ORBIT: u64 = 1_000_000;
/// A* computes every coordinate of every state afresh, so it uses only the best few sums.
const SUMS_IN_A_STAR: usize = 3;
/// A heuristic that is lower than this at the start would slow a forward search down.
const MIN_USEFUL_ESTIMATE: u32 = 3;

/// The result of one search. Its solution is the indices of the model's moves.
pub(super) type Found = SearchResult<(), u32>;

/// An instance whose model has been analysed.
pub(super) struct Analysed<'a> {
    pub query: &'a Query<'a>,
    pub structure: Arc<Structure>,
    pub target: Arc<Target>,
    pub start: Codes,
    pub goals: Arc<GoalStates>,
}

/// The state that the methods share while they take turns.
struct Run<'a> {
    analysed: &'a Analysed<'a>,
    standings: Mutex<Standings>,
    /// The solution or the error that has ended the run.
    ending: OnceLock<Result<Vec<u32>, Error>>,
    /// The invariant that has ended it.
    explanation: OnceLock<&'static str>,
}

pub(super) fn solve_query<const WORDS: usize>(query: &Query) -> Result<Answer, Error> {
    let search_plainly = |max_states: u64| {
        let found = search_forward(
            &Space::<WORDS>::new(query),
            query,
            query.budget.clone().max_states(max_states),
        )?;
        query.solver.knowledge.add_plain_states(found.states.max(1));
        query.explain(|| report(query, Method::Forward, &found));
        Ok::<_, Error>(found)
    };
    let mut earlier_states = 0;
    if let max_states @ 1.. = query.states_before_analysis() {
        let found = search_plainly(max_states)?;
        if !ran_out_of_states(&found)
            || query.budget.state_limit().is_some_and(|it| it <= max_states)
        {
            return query.answer(&found, None);
        }
        earlier_states = found.states;
    }
    let (mut found, explanation) = match Analysed::new(query) {
        Ok(analysed) => analysed.solve::<WORDS>()?,
        Err(Unanalysed::NotApplicable) => (search_plainly(u64::MAX)?, None),
        Err(Unanalysed::Stopped(reason)) => {
            (Found::new(Outcome::gave_up(reason, 0), Vec::new(), 0), None)
        }
    };
    found.states += earlier_states;
    query.answer(&found, explanation)
}

fn ran_out_of_states(found: &Found) -> bool {
    matches!(found.outcome, Outcome::GaveUp(gave_up) if gave_up.reason == Reason::States)
}

impl Query<'_> {
    fn answer(&self, found: &Found, explanation: Option<&'static str>) -> Result<Answer, Error> {
        let steps = self.interpreter().replay(&self.instance.start, &found.moves)?;
        Ok(Answer { outcome: found.outcome, steps, states: found.states, explanation })
    }
}

/// Breadth-first search where that is enough, and otherwise A*, which with no heuristic is Dijkstra's
/// algorithm.
pub(super) fn search_forward<const WORDS: usize>(
    space: &Space<WORDS>,
    query: &Query,
    budget: Budget,
) -> Result<Found, Error> {
    let (start, budget) = (space.forward.layout.pack(&query.instance.start), space.watch(budget));
    let is_goal = |key: &Key<WORDS>| space.is_goal(key);
    space.check(if space.has_heuristic() || query.solver.model().has_costs() {
        from_weighted(WeightedSearch::new().budget(budget).a_star(space, [start], is_goal))
    } else {
        from_unweighted(Search::new().budget(budget).bfs(space, [start], is_goal).to_result())
    })
}

fn from_unweighted<State>(result: SearchResult<State, Edge>) -> Found {
    Found::new(
        result.outcome,
        result.moves.into_iter().map(|edge| edge.index).collect(),
        result.states,
    )
}

fn from_weighted<State>(result: WeightedResult<State, Edge, u32>) -> Found {
    let outcome = match result.outcome {
        Ok(cost) => cost.map_or(Outcome::Unsolvable, Outcome::Solved),
        Err(gave_up) => Outcome::GaveUp(gave_up),
    };
    Found::new(outcome, result.moves.into_iter().map(|edge| edge.index).collect(), result.states)
}

/// A sentence about one search, for someone who has asked what the solver does.
fn report(query: &Query, method: Method, found: &Found) -> String {
    let name = match method {
        Method::Forward => "forward search",
        Method::Bidirectional => "search from both ends",
        Method::IdaStar => "IDA*",
    };
    let is_compiled = method != Method::IdaStar && query.solver.program.is_compiled();
    let result = match found.outcome {
        Outcome::Solved(cost) => format!("found a solution of cost {cost}"),
        Outcome::Unsolvable => "proved that there is no solution".into(),
        Outcome::GaveUp(gave_up) => format!("proved a lower bound of {}", gave_up.lower_bound),
    };
    format!(
        "{name}{}: {result} in {} states",
        if is_compiled { ", compiled" } else { "" },
        found.states
    )
}

impl<'a> Analysed<'a> {
    pub fn new(query: &'a Query) -> Result<Self, Unanalysed> {
        let (structure, start) = query.structure(&query.instance.start)?;
        let target = structure.target(query)?;
        let goals = structure.goal_states(query, &target, &start);
        Ok(Self { query, structure, target, start, goals })
    }

    pub fn sources(&self) -> Sources<'_> {
        let Self { query, structure, target, goals, .. } = self;
        Sources { query, structure, target, goal: goals.listed().and_then(<[_]>::first) }
    }

    /// The result, and the invariant that it follows from, if it does.
    pub fn solve<const WORDS: usize>(&self) -> Result<(Found, Option<&'static str>), Error> {
        let mut methods = vec![Method::Forward];
        if self.goals.listed().is_some() && self.structure.backward(self.query).is_some() {
            methods.insert(0, Method::Bidirectional);
        }
        if self.query.uses(Analysis::PatternDatabases) && ida::can_search(&self.structure.rules) {
            methods.push(Method::IdaStar);
        }
        let mut standings = Standings::new(methods, *lock(&self.structure.history));
        let has_new_heuristic = self.heuristic().0.take_untried_heuristic();
        if has_new_heuristic {
            standings.note_new_heuristic();
        }
        let order = standings.order(has_new_heuristic);
        let first_share = standings.first_share;
        let run = &Run {
            analysed: self,
            standings: Mutex::new(standings),
            ending: OnceLock::new(),
            explanation: OnceLock::new(),
        };
        let mut portfolio = Portfolio::new(self.query.budget.clone());
        if self.query.uses(Analysis::Invariants) {
            portfolio = portfolio.method(move |turn| run.check_invariants(turn.share(first_share)));
        }
        for method in order {
            let mut ida_star = None;
            portfolio = portfolio.method(move |turn| {
                run.take_turn::<WORDS>(method, turn, first_share, &mut ida_star)
            });
        }
        let result = portfolio.run();
        self.structure.trees.note_query_served();
        let moves = run.ending.get().cloned().transpose()?.unwrap_or_default();
        Ok((Found::new(result.outcome, moves, result.states), run.explanation.get().copied()))
    }

    /// The ladder for this start, its best heuristic, and the work after which there may be a better.
    fn heuristic(&self) -> (Arc<Ladder>, Arc<Heuristic>, u64) {
        loop {
            let ladder = self.sources().ladder(&self.start);
            let (heuristic, work_left) = ladder.climb(self.sources());
            // A new heuristic may turn out not to cover this start, which then gets its own ladder.
            if heuristic.covers(&self.start) {
                return (ladder, heuristic, work_left);
            }
        }
    }

    /// The invariant that keeps the start from every goal, if there is one.
    pub fn broken_invariant(&self, may_find_orbit: bool) -> Result<Option<&'static str>, Reason> {
        let Structure { rules, classes, .. } = &*self.structure;
        let counts = classes.counts(rules, &self.start);
        if !self.target.patterns.iter().any(|goal| classes.may_match(rules, &counts, goal)) {
            return Ok(Some(
                "no goal has the same pieces as the start, in places that they can reach",
            ));
        }
        let Some(goals) = self.goals.listed() else { return Ok(None) };
        if goals.is_empty() {
            return Ok(Some("every goal has values that no moves from the start bring together"));
        }
        let orbit = self.structure.orbit(self.query, &self.start, may_find_orbit)?;
        let is_outside = Option::as_ref(&orbit)
            .is_some_and(|it| !goals.iter().any(|goal| it.contains(rules, classes, goal)));
        Ok(is_outside.then_some(
            "the start and the goal differ in a parity, or in another invariant of the moves",
        ))
    }

    pub fn search_forward<const WORDS: usize>(
        &self,
        heuristic: Option<&Heuristic>,
        stubborn_sets: Option<&StubbornSets>,
        budget: Budget,
    ) -> Result<Found, Error> {
        let (layout, rules) = (&self.query.solver.program.layout, &self.structure.rules);
        let estimate = heuristic.map(|heuristic| {
            |key: &[u64]| match heuristic.estimate(&layout.codes(key), SUMS_IN_A_STAR) {
                DEAD_END.. => u32::MAX,
                estimate => estimate,
            }
        });
        let moves_to_try = stubborn_sets.map(|sets| {
            |key: &[u64]| {
                let to_try = sets.rules_to_try(rules, &self.target.patterns, &layout.codes(key));
                to_try.into_iter().map(|rule| rules.rules[rule].origin).collect()
            }
        });
        let mut space = Space::<WORDS>::new(self.query);
        space.estimate = estimate.as_ref().map(|function| function as _);
        space.moves_to_try = moves_to_try.as_ref().map(|function| function as _);
        search_forward(&space, self.query, budget)
    }

    /// The space with its inverse moves, and the keys of its goals, if it has both.
    pub fn both_ends<const WORDS: usize>(&self) -> Option<(Space<'_, WORDS>, Vec<Key<WORDS>>)> {
        let mut space = Space::new(self.query);
        let goals =
            self.goals.listed()?.iter().map(|it| space.forward.layout.pack_codes(it)).collect();
        space.backward = Some(self.structure.backward(self.query)?);
        Some((space, goals))
    }

    pub fn search_both_ends<const WORDS: usize>(&self, budget: Budget) -> Option<Found> {
        if self.structure.trees.should_serve(&budget) && !self.query.solver.model().has_costs() {
            return self.search_with_shared_tree::<WORDS>(budget);
        }
        let (space, goals) = self.both_ends::<WORDS>()?;
        let start = space.forward.layout.pack(&self.query.instance.start);
        Some(if self.query.solver.model().has_costs() {
            from_weighted(WeightedSearch::new().budget(budget).bidirectional(
                &space,
                [start],
                goals,
            ))
        } else {
            from_unweighted(
                Search::new().budget(budget).bidirectional(&space, [start], goals).to_result(),
            )
        })
    }

    pub fn ida_star(&self) -> IdaStar<'_> {
        let (rules, goals) = (&self.structure.rules, &self.target.patterns);
        IdaStar::new(ida::Task {
            rules,
            goals,
            pruning: self.structure.pruning(self.query),
            start: &self.start,
        })
    }

    /// Lets IDA* do so much work, with the best heuristic that the work so far pays for at each point.
    /// It passes if there is no heuristic yet.
    fn run_ida_star<'s>(
        &'s self,
        search: &mut Option<IdaStar<'s>>,
        budget: &Budget,
        work: u64,
    ) -> Option<Found> {
        let mut done = 0;
        loop {
            let (ladder, heuristic, work_left) = self.heuristic();
            heuristic.sums.first()?;
            let budget = budget.clone().max_states(work_left.min(work - done));
            let mut found =
                search.get_or_insert_with(|| self.ida_star()).resume(&heuristic, &budget);
            ladder.add_work(found.states);
            done += found.states;
            if !ran_out_of_states(&found)
                || done >= work.min(self.query.budget.state_limit().unwrap_or(work))
            {
                found.states = done;
                found
                    .moves
                    .iter_mut()
                    .for_each(|it| *it = self.structure.rules.rules[*it as usize].origin);
                return Some(found);
            }
        }
    }

    /// Runs a search that stores its states, with so much work. It also returns the work that it did.
    fn run_stored_search<const WORDS: usize>(
        &self,
        method: Method,
        budget: Budget,
        work: u64,
    ) -> Result<Option<(Found, u64)>, Error> {
        let Structure { rules, branching, .. } = &*self.structure;
        let (ladder, heuristic, _) = self.heuristic();
        // The work of expanding a state, in states of IDA*.
        let per_successor = if self.query.solver.model().has_costs() { 3 } else { 1 };
        let mut per_state = 2 + branching * per_successor + rules.rules.len() as u64 / 32;
        let found = if method == Method::Bidirectional {
            self.search_both_ends::<WORDS>(budget.max_states(work / per_state))
        } else {
            let is_useful = heuristic.estimate(&self.start, SUMS_IN_A_STAR) >= MIN_USEFUL_ESTIMATE;
            let stubborn_sets = self.target.stubborn_sets(self.query, rules, &self.start);
            per_state += if is_useful { 8 * branching * rules.variables().len() as u64 } else { 0 };
            per_state += stubborn_sets.map_or(0, |_| rules.rules.len() as u64 / 2);
            let budget = budget.max_states(work / per_state);
            Some(self.search_forward::<WORDS>(
                is_useful.then_some(&heuristic),
                stubborn_sets,
                budget,
            )?)
        };
        Ok(found.map(|found| {
            let done = work.min(found.states.saturating_mul(per_state));
            ladder.add_work(done);
            (found, done)
        }))
    }
}

impl<'a> Run<'a> {
    fn check_invariants(&self, share: u64) -> Option<Outcome> {
        match self.analysed.broken_invariant(share >= WORK_BEFORE_ORBIT) {
            Ok(invariant) => {
                self.explanation.set(invariant?).ok()?;
                Some(Outcome::Unsolvable)
            }
            Err(reason) => Some(Outcome::gave_up(reason, 0)),
        }
    }

    fn take_turn<const WORDS: usize>(
        &self,
        method: Method,
        turn: &Turn<()>,
        first_share: u64,
        ida_star: &mut Option<IdaStar<'a>>,
    ) -> Option<Outcome> {
        let analysed = self.analysed;
        if method == Method::IdaStar && analysed.heuristic().0.take_untried_heuristic() {
            lock(&self.standings).note_new_heuristic();
        }
        let work = lock(&self.standings).share_of(method, turn.share(first_share));
        let searched = if method == Method::IdaStar {
            Ok(analysed.run_ida_star(ida_star, &turn.budget(), work).map(|found| {
                let done = found.states;
                (found, done)
            }))
        } else {
            analysed.run_stored_search::<WORDS>(method, turn.budget(), work)
        };
        let searched = match searched {
            Ok(searched) => searched,
            Err(error) => {
                self.ending.get_or_init(|| Err(error));
                return Some(Outcome::gave_up(Reason::Interrupted, 0));
            }
        };
        lock(&self.standings).record(method, searched.as_ref().map(|(found, _)| found.outcome));
        let (found, done) = searched?;
        analysed.query.explain(|| report(analysed.query, method, &found));
        if !matches!(found.outcome, Outcome::GaveUp(_)) {
            lock(&self.standings).record_win(method, done, &mut lock(&analysed.structure.history));
            self.ending.get_or_init(|| Ok(found.moves));
        }
        // The portfolio compares solutions by their lengths, so it is told only the cost.
        Some(turn.record(SearchResult::new(found.outcome, Vec::new(), found.states)))
    }
}
