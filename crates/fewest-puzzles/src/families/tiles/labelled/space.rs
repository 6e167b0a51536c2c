//! The state space of a board whose tiles are told apart only by their labels, in either metric.

use fewest::{Heuristic, Packed, Puzzle, Reversible};

use crate::families::tiles::board::{BLANK, Board};
use crate::families::tiles::metric::Metric;
use crate::grid::Direction;

/// The label in each cell. A state of one word has four bits for each, and any other has eight.
pub(super) type State<const WORDS: usize> = [u64; WORDS];

/// The moves and the goal of one board. A move is the cell that the blank goes to.
pub(super) struct LabelSpace<const WORDS: usize> {
    metric: Metric,
    /// For each cell of the blank and each direction, the cells that a move can take it to.
    lines: Vec<[Vec<u8>; 4]>,
    /// The cells of each row, and those of each column.
    rows_and_columns: [Vec<Vec<usize>>; 2],
    pub goal: State<WORDS>,
}

impl<const WORDS: usize> LabelSpace<WORDS> {
    const BITS: usize = if WORDS == 1 { 4 } else { 8 };
    const CELLS_IN_A_WORD: usize = 64 / Self::BITS;

    pub fn new(board: &Board) -> Self {
        let Board { size, metric, .. } = *board;
        let line = |cell, way| {
            size.ray(cell, way).take(metric.longest_line()).map(|at| at as u8).collect()
        };
        let column = |first| (first..size.cells()).step_by(size.columns).collect();
        Self {
            metric,
            lines: (0..size.cells())
                .map(|cell| Direction::ALL.map(|way| line(cell, way)))
                .collect(),
            rows_and_columns: [size.table(|cell| cell), (0..size.columns).map(column).collect()],
            goal: Self::state(&board.labels(&board.goal)),
        }
    }

    pub fn state(labels: &[u8]) -> State<WORDS> {
        let mut state = [0; WORDS];
        for (cell, &label) in labels.iter().enumerate() {
            Self::toggle(&mut state, cell, label);
        }
        state
    }

    pub fn labels(&self, state: &State<WORDS>) -> Vec<u8> {
        (0..self.lines.len()).map(|cell| Self::label(state, cell)).collect()
    }

    #[inline]
    pub fn blank(&self, state: &State<WORDS>) -> usize {
        (0..self.lines.len()).take_while(|&cell| Self::label(state, cell) != BLANK).count()
    }

    #[inline]
    fn label(state: &State<WORDS>, cell: usize) -> u8 {
        let word = state[cell / Self::CELLS_IN_A_WORD % WORDS];
        ((word >> (cell % Self::CELLS_IN_A_WORD * Self::BITS)) & ((1 << Self::BITS) - 1)) as u8
    }

    /// Puts `label` in a blank cell, or takes it out of the cell that has it.
    #[inline]
    fn toggle(state: &mut State<WORDS>, cell: usize, label: u8) {
        let shift = cell % Self::CELLS_IN_A_WORD * Self::BITS;
        state[cell / Self::CELLS_IN_A_WORD % WORDS] ^= u64::from(label) << shift;
    }

    /// The moves that have to cross the boundaries between `lines`, which are the rows or the columns.
    ///
    /// Before a boundary, each label has some number of tiles more or fewer than in the goal, and so
    /// many have to cross it one way or the other. A move takes at most one tile across a boundary. In
    /// the slide metric it may do so at every boundary, but all in one direction.
    fn crossing_moves(&self, state: &State<WORDS>, lines: &[Vec<usize>]) -> u32 {
        let mut surplus = [0_i16; 256];
        let (mut forward, mut backward) = (0, 0);
        let (mut sum, mut most_forward, mut most_backward) = (0, 0, 0);
        for line in lines {
            for &cell in line {
                let (label, wanted) = (Self::label(state, cell), Self::label(&self.goal, cell));
                if label != BLANK {
                    let surplus = &mut surplus[usize::from(label)];
                    if *surplus < 0 {
                        backward -= 1;
                    } else {
                        forward += 1;
                    }
                    *surplus += 1;
                }
                if wanted != BLANK {
                    let surplus = &mut surplus[usize::from(wanted)];
                    if *surplus > 0 {
                        forward -= 1;
                    } else {
                        backward += 1;
                    }
                    *surplus -= 1;
                }
            }
            sum += forward + backward;
            most_forward = forward.max(most_forward);
            most_backward = backward.max(most_backward);
        }
        if self.metric == Metric::Tile { sum } else { most_forward + most_backward }
    }
}

impl<const WORDS: usize> Puzzle for LabelSpace<WORDS> {
    type State = State<WORDS>;
    type Move = usize;

    #[inline]
    fn moves(&self, state: &State<WORDS>, mut visit: impl FnMut(usize, State<WORDS>)) {
        let start = self.blank(state);
        for line in &self.lines[start] {
            let (mut next, mut blank) = (*state, start);
            for cell in line.iter().map(|&cell| usize::from(cell)) {
                let label = Self::label(state, cell);
                Self::toggle(&mut next, cell, label);
                Self::toggle(&mut next, blank, label);
                blank = cell;
                visit(cell, next);
            }
        }
    }
}

impl<const WORDS: usize> Reversible for LabelSpace<WORDS> {
    #[inline]
    fn predecessors(&self, state: &State<WORDS>, mut visit: impl FnMut(State<WORDS>)) {
        self.moves(state, |_, earlier| visit(earlier));
    }
}

impl<const WORDS: usize> Heuristic for LabelSpace<WORDS> {
    /// In the tile metric, and with no repeats, this is the Manhattan distance. In the slide metric,
    /// the moves of a shortest solution are vertical and horizontal by turns.
    fn lower_bound(&self, state: &State<WORDS>) -> u32 {
        let [vertical, horizontal] =
            self.rows_and_columns.each_ref().map(|lines| self.crossing_moves(state, lines));
        match self.metric {
            Metric::Tile => vertical + horizontal,
            Metric::Slide => {
                (vertical + horizontal).max((2 * vertical.max(horizontal)).saturating_sub(1))
            }
        }
    }
}

impl<const WORDS: usize> Packed for LabelSpace<WORDS> {
    type Key = State<WORDS>;

    fn pack(&self, &state: &State<WORDS>) -> State<WORDS> {
        state
    }

    fn unpack(&self, key: State<WORDS>) -> State<WORDS> {
        key
    }
}

#[cfg(test)]
mod tests {
    use fewest::Check;

    use super::*;
    use crate::families::tiles::goal::Goal;
    use crate::grid::Size;

    #[test]
    fn both_metrics_pass_the_engines_checks() {
        for metric in [Metric::Tile, Metric::Slide] {
            for labels in ["abcdefghijk", "aabbccaabbd"] {
                let names = labels.chars().map(String::from).collect();
                let solved = Board::solved(Size { rows: 3, columns: 4 }, Goal::Snail);
                let space = LabelSpace::<1>::new(&Board { names, metric, ..solved });
                let check = Check::backward(&space, [space.goal], 10_000);
                check.two_way().unwrap();
                check.admissibility(|at| *at == space.goal).unwrap();
            }
        }
    }
}
