//! The rules of the Cubic Eight-Puzzle on cubes with six faces, with a breadth-first search.

use std::collections::{HashMap, HashSet, VecDeque};

/// Top, front, right, bottom, back, left. The hole is a cube with `E` on every face.
type Cube = [u8; 6];
/// The cube in each cell, row by row.
type Tray = [[Cube; 3]; 3];
/// The label on top in each cell, row by row.
pub type Tops = [[u8; 3]; 3];

const HOLE: Cube = [b'E'; 6];

/// The start and the goal of one dataset.
pub struct Query {
    pub start: Tray,
    pub goal: Tops,
}

pub fn parse(input: &str) -> Query {
    let words: Vec<u8> = input.split_whitespace().map(|word| word.as_bytes()[0]).collect();
    let mut start = [[*b"WRBWRB"; 3]; 3];
    start[usize::from(words[1] - b'1')][usize::from(words[0] - b'1')] = HOLE;
    Query { start, goal: [0, 1, 2].map(|row| [0, 1, 2].map(|column| words[2 + row * 3 + column])) }
}

fn roll(mut tray: Tray, direction: &str) -> Option<Tray> {
    let hole = tray.as_flattened().iter().position(|&cube| cube == HOLE).unwrap();
    let (row, column) = (hole / 3, hole % 3);
    let (from_row, from_column) = match direction {
        "U" => (row + 1, column),
        "D" => (row.checked_sub(1)?, column),
        "L" => (row, column + 1),
        "R" => (row, column.checked_sub(1)?),
        _ => return None,
    };
    let cube = tray.get_mut(from_row)?.get_mut(from_column)?;
    let [top, front, right, bottom, back, left] = std::mem::replace(cube, HOLE);
    tray[row][column] = match direction {
        "U" => [front, bottom, right, back, top, left],
        "D" => [back, top, right, front, bottom, left],
        "L" => [right, front, bottom, left, back, top],
        _ => [left, front, top, right, back, bottom],
    };
    Some(tray)
}

fn tops(tray: Tray) -> Tops {
    tray.map(|row| row.map(|cube| cube[0]))
}

pub fn solves(input: &str, moves: &[String]) -> bool {
    let Query { start, goal } = parse(input);
    moves.iter().try_fold(start, |tray, step| roll(tray, step)).map(tops) == Some(goal)
}

/// The distance of every goal within `limit` moves of `start`.
pub fn distances(start: Tray, limit: u32) -> HashMap<Tops, u32> {
    let (mut found, mut seen) = (HashMap::new(), HashSet::from([start]));
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((tray, distance)) = queue.pop_front() {
        found.entry(tops(tray)).or_insert(distance);
        for next in ["U", "D", "L", "R"].into_iter().filter_map(|direction| roll(tray, direction)) {
            if distance < limit && seen.insert(next) {
                queue.push_back((next, distance + 1));
            }
        }
    }
    found
}
