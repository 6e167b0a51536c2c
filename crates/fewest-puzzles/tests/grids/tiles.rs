//! Tests sliding tiles against a naive search and published figures.

use fewest::{Budget, Outcome, Reason};
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{self, Position, Request, Settings};
use proptest::prelude::*;

use crate::{expect, naive, only, read, seeded};

/// The first of Richard Korf's hundred instances, with their lengths.
const KORF: &str = "\
14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3 57
13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6 55
14 7 8 2 13 11 10 4 9 12 5 0 3 6 1 15 59";

fn successors(tiles: &[usize], columns: usize) -> Vec<Vec<usize>> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let is_beside = |&cell: &usize| {
        (cell / columns).abs_diff(blank / columns) + (cell % columns).abs_diff(blank % columns) == 1
    };
    let slide = |cell| {
        let mut next = tiles.to_vec();
        next.swap(cell, blank);
        next
    };
    (0..tiles.len()).filter(is_beside).map(slide).collect()
}

/// Writes `tiles` as the rows of a position file.
fn rows(tiles: &[usize], columns: usize) -> String {
    let cell = |(at, tile): (usize, &usize)| {
        format!("{tile}{}", if at % columns + 1 == columns { '\n' } else { ' ' })
    };
    tiles.iter().enumerate().map(cell).collect()
}

/// Random boards, each as its number of columns and its tiles.
fn boards() -> impl Strategy<Value = (usize, Vec<usize>)> {
    let sizes = prop::sample::select(&[
        (2, 2),
        (2, 3),
        (3, 2),
        (3, 3),
        (2, 8),
        (5, 3),
        (4, 4),
        (5, 5),
        (7, 9),
    ]);
    sizes.prop_flat_map(|(rows, columns)| {
        (Just(columns), Just((0..rows * columns).collect()).prop_shuffle())
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_board_and_goal_agree_with_naive_search(
        (columns, goal) in boards(),
        steps in prop::collection::vec(0..12usize, 0..40),
        is_swapped in prop::bool::weighted(0.2),
    ) {
        let step = |tiles: Vec<usize>, &step: &usize| {
            let mut choices = successors(&tiles, columns);
            choices.swap_remove(step % choices.len())
        };
        let mut start = steps.iter().fold(goal.clone(), step);
        if is_swapped {
            start = start.iter().map(|&tile| [0, 2, 1].get(tile).copied().unwrap_or(tile)).collect();
        }
        let position = only("tiles", &format!("{}goal\n{}", rows(&start, columns), rows(&goal, columns)));
        if let Some(truth) = naive(start, |tiles| successors(tiles, columns), |tiles| *tiles == goal) {
            expect(&position, truth);
        }
        prop_assert_eq!(position.solve(&Request::default()).explanation.is_some(), is_swapped);
    }
}

fn is_solution(position: &Position, moves: &[String]) -> bool {
    let mut game = position.clone();
    moves.iter().all(|step| game.play(step).is_ok()) && game.is_solved()
}

#[test]
fn korfs_instances_have_their_lengths_at_any_thread_count() {
    let boards = read("tiles", KORF, &[("lines", ""), ("goal", "blank-first")]).unwrap();
    for ((board, length), threads) in boards.iter().zip([57, 55, 59]).zip(1..) {
        let mut request = Request::default();
        request.budget = Budget::new().threads(threads.try_into().unwrap());
        let answer = board.solve(&request);
        assert!(answer.outcome == Outcome::Solved(length) && is_solution(board, &answer.moves));
        request.budget = Budget::new().max_moves(length - 1);
        assert_eq!(board.solve(&request).outcome, Outcome::gave_up(Reason::MaxMoves, length));
    }
}

#[test]
fn a_board_too_hard_for_ida_star_has_a_solution_that_is_not_called_shortest() {
    for size in ["5x5", "2x12", "6x6"] {
        let settings = Settings::default().with("size", size);
        let mut request = Request::default();
        request.any = true;
        let random = |index| puzzle::named("tiles").unwrap().random(1, index, &settings).unwrap();
        let solved = (0..20).map(random).map(|board| (board.solve(&request), board));
        let (answer, board) =
            solved.into_iter().find(|(answer, _)| answer.outcome != Outcome::Unsolvable).unwrap();
        let Outcome::GaveUp(gave_up) = answer.outcome else { panic!("{board}") };
        assert!(
            is_solution(&board, &answer.moves)
                && (gave_up.lower_bound as usize) < answer.moves.len()
        );
    }
}

#[test]
fn one_line_is_a_whole_board() {
    let clean = only("tiles", "1 2 3\n4 0 5\n7 8 6").to_string();
    for text in ["1 2 3 4 x 5 7 8 6", "1234X5786", "size 3x3\n1,2,3,4,_,5,7,8,6"] {
        assert_eq!(only("tiles", text).to_string(), clean);
    }
    assert!(read("tiles", "1 2 3 0 4 5", &[("lines", "")]).is_err());
    let thin = read("tiles", "1 2 3 4 0 5 1", &[("size", "2x3"), ("lines", "")]).unwrap();
    assert!(thin[0].to_string().starts_with("start\n1 2 3\n4 0 5\n"));
}
