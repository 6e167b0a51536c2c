//! A dense rank for pieces of one kind that are permuted, such as pancakes or sliding tiles.
//!
//! A few pieces that the rules treat alike are called *free*. The segment says all about a state but
//! which free piece is which, and the offset is the order of those pieces in the places that they
//! fill. A rule permutes these places in the same way for every offset of a segment.

use std::collections::BTreeMap;
use std::sync::Arc;

use fewest::census::{Bitmap, Members, Permutation, Segmented};
use fewest::{Budget, Reason};
use indexmap::IndexSet;

use super::projection::{Projection, arrangements};
use super::ranking::{MAX_RANKS, MAX_TRANSITIONS};
use super::system::TransitionSystem;
use crate::analysis::counts::FactClasses;
use crate::analysis::rule::{BLOCKED, Codes, RuleSet, Transfer};

/// The numbers of free pieces to try. The orders of seven make a segment of the best size.
const FREE_COUNTS: [usize; 6] = [7, 8, 6, 5, 4, 3];
/// The tables may have an entry for each so many ranks. More would take longer than they save.
const RANKS_PER_TABLE_ENTRY: usize = 8;

/// The ranks of the states that one start leads to, where every move can be undone. The start has
/// rank 0.
pub(crate) struct PermutationRanking {
    segments: TransitionSystem,
    /// For each free piece, the variable and the code of each of its facts.
    pieces: Vec<BTreeMap<usize, u16>>,
    /// For each legal transition, the index of the table that undoes it.
    table_of: Vec<u32>,
    tables: Vec<Permutation>,
}

impl PermutationRanking {
    /// There is no result if too few pieces are alike, or if the tables would be too large.
    pub fn find(rules: &RuleSet, start: &[u16], budget: &Budget) -> Result<Option<Self>, Reason> {
        let classes = FactClasses::new(rules);
        let max_ranks = count_arrangements(rules, &classes, start);
        if max_ranks > MAX_RANKS as f64 {
            return Ok(None);
        }
        let max_segments = MAX_TRANSITIONS / rules.rules.len().max(1);
        let alike = most_pieces_alike(rules, &classes, start);
        for count in FREE_COUNTS.into_iter().filter(|&count| count <= alike.len()) {
            if max_ranks / factorial(count) as f64 > max_segments as f64 {
                continue;
            }
            let facts_of = |&class: &usize| {
                let facts = classes.members[class].iter().map(|&fact| rules.split_fact(fact));
                facts.map(|(variable, code)| (variable, code as u16)).collect()
            };
            let pieces: Vec<_> = alike[..count].iter().map(facts_of).collect();
            let projection = Arc::new(without_identities(rules, &pieces));
            let segments = TransitionSystem::of_projection(
                projection,
                rules,
                start,
                &[],
                max_segments,
                budget,
            )?;
            if let Some(ranking) = segments.and_then(|it| Self::tabulate(rules, it, pieces)) {
                return Ok(Some(ranking));
            }
        }
        Ok(None)
    }

    fn tabulate(
        rules: &RuleSet,
        segments: TransitionSystem,
        pieces: Vec<BTreeMap<usize, u16>>,
    ) -> Option<Self> {
        let max_tables =
            (segments.len() / RANKS_PER_TABLE_ENTRY).min(MAX_TRANSITIONS / factorial(pieces.len()));
        let mut place_maps = IndexSet::<Vec<u8>, foldhash::fast::FixedState>::default();
        let mut table_of = vec![0; segments.successors.len()];
        for segment in 0..segments.len() {
            let places = free_places(&segments, segment);
            for index in segments.legal.rules(segment) {
                let moved_to =
                    |&place: &usize| rules.rules[index].reading(place).map_or(place, |it| it.to);
                let moved: Vec<_> = places.iter().map(moved_to).collect();
                let rank_of =
                    |place: &usize| moved.iter().filter(|&other| other < place).count() as u8;
                let (table, _) = place_maps.insert_full(moved.iter().map(rank_of).collect());
                table_of[segment * segments.rule_count + index] = table as u32;
            }
            if place_maps.len() > max_tables {
                return None;
            }
        }
        let tables = undoing_tables(place_maps.iter(), pieces.len())?;
        Some(Self { segments, pieces, table_of, tables })
    }

    /// The state that has a rank.
    pub fn state(&self, rank: u64) -> Codes {
        let width = self.segment_len() as u64;
        let (segment, offset) = ((rank / width) as usize, (rank % width) as usize);
        let (_, codes) = self.segments.abstract_states(segment)[0];
        let mut state: Codes = codes.iter().map(|code| code.saturating_sub(1)).collect();
        let order = nth_order(offset, self.pieces.len());
        for (place, piece) in free_places(&self.segments, segment).into_iter().zip(order) {
            state[place] = self.pieces[usize::from(piece)][&place];
        }
        state
    }
}

