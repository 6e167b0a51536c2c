//! Expressions: integers and conditions that are computed from a state.

use std::ops;
use std::sync::Arc;

use super::operator::Operator;

/// The deepest that expressions may be nested. A chain such as `a + b + c` is one level.
pub(crate) const MAX_DEPTH: u32 = 200;

/// An integer that depends on a state. A condition is an expression too: any value but 0 is true,
/// and a comparison gives 1 or 0.
///
/// Expressions are combined with `+ - * / % & | ^ << >>` and the methods here, and `!` negates a
/// condition. Division rounds down, so a remainder has the sign of the divisor. A clone is cheap.
///
/// ```
/// let mut model = fewest_model::ModelBuilder::new("jugs");
/// let (a, b) = (model.variable("a", 0..=8), model.variable("b", 0..=5));
/// let poured = a.min(5 - &b);
/// let is_useful = poured.gt(0).and((&a + &b).ne(7));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Expr(Arc<Tree>);

/// A node, with measures that let a model that is too large be refused without walking through it.
#[derive(Clone, Debug)]
struct Tree {
    node: Node,
    depth: u32,
    size: u64,
}

/// The operation at the root of an expression.
#[derive(Clone, Debug)]
pub(crate) enum Node {
    Number(i64),
    /// The value of a symbol, or of the element of an array at an index.
    Read {
        symbol: usize,
        index: Option<Expr>,
    },
    /// Two or more operands, which are combined from the left. `And` and `Or` stop early.
    Chain(Operator, Vec<Expr>),
    /// A condition, the value if it holds, and the value if it does not. Only one is evaluated.
    Choice([Expr; 3]),
}

impl Node {
    pub fn children(&self) -> &[Expr] {
        match self {
            Self::Number(_) => &[],
            Self::Read { index, .. } => index.as_slice(),
            Self::Chain(_, operands) => operands,
            Self::Choice(parts) => parts,
        }
    }
}

/// An array of variables, a table of constants, or a table that is a parameter.
#[derive(Clone, Copy, Debug)]
pub struct Array(pub(crate) usize);

impl Array {
    /// The element at `index`, counting from 0. An index that is out of range is an error.
    pub fn at(self, index: impl Into<Expr>) -> Expr {
        Expr::new(Node::Read { symbol: self.0, index: Some(index.into()) })
    }
}

