//! The cubes on the table, and the rules in their plain form.

use std::fmt;

use super::faces::Faces;
use super::looks::Looks;
use super::tray::{Floor, Position, Tray};
use crate::grid::{Direction, Size};
use crate::interface::Cell;
use crate::interface::Game;
use crate::interface::Picture;
use crate::interface::Tint;
use crate::interface::game::letters;
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Wall,
    Hole,
    Cube(Faces),
}

impl Spot {
    pub fn cube(self) -> Option<Faces> {
        if let Self::Cube(faces) = self { Some(faces) } else { None }
    }

    fn label(self, of_cube: impl FnOnce(Faces) -> String) -> String {
        match self {
            Self::Wall => "#".into(),
            Self::Hole => ".".into(),
            Self::Cube(faces) => of_cube(faces),
        }
    }
}

/// The start and the goal each have one hole, and have the same walls.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub size: Size,
    pub spots: Vec<Spot>,
    pub goal: Vec<Spot>,
}

pub(super) fn hole_of(spots: &[Spot]) -> usize {
    spots.iter().position(|&spot| spot == Spot::Hole).expect("a checked tray has a hole")
}

impl Layout {
    pub fn floor(&self) -> Floor {
        Floor::new(self.size, |cell| self.spots[cell] == Spot::Wall)
    }

    pub fn looks(&self) -> Looks {
        Looks::of(self.spots.iter().filter_map(|spot| spot.cube()))
    }

    pub fn packed<const WORDS: usize>(&self, tray: &Tray<WORDS>, looks: &Looks) -> Position<WORDS> {
        let spots = tray.floor.of(&self.spots);
        let look = |(cell, spot): (usize, &Spot)| Some((cell, looks.look(spot.cube()?)));
        tray.position(hole_of(&spots), spots.iter().enumerate().filter_map(look))
    }

    /// The same tray and goal, with the cubes as in `position`.
    pub fn showing<const WORDS: usize>(
        &self,
        position: Position<WORDS>,
        tray: &Tray<WORDS>,
        looks: &Looks,
    ) -> Self {
        let mut spots = self.spots.clone();
        for (nth, &cell) in tray.floor.cells.iter().enumerate() {
            let cube = || Spot::Cube(looks.samples[usize::from(tray.look(position, nth))]);
            spots[cell] = if nth == position.hole() { Spot::Hole } else { cube() };
        }
        Self { spots, ..self.clone() }
    }

    /// The cell of the cube that would roll that way.
    pub fn roller(&self, direction: Direction) -> Option<usize> {
        let cell = self.size.neighbour(hole_of(&self.spots), direction.opposite())?;
        self.spots[cell].cube().map(|_| cell)
    }

    pub fn roll(&mut self, direction: Direction) -> Result<(), String> {
        let from = self.roller(direction).ok_or_else(|| {
            let side = ["below", "above", "to the right of", "to the left of"][direction as usize];
            format!("there is no cube {side} the hole")
        })?;
        let hole = hole_of(&self.spots);
        self.spots.swap(hole, from);
        if let Spot::Cube(faces) = &mut self.spots[hole] {
            *faces = faces.rolled(direction);
        }
        Ok(())
    }
}

impl Game for Layout {
    fn split(&self, text: &str) -> Vec<String> {
        letters(text)
    }

    fn play(&mut self, step: &str) -> Result<(), String> {
        self.roll(step.parse().ok().and_then(Direction::parse).ok_or_else(|| {
            format!("{} is not a move: a cube rolls U, D, L or R", quoted(step.as_bytes()))
        })?)
    }

    fn is_solved(&self) -> bool {
        self.spots.iter().zip(&self.goal).all(|pair| match pair {
            (Spot::Cube(faces), Spot::Cube(wanted)) => faces.shows(*wanted),
            (spot, wanted) => spot == wanted,
        })
    }

    fn picture(&self) -> Picture {
        let cell = |cell: usize| Cell {
            label: self.spots[cell].label(|faces| faces.to_string()),
            tint: self.spots[cell].cube().map(|faces| Tint::of_label(faces.0[0])),
        };
        Picture { rows: self.size.table(cell) }
    }
}

/// The layout as a position file.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "start")?;
        self.size.write(f, |cell| self.spots[cell].label(|faces| faces.to_string()))?;
        writeln!(f, "goal")?;
        self.size.write(f, |cell| self.goal[cell].label(Faces::as_wanted))
    }
}
