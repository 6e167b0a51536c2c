//! Pattern databases: exact distances in a simpler puzzle, as lower bounds for the real one.

mod build;
mod cache;

use std::ops::Deref;

pub use cache::{Cache, Stored};

use crate::Lease;
use crate::store::prefetch;

/// The distance to a goal from each *entry* of a simpler puzzle, such as one in which most pieces
/// look alike. It reads as a slice, with [`UNREACHED`](Self::UNREACHED) where there is no way.
///
/// The greatest of several databases' bounds is a bound. So is their sum, if each move costs one in
/// at most one of them. So is the bound of a position's image, under a symmetry that keeps the goal.
/// [`combine`](Self::combine) does all three.
pub struct Database(Bytes);

enum Bytes {
    Built { entries: Vec<u8>, _lease: Lease },
    Mapped { file: memmap2::Mmap, header: usize },
}

impl Database {
    /// The entry of a position from which no goal can be reached. Greater distances are stored as
    /// one less than this.
    pub const UNREACHED: u8 = u8::MAX;

    /// Starts to fetch an entry that will be read soon, and does not wait for it.
    #[inline]
    pub fn prefetch(&self, entry: usize) {
        prefetch(self, entry);
    }

    /// The best bound from several *views* of a position, such as itself and its mirror image. A
    /// view is a list of databases whose bounds add up, each with the position's entry in it.
    pub fn combine<'a>(
        views: impl IntoIterator<Item = impl IntoIterator<Item = (&'a Self, usize)>>,
    ) -> u32 {
        let distance = |(database, entry): (&Self, usize)| u32::from(database[entry]);
        views.into_iter().map(|view| view.into_iter().map(distance).sum()).max().unwrap_or(0)
    }
}

impl Deref for Database {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Bytes::Built { entries, .. } => entries,
            Bytes::Mapped { file, header } => &file[*header..],
        }
    }
}
