//! `solve`, and `verify` and `generate` for puzzles.

use serde_json::{Value, json};

use crate::{Scratch, run};

const ENDGAME: &str = "AC 2C 3C --\nAH -- 3H 2H\nAS 2S 3S --\nAD 2D 3D --\n";
const LOST: &str = "2C -- 3C\n3H -- 2H\n3S -- 2S\n3D -- 2D\n";

fn records(line: &str, stdin: &str, status: i32) -> Vec<Value> {
    run(line, stdin)
        .expect(status, &[])
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn the_answer_says_what_is_proved() {
    assert_eq!(run("solve gaps", ENDGAME).expect(0, &[]).stdout, "1 move, proved shortest\n2H\n");
    assert_eq!(run("solve gaps", LOST).expect(0, &[]).stdout, "unsolvable without a redeal\n");
    run("solve gaps examples/montana.txt --any", "").expect(0, &["not proved shortest"]);
    run("solve gaps --pysol 1 --time-limit 0", "").expect(3, &["gave up: the time limit"]);
}

#[test]
fn a_win_that_is_not_proved_shortest_has_a_lower_bound_and_verifies() {
    let record = &records("solve gaps --pysol 1 --any --json", "", 0)[0];
    assert_eq!((&record["status"], &record["optimal"]), (&json!("solved"), &json!(false)));
    assert!(record["lower_bound"].as_u64().unwrap() < record["length"].as_u64().unwrap());
    let moves: Vec<_> =
        record["moves"].as_array().unwrap().iter().map(|step| step.as_str().unwrap()).collect();
    run(&format!("verify gaps examples/montana.txt {}", moves.join(" ")), "")
        .expect(0, &["solved in"]);
    let most = moves[..moves.len() - 3].join(",");
    run(&format!("solve gaps --pysol 1 --after {most}"), "")
        .expect(0, &["3 moves, proved shortest"]);
    run("solve gaps --pysol 1 --after 6S,KH", "").expect(2, &["move 2 of --after is illegal"]);
}

#[test]
fn positions_are_answered_in_order_up_to_a_fault() {
    let scratch = Scratch::new();
    scratch.write("two.txt", &format!("{LOST}\n{ENDGAME}"));
    scratch.write("bad.txt", &LOST.replace("3D", "3C"));
    let ran = scratch.run("solve gaps TMP/two.txt TMP/bad.txt TMP/two.txt", "");
    let phrases =
        ["two.txt: unsolvable", "two.txt: position 2: 1 move", "bad.txt: line 4: 3C in row 4"];
    assert_eq!(ran.expect(2, &phrases).stdout.lines().count(), 3);
}

#[test]
fn hints_mark_each_move_and_give_the_best_line_of_a_lost_game() {
    let lost = run("solve gaps --hint", LOST).expect(0, &[]).stdout;
    assert!(lost.ends_with("  3C    losing\nThis line leaves 2 of 8 cards sorted for the redeal, proved best:\n3C\n"), "{lost}");
    let record = &records("solve gaps --hint --json", LOST, 0)[0];
    assert_eq!(record["hints"], json!([{"move": "3C", "status": "losing"}]));
    assert_eq!(
        record["best_line"],
        json!({"sorted": 2, "of": 8, "optimal": true, "moves": ["3C"]})
    );
    run("solve gaps --hint --show", ENDGAME).expect(0, &["2H    winning", "AH [2H] 3H  --"]);
}

#[test]
fn a_review_names_the_losing_move() {
    let deal =
        run("generate gaps --rules basic --ranks 6 --winnable --seed 1 --count 30", "").stdout;
    let losing = |(position, record): (usize, &Value)| {
        let hint = record["hints"].as_array()?.iter().find(|hint| hint["status"] == "losing")?;
        Some((position + 1, hint["move"].as_str()?.to_owned()))
    };
    let (position, step) =
        records("solve gaps --hint --json", &deal, 0).iter().enumerate().find_map(losing).unwrap();
    let review =
        |moves: &str| run(&format!("verify gaps - --position {position} --review {moves}"), &deal);
    review(&step).expect(1, &[&format!("lost at move 1 ({step})"), "would have kept it winnable"]);
    review("").expect(1, &["can still be won"]);
    run("verify gaps - --review 3C", LOST)
        .expect(1, &["unsolvable from the start without a redeal"]);
}

#[test]
fn generated_deals_are_of_the_kind_asked_for_at_any_thread_count() {
    for (kind, status) in
        [("--winnable", "solved"), ("--unsolvable", "unsolvable"), ("--length 17..18", "solved")]
    {
        let generate = |threads| {
            run(
                &format!("generate gaps --ranks 5 --seed 1 --count 6 {kind} --threads {threads}"),
                "",
            )
        };
        let deals = generate(1).expect(0, &[]).stdout;
        assert_eq!(generate(4).stdout, deals);
        let answers = records("solve gaps --json", &deals, 0);
        assert!(answers.len() == 6 && answers.iter().all(|answer| answer["status"] == status));
        assert!(
            !kind.contains("length")
                || answers.iter().all(|it| it["length"] == 17 || it["length"] == 18)
        );
    }
    run("generate gaps --ranks 3 --length 90.. --seed 1", "").expect(3, &["1000 attempts"]);
    run("generate gaps --ranks 14", "").expect(2, &["2 to 13 ranks"]);
    run("generate gaps --pysol 31999 --count 2", "").expect(0, &["PySolFC game 32000"]);
}

#[test]
fn solutions_are_counted_and_listed() {
    let record = &records("solve cubes examples/harris.txt --all-solutions --json", "", 0)[0];
    assert_eq!(record["solutions"], "16");
    assert_eq!(record["all_solutions"].as_array().unwrap().len(), 16);
    run("solve blocks examples/klotski.txt --all-solutions --max-solutions 2", "")
        .expect(0, &["81 moves", "256 shortest solutions; here are 2"]);
    let record = &records("solve tiles --count-solutions --json", "2 1\n3 0", 0)[0];
    assert!(record["solutions"] == "0" && record["explanation"].is_string());
    run("solve cubes examples/harris.txt --count-solutions --memory 100K --max-moves 20", "")
        .expect(3, &["gave up"]);
}

#[test]
fn an_option_of_another_puzzle_is_refused() {
    run("solve cubes examples/harris.txt --metric cell", "")
        .expect(2, &["cubes takes no --metric"]);
    run("solve blocks examples/klotski.txt --metric inch", "").expect(2, &["not a metric"]);
    run("generate cubic --size 2x2", "").expect(2, &["--size is for puzzles"]);
    run("survey tiles", "").expect(2, &["no deals to survey"]);
}

#[test]
fn scrambles_are_the_same_at_any_thread_count_and_verify() {
    let subjects =
        ["cubes", "tiles --size 3x4", "blocks --rules rush-hour", "blocks examples/pennant.txt"];
    for subject in subjects {
        let line = format!("generate {subject} --seed 1 --count 3 --length 14..16");
        let scrambles = run(&format!("{line} --threads 1"), "").expect(0, &[]).stdout;
        assert_eq!(run(&format!("{line} --threads 4"), "").stdout, scrambles);
        let puzzle = subject.split(' ').next().unwrap();
        for (number, record) in (1..).zip(records(&format!("solve {puzzle} --json"), &scrambles, 0))
        {
            let moves: Vec<String> = serde_json::from_value(record["moves"].clone()).unwrap();
            assert!((14..=16).contains(&moves.len()));
            let line = format!("verify {puzzle} - --position {number} {}", moves.join(" "));
            run(&line, &scrambles).expect(0, &["solved in"]);
        }
    }
}
