//! Pancake sorting: turn over the top of a stack until the smallest is on top and all are in order.

use std::fmt;

use fewest::{Heuristic, HeuristicCache, Puzzle, Search, SearchResult};

use crate::interface::{
    Answer, Cell, FamilyDescription, Game, Picture, Playable, Position, Positions, Reading,
    Request, Setting, Settings, Tint,
};
use crate::position_file::{self, GridFormat, PositionText};
use crate::rng::Rng;
use crate::text::cells::Punctuation;
use crate::text::{InputError, Line, Lines, number};

const MAX_PANCAKES: usize = 100;

/// The family, and its rules for the engine.
pub(super) struct Pancakes;

/// The sizes of the pancakes, which run from 1, starting at the top.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stack(Vec<u8>);

impl Puzzle for Pancakes {
    type State = Stack;
    /// How many pancakes are turned over.
    type Move = usize;

    fn moves(&self, stack: &Stack, mut visit: impl FnMut(usize, Stack)) {
        for count in 2..=stack.0.len() {
            let mut next = stack.clone();
            next.0[..count].reverse();
            visit(count, next);
        }
    }
}

impl Heuristic for Pancakes {
    /// The gap heuristic: a move brings at most one pair of neighbouring sizes together.
    fn lower_bound(&self, Stack(sizes): &Stack) -> u32 {
        let gaps = sizes.array_windows().filter(|[upper, lower]| upper.abs_diff(*lower) > 1);
        gaps.count() as u32
    }
}

impl Game for Stack {
    fn play(&mut self, step: &str) -> Result<(), String> {
        let count = step.parse().ok().filter(|count| (2..=self.0.len()).contains(count));
        let count = count.ok_or(format!("a move turns over 2 to {} pancakes", self.0.len()))?;
        self.0[..count].reverse();
        Ok(())
    }

    fn is_solved(&self) -> bool {
        self.0.is_sorted()
    }

    fn picture(&self) -> Picture {
        let row = |size: &u8| vec![Cell { label: size.to_string(), tint: Some(Tint::Yellow) }];
        Picture { rows: self.0.iter().map(row).collect() }
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "start\n{:?}", self.0)
    }
}

impl Playable for Stack {
    fn legal_moves(&self) -> Vec<String> {
        (2..=self.0.len()).map(|count| count.to_string()).collect()
    }

    fn reading(&self) -> Reading {
        Reading::new("pancakes", "flip", "the smallest on top")
    }

    fn solve(&self, request: &Request, _: &HeuristicCache) -> Answer {
        let portfolio = request.portfolio().method(|turn| {
            let mut search = Search::new().budget(turn.budget());
            let report = search.a_star(&Pancakes, [self.clone()], Stack::is_solved);
            Some(turn.record(SearchResult::from(&report)))
        });
        portfolio.run().map_moves(|moves| moves.iter().map(usize::to_string).collect()).into()
    }
}

impl GridFormat for Pancakes {
    const SETTINGS: &'static [Setting] = &[];
    const PUNCTUATION: Punctuation = Punctuation::OnlySeparates;

    fn is_cell(word: &[u8]) -> bool {
        number(word).is_some()
    }

    fn is_title(line: Line) -> bool {
        line.is_title(Self::is_cell)
    }

    fn position(text: &PositionText) -> Result<Position, InputError> {
        let words = text.start_rows(Self::PUNCTUATION)?.concat();
        let largest = words.len().min(MAX_PANCAKES) as u8;
        let mut sizes = Vec::new();
        for word in words {
            match word.text.parse() {
                Ok(size @ 1..) if size <= largest && !sizes.contains(&size) => sizes.push(size),
                _ => return Err(word.error(format!("give each size from 1 to {largest} once"))),
            }
        }
        Ok(Position::new(Stack(sizes)))
    }
}

impl FamilyDescription for Pancakes {
    fn name(&self) -> &'static str {
        "pancakes"
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a> {
        position_file::read::<Self>(lines, settings)
    }

    fn random(&self, rng: &mut Rng, _: &Settings) -> Position {
        let mut sizes: Vec<_> = (1..=8).collect();
        rng.shuffle(&mut sizes);
        Position::new(Stack(sizes))
    }
}
