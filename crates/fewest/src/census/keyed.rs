//! Segments as lists of keys, shared out by a hash. Successors are sent to their segments, and each
//! segment then drops those that it has twice, or has had before.

use std::sync::Mutex;

use super::error::Stop;
use super::key::{Key, scatter};
use super::run::Run;
use super::shelf::Codec;
use super::step::{Method, Worker};
use super::{Census, Route};
use crate::batch::lock;
use crate::store::{List, Set, Table};
use crate::{Budget, Outcome, Packed, Reason};

const SEGMENTS: usize = 256;
/// Keys handled together, between two checks of the budget.
const BATCH: usize = 256;

type Goal<'a, State> = &'a (dyn Fn(&State) -> bool + Sync);

pub(super) struct Keyed<'a, P: Packed> {
    pub puzzle: &'a P,
    starts: Vec<P::Key>,
    is_two_way: bool,
    is_goal: Option<Goal<'a, P::State>>,
    /// The least goal found, so that it is the same at any thread count.
    goal: Mutex<Option<P::Key>>,
}

pub(super) struct Bench<K> {
    /// The successors for each segment, until there are enough for a piece.
    outboxes: Vec<Vec<u8>>,
    piece_bytes: usize,
    table: Table<K>,
    most_keys: usize,
    is_old: Vec<bool>,
    batch: Vec<K>,
}

fn keys<K: Key>(piece: &[u8]) -> impl Iterator<Item = K> {
    piece.chunks_exact(K::BYTES).map(K::read)
}

#[inline]
fn append<K: Key>(key: &K, bytes: &mut Vec<u8>) {
    let end = bytes.len();
    bytes.resize(end + K::BYTES, 0);
    key.write(&mut bytes[end..]);
}

#[inline]
fn segment_of(bytes: &[u8]) -> usize {
    scatter(bytes) as usize % SEGMENTS
}

impl<'a, P: Packed<Key: Key> + Sync> Keyed<'a, P> {
    pub fn new(
        puzzle: &'a P,
        starts: impl IntoIterator<Item = P::State>,
        is_two_way: bool,
        is_goal: Option<Goal<'a, P::State>>,
    ) -> Self {
        let starts = starts.into_iter().map(|start| puzzle.pack(&start)).collect();
        Self { puzzle, starts, is_two_way, is_goal, goal: Mutex::new(None) }
    }

    /// Sends each key in `bytes` toward its segment.
    fn post(worker: &mut Worker<Self>, bytes: &[u8]) -> Result<(), Stop> {
        for key in bytes.chunks_exact(P::Key::BYTES) {
            let segment = segment_of(key);
            let outbox = &mut worker.bench.outboxes[segment];
            outbox.extend_from_slice(key);
            if outbox.len() + key.len() > worker.bench.piece_bytes {
                worker.step.mail.put(segment, outbox, worker.codec)?;
                outbox.clear();
            }
        }
        Ok(())
    }

    /// Gathers the keys that are in one of so many `parts` of a segment. None if they are too many.
    fn gather_part(
        &self,
        Worker { step, bench, codec, meter, .. }: &mut Worker<Self>,
        segment: usize,
        (part, parts): (u64, u64),
    ) -> Result<Option<u64>, Stop> {
        let Bench { table, is_old, batch, most_keys, .. } = bench;
        let is_in_part = |key: &&[u8]| parts == 1 || scatter(key) >> 8 & (parts - 1) == part;
        table.clear();
        step.mail.read(segment, codec, |piece| {
            for bytes in piece.chunks(BATCH * P::Key::BYTES) {
                if table.entries().len() <= *most_keys {
                    batch.extend(
                        bytes.chunks_exact(P::Key::BYTES).filter(is_in_part).map(P::Key::read),
                    );
                    table.absorb(self.puzzle, batch)?;
                }
            }
            Ok(meter.check()?)
        })?;
        if table.entries().len() > *most_keys {
            return Ok(None);
        }
        is_old.clear();
        is_old.resize(table.entries().len(), false);
        for layer in step.last_layers(if self.is_two_way { 2 } else { usize::MAX }) {
            layer.read(segment, codec, |piece| {
                let positions = keys(piece).filter_map(|key| table.position(self.puzzle, &key));
                positions.for_each(|position| is_old[position] = true);
                Ok(())
            })?;
        }
        let (mut piece, mut count) = (Vec::new(), 0);
        for (key, _) in table.entries().iter().zip(is_old).filter(|(_, is_old)| !**is_old) {
            if piece.len() >= bench.piece_bytes * 16 {
                step.next.put(segment, &piece, codec)?;
                piece.clear();
            }
            append(key, &mut piece);
            count += 1;
            if self.is_goal.is_some_and(|is_goal| is_goal(&self.puzzle.unpack(*key))) {
                let goal = &mut *lock(&self.goal);
                *goal = Some(goal.map_or(*key, |other| other.min(*key)));
            }
        }
        step.next.put(segment, &piece, codec)?;
        Ok(Some(count))
    }
}

