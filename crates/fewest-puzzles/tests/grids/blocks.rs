//! Tests sliding blocks against published lengths, and against a naive search in which a piece is a
//! set of cells.

use std::collections::BTreeSet;

use fewest::Outcome;
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{Position, Request};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{example, expect, naive, only, read, seeded};

/// A set of cells, each as a row and a column.
type Cells = BTreeSet<(i32, i32)>;
/// The name and the cells of each piece. In a search, a piece keeps its name only if the goal uses
/// it.
type State = BTreeSet<(Option<char>, Cells)>;

const SHAPES: [&[(i32, i32)]; 9] = [
    &[(0, 0), (0, 1)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (0, 1), (0, 2)],
    &[(0, 0), (1, 0), (2, 0)],
    &[(0, 0)],
    &[(0, 0), (0, 1), (1, 0), (1, 1)],
    &[(0, 0), (1, 0), (1, 1)],
    &[(0, 0), (1, 0), (1, -1)],
    &[(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)],
];

/// The rules of one board, written without any of the code under test.
struct NaiveRules {
    size: (i32, i32),
    open_cells: Cells,
    is_rush_hour: bool,
    metric: &'static str,
}

fn shifted(cells: &Cells, (down, right): (i32, i32)) -> Cells {
    cells.iter().map(|(row, column)| (row + down, column + right)).collect()
}

impl NaiveRules {
    fn has_room(&self, others: &State, cells: &Cells) -> bool {
        cells.is_subset(&self.open_cells) && others.iter().all(|other| other.1.is_disjoint(cells))
    }

    fn successors(&self, state: &State) -> Vec<State> {
        let mut successors = Vec::new();
        for piece in state {
            let others: State = state.iter().filter(|&other| other != piece).cloned().collect();
            let mut reached = BTreeSet::new();
            let mut waiting = vec![(piece.1.clone(), None)];
            while let Some((cells, last)) = waiting.pop() {
                for direction in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
                    let next = shifted(&cells, direction);
                    let may_go_on = |last| {
                        self.metric == "path" || (self.metric == "slide" && last == direction)
                    };
                    if last.is_none_or(may_go_on)
                        && !(self.is_rush_hour && next.is_disjoint(&cells))
                        && self.has_room(&others, &next)
                        && reached.insert(next.clone())
                    {
                        waiting.push((next, Some(direction)));
                    }
                }
            }
            reached.remove(&piece.1);
            let with = |cells| others.iter().cloned().chain([(piece.0, cells)]).collect();
            successors.extend(reached.into_iter().map(with));
        }
        successors
    }

    fn draw(&self, pieces: &State) -> String {
        let cell = |cell| match pieces.iter().find(|piece| piece.1.contains(&cell)) {
            Some(piece) => piece.0.unwrap(),
            None if self.open_cells.contains(&cell) => '.',
            None => '#',
        };
        let row = |row| (0..self.size.1).map(move |column| cell((row, column))).chain(['\n']);
        (0..self.size.0).flat_map(row).collect()
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn small_boards_agree_with_naive_search(
        size in prop::sample::select(&[(1, 6), (3, 3), (3, 4), (4, 4), (5, 4), (6, 6), (8, 8), (9, 11)]),
        walls in vec((0..6, 0..6), 0..3),
        is_rush_hour in prop::bool::weighted(0.3),
        metric in prop::sample::select(&["cell", "slide", "path"]),
        candidates in vec((0..SHAPES.len(), 0..99, 0..99), 1..120),
        named in prop_oneof![1..3usize, Just(99)],
        steps in vec(0..99usize, 0..40),
        is_interchangeable in prop::bool::weighted(0.3),
        displacement in prop::option::of((-2..3, -2..3)),
    ) {
        let all = (0..size.0).flat_map(|row| (0..size.1).map(move |column| (row, column)));
        let open_cells = all.filter(|cell| !walls.contains(cell)).collect();
        let referee = NaiveRules { size, open_cells, is_rush_hour, metric };
        let mut start = State::new();
        for (shape, row, column) in candidates {
            let shape = SHAPES[if is_rush_hour { shape % 4 } else { shape }].iter().copied().collect();
            let cells = shifted(&shape, (row % size.0, column % size.1));
            if referee.has_room(&start, &cells) && start.len() < 26 {
                start.insert((Some(char::from(b'A' + start.len() as u8)), cells));
            }
        }
        let step = |state: State, &step: &usize| {
            let choices = referee.successors(&state);
            choices.get(step % choices.len().max(1)).cloned().unwrap_or(state)
        };
        let mut goal: State = steps.iter().fold(start.clone(), step).into_iter().take(named).collect();
        // Displacing one piece of the goal makes some of the boards unsolvable.
        if let Some((name, cells)) = goal.pop_first() {
            let displaced = shifted(&cells, displacement.unwrap_or_default());
            goal.insert((name, if referee.has_room(&goal, &displaced) { displaced } else { cells }));
            let rules = if is_rush_hour { "rush-hour" } else { "klotski" };
            let (drawn, wanted) = (referee.draw(&start), referee.draw(&goal));
            let switch = if is_interchangeable { "interchangeable" } else { "" };
            let position = only("blocks", &format!("rules {rules}\nmetric {metric}\n{switch}\nempty .\nstart\n{drawn}goal\n{wanted}"));
            prop_assert_eq!(position.legal_moves().len(), referee.successors(&start).len());
            prop_assert_eq!(only("blocks", &position.to_string()).to_string(), position.to_string());
            if is_interchangeable {
                goal = goal.into_iter().map(|(_, cells)| (None, cells)).collect();
            }
            let forget = |(name, cells): (Option<char>, _)| (name.filter(|_| goal.iter().any(|piece| piece.0 == name)), cells);
            // The naive search is cut short, and its result ignored, once it has made too many moves.
            let work = std::cell::Cell::new(0);
            let successors = |state: &State| {
                let successors = if work.get() > 3000 { Vec::new() } else { referee.successors(state) };
                work.set(work.get() + successors.len());
                successors
            };
            let truth = naive(start.into_iter().map(forget).collect(), successors, |state| goal.is_subset(state));
            if let Some(truth) = truth.filter(|_| work.get() <= 3000) {
                expect(&position, truth);
            }
        }
    }
}

