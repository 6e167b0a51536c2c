//! Reading and writing the judge's input, which is a count and then that many deals of 28 cards.

use std::collections::VecDeque;
use std::fmt::Write;

use super::{CARDS, Card, RANKS};
use crate::contest::{Context, Dataset, Ending, Parser};
use crate::text::{InputError, Line, counted, number, quoted};

pub(super) fn parser() -> Box<dyn Parser> {
    let context = Context::new(RANKS as u64, "card");
    Box::new(GapParser { count: None, cards: [0; CARDS], dealt: 0, seen: 0, context })
}

/// The judge's input for these datasets.
pub(super) fn input(datasets: &[Dataset]) -> String {
    let mut text = format!("{}\n", datasets.len());
    for Dataset(cards) in datasets {
        text.push('\n');
        for (at, card) in cards.iter().enumerate() {
            let _ = write!(text, "{card}{}", if at % RANKS == RANKS - 1 { '\n' } else { ' ' });
        }
    }
    text
}

/// Reads the judge's input one line at a time.
struct GapParser {
    /// The number of deals promised, and its line.
    count: Option<(u64, u64)>,
    /// The current deal, of which the first `dealt` cards have been read.
    cards: [u8; CARDS],
    dealt: usize,
    /// A bit for each card of the current deal so far, indexed by the card's two digits.
    seen: u64,
    context: Context,
}

impl Parser for GapParser {
    fn is_data(&self, word: &[u8]) -> bool {
        number(word).is_some()
    }

    fn feed(&mut self, line: Line, datasets: &mut VecDeque<Dataset>) -> Result<Ending, InputError> {
        for word in line.words() {
            let Some((count, count_line)) = self.count else {
                self.count = Some((read_count(word, line)?, line.number));
                continue;
            };
            if self.context.done == count {
                let deals = counted(count, "deal");
                let cause =
                    format!("line {count_line} promises {deals}, but {} follows", quoted(word));
                return Err(self.context.explain(line.error_at(word, cause)));
            }
            self.add_card(word)
                .map_err(|cause| self.context.explain(line.error_at(word, cause)))?;
            if self.dealt == CARDS {
                datasets.push_back(Dataset(self.cards));
                self.dealt = 0;
                self.seen = 0;
                self.context.end_dataset();
            }
        }
        self.context.end_line(line.number);
        Ok(if self.declared() == Some(self.context.done) {
            Ending::Counted
        } else {
            Ending::NotYet
        })
    }

    fn finish(&self, last_line: u64) -> Result<(), InputError> {
        let Some((count, count_line)) = self.count else {
            let cause = "the input is empty: it needs a count of deals";
            return Err(InputError::new(last_line, cause));
        };
        let cause = if self.dealt > 0 {
            format!("the input ends after {} of the deal's {CARDS} cards", self.dealt)
        } else if self.context.done < count {
            let deals = counted(count, "deal");
            format!(
                "line {count_line} promises {deals}, but the input ends after {}",
                self.context.done
            )
        } else {
            return Ok(());
        };
        Err(self.context.explain(InputError::new(last_line, cause)))
    }

    fn declared(&self) -> Option<u64> {
        self.count.map(|(count, _)| count)
    }
}

impl GapParser {
    /// Adds one card to the current deal.
    #[inline]
    fn add_card(&mut self, word: &[u8]) -> Result<(), String> {
        let digits = Card::parse_digits(word, RANKS).ok_or_else(|| not_a_card(word))?.digits();
        if self.seen >> digits & 1 == 1 {
            let first = self.cards.iter().position(|&card| card == digits).unwrap_or(0);
            let place = |at: usize| format!("card {} of row {}", at % RANKS + 1, at / RANKS + 1);
            let (first, second) = (place(first), place(self.dealt));
            return Err(format!("{digits} is dealt twice, as {first} and {second}"));
        }
        self.seen |= 1 << digits;
        self.cards[self.dealt] = digits;
        self.dealt += 1;
        self.context.add_value();
        Ok(())
    }
}

fn not_a_card(word: &[u8]) -> String {
    format!("{} is not a card: they are 11 to 17, 21 to 27, 31 to 37 and 41 to 47", quoted(word))
}

fn read_count(word: &[u8], line: Line) -> Result<u64, InputError> {
    let is_cards = line.words().count().is_multiple_of(RANKS)
        && line.words().all(|word| Card::parse_digits(word, RANKS).is_some());
    let cause = match number(word) {
        _ if is_cards => "the input starts with cards: it needs a count of deals first".into(),
        Some(u64::MAX) | None => format!("{} is not a count of deals", quoted(word)),
        Some(count) => return Ok(count),
    };
    Err(line.error_at(word, cause))
}
