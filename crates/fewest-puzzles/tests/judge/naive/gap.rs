//! The rules of Gap on a plain board, with a breadth-first search.

use std::collections::{HashSet, VecDeque};

/// Four rows of eight, with 0 for a gap.
type Board = [u8; 32];

const GOAL: Board = [
    11, 12, 13, 14, 15, 16, 17, 0, 21, 22, 23, 24, 25, 26, 27, 0, 31, 32, 33, 34, 35, 36, 37, 0,
    41, 42, 43, 44, 45, 46, 47, 0,
];

fn parse(input: &str) -> Board {
    let mut board = [0; 32];
    for (nth, word) in input.split_whitespace().skip(1).enumerate() {
        let card: u8 = word.parse().unwrap();
        let dealt = nth / 7 * 8 + nth % 7 + 1;
        board[if card % 10 == 1 { usize::from(card / 10 - 1) * 8 } else { dealt }] = card;
    }
    board
}

fn play(mut board: Board, card: u8) -> Option<Board> {
    let from = board.iter().position(|&other| other == card)?;
    let to = (1..32).find(|&cell| board[cell] == 0 && board[cell - 1] + 1 == card)?;
    board.swap(from, to);
    Some(board)
}

pub fn solves(input: &str, moves: &[String]) -> bool {
    moves.iter().try_fold(parse(input), |board, card| play(board, card.parse().ok()?)) == Some(GOAL)
}

/// The fewest moves, and the number of boards seen.
pub fn search(input: &str) -> (Option<u32>, usize) {
    let start = parse(input);
    let (mut seen, mut queue) = (HashSet::from([start]), VecDeque::from([(start, 0)]));
    while let Some((board, distance)) = queue.pop_front() {
        if board == GOAL {
            return (Some(distance), seen.len());
        }
        let wanted = (1..32).filter(|&cell| board[cell] == 0).map(|cell| board[cell - 1] + 1);
        for next in wanted.filter_map(|card| play(board, card)) {
            if seen.insert(next) {
                queue.push_back((next, distance + 1));
            }
        }
    }
    (None, seen.len())
}
