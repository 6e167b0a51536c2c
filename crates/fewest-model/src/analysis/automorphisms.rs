//! Automorphisms of a coloured hypergraph, by individualisation and refinement (McKay 1981).

use std::collections::{HashMap, HashSet};

/// The most times that an edge may be visited in one search.
const MAX_WORK: usize = 12_000_000;

/// Vertices that have colours, and edges that each join three vertices in order.
pub(super) struct Graph {
    pub colours: Vec<u64>,
    pub edges: Vec<[u32; 3]>,
}

/// A colouring that refining would not change.
struct Colouring {
    colours: Vec<u64>,
    /// A hash of the colours that does not depend on the order of the vertices.
    trace: u64,
    /// The colour of the largest class that has several vertices, if one has.
    cell: Option<u64>,
}

/// A depth-first search for leaves that match the first one.
struct LeafSearch<'a> {
    graph: &'a Graph,
    edges: HashSet<[u32; 3], foldhash::fast::FixedState>,
    /// The trace at each depth of the first path, and the colours at its end.
    traces: Vec<u64>,
    first_leaf: Option<Vec<u64>>,
    found: Vec<Vec<u32>>,
    most: usize,
    work: usize,
}

impl Graph {
    /// Up to `most` automorphisms other than the identity, each as the image of every vertex. The
    /// search is cut short in a large graph, but each result has been checked against every edge.
    pub fn automorphisms(&self, most: usize) -> Vec<Vec<u32>> {
        let edges = self.edges.iter().copied().collect();
        let mut search = LeafSearch {
            graph: self,
            edges,
            traces: Vec::new(),
            first_leaf: None,
            found: Vec::new(),
            most,
            work: 0,
        };
        search.descend(self.colours.clone(), 0);
        search.found
    }
}

impl LeafSearch<'_> {
    fn descend(&mut self, colours: Vec<u64>, depth: usize) {
        const MAX_DEPTH: usize = 200;
        let Colouring { colours, trace, cell } = self.refine(colours);
        if self.first_leaf.is_none() && depth == self.traces.len() {
            self.traces.push(trace);
        } else if self.traces.get(depth) != Some(&trace) {
            return;
        }
        let Some(cell) = cell else { return self.visit_leaf(colours) };
        for vertex in (0..colours.len()).filter(|&vertex| colours[vertex] == cell) {
            if self.found.len() >= self.most || self.work > MAX_WORK || depth > MAX_DEPTH {
                return;
            }
            let mut individualised = colours.clone();
            individualised[vertex] = mix(cell, 1);
            self.descend(individualised, depth + 1);
        }
    }

    /// Gives each vertex a colour that depends on those of its neighbours, until no class splits.
    fn refine(&mut self, mut colours: Vec<u64>) -> Colouring {
        let mut classes = 0;
        loop {
            let mut next: Vec<_> = colours.iter().map(|&colour| mix(colour, 2)).collect();
            for edge in &self.graph.edges {
                let [a, b, c] = edge.map(|vertex| vertex as usize);
                let whole =
                    mix(mix(colours[a], colours[b].rotate_left(21)), colours[c].rotate_left(42));
                next[a] = next[a].wrapping_add(whole);
                next[b] = next[b].wrapping_add(whole.rotate_left(21));
                next[c] = next[c].wrapping_add(whole.rotate_left(42));
            }
            self.work += self.graph.edges.len() + 4 * colours.len();
            colours = next;
            let mut sorted = colours.clone();
            sorted.sort_unstable();
            let cells = || sorted.chunk_by(|a, b| a == b);
            if cells().count() <= classes || self.work > MAX_WORK {
                let cell = cells().filter(|cell| cell.len() > 1).max_by_key(|cell| cell.len());
                let trace = sorted.iter().fold(0, |hash, &colour| mix(hash, colour));
                return Colouring { colours, trace, cell: cell.map(|cell| cell[0]) };
            }
            classes = cells().count();
        }
    }

    /// Every vertex has a colour of its own here, which pairs it with one of the first leaf.
    fn visit_leaf(&mut self, colours: Vec<u64>) {
        let Some(first_leaf) = &self.first_leaf else {
            self.first_leaf = Some(colours);
            return;
        };
        let vertex_of: HashMap<_, _> = colours.into_iter().zip(0..).collect();
        let images: Option<Vec<u32>> =
            first_leaf.iter().map(|it| vertex_of.get(it).copied()).collect();
        self.found.extend(images.filter(|images| self.is_automorphism(images)));
    }

    fn is_automorphism(&self, images: &[u32]) -> bool {
        let Graph { colours, edges } = self.graph;
        images.iter().zip(colours).all(|(&image, &colour)| colours[image as usize] == colour)
            && edges.iter().all(|edge| self.edges.contains(&edge.map(|it| images[it as usize])))
    }
}

fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}
