//! How the command behaves with pipes, signals and child processes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::platforms::{all_end, started_processes};
use crate::{Scratch, command, example, run};

fn start(line: &str, scratch: &Scratch) -> (Child, BufReader<ChildStdout>) {
    let mut command = command(line, scratch.0.path());
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    (child, stdout)
}

/// Writes `text` to the child, and returns the next line that it prints.
fn ask(child: &mut Child, stdout: &mut impl BufRead, text: &str) -> String {
    child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    let mut line = String::new();
    stdout.read_line(&mut line).unwrap();
    line
}

/// Waits with standard input still open, which `Child::wait` would close.
fn status(mut child: Child) -> (Option<i32>, String) {
    let _stdin = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn interrupt(child: &Child) {
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
}

#[test]
fn each_dataset_is_answered_before_the_next_is_complete() {
    for threads in [1, 3] {
        let (mut child, mut stdout) =
            start(&format!("judge cubic --threads {threads}"), &Scratch::new());
        assert_eq!(ask(&mut child, &mut stdout, "1 2\nWWW\nEWW\nWWW\n2 1\nRBW\n"), "0\n");
        assert_eq!(ask(&mut child, &mut stdout, "RWW\nEWW\n"), "3\n");
        assert_eq!(ask(&mut child, &mut stdout, "0 0\n"), "");
        assert_eq!(status(child).0, Some(0));
    }
}

#[test]
fn giving_up_does_not_wait_for_more_input() {
    let (mut child, mut stdout) = start("judge gap --time-limit 0 --threads 3", &Scratch::new());
    assert_eq!(ask(&mut child, &mut stdout, &example("gap.in")[..87]), "");
    assert_eq!(status(child).0, Some(3));
}

#[test]
fn ctrl_c_ends_a_wait_for_input() {
    let (mut child, mut stdout) = start("judge gap", &Scratch::new());
    assert_eq!(ask(&mut child, &mut stdout, &example("gap.in")[..87]), "0\n");
    interrupt(&child);
    assert_eq!(status(child).0, Some(130));
}

#[test]
fn ctrl_c_ends_a_batch_with_only_complete_and_right_lines() {
    let scratch = Scratch::new();
    scratch.write("long.in", &run("generate cubic --seed 1 --count 2000 --length 30", "").stdout);
    let (mut child, mut stdout) = start("judge cubic TMP/long.in --algorithm bfs", &scratch);
    let mut answers = ask(&mut child, &mut stdout, "");
    interrupt(&child);
    stdout.read_to_string(&mut answers).unwrap();
    assert_eq!(status(child).0, Some(130));
    assert_eq!(answers.replace("30\n", ""), "");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let scratch = Scratch::new();
    scratch.write("many.in", &run("generate gap --seed 1 --count 2000", "").stdout);
    let (mut child, mut stdout) = start("judge gap TMP/many.in --show", &scratch);
    ask(&mut child, &mut stdout, "");
    drop(stdout);
    assert_eq!(status(child), (Some(0), String::new()));
}

#[test]
fn an_interrupted_stress_leaves_no_process_behind() {
    let scratch = Scratch::new();
    let line = "stress gap --count 1 --threads 1 --time-limit 60 -- FAULTY gap children TMP/pids";
    let (child, _stdout) = start(line, &scratch);
    let processes = started_processes(&scratch);
    interrupt(&child);
    assert_eq!(status(child).0, Some(130));
    assert!(all_end(&processes));
}

#[test]
fn a_failed_stress_saves_and_fails_even_if_no_one_reads_it() {
    let scratch = Scratch::new();
    let (child, stdout) =
        start("stress gap --seed 1 --save TMP/failed.in -- FAULTY gap crash", &scratch);
    drop(stdout);
    assert_eq!(status(child).0, Some(1));
    assert!(scratch.read("failed.in").starts_with("1\n"));
}

#[test]
fn stress_spares_children_that_it_did_not_start() {
    let script = r#"(sleep 1; echo spared) & exec "$0" stress gap --seed 1 -- false"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_fewest")]);
    crate::Ran::of(shell, "").expect(1, &["spared"]);
}

#[test]
fn an_interrupted_survey_carries_on_with_no_file_named() {
    let (scratch, survey) =
        (Scratch::new(), "survey gaps --rules basic --seed 1 --count 100000 --rows -");
    for attempt in 0..2 {
        let (mut child, mut stdout) = start(survey, &scratch);
        ask(&mut child, &mut stdout, "");
        interrupt(&child);
        stdout.read_to_string(&mut String::new()).unwrap();
        let (status, messages) = status(child);
        assert_eq!((status, messages.contains("carrying on after")), (Some(130), attempt == 1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_address_space_is_a_limit_and_not_a_crash() {
    let scratch = Scratch::new();
    let mut capped = std::process::Command::new("sh");
    let line = "ulimit -v 300000; exec \"$0\" census gaps --pysol 1 --max-moves 34 --threads 1";
    capped
        .args(["-c", line, env!("CARGO_BIN_EXE_fewest")])
        .env("FEWEST_CACHE_DIR", scratch.0.path());
    crate::Ran::of(capped, "").expect(3, &["to depth 34"]);
}
