//! Orientation classes, which let a state store only what matters about each cube.
//!
//! A cube has 24 orientations, but those that show the same labels are one *class*, and so are
//! those that the goal cannot tell apart. A die of which only the top matters has 6 classes. Cubes
//! with different labels are numbered together, so a class also says which kind of cube it is.

use std::collections::BTreeMap;

use super::faces::Faces;
use crate::grid::Direction;

/// The number of an orientation class.
pub(super) type ClassId = u16;

/// The orientation classes of a tray's cubes, and how rolls change them.
#[derive(Clone, Default)]
pub(super) struct OrientationClasses {
    /// The class of each orientation.
    numbers: BTreeMap<Faces, ClassId>,
    /// One orientation from each class.
    pub representatives: Vec<Faces>,
    /// For each class, the class after a roll in each direction.
    pub after_roll: Vec<[ClassId; 4]>,
}

impl OrientationClasses {
    /// The classes of the orientations of `cubes`, told apart by their labels. The orientations
    /// given are numbered first, in order.
    pub fn of(cubes: impl IntoIterator<Item = Faces>) -> Self {
        let mut classes = Self::default();
        for cube in cubes {
            classes.add(cube);
        }
        while let Some(&cube) = classes.representatives.get(classes.after_roll.len()) {
            let after_roll = Direction::ALL.map(|direction| classes.add(cube.rolled(direction)));
            classes.after_roll.push(after_roll);
        }
        classes
    }

    /// The class of `cube`, which is a new one if its labels have not been seen.
    fn add(&mut self, cube: Faces) -> ClassId {
        *self.numbers.entry(cube).or_insert_with(|| {
            self.representatives.push(cube);
            self.representatives.len() as ClassId - 1
        })
    }

    /// Merges the classes that no cell of the goal tells apart, before or after any rolls. This is
    /// partition refinement, as in Moore's minimisation of an automaton. It preserves every
    /// solution.
    pub fn merged_for_goal(self, wanted: &[Faces]) -> Self {
        let shown =
            |cube: &Faces| wanted.iter().map(|&faces| cube.shows(faces)).collect::<Vec<_>>();
        let (mut groups, mut firsts) = number_distinct(self.representatives.iter().map(shown));
        loop {
            let after = |(group, after_roll): (&ClassId, &[ClassId; 4])| {
                (*group, after_roll.map(|class| groups[usize::from(class)]))
            };
            let (finer_groups, finer_firsts) =
                number_distinct(groups.iter().zip(&self.after_roll).map(after));
            if finer_firsts.len() == firsts.len() {
                break;
            }
            groups = finer_groups;
            firsts = finer_firsts;
        }
        let group = |class: ClassId| groups[usize::from(class)];
        Self {
            numbers: self.numbers.iter().map(|(&cube, &class)| (cube, group(class))).collect(),
            representatives: firsts.iter().map(|&class| self.representatives[class]).collect(),
            after_roll: firsts.iter().map(|&class| self.after_roll[class].map(group)).collect(),
        }
    }

    pub fn class_of(&self, cube: Faces) -> ClassId {
        self.numbers[&cube]
    }

    /// Whether some rolls turn a cube of one class into the other.
    pub fn are_same_cube(&self, one: ClassId, other: ClassId) -> bool {
        let [one, other] = [one, other].map(|class| self.representatives[usize::from(class)]);
        Self::of([one]).numbers.contains_key(&other)
    }

    pub fn count(&self) -> usize {
        self.representatives.len()
    }
}

/// Numbers the distinct keys. Returns the number of each key, and the index of the first key with
/// each number.
fn number_distinct<K: Ord>(keys: impl Iterator<Item = K>) -> (Vec<ClassId>, Vec<usize>) {
    let (mut numbers, mut firsts) = (BTreeMap::new(), Vec::new());
    let mut numbered = Vec::new();
    for (index, key) in keys.enumerate() {
        let number = *numbers.entry(key).or_insert(firsts.len() as ClassId);
        if usize::from(number) == firsts.len() {
            firsts.push(index);
        }
        numbered.push(number);
    }
    (numbered, firsts)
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
            let classes = OrientationClasses::of([Faces::parse(cube).unwrap()]);
            assert_eq!(classes.count(), by_labels, "{cube}");
            let wanted = Faces::parse_wanted(wanted).unwrap();
            assert_eq!(classes.merged_for_goal(&[wanted]).count(), by_goal, "{cube}");
        }
    }
}
