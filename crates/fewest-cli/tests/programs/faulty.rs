//! A contestant's solution with a fault of your choice: `faulty PROBLEM FAULT [ARGUMENT]`.

use std::io::{Read, stdin};
use std::process::Command;
use std::time::{Duration, Instant};

use fewest::Budget;
use fewest_puzzles::judge::{self, Options, Reader};

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let (problem, fault) = (judge::problem(&args[1]).unwrap(), args[2].as_str());
    match fault {
        "sleeping" => return std::thread::sleep(Duration::from_mins(1)),
        "spinning" => return spin(),
        "slow-start" => std::thread::sleep(Duration::from_secs(2)),
        _ => {}
    }
    let mut input = String::new();
    stdin().read_to_string(&mut input).unwrap();
    assert!(fault != "no-commas" || !input.contains(','));
    if fault == "swapped" {
        let swap = |line: &str| {
            if line.len() == 3 { line.chars().rev().collect() } else { line.to_owned() }
        };
        input = input.lines().map(swap).collect::<Vec<_>>().join("\n");
    }

    let mut options = Options::default();
    if let Some(cutoff) = problem.about().cutoff {
        let limit = cutoff + u32::from(fault == "limit-31") - u32::from(fault == "limit-29");
        options.budget = Budget::new().max_moves(limit);
    }
    let mut solver = problem.solver(options);
    let mut table_is_full = false;
    for dataset in Reader::new(problem, input.as_bytes()).read_all().unwrap() {
        let mut length = solver.solve(&dataset).outcome.length().map_or(-1, i64::from);
        match (fault, length) {
            ("not-cleared", -1) => table_is_full = true,
            ("not-cleared", 1..) if table_is_full => length = -1,
            ("hang", -1) => std::thread::sleep(Duration::from_mins(1)),
            ("spin", -1) => spin(),
            ("spinning-child", -1) => _ = copy_of_this("spinning").status().unwrap(),
            ("crash", -1) => panic!("the queue is empty \x1b[2J"),
            ("too-much-output", -1) => {
                (0..50_000_000).for_each(|_| println!("{}", "-1 ".repeat(100)));
            }
            ("too-much-memory", -1) => {
                let memory = std::hint::black_box(vec![1u8; 200 << 20]);
                std::thread::sleep(Duration::from_mins(1));
                drop(memory);
            }
            ("children", _) => wait_for_children(&args[3]),
            _ => {}
        }
        println!("{length}");
    }
}

/// Uses the processor for a minute.
fn spin() {
    let started = Instant::now();
    while started.elapsed() < Duration::from_mins(1) {}
}

fn copy_of_this(fault: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["gap", fault]);
    command
}

/// Starts one child in our process group and one outside it, and writes all three ids to `path`.
fn wait_for_children(path: &str) {
    let mut outsider = copy_of_this("sleeping");
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut outsider, 0);
    let children = [copy_of_this("sleeping").spawn().unwrap(), outsider.spawn().unwrap()];
    let ids = format!("{} {} {}\n", std::process::id(), children[0].id(), children[1].id());
    std::fs::write(path, ids).unwrap();
    for mut child in children {
        child.wait().unwrap();
    }
}
