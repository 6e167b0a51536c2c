//! The engine's stores beside the standard library's hash set, each under a breadth-first search of
//! a graph whose moves cost almost nothing.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput};
use fewest::{Dense, Packed, Puzzle, Search};

/// The numbers below a power of two, joined by three scrambling moves that together reach them all.
struct Scramble {
    mask: u64,
}

impl Puzzle for Scramble {
    type State = u64;
    type Move = ();

    fn moves(&self, &state: &u64, mut visit: impl FnMut((), u64)) {
        for factor in [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9_u64] {
            visit((), (state ^ state >> 5).wrapping_mul(factor) & self.mask);
        }
        visit((), state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1) & self.mask);
    }
}

impl Packed for Scramble {
    type Key = u64;

    fn pack(&self, &state: &u64) -> u64 {
        state
    }

    fn unpack(&self, key: u64) -> u64 {
        key
    }
}

impl Dense for Scramble {
    fn rank_count(&self) -> usize {
        self.mask as usize + 1
    }

    fn rank(&self, key: u64) -> usize {
        key as usize
    }
}

/// The textbook breadth-first search. Unlike the engine's, it could not give the moves of a solution.
fn with_std(puzzle: &Scramble, hasher: impl BuildHasher) -> usize {
    let mut seen = HashSet::with_hasher(hasher);
    let mut queue = vec![0];
    let mut next = 0;
    seen.insert(0);
    while let Some(&state) = queue.get(next) {
        next += 1;
        puzzle.moves(&state, |(), successor| {
            if seen.insert(successor) {
                queue.push(successor);
            }
        });
    }
    queue.len()
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("bfs");
    group
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(3));
    for states in [1 << 8, 1 << 16, 1 << 23] {
        let puzzle = Scramble { mask: states - 1 };
        group.throughput(Throughput::Elements(states));
        let mut time = |name: &str, count: &dyn Fn() -> usize| {
            group.bench_function(BenchmarkId::new(name, states), |bencher| {
                bencher.iter(|| assert_eq!(count() as u64, states));
            });
        };
        time("std", &|| with_std(&puzzle, RandomState::new()));
        time("std-foldhash", &|| with_std(&puzzle, foldhash::quality::FixedState::default()));
        time("table", &|| Search::packed().bfs(&puzzle, [0], |_| false).states());
        time("bit-array", &|| Search::dense().bfs(&puzzle, [0], |_| false).states());
    }
    group.finish();
}
