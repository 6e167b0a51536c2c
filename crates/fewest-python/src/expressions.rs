//! Expressions, and the arrays that they can index.

use fewest_model::{Array, Expr};
use pyo3::prelude::*;

use crate::errors::value_error;

/// An expression.
#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Term(pub Expr);

#[pymethods]
impl Term {
    #[new]
    fn new(value: i64) -> Self {
        Self(value.into())
    }

    /// Applies an operator, which is spelt as in Python.
    fn combine(&self, operator: &str, other: Self) -> PyResult<Self> {
        let (left, right) = (&self.0, other.0);
        Ok(Self(match operator {
            "+" => left + right,
            "-" => left - right,
            "*" => left * right,
            "//" => left / right,
            "%" => left % right,
            "&" => left & right,
            "|" => left | right,
            "^" => left ^ right,
            "<<" => left << right,
            ">>" => left >> right,
            "==" => left.eq(right),
            "!=" => left.ne(right),
            "<" => left.lt(right),
            "<=" => left.le(right),
            ">" => left.gt(right),
            ">=" => left.ge(right),
            "and" => left.and(right),
            "or" => left.or(right),
            "min" => left.min(right),
            "max" => left.max(right),
            _ => return Err(value_error(format!("`{operator}` is no operator"))),
        }))
    }

    fn select(&self, then: Self, otherwise: Self) -> Self {
        Self(self.0.select(then.0, otherwise.0))
    }
}

/// An array of variables, of constants or of parameters.
#[pyclass(frozen)]
pub struct Symbol(pub Array);

#[pymethods]
impl Symbol {
    fn at(&self, index: Term) -> Term {
        Term(self.0.at(index.0))
    }
}
