//! The labels on the faces of a cube, and the labels that a goal asks for.

use std::fmt;

use crate::grid::{Direction, Symmetry};
use crate::text::quoted;

/// The labels of a cube as it lies, in the order top, front, right, bottom, back, left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Faces(pub [char; 6]);

/// The label that matches any other in a goal.
pub(super) const ANY: char = '?';

impl Faces {
    /// Reads a cube of the start: six labels, or three if opposite faces are the same.
    pub fn parse(text: &str) -> Result<Self, String> {
        let labels: Vec<_> = text.chars().collect();
        let word = quoted(text);
        if labels.contains(&ANY) {
            Err(format!("{word} has a `?`, which only a goal may"))
        } else if ![3, 6].contains(&labels.len()) {
            Err(format!("{word} is not a cube: give six labels, or three if opposite faces match"))
        } else {
            Self::checked(std::array::from_fn(|face| labels[face % labels.len()]), &word)
        }
    }

    /// Reads a cube of a goal: the labels of the first few faces. The other faces may show
    /// anything.
    pub fn parse_wanted(text: &str) -> Result<Self, String> {
        let mut labels = text.chars();
        let word = quoted(text);
        let faces = [(); 6].map(|()| labels.next().unwrap_or(ANY));
        match labels.next() {
            None => Self::checked(faces, &word),
            Some(_) => Err(format!("{word} has more labels than a cube has faces")),
        }
    }

    fn checked(faces: [char; 6], word: &str) -> Result<Self, String> {
        if faces.into_iter().all(crate::text::is_label) {
            Ok(Self(faces))
        } else {
            Err(format!("{word} has a character that cannot be a label"))
        }
    }

    /// The cube after it tips over one edge in `direction`.
    pub fn rolled(self, direction: Direction) -> Self {
        let sources = match direction {
            Direction::Up => [1, 3, 2, 4, 0, 5],
            Direction::Down => [4, 0, 2, 1, 3, 5],
            Direction::Left => [2, 1, 3, 5, 4, 0],
            Direction::Right => [5, 1, 0, 2, 4, 3],
        };
        Self(sources.map(|face| self.0[face]))
    }

    /// The cube as it appears when the tray is turned or reflected.
    pub fn image(self, symmetry: Symmetry) -> Self {
        let [top, mut front, mut right, bottom, mut back, mut left] = self.0;
        if symmetry.flips_rows {
            std::mem::swap(&mut front, &mut back);
        }
        if symmetry.flips_columns {
            std::mem::swap(&mut right, &mut left);
        }
        if symmetry.transposes {
            Self([top, right, front, bottom, left, back])
        } else {
            Self([top, front, right, bottom, back, left])
        }
    }

    /// Whether the cube has every label that a cell of a goal asks for.
    pub fn shows(self, wanted: Self) -> bool {
        self.0.into_iter().zip(wanted.0).all(|(label, wanted)| wanted == ANY || wanted == label)
    }

    /// The text for this cube in a goal, which leaves out any `?` at the end.
    pub fn as_wanted(self) -> String {
        let labels = self.0.iter().rposition(|&label| label != ANY).map_or(1, |last| last + 1);
        // A `.` or a `#` alone would be read as the hole or a wall.
        let min_labels = if matches!(self.0[0], '.' | '#') { 2 } else { 1 };
        self.0[..labels.max(min_labels)].iter().collect()
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = if self.0[..3] == self.0[3..] { &self.0[..3] } else { &self.0 };
        f.write_str(&labels.iter().collect::<String>())
    }
}
