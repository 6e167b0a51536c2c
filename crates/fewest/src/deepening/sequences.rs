//! Pruning of duplicate move sequences, after Taylor and Korf (1993).
//!
//! Order sequences by length, then by their moves' numbers. If two have the same effect, the first
//! shortest solution cannot contain the later one, so it is *forbidden*. A finite automaton spots
//! the forbidden ones as a search goes. This keeps a shortest solution, but not all of them.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use crate::Puzzle;

/// The sequences of moves that a depth-first search need try.
#[derive(Clone, Debug)]
pub struct Sequences {
    /// A row for each state of the automaton: the moves allowed, then the row after each move.
    rows: Vec<u32>,
    /// The first row for each context.
    starts: Vec<u32>,
}

/// A sequence that has no forbidden part.
struct Node {
    parent: u32,
    /// The same sequence without its first move; for an empty one, itself.
    tail: u32,
    /// Whether it is empty, or the start of a forbidden sequence: whether it must be remembered.
    matters: bool,
}

const NONE: u32 = u32::MAX;

impl Sequences {
    pub(super) fn all() -> Self {
        Self { rows: [u32::MAX].into_iter().chain([0; 32]).collect(), starts: vec![0] }
    }

    /// All but those in which a move is followed by its inverse, which `inverses` lists by number.
    pub fn without_reversals(inverses: &[u8]) -> Self {
        let width = inverses.len() as u32 + 1;
        let allowed = [u32::MAX].into_iter().chain(inverses.iter().map(|&back| !(1 << back)));
        let row = |allowed| [allowed].into_iter().chain((1..width).map(|next| next * width));
        Self { rows: allowed.flat_map(row).collect(), starts: vec![0] }
    }

    /// Finds the duplicates of up to `length` moves, by trying every sequence on `model`.
    ///
    /// A *context* is as much of a state as decides which sequences are legal, such as the place
    /// of the blank. `samples` has a state in each, and `context` numbers them in that order. Two
    /// sequences that have the same effect on a sample must have it on every state of that context,
    /// so no two of its pieces should be alike. Moves are numbered below `moves`.
    pub fn learn<P: Puzzle<Move = u8>>(
        model: &P,
        samples: Vec<P::State>,
        context: impl Fn(&P::State) -> usize,
        moves: usize,
        length: usize,
    ) -> Self {
        let contexts = samples.len() as u32;
        let mut nodes: Vec<_> =
            (0..contexts).map(|root| Node { parent: root, tail: root, matters: true }).collect();
        let mut children = vec![NONE; nodes.len() * moves];
        let mut layer: Vec<_> = (0..contexts).zip(samples).collect();
        let mut seen: HashSet<_, FixedState> = layer.iter().cloned().collect();
        let mut successors = Vec::new();
        for _ in 0..length {
            let first = nodes.len() - layer.len();
            for (node, (root, state)) in (first..).zip(std::mem::take(&mut layer)) {
                model.moves(&state, |step, next| successors.push((usize::from(step), next)));
                successors.sort_by_key(|&(step, _)| step);
                for (step, next) in successors.drain(..) {
                    let tail = match nodes[node].tail as usize {
                        tail if tail == node => context(&next) as u32,
                        tail => children[tail * moves + step],
                    };
                    if tail == NONE {
                        continue;
                    }
                    if seen.insert((root, next.clone())) {
                        children[node * moves + step] = nodes.len() as u32;
                        children.resize(children.len() + moves, NONE);
                        nodes.push(Node { parent: node as u32, tail, matters: false });
                        layer.push((root, next));
                    } else {
                        let mut prefix = node;
                        while !std::mem::replace(&mut nodes[prefix].matters, true) {
                            prefix = nodes[prefix].parent as usize;
                        }
                    }
                }
            }
        }
        Self::of_trie(&nodes, &children, moves, contexts as usize)
    }

    /// The automaton's state is the longest tail of the moves so far that matters.
    fn of_trie(nodes: &[Node], children: &[u32], moves: usize, contexts: usize) -> Self {
        let (mut row_of, mut next_row) = (Vec::with_capacity(nodes.len()), 0);
        for node in nodes {
            row_of.push(if node.matters { next_row } else { row_of[node.tail as usize] });
            next_row += u32::from(node.matters) * (moves as u32 + 1);
        }
        let mut rows = Vec::new();
        for (_, children) in nodes.iter().zip(children.chunks(moves)).filter(|it| it.0.matters) {
            rows.push((0..).zip(children).map(|(step, &it)| u32::from(it != NONE) << step).sum());
            rows.extend(children.iter().map(|&child| row_of.get(child as usize).unwrap_or(&0)));
        }
        row_of.truncate(contexts);
        Self { rows, starts: row_of }
    }

    pub(super) fn start(&self, context: usize) -> u32 {
        self.starts[if self.starts.len() == 1 { 0 } else { context }]
    }

    #[inline]
    pub(super) fn allowed(&self, history: u32) -> u32 {
        self.rows[history as usize]
    }

    #[inline]
    pub(super) fn after(&self, history: u32, step: u8) -> u32 {
        self.rows[history as usize + 1 + usize::from(step)]
    }
}
