//! Gaps as an implementation of the interface that all families of puzzles share.

use std::time::Duration;

use fewest::census::{Census, Counts};
use fewest::{Budget, HeuristicCache, Reason};

use super::card::{Card, Notation};
use super::consolation::most_sorted;
use super::layout::Layout;
use super::methods::{LayoutSearch, suit_orders};
use super::rules::Rules;
use super::settings::{RANKS, REDEALS, RULES, SEED, position, ranks, rules};
use super::{SUITS, all_shortest, census, read};
use crate::grid::{Size, renumbered};
use crate::interface::scene::{Look, Piece, Stage};
use crate::interface::{
    Answer, CensusError, CountRequest, FamilyDescription, Playable, Position, Positions, Reading,
    Request, Scope, Setting, Settings, ShortestSolutions,
};
use crate::rng::Rng;
use crate::text::Lines;

/// The family of Gaps solitaire.
pub(crate) struct Gaps;

impl FamilyDescription for Gaps {
    fn name(&self) -> &'static str {
        "gaps"
    }

    fn settings(&self) -> &'static [Setting] {
        &[RULES, RANKS, REDEALS, SEED]
    }

    fn default_time_limit(&self) -> Option<Duration> {
        Some(Duration::from_secs(30))
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a> {
        Box::new(read::positions(lines, settings.clone()))
    }

    fn random(&self, rng: &mut Rng, settings: &Settings) -> Position {
        let ranks = ranks(settings);
        let card = |nth| Card { suit: (nth / ranks) as u8, rank: (nth % ranks + 1) as u8 };
        let mut pack: Vec<_> = (0..SUITS * ranks).map(card).collect();
        rng.shuffle(&mut pack);
        let layout = Layout::deal(rules(settings).unwrap_or(Rules::Montana), &pack);
        position(layout, settings, rng.next_seed())
    }
}

impl Playable for Layout {
    fn legal_moves(&self) -> Vec<String> {
        self.format_moves(self.moves())
    }

    fn stage(&self) -> Stage {
        let size = Size { rows: SUITS, columns: self.row(0).len() };
        Stage::new(Look::Cards, size, |_| false, Vec::new())
    }

    fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for row in 0..SUITS {
            let sorted = self.sorted_in(row) + usize::from(self.rules.has_aces());
            for (column, &card) in self.row(row).iter().enumerate() {
                let Some(card) = card else { continue };
                let label = Notation::Letters.format_card(card);
                pieces.push(Piece::new((row, column), label, Some(column < sorted)));
            }
        }
        pieces
    }

    fn solve(&self, request: &Request, _: &HeuristicCache) -> Answer {
        LayoutSearch::new(self).solve(request).map_moves(|steps| self.format_moves(steps)).into()
    }

    fn moves_toward_goal(&self, budget: &Budget) -> Vec<String> {
        self.format_moves(most_sorted(self, budget).moves)
    }

    fn shortest_solutions(&self, request: &CountRequest) -> Result<ShortestSolutions, Reason> {
        all_shortest::shortest_solutions(self, request)
    }

    /// The order of the rows and the names of the suits do not matter, except that under the basic
    /// rules each row has a suit of its own.
    fn canonical_form(&self) -> String {
        let image = |order: [u8; SUITS]| {
            let cells = order.map(|row| self.cells[usize::from(row)]).concat();
            let mut suits = if self.rules == Rules::Basic { order.to_vec() } else { Vec::new() };
            suits.extend(cells.iter().flatten().map(|card| card.suit));
            let ranks: Vec<_> = cells.iter().map(|cell| cell.map_or(0, |card| card.rank)).collect();
            (ranks, renumbered(&suits))
        };
        format!("{:?}", suit_orders().map(image).min())
    }

    fn count_dead_ends(&self, budget: &Budget) -> Result<u64, Reason> {
        census::dead_ends(self, budget)
    }

    fn census(&self, census: Census, scope: Scope) -> Result<Counts<Position>, CensusError> {
        let count = if scope.from_goals { census::from_goals } else { census::from_start };
        Ok(count(self, census)?.map(Position::new))
    }

    fn reading(&self) -> Reading {
        Reading::new(self.rules.name(), "card", "each row one suit in order")
    }

    fn caveat(&self) -> Option<&'static str> {
        Some("without a redeal")
    }

    /// A move cannot be undone, so a deal is not scrambled.
    fn walk_randomly(&mut self, _: u32, _: &mut Rng, _: &Budget) {}
}
