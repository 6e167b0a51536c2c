//! The rules in their plain form: listing, checking and making the moves of a board.

use std::collections::VecDeque;

use super::board::{Board, SlidingPiece};
use super::notation::{Leg, format_move, parse_legs};
use super::rules::{Metric, Rules};
use crate::grid::Direction;
use crate::interface::{Game, Picture};
use crate::text::quoted;

impl Board {
    /// Every anchor that piece `index` can reach in one move, with the fewest legs that lead there.
    fn destinations(&self, index: usize) -> Vec<(usize, Vec<Leg>)> {
        let SlidingPiece { shape, anchor, home, .. } = &self.pieces[index];
        let setup = &self.setup;
        let owners = self.owners(|piece| Some(piece.anchor));
        let is_free = |&anchor: &usize| {
            let mut cells = setup.cover(shape, anchor).flatten();
            cells.all(|cell| owners[cell].is_none_or(|owner| owner == index))
        };
        let longest_leg = if setup.metric == Metric::Cell { 1 } else { usize::MAX };
        let mut found: Vec<(usize, Vec<Leg>)> = Vec::new();
        let mut is_reached = vec![false; setup.size.cells()];
        is_reached[*anchor] = true;
        let mut queue = VecDeque::from([(*anchor, Vec::new())]);
        while let Some((from, legs)) = queue.pop_front() {
            for direction in Direction::ALL {
                let step =
                    |&at: &usize| setup.step(shape, home.is_some(), at, direction).filter(is_free);
                for (cells, to) in (1..=longest_leg).zip(std::iter::successors(step(&from), step)) {
                    if std::mem::replace(&mut is_reached[to], true) {
                        continue;
                    }
                    let legs = [&legs[..], &[(direction, cells)]].concat();
                    if setup.metric == Metric::Path {
                        queue.push_back((to, legs.clone()));
                    }
                    found.push((to, legs));
                }
            }
        }
        found
    }

    /// Every legal move, as a player would write it.
    pub fn moves(&self) -> Vec<String> {
        let mut moves = Vec::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            moves.extend(
                self.destinations(index).iter().map(|(_, legs)| format_move(&piece.name, legs)),
            );
        }
        moves
    }

    /// Makes the legal move that takes a piece's anchor from `from` to `to`, and returns that move as
    /// a player would write it.
    pub fn move_piece(&mut self, from: usize, to: usize) -> String {
        let index = self.pieces.iter().position(|piece| piece.anchor == from);
        let index = index.expect("a search moves only pieces that are there");
        let destination = self.destinations(index).into_iter().find(|&(anchor, _)| anchor == to);
        let (_, legs) = destination.expect("a search makes only legal moves");
        self.pieces[index].anchor = to;
        format_move(&self.pieces[index].name, &legs)
    }

    /// The piece that `step` names, and its legs. Where several names fit, the longest is meant.
    fn parse_move(&self, step: &str) -> Result<(usize, Vec<Leg>), String> {
        let legs = |(index, piece): (usize, &SlidingPiece)| {
            Some((index, parse_legs(step.strip_prefix(&piece.name)?)?))
        };
        let readings = self.pieces.iter().enumerate().filter_map(legs);
        readings.max_by_key(|&(index, _)| self.pieces[index].name.len()).ok_or_else(|| {
            let mut splits = step.char_indices().skip(1).map(|(at, _)| step.split_at(at));
            match splits.find(|(_, legs)| parse_legs(legs).is_some()) {
                Some((name, _)) => format!("there is no piece {}", quoted(name)),
                None => format!(
                    "{} is not a move: give a piece, a direction and a distance, such as BR2",
                    quoted(step)
                ),
            }
        })
    }

    /// Checks that `step` is legal. Returns the index of the piece that it moves, and every anchor
    /// that the piece has on the way, from first to last.
    pub fn trace_move(&self, step: &str) -> Result<(usize, Vec<usize>), String> {
        let (index, legs) = self.parse_move(step)?;
        let SlidingPiece { name, shape, anchor, home } = &self.pieces[index];
        let setup = &self.setup;
        match (setup.metric, &legs[..]) {
            (Metric::Path, _) | (Metric::Cell, [(_, 1)]) | (Metric::Slide, [_]) => {}
            (Metric::Cell, _) => return Err("in the cell metric a move is one cell".into()),
            (Metric::Slide, _) => return Err("in the slide metric a move is one line".into()),
        }
        let owners = self.owners(|piece| Some(piece.anchor));
        let mut at = *anchor;
        let mut anchors = vec![at];
        for direction in legs.into_iter().flat_map(|(way, cells)| std::iter::repeat_n(way, cells)) {
            if setup.rules == Rules::RushHour && !shape.lies_along(direction) {
                return Err(format!("{name} moves only along its length"));
            }
            let obstacle = if setup.gates.is_some() { "a wall or a gate" } else { "a wall" };
            let next = setup.step(shape, home.is_some(), at, direction);
            at = next.ok_or_else(|| format!("{name} runs into {obstacle}"))?;
            anchors.push(at);
            let mut covered = setup.cover(shape, at).filter_map(|cell| owners[cell?]);
            if let Some(other) = covered.find(|&other| other != index) {
                return Err(format!("{name} runs into {}", self.pieces[other].name));
            }
        }
        if at == *anchor {
            return Err(format!("{name} ends where it began"));
        }
        Ok((index, anchors))
    }
}

impl Game for Board {
    fn play(&mut self, step: &str) -> Result<(), String> {
        let (index, anchors) = self.trace_move(step)?;
        self.pieces[index].anchor = anchors[anchors.len() - 1];
        Ok(())
    }

    fn is_solved(&self) -> bool {
        let homes = self.pieces.iter().filter(|piece| piece.home.is_some()).count();
        self.pieces.iter().filter(|piece| self.is_at_a_home(piece)).count() == homes
    }

    fn picture(&self) -> Picture {
        self.draw()
    }
}
