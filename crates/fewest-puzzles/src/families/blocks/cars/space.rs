//! The state space of a board of cars, in which a state is each car's position along its track.

use fewest::Puzzle;

use crate::families::blocks::board::{Board, SlidingPiece};
use crate::families::blocks::rules::Metric;
use crate::grid::Direction;

/// The positions that four bits can tell apart.
pub(super) const MAX_POSITIONS: usize = 16;
pub(super) const CARS_IN_A_WORD: usize = 16;
/// A set of cars has to fit in a word.
pub(super) const MAX_CARS: usize = 64;
/// A cell's number has to fit in a byte.
const MAX_CELLS: usize = 256;
const NO_CAR: u8 = u8::MAX;

/// The position of each car, in four bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> State<WORDS> {
    #[inline]
    pub fn position(self, car: usize) -> usize {
        (self.0[car / CARS_IN_A_WORD % WORDS] >> (car % CARS_IN_A_WORD * 4)) as usize & 0xf
    }

    #[inline]
    pub fn after(mut self, CarMove { car, to }: CarMove) -> Self {
        let change = (self.position(car) ^ to) as u64;
        self.0[car / CARS_IN_A_WORD % WORDS] ^= change << (car % CARS_IN_A_WORD * 4);
        self
    }
}

/// A move, as the index of a piece on the board and the position that it goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CarMove {
    pub car: usize,
    pub to: usize,
}

/// What never changes about a car.
pub(super) struct Car {
    /// The cells that it can ever cover, from left to right or from top to bottom. At position `p`
    /// it covers `length` of them, starting with number `p`.
    pub track: Vec<u8>,
    pub length: usize,
    pub is_vertical: bool,
    /// The position that the goal wants it in, if the goal names it.
    pub home: Option<usize>,
}

impl Car {
    pub fn last_position(&self) -> usize {
        self.track.len() - self.length
    }
}

/// What covers a cell: a car, and the cell's index in the track of that car.
#[derive(Clone, Copy)]
pub(super) struct Occupant {
    pub car: u8,
    pub index: u8,
}

/// The occupant of every cell in one state.
pub(super) struct Occupants([Occupant; MAX_CELLS]);

impl Occupants {
    #[inline]
    pub fn of(&self, cell: u8) -> Option<Occupant> {
        Some(self.0[usize::from(cell)]).filter(|occupant| occupant.car != NO_CAR)
    }
}

/// The moves and the goal of one board, over states of `WORDS` words.
pub(super) struct CarSpace<const WORDS: usize> {
    pub cars: Vec<Car>,
    /// The cars that the goal names.
    pub targets: Vec<usize>,
    pub metric: Metric,
    pub start: State<WORDS>,
}

impl<const WORDS: usize> CarSpace<WORDS> {
    /// The space of `board`, unless it is too large, or a car's home is not on its track.
    pub fn new(board: &Board) -> Option<Self> {
        if board.setup.size.cells() > MAX_CELLS || board.pieces.len() > WORDS * CARS_IN_A_WORD {
            return None;
        }
        let lanes: Vec<_> = board.pieces.iter().map(|piece| lane(board, piece)).collect();
        let mut cars = Vec::new();
        let mut start = State([0; WORDS]);
        for (piece, lane) in board.pieces.iter().zip(&lanes) {
            // A car cannot pass the others in its lane, so it never reaches the room that they need.
            let mut track = &lane[..];
            for (other, other_lane) in board.pieces.iter().zip(&lanes) {
                let length = other.shape.0.len();
                if other_lane == lane && other.anchor < piece.anchor {
                    track = &track[length..];
                } else if other_lane == lane && other.anchor > piece.anchor {
                    track = &track[..track.len() - length];
                }
            }
            let length = piece.shape.0.len();
            let anchors = &track[..=track.len() - length];
            if anchors.len() > MAX_POSITIONS {
                return None;
            }
            let position_of = |anchor| anchors.iter().position(|&cell| cell == anchor);
            start = start.after(CarMove { car: cars.len(), to: position_of(piece.anchor)? });
            cars.push(Car {
                track: track.iter().map(|&cell| cell as u8).collect(),
                length,
                is_vertical: piece.shape.lies_along(Direction::Down),
                home: if let Some(home) = piece.home { Some(position_of(home)?) } else { None },
            });
        }
        let targets = (0..cars.len()).filter(|&car| cars[car].home.is_some()).collect();
        Some(Self { cars, targets, metric: board.setup.metric, start })
    }

    #[inline]
    pub fn is_goal(&self, state: &State<WORDS>) -> bool {
        self.targets.iter().all(|&car| self.cars[car].home == Some(state.position(car)))
    }

    #[inline]
    pub fn occupants(&self, state: State<WORDS>) -> Occupants {
        let mut occupants = [Occupant { car: NO_CAR, index: NO_CAR }; MAX_CELLS];
        for (car, Car { track, length, .. }) in self.cars.iter().enumerate() {
            let position = state.position(car);
            for (index, &cell) in (position..).zip(&track[position..position + length]) {
                occupants[usize::from(cell)] = Occupant { car: car as u8, index: index as u8 };
            }
        }
        Occupants(occupants)
    }

    /// The cell of the board in which `car` has its anchor.
    pub fn anchor(&self, state: State<WORDS>, car: usize) -> usize {
        self.cars[car].track[state.position(car)].into()
    }
}

/// The cells that `piece` could cover on an empty board, in reading order.
fn lane(board: &Board, piece: &SlidingPiece) -> Vec<usize> {
    let setup = &board.setup;
    let anchors = setup.reachable_anchors(&piece.shape, piece.home.is_some(), [piece.anchor]);
    let covered = anchors.into_iter().flat_map(|anchor| setup.cover(&piece.shape, anchor));
    let mut cells: Vec<_> = covered.flatten().collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

impl<const WORDS: usize> Puzzle for CarSpace<WORDS> {
    type State = State<WORDS>;
    type Move = CarMove;

    #[inline]
    fn moves(&self, &state: &State<WORDS>, mut visit: impl FnMut(CarMove, State<WORDS>)) {
        let occupants = self.occupants(state);
        let is_empty = |&&cell: &&u8| occupants.of(cell).is_none();
        let longest = if self.metric == Metric::Cell { 1 } else { usize::MAX };
        for (car, Car { track, length, .. }) in self.cars.iter().enumerate() {
            let from = state.position(car);
            let behind = track[..from].iter().rev().take_while(is_empty).take(longest).count();
            let ahead = track[from + length..].iter().take_while(is_empty).take(longest).count();
            for to in (from - behind..=from + ahead).filter(|&to| to != from) {
                let step = CarMove { car, to };
                visit(step, state.after(step));
            }
        }
    }
}
