//! The weighted searches against naive ones, with free moves, ties, and sums that overflow.

use std::collections::BTreeSet;

use fewest::{
    ByKey, ByRank, ByState, Check, CostHeuristic, DistanceMap, GaveUp, Packed, PatternDatabase,
    Reason, Reversible, Solutions, Storage, SymmetryReduced, WeightedResult, WeightedSearch,
};
use proptest::prelude::*;

use crate::case::{Case, Limit, cases, config};
use crate::priced::Priced;

const MAX_COST: u64 = u16::MAX as u64;

/// A case whose graph has costs and one set of goals, and whose search may have a limit on cost.
#[derive(Clone, Debug)]
struct PricedCase {
    case: Case,
    priced: Priced,
    max_cost: Option<u16>,
}

fn priced_cases() -> impl Strategy<Value = PricedCase> {
    let cost_limit = prop::sample::select(vec![1, 2, 3, 10, 1000, 30_000]);
    (cases(1), cost_limit, prop::option::weighted(0.2, 0..4u16)).prop_map(|(case, limit, moves)| {
        let priced = Priced::new(&case.graph.with_goals(&case.queries[0]), limit);
        PricedCase { case, priced, max_cost: moves.map(|moves| moves.saturating_mul(limit)) }
    })
}

impl PricedCase {
    fn search<P: CostHeuristic<Cost = u16>, S: Storage<P>>(&self) -> WeightedSearch<P, S> {
        let search = WeightedSearch::default().budget(self.case.budget());
        if let Some(cost) = self.max_cost { search.max_cost(cost) } else { search }
    }

    /// The highest cost that the limits allow.
    fn limit(&self) -> u64 {
        let max_moves =
            if let Limit::Moves(moves) = self.case.limit { moves.into() } else { MAX_COST };
        max_moves.min(self.max_cost.map_or(MAX_COST, u64::from))
    }

    fn check_outcome(&self, outcome: Result<Option<u16>, GaveUp<u16>>) {
        let truth = self.priced.naive_cost(&self.case.starts);
        match outcome {
            Ok(cost) => {
                assert_eq!(cost.map(u64::from), truth);
                assert!(truth.is_none_or(|truth| truth <= self.limit()));
            }
            Err(GaveUp { reason, lower_bound, .. }) => {
                assert!(truth.is_none_or(|truth| u64::from(lower_bound) <= truth));
                if matches!(reason, Reason::MaxCost | Reason::MaxMoves | Reason::Overflow) {
                    assert!(truth.is_none_or(|truth| truth > self.limit()), "{reason}");
                    assert!(
                        reason == Reason::Overflow
                            || self.max_cost.is_some()
                            || self.limit() < MAX_COST
                    );
                } else {
                    self.case.assert_may_give_up(reason);
                }
            }
        }
    }

    fn check_result<Move>(&self, result: &WeightedResult<usize, Move, u16>) {
        self.check_outcome(result.outcome);
        if let Ok(Some(cost)) = result.outcome {
            self.priced.graph.assert_is_solution(&self.case.starts, &result.path);
            assert_eq!(self.priced.cost_of(&result.path), cost.into());
            assert_eq!(result.moves.len() + 1, result.path.len());
        } else {
            assert!(result.path.is_empty() && result.moves.is_empty());
        }
    }

    fn check_all(&self, found: Result<Solutions<usize, u16>, GaveUp<u16>>) {
        self.check_outcome(found.as_ref().map(Solutions::cost).map_err(|gave_up| *gave_up));
        let Ok(found) = found else { return };
        let states: BTreeSet<_> = found.states().iter().copied().collect();
        assert_eq!(states, self.priced.naive_on_solutions(&self.case.starts));
        // The naive listing can take exponential time among many cycles.
        if states.len() < 15
            || !found.has_cycle() && self.priced.naive_cost(&self.case.starts) > Some(20)
        {
            let truth = self.priced.naive_solutions(&self.case.starts, 50);
            let paths = found.iter().take(50).map(|path| path.into_iter().copied().collect());
            assert_eq!(paths.collect::<Vec<Vec<_>>>(), truth);
            if truth.len() < 50 {
                assert_eq!(found.count(), (!found.has_cycle()).then_some(truth.len() as u128));
            }
        }
    }

