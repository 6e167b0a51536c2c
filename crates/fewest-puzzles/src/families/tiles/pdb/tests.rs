//! Tests the pattern databases against the engine's generic builder, and their heuristic against
//! the Manhattan distance.

use fewest::{Budget, MovePruning, PatternDatabase};

use super::index::{SetRanks, order_rank};
use super::{Group, heuristic, partitions};
use crate::families::tiles::board::Board;
use crate::families::tiles::goal::Goal;
use crate::families::tiles::heuristic::IdaOptions;
use crate::families::tiles::manhattan;
use crate::families::tiles::normalised::{Geometry, NormalisedBoard};
use crate::grid::{Direction, Size};
use crate::rng::Rng;

/// The entry for a group's tiles in these cells.
fn entry(group: &Group, cells: &[usize]) -> usize {
    let mut order: Vec<_> = (0..cells.len() as u8).collect();
    order.sort_by_key(|&tile| cells[usize::from(tile)]);
    let set = cells.iter().map(|cell| 1 << cell).sum();
    let sets = SetRanks::new(group.geometry.size.cells(), cells.len());
    sets.rank(set) * group.orders() + usize::from(order_rank(&order))
}

#[test]
fn databases_agree_with_a_plain_search_in_which_other_tiles_move_free() {
    let cases = [
        (3, 3, 0, &[1, 2, 4, 8][..]),
        (3, 3, 4, &[0, 1, 2, 3, 5]),
        (4, 3, 1, &[0, 2, 4]),
        (5, 2, 0, &[1, 2, 8, 9]),
    ];
    for (rows, columns, blank, tiles) in cases {
        let size = Size { rows, columns };
        let group = Group { geometry: Geometry { size, blank }, tiles: tiles.into() };
        let plain = fewest::from_fn(|(cells, blank): &(Vec<usize>, usize)| {
            let slide = |from| {
                let cells = cells.iter().map(|&cell| if cell == from { *blank } else { cell });
                (cells.clone().all(|cell| cell != *blank), (cells.collect(), from))
            };
            Direction::ALL
                .map(|direction| size.neighbour(*blank, direction).map(slide))
                .into_iter()
                .flatten()
        });
        let goal = (tiles.iter().map(|&tile| tile.into()).collect(), blank.into());
        let number = |(cells, _): &(Vec<usize>, usize)| entry(&group, cells);
        let truth = PatternDatabase::build(
            &plain,
            [goal],
            |&is_free| is_free,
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
            for groups in partitions(Geometry { size: Size { rows, columns }, blank }) {
                let mut tiles: Vec<_> =
                    groups.iter().flat_map(|group| group.tiles.clone()).chain([blank]).collect();
                tiles.sort_unstable();
                assert!(tiles.into_iter().eq(0..(rows * columns) as u8));
                assert!(groups.len() <= if rows * columns <= 16 { 3 } else { 6 });
            }
        }
    }
}

#[test]
fn databases_find_the_same_solution_as_the_manhattan_distance() {
    let rng = &mut Rng::new(1, 0);
    let pruning = &MovePruning::without_reversals(&Direction::INVERSES);
    for (rows, columns, blank) in
        [(4, 4, 15), (4, 4, 1), (4, 4, 6), (3, 4, 0), (2, 8, 3), (4, 5, 19), (5, 5, 0), (5, 5, 2)]
    {
        let mut board = Board::solved(Size { rows, columns }, Goal::BlankLast);
        board.goal.swap(0, blank);
        let geometry = NormalisedBoard::new(&board).geometry;
        let build = |group: Group| (group.clone(), group.build(&Budget::new()).unwrap());
        let databases = heuristic(partitions(geometry).remove(0).into_iter().map(build).collect());
        for moves in 0..34 {
            board.tiles.clone_from(&board.goal);
            board.make_random_moves(moves, rng);
            let tiles = NormalisedBoard::new(&board).tiles;
            let options = IdaOptions { pruning, budget: Budget::new(), at_least: 0 };
            let plain = manhattan::heuristic(geometry);
            assert!(databases.estimate(&tiles) >= plain.estimate(&tiles));
            assert_eq!(
                databases.ida_star(&tiles, &options).moves,
                plain.ida_star(&tiles, &options).moves,
                "{board}"
            );
        }
    }
}
