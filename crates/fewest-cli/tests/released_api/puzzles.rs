//! The public interface of `fewest-puzzles` 0.1.0.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Read;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use fewest::census::{Census, Error, Tally};
use fewest::{Budget, Cache, Database, Outcome, Reason, Stats};
use fewest_puzzles::judge::Answer as _;
use fewest_puzzles::judge::{
    About, Algorithm, Dataset, Generator, Measure, Mistake, MistakeKind, Options, Problem, Reader,
    Solver, Unmet, Wanted,
};
use fewest_puzzles::puzzle::{
    CensusError, Consolation, Hint, Position, Positions, Prospect, Puzzle, Request, Review, Scope,
    Setting, SettingError, Settings, Table, Ways,
};
use fewest_puzzles::scene::{Look, Piece, Place, Stage};
use fewest_puzzles::{Answer, Cell, Game, InputError, Picture, Tint};
use serde::Serialize;

use crate::{Outsider, is};

fn answer() {
    let _: fn(Answer) -> Outcome = |it| it.outcome;
    let _: fn(Answer) -> Vec<String> = |it| it.moves;
    let _: fn(Answer) -> usize = |it| it.states;
    let _: fn(Answer) -> Option<Box<Stats>> = |it| it.stats;
    let _: fn(Answer) -> Option<Box<str>> = |it| it.explanation;
    let _: fn(&Answer) -> Prospect = Answer::prospect;
    implements!(Answer: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug);
}

impl Game for Outsider {
    fn play(&mut self, _: &str) -> Result<(), String> { unreachable!() }
    fn is_solved(&self) -> bool { unreachable!() }
    fn picture(&self) -> Picture { unreachable!() }
}
fn game<This: Game>() {
    let _: fn(&This, &str) -> Vec<String> = This::split;
    let _: fn(&mut This, &str) -> Result<(), String> = This::play;
    let _: fn(&This) -> bool = This::is_solved;
    let _: fn(&This) -> Picture = This::picture;
}
fn game_2() {
    let _: Option<&dyn Game> = None;
}

fn cell() {
    let _: fn(Cell) -> String = |it| it.label;
    let _: fn(Cell) -> Option<Tint> = |it| it.tint;
    implements!(Cell: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq);
}

fn picture() {
    let _: fn(Picture) -> Vec<Vec<Cell>> = |it| it.rows;
    implements!(Picture: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq);
}

fn tint() {
    let _ = |it: Tint| match it {
        Tint::White => {}
        Tint::Red => {}
        Tint::Blue => {}
        Tint::Green => {}
        Tint::Yellow => {}
        _ => {}
    };
    implements!(Tint: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq);
}

