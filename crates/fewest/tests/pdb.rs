//! Pattern databases count only the moves that cost something, and their cache survives damage.

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use fewest::{Budget, PatternDatabase, PdbCache, Reason};

const LEN: usize = 2_500_000;

/// A walk on the first thousand numbers, in which only crossing a multiple of ten costs anything.
fn tens() -> Result<PatternDatabase, Reason> {
    let line = fewest::from_fn(|&at: &usize| {
        [at.saturating_sub(1), (at + 1).min(999)].map(|next| (at / 10 == next / 10, next))
    });
    PatternDatabase::build(&line, [500], |&is_free| is_free, LEN, |&at| at, &Budget::new())
}

#[test]
fn free_moves_cost_nothing() {
    let database = tens().unwrap();
    assert!((0..1000).all(|at| usize::from(database[at]) == (at / 10).abs_diff(50)));
    assert_eq!(database[1000], PatternDatabase::UNREACHED);
    let views = [[(&database, 0), (&database, 999)], [(&database, 500), (&database, 1)]];
    assert_eq!(PatternDatabase::combine(views), 99);
}

#[test]
fn a_damaged_file_is_rebuilt_and_never_believed() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, truth) = (PdbCache::new(folder.path().join("new")), tens().unwrap());
    cache.load_or_build("tens", &Budget::new(), tens).unwrap();
    let whole = fs::read(cache.path("tens")).unwrap();
    let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 0x40], &whole[at + 1..]].concat();
    let places = [0, 13, 16, 23, 25, 4000, 4096, 1 << 21, whole.len() - 1];
    let lengths = [0, 20, 4096, whole.len() - 1].map(|len| whole[..len].to_vec());
    for damaged in places.map(flipped).into_iter().chain(lengths).chain([whole.repeat(2)]) {
        fs::write(cache.path("tens"), damaged).unwrap();
        assert!(cache.load("tens").is_none() && !cache.is_whole("tens"));
        assert!(cache.load_or_build("tens", &Budget::new(), tens).unwrap()[..] == truth[..]);
        assert!(cache.load("tens").unwrap()[..] == truth[..] && cache.is_whole("tens"));
    }
    fs::rename(cache.path("tens"), cache.path("other")).unwrap();
    assert!(cache.load("other").is_none());
    cache.remove("other").unwrap();
    assert_eq!(cache.list(), []);
}

#[test]
fn of_several_that_want_a_table_at_once_one_builds_it() {
    let (folder, builds) = (tempfile::tempdir().unwrap(), AtomicUsize::new(0));
    let slowly = || {
        builds.fetch_add(1, SeqCst);
        std::thread::sleep(Duration::from_millis(100));
        tens()
    };
    let want =
        || PdbCache::new(folder.path()).load_or_build("tens", &Budget::new(), slowly).unwrap()[0];
    std::thread::scope(|scope| {
        let threads = [(); 4].map(|()| scope.spawn(want));
        assert_eq!(threads.map(|thread| thread.join().unwrap()), [50; 4]);
    });
    assert_eq!(builds.into_inner(), 1);
}

#[test]
fn a_folder_that_cannot_be_written_costs_only_time() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let cache = PdbCache::new(file.path().join("below a file"));
    assert_eq!(cache.load_or_build("tens", &Budget::new(), tens).unwrap()[0], 50);
}

#[test]
fn a_table_in_use_is_not_harmed_by_a_change_to_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let cache = PdbCache::new(folder.path());
    let truth = cache.load_or_build("tens", &Budget::new(), tens).unwrap();
    let loaded = cache.load("tens").unwrap();
    fs::write(cache.path("tens"), "cut short").unwrap();
    assert!(loaded[..] == truth[..]);
}

#[test]
fn loading_a_table_keeps_to_the_budget() {
    let folder = tempfile::tempdir().unwrap();
    let cache = PdbCache::new(folder.path());
    cache.load_or_build("tens", &Budget::new(), tens).unwrap();
    let load = |budget: &Budget| cache.load_or_build("tens", budget, || unreachable!());
    let room_for_one = Budget::new().memory(LEN * 3 / 2);
    let _first = load(&room_for_one).unwrap();
    assert_eq!(load(&room_for_one).err(), Some(Reason::Memory));
    assert_eq!(load(&Budget::new().time(Duration::ZERO)).err(), Some(Reason::Time));
}
