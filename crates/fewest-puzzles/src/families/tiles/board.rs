//! The tiles on the table, and the rules in their plain form.

use std::fmt;

use super::goal::Goal;
use crate::grid::{Direction, Size, is_odd};
use crate::interface::Cell;
use crate::interface::Game;
use crate::interface::Picture;
use crate::interface::Tint;
use crate::rng::Rng;
use crate::text::{number, quoted};

pub(super) const BLANK: u8 = 0;

/// The tiles and the goal each have every number once.
#[derive(Clone, Debug)]
pub(super) struct Board {
    pub size: Size,
    pub tiles: Vec<u8>,
    pub goal: Vec<u8>,
    /// The letters or words on the tiles from 1; empty if they show their numbers.
    pub names: Vec<String>,
}

pub(super) fn cell_of(tile: u8, tiles: &[u8]) -> usize {
    tiles.iter().position(|&it| it == tile).expect("a checked board has every tile")
}

impl Board {
    pub fn solved(size: Size, goal: Goal) -> Self {
        let goal = goal.tiles(size);
        Self { size, tiles: goal.clone(), goal, names: Vec::new() }
    }

    /// What a file and a solution call `tile`.
    pub fn name(&self, tile: u8) -> String {
        match tile {
            _ if self.names.is_empty() => tile.to_string(),
            BLANK => "_".into(),
            _ => self.names[usize::from(tile - 1)].clone(),
        }
    }

    /// The tile, other than the blank, that has this name.
    pub fn tile_named(&self, name: &str) -> Option<u8> {
        let tile = if self.names.is_empty() {
            number(name.as_bytes())?
        } else {
            self.names.iter().position(|known| known == name)? as u64 + 1
        };
        (1..self.tiles.len() as u64).contains(&tile).then_some(tile as u8)
    }

    /// Each move swaps the blank with a tile, and takes it a step. No more than that is needed.
    pub fn is_solvable(&self) -> bool {
        let steps = self.size.distance(cell_of(BLANK, &self.tiles), cell_of(BLANK, &self.goal));
        is_odd(&self.tiles) ^ is_odd(&self.goal) == (steps % 2 == 1)
    }

    /// Moves the blank, and returns the tile that it changed places with.
    pub fn steer(&mut self, direction: Direction) -> Option<u8> {
        let blank = cell_of(BLANK, &self.tiles);
        self.tiles.swap(blank, self.size.neighbour(blank, direction)?);
        Some(self.tiles[blank])
    }

    /// The way that the blank goes if `tile` slides.
    pub fn way_to(&self, tile: u8) -> Option<Direction> {
        let blank = cell_of(BLANK, &self.tiles);
        let leads =
            |&way: &_| self.size.neighbour(blank, way).is_some_and(|it| self.tiles[it] == tile);
        Direction::ALL.into_iter().find(leads)
    }

    /// Makes random moves, none of which undoes the last.
    pub fn stroll(&mut self, moves: usize, rng: &mut Rng) {
        let (mut made, mut back) = (0, None);
        while made < moves {
            let way = Direction::ALL[rng.below(4)];
            if back != Some(way) && self.steer(way).is_some() {
                (made, back) = (made + 1, Some(way.opposite()));
            }
        }
    }
}

impl Game for Board {
    fn play(&mut self, step: &str) -> Result<(), String> {
        let tile = self.tile_named(step).ok_or_else(|| {
            let (first, last) = (self.name(1), self.name((self.tiles.len() - 1) as u8));
            format!("{} is not a move: give a tile, {first} to {last}", quoted(step.as_bytes()))
        })?;
        let way = self.way_to(tile);
        let way = way.ok_or_else(|| format!("{} is not next to the blank", self.name(tile)))?;
        self.steer(way);
        Ok(())
    }

    fn is_solved(&self) -> bool {
        self.tiles == self.goal
    }

    fn picture(&self) -> Picture {
        let cell = |cell: usize| match self.tiles[cell] {
            BLANK => Cell { label: ".".into(), tint: None },
            tile if tile == self.goal[cell] => {
                Cell { label: self.name(tile), tint: Some(Tint::Green) }
            }
            tile => Cell { label: self.name(tile), tint: Some(Tint::White) },
        };
        Picture { rows: self.size.table(cell) }
    }
}

/// The board as a position file.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "start")?;
        self.size.write(f, |cell| self.name(self.tiles[cell]))?;
        writeln!(f, "goal")?;
        self.size.write(f, |cell| self.name(self.goal[cell]))
    }
}
