//! IDA* (Korf 1985) on the coordinates of a heuristic, for any number of moves and any positive costs.
//!
//! The search never holds a whole state. It expands many nodes at a time, in a pass for each look-up,
//! so that the processor can wait for many entries at once. Coordinates may miss a condition, so a
//! path counts as a solution only after it has been replayed on the rules.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use fewest::{Budget, Meter, Outcome, Reason, SearchResult};

use crate::abstraction::heuristic::{DEAD_END, Heuristic, Lookup, estimate_of};
use crate::abstraction::system::TransitionSystem;
use crate::analysis::goal::GoalPattern;
use crate::analysis::move_pruning::MovePruning;
use crate::analysis::rule::RuleSet;
use crate::bit_set::ones;

/// The number of children that are estimated together.
const BATCH: usize = 512;
/// An iteration is divided into subtrees of about this many nodes, going by the one before it. They
/// are shared among threads, and a search that is resumed skips those that are done.
const NODES_PER_SUBTREE: u64 = 20_000;
const MAX_SUBTREES: u64 = 1 << 14;
/// With dearer moves, a sum of costs might overflow.
const MAX_COST: u32 = 10_000;

/// A search that can be stopped, and resumed with the same or a better heuristic.
pub(super) struct IdaStar<'a> {
    task: Task<'a>,
    /// No solution costs less than this.
    threshold: u32,
    /// The nodes that the last whole iteration generated.
    last_nodes: u64,
    iteration: Option<Iteration>,
}

/// What is being searched.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub rules: &'a RuleSet,
    pub goals: &'a [GoalPattern],
    pub pruning: &'a MovePruning,
    pub start: &'a [u16],
}

/// An iteration that is under way.
struct Iteration {
    heuristic: Arc<Heuristic>,
    /// The first levels of the tree. Each node of the last is the root of a subtree.
    top: Vec<Level>,
    is_done: Vec<AtomicBool>,
    /// The least estimate of a solution's cost that has been above the threshold.
    next_threshold: AtomicU32,
    nodes: u64,
}

/// Some nodes of one depth.
#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    /// For each coordinate, its value in each node.
    coordinates: Vec<Vec<u32>>,
    /// The number of nodes that have been expanded.
    expanded: usize,
}

/// A path, as its last rule and the index of its parent in the level above.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    rule: u32,
    cost: u32,
}

/// A coordinate, with what it takes to update it.
struct Column<'a> {
    system: &'a TransitionSystem,
    /// The rule that it sees in place of each rule, which differs under a symmetry.
    rules: &'a [u32],
}

/// The expansion of nodes within one threshold.
struct Expander<'a> {
    task: Task<'a>,
    heuristic: &'a Heuristic,
    columns: Vec<Column<'a>>,
    /// The sums whose coordinates the start has.
    sums: Vec<&'a [Lookup]>,
    costs: Vec<u32>,
    threshold: u32,
}

/// The buffers of one thread.
#[derive(Default)]
struct Scratch {
    levels: Vec<Level>,
    buffers: Buffers,
}

/// The working space for pruning a level, with an item for each of its nodes.
#[derive(Default)]
struct Buffers {
    entries: Vec<u32>,
    estimates: Vec<u32>,
    /// The indices of the nodes that are kept.
    kept: Vec<u32>,
}

/// Why an iteration ended early.
enum Exit {
    Solved(Vec<u32>),
    Stopped(Reason),
}

impl From<Reason> for Exit {
    fn from(reason: Reason) -> Self {
        Self::Stopped(reason)
    }
}

/// Whether IDA* suits these rules. It would go round a cycle of free moves for ever.
pub(super) fn can_search(rules: &RuleSet) -> bool {
    rules.rules.iter().all(|rule| (1..=MAX_COST).contains(&rule.cost))
}

impl<'a> IdaStar<'a> {
    pub fn new(task: Task<'a>) -> Self {
        Self { task, threshold: 0, last_nodes: 0, iteration: None }
    }

