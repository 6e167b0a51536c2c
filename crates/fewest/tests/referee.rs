//! Every algorithm and store against a naive search, on random directed graphs.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::num::NonZeroUsize;

use fewest::{
    Bounded, Budget, ByKey, ByRank, ByState, Deepening, Dense, GaveUp, Incremental, Outcome,
    Packed, Puzzle, Reason, Report, Reversible, Search, Solutions, Storage,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A move is the index of an edge in its node's list.
#[derive(Clone, Debug)]
struct Graph {
    edges: Vec<Vec<usize>>,
    reversed: Vec<Vec<usize>>,
    bounds: Vec<u32>,
}

impl Graph {
    fn new(edges: Vec<Vec<usize>>) -> Self {
        let mut reversed = vec![Vec::new(); edges.len()];
        for (from, targets) in edges.iter().enumerate() {
            for &to in targets {
                reversed[to].push(from);
            }
        }
        Self { edges, reversed, bounds: Vec::new() }
    }

    /// Gives each node an arbitrary share of its true distance, so bounds jump from node to node.
    fn with_bounds(&self, goals: &[usize]) -> Self {
        let mut distances = vec![None; self.edges.len()];
        let mut queue: VecDeque<_> = goals.iter().map(|&goal| (goal, 0)).collect();
        while let Some((node, distance)) = queue.pop_front() {
            if distances[node].is_none() {
                distances[node] = Some(distance);
                queue.extend(self.reversed[node].iter().map(|&earlier| (earlier, distance + 1)));
            }
        }
        let share =
            |(node, distance): (u32, Option<u32>)| distance.unwrap_or(node) * (node % 3) / 2;
        Self { bounds: (0..).zip(distances).map(share).collect(), ..self.clone() }
    }

    fn naive_distance(&self, starts: &[usize], goals: &[usize]) -> Option<u32> {
        let mut seen = vec![false; self.edges.len()];
        let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
        while let Some((node, distance)) = queue.pop_front() {
            if goals.contains(&node) {
                return Some(distance);
            }
            if !std::mem::replace(&mut seen[node], true) {
                queue.extend(self.edges[node].iter().map(|&next| (next, distance + 1)));
            }
        }
        None
    }
}

impl Puzzle for Graph {
    type State = usize;
    type Move = usize;

    fn moves(&self, &node: &usize, mut visit: impl FnMut(usize, usize)) {
        self.edges[node].iter().enumerate().for_each(|(edge, &next)| visit(edge, next));
    }
}

impl Reversible for Graph {
    fn predecessors(&self, &node: &usize, visit: impl FnMut(usize)) {
        self.reversed[node].iter().copied().for_each(visit);
    }
}

impl Bounded for Graph {
    fn lower_bound(&self, &node: &usize) -> u32 {
        self.bounds[node]
    }
}

impl Packed for Graph {
    type Key = u16;

    fn pack(&self, &node: &usize) -> u16 {
        !(node as u16)
    }

    fn unpack(&self, key: u16) -> usize {
        usize::from(!key)
    }
}

impl Dense for Graph {
    fn rank_count(&self) -> usize {
        self.edges.len()
    }

    fn rank(&self, key: u16) -> usize {
        self.unpack(key)
    }
}

struct Aimed<'a>(Graph, &'a [usize]);

impl Incremental for Aimed<'_> {
    type Cursor = usize;

    fn legal(&self, &node: &usize) -> u32 {
        (1 << self.0.edges[node].len()) - 1
    }

    fn make(&self, node: &mut usize, edge: u8) {
        *node = self.0.edges[*node][usize::from(edge)];
    }

    fn bound(&self, node: &mut usize) -> u32 {
        self.0.bounds[*node]
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.1.contains(node)
    }
}

#[derive(Clone, Debug)]
struct Case {
    graph: Graph,
    starts: Vec<usize>,
    queries: Vec<Vec<usize>>,
    max_moves: u32,
    memory: usize,
}

