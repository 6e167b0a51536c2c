//! Beam search: breadth-first search that keeps only the most promising states of each layer.
//!
//! Until it first leaves a state out it is exact, and what it has proved by then stands.

use crate::store::reserve;
use crate::tree::{Tree, Way};
use crate::{Meter, Puzzle, Reason, Storage};

/// States handled between two checks of the budget.
const BATCH: usize = 64;

pub(crate) struct Beam<'a, P: Puzzle, S: Storage<P>, Cost> {
    puzzle: &'a P,
    tree: &'a mut Tree<P, S>,
    width: usize,
    cost: Cost,
    /// The next layer's entries, with their parents; and their costs, with their indices there.
    candidates: Vec<Option<(S::Entry, u32)>>,
    ranking: Vec<(u32, u32)>,
    heap_bytes: usize,
    /// Whether any state has been left out.
    pub narrowed: bool,
}

impl<'a, P: Puzzle, S: Storage<P>, Cost: FnMut(&P::State) -> u32> Beam<'a, P, S, Cost> {
    pub(crate) fn new(puzzle: &'a P, tree: &'a mut Tree<P, S>, width: usize, cost: Cost) -> Self {
        let (candidates, ranking) = (Vec::new(), Vec::new());
        Self {
            puzzle,
            tree,
            width: width.max(1),
            cost,
            candidates,
            ranking,
            heap_bytes: 0,
            narrowed: false,
        }
    }

    /// The position in the tree of the first goal found.
    pub(crate) fn search(
        &mut self,
        meter: &mut Meter,
        starts: impl IntoIterator<Item = P::State>,
        mut is_goal: impl FnMut(&P::State) -> bool,
    ) -> Result<Option<usize>, Reason> {
        let mut states = Vec::new();
        for start in starts {
            meter.tick(1)?;
            self.propose(start, 0, &mut is_goal)?;
            self.make_room(0)?;
        }
        for depth in 0.. {
            let (layer_start, was_exact) = (self.tree.entries().len(), !self.narrowed);
            if let Some(goal) = self.select(depth)? {
                return Ok(Some(goal));
            }
            let layer = layer_start..self.tree.entries().len();
            if layer.is_empty() {
                break;
            }
            // No goal was left out of this layer, even if it is the first to be narrowed.
            if was_exact {
                meter.raise_bound(depth + 1)?;
            } else if !meter.allows(depth + 1) {
                break;
            }
            for parent in layer {
                if parent % BATCH == 0 {
                    meter.tick(BATCH)?;
                    self.make_room(0)?;
                }
                S::with_state(self.puzzle, &self.tree.entries()[parent], |state| {
                    self.puzzle.moves(state, |_, next| states.push(next));
                });
                states
                    .drain(..)
                    .try_for_each(|next| self.propose(next, parent as u32, &mut is_goal))?;
            }
        }
        Ok(None)
    }

    /// Goals rank first, so that one is never left out.
    #[inline]
    fn propose(
        &mut self,
        state: P::State,
        parent: u32,
        is_goal: &mut impl FnMut(&P::State) -> bool,
    ) -> Result<(), Reason> {
        let cost = if is_goal(&state) { 0 } else { (self.cost)(&state).saturating_add(1) };
        let index = u32::try_from(self.candidates.len()).map_err(|_| Reason::Memory)?;
        let entry = S::encode(self.puzzle, state);
        self.heap_bytes += S::heap_bytes(self.puzzle, &entry);
        reserve(&mut self.candidates, 1)?;
        reserve(&mut self.ranking, 1)?;
        self.candidates.push(Some((entry, parent)));
        self.ranking.push((cost, index));
        Ok(())
    }

    /// Makes a layer of the cheapest new candidates, and returns the position of a goal among them.
    fn select(&mut self, depth: u32) -> Result<Option<usize>, Reason> {
        self.ranking.sort_unstable();
        let mut room = self.width;
        for nth in 0..self.ranking.len() {
            if nth % BATCH == 0 {
                self.make_room(BATCH)?;
                let coming = self.ranking[nth..].iter().take(BATCH);
                let coming =
                    coming.filter_map(|&(_, index)| self.candidates[index as usize].as_ref());
                coming.for_each(|(entry, _)| self.tree.expect(entry));
            }
            let (cost, index) = self.ranking[nth];
            let Some((entry, parent)) = self.candidates[index as usize].take() else { continue };
            if room == 0 {
                self.narrowed |= !self.tree.contains(self.puzzle, &entry);
                if self.narrowed {
                    break;
                }
            } else if let Some(position) =
                self.tree.admit(self.puzzle, entry, Way { parent, depth })
            {
                if cost == 0 {
                    return Ok(Some(position));
                }
                room -= 1;
            }
        }
        self.candidates.clear();
        self.ranking.clear();
        self.heap_bytes = 0;
        Ok(None)
    }

    fn make_room(&mut self, extra: usize) -> Result<(), Reason> {
        let waiting = size_of_val(&self.candidates[..]) + size_of_val(&self.ranking[..]);
        self.tree.make_room(self.puzzle, extra, waiting + self.heap_bytes)
    }
}
