//! Gaps as an implementation of the interface that all families of puzzles share.

use std::time::Duration;

use fewest::census::{Census, Counts};
use fewest::{HeuristicCache, Reason};

use super::card::{Card, Notation};
use super::layout::{Layout, MAX_RANKS};
use super::methods::LayoutSearch;
use super::rules::Rules;
use super::{SUITS, all_shortest, census, read};
use crate::grid::Size;
use crate::interface::scene::{Look, Piece, Stage};
use crate::interface::{
    Answer, CensusError, CountRequest, FamilyDescription, Playable, Position, Positions, Reading,
    Request, Scope, Setting, Settings, ShortestSolutions,
};
use crate::rng::Rng;
use crate::text::{Lines, quoted};

/// The family of Gaps solitaire.
pub(crate) struct Gaps;

pub(super) const RULES: Setting = Setting::new(
    "rules",
    "NAME",
    "montana, aisleriot, basic, blue-moon or red-moon [default: by the first column]",
    |name| Rules::parse(name).map(drop),
);
const RANKS: Setting =
    Setting::new("ranks", "N", "the number of ranks in each suit [default: 13]", |text| {
        ranks(text).map(drop)
    })
    .for_new_positions();

fn ranks(text: &str) -> Result<usize, String> {
    let ranks = text.parse().ok().filter(|ranks| (2..=MAX_RANKS).contains(ranks));
    ranks.ok_or_else(|| format!("a pack has 2 to {MAX_RANKS} ranks, not {}", quoted(text)))
}

/// The rule set that the settings name, if they name one.
pub(super) fn rules(settings: &Settings) -> Option<Rules> {
    settings.get(&RULES, Rules::parse)
}

impl FamilyDescription for Gaps {
    fn name(&self) -> &'static str {
        "gaps"
    }

    fn settings(&self) -> &'static [Setting] {
        &[RULES, RANKS]
    }

    fn default_time_limit(&self) -> Option<Duration> {
        Some(Duration::from_secs(30))
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a> {
        Box::new(read::layouts(lines, rules(settings)).map(|layout| layout.map(Position::new)))
    }

    fn random(&self, rng: &mut Rng, settings: &Settings) -> Position {
        let ranks = settings.get(&RANKS, ranks).unwrap_or(MAX_RANKS);
        let card = |nth| Card { suit: (nth / ranks) as u8, rank: (nth % ranks + 1) as u8 };
        let mut pack: Vec<_> = (0..SUITS * ranks).map(card).collect();
        rng.shuffle(&mut pack);
        Position::new(Layout::deal(rules(settings).unwrap_or(Rules::Montana), &pack))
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

    fn shortest_solutions(&self, request: &CountRequest) -> Result<ShortestSolutions, Reason> {
        all_shortest::shortest_solutions(self, request)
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
    fn walk_randomly(&mut self, _: u32, _: &mut Rng) {}
}
