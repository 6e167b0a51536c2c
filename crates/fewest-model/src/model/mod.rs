//! A puzzle as data: variables, tables, moves and a goal, and the plain interpreter that defines
//! what they mean.

pub(crate) mod builder;
mod check;
pub(crate) mod expr;
pub(crate) mod instance;
pub(crate) mod interpreter;
pub(crate) mod moves;
pub(crate) mod operator;
mod replay;

use std::fmt::Write;
use std::ops::RangeInclusive;

use expr::Expr;
use moves::Move;
pub use replay::Step;

/// A checked description of a puzzle. Make one with a [`ModelBuilder`](crate::ModelBuilder), or read
/// one as a [`Definition`](crate::Definition).
///
/// A *state* lists the value of every variable, in the order of their declarations. An array
/// takes one place for each of its elements.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub(crate) name: String,
    pub(crate) symbols: Vec<Symbol>,
    /// For each place of a state, the index of its symbol.
    pub(crate) variables: Vec<usize>,
    /// The entries of all the constant tables, one table after another.
    pub(crate) constants: Vec<i64>,
    pub(crate) moves: Vec<Move>,
    pub(crate) goal: Option<Expr>,
    pub(crate) heuristic: Option<Expr>,
    /// Whether two moves have the same name.
    pub(crate) has_shared_names: bool,
}

/// Something that has been declared: a single value, or an array of them.
#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    pub name: String,
    pub role: Role,
    /// The least and the greatest value that it may have.
    pub min: i64,
    pub max: i64,
    pub is_array: bool,
    pub len: usize,
    /// Where its values begin, among the values that have its role.
    pub offset: usize,
}

/// Where the values of a symbol come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// From the state.
    Variable,
    /// From the model.
    Constant,
    /// From the instance.
    Parameter,
}

impl Symbol {
    pub fn contains(&self, value: i64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    /// The number of values in its domain.
    pub fn size(&self) -> usize {
        self.max.abs_diff(self.min) as usize + 1
    }

    /// The name of one of its elements, such as `cell[3]`.
    pub fn element_name(&self, index: usize) -> String {
        if self.is_array { format!("{}[{index}]", self.name) } else { self.name.clone() }
    }
}

impl Model {
    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of values in a state.
    pub fn state_len(&self) -> usize {
        self.variables.len()
    }

    /// The values that each place of a state can have.
    pub fn domains(&self) -> Vec<RangeInclusive<i64>> {
        self.variables
            .iter()
            .map(|&symbol| self.symbols[symbol].min..=self.symbols[symbol].max)
            .collect()
    }

    /// Whether an instance has to give values for parameters.
    pub fn has_parameters(&self) -> bool {
        self.symbols_with(Role::Parameter).next().is_some()
    }

    /// Whether some move may cost other than one.
    pub fn has_costs(&self) -> bool {
        self.moves.iter().any(|step| step.cost.constant() != Some(1))
    }

    /// Whether the range of some move's cost includes zero.
    pub(crate) fn may_have_free_moves(&self) -> bool {
        self.moves.iter().any(|step| self.range(&step.cost).0 <= 0)
    }

    /// The symbol that a place of the state belongs to.
    pub(crate) fn symbol_of(&self, variable: usize) -> &Symbol {
        &self.symbols[self.variables[variable]]
    }

    pub(crate) fn symbols_with(&self, role: Role) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(move |symbol| symbol.role == role)
    }

    /// A state for a message, such as `a=3 cell=[1, 0]`.
    pub(crate) fn describe(&self, state: &[i64]) -> String {
        let mut text = String::new();
        for symbol in self.symbols_with(Role::Variable) {
            let values = &state[symbol.offset..][..symbol.len];
            let _ = if symbol.is_array {
                write!(text, "{}={values:?} ", symbol.name)
            } else {
                write!(text, "{}={} ", symbol.name, values[0])
            };
        }
        text.trim_end().into()
    }
}
