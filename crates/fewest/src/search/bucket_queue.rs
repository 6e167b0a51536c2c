//! A bucket queue (Dial 1969): a priority queue for whole numbers that lie close together.

use std::collections::BTreeMap;

use crate::outcome::Reason;
use crate::store::vectors::{recycle, reserve};

/// Priorities this far above the lowest have a bucket ready for them.
const WINDOW: u32 = 8;
/// A bucket that was no larger than this is kept for a later priority.
const REUSED_BUCKET_BYTES: usize = 64 << 10;

/// A stack of items for each priority. No priority may be pushed that is below the last one popped.
pub(super) struct BucketQueue<T> {
    /// The buckets for `lowest..lowest + WINDOW`, each at its priority modulo `WINDOW`.
    near: [Vec<T>; WINDOW as usize],
    /// The buckets for higher priorities.
    far: BTreeMap<u32, Vec<T>>,
    lowest: u32,
    len: usize,
    /// The greatest length that the lowest bucket has had. The memory that those items touched stays
    /// in use until the window moves on.
    lowest_peak: usize,
}

impl<T> BucketQueue<T> {
    pub fn new() -> Self {
        Self { near: Default::default(), far: BTreeMap::new(), lowest: 0, len: 0, lowest_peak: 0 }
    }

    pub fn clear(&mut self) {
        self.near.iter_mut().for_each(recycle);
        self.far.clear();
        self.lowest = 0;
        self.len = 0;
        self.lowest_peak = 0;
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        let in_lowest = self.near[(self.lowest % WINDOW) as usize].len();
        (self.len + self.lowest_peak.saturating_sub(in_lowest)) * size_of::<T>()
    }

    #[inline]
    pub fn push(&mut self, priority: u32, item: T) -> Result<(), Reason> {
        let bucket = if priority - self.lowest < WINDOW {
            &mut self.near[(priority % WINDOW) as usize]
        } else {
            self.far_bucket(priority)
        };
        reserve(bucket, 1)?;
        bucket.push(item);
        self.len += 1;
        Ok(())
    }

    /// The newest of the items with the lowest priority.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u32, T)> {
        self.len = self.len.checked_sub(1)?;
        loop {
            let bucket = &mut self.near[(self.lowest % WINDOW) as usize];
            self.lowest_peak = self.lowest_peak.max(bucket.len());
            if let Some(item) = bucket.pop() {
                return Some((self.lowest, item));
            }
            self.advance();
        }
    }

    #[cold]
    fn far_bucket(&mut self, priority: u32) -> &mut Vec<T> {
        self.far.entry(priority).or_default()
    }

    /// Moves the window past its empty lowest bucket, and brings in the far buckets that it reaches.
    fn advance(&mut self) {
        if std::mem::take(&mut self.lowest_peak) * size_of::<T>() > REUSED_BUCKET_BYTES {
            self.near[(self.lowest % WINDOW) as usize] = Vec::new();
        }
        self.lowest += 1;
        while let Some(first) = self.far.first_entry() {
            if self.near.iter().all(Vec::is_empty) {
                self.lowest = *first.key();
            } else if first.key() - self.lowest >= WINDOW {
                break;
            }
            // The priority has only just entered the window, so its place there is empty.
            let (priority, bucket) = first.remove_entry();
            self.near[(priority % WINDOW) as usize] = bucket;
        }
    }
}
