//! The problem Eight, from the ICPC's South Central USA regional contest of 1998.

use std::sync::{Arc, OnceLock};

use fewest::{Outcome, Reason};

use super::solution_table::SolutionTable;
use super::{BlankMoves, Conventions, dataset, format, with_path};
use crate::contest::{
    About, Answer, Dataset, Grade, Options, Output, Parser, Problem, ProblemDescription, Solver,
    Spacing,
};
use crate::families::tiles::permutation::{self, unrank};
use crate::interface::{Game, Position};
use crate::rng::Rng;

const CONVENTIONS: Conventions =
    Conventions { side: 3, letters: b"udlr", unsolvable: "unsolvable" };

const ABOUT: About = About {
    name: "eight",
    title: "Eight",
    puzzle: "tiles",
    aliases: &["poj1077", "hdu1043"],
    cutoff: None,
    usual_datasets: 20,
    most_datasets: None,
    usual_slow_tries: 200,
    answers_with_moves: true,
};

/// The contest problem that asks for a solution of the 8-puzzle, with the limits of one judge.
pub(crate) struct Eight(&'static About);

impl Eight {
    /// An input has any number of boards.
    pub const AT_HDU: Self = Self(&ABOUT);
    /// An input is one board.
    const AT_POJ: Self = Self(&About { usual_datasets: 1, most_datasets: Some(1), ..ABOUT });
}

fn dataset_of_rank(rank: usize) -> Dataset {
    let mut tiles = [0; 9];
    unrank(rank, 9, &mut tiles);
    dataset(&tiles)
}

impl ProblemDescription for Eight {
    fn about(&self) -> &'static About {
        self.0
    }

    fn at_judge(&self, alias: &str) -> Option<Problem> {
        (alias == "poj1077").then_some(Problem(&Self::AT_POJ))
    }

    fn solver(&self, options: Options) -> Box<dyn Solver> {
        Box::new(EightSolver { options, table: Arc::default() })
    }

    fn position(&self, dataset: &Dataset) -> Position {
        Position::new(CONVENTIONS.board(dataset))
    }

    fn game(&self, dataset: &Dataset) -> Box<dyn Game> {
        Box::new(BlankMoves(CONVENTIONS.board(dataset)))
    }

    fn parser(&self) -> Box<dyn Parser> {
        format::parser(CONVENTIONS.side, false)
    }

    fn input(&self, datasets: &[Dataset]) -> String {
        let mut text = String::new();
        for Dataset(tiles) in datasets {
            for (cell, &tile) in tiles[..9].iter().enumerate() {
                text.push(if tile == 0 { 'x' } else { char::from(b'0' + tile) });
                text.push(if cell == 8 { '\n' } else { ' ' });
            }
        }
        text
    }

    /// The statement's example has single spaces, and its sample has two. At POJ the sample also
    /// has a space at each end, and copies of it often lose one or both.
    fn spacings(&self) -> &'static [Spacing] {
        &[
            Spacing::SINGLE,
            Spacing { before: "", between: "  ", after: "" },
            Spacing { before: "", between: "  ", after: " " },
            Spacing { before: " ", between: "  ", after: "" },
            Spacing { before: " ", between: "  ", after: " " },
        ]
    }

    fn write_answer(&self, answer: &Answer, out: &mut Vec<u8>) {
        CONVENTIONS.write_answer(answer, out);
    }

    fn grade(&self, dataset: &Dataset, best: &Answer, given: &mut Output) -> Grade {
        CONVENTIONS.grade(dataset, best, given, usize::MAX)
    }

    fn random(&self, rng: &mut Rng) -> Dataset {
        dataset_of_rank(rng.below(permutation::count(9, 9)))
    }

    fn near(&self, near: &Dataset, rng: &mut Rng) -> Dataset {
        let mut board = CONVENTIONS.board(near);
        board.make_random_moves(1, rng);
        dataset(&board.tiles)
    }

    fn edge_cases(&self) -> Vec<Dataset> {
        vec![dataset(&CONVENTIONS.solved().tiles)]
    }

    fn every(&self) -> Option<Vec<Dataset>> {
        Some((0..permutation::count(9, 9)).map(dataset_of_rank).collect())
    }
}

/// Answers each board from a table of solutions, which is built on first use and shared by all
/// threads.
#[derive(Clone)]
struct EightSolver {
    options: Options,
    table: Arc<OnceLock<Result<SolutionTable, Reason>>>,
}

impl Solver for EightSolver {
    fn solve(&mut self, dataset: &Dataset) -> Answer {
        let options = &self.options;
        if options.algorithm.is_some() || options.stats {
            return CONVENTIONS.uninformed_search(dataset, options);
        }
        let path = match self.table.get_or_init(|| SolutionTable::new(&options.budget)) {
            Ok(table) => table.solution(&dataset.0[..9], *CONVENTIONS.letters),
            Err(reason) => return Answer::without_moves(Outcome::gave_up(*reason, 0)),
        };
        let Some(path) = path else { return Answer::without_moves(Outcome::Unsolvable) };
        let length = path.len() as u32;
        if options.budget.move_limit().is_some_and(|most| length > most) {
            return Answer::without_moves(Outcome::gave_up(Reason::MaxMoves, length));
        }
        with_path(Answer::without_moves(Outcome::Solved(length)), path, options)
    }

    fn fork(&self) -> Box<dyn Solver> {
        Box::new(self.clone())
    }
}