fn cases() -> impl Strategy<Value = Case> {
    (prop_oneof![1..12usize, 1..1500usize], 2..6usize).prop_flat_map(|(nodes, degree)| {
        let some_nodes = move |most| vec(0..nodes, 0..most);
        let max_moves = prop_oneof![Just(u32::MAX), 0..12u32];
        let memory = prop_oneof![3 => Just(usize::MAX), 1 => 0..20_000usize];
        (
            vec(some_nodes(degree), nodes),
            some_nodes(4),
            vec(some_nodes(5), 1..40),
            max_moves,
            memory,
        )
            .prop_map(|(edges, starts, queries, max_moves, memory)| Case {
                graph: Graph::new(edges),
                starts,
                queries,
                max_moves,
                memory,
            })
    })
}

impl Case {
    fn check<S: Storage<Graph>>(&self, goals: &[usize], report: &Report<Graph, S>) {
        self.check_beam(goals, report, false);
    }

    fn check_beam<S: Storage<Graph>>(
        &self,
        goals: &[usize],
        report: &Report<Graph, S>,
        may_narrow: bool,
    ) {
        let truth = self.graph.naive_distance(&self.starts, goals);
        let solution = report.solution();
        if let Some(solution) = &solution {
            assert!(solution.moves.len() <= self.max_moves as usize);
            let mut node = solution.states[0];
            assert!(self.starts.contains(&node));
            for (&edge, &state) in solution.moves.iter().zip(&solution.states[1..]) {
                node = self.graph.edges[node][edge];
                assert_eq!(node, state);
            }
            assert!(goals.contains(&node));
        }
        match report.outcome() {
            Outcome::Solved(length) => {
                assert_eq!(Some(length), truth);
                assert_eq!(solution.unwrap().moves.len(), length as usize);
            }
            Outcome::Unsolvable => assert_eq!(truth, None),
            Outcome::GaveUp(gave_up) => {
                assert!(truth.is_none_or(|truth| gave_up.lower_bound <= truth));
                assert!(solution.is_none() || gave_up.reason == Reason::Width);
                match gave_up.reason {
                    Reason::Width => assert!(may_narrow),
                    Reason::MaxMoves => assert!(gave_up.lower_bound > self.max_moves),
                    reason => {
                        assert_eq!((reason, self.memory < usize::MAX), (Reason::Memory, true));
                    }
                }
            }
        }
        let stats = report.stats();
        assert_eq!(stats.forward.iter().chain(&stats.backward).sum::<usize>(), report.states());
    }

    fn check_all(&self, goals: &[usize], found: Result<Solutions<usize>, GaveUp>) {
        let Ok(found) = found else {
            return assert!(self.memory < usize::MAX || self.max_moves < u32::MAX);
        };
        let length = self.graph.naive_distance(&self.starts, goals);
        let mut ways: BTreeMap<_, _> = self.starts.iter().map(|&start| (start, 1u64)).collect();
        for _ in 0..length.unwrap_or(0) {
            for (node, count) in std::mem::take(&mut ways) {
                for &next in BTreeSet::from_iter(&self.graph.edges[node]) {
                    *ways.entry(next).or_default() += count;
                }
            }
        }
        let count: u64 = ways.iter().filter(|(end, _)| goals.contains(end)).map(|(_, it)| it).sum();
        assert_eq!((found.length(), found.count()), (length, Some(count.into())));
        let paths: BTreeSet<_> = found.iter().collect();
        assert_eq!(paths.len() as u64, count);
        for path in paths {
            assert!(self.starts.contains(path[0]) && goals.contains(path[path.len() - 1]));
            assert!(path.array_windows().all(|[from, to]| self.graph.edges[**from].contains(to)));
        }
    }

    fn check_deepening(&self, threads: NonZeroUsize) {
        let budget = Budget::new().max_moves(self.max_moves.min(9)).threads(threads);
        for (&start, goals) in self.starts.iter().zip(&self.queries) {
            let aimed = Aimed(self.graph.with_bounds(goals), goals);
            let truth = self.graph.naive_distance(&[start], goals);
            // A bound that is carried on from makes even a small search share its work.
            let search = Deepening::new(&aimed).at_least(truth.unwrap_or(0) * 3 / 4);
            let dive = search.budget(budget.clone()).search(start);
            let step = |node: usize, &edge: &u8| self.graph.edges[node][usize::from(edge)];
            match dive.outcome {
                Outcome::GaveUp(it) => assert!(truth.is_none_or(|truth| it.lower_bound <= truth)),
                outcome => {
                    assert_eq!(outcome.length(), truth);
                    assert_eq!(
                        goals.contains(&dive.moves.iter().fold(start, step)),
                        truth.is_some()
                    );
                }
            }
        }
    }

