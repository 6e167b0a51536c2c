//! The right answers, for the tools that mark other people's.

use fewest::{Outcome, Reason};
use fewest_puzzles::judge::{Answer, Dataset, Options, Problem, Solver};

use crate::failure::Failure;

/// The answers of a problem's referee, which gives up only at the judge's cutoff.
pub fn answers(referee: &mut dyn Solver, datasets: &[Dataset]) -> Result<Vec<Answer>, Failure> {
    datasets.iter().map(|dataset| settled(referee.solve(dataset))).collect()
}

/// A shortest solution with its moves, whatever the judge's cutoff.
pub fn shortest(problem: Problem, dataset: &Dataset) -> Result<Answer, Failure> {
    let mut options = Options::default();
    options.moves = true;
    settled(problem.solver(options).solve(dataset))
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

fn settled(answer: Answer) -> Result<Answer, Failure> {
    match answer.outcome {
        Outcome::GaveUp(gave_up) if gave_up.reason != Reason::MaxMoves => {
            Err(Failure::gave_up(format!("gave up on the right answer: {}", gave_up.reason)))
        }
        _ => Ok(answer),
    }
}
