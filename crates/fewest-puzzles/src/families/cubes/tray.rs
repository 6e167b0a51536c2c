//! A tray of cubes as a puzzle for the engine, with states packed into a few words.

use std::hash::{Hash, Hasher};

use fewest::{Dense, Packed, Puzzle, Reversible};

use super::orientation::{ClassId, OrientationClasses};
use crate::grid::{Direction, Size};

pub(super) const MAX_CELLS: usize = 36;
/// Enough words for [`MAX_CELLS`], even if each cube is unlike the rest and has 24 classes.
pub(super) const MAX_WORDS: usize = 7;
const HOLE_SHIFT: usize = 58;

/// A packed position: the orientation class in each cell of the [`Floor`], in as few bits as will
/// hold it. The bits of the hole are zero, and its cell is in the top six bits of the last word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State<const WORDS: usize = 1>(pub [u64; WORDS]);

impl<const WORDS: usize> Hash for State<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for &word in &self.0 {
            hasher.write_u64(word);
        }
    }
}

impl<const WORDS: usize> State<WORDS> {
    /// The state in which every cube has class 0.
    pub fn upright(hole: usize) -> Self {
        let mut words = [0; WORDS];
        words[WORDS - 1] = (hole as u64) << HOLE_SHIFT;
        Self(words)
    }

    #[inline]
    pub fn hole(self) -> usize {
        (self.0[WORDS - 1] >> HOLE_SHIFT) as usize
    }
}

/// The cells that are not walls. States number only these, row by row.
#[derive(Clone)]
pub(super) struct Floor {
    /// The index of each cell in the whole grid, walls included.
    pub cells: Vec<usize>,
    /// For each cell, the one from which a cube would roll into it in each direction.
    pub entrances: Vec<[Option<u8>; 4]>,
}

impl Floor {
    pub fn new(size: Size, is_wall: impl Fn(usize) -> bool) -> Self {
        let cells: Vec<_> = (0..size.cells()).filter(|&cell| !is_wall(cell)).collect();
        let entrance = |cell, direction: Direction| {
            Some(cells.binary_search(&size.neighbour(cell, direction.opposite())?).ok()? as u8)
        };
        let entrances =
            cells.iter().map(|&cell| Direction::ALL.map(|direction| entrance(cell, direction)));
        Self { entrances: entrances.collect(), cells }
    }

    /// Drops the walls from values that are given for the whole grid.
    pub fn of<T: Copy>(&self, board: &[T]) -> Vec<T> {
        self.cells.iter().map(|&cell| board[cell]).collect()
    }

    /// The directions in which a cube can roll into `cell`, and the cells that it would come from.
    pub fn rolls_into(&self, cell: usize) -> impl Iterator<Item = (Direction, usize)> {
        let entrances = Direction::ALL.into_iter().zip(self.entrances[cell]);
        entrances.filter_map(|(direction, from)| Some((direction, from?.into())))
    }

    /// The neighbours of `node` in the graph of one cube that is alone in the tray. A node is the
    /// cube's class times the number of cells, plus its cell.
    pub fn rolls_alone(
        &self,
        classes: &OrientationClasses,
        node: usize,
    ) -> impl Iterator<Item = usize> {
        let cells = self.cells.len();
        self.rolls_into(node % cells).map(move |(direction, to)| {
            let rolled = classes.after_roll[node / cells][direction.opposite() as usize];
            usize::from(rolled) * cells + to
        })
    }
}

/// Where the bits of one cell are in a state.
#[derive(Clone, Copy)]
struct BitField {
    word: u8,
    shift: u8,
}

/// A roll into the hole from one neighbouring cell, with the fields that it changes.
#[derive(Clone, Copy)]
struct PackedRoll {
    direction: Direction,
    from: u8,
    leaving: BitField,
    arriving: BitField,
}

