//! The checks that a model passes before it is used, and its limits of size.

use std::collections::HashSet;

use super::expr::{Expr, MAX_DEPTH, Node};
use super::moves::Move;
use super::operator::Range;
use super::{Model, Role, Symbol};
use crate::error::{Error, quoted};

/// Every value, and every step of every calculation, lies within this much of zero.
const MAX_MAGNITUDE: i128 = 1 << 62;
const MAX_VARIABLES: usize = 2048;
const MAX_DOMAIN: i128 = 1 << 62;
const MAX_TABLE_ENTRIES: usize = 1 << 26;
pub(crate) const MAX_MOVES: usize = 100_000;
/// The most nodes in all of a model's expressions together.
const MAX_NODES: u64 = 10_000_000;

impl Model {
    /// Checks the declarations, and notes the symbol of each place of the state.
    pub(super) fn list_variables(&mut self) -> Result<(), Error> {
        let mut names = HashSet::new();
        self.variables.clear();
        for (index, symbol) in self.symbols.iter().enumerate() {
            let refuse = |why: &str| Err(Error::Invalid(format!("{} {why}", quoted(&symbol.name))));
            if let Some(why) = fault_of(symbol) {
                return refuse(&why);
            } else if !names.insert(&symbol.name) {
                return refuse("is declared twice");
            } else if symbol.role == Role::Variable {
                self.variables.extend(std::iter::repeat_n(index, symbol.len));
            }
        }
        Ok(())
    }

    /// Checks the moves, the goal and the heuristic.
    pub(super) fn check(&self) -> Result<(), Error> {
        if self.variables.is_empty() {
            return Err(Error::Invalid("a model needs at least one variable".into()));
        } else if self.moves.len() > MAX_MOVES {
            return Err(Error::Invalid(format!("a model may have at most {MAX_MOVES} moves")));
        }
        self.check_move_names()?;
        let mut nodes = 0;
        for step in &self.moves {
            self.check_move(step, &mut nodes)?;
        }
        for (part, expr) in [("goal", &self.goal), ("heuristic", &self.heuristic)] {
            let checked = expr.iter().try_for_each(|expr| self.check_expression(expr, &mut nodes));
            checked.map_err(|why| Error::Invalid(format!("the {part}: {why}")))?;
        }
        Ok(())
    }

    /// Checks one move, and adds the size of its expressions to `nodes`.
    pub(super) fn check_move(&self, step: &Move, nodes: &mut u64) -> Result<(), Error> {
        let refuse = |why| Error::Invalid(format!("the move {}: {why}", quoted(&step.name)));
        if step.name.trim().is_empty() || step.name.contains(char::is_control) {
            return Err(refuse("a name must have a word, and no control characters"));
        }
        for expr in step.expressions().chain(&step.assumption) {
            self.check_expression(expr, nodes).map_err(refuse)?;
        }
        let is_variable = |target: &Expr| matches!(*target.node(), Node::Read { symbol, .. } if self.symbols[symbol].role == Role::Variable);
        if !step.effects.iter().all(|effect| is_variable(&effect.target)) {
            return Err(refuse("only a variable, or an element of an array, can be set"));
        }
        Ok(())
    }

    /// Checks an expression that is no part of the model.
    pub(crate) fn check_lone_expression(&self, expr: &Expr) -> Result<(), Error> {
        self.check_expression(expr, &mut 0).map_err(|why| Error::Invalid(why.into()))
    }

    /// Checks that a list of names with spaces between them can be read in only one way.
    fn check_move_names(&self) -> Result<(), Error> {
        let names: HashSet<_> = self.moves.iter().map(|step| step.name.as_str()).collect();
        let first_words: HashSet<_> =
            names.iter().filter_map(|name| name.split(' ').next()).collect();
        for name in self.moves.iter().map(|step| &step.name) {
            let begins_a_name =
                |rest: &str| rest.split(' ').next().is_some_and(|it| first_words.contains(it));
            let is_two_moves = name
                .match_indices(' ')
                .any(|(at, _)| names.contains(&name[..at]) && begins_a_name(&name[at + 1..]));
            let is_numbered = name.rsplit_once('/').is_some_and(|(stem, number)| {
                names.contains(stem) && number.parse::<u32>().is_ok()
            });
            if is_two_moves || is_numbered {
                let why =
                    "its name could be mistaken for that of a shorter move, with more after it";
                return Err(Error::Invalid(format!("the move {}: {why}", quoted(name))));
            }
        }
        Ok(())
    }