/// Klotski's and the Pennant Puzzle's lengths are long known; Rush Hour's is Michael Fogleman's.
#[test]
fn the_classics_have_their_published_lengths() {
    let cases = [
        ("klotski.txt", "path", 81),
        ("klotski.txt", "slide", 90),
        ("klotski.txt", "cell", 116),
        ("pennant.txt", "path", 59),
        ("rush-hour.txt", "slide", 51),
    ];
    for (name, metric, length) in cases {
        let mut position = read("blocks", example(name), &[("metric", metric)]).unwrap().remove(0);
        let answer = position.solve(&Request::default());
        assert_eq!(answer.outcome.length(), Some(length));
        for step in &answer.moves {
            position.play(step).unwrap();
        }
        assert!(position.is_solved());
    }
}

#[test]
fn only_the_target_crosses_a_gate() {
    let position = only("blocks", "gate -\nstart\nAB\n#-\n..\ngoal\n..\n..\n.A");
    assert_eq!(position.legal_moves(), [] as [&str; 0]);
    assert!(position.clone().play("BD2").is_err());
    expect(&position, (None, 0));
    let with_room = only("blocks", "gate -\nstart\nAB.\n#-#\n...\ngoal\n...\n...\n.A.");
    assert_eq!(expect(&with_room, (Some(2), 1))[0], ["BR1", "AR1D2"]);
}

