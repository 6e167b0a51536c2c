//! The answers to Cubic and Gap, against the official samples and naive searches.

use std::collections::HashMap;

use fewest::{Budget, Outcome, Reason};
use fewest_puzzles::judge::{Algorithm, Answer, Dataset, Options, Problem, Wanted};

use crate::{CUBIC_SAMPLE, GAP_SAMPLE, cubic, gap, generated, naive, read};

const METHODS: [Option<Algorithm>; 3] =
    [None, Some(Algorithm::Bfs), Some(Algorithm::Bidirectional)];

fn solve(problem: Problem, datasets: &[Dataset], set_up: impl FnOnce(&mut Options)) -> Vec<Answer> {
    let mut options = Options::default();
    set_up(&mut options);
    let mut solver = problem.solver(options);
    datasets.iter().map(|dataset| solver.solve(dataset)).collect()
}

fn lengths(answers: &[Answer]) -> Vec<i64> {
    answers.iter().map(|answer| answer.outcome.length().map_or(-1, i64::from)).collect()
}

/// Solves with moves, replays each solution under the naive rules, and returns the lengths.
fn replayed(problem: Problem, datasets: &[Dataset], algorithm: Option<Algorithm>) -> Vec<i64> {
    let solves =
        if problem.about().name == "gap" { naive::gap::solves } else { naive::cubic::solves };
    let answers =
        solve(problem, datasets, |options| (options.moves, options.algorithm) = (true, algorithm));
    for (&dataset, answer) in datasets.iter().zip(&answers) {
        let Some(length) = answer.outcome.length() else { continue };
        let input = problem.input(&[dataset]);
        assert_eq!(answer.moves.len(), length as usize);
        assert!(solves(&input, &answer.moves), "{:?} does not solve {input}", answer.moves);
        let mut game = problem.game(&dataset);
        answer.moves.iter().for_each(|step| game.play(step).unwrap());
        assert!(game.is_solved());
    }
    lengths(&answers)
}

#[test]
fn every_method_gives_the_official_samples() {
    let samples: [(_, _, &[i64]); 2] = [
        (cubic(), CUBIC_SAMPLE, &[0, 3, 13, 23, 29, 30, -1, -1]),
        (gap(), GAP_SAMPLE, &[0, 33, 60, -1]),
    ];
    for (problem, input, expected) in samples {
        for (algorithm, moves) in METHODS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let answers = solve(problem, &read(problem, input), |options| {
                (options.algorithm, options.moves) = (algorithm, moves);
                options.budget =
                    problem.about().cutoff.into_iter().fold(Budget::new(), Budget::max_moves);
            });
            assert_eq!(lengths(&answers), expected, "{algorithm:?}");
        }
    }
}

#[test]
fn every_cubic_dataset_within_twenty_moves_agrees_with_real_cubes() {
    let every = cubic().every_dataset().unwrap();
    let answers = solve(cubic(), &every, |options| options.budget = Budget::new().max_moves(20));
    let mut by_start = HashMap::new();
    for (&dataset, answer) in every.iter().zip(answers) {
        let task = naive::cubic::parse(&cubic().input(&[dataset]));
        let distances =
            by_start.entry(task.start).or_insert_with(|| naive::cubic::distances(task.start, 20));
        let beyond = Outcome::gave_up(Reason::MaxMoves, 21);
        assert_eq!(
            answer.outcome,
            distances.get(&task.goal).copied().map_or(beyond, Outcome::Solved)
        );
    }
    assert_eq!(by_start.len(), 9);
}

/// The counts are those of two separately written plain searches.
#[test]
fn cubic_lengths_have_the_known_distribution() {
    let mut counts = [0; 38];
    for answer in solve(cubic(), &cubic().every_dataset().unwrap(), |_| ()) {
        counts[answer.outcome.length().unwrap() as usize] += 1;
    }
    assert_eq!(counts.iter().sum::<u32>(), 531_441);
    assert_eq!(counts[20..26], [55358, 48784, 43542, 34404, 27953, 20784]);
    assert_eq!(counts[26..], [15352, 10448, 6074, 3832, 1992, 1216, 462, 240, 58, 24, 6, 4]);
}

#[test]
fn cubic_solutions_replay_and_are_as_long_as_the_distance_table_says() {
    let mut datasets = cubic().edge_cases().unwrap();
    datasets.extend(generated(cubic(), Wanted::Any, 3000));
    let swept = lengths(&solve(cubic(), &datasets, |_| ()));
    assert_eq!(replayed(cubic(), &datasets, None), swept);
    assert_eq!(replayed(cubic(), &datasets[..150], Some(Algorithm::Bidirectional)), swept[..150]);
    assert_eq!(replayed(cubic(), &datasets[150..160], Some(Algorithm::Bfs)), swept[150..160]);
}

#[test]
#[ignore = "takes half a minute; .ci/run includes it"]
fn every_cubic_solution_replays() {
    let every = cubic().every_dataset().unwrap();
    assert_eq!(replayed(cubic(), &every, None), lengths(&solve(cubic(), &every, |_| ())));
}

#[test]
fn gap_agrees_with_naive_search_by_every_method() {
    let mut datasets = gap().edge_cases().unwrap();
    datasets.extend(generated(gap(), Wanted::Any, 1500));
    datasets.extend(generated(gap(), Wanted::Length(1..=20), 30));
    let truth: Vec<_> =
        datasets.iter().map(|&deal| naive::gap::search(&gap().input(&[deal]))).collect();
    let expected: Vec<_> = truth.iter().map(|(length, _)| length.map_or(-1, i64::from)).collect();
    for algorithm in METHODS {
        assert_eq!(replayed(gap(), &datasets, algorithm), expected, "{algorithm:?}");
    }
    // A lost deal is searched to the end, so equal counts show that keys and boards are one to one.
    let plain = solve(gap(), &datasets, |options| options.algorithm = Some(Algorithm::Bfs));
    for (answer, (_, boards)) in plain.iter().zip(truth).filter(|(_, (length, _))| length.is_none())
    {
        assert_eq!((answer.outcome, answer.states), (Outcome::Unsolvable, boards));
    }
}

#[test]
#[ignore = "takes half a minute; .ci/run includes it"]
fn pruning_changes_no_length_in_100_000_deals() {
    let datasets = generated(gap(), Wanted::Any, 100_000);
    let plain = solve(gap(), &datasets, |options| options.algorithm = Some(Algorithm::Bfs));
    assert_eq!(replayed(gap(), &datasets, None), lengths(&plain));
}

#[test]
fn a_limit_is_never_taken_for_an_answer() {
    let tight = [
        (Budget::new().memory(500), Reason::Memory),
        (Budget::new().time(std::time::Duration::ZERO), Reason::Time),
        (Budget::new().max_moves(10), Reason::MaxMoves),
    ];
    for (problem, input, index, length) in
        [(cubic(), CUBIC_SAMPLE, 4, 29), (gap(), GAP_SAMPLE, 2, 60)]
    {
        for (algorithm, (budget, reason)) in
            METHODS.into_iter().flat_map(|it| tight.iter().map(move |limit| (it, limit)))
        {
            let answers = solve(problem, &[read(problem, input)[index]; 2], |options| {
                (options.algorithm, options.budget) = (algorithm, budget.clone());
            });
            for answer in answers {
                let Outcome::GaveUp(gave_up) = answer.outcome else { panic!("{answer:?}") };
                assert_eq!(gave_up.reason, *reason);
                assert!(gave_up.lower_bound <= length);
            }
        }
    }
}
