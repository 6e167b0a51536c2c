//! A board as a puzzle for the engine, with every legal move.

use fewest::{Heuristic, Packed, Puzzle, Reversible};

use super::arrangement::{Arrangement, Cells, Placement};
use super::blockers::{self, Route};
use super::placements::Placements;
use super::rules::{CAR_PARK, Metric, Rules};
use crate::grid::{Direction, distances};

/// A move: the placement that is left, and the one that is taken.
pub(super) type Shift = [Placement; 2];

#[derive(Clone)]
struct Place<C> {
    cells: C,
    /// The cells that a step in each direction needs empty. Where a wall is in the way they are the
    /// piece's own, which never are.
    needs: [C; 4],
    next: [Placement; 4],
    /// Its anchor, which tells it from the other placements of its kind.
    anchor: C,
}

#[derive(Clone)]
pub(super) struct Space<A: Arrangement> {
    places: Vec<Place<A::Cells>>,
    metric: Metric,
    pub goal: A,
    /// The moves that a piece in each placement is sure to make.
    debts: Vec<u8>,
    /// What the blocking-cars heuristic needs; empty if it is not used.
    routes: Vec<Option<Route<A::Cells>>>,
}

impl<A: Arrangement> Space<A> {
    pub fn new(placements: &Placements) -> Self {
        let number = |cell: usize| placements.frame.walls[..cell].iter().filter(|&&it| !it).count();
        let numbers: Vec<_> = (0..placements.frame.size.cells()).map(number).collect();
        let bit = |cell: usize| A::Cells::single(numbers[cell]);
        let cells =
            |at| placements.cover(at).fold(A::Cells::default(), |all, cell| all | bit(cell));
        let cells: Vec<_> = (0..placements.all.len()).map(cells).collect();
        let place = |(at, &own): (usize, &A::Cells)| {
            let steps = Direction::ALL.map(|direction| placements.step(at, direction));
            Place {
                cells: own,
                needs: steps
                    .map(|next| next.map_or(own, |it| (cells[usize::from(it)] | own) ^ own)),
                next: steps.map(Option::unwrap_or_default),
                anchor: bit(placements.anchor(at as Placement)),
            }
        };
        Self {
            places: cells.iter().enumerate().map(place).collect(),
            metric: placements.frame.metric,
            goal: A::of(placements.homes()),
            debts: Vec::new(),
            routes: Vec::new(),
        }
    }

    /// Makes the bound more than 0. A piece that the goal names has to get home, and any other has
    /// to get out of the way; each needs at least the moves that it would on an empty board.
    pub fn with_bound(mut self, placements: &Placements) -> Self {
        let wanted = self.occupied(self.goal);
        let is_settled = |&at: &usize| match placements.kinds[placements.all[at].0].0.home {
            Some(home) => placements.all[at].1 == home,
            None => self.places[at].cells & wanted == A::Cells::default(),
        };
        let moves = |at: usize| {
            let mut ends = Vec::new();
            self.travel(at as Placement, self.places[at].cells, |to| ends.push(usize::from(to)));
            ends
        };
        self.debts = distances(self.places.len(), (0..self.places.len()).filter(is_settled), moves);
        // A board of the usual size is searched whole in less time than this heuristic would take.
        if placements.frame.rules == Rules::RushHour && placements.floor() > CAR_PARK.cells() {
            self.routes = (0..self.places.len()).map(|at| self.route(placements, at)).collect();
        }
        self
    }

    /// The way home of a car that the goal names. Placements along a lane are numbered in order.
    fn route(&self, placements: &Placements, from: usize) -> Option<Route<A::Cells>> {
        let kind = placements.all[from].0;
        let home = usize::from(placements.find(kind, placements.kinds[kind].0.home?)?);
        let passed = &self.places[from.min(home)..=from.max(home)];
        let cells = passed.iter().fold(A::Cells::default(), |all, place| all | place.cells);
        Some(Route { cells: cells ^ self.places[from].cells, moves: self.debts[from].into() })
    }

    /// The placement after a step on an empty board, if the rules and the walls allow it.
    pub fn step(&self, from: Placement, direction: Direction) -> Option<Placement> {
        let place = &self.places[usize::from(from)];
        let is_blocked = place.needs[direction as usize].overlaps(place.cells);
        (!is_blocked).then_some(place.next[direction as usize])
    }

    #[inline]
    pub fn is_goal(&self, arrangement: A) -> bool {
        arrangement.includes(self.goal)
    }