    fn check_map(
        &self,
        map: Result<DistanceMap<u16, u16>, GaveUp<u16>>,
        truth: &[Option<u64>],
        is_backward: bool,
    ) {
        let graph = &self.priced.graph;
        let farthest = truth.iter().flatten().copied().max().unwrap_or(0);
        let map = match map {
            Ok(map) => map,
            Err(gave_up) if gave_up.reason == Reason::Overflow => {
                return assert!(farthest > MAX_COST);
            }
            Err(gave_up) => return self.case.assert_may_give_up(gave_up.reason),
        };
        assert_eq!(map.is_complete(), farthest <= self.limit());
        assert_eq!(map.len(), map.iter().count());
        for (node, truth) in truth.iter().enumerate() {
            let truth = truth.filter(|&truth| truth <= self.limit());
            assert_eq!(map.cost(&graph.pack(&node)).map(u64::from), truth);
            let keys = map.path(&graph.pack(&node));
            let path =
                keys.map(|keys| keys.into_iter().map(|key| graph.unpack(key)).collect::<Vec<_>>());
            assert_eq!(path.as_ref().map(|path| self.priced.cost_of(path)), truth);
            if let Some(path) = path {
                assert_eq!(path[if is_backward { 0 } else { path.len() - 1 }], node);
            }
        }
    }

    /// `offset` is added to the odd starts and goals, to name them by images that are not canonical.
    fn check_searches<P, S>(&self, puzzle: &P, offset: usize)
    where
        P: CostHeuristic<State = usize, Cost = u16> + Reversible,
        S: Storage<P>,
    {
        let Self { case, priced, .. } = self;
        let name =
            |nodes: &[usize]| nodes.iter().map(|node| node + node % 2 * offset).collect::<Vec<_>>();
        let starts = || name(&case.starts);
        let is_goal = |node: &usize| priced.graph.goals.contains(node);
        let search = self.search::<P, S>();
        self.check_result(&case.run(|| search.dijkstra(puzzle, starts(), is_goal)));
        self.check_result(&case.run(|| search.a_star(puzzle, starts(), is_goal)));
        self.check_result(
            &case.run(|| search.bidirectional(puzzle, starts(), name(&priced.graph.goals))),
        );
        self.check_all(case.run(|| search.all_cheapest(puzzle, starts(), is_goal)));
        self.check_all(case.run(|| search.all_cheapest_by_a_star(puzzle, starts(), is_goal)));
        if priced.graph.edges.len() < 12 {
            let result = case.run(|| search.ida_star(puzzle, starts(), is_goal));
            self.check_result(&result);
            if let Ok(Some(_)) = result.outcome {
                assert_eq!(result.path, priced.naive_solutions(&case.starts, 1)[0]);
            }
        }
    }

