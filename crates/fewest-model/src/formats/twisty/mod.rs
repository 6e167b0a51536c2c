//! Twisty puzzles, whose moves permute and twist pieces. A `.tws` file and a KPuzzle are both read as
//! a [`Puzzle`], which becomes a model once its moves have been chosen.
//!
//! The model has a variable for each slot, whose value says which piece is there and how it is twisted.

mod kpuzzle;
mod move_names;
mod pieces;
mod transformation;
mod tws;

use std::collections::HashMap;
use std::fmt::Write;

pub(super) use kpuzzle::read as read_kpuzzle;
pub(super) use tws::read as read_tws;

use super::text::words;
use super::{Metric, MoveChoice};
use crate::error::{Error, quoted};
use crate::model::Model;
use crate::model::builder::ModelBuilder;
use crate::model::expr::Expr;
use crate::model::moves::Move;
use move_names::MoveNames;
use pieces::{Piece, Sets};
use transformation::Transformation;

/// A twisty puzzle as its file describes it.
#[derive(Debug)]
pub(super) struct Puzzle {
    name: String,
    sets: Sets,
    goal: Vec<i64>,
    move_names: MoveNames,
    /// Each slot and piece that may not come together.
    illegal: Vec<(usize, usize)>,
}

/// The notation of a twisty puzzle.
#[derive(Debug)]
pub(super) struct Twisty {
    puzzle: Puzzle,
    pub metric: Metric,
    /// The moves of the model, with their names.
    chosen: Vec<(String, Transformation)>,
}

impl Puzzle {
    pub fn into_model(self, choice: &MoveChoice) -> Result<(Model, Twisty), Error> {
        let metric = choice.metric.unwrap_or_default();
        let chosen =
            self.move_names.choose(choice.moves.as_deref(), metric).map_err(Error::Invalid)?;
        let mut model = ModelBuilder::new(&self.name);
        let mut slots = Vec::new();
        for (index, set) in self.sets.iter().enumerate() {
            let array =
                model.array(format!("set{}", index + 1), set.len, 0..=set.value_count() - 1);
            slots.extend((0..set.len).map(|slot| array.at(slot)));
        }
        // Where the goal is legal, so is every state of real play, and moves may assume that.
        let is_legal = |slot_values: &dyn Fn(usize) -> Expr| {
            let forbidden = self.illegal.iter().flat_map(|&(slot, id)| {
                self.sets.of_slot(slot).values_of(id).map(move |value| (slot, value))
            });
            Expr::all(forbidden.map(|(slot, value)| slot_values(slot).ne(value)))
        };
        let mut twists = HashMap::new();
        for (name, transformation) in &chosen {
            let mut values = Vec::new();
            for (slot, (source, twist)) in transformation.parts().enumerate() {
                let set = self.sets.of_slot(slot);
                let table_name = format!("twist{}", twists.len() + 1);
                let twisted = (0..set.value_count()).map(|value| set.twisted(value, twist));
                values.push(if twist == 0 {
                    slots[source].clone()
                } else {
                    twists
                        .entry((set.first_slot, twist))
                        .or_insert_with(|| model.table(table_name, twisted))
                        .at(&slots[source])
                });
            }
            let mut step = Move::new(name).when(is_legal(&|slot| values[slot].clone()));
            if !self.illegal.is_empty() && self.is_legal(&self.goal) {
                step = step.assume(is_legal(&|slot| slots[slot].clone()));
            }
            for (slot, _) in
                transformation.parts().enumerate().filter(|&(slot, part)| part != (slot, 0))
            {
                step = step.set(&slots[slot], &values[slot]);
            }
            model.add_move(step);
        }
        model.goal_state(&self.goal)?;
        Ok((model.build()?, Twisty { puzzle: self, metric, chosen }))
    }

    fn is_legal(&self, state: &[i64]) -> bool {
        self.illegal.iter().all(|&(slot, id)| self.sets.of_slot(slot).piece(state[slot]).id != id)
    }
}

impl Twisty {
    pub fn is_move(&self, word: &str) -> bool {
        self.puzzle.move_names.read(word).is_ok_and(|moves| !moves.is_empty())
    }

