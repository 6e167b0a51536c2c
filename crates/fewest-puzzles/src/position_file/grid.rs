//! Rows of cells, checked to form a rectangle.

use crate::grid::Size;
use crate::text::cells::{Row, Word};
use crate::text::{InputError, counted};

/// Far more than any puzzle has, so that a stray file is refused at once.
const MAX_GRID_CELLS: usize = 1024;

/// A word for each cell of a rectangle, row by row. It has at least one.
#[derive(Clone)]
pub(crate) struct Grid<'a> {
    pub size: Size,
    pub cells: Vec<Word<'a>>,
}

impl<'a> Grid<'a> {
    /// Checks that `rows`, of which there is at least one, all have the same length.
    pub fn new(rows: &[Row<'a>]) -> Result<Self, InputError> {
        let lengths: Vec<_> = rows.iter().map(|row| (row[0].line, row.len())).collect();
        let columns = common_length(&lengths)?;
        if rows.len() * columns > MAX_GRID_CELLS {
            let cause = format!("the grid has over {MAX_GRID_CELLS} cells, walls included");
            return Err(rows[0][0].line_error(cause));
        }
        Ok(Self { size: Size { rows: rows.len(), columns }, cells: rows.concat() })
    }

    /// The grid of this size: either it has the size already, or it is one row of all the cells.
    pub fn with_size(self, size: Size) -> Result<Self, InputError> {
        if self.size == size || (self.size.rows == 1 && self.cells.len() == size.cells()) {
            Ok(Self { size, ..self })
        } else if self.size.rows == 1 {
            let found = counted(self.cells.len() as u64, "cell");
            Err(self.error(0, format!("the line has {found}, and {size} needs {}", size.cells())))
        } else {
            Err(self.error(0, format!("the board is {}, not {size}", self.size)))
        }
    }

    /// The same, for a goal and the size of its start.
    pub fn into_goal_for(self, size: Size) -> Result<Self, InputError> {
        let error = self.error(0, format!("the goal is {}, but the start is {size}", self.size));
        self.with_size(size).map_err(|_| error)
    }

    /// An error on the line that has `cell`.
    pub fn error(&self, cell: usize, cause: impl Into<String>) -> InputError {
        self.cells[cell].line_error(cause)
    }
}

/// The length that all `rows` have, where each is given as its line and its length. If they differ,
/// the commonest length is taken to be the one that was meant.
pub(crate) fn common_length(rows: &[(u64, usize)]) -> Result<usize, InputError> {
    let frequency = |&length: &usize| rows.iter().filter(|row| row.1 == length).count();
    let common = rows.iter().map(|row| row.1).rev().max_by_key(frequency).unwrap_or(0);
    let Some(uneven) = rows.iter().position(|row| row.1 != common) else { return Ok(common) };
    let (line, cells) = (rows[uneven].0, counted(rows[uneven].1 as u64, "cell"));
    Err(InputError::new(line, format!("row {} has {cells}, not {common}", uneven + 1)))
}