    /// Searches on, with a heuristic that covers the start. A solution is the indices of its rules.
    pub fn resume(&mut self, heuristic: &Arc<Heuristic>, budget: &Budget) -> SearchResult<(), u32> {
        let mut meter = budget.meter();
        let (outcome, rules) = match self.deepen(heuristic, &mut meter) {
            Ok(()) => (Outcome::Unsolvable, Vec::new()),
            Err(Exit::Solved(rules)) => (Outcome::Solved(self.threshold), rules),
            Err(Exit::Stopped(reason)) => (Outcome::gave_up(reason, self.threshold), Vec::new()),
        };
        SearchResult::new(outcome, rules, meter.states())
    }

    /// Runs one iteration after another. It returns `Ok` when no path is left to extend.
    fn deepen(&mut self, heuristic: &Arc<Heuristic>, meter: &mut Meter) -> Result<(), Exit> {
        let Task { start, rules, .. } = self.task;
        if self.task.is_solution(&[]) {
            return Err(Exit::Solved(Vec::new()));
        }
        let estimate = heuristic.estimate(start, usize::MAX);
        if estimate >= DEAD_END {
            return Ok(());
        }
        self.iteration.take_if(|it| !Arc::ptr_eq(&it.heuristic, heuristic));
        self.threshold = self.threshold.max(estimate);
        let identity: Vec<_> = (0..rules.rules.len() as u32).collect();
        let mut expander = Expander::new(self.task, heuristic, &identity);
        while self.threshold != u32::MAX {
            meter.raise_bound(self.threshold)?;
            expander.threshold = self.threshold;
            let iteration = match &mut self.iteration {
                Some(iteration) => iteration,
                None => self.iteration.insert(expander.begin(heuristic, self.last_nodes, meter)?),
            };
            let nodes_before = meter.states();
            let status = expander.search_subtrees(iteration, meter);
            iteration.nodes += meter.states() - nodes_before;
            status?;
            self.last_nodes = iteration.nodes;
            self.threshold = iteration.next_threshold.load(Relaxed);
            self.iteration = None;
        }
        Ok(())
    }
}

impl Task<'_> {
    fn is_solution(self, path: &[u32]) -> bool {
        let (mut state, mut next) = (self.start.to_vec(), self.start.to_vec());
        for &rule in path {
            if !self.rules.rules[rule as usize].apply(&state, &mut next) {
                return false;
            }
            std::mem::swap(&mut state, &mut next);
        }
        self.goals.iter().any(|goal| goal.matches(&state))
    }
}

/// Keeps only the items at these rising indices.
fn keep<T: Copy>(items: &mut Vec<T>, indices: &[u32]) {
    let slice = &mut items[..];
    for (place, &index) in indices.iter().enumerate() {
        slice[place] = slice[index as usize];
    }
    items.truncate(indices.len());
}

/// The rules on the way from the first of `levels` to a node of the last.
fn path_to(levels: &[Level], mut index: usize) -> Vec<u32> {
    let mut path = Vec::new();
    for level in levels[1..].iter().rev() {
        path.push(level.nodes[index].rule);
        index = level.nodes[index].parent as usize;
    }
    path.reverse();
    path
}

impl<'a> Expander<'a> {
    fn new(task: Task<'a>, heuristic: &'a Heuristic, identity: &'a [u32]) -> Self {
        let columns = heuristic.coordinates.iter().map(|coordinate| Column {
            system: &coordinate.system,
            rules: coordinate.symmetry.as_ref().map_or(identity, |symmetry| &symmetry.rules),
        });
        let sums = heuristic.sums.iter().filter(|sum| heuristic.sum(sum, task.start).is_some());
        let costs = task.rules.rules.iter().map(|rule| rule.cost).collect();
        Self {
            task,
            heuristic,
            columns: columns.collect(),
            sums: sums.map(Vec::as_slice).collect(),
            costs,
            threshold: 0,
        }
    }

