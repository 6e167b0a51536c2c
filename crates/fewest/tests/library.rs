//! The library as a programmer meets it: closures that count, fail or change, results that are kept,
//! costs at the edges of their types, and abilities that are added one by one.

use fewest::census::{Bitmap, Census, Members, Segmented};
use fewest::{
    Budget, Check, Cost, Incremental, Outcome, Packed, Puzzle, Reason, Reversible, Search,
    Symmetric, TryError, Weighted, WeightedSearch, from_fn, from_fn_mut, with_costs,
    with_heuristic,
};

/// Three moves in a row, which together cost as much as `C` can hold, and then one that costs one.
fn check_the_greatest_cost<C: Cost + From<u8> + std::ops::Sub<Output = C>>() {
    let costs = [C::MAX - C::from(1), C::from(0), C::from(1), C::from(1)];
    let successors = |&at: &usize| costs.get(at).map(|&cost| (at + 1, cost));
    let path = Ok(Some((vec![0, 1, 2, 3], C::MAX)));
    assert_eq!(fewest::dijkstra(0, successors, |&at| at == 3), path);
    assert_eq!(fewest::ida_star(0, successors, |_| C::ZERO, |&at| at == 3), path);
    assert_eq!(
        fewest::dijkstra(0, successors, |&at| at == 4).unwrap_err().reason,
        Reason::Overflow
    );
    assert_eq!(fewest::distances(0, successors).unwrap_err().reason, Reason::Overflow);
    assert_eq!(fewest::distances_within(0, successors, C::MAX).unwrap().len(), 4);
}

#[test]
fn every_cost_type_is_exact_up_to_its_greatest_value_and_an_error_beyond() {
    check_the_greatest_cost::<u8>();
    check_the_greatest_cost::<u16>();
    check_the_greatest_cost::<u32>();
    check_the_greatest_cost::<u64>();
    check_the_greatest_cost::<u128>();
    check_the_greatest_cost::<usize>();
}

#[test]
fn an_overflow_that_cannot_matter_is_no_error() {
    let ring = |&at: &u8| [((at + 1) % 3, 100_u8), (at, 255)];
    assert_eq!(fewest::dijkstra(0, ring, |_| false), Ok(None));
    assert_eq!(fewest::distances(0, ring).unwrap().cost(&2), Some(200));
}

#[test]
fn dijkstra_asks_about_each_state_once() {
    let mut asked = Vec::new();
    let successors = |&(x, y): &(u32, u32)| {
        asked.push((x, y));
        [((x + 1, y), 1 + x * y % 7), ((x, y + 1), 1 + (x + y) % 5)]
    };
    fewest::dijkstra((0, 0), successors, |&at| at == (90, 90)).unwrap().unwrap();
    let calls = asked.len();
    asked.sort_unstable();
    asked.dedup();
    assert_eq!(asked.len(), calls);
}

/// The heuristic is exact at the start and 0 elsewhere, so every other state has a lower f.
#[test]
fn an_inconsistent_heuristic_does_not_multiply_the_work() {
    let grid = |&(x, y): &(u32, u32)| {
        let edges = [((x + 1, y), 1 + x * y % 97), ((x, y + 1), 1 + (x + y * y) % 89)];
        edges.into_iter().filter(|&((x, y), _)| x < 60 && y < 60)
    };
    let is_goal = |&at: &(u32, u32)| at == (59, 59);
    let (_, least) = fewest::dijkstra((0, 0), grid, is_goal).unwrap().unwrap();
    let mut calls = 0;
    let counted = |at: &(u32, u32)| {
        calls += 1;
        grid(at)
    };
    let found =
        fewest::a_star((0, 0), counted, |&at| if at == (0, 0) { least } else { 0 }, is_goal);
    assert_eq!(found.unwrap().unwrap().1, least);
    assert!(calls <= 60 * 60);
}

#[test]
fn a_perfect_heuristic_leads_straight_to_the_goal() {
    let mut calls = 0;
    let grid = |&(x, y): &(u32, u32)| {
        calls += 1;
        [((x + 1, y), 1), ((x, y + 1), 1)]
    };
    let distance = |&(x, y): &(u32, u32)| x.abs_diff(2000) + y.abs_diff(2000);
    fewest::a_star((0, 0), grid, distance, |&at| at == (2000, 2000)).unwrap().unwrap();
    assert_eq!(calls, 4000);
}

