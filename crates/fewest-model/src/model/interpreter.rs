//! The plain interpreter. It defines what a model means, and everything faster is tested against it.

use super::expr::{Expr, Node};
use super::moves::Move;
use super::operator::{MAX_SHIFT, Operator};
use super::{Model, Role};
use crate::error::{Error, quoted};

/// The most that one move may cost.
pub(crate) const MAX_COST: i64 = 1_000_000_000;

/// Why an expression or a move cannot be evaluated.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    Index { symbol: usize, index: i64 },
    Domain { variable: usize, value: i64 },
    TwoValues { variable: usize, values: [i64; 2] },
    Operand(Operator, i64),
    Cost(i64),
}

/// A model, together with the values of its parameters.
#[derive(Clone, Copy)]
pub(crate) struct Interpreter<'a> {
    pub model: &'a Model,
    pub parameters: &'a [i64],
}

impl Interpreter<'_> {
    /// The value of `expr`, where `read` gives the value of each place of the state.
    pub fn evaluate<Stop: From<Fault>>(
        self,
        expr: &Expr,
        read: &impl Fn(usize) -> Result<i64, Stop>,
    ) -> Result<i64, Stop> {
        match expr.node() {
            &Node::Number(value) => Ok(value),
            &Node::Read { symbol, .. } => {
                let place = self.place(expr, read)?;
                match self.model.symbols[symbol].role {
                    Role::Variable => read(place),
                    Role::Constant => Ok(self.model.constants[place]),
                    Role::Parameter => Ok(self.parameters[place]),
                }
            }
            &Node::Chain(operator, ref operands) => {
                let mut left = self.evaluate(&operands[0], read)?;
                for operand in &operands[1..] {
                    match operator {
                        Operator::And if left == 0 => return Ok(0),
                        Operator::Or if left != 0 => return Ok(1),
                        _ => {}
                    }
                    let right = self.evaluate(operand, read)?;
                    left = operator.apply(left, right).ok_or(Fault::Operand(operator, right))?;
                }
                Ok(left)
            }
            Node::Choice([condition, then, otherwise]) => {
                let holds = self.evaluate(condition, read)? != 0;
                self.evaluate(if holds { then } else { otherwise }, read)
            }
        }
    }

    /// The place that a [`Node::Read`] refers to, among the values that have its symbol's role.
    #[inline]
    pub fn place<Stop: From<Fault>>(
        self,
        target: &Expr,
        read: &impl Fn(usize) -> Result<i64, Stop>,
    ) -> Result<usize, Stop> {
        let &Node::Read { symbol, ref index } = target.node() else {
            unreachable!("the targets of a model have been checked");
        };
        let index = match index {
            Some(index) => self.evaluate(index, read)?,
            None => 0,
        };
        let declared = &self.model.symbols[symbol];
        match usize::try_from(index) {
            Ok(index) if index < declared.len => Ok(declared.offset + index),
            _ => Err(Fault::Index { symbol, index }.into()),
        }
    }

    /// If `step` is legal in `state`, this fills `changes` with the new value of each variable that
    /// it sets, and returns its cost.
    pub fn try_move(
        self,
        step: &Move,
        state: &[i64],
        changes: &mut Vec<(usize, i64)>,
    ) -> Result<Option<u32>, Error> {
        let failure =
            |fault| self.failure(&format!("the move {}", quoted(&step.name)), state, fault);
        self.changes_of(step, state, changes).map_err(failure)
    }

    fn changes_of(
        self,
        step: &Move,
        state: &[i64],
        changes: &mut Vec<(usize, i64)>,
    ) -> Result<Option<u32>, Fault> {
        let read = |variable: usize| Ok::<_, Fault>(state[variable]);
        if self.evaluate(&step.guard, &read)? == 0 {
            return Ok(None);
        }
        changes.clear();
        for effect in &step.effects {
            let variable = self.place(&effect.target, &read)?;
            let value = self.evaluate(&effect.value, &read)?;
            if !self.model.symbol_of(variable).contains(value) {
                return Err(Fault::Domain { variable, value });
            }
            if let Some(&(_, other)) = changes.iter().find(|it| it.0 == variable && it.1 != value) {
                return Err(Fault::TwoValues { variable, values: [other, value] });
            }
            changes.push((variable, value));
        }
        match self.evaluate(&step.cost, &read)? {
            cost @ 0..=MAX_COST => Ok(u32::try_from(cost).ok()),
            cost => Err(Fault::Cost(cost)),
        }
    }

    /// The value of the goal's condition or of the heuristic, which `part` names for a message.
    pub fn value(self, part: &str, expr: &Expr, state: &[i64]) -> Result<i64, Error> {
        let value = self.evaluate(expr, &|variable| Ok(state[variable]));
        value.map_err(|fault| self.failure(part, state, fault))
    }

    #[cold]
    fn failure(self, part: &str, state: &[i64], fault: Fault) -> Error {
        let (part, state) = (part.into(), self.model.describe(state));
        Error::Evaluation { part, state, cause: self.model.explain(fault) }
    }
}

impl Model {
    pub(crate) fn explain(&self, fault: Fault) -> String {
        let name_of = |variable| {
            let symbol = self.symbol_of(variable);
            symbol.element_name(variable - symbol.offset)
        };
        match fault {
            Fault::Index { symbol, index } => {
                let (name, last) = (&self.symbols[symbol].name, self.symbols[symbol].len - 1);
                format!("the index of `{name}` is {index}, outside 0 to {last}")
            }
            Fault::Domain { variable, value } => {
                let (name, symbol) = (name_of(variable), self.symbol_of(variable));
                format!("`{name}` would be {value}, outside {} to {}", symbol.min, symbol.max)
            }
            Fault::TwoValues { variable, values: [first, second] } => {
                format!("`{}` would be both {first} and {second}", name_of(variable))
            }
            Fault::Operand(Operator::Divide | Operator::Remainder, _) => {
                "it divides by zero".into()
            }
            Fault::Operand(_, places) => format!("it shifts by {places}, outside 0 to {MAX_SHIFT}"),
            Fault::Cost(cost) => format!("the cost is {cost}, outside 0 to {MAX_COST}"),
        }
    }
}
