//! The description of one move.

use super::expr::Expr;

/// A move: where it is legal, what it changes, and what it costs.
///
/// Every expression is evaluated in the state before the move, so its effects happen all at once.
///
/// ```
/// use fewest_model::{ModelBuilder, Move};
///
/// let mut model = ModelBuilder::new("sorting");
/// let (a, b) = (model.variable("a", 0..=9), model.variable("b", 0..=9));
/// model.add_move(Move::new("swap").when(a.gt(&b)).set(&a, &b).set(&b, &a).cost(&a - &b));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Move {
    pub(crate) name: String,
    pub(crate) guard: Expr,
    pub(crate) effects: Vec<Effect>,
    pub(crate) cost: Expr,
    pub(crate) assumption: Option<Expr>,
}

/// An assignment to a variable, or to an element of an array.
#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub target: Expr,
    pub value: Expr,
}

impl Move {
    /// A move that is always legal, changes nothing and costs one. Moves may share a name.
    pub fn new(name: impl Into<String>) -> Self {
        let (guard, cost) = (true.into(), 1.into());
        Self { name: name.into(), guard, effects: Vec::new(), cost, assumption: None }
    }

    /// Makes the move legal only where `condition` holds. Several conditions are tested in order,
    /// so an earlier one can keep the index of a later one in range.
    pub fn when(mut self, condition: impl Into<Expr>) -> Self {
        let is_first = self.guard.constant() == Some(1);
        self.guard = if is_first { condition.into() } else { self.guard.and(condition) };
        self
    }

    /// Gives `target`, a variable or an element of an array, a new value. A value outside its
    /// domain is an error, and so are two different values for one target.
    pub fn set(mut self, target: impl Into<Expr>, value: impl Into<Expr>) -> Self {
        self.effects.push(Effect { target: target.into(), value: value.into() });
        self
    }

    /// Sets the cost, which may be from 0 to 1,000,000,000.
    pub fn cost(mut self, cost: impl Into<Expr>) -> Self {
        self.cost = cost.into();
        self
    }

    /// Promises that `condition` holds wherever the move is made in real play. Only a census from
    /// the goals relies on this, in order to leave out states that play never reaches.
    pub fn assume(mut self, condition: impl Into<Expr>) -> Self {
        self.assumption = Some(match self.assumption {
            Some(earlier) => earlier.and(condition),
            None => condition.into(),
        });
        self
    }

    /// Every expression that is evaluated when the move is tried.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let effects = self.effects.iter().flat_map(|effect| [&effect.target, &effect.value]);
        [&self.guard, &self.cost].into_iter().chain(effects)
    }
}
