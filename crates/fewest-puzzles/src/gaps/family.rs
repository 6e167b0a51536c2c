//! Gaps behind the interface that all puzzles share.

use fewest::Budget;

use super::card::{Card, Step};
use super::layout::{Layout, MAX_RANKS};
use super::rules::Rules;
use super::{SUITS, pysol, read, strategy};
use crate::Answer;
use crate::dice::Dice;
use crate::puzzle::{Consolation, Family, Playable, Position, Positions, Request, Settings};
use crate::text::Lines;

pub(crate) struct Gaps;

fn rules(settings: &Settings) -> Result<Option<Rules>, String> {
    settings.rules.as_deref().map(Rules::parse).transpose()
}

fn position(layout: Layout) -> Position {
    Position(Box::new(layout))
}

impl Family for Gaps {
    fn name(&self) -> &'static str {
        "gaps"
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Result<Positions<'a>, String> {
        Ok(Box::new(read::Layouts::new(lines, rules(settings)?).map(|layout| layout.map(position))))
    }

    fn random(&self, dice: &mut Dice, settings: &Settings) -> Result<Position, String> {
        let ranks = settings.ranks.unwrap_or(MAX_RANKS);
        if !(2..=MAX_RANKS).contains(&ranks) {
            return Err(format!("a pack has 2 to {MAX_RANKS} ranks, not {ranks}"));
        }
        let card = |nth| Card { suit: (nth / ranks) as u8, rank: (nth % ranks + 1) as u8 };
        let mut pack: Vec<_> = (0..SUITS * ranks).map(card).collect();
        dice.shuffle(&mut pack);
        Ok(position(Layout::deal(rules(settings)?.unwrap_or(Rules::Montana), &pack)))
    }

    fn pysol(
        &self,
        number: &str,
        offset: u64,
        settings: &Settings,
    ) -> Result<(String, Position), String> {
        let number = pysol::GameNumber::parse(number, offset)?;
        let layout = Layout::deal(rules(settings)?.unwrap_or(Rules::Montana), &number.pack());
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

    fn solve(&self, request: &Request) -> Answer {
        let (outcome, line, states) = strategy::win(self, request);
        Answer { moves: self.spell(line), states, ..Answer::bare(outcome) }
    }

    fn rules(&self) -> &'static str {
        self.rules.name()
    }

    fn caveat(&self) -> Option<&'static str> {
        Some("without a redeal")
    }

    fn consolation(&self, budget: &Budget) -> Option<Consolation> {
        let (line, sorted, optimal) = strategy::most_sorted(self, budget);
        Some(Consolation { moves: self.spell(line), sorted, of: self.movable(), optimal })
    }
}
