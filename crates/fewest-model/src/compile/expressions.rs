//! Translating expressions into Cranelift's instructions.
//!
//! The code reads variables straight from a key. Where the interpreter would report a fault, the code
//! jumps to a block that returns [`FAULT`], and the caller asks the interpreter for the message.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::FunctionBuilder;

use super::layout::{Field, Layout};
use crate::model::expr::{Expr, Node};
use crate::model::operator::{MAX_SHIFT, Operator};
use crate::model::{Model, Role, Symbol};

/// What compiled code returns for a fault. No expression can have this value.
pub(super) const FAULT: i64 = i64::MIN;
/// Operands with no more nodes than this are evaluated even where they might be skipped, because a
/// branch that is predicted wrongly would cost more.
const MAX_EAGER_NODES: u64 = 48;
/// Memory that does not change while the code runs, and that is safe to read at any time.
const READ_ONLY: MemFlagsData = MemFlagsData::trusted().with_readonly().with_can_move();

/// The state of the translation of one function.
pub(super) struct Translator<'a, 'f> {
    pub builder: &'a mut FunctionBuilder<'f>,
    pub model: &'a Model,
    pub layout: &'a Layout,
    /// The addresses of the key, of the parameters, and of what [`constant_pool`] gives.
    key: Value,
    parameters: Value,
    constants: Value,
    fault: Block,
    /// The expressions that have been evaluated on every path to the current block, by identity.
    known: Vec<(usize, Value)>,
}

/// The constants that compiled code reads: the model's tables, and then the position of the first
/// bit of each variable.
pub(super) fn constant_pool(model: &Model, layout: &Layout) -> Vec<i64> {
    let first_bit = |field: &Field| (field.word as u64 * 64 + u64::from(field.shift)).cast_signed();
    model.constants.iter().copied().chain(layout.fields.iter().map(first_bit)).collect()
}

impl<'a, 'f> Translator<'a, 'f> {
    /// Begins a function whose first three arguments are the addresses that it reads from. It also
    /// returns the fourth argument.
    pub fn begin(
        builder: &'a mut FunctionBuilder<'f>,
        model: &'a Model,
        layout: &'a Layout,
    ) -> (Self, Value) {
        let (entry, fault) = (builder.create_block(), builder.create_block());
        builder.append_block_params_for_function_params(entry);
        builder.switch_to_block(entry);
        builder.set_cold_block(fault);
        let &[key, parameters, constants, output] = builder.block_params(entry) else {
            unreachable!("every function has four arguments");
        };
        (
            Self { builder, model, layout, key, parameters, constants, fault, known: Vec::new() },
            output,
        )
    }

    /// Ends the function, which returns `result`.
    pub fn finish(mut self, result: Value) {
        self.builder.ins().return_(&[result]);
        self.builder.switch_to_block(self.fault);
        let fault = self.number(FAULT);
        self.builder.ins().return_(&[fault]);
        self.builder.seal_all_blocks();
    }

    pub fn number(&mut self, value: i64) -> Value {
        self.builder.ins().iconst(I64, value)
    }

    pub fn word(&mut self, index: usize) -> Value {
        self.builder.ins().load(I64, READ_ONLY, self.key, byte_offset(index))
    }

    /// Translates code that is not always run, so that the values it finds are not used after it.
    pub fn conditionally<T>(&mut self, translate: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.known.len();
        let result = translate(self);
        self.known.truncate(known);
        result
    }

    pub fn value(&mut self, expr: &Expr) -> Value {
        if let Some(&(_, value)) =
            self.known.iter().rev().take(64).find(|it| it.0 == expr.identity())
        {
            return value;
        }
        let value = match expr.node() {
            &Node::Number(value) => return self.number(value),
            Node::Read { symbol, index } => self.read(&self.model.symbols[*symbol], index.as_ref()),
            Node::Chain(operator, _) if operator.is_condition() => {
                let holds = self.condition(expr);
                self.builder.ins().uextend(I64, holds)
            }
            Node::Chain(operator, operands) => self.arithmetic(*operator, operands),
            Node::Choice(parts) => self.choice(parts),
        };
        self.known.push((expr.identity(), value));
        value
    }

    /// 1 if `condition` holds, and 0 if it does not. It stops early, which suits a goal.
    pub fn test(&mut self, condition: &Expr) -> Value {
        let [failed, end] = [(); 2].map(|()| self.builder.create_block());
        self.conditionally(|translator| translator.require(condition, failed));
        let holds = self.number(1);
        self.builder.ins().jump(end, &[holds.into()]);
        self.builder.switch_to_block(failed);
        let fails = self.number(0);
        self.builder.ins().jump(end, &[fails.into()]);
        self.builder.switch_to_block(end);
        self.builder.append_block_param(end, I64)
    }

