//! A fixed permutation of the bits of a bitmap, made on whole words by a Beneš network (Beneš 1964).
//!
//! The network has a *level* for each bit of an offset. On the way in, each level exchanges some
//! pairs of bits whose offsets differ only in that bit, and on the way out it does so again.

use std::array;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Routing a network takes as long as moving a dense bitmap this many times, one bit after another.
const USES_BEFORE_ROUTING: u32 = 64;
/// Moving this many states, one after another, takes as long as a block's part of a network.
const STATES_PER_BLOCK: usize = 16;
/// The levels whose pairs lie within one block.
const INNER_LEVELS: usize = 8;
/// So many blocks go through those levels together, since each step waits for the one before.
const GROUP: usize = 4;
/// The two ways through a level. The innermost level needs only the way out.
const IN: usize = 0;
const OUT: usize = 1;

/// 256 bits, which the compiler keeps in vector registers.
pub(super) type Block = [u64; 4];
/// The masks of one block, for each inner level and each way.
type InnerMasks = [[Block; 2]; INNER_LEVELS];

/// A one-to-one map of the offsets of a segment, for [`Bitmap::add_permuted`](super::Bitmap::add_permuted).
pub struct Permutation {
    pub(super) images: Vec<u16>,
    dense_uses: AtomicU32,
    network: OnceLock<Network>,
}

impl Permutation {
    /// The permutation that takes each offset to its entry in `images`, if that is one.
    pub fn new(images: Vec<u16>) -> Option<Self> {
        let mut is_taken = vec![false; images.len()];
        for &image in &images {
            if std::mem::replace(is_taken.get_mut(usize::from(image))?, true) {
                return None;
            }
        }
        Some(Self { images, dense_uses: AtomicU32::new(0), network: OnceLock::new() })
    }

    /// The network, if it is the faster way to move so many `states` and has been needed often enough.
    pub(super) fn network_for(&self, states: usize) -> Option<&Network> {
        if states < STATES_PER_BLOCK * block_count(self.images.len()) {
            return None;
        }
        self.network.get().or_else(|| {
            let is_due = self.dense_uses.fetch_add(1, Relaxed) >= USES_BEFORE_ROUTING;
            is_due.then(|| self.network.get_or_init(|| Network::route(&self.images)))
        })
    }
}

/// The number of blocks that a network for `len` offsets works on.
fn block_count(len: usize) -> usize {
    len.div_ceil(256).next_power_of_two().max(GROUP)
}

/// The exchanges of each level, as masks that mark the lower bit of each pair. The levels are listed
/// from the outermost, and each has masks for the way in and for the way out.
pub(super) struct Network {
    /// For each level, a mask for each pair of blocks.
    between_blocks: Vec<[Vec<Block>; 2]>,
    within_blocks: Vec<InnerMasks>,
}

impl Network {
    fn route(images: &[u16]) -> Self {
        let blocks = block_count(images.len());
        let padding = images.len()..256 * blocks;
        let mut targets: Vec<_> = images.iter().map(|&it| it.into()).chain(padding).collect();
        let mut between_blocks = Vec::new();
        for distance in (0..blocks.ilog2()).rev().map(|level| 1 << level) {
            let of_lower_blocks =
                |masks: Vec<Block>| masks.chunks(distance).step_by(2).flatten().copied().collect();
            between_blocks.push(route_level(&mut targets, 256 * distance).map(of_lower_blocks));
        }
        let inner: [_; INNER_LEVELS] =
            array::from_fn(|level| route_level(&mut targets, 128 >> level));
        let of_block =
            |block| inner.each_ref().map(|[way_in, way_out]| [way_in[block], way_out[block]]);
        Self { between_blocks, within_blocks: (0..blocks).map(of_block).collect() }
    }

    pub fn block_count(&self) -> usize {
        self.within_blocks.len()
    }

    /// Permutes the bits of `blocks`.
    pub fn apply(&self, blocks: &mut [Block]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            #[expect(unsafe_code, reason = "it is twice as fast")]
            // SAFETY: the processor has AVX2.
            return unsafe { self.apply_with_avx2(blocks) };
        }
        self.apply_portably(blocks);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn apply_with_avx2(&self, blocks: &mut [Block]) {
        self.apply_portably(blocks);
    }

