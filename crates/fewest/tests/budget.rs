//! Limits, cancellation and progress, on a puzzle that has no end.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use fewest::{Budget, Cancel, GaveUp, Outcome, Puzzle, Reason, Search};

/// An infinite binary tree, each of whose states claims to own `heap_bytes`.
struct Endless {
    heap_bytes: usize,
}

impl Puzzle for Endless {
    type State = u64;
    type Move = ();

    fn moves(&self, &node: &u64, mut visit: impl FnMut((), u64)) {
        visit((), node * 2);
        visit((), node * 2 + 1);
    }

    fn heap_bytes(&self, _: &u64) -> usize {
        self.heap_bytes
    }
}

fn exhaust(search: &mut Search<Endless>, heap_bytes: usize) -> (GaveUp, usize) {
    let puzzle = Endless { heap_bytes };
    let report = search.bfs(&puzzle, [1], |_| false);
    let Outcome::GaveUp(gave_up) = report.outcome() else { panic!("{:?}", report.outcome()) };
    (gave_up, report.states())
}

#[test]
fn time_runs_out() {
    let budget = Budget::new().time(Duration::from_millis(5));
    assert_eq!(exhaust(&mut Search::new().budget(budget), 0).0.reason, Reason::Time);
}

#[test]
fn a_deadline_covers_every_search() {
    let mut search = Search::new().budget(Budget::new().within(Duration::from_millis(5)));
    assert_eq!(exhaust(&mut search, 0).0.reason, Reason::Time);
    assert_eq!(exhaust(&mut search, 0).1, 0);
}

#[test]
fn states_run_out() {
    let (gave_up, states) = exhaust(&mut Search::new().budget(Budget::new().max_states(1000)), 0);
    assert_eq!(gave_up.reason, Reason::States);
    assert!((1000..2200).contains(&states), "{states} states");
}

#[test]
fn memory_runs_out_after_most_of_it_is_used() {
    let (gave_up, states) = exhaust(&mut Search::new().budget(Budget::new().memory(4 << 20)), 0);
    assert_eq!((gave_up.reason, gave_up.lower_bound), (Reason::Memory, states.ilog2()));
    assert!((8..24).contains(&((4 << 20) / states)), "{states} states");
}

#[test]
fn heap_memory_counts_when_the_puzzle_reports_it() {
    let (_, states) = exhaust(&mut Search::new().budget(Budget::new().memory(4 << 20)), 4096);
    assert!((900..1300).contains(&states), "{states} states");
}

#[test]
fn by_default_the_machine_is_the_limit() {
    assert_eq!(Budget::new().reservation().grow_to(usize::MAX / 2), Err(Reason::Memory));
    assert_eq!(Budget::new().reservation().grow_to(16 << 20), Ok(()));
}

#[test]
fn clones_of_a_budget_share_its_memory() {
    let budget = Budget::new().memory(1000);
    let (mut first, mut second) = (budget.reservation(), budget.clone().reservation());
    assert_eq!(first.grow_to(600), Ok(()));
    assert_eq!(second.grow_to(600), Err(Reason::Memory));
    drop(first);
    assert_eq!(second.grow_to(1000), Ok(()));
}

#[test]
fn an_observer_sees_progress_and_can_cancel() {
    let (cancel, seen) = (Cancel::new(), Arc::new(Mutex::new(None)));
    let budget = Budget::new().cancel(cancel.clone()).observe({
        let seen = Arc::clone(&seen);
        move |progress| {
            *seen.lock().unwrap() = Some(*progress);
            cancel.cancel();
        }
    });
    let (gave_up, states) = exhaust(&mut Search::new().budget(budget), 0);
    assert_eq!(gave_up.reason, Reason::Interrupted);
    let progress = seen.lock().unwrap().unwrap();
    assert!((1..=gave_up.lower_bound).contains(&progress.lower_bound));
    assert!((1..=states as u64).contains(&progress.states));
    assert!(progress.bytes > 0);
}

#[test]
fn endless_goals_meet_the_limit_too() {
    let line = fewest::from_fn(|&n: &u64| [((), n + 1)]).with_predecessors(|&n| n.checked_sub(1));
    let mut search = Search::new().budget(Budget::new().memory(1 << 20));
    let outcome = search.bidirectional(&line, [0], 5..u64::MAX).outcome();
    assert_eq!(outcome, Outcome::gave_up(Reason::Memory, 0));
}
