//! The facts about a position that its designer wants to know.

use fewest::{Budget, Outcome, Reason};
use num_bigint::BigUint;

use super::scene::Piece;
use super::{Answer, CountRequest, Position, Prospect};

/// A report on a position. Each figure is exact, or else is the limit that was reached in finding it.
/// Counts are in decimal, since they may fit no machine integer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PositionReport {
    /// The number of shortest solutions.
    pub solutions: Result<String, Reason>,
    /// The number of positions that can be reached, the start included.
    pub positions: Result<String, Reason>,
    /// The number of those from which the goal cannot be reached.
    pub dead_ends: Result<String, Reason>,
    /// The pieces that some shortest solution leaves where they are. There is no list if there is no
    /// solution, or if the puzzle is from a definition file, which does not say what its pieces are.
    pub unmoved_pieces: Option<Result<Vec<String>, Reason>>,
    /// For blocks that can be solved, the pieces without any one of which the solution is just as long.
    pub spare_pieces: Option<Result<Vec<String>, Reason>>,
}

impl PositionReport {
    /// The name of each field that has no figure because of a limit, with that limit.
    pub fn limits_reached(&self) -> impl Iterator<Item = (&'static str, Reason)> {
        let limits = [
            ("solutions", self.solutions.as_ref().err()),
            ("positions", self.positions.as_ref().err()),
            ("dead_ends", self.dead_ends.as_ref().err()),
            ("unmoved_pieces", self.unmoved_pieces.as_ref().and_then(|it| it.as_ref().err())),
            ("spare_pieces", self.spare_pieces.as_ref().and_then(|it| it.as_ref().err())),
        ];
        limits.into_iter().filter_map(|(name, limit)| Some((name, *limit?)))
    }
}

impl Position {
    /// Reports on the position, given the `answer` to it. The figures share the time of `budget`.
    pub fn report(&self, answer: &Answer, budget: &Budget) -> PositionReport {
        let budget = budget.clone().max_moves(u32::MAX).start_clock();
        let (solutions, unmoved_pieces, spare_pieces) = match answer.outcome {
            Outcome::Solved(length) => {
                let (most, heuristics) = (0, &self.heuristics);
                let request = CountRequest {
                    length,
                    most,
                    wants_moved_cells: true,
                    budget: budget.with_part_of_time(2),
                    heuristics,
                };
                let all = self.inner.shortest_solutions(&request);
                let unmoved =
                    all.clone().map(|all| Some(self.pieces_outside(&all.always_vacated?)));
                let spare = self
                    .inner
                    .designer()
                    .map(|it| it.spare_pieces(length, &budget.with_part_of_time(2)));
                (all.map(|all| all.count()), unmoved.transpose(), spare)
            }
            Outcome::Unsolvable => (Ok("0".into()), None, None),
            Outcome::GaveUp(gave_up) => (Err(gave_up.reason), None, None),
        };
        // Where moves cannot be undone, the dead ends take about twice as long as the positions.
        let positions = self
            .inner
            .count_positions(&budget.with_part_of_time(if self.is_reversible() { 1 } else { 3 }));
        let dead_ends = match (answer.prospect(), answer.outcome) {
            (Prospect::Losing, _) => positions.clone(),
            (Prospect::Winning, _) if self.is_reversible() => Ok(BigUint::ZERO),
            (_, Outcome::GaveUp(gave_up)) if self.is_reversible() => Err(gave_up.reason),
            _ => positions
                .clone()
                .and_then(|_| self.inner.count_dead_ends(&budget))
                .map(BigUint::from),
        };
        let [positions, dead_ends] = [positions, dead_ends].map(|count| Ok(count?.to_string()));
        PositionReport { solutions, positions, dead_ends, unmoved_pieces, spare_pieces }
    }

    /// The names of the pieces whose first cells are not among `cells`. A piece whose label is not its
    /// own is named by its row and column.
    fn pieces_outside(&self, cells: &BigUint) -> Vec<String> {
        let (pieces, stage) = (self.pieces(), self.stage());
        let name = |Piece { at: (row, column), label, .. }: &Piece| {
            let is_shared = pieces.iter().filter(|other| other.label == *label).count() > 1;
            if is_shared { format!("{},{}", row + 1, column + 1) } else { label.clone() }
        };
        let is_outside =
            |piece: &&Piece| !cells.bit((piece.at.0 * stage.columns + piece.at.1) as u64);
        pieces.iter().filter(is_outside).map(name).collect()
    }
}
