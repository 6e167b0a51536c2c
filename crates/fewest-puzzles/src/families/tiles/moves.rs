//! The moves of a board, and their names.
//!
//! A move is named by the tile that is pushed. Where two tiles that can be pushed have the same
//! label, the name adds the direction and the number of tiles that slide, as in `A:L` or `A:U2`.

use super::board::{BLANK, Board, cell_of};
use super::metric::Metric;
use crate::grid::Direction;
use crate::text::quoted;

/// A move.
#[derive(Clone, Copy)]
pub(super) struct Push {
    /// The cell of the tile that is pushed, in which the blank ends.
    pub cell: usize,
    /// The direction in which the tiles slide.
    direction: Direction,
    tiles: usize,
}

impl Board {
    /// Every legal move, in the reading order of the tiles that are pushed.
    pub fn pushes(&self) -> Vec<Push> {
        let blank = cell_of(BLANK, &self.tiles);
        let mut pushes = Vec::new();
        for direction in Direction::ALL {
            let line = self.size.ray(blank, direction.opposite()).take(self.metric.longest_line());
            pushes.extend((1..).zip(line).map(|(tiles, cell)| Push { cell, direction, tiles }));
        }
        pushes.sort_by_key(|push| push.cell);
        pushes
    }

    /// Slides the tiles so that the blank is in `cell`, which is in its row or column.
    pub fn push(&mut self, cell: usize) {
        let mut blank = cell_of(BLANK, &self.tiles);
        for next in self.size.cells_toward(blank, cell) {
            self.tiles.swap(blank, next);
            blank = next;
        }
    }

    /// The name of the legal move that pushes the tile in `cell`.
    pub fn move_name(&self, cell: usize) -> String {
        let label = self.name(self.tiles[cell]);
        if self.names.is_empty() {
            return label;
        }
        let mut alike = self.pushes();
        alike.retain(|push| self.name(self.tiles[push.cell]) == label);
        match alike.iter().find(|push| push.cell == cell) {
            Some(&push) if alike.len() > 1 => self.full_name(push),
            _ => label,
        }
    }

    fn full_name(&self, Push { cell, direction, tiles }: Push) -> String {
        let count = if tiles > 1 { tiles.to_string() } else { String::new() };
        format!("{}:{direction}{count}", self.name(self.tiles[cell]))
    }

    /// The names of the moves that take the blank to each of `cells` in turn.
    pub fn format_moves(&self, cells: Vec<usize>) -> Vec<String> {
        let mut board = self.clone();
        let play = |cell| {
            let name = board.move_name(cell);
            board.push(cell);
            name
        };
        cells.into_iter().map(play).collect()
    }

    /// The legal move that has this name.
    pub fn parse_move(&self, step: &str) -> Result<Push, String> {
        let mut pushes = self.pushes();
        let Some(tile) = self.tile_named(step) else {
            let named = pushes.iter().find(|&&push| self.full_name(push) == step);
            return named.copied().ok_or_else(|| {
                let choice = if self.names.is_empty() {
                    format!("a tile, 1 to {}", self.tiles.len() - 1)
                } else {
                    let names: Vec<_> = pushes.iter().map(|it| self.move_name(it.cell)).collect();
                    format!("a tile that can slide: {}", names.join(", "))
                };
                format!("{} is not a move: give {choice}", quoted(step))
            });
        };
        let label = self.name(tile);
        pushes.retain(|push| self.name(self.tiles[push.cell]) == label);
        match pushes[..] {
            [push] => Ok(push),
            [] if self.metric == Metric::Tile => Err(format!("{label} is not next to the blank")),
            [] => Err(format!("{label} is not in line with the blank")),
            [one, other, ..] => {
                let (one, other) = (self.full_name(one), self.full_name(other));
                Err(format!("several tiles {label} can slide: say which, as in {one} or {other}"))
            }
        }
    }
}
