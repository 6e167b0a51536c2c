//! The commands that a designer of puzzles uses: `generate`, `solve --report` and `cards`.

use serde_json::{Value, json};

use crate::{Scratch, run};

fn record(line: &str, stdin: &str, status: i32) -> Value {
    serde_json::from_str(&run(line, stdin).expect(status, &[]).stdout).unwrap()
}

/// The 2×2 board has two positions at each distance from 1 to 5, and they are mirror images.
#[test]
fn no_position_is_given_twice_and_those_that_were_made_are_kept() {
    let line = "generate tiles --size 2x2 --length 1..6 --count 7 --seed 1 --tries 100";
    let made = run(line, "").expect(3, &["made 6 of 7 positions", "only repeats"]).stdout;
    let answers = run("solve tiles", &made).stdout;
    assert!((1..=6).all(|length| answers.contains(&format!("{length} move"))), "{answers}");
    let deals = run("generate gaps --ranks 2 --count 200 --seed 1", "").expect(0, &[]).stdout;
    assert_eq!(deals.matches("deal ").count(), 200);
}

#[test]
fn a_seed_gives_the_same_boards_on_any_number_of_threads() {
    let line = "generate blocks --rules rush-hour --length 10..15 --count 4 --walls 1 --seed 1";
    let boards = |threads| run(&format!("{line} --threads {threads}"), "").expect(0, &[]).stdout;
    assert_eq!(boards(1), boards(3));
}

#[test]
fn what_cannot_be_made_is_refused_or_given_up() {
    let cases = [
        (
            "tiles --size 2x3 --length 22..",
            2,
            "no position with these pieces needs more than 21 moves",
        ),
        ("blocks --rules rush-hour --length 60 --time-limit 0.2", 3, "the time limit was reached"),
        ("gap --length 80.. --time-limit 0.2", 3, "the time limit was reached"),
        ("tiles --minimal", 2, "are for blocks"),
        ("cubes --uniform", 2, "--uniform is for tiles"),
        ("cubic --unique", 2, "--unique is for puzzles"),
        ("blocks examples/klotski.txt --walls 1", 2, "a file keeps its own walls"),
        ("gaps --redeals 2 --unsolvable", 2, "only --winnable"),
    ];
    for (arguments, status, cause) in cases {
        run(&format!("generate {arguments} --seed 1"), "").expect(status, &[cause]);
    }
}

#[test]
fn hints_give_distances_in_json() {
    let hints = &record("solve tiles --hint --json", "1 2 3 4 5 6 7 0 8", 0)["hints"];
    let hint = |step, length| json!({"move": step, "status": "winning", "length": length});
    assert_eq!(*hints, json!([hint("5", 2), hint("7", 2), hint("8", 0)]));
}

#[test]
fn a_report_names_the_figures_that_it_gave_up_on() {
    let report = &record("solve blocks examples/rush-hour.txt --report --json", "", 0)["report"];
    assert_eq!((&report["positions"], &report["dead_ends"]), (&json!("4780"), &json!("0")));
    let tray = run("generate cubes --size 5x5 --length 3 --seed 1", "").stdout;
    let report = &record("solve cubes --report --json --memory 20M", &tray, 3)["report"];
    assert_eq!(
        (&report["solutions"], &report["gave_up"]),
        (&json!("1"), &json!({"positions": "memory"}))
    );
    let frogs = "solve examples/frogs.psvn --report --json";
    let report = &record(frogs, "F F F _ T T T", 0)["report"];
    assert!(report["dead_ends"] != "0" && report["unmoved_pieces"].is_null());
}

#[test]
fn a_proof_about_one_round_is_not_passed_off_as_one_about_the_game() {
    let game = "redeals 2\nrules basic\n3C 2C --\n3H 2H --\n3S 2S --\n3D 2D --\n";
    run("solve gaps --report", game).expect(0, &["in the present round: 12 moves"]);
    assert_eq!(record("solve gaps --hint --json", game, 0)["present_round_only"], true);
    assert_eq!(record("solve gaps --max-moves 9 --json", game, 3)["reason"], "incomplete");
    run("cards gaps", game).expect(2, &["with redeals"]);
}

#[test]
fn a_census_needs_no_goal_for_a_box_with_a_gate() {
    run("census blocks", "gate -\n*a.\n#-#").expect(0, &["positions"]);
}

#[test]
fn cards_are_graded_in_order_and_keep_text_as_text() {
    let boards = "start\n_ <b>\n& i\ngoal\n<b> i\n& _\nstart\n1 2\n0 3\n";
    let page = run("cards tiles --title <i> --grades 1,2,9", boards)
        .expect(0, &["&lt;b&gt;", "&lt;i&gt;"])
        .stdout;
    assert!(!page.contains("<i>") && !page.contains("<b> "));
    let place = |text| page.find(text).unwrap();
    assert!(place("Intermediate, 1 move.") < place("Advanced, 2 moves."));
    run("cards tiles", "2 1 3 0").expect(2, &["position 1 has no solution"]);
}

#[test]
fn a_survey_with_redeals_carries_on_from_its_rows() {
    let scratch = Scratch::new();
    let survey = |more: &str| {
        scratch.run(
            &format!("survey gaps --rules basic --ranks 6 --seed 1 --rows TMP/rows.csv {more}"),
            "",
        )
    };
    survey("--redeals 2 --count 10").expect(0, &["2 redeals"]);
    let resumed =
        survey("--redeals 2 --count 30").expect(0, &["carrying on after 10 deals"]).stdout;
    let line = "survey gaps --rules basic --ranks 6 --seed 1 --redeals 2 --count 30";
    assert_eq!(resumed, scratch.run(line, "").stdout);
    assert!(
        scratch.read("rows.csv").lines().next().unwrap().ends_with("format,redeals,redeals_used")
    );
    survey("--count 30").expect(2, &["from another survey", "--redeals 2"]);
}
