//! The tools for problem setters: the generator, the validator and the checker.

use std::collections::HashSet;

use fewest::Budget;
use fewest_puzzles::judge::{
    Algorithm, Dataset, Generator, Measure, MistakeKind, Options, Problem, Unmet, Wanted,
};

use crate::{CUBIC_SAMPLE, GAP_SAMPLE, cubic, gap, generated, read};

fn true_lengths(problem: Problem, datasets: &[Dataset]) -> Vec<Option<u32>> {
    let mut solver = problem.solver(Options::default());
    datasets.iter().map(|dataset| solver.solve(dataset).outcome.length()).collect()
}

#[test]
fn generated_datasets_are_in_their_range_and_spread_over_it() {
    let ranges =
        [(cubic(), 28..=30), (cubic(), 0..=1), (gap(), 0..=2), (gap(), 35..=37), (gap(), 58..=58)];
    for (problem, range) in ranges {
        let lengths = true_lengths(problem, &generated(problem, Wanted::Length(range.clone()), 20));
        assert_eq!(HashSet::from_iter(lengths), range.map(Some).collect::<HashSet<_>>());
    }
}

#[test]
fn unsolvable_means_what_the_judge_calls_so() {
    for problem in [cubic(), gap()] {
        let mut referee = problem.referee();
        for dataset in generated(problem, Wanted::Unsolvable, 30) {
            assert_eq!(referee.solve(&dataset).outcome.length(), None);
        }
    }
}

#[test]
fn the_longest_deals_are_not_the_slowest() {
    let mut options = Options::default();
    options.algorithm = Some(Algorithm::Bfs);
    let [longest, slowest] = [Measure::Length, Measure::States].map(|measure| {
        let generator = Generator::new(gap(), Wanted::Hardest(measure), 1, 200, Budget::new());
        gap().solver(options.clone()).solve(&generator.unwrap().dataset(0).unwrap())
    });
    assert!(longest.outcome.length() > slowest.outcome.length().max(Some(45)));
    assert!(slowest.states > longest.states.max(20_000));
    let hardest = generated(cubic(), Wanted::Hardest(Measure::Length), 5);
    assert_eq!(true_lengths(cubic(), &hardest), [37, 37, 37, 37, 36].map(Some));
}

#[test]
fn a_range_that_cannot_be_met_is_an_error() {
    let first = |problem, range| {
        Generator::new(problem, Wanted::Length(range), 1, 2000, Budget::new())?.dataset(0)
    };
    assert_eq!(first(cubic(), 38..=50), Err(Unmet::Impossible(37)));
    assert_eq!(first(gap(), 85..=99), Err(Unmet::Impossible(84)));
    assert_eq!(first(gap(), 84..=84), Err(Unmet::NotFound(2000)));
}

#[test]
fn edge_cases_have_the_borderline_lengths() {
    let expected: [(_, &[_]); 2] = [
        (cubic(), &[Some(0), Some(1), Some(30), Some(31), Some(37)]),
        (gap(), &[Some(0), Some(1), None]),
    ];
    for (problem, wanted) in expected {
        let cases = problem.edge_cases().unwrap();
        let lengths = true_lengths(problem, &cases);
        assert_eq!(lengths[0], Some(0));
        assert!(wanted.iter().all(|length| lengths.contains(length)), "{lengths:?}");
        assert_eq!(problem.validate(problem.input(&cases).as_bytes(), None), Ok(cases.len()));
    }
}

#[test]
fn the_validator_is_strict_and_names_the_place() {
    assert_eq!(cubic().validate(CUBIC_SAMPLE.as_bytes(), Some(15)), Ok(8));
    assert_eq!(gap().validate(GAP_SAMPLE.as_bytes(), None), Ok(4));
    let edited = |from, to| (cubic(), CUBIC_SAMPLE.replacen(from, to, 1));
    let cases = [
        (edited("\n", "\r\n"), "line 1, column 4: expected the end of the line, found a carriage"),
        (edited("1 2", "\u{feff}1 2"), "line 1, column 1: expected `1 2`, found a byte-order mark"),
        (edited("E W W", "E  W W"), "line 3, column 3: expected `W W`, found a space"),
        (edited("E W W", "E w W"), "line 3, column 3: expected `W W`, found `w W`"),
        (edited("E W W", "E W E"), "line 3, column 5, dataset 1: the goal has two holes"),
        (edited("0 0\n", ""), "line 33, column 1: expected `0 0`, found the end of the input"),
        (edited("0 0\n", "0 0"), "line 33, column 4: expected the end of the line, found the end"),
        (edited("0 0\n", "0 0\n\n"), "line 34, column 1: expected the end of the input"),
        ((gap(), GAP_SAMPLE.replacen('4', "04", 1)), "line 1, column 1: expected `4`, found `04`"),
        (
            (gap(), GAP_SAMPLE.replacen("\n\n", "\n", 1)),
            "line 2, column 1: expected the end of the",
        ),
    ];
    for ((problem, input), expected) in cases {
        let message = problem.validate(input.as_bytes(), None).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
    let too_many = cubic().validate(CUBIC_SAMPLE.as_bytes(), Some(7)).unwrap_err();
    assert_eq!(
        too_many.to_string(),
        "line 29, column 1, dataset 8: an input may have at most 7 datasets"
    );
}

#[test]
fn the_checker_tells_wrong_from_malformed() {
    let (datasets, mut referee) = (read(gap(), GAP_SAMPLE), gap().referee());
    let best: Vec<_> = datasets.iter().map(|dataset| referee.solve(dataset)).collect();
    let mark = |output: &str| {
        let mistake = gap().check(&datasets, &best, output.as_bytes()).err();
        mistake.map(|mistake| (mistake.kind, mistake.dataset))
    };
    assert_eq!(mark("0\r\n33 \r\n60 -1"), None);
    assert_eq!(mark("0 33 61 -1"), Some((MistakeKind::Wrong, Some(2))));
    assert_eq!(mark("0 33 60 99999999999999999999999"), Some((MistakeKind::Wrong, Some(3))));
    assert_eq!(mark("0 33 60"), Some((MistakeKind::Malformed, Some(3))));
    assert_eq!(mark("0 033 60 -1"), Some((MistakeKind::Malformed, Some(1))));
    assert_eq!(mark("-0 33 60 -1"), Some((MistakeKind::Malformed, Some(0))));
    assert_eq!(mark("0 33 60 -1 0"), Some((MistakeKind::Malformed, None)));
}
