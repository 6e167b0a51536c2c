//! Move pruning by a finite-state machine, after Taylor and Korf (1993).
//!
//! Order sequences of moves by length, then by their moves' numbers. If two have the same effect, the
//! first shortest solution cannot contain the later one, so that one is *redundant*. An automaton
//! recognises redundant sequences as a search goes. This preserves a shortest solution, but not all.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use crate::budget::Budget;
use crate::outcome::Reason;
use crate::puzzle::Puzzle;
use crate::puzzle::check::{Check, Checked, require};

/// The number of moves that fit in a mask of legal moves.
const MAX_MOVES: usize = u32::BITS as usize;
/// In the trie of sequences, this marks a child that is illegal or redundant.
const NONE: u32 = u32::MAX;
/// The last state of a sequence is in a list, and in a hash set that has room for over three times
/// its entries while it grows.
const COPIES_OF_A_STATE: usize = 5;

/// An automaton that tells [`IdaStar`](crate::IdaStar) which moves are worth trying after those
/// that it has made.
///
/// ```
/// use fewest::{IdaStar, Incremental, MovePruning};
///
/// /// Steps along a line toward 12. Move 0 goes back, and move 1 goes on.
/// struct Line;
///
/// impl Incremental for Line {
///     type Cursor = i32;
///     fn legal(&self, _: &i32) -> u32 { 0b11 }
///     fn make(&self, at: &mut i32, step: u8) { *at += 2 * i32::from(step) - 1 }
///     fn bound(&self, _: &mut i32) -> u32 { 0 }
///     fn is_goal(&self, &at: &i32) -> bool { at == 12 }
/// }
///
/// let pruning = MovePruning::without_reversals(&[1, 0]);
/// let pruned = IdaStar::new(&Line).move_pruning(&pruning).search(0);
/// let plain = IdaStar::new(&Line).search(0);
/// assert_eq!(pruned.moves, plain.moves);
/// assert!(100 * pruned.states < plain.states);
/// ```
#[derive(Clone, Debug)]
pub struct MovePruning {
    /// A row for each state of the automaton, which is named by its offset here. A row is a mask of
    /// the moves that are allowed, followed by the next row for each move.
    rows: Vec<u32>,
    /// The first row for each context.
    first_rows: Vec<u32>,
}

/// A node of the trie that [`MovePruning::learn`] builds: a sequence with no redundant part.
struct Sequence {
    /// The same sequence without its last move. For an empty one, it is the sequence itself.
    prefix: u32,
    /// The same sequence without its first move. For an empty one, it is the sequence itself.
    suffix: u32,
    /// Whether the automaton must remember it, because it is empty or begins a redundant sequence.
    needs_row: bool,
}

impl MovePruning {
    /// Forbids only that a move is followed by its inverse. `inverses[m]` is the move that undoes
    /// move `m`. A move that is beyond the list, or whose inverse is above 31, forbids nothing.
    pub fn without_reversals(inverses: &[u8]) -> Self {
        // Row 0 forbids nothing, and row `m + 1` is reached by move `m`.
        let row_after = |step| if step < inverses.len() { (step + 1) * (MAX_MOVES + 1) } else { 0 };
        let mut rows = vec![u32::MAX];
        rows.extend((0..MAX_MOVES).map(|step| row_after(step) as u32));
        for &inverse in inverses {
            rows.push(!1u32.unbounded_shl(inverse.into()));
            rows.extend_from_within(1..=MAX_MOVES);
        }
        Self { rows, first_rows: vec![0] }
    }

    /// Finds the redundant sequences of up to `length` moves, by trying every sequence on `model`.
    ///
    /// A *context* is as much of a state as decides which sequences are legal, such as the place
    /// of the blank. `samples` has a state in each, and `context` numbers them in that order. Two
    /// sequences that have the same effect on a sample must have it on every state of that context,
    /// so no two of its pieces should be alike. [`Check::move_pruning`] tests that.
    ///
    /// Moves are numbered below `moves`. Those from 32 up are ignored, since IDA* cannot make them.
    ///
    /// # Panics
    /// If there are no samples, if the number of a move or of a context is out of range, or if the
    /// machine has too little memory.
    pub fn learn<P: Puzzle<Move = u8>>(
        model: &P,
        samples: Vec<P::State>,
        context: impl Fn(&P::State) -> usize,
        moves: usize,
        length: usize,
    ) -> Self {
        let learnt = Self::learn_within(model, samples, context, moves, length, &Budget::new());
        learnt.expect("there is too little memory to learn sequences of this length")
    }

