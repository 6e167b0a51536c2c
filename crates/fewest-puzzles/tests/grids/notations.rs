//! The notations that people use for boards, and the files that can be read in two ways.

use std::fmt::Write;

use fewest::Outcome;
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{Position, Request};

use crate::{only, read};

/// The name and the value of each option.
type Options<'a> = &'a [(&'a str, &'a str)];

/// The length of a shortest solution, which is checked by playing it.
fn length(position: &Position) -> Option<u32> {
    let answer = position.solve(&Request::default());
    let mut game = position.clone();
    for step in &answer.moves {
        game.play(step).unwrap();
    }
    assert_eq!(game.is_solved(), answer.outcome != Outcome::Unsolvable, "{position}");
    answer.outcome.length()
}

/// The names and values of options that are written as `--lines --goal snail`.
fn options(text: &str) -> Vec<(&str, &str)> {
    let options = text.trim_matches('`').split("--").skip(1).map(str::trim);
    options.map(|option| option.split_once(' ').unwrap_or((option, ""))).collect()
}

#[test]
fn the_reading_names_the_rules_metric_target_and_goal() {
    let cases = [
        (
            "blocks",
            "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.",
            "rules rush-hour, metric slide, target X, goal X at the right edge",
        ),
        (
            "blocks",
            "metric cell\nHAAIHAAIJBBKJNOKP..Q",
            "rules klotski, metric cell, target A, goal A at the bottom centre",
        ),
        ("tiles", "goal snail\n1 2 3 8 0 4 7 6 5", "rules tiles, metric tile, goal snail"),
    ];
    for (puzzle, text, expected) in cases {
        let position = only(puzzle, text);
        assert_eq!(position.reading().to_string(), expected);
        assert_eq!(position.warnings(), &[] as &[String]);
    }
}

/// Each has a documented reading, which stays. The warning names an option that gives the other.
#[test]
fn a_second_likely_reading_is_warned_of_and_its_option_settles_it() {
    let cases = [
        ("BB...oP..Q.oPAAQ.oP..Q..D...CCD.RRR.", "--empty ."),
        ("AA...OP..Q.OPxxQ.OP..Q..B...CCB.RRR.", "--target x"),
        ("haaihaaijbbkjnokp00q", "--empty 0"),
        ("..B.\nAAB.\n....\ngoal\n....\n..AA\n....", "--rules rush-hour"),
        ("HIJKHIJKssssAABBAA..", "--separate s"),
        ("AB.\n#-#\n...\ngoal\n...\n...\n.A.", "--gate -"),
        ("AAB.\nCCB.\nDD..\n....\ngoal\n..AA\n....\n....\n....", "--rules rush-hour"),
    ];
    for (text, option) in cases {
        let warned = only("blocks", text);
        assert!(warned.warnings().iter().any(|it| it.contains(option)), "{text}");
        let settled = read("blocks", text, &options(option)).unwrap().remove(0);
        assert_eq!(settled.warnings(), &[] as &[String], "{text}");
        assert_ne!(settled.to_string(), warned.to_string());
        let in_file = only("blocks", &format!("{}\n{text}", option.trim_start_matches('-')));
        assert_eq!(in_file.to_string(), settled.to_string());
    }
}

#[test]
fn a_file_with_no_clear_reading_is_refused_with_advice() {
    let cases: [(&str, &str, Options, &str); 9] = [
        ("tiles", "hfgbedc.a", &[], "--goal blank-last"),
        ("tiles", "# This puzzle is solvable\n3\n1 2 3\n0 8 4\n7 6 5", &[], "--goal snail"),
        ("tiles", "2 3\n1 2 3 4 0 5", &[], "--size"),
        ("blocks", "HAAIHAAIJBBKJNOKPRSQ", &[], "--empty"),
        ("blocks", "BB..../....../CC.DD./....../....../......", &[], "--target"),
        ("blocks", "6 6\n2\n......\n......\nPP..E.K\n....E.\n......\n......", &[], "row 3 has 7"),
        ("blocks", "X,H,1,3,2\nA,V,4,2,2", &[], "needs a header"),
        ("blocks", "car,orientation,col,row,length\nX,H,1,3,2\nA,V,2,2,2", &[], "overlap"),
        ("blocks", "HAAIHAAIJBBKJNOKP..Q", &[("target", "Z")], "no 2×2 piece Z"),
    ];
    for (puzzle, text, options, advice) in cases {
        let message = read(puzzle, text, options).err().map(|error| error.to_string());
        assert!(message.as_ref().is_some_and(|it| it.contains(advice)), "{text}: {message:?}");
    }
}

