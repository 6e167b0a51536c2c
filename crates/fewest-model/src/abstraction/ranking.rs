//! A dense rank: two coordinates that between them determine a state, and leave few pairs unused.
//! A census then needs two bits for each pair, and makes a move with one look-up. One coordinate
//! is the *segment*, which has a bitmap of its own, and the other is the *offset* within that bitmap.

use std::sync::Arc;

use fewest::census::{Bitmap, Members, Permutation, Segmented};
use fewest::{Budget, Reason};

use super::projection::{Projection, projections};
use super::system::{NONE, TransitionSystem};
use crate::analysis::counts::FactClasses;
use crate::analysis::rule::{Codes, RuleSet};

/// The most transitions that either coordinate may have.
pub(super) const MAX_TRANSITIONS: usize = 1 << 24;
/// The offsets are given at least this many states if possible, so that a segment is worth a visit.
const MIN_OFFSETS: usize = 2000;
const MAX_OFFSETS: usize = 1 << 16;
/// A layer that has fewer segments than this mostly stays in the cache.
const MIN_PREFETCHED_SEGMENTS: usize = 1 << 15;
pub(super) const MAX_RANKS: u64 = 1 << 36;

/// The ranks of the states that one start leads to, where every move can be undone. The start has
/// rank 0.
pub(crate) struct Ranking {
    segments: Arc<TransitionSystem>,
    offsets: Arc<TransitionSystem>,
    /// For each rule, the offset that its inverse takes each offset to, or [`NONE`].
    offsets_before: Vec<u32>,
    /// The same as a permutation, for each rule that is legal at every offset.
    permutations: Vec<Option<Permutation>>,
    /// The rules that depend on the segment.
    crossing_rules: Vec<usize>,
    /// For each offset, those that the other rules lead to.
    neighbours: Vec<Vec<u32>>,
}

/// A kind of move into a segment.
pub(crate) enum Link {
    /// The inverse of this rule.
    Undo(usize),
    /// Any of the rules that read and change only the offset.
    Within,
}

impl Ranking {
    /// There is no result if the states do not split into two coordinates that are small enough.
    pub fn find(rules: &RuleSet, start: &[u16], budget: &Budget) -> Result<Option<Self>, Reason> {
        let max_states = MAX_TRANSITIONS / rules.rules.len().max(1);
        let Some(mut parts) = independent_parts(rules, start, budget)? else { return Ok(None) };
        // The offsets are best made of one part that is just large enough, since small tables are fast.
        // Parts of one size stay in the order of their variables, which keeps related ones together.
        parts.sort_by_key(|part| (part.len() < MIN_OFFSETS, part.len().abs_diff(MIN_OFFSETS)));
        let Some((used, offsets)) = choose_offsets(&parts, budget)? else { return Ok(None) };
        let mut segments = Arc::clone(&parts[used]);
        for part in &parts[used + 1..] {
            let Some(merged) = TransitionSystem::product(&segments, part, max_states, budget)?
            else {
                return Ok(None);
            };
            segments = Arc::new(merged);
        }
        let ranks = offsets.len() as u64 * segments.len() as u64;
        Ok((ranks <= MAX_RANKS).then(|| Self::new(segments, offsets)))
    }

    fn new(segments: Arc<TransitionSystem>, offsets: Arc<TransitionSystem>) -> Self {
        let ignores_segment = |&rule: &usize| {
            let is_kept = |at| {
                segments.legal.contains(at, rule) && segments.successor(at, rule) as usize == at
            };
            (0..segments.len()).all(is_kept)
        };
        let (within, crossing_rules): (Vec<_>, _) =
            (0..segments.rule_count).partition(ignores_segment);
        let neighbours_of = |offset| {
            let legal = within.iter().filter(|&&rule| offsets.legal.contains(offset, rule));
            legal.map(|&rule| offsets.successor(offset, rule)).collect()
        };
        let neighbours = if within.is_empty() {
            Vec::new()
        } else {
            (0..offsets.len()).map(neighbours_of).collect()
        };
        let offsets_before = offsets.predecessors();
        let narrow = |before: &[u32]| {
            Permutation::new(
                before.iter().map(|&it| u16::try_from(it).ok()).collect::<Option<_>>()?,
            )
        };
        let permutations = offsets_before.chunks(offsets.len()).map(narrow).collect();
        Self { segments, offsets, offsets_before, permutations, crossing_rules, neighbours }
    }

