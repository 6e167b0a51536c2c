//! The portfolio's rules for taking turns, with scripted methods, and its ladder of heuristics.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fewest::{
    Budget, HeuristicCache, HeuristicLadder, Outcome, Portfolio, Reason, Search, SearchResult, Turn,
};

/// Records a search of ten states that found a solution of `length` moves, or none if that is 0.
fn found(turn: &Turn<()>, length: usize, reason: Reason, lower_bound: u32) -> Outcome {
    turn.record(SearchResult::new(Outcome::gave_up(reason, lower_bound), vec![(); length], 10))
}

/// A search that ends only when its budget says so.
fn endless(turn: &Turn<()>, budget: Budget) -> Outcome {
    let ring = fewest::from_fn(|&n: &u64| [((), n + 1)]);
    turn.record((&Search::new().budget(budget).bfs(&ring, [0], |_| false)).into())
}

#[test]
fn a_solution_is_shortest_once_the_lower_bound_meets_it() {
    let (mut shares, mut limits) = (Vec::new(), Vec::new());
    let lengths = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&lengths);
    let (mut solutions, mut bounds) = ([9, 0, 7].into_iter(), [3, 7].into_iter());
    let result = Portfolio::new(Budget::new())
        .on_solution(Arc::new(move |length| seen.lock().unwrap().push(length)))
        .method(|turn| {
            shares.push(turn.share(5));
            limits.push(turn.budget().move_limit());
            Some(found(turn, solutions.next()?, Reason::Width, 0))
        })
        .method(|turn| Some(found(turn, 0, Reason::States, bounds.next()?)))
        .run();
    assert_eq!((result.outcome, result.moves.len(), result.states), (Outcome::Solved(7), 7, 50));
    assert_eq!((shares, limits), (vec![5, 40, 320], vec![None, Some(8), Some(8)]));
    assert_eq!(*lengths.lock().unwrap(), [9, 7]);
}

#[test]
fn a_limit_is_never_taken_for_a_proof() {
    let beam = |turn: &Turn<()>| Some(found(turn, 9, Reason::Width, 2));
    let any = Portfolio::new(Budget::new()).at_least(4).any_solution().method(beam).run();
    assert_eq!((any.outcome, any.moves.len()), (Outcome::gave_up(Reason::Width, 4), 9));

    let limited = Portfolio::new(Budget::new().max_states(25)).method(beam).run();
    assert_eq!((limited.outcome, limited.states), (Outcome::gave_up(Reason::States, 2), 30));

    let too_large = |turn: &Turn<()>| Some(found(turn, 0, Reason::Memory, 3));
    let failed = Portfolio::new(Budget::new()).method(too_large).method(|_| None).run();
    assert_eq!((failed.outcome, failed.states), (Outcome::gave_up(Reason::Memory, 3), 10));

    let hurried = Portfolio::new(Budget::new()).improve_for(Duration::ZERO).method(|turn| {
        found(turn, 100_000_000, Reason::Width, 0);
        Some(endless(turn, turn.budget()))
    });
    assert!(matches!(hurried.run().outcome, Outcome::GaveUp(it) if it.reason == Reason::Time));
}

#[test]
fn no_shorter_solution_proves_the_best_one_shortest() {
    let proof = |_: &Turn<()>| Some(Outcome::Unsolvable);
    assert_eq!(Portfolio::new(Budget::new()).method(proof).run().outcome, Outcome::Unsolvable);
    let beam = |turn: &Turn<()>| Some(found(turn, 9, Reason::Width, 0));
    let result = Portfolio::new(Budget::new()).method(beam).method(proof).run();
    assert_eq!(result.outcome, Outcome::Solved(9));
}

#[test]
fn either_side_of_a_race_ends_it() {
    let two_threads = || Budget::new().threads(NonZeroUsize::new(2).unwrap());
    let growing = |turn: &Turn<()>| Some(endless(turn, turn.budget().max_states(turn.share(10))));
    let proof = |turn: &Turn<()>| (turn.share(1) == u64::MAX).then_some(Outcome::Unsolvable);
    let proved = Portfolio::new(two_threads()).method(growing).racing_method(proof).run();
    assert_eq!(proved.outcome, Outcome::Unsolvable);

    let beam = |turn: &Turn<()>| (!turn.is_first()).then(|| found(turn, 1 << 30, Reason::Width, 0));
    let portfolio = Portfolio::new(two_threads()).any_solution();
    let won = portfolio.method(beam).racing_method(growing).run();
    assert!(matches!(won.outcome, Outcome::GaveUp(it) if it.reason == Reason::Width));
    assert_eq!(won.moves.len(), 1 << 30);
}

#[test]
fn a_ladder_falls_back_when_a_build_fails_and_tries_it_again_later() {
    let (ladder, budget) = (HeuristicLadder::new(0), Budget::new());
    let costs = [400, 40_000];
    let only_small = |index| if index == 0 { Ok(1) } else { Err(Reason::Memory) };
    ladder.add_work(10_000);
    assert_eq!(*ladder.climb(&costs, &budget, only_small).0, 1);
    assert_eq!(ladder.climb(&costs, &budget, |_| Ok(2)), (1.into(), 150_000));
    ladder.add_work(150_000);
    assert_eq!(*ladder.climb(&costs, &Budget::new().time(Duration::ZERO), |_| Ok(2)).0, 1);
    assert_eq!(*ladder.climb(&costs, &budget, |_| Ok(2)).0, 2);
}

#[test]
fn a_search_with_a_time_limit_does_not_wait_for_the_build_of_another() {
    let ladder = HeuristicLadder::new(0);
    ladder.add_work(1000);
    let build = |_| {
        let hurried = Budget::new().time(Duration::from_secs(1000));
        let other = || ladder.climb(&[1], &hurried, |_| unreachable!());
        let (meanwhile, states) = std::thread::scope(|scope| scope.spawn(other).join().unwrap());
        assert!(*meanwhile == 0 && states < u64::MAX);
        Ok(1)
    };
    assert_eq!(*ladder.climb(&[1], &Budget::new(), build).0, 1);
}

#[test]
fn a_cache_evicts_what_has_gone_unused_the_longest() {
    let budget = Budget::new().memory(3 << 20);
    let cache = HeuristicCache::within(&budget);
    let was_kept = |name: &str| {
        let mut was_kept = true;
        cache
            .get_or_insert_with(name, || {
                was_kept = false;
                Mutex::new(budget.reservation())
            })
            .lock()
            .unwrap()
            .grow_to(900 << 10)
            .unwrap();
        // Some clocks are too coarse to tell two calls apart.
        std::thread::sleep(Duration::from_millis(2));
        was_kept
    };
    let uses = ["a", "b", "c", "a", "d", "a", "c", "b"];
    assert_eq!(uses.map(was_kept), [false, false, false, true, false, true, true, false]);
    cache.evict_unused_for(Duration::from_secs(1000));
    assert!(was_kept("b"));
    cache.evict_unused_for(Duration::ZERO);
    assert!(!was_kept("b"));
}
