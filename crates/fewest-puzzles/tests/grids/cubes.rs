//! Rolling cubes, against a search that turns real cubes in space.

use fewest::{Budget, Outcome};
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::Request;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{example, expect, naive, only, read, seeded};

/// The outward normals of the top, front, right, bottom, back and left, as east, north and up.
const NORMALS: [[i32; 3]; 6] =
    [[0, 0, 1], [0, -1, 0], [1, 0, 0], [0, 0, -1], [0, 1, 0], [-1, 0, 0]];
const KINDS: [&str; 8] =
    ["oooooo", "Xooooo", "XooXoo", "WRBWRB", "XXoooo", "XXXooo", "123654", "abcdef"];

/// A quarter turn that carries the top toward `[east, north]`.
fn rolled(cube: &str, [east, north]: [i32; 2]) -> String {
    let mut faces = [' '; 6];
    for (label, [x, y, z]) in cube.chars().zip(NORMALS) {
        let along = x * east + y * north;
        let turned = [x + (z - along) * east, y + (z - along) * north, -along];
        faces[NORMALS.iter().position(|&normal| normal == turned).unwrap()] = label;
    }
    String::from_iter(faces)
}

fn successors(cells: &[String], columns: usize) -> Vec<Vec<String>> {
    let place =
        |cell: usize| [cell % columns, cell / columns].map(|index| i32::try_from(index).unwrap());
    let roll = |(from, hole): (usize, usize)| {
        let way = [place(hole)[0] - place(from)[0], place(from)[1] - place(hole)[1]];
        (way[0].abs() + way[1].abs() == 1 && cells[from].len() == 6).then(|| {
            let mut next = cells.to_vec();
            (next[hole], next[from]) = (rolled(&cells[from], way), ".".into());
            next
        })
    };
    let holes = (0..cells.len()).filter(|&cell| cells[cell] == ".");
    holes.flat_map(|hole| (0..cells.len()).map(move |from| (from, hole))).filter_map(roll).collect()
}

fn matches(cell: &str, wanted: &str) -> bool {
    (cell == ".") == (wanted == ".")
        && cell.chars().zip(wanted.chars()).all(|(label, wanted)| wanted == '?' || wanted == label)
}

/// The text of a position file.
fn file(start: &[String], goal: &[String], columns: usize) -> String {
    let [start, goal] = [start, goal]
        .map(|cells| cells.chunks(columns).map(|row| row.join(" ") + "\n").collect::<String>());
    format!("start\n{start}goal\n{goal}")
}

/// The tray after a walk that never undoes its last move. Each of `steps` picks one move.
fn walk(start: &[String], columns: usize, steps: &[usize]) -> Vec<String> {
    let (mut before, mut now) = (Vec::new(), start.to_vec());
    for step in steps {
        let mut choices = successors(&now, columns);
        choices.retain(|next| *next != before);
        if !choices.is_empty() {
            before = std::mem::replace(&mut now, choices.swap_remove(step % choices.len()));
        }
    }
    now
}

/// Replaces with `?` each label whose bit is not in `mask`.
fn masked(cell: &str, mask: u8) -> String {
    let label = |(face, label)| if cell.len() == 1 || mask >> face & 1 == 1 { label } else { '?' };
    cell.chars().enumerate().map(label).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_trays_agree_with_naive_search(
        (rows, columns) in prop::sample::select(&[(1, 4), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (4, 4), (6, 6)]),
        kinds in vec(0..KINDS.len(), 1..4),
        walls in vec(0..16usize, 0..3),
        holes in prop_oneof![vec(0..36usize, 1), vec(0..36usize, 2..5)],
        steps in vec(0..12usize, 0..30),
        masks in vec(prop_oneof![Just(0u8), Just(1), Just(63), 0..64u8], 1..4),
        alteration in prop::option::of((0..36usize, 0..36usize, any::<bool>())),
    ) {
        let cells = rows * columns;
        let mut start: Vec<String> = (0..cells).map(|cell| KINDS[kinds[cell % kinds.len()]].into()).collect();
        for wall in walls {
            start[wall % cells] = "#".into();
        }
        for hole in holes {
            start[hole % cells] = ".".into();
        }
        let mut end = walk(&start, columns, &steps);
        if let Some((one, other, turns)) = alteration {
            let (one, other) = (one % cells, other % cells);
            if turns && end[one].len() == 6 {
                end[one] = rolled(&end[one], [1, 0]);
            } else if end[one] != "#" && end[other] != "#" {
                end.swap(one, other);
            }
        }
        let goal: Vec<_> = end.iter().zip(masks.iter().cycle()).map(|(cell, &mask)| masked(cell, mask)).collect();
        let is_goal = |cells: &Vec<String>| cells.iter().zip(&goal).all(|(cell, wanted)| matches(cell, wanted));
        let position = only("cubes", &file(&start, &goal, columns));
        if let Some(expected) = naive(start, |cells| successors(cells, columns), is_goal) {
            expect(&position, expected);
        } else if alteration.is_none() {
            let mut request = Request::default();
            request.budget = Budget::new().max_states(100_000);
            let at_least = match position.solve(&request).outcome {
                Outcome::Solved(length) => length,
                Outcome::GaveUp(gave_up) => gave_up.lower_bound,
                Outcome::Unsolvable => u32::MAX,
            };
            prop_assert!(at_least as usize <= steps.len());
        }
    }
}

