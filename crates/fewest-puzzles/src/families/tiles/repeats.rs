//! Tiles with the same label, which may end in each other's places.
//!
//! A board gives every tile a number of its own, even if labels repeat. Each way to do that is a
//! *numbering*. A solution of the board is a solution of exactly one numbering, and only half of them
//! have the right parity. So a board with a repeated label can always be solved.

use super::board::{BLANK, Board};

impl Board {
    /// The lowest number of any tile that has the same label as `tile`.
    pub fn label_of(&self, tile: u8) -> u8 {
        if tile == BLANK || self.names.is_empty() {
            return tile;
        }
        let name = &self.names[usize::from(tile - 1)];
        self.names.iter().position(|other| other == name).map_or(tile, |index| index as u8 + 1)
    }

    /// The label in each cell of `tiles`.
    pub fn labels(&self, tiles: &[u8]) -> Vec<u8> {
        tiles.iter().map(|&tile| self.label_of(tile)).collect()
    }

    /// The cells of each label that repeats.
    pub fn repeats(&self) -> Vec<Vec<usize>> {
        let labels = self.labels(&self.tiles);
        let mut cells: Vec<_> = (0..labels.len()).collect();
        cells.sort_by_key(|&cell| labels[cell]);
        let alike = cells.chunk_by(|&one, &other| labels[one] == labels[other]);
        alike.filter(|cells| cells.len() > 1).map(<[_]>::to_vec).collect()
    }

    /// The board that shows `labels`, numbered so that it is solvable if that is possible.
    pub fn with_labels(&self, labels: &[u8]) -> Self {
        let mut unused: Vec<_> =
            self.labels(&self.goal).into_iter().zip(self.goal.clone()).collect();
        let take_tile = |label: &u8| {
            let index = unused.iter().position(|unused| unused.0 == *label);
            unused.remove(index.expect("the goal has the same labels")).1
        };
        let mut board = Self { tiles: labels.iter().map(take_tile).collect(), ..self.clone() };
        if let Some(cells) = board.repeats().first().filter(|_| !board.is_solvable()) {
            board.tiles.swap(cells[0], cells[1]);
        }
        board
    }

    /// Every numbering that can be solved, unless there are more than `most` numberings in all.
    pub fn solvable_numberings(&self, most: usize) -> Option<Vec<Self>> {
        let mut boards = vec![self.clone()];
        for cells in self.repeats() {
            // As in a Fisher–Yates shuffle, each series of these swaps gives another permutation.
            for last in 1..cells.len() {
                if boards.len() * (last + 1) > most {
                    return None;
                }
                let swapped = |board: &Self, &other: &usize| {
                    let mut board = board.clone();
                    board.tiles.swap(cells[last], other);
                    board
                };
                let choices = |board| cells[..=last].iter().map(move |other| swapped(board, other));
                boards = boards.iter().flat_map(choices).collect();
            }
        }
        boards.retain(Self::is_solvable);
        Some(boards)
    }
}
