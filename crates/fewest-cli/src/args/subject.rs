//! The argument that says which puzzle or contest problem a command is about.

use std::path::{Path, PathBuf};

use clap::Args;
use fewest_puzzles::judge::{self, PROBLEMS, Problem};
use fewest_puzzles::puzzle::{self, FAMILIES, Family};

use crate::process::failure::Failure;

const DEFINITION: &str = "a definition file that ends in .psvn, .tws or .json";

/// The name of a contest problem.
#[derive(Args)]
pub struct ProblemArg {
    #[arg(value_name = "PROBLEM", value_parser = problem, help = format!("The contest problem: {}", problem_names()))]
    pub problem: Problem,
}

/// The name of a puzzle that is built in.
#[derive(Args)]
pub struct BuiltInArg {
    #[arg(value_name = "PUZZLE", value_parser = built_in, help = format!("The puzzle: {}", puzzle_names()))]
    pub puzzle: Family,
}

/// The name of a puzzle, or the path of its definition.
#[derive(Args)]
pub struct PuzzleArg {
    #[arg(value_name = "PUZZLE", value_parser = puzzle, help = format!("The puzzle: {}, or {DEFINITION}", puzzle_names()))]
    pub name: PuzzleName,
}

/// The name of either a puzzle or a contest problem.
#[derive(Args)]
pub struct SubjectArg {
    #[arg(value_name = "NAME", value_parser = subject, help = format!("A puzzle ({}), {DEFINITION}, or a contest problem: {}", puzzle_names(), problem_names()))]
    pub subject: Subject,
}

impl SubjectArg {
    /// Fails if this is a contest problem and `given` names an option that only puzzles take.
    pub fn check_puzzle_option(&self, given: Option<&str>) -> Result<(), Failure> {
        if let (Subject::Problem(_), Some(name)) = (&self.subject, given) {
            return Err(Failure::input(format!("--{name} is for puzzles, not contest problems")));
        }
        Ok(())
    }
}

/// A contest problem or a puzzle.
#[derive(Clone)]
pub enum Subject {
    Problem(Problem),
    Puzzle(PuzzleName),
}

/// A puzzle, before any file has been read.
#[derive(Clone)]
pub enum PuzzleName {
    BuiltIn(Family),
    Definition(PathBuf),
}

impl PuzzleName {
    /// The path of its definition, if it has one.
    pub fn path(&self) -> Option<&Path> {
        if let Self::Definition(path) = self { Some(path) } else { None }
    }
}

pub fn problem_names() -> String {
    let problems = PROBLEMS.iter().map(|problem| problem.about());
    let names = problems.map(|about| format!("{} ({})", about.name, about.aliases.join(", ")));
    names.collect::<Vec<_>>().join("; ")
}

fn puzzle_names() -> String {
    FAMILIES.iter().map(|puzzle| puzzle.name()).collect::<Vec<_>>().join(", ")
}

pub fn problem(name: &str) -> Result<Problem, String> {
    judge::problem(name).ok_or_else(|| format!("the problems are {}", problem_names()))
}

fn built_in(name: &str) -> Result<Family, String> {
    puzzle::named(name).ok_or_else(|| {
        format!("the puzzles are {}; for a contest problem, see `fewest judge`", puzzle_names())
    })
}

fn puzzle(name: &str) -> Result<PuzzleName, String> {
    if Family::is_definition(Path::new(name)) {
        return Ok(PuzzleName::Definition(name.into()));
    }
    built_in(name)
        .map(PuzzleName::BuiltIn)
        .map_err(|names| format!("{names}; or give {DEFINITION}"))
}

fn subject(name: &str) -> Result<Subject, String> {
    match (puzzle(name), problem(name)) {
        (Ok(puzzle), _) => Ok(Subject::Puzzle(puzzle)),
        (_, Ok(problem)) => Ok(Subject::Problem(problem)),
        (_, Err(problems)) => {
            Err(format!("the puzzles are {}, and {problems}; or give {DEFINITION}", puzzle_names()))
        }
    }
}
