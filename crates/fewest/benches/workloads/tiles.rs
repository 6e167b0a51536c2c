//! Sliding tiles as anyone might write them: four bits a cell, and the blank is 0.

/// The size of a board.
#[derive(Clone, Copy)]
pub struct Tiles {
    pub rows: u32,
    pub columns: u32,
}

pub fn pack(tiles: &[u8]) -> u64 {
    tiles.iter().rev().fold(0, |board, &tile| board << 4 | u64::from(tile))
}

#[inline]
pub fn blank(board: u64) -> u32 {
    const ONES: u64 = u64::MAX / 0xf;
    (board.wrapping_sub(ONES) & !board & (ONES << 3)).trailing_zeros() / 4
}

impl Tiles {
    pub fn goal(self) -> u64 {
        pack(&(0..(self.rows * self.columns) as u8).collect::<Vec<_>>())
    }

    /// The cell that the blank can go to: up, down, left and right.
    #[inline]
    pub fn neighbours(self, blank: u32) -> [Option<u32>; 4] {
        let (row, column) = (blank / self.columns, blank % self.columns);
        [
            (row > 0).then(|| blank - self.columns),
            (row + 1 < self.rows).then(|| blank + self.columns),
            (column > 0).then(|| blank - 1),
            (column + 1 < self.columns).then(|| blank + 1),
        ]
    }

    #[inline]
    pub fn slide(board: u64, blank: u32, from: u32) -> u64 {
        let tile = board >> (4 * from) & 0xf;
        board ^ tile << (4 * from) ^ tile << (4 * blank)
    }

    #[inline]
    pub fn successors(self, board: u64) -> impl Iterator<Item = u64> {
        let blank = blank(board);
        self.neighbours(blank)
            .into_iter()
            .flatten()
            .map(move |from| Self::slide(board, blank, from))
    }

    #[inline]
    pub fn distance(self, tile: u32, cell: u32) -> u32 {
        let columns = self.columns;
        (tile / columns).abs_diff(cell / columns) + (tile % columns).abs_diff(cell % columns)
    }

    #[inline]
    pub fn manhattan(self, board: u64) -> u32 {
        let tiles =
            (0..self.rows * self.columns).map(|cell| ((board >> (4 * cell)) as u32 & 0xf, cell));
        tiles.map(|(tile, cell)| if tile == 0 { 0 } else { self.distance(tile, cell) }).sum()
    }
}

pub const THREE_BY_FOUR: [u8; 12] = [3, 2, 1, 8, 7, 6, 5, 4, 11, 10, 9, 0];
/// The second of Richard Korf's instances.
pub const KORF_2: [u8; 16] = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];

/// The stacks of pancakes that are one flip away.
pub fn flips(stack: &[u8]) -> Vec<Vec<u8>> {
    let flip = |count| {
        let mut flipped = stack.to_vec();
        flipped[..count].reverse();
        flipped
    };
    (2..=stack.len()).map(flip).collect()
}

pub const HARD_STACK: [u8; 9] = [0, 2, 4, 6, 8, 1, 5, 3, 7];

/// For the tiny searches, which go from 1 to each number below 50 in turn.
#[inline]
pub fn doubling(n: u32) -> [u32; 2] {
    [n + 1, n * 2]
}
