//! How a file was read goes with each answer, and the options that settle a reading are obeyed.

use serde_json::{Value, json};

use crate::run;

/// The first card of Rush Hour, on which the red car is `X` and `A` is another car.
const CARD: &str = "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.\n";
/// A board on which `o` could be an empty cell or a piece.
const AMBIGUOUS: &str = "start\nAoo\n...\ngoal\n..A\n...\n";

fn record(line: &str, stdin: &str, status: i32) -> Value {
    serde_json::from_str(&run(line, stdin).expect(status, &[]).stdout).unwrap()
}

#[test]
fn json_says_how_the_position_was_read() {
    for (line, status) in
        [("solve blocks", 0), ("verify blocks -", 1), ("census blocks --hardest", 0)]
    {
        let record = record(&format!("{line} --json"), CARD, status);
        let fields = ["rules", "metric", "target", "goal"].map(|name| record[name].clone());
        assert_eq!(fields, ["rush-hour", "slide", "X", "X at the right edge"], "{line}");
    }
    assert_eq!(record("judge eight --json", "1 2 3 4 5 6 7 x 8", 0).get("rules"), None);
}

#[test]
fn verify_gives_its_result_as_json() {
    for (moves, status, name, length) in
        [("3", 0, "solved", 1), ("1", 1, "unsolved", 1), ("2", 1, "illegal", 0)]
    {
        let record = record(&format!("verify tiles - --json {moves}"), "1 2\n0 3", status);
        assert_eq!((&record["status"], &record["length"]), (&json!(name), &json!(length)));
        assert_eq!(record["explanation"].is_string(), name == "illegal");
    }
    let record = record("verify cubic examples/cubic.in --dataset 2 --json RLRUU", "", 0);
    assert_eq!((&record["length"], &record["shortest"]), (&json!(5), &json!(3)));
}

#[test]
fn a_script_sees_only_the_answers() {
    let ran = run("solve tiles", "1 2\n0 3").expect(0, &[]);
    assert_eq!((&*ran.stdout, &*ran.stderr), ("1 move, proved shortest\n3\n", ""));
}

/// What `line` prints on standard error if that is a terminal.
#[cfg(target_os = "linux")]
fn terminal_messages(line: &str) -> String {
    use std::io::Read;
    use std::os::unix::ffi::OsStrExt;

    use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};

    let controller =
        openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    unlockpt(&controller).unwrap();
    let name = ptsname(&controller, []).unwrap();
    let path = std::ffi::OsStr::from_bytes(name.as_bytes());
    let terminal = std::fs::File::options().write(true).open(path).unwrap();
    crate::command(line, crate::Scratch::new().0.path()).stderr(terminal).output().unwrap();
    // Once the other side is closed and its output has been read, a read fails.
    let mut bytes = Vec::new();
    let _ = std::fs::File::from(controller).read_to_end(&mut bytes);
    String::from_utf8(bytes).unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn a_person_at_a_terminal_is_told_the_reading() {
    let reading = "read as rules rush-hour, metric slide, target A, goal A at the right edge";
    for (line, times) in [
        ("solve blocks FILE", 1),
        ("solve blocks FILE FILE", 1),
        ("solve blocks FILE examples/klotski.txt FILE", 2),
        ("solve blocks FILE --json", 0),
        ("verify blocks FILE", 1),
        ("census blocks FILE --hardest --max-moves 1", 1),
    ] {
        let messages = terminal_messages(&line.replace("FILE", "examples/rush-hour.txt"));
        assert_eq!(messages.matches(reading).count(), times, "{line}: {messages}");
    }
}

#[test]
fn warnings_name_the_file_and_are_capped_except_in_json() {
    let warning = "fewest: warning: standard input: line ";
    for line in ["solve blocks", "verify blocks -", "census blocks", "generate blocks - --length 1"]
    {
        let ran = run(line, AMBIGUOUS);
        assert!(ran.stderr.contains(warning) && !ran.stdout.contains("warning"), "{line}: {ran:?}");
    }
    let ran = run("solve blocks --json", &AMBIGUOUS.repeat(30)).expect(0, &["more warnings"]);
    assert_eq!(ran.stderr.matches(warning).count(), 10);
    assert_eq!(ran.stdout.matches(r#""warnings":["line "#).count(), 30);
    assert_eq!(run("solve blocks --empty o", AMBIGUOUS).expect(0, &[]).stderr, "");
}

#[test]
fn the_options_that_settle_a_reading_reach_the_reader() {
    for (options, text, length) in [
        ("blocks", CARD, 8),
        ("blocks --target A", CARD, 2),
        ("blocks --empty z", "Azz\ngoal\nzzA", 1),
        ("blocks --wall w --metric cell", "Aw.\n...\ngoal\n.wA\n...", 4),
        ("blocks --gate = --metric cell", "A=.\ngoal\n..A", 2),
        ("blocks --separate B --metric cell", "ABB\n#.#\ngoal\n.A.\n#.#", 2),
        ("blocks --size 2x4 --rules rush-hour --target A", "AA......", 1),
        ("tiles --goal snail", "1 2 3\n0 8 4\n7 6 5", 1),
    ] {
        assert_eq!(
            record(&format!("solve {options} --json"), text, 0)["length"],
            length,
            "{options}"
        );
    }
}

#[test]
fn a_setting_for_files_needs_a_file() {
    for option in ["target X", "empty z", "wall w", "gate =", "separate B", "size 6x6", "lines"] {
        let name = option.split(' ').next().unwrap();
        run(&format!("generate blocks --seed 1 --{option}"), "")
            .expect(2, &[&format!("--{name} says how to read a file")]);
    }
    run("generate blocks - --seed 1 --target X --length 3", CARD).expect(0, &["scramble"]);
    assert_eq!(record("census blocks --size 1x4 --json", "A...", 0)["states"], 4);
}

#[test]
fn a_setting_that_has_no_effect_gets_a_warning() {
    let tray = "start\nWRB .\ngoal\n. ?\n";
    run("census cubes - --size 2x2", tray)
        .expect(0, &["--size is ignored, because a file is read"]);
    run("census tiles --size 2x2 --lines", "").expect(0, &["--lines is ignored, because no file"]);
    run("generate cubes examples/harris.txt --cube WRB --seed 1 --length 2", "")
        .expect(0, &["--cube is ignored"]);
    assert_eq!(run("census tiles --size 2x2", "").expect(0, &[]).stderr, "");
}
