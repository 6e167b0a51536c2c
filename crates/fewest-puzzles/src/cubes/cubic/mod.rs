//! The Cubic Eight-Puzzle, from the ICPC's Asia regional at Yokohama in 2006.

mod block;
mod format;
mod game;
mod solver;
mod sweep;
mod symmetry;

use super::pattern::Pattern;
use super::tray::Tray;
use crate::Game;
use crate::dice::Dice;
use crate::judge::{About, Dataset, Description, Options, Parser, Solver};

const SIDE: usize = 3;
const CELLS: usize = SIDE * SIDE;
/// The letters of colours 0, 1 and 2: the top, front and side of each cube at the start.
const COLOURS: [u8; 3] = *b"WRB";

pub(crate) struct Cubic;

/// What a dataset asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Task {
    /// The cell in which the hole starts.
    start: usize,
    goal: Pattern<CELLS>,
}

impl Task {
    /// Three colours for each of eight cubes, and a cell for each of two holes.
    const COUNT: usize = 3usize.pow(8) * CELLS * CELLS;

    fn numbered(number: usize) -> Self {
        let (start, hole, mut colours) =
            (number % CELLS, number / CELLS % CELLS, number / CELLS / CELLS);
        let mut tops = [0; CELLS];
        for cell in (0..CELLS).filter(|&cell| cell != hole) {
            (tops[cell], colours) = ((colours % 3) as u8, colours / 3);
        }
        Self { start, goal: Pattern { hole, tops } }
    }
}

fn tray() -> Tray {
    Tray::new(SIDE, SIDE)
}

impl From<Task> for Dataset {
    #[inline]
    fn from(Task { start, goal }: Task) -> Self {
        let mut bytes = [0; _];
        bytes[..CELLS].copy_from_slice(&goal.tops);
        bytes[CELLS..CELLS + 2].copy_from_slice(&[goal.hole as u8, start as u8]);
        Self(bytes)
    }
}

impl From<&Dataset> for Task {
    #[inline]
    fn from(Dataset(bytes): &Dataset) -> Self {
        let tops = std::array::from_fn(|cell| bytes[cell]);
        Self { start: bytes[CELLS + 1].into(), goal: Pattern { hole: bytes[CELLS].into(), tops } }
    }
}

impl Description for Cubic {
    fn about(&self) -> &'static About {
        &About {
            name: "cubic",
            title: "Cubic Eight-Puzzle",
            aliases: &["poj3131", "uva1604", "aoj1268"],
            cutoff: Some(30),
            usual_datasets: 15,
            most_datasets: Some(15),
        }
    }

    fn solver(&self, options: Options) -> Box<dyn Solver> {
        solver::choose(options)
    }

    fn game(&self, dataset: &Dataset) -> Box<dyn Game> {
        Box::new(game::Playing::new(dataset.into()))
    }

    fn parser(&self) -> Box<dyn Parser> {
        format::parser()
    }

    fn input(&self, datasets: &[Dataset]) -> String {
        format::input(datasets)
    }

    fn random(&self, dice: &mut Dice) -> Dataset {
        Task::numbered(dice.below(Task::COUNT)).into()
    }

    /// Moves the start, or recolours one cube.
    fn near(&self, dataset: &Dataset, dice: &mut Dice) -> Dataset {
        let mut task = Task::from(dataset);
        match dice.below(CELLS) {
            cell if cell == task.goal.hole => task.start = dice.below(CELLS),
            cell => task.goal.tops[cell] = (task.goal.tops[cell] + 1 + dice.below(2) as u8) % 3,
        }
        task.into()
    }

    /// Already solved, from each start.
    fn edge_cases(&self) -> Vec<Dataset> {
        let solved = |hole| Task { start: hole, goal: Pattern { hole, tops: [0; CELLS] } };
        (0..CELLS).map(solved).map(Dataset::from).collect()
    }

    fn every(&self) -> Option<Vec<Dataset>> {
        Some((0..Task::COUNT).map(Task::numbered).map(Dataset::from).collect())
    }
}
