//! A shortest solution from a census.

use super::Census;
use super::key::Key;
use super::keyed::{Keyed, append, keys, segment_of};
use super::run::Run;
use super::shelf::Codec;
use crate::batch::lock;
use crate::{Budget, Outcome, Packed};

/// What [`shortest`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Route<State> {
    /// How the search ended.
    pub outcome: Outcome,
    /// The states of a shortest solution, from its start, if there is one.
    pub path: Vec<State>,
    /// The states found.
    pub states: u64,
}

/// Breadth-first search on all the threads of `budget`, for a puzzle in which every move can be
/// undone. It is a census in memory that ends with the first layer that has a goal.
///
/// # Panics
/// If it meets a move that cannot be undone.
pub fn shortest<P: Packed<Key: Key> + Sync>(
    puzzle: &P,
    starts: impl IntoIterator<Item = P::State>,
    is_goal: impl Fn(&P::State) -> bool + Sync,
    budget: &Budget,
) -> Route<P::State> {
    const IN_MEMORY: &str = "a census with no folder and no peers cannot fail";
    let (keyed, mut codec) = (&Keyed::new(puzzle, starts, true, Some(&is_goal)), Codec::default());
    let mut run = Run::new(Census::new().budget(budget.clone()), keyed).expect(IN_MEMORY);
    let gave_up = run.count().expect(IN_MEMORY);
    let (layers, states) = (run.depths.len() as u32, run.depths.iter().sum());
    let goal = lock(&keyed.goal).filter(|_| gave_up.is_none());
    let outcome = match (goal, gave_up) {
        (Some(_), _) => Outcome::Solved(layers - 1),
        (None, None) => Outcome::Unsolvable,
        (None, Some(reason)) => Outcome::gave_up(reason, layers),
    };
    let mut path: Vec<_> = goal.map(|key| puzzle.unpack(key)).into_iter().collect();
    for layer in run.layers.iter().rev().skip(1) {
        let (Some(child), mut parent, mut bytes) = (path.last(), None, Vec::new()) else { break };
        puzzle.moves(child, |_, neighbour| {
            bytes.clear();
            append(&puzzle.pack(&neighbour), &mut bytes);
            let _ = layer.read(segment_of(&bytes), &mut codec, |piece| {
                if parent.is_none() && keys(piece).any(|key: P::Key| key == P::Key::read(&bytes)) {
                    parent = Some(neighbour.clone());
                }
                Ok(())
            });
        });
        path.push(parent.expect("every move can be undone"));
    }
    path.reverse();
    Route { outcome, path, states }
}