    /// Begins an iteration, by expanding whole levels until there are enough subtrees.
    fn begin(
        &self,
        heuristic: &Arc<Heuristic>,
        last_nodes: u64,
        meter: &mut Meter,
    ) -> Result<Iteration, Exit> {
        let root = Node { parent: 0, rule: self.costs.len() as u32, cost: 0 };
        let coordinates =
            heuristic.coordinates.iter().map(|it| vec![it.of(self.task.start).unwrap_or(0)]);
        let mut top =
            vec![Level { nodes: vec![root], coordinates: coordinates.collect(), expanded: 0 }];
        let wanted = (last_nodes / NODES_PER_SUBTREE).min(MAX_SUBTREES) as usize;
        let (mut buffers, mut next_threshold) = (Buffers::default(), u32::MAX);
        while let Some(parents) = top.last_mut().filter(|it| (1..wanted).contains(&it.nodes.len()))
        {
            let mut children = Level::default();
            meter.tick(self.add_children(parents, &mut children, usize::MAX))?;
            next_threshold = next_threshold.min(self.prune(parents, &mut children, &mut buffers));
            top.push(children);
            self.check_goals(&[], &top)?;
        }
        let is_done = top[top.len() - 1].nodes.iter().map(|_| AtomicBool::new(false)).collect();
        Ok(Iteration {
            heuristic: Arc::clone(heuristic),
            top,
            is_done,
            next_threshold: next_threshold.into(),
            nodes: 0,
        })
    }

    fn search_subtrees(&self, iteration: &Iteration, meter: &mut Meter) -> Result<(), Exit> {
        let search = |root: usize, scratch: &mut Scratch, meter: &mut Meter| {
            let next_threshold = self.search_subtree(&iteration.top, root, scratch, meter)?;
            iteration.next_threshold.fetch_min(next_threshold, Relaxed);
            iteration.is_done[root].store(true, Relaxed);
            Ok(())
        };
        let mut roots =
            (0..iteration.is_done.len()).filter(|&root| !iteration.is_done[root].load(Relaxed));
        if iteration.is_done.len() > 1 {
            meter.share_out(roots, search)
        } else {
            roots.try_for_each(|root| search(root, &mut Scratch::default(), meter))
        }
    }

