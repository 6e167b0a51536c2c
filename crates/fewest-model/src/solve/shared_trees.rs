//! Breadth-first trees that are kept from one query to the next, for the search from both ends.
//!
//! Where queries have the same goal, the tree around the goal is kept. Otherwise the tree around each
//! start is, in case that start or a symmetric one comes again. A tree grows as the searches toward it
//! pay for that.

use std::any::Any;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use fewest::{Budget, MultiQuery, Puzzle, Reversible, Search};

use super::knowledge::GoalStates;
use super::methods::{Analysed, Found};
use super::options::Analysis;
use super::recent::lock;
use crate::analysis::rule::Codes;
use crate::analysis::symmetries::{Symmetry, find_symmetries};
use crate::compile::layout::Key;
use crate::compile::program::{Context, Program};

/// A search that may be larger than this keeps nothing, since one table for both ends is then faster.
const MAX_SHARED_SEARCH: u64 = 1 << 21;
/// Finding the symmetries of the rules would take longer than a search that is smaller than this.
const MIN_SYMMETRIC_SEARCH: u64 = 1 << 17;
const MAX_SYMMETRIES: usize = 255;
const MAX_TREES: usize = 16;
/// The trees may take this many bytes, or this fraction of a limit on memory if that is less.
const MAX_BYTES: usize = 256 << 20;
const MEMORY_DIVISOR: usize = 8;

/// The trees of one set of rules, with the one that was used last at the end.
#[derive(Default)]
pub(super) struct SharedTrees {
    trees: Mutex<Vec<Tree>>,
    /// Nothing is kept for the first query, which may well be the only one.
    has_served_a_query: AtomicBool,
    /// The symmetries of the rules, which need not keep any goal.
    symmetries: OnceLock<Vec<Symmetry>>,
}

/// What a tree grows from.
enum Root {
    Start(Codes),
    Goals(Arc<GoalStates>),
}

