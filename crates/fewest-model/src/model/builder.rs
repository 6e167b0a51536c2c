//! Building a model, one declaration at a time.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::expr::{Array, Expr, Node};
use super::moves::Move;
use super::{Model, Role, Symbol};
use crate::error::Error;

/// Collects the parts of a [`Model`]. Mistakes are reported by [`build`](Self::build).
///
/// A name is made of letters, digits and `_`, does not begin with a digit, and is used only once.
/// An expression belongs to the builder that declared its variables. The [crate](crate) has an example.
#[derive(Clone, Debug)]
pub struct ModelBuilder(Model);

impl ModelBuilder {
    /// A model that has nothing but a name.
    pub fn new(name: impl Into<String>) -> Self {
        Self(Model { name: name.into(), ..Model::default() })
    }

    /// Declares a variable of the state.
    pub fn variable(&mut self, name: impl Into<String>, domain: RangeInclusive<i64>) -> Expr {
        let symbol = self.declare(name.into(), Role::Variable, domain, None);
        Expr::new(Node::Read { symbol, index: None })
    }

    /// Declares `len` variables that an expression can index.
    pub fn array(
        &mut self,
        name: impl Into<String>,
        len: usize,
        domain: RangeInclusive<i64>,
    ) -> Array {
        Array(self.declare(name.into(), Role::Variable, domain, Some(len)))
    }

    /// Declares a table of constants.
    pub fn table(
        &mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = i64>,
    ) -> Array {
        let values: Vec<i64> = values.into_iter().collect();
        let min = values.iter().copied().min().unwrap_or(0);
        let max = values.iter().copied().max().unwrap_or(0);
        let symbol = self.declare(name.into(), Role::Constant, min..=max, Some(values.len()));
        self.0.constants.extend(values);
        Array(symbol)
    }

    /// Declares a constant whose value each [`Instance`](crate::Instance) gives.
    pub fn parameter(&mut self, name: impl Into<String>, domain: RangeInclusive<i64>) -> Expr {
        let symbol = self.declare(name.into(), Role::Parameter, domain, None);
        Expr::new(Node::Read { symbol, index: None })
    }

    /// Declares a table whose `len` values each [`Instance`](crate::Instance) gives.
    pub fn parameter_table(
        &mut self,
        name: impl Into<String>,
        len: usize,
        domain: RangeInclusive<i64>,
    ) -> Array {
        Array(self.declare(name.into(), Role::Parameter, domain, Some(len)))
    }

    /// Adds a move.
    pub fn add_move(&mut self, step: Move) {
        self.0.moves.push(step);
    }

    /// Makes the declarations that `declare` does, and checks them at once.
    ///
    /// # Errors
    /// If [`build`](Self::build) would refuse one of them. They are then all withdrawn.
    pub fn try_declare<T>(&mut self, declare: impl FnOnce(&mut Self) -> T) -> Result<T, Error> {
        let (symbols, constants) = (self.0.symbols.len(), self.0.constants.len());
        let declared = declare(self);
        if let Err(error) = self.0.list_variables() {
            self.0.symbols.truncate(symbols);
            self.0.constants.truncate(constants);
            return Err(error);
        }
        Ok(declared)
    }

    /// Checks a move at once, and adds it.
    ///
    /// # Errors
    /// If [`build`](Self::build) would refuse the move whatever else the model has.
    pub fn try_add_move(&mut self, step: Move) -> Result<(), Error> {
        self.0.check_move(&step, &mut 0)?;
        self.add_move(step);
        Ok(())
    }

    /// Bounds on the values of an expression, which it need not reach.
    ///
    /// # Errors
    /// If [`build`](Self::build) would refuse the expression.
    pub fn bounds(&self, expr: &Expr) -> Result<RangeInclusive<i64>, Error> {
        self.0.check_lone_expression(expr)?;
        let (min, max) = self.0.range(expr);
        Ok(min as i64..=max as i64)
    }

    /// An expression as a saved model spells it.
    ///
    /// # Errors
    /// If [`build`](Self::build) would refuse the expression.
    pub fn text_of(&self, expr: &Expr) -> Result<String, Error> {
        self.0.check_lone_expression(expr)?;
        Ok(self.0.print(expr))
    }

    /// Makes every state in which `condition` holds a goal, beside any earlier goals.
    pub fn goal(&mut self, condition: impl Into<Expr>) {
        self.0.goal = Some(match self.0.goal.take() {
            Some(earlier) => Expr::any([earlier, condition.into()]),
            None => condition.into(),
        });
    }

    /// Makes one state a goal, beside any earlier goals.
    ///
    /// # Errors
    /// If `state` does not have a value in the domain of each variable declared so far.
    pub fn goal_state(&mut self, state: &[i64]) -> Result<(), Error> {
        self.0.list_variables()?;
        self.0.check_state(state, "the goal")?;
        let tests = state.iter().enumerate().map(|(at, &value)| self.0.variable(at).eq(value));
        self.goal(Expr::all(tests));
        Ok(())
    }

    /// Gives an admissible heuristic: an estimate of the cost from a state to the model's goal that
    /// is never too high. One that is too high can give a solution that is not the cheapest. An estimate of
    /// `u32::MAX` or more says that no goal can be reached.
    pub fn heuristic(&mut self, estimate: impl Into<Expr>) {
        self.0.heuristic = Some(estimate.into());
    }

    /// Checks the model.
    ///
    /// # Errors
    /// If a name or a domain is not valid, an effect assigns to something that is no variable, an
    /// expression could overflow 63 bits, or the model is past a limit of size.
    pub fn build(mut self) -> Result<Model, Error> {
        self.0.list_variables()?;
        self.0.check()?;
        let mut names = HashSet::new();
        self.0.has_shared_names = !self.0.moves.iter().all(|step| names.insert(&step.name));
        Ok(self.0)
    }

    /// A builder with the declarations of `model`, and none of its moves and goals.
    pub(crate) fn with_symbols_of(model: &Model) -> Self {
        let Model { name, symbols, constants, .. } = model;
        let (name, symbols, constants) = (name.clone(), symbols.clone(), constants.clone());
        Self(Model { name, symbols, constants, ..Model::default() })
    }

    pub(crate) fn symbols(&self) -> &[Symbol] {
        &self.0.symbols
    }

    fn declare(
        &mut self,
        name: String,
        role: Role,
        domain: RangeInclusive<i64>,
        array_len: Option<usize>,
    ) -> usize {
        let previous = self.0.symbols.iter().rfind(|symbol| symbol.role == role);
        let offset = previous.map_or(0, |symbol| symbol.offset.saturating_add(symbol.len));
        let (min, max) = domain.into_inner();
        let (is_array, len) = (array_len.is_some(), array_len.unwrap_or(1));
        self.0.symbols.push(Symbol { name, role, min, max, is_array, len, offset });
        self.0.symbols.len() - 1
    }
}

impl Model {
    /// The expression that reads one place of the state.
    pub(crate) fn variable(&self, variable: usize) -> Expr {
        let Symbol { is_array, offset, .. } = *self.symbol_of(variable);
        let index = is_array.then(|| (variable - offset).into());
        Expr::new(Node::Read { symbol: self.variables[variable], index })
    }
}
