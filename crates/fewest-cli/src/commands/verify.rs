//! `fewest verify`: replays someone's own moves.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use fewest_frontend::json::{self, ReadingRecord};
use fewest_puzzles::judge::Problem;
use fewest_puzzles::{Game, Picture};
use serde::Serialize;

use crate::args::definition::{DefinitionArgs, ScrambleArg};
use crate::args::limits::MemoryArg;
use crate::args::settings::FileSettings;
use crate::args::subject::{PuzzleName, Subject, SubjectArg};
use crate::args::values;
use crate::console::print::report;
use crate::contest::reference;
use crate::files::input::{read_datasets, read_positions};
use crate::files::label::file_error;
use crate::files::reading::ReadingNotes;
use crate::process::failure::Failure;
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
    /// The position file or contest input, or - for standard input. With --scramble, leave it out
    #[arg(required_unless_present = "scramble")]
    file: Option<PathBuf>,
    /// The moves, written as `solve` and `judge --moves` print them
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Play from dataset or position N of the file, counting from 1
    #[arg(long, value_name = "N", visible_alias = "position", value_parser = values::positive)]
    dataset: Option<NonZeroUsize>,
    /// Draw the board after each move
    #[arg(long)]
    show: bool,
    /// Print the result as a JSON object
    #[arg(long, conflicts_with_all = ["show", "review"])]
    json: bool,
    #[command(flatten)]
    settings: FileSettings,
    /// Find the move that lost the game, if one did. This is only for puzzles
    #[arg(long)]
    review: bool,
    /// Spend at most this many seconds on each position that a review looks at
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds, requires = "review")]
    time_limit: Duration,
    #[command(flatten)]
    memory: MemoryArg,
    #[command(flatten)]
    scramble: ScrambleArg,
    #[command(flatten)]
    definition: DefinitionArgs,
}

/// The result of playing the moves. This is also the object that `--json` prints.
#[derive(Serialize)]
struct Replay {
    status: ReplayStatus,
    length: usize,
    /// The moves before the first illegal one.
    moves: Vec<String>,
    /// Why the next move is illegal.
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
    /// The length of a shortest solution, if the moves solve a contest dataset.
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<usize>,
    #[serde(flatten)]
    reading: Option<ReadingRecord>,
    #[serde(skip)]
    end: Picture,
}

/// Whether the moves were all legal, and if so whether they reached the goal.
#[derive(PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum ReplayStatus {
    Solved,
    Unsolved,
    Illegal,
}

impl Verify {
    pub fn run(mut self) -> Result<(), Failure> {
        let option = self.settings.first_given.or(self.review.then_some("review"));
        self.subject
            .check_puzzle_option(option.or(self.scramble.scramble.as_ref().map(|_| "scramble")))?;
        // With a scramble there is no file, so the word in its place is the first move.
        if let Some(first) = self.file.take_if(|_| self.scramble.scramble.is_some()) {
            self.moves.insert(0, first.to_string_lossy().into());
        }
        let status = match &self.subject.subject {
            Subject::Problem(problem) => self.verify_dataset(*problem)?,
            Subject::Puzzle(name) => self.verify_position(name)?,
        };
        if status == ReplayStatus::Solved { Ok(()) } else { Err(Failure::check_failed()) }
    }

    fn file(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new("--scramble"))
    }

    fn verify_dataset(&self, problem: Problem) -> Result<ReplayStatus, Failure> {
        self.definition.refuse()?;
        let dataset = self.choose(read_datasets(problem, self.file())?, "dataset")?;
        let mut replay = self.replay(problem.game(&dataset).as_mut());
        if replay.status == ReplayStatus::Solved {
            replay.shortest = Some(reference::shortest(problem, &dataset)?.moves.len());
        }
        self.print(&replay, problem.game(&dataset).as_mut())?;
        Ok(replay.status)
    }

    fn verify_position(&self, name: &PuzzleName) -> Result<ReplayStatus, Failure> {
        let settings = &self.settings.settings;
        let puzzle = self.definition.open(name, settings)?;
        let positions = match self.scramble.position(name, puzzle, settings)? {
            Some(position) => vec![position],
            None => read_positions(puzzle, self.file(), settings)?,
        };
        let start = self.choose(positions, "position")?;
        ReadingNotes::new(self.json).print(self.file(), &start);
        let mut replay = self.replay(&mut start.clone());
        replay.reading = Some((&start).into());
        self.print(&replay, &mut start.clone())?;
        if self.review && replay.status != ReplayStatus::Solved {
            let budget = self.memory.budget();
            let review = start.review(&replay.moves, &budget, self.time_limit);
            report(answer::review(&start, &replay.moves, &review))?;
        }
        Ok(replay.status)
    }

    /// Plays the moves up to the first illegal one.
    fn replay(&self, game: &mut dyn Game) -> Replay {
        let (mut moves, mut explanation) = (Vec::new(), None);
        for step in game.split(&self.moves.join(" ")) {
            explanation = game.play(&step).err();
            if explanation.is_some() {
                break;
            }
            moves.push(step);
        }
        let status = match explanation {
            Some(_) => ReplayStatus::Illegal,
            None if game.is_solved() => ReplayStatus::Solved,
            None => ReplayStatus::Unsolved,
        };
        let (length, end) = (moves.len(), game.picture());
        Replay { status, length, moves, explanation, shortest: None, reading: None, end }
    }

    fn print(&self, replay: &Replay, start: &mut dyn Game) -> Result<(), Failure> {
        if self.json {
            return report(json::line(replay));
        }
        if self.show {
            report(board::draw_steps(start, &replay.moves))?;
        }
        let length = counted(replay.length, "move");
        let mut text = match (&replay.explanation, replay.shortest) {
            (Some(why), _) => format!("move {} is illegal: {why}\n", replay.length + 1),
            _ if replay.status == ReplayStatus::Unsolved => format!("not solved after {length}\n"),
            (_, None) => format!("solved in {length}"),
            (_, Some(shortest)) if shortest == replay.length => {
                format!("solved in {length}, the fewest possible")
            }
            (_, Some(shortest)) => format!("solved in {length}, but {shortest} will do"),
        };
        if !self.show && replay.status != ReplayStatus::Solved {
            text += &board::draw(&replay.end, &replay.end);
        }
        report(format!("{}\n", text.trim_end()))
    }

    /// The one of `all` that `--dataset` names, or the only one. `noun` is what to call them.
    fn choose<T>(&self, mut all: Vec<T>, noun: &str) -> Result<T, Failure> {
        let contents = format!("it has {}", counted(all.len(), noun));
        match (self.dataset, all.len()) {
            (Some(number), count) if number.get() <= count => Ok(all.swap_remove(number.get() - 1)),
            (None, 1) => Ok(all.swap_remove(0)),
            (_, 0) => Err(file_error(self.file(), contents)),
            _ => Err(file_error(self.file(), format!("{contents}: choose one with --{noun} N"))),
        }
    }
}
