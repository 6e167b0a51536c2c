//! `stress`, on a program that has a chosen fault.

use crate::{Scratch, run};

/// Runs `stress` on a faulty program, and returns the report and the right answers to the saved input.
fn find_fault(problem: &str, fault: &str, options: &str, phrases: &[&str]) -> (String, String) {
    let scratch = Scratch::new();
    let line = format!(
        "stress {problem} --seed 1 --runs 50 --save TMP/failed.in {options} -- FAULTY {problem} {fault}"
    );
    let report = scratch.run(&line, "").expect(1, phrases).stdout;
    let input = scratch.read("failed.in");
    assert!(report.contains(&input));
    (report, run(&format!("judge {problem} --max-moves 99"), &input).stdout)
}

#[test]
fn a_right_program_passes_and_is_told_how_much_was_tried() {
    run("stress gap --runs 5 -- FAULTY gap none", "")
        .expect(0, &["No failure in 5 inputs (91 datasets)"]);
    run("stress cubic --duration 0 -- FAULTY cubic none", "").expect(0, &["That does not prove"]);
}

#[test]
fn every_cubic_dataset_can_be_tried() {
    run("stress cubic --exhaustive --count 100000 --time-limit 60 -- FAULTY cubic none", "")
        .expect(0, &["That is every possible dataset."]);
    run("stress gap --exhaustive -- FAULTY gap none", "").expect(2, &["too many datasets"]);
}

#[test]
fn swapped_rows_and_columns_are_shown_on_one_dataset() {
    assert_eq!(find_fault("cubic", "swapped", "", &["answered wrongly", "Proof"]).1, "0\n");
}

#[test]
fn a_limit_that_is_off_by_one_is_found_on_either_side() {
    assert_eq!(
        find_fault("cubic", "limit-29", "", &["a shortest solution has 30 moves:\n"]).1,
        "30\n"
    );
    assert_eq!(find_fault("cubic", "limit-31", "", &["more than the judge allows"]).1, "31\n");
}

#[test]
fn a_table_that_is_not_cleared_keeps_two_datasets() {
    let (_, answers) = find_fault("gap", "not-cleared", "", &["not reset"]);
    assert!(answers.starts_with("-1\n") && answers.lines().count() == 2, "{answers}");
}

#[test]
fn a_crash_or_an_exceeded_limit_is_shrunk_to_one_dataset() {
    let cases = [
        ("hang", "--time-limit 1", "exceeded the time limit of 1s"),
        ("spin", "--cpu-limit 1 --time-limit 50", "exceeded the CPU time limit of 1s"),
        ("crash", "", "the queue is empty"),
        ("too-much-output", "--output-limit 100K", "exceeded the output limit"),
        ("too-much-memory", "--memory 100M --time-limit 30", "exceeded the memory limit"),
    ];
    for (fault, options, phrase) in cases {
        let (report, answers) = find_fault("gap", fault, options, &[phrase]);
        assert_eq!(answers, "-1\n");
        assert!(report.len() < 10_000 && !report.contains('\x1b'));
    }
}

#[test]
fn the_cpu_limit_counts_child_processes() {
    let options = "--count 1 --threads 1 --cpu-limit 1 --time-limit 50";
    find_fault("gap", "spinning-child", options, &["exceeded the CPU time limit of 1s"]);
}

#[test]
fn the_cpu_limit_does_not_count_waiting() {
    let options = "--count 1 --runs 1 --cpu-limit 1";
    run(&format!("stress gap {options} --time-limit 50 -- FAULTY gap slow-start"), "")
        .expect(0, &["The most CPU time that a run used was"]);
    run(&format!("stress gap {options} --time-limit 1 -- FAULTY gap slow-start"), "")
        .expect(1, &["exceeded the time limit of 1s"]);
}

/// Windows counts CPU time in ticks of about 16 ms, so there a short run may have used none.
#[cfg(unix)]
#[test]
fn the_cpu_limit_applies_to_a_run_that_ends_before_it_is_sampled() {
    run("stress cubic --runs 1 --cpu-limit 0 -- FAULTY cubic none", "")
        .expect(1, &["exceeded the CPU time limit"]);
}

#[test]
fn a_test_set_shows_cpu_time_if_that_is_limited() {
    let stress = |options| {
        let line = format!("stress gap --test-set examples/gap.in {options} -- FAULTY gap none");
        run(&line, "").expect(0, &["passed"]).stdout
    };
    assert!(stress("--cpu-limit 20").contains("s CPU") && !stress("").contains("CPU"));
}

/// Only on Linux does a child inherit its parent's peak.
#[cfg(target_os = "linux")]
#[test]
fn our_own_memory_is_not_charged_to_the_program() {
    run("stress cubic --exhaustive --runs 2 --memory 14M -- FAULTY cubic none", "").expect(0, &[]);
}

#[test]
fn a_fault_that_does_not_recur_is_reported_as_such() {
    let scratch = Scratch::new();
    scratch.write("commas.in", "2 1 RBW,RWW,EWW\n2 1 RBW,RWW,EWW\n");
    let ran = scratch.run("stress cubic --test-set TMP/ -- FAULTY cubic no-commas", "");
    assert!(
        !ran.expect(1, &["not the judge's exact format", "did not fail this way"])
            .stdout
            .contains("not reset")
    );
}

#[test]
fn the_command_is_not_given_to_a_shell() {
    run("stress gap -- no-such-program;true", "").expect(2, &["cannot run `no-such-program;true`"]);
}
