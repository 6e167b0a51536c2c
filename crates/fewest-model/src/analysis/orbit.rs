//! Parities and other invariants of permutations, all at once: the orbit of a state under the group
//! that the rules generate. A goal outside the start's orbit cannot be reached.
//!
//! Only the *pieces* are followed, which are the classes of facts that have one fact in each state.
//! Conditions are ignored, except those on the one piece that most rules test, such as the blank of
//! a sliding puzzle. The group is then that of the sequences that bring this piece back to where it
//! was (Wilson 1974). Ignoring conditions only makes the orbit larger, so the proof stays sound.

use fewest::{Meter, Reason};

use super::counts::FactClasses;
use super::rule::{BLOCKED, Rule, RuleSet, Transfer};
use super::schreier_sims::{Permutation, StabiliserChain, compose, invert};

const MAX_POINTS: usize = 2048;

/// The states that a start can be taken to, if most conditions are ignored.
pub(crate) struct Orbit {
    /// The classes that are pieces, and the one whose conditions are kept.
    pieces: Vec<usize>,
    blank: Option<usize>,
    /// The number of each fact that a piece can reach. These are the points that are permuted.
    point_of: Vec<Option<u16>>,
    /// For each point that the blank can reach, a permutation that takes it back to where it started.
    /// With no blank there is one, the identity.
    homeward: Vec<Option<Permutation>>,
    chain: StabiliserChain,
}

impl Orbit {
    /// The orbit of `start`. There is no result if the rules do not permute pieces.
    pub fn of(
        rules: &RuleSet,
        classes: &FactClasses,
        start: &[u16],
        meter: &mut Meter,
    ) -> Result<Option<Self>, Reason> {
        let counts = classes.counts(rules, start);
        let is_piece =
            |&class: &usize| counts[class] == 1 && classes.variables(rules, class).len() > 1;
        let pieces: Vec<_> = (0..counts.len()).filter(is_piece).collect();
        let mut point_of = vec![None; rules.fact_count()];
        let facts: Vec<_> =
            pieces.iter().flat_map(|&piece| &classes.members[piece]).copied().collect();
        if pieces.len() < 2 || facts.len() > MAX_POINTS {
            return Ok(None);
        }
        for (point, &fact) in (0..).zip(&facts) {
            point_of[fact] = Some(point);
        }
        let blank = find_blank(rules, classes, &pieces);
        let (homeward, chain) = (vec![None; facts.len()], StabiliserChain::new(0, &[]));
        let mut orbit = Self { pieces, blank, point_of, homeward, chain };
        let base = orbit.points_in(rules, classes, start).expect("each piece has one fact");
        let base_points: Vec<_> = base.iter().map(|&point| usize::from(point)).collect();
        orbit.chain = StabiliserChain::new(facts.len(), &base_points);
        let permutations: Vec<_> =
            rules.rules.iter().map(|it| orbit.permutation(rules, it)).collect();

        // A spanning tree of the blank's places gives a generator for each edge that is not in it.
        let root = orbit.place_of_blank(&base);
        orbit.homeward[root] = Some((0..facts.len() as u16).collect());
        let mut pending = vec![root];
        while let Some(place) = pending.pop() {
            let outward =
                invert(orbit.homeward[place].as_ref().expect("the place has been reached"));
            for (rule, permutation) in rules.rules.iter().zip(&permutations) {
                if blank.is_some() && !allows_blank_at(rules, classes, rule, facts[place]) {
                    continue;
                }
                let path = compose(&outward, permutation);
                let next = if blank.is_some() { usize::from(permutation[place]) } else { place };
                if let Some(homeward) = &orbit.homeward[next] {
                    match orbit.chain.add(compose(&path, homeward), meter) {
                        Err(Reason::States) => return Ok(None),
                        status => status?,
                    }
                } else {
                    orbit.homeward[next] = Some(invert(&path));
                    pending.push(next);
                }
            }
        }
        Ok(Some(orbit))
    }

