//! A rectangular tray of cubes, as a puzzle for the engine.

use fewest::{Dense, Packed, Puzzle, Reversible};

use super::cube::{Cube, Roll};

pub(crate) const MAX_CELLS: usize = 16;
const PARITY_BITS: u64 = 0o1111_1111_1111_1111;
const HOLE_SHIFT: usize = 60;

/// A whole tray as one number: three bits for each cell, row by row, with zeros in the hole, and
/// the hole's cell in the top four bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position(u64);

impl Position {
    /// Every cube with colour 0 on top, 1 to the front and 2 to the side.
    pub fn upright(hole: usize) -> Self {
        Self((hole as u64) << HOLE_SHIFT)
    }

    #[inline]
    pub fn hole(self) -> usize {
        (self.0 >> HOLE_SHIFT) as usize
    }

    #[inline]
    pub fn cube(self, cell: usize) -> Cube {
        Cube::from_code((self.0 >> (cell * Cube::BITS)) as u8 & 0b111)
    }

    #[inline]
    pub fn with_cube(self, cell: usize, cube: Cube) -> Self {
        let change = self.cube(cell).code() ^ cube.code();
        Self(self.0 ^ u64::from(change) << (cell * Cube::BITS))
    }
}

/// A way to fill the hole.
#[derive(Clone, Copy)]
struct Entrance {
    roll: Roll,
    from: u8,
    /// The orientation that each orientation arrives in.
    arrives: [Cube; 8],
}

#[derive(Clone)]
pub(crate) struct Tray {
    /// The parity bit of each dark cell, colouring the tray as a checkerboard.
    dark: u64,
    /// The entrances to each cell.
    entrances: Vec<Vec<Entrance>>,
    /// The orientations of all the cubes together.
    orientations: usize,
}

impl Tray {
    pub fn new(rows: usize, columns: usize) -> Self {
        let cells = rows * columns;
        assert!((1..=MAX_CELLS).contains(&cells), "a position has room for {MAX_CELLS} cells");
        let entrance = |cell: usize, roll: Roll| {
            let (down, right) = roll.step();
            let row = (cell / columns).checked_add_signed(-down).filter(|&row| row < rows)?;
            let column = (cell % columns).checked_add_signed(-right).filter(|&c| c < columns)?;
            let arrives = std::array::from_fn(|code| Cube::from_code(code as u8 % 6).rolled(roll));
            Some(Entrance { roll, from: (row * columns + column) as u8, arrives })
        };
        let entrances = (0..cells)
            .map(|cell| Roll::ALL.into_iter().filter_map(|roll| entrance(cell, roll)).collect())
            .collect();
        let is_dark = |cell: &usize| (cell / columns + cell % columns) % 2 == 1;
        let dark = (0..cells).filter(is_dark).map(|cell| 1 << (cell * Cube::BITS)).sum();
        Self { dark, entrances, orientations: 6usize.saturating_pow(cells as u32 - 1) }
    }

    pub fn cells(&self) -> usize {
        self.entrances.len()
    }

    /// The position after `roll`, if there is a cube to make it.
    pub fn rolled(&self, position: Position, roll: Roll) -> Option<Position> {
        self.enter_by(position, |entrance| entrance.roll == roll)
    }

    /// The position after the cube in `cell` rolls, if it is next to the hole.
    pub fn rolled_from(&self, position: Position, cell: usize) -> Option<Position> {
        self.enter_by(position, |entrance| usize::from(entrance.from) == cell)
    }

    /// A number that no move changes: the cubes whose parity differs from the colour, as on a
    /// checkerboard, of the cell under them. A roll flips both.
    #[inline]
    pub fn invariant(&self, position: Position) -> u32 {
        let cubes = PARITY_BITS ^ 1 << (position.hole() * Cube::BITS);
        ((position.0 ^ self.dark) & cubes).count_ones()
    }

