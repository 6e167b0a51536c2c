//! A*: states are taken in order of the shortest solution that could pass through them.
//!
//! A state is looked up when it is taken from the queue, not when it is put in, so the queue never
//! needs mending. Among equals the newest goes first, which dives for the goal once its length is
//! reached.

use crate::queue::Queue;
use crate::tree::{Tree, Way};
use crate::{Bounded, Meter, Reason, Storage};

/// States taken between two checks of the budget.
const BATCH: usize = 32;

/// The position in `tree` of a nearest goal, if there is one.
///
/// If the bound can fall by more than one in a move, a state may be taken again by a shorter way.
pub(crate) fn search<P: Bounded, S: Storage<P>>(
    puzzle: &P,
    tree: &mut Tree<P, S>,
    queue: &mut Queue<(S::Entry, Way)>,
    meter: &mut Meter,
    starts: impl IntoIterator<Item = P::State>,
    mut is_goal: impl FnMut(&P::State) -> bool,
) -> Result<Option<usize>, Reason> {
    let mut queued_heap_bytes = 0;
    for start in starts {
        meter.tick(1)?;
        let estimate = puzzle.lower_bound(&start);
        let entry = S::encode(puzzle, start);
        queued_heap_bytes += S::heap_bytes(puzzle, &entry);
        queue.push(estimate, (entry, Way { parent: 0, depth: 0 }))?;
        tree.make_room(puzzle, 0, queue.bytes() + queued_heap_bytes)?;
    }
    let mut until_check = 0;
    while let Some((estimate, (entry, way))) = queue.pop() {
        meter.raise_bound(estimate)?;
        if until_check == 0 {
            until_check = BATCH;
            meter.tick(BATCH)?;
            tree.make_room(puzzle, BATCH, queue.bytes() + queued_heap_bytes)?;
        }
        until_check -= 1;
        queued_heap_bytes -= S::heap_bytes(puzzle, &entry);
        let Some(position) = tree.admit(puzzle, entry, way) else { continue };
        let way = Way { parent: position as u32, depth: way.depth + 1 };
        let mut queued = Ok(());
        let found = S::with_state(puzzle, &tree.entries()[position], |state| {
            if is_goal(state) {
                return true;
            }
            puzzle.moves(state, |_, next| {
                // A solution through `next` passes through `state`, so is no shorter.
                let estimate = estimate.max(way.depth.saturating_add(puzzle.lower_bound(&next)));
                let entry = S::encode(puzzle, next);
                queued_heap_bytes += S::heap_bytes(puzzle, &entry);
                queued = queued.and_then(|()| queue.push(estimate, (entry, way)));
            });
            false
        });
        queued?;
        if found {
            return Ok(Some(position));
        }
    }
    Ok(None)
}
