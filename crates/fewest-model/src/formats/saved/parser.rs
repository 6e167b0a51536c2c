//! Reading an expression from text, by precedence climbing.

use std::collections::HashMap;

use super::printer::INFIX;
use crate::error::quoted;
use crate::model::Symbol;
use crate::model::expr::{Expr, MAX_DEPTH, Node};
use crate::model::operator::Operator;

/// The names that an expression can use: the index of each symbol, and whether it is an array.
pub(super) struct Scope(HashMap<String, (usize, bool)>);

/// The text that is left to read.
struct Parser<'a> {
    scope: &'a Scope,
    rest: &'a str,
    depth: u32,
}

impl Scope {
    pub fn new(symbols: &[Symbol]) -> Self {
        Self(
            symbols
                .iter()
                .enumerate()
                .map(|(index, it)| (it.name.clone(), (index, it.is_array)))
                .collect(),
        )
    }

    pub fn expression(&self, text: &str) -> Result<Expr, String> {
        self.parse(text, Parser::expression)
    }

    /// The two sides of `target = value`.
    pub fn assignment(&self, text: &str) -> Result<(Expr, Expr), String> {
        self.parse(text, |parser| {
            let target = parser.operand()?;
            parser.expect("=")?;
            Ok((target, parser.expression()?))
        })
    }

    fn parse<'a, T>(
        &'a self,
        text: &'a str,
        read: impl FnOnce(&mut Parser<'a>) -> Result<T, String>,
    ) -> Result<T, String> {
        let mut parser = Parser { scope: self, rest: text.trim_start(), depth: 0 };
        let whole = read(&mut parser).and_then(|it| {
            if parser.rest.is_empty() { Ok(it) } else { Err(parser.expected("an operator")) }
        });
        whole.map_err(|cause| format!("in {}, {cause}", quoted(text)))
    }
}

impl<'a> Parser<'a> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).inspect(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.take(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> String {
        let place = if self.rest.is_empty() {
            "at the end".into()
        } else {
            format!("at {}", quoted(self.rest))
        };
        format!("{what} should be {place}")
    }

    /// Reads a nested part, unless it is too deep.
    fn nested(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Expr, String>,
    ) -> Result<Expr, String> {
        self.depth += 1;
        if self.depth > 2 * MAX_DEPTH {
            return Err(format!("the nesting is more than {MAX_DEPTH} deep"));
        }
        let expr = read(self);
        self.depth -= 1;
        expr
    }

    fn expression(&mut self) -> Result<Expr, String> {
        let condition = self.infix(1)?;
        if !self.take("?") {
            return Ok(condition);
        }
        let then = self.nested(Self::expression)?;
        self.expect(":")?;
        Ok(condition.select(then, self.nested(Self::expression)?))
    }

    /// Reads operands joined by operators that have at least this `precedence`.
    fn infix(&mut self, precedence: u8) -> Result<Expr, String> {
        let mut left = self.operand()?;
        let mut has_compared = false;
        while let Some(&(operator, symbol, own)) =
            INFIX.iter().find(|it| self.rest.starts_with(it.1))
            && own >= precedence
        {
            if has_compared && operator.is_comparison() {
                return Err("comparisons cannot be chained; join them with `&&`".into());
            }
            has_compared = operator.is_comparison();
            self.take(symbol);
            left = left.combine(operator, self.nested(|parser| parser.infix(own + 1))?);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expr, String> {
        if self.take("(") {
            let inner = self.nested(Self::expression)?;
            return self.expect(")").map(|()| inner);
        } else if self.take("!") {
            return Ok(!self.nested(Self::operand)?);
        } else if self.take("-") {
            let positive = self.nested(Self::operand)?;
            return Ok(positive.constant().map_or_else(|| 0 - &positive, |value| (-value).into()));
        }
        let word = self.word();
        if word.is_empty() {
            Err(self.expected("a number, a name or `(`"))
        } else if word.starts_with(|first: char| first.is_ascii_digit()) {
            word.parse::<i64>()
                .map(Expr::from)
                .map_err(|_| format!("{} is not a number below 2^63", quoted(word)))
        } else if self.take("(") {
            self.call(word)
        } else {
            self.read(word)
        }
    }

    fn word(&mut self) -> &'a str {
        let len = self
            .rest
            .find(|it: char| !it.is_alphanumeric() && it != '_')
            .unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(len);
        self.rest = rest.trim_start();
        word
    }

    fn call(&mut self, name: &str) -> Result<Expr, String> {
        let operator = match name {
            "min" => Operator::Min,
            "max" => Operator::Max,
            _ => return Err(format!("{} is no function; they are `min` and `max`", quoted(name))),
        };
        let mut result = self.nested(Self::expression)?;
        while self.take(",") {
            result = result.combine(operator, self.nested(Self::expression)?);
        }
        self.expect(")").map(|()| result)
    }

    fn read(&mut self, name: &str) -> Result<Expr, String> {
        let &(symbol, is_array) =
            self.scope.0.get(name).ok_or_else(|| format!("{} is not declared", quoted(name)))?;
        let mut index = None;
        if is_array {
            self.expect("[")?;
            index = Some(self.nested(Self::expression)?);
            self.expect("]")?;
        } else if self.rest.starts_with('[') {
            return Err(format!("{} is not an array", quoted(name)));
        }
        Ok(Expr::new(Node::Read { symbol, index }))
    }
}