#[test]
fn two_marks_that_may_be_the_ends_of_one_piece_are_warned_of() {
    let position = only("blocks", "^AA.\nvAA.\n.<>.\n....\n....");
    assert_eq!(position.warnings().len(), 2);
    assert!(position.warnings()[0].contains("< and > were read as different pieces"));
}

#[test]
fn a_title_of_one_word_is_passed_over_only_above_a_classic_board() {
    let (cars, klotski) =
        ("AA...O\nP..Q.O\nPXXQ.O\nP..Q..\nB...CC\nB.RRR.", "HAAIHAAIJBBKJNOKP..Q");
    for (title, board) in [("Beginner", cars), ("#1", cars), ("横刀立马", klotski)] {
        let titled = only("blocks", &format!("{title}\n{board}"));
        assert_eq!(titled.to_string(), only("blocks", board).to_string());
        assert!(titled.warnings()[0].starts_with("line 1: this line was taken for a title"));
    }
    assert!(read("blocks", cars.replace("AA...O", "AADDO"), &[]).is_err());
    assert!(read("blocks", format!("HAAIHAAIJBBKJNOKP__Q\n{klotski}"), &[]).is_err());
}

#[test]
fn a_table_of_cars_may_have_words_comments_a_size_and_both_cases_of_x() {
    let table = |above: &str, cars: &str| {
        only("blocks", &format!("{above}\ncar,orientation,col,row,length\n{cars}"))
    };
    let in_words = table("", "# The first card\nbus,vertical,6,3,4\nX,horizontal,1,3,2");
    assert_eq!((in_words.pieces().len(), in_words.warnings()), (2, &[][..]));
    assert_eq!(table("", "x,H,1,1,2\nX,H,1,3,2").reading().target.unwrap(), "X");
    for (above, side) in [("9", 9), ("7x7", 7), ("Level1", 6)] {
        assert_eq!(table(above, "X,H,1,3,2").stage().columns, side);
    }
}

#[test]
fn a_word_among_numbers_is_one_tile() {
    assert_eq!(only("tiles", "start\n1 2\n_ cat\ngoal\n1 2\ncat _").legal_moves(), ["1", "cat"]);
}

#[test]
fn borders_semicolons_and_size_lines_are_not_taken_for_tiles() {
    let square = "1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12";
    let narrow = "1 2\n3 4\n5 6\n7 8\n9 0\n11 10";
    let cases = [
        (square, square.replace('\n', "; ")),
        (square, format!("+--+--+\n|{}|", square.replace('\n', "|\n+--+--+\n|"))),
        (square, format!("; 1 2; 3 0; 4 5\n{square} ; 1 2 3 4")),
        (narrow, format!("6x2:\n{narrow}")),
    ];
    for (plain, text) in cases {
        assert_eq!(only("tiles", &text).to_string(), only("tiles", plain).to_string(), "{text}");
    }
}

/// The first two lines are boards both with and without their first number; the third is not.
#[test]
fn row_numbers_are_decided_before_the_first_answer() {
    let list = "1 0 2 3 4 5 6 7 8 1\n2 1 0 3 4 5 6 7 8 2\n3 1 2 3 4 5 6 7 0 8\n";
    let numbered = read("tiles", list, &[("lines", "")]).unwrap();
    assert_eq!(numbered[0].to_string(), only("tiles", "0 2 3 4 5 6 7 8 1").to_string());
    assert_eq!(length(&numbered[2]), Some(1));

    let first_two = &list[..list.find("3 1 2").unwrap()];
    let plain = read("tiles", first_two, &[("lines", "")]).unwrap();
    assert_eq!(plain[0].to_string(), only("tiles", "1 0 2 3 4 5 6 7 8").to_string());
    assert!(plain[0].warnings()[0].contains("could also number the lines"));
}

#[test]
fn boards_of_256_cells_are_read_and_solved() {
    let mut tiles: Vec<_> = (1..256).chain([0]).collect();
    for (blank, tile) in [(255, 254), (254, 238), (238, 237)] {
        tiles.swap(blank, tile);
    }
    assert_eq!(length(&only("tiles", &format!("{tiles:?}"))), Some(3));

    // All but the target's row is full of cars, and one of them stands in that row.
    let mut cars = String::from("car,orientation,col,row,length\nX,H,1,8,2\nB,V,16,7,2\n");
    for row in (1..=16).filter(|&row| row != 8) {
        for column in (1..15).step_by(2) {
            writeln!(cars, "car-{row}-{column}-,H,{column},{row},2").unwrap();
        }
    }
    assert_eq!(length(&read("blocks", cars, &[("size", "16x16")]).unwrap()[0]), Some(2));
}
