//! A tray with a goal, and a lower bound: each move rolls one cube, and each cube needs some rolls
//! to reach a cell that would take it.

use fewest::{Heuristic, Incremental, Puzzle, Reversible};

use super::goals::{Goals, distances_from};
use super::looks::{Look, Looks};
use super::tray::{Position, Tray};
use crate::grid::{Direction, distances};

pub(super) struct Aim<const WORDS: usize> {
    pub tray: Tray<WORDS>,
    /// By look, then by cell.
    rolls_needed: Vec<u8>,
    hole_distances: Vec<u8>,
    legal: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<const WORDS: usize> {
    position: Position<WORDS>,
    rolls_needed: u32,
}

impl<const WORDS: usize> Aim<WORDS> {
    pub fn new(tray: Tray<WORDS>, looks: &Looks, goals: &Goals) -> Self {
        let (floor, cells) = (&tray.floor, tray.floor.cells.len());
        let homes = goals.cells.iter().flat_map(|(cell, choices)| {
            choices
                .iter()
                .flat_map(|it| &it.looks)
                .map(move |&look| usize::from(look) * cells + cell)
        });
        let neighbours = |node: usize| {
            floor.ways_into(node % cells).map(move |(direction, to)| {
                usize::from(looks.turns[node / cells][direction.opposite() as usize]) * cells + to
            })
        };
        let legal = |cell| floor.ways_into(cell).map(|(direction, _)| 1 << direction as u8).sum();
        Self {
            rolls_needed: distances(looks.count() * cells, homes, neighbours),
            hole_distances: distances_from(floor, goals.hole),
            legal: (0..cells).map(legal).collect(),
            tray,
        }
    }

    pub fn cursor(&self, position: Position<WORDS>) -> Cursor<WORDS> {
        let cubes = (0..self.legal.len()).filter(|&cell| cell != position.hole());
        let rolls_needed = cubes.map(|cell| self.rolls(cell, self.tray.look(position, cell))).sum();
        Cursor { position, rolls_needed }
    }

    #[inline]
    fn rolls(&self, cell: usize, look: Look) -> u32 {
        self.rolls_needed[usize::from(look) * self.legal.len() + cell].into()
    }
}

impl<const WORDS: usize> Incremental for Aim<WORDS> {
    type Cursor = Cursor<WORDS>;

    #[inline]
    fn legal(&self, cursor: &Cursor<WORDS>) -> u32 {
        self.legal[cursor.position.hole()].into()
    }

    #[inline]
    fn make(&self, cursor: &mut Cursor<WORDS>, step: u8) {
        let (hole, step) = (cursor.position.hole(), usize::from(step) % 4);
        let from = self.tray.floor.entrances[hole][step].unwrap_or_default();
        let (position, [before, after]) =
            self.tray.roll(cursor.position, Direction::ALL[step], from);
        let others = cursor.rolls_needed - self.rolls(from.into(), before);
        *cursor = Cursor { position, rolls_needed: others + self.rolls(hole, after) };
    }

    /// The hole has its own way to go, and that also fixes whether the moves are odd or even.
    #[inline]
    fn bound(&self, cursor: &mut Cursor<WORDS>) -> u32 {
        let by_hole = u32::from(self.hole_distances[cursor.position.hole()]);
        by_hole.max(cursor.rolls_needed + ((cursor.rolls_needed ^ by_hole) & 1))
    }

    fn is_goal(&self, _: &Cursor<WORDS>) -> bool {
        true
    }
}

impl<const WORDS: usize> Puzzle for Aim<WORDS> {
    type State = Position<WORDS>;
    type Move = Direction;

    #[inline]
    fn moves(&self, position: &Self::State, visit: impl FnMut(Direction, Self::State)) {
        self.tray.moves(position, visit);
    }
}

impl<const WORDS: usize> Reversible for Aim<WORDS> {
    #[inline]
    fn predecessors(&self, position: &Self::State, visit: impl FnMut(Self::State)) {
        self.tray.predecessors(position, visit);
    }
}

impl<const WORDS: usize> Heuristic for Aim<WORDS> {
    /// It is 0 at the goals, and only there.
    fn lower_bound(&self, &position: &Self::State) -> u32 {
        self.bound(&mut self.cursor(position))
    }
}