    fn check_every_algorithm<S: Storage<Graph>>(&self) {
        let budget = || Budget::new().max_moves(self.max_moves).memory(self.memory);
        let starts = || self.starts.iter().copied();
        let mut search = Search::<Graph, S>::default().budget(budget());
        let mut kept =
            Search::<Graph, S>::default().budget(budget()).keep(self.graph.clone(), starts());
        for goals in &self.queries {
            self.check(goals, &search.bfs(&self.graph, starts(), |node| goals.contains(node)));
            self.check(goals, &search.bidirectional(&self.graph, starts(), goals.clone()));
            for width in [1, 7, usize::MAX] {
                let (is_goal, cost) =
                    (|node: &_| goals.contains(node), |&node: &usize| node as u32 % 5);
                let report = search.beam(&self.graph, starts(), is_goal, width, cost);
                self.check_beam(goals, &report, width < usize::MAX);
            }
            let bounded = self.graph.with_bounds(goals);
            self.check(goals, &search.a_star(&bounded, starts(), |node| goals.contains(node)));
            self.check(goals, &kept.to(goals.clone()));
            self.check_all(goals, search.all_shortest(&bounded, starts(), |it| goals.contains(it)));
            self.check_all(goals, search.all_between(&bounded, starts(), goals.clone()));
            let length = self.graph.naive_distance(&self.starts, goals).unwrap_or(3);
            let is_goal = |node: &_| goals.contains(node);
            self.check_all(goals, search.all_of_length(&bounded, starts(), is_goal, length));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whole_states_agree_with_naive_search(case in cases()) {
        case.check_every_algorithm::<ByState>();
    }

    #[test]
    fn packed_keys_agree_with_naive_search(case in cases()) {
        case.check_every_algorithm::<ByKey>();
    }

    #[test]
    fn deepening_agrees_with_naive_search(case in cases(), threads in 1..4usize) {
        case.check_deepening(threads.try_into().unwrap());
    }

    #[test]
    fn dense_ranks_agree_with_naive_search(case in cases()) {
        case.check_every_algorithm::<ByRank>();
    }
}

#[test]
fn states_with_one_hash_are_still_told_apart() {
    #[derive(Clone, PartialEq, Eq)]
    struct Colliding(u32);
    impl std::hash::Hash for Colliding {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    let line = fewest::from_fn(|at: &Colliding| [((), Colliding(at.0 + 1)), ((), Colliding(0))]);
    let outcome = Search::new().bfs(&line, [Colliding(0)], |at| at.0 == 700).outcome();
    assert_eq!(outcome, Outcome::Solved(700));
}

/// The pancake graph's layers, as published with `CayleyPy`.
#[test]
fn nine_pancakes_have_the_published_layers() {
    let pancakes = fewest::from_fn(|&stack: &[u8; 9]| {
        (2..=9).map(move |count| {
            let mut flipped = stack;
            flipped[..count].reverse();
            (count, flipped)
        })
    });
    let mut search = Search::new();
    let report = search.bfs(&pancakes, [[1, 2, 3, 4, 5, 6, 7, 8, 9]], |_| false);
    assert_eq!(report.outcome(), Outcome::Unsolvable);
    let layers = [1, 8, 56, 391, 2278, 10666, 38015, 93585, 132_697, 79379, 5804];
    assert_eq!(report.stats().forward, layers);
}

#[test]
fn a_count_is_right_or_absent() {
    let grid = fewest::from_fn(|&(x, y): &(u8, u8)| [((), (x + 1, y)), ((), (x, y + 1))]);
    let count = |to| Search::new().all_shortest(&grid, [(0, 0)], |&at| at == to).unwrap().count();
    assert_eq!(count((40, 40)), Some(107_507_208_733_336_176_461_620));
    assert_eq!(count((70, 70)), None);
}
