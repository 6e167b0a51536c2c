//! Explicit graphs that have every ability, and the naive search that referees them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::SeqCst};

use fewest::census::{Bitmap, Members, Segmented};
use fewest::{Dense, Heuristic, Incremental, Packed, Puzzle, Reversible, Symmetric};

/// Sets a cancellation flag after so many expansions. From then on its graph lists no moves.
#[derive(Debug, Default)]
pub struct Interrupter {
    pub flag: Arc<AtomicBool>,
    /// The flag is set when this reaches 0, so a negative number disarms it.
    expansions_left: AtomicI64,
}

impl Interrupter {
    /// Clears the flag, and sets it again after `expansions`, or never.
    pub fn arm(&self, expansions: Option<u32>) {
        self.flag.store(false, SeqCst);
        self.expansions_left.store(expansions.map_or(-1, |left| i64::from(left) + 1), SeqCst);
    }

    fn allows_expansion(&self) -> bool {
        if self.expansions_left.fetch_sub(1, SeqCst) == 1 {
            self.flag.store(true, SeqCst);
        }
        !self.flag.load(SeqCst)
    }
}

/// A directed graph. A move is the index of an edge in its node's list.
#[derive(Clone, Debug)]
pub struct Graph {
    pub edges: Vec<Vec<usize>>,
    pub reversed: Vec<Vec<usize>>,
    pub goals: Vec<usize>,
    estimates: Vec<u32>,
    pub interrupter: Arc<Interrupter>,
}

impl Graph {
    pub fn new(edges: Vec<Vec<usize>>) -> Self {
        let mut reversed = vec![Vec::new(); edges.len()];
        for (from, targets) in edges.iter().enumerate() {
            for &to in targets {
                reversed[to].push(from);
            }
        }
        let estimates = vec![0; edges.len()];
        Self { edges, reversed, goals: Vec::new(), estimates, interrupter: Arc::default() }
    }

    /// The same graph with an edge back for each edge.
    pub fn two_way(&self) -> Self {
        let both = self.edges.iter().zip(&self.reversed);
        Self::new(both.map(|(out, back)| [&out[..], &back[..]].concat()).collect())
    }

    /// Sets the goals, and a heuristic that is admissible but not consistent: each node gets an
    /// arbitrary part of its true distance.
    pub fn with_goals(&self, goals: &[usize]) -> Self {
        let estimate = |(node, distance): (u32, Option<u32>)| match distance {
            Some(distance) => distance * (node % 3) / 2,
            None => [0, node % 20, u32::MAX][node as usize % 3],
        };
        let estimates = (0..).zip(distances(&self.reversed, goals)).map(estimate).collect();
        Self { goals: goals.to_vec(), estimates, ..self.clone() }
    }

    /// The length of a shortest path from `starts` to a goal.
    pub fn naive_length(&self, starts: &[usize]) -> Option<u32> {
        let distances = distances(&self.edges, starts);
        self.goals.iter().filter_map(|&goal| distances[goal]).min()
    }

    /// The shortest path that is first in the order of the starts, and then of the edges.
    pub fn naive_first(&self, starts: &[usize]) -> Option<Vec<usize>> {
        let to_goal = distances(&self.reversed, &self.goals);
        let mut candidates = starts;
        let mut path = Vec::new();
        for left in (0..=self.naive_length(starts)?).rev() {
            let &node = candidates.iter().find(|&&node| to_goal[node] == Some(left))?;
            path.push(node);
            candidates = &self.edges[node];
        }
        Some(path)
    }

    /// The nodes at each distance from `starts`, in rising order.
    pub fn naive_layers(&self, starts: &[usize]) -> Vec<Vec<usize>> {
        let mut layers = Vec::new();
        for (node, distance) in distances(&self.edges, starts).into_iter().enumerate() {
            if let Some(distance) = distance {
                layers.resize(layers.len().max(distance as usize + 1), Vec::new());
                layers[distance as usize].push(node);
            }
        }
        layers
    }

