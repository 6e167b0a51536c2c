//! A tray with several holes as a puzzle for the engine.

use fewest::{Packed, Puzzle, Reversible};

use crate::families::cubes::layout::{Content, Layout};
use crate::families::cubes::orientation::{ClassId, OrientationClasses};
use crate::families::cubes::tray::Floor;
use crate::grid::Direction;

/// A field for each cell of the floor, which holds 0 for a hole, and otherwise one more than the
/// cube's orientation class.
pub(super) type State<const WORDS: usize> = [u64; WORDS];

/// A move: the cell of the floor that a cube leaves, and the direction in which it rolls.
pub(super) type Roll = (usize, Direction);

/// The rules of one tray.
pub(super) struct TraySpace<const WORDS: usize> {
    pub floor: Floor,
    pub classes: OrientationClasses,
    /// The word and the shift of each cell's field.
    fields: Vec<(usize, usize)>,
    mask: u64,
}

fn bits_for(classes: &OrientationClasses) -> usize {
    classes.count().max(1).ilog2() as usize + 1
}

/// The number of words that a state needs.
pub(super) fn words_for(floor: &Floor, classes: &OrientationClasses) -> usize {
    floor.cells.len().div_ceil(64 / bits_for(classes))
}

impl<const WORDS: usize> TraySpace<WORDS> {
    pub fn new(floor: Floor, classes: OrientationClasses) -> Self {
        let bits = bits_for(&classes);
        let field = |cell| (cell / (64 / bits), cell % (64 / bits) * bits);
        let fields = (0..floor.cells.len()).map(field).collect();
        Self { floor, classes, fields, mask: (1 << bits) - 1 }
    }

    /// The state with these classes in these cells, and holes in the others.
    pub fn state(&self, cubes: impl IntoIterator<Item = (usize, ClassId)>) -> State<WORDS> {
        let mut state = [0; WORDS];
        for (cell, class) in cubes {
            self.toggle(&mut state, cell, class);
        }
        state
    }

    pub fn state_of(&self, layout: &Layout) -> State<WORDS> {
        let contents = self.floor.of(&layout.contents).into_iter().enumerate();
        self.state(
            contents.filter_map(|(cell, it)| Some((cell, self.classes.class_of(it.cube()?)))),
        )
    }

    /// A layout with the walls and the goal of `like`, and the cubes of `state`.
    pub fn layout(&self, state: &State<WORDS>, like: &Layout) -> Layout {
        let mut layout = like.clone();
        for (nth, &cell) in self.floor.cells.iter().enumerate() {
            let cube = |class| Content::Cube(self.classes.representatives[usize::from(class)]);
            layout.contents[cell] = self.class_at(state, nth).map_or(Content::Hole, cube);
        }
        layout
    }

    #[inline]
    pub fn class_at(&self, state: &State<WORDS>, cell: usize) -> Option<ClassId> {
        let (word, shift) = self.fields[cell];
        ((state[word % WORDS] >> shift & self.mask) as ClassId).checked_sub(1)
    }

    /// Puts a cube of `class` in a hole, or takes it out of the cell that has it.
    #[inline]
    fn toggle(&self, state: &mut State<WORDS>, cell: usize, class: ClassId) {
        let (word, shift) = self.fields[cell];
        state[word % WORDS] ^= u64::from(class + 1) << shift;
    }
}

impl<const WORDS: usize> Puzzle for TraySpace<WORDS> {
    type State = State<WORDS>;
    type Move = Roll;

    #[inline]
    fn moves(&self, state: &State<WORDS>, mut visit: impl FnMut(Roll, State<WORDS>)) {
        for hole in (0..self.fields.len()).filter(|&cell| self.class_at(state, cell).is_none()) {
            for (direction, from) in self.floor.rolls_into(hole) {
                let Some(class) = self.class_at(state, from) else { continue };
                let rolled = self.classes.after_roll[usize::from(class)][direction as usize];
                let mut next = *state;
                self.toggle(&mut next, from, class);
                self.toggle(&mut next, hole, rolled);
                visit((from, direction), next);
            }
        }
    }
}

impl<const WORDS: usize> Reversible for TraySpace<WORDS> {
    #[inline]
    fn predecessors(&self, state: &State<WORDS>, mut visit: impl FnMut(State<WORDS>)) {
        self.moves(state, |_, earlier| visit(earlier));
    }
}

impl<const WORDS: usize> Packed for TraySpace<WORDS> {
    type Key = State<WORDS>;

    fn pack(&self, &state: &State<WORDS>) -> State<WORDS> {
        state
    }

    fn unpack(&self, key: State<WORDS>) -> State<WORDS> {
        key
    }
}