    fn check_maps<S: Storage<Priced, Entry = u16>>(&self) {
        let Self { case, priced, .. } = self;
        let search = self.search::<Priced, S>();
        let map = case.run(|| search.distances(priced, case.starts.clone()));
        self.check_map(map, &priced.naive_from(&case.starts), false);
        let map = case.run(|| search.distances_to(priced, priced.graph.goals.clone()));
        self.check_map(map, &priced.naive_to_goals(), true);
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn weighted_searches_agree_with_naive_search(case in priced_cases()) {
        case.check_searches::<_, ByState>(&case.priced, 0);
        case.check_searches::<_, ByRank>(&case.priced, 0);
        let reduced = SymmetryReduced(case.priced.doubled());
        case.check_searches::<_, ByKey>(&reduced, case.priced.graph.edges.len());
    }

    #[test]
    fn distance_maps_agree_with_naive_search(case in priced_cases()) {
        case.check_maps::<ByKey>();
        case.check_maps::<ByRank>();
    }

    #[test]
    fn weighted_pattern_databases_hold_true_distances(case in priced_cases()) {
        let PricedCase { case: plain, priced, .. } = &case;
        let (goals, len) = (&priced.graph.goals, priced.graph.edges.len());
        let (reached, truth) = (priced.naive_from(&plain.starts), priced.naive_to_goals());

        // Forgetting which of two copies a node is in loses nothing, so the database is exact.
        let doubled = priced.doubled();
        let forget = |node: &usize| node % len;
        let search = case.search::<Priced, ByKey>();
        let is_goal = |node: &usize| goals.contains(node);
        match plain.run(|| search.pattern_database(&doubled, forget, plain.starts.clone(), is_goal)) {
            Ok(database) => for node in 0..len {
                let distance = truth[node].map_or(MAX_COST, |distance| distance.min(MAX_COST - 1));
                let found = u64::from(database.lower_bound(&doubled, &(node + len)));
                prop_assert_eq!(found, if reached[node].is_some() { distance } else { 0 });
            },
            Err(reason) => plain.assert_may_give_up(reason),
        }

        let build = || PatternDatabase::build_weighted(priced, goals.clone(), len, |&node| node, &plain.budget());
        match plain.run(build) {
            Ok(database) => for node in 0..len {
                prop_assert_eq!(u64::from(database[node]), truth[node].map_or(255, |distance| distance.min(254)));
            },
            Err(Reason::Overflow) => prop_assert!(truth.iter().any(|&distance| distance > Some(MAX_COST))),
            Err(reason) => plain.assert_may_give_up(reason),
        }
    }

    #[test]
    fn closures_agree_with_naive_search_at_any_scale(case in priced_cases(), shift in 0..100u32) {
        let PricedCase { case, priced, .. } = &case;
        let start = case.starts.first().copied().unwrap_or(0);
        let successors = |&node: &usize| priced.edges_from(node).map(|(next, cost)| (next, u128::from(cost) << shift));
        let heuristic = |node: &usize| u128::from(priced.cost_bound(node)) << shift;
        let is_goal = |node: &usize| priced.graph.goals.contains(node);
        let truth = priced.naive_cost(&[start]).map(|cost| u128::from(cost) << shift);
        for found in [fewest::dijkstra(start, successors, is_goal), fewest::a_star(start, successors, heuristic, is_goal)] {
            let found = found.unwrap();
            prop_assert_eq!(found.as_ref().map(|found| found.1), truth);
            prop_assert_eq!(found.map(|found| u128::from(priced.cost_of(&found.0)) << shift), truth);
        }
    }

    #[test]
    fn a_reduced_path_unfolds_to_a_real_cheapest_one(case in priced_cases(), start: prop::sample::Index) {
        let priced = case.priced.doubled();
        let start = start.index(priced.graph.edges.len());
        let reduced = SymmetryReduced(priced.clone());
        let found = WeightedSearch::new().dijkstra(&reduced, [start], |node| priced.graph.goals.contains(node));
        if let Ok(Some(cost)) = found.outcome {
            let solution = reduced.unfold_cheapest(start, &found.path);
            let edges = solution.states.iter().zip(&solution.moves);
            let paid = edges.map(|(&from, &edge)| priced.edges_from(from).nth(edge.into()).unwrap().1);
            prop_assert_eq!(paid.sum::<u64>(), u64::from(cost));
            prop_assert_eq!(Some(u64::from(cost)), priced.naive_cost(&[start]));
        }
        let check = Check::new(&priced, [start], 50);
        prop_assert_eq!(check.costs().and(check.predecessor_costs()).and(check.cost_symmetry()), Ok(()));
    }
}
