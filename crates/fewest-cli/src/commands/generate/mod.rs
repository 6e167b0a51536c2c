//! `fewest generate`: contest inputs or positions of a wanted kind, or a whole test set.

mod inputs;
mod options;
mod positions;

pub use options::Generate;

use crate::args::subject::Subject;
use crate::process::failure::Failure;

impl Generate {
    pub fn run(self) -> Result<(), Failure> {
        self.subject.check_puzzle_option(self.puzzle_option())?;
        match &self.subject.subject {
            Subject::Problem(_) if self.file.is_some() => {
                Err(Failure::input("FILE is for puzzles, not contest problems"))
            }
            &Subject::Problem(problem) => {
                self.definition.refuse()?;
                inputs::InputGenerator { args: &self, problem }.run()
            }
            Subject::Puzzle(_) if self.hardest.is_some() || self.test_set.is_some() => Err(
                Failure::input("--hardest and --test-set are for contest problems, not puzzles"),
            ),
            Subject::Puzzle(name) => positions::run(&self, name),
        }
    }
}
