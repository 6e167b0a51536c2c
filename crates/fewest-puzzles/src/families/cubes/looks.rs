//! The *looks* of a tray's cubes: the orientations that can be told apart, numbered.

use std::collections::BTreeMap;

use super::faces::Faces;
use crate::grid::Direction;

pub(super) type Look = u16;

#[derive(Clone)]
pub(super) struct Looks {
    numbers: BTreeMap<Faces, Look>,
    /// A cube with each look.
    pub samples: Vec<Faces>,
    /// The look after a roll in each direction.
    pub turns: Vec<[Look; 4]>,
}

impl Looks {
    /// Every orientation of `cubes` that shows other labels. The cubes themselves come first.
    pub fn of(cubes: impl IntoIterator<Item = Faces>) -> Self {
        let mut looks = Self { numbers: BTreeMap::new(), samples: Vec::new(), turns: Vec::new() };
        cubes.into_iter().for_each(|cube| _ = looks.add(cube));
        while let Some(&cube) = looks.samples.get(looks.turns.len()) {
            let turns = Direction::ALL.map(|direction| looks.add(cube.rolled(direction)));
            looks.turns.push(turns);
        }
        looks
    }

    fn add(&mut self, cube: Faces) -> Look {
        *self.numbers.entry(cube).or_insert_with(|| {
            self.samples.push(cube);
            self.samples.len() as Look - 1
        })
    }

    /// Merges the looks that none of `wanted` tells apart, however they are rolled. This keeps all
    /// solutions, and their number.
    pub fn seen_by(self, wanted: &[Faces]) -> Self {
        let shown = |cube: &Faces| wanted.iter().map(|&it| cube.shows(it)).collect::<Vec<_>>();
        let (mut groups, mut firsts) = number(self.samples.iter().map(shown));
        loop {
            let after = |(group, turns): (&Look, &[Look; 4])| {
                (*group, turns.map(|look| groups[usize::from(look)]))
            };
            let finer = number(groups.iter().zip(&self.turns).map(after));
            if finer.1.len() == firsts.len() {
                break;
            }
            (groups, firsts) = finer;
        }
        let group = |look: Look| groups[usize::from(look)];
        Self {
            numbers: self.numbers.iter().map(|(&cube, &look)| (cube, group(look))).collect(),
            samples: firsts.iter().map(|&look| self.samples[look]).collect(),
            turns: firsts.iter().map(|&look| self.turns[look].map(group)).collect(),
        }
    }

    pub fn look(&self, cube: Faces) -> Look {
        self.numbers[&cube]
    }

    /// Whether some rolls turn one look into the other.
    pub fn are_one_cube(&self, one: Look, other: Look) -> bool {
        Self::of([self.samples[usize::from(one)]])
            .numbers
            .contains_key(&self.samples[usize::from(other)])
    }

    pub fn count(&self) -> usize {
        self.samples.len()
    }
}

/// A number for each key, which equal keys share; and the first key that has each number.
fn number<K: Ord>(keys: impl Iterator<Item = K>) -> (Vec<Look>, Vec<usize>) {
    let (mut numbers, mut firsts) = (BTreeMap::new(), Vec::new());
    let number_of = |(index, key)| {
        *numbers.entry(key).or_insert_with(|| {
            firsts.push(index);
            firsts.len() as Look - 1
        })
    };
    (keys.enumerate().map(number_of).collect(), firsts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_can_be_told_apart_is_numbered() {
        let cases = [
            ("oooooo", "o", 1, 1),
            ("XooXoo", "X", 3, 3),
            ("Xooooo", "???X", 6, 6),
            ("WRB", "R", 6, 3),
            ("XXoooo", "XX", 12, 12),
            ("123654", "12", 24, 24),
            ("123654", "1", 24, 6),
            ("123654", "?", 24, 1),
        ];
        for (cube, wanted, by_labels, by_goal) in cases {
            let looks = Looks::of([Faces::parse(cube).unwrap()]);
            assert_eq!(looks.count(), by_labels, "{cube}");
            let wanted = Faces::parse_wanted(wanted).unwrap();
            assert_eq!(looks.seen_by(&[wanted]).count(), by_goal, "{cube}");
        }
    }
}
