//! Partitions the tiles into groups. Tiles whose homes are close together obstruct each other most,
//! so putting them in one group gives the strongest heuristic.

use super::group::Group;
use crate::families::tiles::normalised::Geometry;
use crate::grid::Size;

/// Standard partitions of square boards whose blank has its home in a corner. Each has the size of
/// its largest group, and a letter for each tile's group. The 7-8 partition of the 4×4 board and
/// the 6-6-6-6 partition of the 5×5 board are Korf and Felner's.
const KNOWN: [(usize, &str); 4] = [
    (5, ".aaa bbaa bbcc bccc"),
    (6, ".aab aabb aabb cccb"),
    (8, ".aaa aaaa bbbb bbbb"),
    (6, ".aabb aaabb ccabb ccddd ccddd"),
];

/// The partitions that are worth building, from the weakest to the strongest.
pub(in crate::families::tiles) fn partitions(geometry: Geometry) -> Vec<Vec<Group>> {
    let sizes: &[_] = match geometry.size.cells() {
        10..=16 => &[5, 6, 8],
        17..=20 => &[4, 5, 6, 7],
        21..=25 => &[4, 5, 6],
        _ => &[],
    };
    let partition = |&size| {
        let groups = known(geometry, size).unwrap_or_else(|| clusters(geometry, size));
        groups.into_iter().map(|tiles| Group { geometry, tiles }).collect()
    };
    sizes.iter().map(partition).collect()
}

/// The standard partition whose largest group has `size` tiles, if there is one.
fn known(geometry: Geometry, size: usize) -> Option<Vec<Vec<u8>>> {
    let fits = |&(most, picture): &(usize, &str)| {
        let side = picture.split(' ').count();
        most == size && geometry == Geometry { size: Size { rows: side, columns: side }, blank: 0 }
    };
    let letters = KNOWN.into_iter().find(fits)?.1.replace(' ', "");
    let group = |name| letters.match_indices(name).map(|(tile, _)| tile as u8).collect::<Vec<_>>();
    Some(('a'..='d').map(group).take_while(|tiles| !tiles.is_empty()).collect())
}

/// Makes groups of up to `most` tiles greedily. Each starts from the remaining tile that is
/// farthest from the blank, and then takes the tiles that are nearest to those it has.
fn clusters(Geometry { size, blank }: Geometry, most: usize) -> Vec<Vec<u8>> {
    let distance = |one: u8, other: u8| size.distance(one.into(), other.into());
    let mut left: Vec<_> = (0..size.cells() as u8).filter(|&tile| tile != blank).collect();
    let mut groups = Vec::new();
    while !left.is_empty() {
        let mut group = Vec::new();
        while group.len() < most && !left.is_empty() {
            left.sort_by_key(|&tile| {
                let to_group: usize = group.iter().map(|&other| distance(tile, other)).sum();
                (usize::MAX - to_group, distance(tile, blank), tile)
            });
            group.extend(left.pop());
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}
