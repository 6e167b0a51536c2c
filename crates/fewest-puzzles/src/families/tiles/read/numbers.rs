//! The number of each tile, and the check that a board has every tile once.

use super::names::is_blank;
use crate::families::tiles::board::Board;
use crate::grid::Size;
use crate::position_file::Grid;
use crate::text::{InputError, number, quoted};

/// A tile's number, or 0 for the blank.
pub(in crate::families::tiles) fn tile(word: &[u8]) -> Option<u64> {
    if matches!(word, b"x" | b"X" | b"_" | b"__" | b"." | b"-") { Some(0) } else { number(word) }
}

/// The tiles of `grid`, under the names of `board` if it has any.
pub(super) fn tiles(grid: &Grid, board: &Board) -> Result<Vec<u8>, InputError> {
    let mut tiles = Vec::new();
    for word in &grid.cells {
        let (tile, advice) = if board.names.is_empty() {
            (tile(word.text.as_bytes()), "give a number, and 0, x or _ for the blank")
        } else if is_blank(word.text) {
            (Some(0), "")
        } else {
            let mut named = (1..).zip(&board.names).filter(|(_, name)| *name == word.text);
            let unused = named.find(|(tile, _)| !tiles.contains(tile));
            let is_known = board.tile_named(word.text).is_some();
            let advice = if is_known {
                "the goal has fewer of that name"
            } else {
                "the goal has none of that name"
            };
            (unused.map(|(tile, _)| tile), advice)
        };
        let cause = || format!("{} is not a tile: {advice}", quoted(word.text));
        tiles.push(tile.ok_or_else(|| word.error(cause()))?);
    }
    let name =
        |tile| if board.names.is_empty() { format!("{tile}") } else { board.name(tile as u8) };
    match first_error(&tiles, grid.size, name) {
        Some((cell, cause)) => Err(grid.error(cell, cause)),
        None => Ok(tiles.into_iter().map(|tile| tile as u8).collect()),
    }
}

/// The first cell whose tile is too high or has come before, and what to say of it.
pub(in crate::families::tiles) fn first_error(
    tiles: &[u64],
    size: Size,
    name: impl Fn(u64) -> String,
) -> Option<(usize, String)> {
    let cells = size.cells() as u64;
    let name = |tile| if tile == 0 { "the blank".into() } else { name(tile) };
    let is_wrong = |&cell: &usize| tiles[cell] >= cells || tiles[..cell].contains(&tiles[cell]);
    let cell = (0..tiles.len()).find(is_wrong)?;
    let what = match tiles[..cell].iter().position(|&it| it == tiles[cell]) {
        Some(earlier) => format!("is also in {}", size.place(earlier)),
        None => format!("is too high for a {size} board"),
    };
    let missing = name((0..cells).find(|tile| !tiles.contains(tile))?);
    let wrong = name(tiles[cell]);
    Some((cell, format!("{wrong} in {} {what}; {missing} is missing", size.place(cell))))
}
