//! `fewest verify`: replays someone's own moves.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use fewest_puzzles::judge::Dataset;

use crate::args::ProblemArg;
use crate::failure::{Failure, print};
use crate::input::{Name, read_datasets};
use crate::reference;
use crate::render::{counted, picture};

/// Replay moves, and say whether they are legal, reach the goal, and are the fewest
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 if the moves reach the goal; 1 at an illegal one, or if they stop short.

Example:
  fewest verify cubic examples/cubic.in --dataset 2 URD")]
pub struct Verify {
    #[command(flatten)]
    problem: ProblemArg,
    /// The input; - is standard input
    file: PathBuf,
    /// The moves, as `judge --moves` writes them
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Which of the input's datasets to play, from 1
    #[arg(long, value_name = "N")]
    dataset: Option<NonZeroUsize>,
    /// Draw the board at each step
    #[arg(long)]
    show: bool,
}

impl Verify {
    pub fn run(self) -> Result<(), Failure> {
        let (problem, dataset) = (self.problem.problem, self.dataset()?);
        let mut game = problem.game(&dataset);
        let moves = game.split(&self.moves.join(" "));
        let illegal =
            moves.iter().enumerate().find_map(|(at, step)| Some((at, game.play(step).err()?)));
        let legal = &moves[..illegal.as_ref().map_or(moves.len(), |&(at, _)| at)];
        let colour = picture::wants_colour();
        if self.show {
            print(picture::steps(problem.game(&dataset).as_mut(), legal, colour))?;
        }

        let played = counted(legal.len(), "move");
        let complaint = match illegal {
            Some((at, why)) => format!("move {} is illegal: {why}", at + 1),
            None if !game.is_solved() => format!("not solved after {played}"),
            None => {
                let fewest = reference::shortest(problem, &dataset)?.moves.len();
                let remark = if fewest == legal.len() {
                    "the fewest possible".into()
                } else {
                    format!("but {fewest} will do")
                };
                return print(format!("solved in {played}, {remark}\n"));
            }
        };
        let board = game.picture();
        let board = if self.show { String::new() } else { picture::draw(&board, &board, colour) };
        print(format!("{}\n", format!("{complaint}\n{board}").trim_end()))?;
        Err(Failure::check())
    }

    fn dataset(&self) -> Result<Dataset, Failure> {
        let datasets = read_datasets(self.problem.problem, &self.file)?;
        let chosen =
            self.dataset.map(|number| number.get() - 1).or((datasets.len() == 1).then_some(0));
        chosen.and_then(|index| datasets.get(index).copied()).ok_or_else(|| {
            let advice =
                if datasets.is_empty() { "" } else { ": choose one of them with --dataset" };
            Name::of(&self.file)
                .fault(format!("it has {}{advice}", counted(datasets.len(), "dataset")))
        })
    }
}
