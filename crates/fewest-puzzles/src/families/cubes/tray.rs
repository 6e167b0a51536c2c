//! A tray of cubes, as a puzzle for the engine.

use std::hash::{Hash, Hasher};

use fewest::{Dense, Packed, Puzzle, Reversible};

use super::looks::{Look, Looks};
use crate::grid::{Direction, Size};

pub(super) const MAX_CELLS: usize = 36;
/// Enough for that many cells, if each cube is unlike the rest and has 24 looks.
pub(super) const MAX_WORDS: usize = 7;
const HOLE_SHIFT: usize = 58;

/// A whole tray: a look for each cell that is not a wall, row by row, in as few bits as will hold
/// it. The hole has zeros, and its cell is in the top six bits of the last word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position<const WORDS: usize = 1>(pub [u64; WORDS]);

impl<const WORDS: usize> Hash for Position<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

impl<const WORDS: usize> Position<WORDS> {
    /// Every cube with look 0.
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

/// The cells that are not walls, which are the only ones that positions number.
#[derive(Clone)]
pub(super) struct Floor {
    /// Where each is on the board.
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
        let entrances = cells.iter().map(|&cell| Direction::ALL.map(|it| entrance(cell, it)));
        Self { entrances: entrances.collect(), cells }
    }

    /// The part of a whole board's cells that is on the floor.
    pub fn of<T: Copy>(&self, board: &[T]) -> Vec<T> {
        self.cells.iter().map(|&cell| board[cell]).collect()
    }

    /// The directions in which a cube can roll into `cell`, and the cells that it would come from.
    pub fn ways_into(&self, cell: usize) -> impl Iterator<Item = (Direction, usize)> {
        let ways = Direction::ALL.into_iter().zip(self.entrances[cell]);
        ways.filter_map(|(direction, from)| Some((direction, from?.into())))
    }
}

#[derive(Clone, Copy)]
struct Field {
    word: u8,
    shift: u8,
}

/// A way to fill the hole.
#[derive(Clone, Copy)]
struct Entrance {
    direction: Direction,
    from: u8,
    leaving: Field,
    arriving: Field,
}

#[derive(Clone)]
pub(super) struct Tray<const WORDS: usize = 1> {
    pub floor: Floor,
    turns: Vec<[Look; 4]>,
    bits: usize,
    fields: Vec<Field>,
    entrances: Vec<Vec<Entrance>>,
    /// For [`Dense::rank`]: the mask, shift and factor that join digits, then pairs, and so on.
    joins: Vec<(u64, u8, u64)>,
    /// The looks of all the cubes together.
    combinations: usize,
}

fn bits_for(looks: &Looks) -> usize {
    looks.count().next_power_of_two().ilog2().max(1) as usize
}

/// The words that a position needs.
pub(super) fn words_for(floor: &Floor, looks: &Looks) -> usize {
    let (bits, cells) = (bits_for(looks), floor.cells.len());
    let in_last_word = (cells - 1) % (64 / bits) + 1;
    cells.div_ceil(64 / bits) + usize::from(in_last_word * bits > HOLE_SHIFT)
}

impl<const WORDS: usize> Tray<WORDS> {
    pub fn new(floor: Floor, looks: &Looks) -> Self {
        assert!(words_for(&floor, looks) <= WORDS);
        let (bits, cells, radix) = (bits_for(looks), floor.cells.len(), looks.count());
        let field = |cell: usize| Field {
            word: (cell / (64 / bits)) as u8,
            shift: (cell % (64 / bits) * bits) as u8,
        };
        let entrances = |cell| {
            let entrance = |(direction, from)| Entrance {
                direction,
                from: from as u8,
                leaving: field(from),
                arriving: field(cell),
            };
            floor.ways_into(cell).map(entrance).collect()
        };
        let join = |digits: usize| {
            let width = digits * bits;
            let mask =
                (0..64).filter(|bit| (bit / width).is_multiple_of(2)).map(|bit| 1 << bit).sum();
            (mask, width as u8, (radix as u64).wrapping_pow(digits as u32))
        };
        Self {
            turns: looks.turns.clone(),
            bits,
            fields: (0..cells).map(field).collect(),
            entrances: (0..cells).map(entrances).collect(),
            joins: (0..6).map(|it| 1 << it).filter(|it| it + 1 < cells).map(join).collect(),
            combinations: radix.saturating_pow(cells as u32 - 1),
            floor,
        }
    }

    /// The position with these looks in these cells, and look 0 in any others.
    pub fn position(
        &self,
        hole: usize,
        looks: impl IntoIterator<Item = (usize, Look)>,
    ) -> Position<WORDS> {
        let place = |position, (cell, look): (usize, _)| flip(position, self.fields[cell], look);
        looks.into_iter().fold(Position::upright(hole), place)
    }

