//! Gaps behind the interface that all puzzles share.

use std::time::Duration;

use fewest::census::{Census, Tally};
use fewest::{Budget, Reason};

use super::card::{Card, Notation, Step};
use super::layout::{Layout, MAX_RANKS};
use super::rules::Rules;
use super::{SUITS, census, every_win, pysol, read, strategy};
use crate::Answer;
use crate::dice::Dice;
use crate::grid::Size;
use crate::puzzle::{
    CensusError, Consolation, Family, Playable, Position, Positions, Reading, Request, Scope,
    Setting, Settings, Ways,
};
use crate::scene::{Look, Piece, Stage};
use crate::text::{Lines, quoted};

pub(crate) struct Gaps;

pub(super) const RULES: Setting = Setting::new(
    "rules",
    "NAME",
    "montana, aisleriot, basic, blue-moon or red-moon [default: by the first column]",
    |name| Rules::parse(name).map(drop),
);
const RANKS: Setting =
    Setting::new("ranks", "N", "the ranks in the pack [default: 13]", |it| ranks(it).map(drop))
        .for_new_positions();

fn ranks(text: &str) -> Result<usize, String> {
    let ranks = text.parse().ok().filter(|ranks| (2..=MAX_RANKS).contains(ranks));
    ranks.ok_or_else(|| {
        format!("a pack has 2 to {MAX_RANKS} ranks, not {}", quoted(text.as_bytes()))
    })
}

fn rules(settings: &Settings) -> Option<Rules> {
    settings.get(&RULES, Rules::parse)
}

fn position(layout: Layout) -> Position {
    Position::new(layout)
}

impl Family for Gaps {
    fn name(&self) -> &'static str {
        "gaps"
    }

    fn settings(&self) -> &'static [Setting] {
        &[RULES, RANKS]
    }

    fn patience(&self) -> Option<Duration> {
        Some(Duration::from_secs(30))
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a> {
        Box::new(read::Layouts::new(lines, rules(settings)).map(|layout| layout.map(position)))
    }

    fn random(&self, dice: &mut Dice, settings: &Settings) -> Position {
        let ranks = settings.get(&RANKS, ranks).unwrap_or(MAX_RANKS);
        let card = |nth| Card { suit: (nth / ranks) as u8, rank: (nth % ranks + 1) as u8 };
        let mut pack: Vec<_> = (0..SUITS * ranks).map(card).collect();
        dice.shuffle(&mut pack);
        position(Layout::deal(rules(settings).unwrap_or(Rules::Montana), &pack))
    }

    fn pysol(
        &self,
        number: &str,
        offset: u64,
        settings: &Settings,
    ) -> Result<(String, Position), String> {
        let number = pysol::GameNumber::parse(number, offset)?;
        let layout = Layout::deal(rules(settings).unwrap_or(Rules::Montana), &number.pack());
        Ok((number.to_string(), position(layout)))
    }
}

impl Layout {
    fn spell(&self, steps: Vec<Step>) -> Vec<String> {
        steps.into_iter().map(|step| self.notation.step(step)).collect()
    }
}

impl Playable for Layout {
    fn duplicate(&self) -> Box<dyn Playable> {
        Box::new(self.clone())
    }

    fn legal_moves(&self) -> Vec<String> {
        self.spell(self.moves())
    }

    fn stage(&self) -> Stage {
        Stage::new(
            Look::Cards,
            Size { rows: SUITS, columns: self.row(0).len() },
            |_| false,
            Vec::new(),
        )
    }

    fn pieces(&self) -> Vec<Piece> {
        let in_row = |row| {
            let sorted = self.sorted_in(row) + usize::from(self.rules.has_aces());
            self.row(row).iter().enumerate().filter_map(move |(column, &card)| {
                Some(Piece::new(
                    (row, column),
                    Notation::Letters.card(card?),
                    Some(column < sorted),
                ))
            })
        };
        (0..SUITS).flat_map(in_row).collect()
    }

    fn solve(&self, request: &Request) -> Answer {
        let (outcome, line, states) = strategy::win(self, request);
        Answer { moves: self.spell(line), states, ..Answer::bare(outcome) }
    }

    fn ways(&self, length: u32, most: usize, budget: &Budget) -> Result<Ways, Reason> {
        every_win::ways(self, length, most, budget)
    }

    fn census(&self, census: Census, scope: Scope) -> Result<Tally<Position>, CensusError> {
        let count = if scope.from_goals { census::from_goals } else { census::from_start };
        Ok(count(self, census)?.map(position))
    }

    fn reading(&self) -> Reading {
        Reading::new(self.rules.name(), "card", "each row one suit in order")
    }

    fn caveat(&self) -> Option<&'static str> {
        Some("without a redeal")
    }

    fn consolation(&self, budget: &Budget) -> Option<Consolation> {
        let (line, sorted, optimal) = strategy::most_sorted(self, budget);
        Some(Consolation { moves: self.spell(line), sorted, of: self.movable(), optimal })
    }
}
