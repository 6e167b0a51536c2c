//! Sharing the tiles out into groups. Those that are close together get in each other's way most.

use super::Group;
use crate::families::tiles::frame::Frame;

/// A letter for each tile's group, where the blank's home is the corner. The first two of the 4×4
/// board's are usual; its last, and the 5×5 board's, are Korf and Felner's.
const KNOWN: [(usize, &str); 4] = [
    (5, ".aaa bbaa bbcc bccc"),
    (6, ".aab aabb aabb cccb"),
    (8, ".aaa aaaa bbbb bbbb"),
    (6, ".aabb aaabb ccabb ccddd ccddd"),
];

/// Ever larger groups, which give ever better bounds.
pub(in crate::families::tiles) fn partitions(frame: Frame) -> Vec<Vec<Group>> {
    let sizes: &[_] = match frame.size.cells() {
        10..=16 => &[5, 6, 8],
        17..=20 => &[4, 5, 6, 7],
        21..=25 => &[4, 5, 6],
        _ => &[],
    };
    let groups = |&size| known(frame, size).unwrap_or_else(|| clusters(frame, size));
    let partition =
        |groups: Vec<_>| groups.into_iter().map(|tiles| Group { frame, tiles }).collect();
    sizes.iter().map(groups).map(partition).collect()
}

fn known(frame: Frame, size: usize) -> Option<Vec<Vec<u8>>> {
    let fits = |&(most, picture): &(usize, &str)| {
        let rows = picture.split(' ').count();
        (most, rows, rows, 0) == (size, frame.size.rows, frame.size.columns, frame.blank)
    };
    let letters = KNOWN.into_iter().find(fits)?.1.replace(' ', "");
    let group = |name| letters.match_indices(name).map(|(tile, _)| tile as u8).collect::<Vec<_>>();
    Some(('a'..='d').map(group).take_while(|tiles| !tiles.is_empty()).collect())
}

/// Grows each group from the tile that is farthest from the blank.
fn clusters(Frame { size, blank }: Frame, most: usize) -> Vec<Vec<u8>> {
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