/// The rules of one tray, as tables for making moves on packed states.
#[derive(Clone)]
pub(super) struct Tray<const WORDS: usize = 1> {
    pub floor: Floor,
    pub classes: OrientationClasses,
    /// The width of each cell's field.
    bits: usize,
    fields: Vec<BitField>,
    /// For each cell, the moves that are legal when the hole is there.
    rolls: Vec<Vec<PackedRoll>>,
    /// The steps by which [`Dense::rank`] changes the base of a number. Each has the mask, shift
    /// and factor that join neighbouring digits, then neighbouring pairs, and so on.
    joins: Vec<(u64, u8, u64)>,
    /// The number of ways to give every cube a class.
    combinations: usize,
}

fn bits_for(classes: &OrientationClasses) -> usize {
    classes.count().next_power_of_two().ilog2().max(1) as usize
}

/// The number of words that a state needs.
pub(super) fn words_for(floor: &Floor, classes: &OrientationClasses) -> usize {
    let bits = bits_for(classes);
    let cells = floor.cells.len();
    let in_last_word = (cells - 1) % (64 / bits) + 1;
    cells.div_ceil(64 / bits) + usize::from(in_last_word * bits > HOLE_SHIFT)
}

impl<const WORDS: usize> Tray<WORDS> {
    pub fn new(floor: Floor, classes: OrientationClasses) -> Self {
        assert!(words_for(&floor, &classes) <= WORDS);
        let bits = bits_for(&classes);
        let cells = floor.cells.len();
        let radix = classes.count();
        let field = |cell: usize| BitField {
            word: (cell / (64 / bits)) as u8,
            shift: (cell % (64 / bits) * bits) as u8,
        };
        let rolls = |cell| {
            let roll = |(direction, from)| PackedRoll {
                direction,
                from: from as u8,
                leaving: field(from),
                arriving: field(cell),
            };
            floor.rolls_into(cell).map(roll).collect()
        };
        let join = |digits: usize| {
            let width = digits * bits;
            let mask =
                (0..64).filter(|bit| (bit / width).is_multiple_of(2)).map(|bit| 1 << bit).sum();
            (mask, width as u8, (radix as u64).wrapping_pow(digits as u32))
        };
        Self {
            bits,
            fields: (0..cells).map(field).collect(),
            rolls: (0..cells).map(rolls).collect(),
            joins: [1, 2, 4, 8, 16, 32]
                .into_iter()
                .filter(|digits| digits + 1 < cells)
                .map(join)
                .collect(),
            combinations: radix.saturating_pow(cells as u32 - 1),
            floor,
            classes,
        }
    }

    /// The state with these classes in these cells, and class 0 in any others.
    pub fn state(
        &self,
        hole: usize,
        classes: impl IntoIterator<Item = (usize, ClassId)>,
    ) -> State<WORDS> {
        let mut state = State::upright(hole);
        for (cell, class) in classes {
            state = toggle(state, self.fields[cell], class);
        }
        state
    }

    #[inline]
    pub fn class_at(&self, state: State<WORDS>, cell: usize) -> ClassId {
        self.read(state, self.fields[cell])
    }

    /// The state after the cube in `cell` rolls, if it is next to the hole.
    #[inline]
    pub fn rolled_from(&self, state: State<WORDS>, cell: usize) -> Option<State<WORDS>> {
        let mut rolls = self.rolls[state.hole()].iter();
        Some(self.apply(state, *rolls.find(|roll| usize::from(roll.from) == cell)?))
    }

    /// The state after the cube in `from` rolls in `direction`, and its class before and after.
    #[inline]
    pub fn roll(
        &self,
        state: State<WORDS>,
        direction: Direction,
        from: u8,
    ) -> (State<WORDS>, [ClassId; 2]) {
        let (leaving, arriving) = (self.fields[usize::from(from)], self.fields[state.hole()]);
        let rolled = self.apply(state, PackedRoll { direction, from, leaving, arriving });
        (rolled, [self.read(state, leaving), self.read(rolled, arriving)])
    }