    #[inline]
    pub fn look(&self, position: Position<WORDS>, cell: usize) -> Look {
        self.read(position, self.fields[cell])
    }

    /// The position after the cube in `cell` rolls, if it is next to the hole.
    #[inline]
    pub fn rolled_from(&self, position: Position<WORDS>, cell: usize) -> Option<Position<WORDS>> {
        let mut entrances = self.entrances[position.hole()].iter();
        Some(self.enter(position, *entrances.find(|entrance| usize::from(entrance.from) == cell)?))
    }

    /// The position after the cube in `from` rolls that way, and its looks before and after.
    #[inline]
    pub fn roll(
        &self,
        position: Position<WORDS>,
        direction: Direction,
        from: u8,
    ) -> (Position<WORDS>, [Look; 2]) {
        let (leaving, arriving) = (self.fields[usize::from(from)], self.fields[position.hole()]);
        let rolled = self.enter(position, Entrance { direction, from, leaving, arriving });
        (rolled, [self.read(position, leaving), self.read(rolled, arriving)])
    }

    #[inline]
    fn read(&self, position: Position<WORDS>, field: Field) -> Look {
        (position.0[usize::from(field.word) % WORDS] >> field.shift) as Look
            & ((1 << self.bits) - 1)
    }

    #[inline]
    fn enter(&self, mut position: Position<WORDS>, entrance: Entrance) -> Position<WORDS> {
        let before = self.read(position, entrance.leaving);
        let after = self.turns[usize::from(before)][entrance.direction as usize];
        position.0[WORDS - 1] ^= (position.hole() as u64 ^ u64::from(entrance.from)) << HOLE_SHIFT;
        flip(flip(position, entrance.leaving, before), entrance.arriving, after)
    }
}

#[inline]
fn flip<const WORDS: usize>(
    mut position: Position<WORDS>,
    field: Field,
    look: Look,
) -> Position<WORDS> {
    position.0[usize::from(field.word) % WORDS] ^= u64::from(look) << field.shift;
    position
}

impl<const WORDS: usize> Puzzle for Tray<WORDS> {
    type State = Position<WORDS>;
    type Move = Direction;

    #[inline]
    fn moves(&self, &position: &Self::State, mut visit: impl FnMut(Direction, Self::State)) {
        for &entrance in &self.entrances[position.hole()] {
            visit(entrance.direction, self.enter(position, entrance));
        }
    }
}

impl<const WORDS: usize> Reversible for Tray<WORDS> {
    #[inline]
    fn predecessors(&self, position: &Self::State, mut visit: impl FnMut(Self::State)) {
        self.moves(position, |_, earlier| visit(earlier));
    }
}

impl<const WORDS: usize> Packed for Tray<WORDS> {
    type Key = [u64; WORDS];

    fn pack(&self, position: &Self::State) -> Self::Key {
        position.0
    }

    fn unpack(&self, key: Self::Key) -> Self::State {
        Position(key)
    }
}

impl Dense for Tray {
    fn rank_count(&self) -> usize {
        self.combinations.saturating_mul(self.fields.len())
    }

    /// The hole, then the cubes as the digits of a number whose base is the count of looks.
    #[inline]
    fn rank(&self, key: [u64; 1]) -> usize {
        let position = Position(key);
        let cubes = position.0[0] & ((1 << HOLE_SHIFT) - 1);
        let before_hole = (1 << (position.hole() * self.bits)) - 1;
        let digits = cubes & before_hole | (cubes >> self.bits) & !before_hole;
        let join = |digits: u64, &(mask, shift, factor): &(u64, u8, u64)| {
            (digits & mask) + (digits >> shift & mask) * factor
        };
        position.hole() * self.combinations + self.joins.iter().fold(digits, join) as usize
    }
}

#[cfg(test)]
mod tests {
    use fewest::Search;

    use super::*;
    use crate::families::cubes::faces::Faces;

    #[test]
    fn ranks_and_keys_find_the_same_layers() {
        for cube in ["oooooo", "XooXoo", "WRB", "123654"] {
            let looks = Looks::of([Faces::parse(cube).unwrap()]);
            for (rows, columns) in [(1, 1), (1, 4), (2, 2), (2, 3), (3, 2)] {
                let tray = Tray::<1>::new(Floor::new(Size { rows, columns }, |_| false), &looks);
                let start = [Position::upright(0)];
                let by_key = Search::packed().bfs(&tray, start, |_| false).stats().forward;
                assert_eq!(Search::dense().bfs(&tray, start, |_| false).stats().forward, by_key);
            }
        }
    }
}
