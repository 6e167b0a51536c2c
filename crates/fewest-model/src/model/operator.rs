//! The operators of expressions: their symbols, their values, and the ranges of their values.

/// An operator that takes two integers. A condition is 1 if it holds, and 0 if it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

/// The greatest number of places to shift by.
pub(crate) const MAX_SHIFT: i64 = 62;

/// The least and the greatest value that an expression can have.
pub(crate) type Range = (i128, i128);

impl Operator {
    /// The result, or `None` for a division by zero or a shift that is out of range. Division rounds
    /// down. Nothing overflows, because the ranges of a model's expressions have been checked.
    #[inline]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        Some(match self {
            Self::Divide | Self::Remainder if b == 0 => return None,
            Self::ShiftLeft | Self::ShiftRight if !(0..=MAX_SHIFT).contains(&b) => return None,
            Self::Or => (a != 0 || b != 0).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Equal => (a == b).into(),
            Self::NotEqual => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::LessOrEqual => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::GreaterOrEqual => (a >= b).into(),
            Self::BitOr => a | b,
            Self::BitXor => a ^ b,
            Self::BitAnd => a & b,
            Self::ShiftLeft => a << b,
            Self::ShiftRight => a >> b,
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide | Self::Remainder => {
                let was_rounded_up = a % b != 0 && (a < 0) != (b < 0);
                let quotient = a / b - i64::from(was_rounded_up);
                if self == Self::Divide { quotient } else { a % b + b * i64::from(was_rounded_up) }
            }
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        })
    }

    /// Whether the result is always 0 or 1.
    pub fn is_condition(self) -> bool {
        matches!(self, Self::Or | Self::And) || self.is_comparison()
    }

    pub fn is_comparison(self) -> bool {
        use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    /// A range that holds every result for operands in the ranges `a` and `b`.
    pub fn range(self, a: Range, b: Range) -> Range {
        let magnitude = |(min, max): Range| min.abs().max(max.abs());
        let at_corners = |b: Range, apply: fn(i128, i128) -> i128| {
            let mut values = [apply(a.0, b.0), apply(a.0, b.1), apply(a.1, b.0), apply(a.1, b.1)];
            values.sort_unstable();
            (values[0], values[3])
        };
        let shifts = (b.0.clamp(0, MAX_SHIFT.into()), b.1.clamp(0, MAX_SHIFT.into()));
        match self {
            Self::Add => (a.0 + b.0, a.1 + b.1),
            Self::Subtract => (a.0 - b.1, a.1 - b.0),
            Self::Multiply => at_corners(b, |a, b| a * b),
            Self::Divide if b.0 > 0 => at_corners(b, i128::div_euclid),
            Self::Divide => (-magnitude(a), magnitude(a)),
            Self::Remainder => ((b.0 + 1).min(0), (b.1 - 1).max(0)),
            Self::ShiftLeft => at_corners(shifts, |a, b| a << b),
            Self::ShiftRight => at_corners(shifts, |a, b| a >> b),
            Self::Min => (a.0.min(b.0), a.1.min(b.1)),
            Self::Max => (a.0.max(b.0), a.1.max(b.1)),
            Self::BitAnd if a.0 >= 0 && b.0 >= 0 => (0, a.1.min(b.1)),
            Self::BitAnd if a.0 >= 0 || b.0 >= 0 => (0, if a.0 >= 0 { a.1 } else { b.1 }),
            Self::BitAnd | Self::BitOr | Self::BitXor => {
                let widest = a.1.max(b.1).max(!a.0).max(!b.0).max(0).cast_unsigned();
                let bound = (widest + 1).next_power_of_two().cast_signed();
                (if a.0 >= 0 && b.0 >= 0 { 0 } else { -bound }, bound - 1)
            }
            _ => (0, 1),
        }
    }
}
