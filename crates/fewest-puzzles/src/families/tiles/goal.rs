//! The standard goals, which a user can ask for by name.

use super::board::BLANK;
use crate::grid::{Direction, Size};
use crate::text::choose;

/// An order of the tiles that fits a board of any size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    BlankLast,
    BlankFirst,
    /// The numbers spiral inward, clockwise, to the blank.
    Snail,
}

impl Goal {
    pub const ALL: [Self; 3] = [Self::BlankLast, Self::BlankFirst, Self::Snail];

    pub fn name(self) -> &'static str {
        ["blank-last", "blank-first", "snail"][self as usize]
    }

    pub fn parse(name: &str) -> Result<Self, String> {
        choose(name, &Self::ALL, Self::name, "a goal")
    }

    /// The tile in each cell.
    pub fn tiles(self, size: Size) -> Vec<u8> {
        let numbers = (1..size.cells()).map(|tile| tile as u8);
        match self {
            Self::BlankLast => numbers.chain([BLANK]).collect(),
            Self::BlankFirst => [BLANK].into_iter().chain(numbers).collect(),
            Self::Snail => {
                let mut tiles = vec![BLANK; size.cells()];
                let mut directions = CLOCKWISE;
                let mut cell = 0;
                for tile in numbers {
                    tiles[cell] = tile;
                    let free = |step| size.neighbour(cell, step).filter(|&at| tiles[at] == BLANK);
                    if free(directions[0]).is_none() {
                        directions.rotate_left(1);
                    }
                    cell = free(directions[0]).expect("a spiral goes on until the board is full");
                }
                tiles
            }
        }
    }
}

const CLOCKWISE: [Direction; 4] =
    [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
