//! The pieces on the table, under their own names, and the rules in their plain form.

use std::collections::VecDeque;
use std::fmt;

use super::rules::{Metric, Rules};
use crate::grid::{Direction, Size};
use crate::text::quoted;
use crate::{Cell, Game, Picture, Tint};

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

    /// Whether it is a straight bar that points that way.
    pub fn lies_along(&self, direction: Direction) -> bool {
        let across = |&(down, right): &_| if direction.is_vertical() { right } else { down };
        self.0.len() > 1 && self.0.iter().map(across).all(|offset: isize| offset == 0)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub name: char,
    pub shape: Shape,
    pub anchor: usize,
    /// Where the goal wants its anchor.
    pub home: Option<usize>,
}

/// What stays the same as the pieces move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub size: Size,
    pub walls: Vec<bool>,
    pub rules: Rules,
    pub metric: Metric,
}

impl Frame {
    /// The cells that `shape` covers from `anchor`, with none for each that is a wall or outside.
    pub fn cover(&self, shape: &Shape, anchor: usize) -> impl Iterator<Item = Option<usize>> {
        let (Size { rows, columns }, (row, column)) = (self.size, self.size.locate(anchor));
        shape.0.iter().map(move |&(down, right)| {
            let row = row.checked_add_signed(down).filter(|&row| row < rows)?;
            let column = column.checked_add_signed(right).filter(|&column| column < columns)?;
            Some(row * columns + column).filter(|&cell| !self.walls[cell])
        })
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

    /// The anchor after a step, if the rules and the walls allow it.
    pub fn step(&self, shape: &Shape, anchor: usize, direction: Direction) -> Option<usize> {
        let may = self.rules == Rules::Klotski || shape.lies_along(direction);
        let next = self.size.neighbour(anchor, direction).filter(|_| may)?;
        self.cover(shape, next).all(|cell| cell.is_some()).then_some(next)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub frame: Frame,
    pub pieces: Vec<Piece>,
}

type Leg = (Direction, usize);

impl Board {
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
        let (Piece { shape, anchor, .. }, frame) = (&self.pieces[index], &self.frame);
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
                let slide = |&at: &usize| frame.step(shape, at, direction).filter(is_free);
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
        let legs = legs.iter().map(|(direction, cells)| format!("{direction}{cells}"));
        legs.fold(self.pieces[index].name.into(), |text: String, leg| text + &leg)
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

    /// The piece that `step` moves, and its anchor before and after each cell of the way.
    pub fn follow(&self, step: &str) -> Result<(usize, Vec<usize>), String> {
        let mut letters = step.chars();
        let (Some(name), Some(legs)) = (letters.next(), parse_legs(letters.as_str())) else {
            let step = quoted(step.as_bytes());
            return Err(format!("{step} is not a move: give a piece and its legs, such as BR2"));
        };
        let index = self.pieces.iter().position(|piece| piece.name == name);
        let index = index
            .ok_or_else(|| format!("there is no piece {}", quoted(name.to_string().as_bytes())))?;
        let (Piece { shape, anchor, .. }, frame) = (&self.pieces[index], &self.frame);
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
            at = frame
                .step(shape, at, direction)
                .ok_or_else(|| format!("{name} runs into a wall"))?;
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

    fn label(&self, cell: usize, owner: Option<usize>) -> char {
        owner.map_or(if self.frame.walls[cell] { '#' } else { '.' }, |it| self.pieces[it].name)
    }
}

/// `R2D1`; a leg with no number is one cell.
fn parse_legs(mut text: &str) -> Option<Vec<Leg>> {
    let mut legs = Vec::new();
    while let Some(letter) = text.chars().next() {
        let direction = Direction::parse(letter)?;
        let rest = text[1..].trim_start_matches(|it: char| it.is_ascii_digit());
        let digits = &text[1..text.len() - rest.len()];
        let cells = if digits.is_empty() { 1 } else { digits.parse().ok().filter(|&it| it > 0)? };
        legs.push((direction, cells));
        text = rest;
    }
    (!legs.is_empty()).then_some(legs)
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
        let (start, goal) = (self.owners(|it| Some(it.anchor)), self.owners(|it| it.home));
        let has_goal = goal.iter().any(Option::is_some);
        for (heading, owners) in
            [("start", start)].into_iter().chain(has_goal.then_some(("goal", goal)))
        {
            writeln!(f, "{heading}")?;
            for row in size.table(|cell| self.label(cell, owners[cell])) {
                // Run together, these could be read as a word, or as a whole board on one line.
                let is_spaced = size.rows == 1 || row.iter().any(char::is_ascii_lowercase);
                let cells: Vec<_> = row.into_iter().map(String::from).collect();
                writeln!(f, "{}", cells.join(if is_spaced { " " } else { "" }))?;
            }
        }
        Ok(())
    }
}
