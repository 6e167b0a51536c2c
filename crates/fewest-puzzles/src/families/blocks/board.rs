//! The pieces on the table, under their own names, and the rules in their plain form.

use std::collections::VecDeque;
use std::fmt;

use super::moves::{Leg, format_move, parse_legs};
use super::rules::{Metric, Rules};
use crate::grid::{Direction, Size};
use crate::interface::Cell;
use crate::interface::Game;
use crate::interface::Picture;
use crate::interface::Tint;
use crate::text::quoted;

/// The rows and columns from a piece's *anchor*, its first cell in reading order, to each cell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape(pub Vec<(isize, isize)>);

impl Shape {
    /// The shape of `cells`, which are in reading order.
    pub fn of(cells: &[usize], size: Size) -> Self {
        let (top, first) = size.locate(cells[0]);
        let offset = |&cell| {
            let (row, column) = size.locate(cell);
            ((row - top).cast_signed(), column.wrapping_sub(first).cast_signed())
        };
        Self(cells.iter().map(offset).collect())
    }

    pub fn rectangle(rows: usize, columns: usize) -> Self {
        let size = Size { rows, columns };
        Self::of(&(0..size.cells()).collect::<Vec<_>>(), size)
    }

    /// The cells that it covers from `anchor`, with none for each that is outside the board.
    pub fn cells(&self, anchor: usize, size: Size) -> impl Iterator<Item = Option<usize>> {
        let (row, column) = size.locate(anchor);
        self.0.iter().map(move |&(down, right)| {
            let row = row.checked_add_signed(down).filter(|&row| row < size.rows)?;
            let column = column.checked_add_signed(right).filter(|&it| it < size.columns)?;
            Some(row * size.columns + column)
        })
    }

    /// Whether it is a straight bar of two cells or more, as a car is.
    pub fn is_bar(&self) -> bool {
        self.lies_along(Direction::Right) || self.lies_along(Direction::Down)
    }

    /// Whether it is a straight bar that points that way.
    pub fn lies_along(&self, direction: Direction) -> bool {
        let across = |&(down, right): &_| if direction.is_vertical() { right } else { down };
        self.0.len() > 1 && self.0.iter().map(across).all(|offset: isize| offset == 0)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub name: String,
    pub shape: Shape,
    pub anchor: usize,
    /// Where the goal wants its anchor.
    pub home: Option<usize>,
}

/// The cells that only the target may enter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Gates {
    /// What a position file shows in them.
    pub mark: String,
    pub cells: Vec<usize>,
}

/// What stays the same as the pieces move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub size: Size,
    pub walls: Vec<bool>,
    pub gates: Option<Gates>,
    pub rules: Rules,
    pub metric: Metric,
}

impl Frame {
    /// The cells that `shape` covers from `anchor`, with none for each that is a wall or outside.
    pub fn cover(&self, shape: &Shape, anchor: usize) -> impl Iterator<Item = Option<usize>> {
        shape.cells(anchor, self.size).map(|cell| cell.filter(|&cell| !self.walls[cell]))
    }

    pub fn is_gate(&self, cell: usize) -> bool {
        self.gates.as_ref().is_some_and(|gates| gates.cells.contains(&cell))
    }

    pub fn is_on_gate(&self, shape: &Shape, anchor: usize) -> bool {
        self.gates.is_some() && self.cover(shape, anchor).flatten().any(|cell| self.is_gate(cell))
    }

    /// Whether the walls and gates let a piece stand at `anchor`.
    pub fn fits(&self, shape: &Shape, is_target: bool, anchor: usize) -> bool {
        self.cover(shape, anchor).all(|cell| cell.is_some())
            && (is_target || !self.is_on_gate(shape, anchor))
    }

    /// The row or column that the rules keep a piece in; 0 for all, if they keep it in none.
    pub fn lane(&self, shape: &Shape, anchor: usize) -> usize {
        let (row, column) = self.size.locate(anchor);
        match self.rules {
            Rules::Klotski => 0,
            Rules::RushHour if shape.lies_along(Direction::Right) => row,
            Rules::RushHour => column,
        }
    }

