//! What each operating system does in its own way: ending processes, locking files and naming them.

use std::fs::File;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use crate::Scratch;

/// Polls for something that another process is about to do.
fn eventually(mut happened: impl FnMut() -> bool) -> bool {
    (0..1500).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        happened()
    })
}

/// Waits for the ids that `FAULTY gap children TMP/pids` writes.
pub fn started_processes(scratch: &Scratch) -> Vec<Pid> {
    assert!(eventually(|| scratch.read("pids").ends_with('\n')));
    scratch.read("pids").split_whitespace().map(|id| id.parse().unwrap()).collect()
}

/// Whether these processes end well before their minute of sleep does.
pub fn all_end(ids: &[Pid]) -> bool {
    eventually(|| {
        let (mut system, wanted) = (System::new().unwrap(), ProcessRefreshKind::nothing());
        system.refresh_processes_specifics(ProcessesToUpdate::Some(ids), true, wanted);
        let mut processes = ids.iter().filter_map(|&id| system.process(id));
        processes.all(|process| process.status() == ProcessStatus::Zombie)
    })
}

#[test]
fn stress_leaves_no_process_behind_at_a_limit() {
    let scratch = Scratch::new();
    let line = "stress gap --count 1 --threads 1 --time-limit 3 -- FAULTY gap children TMP/pids";
    scratch.run(line, "").expect(1, &["exceeded the time limit"]);
    assert!(all_end(&started_processes(&scratch)));
}

#[test]
fn rows_that_another_survey_has_locked_are_refused() {
    let scratch = Scratch::new();
    let rows = File::create(scratch.0.path().join("rows.csv")).unwrap();
    rows.lock().unwrap();
    scratch
        .run("survey gaps --ranks 3 --seed 1 --count 5 --rows TMP/rows.csv", "")
        .expect(2, &["another survey is writing"]);
}

#[test]
fn names_that_differ_in_case_are_one_file_except_on_linux() {
    let ran = Scratch::new().run("census tiles --size 2x2 --plot TMP/a.svg --save TMP/A.svg", "");
    if cfg!(any(windows, target_os = "macos")) {
        ran.expect(2, &["would overwrite"]);
    } else {
        ran.expect(0, &["12 positions"]);
    }
}

#[test]
fn two_outputs_may_go_to_the_null_device() {
    let null = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let line = format!("census tiles --size 2x2 --plot {null} --save {null}");
    Scratch::new().run(&line, "").expect(0, &["12 positions"]);
}

#[test]
fn the_cache_is_where_the_environment_says() {
    let scratch = Scratch::new();
    scratch.run("survey gaps --ranks 3 --seed 1 --count 5", "").expect(0, &[]);
    assert!(scratch.0.path().join("cache/fewest/surveys").is_dir());
}
