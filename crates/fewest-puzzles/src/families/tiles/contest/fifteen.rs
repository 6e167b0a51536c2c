//! The 15-Puzzle Problem, number 10181 at the `UVa` Online Judge.

use std::fmt::Write;

use fewest::{Budget, HeuristicCache, MovePruning, Outcome};

use super::{BlankMoves, Conventions, dataset, format};
use crate::contest::{
    About, Answer, Dataset, Grade, Options, Output, Parser, ProblemDescription, Solver,
};
use crate::families::tiles::board::Board;
use crate::families::tiles::heuristic::IdaOptions;
use crate::families::tiles::normalised::NormalisedBoard;
use crate::families::tiles::{manhattan, methods};
use crate::grid::Direction;
use crate::interface::{Game, Position, Request};
use crate::rng::Rng;

const CONVENTIONS: Conventions =
    Conventions { side: 4, letters: b"UDLR", unsolvable: "This puzzle is not solvable." };
/// The problem promises that a solvable board needs no more moves than this.
const MOST_NEEDED: u32 = 45;
/// The judge accepts a solution of up to this many moves.
const MOST_ACCEPTED: usize = 50;

/// The contest problem that asks for a solution of the 15-puzzle.
pub(crate) struct Fifteen;

fn shortest(board: &Board, budget: Budget, heuristics: &HeuristicCache) -> Answer {
    methods::solve(board, &Request { budget, ..Request::default() }, heuristics)
}

/// Whether the problem allows `board`: it is unsolvable, or needs at most [`MOST_NEEDED`] moves.
fn is_valid(board: &Board) -> bool {
    let budget = Budget::new().max_moves(MOST_NEEDED);
    !matches!(shortest(board, budget, &HeuristicCache::default()).outcome, Outcome::GaveUp(_))
}

/// Applies the random `change` to fresh copies of `board` until one of them is valid.
fn first_valid(board: &Board, mut change: impl FnMut(&mut Board)) -> Dataset {
    loop {
        let mut board = board.clone();
        change(&mut board);
        if is_valid(&board) {
            return dataset(&board.tiles);
        }
    }
}

impl ProblemDescription for Fifteen {
    fn about(&self) -> &'static About {
        &About {
            name: "fifteen",
            title: "15-Puzzle Problem",
            puzzle: "tiles",
            aliases: &["uva10181"],
            cutoff: None,
            usual_datasets: 10,
            most_datasets: None,
            usual_slow_tries: 16,
            answers_with_moves: true,
        }
    }

    fn solver(&self, options: Options) -> Box<dyn Solver> {
        Box::new(FifteenSolver { options, is_plain: false, heuristics: HeuristicCache::default() })
    }

    /// Breadth-first search cannot solve this problem, so the plain solver is IDA* with the
    /// Manhattan distance.
    fn plain_solver(&self, options: Options) -> Box<dyn Solver> {
        Box::new(FifteenSolver { options, is_plain: true, heuristics: HeuristicCache::default() })
    }

    fn position(&self, dataset: &Dataset) -> Position {
        Position::new(CONVENTIONS.board(dataset))
    }

    fn game(&self, dataset: &Dataset) -> Box<dyn Game> {
        Box::new(BlankMoves(CONVENTIONS.board(dataset)))
    }

    fn parser(&self) -> Box<dyn Parser> {
        format::parser(CONVENTIONS.side, true)
    }

    fn input(&self, datasets: &[Dataset]) -> String {
        let mut text = format!("{}\n", datasets.len());
        for [a, b, c, d] in datasets.iter().flat_map(|Dataset(tiles)| tiles[..16].as_chunks().0) {
            let _ = writeln!(text, "{a} {b} {c} {d}");
        }
        text
    }

    fn broken_constraint(&self, dataset: &Dataset) -> Option<String> {
        (!is_valid(&CONVENTIONS.board(dataset)))
            .then(|| format!("it needs over {MOST_NEEDED} moves"))
    }

    fn write_answer(&self, answer: &Answer, out: &mut Vec<u8>) {
        CONVENTIONS.write_answer(answer, out);
    }

    fn grade(&self, dataset: &Dataset, best: &Answer, given: &mut Output) -> Grade {
        CONVENTIONS.grade(dataset, best, given, MOST_ACCEPTED)
    }

    /// Nearly all valid boards are unsolvable, so the choice is not uniform: three in four are made
    /// solvable.
    fn random(&self, rng: &mut Rng) -> Dataset {
        let is_solvable = rng.below(4) > 0;
        first_valid(&CONVENTIONS.solved(), |board| {
            if is_solvable {
                board.make_random_moves(rng.below(2 * MOST_NEEDED as usize), rng);
            }
            while board.is_solvable() != is_solvable {
                rng.shuffle(&mut board.tiles);
            }
        })
    }

    fn near(&self, near: &Dataset, rng: &mut Rng) -> Dataset {
        first_valid(&CONVENTIONS.board(near), |board| {
            board.make_random_moves(1 + rng.below(6), rng);
        })
    }

    /// The solved board and Sam Loyd's, which has 14 and 15 swapped; the like with the blank in
    /// each other row, where parity is easy to get wrong; and three boards that need all the moves
    /// allowed.
    fn edge_cases(&self) -> Vec<Dataset> {
        let mut board = CONVENTIONS.solved();
        let mut cases = Vec::new();
        for _ in 0..CONVENTIONS.side {
            let mut swapped = board.tiles.clone();
            swapped.swap(13, 14);
            cases.extend([dataset(&board.tiles), dataset(&swapped)]);
            board.move_blank(Direction::Up);
        }
        let heuristics = HeuristicCache::default();
        let rng = &mut Rng::new(0, 0);
        let longest = std::iter::repeat_with(|| self.random(rng)).filter(|case| {
            shortest(&CONVENTIONS.board(case), Budget::new(), &heuristics).outcome
                == Outcome::Solved(MOST_NEEDED)
        });
        cases.into_iter().chain(longest.take(3)).collect()
    }

    fn length_ceiling(&self) -> Option<u32> {
        Some(MOST_NEEDED)
    }
}

/// Solves each board by IDA*, and keeps the pattern databases from one board to the next.
#[derive(Clone)]
struct FifteenSolver {
    options: Options,
    /// Whether to use only the Manhattan distance.
    is_plain: bool,
    heuristics: HeuristicCache,
}

impl Solver for FifteenSolver {
    fn solve(&mut self, dataset: &Dataset) -> Answer {
        let options = &self.options;
        if options.algorithm.is_some() || options.stats {
            return CONVENTIONS.uninformed_search(dataset, options);
        }
        let board = CONVENTIONS.board(dataset);
        let budget = options.budget.clone();
        let answer = if self.is_plain && board.is_solvable() {
            let pruning = &MovePruning::without_reversals(&Direction::INVERSES);
            let normalised = NormalisedBoard::new(&board);
            let heuristic = manhattan::heuristic(normalised.geometry);
            let result =
                heuristic.ida_star(&normalised.tiles, &IdaOptions { pruning, budget, at_least: 0 });
            result.map_moves(|moves| normalised.format_moves(moves)).into()
        } else {
            shortest(&board, budget, &self.heuristics)
        };
        CONVENTIONS.with_letters(board, answer, options)
    }

    fn fork(&self) -> Box<dyn Solver> {
        Box::new(self.clone())
    }
}
