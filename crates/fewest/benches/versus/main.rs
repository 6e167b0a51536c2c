//! Whole searches beside the `pathfinding` crate: `cargo bench --bench versus [-- NAME]`.
//!
//! Each variant of a workload runs several times, in turn with the others and in a process of its
//! own, so that its peak memory can be read. The fastest run counts, because other work on the
//! machine can only slow a run. All the variants must give the same answer.

mod amphipods;
mod crucible;
mod keys;
mod maze;
mod reindeer;
#[path = "../workloads/tiles.rs"]
#[expect(dead_code, reason = "the other benchmark uses the rest")]
mod tiles;
mod unit_costs;

use std::process::Command;
use std::time::Instant;

const RUNS: usize = 7;

/// One implementation of a workload: its name, and a function that gives the answer. The first is the peer's.
type Variant = (&'static str, fn() -> u64);

const WORKLOADS: [(&str, &[Variant]); 8] = [
    ("grid", crucible::VARIANTS),
    ("keys", keys::VARIANTS),
    ("sorting", amphipods::VARIANTS),
    ("all-paths", reindeer::VARIANTS),
    ("corridor", unit_costs::CORRIDOR),
    ("tiny", unit_costs::TINY),
    ("tiny-weighted", unit_costs::TINY_WEIGHTED),
    ("both-ends", unit_costs::BOTH_ENDS),
];

/// The peak resident memory of this process in KiB, on Linux.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.split_whitespace().next()?.parse().ok()
}

/// Runs one variant in a new process, and returns its microseconds, its KiB and its answer.
fn measure(workload: &str, variant: &str) -> [u64; 3] {
    let program = std::env::current_exe().unwrap();
    let output = Command::new(program).args([workload, variant]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    let mut numbers = text.split_whitespace().map(|number| number.parse().unwrap());
    [(); 3].map(|()| numbers.next().unwrap())
}

fn compare(workload: &str, variants: &[Variant]) {
    let mut runs = vec![Vec::new(); variants.len()];
    for _ in 0..RUNS {
        for (runs, (variant, _)) in runs.iter_mut().zip(variants) {
            runs.push(measure(workload, variant));
            runs.sort_unstable();
        }
    }
    let [peer_time, _, peer_answer] = runs[0][0];
    for (runs, (variant, _)) in runs.iter().zip(variants) {
        let [time, memory, answer] = runs[0];
        assert_eq!(answer, peer_answer, "{workload} by {variant}");
        let (millis, mebibytes) = (time as f64 / 1000.0, memory as f64 / 1024.0);
        let ratio = peer_time as f64 / time as f64;
        println!(
            "{workload:14} {variant:12} {millis:8.1} ms {mebibytes:6.1} MiB {ratio:5.2} times"
        );
    }
}

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (workload, variants) in WORKLOADS {
        match &words[..] {
            [] => compare(workload, variants),
            [wanted] if wanted == workload => compare(workload, variants),
            [wanted, variant] if wanted == workload => {
                let (_, work) =
                    variants.iter().find(|(name, _)| name == variant).expect("no such variant");
                let started = Instant::now();
                let answer = work();
                let micros = started.elapsed().as_micros();
                println!("{micros} {} {answer}", peak_memory().unwrap_or(0));
            }
            _ => {}
        }
    }
}
