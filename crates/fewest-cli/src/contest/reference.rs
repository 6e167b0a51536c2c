//! The reference answers, with which other programs' answers are compared.

use fewest::{Outcome, Reason};
use fewest_puzzles::judge::{Answer, Dataset, Options, Problem, Solver};

use crate::process::failure::Failure;

/// The answers of a problem's reference solver, which searches as far as the judge's move limit.
pub fn answers(solver: &mut dyn Solver, datasets: &[Dataset]) -> Result<Vec<Answer>, Failure> {
    datasets.iter().map(|dataset| require_answer(solver.solve(dataset))).collect()
}

/// A shortest solution with its moves, even if it is longer than the judge's move limit.
pub fn shortest(problem: Problem, dataset: &Dataset) -> Result<Answer, Failure> {
    let mut options = Options::default();
    options.moves = true;
    require_answer(problem.solver(options).solve(dataset))
}

/// The output that the judge expects.
pub fn output(problem: Problem, answers: &[Answer]) -> Vec<u8> {
    let mut output = Vec::new();
    for answer in answers {
        problem.write_answer(answer, &mut output);
        output.push(b'\n');
    }
    output
}

/// Fails if the search gave up for any reason but the move limit.
fn require_answer(answer: Answer) -> Result<Answer, Failure> {
    match answer.outcome {
        Outcome::GaveUp(gave_up) if gave_up.reason != Reason::MaxMoves => {
            Err(Failure::gave_up(format!("the reference solver stopped: {}", gave_up.reason)))
        }
        _ => Ok(answer),
    }
}
