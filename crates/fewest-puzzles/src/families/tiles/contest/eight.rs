//! Eight, from the ICPC's South Central USA regional in 1998.

use std::sync::{Arc, OnceLock};

use fewest::{Outcome, Reason};

use super::paths::Paths;
use super::{Steered, Style, dataset, format, with_path};
use crate::contest::{
    About, Answer, Dataset, MistakeKind, Options, Output, Parser, ProblemDescription, Solver,
};
use crate::families::tiles::permutation::{unrank, ways};
use crate::interface::Game;
use crate::interface::Position;
use crate::rng::Rng;

const STYLE: Style = Style { side: 3, letters: b"udlr", unsolvable: "unsolvable" };

pub(crate) struct Eight;

fn numbered(number: usize) -> Dataset {
    let mut tiles = [0; 9];
    unrank(number, 9, &mut tiles);
    dataset(&tiles)
}

impl ProblemDescription for Eight {
    fn about(&self) -> &'static About {
        &About {
            name: "eight",
            title: "Eight",
            puzzle: "tiles",
            aliases: &["poj1077", "hdu1043"],
            cutoff: None,
            usual_datasets: 20,
            most_datasets: None,
            usual_slow_tries: 200,
            answers_with_moves: true,
        }
    }

    fn solver(&self, options: Options) -> Box<dyn Solver> {
        Box::new(EightSolver { options, paths: Arc::default() })
    }

    fn position(&self, dataset: &Dataset) -> Position {
        Position::new(STYLE.board(dataset))
    }

    fn game(&self, dataset: &Dataset) -> Box<dyn Game> {
        Box::new(Steered(STYLE.board(dataset)))
    }

    fn parser(&self) -> Box<dyn Parser> {
        format::parser(STYLE.side, false)
    }

    fn input(&self, datasets: &[Dataset]) -> String {
        let cell = |(cell, &tile): (usize, &u8)| {
            [
                if tile == 0 { 'x' } else { char::from(b'0' + tile) },
                if cell == 8 { '\n' } else { ' ' },
            ]
        };
        datasets
            .iter()
            .flat_map(|Dataset(tiles)| tiles[..9].iter().enumerate().flat_map(cell))
            .collect()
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
        STYLE.grade(dataset, best, given, usize::MAX)
    }

    fn random(&self, rng: &mut Rng) -> Dataset {
        numbered(rng.below(ways(9, 9)))
    }

    fn near(&self, near: &Dataset, rng: &mut Rng) -> Dataset {
        let mut board = STYLE.board(near);
        board.stroll(1, rng);
        dataset(&board.tiles)
    }

    fn edge_cases(&self) -> Vec<Dataset> {
        vec![dataset(&STYLE.solved().tiles)]
    }

    fn every(&self) -> Option<Vec<Dataset>> {
        Some((0..ways(9, 9)).map(numbered).collect())
    }
}

#[derive(Clone)]
struct EightSolver {
    options: Options,
    paths: Arc<OnceLock<Result<Paths, Reason>>>,
}

impl Solver for EightSolver {
    fn solve(&mut self, dataset: &Dataset) -> Answer {
        let options = &self.options;
        if options.algorithm.is_some() || options.stats {
            return STYLE.textbook(dataset, options);
        }
        let path = match self.paths.get_or_init(|| Paths::new(&options.budget)) {
            Ok(paths) => paths.from(&dataset.0[..9], *STYLE.letters),
            Err(reason) => return Answer::bare(Outcome::gave_up(*reason, 0)),
        };
        match path.map(|path| (path.len() as u32, path)) {
            None => Answer::bare(Outcome::Unsolvable),
            Some((length, _)) if options.budget.move_limit().is_some_and(|most| length > most) => {
                Answer::bare(Outcome::gave_up(Reason::MaxMoves, length))
            }
            Some((length, path)) => with_path(Answer::bare(Outcome::Solved(length)), path, options),
        }
    }

    fn fork(&self) -> Box<dyn Solver> {
        Box::new(self.clone())
    }
}
