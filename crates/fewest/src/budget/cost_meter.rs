//! A meter for searches that count costs rather than moves.

use super::Budget;
use super::meter::Meter;
use crate::cost::{Arithmetic, Cost};
use crate::outcome::{GaveUp, Reason};

/// A [`Meter`], together with the limit on cost and the lower bound proved so far.
pub(crate) struct CostMeter<'a, C> {
    pub work: Meter<'a>,
    max_cost: Option<C>,
    lower_bound: C,
}

impl<'a, C: Cost> CostMeter<'a, C> {
    #[inline]
    pub fn new(budget: &'a Budget, max_cost: Option<C>) -> Self {
        Self { work: budget.meter(), max_cost, lower_bound: C::ZERO }
    }

    /// The highest cost that a solution may have. A budget's limit on moves limits the cost too.
    pub fn limit(&self) -> C {
        let max_moves =
            self.work.budget().move_limit().map_or(C::MAX, |moves| C::saturate(moves.into()));
        max_moves.min(self.max_cost.unwrap_or(C::MAX))
    }

    pub fn lower_bound(&self) -> C {
        self.lower_bound
    }

    /// Records that no solution costs less than `cost`, as [`Meter::raise_bound`] does for moves.
    #[inline]
    pub fn raise_bound(&mut self, cost: C) -> Result<(), Reason> {
        if cost <= self.lower_bound {
            return Ok(());
        }
        self.work.check_cancelled()?;
        self.lower_bound = cost;
        if self.max_cost.is_some_and(|limit| cost > limit) {
            return Err(Reason::MaxCost);
        }
        self.work.raise_bound(u32::saturate(cost.widen()))
    }

    /// Concludes a search that has run out of states. That proves that there is no solution, unless
    /// the search was cancelled, or it `has_overflowed` and so left out the paths that cost too much.
    pub fn conclude_exhausted(&mut self, has_overflowed: bool) -> Result<(), Reason> {
        self.work.check_cancelled()?;
        if !has_overflowed {
            return Ok(());
        }
        self.raise_bound(C::MAX)?;
        Err(if self.max_cost.is_some() { Reason::MaxCost } else { Reason::Overflow })
    }

    pub fn gave_up(&self, reason: Reason) -> GaveUp<C> {
        GaveUp { reason: self.work.true_reason(reason), lower_bound: self.lower_bound }
    }
}
