//! Machine code for a model, behind a safe interface. All the crate's `unsafe` code is here.

#![expect(unsafe_code, reason = "calling code that was made at run time")]

use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::Mutex;

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Value};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::expressions::{FAULT, Translator, constant_pool};
use super::layout::{Key, Layout};
use crate::model::expr::Expr;
use crate::model::{Model, Role};

/// Moves are compiled in groups of this many, so that a group's successors fit on the stack.
pub(super) const GROUP: usize = 64;

/// A compiled function. It is given the key, the parameters, the constants and a place for output.
type Function = unsafe extern "C" fn(*const u64, *const i64, *const i64, *mut u64) -> i64;

/// What the code writes for each legal move.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Successor<const WORDS: usize> {
    pub key: Key<WORDS>,
    /// The index of the move is in the low half, and its cost is in the high half.
    pub move_and_cost: u64,
}

/// The compiled moves, goal and heuristic of a model.
pub(super) struct Native {
    groups: Vec<Function>,
    pub goal: Option<Compiled>,
    pub heuristic: Option<Compiled>,
    constants: Vec<i64>,
    /// The sizes that the code assumes of its arguments.
    words: usize,
    parameter_count: usize,
    _memory: CodeMemory,
}

/// A compiled expression.
#[derive(Clone, Copy)]
pub(super) struct Compiled(Function);

/// Owns the memory that the code is in. The mutex only lets threads share this owner.
struct CodeMemory(Mutex<Option<JITModule>>);

impl Drop for CodeMemory {
    fn drop(&mut self) {
        if let Ok(Some(module)) = self.0.get_mut().map(Option::take) {
            // SAFETY: the functions are called only through the `Native` that is being dropped.
            unsafe { module.free_memory() };
        }
    }
}

/// The indices of the moves in each group.
pub(super) fn groups(model: &Model) -> impl Iterator<Item = Range<usize>> {
    let count = model.moves.len();
    (0..count).step_by(GROUP).map(move |first| first..count.min(first + GROUP))
}

impl Native {
    /// Compiles a model. There is no result if Cranelift does not support this processor, if the
    /// system refuses executable memory, or if `must_stop` says so between two functions.
    pub fn compile(model: &Model, layout: &Layout, must_stop: impl Fn() -> bool) -> Option<Self> {
        let mut memory = CodeMemory(Mutex::new(Some(new_module()?)));
        let module = memory.0.get_mut().ok()?.as_mut()?;
        let mut context = module.make_context();
        let mut scratch = FunctionBuilderContext::new();
        let mut define = |translate: &dyn Fn(&mut Translator, Value) -> Value| {
            module.clear_context(&mut context);
            context.func.signature.params = vec![AbiParam::new(I64); 4];
            context.func.signature.returns = vec![AbiParam::new(I64)];
            let id = module.declare_anonymous_function(&context.func.signature).ok()?;
            let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
            let (mut translator, output) = Translator::begin(&mut builder, model, layout);
            let result = translate(&mut translator, output);
            translator.finish(result);
            builder.finalize(module.target_config());
            module.define_function(id, &mut context).ok()?;
            (!must_stop()).then_some(id)
        };
        let mut group_ids = Vec::new();
        for moves in groups(model) {
            group_ids
                .push(define(&|translator, output| translator.successors(moves.clone(), output))?);
        }
        let mut define_expression = |expr: Option<&Expr>, is_condition: bool| match expr {
            Some(expr) if is_condition => define(&|translator, _| translator.test(expr)).map(Some),
            Some(expr) => define(&|translator, _| translator.value(expr)).map(Some),
            None => Some(None),
        };
        let goal_id = define_expression(model.goal.as_ref(), true)?;
        let heuristic_id = define_expression(model.heuristic.as_ref(), false)?;
        module.finalize_definitions().ok()?;
        let function = |id| {
            // SAFETY: the function was defined above with this signature, in the C calling convention.
            unsafe { std::mem::transmute::<*const u8, Function>(module.get_finalized_function(id)) }
        };
        Some(Self {
            groups: group_ids.into_iter().map(function).collect(),
            goal: goal_id.map(function).map(Compiled),
            heuristic: heuristic_id.map(function).map(Compiled),
            constants: constant_pool(model, layout),
            words: layout.words,
            parameter_count: model.symbols_with(Role::Parameter).map(|symbol| symbol.len).sum(),
            _memory: memory,
        })
    }

    /// Visits the successors that one group of moves gives. After a fault it visits none, and
    /// returns false.
    #[inline]
    pub fn successors<const WORDS: usize>(
        &self,
        group: usize,
        key: &Key<WORDS>,
        parameters: &[i64],
        mut visit: impl FnMut(Successor<WORDS>),
    ) -> bool {
        let mut records = [MaybeUninit::<Successor<WORDS>>::uninit(); GROUP];
        // SAFETY: a group writes at most one record for each of its moves.
        let bytes =
            unsafe { self.call(self.groups[group], key, parameters, records.as_mut_ptr().cast()) };
        let Ok(bytes) = usize::try_from(bytes) else { return false };
        for record in &records[..bytes / size_of::<Successor<WORDS>>()] {
            // SAFETY: the code has written the whole of each record that it counted.
            visit(unsafe { record.assume_init() });
        }
        true
    }

    /// The value of this model's goal or heuristic, unless there is a fault.
    #[inline]
    pub fn value(&self, expr: Compiled, key: &[u64], parameters: &[i64]) -> Option<i64> {
        // SAFETY: the code of an expression writes nothing.
        let value = unsafe { self.call(expr.0, key, parameters, std::ptr::null_mut()) };
        (value != FAULT).then_some(value)
    }

    /// # Safety
    /// `output` must have room for all that `function` writes.
    #[inline]
    unsafe fn call(
        &self,
        function: Function,
        key: &[u64],
        parameters: &[i64],
        output: *mut u64,
    ) -> i64 {
        assert!(key.len() == self.words && parameters.len() == self.parameter_count);
        // SAFETY: the arguments have the sizes that the code assumes, and it clamps every index.
        unsafe { function(key.as_ptr(), parameters.as_ptr(), self.constants.as_ptr(), output) }
    }
}

fn new_module() -> Option<JITModule> {
    let mut flags = settings::builder();
    let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
    for (name, value) in [
        ("opt_level", "speed"),
        ("enable_verifier", verifies),
        ("is_pic", "false"),
        // Windows grows a stack one page at a time, so a large frame must touch its pages in order.
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ] {
        flags.set(name, value).ok()?;
    }
    let target = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
    let is_supported = target.pointer_type() == I64;
    is_supported.then(|| JITModule::new(JITBuilder::with_isa(target, default_libcall_names())))
}

#[cfg(test)]
mod tests {
    use cranelift_module::Module;

    #[test]
    fn large_frames_probe_the_stack() {
        assert!(super::new_module().unwrap().isa().flags().enable_probestack());
    }
}
