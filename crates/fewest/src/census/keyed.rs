//! Segments as lists of keys, shared out by a hash. Successors are sent to their segments, and each
//! segment then drops those that it has twice, or has had before.

use std::sync::Mutex;

use super::error::Stop;
use super::key::{Key, scatter};
use super::shelf::Codec;
use super::step::{Bench, Method, Worker};
use crate::batch::lock;
use crate::store::{List, Set, Table};
use crate::{Packed, Reason};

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
    pub goal: Mutex<Option<P::Key>>,
}

pub(super) fn keys<K: Key>(piece: &[u8]) -> impl Iterator<Item = K> {
    piece.chunks_exact(K::BYTES).map(K::read)
}

#[inline]
pub(super) fn append<K: Key>(key: &K, bytes: &mut Vec<u8>) {
    let end = bytes.len();
    bytes.resize(end + K::BYTES, 0);
    key.write(&mut bytes[end..]);
}

#[inline]
pub(super) fn segment_of(bytes: &[u8]) -> usize {
    scatter(bytes) as usize % SEGMENTS
}

impl<'a, P: Packed> Keyed<'a, P> {
    pub fn new(
        puzzle: &'a P,
        starts: impl IntoIterator<Item = P::State>,
        is_two_way: bool,
        is_goal: Option<Goal<'a, P::State>>,
    ) -> Self {
        let starts = starts.into_iter().map(|start| puzzle.pack(&start)).collect();
        Self { puzzle, starts, is_two_way, is_goal, goal: Mutex::new(None) }
    }
}

impl<P: Packed<Key: Key> + Sync> Method for Keyed<'_, P> {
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
    fn bench(&self, bytes: usize) -> Box<dyn Bench + '_> {
        Box::new(Sorter {
            keyed: self,
            outboxes: vec![Vec::new(); SEGMENTS],
            piece_bytes: 1 << (bytes / 2 / SEGMENTS).min(32 << 10).ilog2(),
            table: Table::default(),
            most_keys: bytes / 2 / (2 * size_of::<P::Key>() + 17),
            is_old: Vec::new(),
            batch: Vec::new(),
            bytes: Vec::new(),
            reader: Codec::default(),
        })
    }

    fn sends_ahead(&self) -> bool {
        true
    }

    fn items(&self, _: usize, piece: &[u8], visit: &mut dyn FnMut(&[u8])) {
        piece.chunks(P::Key::BYTES).for_each(visit);
    }
}

struct Sorter<'a, P: Packed> {
    keyed: &'a Keyed<'a, P>,
    /// The successors for each segment, until there are enough for a piece.
    outboxes: Vec<Vec<u8>>,
    piece_bytes: usize,
    table: Table<P::Key>,
    most_keys: usize,
    is_old: Vec<bool>,
    batch: Vec<P::Key>,
    bytes: Vec<u8>,
    /// For reading the frontier while the worker's own codec is writing.
    reader: Codec,
}

impl<P: Packed<Key: Key> + Sync> Sorter<'_, P> {
    /// Sends each key of the batch toward its segment.
    fn post(&mut self, worker: &mut Worker) -> Result<(), Stop> {
        self.bytes.resize(self.batch.len() * P::Key::BYTES, 0);
        for (key, bytes) in self.batch.drain(..).zip(self.bytes.chunks_exact_mut(P::Key::BYTES)) {
            key.write(bytes);
            let segment = segment_of(bytes);
            let outbox = &mut self.outboxes[segment];
            outbox.extend_from_slice(bytes);
            if outbox.len() + bytes.len() > self.piece_bytes {
                worker.step.mail.put(segment, outbox, worker.codec)?;
                outbox.clear();
            }
        }
        Ok(worker.meter.check()?)
    }

    /// Gathers the keys that are in one of so many `parts` of a segment. None if they are too many.
    fn gather_part(
        &mut self,
        Worker { step, codec, meter }: &mut Worker,
        segment: usize,
        (part, parts): (u64, u64),
    ) -> Result<Option<u64>, Stop> {
        let Self { keyed, table, is_old, batch, bytes, most_keys, .. } = self;
        let is_in_part = |key: &&[u8]| parts == 1 || scatter(key) >> 8 & (parts - 1) == part;
        table.clear();
        step.mail.read(segment, codec, |piece| {
            for some in piece.chunks(BATCH * P::Key::BYTES) {
                if table.entries().len() <= *most_keys {
                    batch.extend(
                        some.chunks_exact(P::Key::BYTES).filter(is_in_part).map(P::Key::read),
                    );
                    table.absorb(keyed.puzzle, batch)?;
                }
            }
            Ok(meter.check()?)
        })?;
        if table.entries().len() > *most_keys {
            return Ok(None);
        }
        is_old.clear();
        is_old.resize(table.entries().len(), false);
        for layer in step.last_layers(if keyed.is_two_way { 2 } else { usize::MAX }) {
            layer.read(segment, codec, |piece| {
                let positions = keys(piece).filter_map(|key| table.position(keyed.puzzle, &key));
                positions.for_each(|position| is_old[position] = true);
                Ok(())
            })?;
        }
        let mut count = 0;
        bytes.clear();
        for (key, _) in table.entries().iter().zip(is_old).filter(|(_, is_old)| !**is_old) {
            if bytes.len() >= self.piece_bytes * 16 {
                step.next.put(segment, bytes, codec)?;
                bytes.clear();
            }
            append(key, bytes);
            count += 1;
            if keyed.is_goal.is_some_and(|is_goal| is_goal(&keyed.puzzle.unpack(*key))) {
                let goal = &mut *lock(&keyed.goal);
                *goal = Some(goal.map_or(*key, |other| other.min(*key)));
            }
        }
        step.next.put(segment, bytes, codec)?;
        Ok(Some(count))
    }
}

impl<P: Packed<Key: Key> + Sync> Bench for Sorter<'_, P> {
    fn spread(&mut self, worker: &mut Worker, segment: usize) -> Result<(), Stop> {
        let Keyed { puzzle, starts, .. } = self.keyed;
        let Some(frontier) = worker.step.last_layers(1).next() else {
            // Every process has all the starts, and takes a share of them.
            return starts.chunks(BATCH).skip(segment).step_by(SEGMENTS).try_for_each(|starts| {
                self.batch.extend(starts);
                self.post(worker)
            });
        };
        if !frontier.has(segment) {
            return Ok(());
        }
        let mut reader = std::mem::take(&mut self.reader);
        let status = frontier.read(segment, &mut reader, |piece| {
            piece.chunks(BATCH * P::Key::BYTES).try_for_each(|parents| {
                for parent in keys(parents) {
                    puzzle.moves(&puzzle.unpack(parent), |_, next| {
                        self.batch.push(puzzle.pack(&next));
                    });
                }
                self.post(worker)
            })
        });
        self.reader = reader;
        status
    }

    fn flush(&mut self, worker: &mut Worker) -> Result<(), Stop> {
        for (segment, outbox) in self.outboxes.iter_mut().enumerate() {
            worker.step.mail.put(segment, outbox, worker.codec)?;
            outbox.clear();
        }
        Ok(())
    }

    fn gather(&mut self, worker: &mut Worker, segment: usize) -> Result<u64, Stop> {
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
        if !self.keyed.keeps_every_layer() {
            worker.step.forget_passed(segment);
        }
        Ok(count)
    }
}