impl Segmented for PermutationRanking {
    /// The index of a table.
    type Link = u32;

    fn segments(&self) -> usize {
        self.segments.len()
    }

    fn segment_len(&self) -> usize {
        factorial(self.pieces.len())
    }

    fn links(&self, segment: usize, mut visit: impl FnMut(usize, u32)) {
        for rule in self.segments.legal.rules(segment) {
            let table = self.table_of[segment * self.segments.rule_count + rule];
            visit(self.segments.successor(segment, rule) as usize, table);
        }
    }

    fn carry(&self, table: u32, from: Members, to: &mut Bitmap) {
        to.add_permuted(from, &self.tables[table as usize]);
    }
}

/// For each way of moving `len` places, the permutation of the offsets that undoes it.
fn undoing_tables<'a>(
    place_maps: impl Iterator<Item = &'a Vec<u8>>,
    len: usize,
) -> Option<Vec<Permutation>> {
    let orders: Vec<_> = (0..factorial(len)).map(|rank| nth_order(rank, len)).collect();
    let mut tables = Vec::new();
    for place_map in place_maps {
        let before =
            |after: &Vec<u8>| rank_of_order(place_map.iter().map(|&to| after[usize::from(to)]));
        tables.push(Permutation::new(orders.iter().map(before).collect())?);
    }
    Some(tables)
}

/// An upper bound on the number of states that have the same pieces as `start`.
fn count_arrangements(rules: &RuleSet, classes: &FactClasses, start: &[u16]) -> f64 {
    let mut filled = BTreeMap::<Vec<usize>, usize>::new();
    let mut product = 1.0;
    for (class, count) in classes.counts(rules, start).into_iter().enumerate() {
        let variables = classes.variables(rules, class);
        let (places, ways) =
            (variables.len(), classes.members[class].len().div_ceil(variables.len()));
        let filled = filled.entry(variables).or_default();
        product *= arrangements(places - *filled, count, ways as u16);
        *filled += count;
    }
    product
}

/// The largest set of pieces that have no orientation, go to the same places, and are blocked by the
/// same conditions. They are in the order of their places in `start`.
fn most_pieces_alike(rules: &RuleSet, classes: &FactClasses, start: &[u16]) -> Vec<usize> {
    let counts = classes.counts(rules, start);
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for class in rules.facts_in(start).map(|fact| classes.class_of[fact]) {
        let variables = classes.variables(rules, class);
        if counts[class] != 1 || classes.members[class].len() != variables.len() {
            continue;
        }
        let is_blocked = |transfer: &Transfer| {
            let fact = classes.members[class][variables.binary_search(&transfer.from).ok()?];
            Some(transfer.map[rules.split_fact(fact).1] == BLOCKED)
        };
        let blocks: Vec<_> =
            rules.rules.iter().flat_map(|it| &it.transfers).map(is_blocked).collect();
        groups.entry((variables, blocks)).or_default().push(class);
    }
    groups.into_values().max_by_key(Vec::len).unwrap_or_default()
}

/// The projection that gives the facts of `pieces` the code 0, and adds one to every other code.
fn without_identities(rules: &RuleSet, pieces: &[BTreeMap<usize, u16>]) -> Projection {
    let mut codes: Vec<Vec<_>> =
        rules.variables().map(|it| (1..=rules.size(it) as u16).collect()).collect();
    for (&variable, &code) in pieces.iter().flatten() {
        codes[variable][usize::from(code)] = 0;
    }
    // The other fields serve only to choose patterns.
    Projection { codes, kind: 0, is_orientation: false, max_states: f64::INFINITY }
}

/// The variables that hold free pieces in a segment, in rising order.
fn free_places(segments: &TransitionSystem, segment: usize) -> Vec<usize> {
    let (_, codes) = segments.abstract_states(segment)[0];
    (0..codes.len()).filter(|&variable| codes[variable] == 0).collect()
}

fn factorial(n: usize) -> usize {
    (1..=n).product()
}

/// The position of an order of the numbers below its length, among all such in lexicographic order.
fn rank_of_order(order: impl ExactSizeIterator<Item = u8>) -> u16 {
    let mut unused = (1_u16 << order.len()) - 1;
    let mut rank = 0;
    for number in order {
        rank = rank * unused.count_ones() + (unused & ((1 << number) - 1)).count_ones();
        unused ^= 1 << number;
    }
    rank as u16
}

/// The inverse of [`rank_of_order`].
fn nth_order(mut rank: usize, len: usize) -> Vec<u8> {
    let mut order: Vec<_> = (0..len as u8).collect();
    for place in 0..len {
        let orders_of_rest = factorial(len - 1 - place);
        order[place..=place + rank / orders_of_rest].rotate_right(1);
        rank %= orders_of_rest;
    }
    order
}