    /// Checks that `state` has a value in the domain of each variable. `what` is what to call it.
    pub(crate) fn check_state(&self, state: &[i64], what: &str) -> Result<(), Error> {
        let (given, needed) = (state.len(), self.state_len());
        if given != needed {
            return Err(Error::Invalid(format!("{what} has {given} values, and needs {needed}")));
        }
        let mut variables = self.symbols_with(Role::Variable);
        variables.try_for_each(|it| it.check_values(&state[it.offset..][..it.len], what))
    }

    fn check_expression(&self, expr: &Expr, nodes: &mut u64) -> Result<(), &'static str> {
        *nodes = nodes.saturating_add(expr.size());
        if expr.depth() > MAX_DEPTH {
            Err("an expression is nested more than 200 deep")
        } else if *nodes > MAX_NODES {
            Err("the model's expressions have more than 10,000,000 operations in all")
        } else {
            self.checked_range(expr).map(drop)
        }
    }

    /// A range that holds every value of an expression of this model. This is interval arithmetic.
    pub(crate) fn range(&self, expr: &Expr) -> Range {
        self.checked_range(expr).expect("the model has been checked")
    }

    fn checked_range(&self, expr: &Expr) -> Result<Range, &'static str> {
        let within_limit = |(min, max): Range| {
            let fits = -MAX_MAGNITUDE <= min && max <= MAX_MAGNITUDE;
            fits.then_some((min, max)).ok_or("a calculation could go beyond 2^62")
        };
        match expr.node() {
            &Node::Number(value) => within_limit((value.into(), value.into())),
            Node::Read { symbol, index } => {
                let symbol = self.symbols.get(*symbol).filter(|it| it.is_array == index.is_some());
                let symbol = symbol.ok_or("it uses a variable of another model")?;
                index.iter().try_for_each(|index| self.checked_range(index).map(drop))?;
                Ok((symbol.min.into(), symbol.max.into()))
            }
            Node::Chain(operator, operands) => {
                let mut range = self.checked_range(&operands[0])?;
                for operand in &operands[1..] {
                    range = within_limit(operator.range(range, self.checked_range(operand)?))?;
                }
                Ok(range)
            }
            Node::Choice([condition, then, otherwise]) => {
                self.checked_range(condition)?;
                let (then, otherwise) = (self.checked_range(then)?, self.checked_range(otherwise)?);
                Ok((then.0.min(otherwise.0), then.1.max(otherwise.1)))
            }
        }
    }
}

impl Symbol {
    /// Checks that `values` are as many as the symbol has, and are all in its domain.
    pub(crate) fn check_values(&self, values: &[i64], what: &str) -> Result<(), Error> {
        let Self { name, min, max, len, .. } = self;
        let given = values.len();
        if given != *len {
            let cause = format!("{what} gives `{name}` {given} values, and it needs {len}");
            return Err(Error::Invalid(cause));
        }
        let Some(at) = values.iter().position(|&value| !self.contains(value)) else {
            return Ok(());
        };
        let (name, value) = (self.element_name(at), values[at]);
        Err(Error::Invalid(format!("in {what}, `{name}` is {value}, outside {min} to {max}")))
    }
}

/// What is wrong with a declaration, if anything.
fn fault_of(symbol: &Symbol) -> Option<String> {
    let Symbol { name, role, len, offset, .. } = symbol;
    let (min, max) = (i128::from(symbol.min), i128::from(symbol.max));
    let is_name = name.starts_with(|first: char| !first.is_numeric())
        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let most = if *role == Role::Variable { MAX_VARIABLES } else { MAX_TABLE_ENTRIES };
    if !is_name {
        Some("is not a name: use letters, digits and `_`, and do not begin with a digit".into())
    } else if min > max || *len == 0 {
        Some("has no values".into())
    } else if min < -MAX_MAGNITUDE || max > MAX_MAGNITUDE {
        Some("has a value beyond 2^62".into())
    } else if *role == Role::Variable && max - min >= MAX_DOMAIN {
        Some("has more than 2^62 values".into())
    } else if offset.saturating_add(*len) > most {
        let what = if *role == Role::Variable { "variables" } else { "entries in tables" };
        Some(format!("takes the model past its limit of {most} {what}"))
    } else {
        None
    }
}