    /// Like [`learn`](Self::learn), within the time and the memory of `budget`.
    ///
    /// # Errors
    /// When a limit is reached first.
    ///
    /// # Panics
    /// If there are no samples, or the number of a move or of a context is out of range.
    pub fn learn_within<P: Puzzle<Move = u8>>(
        model: &P,
        samples: Vec<P::State>,
        context: impl Fn(&P::State) -> usize,
        moves: usize,
        length: usize,
        budget: &Budget,
    ) -> Result<Self, Reason> {
        let contexts = samples.len() as u32;
        assert!(contexts > 0, "there must be a sample for each context");
        let width = moves.clamp(1, MAX_MOVES);
        let (mut meter, mut reservation) = (budget.meter(), budget.reservation());
        let sequence_bytes = size_of::<Sequence>()
            + width * size_of::<u32>()
            + COPIES_OF_A_STATE * size_of::<(u32, P::State)>()
            + 2 * model.heap_bytes(&samples[0]);
        let empty = |root| Sequence { prefix: root, suffix: root, needs_row: true };
        let mut trie: Vec<_> = (0..contexts).map(empty).collect();
        let mut children = vec![NONE; trie.len() * width];
        // For each of the longest sequences so far, this has its first context and its last state.
        let mut layer: Vec<_> = (0..contexts).zip(samples).collect();
        let mut seen: HashSet<_, FixedState> = layer.iter().cloned().collect();
        let mut successors = Vec::new();
        for _ in 0..length.max(1) {
            let first = trie.len() - layer.len();
            for (node, (root, state)) in (first..).zip(std::mem::take(&mut layer)) {
                meter.poll(1)?;
                reservation.grow_to(trie.len() * sequence_bytes)?;
                model.moves(&state, |step, next| successors.push((usize::from(step), next)));
                successors.sort_by_key(|&(step, _)| step);
                for (step, next) in successors.drain(..).filter(|&(step, _)| step < MAX_MOVES) {
                    assert!(step < moves, "move {step} is not numbered below {moves}");
                    let mut suffix = children[trie[node].suffix as usize * width + step];
                    if node < contexts as usize {
                        suffix = context(&next) as u32;
                        assert!(suffix < contexts, "there is no sample for context {suffix}");
                    } else if suffix == NONE {
                        continue;
                    }
                    if seen.insert((root, next.clone())) {
                        children[node * width + step] = trie.len() as u32;
                        children.resize(children.len() + width, NONE);
                        trie.push(Sequence { prefix: node as u32, suffix, needs_row: false });
                        layer.push((root, next));
                    } else {
                        let mut prefix = node;
                        while !trie[prefix].needs_row {
                            trie[prefix].needs_row = true;
                            prefix = trie[prefix].prefix as usize;
                        }
                    }
                }
            }
        }
        Ok(Self::from_trie(&trie, &children, width, contexts as usize))
    }

    /// Builds the automaton, whose state is the longest suffix of the moves so far that needs a row.
    fn from_trie(trie: &[Sequence], children: &[u32], width: usize, contexts: usize) -> Self {
        let mut row_of = Vec::with_capacity(trie.len());
        let mut next_row = 0;
        for sequence in trie {
            row_of.push(if sequence.needs_row {
                next_row
            } else {
                row_of[sequence.suffix as usize]
            });
            next_row += if sequence.needs_row { width as u32 + 1 } else { 0 };
        }
        let mut rows = Vec::new();
        for (sequence, children) in trie.iter().zip(children.chunks(width)) {
            if sequence.needs_row {
                rows.push(
                    (0..width).filter(|&step| children[step] != NONE).map(|step| 1 << step).sum(),
                );
                rows.extend(children.iter().map(|&child| row_of.get(child as usize).unwrap_or(&0)));
            }
        }
        Self { rows, first_rows: row_of[..contexts].to_vec() }
    }

    /// The rows from which a search must begin: that of its context, or all if that is not known.
    pub(super) fn first_rows(&self, context: Option<usize>) -> &[u32] {
        let Some(context) = context.filter(|_| self.first_rows.len() > 1) else {
            return &self.first_rows;
        };
        self.first_rows.get(context..=context).expect("the context must be one that was learnt")
    }

    /// The mask of the moves that are allowed in `row`.
    #[inline]
    pub(super) fn allowed(&self, row: u32) -> u32 {
        self.rows[row as usize]
    }

    /// The row that an allowed move leads to.
    #[inline]
    pub(super) fn after(&self, row: u32, step: usize) -> u32 {
        self.rows[row as usize + 1 + step]
    }
}

impl<P: Puzzle<Move = u8>> Check<'_, P> {
    /// Checks that `pruning` preserves the distance from each state of the sample to every state
    /// that is up to `length` moves from it. `context` is as for [`MovePruning::learn`].
    ///
    /// # Errors
    /// The first flaw found.
    pub fn move_pruning(
        &self,
        pruning: &MovePruning,
        context: impl Fn(&P::State) -> usize,
        length: usize,
    ) -> Checked<P> {
        for start in self.states() {
            let mut reached = HashSet::from([start.clone()]);
            let mut frontier =
                HashSet::from([(start.clone(), pruning.first_rows(Some(context(start)))[0])]);
            for _ in 0..length {
                let mut successors = Vec::new();
                for (state, row) in std::mem::take(&mut frontier) {
                    self.puzzle.moves(&state, |step, next| {
                        if pruning.allowed(row).unbounded_shr(step.into()) & 1 == 1
                            && !reached.contains(&next)
                        {
                            frontier.insert((next.clone(), pruning.after(row, step.into())));
                        }
                        successors.push(next);
                    });
                }
                reached.extend(frontier.iter().map(|(state, _)| state.clone()));
                let cause =
                    "move pruning forbids every shortest path from the first state to the second";
                successors
                    .iter()
                    .try_for_each(|next| require(reached.contains(next), cause, &[start, next]))?;
            }
        }
        Ok(())
    }
}
