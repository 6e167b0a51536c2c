//! Segments as lists of keys, with hash-based delayed duplicate detection (Korf 2004).
//!
//! A hash of each key chooses its segment. Successors are sent to their segments unchecked, and each
//! segment then drops the keys that it received twice or that are in its earlier layers.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::codec::Codec;
use super::error::Stop;
use super::expansion::{Context, Expander, Representation};
use super::key::{Key, stable_hash};
use super::layer::StoredLayer;
use super::weighted::MovesByCost;
use crate::budget::threads::lock;
use crate::outcome::Reason;
use crate::puzzle::Packed;
use crate::store::hash_table::HashTable;
use crate::store::{List, Set};

const SEGMENTS: usize = 256;
/// The number of keys that are sent or looked up together.
const BATCH: usize = 256;
/// The most memory that the gather phase needs for a key, besides two copies of the key itself: its
/// share of the table's slots, and its mark.
const BYTES_PER_KEY: usize = 17;

/// What a census of keys is for, which decides the earlier layers that successors are compared with.
pub(super) enum Purpose<'a, State> {
    /// Counting when every move can be undone, so that a duplicate is in one of the last two layers.
    CountTwoWay,
    /// Counting when a move may lead back to any layer.
    CountOneWay,
    /// Counting by cost. A layer is made from several earlier ones, by the moves of one cost from each.
    CountByCost(&'a dyn MovesByCost<State>),
    /// Finding a goal. A state that comes back cannot shorten a solution, but can keep the search
    /// from ending. So all the layers are compared only at depths that are powers of two, until one
    /// such state has been seen.
    FindGoal(&'a (dyn Fn(&State) -> bool + Sync)),
}

/// The representation of a [`Packed`] puzzle's segments.
pub(super) struct Keyed<'a, P: Packed> {
    puzzle: &'a P,
    starts: Vec<P::Key>,
    purpose: Purpose<'a, P::State>,
    /// Whether a move may lead back beyond the last two layers.
    is_one_way: AtomicBool,
    /// The least goal found. Taking the least makes it the same at any thread count.
    pub goal: Mutex<Option<P::Key>>,
}

/// The keys in a block.
pub(super) fn keys<K: Key>(block: &[u8]) -> impl Iterator<Item = K> {
    block.chunks_exact(K::BYTES).map(K::read)
}

#[inline]
pub(super) fn append<K: Key>(key: &K, bytes: &mut Vec<u8>) {
    let end = bytes.len();
    bytes.resize(end + K::BYTES, 0);
    key.write(&mut bytes[end..]);
}

/// The segment of the key that has these bytes.
#[inline]
pub(super) fn segment_of(bytes: &[u8]) -> usize {
    stable_hash(bytes) as usize % SEGMENTS
}

impl<'a, P: Packed> Keyed<'a, P> {
    pub fn new(
        puzzle: &'a P,
        starts: impl IntoIterator<Item = P::State>,
        purpose: Purpose<'a, P::State>,
    ) -> Self {
        let pack = |start| puzzle.pack(&puzzle.representative(start));
        let starts = starts.into_iter().map(pack).collect();
        let is_one_way = matches!(purpose, Purpose::CountOneWay | Purpose::CountByCost(_)).into();
        Self { puzzle, starts, purpose, is_one_way, goal: Mutex::new(None) }
    }
}

impl<P: Packed<Key: Key> + Sync> Representation for Keyed<'_, P> {
    fn description(&self) -> String {
        let ways = match self.purpose {
            Purpose::CountTwoWay => "two-way",
            Purpose::CountOneWay | Purpose::FindGoal(_) => "one-way",
            Purpose::CountByCost(_) => "weighted",
        };
        format!("{SEGMENTS} {ways} lists of {}-byte keys", P::Key::BYTES)
    }

    fn segments(&self) -> usize {
        SEGMENTS
    }

    fn keeps_every_layer(&self) -> bool {
        !matches!(self.purpose, Purpose::CountTwoWay)
    }

    fn max_cost(&self) -> usize {
        let Purpose::CountByCost(moves) = self.purpose else { return 1 };
        moves.costs().last().map_or(1, |&cost| cost as usize)
    }

    fn is_done(&self) -> bool {
        lock(&self.goal).is_some()
    }

    fn expander_bytes(&self, allowance: usize) -> usize {
        allowance.max(4 * SEGMENTS * P::Key::BYTES)
    }

    /// Half of the memory is for the outboxes, and half for the hash table.
    fn expander(&self, bytes: usize) -> Box<dyn Expander + '_> {
        Box::new(KeyExpander {
            keyed: self,
            outboxes: vec![Vec::new(); SEGMENTS],
            block_bytes: 1 << (bytes / 2 / SEGMENTS).min(32 << 10).ilog2(),
            table: HashTable::default(),
            max_keys: bytes / 2 / (2 * size_of::<P::Key>() + BYTES_PER_KEY),
            is_old: Vec::new(),
            batch: Vec::new(),
            bytes: Vec::new(),
            frontier_codec: Codec::default(),
        })
    }

    fn scatters(&self) -> bool {
        true
    }

    fn states_in(&self, _: usize, block: &[u8], visit: &mut dyn FnMut(&[u8])) {
        block.chunks(P::Key::BYTES).for_each(visit);
    }
}

