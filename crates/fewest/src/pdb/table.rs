//! A pattern database that is a table of bytes, which the puzzle indexes itself.

use std::ops::Deref;

use crate::budget::memory::Reservation;
use crate::store::vectors::prefetch;

/// A pattern database (PDB): the distance to a goal from each state of an abstract puzzle, such as
/// one in which most pieces look alike. It reads as a slice with one byte for each *entry*.
///
/// The maximum of several databases is admissible. So is their sum, if each move costs one in at most
/// one of them; these are the disjoint databases of Korf and Felner (2002). So is the entry of a
/// state's image, under a symmetry that keeps the goal. [`combine`](Self::combine) does all three.
/// See [`build`](Self::build) for an example.
pub struct PatternDatabase(pub(super) Bytes);

/// Where the entries are: in memory that was allocated, or in a mapped file after its header.
pub(super) enum Bytes {
    Built { entries: Vec<u8>, _reservation: Reservation },
    Mapped { file: memmap2::Mmap, header: usize },
}

impl PatternDatabase {
    /// The entry of a state from which no goal can be reached. Greater distances are stored as
    /// one less than this.
    pub const UNREACHED: u8 = u8::MAX;

    /// Starts to fetch an entry that will be read soon, and does not wait for it.
    #[inline]
    pub fn prefetch(&self, entry: usize) {
        prefetch(self, entry);
    }

    /// The highest estimate among several *views* of a state, such as itself and its mirror image. A
    /// view is a list of additive databases, each with the index of the state's entry in it.
    pub fn combine<'a>(
        views: impl IntoIterator<Item = impl IntoIterator<Item = (&'a Self, usize)>>,
    ) -> u32 {
        let distance = |(database, entry): (&Self, usize)| u32::from(database[entry]);
        views.into_iter().map(|view| view.into_iter().map(distance).sum()).max().unwrap_or(0)
    }
}

impl Deref for PatternDatabase {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Bytes::Built { entries, .. } => entries,
            Bytes::Mapped { file, header } => &file[*header..],
        }
    }
}
