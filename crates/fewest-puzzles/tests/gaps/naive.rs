//! The five rule sets written again, as plainly as possible, from the text of a position.

use std::collections::{HashMap, HashSet, VecDeque};

use fewest_puzzles::puzzle::Position;

const RANKS: &str = " A23456789TJQK";

/// A rank and a suit's letter.
type Card = (u8, u8);

/// The cards of a position, and the name of its rules.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct NaiveLayout {
    rules: &'static str,
    rows: Vec<Vec<Option<Card>>>,
}

/// What a search of every position finds.
pub struct NaiveResult {
    pub shortest: Option<u32>,
    pub most_sorted: usize,
}

impl NaiveLayout {
    pub fn of(position: &Position) -> Self {
        let card = |word: &str| Some((RANKS.find(&word[..1])? as u8, word.as_bytes()[1]));
        let text = position.to_string();
        let rows =
            text.lines().filter(|line| !line.starts_with(|first: char| first.is_ascii_lowercase()));
        Self {
            rules: position.rules(),
            rows: rows.map(|row| row.split(' ').map(card).collect()).collect(),
        }
    }

    fn find(&self, card: Card) -> Option<(usize, usize)> {
        (0..4).find_map(|row| {
            Some((row, self.rows[row].iter().position(|&cell| cell == Some(card))?))
        })
    }

    /// Each legal move, and the layout after it.
    pub fn moves(&self) -> Vec<(String, Self)> {
        let mut moves = Vec::new();
        for (row, cells) in self.rows.iter().enumerate() {
            for column in (0..cells.len()).filter(|&column| cells[column].is_none()) {
                let wanted: Vec<Card> = match column {
                    0 if self.rules == "basic" => vec![(2, b"CHSD"[row])],
                    0 => b"CHSD".iter().map(|&suit| (2, suit)).collect(),
                    _ => {
                        cells[column - 1].map(|(rank, suit)| (rank + 1, suit)).into_iter().collect()
                    }
                };
                for card in wanted {
                    let Some(from) = self.find(card) else { continue };
                    if self.rules == "aisleriot" && card.0 == 2 && from.1 == 0 {
                        continue;
                    }
                    let mut next = self.clone();
                    next.rows[row][column] = next.rows[from.0][from.1].take();
                    let name =
                        format!("{}{}", &RANKS[card.0.into()..=card.0.into()], char::from(card.1));
                    moves.push((
                        if column == 0 { format!("{name}@{}", row + 1) } else { name },
                        next,
                    ));
                }
            }
        }
        moves
    }

    /// The layout after some legal moves.
    pub fn after(&self, moves: &[String]) -> Self {
        let play = |layout: Self, step: &String| {
            layout.moves().into_iter().find(|(name, _)| name == step).unwrap().1
        };
        moves.iter().fold(self.clone(), play)
    }

    /// The cards in the run of one suit that starts `row`, not counting an ace.
    fn run(&self, row: usize) -> usize {
        let lowest = if self.rules.ends_with("moon") { 1 } else { 2 };
        let Some((_, suit)) = self.rows[row][0] else { return 0 };
        let cells = self.rows[row].iter().zip(lowest..);
        let run = cells.take_while(|&(&cell, rank)| cell == Some((rank, suit)));
        run.filter(|&(_, rank)| rank > 1).count()
    }

    /// Whether some win could have the first card of `row` where it is. Under the basic rules, each
    /// row of a win starts with its own two, or with the one that was dealt there.
    fn may_keep_its_first_card(&self, row: usize) -> bool {
        let may_end_in =
            |row: usize, suit: u8| suit == b"CHSD"[row] || self.rows[row][0] == Some((2, suit));
        let mut endings =
            (0..256).map(|digits| [0, 2, 4, 6].map(|shift| b"CHSD"[digits >> shift & 3]));
        self.rules != "basic"
            || endings.any(|suits| {
                self.rows[row][0] == Some((2, suits[row]))
                    && b"CHSD".iter().all(|suit| suits.contains(suit))
                    && (0..4).all(|row| may_end_in(row, suits[row]))
            })
    }

    /// Whether a redeal could turn this layout into `next`: each sorted run stays, with a gap after it.
    pub fn may_be_redealt_as(&self, next: &Self) -> bool {
        let cards =
            |layout: &Self| layout.rows.concat().into_iter().flatten().collect::<HashSet<_>>();
        let keeps_run = |row: usize| {
            let run = if self.may_keep_its_first_card(row) { self.run(row) } else { 0 };
            let gap = run + usize::from(self.rules.ends_with("moon"));
            next.rows[row][..gap] == self.rows[row][..gap] && next.rows[row][gap].is_none()
        };
        cards(self) == cards(next) && (0..4).all(keeps_run)
    }

    /// The cards in runs from the first column that a win could leave in place.
    pub fn sorted(&self) -> usize {
        let is_kept = |&row: &usize| self.run(row) > 0 && self.may_keep_its_first_card(row);
        (0..4).filter(is_kept).map(|row| self.run(row)).sum()
    }

    /// Whether each row is one suit in order, whichever suit that is.
    pub fn is_won(&self) -> bool {
        let cards = self.rows.iter().flatten().flatten().filter(|card| card.0 > 1).count();
        (0..4).map(|row| self.run(row)).sum::<usize>() == cards
    }

    /// How many positions are first reached by each number of moves.
    pub fn depths(&self) -> Vec<u64> {
        let (mut seen, mut layer) = (HashSet::from([self.clone()]), vec![self.clone()]);
        let mut depths = Vec::new();
        while !layer.is_empty() {
            depths.push(layer.len() as u64);
            let next = layer.iter().flat_map(Self::moves).map(|(_, next)| next);
            layer = next.filter(|next| seen.insert(next.clone())).collect();
        }
        depths
    }

    /// The number of wins that take exactly this many moves.
    pub fn wins(&self, moves: u32) -> u128 {
        let mut layer = HashMap::from([(self.clone(), 1)]);
        for _ in 0..moves {
            for (layout, solutions) in std::mem::take(&mut layer) {
                for (_, next) in layout.moves() {
                    *layer.entry(next).or_default() += solutions;
                }
            }
        }
        layer.iter().filter(|(layout, _)| layout.is_won()).map(|(_, solutions)| solutions).sum()
    }

    /// A breadth-first search, or `None` if it would store more than `most_positions`.
    pub fn search(&self, most_positions: usize) -> Option<NaiveResult> {
        let (mut seen, mut queue) =
            (HashSet::from([self.clone()]), VecDeque::from([(self.clone(), 0)]));
        let mut most_sorted = 0;
        while let Some((layout, distance)) = queue.pop_front() {
            most_sorted = most_sorted.max(layout.sorted());
            if layout.is_won() {
                return Some(NaiveResult { shortest: Some(distance), most_sorted });
            } else if seen.len() > most_positions {
                return None;
            }
            let new = layout.moves().into_iter().filter(|(_, next)| seen.insert(next.clone()));
            queue.extend(new.map(|(_, next)| (next, distance + 1)));
        }
        Some(NaiveResult { shortest: None, most_sorted })
    }
}