    /// Goes on if `condition` holds, and otherwise jumps to `otherwise`.
    pub fn require(&mut self, condition: &Expr, otherwise: Block) {
        let conjuncts = condition.conjuncts();
        let mut rest = &conjuncts[..];
        while !rest.is_empty() {
            // The first is evaluated in any case, and those after it are if that is cheap and safe.
            let mut nodes = 0;
            let is_eager = |part: &&&Expr| {
                nodes += if self.fixed_bits(part).is_some() { 0 } else { part.size() };
                nodes <= MAX_EAGER_NODES && !self.may_fault(part)
            };
            let (run, later) = rest.split_at(1 + rest[1..].iter().take_while(is_eager).count());
            let holds = self.all_hold(run);
            self.continue_if(holds, otherwise);
            rest = later;
        }
    }

    /// Faults unless `value`, which is that of `expr`, is from `min` to `max`.
    pub fn check_range(&mut self, expr: &Expr, value: Value, min: i64, max: i64) {
        if !self.is_within(expr, min, max) {
            let code = self.builder.ins().iadd_imm_s(value, -min);
            let fits =
                self.builder.ins().icmp_imm_s(IntCC::UnsignedLessThanOrEqual, code, max - min);
            self.fault_unless(fits);
        }
    }

    pub fn fault_unless(&mut self, holds: Value) {
        self.continue_if(holds, self.fault);
    }

    /// The value of an index into `symbol`. It is clamped even where it is known to be in range, so
    /// that the code cannot read or write out of bounds, whatever key it is given.
    pub fn index(&mut self, symbol: &Symbol, index: &Expr) -> Value {
        let value = self.value(index);
        let last = last_index(symbol);
        self.check_range(index, value, 0, last);
        let last = self.number(last);
        self.builder.ins().umin(value, last)
    }

    /// The place of the state that `expr` reads, if it is a variable or has a fixed index.
    pub fn fixed_variable(&self, expr: &Expr) -> Option<usize> {
        let Node::Read { symbol, index } = expr.node() else { return None };
        let symbol = &self.model.symbols[*symbol];
        fixed_place(symbol, index.as_ref()).filter(|_| symbol.role == Role::Variable)
    }

    /// The word that holds the whole of an array, if one does.
    pub fn only_word(&self, array: &Symbol) -> Option<usize> {
        let fields = &self.layout.fields[array.offset..][..array.len];
        Some(fields[0].word).filter(|&word| word == fields[array.len - 1].word)
    }

    /// The position of the first bit of an array's element. Shifts use only its low six bits.
    pub fn first_bit(&mut self, array: &Symbol, index: Value) -> Value {
        let first = self.layout.fields[array.offset];
        if self.only_word(array).is_some() {
            let within_array = self.builder.ins().imul_imm_s(index, i64::from(first.bits));
            self.builder.ins().iadd_imm_s(within_array, i64::from(first.shift))
        } else {
            self.load(self.constants, index, self.model.constants.len() + array.offset)
        }
    }

    fn load(&mut self, table: Value, index: Value, offset: usize) -> Value {
        let bytes = self.builder.ins().ishl_imm_s(index, 3);
        let address = self.builder.ins().iadd(table, bytes);
        self.builder.ins().load(I64, READ_ONLY, address, byte_offset(offset))
    }

    fn read(&mut self, symbol: &Symbol, index: Option<&Expr>) -> Value {
        let table = if symbol.role == Role::Constant { self.constants } else { self.parameters };
        match (fixed_place(symbol, index), symbol.role) {
            (Some(place), Role::Constant) => self.number(self.model.constants[place]),
            (Some(place), Role::Parameter) => {
                self.builder.ins().load(I64, READ_ONLY, table, byte_offset(place))
            }
            (Some(place), Role::Variable) => {
                let field = self.layout.fields[place];
                let (word, shift) = (self.word(field.word), self.number(field.shift.into()));
                self.extract(word, shift, field)
            }
            (None, role) => {
                let index = self.index(symbol, index.expect("a single value has a fixed place"));
                if role != Role::Variable {
                    return self.load(table, index, symbol.offset);
                }
                let first_bit = self.first_bit(symbol, index);
                let word = if let Some(word) = self.only_word(symbol) {
                    self.word(word)
                } else {
                    let word_index = self.builder.ins().ushr_imm_s(first_bit, 6);
                    self.load(self.key, word_index, 0)
                };
                self.extract(word, first_bit, self.layout.fields[symbol.offset])
            }
        }
    }

