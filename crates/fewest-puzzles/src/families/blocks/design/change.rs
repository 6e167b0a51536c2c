//! The random changes that annealing makes to a board.

use crate::families::blocks::board::Board;
use crate::families::blocks::placements::Placements;
use crate::families::blocks::random;
use crate::families::blocks::rules::Rules;
use crate::interface::Requirements;
use crate::rng::Rng;

/// A board that differs a little from `board`, unless the change that was drawn cannot be made.
pub(super) fn random(board: Board, wanted: &Requirements, rng: &mut Rng) -> Option<Board> {
    if wanted.keeps_pieces {
        rearrange(&board, rng)
    } else if wanted.walls > 0 && rng.below(4) == 0 {
        change_a_wall(board, wanted.walls, rng)
    } else {
        replace_pieces(board, rng)
    }
}

/// Takes away a few pieces, and fills the board up with new ones. A crowded board is likelier to be
/// hard, and its cluster is small and so is quick to explore.
fn replace_pieces(mut board: Board, rng: &mut Rng) -> Option<Board> {
    for _ in 0..=rng.below(3) {
        let index = rng.below(board.pieces.len());
        if board.pieces[index].home.is_none() {
            board.pieces.remove(index);
        }
    }
    let (fewest_empty, most_empty) = match board.setup.rules {
        Rules::Klotski => (2, 2),
        Rules::RushHour => (5, 6 + rng.below(4)),
    };
    while board.empty_cells() > most_empty {
        random::add_small_piece(&mut board, rng)?;
    }
    (board.empty_cells() >= fewest_empty).then_some(board)
}

/// Turns an empty cell into a wall, or a wall into an empty cell, or both if there would be too many.
fn change_a_wall(mut board: Board, most_walls: usize, rng: &mut Rng) -> Option<Board> {
    let owners = board.owners(|piece| Some(piece.anchor));
    let walls = &mut board.setup.walls;
    let uncovered: Vec<_> = (0..walls.len()).filter(|&cell| owners[cell].is_none()).collect();
    let old_walls: Vec<_> = (0..walls.len()).filter(|&cell| walls[cell]).collect();
    let cell = *uncovered.get(rng.below(uncovered.len()))?;
    walls[cell] = !walls[cell];
    if walls[cell] && old_walls.len() >= most_walls {
        walls[old_walls[rng.below(old_walls.len())]] = false;
    }
    Some(board)
}

/// Picks up a few pieces, and puts each down at random in its own lane.
fn rearrange(board: &Board, rng: &mut Rng) -> Option<Board> {
    let placements = Placements::anywhere(board);
    let mut changed = board.clone();
    let mut lifted: Vec<_> = (0..board.pieces.len()).collect();
    rng.shuffle(&mut lifted);
    lifted.truncate(2 + rng.below(4));
    let mut owners = board.owners(|piece| Some(piece.anchor));
    for owner in &mut owners {
        owner.take_if(|piece| lifted.contains(piece));
    }
    // Large pieces go first, while there is still room for them.
    lifted.sort_by_key(|&index| std::cmp::Reverse(board.pieces[index].shape.0.len()));
    for index in lifted {
        let piece = &board.pieces[index];
        let class =
            placements.class(placements.find(placements.kind_of(piece), piece.anchor)?.into());
        let fits = |&at: &usize| {
            placements.class(at) == class && placements.cover(at).all(|cell| owners[cell].is_none())
        };
        let choices: Vec<_> = (0..placements.all.len()).filter(fits).collect();
        let chosen = *choices.get(rng.below(choices.len()))?;
        for cell in placements.cover(chosen) {
            owners[cell] = Some(index);
        }
        changed.pieces[index].anchor = placements.all[chosen].1;
    }
    Some(changed)
}
