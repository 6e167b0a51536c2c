//! Grounding: splitting each move into cases, until every case is a [`Rule`].
//!
//! The interpreter is run on a state whose variables each have a set of possible codes. When it reads
//! one that still has several, the expression is tabulated over them. If it then reads a second such
//! variable, the case is split on the first.

use std::cell::Cell;

use super::goal::GoalPattern;
use super::rule::{BLOCKED, Rule, RuleSet, Transfer};
use crate::bit_set::BitSet;
use crate::error::quoted;
use crate::model::Model;
use crate::model::expr::{Expr, Node};
use crate::model::interpreter::{Fault, Interpreter, MAX_COST};
use crate::model::moves::Move;
use crate::model::operator::Operator;

/// Past these limits, the analyses would cost more than they are likely to save.
const MAX_RULES: usize = 8192;
const MAX_GOAL_PATTERNS: usize = 4096;
const MAX_CODES: usize = 4096;
const MAX_FACTS: usize = 1 << 16;
const MAX_WORK: usize = 1_000_000;
const MAX_NESTED_CASES: usize = 200;

/// Why moves or a goal were not grounded, as a phrase.
pub(crate) type Obstacle = String;

/// Why the interpreter stopped.
enum Stop {
    /// It read this variable, which may still have several codes.
    Undecided(usize),
    Fault(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// What an expression depends on, within one case.
enum Dependence {
    Constant(i64),
    /// It has these values, one for each code that this variable may have.
    Unary(usize, Vec<i64>),
}

/// The case that is being looked at.
struct Case<'a> {
    interpreter: Interpreter<'a>,
    /// The codes that each variable may have.
    codes: Vec<Vec<u16>>,
    work: Cell<usize>,
    depth: usize,
}

/// A function that is given each case in which some conditions hold. It asks for the case to be
/// split further by returning [`Stop::Undecided`].
type Visitor<'v> = dyn FnMut(&Case) -> Result<(), Stop> + 'v;

/// The rules of a model. If `trusts_assumptions`, they are legal only where their assumptions hold.
pub(crate) fn ground_moves(
    interpreter: Interpreter,
    trusts_assumptions: bool,
) -> Result<RuleSet, Obstacle> {
    let mut case = Case::new(interpreter)?;
    let mut rules = Vec::new();
    for (index, step) in interpreter.model.moves.iter().enumerate() {
        let mut conditions = step.guard.conjuncts();
        let assumptions = step.assumption.iter().filter(|_| trusts_assumptions);
        conditions.extend(assumptions.flat_map(Expr::conjuncts));
        let grounded = case.each(&conditions, &mut |case| {
            rules.extend(case.rule(step, index as u32)?);
            case.spend(if rules.len() > MAX_RULES { MAX_WORK } else { 0 });
            Ok(())
        });
        grounded.map_err(|why| format!("at the move {}, {why}", quoted(&step.name)))?;
    }
    Ok(RuleSet::new(case.codes.iter().map(Vec::len), rules))
}

/// Patterns that between them match the states in which `goal` holds.
pub(crate) fn ground_goal(
    interpreter: Interpreter,
    goal: &Expr,
) -> Result<Vec<GoalPattern>, Obstacle> {
    let mut case = Case::new(interpreter)?;
    let alternatives = match goal.node() {
        Node::Chain(Operator::Or, alternatives) => alternatives,
        _ => std::slice::from_ref(goal),
    };
    let mut patterns = Vec::new();
    for alternative in alternatives {
        let conditions: Vec<_> = alternative
            .conjuncts()
            .into_iter()
            .flat_map(|it| split_extreme_sum(interpreter.model, it))
            .collect();
        case.each(&conditions.iter().collect::<Vec<_>>(), &mut |case| {
            let allowed = |(variable, codes): (usize, &Vec<u16>)| {
                BitSet::of(case.size(variable), codes.iter().map(|&code| code.into()))
            };
            patterns.push(GoalPattern(case.codes.iter().enumerate().map(allowed).collect()));
            case.spend(if patterns.len() > MAX_GOAL_PATTERNS {
                MAX_WORK
            } else {
                case.codes.len()
            });
            Ok(())
        })?;
    }
    Ok(patterns)
}

/// Conditions that together say what `condition` does. A sum that must be as low or as high as it can
/// be becomes a condition on each term, so that its cases need not be tried one by one.
fn split_extreme_sum(model: &Model, condition: &Expr) -> Vec<Expr> {
    let split = || {
        let Node::Chain(Operator::Equal, sides) = condition.node() else { return None };
        let Node::Chain(Operator::Add, terms) = sides[0].node() else { return None };
        let (wanted, (least, most)) = (i128::from(sides[1].constant()?), model.range(&sides[0]));
        let at_extreme = |term: &Expr| {
            let (min, max) = model.range(term);
            Some(term.eq(i64::try_from(if wanted == least { min } else { max }).ok()?))
        };
        (wanted == least || wanted == most).then(|| terms.iter().map(at_extreme).collect())?
    };
    split().unwrap_or_else(|| vec![condition.clone()])
}

impl<'a> Case<'a> {
    /// The case that holds every state.
    fn new(interpreter: Interpreter<'a>) -> Result<Self, Obstacle> {
        let model = interpreter.model;
        let sizes = || (0..model.state_len()).map(|variable| model.symbol_of(variable).size());
        if sizes().any(|size| size > MAX_CODES) || sizes().sum::<usize>() > MAX_FACTS {
            return Err("the variables have too many values".into());
        }
        let codes = sizes().map(|size| (0..size as u16).collect()).collect();
        Ok(Self { interpreter, codes, work: Cell::new(0), depth: 0 })
    }

