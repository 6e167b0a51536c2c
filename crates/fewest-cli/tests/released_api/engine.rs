//! The public interface of `fewest` 0.1.0.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::{Add, ControlFlow, Deref};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use fewest::census::{Bitmap, Census, Error, Key, Members, Peers, Route, Segmented, Tally};
use fewest::{
    Bounded, Budget, ByKey, ByRank, ByState, Cache, Cancel, Check, Database, Deepening, Dense,
    Dive, Flaw, Folded, FromFn, GaveUp, Incremental, Kept, Layer, Lease, Meter, Outcome, Packed,
    Progress, Puzzle, Reason, Report, Reversible, Search, Sequences, Solution, Solutions, Stats,
    Storage, Stored, Symmetric,
};

use crate::{Outsider, is};

fn budget<First, Second: Send, T1: FnOnce(Budget) -> First, T2: FnOnce(Budget) -> Second + Send>() {
    let _: fn(&Budget, T1, T2) -> Option<(First, Second)> = Budget::race::<First, Second>;
}
fn budget_2() {
    let _: fn() -> Budget = Budget::new;
    let _: fn(Budget, u32) -> Budget = Budget::max_moves;
    let _: fn(Budget, Duration) -> Budget = Budget::time;
    let _: fn(Budget, Duration) -> Budget = Budget::within;
    let _: fn(Budget, u64) -> Budget = Budget::max_states;
    let _: fn(Budget, usize) -> Budget = Budget::memory;
    let _: fn(Budget, NonZeroUsize) -> Budget = Budget::threads;
    let _: fn(Budget, Cancel) -> Budget = Budget::cancel;
    let _: fn(&Budget) -> Option<u32> = Budget::move_limit;
    let _: fn(&Budget) -> Option<u64> = Budget::state_limit;
    let _: fn(&Budget) -> Option<Duration> = Budget::time_left;
    let _: fn(&Budget) -> Option<usize> = Budget::memory_limit;
    let _: fn(&Budget) -> Meter<'_> = Budget::meter;
    let _: fn(&Budget) -> Lease = Budget::lease;
    implements!(Budget: Send + Sync + Clone + Default + Debug);
}
fn budget_3<T1: Fn(&Progress) + Send + Sync + 'static>() {
    let _: fn(Budget, T1) -> Budget = Budget::observe;
}

fn cancel() {
    let _: fn() -> Cancel = Cancel::new;
    let _: fn(&Cancel) = Cancel::cancel;
    let _: fn(&Cancel) -> bool = Cancel::is_cancelled;
    implements!(Cancel: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + From<Arc<AtomicBool>>);
}

