//! A board of tiles as a user sees it, with the rules in their plain form.

use std::fmt;

use super::goal::Goal;
use super::metric::Metric;
use crate::grid::{Direction, Size, is_odd};
use crate::interface::{Cell, Game, Picture, Tint};
use crate::rng::Rng;
use crate::text::number;

pub(super) const BLANK: u8 = 0;

/// The tile in each cell, now and in the goal. Both lists have every number once, with 0 for the
/// blank.
#[derive(Clone, Debug)]
pub(super) struct Board {
    pub size: Size,
    pub tiles: Vec<u8>,
    pub goal: Vec<u8>,
    /// The letters or words on tiles 1, 2 and so on. It is empty if the tiles show their numbers.
    /// Tiles may have the same name, and may then end in each other's places.
    pub names: Vec<String>,
    pub metric: Metric,
}

pub(super) fn cell_of(tile: u8, tiles: &[u8]) -> usize {
    tiles.iter().position(|&other| other == tile).expect("a checked board has every tile")
}

impl Board {
    pub fn solved(size: Size, goal: Goal) -> Self {
        let goal = goal.tiles(size);
        Self { size, tiles: goal.clone(), goal, names: Vec::new(), metric: Metric::Tile }
    }

    /// The name of `tile` in position files and solutions.
    pub fn name(&self, tile: u8) -> String {
        match tile {
            _ if self.names.is_empty() => tile.to_string(),
            BLANK => "_".into(),
            _ => self.names[usize::from(tile - 1)].clone(),
        }
    }

    /// The first tile, other than the blank, that has this name.
    pub fn tile_named(&self, name: &str) -> Option<u8> {
        let tile = if self.names.is_empty() {
            number(name.as_bytes())?
        } else {
            self.names.iter().position(|known| known == name)? as u64 + 1
        };
        (1..self.tiles.len() as u64).contains(&tile).then_some(tile as u8)
    }

    /// Each move changes the parity of the permutation, and also that of the blank's distance from
    /// its goal cell. The goal can be reached exactly when the two parities agree (Johnson and
    /// Story, 1879).
    pub fn is_solvable(&self) -> bool {
        let steps = self.size.distance(cell_of(BLANK, &self.tiles), cell_of(BLANK, &self.goal));
        is_odd(&self.tiles) ^ is_odd(&self.goal) == (steps % 2 == 1)
    }

    /// Whether `cell` has the label that the goal wants there.
    pub fn is_home(&self, cell: usize) -> bool {
        self.label_of(self.tiles[cell]) == self.label_of(self.goal[cell])
    }

    /// Moves the blank, and returns the tile that it changed places with.
    pub fn move_blank(&mut self, direction: Direction) -> Option<u8> {
        let blank = cell_of(BLANK, &self.tiles);
        self.tiles.swap(blank, self.size.neighbour(blank, direction)?);
        Some(self.tiles[blank])
    }

    /// The direction from the blank to `tile`, if they are neighbours.
    pub fn direction_to(&self, tile: u8) -> Option<Direction> {
        let blank = cell_of(BLANK, &self.tiles);
        let cell = cell_of(tile, &self.tiles);
        Direction::ALL.into_iter().find(|&step| self.size.neighbour(blank, step) == Some(cell))
    }

    /// Makes random moves, none of which undoes the last.
    pub fn make_random_moves(&mut self, moves: usize, rng: &mut Rng) {
        let mut made = 0;
        let mut back = None;
        while made < moves {
            let direction = Direction::ALL[rng.below(4)];
            if back != Some(direction) && self.move_blank(direction).is_some() {
                made += 1;
                back = Some(direction.opposite());
            }
        }
    }
}

impl Game for Board {
    fn play(&mut self, step: &str) -> Result<(), String> {
        self.push(self.parse_move(step)?.cell);
        Ok(())
    }

    fn is_solved(&self) -> bool {
        self.labels(&self.tiles) == self.labels(&self.goal)
    }

    fn picture(&self) -> Picture {
        let cell = |cell: usize| match self.tiles[cell] {
            BLANK => Cell { label: ".".into(), tint: None },
            tile if self.is_home(cell) => Cell { label: self.name(tile), tint: Some(Tint::Green) },
            tile => Cell { label: self.name(tile), tint: Some(Tint::White) },
        };
        Picture { rows: self.size.table(cell) }
    }
}

/// Writes the board as a position file.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.metric != Metric::Tile {
            writeln!(f, "metric {}", self.metric.name())?;
        }
        writeln!(f, "start")?;
        self.size.write(f, |cell| self.name(self.tiles[cell]))?;
        writeln!(f, "goal")?;
        self.size.write(f, |cell| self.name(self.goal[cell]))
    }
}