    fn size(&self, variable: usize) -> usize {
        self.interpreter.model.symbol_of(variable).size()
    }

    fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }

    /// Visits cases that between them hold the states of this one that meet all the `conditions`.
    fn each(&mut self, conditions: &[&Expr], visit: &mut Visitor) -> Result<(), Obstacle> {
        let mut narrowed = Vec::new();
        let mut rest = conditions;
        let status = loop {
            let Some((condition, later)) = rest.split_first() else { break visit(self) };
            match self.dependence(condition) {
                Ok(Dependence::Constant(0)) => break Ok(()),
                Ok(Dependence::Constant(_)) => {}
                Ok(Dependence::Unary(variable, values)) => {
                    let kept = self.codes[variable].iter().zip(values).filter(|it| it.1 != 0);
                    let kept = kept.map(|(&code, _)| code).collect();
                    narrowed.push((variable, std::mem::replace(&mut self.codes[variable], kept)));
                }
                Err(stop) => break Err(stop),
            }
            rest = later;
        };
        match status {
            _ if self.work.get() >= MAX_WORK || self.depth > MAX_NESTED_CASES => {
                return Err("there are too many cases".into());
            }
            Ok(()) => {}
            Err(Stop::Undecided(variable)) => self.split(variable, rest, visit)?,
            Err(Stop::Fault(fault)) => {
                return Err(format!("in some state {}", self.interpreter.model.explain(fault)));
            }
        }
        for (variable, codes) in narrowed.into_iter().rev() {
            self.codes[variable] = codes;
        }
        Ok(())
    }

    fn split(
        &mut self,
        variable: usize,
        conditions: &[&Expr],
        visit: &mut Visitor,
    ) -> Result<(), Obstacle> {
        let codes = std::mem::take(&mut self.codes[variable]);
        self.depth += 1;
        for &code in &codes {
            self.codes[variable] = vec![code];
            self.each(conditions, visit)?;
        }
        self.depth -= 1;
        self.codes[variable] = codes;
        Ok(())
    }

    /// The value of a variable, if it has only one or is the one on `trial`.
    fn read(&self, variable: usize, trial: Option<(usize, u16)>) -> Result<i64, Stop> {
        self.spend(1);
        let code = match (trial, &self.codes[variable][..]) {
            (Some((tried, code)), _) if tried == variable => code,
            (_, &[code]) => code,
            _ => return Err(Stop::Undecided(variable)),
        };
        Ok(self.interpreter.model.symbol_of(variable).min + i64::from(code))
    }

    fn dependence(&self, expr: &Expr) -> Result<Dependence, Stop> {
        let evaluate =
            |trial| self.interpreter.evaluate(expr, &|variable| self.read(variable, trial));
        let variable = match evaluate(None) {
            Err(Stop::Undecided(variable)) => variable,
            other => return other.map(Dependence::Constant),
        };
        let mut values = Vec::new();
        for &code in &self.codes[variable] {
            match evaluate(Some((variable, code))) {
                Err(Stop::Undecided(_)) => return Err(Stop::Undecided(variable)),
                other => values.push(other?),
            }
        }
        let is_constant = values.iter().all(|&value| value == values[0]);
        Ok(if is_constant {
            Dependence::Constant(values[0])
        } else {
            Dependence::Unary(variable, values)
        })
    }

