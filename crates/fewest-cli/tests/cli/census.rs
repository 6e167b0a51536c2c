//! `census`, alone and as several real processes on loopback; and `tables`.

use std::net::TcpListener;
use std::process::{Child, Stdio};
use std::time::Duration;

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::{Ran, Scratch, command, run};

fn depths(ran: &Ran) -> Value {
    serde_json::from_str::<Value>(&ran.stdout).unwrap()["depths"].take()
}

impl Scratch {
    fn start(&self, line: &str) -> Child {
        command(line, self.0.path()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Waits for a checkpoint of more than `layers` layers whose path starts with `prefix`, or
    /// until `child` has ended.
    fn await_checkpoint(&self, prefix: &str, layers: usize, child: &mut Child) {
        let has = |it| self.0.path().join(format!("{prefix}-{it}.checkpoint")).exists();
        while !(layers + 1..99).any(has) && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn write_hosts(&self, count: usize) {
        let listeners: Vec<_> =
            (0..count).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
        let hosts: Vec<_> =
            listeners.iter().map(|it| it.local_addr().unwrap().to_string()).collect();
        self.write("hosts", &format!("# The cluster\r\n{}", hosts.join("\r\n")));
    }

    fn start_process(&self, line: &str, process: usize) -> Child {
        self.start(&format!(
            "{line} --json --hosts TMP/hosts --process {process} --work-dir TMP/{process}"
        ))
    }
}

fn finish(child: Child) -> Ran {
    Ran::of_output(child.wait_with_output().unwrap())
}

#[test]
fn a_census_comes_as_a_table_csv_a_plot_and_files_to_solve() {
    let scratch = Scratch::new();
    let line = "census tiles --size 2x3 --plot TMP/plot.svg --save TMP/far.txt";
    scratch
        .run(line, "")
        .expect(0, &["   14         44  ████", "360 positions; the greatest depth is 21"]);
    scratch.run("solve tiles TMP/far.txt", "").expect(0, &["21 moves, proved shortest"]);
    assert_eq!(scratch.read("plot.svg").matches("<title>depth").count(), 22);
    assert!(
        run("census blocks --csv", "AB\n..")
            .expect(0, &[])
            .stdout
            .starts_with("depth,states\n0,1\n")
    );
    run("census tiles --size 4x4 --max-moves 3 --json", "")
        .expect(3, &[r#""depths":[1,2,4,10]"#, "gave_up"]);
    run("census blocks", "..").expect(0, &["start\n. .\n"]);
    let sparse = format!(
        "ABCDEFGH\nIJKLMNOP\n{}goal\n{}.......A",
        "........\n".repeat(6),
        "........\n".repeat(7)
    );
    run("census blocks --hardest --memory 16M", &sparse).expect(3, &["too many to start from"]);
    run("census blocks --hardest --time-limit 0", &sparse).expect(3, &["the time limit"]);
    run("census blocks --hardest", "AB\n..").expect(2, &["there is no goal"]);
}

#[test]
fn a_census_that_is_killed_carries_on_to_the_same_table() {
    let (scratch, line) = (Scratch::new(), "census tiles --size 3x4 --json");
    let on_disk = format!("{line} --memory 4M --work-dir TMP/work");
    for (layers, delay) in [(0, 0), (20, 35), (30, 110)] {
        let mut child = scratch.start(&on_disk);
        scratch.await_checkpoint("work/fewest-census", layers, &mut child);
        std::thread::sleep(Duration::from_millis(delay));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let resumed = scratch.run(&on_disk, "").expect(0, &["carried on from a checkpoint"]);
    assert_eq!(depths(&resumed), depths(&scratch.run(line, "")));
    scratch.run("census tiles --size 2x2 --work-dir TMP/work", "").expect(2, &["another puzzle"]);
}

#[test]
fn with_no_folder_given_it_spills_to_the_cache_and_leaves_nothing() {
    let (scratch, line) = (Scratch::new(), "census cubes examples/harris.txt --json");
    scratch.run(&format!("{line} --memory 2M"), "").expect(0, &[r#""states":15116544"#]);
    assert_eq!(scratch.0.path().join("cache/fewest/census").read_dir().unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_what_is_on_disk() {
    let scratch = Scratch::new();
    scratch.write("sparse", "AABC.\nDDEF.\nGHII.\nJKL..\nJMMN.");
    let mut child = scratch.start("census blocks TMP/sparse --memory 2M --max-moves 7");
    let status = format!("/proc/{}/status", child.id());
    let heap_kib = || {
        let status = std::fs::read_to_string(&status).ok()?;
        status.split_once("RssAnon:")?.1.split_whitespace().next()?.parse::<u32>().ok()
    };
    let pause = |_: &u32| std::thread::sleep(Duration::from_millis(2));
    let peak = std::iter::from_fn(heap_kib).inspect(pause).max();
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert!(peak.is_some_and(|peak| peak < 4 << 10), "{peak:?} KiB");
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_a_census_and_loses_nothing() {
    let (scratch, line) =
        (Scratch::new(), "census cubes examples/harris.txt --memory 2M --json --work-dir TMP/work");
    let fewest = command(line, scratch.0.path());
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 200; exec \"$@\"", "sh"])
        .current_dir(crate::root());
    limited.arg(fewest.get_program()).args(fewest.get_args());
    Ran::of(limited, "").expect(3, &["make room"]);
    scratch.run(line, "").expect(0, &["carried on", r#""states":15116544"#]);
}

#[test]
fn two_and_three_processes_give_the_table_that_one_does() {
    let cases = [
        (2, "census tiles --size 3x4"),
        (3, "census tiles --size 2x5"),
        (3, "census cubes examples/harris.txt --memory 8M"),
        (2, "census blocks examples/klotski.txt --hardest"),
        (3, "census gaps --pysol 3 --rules basic"),
        (2, "census examples/pocket-cube.tws"),
        (3, "census examples/jugs.json examples/jugs.txt"),
        (2, "census examples/frogs.psvn"),
    ];
    for (count, line) in cases {
        let scratch = Scratch::new();
        scratch.write_hosts(count);
        let children: Vec<_> =
            (0..count).map(|process| scratch.start_process(line, process)).collect();
        let alone = depths(&scratch.run(&format!("{line} --json"), "").expect(0, &[]));
        for child in children {
            assert_eq!(depths(&finish(child).expect(0, &[])), alone);
        }
    }
}

#[test]
fn when_a_process_is_killed_the_others_say_so_and_all_carry_on() {
    let (scratch, line) = (Scratch::new(), "census tiles --size 3x4 --threads 1");
    for (victim, layers) in [(1, 0), (0, 10)] {
        scratch.write_hosts(3);
        let mut children: Vec<_> =
            (0..3).map(|process| scratch.start_process(line, process)).collect();
        let prefix = format!("{victim}/fewest-census-process-{victim}");
        scratch.await_checkpoint(&prefix, layers, &mut children[victim]);
        children[victim].kill().unwrap();
        children.remove(victim).wait().unwrap();
        for ran in children.into_iter().map(finish) {
            // A fast machine may have finished first.
            assert!(
                ran.status == 0 || (ran.status == 3 && ran.stderr.contains("has died")),
                "{ran:?}"
            );
        }
    }
    for child in [0, 1, 2].map(|process| scratch.start_process(line, process)) {
        finish(child).expect(0, &["carried on", r#""states":239500800,"greatest_depth":53"#]);
    }
}

#[test]
fn an_absent_or_different_peer_is_named() {
    let scratch = Scratch::new();
    scratch.write_hosts(2);
    let line = "census tiles --size 2x3 --peer-timeout 0.2";
    finish(scratch.start_process(line, 1))
        .expect(3, &["no answer in 0.2 s from process 0 (127.0.0.1:"]);
    finish(scratch.start_process(line, 2)).expect(2, &["there is no process 2"]);
    let children = [(0, "2x3"), (1, "3x2")].map(|(process, size)| {
        scratch.start_process(&format!("census tiles --size {size}"), process)
    });
    for child in children {
        finish(child).expect(2, &["was given another puzzle"]);
    }
    scratch.write("hosts", "127.0.0.1:1\nnowhere");
    finish(scratch.start_process(line, 0)).expect(2, &["line 2: \"nowhere\" is not HOST:PORT"]);
}

#[test]
fn a_list_of_hosts_that_is_empty_or_oversized_is_refused() {
    let scratch = Scratch::new();
    let many: Vec<_> = (1..2000).map(|port| format!("127.0.0.1:{port}")).collect();
    let cases = [
        ("# none".into(), "it lists no hosts"),
        ("\n".repeat(2 << 20), "larger than 1 MiB"),
        (format!("\n{}:1", "a".repeat(9999)), "line 2: this is too long"),
        ("a\x1bb:1".into(), "line 1: \"a\\u{1b}b:1\" is not HOST:PORT"),
        (many.join("\n"), "line 1025"),
    ];
    for (hosts, message) in cases {
        scratch.write("hosts", &hosts);
        finish(scratch.start_process("census tiles --size 2x2", 0)).expect(2, &[message]);
    }
}

#[test]
fn the_time_limit_covers_the_wait_to_join() {
    let scratch = Scratch::new();
    scratch.write_hosts(2);
    let line = "census tiles --size 2x3 --peer-timeout 9999 --time-limit 0.2";
    for process in [0, 1] {
        finish(scratch.start_process(line, process))
            .expect(3, &[r#""reason":"time""#, &format!("no answer from process {}", 1 - process)]);
    }
}

/// Starts `count` processes on a census that would take hours, and suspends the last of them. It
/// returns what the others printed, after `then` has been given the first.
#[cfg(unix)]
fn with_a_suspended_peer(count: usize, options: &str, then: impl Fn(&Child)) -> Vec<Ran> {
    let scratch = Scratch::new();
    scratch.write_hosts(count);
    let line = format!("census tiles --size 2x7 --threads 1 --memory 256M {options}");
    let mut children: Vec<_> =
        (0..count).map(|process| scratch.start_process(&line, process)).collect();
    scratch.await_checkpoint("0/fewest-census-process-0", 0, &mut children[0]);
    let mut suspended = children.pop().unwrap();
    signal(&suspended, Signal::STOP);
    then(&children[0]);
    let others = children.into_iter().map(finish).collect();
    suspended.kill().unwrap();
    suspended.wait().unwrap();
    others
}

#[cfg(unix)]
fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[cfg(unix)]
#[test]
fn a_suspended_peer_is_named_after_the_timeout() {
    for ran in with_a_suspended_peer(3, "--peer-timeout 5", |_| {}) {
        ran.expect(3, &["process 2 (127.0.0.1:", "has been silent for 5 s"]);
    }
}

#[cfg(unix)]
#[test]
fn the_time_limit_or_a_signal_ends_the_wait_for_a_suspended_peer() {
    for ran in with_a_suspended_peer(2, "--peer-timeout 9999 --time-limit 5", |_| {}) {
        ran.expect(3, &[r#""reason":"time""#]);
    }
    let terminate = |child: &Child| {
        std::thread::sleep(Duration::from_millis(500));
        signal(child, Signal::TERM);
    };
    let mut others = with_a_suspended_peer(3, "--peer-timeout 9999", terminate);
    others.remove(1).expect(3, &["process 0 (127.0.0.1:", "interrupted"]);
    others.remove(0).expect(130, &[r#""reason":"interrupted""#]);
}

#[test]
fn processes_share_a_folder_with_each_other_but_not_with_another_census() {
    let (scratch, line) = (Scratch::new(), "census tiles --size 2x4 --json --work-dir TMP/shared");
    let run_all = |count, line: &str| {
        scratch.write_hosts(count);
        let start =
            |process| scratch.start(&format!("{line} --hosts TMP/hosts --process {process}"));
        let children: Vec<_> = (0..count).map(start).collect();
        children.into_iter().map(finish).collect::<Vec<_>>()
    };
    for ran in run_all(3, &format!("{line} --max-moves 9")) {
        ran.expect(3, &["limit on moves"]);
    }
    for ran in run_all(2, line).into_iter().chain([scratch.run(line, "")]) {
        ran.expect(2, &["another number of processes"]);
    }
    for ran in run_all(3, line) {
        ran.expect(0, &["checkpoint of 10 layers", r#""states":20160,"greatest_depth":36"#]);
    }
}

/// Version 0.1.0 gave each process a folder of its own, and did not put its number in file names.
#[test]
fn a_cluster_carries_on_from_unnumbered_files_unless_its_folders_are_swapped() {
    let scratch = Scratch::new();
    let run_both = |options: &str| {
        scratch.write_hosts(2);
        let line = format!("census tiles --size 2x4 {options}");
        [0, 1].map(|process| scratch.start_process(&line, process)).map(finish)
    };
    for ran in run_both("--max-moves 9") {
        ran.expect(3, &["limit on moves"]);
    }
    let path = |name: &str| scratch.0.path().join(name);
    for process in ["0", "1"] {
        let files: Vec<_> = path(process).read_dir().unwrap().map(Result::unwrap).collect();
        for file in files {
            let name =
                file.file_name().to_str().unwrap().replace(&format!("-process-{process}"), "");
            std::fs::rename(file.path(), path(process).join(name)).unwrap();
        }
    }
    let swap_folders = || {
        for (from, to) in [("0", "spare"), ("1", "0"), ("spare", "1")] {
            std::fs::rename(path(from), path(to)).unwrap();
        }
    };
    swap_folders();
    for ran in run_both("") {
        ran.expect(2, &["another process's checkpoint, and none for this one"]);
    }
    swap_folders();
    for ran in run_both("") {
        ran.expect(0, &["checkpoint of 10 layers", r#""states":20160,"greatest_depth":36"#]);
    }
}

#[test]
fn tables_are_built_listed_and_removed() {
    let scratch = Scratch::new();
    let name = scratch.run("tables build tiles --size 3x4", "").expect(0, &[]).stdout;
    scratch.run("tables list", "").expect(0, &["whole", &name]);
    scratch.write(&format!("cache/fewest/tables/{}.table", name.trim()), "junk");
    scratch.run("tables", "").expect(0, &["damaged"]);
    scratch.run("tables remove ../x", "").expect(2, &["there is no table"]);
    scratch.run(&format!("tables remove {name}"), "").expect(0, &[]);
    scratch.run("tables list", "").expect(0, &["no tables"]);
    scratch.run("tables build cubes", "").expect(2, &["no pattern database"]);
}

/// The folders in `tests/stored` were written in format 1, and must open in every later version.
#[test]
fn stored_checkpoints_carry_on() {
    let cases = [
        ("tiles", "tiles --size 2x4"),
        ("cubes", "cubes --size 2x3"),
        ("blocks", "blocks examples/pennant.txt"),
        ("gaps", "gaps --pysol 2 --rules basic"),
    ];
    for (name, subject) in cases {
        let scratch = Scratch::new();
        for file in crate::stored(name).read_dir().unwrap() {
            let file = file.unwrap();
            std::fs::copy(file.path(), scratch.0.path().join(file.file_name())).unwrap();
        }
        let resumed = scratch.run(&format!("census {subject} --json --work-dir TMP/"), "");
        let afresh = scratch.run(&format!("census {subject} --json"), "");
        assert_eq!(depths(&resumed.expect(0, &["checkpoint of 5 layers"])), depths(&afresh));
    }
}

#[test]
fn what_stops_a_census_before_it_starts_is_said_at_once() {
    let scratch = Scratch::new();
    scratch.run("census tiles --size 4x4 --save TMP/no/far", "").expect(2, &["no such folder"]);
    let line = "census blocks examples/klotski.txt --hardest --time-limit 0 --json";
    scratch.run(line, "").expect(3, &[r#""status":"gave_up","reason":"time""#]);
}

#[test]
fn a_shallow_census_uses_keys_and_its_folder_can_go_on_to_any_depth() {
    let scratch = Scratch::new();
    let census = |options: &str| {
        scratch.run(&format!("census tiles --size 2x7 --work-dir TMP/work --json {options}"), "")
    };
    let shallow = census("--max-moves 31").expect(3, &[]);
    assert!(scratch.0.path().join("work/fewest-census-32.checkpoint").exists());
    let name = std::fs::read(scratch.0.path().join("work/fewest-census.name")).unwrap();
    assert!(String::from_utf8_lossy(&name).contains("keys"));
    census("--max-moves 32").expect(3, &["carried on"]);
    census("--time-limit 0").expect(3, &["time limit"]);
    assert!(scratch.0.path().join("work/fewest-census-ranked").exists());
    assert_eq!(depths(&census("--max-moves 31").expect(3, &["carried on"])), depths(&shallow));
}
