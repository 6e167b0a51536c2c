//! A position as players see it, with the rules written plainly rather than for speed.

use std::fmt;

use super::faces::Faces;
use super::moves;
use super::orientation::OrientationClasses;
use super::tray::{Floor, State, Tray};
use crate::grid::Size;
use crate::interface::{Cell, Game, Picture, Tint};

/// What one cell of a tray holds, or what a goal wants it to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Wall,
    Hole,
    Cube(Faces),
}

impl Content {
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

/// A tray and its goal, each row by row. They have the same walls, and the same number of holes.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub size: Size,
    pub contents: Vec<Content>,
    pub goal: Vec<Content>,
}

pub(super) fn count_holes(contents: &[Content]) -> usize {
    contents.iter().filter(|&&cell| cell == Content::Hole).count()
}

/// The cell of the first hole.
pub(super) fn hole_of(contents: &[Content]) -> usize {
    contents.iter().position(|&cell| cell == Content::Hole).expect("a checked tray has a hole")
}

impl Layout {
    pub fn floor(&self) -> Floor {
        Floor::new(self.size, |cell| self.contents[cell] == Content::Wall)
    }

    /// The orientation classes of the cubes, told apart by their labels alone.
    pub fn classes(&self) -> OrientationClasses {
        OrientationClasses::of(self.contents.iter().filter_map(|content| content.cube()))
    }

    /// The orientation classes that the goal can tell apart.
    pub fn classes_for_goal(&self) -> OrientationClasses {
        let wanted: Vec<_> = self.goal.iter().filter_map(|content| content.cube()).collect();
        self.classes().merged_for_goal(&wanted)
    }

    pub fn has_several_holes(&self) -> bool {
        count_holes(&self.contents) > 1
    }

    /// The cubes as a state of `tray`.
    pub fn pack<const WORDS: usize>(&self, tray: &Tray<WORDS>) -> State<WORDS> {
        let contents = tray.floor.of(&self.contents);
        let class = |cell: usize| Some((cell, tray.classes.class_of(contents[cell].cube()?)));
        tray.state(hole_of(&contents), (0..contents.len()).filter_map(class))
    }

    /// A layout with the same walls and goal, and with the cubes of `state`.
    pub fn unpack<const WORDS: usize>(&self, state: State<WORDS>, tray: &Tray<WORDS>) -> Self {
        let mut contents = self.contents.clone();
        for (nth, &cell) in tray.floor.cells.iter().enumerate() {
            let cube = tray.classes.representatives[usize::from(tray.class_at(state, nth))];
            contents[cell] = if nth == state.hole() { Content::Hole } else { Content::Cube(cube) };
        }
        Self { contents, ..self.clone() }
    }
}

impl Game for Layout {
    fn split(&self, text: &str) -> Vec<String> {
        moves::split(text)
    }

    fn play(&mut self, step: &str) -> Result<(), String> {
        let (from, direction) = self.parse_move(step)?;
        let cube = std::mem::replace(&mut self.contents[from], Content::Hole).cube();
        if let Some((cube, hole)) = cube.zip(self.size.neighbour(from, direction)) {
            self.contents[hole] = Content::Cube(cube.rolled(direction));
        }
        Ok(())
    }

    fn is_solved(&self) -> bool {
        self.contents.iter().zip(&self.goal).all(|pair| match pair {
            (Content::Cube(faces), Content::Cube(wanted)) => faces.shows(*wanted),
            (content, wanted) => content == wanted,
        })
    }

    fn picture(&self) -> Picture {
        let cell = |cell: usize| Cell {
            label: self.contents[cell].label(|faces| faces.to_string()),
            tint: self.contents[cell].cube().map(|faces| Tint::of_label(faces.0[0])),
        };
        Picture { rows: self.size.table(cell) }
    }
}

/// The layout as a position file.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "start")?;
        self.size.write(f, |cell| self.contents[cell].label(|faces| faces.to_string()))?;
        writeln!(f, "goal")?;
        self.size.write(f, |cell| self.goal[cell].label(Faces::as_wanted))
    }
}