    /// The variables that a move changes in this case, each with its new value.
    fn assignments(&self, step: &Move) -> Result<Vec<(usize, Dependence)>, Stop> {
        let mut assignments: Vec<(usize, Dependence)> = Vec::new();
        for effect in &step.effects {
            let variable = self.interpreter.place(&effect.target, &|read| self.read(read, None))?;
            let new = self.dependence(&effect.value)?;
            let values = match &new {
                Dependence::Constant(value) => std::slice::from_ref(value),
                Dependence::Unary(_, values) => values,
            };
            let symbol = self.interpreter.model.symbol_of(variable);
            if let Some(&value) = values.iter().find(|&&value| !symbol.contains(value)) {
                return Err(Fault::Domain { variable, value }.into());
            }
            match (assignments.iter().find(|it| it.0 == variable).map(|it| &it.1), &new) {
                (None, _) => assignments.push((variable, new)),
                (Some(Dependence::Unary(source, _)), _) | (_, Dependence::Unary(source, _)) => {
                    return Err(Stop::Undecided(*source));
                }
                (Some(&Dependence::Constant(first)), &Dependence::Constant(second)) => {
                    if first != second {
                        return Err(Fault::TwoValues { variable, values: [first, second] }.into());
                    }
                }
            }
        }
        assignments.retain(|(variable, new)| !self.keeps_its_value(*variable, new));
        Ok(assignments)
    }

    fn keeps_its_value(&self, variable: usize, new: &Dependence) -> bool {
        let min = self.interpreter.model.symbol_of(variable).min;
        let old = self.codes[variable].iter().map(|&code| min + i64::from(code));
        match new {
            Dependence::Constant(value) => old.eq([*value]),
            Dependence::Unary(source, values) => {
                *source == variable && old.eq(values.iter().copied())
            }
        }
    }

    /// The rule that a move comes to in this case, unless it changes nothing.
    fn rule(&self, step: &Move, origin: u32) -> Result<Option<Rule>, Stop> {
        let assignments = self.assignments(step)?;
        let cost = match self.dependence(&step.cost)? {
            Dependence::Constant(cost @ 0..=MAX_COST) => cost.unsigned_abs() as u32,
            Dependence::Constant(cost) => return Err(Fault::Cost(cost).into()),
            Dependence::Unary(variable, _) => return Err(Stop::Undecided(variable)),
        };
        if assignments.is_empty() {
            return Ok(None);
        }
        // Each variable that is written must also be read, by exactly one transfer.
        let mut unread: Vec<_> = assignments.iter().map(|&(variable, _)| variable).collect();
        let mut transfers = Vec::new();
        let mut constants = Vec::new();
        for (to, new) in &assignments {
            match new {
                Dependence::Constant(value) => constants.push((*to, *value)),
                Dependence::Unary(from, values) => {
                    let position = unread.iter().position(|variable| variable == from);
                    let position = position.filter(|_| are_distinct(values));
                    unread.remove(position.ok_or(Stop::Undecided(*from))?);
                    transfers.push(self.transfer(*from, *to, values));
                }
            }
        }
        // The values that are overwritten must be known, or the rule could not be inverted.
        if let Some(&variable) = unread.iter().find(|&&variable| self.codes[variable].len() > 1) {
            return Err(Stop::Undecided(variable));
        }
        // A constant is paired with the variable that it overwrites, where that is still unread.
        constants.sort_by_key(|(to, _)| !unread.contains(to));
        for (to, value) in constants {
            let from =
                unread.remove(unread.iter().position(|&variable| variable == to).unwrap_or(0));
            transfers.push(self.transfer(from, to, &[value]));
        }
        self.add_tests(&mut transfers);
        transfers.sort_by_key(|transfer| transfer.from);
        Ok(Some(Rule { origin, cost, transfers }))
    }

    /// Adds a test for each variable that this case restricts, and that no transfer reads yet.
    fn add_tests(&self, transfers: &mut Vec<Transfer>) {
        for (variable, codes) in self.codes.iter().enumerate() {
            let symbol = self.interpreter.model.symbol_of(variable);
            if codes.len() < symbol.size() && transfers.iter().all(|it| it.from != variable) {
                let values: Vec<_> =
                    codes.iter().map(|&code| symbol.min + i64::from(code)).collect();
                transfers.push(self.transfer(variable, variable, &values));
            }
        }
    }

    /// The transfer that gives `to` these `values`, one for each code that `from` may have.
    fn transfer(&self, from: usize, to: usize, values: &[i64]) -> Transfer {
        let min = self.interpreter.model.symbol_of(to).min;
        let mut map = vec![BLOCKED; self.size(from)];
        for (&code, value) in self.codes[from].iter().zip(values) {
            map[usize::from(code)] = (value - min).unsigned_abs() as u16;
        }
        self.spend(map.len() / 4);
        Transfer { from, to, map: map.into() }
    }
}

fn are_distinct(values: &[i64]) -> bool {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted.array_windows().all(|[lower, higher]| lower != higher)
}
