//! The Cubic Eight-Puzzle, from the ICPC's Asia regional at Yokohama in 2006.

mod block;
mod format;
mod game;
mod solver;
mod sweep;
mod symmetry;

use super::pattern::Pattern;
use super::tray::Tray;
use crate::judge::{About, Dataset, Game, Options, Problem, Solver};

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

fn tray() -> Tray {
    Tray::new(SIDE, SIDE)
}

impl From<Task> for Dataset {
    #[inline]
    fn from(Task { start, goal }: Task) -> Self {
        let mut bytes = Self::default().0;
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

impl Problem for Cubic {
    fn about(&self) -> &'static About {
        &About {
            name: "cubic",
            title: "Cubic Eight-Puzzle",
            aliases: &["poj3131", "uva1604", "aoj1268"],
            cutoff: Some(30),
        }
    }

    fn solver(&self, options: Options) -> Box<dyn Solver> {
        solver::choose(options)
    }

    fn game(&self, dataset: &Dataset) -> Box<dyn Game> {
        Box::new(game::Playing::new(dataset.into()))
    }
}
