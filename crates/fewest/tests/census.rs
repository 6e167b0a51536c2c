//! The census against a plain search: on threads, on disk, among peers, and after a stop.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};

use fewest::census::{self, Bitmap, Census, Counts, Error, Members, Peers, Segmented};
use fewest::{Budget, Outcome, Packed, Puzzle, Reason, Search};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The numbers below `runs * RUN`. A move adds one of `offsets`, or a whole run; and unless the puzzle
/// is one-way, takes one away.
#[derive(Clone, Debug)]
struct Ring {
    runs: usize,
    offsets: Vec<usize>,
    is_one_way: bool,
}

const RUN: usize = 75;
const SEGMENT: usize = 40 * RUN;

impl Ring {
    fn large() -> Self {
        Self { runs: 6000, offsets: vec![1, 1234, 77_777], is_one_way: false }
    }

    fn len(&self) -> usize {
        self.runs * RUN
    }

    fn steps(&self) -> impl Iterator<Item = usize> {
        let both = |&offset: &usize| {
            [offset, if self.is_one_way { offset } else { self.len() - offset % self.len() }]
        };
        self.offsets.iter().chain(&[RUN]).flat_map(both)
    }

    fn layers(&self) -> Vec<u64> {
        let stats = Search::new().bfs(self, [0], |_| false).stats();
        stats.forward.iter().map(|&size| size as u64).collect()
    }

    fn count(&self, census: Census, is_ranked: bool) -> Result<Counts<u64>, Error> {
        let mut counts = match (self.is_one_way, is_ranked) {
            (true, _) => census.one_way(self, [0]),
            (false, false) => census.two_way(self, [0]),
            (false, true) => census.ranked(self, [0]),
        }?;
        counts.farthest.sort_unstable();
        Ok(counts)
    }
}

impl Puzzle for Ring {
    type State = u64;
    type Move = ();

    fn moves(&self, &at: &u64, mut visit: impl FnMut((), u64)) {
        self.steps().for_each(|step| visit((), (at + step as u64) % self.len() as u64));
    }
}

impl Packed for Ring {
    type Key = [u16; 3];

    fn pack(&self, &at: &u64) -> [u16; 3] {
        [at as u16, 7, (at >> 16) as u16]
    }

    fn unpack(&self, [low, _, high]: [u16; 3]) -> u64 {
        u64::from(high) << 16 | u64::from(low)
    }
}

impl Segmented for Ring {
    /// The first numbers of the two segments, and the step.
    type Link = [usize; 3];

    fn segments(&self) -> usize {
        self.len() / SEGMENT
    }

    fn segment_len(&self) -> usize {
        SEGMENT
    }

    fn links(&self, segment: usize, mut visit: impl FnMut(usize, [usize; 3])) {
        for step in self.steps() {
            for end in [0, SEGMENT - 1] {
                let source = (segment * SEGMENT + end + self.len() - step % self.len())
                    % self.len()
                    / SEGMENT;
                visit(source, [source * SEGMENT, segment * SEGMENT, step]);
            }
        }
    }

    fn carry(&self, [source, target, step]: [usize; 3], from: Members, to: &mut Bitmap) {
        if self.segments() == 1 && step.is_multiple_of(RUN) {
            return to.add_runs(from, RUN, |run| (run + step / RUN) % self.runs);
        }
        from.each(|offset| {
            let offset = ((source + offset + step) % self.len()).wrapping_sub(target);
            if offset < SEGMENT {
                to.insert(offset);
            }
        });
    }
}

/// Peers that are threads of this process, joined by channels.
struct Channels {
    index: usize,
    outgoing: Vec<Sender<Vec<u8>>>,
    incoming: Vec<Receiver<Vec<u8>>>,
}

impl Peers for Channels {
    fn count(&self) -> usize {
        self.outgoing.len()
    }

    fn index(&self) -> usize {
        self.index
    }