fn input_error() {
    let _: fn(InputError) -> u64 = |it| it.line;
    let _: fn(InputError) -> Option<usize> = |it| it.column;
    let _: fn(InputError) -> Option<u64> = |it| it.dataset;
    let _: fn(InputError) -> String = |it| it.cause;
    implements!(InputError: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn mistake() {
    let _: fn(Mistake) -> MistakeKind = |it| it.kind;
    let _: fn(Mistake) -> Option<usize> = |it| it.dataset;
    let _: fn(Mistake) -> String = |it| it.cause;
    implements!(Mistake: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn mistake_kind() {
    let _ = |it: MistakeKind| match it {
        MistakeKind::Wrong => {}
        MistakeKind::Malformed => {}
    };
    implements!(MistakeKind: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq);
}

fn generator() {
    let _: fn(Problem, Wanted, u64, u64, Budget) -> Result<Generator, Unmet> = Generator::new;
    let _: fn(&Generator, u64) -> Result<Dataset, Unmet> = Generator::dataset;
    implements!(Generator: Send + Sync);
}

fn measure() {
    let _ = |it: Measure| match it {
        Measure::Length => {}
        Measure::States => {}
        _ => {}
    };
    implements!(Measure: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq);
}

fn unmet() {
    let _ = |it: Unmet| match it {
        Unmet::Impossible(first) => is::<u32>(first),
        Unmet::NotFound(first) => is::<u64>(first),
        Unmet::GaveUp(first) => is::<Reason>(first),
        _ => {}
    };
    implements!(Unmet: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn wanted() {
    let _ = |it: Wanted| match it {
        Wanted::Any => {}
        Wanted::Length(first) => is::<RangeInclusive<u32>>(first),
        Wanted::Unsolvable => {}
        Wanted::Hardest(first) => is::<Measure>(first),
        _ => {}
    };
    implements!(Wanted: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq);
}

fn about() {
    let _: fn(About) -> &'static str = |it| it.name;
    let _: fn(About) -> &'static str = |it| it.title;
    let _: fn(About) -> &'static str = |it| it.puzzle;
    let _: fn(About) -> &'static [&'static str] = |it| it.aliases;
    let _: fn(About) -> Option<u32> = |it| it.cutoff;
    let _: fn(About) -> usize = |it| it.usual_datasets;
    let _: fn(About) -> Option<usize> = |it| it.most_datasets;
    let _: fn(About) -> u64 = |it| it.usual_slow_tries;
    let _: fn(About) -> bool = |it| it.answers_with_moves;
    implements!(About: Send + Sync + UnwindSafe + RefUnwindSafe + Debug);
}

fn dataset() {
    implements!(Dataset: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash);
}

fn problem() {
    let _: fn(Problem) -> Result<Vec<Dataset>, Unmet> = Problem::edge_cases;
    let _: fn(Problem) -> &'static About = Problem::about;
    let _: fn(Problem, Options) -> Box<dyn Solver> = Problem::solver;
    let _: fn(Problem) -> Box<dyn Solver> = Problem::referee;
    let _: fn(Problem, &Dataset) -> Position = Problem::position;
    let _: fn(Problem, &Dataset) -> Box<dyn Game> = Problem::game;
    let _: fn(Problem, &[Dataset]) -> String = Problem::input;
    let _: fn(Problem, &Answer, &mut Vec<u8>) = Problem::write_answer;
    let _: fn(Problem) -> Option<Vec<Dataset>> = Problem::every_dataset;
    let _: fn(Problem, &[u8], Option<usize>) -> Result<usize, InputError> = Problem::validate;
    let _: fn(Problem, &[Dataset], &[Answer], &[u8]) -> Result<(), Mistake> = Problem::check;
    implements!(Problem: Send + Sync + Clone + Copy);
}

fn reader_is_send<'a>(it: Reader<'a>) -> impl Send { it }
fn reader<'a, T1: Read + Send + 'a>() {
    let _: fn(Problem, T1) -> Reader<'a> = <Reader<'a>>::new;
}
fn reader_2<'a>() {
    let _: fn(Reader<'a>, bool) -> Reader<'a> = <Reader<'a>>::typed;
    let _: fn(&Reader<'a>) -> Option<u64> = <Reader<'a>>::declared;
    let _: fn(&mut Reader<'a>, usize) -> Result<Vec<Dataset>, InputError> = <Reader<'a>>::read;
    let _: fn(Reader<'a>) -> Result<Vec<Dataset>, InputError> = <Reader<'a>>::read_all;
    let _: fn(&mut Reader<'a>) -> Option<String> = <Reader<'a>>::warning;
}

fn algorithm() {
    let _ = |it: Algorithm| match it {
        Algorithm::Bfs => {}
        Algorithm::Bidirectional => {}
        _ => {}
    };
    implements!(Algorithm: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq);
}

fn options() {
    let _: fn(Options) -> Option<Algorithm> = |it| it.algorithm;
    let _: fn(Options) -> bool = |it| it.moves;
    let _: fn(Options) -> bool = |it| it.stats;
    let _: fn(Options) -> Budget = |it| it.budget;
    implements!(Options: Send + Sync + Clone + Default);
}

impl Solver for Outsider {
    fn solve(&mut self, _: &Dataset) -> Answer { unreachable!() }
    fn fork(&self) -> Box<dyn Solver> { unreachable!() }
}
fn solver<This: Solver>() {
    let _: fn(&mut This, &Dataset) -> Answer = This::solve;
    let _: fn(&This) -> Box<dyn Solver> = This::fork;
}
fn solver_2() {
    let _: Option<&dyn Solver> = None;
}

fn hint() {
    let _: fn(Hint) -> String = |it| it.step;
    let _: fn(Hint) -> Prospect = |it| it.prospect;
    implements!(Hint: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq);
}

fn prospect() {
    let _ = |it: Prospect| match it {
        Prospect::Winning => {}
        Prospect::Losing => {}
        Prospect::Undecided => {}
    };
    implements!(Prospect: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq);
}

fn review() {
    let _ = |it: Review| match it {
        Review::StillWinning => {}
        Review::Undecided => {}
        Review::LostFromStart => {}
        Review::LostAfter { moves, instead } => _ = (is::<usize>(moves), is::<Option<String>>(instead)),
        _ => {}
    };
    implements!(Review: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq);
}

fn census_error() {
    let _ = |it: CensusError| match it {
        CensusError::Failed(first) => is::<Error>(first),
        CensusError::TooManyGoals(first) => is::<usize>(first),
        CensusError::GaveUp(first) => is::<Reason>(first),
        _ => {}
    };
    implements!(CensusError: Send + Sync + Debug + std::error::Error + Display + From<Error> + From<Reason>);
}

fn scope() {
    let _: fn(Scope) -> bool = |it| it.from_goals;
    let _: fn(Scope) -> Option<u32> = |it| it.max_moves;
    implements!(Scope: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default);
}

fn consolation() {
    let _: fn(Consolation) -> Vec<String> = |it| it.moves;
    let _: fn(Consolation) -> usize = |it| it.sorted;
    let _: fn(Consolation) -> usize = |it| it.of;
    let _: fn(Consolation) -> bool = |it| it.optimal;
    implements!(Consolation: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq);
}

fn position() {
    let _: fn(&Position, &Answer, &Budget, Duration) -> Vec<Hint> = Position::hints;
    let _: fn(&Position, &[String], &Budget, Duration) -> Review = Position::review;
    let _: fn(&Position, Census<'_>, Scope) -> Result<Tally<Position>, CensusError> = Position::census;
    let _: fn(&Position, &Request) -> Answer = Position::solve;
    let _: fn(&Position) -> Vec<String> = Position::legal_moves;
    let _: fn(&Position) -> Stage = Position::stage;
    let _: fn(&Position) -> Vec<Piece> = Position::pieces;
    let _: fn(&Position, &str) -> Option<Vec<Place>> = Position::path;
    let _: fn(&Position) -> &'static str = Position::rules;
    let _: fn(&Position) -> Option<&'static str> = Position::caveat;
    let _: fn(&Position, &Budget) -> Option<Consolation> = Position::consolation;
    let _: fn(&Position, u64, u64, &RangeInclusive<u32>, &Budget) -> Option<Position> = Position::scramble;
    let _: fn(&Position) -> Vec<Table> = Position::tables;
    let _: fn(&Position, Outcome, usize, &Budget) -> Result<Ways, Reason> = Position::ways;
    implements!(Position: Send + Sync + Clone + Display + Game);
}

fn request() {
    let _: fn(Request) -> Budget = |it| it.budget;
    let _: fn(Request) -> bool = |it| it.any;
    let _: fn(Request) -> Option<Duration> = |it| it.polish;
    let _: fn(Request) -> Option<Cache> = |it| it.cache;
    let _: fn(Request) -> Option<Arc<dyn Fn(usize) + Send + Sync>> = |it| it.on_solution;
    implements!(Request: Send + Sync + Clone + Default);
}

fn setting() {
    let _: fn(Setting) -> &'static str = |it| it.name;
    let _: fn(Setting) -> Option<&'static str> = |it| it.value;
    let _: fn(Setting) -> &'static str = |it| it.help;
    let _: fn(Setting) -> bool = |it| it.is_for_files;
    let _: fn(Setting) -> bool = |it| it.is_for_new_positions;
    implements!(Setting: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug);
}

fn setting_error() {
    implements!(SettingError: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn settings() {
    let _: fn(Settings, &str, &str) -> Settings = Settings::with;
    let _: fn(Settings) -> Settings = Settings::with_any_goal;
    let _: for<'s> fn(&'s Settings, &str) -> Option<&'s str> = Settings::value;
    implements!(Settings: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + Default);
}

fn table() {
    let _: fn(Table) -> String = |it| it.name;
    let _: fn(Table) -> usize = |it| it.entries;
    let _: fn(&Table, &Budget) -> Result<Database, Reason> = Table::build;
}

fn ways() {
    let _: fn(&Ways) -> String = Ways::count;
    let _: fn(&Ways) -> &[Vec<String>] = Ways::lines;
    implements!(Ways: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + Eq);
}

fn positions<'a>() {
    let _: fn(Positions<'a>) -> Box<dyn Iterator<Item = Result<Position, InputError>> + Send + 'a> = |it| it;
}

fn puzzle() {
    let _: fn(Puzzle) -> &'static str = Puzzle::name;
    let _: fn(Puzzle) -> &'static [Setting] = Puzzle::settings;
    let _: fn(Puzzle) -> Option<Duration> = Puzzle::patience;
    let _: fn(Puzzle, u64, u64, &Settings) -> Result<Position, SettingError> = Puzzle::random;
    let _: fn(Puzzle, u64, u64, &Settings) -> Result<Option<Position>, SettingError> = Puzzle::specimen;
    let _: fn(Puzzle, &str, u64, &Settings) -> Result<(String, Position), SettingError> = Puzzle::pysol;
    implements!(Puzzle: Send + Sync + Clone + Copy);
}
fn puzzle_2<'a, T1: Read + Send + 'a>() {
    let _: fn(Puzzle, T1, &Settings) -> Result<Positions<'a>, SettingError> = Puzzle::read;
}

fn place() {
    let _: fn(Place) -> (usize, usize) = |it| it;
}

fn stage() {
    let _: fn(Stage) -> Look = |it| it.look;
    let _: fn(Stage) -> usize = |it| it.rows;
    let _: fn(Stage) -> usize = |it| it.columns;
    let _: fn(Stage) -> Vec<Place> = |it| it.walls;
    let _: fn(Stage) -> Vec<Piece> = |it| it.goal;
    implements!(Stage: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + Serialize);
}

fn look() {
    let _ = |it: Look| match it {
        Look::Cubes => {}
        Look::Cards => {}
        Look::Tiles => {}
        Look::Blocks => {}
        _ => {}
    };
    implements!(Look: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Serialize);
}

fn piece() {
    let _: fn(Piece) -> Place = |it| it.at;
    let _: fn(Piece) -> String = |it| it.label;
    let _: fn(Piece) -> Vec<(isize, isize)> = |it| it.shape;
    let _: fn(Piece) -> Option<bool> = |it| it.is_home;
    implements!(Piece: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + Serialize);
}

fn functions<T1: Read + Send>() {
    let _: fn(T1, usize) -> Result<Vec<(u64, String)>, InputError> = fewest_puzzles::read_words;
}
fn functions_2() {
    let _: &[Problem] = const { fewest_puzzles::judge::PROBLEMS };
    let _: fn(&str) -> Option<Problem> = fewest_puzzles::judge::problem;
    let _: &[Puzzle] = const { fewest_puzzles::puzzle::PUZZLES };
    let _: fn(&str) -> Option<Puzzle> = fewest_puzzles::puzzle::named;
}
