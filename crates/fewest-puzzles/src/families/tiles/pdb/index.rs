//! The two parts of an entry's index: the rank of a set of cells, and the rank of an order of tiles.

/// The rank of a permutation of 0, 1, 2 and so on. Each inversion adds the factorial of its greater
/// item, so a move can update the rank from only the tiles that it passes.
pub(super) fn order_rank(order: &[u8]) -> u16 {
    let mut rank = 0;
    for (at, &item) in order.iter().enumerate() {
        for &earlier in order[..at].iter().filter(|&&earlier| earlier > item) {
            rank += rank_change(item, earlier);
        }
    }
    rank
}

/// What is added to an order's rank, modulo 2¹⁶, when `item` goes from just before `other` to just
/// after it.
pub(super) fn rank_change(item: u8, other: u8) -> u16 {
    let factorial = (1..=u16::from(item.max(other))).product();
    if item < other { factorial } else { u16::wrapping_neg(factorial) }
}

/// Ranks the sets that have a given number of cells, in rising order of their bit masks. A rank is
/// the sum of two table look-ups, one for each half of the mask.
pub(super) struct SetRanks {
    /// The number of bits in the low half.
    half: u32,
    /// For each low half, the number of smaller ones that have as many bits set.
    low: Vec<u32>,
    /// For each high half, the number of sets that have a smaller one.
    high: Vec<u32>,
}

impl SetRanks {
    pub fn new(cells: usize, members: usize) -> Self {
        let half = cells as u32 / 2;
        let (mut low, mut high) = (Vec::new(), Vec::new());
        let mut lows_by_size = [0; 33];
        for bits in 0..1u32 << half {
            low.push(lows_by_size[bits.count_ones() as usize]);
            lows_by_size[bits.count_ones() as usize] += 1;
        }
        let mut sets = 0;
        for bits in 0..1u32 << (cells as u32 - half) {
            high.push(sets);
            if let Some(missing) = members.checked_sub(bits.count_ones() as usize) {
                sets += lows_by_size[missing];
            }
        }
        Self { half, low, high }
    }

    #[inline]
    pub fn rank(&self, set: u32) -> usize {
        let high = self.high[(set >> self.half) as usize];
        (high + self.low[set as usize & (self.low.len() - 1)]) as usize
    }
}