impl PartialEq for Root {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Start(one), Self::Start(other)) => one == other,
            (Self::Goals(one), Self::Goals(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

/// A tree that no search is using.
struct Tree {
    root: Root,
    bytes: usize,
    /// A [`MultiQuery`] of [`OutwardSpace`], for the model's width of key.
    search: Box<dyn Any + Send>,
}

/// The state space as it is seen from a root. It owns its parts, so that it can outlive a query.
struct OutwardSpace<const WORDS: usize> {
    outward: Arc<Program>,
    inward: Arc<Program>,
    parameters: Vec<i64>,
    budget: Budget,
}

impl<const WORDS: usize> OutwardSpace<WORDS> {
    #[inline]
    fn neighbours(&self, program: &Program, key: &Key<WORDS>, mut visit: impl FnMut(Key<WORDS>)) {
        let context = Context { parameters: &self.parameters, budget: &self.budget };
        let visited = program.successors(key, context, |_, next| visit(next));
        visited.expect("grounding has shown that no move can fail");
    }
}

impl<const WORDS: usize> Puzzle for OutwardSpace<WORDS> {
    type State = Key<WORDS>;
    type Move = ();

    #[inline]
    fn moves(&self, key: &Key<WORDS>, mut visit: impl FnMut((), Key<WORDS>)) {
        self.neighbours(&self.outward, key, |next| visit((), next));
    }
}

impl<const WORDS: usize> Reversible for OutwardSpace<WORDS> {
    #[inline]
    fn predecessors(&self, key: &Key<WORDS>, visit: impl FnMut(Key<WORDS>)) {
        self.neighbours(&self.inward, key, visit);
    }
}

impl SharedTrees {
    pub fn note_query_served(&self) {
        self.has_served_a_query.store(true, Relaxed);
    }

    /// Whether a search within `budget` should use a tree that is kept.
    pub fn should_serve(&self, budget: &Budget) -> bool {
        let is_small = budget.state_limit().is_some_and(|limit| limit <= MAX_SHARED_SEARCH);
        is_small && self.has_served_a_query.load(Relaxed)
    }

    fn starts(&self) -> Vec<Codes> {
        let start_of = |tree: &Tree| {
            if let Root::Start(start) = &tree.root { Some(start.clone()) } else { None }
        };
        lock(&self.trees).iter().filter_map(start_of).collect()
    }

    /// Takes a tree out, so that each thread works on one of its own.
    fn take<T: Any>(&self, root: &Root) -> Option<Box<T>> {
        let mut trees = lock(&self.trees);
        let index = trees.iter().rposition(|tree| tree.root == *root)?;
        trees.remove(index).search.downcast().ok()
    }

    fn keep(&self, tree: Tree, budget: &Budget) {
        let max_bytes = MAX_BYTES.min(budget.memory_limit().unwrap_or(usize::MAX) / MEMORY_DIVISOR);
        let mut trees = lock(&self.trees);
        trees.push(tree);
        while trees.len() > MAX_TREES || trees.iter().map(|it| it.bytes).sum::<usize>() > max_bytes
        {
            trees.remove(0);
        }
    }
}

impl Analysed<'_> {
    /// For a start that has no tree, a symmetry that takes it to one that has.
    fn symmetry_onto_a_root(&self, budget: &Budget) -> Option<&Symmetry> {
        let trees = &self.structure.trees;
        if budget.state_limit().is_some_and(|limit| limit < MIN_SYMMETRIC_SEARCH)
            || !self.query.uses(Analysis::Symmetries)
        {
            return None;
        }
        let starts = trees.starts();
        if starts.is_empty() || starts.contains(&self.start) {
            return None;
        }
        let find = || find_symmetries(&self.structure.rules, &[], MAX_SYMMETRIES);
        let symmetry = trees
            .symmetries
            .get_or_init(find)
            .iter()
            .find(|it| starts.contains(&it.image(&self.start)))?;
        self.query.explain(|| {
            "symmetries: the start is an image of an earlier one, whose tree is used".into()
        });
        Some(symmetry)
    }

    /// Searches from both ends, one of which has a tree that is kept. Every move must cost one.
    pub fn search_with_shared_tree<const WORDS: usize>(&self, budget: Budget) -> Option<Found> {
        let (query, trees) = (self.query, &self.structure.trees);
        let (forward, backward) = (&query.solver.program, self.structure.backward(query)?);
        let layout = &forward.layout;
        let is_from_goals = self.goals.is_repeated();
        let symmetry = if is_from_goals { None } else { self.symmetry_onto_a_root(&budget) };
        let image = |state: &Codes| symmetry.map_or_else(|| state.clone(), |it| it.image(state));
        let pack = |states: &[Codes]| -> Vec<Key<WORDS>> {
            states.iter().map(|state| layout.pack_codes(&image(state))).collect()
        };
        let (starts, goals) = (std::slice::from_ref(&self.start), self.goals.listed()?);
        let root = if is_from_goals {
            Root::Goals(Arc::clone(&self.goals))
        } else {
            Root::Start(image(&self.start))
        };
        let (roots, ends) = if is_from_goals { (goals, starts) } else { (starts, goals) };
        let (outward, inward) =
            if is_from_goals { (backward, forward) } else { (forward, backward) };
        let mut search =
            trees.take::<MultiQuery<OutwardSpace<WORDS>>>(&root).unwrap_or_else(|| {
                let (outward, inward) = (Arc::clone(outward), Arc::clone(inward));
                let parameters = query.parameters.clone();
                let space = OutwardSpace { outward, inward, parameters, budget: Budget::new() };
                Box::new(Search::new().multi_query(space, pack(roots)))
            });

        search.puzzle_mut().budget = query.budget.clone();
        // The layers that earlier queries paid for do not count against this turn's share of states.
        search.set_budget(query.budget.clone());
        let known_states = search.catch_up();
        search.set_budget(budget);
        let report = search.to(pack(ends));
        let (outcome, bytes) = (report.outcome(), report.stats().bytes);
        let new_states = report.states().saturating_sub(known_states);
        let mut path = report.path().unwrap_or_default();
        // This frees the layers of the other end.
        search.set_budget(query.budget.clone());
        trees.keep(Tree { root, bytes, search }, &query.budget);

        if is_from_goals {
            path.reverse();
        } else if let Some(symmetry) = symmetry {
            for key in &mut path {
                *key = layout.pack_codes(&symmetry.preimage(&layout.codes(key)));
            }
        }
        Some(Found::new(outcome, forward.moves_along(&path, query.context()), new_states as u64))
    }
}
