//! Writing an expression as text, and the table of operators that reading it shares.

use crate::model::Model;
use crate::model::expr::{Expr, Node};
use crate::model::operator::Operator;

/// Each infix operator, with its symbol and its precedence. A higher one binds more tightly. A symbol
/// comes before any that is a prefix of it.
pub(super) const INFIX: [(Operator, &str, u8); 18] = [
    (Operator::Or, "||", 1),
    (Operator::And, "&&", 2),
    (Operator::ShiftLeft, "<<", 7),
    (Operator::ShiftRight, ">>", 7),
    (Operator::Equal, "==", 3),
    (Operator::NotEqual, "!=", 3),
    (Operator::LessOrEqual, "<=", 3),
    (Operator::GreaterOrEqual, ">=", 3),
    (Operator::Less, "<", 3),
    (Operator::Greater, ">", 3),
    (Operator::BitOr, "|", 4),
    (Operator::BitXor, "^", 5),
    (Operator::BitAnd, "&", 6),
    (Operator::Add, "+", 8),
    (Operator::Subtract, "-", 8),
    (Operator::Multiply, "*", 9),
    (Operator::Divide, "/", 9),
    (Operator::Remainder, "%", 9),
];

impl Model {
    pub(crate) fn print(&self, expr: &Expr) -> String {
        self.print_within(expr, 0)
    }

    /// The text of `expr`, in brackets if it binds less tightly than `precedence`.
    fn print_within(&self, expr: &Expr, precedence: u8) -> String {
        let (text, own_precedence) = match expr.node() {
            Node::Number(value) => return value.to_string(),
            Node::Read { symbol, index: None } => return self.symbols[*symbol].name.clone(),
            Node::Read { symbol, index: Some(index) } => {
                return format!("{}[{}]", self.symbols[*symbol].name, self.print(index));
            }
            Node::Choice(parts) => {
                let [condition, then, otherwise] =
                    parts.each_ref().map(|part| self.print_within(part, 1));
                (format!("{condition} ? {then} : {otherwise}"), 0)
            }
            Node::Chain(operator, operands) => {
                let Some(&(_, symbol, own)) = INFIX.iter().find(|it| it.0 == *operator) else {
                    let arguments: Vec<_> =
                        operands.iter().map(|operand| self.print(operand)).collect();
                    return format!(
                        "{}({})",
                        if *operator == Operator::Min { "min" } else { "max" },
                        arguments.join(", ")
                    );
                };
                // Operators of one precedence group to the left, except that comparisons do not group.
                let is_loose = |index| index == 0 && !operator.is_comparison();
                let print =
                    |(index, operand)| self.print_within(operand, own + u8::from(!is_loose(index)));
                (
                    operands
                        .iter()
                        .enumerate()
                        .map(print)
                        .collect::<Vec<_>>()
                        .join(&format!(" {symbol} ")),
                    own,
                )
            }
        };
        if own_precedence < precedence { format!("({text})") } else { text }
    }
}