    /// The state that has a rank.
    pub fn state(&self, rules: &RuleSet, start: &[u16], rank: u64) -> Codes {
        let width = self.offsets.len() as u64;
        let mut parts = self.segments.abstract_states((rank / width) as usize);
        parts.extend(self.offsets.abstract_states((rank % width) as usize));
        let code_of = |variable: usize| {
            let abstract_code =
                |part: &(&Projection, &Codes), code: usize| part.0.codes[variable][code];
            let fits = |&code: &usize| {
                parts.iter().all(|part| abstract_code(part, code) == part.1[variable])
            };
            (0..rules.size(variable)).find(fits).map_or(start[variable], |code| code as u16)
        };
        rules.variables().map(code_of).collect()
    }
}

/// The product of the first few `parts`, and their number, which leaves at least one for the segments.
///
/// Parts may be correlated, as are the variables that say which peg a disc is on. A product that is no
/// larger than the one before it has just completed such a group, and is the best place to divide.
fn choose_offsets(
    parts: &[Arc<TransitionSystem>],
    budget: &Budget,
) -> Result<Option<(usize, Arc<TransitionSystem>)>, Reason> {
    let [first, middle @ .., _] = parts else { return Ok(None) };
    let mut products = vec![Arc::clone(first)];
    for part in middle {
        let last = &products[products.len() - 1];
        let Some(merged) = TransitionSystem::product(last, part, 8 * MIN_OFFSETS, budget)? else {
            break;
        };
        let has_shrunk = merged.len() <= last.len() && merged.len() >= MIN_OFFSETS;
        products.push(Arc::new(merged));
        if has_shrunk {
            return Ok(Some((products.len(), products.swap_remove(products.len() - 1))));
        }
    }
    let index =
        products.iter().position(|it| it.len() >= MIN_OFFSETS).unwrap_or(products.len() - 1);
    Ok(Some((index + 1, products.swap_remove(index))))
}

/// A system for the positions of each kind of piece, and one for its orientations. Pieces of one kind
/// compete for places, so separating them would leave most ranks unused.
fn independent_parts(
    rules: &RuleSet,
    start: &[u16],
    budget: &Budget,
) -> Result<Option<Vec<Arc<TransitionSystem>>>, Reason> {
    let max_states = MAX_OFFSETS.min(MAX_TRANSITIONS / rules.rules.len().max(1));
    let all: Vec<_> =
        projections(rules, &FactClasses::new(rules), start).into_iter().map(Arc::new).collect();
    let kinds: Vec<_> =
        all.chunk_by(|a, b| a.kind == b.kind && a.is_orientation == b.is_orientation).collect();
    let is_exact = |it: &Arc<Projection>| {
        it.abstract_rules(rules)
            .is_some_and(|abstracted| it.is_orientation || abstracted.keeps_conditions)
    };
    if kinds.len() < 2 || !all.iter().all(is_exact) {
        return Ok(None);
    }
    let mut parts = Vec::new();
    for kind in kinds {
        let mut part: Option<Arc<TransitionSystem>> = None;
        for projection in kind.iter().cloned() {
            let mut system =
                TransitionSystem::of_projection(projection, rules, start, &[], max_states, budget)?;
            if let (Some(part), Some(new)) = (&part, system.take_if(|_| part.is_some())) {
                system = TransitionSystem::product(part, &Arc::new(new), max_states, budget)?;
            }
            let Some(system) = system else { return Ok(None) };
            part = Some(Arc::new(system));
        }
        parts.extend(part);
    }
    Ok(Some(parts))
}

impl Segmented for Ranking {
    type Link = Link;

    fn segments(&self) -> usize {
        self.segments.len()
    }

    fn segment_len(&self) -> usize {
        self.offsets.len()
    }

    fn links(&self, segment: usize, mut visit: impl FnMut(usize, Link)) {
        for &rule in
            self.crossing_rules.iter().filter(|&&rule| self.segments.legal.contains(segment, rule))
        {
            visit(self.segments.successor(segment, rule) as usize, Link::Undo(rule));
        }
        if !self.neighbours.is_empty() {
            visit(segment, Link::Within);
        }
    }

    fn needs_prefetching(&self) -> bool {
        self.segments.len() >= MIN_PREFETCHED_SEGMENTS
    }

    fn carry(&self, link: Link, from: Members, to: &mut Bitmap) {
        match link {
            Link::Undo(rule) => {
                if let Some(before) = &self.permutations[rule] {
                    return to.add_permuted(from, before);
                }
                let before =
                    &self.offsets_before[rule * self.offsets.len()..][..self.offsets.len()];
                from.each(|offset| {
                    if before[offset] != NONE {
                        to.insert(before[offset] as usize);
                    }
                });
            }
            Link::Within => from.each(|offset| {
                self.neighbours[offset].iter().for_each(|&next| to.insert(next as usize));
            }),
        }
    }
}
