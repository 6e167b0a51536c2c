//! Random boards of the two classic kinds.

use super::board::{Board, Frame, Piece, Shape};
use super::rules::{CAR_PARK, KLOTSKI_BOX, KLOTSKI_EXIT, Metric, Rules};
use crate::rng::Rng;

pub(super) fn board(rules: Rules, metric: Metric, rng: &mut Rng) -> Board {
    let size = if rules == Rules::Klotski { KLOTSKI_BOX } else { CAR_PARK };
    let frame = Frame { size, walls: vec![false; size.cells()], gates: None, rules, metric };
    let empty = Board { frame, pieces: Vec::new() };
    let attempt = if rules == Rules::Klotski { klotski } else { rush_hour };
    std::iter::repeat_with(|| attempt(empty.clone(), rng)).flatten().next().unwrap_or(empty)
}

/// The classic set, with its five long pieces lying either way.
fn klotski(mut board: Board, rng: &mut Rng) -> Option<Board> {
    drop_in(&mut board, Shape::rectangle(2, 2), rng)?;
    board.pieces[0].home = Some(KLOTSKI_EXIT);
    for length in [2, 2, 2, 2, 2, 1, 1, 1, 1] {
        drop_in(&mut board, bar(length, rng), rng)?;
    }
    Some(board)
}

/// The target in the third row, with nothing else lying along that row, and up to twelve others.
fn rush_hour(mut board: Board, rng: &mut Rng) -> Option<Board> {
    const LANE: usize = 12;
    let (anchor, home) = (LANE + rng.below(3), Some(LANE + 4));
    board.pieces.push(Piece { name: "A".into(), shape: Shape::rectangle(1, 2), anchor, home });
    for _ in 0..12 {
        drop_in(&mut board, bar(2 + usize::from(rng.below(4) == 0), rng), rng);
    }
    let is_in_lane = |it: &Piece| it.anchor / 6 == LANE / 6 && it.shape.0[1] == (0, 1);
    (!board.pieces[1..].iter().any(is_in_lane)).then_some(board)
}

fn bar(length: usize, rng: &mut Rng) -> Shape {
    if rng.below(2) == 0 { Shape::rectangle(1, length) } else { Shape::rectangle(length, 1) }
}

/// Adds a piece anywhere that it fits.
fn drop_in(board: &mut Board, shape: Shape, rng: &mut Rng) -> Option<()> {
    let owners = board.owners(|piece| Some(piece.anchor));
    let fits = |&anchor: &usize| {
        board.frame.cover(&shape, anchor).all(|cell| cell.is_some_and(|it| owners[it].is_none()))
    };
    let anchors: Vec<_> = (0..owners.len()).filter(fits).collect();
    let anchor = *anchors.get(rng.below(anchors.len()))?;
    let name = char::from(b'A' + board.pieces.len() as u8).into();
    board.pieces.push(Piece { name, shape, anchor, home: None });
    Some(())
}
