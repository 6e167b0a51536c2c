//! Translating moves into a function that writes the successors of a key.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};

use super::expressions::{Translator, byte_offset};
use crate::model::Symbol;
use crate::model::expr::Node;
use crate::model::interpreter::MAX_COST;
use crate::model::moves::{Effect, Move};

const WRITABLE: MemFlagsData = MemFlagsData::trusted();

/// An effect whose value has been computed.
struct Assignment<'a> {
    effect: &'a Effect,
    symbol: usize,
    /// The index within the symbol, and the new value.
    index: Value,
    value: Value,
}

/// How the effects with fixed targets change one word of the key.
#[derive(Default)]
struct WordUpdate {
    /// The bits of all the targets.
    cleared: u64,
    /// The bits that constants set.
    constant: u64,
    /// For each source word and distance to shift left, the bits that are copied from that word.
    /// A permutation of many variables thus takes only a few instructions.
    copied: BTreeMap<(usize, i64), u64>,
    /// The other values, shifted into place.
    computed: Vec<Value>,
}

impl Translator<'_, '_> {
    /// Writes a record for each legal move, one after another from `output`: the successor's key, and
    /// a word with the move's index in its low half and its cost in its high half. The result is the
    /// number of bytes written.
    pub fn successors(&mut self, moves: std::ops::Range<usize>, output: Value) -> Value {
        let cursor = self.builder.declare_var(I64);
        self.builder.def_var(cursor, output);
        for index in moves {
            let step = &self.model.moves[index];
            let end = self.builder.create_block();
            self.conditionally(|translator| {
                translator.require(&step.guard, end);
                let record = translator.builder.use_var(cursor);
                translator.write_successor(step, record);
                translator.write_move(step, index, record);
                let record_bytes = i64::from(byte_offset(translator.layout.words + 1));
                let next_record = translator.builder.ins().iadd_imm_s(record, record_bytes);
                translator.builder.def_var(cursor, next_record);
            });
            self.builder.ins().jump(end, &[]);
            self.builder.switch_to_block(end);
        }
        let end = self.builder.use_var(cursor);
        self.builder.ins().isub(end, output)
    }

    fn write_move(&mut self, step: &Move, index: usize, record: Value) {
        let cost = self.value(&step.cost);
        self.check_range(&step.cost, cost, 0, MAX_COST);
        let high = self.builder.ins().ishl_imm_s(cost, 32);
        let both = self.builder.ins().bor_imm_s(high, i64::from(index as u32));
        self.builder.ins().store(WRITABLE, both, record, byte_offset(self.layout.words));
    }

    fn write_successor(&mut self, step: &Move, record: Value) {
        let assignments: Vec<_> =
            step.effects.iter().map(|effect| self.assignment(effect)).collect();
        self.check_conflicts(&assignments);
        let mut updates: Vec<_> = (0..self.layout.words).map(|_| WordUpdate::default()).collect();
        let mut indexed = Vec::new();
        for assignment in &assignments {
            match self.fixed_variable(&assignment.effect.target) {
                Some(variable) => self.add_to_update(&mut updates, variable, assignment),
                None => indexed.push(assignment),
            }
        }
        let mut words: Vec<_> =
            updates.iter().enumerate().map(|(word, update)| self.updated(word, update)).collect();

        // An array that spans several words is changed in memory, once the words have been stored.
        let mut spanning = Vec::new();
        for assignment in indexed {
            let array = &self.model.symbols[assignment.symbol];
            let first_bit = self.first_bit(array, assignment.index);
            match self.only_word(array) {
                Some(word) => words[word] = self.replace(words[word], first_bit, array, assignment),
                None => spanning.push((first_bit, array, assignment)),
            }
        }
        for (index, word) in words.into_iter().enumerate() {
            self.builder.ins().store(WRITABLE, word, record, byte_offset(index));
        }
        for (first_bit, array, assignment) in spanning {
            let word_index = self.builder.ins().ushr_imm_s(first_bit, 6);
            let bytes = self.builder.ins().ishl_imm_s(word_index, 3);
            let address = self.builder.ins().iadd(record, bytes);
            let word = self.builder.ins().load(I64, WRITABLE, address, 0);
            let word = self.replace(word, first_bit, array, assignment);
            self.builder.ins().store(WRITABLE, word, address, 0);
        }
    }