fn meter_is_send<'a>(it: Meter<'a>) -> impl Send + Sync { it }
fn meter<'a>() {
    let _: fn(&mut Meter<'a>, usize) -> Result<(), Reason> = <Meter<'a>>::tick;
    let _: fn(&mut Meter<'a>, u32) -> Result<(), Reason> = <Meter<'a>>::raise_bound;
    let _: fn(&Meter<'a>) -> u32 = <Meter<'a>>::lower_bound;
}

fn progress() {
    let _: fn(Progress) -> u64 = |it| it.states;
    let _: fn(Progress) -> u32 = |it| it.lower_bound;
    let _: fn(Progress) -> usize = |it| it.bytes;
    let _: fn(Progress) -> Duration = |it| it.elapsed;
    implements!(Progress: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug);
}

fn check<'a, P: Puzzle + 'a, T1: IntoIterator<Item = P::State>>() {
    let _: fn(&'a P, T1, usize) -> Check<'a, P> = <Check<'a, P>>::new;
}
fn check_2<'a, P: Puzzle + 'a, T1: IntoIterator<Item = P::State>>() where P: Reversible {
    let _: fn(&'a P, T1, usize) -> Check<'a, P> = <Check<'a, P>>::backward;
}
fn check_3<'a, P: Puzzle + 'a>() {
    let _: for<'s> fn(&'s Check<'a, P>) -> &'s [P::State] = <Check<'a, P>>::states;
    let _: fn(&Check<'a, P>) -> Result<(), Flaw<P::State>> = <Check<'a, P>>::two_way;
}
fn check_4<'a, P: Puzzle + 'a>() where P: Packed {
    let _: fn(&Check<'a, P>) -> Result<(), Flaw<P::State>> = <Check<'a, P>>::keys;
}
fn check_5<'a, P: Puzzle + 'a>() where P: Dense {
    let _: fn(&Check<'a, P>) -> Result<(), Flaw<P::State>> = <Check<'a, P>>::ranks;
}
fn check_6<'a, P: Puzzle + 'a>() where P: Reversible {
    let _: fn(&Check<'a, P>) -> Result<(), Flaw<P::State>> = <Check<'a, P>>::predecessors;
}
fn check_7<'a, P: Puzzle + 'a, T1: FnMut(&P::State) -> bool>() where P: Bounded {
    let _: fn(&Check<'a, P>, T1) -> Result<(), Flaw<P::State>> = <Check<'a, P>>::bounds;
}
fn check_8<'a, P: Puzzle + 'a, T1: FnMut(&P::State) -> bool>() where P: Symmetric {
    let _: fn(&Check<'a, P>, T1) -> Result<(), Flaw<P::State>> = <Check<'a, P>>::symmetry;
}

fn flaw_is_clone<State: Clone>(it: Flaw<State>) -> impl Clone { it }
fn flaw_is_debug<State: Debug>(it: Flaw<State>) -> impl Debug + Display + std::error::Error { it }
fn flaw_is_partial_eq<State: PartialEq>(it: Flaw<State>) -> impl PartialEq { it }
fn flaw_is_eq<State: Eq>(it: Flaw<State>) -> impl Eq { it }
fn flaw<State>() {
    let _: fn(Flaw<State>) -> String = |it| it.cause;
    let _: fn(Flaw<State>) -> Vec<State> = |it| it.states;
}

fn from_fn_is_clone<State: Clone, F: Clone, B: Clone>(it: FromFn<State, F, B>) -> impl Clone { it }
fn from_fn_is_puzzle<State, Move, F, I, B>(it: FromFn<State, F, B>) -> impl Puzzle where State: Clone + Eq + Hash, F: Fn(&State) -> I, I: IntoIterator<Item = (Move, State)> { it }
fn from_fn_is_reversible<State, F, B, I>(it: FromFn<State, F, B>) -> impl Reversible where FromFn<State, F, B>: Puzzle<State = State>, B: Fn(&State) -> I, I: IntoIterator<Item = State> { it }
fn from_fn<State, F, B>() {
    let _: fn(FromFn<State, F, B>, fn(&State) -> usize) -> FromFn<State, F, B> = <FromFn<State, F, B>>::with_heap_bytes;
}
fn from_fn_2<State, F, B, I>() where B: Fn(&State) -> I, I: IntoIterator<Item = State> {
    let _: fn(FromFn<State, F>, B) -> FromFn<State, F, B> = <FromFn<State, F>>::with_predecessors::<B, I>;
}

fn cache<T1: Into<PathBuf>>() {
    let _: fn(T1) -> Cache = Cache::new;
}
fn cache_2() {
    let _: fn(&Cache) -> &Path = Cache::folder;
    let _: fn(&Cache, &str) -> PathBuf = Cache::path;
    let _: fn(&Cache, &str) -> Option<Database> = Cache::load;
    let _: fn(&Cache) -> Vec<Stored> = Cache::list;
    let _: fn(&Cache, &str) -> std::io::Result<()> = Cache::remove;
    implements!(Cache: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug);
}
fn cache_3<T1: FnOnce() -> Result<Database, Reason>>() {
    let _: fn(&Cache, &str, &Budget, T1) -> Result<Database, Reason> = Cache::load_or_build;
}

fn database<P: Puzzle, T1: IntoIterator<Item = P::State>, T2: Fn(&P::Move) -> bool, T3: Fn(&P::State) -> usize>() {
    let _: fn(&P, T1, T2, usize, T3, &Budget) -> Result<Database, Reason> = Database::build::<P>;
}
fn database_2<P: Segmented, T1: IntoIterator<Item = u64>, T2: Fn(usize) -> usize + Sync>() {
    let _: fn(&P, T1, usize, T2, &Budget) -> Result<Database, Reason> = Database::build_segmented::<P>;
}
fn database_3() {
    let _: u8 = Database::UNREACHED;
    let _: fn(&Database, usize) = Database::prefetch;
    implements!(Database: Send + Sync + UnwindSafe + RefUnwindSafe + Deref);
}
fn database_4<'a, T1: IntoIterator<Item = (&'a Database, usize)>, T2: IntoIterator<Item = T1>>() {
    let _: fn(T2) -> u32 = Database::combine;
}

fn stored() {
    let _: fn(Stored) -> String = |it| it.name;
    let _: fn(Stored) -> u64 = |it| it.bytes;
    implements!(Stored: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + PartialOrd + Ord);
}

fn deepening<'a, P: Incremental + 'a>() {
    let _: fn(&'a P) -> Deepening<'a, P> = <Deepening<'a, P>>::new;
    let _: fn(Deepening<'a, P>, Budget) -> Deepening<'a, P> = <Deepening<'a, P>>::budget;
    let _: fn(Deepening<'a, P>, &'a Sequences) -> Deepening<'a, P> = <Deepening<'a, P>>::sequences;
    let _: fn(Deepening<'a, P>, u32) -> Deepening<'a, P> = <Deepening<'a, P>>::at_least;
    let _: fn(&Deepening<'a, P>, P::Cursor) -> Dive = <Deepening<'a, P>>::search;
    let _: fn(&Deepening<'a, P>, P::Cursor, usize) -> Dive = <Deepening<'a, P>>::search_in;
}

fn dive() {
    let _: fn(Dive) -> Outcome = |it| it.outcome;
    let _: fn(Dive) -> Vec<u8> = |it| it.moves;
    let _: fn(Dive) -> u64 = |it| it.states;
    implements!(Dive: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug);
}

impl Incremental for Outsider {
    type Cursor = u64;
    fn legal(&self, _: &Self::Cursor) -> u32 { unreachable!() }
    fn make(&self, _: &mut Self::Cursor, _: u8) { unreachable!() }
    fn bound(&self, _: &mut Self::Cursor) -> u32 { unreachable!() }
    fn is_goal(&self, _: &Self::Cursor) -> bool { unreachable!() }
}
fn incremental<This: Incremental>() {
    let _: fn(&This, &This::Cursor) -> u32 = This::legal;
    let _: fn(&This, &mut This::Cursor, u8) = This::make;
    let _: fn(&This, &mut This::Cursor) -> u32 = This::bound;
    let _: fn(&This, &This::Cursor) -> bool = This::is_goal;
}

fn sequences() {
    let _: fn(&[u8]) -> Sequences = Sequences::without_reversals;
    implements!(Sequences: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug);
}
fn sequences_2<P: Puzzle<Move = u8>, T1: Fn(&P::State) -> usize>() {
    let _: fn(&P, Vec<P::State>, T1, usize, usize) -> Sequences = Sequences::learn::<P>;
}

fn kept<P: Reversible, S: Storage<P>, T1: IntoIterator<Item = P::State>>() {
    let _: fn(&mut Kept<P, S>, T1) -> Report<'_, P, S> = <Kept<P, S>>::to;
}

fn layer_is_clone<State: Clone>(it: Layer<State>) -> impl Clone { it }
fn layer_is_debug<State: Debug>(it: Layer<State>) -> impl Debug { it }
fn layer_is_partial_eq<State: PartialEq>(it: Layer<State>) -> impl PartialEq { it }
fn layer_is_eq<State: Eq>(it: Layer<State>) -> impl Eq { it }
fn layer<State>() {
    let _: fn(Layer<State>) -> u32 = |it| it.depth;
    let _: fn(Layer<State>) -> Vec<State> = |it| it.states;
}

fn lease() {
    let _: fn(&mut Lease, usize) -> Result<(), Reason> = Lease::cover;
    let _: fn(&mut Lease, usize) = Lease::shrink_to;
    implements!(Lease: Send + Sync + UnwindSafe + RefUnwindSafe);
}

fn gave_up() {
    let _: fn(GaveUp) -> Reason = |it| it.reason;
    let _: fn(GaveUp) -> u32 = |it| it.lower_bound;
    implements!(GaveUp: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error);
    implements!(Reason: From<GaveUp>);
}

fn outcome() {
    let _ = |it: Outcome| match it {
        Outcome::Solved(first) => is::<u32>(first),
        Outcome::Unsolvable => {}
        Outcome::GaveUp(first) => is::<GaveUp>(first),
    };
    let _: fn(Outcome) -> Option<u32> = Outcome::length;
    let _: fn(Reason, u32) -> Outcome = Outcome::gave_up;
    implements!(Outcome: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq);
}

fn reason() {
    let _ = |it: Reason| match it {
        Reason::MaxMoves => {}
        Reason::Time => {}
        Reason::Memory => {}
        Reason::Interrupted => {}
        Reason::States => {}
        Reason::Width => {}
        _ => {}
    };
    implements!(Reason: Send + Sync + UnwindSafe + RefUnwindSafe + From<GaveUp> + Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error);
}

fn solution_is_clone<State: Clone, Move: Clone>(it: Solution<State, Move>) -> impl Clone { it }
fn solution_is_debug<State: Debug, Move: Debug>(it: Solution<State, Move>) -> impl Debug { it }
fn solution_is_partial_eq<State: PartialEq, Move: PartialEq>(it: Solution<State, Move>) -> impl PartialEq { it }
fn solution_is_eq<State: Eq, Move: Eq>(it: Solution<State, Move>) -> impl Eq { it }
fn solution<State, Move>() {
    let _: fn(Solution<State, Move>) -> Vec<State> = |it| it.states;
    let _: fn(Solution<State, Move>) -> Vec<Move> = |it| it.moves;
}

fn stats() {
    let _: fn(Stats) -> Vec<usize> = |it| it.forward;
    let _: fn(Stats) -> Vec<usize> = |it| it.backward;
    let _: fn(Stats) -> Option<(u32, u32)> = |it| it.meeting;
    let _: fn(Stats) -> usize = |it| it.bytes;
    implements!(Stats: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + Eq);
}

impl Bounded for Outsider {
    fn lower_bound(&self, _: &Self::State) -> u32 { unreachable!() }
}
fn bounded<This: Bounded>() {
    let _: fn(&This, &This::State) -> u32 = This::lower_bound;
}

impl Dense for Outsider {
    fn rank_count(&self) -> usize { unreachable!() }
    fn rank(&self, _: Self::Key) -> usize { unreachable!() }
}
fn dense<This: Dense>() {
    let _: fn(&This) -> usize = This::rank_count;
    let _: fn(&This, This::Key) -> usize = This::rank;
}

impl Packed for Outsider {
    type Key = u64;
    fn pack(&self, _: &Self::State) -> Self::Key { unreachable!() }
    fn unpack(&self, _: Self::Key) -> Self::State { unreachable!() }
}
fn packed<This: Packed>() {
    let _: fn(&This, &This::State) -> This::Key = This::pack;
    let _: fn(&This, This::Key) -> This::State = This::unpack;
}

impl Puzzle for Outsider {
    type State = u64;
    type Move = u64;
    fn moves(&self, _: &Self::State, _: impl FnMut(Self::Move, Self::State)) { unreachable!() }
}
fn puzzle<This: Puzzle, T1: FnMut(This::Move, This::State)>() {
    let _: fn(&This, &This::State, T1) = This::moves;
}
fn puzzle_2<This: Puzzle>() {
    let _: fn(&This, &This::State) -> usize = This::heap_bytes;
}

impl Reversible for Outsider {
    fn predecessors(&self, _: &Self::State, _: impl FnMut(Self::State)) { unreachable!() }
}
fn reversible<This: Reversible, T1: FnMut(This::State)>() {
    let _: fn(&This, &This::State, T1) = This::predecessors;
}

fn report_is_debug<P: Puzzle, S: Storage<P>>(it: Report<'_, P, S>) -> impl Debug { it }
fn report<'a, P: Puzzle + 'a, S: Storage<P> + 'a>() {
    let _: fn(&Report<'a, P, S>) -> Outcome = <Report<'a, P, S>>::outcome;
    let _: fn(&Report<'a, P, S>) -> Option<Vec<P::State>> = <Report<'a, P, S>>::path;
    let _: fn(&Report<'a, P, S>) -> Option<Solution<P::State, P::Move>> = <Report<'a, P, S>>::solution;
    let _: fn(&Report<'a, P, S>) -> usize = <Report<'a, P, S>>::states;
    let _: fn(&Report<'a, P, S>) -> Stats = <Report<'a, P, S>>::stats;
}

fn search_is_default<P: Puzzle, S: Storage<P>>(it: Search<P, S>) -> impl Default { it }
fn search<'r, P: Puzzle + 'r, S: Storage<P> + 'r, T1: IntoIterator<Item = P::State>>() {
    let _: fn(&'r mut Search<P, S>, &'r P, T1) -> _ = <Search<P, S>>::layers;
}
fn search_2<P: Puzzle>() {
    let _: fn() -> Search<P> = <Search<P>>::new;
}
fn search_3<P: Packed>() {
    let _: fn() -> Search<P, ByKey> = <Search<P, ByKey>>::packed;
}
fn search_4<P: Dense>() {
    let _: fn() -> Search<P, ByRank> = <Search<P, ByRank>>::dense;
}
fn search_5<P: Puzzle, S: Storage<P>>() {
    let _: fn(Search<P, S>, Budget) -> Search<P, S> = <Search<P, S>>::budget;
}
fn search_6<'a, P: Puzzle + 'a, S: Storage<P> + 'a, T1: IntoIterator<Item = P::State>, T2: FnMut(&P::State) -> bool>() {
    let _: fn(&'a mut Search<P, S>, &'a P, T1, T2) -> Report<'a, P, S> = <Search<P, S>>::bfs;
}
fn search_7<'a, P: Puzzle + 'a, S: Storage<P> + 'a, T1: IntoIterator<Item = P::State>, T2: FnMut(&P::State) -> bool, T3: FnMut(&P::State) -> u32>() {
    let _: fn(&'a mut Search<P, S>, &'a P, T1, T2, usize, T3) -> Report<'a, P, S> = <Search<P, S>>::beam;
}
fn search_8<'a, P: Bounded + 'a, S: Storage<P> + 'a, T1: IntoIterator<Item = P::State>, T2: FnMut(&P::State) -> bool>() {
    let _: fn(&'a mut Search<P, S>, &'a P, T1, T2) -> Report<'a, P, S> = <Search<P, S>>::a_star;
}
fn search_9<'a, P: Reversible + 'a, S: Storage<P> + 'a, T1: IntoIterator<Item = P::State>, T2: IntoIterator<Item = P::State>>() {
    let _: fn(&'a mut Search<P, S>, &'a P, T1, T2) -> Report<'a, P, S> = <Search<P, S>>::bidirectional;
}
fn search_10<P: Reversible, S: Storage<P>, T1: IntoIterator<Item = P::State>>() {
    let _: fn(Search<P, S>, P, T1) -> Kept<P, S> = <Search<P, S>>::keep;
}
fn search_11<P: Puzzle, S: Storage<P>, T1: IntoIterator<Item = P::State>, T2: FnMut(&P::State) -> bool>() {
    let _: fn(&mut Search<P, S>, &P, T1, T2) -> Result<Solutions<P::State>, GaveUp> = <Search<P, S>>::all_shortest;
}
fn search_12<P: Bounded, S: Storage<P>, T1: IntoIterator<Item = P::State>, T2: FnMut(&P::State) -> bool>() {
    let _: fn(&mut Search<P, S>, &P, T1, T2, u32) -> Result<Solutions<P::State>, GaveUp> = <Search<P, S>>::all_of_length;
}
fn search_13<P: Reversible, S: Storage<P>, T1: IntoIterator<Item = P::State>, T2: IntoIterator<Item = P::State>>() {
    let _: fn(&mut Search<P, S>, &P, T1, T2) -> Result<Solutions<P::State>, GaveUp> = <Search<P, S>>::all_between;
}

fn solutions<State>() {
    let _: fn(&Solutions<State>) -> Option<u32> = <Solutions<State>>::length;
    let _: fn(&Solutions<State>) -> Option<u128> = <Solutions<State>>::count;
}
fn solutions_2<State, Big: Clone + From<u8> + for<'a> Add<&'a Big, Output = Big>>() {
    let _: fn(&Solutions<State>) -> Big = <Solutions<State>>::count_as::<Big>;
}
fn solutions_3<'r, State: 'r, P: Puzzle<State = State> + 'r>() where State: Clone + Eq {
    let _: fn(&'r Solutions<State>, &'r P) -> _ = <Solutions<State>>::with_moves::<P>;
}
fn solutions_4<'r, State: 'r>() {
    let _: fn(&'r Solutions<State>) -> _ = <Solutions<State>>::iter;
}

fn by_key() {
    let _ = |it: ByKey| match it {
    };
    implements!(ByKey: Send + Sync + UnwindSafe + RefUnwindSafe);
}

fn by_rank() {
    let _ = |it: ByRank| match it {
    };
    implements!(ByRank: Send + Sync + UnwindSafe + RefUnwindSafe);
}

fn by_state() {
    let _ = |it: ByState| match it {
    };
    implements!(ByState: Send + Sync + UnwindSafe + RefUnwindSafe);
}


fn folded_is_clone<P: Clone>(it: Folded<P>) -> impl Clone { it }
fn folded_is_copy<P: Copy>(it: Folded<P>) -> impl Copy { it }
fn folded_is_debug<P: Debug>(it: Folded<P>) -> impl Debug { it }
fn folded_is_puzzle<P: Symmetric>(it: Folded<P>) -> impl Puzzle { it }
fn folded_is_reversible<P: Symmetric + Reversible>(it: Folded<P>) -> impl Reversible { it }
fn folded_is_packed<P: Symmetric + Packed>(it: Folded<P>) -> impl Packed { it }
fn folded_is_dense<P: Symmetric + Dense>(it: Folded<P>) -> impl Dense { it }
fn folded_is_bounded<P: Symmetric + Bounded>(it: Folded<P>) -> impl Bounded { it }
fn folded<P>() {
    let _ = |first: P| -> Folded<P> { Folded(first) };
}
fn folded_2<P: Symmetric>() {
    let _: fn(&Folded<P>, P::State, &[P::State]) -> Solution<P::State, P::Move> = <Folded<P>>::unfold;
}

impl Symmetric for Outsider {
    fn canonical(&self, _: Self::State) -> Self::State { unreachable!() }
}
fn symmetric<This: Symmetric>() {
    let _: fn(&This, This::State) -> This::State = This::canonical;
}

fn bitmap() {
    let _: fn(&mut Bitmap, usize) = Bitmap::insert;
    let _: fn(&mut Bitmap, Members<'_>) = Bitmap::add;
    implements!(Bitmap: Send + Sync + UnwindSafe + RefUnwindSafe);
}
fn bitmap_2<T1: FnMut(usize) -> usize>() {
    let _: fn(&mut Bitmap, Members<'_>, T1) = Bitmap::add_mapped;
    let _: fn(&mut Bitmap, Members<'_>, usize, T1) = Bitmap::add_runs;
}

fn members_is_send<'a>(it: Members<'a>) -> impl Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy { it }
fn members<'a, T1: FnMut(usize)>() {
    let _: fn(Members<'a>, T1) = <Members<'a>>::each;
}

fn error() {
    let _ = |it: Error| match it {
        Error::InUse(first) => is::<PathBuf>(first),
        Error::OtherPuzzle(first, second) => _ = (is::<PathBuf>(first), is::<String>(second)),
        Error::Damaged(first) => is::<PathBuf>(first),
        Error::LaterFormat(first, second) => _ = (is::<PathBuf>(first), is::<u64>(second)),
        Error::Io(first, second) => _ = (is::<PathBuf>(first), is::<std::io::Error>(second)),
        Error::Lost(first) => is::<String>(first),
        Error::Mismatch(first) => is::<String>(first),
        _ => {}
    };
    implements!(Error: Send + Sync + Debug + Display + std::error::Error);
}

impl Key for Outsider {
    const BYTES: usize = 0;
    fn write(&self, _: &mut [u8]) { unreachable!() }
    fn read(_: &[u8]) -> Self { unreachable!() }
}
fn key<This: Key>() {
    let _: usize = This::BYTES;
    let _: fn(&This, &mut [u8]) = This::write;
    let _: fn(&[u8]) -> This = This::read;
}

impl Peers for Outsider {
    fn count(&self) -> usize { unreachable!() }
    fn index(&self) -> usize { unreachable!() }
    fn exchange(&mut self, _: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, String> { unreachable!() }
}
fn peers<This: Peers>() {
    let _: fn(&This) -> usize = This::count;
    let _: fn(&This) -> usize = This::index;
    let _: fn(&This, usize) -> String = This::name;
    let _: fn(&This) -> Arc<OnceLock<String>> = This::alarm;
    let _: fn(&mut This, Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, String> = This::exchange;
}
fn peers_2() {
    let _: Option<&dyn Peers> = None;
}

impl Segmented for Outsider {
    type Link = u64;
    fn segments(&self) -> usize { unreachable!() }
    fn segment_len(&self) -> usize { unreachable!() }
    fn links(&self, _: usize, _: impl FnMut(usize, Self::Link)) { unreachable!() }
    fn carry(&self, _: Self::Link, _: Members<'_>, _: &mut Bitmap) { unreachable!() }
}
fn segmented<This: Segmented>() {
    let _: fn(&This) -> usize = This::segments;
    let _: fn(&This) -> usize = This::segment_len;
    let _: fn(&This, This::Link, Members<'_>, &mut Bitmap) = This::carry;
}
fn segmented_2<This: Segmented, T1: FnMut(usize, This::Link)>() {
    let _: fn(&This, usize, T1) = This::links;
}

fn route_is_clone<State: Clone>(it: Route<State>) -> impl Clone { it }
fn route_is_debug<State: Debug>(it: Route<State>) -> impl Debug { it }
fn route<State>() {
    let _: fn(Route<State>) -> Outcome = |it| it.outcome;
    let _: fn(Route<State>) -> Vec<State> = |it| it.path;
    let _: fn(Route<State>) -> u64 = |it| it.states;
}

fn census_is_default<'a>(it: Census<'a>) -> impl Default { it }
fn census<'a>() {
    let _: fn() -> Census<'a> = <Census<'a>>::new;
    let _: fn(Census<'a>, Budget) -> Census<'a> = <Census<'a>>::budget;
    let _: for<'s> fn(&'s Census<'a>) -> &'s Budget = <Census<'a>>::limits;
    let _: fn(Census<'a>, &'a mut dyn Peers) -> Census<'a> = <Census<'a>>::among;
}
fn census_2<'a, T1: Into<PathBuf>, T2: Into<String>>() {
    let _: fn(Census<'a>, T1, T2) -> Census<'a> = <Census<'a>>::work_in;
    let _: fn(Census<'a>, T1, T2) -> Census<'a> = <Census<'a>>::overflow_to;
}
fn census_3<'a, T1: FnMut(&[u64]) + 'a>() {
    let _: fn(Census<'a>, T1) -> Census<'a> = <Census<'a>>::on_layer;
}
fn census_4<'a, P: Segmented, T1: IntoIterator<Item = u64>>() {
    let _: fn(Census<'a>, &P, T1) -> Result<Tally<u64>, Error> = <Census<'a>>::ranked::<P>;
}
fn census_5<'a, P: Packed<Key: Key> + Sync, T1: IntoIterator<Item = P::State>>() {
    let _: fn(Census<'a>, &P, T1) -> Result<Tally<P::State>, Error> = <Census<'a>>::two_way::<P>;
    let _: fn(Census<'a>, &P, T1) -> Result<Tally<P::State>, Error> = <Census<'a>>::one_way::<P>;
}

fn tally_is_clone<State: Clone>(it: Tally<State>) -> impl Clone { it }
fn tally_is_debug<State: Debug>(it: Tally<State>) -> impl Debug { it }
fn tally_is_partial_eq<State: PartialEq>(it: Tally<State>) -> impl PartialEq { it }
fn tally_is_eq<State: Eq>(it: Tally<State>) -> impl Eq { it }
fn tally_is_default<State>(it: Tally<State>) -> impl Default { it }
fn tally<State>() {
    let _: fn(Tally<State>) -> Vec<u64> = |it| it.depths;
    let _: fn(Tally<State>) -> Vec<State> = |it| it.farthest;
    let _: fn(Tally<State>) -> Option<Reason> = |it| it.gave_up;
    let _: fn(Tally<State>) -> usize = |it| it.resumed;
    let _: fn(Tally<State>) -> u64 = |it| it.bytes_sent;
}
fn tally_2<State, Other, T1: FnMut(State) -> Other>() {
    let _: fn(Tally<State>, T1) -> Tally<Other> = <Tally<State>>::map::<Other>;
}

fn functions<Job, Done: Send, Stop: Send, Worker: FnMut(Job) -> Done, T1: IntoIterator<Item = Job, IntoIter: Send>, T2: Fn() -> Worker + Sync, T3: FnMut(Done) -> ControlFlow<Stop> + Send>() {
    let _: fn(NonZeroUsize, T1, T2, T3) -> ControlFlow<Stop> = fewest::in_order::<Job, Done, Stop, Worker>;
}
fn functions_2<State, Move, F, I>() where F: Fn(&State) -> I, I: IntoIterator<Item = (Move, State)> {
    let _: fn(F) -> FromFn<State, F> = fewest::from_fn::<State, Move, F, I>;
}
fn functions_3<State: Clone + Eq + Hash, I: IntoIterator<Item = State>, T1: Fn(&State) -> I, T2: FnMut(&State) -> bool>() {
    let _: fn(State, T1, T2) -> Result<Option<Vec<State>>, GaveUp> = fewest::shortest::<State, I>;
}
fn functions_4<P: Packed<Key: Key> + Sync, T1: IntoIterator<Item = P::State>, T2: Fn(&P::State) -> bool + Sync>() {
    let _: fn(&P, T1, T2, &Budget) -> Route<P::State> = fewest::census::shortest::<P>;
}