    fn enter_by(
        &self,
        position: Position,
        wanted: impl Fn(&&Entrance) -> bool,
    ) -> Option<Position> {
        self.entrances[position.hole()].iter().find(wanted).map(|entrance| entrance.enter(position))
    }
}

impl Entrance {
    #[inline]
    fn enter(&self, position: Position) -> Position {
        let (hole, from) = (position.hole(), usize::from(self.from));
        let leaving = position.cube(from).code();
        let arriving = self.arrives[usize::from(leaving)].code();
        Position(
            position.0
                ^ u64::from(leaving) << (from * Cube::BITS)
                ^ u64::from(arriving) << (hole * Cube::BITS)
                ^ ((hole ^ from) as u64) << HOLE_SHIFT,
        )
    }
}

impl Puzzle for Tray {
    type State = Position;
    type Move = Roll;

    #[inline]
    fn moves(&self, &position: &Position, mut visit: impl FnMut(Roll, Position)) {
        for entrance in &self.entrances[position.hole()] {
            visit(entrance.roll, entrance.enter(position));
        }
    }
}

impl Reversible for Tray {
    #[inline]
    fn predecessors(&self, position: &Position, mut visit: impl FnMut(Position)) {
        self.moves(position, |_, earlier| visit(earlier));
    }
}

impl Packed for Tray {
    type Key = Position;

    fn pack(&self, &position: &Position) -> Position {
        position
    }

    fn unpack(&self, key: Position) -> Position {
        key
    }
}

impl Dense for Tray {
    fn rank_count(&self) -> usize {
        self.orientations.saturating_mul(self.cells())
    }

    #[inline]
    fn rank(&self, position: Position) -> usize {
        let cubes = position.0 & ((1 << HOLE_SHIFT) - 1);
        let before_hole = (1 << (position.hole() * Cube::BITS)) - 1;
        let without_hole = cubes & before_hole | (cubes >> Cube::BITS) & !before_hole;
        position.hole() * self.orientations + octal_as_base_six(without_hole) as usize
    }
}

/// Reads sixteen octal digits in base six, by joining neighbours, then pairs, and so on.
#[inline]
fn octal_as_base_six(digits: u64) -> u64 {
    let join = |digits: u64, width: u32, lower: u64| {
        (digits & lower) + (digits >> (3 * width) & lower) * 6u64.pow(width)
    };
    let pairs = join(digits, 1, 0o0707_0707_0707_0707);
    let fours = join(pairs, 2, 0o0077_0077_0077_0077);
    let eights = join(fours, 4, 0o0000_7777_0000_7777);
    join(eights, 8, 0o0000_0000_7777_7777)
}

#[cfg(test)]
mod tests {
    use fewest::Search;

    use super::*;

    /// The totals follow from the invariant: 9 holes × 3⁸ tops × 70 or 56 parities.
    #[test]
    fn the_contest_tray_has_the_known_number_of_positions() {
        let (tray, mut search) = (Tray::new(3, 3), Search::dense());
        for (hole, positions, greatest_depth) in [(0, 4_133_430, 41), (1, 3_306_744, 42)] {
            let report = search.bfs(&tray, [Position::upright(hole)], |_| false);
            assert_eq!(
                (report.states(), report.stats().forward.len() - 1),
                (positions, greatest_depth)
            );
        }
    }

    #[test]
    fn ranks_and_keys_find_the_same_layers_on_other_trays() {
        for (rows, columns) in [(1, 1), (1, 4), (2, 2), (2, 3), (3, 2), (2, 4)] {
            let (tray, start) = (Tray::new(rows, columns), Position::upright(0));
            let keeps_invariant = |position: &Position| {
                assert_eq!(tray.invariant(*position), tray.invariant(start));
                false
            };
            let by_key = Search::packed().bfs(&tray, [start], keeps_invariant).stats().forward;
            assert_eq!(Search::dense().bfs(&tray, [start], |_| false).stats().forward, by_key);
        }
    }
}