    /// Whether `state` is in the orbit. If so, every state that it leads to is.
    pub fn contains(&self, rules: &RuleSet, classes: &FactClasses, state: &[u16]) -> bool {
        let Some(points) = self.points_in(rules, classes, state) else { return false };
        let homeward = self.homeward[self.place_of_blank(&points)].as_ref();
        homeward.is_some_and(|homeward| self.chain.reaches(compose(&points, homeward)))
    }

    /// The number of arrangements of the pieces that it has.
    pub fn size(&self) -> f64 {
        self.homeward.iter().flatten().count() as f64 * self.chain.orbit_size(self.pieces.len())
    }

    /// The point that each piece is at, unless some piece is missing or repeated.
    fn points_in(&self, rules: &RuleSet, classes: &FactClasses, state: &[u16]) -> Option<Vec<u16>> {
        let point_of_piece = |&piece: &usize| {
            let mut facts = rules.facts_in(state).filter(|&fact| classes.class_of[fact] == piece);
            self.point_of[facts.next().filter(|_| facts.next().is_none())?]
        };
        self.pieces.iter().map(point_of_piece).collect()
    }

    fn place_of_blank(&self, points: &[u16]) -> usize {
        let index = self.pieces.iter().position(|&piece| Some(piece) == self.blank);
        index.map_or(0, |index| usize::from(points[index]))
    }

    /// What a rule does to the points. Those at which it is not legal may be given any images that are
    /// left over. Each takes the first that belongs to the variable that it would have gone to, which
    /// makes the rule of a sliding puzzle an exchange of two cells.
    fn permutation(&self, rules: &RuleSet, rule: &Rule) -> Permutation {
        let points_of = |variable| rules.facts_of(variable).filter_map(|fact| self.point_of[fact]);
        let mut images: Permutation = (0..self.homeward.len() as u16).collect();
        let (mut spare_points, mut spare_images) = (Vec::new(), Vec::new());
        for transfer in &rule.transfers {
            let mut blocked: Vec<_> = points_of(transfer.from).collect();
            let mut unused: Vec<_> = points_of(transfer.to).collect();
            for (fact, image) in rules.fact_pairs(transfer) {
                if let (Some(point), Some(image)) = (self.point_of[fact], self.point_of[image]) {
                    images[usize::from(point)] = image;
                    blocked.retain(|&other| other != point);
                    unused.retain(|&other| other != image);
                }
            }
            let paired = blocked.len().min(unused.len());
            spare_points.extend(blocked.drain(paired..));
            spare_images.extend(unused.drain(paired..));
            blocked
                .into_iter()
                .zip(unused)
                .for_each(|(point, image)| images[usize::from(point)] = image);
        }
        for (point, image) in spare_points.into_iter().zip(spare_images) {
            images[usize::from(point)] = image;
        }
        images
    }
}

/// Whether a transfer is legal only when its variable holds the piece `class`.
fn requires(rules: &RuleSet, classes: &FactClasses, transfer: &Transfer, class: usize) -> bool {
    rules.fact_pairs(transfer).all(|(fact, _)| classes.class_of[fact] == class)
}

/// The piece that the most rules require to be in a certain place, if any does.
fn find_blank(rules: &RuleSet, classes: &FactClasses, pieces: &[usize]) -> Option<usize> {
    let transfers = || rules.rules.iter().flat_map(|rule| &rule.transfers);
    let uses = |piece| transfers().filter(|it| requires(rules, classes, it, piece)).count();
    let (most_uses, piece) = pieces.iter().map(|&piece| (uses(piece), piece)).max()?;
    (most_uses > 0).then_some(piece)
}

/// Whether `rule` may be legal in a state where the blank's one fact is `fact`.
fn allows_blank_at(rules: &RuleSet, classes: &FactClasses, rule: &Rule, fact: usize) -> bool {
    let (variable, code) = rules.split_fact(fact);
    rule.transfers.iter().all(|transfer| {
        if transfer.from == variable {
            transfer.map[code] != BLOCKED
        } else {
            !requires(rules, classes, transfer, classes.class_of[fact])
        }
    })
}