    #[inline(always)]
    fn apply_portably(&self, blocks: &mut [Block]) {
        for (level, [masks, _]) in self.between_blocks.iter().enumerate() {
            exchange_between(blocks, masks, masks.len() >> level);
        }
        let groups = blocks.as_chunks_mut::<GROUP>().0.iter_mut();
        for (group, masks) in groups.zip(self.within_blocks.as_chunks().0) {
            // These are written out so that each distance is a constant.
            exchange_within::<128, IN>(group, masks);
            exchange_within::<64, IN>(group, masks);
            exchange_within::<32, IN>(group, masks);
            exchange_within::<16, IN>(group, masks);
            exchange_within::<8, IN>(group, masks);
            exchange_within::<4, IN>(group, masks);
            exchange_within::<2, IN>(group, masks);
            exchange_within::<1, OUT>(group, masks);
            exchange_within::<2, OUT>(group, masks);
            exchange_within::<4, OUT>(group, masks);
            exchange_within::<8, OUT>(group, masks);
            exchange_within::<16, OUT>(group, masks);
            exchange_within::<32, OUT>(group, masks);
            exchange_within::<64, OUT>(group, masks);
            exchange_within::<128, OUT>(group, masks);
        }
        for (level, [_, masks]) in self.between_blocks.iter().enumerate().rev() {
            exchange_between(blocks, masks, masks.len() >> level);
        }
    }
}

/// Exchanges bits between the blocks that are `distance` apart.
#[inline(always)]
fn exchange_between(blocks: &mut [Block], masks: &[Block], distance: usize) {
    for (pair, mask) in masks.iter().enumerate() {
        // This inserts a zero bit into the pair's number, at the place of `distance`.
        let lower = pair + (pair & !(distance - 1));
        let (a, b) = (blocks[lower], blocks[lower + distance]);
        let difference: Block = array::from_fn(|word| (a[word] ^ b[word]) & mask[word]);
        blocks[lower] = array::from_fn(|word| a[word] ^ difference[word]);
        blocks[lower + distance] = array::from_fn(|word| b[word] ^ difference[word]);
    }
}

/// Exchanges bits that are `DISTANCE` apart within each block of `group`, on the way in or out.
#[inline(always)]
fn exchange_within<const DISTANCE: usize, const WAY: usize>(
    group: &mut [Block; GROUP],
    masks: &[InnerMasks; GROUP],
) {
    for (block, masks) in group.iter_mut().zip(masks) {
        let (bits, mask) = (*block, masks[(128 / DISTANCE).ilog2() as usize][WAY]);
        let (words, shift) = (DISTANCE / 64, DISTANCE % 64);
        let difference: Block =
            array::from_fn(|at| (bits[at ^ words] >> shift ^ bits[at]) & mask[at]);
        *block = array::from_fn(|at| bits[at] ^ difference[at] ^ difference[at ^ words] << shift);
    }
    // This keeps the compiler from putting words of different blocks in one vector.
    std::hint::black_box(group);
}

/// Chooses the exchanges of the level whose pairs are `distance` apart, and replaces `targets` by the
/// permutation that is left for the inner levels. The two bits of a pair must pass through different
/// halves, both on the way in and on the way out. This is the looping algorithm (Waksman 1968).
fn route_level(targets: &mut Vec<usize>, distance: usize) -> [Vec<Block>; 2] {
    let len = targets.len();
    let mut sources = vec![0; len];
    for (source, &target) in targets.iter().enumerate() {
        sources[target] = source;
    }
    let mut masks = [vec![[0; 4]; len / 256], vec![[0; 4]; len / 256]];
    let (mut inner, mut is_routed) = (vec![0; len], vec![false; len]);
    for mut source in 0..len {
        while !is_routed[source] {
            // This bit takes the lower half, so its partner takes the upper.
            let (target, partner) = (targets[source], source ^ distance);
            inner[source & !distance] = target & !distance;
            inner[source | distance] = targets[partner] | distance;
            for (masks, offset) in masks.iter_mut().zip([source, target]) {
                let lower = offset & !distance;
                masks.as_flattened_mut()[lower / 64] |= u64::from(offset != lower) << (lower % 64);
            }
            is_routed[source] = true;
            is_routed[partner] = true;
            source = sources[targets[partner] ^ distance];
        }
    }
    *targets = inner;
    masks
}

#[cfg(test)]
mod tests {
    use super::{Network, Permutation};

    #[test]
    fn a_network_moves_each_bit_to_its_image() {
        for len in [1, 63, 64, 65, 200, 729, 2187] {
            let mut images: Vec<u16> = (0..len).collect();
            images.sort_by_key(|&it| u32::from(it + len).pow(2).wrapping_mul(0x9e37_79b9));
            let network = Network::route(&images);
            let only = |bit: usize| {
                let mut blocks = vec![[0; 4]; network.block_count()];
                blocks.as_flattened_mut()[bit / 64] = 1 << (bit % 64);
                blocks
            };
            for (offset, &image) in images.iter().enumerate() {
                let (mut fast, mut portable) = (only(offset), only(offset));
                network.apply(&mut fast);
                network.apply_portably(&mut portable);
                assert!(fast == only(image.into()) && portable == fast, "{offset} of {len}");
            }
        }
    }

    #[test]
    fn a_table_that_is_not_one_to_one_is_refused() {
        assert!(Permutation::new(vec![1, 0, 2]).is_some());
        assert!(Permutation::new(vec![1, 1, 2]).is_none() && Permutation::new(vec![1]).is_none());
    }
}
