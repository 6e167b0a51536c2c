//! The Schreier–Sims algorithm, in the form of Knuth (1991): a chain of stabilisers of a permutation
//! group, which tells whether some element takes one list of points to another.

use fewest::{Meter, Reason};

/// The image of each point.
pub(super) type Permutation = Vec<u16>;

/// The most points that may be mapped in building a chain, which takes about a fifth of a second.
const MAX_WORK: usize = 300_000_000;

/// The permutation that does `first` and then `second`.
pub(super) fn compose(first: &[u16], second: &[u16]) -> Permutation {
    first.iter().map(|&point| second[usize::from(point)]).collect()
}

pub(super) fn invert(permutation: &[u16]) -> Permutation {
    let mut inverse = vec![0; permutation.len()];
    for (point, &image) in (0..).zip(permutation) {
        inverse[usize::from(image)] = point;
    }
    inverse
}

/// The subgroup that fixes the base points of all the earlier levels.
struct Level {
    base_point: usize,
    generators: Vec<Permutation>,
    /// For each point of the base point's orbit, an element that takes the base point there, and the
    /// inverse of that element.
    transversal: Vec<Option<(Permutation, Permutation)>>,
}

/// A group, as a chain of stabilisers.
pub(super) struct StabiliserChain {
    levels: Vec<Level>,
    degree: usize,
    work: usize,
}

impl StabiliserChain {
    /// The trivial group on `degree` points, with a base that begins with `base`.
    pub fn new(degree: usize, base: &[usize]) -> Self {
        let mut chain = Self { levels: Vec::new(), degree, work: 0 };
        for &point in base {
            chain.add_level(point);
        }
        chain
    }

    /// Adds a generator. If this fails, the chain must not be used.
    pub fn add(&mut self, generator: Permutation, meter: &mut Meter) -> Result<(), Reason> {
        self.add_at(0, generator, meter)
    }

    /// Whether an element takes the first points of the base to `points`.
    pub fn reaches(&self, mut points: Vec<u16>) -> bool {
        for (depth, level) in self.levels[..points.len()].iter().enumerate() {
            let Some((_, inverse)) = &level.transversal[usize::from(points[depth])] else {
                return false;
            };
            points = compose(&points, inverse);
        }
        true
    }

    /// The number of lists that the first `len` points of the base can be taken to.
    pub fn orbit_size(&self, len: usize) -> f64 {
        self.levels[..len].iter().map(|it| it.transversal.iter().flatten().count() as f64).product()
    }

    fn add_level(&mut self, base_point: usize) {
        let identity: Permutation = (0..self.degree as u16).collect();
        let mut transversal = vec![None; self.degree];
        transversal[base_point] = Some((identity.clone(), identity));
        self.levels.push(Level { base_point, generators: Vec::new(), transversal });
    }

    /// Whether `element` is already in the subgroup at `depth`.
    fn contains(&mut self, depth: usize, element: &[u16]) -> bool {
        let mut rest = element.to_vec();
        for level in &self.levels[depth..] {
            let image = usize::from(rest[level.base_point]);
            if image != level.base_point {
                let Some((_, inverse)) = &level.transversal[image] else { return false };
                rest = compose(&rest, inverse);
                self.work += self.degree;
            }
        }
        rest.into_iter().eq(0..self.degree as u16)
    }

    fn add_at(
        &mut self,
        depth: usize,
        generator: Permutation,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        meter.tick(0)?;
        self.work += 3 * self.degree;
        if self.work > MAX_WORK {
            return Err(Reason::States);
        } else if self.contains(depth, &generator) {
            return Ok(());
        } else if depth == self.levels.len() {
            let moved = (0..self.degree).find(|&point| usize::from(generator[point]) != point);
            self.add_level(moved.expect("the identity is in every subgroup"));
        }
        let level = &mut self.levels[depth];
        let known = level.transversal.iter().flatten();
        let mut pending: Vec<_> = known.map(|(element, _)| compose(element, &generator)).collect();
        level.generators.push(generator);
        while let Some(element) = pending.pop() {
            let level = &mut self.levels[depth];
            let image = usize::from(element[level.base_point]);
            if let Some((_, inverse)) = &level.transversal[image] {
                // This is a Schreier generator, which fixes the base point.
                let stabilising = compose(&element, inverse);
                self.add_at(depth + 1, stabilising, meter)?;
            } else {
                pending
                    .extend(level.generators.iter().map(|generator| compose(&element, generator)));
                let inverse = invert(&element);
                level.transversal[image] = Some((element, inverse));
            }
        }
        Ok(())
    }
}