    fn extract(&mut self, word: Value, shift: Value, field: Field) -> Value {
        let shifted = self.builder.ins().ushr(word, shift);
        let code = self.builder.ins().band_imm_s(shifted, field.mask().cast_signed());
        self.builder.ins().iadd_imm_s(code, field.min)
    }

    fn arithmetic(&mut self, operator: Operator, operands: &[Expr]) -> Value {
        let mut left = self.value(&operands[0]);
        let mut is_natural = self.model.range(&operands[0]).0 >= 0;
        for operand in &operands[1..] {
            let right = self.value(operand);
            if matches!(operator, Operator::ShiftLeft | Operator::ShiftRight) {
                self.check_range(operand, right, 0, MAX_SHIFT);
            }
            let ins = self.builder.ins();
            left = match operator {
                Operator::BitOr => ins.bor(left, right),
                Operator::BitXor => ins.bxor(left, right),
                Operator::BitAnd => ins.band(left, right),
                Operator::ShiftLeft => ins.ishl(left, right),
                Operator::ShiftRight => ins.sshr(left, right),
                Operator::Add => ins.iadd(left, right),
                Operator::Subtract => ins.isub(left, right),
                Operator::Multiply => ins.imul(left, right),
                Operator::Min => ins.smin(left, right),
                Operator::Max => ins.smax(left, right),
                _ => {
                    is_natural &= self.model.range(operand).0 >= 0;
                    self.divide(operator, left, right, is_natural)
                }
            };
        }
        left
    }

    /// A quotient that is rounded down, or its remainder. `is_natural` says that neither operand is
    /// negative.
    fn divide(&mut self, operator: Operator, left: Value, right: Value, is_natural: bool) -> Value {
        let is_nonzero = self.builder.ins().icmp_imm_s(IntCC::NotEqual, right, 0);
        self.fault_unless(is_nonzero);
        let builder = &mut *self.builder;
        if is_natural && operator == Operator::Divide {
            return builder.ins().udiv(left, right);
        } else if is_natural {
            return builder.ins().urem(left, right);
        }
        let remainder = builder.ins().srem(left, right);
        let is_inexact = builder.ins().icmp_imm_s(IntCC::NotEqual, remainder, 0);
        let signs = builder.ins().bxor(left, right);
        let is_negative = builder.ins().icmp_imm_s(IntCC::SignedLessThan, signs, 0);
        let was_rounded_up = builder.ins().band(is_inexact, is_negative);
        let (toward_zero, downward) = if operator == Operator::Divide {
            let quotient = builder.ins().sdiv(left, right);
            (quotient, builder.ins().iadd_imm_s(quotient, -1))
        } else {
            (remainder, builder.ins().iadd(remainder, right))
        };
        builder.ins().select(was_rounded_up, downward, toward_zero)
    }

