//! Where a search of the whole space begins, and the inverse moves that it needs if that is at the goals.

use fewest::{Reason, Reservation};

use super::Query;
use super::options::Analysis;
use crate::analysis::goal::GoalPattern;
use crate::analysis::grounding::ground_moves;
use crate::analysis::rule::RuleSet;
use crate::compile::layout::Key;
use crate::compile::program::Program;
use crate::error::Error;

/// Where a census or a distance map begins.
#[derive(Clone, Copy)]
pub(super) enum Roots<'a> {
    Start(&'a [i64]),
    Goals(&'a [GoalPattern]),
}

/// What a search backward from the goals is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Census,
    DistanceMap,
}

/// All that it takes to search backward from the goals with no start.
pub(super) struct Backward {
    /// The rules as they go forward.
    pub rules: RuleSet,
    pub goals: Vec<GoalPattern>,
    /// The inverse moves.
    pub program: Program,
}

impl Query<'_> {
    /// Inverts the moves.
    pub(super) fn backward_from_goals(&self, purpose: Purpose) -> Result<Backward, Error> {
        // A map may be asked about any state, including one that breaks the assumptions of the moves.
        let (name, trusts_assumptions) = match purpose {
            Purpose::Census => ("a census", true),
            Purpose::DistanceMap => ("a distance map", false),
        };
        let refuse =
            |why: &str| Error::Invalid(format!("{name} cannot go backward from the goals: {why}"));
        if !self.uses(Analysis::InverseMoves) {
            return Err(refuse("inverse moves are turned off"));
        }
        let rules =
            ground_moves(self.interpreter(), trusts_assumptions).map_err(|why| refuse(&why))?;
        let goals =
            self.goal_patterns(&rules).map_err(|why| refuse(&format!("at the goal, {why}")))?;
        let program =
            self.inverse_program(&rules).ok_or_else(|| refuse("the inverse moves are too many"))?;
        self.explain(|| format!("inverse moves: the moves come to {} rules", rules.rules.len()));
        Ok(Backward { rules, goals, program })
    }
}

/// The keys of the roots, whose memory is counted in `reservation`.
pub(super) fn root_keys<const WORDS: usize>(
    query: &Query,
    roots: Roots,
    reservation: &mut Reservation,
) -> Result<Vec<Key<WORDS>>, Reason> {
    let layout = &query.solver.program.layout;
    let goals = match roots {
        Roots::Start(start) => return Ok(vec![layout.pack(start)]),
        Roots::Goals(goals) => goals,
    };
    let count = goals.iter().map(GoalPattern::state_count).fold(0, u64::saturating_add);
    let count = usize::try_from(count).map_err(|_| Reason::Memory)?;
    reservation.grow_to(
        count
            .checked_mul(size_of::<Key<WORDS>>())
            .filter(|&it| it < 1 << 46)
            .ok_or(Reason::Memory)?,
    )?;
    let (mut keys, mut meter) = (Vec::with_capacity(count), query.budget.meter());
    for goal in goals {
        for index in 0..goal.state_count() {
            meter.tick(1)?;
            keys.push(layout.pack_codes(&goal.nth_state(index)));
        }
    }
    Ok(keys)
}