    fn assignment<'e>(&mut self, effect: &'e Effect) -> Assignment<'e> {
        let &Node::Read { symbol, ref index } = effect.target.node() else {
            unreachable!("the targets of a model have been checked");
        };
        let declared = &self.model.symbols[symbol];
        let index = match index {
            Some(index) => self.index(declared, index),
            None => self.number(0),
        };
        let value = self.value(&effect.value);
        self.check_range(&effect.value, value, declared.min, declared.max);
        Assignment { effect, symbol, index, value }
    }

    /// Faults if two effects give one variable different values.
    fn check_conflicts(&mut self, assignments: &[Assignment]) {
        let fixed: Vec<_> =
            assignments.iter().map(|it| self.fixed_variable(&it.effect.target)).collect();
        for (nth, later) in assignments.iter().enumerate() {
            for (earlier, &earlier_fixed) in assignments[..nth].iter().zip(&fixed) {
                let are_apart = earlier_fixed.zip(fixed[nth]).is_some_and(|(a, b)| a != b);
                if earlier.symbol == later.symbol && !are_apart {
                    let differ =
                        self.builder.ins().icmp(IntCC::NotEqual, earlier.index, later.index);
                    let agree = self.builder.ins().icmp(IntCC::Equal, earlier.value, later.value);
                    let is_sound = self.builder.ins().bor(differ, agree);
                    self.fault_unless(is_sound);
                }
            }
        }
    }

    fn add_to_update(&mut self, updates: &mut [WordUpdate], variable: usize, new: &Assignment) {
        let field = self.layout.fields[variable];
        let update = &mut updates[field.word];
        update.cleared |= field.mask() << field.shift;
        let source =
            self.fixed_variable(&new.effect.value).map(|source| self.layout.fields[source]);
        if let Some(value) = new.effect.value.constant() {
            let code = value.wrapping_sub(field.min).cast_unsigned() & field.mask();
            update.constant |= code << field.shift;
        } else if let Some(source) =
            source.filter(|it| it.min == field.min && it.bits <= field.bits)
        {
            let distance = i64::from(field.shift) - i64::from(source.shift);
            *update.copied.entry((source.word, distance)).or_default() |=
                source.mask() << source.shift;
        } else {
            let code = self.builder.ins().iadd_imm_s(new.value, -field.min);
            update.computed.push(self.builder.ins().ishl_imm_s(code, i64::from(field.shift)));
        }
    }

    fn updated(&mut self, index: usize, update: &WordUpdate) -> Value {
        let old = self.word(index);
        let kept = self.builder.ins().band_imm_s(old, !update.cleared.cast_signed());
        let mut word = self.builder.ins().bor_imm_s(kept, update.constant.cast_signed());
        for (&(source, distance), &mask) in &update.copied {
            let source = self.word(source);
            let bits = self.builder.ins().band_imm_s(source, mask.cast_signed());
            let moved = self.builder.ins().rotl_imm_s(bits, distance.rem_euclid(64));
            word = self.builder.ins().bor(word, moved);
        }
        update.computed.iter().fold(word, |word, &bits| self.builder.ins().bor(word, bits))
    }

    /// `word`, with a new value in the element of `array` that begins at `first_bit`.
    fn replace(
        &mut self,
        word: Value,
        first_bit: Value,
        array: &Symbol,
        new: &Assignment,
    ) -> Value {
        let mask = self.number(self.layout.fields[array.offset].mask().cast_signed());
        let mask = self.builder.ins().ishl(mask, first_bit);
        let kept = self.builder.ins().band_not(word, mask);
        let code = self.builder.ins().iadd_imm_s(new.value, -array.min);
        let bits = self.builder.ins().ishl(code, first_bit);
        self.builder.ins().bor(kept, bits)
    }
}