    /// The anchor after a step, if the rules, the walls and the gates allow it.
    pub fn step(
        &self,
        shape: &Shape,
        is_target: bool,
        anchor: usize,
        direction: Direction,
    ) -> Option<usize> {
        let may = self.rules == Rules::Klotski || shape.lies_along(direction);
        self.size.neighbour(anchor, direction).filter(|&it| may && self.fits(shape, is_target, it))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub frame: Frame,
    pub pieces: Vec<Piece>,
}

impl Board {
    /// The piece that the goal names, if it names just one.
    pub fn target(&self) -> Option<&Piece> {
        let mut named = self.pieces.iter().filter(|piece| piece.home.is_some());
        named.next().filter(|_| named.next().is_none())
    }

    /// The piece in each cell, where `anchor` gives it a place.
    pub fn owners(&self, anchor: impl Fn(&Piece) -> Option<usize>) -> Vec<Option<usize>> {
        let mut owners = vec![None; self.frame.size.cells()];
        for (index, piece) in self.pieces.iter().enumerate() {
            let cells = anchor(piece).into_iter().flat_map(|at| self.frame.cover(&piece.shape, at));
            cells.flatten().for_each(|cell| owners[cell] = Some(index));
        }
        owners
    }

    /// Every place that a piece can reach in one move, with the legs of a short way there.
    fn routes(&self, index: usize) -> Vec<(usize, Vec<Leg>)> {
        let (Piece { shape, anchor, home, .. }, frame) = (&self.pieces[index], &self.frame);
        let owners = self.owners(|piece| Some(piece.anchor));
        let is_free = |&anchor: &usize| {
            frame
                .cover(shape, anchor)
                .flatten()
                .all(|cell| owners[cell].is_none_or(|it| it == index))
        };
        let (mut routes, mut queue) =
            (Vec::<(_, Vec<Leg>)>::new(), VecDeque::from([(*anchor, vec![])]));
        while let Some((from, legs)) = queue.pop_front() {
            for direction in Direction::ALL {
                let slide =
                    |&at: &usize| frame.step(shape, home.is_some(), at, direction).filter(is_free);
                let reach = if frame.metric == Metric::Cell { 1 } else { usize::MAX };
                for (cells, to) in (1..).zip(std::iter::successors(slide(&from), slide).take(reach))
                {
                    if to != *anchor && routes.iter().all(|route| route.0 != to) {
                        routes.push((to, [&legs[..], &[(direction, cells)]].concat()));
                        queue.extend(
                            routes.last().filter(|_| frame.metric == Metric::Path).cloned(),
                        );
                    }
                }
            }
        }
        routes
    }

    fn spell(&self, index: usize, legs: &[Leg]) -> String {
        format_move(&self.pieces[index].name, legs)
    }

    pub fn moves(&self) -> Vec<String> {
        let of_piece = |at| self.routes(at).into_iter().map(move |(_, legs)| self.spell(at, &legs));
        (0..self.pieces.len()).flat_map(of_piece).collect()
    }

    /// Makes a legal move, given by its piece's anchors, and returns it as a player would write it.
    pub fn shift(&mut self, from: usize, to: usize) -> String {
        let index = self.pieces.iter().position(|piece| piece.anchor == from);
        let index = index.expect("a search moves only pieces that are there");
        let route = self.routes(index).into_iter().find(|route| route.0 == to);
        self.pieces[index].anchor = to;
        self.spell(index, &route.expect("a search makes only legal moves").1)
    }

    /// The piece that `step` names, and its legs. Where several names fit, the longest is meant.
    fn parse_move(&self, step: &str) -> Result<(usize, Vec<Leg>), String> {
        let legs = |(index, piece): (usize, &Piece)| {
            Some((index, parse_legs(step.strip_prefix(&piece.name)?)?))
        };
        let readings = self.pieces.iter().enumerate().filter_map(legs);
        readings.max_by_key(|&(index, _)| self.pieces[index].name.len()).ok_or_else(|| {
            let mut splits = step.char_indices().skip(1).map(|(at, _)| step.split_at(at));
            match splits.find(|(_, legs)| parse_legs(legs).is_some()) {
                Some((name, _)) => format!("there is no piece {}", quoted(name.as_bytes())),
                None => format!(
                    "{} is not a move: give a piece and its legs, such as BR2",
                    quoted(step.as_bytes())
                ),
            }
        })
    }