    #[inline]
    fn read(&self, state: State<WORDS>, field: BitField) -> ClassId {
        (state.0[usize::from(field.word) % WORDS] >> field.shift) as ClassId
            & ((1 << self.bits) - 1)
    }

    #[inline]
    fn apply(&self, mut state: State<WORDS>, roll: PackedRoll) -> State<WORDS> {
        let before = self.read(state, roll.leaving);
        let after = self.classes.after_roll[usize::from(before)][roll.direction as usize];
        state.0[WORDS - 1] ^= (state.hole() as u64 ^ u64::from(roll.from)) << HOLE_SHIFT;
        toggle(toggle(state, roll.leaving, before), roll.arriving, after)
    }
}

/// Toggles the bits of `class` in one field, which fills an empty field or clears one that holds
/// it.
#[inline]
fn toggle<const WORDS: usize>(
    mut state: State<WORDS>,
    field: BitField,
    class: ClassId,
) -> State<WORDS> {
    state.0[usize::from(field.word) % WORDS] ^= u64::from(class) << field.shift;
    state
}

impl<const WORDS: usize> Puzzle for Tray<WORDS> {
    type State = State<WORDS>;
    type Move = Direction;

    #[inline]
    fn moves(&self, &state: &Self::State, mut visit: impl FnMut(Direction, Self::State)) {
        for &roll in &self.rolls[state.hole()] {
            visit(roll.direction, self.apply(state, roll));
        }
    }
}

impl<const WORDS: usize> Reversible for Tray<WORDS> {
    #[inline]
    fn predecessors(&self, state: &Self::State, mut visit: impl FnMut(Self::State)) {
        self.moves(state, |_, earlier| visit(earlier));
    }
}

impl<const WORDS: usize> Packed for Tray<WORDS> {
    type Key = [u64; WORDS];

    fn pack(&self, state: &Self::State) -> Self::Key {
        state.0
    }

    fn unpack(&self, key: Self::Key) -> Self::State {
        State(key)
    }
}

impl Dense for Tray {
    fn rank_count(&self) -> usize {
        self.combinations.saturating_mul(self.fields.len())
    }

    /// The hole, and then the cubes as the digits of a number whose base is the number of classes.
    #[inline]
    fn rank(&self, key: [u64; 1]) -> usize {
        let state = State(key);
        let cubes = state.0[0] & ((1 << HOLE_SHIFT) - 1);
        let before_hole = (1 << (state.hole() * self.bits)) - 1;
        let digits = cubes & before_hole | (cubes >> self.bits) & !before_hole;
        let join = |digits: u64, &(mask, shift, factor): &(u64, u8, u64)| {
            (digits & mask) + (digits >> shift & mask) * factor
        };
        state.hole() * self.combinations + self.joins.iter().fold(digits, join) as usize
    }
}

#[cfg(test)]
mod tests {
    use fewest::{Check, Search};

    use super::*;
    use crate::families::cubes::faces::Faces;

    #[test]
    fn ranks_and_keys_find_the_same_layers_and_pass_the_engines_checks() {
        for cube in ["oooooo", "XooXoo", "WRB", "123654"] {
            let classes = OrientationClasses::of([Faces::parse(cube).unwrap()]);
            for (rows, columns) in [(1, 1), (1, 4), (2, 2), (2, 3), (3, 2)] {
                let tray =
                    Tray::<1>::new(Floor::new(Size { rows, columns }, |_| false), classes.clone());
                let start = [State::upright(0)];
                let by_key = Search::packed().bfs(&tray, start, |_| false).stats().forward;
                assert_eq!(Search::dense().bfs(&tray, start, |_| false).stats().forward, by_key);

                let check = Check::new(&tray, start, 1000);
                check.keys().unwrap();
                check.ranks().unwrap();
                check.predecessors().unwrap();
                check.two_way().unwrap();
            }
        }
    }
}