    fn choice(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Value {
        let holds = self.condition(condition);
        if self.is_eager(then) && self.is_eager(otherwise) {
            let (then, otherwise) = (self.value(then), self.value(otherwise));
            return self.builder.ins().select(holds, then, otherwise);
        }
        let [if_true, if_false, end] = [(); 3].map(|()| self.builder.create_block());
        self.builder.ins().brif(holds, if_true, &[], if_false, &[]);
        for (block, expr) in [(if_true, then), (if_false, otherwise)] {
            self.builder.switch_to_block(block);
            let value = self.conditionally(|translator| translator.value(expr));
            self.builder.ins().jump(end, &[value.into()]);
        }
        self.builder.switch_to_block(end);
        self.builder.append_block_param(end, I64)
    }

    /// A byte that is 1 if `expr` holds, and 0 if it does not.
    fn condition(&mut self, expr: &Expr) -> Value {
        match expr.node() {
            &Node::Chain(operator @ (Operator::And | Operator::Or), ref operands) => {
                self.connective(operator, operands)
            }
            Node::Chain(operator, operands) if operator.is_comparison() => {
                let (left, right) = (self.value(&operands[0]), self.value(&operands[1]));
                let comparison = match operator {
                    Operator::Equal => IntCC::Equal,
                    Operator::NotEqual => IntCC::NotEqual,
                    Operator::Less => IntCC::SignedLessThan,
                    Operator::LessOrEqual => IntCC::SignedLessThanOrEqual,
                    Operator::Greater => IntCC::SignedGreaterThan,
                    _ => IntCC::SignedGreaterThanOrEqual,
                };
                self.builder.ins().icmp(comparison, left, right)
            }
            _ => {
                let value = self.value(expr);
                self.builder.ins().icmp_imm_s(IntCC::NotEqual, value, 0)
            }
        }
    }

    /// Translates `And` or `Or`, with a branch before each operand that has to be skipped.
    fn connective(&mut self, operator: Operator, operands: &[Expr]) -> Value {
        let is_and = operator == Operator::And;
        let mut result = self.condition(&operands[0]);
        let mut end = None;
        self.conditionally(|translator| {
            for operand in &operands[1..] {
                if !translator.is_eager(operand) {
                    let builder = &mut *translator.builder;
                    let decided = *end.get_or_insert_with(|| builder.create_block());
                    let next = builder.create_block();
                    if is_and {
                        builder.ins().brif(result, next, &[], decided, &[result.into()]);
                    } else {
                        builder.ins().brif(result, decided, &[result.into()], next, &[]);
                    }
                    builder.switch_to_block(next);
                }
                let holds = translator.condition(operand);
                let ins = translator.builder.ins();
                result = if is_and { ins.band(result, holds) } else { ins.bor(result, holds) };
            }
        });
        let Some(end) = end else { return result };
        self.builder.ins().jump(end, &[result.into()]);
        self.builder.switch_to_block(end);
        self.builder.append_block_param(end, I8)
    }

    /// Evaluates all the conditions. Those that fix variables in one word become one comparison.
    fn all_hold(&mut self, conditions: &[&Expr]) -> Value {
        let mut tests = Vec::new();
        let mut by_word = BTreeMap::<usize, (u64, u64)>::new();
        for condition in conditions {
            match self.fixed_bits(condition) {
                Some((word, mask, bits))
                    if by_word.get(&word).is_none_or(|it| it.0 & mask == 0) =>
                {
                    let (all_masks, all_bits) = by_word.entry(word).or_default();
                    *all_masks |= mask;
                    *all_bits |= bits;
                }
                _ => tests.push(self.condition(condition)),
            }
        }
        for (word, (mask, bits)) in by_word {
            let word = self.word(word);
            let masked = self.builder.ins().band_imm_s(word, mask.cast_signed());
            tests.push(self.builder.ins().icmp_imm_s(IntCC::Equal, masked, bits.cast_signed()));
        }
        tests[1..].iter().fold(tests[0], |all, &test| self.builder.ins().band(all, test))
    }

    /// For a condition such as `x == 3`: the word that it tests, and the mask and bits that it needs.
    fn fixed_bits(&self, condition: &Expr) -> Option<(usize, u64, u64)> {
        let Node::Chain(Operator::Equal, sides) = condition.node() else { return None };
        let variable = self.fixed_variable(&sides[0])?;
        let value =
            sides[1].constant().filter(|&it| self.model.symbol_of(variable).contains(it))?;
        let field = self.layout.fields[variable];
        let code = (value - field.min).cast_unsigned();
        Some((field.word, field.mask() << field.shift, code << field.shift))
    }

    fn continue_if(&mut self, holds: Value, otherwise: Block) {
        let next = self.builder.create_block();
        self.builder.ins().brif(holds, next, &[], otherwise, &[]);
        self.builder.switch_to_block(next);
    }

    fn is_within(&self, expr: &Expr, min: i64, max: i64) -> bool {
        let (least, greatest) = self.model.range(expr);
        least >= min.into() && greatest <= max.into()
    }

    fn is_eager(&self, expr: &Expr) -> bool {
        expr.size() <= MAX_EAGER_NODES && !self.may_fault(expr)
    }

    fn may_fault(&self, expr: &Expr) -> bool {
        let is_safe = match expr.node() {
            Node::Read { symbol, index: Some(index) } => {
                self.is_within(index, 0, last_index(&self.model.symbols[*symbol]))
            }
            Node::Chain(Operator::Divide | Operator::Remainder, operands) => {
                operands[1..].iter().all(|divisor| self.is_within(divisor, 1, i64::MAX))
            }
            Node::Chain(Operator::ShiftLeft | Operator::ShiftRight, operands) => {
                operands[1..].iter().all(|places| self.is_within(places, 0, MAX_SHIFT))
            }
            _ => true,
        };
        !is_safe || expr.node().children().iter().any(|child| self.may_fault(child))
    }
}

/// The place of a single value, or of an element whose index is a number that is in range.
fn fixed_place(symbol: &Symbol, index: Option<&Expr>) -> Option<usize> {
    let index = usize::try_from(index.map_or(Some(0), Expr::constant)?).ok()?;
    (index < symbol.len).then(|| symbol.offset + index)
}

fn last_index(symbol: &Symbol) -> i64 {
    (symbol.len as u64 - 1).cast_signed()
}

pub(super) fn byte_offset(words: usize) -> i32 {
    i32::try_from(words * 8).expect("the size of a model is limited")
}