/// A corridor needs thresholds that rise fast, and the tree at its end forbids that they overshoot.
#[test]
fn ida_star_is_neither_quadratic_in_a_corridor_nor_lost_beyond_it() {
    let mut calls = 0;
    let successors = |&(depth, turns): &(u32, u64)| {
        calls += 1;
        let ways = if depth < 3000 { 1 } else { 2 };
        (0..ways).map(move |turn| ((depth + 1, turns.wrapping_mul(2) + turn), 1_u32))
    };
    let found = fewest::ida_star((0, 0), successors, |_| 0, |&at| at == (3008, 255));
    assert_eq!(found.unwrap().unwrap().1, 3008);
    assert!(calls < 3000 * 3000 / 8, "{calls}");
}

#[test]
fn a_closure_that_fails_is_not_called_again() {
    let mut calls = 0;
    let successors = |&n: &u32| {
        calls += 1;
        if calls == 100 { Err("full") } else { Ok([(2 * n, 1_u32), (2 * n + 1, 1)]) }
    };
    assert_eq!(fewest::try_dijkstra(1, successors, |_| false), Err(TryError::Failed("full")));
    assert_eq!(calls, 100);
    let endless = |&n: &u32| if n == 50 { Err("full") } else { Ok([(n + 1, 1_u32), (n + 2, 1)]) };
    assert_eq!(fewest::try_distances(0, endless).unwrap_err(), TryError::Failed("full"));
    assert_eq!(fewest::try_a_star(0, endless, |_| 0, |&n| n == 2), Ok(Some((vec![0, 2], 1))));
    let failed = TryError::Failed("full");
    assert_eq!(fewest::try_ida_star(45, endless, |_| 0, |&n| n == 99), Err(failed));
    assert_eq!(fewest::try_all_cheapest(0, endless, |_| 0, |&n| n == 99).unwrap_err(), failed);
    assert_eq!(fewest::try_distances_within(0, endless, 25).unwrap_err(), failed);
    assert_eq!(fewest::try_distances_within(0, endless, 24).unwrap().len(), 49);
}

/// A line of states that has no moves once it has been asked five times.
fn fickle() -> impl FnMut(&u32) -> Option<u32> {
    let mut calls = 0;
    move |&n| {
        calls += 1;
        (calls <= 5).then_some(n + 1)
    }
}

#[test]
fn a_closure_that_changes_its_answers_gets_an_error_that_says_so() {
    let is_goal = |&n: &u32| n == 5;
    let gave_up = fewest::shortest(0, fickle(), is_goal).unwrap_err();
    assert!(gave_up.reason == Reason::MovesChanged && gave_up.to_string().contains("changed"));
    let puzzle = || {
        let mut next = fickle();
        from_fn_mut(move |n| next(n).map(|next| ((), next)))
    };
    let outcome = Search::new().bfs(&puzzle(), [0], is_goal).to_result().outcome;
    assert_eq!(outcome, Outcome::gave_up(Reason::MovesChanged, 0));
    assert_eq!(
        Search::new().all_shortest(&puzzle(), [0], is_goal).unwrap_err().reason,
        Reason::MovesChanged
    );
    let found =
        WeightedSearch::new().dijkstra(&with_costs(&puzzle(), |_, (), _| 1_u8), [0], is_goal);
    assert_eq!(found.outcome.unwrap_err().reason, Reason::MovesChanged);
    let mut next = fickle();
    let all = fewest::all_cheapest(0, |n| next(n).map(|next| (next, 1_u8)), |_| 0, is_goal);
    assert_eq!(all.unwrap_err().reason, Reason::MovesChanged);
    assert!(Check::new(&puzzle(), [0], 2).repeatability().is_err());
}

#[test]
fn a_changed_answer_is_noticed_even_if_a_free_cycle_remains() {
    let mut calls = 0;
    let successors = |&at: &u8| {
        calls += 1;
        match at {
            0 => vec![(1, 0_u32)],
            _ if calls <= 2 => vec![(0, 0), (2, 1)],
            _ => vec![(0, 0)],
        }
    };
    let all = fewest::all_cheapest(0, successors, |_| 0, |&at| at == 2);
    assert_eq!(all.unwrap_err().reason, Reason::MovesChanged);
}

