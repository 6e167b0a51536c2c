//! What each mark on a board stands for: an empty cell, a wall, a gate, or pieces.

use super::settings::{EMPTY, GATE, SEPARATE, TARGET, WALL};
use crate::families::blocks::rules::KLOTSKI_BOX;
use crate::families::blocks::setup::Gates;
use crate::grid::{Size, reachable};
use crate::interface::Settings;
use crate::position_file::Grid;
use crate::text::InputError;

/// The characters that people use for an empty cell when they do not use a dot.
const USUAL_EMPTY_MARKS: &str = "_-0@·□一空口〇";
/// Characters that seldom name a piece on a board that has dots too.
const LINE_MARKS: [&str; 3] = ["-", "_", "="];
/// Characters with which some programs draw the two ends of one piece.
const PAIRED_MARKS: [[&str; 2]; 2] = [["<", ">"], ["^", "v"]];

/// All the cells that carry one mark.
pub(super) struct Mark<'a> {
    pub name: &'a str,
    /// In reading order.
    pub cells: Vec<usize>,
    /// The connected sets of those cells, each in reading order.
    pub parts: Vec<Vec<usize>>,
}

impl<'a> Mark<'a> {
    /// The marks of `grid`, in the order in which they first appear.
    pub fn all(grid: &Grid<'a>) -> Vec<Self> {
        let mut marks = Vec::<Self>::new();
        for (cell, word) in grid.cells.iter().enumerate() {
            let mark = match marks.iter().position(|mark| mark.name == word.text) {
                Some(known) => &mut marks[known],
                None => marks.push_mut(Self { name: word.text, cells: vec![], parts: vec![] }),
            };
            mark.cells.push(cell);
            if !mark.parts.iter().any(|part| part.contains(&cell)) {
                mark.parts.push(connected_part(grid, cell));
            }
        }
        marks
    }

    pub fn is_connected(&self) -> bool {
        self.parts.len() == 1
    }

    /// Whether it is a mark that draws lines, and so is seldom the name of a piece.
    pub fn is_line(&self) -> bool {
        LINE_MARKS.contains(&self.name)
    }

    fn is_usual_for_empty(&self) -> bool {
        self.name.chars().all(|character| USUAL_EMPTY_MARKS.contains(character))
    }

    /// What to say if it was meant for one piece, but is not connected.
    pub fn in_two_parts(&self, grid: &Grid, advice: &str) -> InputError {
        let (name, stray) = (self.name, self.parts[1][0]);
        let (one, other) = (grid.size.place(self.cells[0]), grid.size.place(stray));
        grid.error(stray, format!("piece {name} is in two parts, at {one} and at {other}{advice}"))
    }
}

/// The cells that are connected to `first` through cells with the same mark, in reading order.
fn connected_part(grid: &Grid, first: usize) -> Vec<usize> {
    let has_mark = |&cell: &usize| grid.cells[cell].text == grid.cells[first].text;
    reachable(grid.cells.len(), [first], |cell| grid.size.neighbours(cell).filter(has_mark))
}

/// What a cell holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Empty,
    Wall,
    Gate,
    Piece,
}

/// The marks of a start, with the role of each.
pub(super) struct Marks<'a> {
    size: Size,
    all: Vec<Mark<'a>>,
    /// The marks with these roles, besides the dot and `#`.
    empty: Option<&'a str>,
    wall: Option<&'a str>,
    gate: Option<&'a str>,
    /// Whether `x` is a wall only because nothing said otherwise.
    has_default_wall: bool,
}

impl<'a> Marks<'a> {
    pub fn find(
        start: &Grid<'a>,
        settings: &'a Settings,
        warnings: &mut Vec<InputError>,
    ) -> Result<Self, InputError> {
        let named = [EMPTY, WALL, GATE, TARGET, SEPARATE].map(|it| settings.value(it.name));
        let [empty, wall, gate, ..] = named;
        for mark in named.iter().flatten() {
            if named.iter().filter(|&other| *other == Some(mark)).count() > 1 {
                return Err(start.error(0, format!("two settings give a meaning to {mark}")));
            }
        }
        let unless_named = |mark| Some(mark).filter(|_| !named.contains(&Some(mark)));
        let mut marks = Self {
            size: start.size,
            all: Mark::all(start),
            empty: empty.or(unless_named("o")),
            wall: wall.or(unless_named("x")),
            gate,
            has_default_wall: wall.is_none() && unless_named("x").is_some(),
        };
        let mut warn = |warning| warnings.push(start.error(0, warning));
        if empty.is_none() {
            let unnamed: Vec<_> =
                marks.pieces().filter(|it| !named.contains(&Some(it.name))).collect();
            let inferred = marks.infer_empty(&unnamed).map_err(|cause| start.error(0, cause))?;
            if let Some((mark, is_certain)) = inferred {
                if !is_certain {
                    warn(format!(
                        "{mark} was taken for the empty cells; give --empty if it is not"
                    ));
                }
                marks.empty = Some(mark);
            }
            if marks.empty == Some("o") && marks.get("o").is_some() && marks.get(".").is_some() {
                warn("both . and o were read as empty; if o is a piece, give --empty .".into());
            }
        } else if marks.cells_with(Role::Empty).is_empty() && empty != Some(".") {
            return Err(start.error(0, "no cell has the mark that --empty names"));
        }
        if marks.default_wall().is_some_and(Mark::is_connected) && marks.get("w").is_some() {
            warn("x was read as a wall; if it is a piece, give --wall '#'".into());
        }
        // Where only `o` is empty, it may well be the piece after `n`.
        let has_only_o = marks.empty == Some("o") && marks.get(".").is_none();
        let is_unexplained = |mark: &&Mark| {
            (mark.is_line() || (has_only_o && mark.is_usual_for_empty()))
                && empty.is_none()
                && !named.contains(&Some(mark.name))
        };
        if let Some(Mark { name, .. }) = marks.pieces().find(is_unexplained) {
            warn(format!(
                "{name} was read as a piece; give --gate {name} if only the target may cross it, \
                --empty {name} if it is empty, or --wall {name}"
            ));
        }
        for [one, other] in PAIRED_MARKS {
            if marks.get(one).is_some() && marks.get(other).is_some() {
                warn(format!(
                    "{one} and {other} were read as different pieces; if they are the two ends of \
                    one, give each piece a mark of its own"
                ));
            }
        }
        Ok(marks)
    }

