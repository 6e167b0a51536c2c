//! Tests sliding tiles against a naive search and published figures.

use fewest::{Budget, Outcome, Reason};
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{self, Position, Request, Settings};
use proptest::prelude::*;

use crate::{example, expect, naive, only, read, seeded};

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

/// The boards after pushing any tile that is in line with the blank, which is `_`.
fn pushes(labels: &[char], columns: usize, longest_line: usize) -> Vec<Vec<char>> {
    let blank = labels.iter().position(|&label| label == '_').unwrap();
    let row = (blank - blank % columns..).take(columns).collect::<Vec<_>>();
    let column = (blank % columns..labels.len()).step_by(columns).collect();
    let mut boards = Vec::new();
    for line in [row, column] {
        let from = line.iter().position(|&cell| cell == blank).unwrap();
        for to in (0..line.len()).filter(|to| (1..=longest_line).contains(&to.abs_diff(from))) {
            let mut moved: Vec<_> = line.iter().map(|&cell| labels[cell]).collect();
            moved.remove(from);
            moved.insert(to, '_');
            let mut board = labels.to_vec();
            line.iter().zip(moved).for_each(|(&cell, label)| board[cell] = label);
            boards.push(board);
        }
    }
    boards
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn repeated_labels_and_the_slide_metric_agree_with_naive_search(
        (columns, order) in boards(),
        kinds in prop::sample::select(&[1, 2, 3, 5, 7, 13, 99]),
        (metric, longest_line) in prop::sample::select(&[("tile", 1), ("slide", 99)]),
        steps in prop::collection::vec(0..60usize, 0..20),
        is_swapped in prop::bool::weighted(0.3),
    ) {
        let label = |tile: usize| if tile == 0 { '_' } else { char::from_u32(0x4e00 + (tile % kinds) as u32).unwrap() };
        let goal: Vec<_> = order.iter().map(|&tile| label(tile)).collect();
        let step = |labels: Vec<char>, &step: &usize| {
            let mut choices = pushes(&labels, columns, longest_line);
            choices.swap_remove(step % choices.len())
        };
        let mut start = steps.iter().fold(goal.clone(), step);
        if is_swapped {
            start.swap(0, 1);
        }
        let draw = |labels: &[char]| labels.chunks(columns).map(|row| String::from_iter(row) + "\n").collect::<String>();
        let position = only("tiles", &format!("metric {metric}\nstart\n{}goal\n{}", draw(&start), draw(&goal)));
        prop_assert_eq!(only("tiles", &position.to_string()).to_string(), position.to_string());
        prop_assert_eq!(position.legal_moves().len(), pushes(&start, columns, longest_line).len());
        if let Some(truth) = naive(start, |it| pushes(it, columns, longest_line), |it| *it == goal) {
            expect(&position, truth);
        }
    }
}

/// With all its tiles different this board would have the wrong parity. The two Rs have to change places.
#[test]
fn rate_your_mind_pal_can_be_solved() {
    let position = only("tiles", &example("rate-your-mind.txt"));
    let answer = position.solve(&Request::default());
    assert!(answer.outcome.length().is_some() && is_solution(&position, &answer.moves));
    let different = only("tiles", "start\nrATE\nYOUR\nMIND\nPLa_\ngoal\nrATE\nYOUR\nMIND\nPaL_");
    assert_eq!(different.solve(&Request::default()).outcome, Outcome::Unsolvable);
}

#[test]
fn a_move_says_which_of_two_like_tiles_slides() {
    let mut position = only("tiles", "metric slide\nstart\nB C D\nA A _\ngoal\nB C D\n_ A A");
    assert_eq!(position.legal_moves(), ["D", "A:R2", "A:R"]);
    assert_eq!(
        position.play("A"),
        Err("several tiles A can slide: say which, as in A:R2 or A:R".into())
    );
    assert_eq!(position.play("B"), Err("B is not in line with the blank".into()));
    assert!(position.play("A:R2").is_ok() && position.is_solved());
}

#[test]
fn numbers_may_repeat_if_the_goal_repeats_them_too() {
    let position = only("tiles", "start\n1 2 1\n2 3 _\ngoal\n1 1 2\n2 3 _");
    assert_eq!(position.solve(&Request::default()).outcome, Outcome::Solved(14));
    assert!(position.warnings()[0].contains("if it numbers the rows"));
}

#[test]
fn labels_that_do_not_match_their_goal_are_refused() {
    let cases = [
        ("start\nA A\nB _\ngoal\nA B\nB _", "the goal has fewer of that name"),
        ("start\nA _\nB _\ngoal\nA B\n_ _", "one cell must be the blank, _, and 2 are"),
        ("start\nA A\nA:R _\ngoal\nA A\nA:R _", "could be taken for a move"),
        ("start\nA A\nB _", "have no usual goal"),
        ("RATE\nYOUR\nMIND\nPLA_\ngoal\nRATE\nYOUR\nMIND\nPAL_", "put the line `start` above them"),
    ];
    for (text, cause) in cases {
        let error = read("tiles", text, &[]).err().unwrap();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_large_board_is_solved_in_a_small_multiple_of_its_manhattan_distance() {
    for (size, metric, factor) in [("12x12", "tile", 3), ("6x6", "slide", 10)] {
        let settings = Settings::default().with("size", size).with("metric", metric);
        let solved = puzzle::named("tiles").unwrap().scramble_start(0, 0, &settings).unwrap();
        let board = solved.unwrap().shuffled(1, 0).unwrap();
        let mut request = Request::default();
        request.any = true;
        let answer = board.solve(&request);
        let Outcome::GaveUp(gave_up) = answer.outcome else { panic!("{board}") };
        assert!(is_solution(&board, &answer.moves));
        assert!(answer.moves.len() <= factor * gave_up.lower_bound as usize, "{answer:?}");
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