    /// The state that a scramble makes of the goal. A number such as `1.` before it is passed over.
    pub fn scramble(&self, text: &str) -> Result<Vec<i64>, Error> {
        let is_number =
            |word: &str| word.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u64>().is_ok());
        let text = text
            .trim()
            .split_once(' ')
            .filter(|(first, _)| is_number(first))
            .map_or(text, |(_, rest)| rest);
        self.play(self.puzzle.goal.clone(), text).map_err(Error::Invalid)
    }

    fn play(&self, mut state: Vec<i64>, text: &str) -> Result<Vec<i64>, String> {
        for (index, transformation) in self.puzzle.move_names.read(text)?.iter().enumerate() {
            let moved =
                |(source, twist)| self.puzzle.sets.of_slot(source).twisted(state[source], twist);
            state = transformation.parts().map(moved).collect();
            if !self.puzzle.is_legal(&state) {
                return Err(format!(
                    "move {} of the scramble leads to an illegal state",
                    index + 1
                ));
            }
        }
        Ok(state)
    }

    /// The state in a block of one of twsearch's scramble files.
    pub fn read_scramble_block(
        &self,
        keyword: &str,
        lines: &[(usize, String)],
    ) -> Result<Vec<i64>, Error> {
        let Puzzle { sets, goal, .. } = &self.puzzle;
        if keyword == "ScrambleAlg" {
            let play = |state, (number, line): &(usize, String)| {
                self.play(state, line).map_err(|it| Error::syntax(*number, it))
            };
            return lines.iter().try_fold(goal.clone(), play);
        }
        let lines: Vec<_> = lines.iter().map(|(number, line)| (*number, line.as_str())).collect();
        let blocks = tws::read_block(sets, &lines, usize::from(keyword == "Scramble"))?;
        let mut state = goal.clone();
        for (set, rows) in sets.iter().zip(blocks) {
            // A set that is left out is solved.
            let Some(rows) = rows else { continue };
            for (slot, (id, orientation)) in rows.slots().enumerate() {
                let unknown = || {
                    format!(
                        "the goal has no such piece as that in place {} of {}",
                        slot + 1,
                        quoted(&set.name)
                    )
                };
                let value = set
                    .value(id, orientation)
                    .ok_or_else(|| Error::syntax(rows.line, unknown()))?;
                state[set.first_slot + slot] = value;
            }
        }
        Ok(state)
    }

    /// A state as a block of one of twsearch's scramble files.
    pub fn write_state(&self, state: &[i64]) -> String {
        let mut text = "Scramble position\n".to_string();
        for set in self.puzzle.sets.iter() {
            let row = |number: fn(Piece) -> usize| {
                let numbers = state[set.first_slot..][..set.len]
                    .iter()
                    .map(|&value| number(set.piece(value)).to_string());
                numbers.collect::<Vec<_>>().join(" ")
            };
            let _ = writeln!(text, "{}\n{}", set.name, row(|piece| piece.id + 1));
            if set.orientations > 1 {
                let _ = writeln!(text, "{}", row(|piece| piece.orientation));
            }
        }
        text + "End\n"
    }

    /// A row for each set: its name, and each piece, counting from 1, with its twist after a `+`.
    pub fn rows(&self, state: &[i64]) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for set in self.puzzle.sets.iter() {
            let label = |&value: &i64| match set.piece(value) {
                Piece { id, orientation: 0, .. } => (id + 1).to_string(),
                Piece { id, orientation, .. } => format!("{}+{orientation}", id + 1),
            };
            let labels = state[set.first_slot..][..set.len].iter().map(label);
            rows.push(std::iter::once(set.name.clone()).chain(labels).collect());
        }
        rows
    }

    fn name_of(&self, wanted: &Transformation) -> Option<&str> {
        self.chosen
            .iter()
            .find(|(_, transformation)| transformation == wanted)
            .map(|(name, _)| name.as_str())
    }

    /// Gives each word the model's name for its move. In the quarter-turn metric, a power such as `U2`
    /// becomes several moves.
    pub fn split_moves(&self, text: &str) -> Vec<String> {
        let respell = |word: &str| {
            if self.chosen.iter().any(|(name, _)| name == word) {
                return None;
            }
            let (base, exponent) = self.puzzle.move_names.power(word).ok()?;
            let whole = self.name_of(&base.power(exponent)).map(|name| vec![name.into()]);
            let count =
                usize::try_from(exponent.unsigned_abs()).ok().filter(|&count| count <= 1000);
            whole.or_else(|| {
                Some(vec![self.name_of(&base.power(exponent.signum()))?.into(); count?])
            })
        };
        let text = move_names::with_plain_primes(text);
        words(&text).flat_map(|word| respell(word).unwrap_or_else(|| vec![word.into()])).collect()
    }
}