    fn exchange(&mut self, messages: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, String> {
        self.outgoing.iter().zip(messages).for_each(|(channel, message)| _ = channel.send(message));
        self.incoming
            .iter()
            .map(|channel| channel.recv().map_err(|error| error.to_string()))
            .collect()
    }
}

/// Calls `run` for each of `count` peers, on a thread each.
fn among<T: Send>(count: usize, run: impl Fn(usize, &mut Channels) -> T + Sync) -> Vec<T> {
    let mut all: Vec<_> =
        (0..count).map(|index| Channels { index, outgoing: vec![], incoming: vec![] }).collect();
    for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
        let (sender, receiver) = channel();
        all[from].outgoing.push(sender);
        all[to].incoming.push(receiver);
    }
    std::thread::scope(|scope| {
        let run = &run;
        let start =
            |mut channels: Channels| scope.spawn(move || run(channels.index, &mut channels));
        let threads: Vec<_> = all.into_iter().map(start).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn rings() -> impl Strategy<Value = Ring> {
    (1..12usize, prop::collection::vec(1..40_000usize, 1..4), any::<bool>()).prop_map(
        |(segments, offsets, is_one_way)| Ring { runs: segments * 40, offsets, is_one_way },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_representation_and_process_count_agree_with_a_plain_search(
        ring in rings(),
        is_ranked: bool,
        processes in 2..5usize,
    ) {
        let alone = ring.count(Census::new(), is_ranked).unwrap();
        prop_assert_eq!((&alone.depths, alone.gave_up), (&ring.layers(), None));
        let distance = |far| Search::new().bfs(&ring, [0], |&at| at == far).outcome().length();
        prop_assert_eq!(distance(alone.farthest[0]), Some(alone.depths.len() as u32 - 1));
        for counts in among(processes, |_, channels| ring.count(Census::new().among(channels), is_ranked)) {
            let counts = counts.unwrap();
            prop_assert_eq!((&counts.depths, &counts.farthest), (&alone.depths, &alone.farthest));
        }
    }
}

#[test]
fn a_path_is_as_short_as_a_plain_search_finds() {
    let (ring, budget) = (Ring::large(), Budget::new().threads(NonZeroUsize::new(3).unwrap()));
    for goal in [0, 1, 222_222, u64::MAX] {
        let found = census::shortest(&ring, [0], |&at| at == goal, &budget);
        assert_eq!(found.outcome, Search::new().bfs(&ring, [0], |&at| at == goal).outcome());
        assert_eq!(found.path.len() as u32, found.outcome.length().map_or(0, |length| length + 1));
        for [from, to] in found.path.array_windows() {
            assert_eq!(
                Search::new().bfs(&ring, [*from], |at| at == to).outcome(),
                Outcome::Solved(1)
            );
        }
    }
}

fn in_little_memory<'a>(folder: &Path, max_moves: u32) -> Census<'a> {
    let budget = Budget::new().memory(1200 << 10).threads(NonZeroUsize::new(2).unwrap());
    Census::new().budget(budget.max_moves(max_moves)).work_in(folder, "ring")
}

#[test]
fn a_census_on_disk_resumes_from_each_stop() {
    for (is_one_way, is_ranked) in [(false, false), (false, true), (true, false)] {
        let (ring, folder) = (Ring { is_one_way, ..Ring::large() }, tempfile::tempdir().unwrap());
        let (layers, mut done) = (ring.layers(), 0);
        fs::write(folder.path().join("notes-3.layer"), "mine").unwrap();
        for stop in [0, 7, 20] {
            let counts = ring.count(in_little_memory(folder.path(), stop), is_ranked).unwrap();
            assert_eq!((counts.gave_up, counts.resumed), (Some(Reason::MaxMoves), done));
            done = stop as usize + 1;
            assert_eq!(counts.depths, layers[..done]);
        }
        for resumed in [done, layers.len()] {
            let counts = ring.count(in_little_memory(folder.path(), u32::MAX), is_ranked).unwrap();
            assert_eq!((&counts.depths, counts.resumed), (&layers, resumed));
        }
        let shallow = ring.count(in_little_memory(folder.path(), 2), is_ranked).unwrap();
        assert_eq!((&shallow.depths[..], shallow.gave_up), (&layers[..3], Some(Reason::MaxMoves)));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
        assert_eq!(fs::read(folder.path().join("notes-3.layer")).unwrap(), b"mine");
    }
}

#[test]
fn a_layer_larger_than_memory_is_gathered_in_parts() {
    let ring = Ring {
        runs: 40_000,
        offsets: (1..14).map(|power| 3usize.pow(power)).collect(),
        is_one_way: false,
    };
    let (folder, budget) =
        (tempfile::tempdir().unwrap(), Budget::new().memory(1200 << 10).max_moves(7));
    let in_memory = Census::new().budget(Budget::new().max_moves(7)).two_way(&ring, [0]).unwrap();
    let counts = Census::new().budget(budget.clone()).two_way(&ring, [0]).unwrap();
    assert_eq!(counts.gave_up, Some(Reason::Memory));
    let counts =
        Census::new().budget(budget).work_in(folder.path(), "").two_way(&ring, [0]).unwrap();
    assert_eq!(counts.depths, in_memory.depths);
}

#[test]
fn a_folder_that_is_busy_foreign_or_damaged_is_refused() {
    let (ring, folder) = (Ring::large(), tempfile::tempdir().unwrap());
    let again = || ring.count(in_little_memory(folder.path(), 9), false);
    let mut inside = None;
    let first = in_little_memory(folder.path(), 8).on_layer(|_| inside = again().err());
    ring.count(first, false).unwrap();
    assert!(matches!(inside, Some(Error::InUse(_))));
    let foreign = Census::new().work_in(folder.path(), "another puzzle");
    assert!(matches!(ring.count(foreign, false), Err(Error::OtherPuzzle(..))));
    // The same census by ranks keeps apart from the keys, which are resumed below.
    assert_eq!(in_little_memory(folder.path(), 9).resumes_ranked(), Some(false));
    assert_eq!(ring.count(in_little_memory(folder.path(), 3), true).unwrap().resumed, 0);
    assert_eq!(in_little_memory(folder.path(), 9).resumes_ranked(), None);

    for name in [".name", "-9.checkpoint", "-8.layer", "-7.layer"] {
        let path = folder.path().join(format!("fewest-census{name}"));
        let whole = fs::read(&path).unwrap();
        let mut flipped = whole.clone();
        flipped[whole.len() - 9] ^= 1;
        for damaged in [&flipped[..], &whole[..whole.len() / 2], &[]] {
            fs::write(&path, damaged).unwrap();
            assert!(matches!(again(), Err(Error::Damaged(found)) if found == path), "{name}");
        }
        fs::write(&path, whole).unwrap();
    }
    assert_eq!(again().unwrap().resumed, 9);
}

#[test]
fn peers_stop_together_and_say_why() {
    let ring = Ring::large();
    let results = among(3, |index, channels| {
        let budget = Budget::new().max_moves(if index == 1 { 5 } else { 99 });
        ring.count(Census::new().budget(budget).among(channels), true)
    });
    assert_eq!(results[1].as_ref().unwrap().gave_up, Some(Reason::MaxMoves));
    let message = results[2].as_ref().unwrap_err().to_string();
    assert_eq!(message, "process 1 stopped: the limit on moves was reached");

    let results = among(2, |index, channels| ring.count(Census::new().among(channels), index == 0));
    assert_eq!(results[0].as_ref().unwrap_err().to_string(), "process 1 was given another puzzle");
}
