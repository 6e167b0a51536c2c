//! New positions meet what was asked of them, as a naive search and plain edits of their text show.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use fewest::Budget;
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{self, Position, Request, Requirements, Settings};

use crate::{example, naive, only};

fn length(position: &Position) -> u32 {
    position.solve(&Request::default()).outcome.length().unwrap()
}

fn new_pieces(lengths: RangeInclusive<u32>) -> Requirements {
    let mut wanted = Requirements::new(lengths);
    wanted.keeps_pieces = false;
    wanted
}

/// The first `count` boards that are made, as they read back from their text.
fn boards(rules: &str, wanted: &Requirements, count: usize) -> Vec<Position> {
    let settings = Settings::default().with("rules", rules);
    let design = |index| {
        let start =
            puzzle::named("blocks").unwrap().scramble_start(1, index, &settings).unwrap()?;
        Some(only("blocks", &start.design(1, index, wanted, &Budget::new())?.to_string()))
    };
    let boards: Vec<_> = (0..200).filter_map(design).take(count).collect();
    assert_eq!(boards.len(), count);
    assert!(boards.iter().all(|board| wanted.lengths.contains(&length(board))));
    boards
}

#[test]
fn annealing_reaches_lengths_that_random_boards_do_not() {
    boards("rush-hour", &new_pieces(30..=32), 1);
    boards("klotski", &new_pieces(90..=95), 1);
}

#[test]
fn without_any_piece_or_wall_a_minimal_board_is_easier() {
    let mut wanted = new_pieces(10..=16);
    wanted.is_minimal = true;
    wanted.walls = 2;
    let mut walls = 0;
    for board in boards("rush-hour", &wanted, 8) {
        let text = board.to_string();
        let (start, goal) = text.split_once("goal").unwrap();
        let with_start = |start: String| length(&only("blocks", &format!("{start}goal{goal}")));
        for piece in board.pieces().iter().filter(|piece| piece.label != "A") {
            assert!(with_start(start.replace(&piece.label, ".")) < length(&board), "{board}");
        }
        for (at, _) in start.match_indices('#') {
            let without_wall =
                format!("{}.{}goal{}", &start[..at], &start[at + 1..], goal.replace('#', "."));
            assert!(length(&only("blocks", &without_wall)) < length(&board), "{board}");
            walls += 1;
        }
        assert!(board.stage().walls.len() <= 2);
    }
    assert!(walls > 0);
}

#[test]
fn a_unique_board_has_one_shortest_solution_by_naive_search() {
    let mut wanted = new_pieces(6..=9);
    wanted.is_unique = true;
    for board in boards("rush-hour", &wanted, 3) {
        let successors = |text: &String| {
            let position = only("blocks", text);
            let after = |step: &String| {
                let mut next = position.clone();
                next.play(step).unwrap();
                next.to_string()
            };
            position.legal_moves().iter().map(after).collect()
        };
        let truth = naive(board.to_string(), successors, |text| only("blocks", text).is_solved());
        assert_eq!(truth, Some((Some(length(&board)), 1)), "{board}");
    }
}

/// The classic start takes 81 moves, and the hardest with its pieces takes 93.
#[test]
fn the_pieces_of_a_file_are_kept_and_rearranged() {
    let klotski = only("blocks", &example("klotski.txt"));
    let shapes = |position: &Position| -> HashMap<_, _> {
        position.pieces().into_iter().map(|piece| (piece.label, piece.shape)).collect()
    };
    let wanted = Requirements::new(93..=93);
    let made = (0..20).find_map(|index| klotski.design(1, index, &wanted, &Budget::new())).unwrap();
    assert!(wanted.lengths.contains(&length(&made)));
    assert_eq!(shapes(&made), shapes(&klotski));
}

#[test]
fn mirror_images_and_renamed_pieces_have_one_canonical_form() {
    let cases = [
        ("tiles", "8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 1 0"),
        ("blocks", "HAAIHAAIJBBKJNOKP..Q", "CZZDCZZDEBBFEGHFI..J", "HAAIHAAIJBBKJNOK.P.Q"),
        ("blocks", "HAAIHAAIJBBKJNOK.P.Q", "HAAIHAAIJBBKJNOKP.Q.", "HAAIHAAIJBBKJNOKPQ.."),
        ("cubes", "12345. .\ngoal\n. 2", ". ab.dec\ngoal\nb .", "12345. .\ngoal\n. 3"),
        (
            "gaps",
            "2C --\n-- 2H\n2S --\n2D --",
            "-- 2C\n2D --\n2S --\n2H --",
            "2C 2H\n-- --\n2S --\n2D --",
        ),
    ];
    for (family, one, same, other) in cases {
        let [one, same, other] = [one, same, other].map(|text| only(family, text).canonical_form());
        assert!(one == same && one != other, "{family}");
    }
}

#[test]
fn shuffles_are_spread_evenly_over_the_solvable_boards() {
    for (text, boards) in [("1 2\n3 0", 12), ("start\nA A B\nB C _\ngoal\nA A B\nB C _", 180)] {
        let solved = only("tiles", text);
        let mut counts = HashMap::<_, u32>::new();
        for index in 0..100 * boards {
            *counts.entry(solved.shuffled(1, index).unwrap().to_string()).or_default() += 1;
        }
        assert_eq!(counts.len() as u64, boards);
        assert!(counts.values().all(|count| (60..140).contains(count)));
        let lengths: HashSet<_> = counts.keys().map(|text| length(&only("tiles", text))).collect();
        assert!(lengths.contains(&0));
    }
}
