//! One cube, with opposite faces alike, and the ways it rolls.

use std::fmt;

/// The direction in which a cube rolls. `Up` is toward the back of the tray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Roll {
    Up,
    Down,
    Left,
    Right,
}

impl Roll {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|roll| roll.to_string().eq_ignore_ascii_case(text))
    }

    /// The rows and columns that the cube travels.
    pub fn step(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["U", "D", "L", "R"][*self as usize])
    }
}

/// One of a cube's three colours, as 0, 1 or 2.
pub(crate) type Colour = u8;

/// One of six orientations: the top colour, and whether the front and side colours follow it in
/// their usual cyclic order (even) or against it (odd).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cube(u8);

impl Cube {
    pub const BITS: usize = 3;

    pub const fn new(top: Colour, odd: bool) -> Self {
        Self(top * 2 + odd as u8)
    }

    pub fn from_code(code: u8) -> Self {
        Self(code)
    }

    /// From 0 to 5.
    pub fn code(self) -> u8 {
        self.0
    }

    pub const fn top(self) -> Colour {
        self.0 / 2
    }

    pub const fn is_odd(self) -> bool {
        self.0 % 2 == 1
    }

    pub const fn front(self) -> Colour {
        (self.top() + 1 + self.is_odd() as u8) % 3
    }

    pub const fn side(self) -> Colour {
        3 - self.top() - self.front()
    }

    /// A roll swaps the top with the front or the side, and any swap changes the parity.
    pub fn rolled(self, roll: Roll) -> Self {
        let top = if matches!(roll, Roll::Up | Roll::Down) { self.front() } else { self.side() };
        Self::new(top, !self.is_odd())
    }
}
