//! Shows a board as a picture, or as a position file that reads back as the same board.

use std::fmt;

use super::board::Board;
use super::setup::Setup;
use crate::interface::{Cell, Picture, Tint};

impl Board {
    /// The board in colour. The pieces that can fill a place in the goal are red.
    pub fn draw(&self) -> Picture {
        const TINTS: [Tint; 4] = [Tint::Blue, Tint::Green, Tint::Yellow, Tint::White];
        let tint = |at: usize| {
            let is_wanted = self.homes_for(&self.pieces[at]).next().is_some();
            if is_wanted { Tint::Red } else { TINTS[at % TINTS.len()] }
        };
        let owners = self.owners(|piece| Some(piece.anchor));
        let cell = |cell: usize| Cell {
            label: self.label(cell, owners[cell]).into(),
            tint: owners[cell].map(tint),
        };
        Picture { rows: self.setup.size.table(cell) }
    }

    /// The mark that stands in `cell`, given the piece that covers it.
    fn label(&self, cell: usize, owner: Option<usize>) -> &str {
        match (owner, &self.setup.gates) {
            (Some(piece), _) => &self.pieces[piece].name,
            (None, Some(gates)) if gates.cells.contains(&cell) => &gates.mark,
            (None, _) if self.setup.walls[cell] => "#",
            (None, _) => ".",
        }
    }

    /// Writes the settings without which the board's marks would be read back as something else.
    fn write_notation(&self, f: &mut fmt::Formatter<'_>, has_long_names: bool) -> fmt::Result {
        let has_piece = |name| self.pieces.iter().any(|piece| piece.name == name);
        let owners = self.owners(|piece| Some(piece.anchor));
        if has_piece("o") || (0..owners.len()).all(|cell| self.label(cell, owners[cell]) != ".") {
            writeln!(f, "empty .")?;
        }
        if has_piece("x") {
            writeln!(f, "wall #")?;
        }
        if let Some(gates) = &self.setup.gates {
            writeln!(f, "gate {}", gates.mark)?;
        }
        if self.setup.is_interchangeable {
            writeln!(f, "interchangeable")?;
        }
        if has_long_names {
            writeln!(f, "size {}", self.setup.size)?;
        }
        Ok(())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup { size, rules, metric, .. } = self.setup;
        writeln!(f, "rules {}\nmetric {}", rules.name(), metric.name())?;
        let marks = self.pieces.iter().map(|piece| &piece.name);
        let mut marks = marks.chain(self.setup.gates.as_ref().map(|gates| &gates.mark));
        let has_long_names = marks.any(|mark| mark.chars().count() > 1);
        self.write_notation(f, has_long_names)?;
        let mut write_grid = |heading, owners: Vec<Option<usize>>| {
            writeln!(f, "{heading}")?;
            if has_long_names {
                return size.write(f, |cell| self.label(cell, owners[cell]).into());
            }
            for row in size.table(|cell| self.label(cell, owners[cell])) {
                // Without spaces, lower case could be read as a word, and one row as a whole board.
                let has_lower_case = row.concat().contains(|mark: char| mark.is_ascii_lowercase());
                let has_gates = self.setup.gates.is_some();
                let separator =
                    if size.rows == 1 || has_lower_case || has_gates { " " } else { "" };
                writeln!(f, "{}", row.join(separator))?;
            }
            Ok(())
        };
        write_grid("start", self.owners(|piece| Some(piece.anchor)))?;
        if self.pieces.iter().any(|piece| piece.home.is_some()) {
            write_grid("goal", self.owners(|piece| piece.home))?;
        }
        Ok(())
    }
}