/// The figures are those reported from Martin Gardner.
#[test]
fn harris_takes_36_moves_in_16_ways() {
    expect(&only("cubes", &example("harris.txt")), (Some(36), 16));
}

#[test]
fn a_goal_of_a_billion_positions_is_reached() {
    let mut start = vec![String::from("123654"); 16];
    start[5] = ".".into();
    let steps: Vec<_> = (0..30).map(|step| step * step / 3).collect();
    let goal: Vec<_> = walk(&start, 4, &steps).iter().map(|cell| masked(cell, 1)).collect();
    let position = only("cubes", &file(&start, &goal, 4));
    let answer = position.solve(&Request::default());
    assert!(matches!(answer.outcome, Outcome::Solved(16..=30)), "{:?}", answer.outcome);
    let solutions = position.shortest_solutions(answer.outcome, 99, &Budget::new()).unwrap();
    assert!(solutions.lines().contains(&answer.moves));
}

#[test]
fn impossible_goals_are_refused_with_their_reason() {
    let numbered = |order: &str, faces| {
        order
            .chars()
            .map(|label| label.to_string().repeat(if label == '.' { 1 } else { faces }))
            .collect::<Vec<_>>()
    };
    let cases = [
        (
            file(&numbered("abcdefghijklmno.", 6), &numbered("abcdefghijklmon.", 1), 4),
            "wrong parity",
        ),
        ("start\nWRB # .\ngoal\n. # W".into(), "walls keep the hole from row 1, column 1"),
        (
            "start\nWRB WRB .\ngoal\nR W .".into(),
            "no cube can ever show what is wanted in row 1, column 1",
        ),
        (
            "start\naaa bbb\nbbb .\ngoal\na a\n? .".into(),
            "only 1 cube can ever show what these 2 cells",
        ),
    ];
    for (text, reason) in cases {
        let answer = only("cubes", &text).solve(&Request::default());
        assert_eq!((answer.outcome, answer.states), (Outcome::Unsolvable, 0));
        assert!(answer.explanation.as_ref().unwrap().contains(reason), "{answer:?}");
    }
}

#[test]
fn with_several_holes_a_move_names_its_cube() {
    let position = only("cubes", "start\nWRB .\nWRB .\ngoal\n. B\n. B");
    assert_eq!(position.legal_moves(), ["1,1R", "2,1R"]);
    assert_eq!(position.split("1,1R, 2,1r2,2L"), ["1,1R", "2,1r", "2,2L"]);
    expect(&position, (Some(2), 2));
    let cases = [
        ("R", "several cubes can roll R: say which, as in 1,1R"),
        ("1,1D", "there is no hole below row 1, column 1"),
        ("1,2L", "there is no cube in row 1, column 2"),
        ("3,1R", "`3,1` is outside the tray, which is 2x2"),
    ];
    for (step, expected) in cases {
        assert_eq!(position.clone().play(step), Err(expected.into()));
    }
    let error = read("cubes", "start\nWRB . .\ngoal\nW W .", &[]).err().unwrap();
    assert_eq!(error.cause, "the goal has 1 hole (.), and the start has 2");
}
