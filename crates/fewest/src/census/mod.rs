//! Counting a whole state space by depth: in memory, on disk, or across machines.
//!
//! A census is a breadth-first search that visits every state, and keeps only the layers that it
//! needs in order to detect duplicates. The space is divided into *segments*, each of which one thread
//! works on at a time. A layer holds a list of *blocks* of states for each segment. Blocks stay in
//! memory while there is room, and go to disk after that.
//!
//! A segment is represented either as a list of keys, for any [`Packed`] puzzle, or as a bitmap of
//! ranks, for a [`Segmented`] one.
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
//! let counts = Census::new().two_way(&Switches(4), [0])?;
//! assert_eq!((counts.depths, counts.farthest), (vec![1, 4, 6, 4, 1], vec![0b1111]));
//! # Ok::<(), fewest::census::Error>(())
//! ```

pub(crate) mod bitmap;
mod check;
mod codec;
mod error;
mod expansion;
mod folder;
mod key;
mod keyed;
mod layer;
mod memory_plan;
mod partition;
mod peers;
mod permutation;
pub(crate) mod ranked;
mod run;
mod shortest;
mod weighted;
mod wire;

use std::path::PathBuf;

pub use crate::compat::census::*;
pub use bitmap::{Bitmap, Members};
pub use error::Error;
pub use key::Key;
pub use peers::Peers;
pub use permutation::Permutation;
pub use ranked::Segmented;
pub use shortest::shortest;

use crate::budget::Budget;
use crate::outcome::Reason;
use crate::puzzle::Packed;
use folder::FolderOptions;
use keyed::{Keyed, Purpose};
use ranked::Ranked;
use run::Run;

/// The limits of a census, where it may keep its layers, and who shares the work.
#[derive(Default)]
#[must_use]
pub struct Census<'a> {
    budget: Budget,
    folder: Option<FolderOptions>,
    peers: Option<&'a mut dyn Peers>,
    on_layer: Option<OnLayer<'a>>,
}

/// A callback that is given the number of states at each depth so far.
type OnLayer<'a> = Box<dyn FnMut(&[u64]) + 'a>;

/// What a census counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Counts<State> {
    /// The number of states at each distance from the starts. Only complete layers are listed. In a
    /// [weighted](Census::weighted) census the distance is a cost, and a number may be 0.
    pub depths: Vec<u64>,
    /// The states of the last layer, or a thousand of them, which are the same on every run. It is
    /// empty if the census gave up.
    pub farthest: Vec<State>,
    /// The limit that was reached, if there may be more layers.
    pub gave_up: Option<Reason>,
    /// The number of layers that were read from a checkpoint.
    pub resumed: usize,
    /// The bytes sent to other processes.
    pub bytes_sent: u64,
}

impl<State> Default for Counts<State> {
    fn default() -> Self {
        Self { depths: Vec::new(), farthest: Vec::new(), gave_up: None, resumed: 0, bytes_sent: 0 }
    }
}

impl<State> Counts<State> {
    /// The same counts, with its farthest states in another form.
    pub fn map<Other>(self, convert: impl FnMut(State) -> Other) -> Counts<Other> {
        let Self { depths, farthest, gave_up, resumed, bytes_sent } = self;
        let farthest = farthest.into_iter().map(convert).collect();
        Counts { depths, farthest, gave_up, resumed, bytes_sent }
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

    /// Keeps checkpoints, and the layers that do not fit in memory, in `folder`, and resumes from a
    /// checkpoint that is there. `name` must distinguish this puzzle and its starts from any other.
    pub fn work_in(self, folder: impl Into<PathBuf>, name: impl Into<String>) -> Self {
        let options = FolderOptions { path: folder.into(), name: name.into(), is_temporary: false };
        Self { folder: Some(options), ..self }
    }

    /// Like [`work_in`](Self::work_in), but the folder is made only if the census outgrows memory or
    /// takes a minute, and is removed when the census is complete.
    pub fn overflow_to(self, folder: impl Into<PathBuf>, name: impl Into<String>) -> Self {
        let options = FolderOptions { path: folder.into(), name: name.into(), is_temporary: true };
        Self { folder: Some(options), ..self }
    }

    /// If the folder holds an earlier census of this name, whether that was [ranked](Self::ranked).
    /// A caller that has a choice of methods has to make the same one in order to resume. It is `None`
    /// if the folder holds neither method, or both.
    pub fn resumes_ranked(&self) -> Option<bool> {
        self.folder.as_ref()?.holds_ranked()
    }

    /// Shares the segments with other processes, each of which makes the same call.
    pub fn among(self, peers: &'a mut dyn Peers) -> Self {
        Self { peers: Some(peers), ..self }
    }

    /// Calls `on_layer` with the counts so far, each time there are more.
    pub fn on_layer(self, on_layer: impl FnMut(&[u64]) + 'a) -> Self {
        Self { on_layer: Some(Box::new(on_layer)), ..self }
    }

    /// Counts the states of a puzzle that ranks them, in at most about two bits for each rank. The
    /// starts are given as ranks. If the folder holds the same census by keys, this works in a subfolder.
    ///
    /// # Errors
    /// If the folder or a peer fails.
    ///
    /// # Panics
    /// If a start is not in any segment.
    pub fn ranked<P: Segmented>(
        self,
        puzzle: &P,
        starts: impl IntoIterator<Item = u64>,
    ) -> Result<Counts<u64>, Error> {
        self.visit_ranked(puzzle, starts, &|_, _, _| {})
    }

    /// Like [`ranked`](Self::ranked), and it shows `visit` each segment of each layer.
    pub(crate) fn visit_ranked<P: Segmented>(
        mut self,
        puzzle: &P,
        starts: impl IntoIterator<Item = u64>,
        visit: &ranked::Visitor,
    ) -> Result<Counts<u64>, Error> {
        if let Some(folder) = &mut self.folder {
            folder.keep_apart_from_keys();
        }
        Ok(Run::new(self, &Ranked::new(puzzle, starts, visit))?
            .count()?
            .map(|rank| u64::read(&rank)))
    }

    /// Counts the states of a puzzle in which every move can be undone by another. It keeps only
    /// the last two layers, so with one-way moves it would count states again and might never end.
    /// [`Check::two_way`](crate::Check::two_way) tests whether a puzzle qualifies.
    ///
    /// # Errors
    /// If the folder or a peer fails.
    pub fn two_way<P: Packed<Key: Key> + Sync>(
        self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Counts<P::State>, Error> {
        self.keyed(puzzle, &Keyed::new(puzzle, starts, Purpose::CountTwoWay))
    }

    /// Counts the states of any puzzle. A move may lead back to any layer, so it holds them all.
    ///
    /// # Errors
    /// If the folder or a peer fails.
    pub fn one_way<P: Packed<Key: Key> + Sync>(
        self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Counts<P::State>, Error> {
        self.keyed(puzzle, &Keyed::new(puzzle, starts, Purpose::CountOneWay))
    }

    fn keyed<P: Packed<Key: Key> + Sync>(
        self,
        puzzle: &P,
        keyed: &Keyed<P>,
    ) -> Result<Counts<P::State>, Error> {
        Ok(Run::new(self, keyed)?.count()?.map(|key| puzzle.unpack(Key::read(&key))))
    }
}