/// One thread's buffers for a census of keys.
struct KeyExpander<'a, P: Packed> {
    keyed: &'a Keyed<'a, P>,
    /// The successors for each segment, until there are `block_bytes` of them.
    outboxes: Vec<Vec<u8>>,
    block_bytes: usize,
    /// The distinct keys of the part that is being gathered, of which there may be `max_keys`.
    table: HashTable<P::Key>,
    max_keys: usize,
    /// For each key in the table, whether an earlier layer has it.
    is_old: Vec<bool>,
    batch: Vec<P::Key>,
    bytes: Vec<u8>,
    /// This reads the frontier while the worker's own codec is writing successors.
    frontier_codec: Codec,
}

/// Part of a segment that is too large to gather at once: the keys whose hash, without the bits that
/// chose the segment, is `index` modulo `count`. The count is a power of four.
#[derive(Clone, Copy)]
struct Part {
    index: u64,
    count: u64,
}

impl<P: Packed<Key: Key> + Sync> KeyExpander<'_, P> {
    /// Sends the keys that `add_successors` adds to the batch for each state in a segment of `layer`.
    #[inline]
    fn expand(
        &mut self,
        context: &mut Context,
        layer: &StoredLayer,
        segment: usize,
        add_successors: impl Fn(&mut Self, &mut Context, &P::State) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if !layer.has(segment) {
            return Ok(());
        }
        let mut codec = std::mem::take(&mut self.frontier_codec);
        layer.read(segment, &mut codec, |block| {
            for parent in keys(block) {
                context.meter.poll(1)?;
                let parent = self.keyed.puzzle.unpack(parent);
                add_successors(self, context, &parent)?;
                self.send_batch_if_full(context)?;
            }
            self.send_batch(context)
        })?;
        self.frontier_codec = codec;
        Ok(())
    }

    #[inline]
    fn send_batch_if_full(&mut self, context: &mut Context) -> Result<(), Stop> {
        if self.batch.len() >= 4 * BATCH { self.send_batch(context) } else { Ok(()) }
    }

    /// Moves each key of the batch to its outbox, and each full outbox to its segment's inbox.
    #[inline(never)]
    fn send_batch(&mut self, context: &mut Context) -> Result<(), Stop> {
        self.bytes.resize(self.batch.len() * P::Key::BYTES, 0);
        for (key, bytes) in self.batch.drain(..).zip(self.bytes.chunks_exact_mut(P::Key::BYTES)) {
            key.write(bytes);
            let segment = segment_of(bytes);
            let outbox = &mut self.outboxes[segment];
            outbox.extend_from_slice(bytes);
            if outbox.len() + bytes.len() > self.block_bytes {
                context.expansion.inbox.put(segment, outbox, context.codec)?;
                outbox.clear();
            }
        }
        Ok(())
    }

    /// Fills the table with the keys of `part` that are in the inbox, and returns whether they fit.
    fn load_part(
        &mut self,
        context: &mut Context,
        segment: usize,
        part: Part,
    ) -> Result<bool, Stop> {
        let is_in_part =
            |key: &&[u8]| part.count == 1 || stable_hash(key) >> 8 & (part.count - 1) == part.index;
        self.table.clear();
        context.expansion.inbox.read(segment, context.codec, |block| {
            for batch in block.chunks(BATCH * P::Key::BYTES) {
                if self.table.entries().len() <= self.max_keys {
                    let batch = batch.chunks_exact(P::Key::BYTES).filter(is_in_part);
                    self.batch.extend(batch.map(P::Key::read));
                    self.table.insert_batch(self.keyed.puzzle, &mut self.batch)?;
                }
            }
            Ok(context.meter.poll(block.len())?)
        })?;
        Ok(self.table.entries().len() <= self.max_keys)
    }

    /// Marks the keys in the table that an earlier layer has.
    fn mark_old(&mut self, context: &mut Context, segment: usize) -> Result<(), Stop> {
        let Keyed { puzzle, purpose, is_one_way, .. } = self.keyed;
        let Context { expansion, codec, .. } = context;
        let is_spot_check =
            matches!(purpose, Purpose::FindGoal(_)) && expansion.depth.is_power_of_two();
        let layers = if is_spot_check || is_one_way.load(Relaxed) { usize::MAX } else { 2 };
        self.is_old.clear();
        self.is_old.resize(self.table.entries().len(), false);
        for (age, layer) in expansion.last_layers(layers).iter().rev().enumerate() {
            layer.read(segment, codec, |block| {
                for position in keys(block).filter_map(|key| self.table.position(*puzzle, &key)) {
                    self.is_old[position] = true;
                    if is_spot_check && age >= 2 {
                        is_one_way.store(true, Relaxed);
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Adds the keys in the table that are not marked to the next layer, and returns their number.
    fn store_new(&mut self, context: &mut Context, segment: usize) -> Result<u64, Stop> {
        let Self { keyed, table, is_old, bytes, .. } = self;
        let mut count = 0;
        bytes.clear();
        for (key, _) in table.entries().iter().zip(is_old).filter(|(_, is_old)| !**is_old) {
            if bytes.len() >= self.block_bytes * 16 {
                context.expansion.next.put(segment, bytes, context.codec)?;
                bytes.clear();
            }
            append(key, bytes);
            count += 1;
            if let Purpose::FindGoal(is_goal) = keyed.purpose
                && is_goal(&keyed.puzzle.unpack(*key))
            {
                let goal = &mut *lock(&keyed.goal);
                *goal = Some(goal.map_or(*key, |other| other.min(*key)));
            }
        }
        context.expansion.next.put(segment, bytes, context.codec)?;
        Ok(count)
    }
}

impl<P: Packed<Key: Key> + Sync> Expander for KeyExpander<'_, P> {
    fn scatter(&mut self, context: &mut Context, segment: usize) -> Result<(), Stop> {
        let Keyed { puzzle, starts, purpose, .. } = self.keyed;
        let layers = context.expansion.layers;
        let Some(frontier) = layers.last() else {
            // Every process has all the starts, and each segment sends an equal part of them.
            return starts.chunks(BATCH).skip(segment).step_by(SEGMENTS).try_for_each(|starts| {
                context.meter.poll(starts.len())?;
                self.batch.extend(starts);
                self.send_batch(context)
            });
        };
        let Purpose::CountByCost(moves) = purpose else {
            return self.expand(context, frontier, segment, |expander, context, state| {
                let mut failure = None;
                // One state may have more successors than there is memory for.
                puzzle.moves(state, |_, next| {
                    expander.batch.push(puzzle.pack(&next));
                    if let Err(stop) = expander.send_batch_if_full(context) {
                        failure.get_or_insert(stop);
                    }
                });
                failure.map_or(Ok(()), Err)
            });
        };
        for &cost in moves.costs().iter().take_while(|&&cost| cost as usize <= layers.len()) {
            let layer = &layers[layers.len() - cost as usize];
            self.expand(context, layer, segment, |expander, context, state| {
                let mut add = |next| expander.batch.push(puzzle.pack(&next));
                Ok(moves.successors(state, cost, context.meter, &mut add)?)
            })?;
        }
        Ok(())
    }

    fn flush(&mut self, context: &mut Context) -> Result<(), Stop> {
        for (segment, outbox) in self.outboxes.iter_mut().enumerate() {
            context.expansion.inbox.put(segment, outbox, context.codec)?;
            outbox.clear();
        }
        Ok(())
    }

    fn gather(&mut self, context: &mut Context, segment: usize) -> Result<u64, Stop> {
        let inbox = context.expansion.inbox;
        let mut parts = if inbox.has(segment) { vec![Part { index: 0, count: 1 }] } else { vec![] };
        let mut found = 0;
        while let Some(part @ Part { index, count }) = parts.pop() {
            if self.load_part(context, segment, part)? {
                self.mark_old(context, segment)?;
                found += self.store_new(context, segment)?;
            } else if count >> 40 > 0 {
                // These keys agree in so many bits of their hash that splitting will not part them.
                return Err(Reason::Memory.into());
            } else {
                parts.extend(
                    (0..4).map(|nth| Part { index: index + nth * count, count: count * 4 }),
                );
            }
        }
        inbox.free(segment);
        if !self.keyed.keeps_every_layer() {
            context.expansion.free_previous(segment);
        }
        Ok(found)
    }
}
