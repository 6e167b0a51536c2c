//! A model as functions on keys. It is interpreted at first, and compiled once that has cost as
//! much as compiling will, so that an easy problem never waits for the compiler.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use fewest::Budget;

use super::layout::{Key, Layout};
use super::native::{Compiled, Native, groups};
use crate::error::Error;
use crate::model::Model;
use crate::model::expr::Expr;
use crate::model::interpreter::Interpreter;
use crate::model::moves::Move;

/// Compiling a node of an expression takes about as long as interpreting it this many times.
const EVALUATIONS_PER_COMPILATION: u64 = 150;
/// The nodes that are evaluated, on average, to find that a move is not legal.
const NODES_PER_REFUSAL: u64 = 4;

/// A move that was made, by its index in the model, and what it cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub index: u32,
    pub cost: u32,
}

/// The values that a program's functions need besides a key.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub parameters: &'a [i64],
    /// Compiling is abandoned if this budget runs out of time.
    pub budget: &'a Budget,
}

/// The successors, the goal and the heuristic of a model.
pub(crate) struct Program {
    pub model: Arc<Model>,
    pub layout: Layout,
    /// This is set once compiling has been tried, or is not wanted.
    native: OnceLock<Option<Native>>,
    /// The number of nodes in each move, and those that can still be interpreted before compiling.
    move_sizes: Vec<u64>,
    nodes_left: AtomicU64,
}

impl Program {
    pub fn new(model: Arc<Model>) -> Result<Self, Error> {
        let layout = Layout::new(&model)?;
        // The tests of a long guard are mostly merged, so they add little to the time for compiling.
        let size = |step: &Move| {
            step.expressions().map(Expr::size).sum::<u64>()
                - step.guard.size().saturating_sub(4 * NODES_PER_REFUSAL)
        };
        let move_sizes: Vec<_> = model.moves.iter().map(size).collect();
        let nodes_left =
            AtomicU64::new(EVALUATIONS_PER_COMPILATION * move_sizes.iter().sum::<u64>());
        Ok(Self { model, layout, native: OnceLock::new(), move_sizes, nodes_left })
    }

    pub fn never_compile(&self) {
        self.native.get_or_init(|| None);
    }

    pub fn is_compiled(&self) -> bool {
        self.native().is_some()
    }

    /// Compiles now. If the time runs out first, a later search will try again.
    #[cold]
    pub fn compile(&self, budget: &Budget) {
        let must_stop = || budget.check().is_err();
        if self.native.get().is_none() {
            match Native::compile(&self.model, &self.layout, must_stop) {
                None if must_stop() => self.nodes_left.store(1, Relaxed),
                native => drop(self.native.set(native)),
            }
        }
    }

    /// Visits each legal move, in the model's order, with the key that it leads to.
    #[inline]
    pub fn successors<const WORDS: usize>(
        &self,
        key: &Key<WORDS>,
        context: Context,
        mut visit: impl FnMut(Edge, Key<WORDS>),
    ) -> Result<(), Error> {
        let Some(native) = self.native() else {
            return self.interpret(0..self.model.moves.len(), key, context, &mut visit);
        };
        for (group, moves) in groups(&self.model).enumerate() {
            let succeeded = native.successors(group, key, context.parameters, |successor| {
                let (index, cost) =
                    (successor.move_and_cost as u32, (successor.move_and_cost >> 32) as u32);
                visit(Edge { index, cost }, successor.key);
            });
            if !succeeded {
                self.interpret(moves, key, context, &mut visit)?;
            }
        }
        Ok(())
    }

    /// The index of the cheapest move from each state of a path that a search has found to the next.
    pub fn moves_along<const WORDS: usize>(
        &self,
        path: &[Key<WORDS>],
        context: Context,
    ) -> Vec<u32> {
        let cheapest_move = |[from, to]: &[Key<WORDS>; 2]| {
            let mut best: Option<Edge> = None;
            let visited = self.successors(from, context, |edge, next| {
                if next == *to && best.is_none_or(|best| edge.cost < best.cost) {
                    best = Some(edge);
                }
            });
            visited.ok().and(best).expect("a search finds only legal moves").index
        };
        path.array_windows().map(cheapest_move).collect()
    }

    /// Whether the model's goal holds. A model with no goal has no goal state.
    #[inline]
    pub fn is_goal(&self, key: &[u64], context: Context) -> Result<bool, Error> {
        Ok(self.value("the goal", self.model.goal.as_ref(), |native| native.goal, key, context)?
            != 0)
    }

    /// The value of the model's heuristic, or 0 if it has none.
    #[inline]
    pub fn heuristic(&self, key: &[u64], context: Context) -> Result<i64, Error> {
        let expr = self.model.heuristic.as_ref();
        self.value("the heuristic", expr, |native| native.heuristic, key, context)
    }

    /// The same, where the model is made only to evaluate that expression.
    #[inline]
    pub fn objective(&self, key: &[u64], context: Context) -> Result<i64, Error> {
        let expr = self.model.heuristic.as_ref();
        self.value("the expression", expr, |native| native.heuristic, key, context)
    }

    #[inline]
    fn native(&self) -> Option<&Native> {
        self.native.get()?.as_ref()
    }

    fn interpreter<'a>(&'a self, context: Context<'a>) -> Interpreter<'a> {
        Interpreter { model: &self.model, parameters: context.parameters }
    }

    #[inline]
    fn value(
        &self,
        part: &str,
        expr: Option<&Expr>,
        compiled: impl Fn(&Native) -> Option<Compiled>,
        key: &[u64],
        context: Context,
    ) -> Result<i64, Error> {
        let run = |native: &Native| native.value(compiled(native)?, key, context.parameters);
        match (self.native().and_then(run), expr) {
            (Some(value), _) => Ok(value),
            (None, Some(expr)) => {
                self.interpreter(context).value(part, expr, &self.layout.unpack(key))
            }
            (None, None) => Ok(0),
        }
    }

    #[inline(never)]
    fn interpret<const WORDS: usize>(
        &self,
        moves: Range<usize>,
        key: &Key<WORDS>,
        context: Context,
        visit: &mut dyn FnMut(Edge, Key<WORDS>),
    ) -> Result<(), Error> {
        let state = self.layout.unpack(key);
        let (mut changes, mut nodes) = (Vec::new(), NODES_PER_REFUSAL * moves.len() as u64);
        for index in moves {
            let step = &self.model.moves[index];
            if let Some(cost) = self.interpreter(context).try_move(step, &state, &mut changes)? {
                nodes += self.move_sizes[index];
                let mut next = *key;
                for &(variable, value) in &changes {
                    self.layout.set(&mut next, variable, value);
                }
                visit(Edge { index: index as u32, cost }, next);
            }
        }
        // Only the thread that uses up the last of the nodes compiles, and the others go on meanwhile.
        let spend = |left: u64| (left > 0).then(|| left.saturating_sub(nodes));
        if self.nodes_left.fetch_update(Relaxed, Relaxed, spend).is_ok_and(|left| left <= nodes) {
            self.compile(context.budget);
        }
        Ok(())
    }
}