    pub fn assert_is_solution(&self, starts: &[usize], path: &[usize]) {
        assert!(starts.contains(&path[0]) && self.goals.contains(&path[path.len() - 1]));
        assert!(path.array_windows().all(|[from, to]| self.edges[*from].contains(to)));
    }
}

/// The textbook breadth-first search, which uses nothing of the engine.
pub fn distances(edges: &[Vec<usize>], roots: &[usize]) -> Vec<Option<u32>> {
    let mut distances = vec![None; edges.len()];
    let mut queue: VecDeque<_> = roots.iter().map(|&root| (root, 0)).collect();
    while let Some((node, distance)) = queue.pop_front() {
        if distances[node].is_none() {
            distances[node] = Some(distance);
            queue.extend(edges[node].iter().map(|&next| (next, distance + 1)));
        }
    }
    distances
}

impl Puzzle for Graph {
    type State = usize;
    type Move = u8;

    fn moves(&self, &node: &usize, mut visit: impl FnMut(u8, usize)) {
        if self.interrupter.allows_expansion() {
            (0..).zip(&self.edges[node]).for_each(|(edge, &next)| visit(edge, next));
        }
    }
}

impl Reversible for Graph {
    fn predecessors(&self, &node: &usize, visit: impl FnMut(usize)) {
        if self.interrupter.allows_expansion() {
            self.reversed[node].iter().copied().for_each(visit);
        }
    }
}

impl Heuristic for Graph {
    fn lower_bound(&self, &node: &usize) -> u32 {
        self.estimates[node]
    }
}

impl Packed for Graph {
    type Key = u16;

    fn pack(&self, &node: &usize) -> u16 {
        !(node as u16)
    }

    fn unpack(&self, key: u16) -> usize {
        usize::from(!key)
    }
}

impl Dense for Graph {
    fn rank_count(&self) -> usize {
        self.edges.len()
    }

    fn rank(&self, key: u16) -> usize {
        self.unpack(key)
    }
}

/// This holds for a graph made by [`Graph::doubled`].
impl Symmetric for Graph {
    fn canonical(&self, node: usize) -> usize {
        node % (self.edges.len() / 2)
    }
}

impl Graph {
    /// Two copies of the graph, with some edges crossing between them. Swapping the copies is a
    /// symmetry, and reducing by it gives this graph back.
    pub fn doubled(&self) -> Self {
        let len = self.edges.len();
        let edges = |node: usize| {
            let target = |&to: &usize| to + (node / len + node % len + to) % 2 * len;
            self.edges[node % len].iter().map(target).collect()
        };
        Self {
            goals: self.goals.iter().flat_map(|&goal| [goal, goal + len]).collect(),
            estimates: self.estimates.repeat(2),
            interrupter: Arc::clone(&self.interrupter),
            ..Self::new((0..2 * len).map(edges).collect())
        }
    }
}

impl Incremental for Graph {
    type Cursor = usize;

    fn legal(&self, &node: &usize) -> u32 {
        if self.interrupter.allows_expansion() { (1 << self.edges[node].len()) - 1 } else { 0 }
    }

    fn make(&self, node: &mut usize, edge: u8) {
        *node = self.edges[*node][usize::from(edge)];
    }

    fn bound(&self, node: &mut usize) -> u32 {
        self.estimates[*node]
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }
}

pub const SEGMENT_LEN: usize = 100;

/// Every segment is linked to every other.
impl Segmented for Graph {
    /// The segments that the edges go from and to.
    type Link = (usize, usize);

    fn segments(&self) -> usize {
        self.edges.len().div_ceil(SEGMENT_LEN)
    }

    fn segment_len(&self) -> usize {
        SEGMENT_LEN
    }

    fn links(&self, segment: usize, mut visit: impl FnMut(usize, Self::Link)) {
        (0..self.segments()).for_each(|source| visit(source, (source, segment)));
    }

    fn carry(&self, (source, target): Self::Link, from: Members, to: &mut Bitmap) {
        from.each(|offset| {
            self.moves(&(source * SEGMENT_LEN + offset), |_, next| {
                if next / SEGMENT_LEN == target {
                    to.insert(next % SEGMENT_LEN);
                }
            });
        });
    }
}