impl<P: Packed<Key: Key> + Sync> Method for Keyed<'_, P> {
    type Item = P::Key;
    type Bench = Bench<P::Key>;

    fn description(&self) -> String {
        let ways = if self.is_two_way { "two-way" } else { "one-way" };
        format!("{SEGMENTS} {ways} lists of {}-byte keys", P::Key::BYTES)
    }

    fn segments(&self) -> usize {
        SEGMENTS
    }

    fn keeps_every_layer(&self) -> bool {
        !self.is_two_way || self.is_goal.is_some()
    }

    fn is_done(&self) -> bool {
        lock(&self.goal).is_some()
    }

    fn bench_bytes(&self, allowance: usize) -> usize {
        allowance.max(4 * SEGMENTS * P::Key::BYTES)
    }

    /// Half is for the outboxes. A table has its entries twice over as it grows, and its slots.
    fn bench(&self, bytes: usize) -> Self::Bench {
        Bench {
            outboxes: vec![Vec::new(); SEGMENTS],
            piece_bytes: 1 << (bytes / 2 / SEGMENTS).min(32 << 10).ilog2(),
            table: Table::default(),
            most_keys: bytes / 2 / (2 * size_of::<P::Key>() + 17),
            is_old: Vec::new(),
            batch: Vec::new(),
        }
    }

    fn sends_ahead(&self) -> bool {
        true
    }

    fn spread(&self, worker: &mut Worker<Self>, segment: usize) -> Result<(), Stop> {
        let mut successors = Vec::new();
        let Some(frontier) = worker.step.last_layers(1).next() else {
            // Every process has all the starts, and takes a share of them.
            for start in self.starts.iter().skip(segment).step_by(SEGMENTS) {
                successors.clear();
                append(start, &mut successors);
                Self::post(worker, &successors)?;
            }
            return Ok(());
        };
        let mut codec = std::mem::take(worker.second_codec);
        frontier.read(segment, &mut codec, |piece| {
            piece.chunks(BATCH * P::Key::BYTES).try_for_each(|parents| {
                successors.clear();
                for parent in keys(parents) {
                    let add = |_, next| append(&self.puzzle.pack(&next), &mut successors);
                    self.puzzle.moves(&self.puzzle.unpack(parent), add);
                }
                worker.meter.check()?;
                Self::post(worker, &successors)
            })
        })?;
        *worker.second_codec = codec;
        Ok(())
    }

    fn flush(&self, worker: &mut Worker<Self>) -> Result<(), Stop> {
        for (segment, outbox) in worker.bench.outboxes.iter_mut().enumerate() {
            worker.step.mail.put(segment, outbox, worker.codec)?;
            outbox.clear();
        }
        Ok(())
    }

    fn gather(&self, worker: &mut Worker<Self>, segment: usize) -> Result<u64, Stop> {
        let (mut parts, mut count) = (Vec::new(), 0);
        parts.extend(worker.step.mail.has(segment).then_some((0, 1)));
        while let Some((part, of)) = parts.pop() {
            match self.gather_part(worker, segment, (part, of))? {
                Some(new) => count += new,
                None if of >> 40 > 0 => return Err(Reason::Memory.into()),
                None => parts.extend((0..4).map(|nth| (part + nth * of, of * 4))),
            }
        }
        worker.step.mail.forget(segment);
        if !self.keeps_every_layer() {
            worker.step.forget_passed(segment);
        }
        Ok(count)
    }

    fn items(&self, _: usize, piece: &[u8], visit: &mut dyn FnMut(P::Key)) {
        keys(piece).for_each(visit);
    }
}

pub(super) fn shortest<P: Packed<Key: Key> + Sync>(
    keyed: &Keyed<P>,
    budget: &Budget,
) -> Route<P::State> {
    const IN_MEMORY: &str = "a census with no folder and no peers cannot fail";
    let (puzzle, mut codec) = (keyed.puzzle, Codec::default());
    let mut run = Run::new(Census::new().budget(budget.clone()), keyed).expect(IN_MEMORY);
    let gave_up = run.count().expect(IN_MEMORY);
    let (layers, states) = (run.depths.len() as u32, run.depths.iter().sum());
    let goal = lock(&keyed.goal).filter(|_| gave_up.is_none());
    let outcome = match (goal, gave_up) {
        (Some(_), _) => Outcome::Solved(layers - 1),
        (None, None) => Outcome::Unsolvable,
        (None, Some(reason)) => Outcome::gave_up(reason, layers),
    };
    let mut path: Vec<_> = goal.map(|key| puzzle.unpack(key)).into_iter().collect();
    for layer in run.layers.iter().rev().skip(1) {
        let (Some(child), mut parent, mut bytes) = (path.last(), None, Vec::new()) else { break };
        puzzle.moves(child, |_, neighbour| {
            bytes.clear();
            append(&puzzle.pack(&neighbour), &mut bytes);
            let _ = layer.read(segment_of(&bytes), &mut codec, |piece| {
                if parent.is_none() && keys(piece).any(|key: P::Key| key == P::Key::read(&bytes)) {
                    parent = Some(neighbour.clone());
                }
                Ok(())
            });
        });
        path.push(parent.expect("every move can be undone"));
    }
    path.reverse();
    Route { outcome, path, states }
}
