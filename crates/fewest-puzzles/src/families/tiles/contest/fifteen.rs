//! The 15-Puzzle Problem, number 10181 at the `UVa` Online Judge.

use std::fmt::Write;

use fewest::{Budget, HeuristicCache, MovePruning, Outcome};

use super::{Steered, Style, dataset, format};
use crate::contest::{
    About, Answer, Dataset, MistakeKind, Options, Output, Parser, ProblemDescription, Solver,
};
use crate::families::tiles::board::Board;
use crate::families::tiles::frame::Framed;
use crate::families::tiles::heuristic::IdaOptions;
use crate::families::tiles::{manhattan, methods};
use crate::grid::Direction;
use crate::interface::Game;
use crate::interface::Position;
use crate::interface::Request;
use crate::rng::Rng;

const STYLE: Style =
    Style { side: 4, letters: b"UDLR", unsolvable: "This puzzle is not solvable." };
/// The most moves that a valid input needs, and that an answer may have.
const MOST_NEEDED: u32 = 45;
const MOST_ACCEPTED: usize = 50;

pub(crate) struct Fifteen;

fn shortest(board: &Board, budget: Budget, heuristics: &HeuristicCache) -> Answer {
    methods::solve(board, &Request { budget, ..Request::default() }, heuristics)
}

fn is_valid(board: &Board) -> bool {
    let budget = Budget::new().max_moves(MOST_NEEDED);
    !matches!(shortest(board, budget, &HeuristicCache::default()).outcome, Outcome::GaveUp(_))
}

/// The first valid board that `make` makes of `board`.
fn valid(board: &Board, mut make: impl FnMut(&mut Board)) -> Dataset {
    loop {
        let mut board = board.clone();
        make(&mut board);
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

    /// No one could answer this problem by breadth-first search: it is IDA* with Manhattan distance.
    fn plain_solver(&self, options: Options) -> Box<dyn Solver> {
        Box::new(FifteenSolver { options, is_plain: true, heuristics: HeuristicCache::default() })
    }

    fn position(&self, dataset: &Dataset) -> Position {
        Position::new(STYLE.board(dataset))
    }

    fn game(&self, dataset: &Dataset) -> Box<dyn Game> {
        Box::new(Steered(STYLE.board(dataset)))
    }

    fn parser(&self) -> Box<dyn Parser> {
        format::parser(STYLE.side, true)
    }

    fn input(&self, datasets: &[Dataset]) -> String {
        let mut text = format!("{}\n", datasets.len());
        for [a, b, c, d] in datasets.iter().flat_map(|Dataset(tiles)| tiles[..16].as_chunks().0) {
            let _ = writeln!(text, "{a} {b} {c} {d}");
        }
        text
    }

    fn breach(&self, dataset: &Dataset) -> Option<String> {
        (!is_valid(&STYLE.board(dataset))).then(|| format!("it needs over {MOST_NEEDED} moves"))
    }

    fn write_answer(&self, answer: &Answer, out: &mut Vec<u8>) {
        STYLE.write_answer(answer, out);
    }

    fn grade(
        &self,
        dataset: &Dataset,
        best: &Answer,
        given: &mut Output,
    ) -> Result<(), (MistakeKind, String)> {
        STYLE.grade(dataset, best, given, MOST_ACCEPTED)
    }

    /// Nearly all valid boards are unsolvable, so they are not equally likely: one in four is.
    fn random(&self, rng: &mut Rng) -> Dataset {
        let is_solvable = rng.below(4) > 0;
        valid(&STYLE.solved(), |board| {
            if is_solvable {
                board.stroll(rng.below(2 * MOST_NEEDED as usize), rng);
            }
            while board.is_solvable() != is_solvable {
                rng.shuffle(&mut board.tiles);
            }
        })
    }

    fn near(&self, near: &Dataset, rng: &mut Rng) -> Dataset {
        valid(&STYLE.board(near), |board| board.stroll(1 + rng.below(6), rng))
    }

    /// Solved; Sam Loyd's, with 14 and 15 swapped; the blank in each row, where parity is easy to
    /// get wrong; and some that need all the moves allowed.
    fn edge_cases(&self) -> Vec<Dataset> {
        let (mut board, mut cases, rng) = (STYLE.solved(), Vec::new(), &mut Rng::new(0, 0));
        for _ in 0..STYLE.side {
            let mut swapped = board.tiles.clone();
            swapped.swap(13, 14);
            cases.extend([dataset(&board.tiles), dataset(&swapped)]);
            board.steer(Direction::Up);
        }
        let heuristics = HeuristicCache::default();
        let longest = std::iter::repeat_with(|| self.random(rng)).filter(|it| {
            shortest(&STYLE.board(it), Budget::new(), &heuristics).outcome
                == Outcome::Solved(MOST_NEEDED)
        });
        cases.into_iter().chain(longest.take(3)).collect()
    }

    fn length_ceiling(&self) -> Option<u32> {
        Some(MOST_NEEDED)
    }
}

#[derive(Clone)]
struct FifteenSolver {
    options: Options,
    is_plain: bool,
    heuristics: HeuristicCache,
}

impl Solver for FifteenSolver {
    fn solve(&mut self, dataset: &Dataset) -> Answer {
        let (options, board) = (&self.options, STYLE.board(dataset));
        let budget = options.budget.clone();
        let answer = if options.algorithm.is_some() || options.stats {
            return STYLE.textbook(dataset, options);
        } else if self.is_plain && board.is_solvable() {
            let pruning = &MovePruning::without_reversals(&Direction::INVERSES);
            let (framed, ida) = (Framed::new(&board), IdaOptions { pruning, budget, at_least: 0 });
            let result = manhattan::heuristic(framed.frame).search(&framed.tiles, &ida);
            result.map_moves(|moves| framed.spell(moves)).into()
        } else {
            shortest(&board, budget, &self.heuristics)
        };
        STYLE.steer(board, answer, options)
    }

    fn fork(&self) -> Box<dyn Solver> {
        Box::new(self.clone())
    }
}
