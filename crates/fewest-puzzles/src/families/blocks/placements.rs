//! Every *placement* of a board, numbered: each place where each kind of piece could ever be, were
//! the others taken away. Pieces of one shape are of one kind, unless the goal names them.

use super::arrangement::Placement;
use super::board::{Board, Frame, Piece, Shape};
use crate::grid::{Direction, distances};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    pub shape: Shape,
    pub home: Option<usize>,
}

impl Kind {
    fn of(piece: &Piece) -> Self {
        Self { shape: piece.shape.clone(), home: piece.home }
    }
}

/// Boards that differ only in where their pieces are, and what they are called, have equal ones.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Placements {
    pub frame: Frame,
    /// Each kind, and how many pieces are of it.
    pub kinds: Vec<(Kind, usize)>,
    /// The kind and the anchor of each placement, in order.
    pub all: Vec<(usize, usize)>,
}

impl Placements {
    pub fn new(board: &Board) -> Self {
        Self::with_anchors(board, |Kind { shape, home }, starts| {
            let steps =
                |at| Direction::ALL.map(|it| board.frame.step(shape, home.is_some(), at, it));
            let reached =
                distances(board.frame.size.cells(), starts, |at| steps(at).into_iter().flatten());
            (0..reached.len()).filter(|&at| reached[at] != u8::MAX).collect()
        })
    }

    /// Every place where a piece could be put down in its lane, whether or not it could slide there.
    pub fn anywhere(board @ Board { frame, .. }: &Board) -> Self {
        Self::with_anchors(board, |Kind { shape, home }, starts| {
            let is_in_a_lane =
                |at| starts.iter().any(|&start| frame.lane(shape, start) == frame.lane(shape, at));
            let fits = |&at: &usize| frame.fits(shape, home.is_some(), at);
            (0..frame.size.cells()).filter(|&at| is_in_a_lane(at)).filter(fits).collect()
        })
    }

    /// `anchors` is given a kind, and where its pieces are.
    fn with_anchors(board: &Board, anchors: impl Fn(&Kind, Vec<usize>) -> Vec<usize>) -> Self {
        let mut sorted: Vec<_> = board.pieces.iter().map(|it| (Kind::of(it), it.anchor)).collect();
        sorted.sort();
        let (mut kinds, mut all) = (Vec::new(), Vec::new());
        for alike in sorted.chunk_by(|one, other| one.0 == other.0) {
            let (kind, starts) = (&alike[0].0, alike.iter().map(|it| it.1).collect());
            all.extend(anchors(kind, starts).into_iter().map(|at| (kinds.len(), at)));
            kinds.push((kind.clone(), alike.len()));
        }
        Self { frame: board.frame.clone(), kinds, all }
    }

    pub fn find(&self, kind: usize, anchor: usize) -> Option<Placement> {
        self.all.binary_search(&(kind, anchor)).ok().map(|index| index as Placement)
    }

    pub fn kind_of(&self, piece: &Piece) -> usize {
        let kind = Kind::of(piece);
        self.kinds.partition_point(|(other, _)| *other < kind)
    }

    /// The placements of `board`'s pieces.
    pub fn taken(&self, board: &Board) -> impl Iterator<Item = Placement> {
        board.pieces.iter().filter_map(|piece| self.find(self.kind_of(piece), piece.anchor))
    }

    /// The placements that the goal wants, of those that there are.
    pub fn homes(&self) -> impl Iterator<Item = Placement> {
        self.kinds.iter().enumerate().filter_map(|(index, (kind, _))| self.find(index, kind.home?))
    }

    pub fn anchor(&self, placement: Placement) -> usize {
        self.all[usize::from(placement)].1
    }

    /// Pieces of one kind can take each other's places only within a lane.
    pub fn team(&self, placement: usize) -> (usize, usize) {
        let (kind, anchor) = self.all[placement];
        (kind, self.frame.lane(&self.kinds[kind].0.shape, anchor))
    }

    pub fn step(&self, placement: usize, direction: Direction) -> Option<Placement> {
        let (kind, anchor) = self.all[placement];
        let Kind { shape, home } = &self.kinds[kind].0;
        self.find(kind, self.frame.step(shape, home.is_some(), anchor, direction)?)
    }

    /// The cells of the board that a placement covers.
    pub fn cover(&self, placement: usize) -> impl Iterator<Item = usize> {
        let (kind, anchor) = self.all[placement];
        self.frame.cover(&self.kinds[kind].0.shape, anchor).flatten()
    }

    pub fn floor(&self) -> usize {
        self.frame.walls.iter().filter(|&&is_wall| !is_wall).count()
    }

    pub fn empty_cells(&self) -> usize {
        self.floor() - self.kinds.iter().map(|(it, count)| it.shape.0.len() * count).sum::<usize>()
    }

    /// `board`, with its pieces moved to `placements`, which are in order.
    pub fn arrange(&self, board: &Board, placements: impl Iterator<Item = Placement>) -> Board {
        let mut board = board.clone();
        let mut pieces: Vec<_> = board.pieces.iter_mut().collect();
        let lane = |piece: &Piece| self.frame.lane(&piece.shape, piece.anchor);
        pieces.sort_by_key(|piece| (self.kind_of(piece), lane(piece), piece.anchor));
        let mut placements: Vec<_> = placements.collect();
        placements.sort_by_key(|&it| self.team(it.into()));
        pieces.into_iter().zip(placements).for_each(|(piece, it)| piece.anchor = self.anchor(it));
        board
    }
}
