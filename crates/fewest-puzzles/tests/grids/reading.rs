//! Files as people save them, and files with errors.

use fewest::Budget;
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{Position, Request};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{only, read, seeded};

/// Each has single spaces between its cells.
const CLEAN: [(&str, &str); 3] = [
    ("tiles", "start\n1 2 3\n4 0 5\ngoal\n0 1 2\n3 4 5\n"),
    ("cubes", "start\nWRB # WRB\nWRB . Xooooo\ngoal\n? # W\n. B ???o\n"),
    ("blocks", "metric cell\nstart\nA A #\nB . .\ngoal\n. . #\n. A A\n"),
];

#[test]
fn untidy_files_read_like_clean_ones() {
    for (name, clean) in CLEAN {
        let texts = [
            clean.replace('\n', "\r\n\r\n"),
            clean.replace(' ', "\t"),
            clean.replace(' ', ","),
            clean.replace(' ', ";").replace("metric;", "Metric: "),
            clean.replace('\n', " ; a remark\n"),
            clean.replace("start", "START:").replace("goal", "Goal"),
            clean.replace("start\n", ""),
            clean.replace("metric ", "metric="),
            clean.replace("metric ", "--metric = "),
            format!("\u{feff}{}", clean.trim_end()),
            format!("My own little puzzle\n{clean}"),
            format!("# Start with this one\n{clean}"),
            format!("Harris\n{clean}"),
        ];
        for text in texts {
            assert_eq!(only(name, &text).to_string(), only(name, clean).to_string(), "{text}");
        }
        assert_eq!(read(name, clean.repeat(3), &[]).unwrap().len(), 3);
    }
}

#[test]
fn lists_have_a_board_on_each_line_among_numbers() {
    let text =
        "Moves and boards\n01 ooooooooooooAAoooooooooooooooooooooo 5\n\nHAAIHAAIJKNLJKOLP..Q -1";
    let boards = read("blocks", text, &[("lines", "")]).unwrap();
    assert_eq!(boards.iter().map(Position::rules).collect::<Vec<_>>(), ["rush-hour", "klotski"]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let cases = [
        ("cubes", "WRB .\nWRB\nWRB WRB", "line 2: row 2 has 1 cell, not 2"),
        ("cubes", "start\nWRBX .", "line 2, column 1: `WRBX` is not a cube"),
        ("cubes", "W?B .", "line 1, column 1: `W?B` has a `?`"),
        ("cubes", "WRB .", "line 1: there is no goal"),
        ("cubes", "WRB .\ngoal", "line 2: the goal has no rows"),
        ("cubes", "WRB .\ngoal\nW W", "line 3: the goal has no hole"),
        ("cubes", "WRB .\ngoal\nw .", "line 3: no cube has the label `w`"),
        ("cubes", "WRB .\ngoal\nW\n.", "line 3: the goal is 2x1, but the start is 1x2"),
        ("cubes", "WRB . #\ngoal\nW . ?", "line 3: only one of the start and the goal has a wall"),
        ("cubes", "metric cell", "line 1, column 1: this puzzle takes no `metric`"),
        ("cubes", &format!(". {}", "WRB ".repeat(36)), "line 1: the tray has 37 cells"),
        ("blocks", "AA.\nB.\n...", "line 2: row 2 has 2 cells, not 3"),
        ("blocks", "AA.\n..A\nBB.\nC..", "line 2: piece A is in two parts"),
        ("blocks", "A.\ngoal\n.Z", "line 3: the goal's piece Z is not in the start"),
        ("blocks", "A.\ngoal\nAA", "line 3: the goal's piece A has another shape"),
        ("blocks", "A.\ngoal\n..", "line 3: the goal shows no piece"),
        ("blocks", "A.\ngoal\n.A\nmetric cell", "line 4: a setting must come above"),
        ("blocks", "rules rush-hour\n#AA..#", "line 2: a wall covers the exit of piece A"),
        ("blocks", "HAAIHAAIJBBKJxOKP..Q", "line 1: a wall covers the exit of piece A"),
        ("blocks", "metric inch", "line 1, column 1: `inch` is not a metric"),
        (
            "blocks",
            "rules rush-hour\nAA.\nB..",
            "line 3: under rush-hour, piece B must be a straight",
        ),
        ("blocks", "A\u{1b}.", "line 1, column 1: `A\\u{1b}.` has a character that cannot name"),
        ("blocks", &"HAAIHAAIJBBKJNOKP..Q\n".repeat(2000), "line 1025: there are over 1024 rows"),
        (
            "tiles",
            "1 2\n2 0",
            "line 2: 2 in row 2, column 1 is also in row 1, column 2; 3 is missing",
        ),
        (
            "tiles",
            "1 2\n3 4",
            "line 2: 4 in row 2, column 2 is too high for a 2x2 board; the blank",
        ),
        ("tiles", "1 2\n3 y", "line 2, column 3: `y` is not a tile"),
        ("tiles", "1 2 3 4 5 0", "line 1: 6 cells make no square: give the board's --size"),
        ("tiles", "1\n0", "line 1: the board is 2x1, and must be at least 2x2"),
        ("tiles", "123405678\n123450678", "line 1: for a board on each line, give --lines"),
        (
            "blocks",
            "metrik cell\nstart",
            "line 1, column 1: `metrik` is not a setting: write `metric`",
        ),
        ("gaps", "rule basic", "line 1, column 1: `rule` is not a setting"),
        ("blocks", &format!("A.{}", "#".repeat(1023)), "line 1: the grid has over 1024 cells"),
        ("blocks", "; nothing", "line 1: there is no position"),
        (
            "blocks",
            "HAAIHAAIJBBKJNOKP..Q 81\nHAAIHAAINBBOJPQKJ..K 70",
            "line 2: for a board on each line, give --lines",
        ),
    ];
    for (name, text, expected) in cases {
        let message = read(name, text, &[]).err().unwrap().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_damaged_file_is_refused_or_playable(
        (name, clean) in prop::sample::select(&CLEAN),
        edits in vec((0..60usize, "[ABWo0-4x#.?; \né]{0,2}"), 1..4),
    ) {
        let mut bytes = clean.as_bytes().to_vec();
        for (at, text) in edits {
            bytes.splice(at % bytes.len()..=at % bytes.len(), text.bytes());
        }
        for mut position in read(name, bytes, &[]).unwrap_or_default() {
            prop_assert_eq!(only(name, &position.to_string()).to_string(), position.to_string());
            let mut request = Request::default();
            request.budget = Budget::new().max_states(10_000);
            let answer = position.solve(&request);
            answer.moves.iter().for_each(|step| position.play(step).unwrap());
            prop_assert_eq!(position.is_solved(), answer.outcome.length().is_some());
        }
    }
}