/// A graph too large for the processor's cache is searched in batches, with look-ups delayed.
#[test]
fn a_large_random_graph_has_the_costs_that_pathfinding_finds() {
    const STATES: u64 = 60_000;
    let mix = |n: u64| (n + 1).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    for cost_limit in [3, 1000, 100_000] {
        let successors = |&at: &u64| {
            [0, 1, 2].map(|nth| (mix(3 * at + nth) % STATES, mix(5 * at + nth + 7) % cost_limit))
        };
        let expected = pathfinding::prelude::dijkstra_all(&0, successors);
        let map = fewest::distances(0, successors).unwrap();
        assert_eq!(map.len(), expected.len() + 1);
        assert!(expected.iter().all(|(at, &(_, cost))| map.cost(at) == Some(cost)));

        let (cost, goal) = expected.iter().map(|(&at, &(_, cost))| (cost, at)).max().unwrap();
        let radius = cost / 4 * 3;
        let near = expected.values().filter(|&&(_, cost)| cost <= radius).count();
        assert_eq!(fewest::distances_within(0, successors, radius).unwrap().len(), near + 1);

        // No state is nearer to the goal than this, and the heuristic drops to 0 at random.
        let inconsistent = |at: &u64| (cost - map.cost(at).unwrap()) * (mix(*at) % 2);
        let found = fewest::a_star(0, successors, inconsistent, |&at| at == goal);
        assert_eq!(found.unwrap().unwrap().1, cost);
    }
}

#[test]
fn solutions_round_a_free_cycle_are_endless_but_the_simple_ones_are_listed() {
    let edges = [vec![(1, 0_u8), (3, 5)], vec![(2, 0), (3, 5)], vec![(0, 0)], vec![]];
    let all =
        fewest::all_cheapest(0, |&at: &usize| edges[at].clone(), |_| 0, |&at| at == 3).unwrap();
    assert_eq!((all.count(), all.has_cycle(), all.states().len()), (None, true, 4));
    assert_eq!(all.iter().collect::<Vec<_>>(), [vec![&0, &1, &3], vec![&0, &3]]);
    assert_eq!(all.successors(&1).collect::<Vec<_>>(), [&2, &3]);
}

#[test]
fn of_two_moves_between_the_same_states_the_cheaper_is_named() {
    let ferries = from_fn(|&at: &u8| [(("fast", 9_u32), at + 1), (("slow", 2), at + 1)]);
    let priced = with_costs(&ferries, |_, &(_, price), _| price);
    let search = WeightedSearch::new();
    assert_eq!(search.dijkstra(&priced, [0], |&at| at == 1).moves, [("slow", 2)]);
    let all = search.all_cheapest(&priced, [0], |&at| at == 1).unwrap();
    assert_eq!(all.with_cheapest_moves(&priced).next().unwrap().moves, [("slow", 2)]);
}

#[test]
fn weighted_searches_keep_to_a_limit_on_memory() {
    let tree = from_fn(|&n: &u64| [((), n.wrapping_mul(2)), ((), n.wrapping_mul(2) + 1)]);
    let free = with_costs(&tree, |_, (), _| 0_u32);
    let line = from_fn(|&n: &u64| [((), n + 1)]);
    let free_line = with_costs(&line, |_, (), _| 0_u32);
    let budget = || Budget::new().memory(1 << 20);
    let found = WeightedSearch::new().budget(budget()).dijkstra(&free, [1], |_| false);
    assert_eq!(found.outcome.unwrap_err().reason, Reason::Memory);
    let found = WeightedSearch::new().budget(budget()).ida_star(
        &with_heuristic(&free_line, |_| 0),
        [1],
        |_| false,
    );
    assert_eq!(found.outcome.unwrap_err().reason, Reason::Memory);
}

