//! Rectangles of cells, numbered row by row, and the four directions.

use std::collections::VecDeque;
use std::fmt;

use crate::text::quoted;

/// A direction on a board. `Up` is toward the first row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// For each direction, the index of its opposite.
    pub const INVERSES: [u8; 4] = [1, 0, 3, 2];

    pub fn parse(letter: char) -> Option<Self> {
        Some(Self::ALL["UDLR".find(letter.to_ascii_uppercase())?])
    }

    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The rows and columns of one step.
    pub fn step(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["U", "D", "L", "R"][*self as usize])
    }
}

/// The size of a rectangular board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    /// Reads `ROWSxCOLUMNS`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let side =
            |text: &str| text.trim().parse::<u8>().ok().filter(|&it| it > 0).map(usize::from);
        let sides = text.split_once(['x', 'X', '×', '*']);
        sides
            .and_then(|(rows, columns)| Some(Self { rows: side(rows)?, columns: side(columns)? }))
            .ok_or_else(|| format!("{} is not a size, such as 3x4", quoted(text)))
    }

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The row and column of `cell`, from 0.
    pub fn locate(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    /// The place of `cell`, for a message.
    pub fn place(self, cell: usize) -> String {
        let (row, column) = self.locate(cell);
        format!("row {}, column {}", row + 1, column + 1)
    }

    /// The cell that is so many rows down and columns right of `cell`, if it is on the board.
    pub fn offset(self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let (row, column) = self.locate(cell);
        let row = row.checked_add_signed(down).filter(|&row| row < self.rows)?;
        let column = column.checked_add_signed(right).filter(|&column| column < self.columns)?;
        Some(row * self.columns + column)
    }

    pub fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        self.offset(cell, direction.step())
    }

    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        Direction::ALL.into_iter().filter_map(move |direction| self.neighbour(cell, direction))
    }

    /// The cells that lie in `direction` from `cell`, nearest first.
    pub fn ray(self, cell: usize, direction: Direction) -> impl Iterator<Item = usize> {
        let next = move |&cell: &usize| self.neighbour(cell, direction);
        std::iter::successors(next(&cell), next)
    }

    /// Whether two cells are in one row or one column.
    pub fn are_in_line(self, one: usize, other: usize) -> bool {
        let (one, other) = (self.locate(one), self.locate(other));
        one.0 == other.0 || one.1 == other.1
    }

    /// The cells after `from` as far as `to`, which is in line with it.
    pub fn cells_toward(self, from: usize, to: usize) -> impl Iterator<Item = usize> {
        let stride = if from.abs_diff(to) < self.columns { 1 } else { self.columns };
        let steps = 1..=from.abs_diff(to) / stride;
        steps.map(move |step| if to < from { from - step * stride } else { from + step * stride })
    }

    /// The Manhattan distance between two cells.
    pub fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.locate(from), self.locate(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    /// The rotations and reflections of the rectangle, starting with the one that changes nothing.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        (0..8).map(move |bits| Symmetry {
            size: self,
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    /// The value of the function `cell` for each cell, row by row.
    pub fn table<T>(self, mut cell: impl FnMut(usize) -> T) -> Vec<Vec<T>> {
        let row = |row| (0..self.columns).map(|column| cell(row * self.columns + column)).collect();
        (0..self.rows).map(row).collect()
    }

    /// Writes a line for each row, with the labels of its cells lined up.
    pub fn write(self, f: &mut fmt::Formatter<'_>, label: impl Fn(usize) -> String) -> fmt::Result {
        let rows = self.table(label);
        let width = rows.iter().flatten().map(|label| label.chars().count()).max().unwrap_or(0);
        rows.iter().try_for_each(|row| {
            let cells: Vec<_> = row.iter().map(|label| format!("{label:width$}")).collect();
            writeln!(f, "{}", cells.join(" ").trim_end())
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// A rotation or a reflection of a rectangle. It flips first, and then transposes.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    size: Size,
    pub flips_rows: bool,
    pub flips_columns: bool,
    pub transposes: bool,
}

impl Symmetry {
    /// The size of the rectangle's image.
    pub fn size(self) -> Size {
        let Size { rows, columns } = self.size;
        if self.transposes { Size { rows: columns, columns: rows } } else { self.size }
    }

    /// The cell of the image that `cell` goes to.
    pub fn image(self, cell: usize) -> usize {
        let (row, column) = self.size.locate(cell);
        let row = if self.flips_rows { self.size.rows - 1 - row } else { row };
        let column = if self.flips_columns { self.size.columns - 1 - column } else { column };
        if self.transposes {
            column * self.size.rows + row
        } else {
            row * self.size.columns + column
        }
    }

    /// The image of a grid that has a value in each cell.
    pub fn apply<T: Clone>(self, values: &[T]) -> Vec<T> {
        let mut image = values.to_vec();
        for (cell, value) in values.iter().enumerate() {
            image[self.image(cell)] = value.clone();
        }
        image
    }
}

/// Replaces each value by the index of its first appearance, so that lists which differ only by a
/// renaming become equal.
pub(crate) fn renumbered<T: PartialEq>(values: &[T]) -> Vec<usize> {
    values.iter().map(|value| values.iter().take_while(|&other| other != value).count()).collect()
}

/// Whether it takes an odd number of swaps to put `items` in order.
#[inline]
pub(crate) fn is_odd<T: Ord>(items: &[T]) -> bool {
    let mut is_odd = false;
    for (at, item) in items.iter().enumerate() {
        for earlier in &items[..at] {
            is_odd ^= earlier > item;
        }
    }
    is_odd
}

/// The steps from the nearest of `origins` to each node of a small graph, or `u8::MAX` if there
/// is no path.
pub(crate) fn distances<I: IntoIterator<Item = usize>>(
    nodes: usize,
    origins: impl IntoIterator<Item = usize>,
    neighbours: impl Fn(usize) -> I,
) -> Vec<u8> {
    let mut distances = vec![u8::MAX; nodes];
    let mut queue: VecDeque<_> = origins.into_iter().collect();
    for &origin in &queue {
        distances[origin] = 0;
    }
    while let Some(node) = queue.pop_front() {
        for next in neighbours(node) {
            if distances[next] == u8::MAX {
                distances[next] = (distances[node] + 1).min(u8::MAX - 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

/// The nodes of a small graph that can be reached from `origins`, in rising order.
pub(crate) fn reachable<I: IntoIterator<Item = usize>>(
    nodes: usize,
    origins: impl IntoIterator<Item = usize>,
    neighbours: impl Fn(usize) -> I,
) -> Vec<usize> {
    let distances = distances(nodes, origins, neighbours);
    (0..nodes).filter(|&node| distances[node] != u8::MAX).collect()
}