    /// The mark of the empty cells, if it is not the default, and whether no other is likely.
    fn infer_empty(&self, unnamed: &[&Mark<'a>]) -> Result<Option<(&'a str, bool)>, &'static str> {
        if !self.cells_with(Role::Empty).is_empty() {
            // With no dots, a scattered `_` shows that `o` is the name of a piece.
            let has_dots = self.all.iter().any(|mark| is_dots(mark.name));
            let scattered =
                unnamed.iter().find(|mark| mark.is_usual_for_empty() && !mark.is_connected());
            let is_o_a_piece = !has_dots && self.get("o").is_some_and(Mark::is_connected);
            return Ok(scattered.filter(|_| is_o_a_piece).map(|mark| (mark.name, true)));
        }
        let is_box = self.size == KLOTSKI_BOX;
        let mut candidates: Vec<_> =
            unnamed.iter().copied().filter(|it| it.is_usual_for_empty()).collect();
        let is_certain = matches!(candidates[..], [only] if !is_box || only.cells.len() == 2);
        if candidates.is_empty() {
            let stands_out = |mark: &&Mark| {
                let is_symbol = !mark.name.chars().any(char::is_alphanumeric);
                (is_symbol || !mark.is_connected()) && (!is_box || mark.cells.len() == 2)
            };
            candidates = unnamed.iter().copied().filter(stands_out).collect();
        }
        // Among several, prefer more than one cell, then Klotski's two, then scattered cells.
        let evidence = |mark: &Mark| {
            (mark.cells.len() > 1, is_box && mark.cells.len() == 2, !mark.is_connected())
        };
        let best = candidates.iter().map(|mark| evidence(mark)).max();
        candidates.retain(|mark| Some(evidence(mark)) == best);
        match candidates[..] {
            [only] => Ok(Some((only.name, is_certain))),
            _ => Err(
                "no cell is clearly empty: write . in the empty cells, or give their mark with --empty",
            ),
        }
    }

    pub fn role(&self, mark: &str) -> Role {
        if is_dots(mark) || self.empty == Some(mark) {
            Role::Empty
        } else if self.gate == Some(mark) {
            Role::Gate
        } else if mark.bytes().all(|byte| byte == b'#') || self.wall == Some(mark) {
            Role::Wall
        } else {
            Role::Piece
        }
    }

    /// Whether the board is in the standard notation, which the parent module describes.
    pub fn is_standard(&self) -> bool {
        (self.get(".").is_some() || (self.empty == Some("o") && self.get("o").is_some()))
            && self.all.iter().all(|mark| mark.name.chars().count() == 1)
            && self.pieces().all(Mark::is_connected)
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Mark<'a>> {
        self.all.iter().filter(|mark| self.role(mark.name) == Role::Piece)
    }

    /// The cells marked `x`, if nothing said that they are walls.
    pub fn default_wall(&self) -> Option<&Mark<'a>> {
        self.get("x").filter(|_| self.has_default_wall)
    }

    pub fn walls(&self) -> Vec<bool> {
        let mut walls = vec![false; self.size.cells()];
        for cell in self.cells_with(Role::Wall) {
            walls[cell] = true;
        }
        walls
    }

    pub fn gates(&self) -> Option<Gates> {
        Some(Gates { mark: self.gate?.into(), cells: self.cells_with(Role::Gate) })
    }

    fn get(&self, name: &str) -> Option<&Mark<'a>> {
        self.all.iter().find(|mark| mark.name == name)
    }

    fn cells_with(&self, role: Role) -> Vec<usize> {
        let marks = self.all.iter().filter(|mark| self.role(mark.name) == role);
        marks.flat_map(|mark| mark.cells.iter().copied()).collect()
    }
}

fn is_dots(mark: &str) -> bool {
    mark.bytes().all(|byte| byte == b'.')
}
