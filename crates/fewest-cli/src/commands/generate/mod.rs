//! `fewest generate`: contest inputs or positions of a wanted kind, or a whole test set.

mod inputs;
mod options;
mod positions;

pub use options::Generate;

use crate::args::subject::Subject;
use crate::process::failure::Failure;

impl Generate {
    pub fn run(self) -> Result<(), Failure> {
        let setting = self.settings.first_given.or(self.pysol.as_ref().map(|_| "pysol"));
        let refusal = match (self.subject.subject, setting) {
            (Subject::Problem(_), Some(name)) => {
                &format!("--{name} is for puzzles, not contest problems")
            }
            (Subject::Problem(_), None) if self.file.is_some() => {
                "FILE is for puzzles, not contest problems"
            }
            (Subject::Puzzle(_), _) if self.hardest.is_some() || self.test_set.is_some() => {
                "--hardest and --test-set are for contest problems, not puzzles"
            }
            (Subject::Problem(problem), None) => {
                return inputs::InputGenerator { args: &self, problem }.run();
            }
            (Subject::Puzzle(puzzle), _) => return positions::run(&self, puzzle),
        };
        Err(Failure::input(refusal))
    }
}