#[test]
fn illegal_moves_are_explained() {
    let text = "rules rush-hour\nAAB.\n..B.\n#...";
    let cases = [
        ("AR1", "A runs into B"),
        ("AD1", "A moves only along its length"),
        ("BD99999999999", "B runs into a wall"),
        ("BD1U1", "in the slide metric a move is one line"),
        ("bD1", "there is no piece `b`"),
        ("BD0", "`BD0` is not a move: give a piece, a direction and a distance, such as BR2"),
    ];
    for (step, expected) in cases {
        assert_eq!(only("blocks", text).play(step), Err(expected.into()));
    }
}

fn length(position: &Position) -> Option<u32> {
    position.solve(&Request::default()).outcome.length()
}

#[test]
fn a_goal_may_show_shapes_in_place_of_pieces() {
    let with_goal = |goal: &str| format!("start\nAB..\nCC..\ngoal\n{goal}");
    let read_one = |goal| {
        read("blocks", with_goal(goal), &[("interchangeable", "")]).map(|mut it| it.remove(0))
    };
    assert_eq!(length(&only("blocks", &with_goal("BA..\n...."))), Some(4));
    assert_eq!(length(&read_one("BA..\n....").unwrap()), Some(0));
    assert_eq!(length(&read_one("..AA\n....").unwrap()), Some(2));
    assert_eq!(length(&read_one("..ZZ\n....").unwrap()), Some(1));
    let with_line = |line| read("blocks", format!("{line}\n{}", with_goal("BA..\n....")), &[]);
    assert_eq!(length(&with_line("Interchangeable: no").unwrap()[0]), Some(4));
    assert!(with_line("interchangable").is_err() && with_line("interchangeable maybe").is_err());
    assert!(read_one("AAA.\n....").err().unwrap().cause.contains("too few pieces of its shape"));
}

/// "Only 18 Steps" is a layout of GNOME Klotski, which gives 18 as its best.
#[test]
fn the_target_leaves_the_box_through_a_gate() {
    let rows = "######\n#a**b#\n#m**n#\n#cdef#\n#ghij#\n#k  l#\n##--##\n";
    let as_in_gnome = format!("; Only 18 Steps\n{rows}    ..\n    ..\n\n#*,\n#-#\n .\n");
    let layouts =
        read("blocks", as_in_gnome.replace('\n', "\r\n"), &[("notation", "gnome")]).unwrap();
    assert_eq!(layouts.iter().map(length).collect::<Vec<_>>(), [Some(18), Some(1)]);
    assert_eq!(layouts[1].warnings(), ["line 12, column 3: piece `,` is called A in moves"]);
    let with_no_goal = only("blocks", &format!("gate -\n{}", rows.replace(' ', ".")));
    for position in [&layouts[0], &with_no_goal] {
        assert_eq!(length(&only("blocks", &position.to_string())), Some(18));
    }
    for (text, expected) in [("-AAB\n#..B", 1), ("#-#\n.B.\n#A#", 2), ("AAB-\n...#", 2)] {
        assert_eq!(length(&only("blocks", &format!("gate -\ntarget A\n{text}"))), Some(expected));
    }
    // On a board of cars, a gate in a lane is the exit, and one elsewhere leaves the usual goal.
    for text in ["..B#\nXXB-\n....\n....", "..B.\nXXB.\n....\n...-"] {
        assert_eq!(length(&only("blocks", &format!("gate -\n{text}"))), Some(2));
    }
    let error = read("blocks", "gate -\ntarget A\nA.\n--", &[]).err().unwrap();
    assert!(error.cause.contains("could leave the box in several places"), "{error}");
}

/// The exact search gives up on this board before it has a solution.
#[test]
fn any_solution_of_a_large_board_of_cars_is_legal() {
    let mut position = only("blocks", &example("traffic.txt"));
    let mut request = Request::default();
    request.any = true;
    let answer = position.solve(&request);
    assert!(
        matches!(answer.outcome, Outcome::GaveUp(it) if it.lower_bound as usize <= answer.moves.len())
    );
    answer.moves.iter().try_for_each(|step| position.play(step)).unwrap();
    assert!(position.is_solved());
}
