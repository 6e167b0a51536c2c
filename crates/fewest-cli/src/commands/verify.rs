//! `fewest verify`: replays someone's own moves.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use fewest::Budget;
use fewest_puzzles::Game;
use fewest_puzzles::judge::Problem;
use fewest_puzzles::puzzle::Puzzle;

use crate::args::settings::FileSettings;
use crate::args::subject::{Subject, SubjectArg};
use crate::args::values;
use crate::console::print::report;
use crate::contest::reference;
use crate::files::input::{read_datasets, read_positions};
use crate::files::label::file_error;
use crate::process::failure::Failure;
use crate::process::interrupt;
use crate::render::phrases::counted;
use crate::render::{answer, board};

/// Replay your moves, and say whether they are legal and reach the goal
#[derive(Args)]
#[command(after_help = "\
For a contest problem, this also says whether a solution has the fewest moves. The exit status is 0
if the moves reach the goal, and 1 if a move is illegal or the goal is not reached.

Examples:
  fewest verify cubic examples/cubic.in --dataset 2 RUU
  fewest verify gaps examples/montana.txt --review 6S 5H")]
pub struct Verify {
    #[command(flatten)]
    subject: SubjectArg,
    /// The position file or contest input, or - for standard input
    file: PathBuf,
    /// The moves, written as `solve` and `judge --moves` print them
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Play from dataset or position N of the file, counting from 1
    #[arg(long, value_name = "N", visible_alias = "position", value_parser = values::positive)]
    dataset: Option<NonZeroUsize>,
    /// Draw the board after each move
    #[arg(long)]
    show: bool,
    #[command(flatten)]
    settings: FileSettings,
    /// Find the move that lost the game, if one did. This is only for puzzles
    #[arg(long)]
    review: bool,
    /// Spend at most this many seconds on each position that a review looks at
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds, requires = "review")]
    time_limit: Duration,
}

impl Verify {
    pub fn run(self) -> Result<(), Failure> {
        let puzzle_option = self.settings.first_given.or(self.review.then_some("review"));
        match (self.subject.subject, puzzle_option) {
            (Subject::Problem(_), Some(name)) => {
                Err(Failure::input(format!("--{name} is for puzzles, not contest problems")))
            }
            (Subject::Problem(problem), None) => self.verify_dataset(problem),
            (Subject::Puzzle(puzzle), _) => self.verify_position(puzzle),
        }
    }

    fn verify_dataset(&self, problem: Problem) -> Result<(), Failure> {
        let dataset = self.choose(read_datasets(problem, &self.file)?, "dataset")?;
        let (played, solved) = self.replay(|| problem.game(&dataset))?;
        if !solved {
            return Err(Failure::check_failed());
        }
        let remark = match reference::shortest(problem, &dataset)?.moves.len() {
            fewest if fewest == played.len() => "the fewest possible".into(),
            fewest => format!("but {fewest} will do"),
        };
        report(format!("solved in {}, {remark}\n", counted(played.len(), "move")))
    }

    fn verify_position(&self, puzzle: Puzzle) -> Result<(), Failure> {
        let positions = read_positions(puzzle, &self.file, &self.settings.settings)?;
        let start = self.choose(positions, "position")?;
        let (played, solved) = self.replay(|| Box::new(start.clone()))?;
        if solved {
            return report(format!("solved in {}\n", counted(played.len(), "move")));
        }
        if self.review {
            let budget = Budget::new().cancel(interrupt::cancel());
            let review = start.review(&played, &budget, self.time_limit);
            report(answer::review(&start, &played, &review))?;
        }
        Err(Failure::check_failed())
    }

    /// Plays the moves from `start`, and prints what is wrong with them, if anything. Returns the
    /// moves before the first illegal one, and whether all were legal and they reach the goal.
    fn replay(&self, start: impl Fn() -> Box<dyn Game>) -> Result<(Vec<String>, bool), Failure> {
        let (mut game, mut played, mut illegal) = (start(), Vec::new(), None);
        for step in game.split(&self.moves.join(" ")) {
            illegal = game.play(&step).err();
            if illegal.is_some() {
                break;
            }
            played.push(step);
        }
        if self.show {
            report(board::draw_steps(start().as_mut(), &played))?;
        }
        let mut complaint = match illegal {
            Some(why) => format!("move {} is illegal: {why}\n", played.len() + 1),
            None if game.is_solved() => return Ok((played, true)),
            None => format!("not solved after {}\n", counted(played.len(), "move")),
        };
        if !self.show {
            complaint += &board::draw(&game.picture(), &game.picture());
        }
        report(format!("{}\n", complaint.trim_end()))?;
        Ok((played, false))
    }

    /// The one of `all` that `--dataset` names, or the only one. `noun` is what to call them.
    fn choose<T>(&self, mut all: Vec<T>, noun: &str) -> Result<T, Failure> {
        let contents = format!("it has {}", counted(all.len(), noun));
        match (self.dataset, all.len()) {
            (Some(number), count) if number.get() <= count => Ok(all.swap_remove(number.get() - 1)),
            (None, 1) => Ok(all.swap_remove(0)),
            (_, 0) => Err(file_error(&self.file, contents)),
            _ => Err(file_error(&self.file, format!("{contents}: choose one with --{noun} N"))),
        }
    }
}
