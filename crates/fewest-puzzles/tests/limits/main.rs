//! Every question about every kind of position keeps to its limits, as a counting allocator sees it.
//!
//! Other systems than Linux copy a table in order to grow it, so there it grows in larger steps.

#![cfg(target_os = "linux")]

mod allocator;
mod boards;
mod engine;

use std::num::NonZeroUsize;
use std::time::Duration;

use fewest::census::Census;
use fewest::{Budget, Cancel, Outcome, Reason};
use fewest_puzzles::puzzle::{Position, Request, Scope};
use fewest_puzzles::{Answer, Game};

use allocator::{Counter, Usage};

const MEMORY: usize = 8 << 20;
/// Of the 8 MB that a process may take beyond 1.25 times its limit, the rest is for its code.
const UNRESERVED: usize = 4 << 20;
/// This only keeps the tests short. None of them depends on how far a search gets in it.
const TIME: Duration = Duration::from_millis(200);

type Question = fn(&Position, Budget);

const QUESTIONS: [(&str, Question); 9] = [
    ("solve", |position, budget| _ = solve(position, budget, false)),
    ("any solution", |position, budget| _ = solve(position, budget, true)),
    ("hints", |position, budget| {
        let answer = solve(position, budget.with_part_of_time(2), true);
        position.hints(&answer, &budget, TIME);
    }),
    ("all solutions", |position, budget| {
        let outcome = solve(position, budget.with_part_of_time(2), false).outcome;
        _ = position.shortest_solutions(outcome, usize::MAX, &budget);
    }),
    ("report", |position, budget| {
        position.report(&solve(position, budget.with_part_of_time(4), false), &budget);
    }),
    ("greedy moves", |position, budget| _ = position.moves_toward_goal(&budget)),
    ("scramble", |position, budget| {
        (0..3).for_each(|index| _ = position.scramble(1, index, &(40..=50), &budget));
    }),
    ("census", |position, budget| {
        let folder = tempfile::tempdir().unwrap();
        _ = position
            .census(Census::new().budget(budget).work_in(folder.path(), ""), Scope::default());
    }),
    ("census from the goals", |position, budget| {
        let mut scope = Scope::default();
        scope.from_goals = true;
        _ = position.census(Census::new().budget(budget), scope);
    }),
];

fn budget() -> Budget {
    Budget::new().memory(MEMORY).threads(NonZeroUsize::new(2).unwrap()).within(TIME)
}

fn solve(position: &Position, budget: Budget, any: bool) -> Answer {
    let mut request = Request::default();
    request.budget = budget;
    request.any = any;
    position.solve(&request)
}

/// What each question allocates on each board.
fn sweep(budget: impl Fn() -> Budget) -> Vec<(String, Usage)> {
    let counter = Counter::lock();
    let mut usages = Vec::new();
    for (question, ask) in QUESTIONS {
        for (board, position) in boards::all() {
            let usage = counter.measure(|| ask(&position, budget()));
            usages.push((format!("{question} on {board}"), usage));
        }
    }
    usages
}

#[track_caller]
fn assert_within_limit(usages: impl IntoIterator<Item = (String, Usage)>) {
    let peaks = usages.into_iter().map(|(name, usage)| (name, usage.peak));
    let too_high: Vec<_> = peaks.filter(|&(_, peak)| peak > MEMORY / 4 * 5 + UNRESERVED).collect();
    assert_eq!(too_high, []);
}

#[test]
fn every_question_keeps_to_its_memory() {
    assert_within_limit(sweep(budget));
}

#[test]
fn no_question_does_much_work_once_it_is_cancelled() {
    let cancel = Cancel::new();
    cancel.cancel();
    let usages = sweep(|| Budget::new().cancel(cancel.clone()));
    let totals = usages.into_iter().map(|(name, usage)| (name, usage.total));
    assert_eq!(totals.filter(|&(_, total)| total > 64 << 20).collect::<Vec<_>>(), []);
}

#[test]
fn a_list_of_solutions_that_is_cut_short_keeps_its_count() {
    let _counter = Counter::lock();
    let (position, budget) = (boards::blocks_in_a_row(9), Budget::new().memory(MEMORY));
    let all = position.count_and_list_solutions(Outcome::Solved(9), usize::MAX, &budget).unwrap();
    assert_eq!((&*all.count(), all.listing_gave_up()), ("362880", Some(Reason::Memory)));
    assert!(all.lines().len() > 1000);
    let strict = position.shortest_solutions(Outcome::Solved(9), usize::MAX, &budget);
    assert_eq!(strict, Err(Reason::Memory));
}

#[test]
fn any_solution_of_blocks_is_found_where_the_shortest_is_out_of_reach() {
    let _counter = Counter::lock();
    let mut position = boards::reversed_blocks(4, 5, 12, "cell");
    let budget = Budget::new().memory(MEMORY);
    assert_eq!(solve(&position, budget.clone(), false).moves, [""; 0]);
    let answer = solve(&position, budget, true);
    assert!(matches!(answer.outcome, Outcome::GaveUp(_)));
    answer.moves.iter().for_each(|step| position.play(step).unwrap());
    assert!(position.is_solved());
}