    /// The piece that `step` moves, and its anchor before and after each cell of the way.
    pub fn follow(&self, step: &str) -> Result<(usize, Vec<usize>), String> {
        let (index, legs) = self.parse_move(step)?;
        let (Piece { name, shape, anchor, home }, frame) = (&self.pieces[index], &self.frame);
        match (frame.metric, &legs[..]) {
            (Metric::Path, _) | (Metric::Cell, [(_, 1)]) | (Metric::Slide, [_]) => {}
            (Metric::Cell, _) => return Err("in the cell metric a move is one cell".into()),
            (Metric::Slide, _) => return Err("in the slide metric a move is one line".into()),
        }
        let (owners, mut at) = (self.owners(|piece| Some(piece.anchor)), *anchor);
        let mut anchors = vec![at];
        for direction in legs.into_iter().flat_map(|(it, cells)| std::iter::repeat_n(it, cells)) {
            if frame.rules == Rules::RushHour && !shape.lies_along(direction) {
                return Err(format!("{name} moves only along its length"));
            }
            at = frame.step(shape, home.is_some(), at, direction).ok_or_else(|| {
                format!(
                    "{name} runs into a wall{}",
                    if frame.gates.is_some() { " or a gate" } else { "" }
                )
            })?;
            anchors.push(at);
            let mut covered = frame.cover(shape, at).filter_map(|cell| owners[cell?]);
            if let Some(other) = covered.find(|&other| other != index) {
                return Err(format!("{name} runs into {}", self.pieces[other].name));
            }
        }
        if at == *anchor {
            return Err(format!("{name} ends where it began"));
        }
        Ok((index, anchors))
    }

    fn label(&self, cell: usize, owner: Option<usize>) -> &str {
        match (owner, &self.frame.gates) {
            (Some(piece), _) => &self.pieces[piece].name,
            (None, Some(gates)) if gates.cells.contains(&cell) => &gates.mark,
            (None, _) if self.frame.walls[cell] => "#",
            (None, _) => ".",
        }
    }

    /// Writes the settings without which its marks would be read back as something else.
    fn write_notation(&self, f: &mut fmt::Formatter<'_>, has_long_names: bool) -> fmt::Result {
        let has_piece = |name| self.pieces.iter().any(|piece| piece.name == name);
        let owners = self.owners(|piece| Some(piece.anchor));
        if has_piece("o") || (0..owners.len()).all(|cell| self.label(cell, owners[cell]) != ".") {
            writeln!(f, "empty .")?;
        }
        if has_piece("x") {
            writeln!(f, "wall #")?;
        }
        if let Some(gates) = &self.frame.gates {
            writeln!(f, "gate {}", gates.mark)?;
        }
        if has_long_names {
            writeln!(f, "size {}", self.frame.size)?;
        }
        Ok(())
    }
}

impl Game for Board {
    fn play(&mut self, step: &str) -> Result<(), String> {
        let (index, anchors) = self.follow(step)?;
        self.pieces[index].anchor = anchors[anchors.len() - 1];
        Ok(())
    }

    fn is_solved(&self) -> bool {
        self.pieces.iter().all(|piece| piece.home.is_none_or(|home| home == piece.anchor))
    }

    fn picture(&self) -> Picture {
        const TINTS: [Tint; 4] = [Tint::Blue, Tint::Green, Tint::Yellow, Tint::White];
        let tint = |at: usize| self.pieces[at].home.map_or(TINTS[at % TINTS.len()], |_| Tint::Red);
        let owners = self.owners(|piece| Some(piece.anchor));
        let cell = |cell: usize| Cell {
            label: self.label(cell, owners[cell]).into(),
            tint: owners[cell].map(tint),
        };
        Picture { rows: self.frame.size.table(cell) }
    }
}

/// The board as a position file.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Frame { size, rules, metric, .. } = self.frame;
        writeln!(f, "rules {}\nmetric {}", rules.name(), metric.name())?;
        let marks = self.pieces.iter().map(|piece| &piece.name);
        let mut marks = marks.chain(self.frame.gates.as_ref().map(|gates| &gates.mark));
        let has_long_names = marks.any(|mark| mark.chars().count() > 1);
        self.write_notation(f, has_long_names)?;
        let mut write_grid = |heading, owners: Vec<Option<usize>>| {
            writeln!(f, "{heading}")?;
            if has_long_names {
                return size.write(f, |cell| self.label(cell, owners[cell]).into());
            }
            for row in size.table(|cell| self.label(cell, owners[cell])) {
                // Run together, these could be read as a word, or as a whole board on one line.
                let has_lower_case = row.concat().contains(|it: char| it.is_ascii_lowercase());
                writeln!(
                    f,
                    "{}",
                    row.join(if size.rows == 1 || has_lower_case { " " } else { "" })
                )?;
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