#[cfg(feature = "serde")]
#[test]
fn results_come_back_from_json() {
    let line = from_fn(|&n: &u32| [('+', n + 1)]);
    let result = Search::new().bfs(&line, [0], |&n| n == 2).to_result();
    let json = serde_json::to_string(&result).unwrap();
    assert_eq!(json, r#"{"outcome":{"Solved":2},"moves":["+","+"],"path":[0,1,2],"states":3}"#);
    assert_eq!(result, serde_json::from_str(&json).unwrap());
    let priced = with_costs(&line, |_, _, _| 7_u64);
    let result = WeightedSearch::new().max_cost(9).dijkstra(&priced, [0], |&n| n == 2);
    assert_eq!(result, serde_json::from_str(&serde_json::to_string(&result).unwrap()).unwrap());
}

/// A walk to and fro on the numbers from -9 to 9, with one mistake of choice in its abilities.
#[derive(Clone, Copy, PartialEq)]
enum Walk {
    Right,
    DearerInBulk,
    CheaperBackward,
    DearerOnOneSide,
    LongCursorStep,
    HighCursorEstimate,
    MissingLink,
}

impl Puzzle for Walk {
    type State = i8;
    type Move = ();

    fn moves(&self, &at: &i8, mut visit: impl FnMut((), i8)) {
        [at - 1, at + 1]
            .into_iter()
            .filter(|next| next.abs() < 10)
            .for_each(|next| visit((), next));
    }
}

impl Reversible for Walk {
    fn predecessors(&self, at: &i8, mut visit: impl FnMut(i8)) {
        self.moves(at, |(), earlier| visit(earlier));
    }
}

impl Symmetric for Walk {
    fn canonical(&self, at: i8) -> i8 {
        at.abs()
    }
}

impl Packed for Walk {
    type Key = (bool, usize);

    fn pack(&self, &at: &i8) -> (bool, usize) {
        (at < 0, at.unsigned_abs().into())
    }

    fn unpack(&self, (is_negative, size): (bool, usize)) -> i8 {
        i8::try_from(size).unwrap() * if is_negative { -1 } else { 1 }
    }
}

impl Weighted for Walk {
    type Cost = u32;

    fn cost(&self, &from: &i8, (): &(), _: &i8) -> u32 {
        if *self == Self::DearerOnOneSide && from < 0 { 3 } else { 2 }
    }

    fn weighted_successors(&self, at: &i8, mut visit: impl FnMut(i8, u32)) {
        let extra = u32::from(*self == Self::DearerInBulk);
        self.moves(at, |(), next| visit(next, self.cost(at, &(), &next) + extra));
    }

    fn weighted_predecessors(&self, at: &i8, mut visit: impl FnMut(i8, u32)) {
        let less = u32::from(*self == Self::CheaperBackward);
        self.predecessors(at, |earlier| visit(earlier, self.cost(&earlier, &(), at) - less));
    }
}

impl Incremental for Walk {
    /// The number, and whether a move has been made.
    type Cursor = (i8, bool);

    fn legal(&self, &(at, _): &(i8, bool)) -> u32 {
        u32::from(at > -9) | u32::from(at < 9) << 1
    }

    fn make(&self, cursor: &mut (i8, bool), step: u8) {
        let length = if *self == Self::LongCursorStep { 2 } else { 1 };
        *cursor = (cursor.0 + if step == 0 { -length } else { length }, true);
    }

    fn bound(&self, &mut (at, has_moved): &mut (i8, bool)) -> u32 {
        u32::from(at.unsigned_abs()) + u32::from(has_moved && *self == Self::HighCursorEstimate)
    }

    fn is_goal(&self, &(at, _): &(i8, bool)) -> bool {
        at == 0
    }
}

/// Each number is a segment of its own.
impl Segmented for Walk {
    type Link = ();

    fn segments(&self) -> usize {
        19
    }

    fn segment_len(&self) -> usize {
        1
    }

    fn links(&self, segment: usize, mut visit: impl FnMut(usize, ())) {
        let sources = [segment.wrapping_sub(1), segment + 1].into_iter();
        let end = if *self == Self::MissingLink { 18 } else { 19 };
        sources.filter(|&source| source < end).for_each(|source| visit(source, ()));
    }

    fn carry(&self, (): (), from: Members, to: &mut Bitmap) {
        to.add(from);
    }
}

#[test]
fn each_check_finds_its_own_mistake() {
    let failures = |walk: Walk| {
        let check = Check::new(&walk, [0], 100);
        let results = [
            check.costs(),
            check.predecessor_costs(),
            check.cost_symmetry(),
            check.incremental(&walk, |&at| (at, false), |&(at, _)| at, |&at| at == 0),
            check.segments(&walk, |&at| (at + 9).unsigned_abs().into()),
        ];
        results.map(|result| u8::from(result.is_err()))
    };
    assert_eq!(failures(Walk::Right), [0, 0, 0, 0, 0]);
    assert_eq!(failures(Walk::DearerInBulk), [1, 1, 0, 0, 0]);
    assert_eq!(failures(Walk::CheaperBackward), [0, 1, 0, 0, 0]);
    assert_eq!(failures(Walk::DearerOnOneSide), [0, 0, 1, 0, 0]);
    assert_eq!(failures(Walk::LongCursorStep), [0, 0, 0, 1, 0]);
    assert_eq!(failures(Walk::HighCursorEstimate), [0, 0, 0, 1, 0]);
    assert_eq!(failures(Walk::MissingLink), [0, 0, 0, 0, 1]);
}

#[test]
fn a_heuristic_for_costs_and_an_abstraction_are_checked() {
    let is_admissible = |factor: u32| {
        let guided = with_heuristic(&Walk::Right, move |at| factor * u32::from(at.unsigned_abs()));
        Check::new(&guided, [0], 100).cost_admissibility(|&at| at == 0).is_ok()
    };
    assert_eq!([2, 3].map(is_admissible), [true, false]);
    let check = Check::new(&Walk::DearerOnOneSide, [0], 100);
    assert!(check.abstraction(|at| -at.abs()).is_ok() && check.abstraction(|at| at % 3).is_err());
    assert!(check.cost_abstraction(|at| at.abs()).is_ok());
    assert!(check.cost_abstraction(|at| -at.abs()).is_err());
}

#[test]
fn a_census_takes_a_key_that_is_a_tuple() {
    let counts = Census::new().two_way(&Walk::Right, [1]).unwrap();
    assert_eq!((counts.depths.iter().sum::<u64>(), counts.farthest), (19, vec![-9]));
}

#[test]
fn a_pattern_database_refuses_a_key_that_suits_only_real_states() {
    /// Two different digits, whose key holds only the first.
    struct Pair;

    impl Puzzle for Pair {
        type State = [u8; 2];
        type Move = ();

        fn moves(&self, &[first, second]: &[u8; 2], mut visit: impl FnMut((), [u8; 2])) {
            visit((), [second, first]);
        }
    }

    impl Packed for Pair {
        type Key = u8;

        fn pack(&self, pair: &[u8; 2]) -> u8 {
            pair[0]
        }

        fn unpack(&self, first: u8) -> [u8; 2] {
            [first, 1 - first]
        }
    }

    let built = Search::packed().pattern_database(&Pair, |_| [1, 1], [[1, 0]], |&at| at == [1, 1]);
    assert_eq!(built.err(), Some(Reason::LossyKey));
}

/// Each pancake database pays only for the flips that bring one of its own pancakes to the top.
#[test]
fn pattern_databases_of_separate_costs_add_up() {
    let pancakes = from_fn(|&stack: &[u8; 7]| {
        (2..=7).map(move |count| {
            let mut flipped = stack;
            flipped[..count].reverse();
            (count, flipped)
        })
    });
    let sorted = [1, 2, 3, 4, 5, 6, 7];
    let priced = with_costs(&pancakes, |_, _, to| u32::from(to[0]));
    let [small, large] = [1..=3, 4..=7].map(|sizes| {
        let blur =
            move |stack: &[u8; 7]| stack.map(|size| if sizes.contains(&size) { size } else { 0 });
        let goal = blur(&sorted);
        WeightedSearch::new()
            .pattern_database(&priced, blur, [sorted], |&stack| stack == goal)
            .unwrap()
    });
    let sum =
        |stack: &[u8; 7]| small.lower_bound(&priced, stack) + large.lower_bound(&priced, stack);
    let guided = with_heuristic(&priced, sum);
    Check::new(&guided, [sorted], 5040).cost_admissibility(|&stack| stack == sorted).unwrap();
    let start = [3, 6, 1, 7, 4, 2, 5];
    let by_a_star = WeightedSearch::new().a_star(&guided, [start], |&stack| stack == sorted);
    let by_dijkstra = WeightedSearch::new().dijkstra(&guided, [start], |&stack| stack == sorted);
    assert_eq!(by_a_star.outcome, by_dijkstra.outcome);
    assert!(5 * by_a_star.states < by_dijkstra.states);
}
