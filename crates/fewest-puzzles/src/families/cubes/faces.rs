//! The labels on a cube, and what a goal wants of them.

use std::fmt;

use crate::grid::Direction;
use crate::text::quoted;

/// Top, front, right, bottom, back, left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Faces(pub [char; 6]);

/// The label that matches any other in a goal.
pub(super) const ANY: char = '?';

impl Faces {
    /// Six labels, or three that the opposite faces share.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (labels, word) = (text.chars().collect::<Vec<_>>(), quoted(text.as_bytes()));
        if labels.contains(&ANY) {
            Err(format!("{word} has a `?`, which only a goal may"))
        } else if ![3, 6].contains(&labels.len()) {
            Err(format!("{word} is not a cube: give six labels, or three if opposite faces match"))
        } else {
            Self::checked(std::array::from_fn(|face| labels[face % labels.len()]), &word)
        }
    }

    /// The labels of the first few faces.
    pub fn parse_wanted(text: &str) -> Result<Self, String> {
        let (mut labels, word) = (text.chars(), quoted(text.as_bytes()));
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

    pub fn rolled(self, direction: Direction) -> Self {
        let sources = match direction {
            Direction::Up => [1, 3, 2, 4, 0, 5],
            Direction::Down => [4, 0, 2, 1, 3, 5],
            Direction::Left => [2, 1, 3, 5, 4, 0],
            Direction::Right => [5, 1, 0, 2, 4, 3],
        };
        Self(sources.map(|face| self.0[face]))
    }

    pub fn shows(self, wanted: Self) -> bool {
        self.0.into_iter().zip(wanted.0).all(|(label, wanted)| wanted == ANY || wanted == label)
    }

    /// As a goal's cell is written.
    pub fn as_wanted(self) -> String {
        let labels = self.0.iter().rposition(|&label| label != ANY).map_or(1, |last| last + 1);
        // Alone, these would be the hole or a wall.
        self.0[..labels.max(1 + usize::from(matches!(self.0[0], '.' | '#')))].iter().collect()
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = if self.0[..3] == self.0[3..] { &self.0[..3] } else { &self.0 };
        f.write_str(&labels.iter().collect::<String>())
    }
}
