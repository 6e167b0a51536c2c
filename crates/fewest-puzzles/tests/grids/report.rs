//! Hints and reports for every family, against a naive search of the whole graph of positions.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use fewest::Budget;
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{self, Position, Prospect, Request, Settings};
use fewest_puzzles::scene::Place;

use crate::only;

/// Every position that can be reached, told apart by its text. The start is the first.
struct Graph {
    positions: Vec<Position>,
    /// For each position, the index of the one after each of its legal moves.
    moves: Vec<Vec<usize>>,
}

impl Graph {
    fn of(start: &Position) -> Self {
        let mut graph = Self { positions: vec![start.clone()], moves: Vec::new() };
        let mut indices = HashMap::from([(start.to_string(), 0)]);
        while let Some(position) = graph.positions.get(graph.moves.len()).cloned() {
            let index_after = |step: String| {
                let mut next = position.clone();
                next.play(&step).unwrap();
                *indices.entry(next.to_string()).or_insert_with(|| {
                    graph.positions.push(next);
                    graph.positions.len() - 1
                })
            };
            let moves = position.legal_moves().into_iter().map(index_after).collect();
            graph.moves.push(moves);
        }
        graph
    }

    /// The distance from each position to a goal, through those that `is_allowed`.
    fn distances(&self, is_allowed: impl Fn(&Position) -> bool) -> Vec<Option<u32>> {
        let is_allowed: Vec<_> = self.positions.iter().map(is_allowed).collect();
        let is_goal = |at: usize| is_allowed[at] && self.positions[at].is_solved();
        let mut distances: Vec<_> =
            (0..self.moves.len()).map(|at| is_goal(at).then_some(0)).collect();
        let mut depth = 0;
        while distances.contains(&Some(depth)) {
            for (at, moves) in self.moves.iter().enumerate().filter(|&(at, _)| is_allowed[at]) {
                if distances[at].is_none()
                    && moves.iter().any(|&next| distances[next] == Some(depth))
                {
                    distances[at] = Some(depth + 1);
                }
            }
            depth += 1;
        }
        distances
    }
}

/// The pieces have different shapes where the goal does not name them, so that their texts tell the
/// same positions apart as a search does.
fn starts() -> Vec<Position> {
    let mut starts = vec![
        only("tiles", "1 0 3\n4 2 5"),
        only("tiles", "2 1 3\n4 5 0"),
        only("tiles", "metric slide\n0 4 3\n2 1 5"),
        only("tiles", "start\nA B A\nC _ B\ngoal\nA A B\nC B _"),
        only("cubes", "XooXoo XooXoo\nXooXoo .\nXooXoo XooXoo\ngoal\no .\no ?\n? X"),
        only("cubes", "Xooooo . Xooooo\n. oooooo .\ngoal\n. o X\nX . ."),
        only("blocks", "rules rush-hour\nDDB.\nAAB.\nC...\nC.EE"),
        only("blocks", "AB.\nCB.\nCC.\ngoal\n...\n...\n..A"),
    ];
    for rules in ["montana", "aisleriot", "basic", "blue-moon"] {
        let settings = Settings::default().with("rules", rules).with("ranks", "3");
        starts.extend(
            (0..3).map(|index| puzzle::named("gaps").unwrap().random(1, index, &settings).unwrap()),
        );
    }
    starts
}

#[test]
fn hints_and_reports_agree_with_a_naive_search() {
    let mut pieces_left_alone = 0;
    for start in starts() {
        let graph = Graph::of(&start);
        let distances = graph.distances(|_| true);
        let answer = start.solve(&Request::default());
        assert_eq!(answer.outcome.length(), distances[0], "{start}");

        let hints = start.hints(&answer, &Budget::new(), Duration::from_hours(1));
        let hints: Vec<_> =
            hints.iter().map(|it| (it.prospect == Prospect::Winning, it.length)).collect();
        let after_moves =
            graph.moves[0].iter().map(|&next| (distances[next].is_some(), distances[next]));
        assert_eq!(hints, after_moves.collect::<Vec<_>>(), "{start}");

        let report = start.report(&answer, &Budget::new());
        let dead_ends = distances.iter().filter(|distance| distance.is_none()).count();
        assert_eq!(report.positions, Ok(distances.len().to_string()), "{start}");
        assert_eq!(report.dead_ends, Ok(dead_ends.to_string()), "{start}");
        let pieces = start.pieces();
        let name = |label: &String, (row, column): Place| {
            let is_shared = pieces.iter().filter(|other| other.label == *label).count() > 1;
            if is_shared { format!("{},{}", row + 1, column + 1) } else { label.clone() }
        };
        // In none of these can one move both take a piece away and put a like one in its place.
        let may_stay = pieces.iter().filter(|piece| {
            let has_it = |position: &Position| {
                position.pieces().iter().any(|it| (it.at, &it.label) == (piece.at, &piece.label))
            };
            graph.distances(has_it)[0] == distances[0]
        });
        let expected: BTreeSet<_> = may_stay.map(|piece| name(&piece.label, piece.at)).collect();
        let unmoved = report.unmoved_pieces.map(|names| BTreeSet::from_iter(names.unwrap()));
        pieces_left_alone += unmoved.as_ref().map_or(0, BTreeSet::len);
        assert_eq!(unmoved, distances[0].map(|_| expected), "{start}");
    }
    assert!(pieces_left_alone > 10);
}

#[test]
fn a_piece_that_need_not_move_may_still_be_needed() {
    let position =
        only("blocks", "rules rush-hour\n..B...\n..B.DD\nAAB...\n......\n......\n..CCEE");
    let report = position.report(&position.solve(&Request::default()), &Budget::new());
    assert_eq!(report.unmoved_pieces, Some(Ok(vec!["D".into(), "E".into()])));
    assert_eq!(report.spare_pieces, Some(Ok(vec!["D".into(), "E".into()])));
    let in_the_way =
        only("blocks", "rules rush-hour\n..CC..\n..B...\nAAB...\n......\n..DD..\n......");
    let report = in_the_way.report(&in_the_way.solve(&Request::default()), &Budget::new());
    assert_eq!(report.unmoved_pieces, Some(Ok(vec!["C".into(), "D".into()])));
    assert_eq!(report.spare_pieces, Some(Ok(vec![])));
}

#[test]
fn an_interchangeable_piece_is_spare_if_another_can_stand_in() {
    let position = only("blocks", "interchangeable\nstart\nA...B\ngoal\n.B...");
    let report = position.report(&position.solve(&Request::default()), &Budget::new());
    assert_eq!(report.spare_pieces, Some(Ok(vec!["A".into(), "B".into()])));
}

#[test]
fn moves_toward_the_goal_are_legal_and_reach_one_that_is_near() {
    for (name, text) in [
        ("tiles", "metric slide\n8 6 7\n2 5 4\n3 0 1"),
        ("tiles", "start\nb a\na _\ngoal\na a\nb _"),
        ("cubes", "123654 123654 123654\n123654 123654 .\ngoal\n6 ? 6\n? . ?"),
        ("cubes", "WRB .\nWRB .\ngoal\n. B\n. B"),
        ("blocks", "HAAIHAAIJBBKJNOKP..Q"),
        ("blocks", ".......\n...B...\n...B.C.\nXX.B.C.\n.......\n...DD..\n......."),
        ("gaps", "2C -- 3C\n2H 3H --\n-- 2S 3S\n2D 3D --"),
    ] {
        let mut position = only(name, text);
        for step in position.moves_toward_goal(&Budget::new().max_states(1_000_000)) {
            position.play(&step).unwrap();
        }
        assert!(position.is_solved(), "{text}");
    }
}
