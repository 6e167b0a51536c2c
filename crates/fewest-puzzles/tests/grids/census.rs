//! Tests censuses against published figures and a naive search.

use std::collections::HashSet;

use fewest::Budget;
use fewest::census::{Census, Counts};
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{self, Position, Request, Scope, Settings};

use crate::{example, only};

fn count(position: &Position, from_goals: bool, max_moves: Option<u32>) -> Counts<Position> {
    let mut scope = Scope::default();
    scope.from_goals = from_goals;
    scope.max_moves = max_moves;
    let budget =
        Budget::new().threads(3.try_into().unwrap()).max_moves(max_moves.unwrap_or(u32::MAX));
    position.census(Census::new().budget(budget), scope).unwrap()
}

/// Counts the positions at each depth by playing their moves. Positions are compared as text, so
/// pieces with different names are never interchangeable.
fn naive_depths(start: &Position, max_moves: usize) -> Vec<u64> {
    let mut layer = vec![start.clone()];
    let mut seen = HashSet::from([start.to_string()]);
    let mut depths = Vec::new();
    while !layer.is_empty() && depths.len() <= max_moves {
        depths.push(layer.len() as u64);
        for position in std::mem::take(&mut layer) {
            for step in position.legal_moves() {
                let mut next = position.clone();
                next.play(&step).unwrap();
                if seen.insert(next.to_string()) {
                    layer.push(next);
                }
            }
        }
    }
    depths
}

/// The position that the family would scramble, or a random one if it has none.
fn scramble_start(name: &str, options: &[(&str, &str)]) -> Position {
    let mut settings = Settings::default();
    for &(setting, value) in options {
        settings = settings.with(setting, value);
    }
    let family = puzzle::named(name).unwrap();
    let start = family.scramble_start(1, 0, &settings).unwrap();
    start.unwrap_or_else(|| family.random(1, 0, &settings).unwrap())
}

#[test]
fn first_layers_agree_with_a_naive_search() {
    let mut starts = vec![
        only("tiles", "3 0 1\n2 5 4"),
        only("tiles", "1 2 3 4\n5 0 6 7\n8 9 10 11"),
        only("cubes", &example("dice.txt")),
        only("cubes", "abcdef WRB\nXooooo .\ngoal\n? ?\n? ."),
        only("blocks", &example("rush-hour.txt")),
        only("tiles", &example("rate-your-mind.txt")),
        only("tiles", "metric slide\n3 0 1\n2 5 4"),
        scramble_start("cubes", &[("size", "2x3"), ("holes", "2")]),
    ];
    starts.extend(
        ["2x2", "6x2", "4x4", "5x5"].map(|size| scramble_start("tiles", &[("size", size)])),
    );
    for (size, cube) in
        [("2x3", "123654"), ("3x3", "WRB"), ("2x4", "XXoooo"), ("3x4", "XooXoo"), ("4x4", "WRB")]
    {
        starts.push(scramble_start("cubes", &[("size", size), ("cube", cube)]));
    }
    for rules in ["montana", "aisleriot", "basic", "blue-moon"] {
        starts.extend(
            ["3", "13"].map(|ranks| scramble_start("gaps", &[("rules", rules), ("ranks", ranks)])),
        );
    }
    for start in starts {
        assert_eq!(count(&start, false, Some(9)).depths, naive_depths(&start, 9), "{start}");
    }
}

/// The tiles' figures are in the OEIS; Harris's total is Jaap Scherphuis's; Rush Hour's is Michael
/// Fogleman's.
#[test]
fn whole_spaces_have_their_published_sizes() {
    let tiles = |size| scramble_start("tiles", &[("size", size)]);
    let cases = [
        (tiles("2x3"), 360, Some((21, 1))),
        (tiles("3x3"), 181_440, Some((31, 2))),
        (scramble_start("tiles", &[("size", "3x3"), ("metric", "slide")]), 181_440, Some((24, 1))),
        (tiles("2x5"), 1_814_400, Some((55, 2))),
        (tiles("3x4"), 239_500_800, Some((53, 18))),
        (only("cubes", &example("harris.txt")), 15_116_544, None),
        (only("blocks", &example("klotski.txt")), 25_955, None),
        (only("blocks", &example("rush-hour.txt")), 4780, None),
    ];
    for (start, total, farthest) in cases {
        let counts = count(&start, false, None);
        assert_eq!(counts.depths.iter().sum::<u64>(), total);
        assert!(farthest.is_none_or(|expected| expected == (counts.depths.len() - 1, counts.farthest.len())));
    }
}

#[test]
fn the_hardest_starts_take_as_many_moves_as_the_census_says() {
    let starts = [
        ("tiles", only("tiles", "1 2 3\n4 5 6\n7 8 0\ngoal\n1 2 3\n8 0 4\n7 6 5")),
        ("cubes", scramble_start("cubes", &[("size", "2x3"), ("cube", "123654")])),
        ("cubes", only("cubes", "abcdef WRB WRB\nXooooo . WRB\ngoal\n? a ?\nW . ?")),
        ("tiles", only("tiles", "metric slide\nstart\nAAB\nBC_\ngoal\nAB_\nCBA")),
        ("cubes", scramble_start("cubes", &[("size", "2x3"), ("holes", "2")])),
        ("blocks", only("blocks", "interchangeable\nABC\nDD.\nEE.\ngoal\n.DD\n...\nA..")),
        ("blocks", only("blocks", "gate -\ntarget A\nABB.\nCD..\n#-##")),
        ("blocks", only("blocks", &example("klotski.txt"))),
        ("blocks", only("blocks", &example("rush-hour.txt"))),
        ("gaps", scramble_start("gaps", &[("rules", "montana"), ("ranks", "2")])),
        ("gaps", scramble_start("gaps", &[("rules", "aisleriot"), ("ranks", "2")])),
        ("gaps", scramble_start("gaps", &[("rules", "blue-moon"), ("ranks", "3")])),
    ];
    for (name, start) in starts {
        let counts = count(&start, true, None);
        assert_eq!(counts.farthest.len() as u64, counts.depths[counts.depths.len() - 1].min(1000));
        for hardest in counts.farthest.iter().take(5) {
            let length =
                only(name, &hardest.to_string()).solve(&Request::default()).outcome.length();
            assert_eq!(length, Some(counts.depths.len() as u32 - 1), "{hardest}");
        }
    }
}

#[test]
fn the_hardest_start_depends_on_the_pieces_and_not_on_where_they_are() {
    let depths = |text: String| count(&only("blocks", &text), true, None).depths;
    let walled = |start| depths(format!("{start}\ngoal\n....\n.#A.\n....\n...."));
    let all = walled("....\nB#.A\nB..C\nBDDD");
    assert_eq!((all.iter().sum::<u64>(), all.len()), (1184, 6));
    assert_eq!(walled("DDDB\n.#.B\n...B\nA..C"), all);
    assert_eq!(depths("....\nA#..\nA...\ngoal\n....\n.#.A\n...A".into()), [1, 3]);
    // A and B can each be in three places and C in two, and no car changes lanes.
    assert_eq!(depths("rules rush-hour\nAA..\nBB..\nCC.#".into()), [6, 12]);
}