macro_rules! operator_methods {
    ($($(#[$doc:meta])* $method:ident: $operator:ident,)*) => {$(
        $(#[$doc])*
        pub fn $method(&self, other: impl Into<Self>) -> Self {
            self.clone().combine(Operator::$operator, other.into())
        }
    )*};
}

impl Expr {
    operator_methods! {
        /// Whether this equals `other`.
        eq: Equal,
        /// Whether this differs from `other`.
        ne: NotEqual,
        /// Whether this is less than `other`.
        lt: Less,
        /// Whether this is at most `other`.
        le: LessOrEqual,
        /// Whether this is greater than `other`.
        gt: Greater,
        /// Whether this is at least `other`.
        ge: GreaterOrEqual,
        /// Whether both hold. `other` is evaluated only if this holds.
        and: And,
        /// Whether either holds. `other` is evaluated only if this does not hold.
        or: Or,
        /// The lesser of the two.
        min: Min,
        /// The greater of the two.
        max: Max,
    }

    /// `then` if this condition holds, and else `otherwise`. Only the one that is chosen is evaluated.
    pub fn select(&self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        Self::new(Node::Choice([self.clone(), then.into(), otherwise.into()]))
    }

    /// Whether all the conditions hold. They are evaluated in order, until one does not.
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::fold(Operator::And, 1, conditions)
    }

    /// Whether any of the conditions holds. They are evaluated in order, until one does.
    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::fold(Operator::Or, 0, conditions)
    }

    /// The sum of the terms.
    pub fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        Self::fold(Operator::Add, 0, terms)
    }

    fn fold(operator: Operator, identity: i64, operands: impl IntoIterator<Item = Self>) -> Self {
        let mut operands = operands.into_iter();
        let Some(first) = operands.next() else { return identity.into() };
        let first =
            if operator.is_condition() && !first.is_condition() { first.ne(0) } else { first };
        operands.fold(first, |left, right| left.combine(operator, right))
    }

    pub(crate) fn new(node: Node) -> Self {
        let children = node.children();
        let depth = 1 + children.iter().map(Self::depth).max().unwrap_or(0);
        let size = children.iter().map(Self::size).fold(1, u64::saturating_add);
        // The model will be refused. Dropping the rest now keeps any recursion shallow until then.
        let node = if depth > MAX_DEPTH { Node::Number(0) } else { node };
        Self(Arc::new(Tree { node, depth, size }))
    }

    pub(crate) fn combine(mut self, operator: Operator, other: Self) -> Self {
        let is_same_chain = matches!(self.node(), Node::Chain(own, _) if *own == operator);
        if !is_same_chain || operator.is_comparison() || other.depth() >= MAX_DEPTH {
            return Self::new(Node::Chain(operator, vec![self, other]));
        }
        let tree = Arc::make_mut(&mut self.0);
        tree.depth = tree.depth.max(other.depth() + 1);
        tree.size = tree.size.saturating_add(other.size());
        if let Node::Chain(_, operands) = &mut tree.node {
            operands.push(other);
        }
        self
    }

    pub(crate) fn node(&self) -> &Node {
        &self.0.node
    }

    pub(crate) fn depth(&self) -> u32 {
        self.0.depth
    }

    /// The number of its nodes, with a shared part counted each time that it is used.
    pub(crate) fn size(&self) -> u64 {
        self.0.size
    }

    /// An address that its clones share.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn constant(&self) -> Option<i64> {
        if let Node::Number(value) = *self.node() { Some(value) } else { None }
    }

    pub(crate) fn is_condition(&self) -> bool {
        matches!(self.node(), Node::Chain(operator, _) if operator.is_condition())
    }

    /// The conditions that all have to hold for this one to, in the order of their evaluation.
    pub(crate) fn conjuncts(&self) -> Vec<&Self> {
        match self.node() {
            Node::Chain(Operator::And, parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            Node::Number(value) if *value != 0 => Vec::new(),
            _ => vec![self],
        }
    }

    /// Whether it reads a symbol that is `wanted`.
    pub(crate) fn reads(&self, wanted: &impl Fn(usize) -> bool) -> bool {
        matches!(*self.node(), Node::Read { symbol, .. } if wanted(symbol))
            || self.node().children().iter().any(|child| child.reads(wanted))
    }
}

impl From<&Self> for Expr {
    fn from(expr: &Self) -> Self {
        expr.clone()
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Expr {
            fn from(value: $integer) -> Self {
                Self::new(Node::Number(value.into()))
            }
        }
    )*};
}

from_integers!(bool, u8, u16, u32, i32, i64);

impl From<usize> for Expr {
    fn from(value: usize) -> Self {
        i64::try_from(value).unwrap_or(i64::MAX).into()
    }
}

macro_rules! arithmetic {
    ($($name:ident $method:ident: $operator:ident,)*) => {$(
        impl<Right: Into<Expr>> ops::$name<Right> for Expr {
            type Output = Expr;
            fn $method(self, right: Right) -> Expr {
                self.combine(Operator::$operator, right.into())
            }
        }

        impl<Right: Into<Expr>> ops::$name<Right> for &Expr {
            type Output = Expr;
            fn $method(self, right: Right) -> Expr {
                self.clone().combine(Operator::$operator, right.into())
            }
        }

        impl ops::$name<Expr> for i64 {
            type Output = Expr;
            fn $method(self, right: Expr) -> Expr {
                Expr::from(self).combine(Operator::$operator, right)
            }
        }

        impl ops::$name<&Expr> for i64 {
            type Output = Expr;
            fn $method(self, right: &Expr) -> Expr {
                Expr::from(self).combine(Operator::$operator, right.clone())
            }
        }
    )*};
}

arithmetic! {
    Add add: Add,
    Sub sub: Subtract,
    Mul mul: Multiply,
    Div div: Divide,
    Rem rem: Remainder,
    BitAnd bitand: BitAnd,
    BitOr bitor: BitOr,
    BitXor bitxor: BitXor,
    Shl shl: ShiftLeft,
    Shr shr: ShiftRight,
}

impl ops::Not for Expr {
    type Output = Self;
    fn not(self) -> Self {
        self.eq(0)
    }
}

impl ops::Not for &Expr {
    type Output = Expr;
    fn not(self) -> Expr {
        self.eq(0)
    }
}
