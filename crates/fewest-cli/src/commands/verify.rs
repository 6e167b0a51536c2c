//! `fewest verify`: replays someone's own moves.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use fewest::Budget;
use fewest_puzzles::Game;
use fewest_puzzles::judge::Problem;
use fewest_puzzles::puzzle::Puzzle;

use super::solve::ADVISING;
use crate::args::{self, Subject, SubjectArg};
use crate::failure::{Failure, report};
use crate::input::{Name, read_datasets, read_positions};
use crate::interrupt;
use crate::reference;
use crate::render::{advice, counted, picture};
use crate::settings::ForFiles;

/// Replay moves, and say whether they are legal, reach the goal, and are the fewest
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 if the moves reach the goal; 1 at an illegal one, or if they stop short.

Examples:
  fewest verify cubic examples/cubic.in --dataset 2 RUU
  fewest verify gaps examples/montana.txt --review 6S 5H")]
pub struct Verify {
    #[command(flatten)]
    subject: SubjectArg,
    /// The input; - is standard input
    file: PathBuf,
    /// The moves, as `solve` and `judge --moves` write them
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Which of the input's datasets or positions to play, from 1
    #[arg(long, value_name = "N", visible_alias = "position", value_parser = args::positive)]
    dataset: Option<NonZeroUsize>,
    /// Draw the board at each step
    #[arg(long)]
    show: bool,
    #[command(flatten)]
    settings: ForFiles,
    /// Name the move that lost the game (puzzles only)
    #[arg(long)]
    review: bool,
    /// Time for each position that a review looks at [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, requires = "review")]
    time_limit: Option<Duration>,
}

impl Verify {
    pub fn run(self) -> Result<(), Failure> {
        match self.subject.subject {
            Subject::Problem(_)
                if let Some(name) = self.settings.first.or(self.review.then_some("review")) =>
            {
                Err(Failure::input(format!("--{name} is for puzzles, not contest problems")))
            }
            Subject::Problem(problem) => self.verify_dataset(problem),
            Subject::Puzzle(puzzle) => self.verify_position(puzzle),
        }
    }

    fn verify_dataset(&self, problem: Problem) -> Result<(), Failure> {
        let dataset = self.choose(read_datasets(problem, &self.file)?, "dataset")?;
        let (played, solved) = self.replay(|| problem.game(&dataset))?;
        if !solved {
            return Err(Failure::check());
        }
        let fewest = reference::shortest(problem, &dataset)?.moves.len();
        let remark = if fewest == played.len() {
            "the fewest possible".into()
        } else {
            format!("but {fewest} will do")
        };
        report(format!("solved in {}, {remark}\n", counted(played.len(), "move")))
    }

    fn verify_position(&self, puzzle: Puzzle) -> Result<(), Failure> {
        let start =
            self.choose(read_positions(puzzle, &self.file, &self.settings.settings)?, "position")?;
        let (played, solved) = self.replay(|| Box::new(start.clone()))?;
        if solved {
            return report(format!("solved in {}\n", counted(played.len(), "move")));
        }
        if self.review {
            let budget = Budget::new().cancel(interrupt::cancel());
            let review = start.review(&played, &budget, self.time_limit.unwrap_or(ADVISING));
            report(advice::review(&start, &played, &review))?;
        }
        Err(Failure::check())
    }

    /// Plays the moves, and reports any complaint. Returns the legal ones, and whether all is well.
    fn replay(&self, start: impl Fn() -> Box<dyn Game>) -> Result<(Vec<String>, bool), Failure> {
        let mut game = start();
        let mut moves = game.split(&self.moves.join(" "));
        let illegal =
            moves.iter().enumerate().find_map(|(at, step)| Some((at, game.play(step).err()?)));
        moves.truncate(illegal.as_ref().map_or(moves.len(), |&(at, _)| at));
        let colour = picture::wants_colour();
        if self.show {
            report(picture::steps(start().as_mut(), &moves, colour))?;
        }
        let complaint = match illegal {
            Some((at, why)) => format!("move {} is illegal: {why}", at + 1),
            None if game.is_solved() => return Ok((moves, true)),
            None => format!("not solved after {}", counted(moves.len(), "move")),
        };
        let board = game.picture();
        let board = if self.show { String::new() } else { picture::draw(&board, &board, colour) };
        report(format!("{}\n", format!("{complaint}\n{board}").trim_end()))?;
        Ok((moves, false))
    }

    fn choose<T>(&self, all: Vec<T>, noun: &str) -> Result<T, Failure> {
        let count = all.len();
        let chosen = self.dataset.map(|number| number.get() - 1).or((count == 1).then_some(0));
        chosen.and_then(|index| all.into_iter().nth(index)).ok_or_else(|| {
            let advice = if count == 0 {
                String::new()
            } else {
                format!(": choose one of them with --{noun}")
            };
            Name::of(&self.file).fault(format!("it has {}{advice}", counted(count, noun)))
        })
    }
}
