//! The Cubic Eight-Puzzle, from the ICPC's Asia regional at Yokohama in 2006.

mod block;
mod cube;
mod format;
mod game;
mod pattern;
mod solver;
mod sweep;
mod symmetry;

use cube::Cube;
use pattern::Pattern;

use super::layout::Layout;
use super::looks::Looks;
use super::tray::{Floor, Tray};
use crate::contest::{About, Dataset, Options, Parser, ProblemDescription, Solver};
use crate::grid::Size;
use crate::interface;
use crate::rng::Rng;

const SIDE: usize = 3;
const SIZE: Size = Size { rows: SIDE, columns: SIDE };
const CELLS: usize = SIDE * SIDE;
/// The letters of colours 0, 1 and 2: the top, front and side of each cube at the start.
const COLOURS: [u8; 3] = *b"WRB";

pub(crate) struct Cubic;

/// What a dataset asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Task {
    /// The cell in which the hole starts.
    start: usize,
    goal: Pattern,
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
    Tray::new(Floor::new(SIZE, |_| false), &Looks::of(Cube::all().map(Cube::faces)))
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

impl ProblemDescription for Cubic {
    fn about(&self) -> &'static About {
        &About {
            name: "cubic",
            title: "Cubic Eight-Puzzle",
            puzzle: "cubes",
            aliases: &["poj3131", "uva1604", "aoj1268"],
            cutoff: Some(30),
            usual_datasets: 15,
            most_datasets: Some(15),
            usual_slow_tries: 200,
            answers_with_moves: false,
        }
    }

    fn solver(&self, options: Options) -> Box<dyn Solver> {
        solver::choose(options)
    }

    fn position(&self, dataset: &Dataset) -> interface::Position {
        interface::Position::new(Layout::from(Task::from(dataset)))
    }

    fn parser(&self) -> Box<dyn Parser> {
        format::parser()
    }

    fn input(&self, datasets: &[Dataset]) -> String {
        format::input(datasets)
    }

    fn random(&self, rng: &mut Rng) -> Dataset {
        Task::numbered(rng.below(Task::COUNT)).into()
    }

    /// Moves the start, or recolours one cube.
    fn near(&self, dataset: &Dataset, rng: &mut Rng) -> Dataset {
        let mut task = Task::from(dataset);
        match rng.below(CELLS) {
            cell if cell == task.goal.hole => task.start = rng.below(CELLS),
            cell => task.goal.tops[cell] = (task.goal.tops[cell] + 1 + rng.below(2) as u8) % 3,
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

#[cfg(test)]
mod tests {
    use fewest::Search;

    use super::*;
    use crate::families::cubes::tray::Position;

    /// The totals follow from the invariant: 9 holes × 3⁸ tops × 70 or 56 parities.
    #[test]
    fn the_tray_has_the_known_number_of_positions() {
        let (tray, mut search) = (tray(), Search::dense());
        for (hole, positions, greatest_depth) in [(0, 4_133_430, 41), (1, 3_306_744, 42)] {
            let start = Position::upright(hole);
            let report = search.bfs(&tray, [start], |at| at.invariant() != start.invariant());
            assert_eq!(
                (report.states(), report.stats().forward.len() - 1),
                (positions, greatest_depth)
            );
        }
    }
}
