//! Graphs whose edges have costs, and the naive searches that referee them.

use std::collections::BTreeSet;

use fewest::{CostHeuristic, Dense, Packed, Puzzle, Reversible, Symmetric, Weighted};

use crate::graph::Graph;

/// A graph with a cost for each edge. The costs are narrow, so that their sums can overflow.
#[derive(Clone, Debug)]
pub struct Priced {
    pub graph: Graph,
    costs: Vec<Vec<u16>>,
    estimates: Vec<u16>,
}

impl Priced {
    /// Gives each edge an arbitrary cost below `limit`, and each node an arbitrary part of its true
    /// distance from the goals, which makes a heuristic that is admissible but not consistent.
    pub fn new(graph: &Graph, limit: u16) -> Self {
        let cost = |from: usize, edge: usize| {
            (((from * 7 + edge + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as u16
                % limit
        };
        let costs = graph.edges.iter().enumerate();
        let costs = costs.map(|(from, out)| (0..out.len()).map(|edge| cost(from, edge)).collect());
        let mut priced =
            Self { graph: graph.clone(), costs: costs.collect(), estimates: Vec::new() };
        let estimate = |(node, distance): (u64, Option<u64>)| match distance {
            Some(distance) => (distance * (node % 3) / 2).min(u64::from(u16::MAX) - 1) as u16,
            None => [0, node as u16 % 20, u16::MAX][node as usize % 3],
        };
        priced.estimates = (0..).zip(priced.naive_to_goals()).map(estimate).collect();
        priced
    }

    /// Two copies, as in [`Graph::doubled`].
    pub fn doubled(&self) -> Self {
        let costs = [&self.costs[..], &self.costs[..]].concat();
        Self { graph: self.graph.doubled(), costs, estimates: self.estimates.repeat(2) }
    }

    pub fn edges_from(&self, node: usize) -> impl Iterator<Item = (usize, u64)> {
        let edges = self.graph.edges[node].iter().zip(&self.costs[node]);
        edges.map(|(&next, &cost)| (next, cost.into()))
    }

    fn edges(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        (0..self.costs.len())
            .flat_map(|from| self.edges_from(from).map(move |(to, cost)| (from, to, cost)))
    }

    /// The Bellman-Ford algorithm, which uses nothing of the engine.
    fn relax(&self, edges: &[(usize, usize, u64)], roots: &[usize]) -> Vec<Option<u64>> {
        let mut distances = vec![None; self.costs.len()];
        for &root in roots {
            distances[root] = Some(0);
        }
        let mut before = Vec::new();
        while distances != before {
            before.clone_from(&distances);
            for &(from, to, cost) in edges {
                if let Some(distance) = distances[from]
                    && distances[to].is_none_or(|known| distance + cost < known)
                {
                    distances[to] = Some(distance + cost);
                }
            }
        }
        distances
    }

    pub fn naive_from(&self, starts: &[usize]) -> Vec<Option<u64>> {
        self.relax(&self.edges().collect::<Vec<_>>(), starts)
    }

    pub fn naive_to_goals(&self) -> Vec<Option<u64>> {
        let reversed: Vec<_> = self.edges().map(|(from, to, cost)| (to, from, cost)).collect();
        self.relax(&reversed, &self.graph.goals)
    }

    pub fn naive_cost(&self, starts: &[usize]) -> Option<u64> {
        let distances = self.naive_from(starts);
        self.graph.goals.iter().filter_map(|&goal| distances[goal]).min()
    }

    /// The nodes that some cheapest walk passes through before it first reaches a goal.
    pub fn naive_on_solutions(&self, starts: &[usize]) -> BTreeSet<usize> {
        let edges: Vec<_> =
            self.edges().filter(|edge| !self.graph.goals.contains(&edge.0)).collect();
        let (ahead, behind) = (self.relax(&edges, starts), self.naive_to_goals());
        let least = self.naive_cost(starts);
        let through = |node: usize| Some(ahead[node]? + behind[node]?);
        (0..self.costs.len()).filter(|&node| least.is_some() && through(node) == least).collect()
    }

    /// Up to `most` of the cheapest paths that repeat no node, in the order of their moves.
    pub fn naive_solutions(&self, starts: &[usize], most: usize) -> Vec<Vec<usize>> {
        let (least, behind) = (self.naive_cost(starts), self.naive_to_goals());
        let starts =
            starts.iter().rev().filter(|&&start| least.is_some() && behind[start] == least);
        let mut stack: Vec<_> = starts.map(|&start| vec![start]).collect();
        let mut solutions = Vec::new();
        while let Some(path) = stack.pop().filter(|_| solutions.len() < most) {
            let last = path[path.len() - 1];
            if !self.graph.goals.contains(&last) {
                let edges: Vec<_> = self.edges_from(last).collect();
                for (next, cost) in edges.into_iter().rev() {
                    if behind[next].map(|left| left + cost) == behind[last] && !path.contains(&next)
                    {
                        stack.push([&path[..], &[next]].concat());
                    }
                }
            } else if !solutions.contains(&path) {
                solutions.push(path);
            }
        }
        solutions
    }

    /// The cost of `path`, by the cheapest edge between each pair of its nodes.
    pub fn cost_of(&self, path: &[usize]) -> u64 {
        let least = |&[from, to]: &[usize; 2]| {
            self.edges_from(from).filter(|edge| edge.0 == to).map(|edge| edge.1).min().unwrap()
        };
        path.array_windows().map(least).sum()
    }
}

impl Puzzle for Priced {
    type State = usize;
    type Move = u8;

    fn moves(&self, node: &usize, visit: impl FnMut(u8, usize)) {
        self.graph.moves(node, visit);
    }
}

impl Weighted for Priced {
    type Cost = u16;

    fn cost(&self, &from: &usize, &edge: &u8, _: &usize) -> u16 {
        self.costs[from][usize::from(edge)]
    }
}

impl CostHeuristic for Priced {
    fn cost_bound(&self, &node: &usize) -> u16 {
        self.estimates[node]
    }
}

impl Reversible for Priced {
    fn predecessors(&self, node: &usize, visit: impl FnMut(usize)) {
        self.graph.predecessors(node, visit);
    }
}

impl Packed for Priced {
    type Key = u16;

    fn pack(&self, node: &usize) -> u16 {
        self.graph.pack(node)
    }

    fn unpack(&self, key: u16) -> usize {
        self.graph.unpack(key)
    }
}

impl Dense for Priced {
    fn rank_count(&self) -> usize {
        self.graph.rank_count()
    }

    fn rank(&self, key: u16) -> usize {
        self.graph.rank(key)
    }
}

impl Symmetric for Priced {
    fn canonical(&self, node: usize) -> usize {
        self.graph.canonical(node)
    }
}
