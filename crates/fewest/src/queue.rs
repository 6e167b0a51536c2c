//! A priority queue for whole numbers that lie close together, and never fall below the last taken.

use std::collections::BTreeMap;

use crate::Reason;
use crate::store::{recycle, reserve};

/// Priorities this far above the lowest have a list ready for them.
const WINDOW: u32 = 8;

pub(crate) struct Queue<T> {
    /// The lists for `lowest..lowest + WINDOW`, each at its priority modulo `WINDOW`.
    near: [Vec<T>; WINDOW as usize],
    far: BTreeMap<u32, Vec<T>>,
    lowest: u32,
    len: usize,
    /// The most items there have been: the memory that they touched stays in use.
    most: usize,
}

impl<T> Queue<T> {
    pub(crate) fn new() -> Self {
        Self { near: Default::default(), far: BTreeMap::new(), lowest: 0, len: 0, most: 0 }
    }

    pub(crate) fn clear(&mut self) {
        self.near.iter_mut().for_each(recycle);
        self.far.clear();
        (self.lowest, self.len, self.most) = (0, 0, 0);
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.most * size_of::<T>()
    }

    #[inline]
    pub(crate) fn push(&mut self, priority: u32, item: T) -> Result<(), Reason> {
        let list = if priority - self.lowest < WINDOW {
            &mut self.near[(priority % WINDOW) as usize]
        } else {
            self.far_list(priority)
        };
        reserve(list, 1)?;
        list.push(item);
        self.len += 1;
        self.most = self.most.max(self.len);
        Ok(())
    }

    /// The newest of the items with the lowest priority.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(u32, T)> {
        self.len = self.len.checked_sub(1)?;
        loop {
            if let Some(item) = self.near[(self.lowest % WINDOW) as usize].pop() {
                return Some((self.lowest, item));
            }
            self.slide();
        }
    }

    #[cold]
    fn far_list(&mut self, priority: u32) -> &mut Vec<T> {
        self.far.entry(priority).or_default()
    }

    fn slide(&mut self) {
        recycle(&mut self.near[(self.lowest % WINDOW) as usize]);
        self.lowest += 1;
        while let Some(first) = self.far.first_entry() {
            if self.near.iter().all(Vec::is_empty) {
                self.lowest = *first.key();
            } else if first.key() - self.lowest >= WINDOW {
                break;
            }
            let (priority, mut list) = first.remove_entry();
            self.near[(priority % WINDOW) as usize].append(&mut list);
        }
    }
}
