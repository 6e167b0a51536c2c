//! Counting every position that moves lead to.

use fewest::census::{Census, Counts, Error};
use fewest::{Budget, Puzzle, Reason, Search};

use super::Position;

/// A census of keys takes about as long for each state as one of bitmaps does for this many ranks, if
/// it reaches only a few of them.
const RANKS_PER_KEY: f64 = 128.0;
/// The growth of a space is measured where a layer first has more states than this.
const SAMPLE_WIDTH: usize = 2000;
const MAX_ESTIMATED_DEPTH: u32 = 1000;

/// Where a census starts, and how far it is to go.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Scope {
    /// Whether to search backward from all the goals, so that the farthest positions are the
    /// hardest starts for these pieces.
    pub from_goals: bool,
    /// The limit on moves that the census has been given, if any.
    pub max_moves: Option<u32>,
}

impl Scope {
    /// Whether a census from `starts` stops so soon that a key for each state is quicker than a bit
    /// for each of so many `ranks`. The states are estimated from the growth of the first layers.
    pub(crate) fn suits_keys<P: Puzzle>(
        self,
        puzzle: &P,
        starts: &[P::State],
        ranks: f64,
        census: &Census,
    ) -> bool {
        let Some(max_moves) = self.max_moves else { return false };
        // A census that has been begun keeps its method, unless its keys would outnumber the ranks.
        let ranks_per_key = match census.resumes_ranked() {
            Some(true) => return false,
            Some(false) => 1.0,
            None => RANKS_PER_KEY,
        };
        let Some(start) = starts.first() else { return false };
        // The processes of a census must all make the same choice, so this has limits of its own.
        let mut search = Search::new().budget(Budget::new().max_moves(max_moves));
        let (mut sizes, mut states) = (Vec::new(), 0.0);
        for layer in search.layers(puzzle, [start.clone()]).flatten() {
            sizes.push(layer.states.len() as f64);
            states += layer.states.len() as f64;
            if layer.states.len() > SAMPLE_WIDTH {
                break;
            }
        }
        if let [.., earlier, _, last] = sizes[..] {
            // Layers often alternate in how fast they grow, so this is the mean of two.
            let (growth, mut size) = ((last / earlier).sqrt(), last);
            for _ in sizes.len()..=max_moves.min(MAX_ESTIMATED_DEPTH) as usize {
                size *= growth;
                states += size;
            }
        }
        states * starts.len() as f64 * ranks_per_key < ranks
    }
}

/// Why there is no census.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The folder or a peer failed.
    #[error(transparent)]
    Failed(#[from] Error),
    /// There are more goals than this, which is too many to start from.
    #[error(
        "the goal stands for over {0} positions, which is too many to start from in this memory"
    )]
    TooManyGoals(usize),
    /// A limit was reached in listing the goals.
    #[error("{0}")]
    GaveUp(#[from] Reason),
    /// A definition does not allow this census, for the reason given.
    #[error("{0}")]
    Definition(String),
    /// The family of puzzles has no census.
    #[error("this puzzle has no census")]
    NotOffered,
}

/// The most goals, each a `Key`, that a census may be given. The census keeps three copies of them.
pub(crate) fn most_goals<Key>(budget: &Budget) -> usize {
    (budget.memory_limit().unwrap_or(4 << 30) / 16 / size_of::<Key>()).min(20_000_000)
}

impl Position {
    /// Counts the positions at each distance. Interchangeable pieces count as one, and mirror images
    /// count apart.
    ///
    /// # Errors
    /// If the census fails, or cannot start.
    pub fn census(&self, census: Census, scope: Scope) -> Result<Counts<Self>, CensusError> {
        self.inner.census(census, scope)
    }
}