    /// Searches below one node of the last level of `top`, and returns the least estimate that was too high.
    fn search_subtree(
        &self,
        top: &[Level],
        root: usize,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<u32, Exit> {
        let Scratch { levels, buffers } = scratch;
        let (roots, prefix) = (&top[top.len() - 1], path_to(top, root));
        let coordinates = roots.coordinates.iter().map(|values| vec![values[root]]).collect();
        levels.resize_with(levels.len().max(1), Level::default);
        levels[0] = Level { nodes: vec![roots.nodes[root]], coordinates, expanded: 0 };
        let (mut depth, mut next_threshold) = (0, u32::MAX);
        loop {
            if levels[depth].expanded < levels[depth].nodes.len() {
                levels.resize_with(levels.len().max(depth + 2), Level::default);
                let [parents, children] =
                    levels.get_disjoint_mut([depth, depth + 1]).expect("both exist");
                meter.tick(self.add_children(parents, children, BATCH))?;
                next_threshold = next_threshold.min(self.prune(parents, children, buffers));
                depth += 1;
                self.check_goals(&prefix, &levels[..=depth])?;
            } else if depth == 0 {
                return Ok(next_threshold);
            } else {
                depth -= 1;
            }
        }
    }

    /// Replaces `children` by those of the next parents, until there are `enough`. Returns their number.
    fn add_children(&self, parents: &mut Level, children: &mut Level, enough: usize) -> usize {
        children.nodes.clear();
        children.expanded = 0;
        while parents.expanded < parents.nodes.len() && children.nodes.len() < enough {
            let (index, parent) = (parents.expanded, parents.nodes[parents.expanded]);
            for (word, &followers) in
                self.task.pruning.followers(parent.rule as usize).words().iter().enumerate()
            {
                let legal = |&filter: &usize| {
                    self.columns[filter]
                        .system
                        .legal
                        .of(parents.coordinates[filter][index] as usize)[word]
                };
                let rules = self.heuristic.filters.iter().map(legal).fold(followers, |a, b| a & b);
                for rule in ones(rules).map(|bit| word * 64 + bit) {
                    let cost = parent.cost + self.costs[rule];
                    children.nodes.push(Node { parent: index as u32, rule: rule as u32, cost });
                }
            }
            parents.expanded += 1;
        }
        children.nodes.len()
    }

    /// Drops the children whose estimates exceed the threshold, and gives the rest their coordinates.
    /// Returns the least estimate of a dropped child, other than a dead end.
    fn prune(&self, parents: &Level, children: &mut Level, buffers: &mut Buffers) -> u32 {
        children.coordinates.resize_with(self.columns.len(), Vec::new);
        // A coordinate is computed only for the nodes that are left when a sum first needs it.
        let mut computed = 0;
        let mut next_threshold = u32::MAX;
        for sum in &self.sums {
            if children.nodes.is_empty() {
                return next_threshold;
            }
            let needed = sum.iter().flat_map(|it| &it.coordinates).max().map_or(0, |last| last + 1);
            self.compute(parents, children, computed..needed);
            computed = computed.max(needed);
            self.estimate(sum, children, buffers);
            next_threshold = next_threshold.min(self.select(&children.nodes, buffers));
            keep(&mut children.nodes, &buffers.kept);
            for values in &mut children.coordinates[..computed] {
                keep(values, &buffers.kept);
            }
        }
        self.compute(parents, children, computed..self.columns.len());
        next_threshold
    }

    /// Gives the children these coordinates.
    fn compute(&self, parents: &Level, children: &mut Level, coordinates: Range<usize>) {
        for index in coordinates {
            let Column { system, rules } = self.columns[index];
            let (successors, old) = (&system.successors[..], &parents.coordinates[index][..]);
            let new = |node: &Node| {
                successors[old[node.parent as usize] as usize * rules.len()
                    + rules[node.rule as usize] as usize]
            };
            children.coordinates[index].clear();
            children.coordinates[index].extend(children.nodes.iter().map(new));
        }
    }

    /// Fills `buffers.estimates` with the value of `sum` in each node.
    fn estimate(&self, sum: &[Lookup], level: &Level, buffers: &mut Buffers) {
        let Buffers { entries, estimates, .. } = buffers;
        estimates.clear();
        estimates.resize(level.nodes.len(), 0);
        for Lookup { database, coordinates } in sum {
            entries.clone_from(&level.coordinates[coordinates[0]]);
            for &index in &coordinates[1..] {
                let len = self.columns[index].system.len() as u32;
                for (entry, value) in entries.iter_mut().zip(&level.coordinates[index]) {
                    *entry = *entry * len + value;
                }
            }
            // This loop does nothing but read, so that many reads are under way at once.
            let database = &database[..];
            for entry in &mut *entries {
                *entry = database[*entry as usize].into();
            }
            for (estimate, &entry) in estimates.iter_mut().zip(entries.iter()) {
                *estimate += estimate_of(entry as u8);
            }
        }
    }

    /// Lists the nodes whose estimates are within the threshold in `buffers.kept`, and returns the
    /// least total of the others. It has no branch that is hard to predict.
    fn select(&self, nodes: &[Node], buffers: &mut Buffers) -> u32 {
        let Buffers { estimates, kept, .. } = buffers;
        kept.resize(nodes.len(), 0);
        let (mut count, mut next_threshold) = (0, u32::MAX);
        for (index, (node, &estimate)) in (0..).zip(nodes.iter().zip(estimates.iter())) {
            let total = select_unpredictable(estimate >= DEAD_END, u32::MAX, node.cost + estimate);
            let is_kept = total <= self.threshold;
            next_threshold = next_threshold.min(select_unpredictable(is_kept, u32::MAX, total));
            kept[count] = index;
            count += usize::from(is_kept);
        }
        kept.truncate(count);
        next_threshold
    }

    /// Replays each path to the last level that has spent the whole threshold. No cheaper one can be
    /// a solution, since the threshold is a lower bound.
    fn check_goals(&self, prefix: &[u32], levels: &[Level]) -> Result<(), Exit> {
        let nodes = levels[levels.len() - 1].nodes.iter().enumerate();
        for (index, _) in nodes.filter(|(_, node)| node.cost == self.threshold) {
            let path = [prefix, &path_to(levels, index)].concat();
            if self.task.is_solution(&path) {
                return Err(Exit::Solved(path));
            }
        }
        Ok(())
    }
}
