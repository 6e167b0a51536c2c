//! Gap, from the ICPC's Asia regional at Aizu in 2003.

mod edge_cases;
mod format;

use fewest::{ByKey, Search};

use super::SUITS;
use super::board::SMALL;
use super::card::{Card, Notation};
use super::deal::Deal;
use super::layout::Layout;
use super::position::Position;
use super::pruned::Pruned;
use super::rules::Rules;
use crate::contest::{
    About, Algorithm, Answer, Dataset, Options, Parser, ProblemDescription, Solver,
};
use crate::interface;
use crate::rng::Rng;

const RANKS: usize = 7;
const CARDS: usize = SUITS * RANKS;

pub(crate) struct Gap;

/// A dataset is the 28 cards as they were dealt, each as its two digits.
fn layout(Dataset(digits): &Dataset) -> Layout {
    let pack = digits.map(|digits| Card { suit: digits / 10 - 1, rank: digits % 10 });
    let mut layout = Layout { notation: Notation::Digits, ..Layout::deal(Rules::BlueMoon, &pack) };
    // The contest puts each ace in its suit's own row.
    (0..).zip(&mut layout.cells).for_each(|(suit, row)| row[0] = Some(Card { suit, rank: 1 }));
    layout
}

impl ProblemDescription for Gap {
    fn about(&self) -> &'static About {
        &About {
            name: "gap",
            title: "Gap",
            puzzle: "gaps",
            aliases: &["hdu1067", "poj2046", "aoj1245"],
            cutoff: None,
            usual_datasets: 20,
            most_datasets: None,
            usual_slow_tries: 200,
            answers_with_moves: false,
        }
    }

    fn solver(&self, options: Options) -> Box<dyn Solver> {
        Box::new(GapSolver {
            pruned: Search::packed().budget(options.budget.clone()),
            plain: Search::packed().budget(options.budget.clone()),
            options,
        })
    }

    fn position(&self, dataset: &Dataset) -> interface::Position {
        interface::Position::new(layout(dataset))
    }

    fn parser(&self) -> Box<dyn Parser> {
        format::parser()
    }

    fn input(&self, datasets: &[Dataset]) -> String {
        format::input(datasets)
    }

    fn random(&self, rng: &mut Rng) -> Dataset {
        let mut dataset = edge_cases::each_row([1, 2, 3, 4, 5, 6, 7]);
        rng.shuffle(&mut dataset.0);
        dataset
    }

    /// Exchanges two cards.
    fn near(&self, &(mut dataset): &Dataset, rng: &mut Rng) -> Dataset {
        let first = rng.below(CARDS);
        dataset.0.swap(first, (first + 1 + rng.below(CARDS - 1)) % CARDS);
        dataset
    }

    fn edge_cases(&self) -> Vec<Dataset> {
        edge_cases::all()
    }

    /// Each move takes a card to the line of a lower one, so a card of rank r makes under r.
    fn length_ceiling(&self) -> Option<u32> {
        Some((SUITS * RANKS * (RANKS - 1) / 2) as u32)
    }
}

struct GapSolver {
    pruned: Search<Pruned<SMALL>, ByKey>,
    plain: Search<Deal<SMALL>, ByKey>,
    options: Options,
}

impl Solver for GapSolver {
    fn solve(&mut self, dataset: &Dataset) -> Answer {
        let deal = Deal::fixed(&layout(dataset), [0, 1, 2, 3]);
        let (start, is_won) = ([deal.start()], |&at: &Position<SMALL>| at == Position::WON);
        let report = match self.options.algorithm {
            Some(Algorithm::Bfs) => self.plain.bfs(&deal, start, is_won),
            Some(Algorithm::Bidirectional) => {
                self.plain.bidirectional(&deal, start, [Position::WON])
            }
            None => {
                let pruned = Pruned { deal, target: None, sleeps: true };
                let report = self.pruned.a_star(&pruned, start, is_won);
                return Answer::of(&report, &self.options, |shift| {
                    pruned.deal.step(shift).card.digits()
                });
            }
        };
        Answer::of(&report, &self.options, |shift| deal.step(shift).card.digits())
    }

    fn fork(&self) -> Box<dyn Solver> {
        Gap.solver(self.options.clone())
    }
}
