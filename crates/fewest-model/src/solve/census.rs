//! Counting the states of a model by their cost, from a start or to the goals.

use fewest::Reason;
use fewest::census::{self, Census, Counts, Segmented};

use super::backward::{Backward, Purpose, Roots, root_keys};
use super::knowledge::Unanalysed;
use super::options::Analysis;
use super::space::Space;
use super::{Query, Solver};
use crate::abstraction::permutation_ranking::PermutationRanking;
use crate::abstraction::ranking::Ranking;
use crate::analysis::rule::RuleSet;
use crate::compile::layout::with_key_width;
use crate::compile::program::Program;
use crate::error::Error;
use crate::model::instance::Instance;

/// A census has a layer for every cost, so it refuses moves that are dearer than this.
const MAX_COST: i128 = 10_000;

/// The number of states of each cost, and some of the dearest.
type StateCounts = Counts<Vec<i64>>;

/// Why there is no census.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The model or the instance is at fault.
    #[error(transparent)]
    Model(#[from] Error),
    /// The census's folder or one of its peers failed.
    #[error(transparent)]
    Failed(#[from] census::Error),
}

/// The moves that a census follows, and their rules if they have any.
#[derive(Clone, Copy)]
struct Direction<'a> {
    program: &'a Program,
    rules: Option<&'a RuleSet>,
}

impl Solver {
    /// Counts the states that the start of `instance` leads to, by the least cost of reaching them.
    ///
    /// # Errors
    /// If the instance does not fit the model, a move cannot be evaluated or may cost over 10,000,
    /// or the census fails. Reaching a limit is no error: the counts say so.
    pub fn census_from(
        &self,
        instance: &Instance,
        census: Census,
    ) -> Result<StateCounts, CensusError> {
        let query = self.query(instance, census.limits())?;
        let structure = match query.structure(&instance.start) {
            Ok((structure, _)) => Some(structure),
            Err(Unanalysed::NotApplicable) => None,
            Err(Unanalysed::Stopped(reason)) => return Ok(gave_up(reason)),
        };
        let direction =
            Direction { program: &self.program, rules: structure.as_ref().map(|it| &it.rules) };
        query.count(direction, Roots::Start(&instance.start), census)
    }

    /// Counts the states from which a goal can be reached, by the least cost of reaching one. Only
    /// the goals and the parameters of `instance` are used, so its start may be empty.
    ///
    /// # Errors
    /// As for [`census_from`](Self::census_from), and if the moves cannot be inverted.
    pub fn census_to_goals(
        &self,
        instance: &Instance,
        census: Census,
    ) -> Result<StateCounts, CensusError> {
        let query = self.goal_query(instance, census.limits())?;
        let Backward { rules, goals, program } = query.backward_from_goals(Purpose::Census)?;
        query.count(
            Direction { program: &program, rules: Some(&rules) },
            Roots::Goals(&goals),
            census,
        )
    }
}

fn gave_up(reason: Reason) -> StateCounts {
    let mut counts = Counts::default();
    counts.gave_up = Some(reason);
    counts
}

impl Query<'_> {
    fn count(
        &self,
        direction: Direction,
        roots: Roots,
        census: Census,
    ) -> Result<StateCounts, CensusError> {
        let layout = &direction.program.layout;
        let has_costs = direction.program.model.has_costs();
        let two_way_rules = direction.rules.filter(|rules| !has_costs && rules.is_two_way());
        let only_root = match roots {
            Roots::Start(start) => Some(layout.codes_of_state(start)),
            Roots::Goals([goal]) if goal.state_count() == 1 => Some(goal.nth_state(0)),
            Roots::Goals(_) => None,
        };
        if let (Some(rules), Some(root)) = (two_way_rules, only_root)
            && self.uses(Analysis::DenseRank)
        {
            if let Ok(Some(ranking)) = Ranking::find(rules, &root, &self.budget) {
                let counts = self.count_ranks(&ranking, census)?;
                return Ok(
                    counts.map(|rank| layout.state_of_codes(&ranking.state(rules, &root, rank)))
                );
            } else if let Ok(Some(ranking)) = PermutationRanking::find(rules, &root, &self.budget) {
                let counts = self.count_ranks(&ranking, census)?;
                return Ok(counts.map(|rank| layout.state_of_codes(&ranking.state(rank))));
            }
        }
        let is_two_way = two_way_rules.is_some();
        let kept = if is_two_way { "the last two layers" } else { "every layer" };
        self.explain(|| {
            format!("dense rank: none is used, so the census keeps the keys of {kept}")
        });
        with_key_width!(layout, count_keys(self, direction.program, roots, is_two_way, census))
    }

    /// Counts the states that the one with rank 0 leads to.
    fn count_ranks(
        &self,
        ranking: &impl Segmented,
        census: Census,
    ) -> Result<Counts<u64>, census::Error> {
        let (segments, len) = (ranking.segments(), ranking.segment_len());
        self.explain(|| {
            format!("dense rank: the census keeps bitmaps of {segments} × {len} ranks")
        });
        census.budget(self.budget.clone()).ranked(ranking, [0])
    }
}

fn count_keys<const WORDS: usize>(
    query: &Query,
    program: &Program,
    roots: Roots,
    is_two_way: bool,
    census: Census,
) -> Result<StateCounts, CensusError> {
    let mut space = Space::<WORDS>::new(query);
    space.forward = program;
    let mut reservation = query.budget.reservation();
    let keys = match root_keys(query, roots, &mut reservation) {
        Ok(keys) => keys,
        Err(reason) => return Ok(gave_up(reason)),
    };
    let census = census.budget(space.watch(query.budget.clone()));
    let counts = if program.model.has_costs() {
        census.weighted(&space, keys, possible_costs(program)?)
    } else if is_two_way {
        census.two_way(&space, keys)
    } else {
        census.one_way(&space, keys)
    };
    Ok(space.check(counts)??.map(|key| program.layout.unpack(&key)))
}

/// Every cost that a move may have.
fn possible_costs(program: &Program) -> Result<Vec<u32>, Error> {
    let mut is_possible = vec![false; MAX_COST.unsigned_abs() as usize + 1];
    for step in &program.model.moves {
        let (least, most) = program.model.range(&step.cost);
        if most > MAX_COST {
            return Err(Error::Invalid(format!(
                "a census takes costs up to {MAX_COST}, and a move may cost {most}"
            )));
        }
        (least.max(0)..=most).for_each(|cost| is_possible[cost.unsigned_abs() as usize] = true);
    }
    Ok((0..)
        .zip(is_possible)
        .filter(|&(_, is_possible)| is_possible)
        .map(|(cost, _)| cost)
        .collect())
}
