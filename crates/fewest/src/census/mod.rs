//! Counting a whole state space by depth: in memory, on disk, or across machines.
//!
//! The space is cut into *segments*, each of which one thread works on at a time. A layer is a
//! list of pieces for each segment, and a piece is in memory while there is room, or else on disk.
//! There are two ways to hold a segment: as a bitmap of ranks, and as a list of keys.
//!
//! ```
//! use fewest::census::Census;
//! use fewest::{Packed, Puzzle};
//!
//! /// Switches that are flipped one at a time.
//! struct Switches(u8);
//!
//! impl Puzzle for Switches {
//!     type State = u32;
//!     type Move = u8;
//!     fn moves(&self, &on: &u32, mut visit: impl FnMut(u8, u32)) {
//!         (0..self.0).for_each(|switch| visit(switch, on ^ 1 << switch));
//!     }
//! }
//!
//! impl Packed for Switches {
//!     type Key = u32;
//!     fn pack(&self, &on: &u32) -> u32 { on }
//!     fn unpack(&self, key: u32) -> u32 { key }
//! }
//!
//! let tally = Census::new().two_way(&Switches(4), [0])?;
//! assert_eq!((tally.depths, tally.farthest), (vec![1, 4, 6, 4, 1], vec![0b1111]));
//! # Ok::<(), fewest::census::Error>(())
//! ```

mod bitmap;
mod error;
mod folder;
mod key;
mod keyed;
mod peers;
mod ranked;
mod route;
mod run;
mod shelf;
mod step;
mod wire;

use std::path::PathBuf;

pub use bitmap::{Bitmap, Members};
pub use error::Error;
pub use key::Key;
pub use peers::Peers;
pub use ranked::Segmented;
pub use route::{Route, shortest};

use crate::{Budget, Packed, Reason};
use keyed::Keyed;
use ranked::Ranked;
use run::Run;

/// The farthest states that a [`Tally`] lists.
const MOST_FARTHEST: usize = 1000;

/// The limits of a census, where it may keep its layers, and who shares the work.
#[derive(Default)]
#[must_use]
pub struct Census<'a> {
    budget: Budget,
    folder: Option<folder::Site>,
    peers: Option<&'a mut dyn Peers>,
    on_layer: Option<OnLayer<'a>>,
}

type OnLayer<'a> = Box<dyn FnMut(&[u64]) + 'a>;

/// What a census counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally<State> {
    /// The number of states at each distance from the starts. Every layer here is whole.
    pub depths: Vec<u64>,
    /// The states of the last layer, or a thousand of them that are always the same; none if it gave up.
    pub farthest: Vec<State>,
    /// The limit that was reached, if there may be more layers.
    pub gave_up: Option<Reason>,
    /// The layers that were read from a checkpoint.
    pub resumed: usize,
    /// The bytes sent to other processes.
    pub bytes_sent: u64,
}

impl<State> Default for Tally<State> {
    fn default() -> Self {
        Self { depths: Vec::new(), farthest: Vec::new(), gave_up: None, resumed: 0, bytes_sent: 0 }
    }
}

impl<State> Tally<State> {
    /// The same tally, with its farthest states in another form.
    pub fn map<Other>(self, convert: impl FnMut(State) -> Other) -> Tally<Other> {
        let Self { depths, farthest, gave_up, resumed, bytes_sent } = self;
        let farthest = farthest.into_iter().map(convert).collect();
        Tally { depths, farthest, gave_up, resumed, bytes_sent }
    }
}

impl<'a> Census<'a> {
    /// A census on one thread, in the memory that the machine can spare.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the limits and the threads.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The budget that was set.
    pub fn limits(&self) -> &Budget {
        &self.budget
    }

    /// Keeps checkpoints in `folder`, and the layers that do not fit in memory, and carries on from
    /// what is there. `name` must tell this puzzle and its starts from any other.
    pub fn work_in(self, folder: impl Into<PathBuf>, name: impl Into<String>) -> Self {
        let site = folder::Site { path: folder.into(), name: name.into(), is_temporary: false };
        Self { folder: Some(site), ..self }
    }

    /// The same, but the folder is made only if the census outgrows memory or takes a minute, and
    /// is removed when the census is complete.
    pub fn overflow_to(self, folder: impl Into<PathBuf>, name: impl Into<String>) -> Self {
        let site = folder::Site { path: folder.into(), name: name.into(), is_temporary: true };
        Self { folder: Some(site), ..self }
    }

    /// Shares the segments with other processes, each of which makes the same call.
    pub fn among(self, peers: &'a mut dyn Peers) -> Self {
        Self { peers: Some(peers), ..self }
    }

    /// Calls `on_layer` with the counts so far, each time there are more.
    pub fn on_layer(self, on_layer: impl FnMut(&[u64]) + 'a) -> Self {
        Self { on_layer: Some(Box::new(on_layer)), ..self }
    }

    /// Counts the states of a puzzle that numbers them, in about two bits for each number at most.
    ///
    /// # Errors
    /// If the folder or a peer fails.
    pub fn ranked<P: Segmented>(
        self,
        puzzle: &P,
        starts: impl IntoIterator<Item = u64>,
    ) -> Result<Tally<u64>, Error> {
        self.ranked_showing(puzzle, starts, &|_, _, _| {})
    }

    /// The same, showing `visit` the depth, the number and the members of each segment of a layer.
    pub(crate) fn ranked_showing<P: Segmented>(
        self,
        puzzle: &P,
        starts: impl IntoIterator<Item = u64>,
        visit: &ranked::Visitor,
    ) -> Result<Tally<u64>, Error> {
        Ok(Run::new(self, &Ranked::new(puzzle, starts, visit))?.tally()?.map(|it| u64::read(&it)))
    }

    /// Counts the states of a puzzle in which every move can be undone by another. It holds only
    /// the last layers, and would count some states of any other puzzle twice.
    ///
    /// # Errors
    /// If the folder or a peer fails.
    pub fn two_way<P: Packed<Key: Key> + Sync>(
        self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Tally<P::State>, Error> {
        self.keyed(&Keyed::new(puzzle, starts, true, None))
    }

    /// Counts the states of any puzzle. A move may lead back to any layer, so it holds them all.
    ///
    /// # Errors
    /// If the folder or a peer fails.
    pub fn one_way<P: Packed<Key: Key> + Sync>(
        self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Tally<P::State>, Error> {
        self.keyed(&Keyed::new(puzzle, starts, false, None))
    }

    fn keyed<P: Packed<Key: Key> + Sync>(self, keyed: &Keyed<P>) -> Result<Tally<P::State>, Error> {
        Ok(Run::new(self, keyed)?.tally()?.map(|key| keyed.puzzle.unpack(Key::read(&key))))
    }
}
