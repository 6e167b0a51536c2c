//! The argument that says which puzzle or contest problem a command is about.

use clap::Args;
use fewest_puzzles::judge::{self, PROBLEMS, Problem};
use fewest_puzzles::puzzle::{self, FAMILIES, Family};

use crate::process::failure::Failure;

/// The name of a contest problem.
#[derive(Args)]
pub struct ProblemArg {
    #[arg(value_name = "PROBLEM", value_parser = problem, help = format!("The contest problem: {}", problem_names()))]
    pub problem: Problem,
}

/// The name of a puzzle.
#[derive(Args)]
pub struct PuzzleArg {
    #[arg(value_name = "PUZZLE", value_parser = puzzle, help = format!("The puzzle: {}", puzzle_names()))]
    pub puzzle: Family,
}

/// The name of either a puzzle or a contest problem.
#[derive(Args)]
pub struct SubjectArg {
    #[arg(value_name = "NAME", value_parser = subject, help = format!("A puzzle ({}) or a contest problem: {}", puzzle_names(), problem_names()))]
    pub subject: Subject,
}

impl SubjectArg {
    /// Fails if this is a contest problem and `given` names an option that only puzzles take.
    pub fn check_puzzle_option(&self, given: Option<&str>) -> Result<(), Failure> {
        if let (Subject::Problem(_), Some(name)) = (self.subject, given) {
            return Err(Failure::input(format!("--{name} is for puzzles, not contest problems")));
        }
        Ok(())
    }
}

/// A contest problem or a puzzle.
#[derive(Clone, Copy)]
pub enum Subject {
    Problem(Problem),
    Puzzle(Family),
}

fn problem_names() -> String {
    let problems = PROBLEMS.iter().map(|problem| problem.about());
    let names = problems.map(|about| format!("{} ({})", about.name, about.aliases.join(", ")));
    names.collect::<Vec<_>>().join("; ")
}

fn puzzle_names() -> String {
    FAMILIES.iter().map(|puzzle| puzzle.name()).collect::<Vec<_>>().join(", ")
}

fn problem(name: &str) -> Result<Problem, String> {
    judge::problem(name).ok_or_else(|| format!("the problems are {}", problem_names()))
}

fn puzzle(name: &str) -> Result<Family, String> {
    puzzle::named(name).ok_or_else(|| {
        format!("the puzzles are {}; for a contest problem, see `fewest judge`", puzzle_names())
    })
}

fn subject(name: &str) -> Result<Subject, String> {
    match (puzzle::named(name), problem(name)) {
        (Some(puzzle), _) => Ok(Subject::Puzzle(puzzle)),
        (None, Ok(problem)) => Ok(Subject::Problem(problem)),
        (None, Err(problems)) => Err(format!("the puzzles are {}, and {problems}", puzzle_names())),
    }
}
