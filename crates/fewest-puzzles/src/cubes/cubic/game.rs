//! Playing a dataset by hand.

use super::{COLOURS, SIDE, Task, Tray, tray};
use crate::cubes::cube::Roll;
use crate::cubes::tray::Position;
use crate::text::quoted;
use crate::{Cell, Game, Picture, Tint};

pub(super) struct Playing {
    tray: Tray,
    task: Task,
    position: Position,
}

impl Playing {
    pub fn new(task: Task) -> Self {
        Self { tray: tray(), task, position: Position::upright(task.start) }
    }

    /// The top colour in upper case, then the front and the side.
    fn cell(&self, cell: usize) -> Cell {
        if cell == self.position.hole() {
            return Cell { label: ".".into(), tint: None };
        }
        let cube = self.position.cube(cell);
        let [top, front, side] = [cube.top(), cube.front(), cube.side()].map(usize::from);
        let letters =
            [COLOURS[top], COLOURS[front].to_ascii_lowercase(), COLOURS[side].to_ascii_lowercase()];
        let tint = [Tint::White, Tint::Red, Tint::Blue][top];
        Cell { label: letters.into_iter().map(char::from).collect(), tint: Some(tint) }
    }
}

impl Game for Playing {
    fn split(&self, text: &str) -> Vec<String> {
        text.chars()
            .filter(|&letter| !letter.is_whitespace() && letter != ',')
            .map(String::from)
            .collect()
    }

    fn play(&mut self, step: &str) -> Result<(), String> {
        let roll = Roll::parse(step).ok_or_else(|| {
            format!("{} is not a move: a cube rolls U, D, L or R", quoted(step.as_bytes()))
        })?;
        let side = ["below", "above", "to the right of", "to the left of"][roll as usize];
        let rolled = self.tray.rolled(self.position, roll);
        self.position = rolled.ok_or_else(|| format!("there is no cube {side} the hole"))?;
        Ok(())
    }

    fn is_solved(&self) -> bool {
        self.task.goal.matches(self.position)
    }

    fn picture(&self) -> Picture {
        let row = |row| (0..SIDE).map(|column| self.cell(row * SIDE + column)).collect();
        Picture { rows: (0..SIDE).map(row).collect() }
    }
}
