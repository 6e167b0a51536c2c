//! What a family implements for one of its positions: a small core, and abilities with defaults.

use std::any::Any;
use std::fmt::Display;
use std::hash::{Hash, Hasher};

use dyn_clone::{DynClone, clone_box};
use fewest::census::{Census, Counts};
use fewest::{Budget, HeuristicCache, Reason, Search};
use num_bigint::BigUint;

use super::scene::{Look, Piece, Place, Stage};
use super::{
    Answer, CensusError, CountRequest, Designer, Game, Position, Reading, Request, Scope,
    ShortestSolutions, Table, count_dead_ends,
};
use crate::grid::Size;
use crate::rng::Rng;

/// A position under its family's plain rules. It displays as a position file.
///
/// Only the first three methods are required. [`Position`] documents each method.
pub(crate) trait Playable: Game + Display + DynClone + Any + Send + Sync {
    fn legal_moves(&self) -> Vec<String>;

    fn reading(&self) -> Reading;

    fn solve(&self, request: &Request, heuristics: &HeuristicCache) -> Answer;

    /// By default this is a breadth-first search under the plain rules, which is slow.
    fn shortest_solutions(&self, request: &CountRequest) -> Result<ShortestSolutions, Reason> {
        let (puzzle, start) =
            (fewest::from_fn(ByText::<Self>::successors), ByText(clone_box(self)));
        let mut search = Search::new().budget(request.budget.clone());
        let solutions = search.all_shortest(&puzzle, [start], |state| state.0.is_solved())?;
        let columns = self.stage().columns;
        let has_paths = self.legal_moves().iter().all(|step| self.path(step).is_some());
        let wants_moved_cells = request.wants_moved_cells && has_paths;
        let request =
            &CountRequest { wants_moved_cells, budget: request.budget.clone(), ..*request };
        let vacated = |state: &ByText<Self>, step: String| {
            let from = state.0.path(&step).map(|path| path[0]);
            from.map(|(row, column)| row * columns + column).into_iter().collect()
        };
        ShortestSolutions::default().with(&puzzle, &solutions, request, |moves| moves, vacated)
    }

    /// By default there are none, since only a family knows what is near its goal.
    fn moves_toward_goal(&self, _: &Budget) -> Vec<String> {
        Vec::new()
    }

    /// Makes random moves, in order to end about `distance` moves away if that is possible.
    fn walk_randomly(&mut self, distance: u32, rng: &mut Rng, budget: &Budget) {
        for _ in (0..2 * distance).take_while(|_| budget.check().is_ok()) {
            let moves = self.legal_moves();
            if let Some(step) = moves.get(rng.below(moves.len())) {
                self.play(step).expect("the move is legal");
            }
        }
    }

    /// Whether every move can be undone by one move.
    fn is_reversible(&self) -> bool {
        false
    }

    /// The position without its redeals, if it has any.
    fn current_round(&self) -> Option<Position> {
        None
    }

    /// By default no two position files count as the same.
    fn canonical_form(&self) -> String {
        self.to_string()
    }

    fn shuffled(&self, _: &mut Rng) -> Option<Position> {
        None
    }

    /// What a family offers if it can add, remove and rearrange its pieces.
    fn designer(&self) -> Option<&dyn Designer> {
        None
    }

    /// The number of positions that can be reached. By default a census counts them.
    fn count_positions(&self, budget: &Budget) -> Result<BigUint, Reason> {
        let counts = self.census(Census::new().budget(budget.clone()), Scope::default());
        match counts {
            Ok(Counts { gave_up: Some(reason), .. }) | Err(CensusError::GaveUp(reason)) => {
                Err(reason)
            }
            Ok(counts) => Ok(counts.depths.iter().sum::<u64>().into()),
            Err(_) => Err(Reason::Incomplete),
        }
    }

    /// The number of those from which no goal can be reached. It is asked only if moves cannot be
    /// undone. By default this searches under the plain rules, which is slow.
    fn count_dead_ends(&self, budget: &Budget) -> Result<u64, Reason> {
        let puzzle = fewest::from_fn(ByText::<Self>::successors);
        count_dead_ends(&puzzle, ByText(clone_box(self)), |state| state.0.is_solved(), budget)
    }

    fn has_costs(&self) -> bool {
        false
    }

    /// Whether `solve` gives the same moves whatever was solved before.
    fn has_repeatable_solutions(&self) -> bool {
        true
    }

    fn census(&self, _: Census, _: Scope) -> Result<Counts<Position>, CensusError> {
        Err(CensusError::NotOffered)
    }

    fn tables(&self) -> Vec<Table> {
        Vec::new()
    }

    fn caveat(&self) -> Option<&'static str> {
        None
    }

    /// By default the picture's grid, with no walls and no goal to draw.
    fn stage(&self) -> Stage {
        let rows = self.picture().rows;
        let size = Size { rows: rows.len(), columns: rows[0].len() };
        Stage::new(Look::Tiles, size, |_| false, Vec::new())
    }

    /// By default each cell of the picture that is not empty is a piece.
    fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (row, cells) in self.picture().rows.into_iter().enumerate() {
            for (column, cell) in cells.into_iter().enumerate() {
                pieces.extend(cell.tint.map(|_| Piece::new((row, column), cell.label, None)));
            }
        }
        pieces
    }

    /// By default a piece goes straight from the cell that a move empties to the one that it fills.
    fn path(&self, step: &str) -> Option<Vec<Place>> {
        let mut next = clone_box(self);
        next.play(step).ok()?;
        let (before, after) = (self.pieces(), next.pieces());
        let only_in = |these: &[Piece], those: &[Piece]| {
            these.iter().map(|piece| piece.at).find(|&at| those.iter().all(|other| other.at != at))
        };
        Some(vec![only_in(&before, &after)?, only_in(&after, &before)?])
    }
}

dyn_clone::clone_trait_object!(Playable);

/// A position as a state of the engine. Two are equal if their position files are.
struct ByText<P: ?Sized>(Box<P>);

impl<P: Playable + ?Sized> ByText<P> {
    fn successors(&self) -> Vec<(String, Self)> {
        let after = |step: String| {
            let mut next = self.clone();
            next.0.play(&step).expect("the move is legal");
            (step, next)
        };
        self.0.legal_moves().into_iter().map(after).collect()
    }
}

impl<P: Playable + ?Sized> Clone for ByText<P> {
    fn clone(&self) -> Self {
        Self(clone_box(&*self.0))
    }
}

impl<P: Playable + ?Sized> PartialEq for ByText<P> {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_string() == other.0.to_string()
    }
}

impl<P: Playable + ?Sized> Eq for ByText<P> {}

impl<P: Playable + ?Sized> Hash for ByText<P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.to_string().hash(hasher);
    }
}
