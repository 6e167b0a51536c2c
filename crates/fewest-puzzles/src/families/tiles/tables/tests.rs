//! The tables against the engine's plain search with free moves, and the look-ups against both.

use fewest::{Budget, MovePruning, PatternDatabase};

use super::group::{SetNumbers, order_number};
use super::{Group, heuristic, partitions};
use crate::families::tiles::board::Board;
use crate::families::tiles::frame::{Frame, Framed};
use crate::families::tiles::heuristic::IdaOptions;
use crate::families::tiles::manhattan;
use crate::grid::{Direction, Size};
use crate::rng::Rng;

/// The entry for a group's tiles in these cells.
fn entry(group: &Group, cells: &[usize]) -> usize {
    let mut order: Vec<_> = (0..cells.len() as u8).collect();
    order.sort_by_key(|&tile| cells[usize::from(tile)]);
    let set = cells.iter().map(|cell| 1 << cell).sum();
    let sets = SetNumbers::new(group.frame.size.cells(), cells.len());
    sets.of(set) * group.orders() + usize::from(order_number(&order))
}

#[test]
fn tables_agree_with_a_plain_search_in_which_other_tiles_move_free() {
    let cases = [
        (3, 3, 0, &[1, 2, 4, 8][..]),
        (3, 3, 4, &[0, 1, 2, 3, 5]),
        (4, 3, 1, &[0, 2, 4]),
        (5, 2, 0, &[1, 2, 8, 9]),
    ];
    for (rows, columns, blank, tiles) in cases {
        let size = Size { rows, columns };
        let group = Group { frame: Frame { size, blank }, tiles: tiles.into() };
        let plain = fewest::from_fn(|(cells, blank): &(Vec<usize>, usize)| {
            let slide = |from| {
                let cells = cells.iter().map(|&cell| if cell == from { *blank } else { cell });
                (cells.clone().all(|cell| cell != *blank), (cells.collect(), from))
            };
            Direction::ALL.map(|way| size.neighbour(*blank, way).map(slide)).into_iter().flatten()
        });
        let goal = (tiles.iter().map(|&tile| tile.into()).collect(), blank.into());
        let number = |(cells, _): &(Vec<usize>, usize)| entry(&group, cells);
        let truth = PatternDatabase::build(
            &plain,
            [goal],
            |&it| it,
            group.entries(),
            number,
            &Budget::new(),
        );
        assert!(group.build(&Budget::new()).unwrap()[..] == truth.unwrap()[..], "{group:?}");
    }
}

#[test]
fn every_partition_has_each_tile_once() {
    for (rows, columns) in
        (2..=5).flat_map(|columns| (columns..=12).map(move |rows| (rows, columns)))
    {
        for blank in 0..rows as u8 * columns as u8 {
            for groups in partitions(Frame { size: Size { rows, columns }, blank }) {
                let mut tiles: Vec<_> =
                    groups.iter().flat_map(|it| it.tiles.clone()).chain([blank]).collect();
                tiles.sort_unstable();
                assert!(tiles.into_iter().eq(0..(rows * columns) as u8));
                assert!(groups.len() <= if rows * columns <= 16 { 3 } else { 6 });
            }
        }
    }
}

#[test]
fn tables_find_the_very_solution_that_manhattan_distance_does() {
    let (rng, pruning) =
        (&mut Rng::new(1, 0), &MovePruning::without_reversals(&Direction::INVERSES));
    for (rows, columns, blank) in
        [(4, 4, 15), (4, 4, 1), (4, 4, 6), (3, 4, 0), (2, 8, 3), (4, 5, 19), (5, 5, 0), (5, 5, 2)]
    {
        let mut board =
            Board::solved(Size { rows, columns }, crate::families::tiles::goal::Goal::BlankLast);
        board.goal.swap(0, blank);
        let frame = Framed::new(&board).frame;
        let build = |group: Group| (group.clone(), group.build(&Budget::new()).unwrap());
        let tables = heuristic(partitions(frame).remove(0).into_iter().map(build).collect());
        for moves in 0..34 {
            board.tiles.clone_from(&board.goal);
            board.stroll(moves, rng);
            let (tiles, ida) = (
                Framed::new(&board).tiles,
                IdaOptions { pruning, budget: Budget::new(), at_least: 0 },
            );
            let plain = manhattan::heuristic(frame);
            assert!(tables.bound(&tiles) >= plain.bound(&tiles));
            assert_eq!(
                tables.search(&tiles, &ida).moves,
                plain.search(&tiles, &ida).moves,
                "{board}"
            );
        }
    }
}
