//! The bound that needs no table: each tile has its rows and columns to cross.

use fewest::{Incremental, SearchResult};

use super::MAX_CELLS;
use super::frame::{Frame, Position, Slides};
use super::heuristic::{IdaOptions, TileHeuristic};

pub(super) fn heuristic(frame: Frame) -> Box<dyn TileHeuristic> {
    match frame.size.cells() {
        ..=16 => Box::new(Manhattan::<16>::new(frame)),
        17..=64 => Box::new(Manhattan::<64>::new(frame)),
        _ => Box::new(Manhattan::<MAX_CELLS>::new(frame)),
    }
}

struct Manhattan<const CELLS: usize> {
    slides: Slides<CELLS>,
    /// By tile, then by cell.
    distances: [[u8; CELLS]; CELLS],
}

impl<const CELLS: usize> Manhattan<CELLS> {
    fn new(frame: Frame) -> Self {
        let distance = |tile, cell| {
            frame.size.distance(tile, cell) as u8 * u8::from(tile != usize::from(frame.blank))
        };
        let distances =
            std::array::from_fn(|tile| std::array::from_fn(|cell| distance(tile, cell)));
        Self { slides: Slides::new(frame), distances }
    }
}

impl<const CELLS: usize> Incremental for Manhattan<CELLS> {
    type Cursor = (Position<CELLS>, u16);

    #[inline]
    fn legal(&self, (position, _): &Self::Cursor) -> u32 {
        self.slides.legal(position)
    }

    #[inline]
    fn make(&self, (position, sum): &mut Self::Cursor, step: u8) {
        let to = position.blank;
        let distances = &self.distances[usize::from(self.slides.make(position, step)) % CELLS];
        let [before, after] = [position.blank, to].map(|cell| distances[usize::from(cell) % CELLS]);
        *sum = *sum + u16::from(after) - u16::from(before);
    }

    #[inline]
    fn bound(&self, (_, sum): &mut Self::Cursor) -> u32 {
        (*sum).into()
    }

    fn is_goal(&self, _: &Self::Cursor) -> bool {
        true
    }
}

impl<const CELLS: usize> TileHeuristic for Manhattan<CELLS> {
    fn bound(&self, tiles: &[u8]) -> u32 {
        tiles
            .iter()
            .enumerate()
            .map(|(cell, &it)| u32::from(self.distances[usize::from(it)][cell]))
            .sum()
    }

    fn search(&self, tiles: &[u8], ida: &IdaOptions) -> SearchResult {
        let position = self.slides.position(tiles);
        ida.run(self, (position, TileHeuristic::bound(self, tiles) as u16), position.blank)
    }
}