    /// The goal, if it says where every piece is.
    pub fn only_goal(&self, start: A) -> Option<A> {
        (self.goal.placements().count() == start.placements().count()).then_some(self.goal)
    }

    #[inline]
    pub fn occupied(&self, arrangement: A) -> A::Cells {
        let cells = arrangement.placements().map(|at| self.places[usize::from(at)].cells);
        cells.fold(A::Cells::default(), |all, cells| all | cells)
    }

    pub fn cells(&self, placement: Placement) -> A::Cells {
        self.places[usize::from(placement)].cells
    }

    /// A bit for each direction in which there is room.
    #[inline]
    fn openings(place: &Place<A::Cells>, occupied: A::Cells) -> u8 {
        let is_open = |way: usize| u8::from(place.needs[way] & occupied == A::Cells::default());
        is_open(0) | is_open(1) << 1 | is_open(2) << 2 | is_open(3) << 3
    }

    /// Visits each placement that the piece at `from` can reach in a move.
    #[inline]
    fn travel(&self, from: Placement, occupied: A::Cells, mut visit: impl FnMut(Placement)) {
        let start = &self.places[usize::from(from)];
        let (others, open) = (occupied ^ start.cells, Self::openings(start, occupied));
        if self.metric == Metric::Path {
            self.roam(start, open, others, start.anchor, &mut visit);
            return;
        }
        for way in u64::from(open).placements().map(|way| usize::from(way) % 4) {
            let mut place = start;
            loop {
                visit(place.next[way]);
                place = &self.places[usize::from(place.next[way])];
                let is_blocked = place.needs[way] & (others | place.cells) != A::Cells::default();
                if is_blocked || self.metric == Metric::Cell {
                    break;
                }
            }
        }
    }

    /// Visits all that lies beyond the `open` ways and is not `seen`, and returns what now is.
    #[inline(always)]
    fn roam<'a>(
        &'a self,
        mut from: &'a Place<A::Cells>,
        mut open: u8,
        others: A::Cells,
        mut seen: A::Cells,
        visit: &mut impl FnMut(Placement),
    ) -> A::Cells {
        while open != 0 {
            let way = open.trailing_zeros() as usize % 4;
            let place = &self.places[usize::from(from.next[way])];
            open &= open - 1;
            if seen & place.anchor == A::Cells::default() {
                seen = seen | place.anchor;
                visit(from.next[way]);
                let onward = Self::openings(place, others | place.cells) & !(1 << (way ^ 1));
                if open == 0 {
                    (from, open) = (place, onward);
                } else if onward != 0 {
                    seen = self.fork(place, onward, others, seen, visit);
                }
            }
        }
        seen
    }

    #[inline(never)]
    fn fork(
        &self,
        from: &Place<A::Cells>,
        open: u8,
        others: A::Cells,
        seen: A::Cells,
        visit: &mut impl FnMut(Placement),
    ) -> A::Cells {
        self.roam(from, open, others, seen, visit)
    }

    #[inline]
    pub fn shifts(&self, arrangement: A, mut visit: impl FnMut(Shift)) {
        let occupied = self.occupied(arrangement);
        let is_free = |at| Self::openings(&self.places[usize::from(at)], occupied) != 0;
        for from in arrangement.select(is_free) {
            self.travel(from, occupied, |to| visit([from, to]));
        }
    }
}

impl<A: Arrangement> Puzzle for Space<A> {
    type State = A;
    type Move = Shift;

    #[inline]
    fn moves(&self, &arrangement: &A, mut visit: impl FnMut(Shift, A)) {
        self.shifts(arrangement, |[from, to]| visit([from, to], arrangement.replace(from, to)));
    }
}

impl<A: Arrangement> Reversible for Space<A> {
    #[inline]
    fn predecessors(&self, arrangement: &A, mut visit: impl FnMut(A)) {
        self.moves(arrangement, |_, earlier| visit(earlier));
    }
}

impl<A: Arrangement> Heuristic for Space<A> {
    #[inline]
    fn lower_bound(&self, arrangement: &A) -> u32 {
        let debts = arrangement.placements().filter_map(|at| self.debts.get(usize::from(at)));
        let sum = debts.map(|&debt| u32::from(debt)).sum();
        if self.routes.is_empty() {
            sum
        } else {
            sum.max(blockers::moves_needed(self, &self.routes, *arrangement))
        }
    }
}

impl<A: Arrangement> Packed for Space<A> {
    type Key = A;

    fn pack(&self, &arrangement: &A) -> A {
        arrangement
    }

    fn unpack(&self, key: A) -> A {
        key
    }
}
